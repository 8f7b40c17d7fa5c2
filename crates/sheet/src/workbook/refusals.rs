//! Why a workbook is not read.

use std::fmt::Display;

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::text::shorten;

/// Of the cells that hold something.
pub const MOST_CELLS: usize = 1 << 22;
pub const SHRINK: &str = "delete stray cells far from the table, or copy the table to a workbook of its own";

pub fn damaged(why: impl Display) -> Diagnostic {
    Diagnostic::new(Code::Syntax, "the file is not a workbook that can be read")
        .note(shorten(&why.to_string(), 200))
        .hint("save it as `.xlsx`, `.xls` or `.ods` without a password, or as `CSV UTF-8`")
}

pub fn too_many_cells() -> Diagnostic {
    Diagnostic::too_large("the workbook has more than 2^22 cells, or too much text in them", SHRINK)
}
