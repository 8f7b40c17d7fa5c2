//! Reads a flowchart as a strategy, in three stages.
//!
//! A reader for each format makes a `Drawing`: boxes and arrows that hold only text. `flow` finds where the
//! drawing starts, and refuses a loop. `meaning` then asks the puzzle what each box and label stands for. No
//! stage looks at a case, so a chart with a wrong answer is read as it stands, for `check` to refute.

mod asides;
mod bands;
mod couplets;
mod dot;
mod dot_graph;
mod dot_tokens;
mod drawing;
mod flow;
mod key;
mod keybase;
mod leads;
mod lists;
mod markup;
mod meaning;
mod mermaid;
mod mermaid_tokens;
mod ours;
mod page;
mod terms;

use drawing::Drawing;
pub use drawing::Remark;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::source::Source;
use oddball_rules::Notation;
use oddball_rules::strategy::Strategy;

use super::PassedOver;

/// Reads a slice of the drawing's source into it.
type Reader = for<'s> fn(&'s str, &mut Drawing<'s>) -> Result<(), Diagnostic>;

/// `None` if the source holds no chart.
pub fn read(puzzle: &dyn Notation, source: &Source) -> Result<Option<(Strategy, PassedOver)>, Error> {
    let mut drawing = Drawing::new(source);
    let Some((reader, text)) = find(&drawing, &source.text)? else { return Ok(None) };
    reader(text, &mut drawing)?;
    drawing.read_steps(text)?;
    let order = flow::order(&mut drawing, text)?;
    let unnamed = if drawing.has_leads { leads::resolve(puzzle, &mut drawing)? } else { Vec::new() };
    let (strategy, mut remarks) = meaning::strategy(puzzle, drawing, &order)?;
    remarks.sort_unstable();
    Ok(Some((strategy, PassedOver { remarks, unnamed, ..PassedOver::default() })))
}

/// The chart that `page` is, or else the one that it holds in a block of code, or else its numbered key.
fn find<'s>(drawing: &Drawing, page: &'s str) -> Result<Option<(Reader, &'s str)>, Diagnostic> {
    let chart = |text: &'s str| match () {
        () if dot::starts(text) => Some((dot::read as Reader, text)),
        () if mermaid::starts(text) => Some((mermaid::read as Reader, text)),
        () => None,
    };
    if let Some(whole) = chart(page) {
        return Ok(Some(whole));
    }
    let mut charts = page::code_blocks(page).filter_map(chart);
    match (charts.next(), charts.next()) {
        (Some((_, first)), Some((_, second))) => Err(drawing
            .error(Code::Syntax, "the page holds a second flowchart", second)
            .also(drawing.start_of(first), "the first")
            .hint("copy the one that you mean into a file of its own")),
        (None, _) if keybase::is_in(page) => Ok(Some((keybase::read, page))),
        (None, _) if couplets::are_in(page) => Ok(Some((couplets::read, page))),
        (None, _) if key::is_in(page) => Ok(Some((key::read, page))),
        (only, _) => Ok(only),
    }
}
