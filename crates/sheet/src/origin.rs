//! Where a table's text came from, so that a finding points at what the user can change.

use std::sync::Arc;

use oddball_base::diagnostic::{Diagnostic, Hint};
use oddball_base::source::{Source, Span};
use oddball_base::text::{quote, some_of};

use crate::remedy::Remedy;
use crate::workbook::{Chosen, letters};

/// The text in which the cells have their places.
pub struct Origin {
    pub text: Arc<Source>,
    pub holder: Holder,
}

pub enum Holder {
    /// The text is a file of its own.
    Itself,
    /// It is written at this place in a strategy file.
    Inline(Arc<Source>, Span),
    /// It stands for this sheet.
    Workbook(Chosen),
    /// The cells were made from it, and the headings from this one.
    Matrix(Arc<Source>),
}

impl Origin {
    /// Advice for when the first sheet of several makes a poor table, as a cover page does.
    pub fn other_sheets(&self) -> Option<Hint> {
        let Holder::Workbook(Chosen { others, .. }) = &self.holder else { return None };
        let remedy = Remedy::set("sheet", others.first()?);
        let others = some_of(others.iter().map(quote), 12);
        Some(remedy.after(&format!("the workbook also has {others}; to read another sheet, ")))
    }

    /// Moves a finding from its place in the text to the file that holds it.
    pub fn locate(&self, finding: Diagnostic) -> Diagnostic {
        self.locate_beyond(finding, 0)
    }

    /// The same for a cell that lies this many past the end of its line.
    pub fn locate_beyond(&self, finding: Diagnostic, cells: usize) -> Diagnostic {
        let span = finding.0.span.unwrap_or_default();
        let line = self.text.line_range(span.start as usize);
        let number = self.text.line_number(line.start);
        match &self.holder {
            Holder::Itself | Holder::Matrix(_) => finding.within(&self.text),
            Holder::Workbook(sheet) => {
                let outside_quotes = self.text.text[line.start..span.start as usize].split('"').step_by(2);
                let column =
                    letters(outside_quotes.map(|part| part.matches(',').count()).sum::<usize>() + cells);
                finding
                    .label(format!("cell {column}{number} of the sheet {}", quote(&sheet.name)))
                    .within(&self.text)
            }
            Holder::Inline(host, place) => {
                // The lines of a `|` block stand unchanged, after some indentation, on the lines below it.
                let below = host.text[place.start as usize..].lines().nth(number);
                let copy = below
                    .filter(|below| below.ends_with(&self.text.text[line.clone()]))
                    .and_then(|below| host.span_of(below));
                let shifted = |copy: Span| Span {
                    start: copy.end - (line.end as u32 - span.start),
                    end: copy.end - (line.end as u32 - span.end),
                };
                finding.at(copy.map_or(*place, shifted)).within(host)
            }
        }
    }
}
