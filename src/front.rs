//! What the front ends use beyond the documented API: the command line, `playground/` and `python/`.
//!
//! Each is a crate of its own, so all that it can do is here, or among the hidden methods of the public types.
//! None of that is promised to other programs.

pub use oddball_base::{diagnostic, limits, number, source, text, yaml};
pub use oddball_certify::format::MOST_BYTES as CERTIFICATE_BYTES;
pub use oddball_kinds::logic::audit::Audit;
pub use oddball_kinds::{KINDS, Kind, logic::Logic, table::DELTA_FILES, table::Table};
pub use oddball_search::{Shard, confined};
pub use oddball_sheet::{grid::Grid, open::as_text};

pub use crate::codegen::Language;
pub use crate::compile::is_prunable;
pub use crate::fuzz::Summary;
pub use crate::import::count_charts;
pub use crate::play::{Mode, Turn};
pub use crate::program::{
    Campaign, Cells, Incumbent, JournalStore, Terms, Watcher, folder_of, key, links, read_from_disk,
    relative_path, schema, tables,
};
#[cfg(feature = "print")]
pub use crate::render::print;
pub use crate::render::{Drawing, View, clue_grid, drawer, drawing, mermaid_excess, pages, slides};
pub use crate::report::{aligned, inert};
pub use crate::write::csv;
