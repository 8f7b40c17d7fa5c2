//! Reads a question and the keys under it.

use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::{Reader, about_quotes};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Entry;
use crate::puzzle::Notation;
use crate::strategy::{Action, Branch, On};
use crate::text::{closest, keyword, quote};

impl<P: Notation> Reader<'_, P> {
    pub(super) fn question(&mut self, asking: &Entry, entries: &[Entry]) -> NodeIndex {
        let read = self.puzzle.question(&asking.value);
        let question = read.as_ref().ok().cloned();
        let node = self.add_read(&asking.value, read.map(Action::Ask));
        if question.is_none() && self.pruned.is_some() {
            return node;
        }

        let mut covered = FxHashMap::<On, &Entry>::default();
        let mut targets = FxHashMap::default();
        let mut mirrors = Vec::new();
        for (entry, selected) in self.keys(asking, question.as_ref(), entries) {
            for &on in &selected {
                if let Some(first) = self.overlapping(&covered, on) {
                    self.errors.push(covered_twice(entry, first));
                }
                covered.insert(on, entry);
            }
            let is = |word: &str| entry.value.as_text().is_some_and(|text| text.eq_ignore_ascii_case(word));
            if self.puzzle.hit().is_some_and(|hit| selected.contains(&On::Outcome(hit))) {
                if selected.len() > 1 || !is("done") {
                    let error = entry.value.error(Code::BadNode, "nothing follows a hit");
                    self.errors.push(
                        error.hint("leave this branch out, or give it a key of its own and the value `done`"),
                    );
                }
            } else if is("mirror") && !self.puzzle.owns("mirror") {
                mirrors.push((entry, selected));
            } else {
                let child = self.node(&entry.value);
                for on in selected {
                    targets.insert(on, child);
                    self.draft.add_edge(node, child, Branch { key: Some(entry.key_span), ..on.into() });
                }
            }
        }
        for (entry, selected) in mirrors {
            match self.mirrored(&selected, &targets) {
                Ok(target) => {
                    let branch = Branch {
                        key: Some(entry.key_span),
                        mirror: Some(entry.value.span),
                        ..selected[0].into()
                    };
                    self.draft.add_edge(node, target, branch);
                }
                Err(why) => {
                    self.errors.push(entry.value.error(Code::BadNode, why).hint("write the subtree out"))
                }
            }
        }
        node
    }

    /// The entries that are branches, each with what it selects: nothing, if its key is unreadable.
    fn keys<'d>(
        &mut self,
        asking: &Entry,
        question: Option<&P::Question>,
        entries: &'d [Entry],
    ) -> Vec<(&'d Entry, Vec<On>)> {
        let mut branches = Vec::with_capacity(entries.len());
        let mut note = None;
        for entry in entries.iter().filter(|&entry| !std::ptr::eq(entry, asking)) {
            let key = keyword(&entry.key);
            if self.has_given_up() {
                break;
            } else if key == P::VERB || key == "ask" {
                self.errors.push(entry.repeats(asking.key_span));
            } else if key == "note" {
                self.errors.extend(note.replace(entry.key_span).map(|first| entry.repeats(first)));
                self.errors.extend(self.ambiguous_key(question, entry));
            } else if key == "else" {
                self.errors.extend(self.ambiguous_key(question, entry));
                branches.push((entry, vec![On::Else]));
            } else {
                let selected = self.selected(question, &entry.key).map_err(|hint| {
                    let error = entry
                        .error(Code::BadOutcome, format!("{} is not an outcome here", quote(&entry.key)));
                    let hint = closest(&entry.key, ["else", "note"])
                        .map_or(hint, |word| format!("did you mean `{word}`?"));
                    self.object(about_quotes(error.hint(hint), &entry.key));
                });
                // Below a key that is pruned, nothing else needs to be said.
                if selected.is_ok() || self.pruned.is_none() {
                    branches.push((entry, selected.unwrap_or_default()));
                }
            }
        }
        branches
    }

    fn ambiguous_key(&self, question: Option<&P::Question>, entry: &Entry) -> Option<Diagnostic> {
        self.puzzle.outcomes(Some(question?), &entry.key).is_ok().then(|| {
            entry
                .error(
                    Code::BadNode,
                    format!("{} is a keyword, and also an outcome of this question", quote(&entry.key)),
                )
                .hint(format!(
                    "write `is {}:` for the outcome, and list the other outcomes by name",
                    entry.key
                ))
        })
    }

    /// What a key selects. The whole key is tried first, as an outcome may itself hold a `|`.
    fn selected(&self, question: Option<&P::Question>, key: &str) -> Result<Vec<On>, String> {
        let one = |text: &str| match self.puzzle.outcomes(question, text.trim()) {
            Ok(outcomes) => Ok(outcomes.into_iter().map(On::Outcome).collect()),
            Err(hint) => match &*keyword(text) {
                "same way" if self.has_ways() => Ok(vec![On::SameWay]),
                "other way" if self.has_ways() => Ok(vec![On::OtherWay]),
                _ => Err(hint),
            },
        };
        match one(key) {
            Err(_) if key.contains('|') => {
                Ok(key.split('|').map(one).collect::<Result<Vec<_>, _>>()?.concat())
            }
            whole => whole,
        }
    }

    fn has_ways(&self) -> bool {
        (0..self.puzzle.branching()).any(|outcome| self.puzzle.opposite(outcome).is_some())
    }

    /// An earlier key that can match the same outcome. On some path `same way` is `left`, so those overlap.
    fn overlapping<'d>(&self, covered: &FxHashMap<On, &'d Entry>, on: On) -> Option<&'d Entry> {
        let is_tip = |on: On| matches!(on, On::Outcome(outcome) if self.puzzle.opposite(outcome).is_some());
        let is_way = |on: On| matches!(on, On::SameWay | On::OtherWay);
        covered.get(&on).copied().or_else(|| {
            let rivals = (is_tip(on) || is_way(on)).then_some(covered)?.iter();
            let rivals =
                rivals.filter(|&(&other, _)| is_tip(on) && is_way(other) || is_way(on) && is_tip(other));
            rivals.map(|(_, &entry)| entry).min_by_key(|entry| entry.key_span)
        })
    }

    /// The node that a `mirror` under the key `selected` reflects.
    fn mirrored(
        &self,
        selected: &[On],
        targets: &FxHashMap<On, NodeIndex>,
    ) -> Result<NodeIndex, &'static str> {
        self.puzzle.mirror().ok_or("`mirror` needs a weighing puzzle with `odd: either`")?;
        let opposite = match selected {
            &[On::Outcome(outcome)] => self.puzzle.opposite(outcome),
            _ => None,
        };
        let opposite = opposite.ok_or("`mirror` can only be the `left` or the `right` branch")?;
        targets.get(&On::Outcome(opposite)).copied().ok_or("`mirror` has no written branch opposite it")
    }
}

fn covered_twice(entry: &Entry, first: &Entry) -> Diagnostic {
    if entry.key == first.key && !std::ptr::eq(entry, first) {
        return entry.repeats(first.key_span);
    }
    entry
        .error(
            Code::DuplicateKey,
            format!("{} covers an outcome that already has a branch", quote(&entry.key)),
        )
        .also(first.key_span, "covered here")
        .hint("give each outcome one branch")
}
