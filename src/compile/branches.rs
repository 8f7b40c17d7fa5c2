//! Reads a question and the keys under it.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Entry;
use oddball_base::text::{closest, keyword, quote};
use oddball_rules::strategy::{Action, Branch, On};
use oddball_rules::{Image, Question};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::{Reader, about_quotes};

impl Reader<'_> {
    pub(super) fn question(
        &mut self,
        asking: &Entry,
        read: Result<Question, Diagnostic>,
        entries: &[Entry],
    ) -> NodeIndex {
        let keys: Vec<&str> = entries.iter().flat_map(|entry| entry.key.split('|')).collect();
        let read = read.map(|question| self.puzzle.keyed(question, &keys));
        let question = read.as_ref().ok().cloned();
        let node = self.add_read(&asking.value, read.map(Action::Ask));
        if question.is_none() && self.pruned.is_some() {
            return node;
        }

        let mut covered = FxHashMap::<On, &Entry>::default();
        let mut targets = FxHashMap::default();
        let mut images = Vec::new();
        for (entry, selected) in self.keys(asking, question.as_ref(), entries) {
            // Two outcomes may have become one, or ranges that overlap, since the branches were written.
            let first = selected.iter().find_map(|on| covered.get(on));
            if let (Some(first), Some(pruned)) = (first, &mut self.pruned)
                && first.key != entry.key
            {
                let why = format!(
                    "deleted, as {} now covers an outcome of {}",
                    quote(&first.key),
                    quote(&entry.key)
                );
                pruned.push(entry.error(Code::Pruned, why));
                continue;
            }
            let mut rival = None;
            for &on in &selected {
                rival = rival.or(self.overlapping(&covered, on));
                covered.insert(on, entry);
            }
            self.errors.extend(rival.map(|first| covered_twice(entry, first)));
            let is = |word: &str| entry.value.as_text().is_some_and(|text| text.eq_ignore_ascii_case(word));
            if self.puzzle.hit().is_some_and(|hit| selected.contains(&On::Outcome(hit))) {
                if selected.len() > 1 || !is("done") {
                    let error = entry.value.error(Code::BadNode, "nothing follows a hit");
                    self.errors.push(
                        error.hint("leave this branch out, or give it a key of its own and the value `done`"),
                    );
                }
            } else if let Some(image) = self.puzzle.image().filter(|image| is(image.keyword)) {
                images.push((entry, image, selected));
            } else {
                let child = self.node(&entry.value);
                for on in selected {
                    targets.insert(on, child);
                    self.draft.add_edge(node, child, Branch { key: Some(entry.key_span), ..on.into() });
                }
            }
        }
        for (entry, image, selected) in images {
            match original(image, &selected, &targets) {
                Ok(target) => {
                    let branch = Branch {
                        key: Some(entry.key_span),
                        image: Some(entry.value.span),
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
        question: Option<&Question>,
        entries: &'d [Entry],
    ) -> Vec<(&'d Entry, Vec<On>)> {
        let mut branches = Vec::with_capacity(entries.len());
        let mut note = None;
        for entry in entries.iter().filter(|&entry| !std::ptr::eq(entry, asking)) {
            let key = keyword(&entry.key);
            if self.has_given_up() {
                break;
            } else if key == self.puzzle.verb() || key == "ask" {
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

    fn ambiguous_key(&self, question: Option<&Question>, entry: &Entry) -> Option<Diagnostic> {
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
    fn selected(&self, question: Option<&Question>, key: &str) -> Result<Vec<On>, String> {
        let one = |text: &str| match self.puzzle.outcomes(question, text.trim()) {
            Ok(outcomes) => Ok(outcomes.into_iter().map(On::Outcome).collect()),
            Err(hint) => {
                let key = self.puzzle.relative_keys().iter().position(|key| key.name == keyword(text));
                key.map(|key| vec![On::Relative(key as u32)]).ok_or(hint)
            }
        };
        match one(key) {
            Err(_) if key.contains('|') => {
                Ok(key.split('|').map(one).collect::<Result<Vec<_>, _>>()?.concat())
            }
            whole => whole,
        }
    }

    /// An earlier key that can match the same outcome, as a relative key can on some path.
    fn overlapping<'d>(&self, covered: &FxHashMap<On, &'d Entry>, on: On) -> Option<&'d Entry> {
        let rivals = || on.rivals(self.puzzle).into_iter();
        covered
            .get(&on)
            .or_else(|| rivals().filter_map(|rival| covered.get(&rival)).min_by_key(|entry| entry.key_span))
            .copied()
    }
}

/// The node of which a branch with the key `selected` is to be the image.
fn original(image: Image, selected: &[On], targets: &FxHashMap<On, NodeIndex>) -> Result<NodeIndex, String> {
    let word = quote(image.keyword);
    match (image.needs, selected) {
        (Some(needs), _) => Err(format!("{word} needs {needs}")),
        (None, &[On::Outcome(outcome)]) if (image.outcome)(outcome) != outcome => targets
            .get(&On::Outcome((image.outcome)(outcome)))
            .copied()
            .ok_or_else(|| format!("{word} has no written branch opposite it")),
        _ => Err(format!("{word} can only be {}", image.branches)),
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
