//! Tells the forms of a node apart, and reads the simple ones.
//!
//! This recurses as deep as the document nests, which the YAML reader has bounded.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Entry, Fields, Value};
use oddball_base::text::{closest, keyword, quote, suggest};
use oddball_rules::Judgement;
use oddball_rules::keywords::{DO, KEYWORDS, first_word, is_keyword};
use oddball_rules::strategy::{Action, Rule};
use petgraph::graph::NodeIndex;

use super::{DraftNode, Reader};

impl Reader<'_> {
    pub(super) fn node(&mut self, value: &Value) -> NodeIndex {
        match (value.as_text(), value.as_map()) {
            _ if self.has_given_up() => self.add(Action::Todo, value.span),
            (Some(text), _) => self.scalar(value, text),
            (_, Some(entries)) => {
                let node = self.mapping(value, entries);
                let note =
                    value.entry("note").and_then(|note| note.value.as_text()).filter(|note| !note.is_empty());
                self.notes.extend(note.map(|note| (self.draft[node].span, note.into())));
                node
            }
            _ => {
                let is_plan = value.items().iter().all(|item| self.puzzle.question(item).is_ok());
                let advise = |error: Diagnostic| {
                    if is_plan {
                        error.instead("for questions asked in order, put the list under `plan:`")
                    } else {
                        error
                    }
                };
                self.add_read(value, self.ending(value).map_err(advise))
            }
        }
    }

    fn scalar(&mut self, value: &Value, text: &str) -> NodeIndex {
        let (word, rest) = first_word(text);
        let misplaced = |message: String, hint: &str| Err(value.error(Code::BadNode, message).hint(hint));
        let action = match &*word {
            _ if text.is_empty() => Ok(Action::Todo),
            _ if !is_keyword(text) => self.ending(value).map_err(|error| match closest(text, KEYWORDS) {
                Some(word) => error.instead(format!("did you mean `{word}`?")),
                None if ["~", "null", "?", "..."].contains(&&*keyword(text)) => value
                    .error(
                        error.code(),
                        format!("{} is not a node: it neither asks nor answers", quote(text)),
                    )
                    .hint("for a gap, write `todo` or leave the value empty"),
                None => error,
            }),
            _ if self.puzzle.owns(text) => {
                let key = if self.puzzle.names() { "answer" } else { self.puzzle.verb() };
                misplaced(
                    format!("{} is a keyword, and also one of this puzzle's own words", quote(text)),
                    &format!(
                        "for the puzzle's word write `{{{key}: {text}}}`; for the keyword, rename the word"
                    ),
                )
            }
            "goto" => return self.goto(value, rest),
            "rule" => self.rule(value, rest),
            "deduce" => Ok(Action::Deduce),
            "todo" => Ok(Action::Todo),
            "impossible" => Ok(Action::Impossible),
            "done" => misplaced(
                "`done` follows only a hit".into(),
                "write the next question, an answer or `deduce`",
            ),
            word => match self.puzzle.image().filter(|image| image.keyword == word) {
                Some(image) => {
                    misplaced(format!("`{word}` can only be {}", image.branches), "write the subtree out")
                }
                None => misplaced(format!("this kind of puzzle has no `{word}`"), "write the subtree out"),
            },
        };
        self.add_read(value, action)
    }

    /// A value that stands alone: an answer, a last guess or a last repair.
    fn ending(&self, value: &Value) -> Result<Action, Diagnostic> {
        let puzzle = self.puzzle;
        if !puzzle.names() {
            return puzzle.question(value).map(Action::Ask);
        }
        let answer = puzzle.answer(value);
        // A part often has the name of its fault.
        let is_ever_right =
            |answer| (0..puzzle.cases()).any(|case| puzzle.judge(answer, case) != Judgement::False);
        match puzzle.hit().and_then(|_| puzzle.repair(value).ok()) {
            Some(repair) if !answer.as_ref().is_ok_and(is_ever_right) => Ok(Action::Ask(repair)),
            _ => answer.map(Action::Answer),
        }
    }

    fn goto(&mut self, value: &Value, name: &str) -> NodeIndex {
        let Some(label) = self.names.find(name) else {
            let hint = match self.names.len() {
                0 => "add it under a top-level key `nodes`".to_owned(),
                _ => suggest(name, self.names.iter()),
            };
            return self.reject(
                value.error(Code::UnknownNode, format!("no node is named {}", quote(name))).hint(hint),
            );
        };
        let node = self.draft.add_node(DraftNode { action: None, span: value.span });
        self.jump(node, NodeIndex::new(label as usize));
        node
    }

    fn mapping(&mut self, value: &Value, entries: &[Entry]) -> NodeIndex {
        if let Some(question) = value.entry(self.puzzle.verb()).or_else(|| value.entry("ask")) {
            return self.question(question, self.puzzle.question(&question.value), entries);
        }
        if let Some(repair) = value.entry(DO) {
            return self.question(repair, self.puzzle.repair(&repair.value), entries);
        }
        let Some(form) =
            ["goto", "rule", "plan", "answer"].into_iter().find(|form| value.entry(form).is_some())
        else {
            return self.formless(value, entries);
        };
        let keys: &[&[&str]] = &[&[form], &["note"], &["answers"]];
        let fields = Fields::read(entries, &keys[..if form == "plan" { 3 } else { 2 }], &mut self.errors);
        let argument = fields.get(form).unwrap_or(value);
        match (form, argument.text(Code::BadNode, "a name")) {
            ("plan", _) => self.plan(argument, fields.get("answers")),
            ("answer", _) => self.add_read(argument, self.ending(argument)),
            (_, Err(error)) => self.reject(error),
            ("goto", Ok(name)) => self.goto(argument, name),
            (_, Ok(name)) => self.add_read(argument, self.rule(argument, name)),
        }
    }

    fn formless(&mut self, value: &Value, entries: &[Entry]) -> NodeIndex {
        let forms = [self.puzzle.verb(), "ask", "goto", "rule", "plan", "answer"];
        let is_outcome =
            |entry: &Entry| self.puzzle.outcomes(None, &entry.key).is_ok_and(|found| !found.is_empty());
        let slip = entries
            .iter()
            .filter(|entry| !is_outcome(entry) && keyword(&entry.key) != "note")
            .find_map(|entry| {
                let holds_question = || self.puzzle.question(&entry.value).is_ok().then_some(forms[0]);
                Some((entry, closest(&entry.key, forms).or_else(holds_question)?))
            });
        self.reject(match slip {
            Some((entry, form)) => entry
                .error(Code::UnknownKey, format!("unknown key {}", quote(&entry.key)))
                .hint(format!("did you mean `{form}`?")),
            None if entries.iter().any(|entry| &*entry.key == "<<") => value
                .error(Code::BadNode, "YAML's merge key `<<` is not read")
                .hint("share a whole node with an alias or with `goto`"),
            None => value
                .error(Code::BadNode, "this node asks no question")
                .hint(format!("add `{}:`, or use `goto`, `rule`, `plan` or `answer`", self.puzzle.verb())),
        })
    }

    fn rule(&self, value: &Value, name: &str) -> Result<Action, Diagnostic> {
        let own = self.puzzle.vocabulary().rules.iter().map(|&name| (name, Rule::Own(name)));
        let known = Rule::NAMED.into_iter().chain(own);
        match known.clone().find(|(known, _)| *known == keyword(name)) {
            Some((_, rule)) => Ok(Action::Rule(rule)),
            None => Err(value
                .error(Code::BadNode, format!("this puzzle has no rule {}", quote(name)))
                .hint(suggest(name, known.map(|(known, _)| known)))),
        }
    }
}
