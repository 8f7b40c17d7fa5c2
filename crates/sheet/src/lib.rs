//! From a file's bytes to a [`sheet::Sheet`] of cells under headings. It can read a cell as a quantity, but never
//! decides what a cell means.
//!
//! `open` finds the text, which `workbook` makes of a workbook. `dialect` and `split` cut it into records, `tables`
//! picks those of one table, and `layout` finds the header among them. `suspicions` says when that may have gone
//! wrong, and `origin` leads each cell back to the place that a user can change.

mod dialect;
pub mod grid;
mod layout;
pub mod open;
pub mod origin;
pub mod quantity;
pub mod record;
pub mod remedy;
pub mod sheet;
mod split;
mod suspicions;
mod tables;
pub mod units;
mod workbook;

pub use workbook::UNSAVED;
