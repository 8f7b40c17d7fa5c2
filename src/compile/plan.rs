//! Reads a fixed `plan`: a chain of questions, or with `answers` a trie of outcome sequences.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Entry, Value};
use oddball_base::source::Span;
use oddball_base::text::{counted, quote};
use oddball_rules::strategy::{Action, Branch, On};
use oddball_rules::{Outcome, Question};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::Reader;

impl Reader<'_> {
    pub(super) fn plan(&mut self, plan: &Value, answers: Option<&Value>) -> NodeIndex {
        let Some(items) = plan.as_list() else {
            let error = plan.error(Code::BadNode, "a `plan` is a list of questions");
            return self.reject(error.hint("start each question on a line of its own with `- `"));
        };
        let mut questions = Vec::new();
        for (index, item) in items.iter().enumerate() {
            if self.has_given_up() {
                break;
            }
            match self.puzzle.question(item) {
                Ok(question) => questions.push((question, item.span)),
                Err(error) if touches_comma(items, index) => self.errors.push(error.instead(
                    "inside `[]` a comma splits a value: put each question in quotes, or on its own line",
                )),
                Err(error) => self.errors.push(error),
            }
        }
        let mut chain: Vec<_> =
            questions.iter().map(|(question, span)| self.add(Action::Ask(question.clone()), *span)).collect();
        if answers.is_none() || chain.is_empty() {
            chain.push(self.add(Action::Deduce, items.last().unwrap_or(plan).span));
        }
        for link in chain.windows(2) {
            self.link(link[0], On::Else, link[1]);
        }
        if let Some(answers) = answers.filter(|_| questions.len() == items.len()) {
            self.answers(answers, &questions, &chain);
        }
        chain[0]
    }

    fn link(&mut self, from: NodeIndex, on: On, to: NodeIndex) {
        self.draft.add_edge(from, to, Branch { in_plan: true, ..on.into() });
    }

    /// Grows the trie from the head of the chain. A sequence that leaves the trie rejoins the chain, and
    /// so finds no branch at the last question.
    fn answers(&mut self, answers: &Value, questions: &[(Question, Span)], chain: &[NodeIndex]) {
        let Some(entries) = answers.as_map() else {
            let error = answers.error(Code::BadNode, "`answers` is not a mapping");
            return self.errors.push(error.hint("write each as `SEQUENCE: answer`, such as `LLB: 3 heavy`"));
        };
        let mut trie = FxHashMap::<(NodeIndex, Outcome), NodeIndex>::default();
        let mut ends = FxHashMap::<(NodeIndex, Outcome), Span>::default();
        for entry in entries {
            if self.has_given_up() {
                break;
            }
            let leaf = self.node(&entry.value);
            for text in entry.key.split('|') {
                let sequence = self.sequence(entry, text, questions).map_err(|error| self.object(error));
                let Some((&last, before)) = sequence.as_ref().ok().and_then(|outcomes| outcomes.split_last())
                else {
                    continue;
                };
                let mut node = chain[0];
                for (&outcome, depth) in before.iter().zip(1..) {
                    node = *trie.entry((node, outcome)).or_insert_with(|| {
                        let (question, span) = &questions[depth];
                        let next = self.add(Action::Ask(question.clone()), *span);
                        self.link(node, On::Outcome(outcome), next);
                        if let Some(&rest) = chain.get(depth + 1) {
                            self.link(next, On::Else, rest);
                        }
                        next
                    });
                }
                if let Some(first) = ends.insert((node, last), entry.key_span) {
                    self.errors.push(entry.repeats(first));
                }
                self.draft.add_edge(
                    node,
                    leaf,
                    Branch { key: Some(entry.key_span), ..On::Outcome(last).into() },
                );
            }
        }
    }

    /// One outcome for each question, apart by commas, by spaces or not at all.
    fn sequence(
        &self,
        entry: &Entry,
        text: &str,
        questions: &[(Question, Span)],
    ) -> Result<Vec<Outcome>, Diagnostic> {
        let text = text.trim();
        let splittings: [Vec<&str>; 4] = [
            vec![text],
            text.split(',').map(str::trim).collect(),
            text.split_whitespace().collect(),
            text.split_inclusive(|_| true).collect(),
        ];
        let mut hint =
            format!("write {}, one for each question of the plan", counted(questions.len(), "outcome"));
        for words in splittings.iter().rev().filter(|words| words.len() == questions.len()) {
            let read = words.iter().zip(questions).map(|(word, (question, _))| {
                match self.puzzle.outcomes(Some(question), word)?[..] {
                    [outcome] => Ok(outcome),
                    _ => Err(format!("{} is not a single outcome", quote(word))),
                }
            });
            match read.collect() {
                Ok(outcomes) => return Ok(outcomes),
                Err(why) => hint = why,
            }
        }
        Err(entry
            .error(Code::BadOutcome, format!("{} is not a sequence of outcomes", quote(text)))
            .hint(hint))
    }
}

/// Whether only a comma, and perhaps a space, parts this item from a neighbour.
fn touches_comma(items: &[Value], index: usize) -> bool {
    let neighbours = &items[index.saturating_sub(1)..items.len().min(index + 2)];
    neighbours.windows(2).any(|pair| matches!(pair[1].span.start.checked_sub(pair[0].span.end), Some(1 | 2)))
}
