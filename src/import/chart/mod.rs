//! Reads a flowchart as a strategy, in four stages.
//!
//! A reader for each format makes a `Drawing`: boxes and arrows that hold only text. `flow` finds where the
//! drawing starts, and cuts its loops. `shape` sets aside the boxes that neither ask nor end. `meaning` then asks the
//! puzzle what the others stand for; or, where there is no puzzle, `implied` makes a table of them. No stage looks
//! at a case, so a chart with a wrong answer is read as it stands, for `check` to refute.

mod asides;
mod bands;
mod couplets;
mod dot;
mod dot_graph;
mod dot_tokens;
mod drawing;
mod drawio;
mod flow;
mod implied;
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
mod repairs;
mod shape;
mod sklearn;
mod steps;
mod terms;
mod words;

use drawing::Drawing;
pub use drawing::Remark;
pub use implied::Implied;
pub use leads::Unasked;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::source::{Source, Span};
use oddball_base::text::counted;
use oddball_rules::Notation;

use self::terms::Terms;
use super::Imported;

/// Reads a slice of the drawing's source into it.
type Reader = for<'s> fn(&'s str, &mut Drawing<'s>) -> Result<(), Diagnostic>;

/// `None` if the source holds no chart. Of several, `chosen` says which, from 1.
pub fn read(
    puzzle: &dyn Notation,
    source: &Source,
    chosen: Option<usize>,
) -> Result<Option<Imported>, Error> {
    let Some((mut drawing, text)) = drawn(source, chosen)? else { return Ok(None) };
    let terms = Terms::new(puzzle);
    sklearn::name_features(puzzle, &mut drawing);
    repairs::join(puzzle, &terms, &mut drawing);
    let (order, unreached) = flow::order(&mut drawing, text)?;
    flow::refuse_other_starts(&mut drawing, &order, &unreached)?;
    let unasked = drawing.has_leads.then(|| leads::resolve(puzzle, &mut drawing)).transpose()?;
    let mut imported = meaning::strategy(puzzle, terms, drawing, &order)?;
    imported.passed_over.unasked = unasked.unwrap_or_default();
    Ok(Some(imported))
}

/// The same where there is no puzzle.
pub fn read_alone(source: &Source, chosen: Option<usize>) -> Result<Option<Implied>, Error> {
    let Some((mut drawing, text)) = drawn(source, chosen)? else { return Ok(None) };
    let (order, unreached) = flow::order(&mut drawing, text)?;
    Implied::of(&drawing, &order, &unreached).map(Some)
}

#[doc(hidden)]
pub fn count_charts(source: &Source) -> usize {
    charts(&source.text).len()
}

fn drawn(source: &Source, chosen: Option<usize>) -> Result<Option<(Drawing<'_>, &str)>, Diagnostic> {
    let (mut drawing, charts) = (Drawing::new(source), charts(&source.text));
    let (reader, text) = match (&charts[..], chosen) {
        ([], _) => return Ok(None),
        (&[only], None) => only,
        ([(_, first), (_, second), ..], None) => {
            return Err(drawing
                .error(Code::Syntax, "the page holds a second flowchart", second)
                .also(drawing.start_of(first), "the first")
                .hint(format!("pick one with `--chart N`, from 1 to {}", charts.len())));
        }
        (_, Some(number)) => *charts.get(number.wrapping_sub(1)).ok_or_else(|| {
            let error =
                Diagnostic::new(Code::Syntax, format!("the page holds {}", counted(charts.len(), "chart")));
            error.at(Span::default()).hint("give `--chart` a lower number; the first is 1")
        })?,
    };
    reader(text, &mut drawing)?;
    drawing.read_steps(text)?;
    sklearn::tidy(&mut drawing);
    Ok(Some((drawing, text)))
}

/// The chart that `page` is, or else those that it holds in blocks of code, or else its numbered key.
fn charts(page: &str) -> Vec<(Reader, &str)> {
    let chart = |text| match () {
        () if dot::starts(text) => Some((dot::read as Reader, text)),
        () if mermaid::starts(text) => Some((mermaid::read as Reader, text)),
        () if sklearn::starts(text) => Some((sklearn::read as Reader, text)),
        () => None,
    };
    if drawio::starts(page) {
        return drawio::pages(page).map(|text| (drawio::read as Reader, text)).collect();
    }
    let charts =
        chart(page).map_or_else(|| page::code_blocks(page).filter_map(chart).collect(), |one| vec![one]);
    match () {
        () if !charts.is_empty() => charts,
        () if keybase::is_in(page) => vec![(keybase::read, page)],
        () if couplets::are_in(page) => vec![(couplets::read, page)],
        () if key::is_in(page) => vec![(key::read, page)],
        () => Vec::new(),
    }
}
