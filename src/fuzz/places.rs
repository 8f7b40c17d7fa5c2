//! Says where in a strategy an edit is made.

use itertools::Itertools;
use oddball_base::source::Span;
use oddball_base::text::quote;
use oddball_rules::strategy::Action;

use super::{Breeder, Variant};
use crate::verify::VisitId;

impl Breeder<'_> {
    pub fn asked(&self, variant: &Variant, id: VisitId) -> String {
        variant.run[id]
            .question
            .as_ref()
            .map(|question| quote(self.puzzle.show_question(question)))
            .unwrap_or_default()
    }

    /// The line of a written node, or else the outcomes that lead to it.
    pub fn place(&self, variant: &Variant, id: VisitId) -> String {
        self.line(variant, id).unwrap_or_else(|| self.route(variant, id))
    }

    /// As [`place`](Self::place), for an edit to one of several paths that may share the line.
    pub fn place_on_path(&self, variant: &Variant, id: VisitId) -> String {
        let Variant { strategy, run, .. } = variant;
        let span = |id: VisitId| strategy.graph[run[id].node].span;
        let is_shared =
            run.ids().filter(|&other| !run[other].stranded && span(other) == span(id)).nth(1).is_some();
        match self.line(variant, id).filter(|_| is_shared) {
            Some(line) => format!("{line}, {}", self.route(variant, id)),
            None => self.place(variant, id),
        }
    }

    fn line(&self, variant: &Variant, id: VisitId) -> Option<String> {
        let node = &variant.strategy.graph[variant.run[id].node];
        let is_written =
            node.span != Span::default() && !matches!(node.action, Action::Rule(_)) && !self.from_nothing;
        is_written.then(|| format!("line {}", self.source.line_number(node.span.start as usize)))
    }

    fn route(&self, variant: &Variant, id: VisitId) -> String {
        let path = variant.run.path(id);
        let mut outcomes =
            path.iter().map(|(question, outcome)| self.puzzle.show_outcome(question, *outcome));
        if id == 0 { "at the start".to_owned() } else { format!("after {}", outcomes.join(", ")) }
    }
}
