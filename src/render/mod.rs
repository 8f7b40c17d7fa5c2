//! Pictures of a strategy: one [`View`], and one file for each format.

mod boxes;
pub mod brief;
mod clues;
pub mod couplets;
mod curve;
mod detail;
mod dot;
mod drawing;
mod explorer;
#[cfg(feature = "print")]
mod fonts;
mod grid;
mod layout;
mod look;
mod markdown;
mod marks;
pub mod matrix;
mod mermaid;
mod packing;
mod page;
mod pages;
mod parts;
#[cfg(feature = "print")]
pub mod print;
#[cfg(feature = "print")]
mod sheet;
mod slides;
mod svg;
mod text;
mod tikz;
mod typeset;
mod view;

pub use clues::clue_grid;
pub use curve::Curve;
pub use drawing::{Caption, Drawing, page};
pub use explorer::Explorer;
pub use grid::Grid;
pub use mermaid::excess as mermaid_excess;
pub use pages::pages;
pub use slides::slides;
pub use svg::whole as drawing;
pub use tikz::check_size as check_tikz;
pub use typeset::width as text_width;
pub use view::View;

/// A way to draw a strategy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An indented tree for the terminal.
    #[default]
    Text,
    /// A picture that needs no other program.
    Svg,
    /// A graph for Graphviz.
    Dot,
    /// A numbered key to print and follow.
    Markdown,
    /// A flowchart for READMEs and wikis.
    Mermaid,
    /// A self-contained page in which to walk the strategy.
    Html,
    /// A `forest` picture for LaTeX, which compiles by itself and can be included.
    Tikz,
    /// For a table, a key as floras print it, in plain text.
    Couplets,
    /// The same in Markdown.
    CoupletsMarkdown,
    /// The same as a web page.
    CoupletsHtml,
    /// The same as CSV, with the columns `from`, `statement` and `to`.
    KeyBase,
    /// For a table, a self-contained page for identifying in any order. It uses no strategy.
    Matrix,
}

/// Which way a tree grows from its first question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// Suits most trees, as text is wider than it is tall.
    #[default]
    Right,
    /// As flowcharts usually do.
    Down,
}

/// What to draw.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RenderOptions {
    /// The format of the result.
    pub format: Format,
    /// Folds whatever lies below this many questions.
    pub depth: Option<u32>,
    /// Highlights the path of this case, which is never folded.
    pub case: Option<String>,
    /// Draws only what these outcomes lead to. Commas part them.
    pub from: Option<String>,
    /// The text of a certificate. Its argument is then drawn, in place of the strategy.
    pub certificate: Option<String>,
    /// Which way the tree grows, in the formats that place boxes.
    pub direction: Direction,
    /// Leaves out the caption and the counts. The page for a browser ignores this, and `blank`.
    pub bare: bool,
    /// Leaves out the answers, which makes a worksheet.
    pub blank: bool,
    /// Leaves out the questions, which makes another.
    pub blank_questions: bool,
    /// How many other characters a lead of a couplet may add, where they agree with it.
    pub confirm: usize,
}

/// The function that draws a view in this format. The pages and the couplets have none, as they need the cases too.
pub fn drawer(format: Format) -> Option<fn(&View) -> String> {
    match format {
        Format::Text => Some(text::draw),
        Format::Svg => Some(svg::draw),
        Format::Dot => Some(dot::draw),
        Format::Markdown => Some(markdown::draw),
        Format::Mermaid => Some(mermaid::draw),
        Format::Tikz => Some(tikz::draw),
        _ => None,
    }
}

/// The function that writes a key of couplets in this format.
pub fn key_writer(format: Format) -> Option<fn(&couplets::Key) -> String> {
    match format {
        Format::Couplets => Some(couplets::text::plain),
        Format::CoupletsMarkdown => Some(couplets::text::markdown),
        Format::CoupletsHtml => Some(couplets::text::html),
        Format::KeyBase => Some(couplets::text::keybase),
        _ => None,
    }
}

/// Users' text inside SVG or HTML.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
