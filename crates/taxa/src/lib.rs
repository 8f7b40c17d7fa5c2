//! Taxa by characters, as biologists keep them. There is a reader for each format, and all give a [`Matrix`].
//!
//! Whatever a reader does not understand is an error, unless it is known to concern only layout.

pub mod delta;
mod matrix;
pub mod nexus;
pub mod sdd;
pub mod xml;

pub use matrix::{Cell, Character, Control, Matrix, Scale, Taxon};
