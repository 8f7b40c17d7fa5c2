//! From a file's bytes to a [`sheet::Sheet`] of cells under headings. Nothing here knows what a cell means.
//!
//! `open` finds the text, which `workbook` makes of a workbook. `dialect` and `split` cut it into records, `layout`
//! finds the header among those, and `origin` leads each cell back to the place that a user can change.

mod dialect;
mod layout;
pub mod open;
pub mod origin;
mod record;
pub mod remedy;
pub mod sheet;
mod split;
mod workbook;
