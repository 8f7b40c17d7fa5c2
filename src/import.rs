//! Reads the trees that solvers' authors publish. `docs/importing.md` shows the three formats.

use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Error, path_too_long};
use crate::document::Value;
use crate::limits;
use crate::puzzle::{Notation, Outcome};
use crate::source::{Source, Span};
use crate::strategy::{Action, On, Strategy};
use crate::text::quote;

const MOST_ERRORS: usize = 100;

/// The strategy, and how many lines were passed over because their secret is no case of the puzzle.
pub fn import<P: Notation>(puzzle: &P, source: &Source) -> Result<(Strategy<P>, usize), Error> {
    if puzzle.hit().is_none() {
        return Err(Diagnostic::new(
            Code::BadPuzzle,
            "a tree of guesses needs a puzzle that ends with a hit",
        )
        .hint("use `wordle`, `mastermind` or `hurkle`")
        .into());
    }
    let mut tree = Tree {
        puzzle,
        source,
        strategy: Strategy::of(Action::Todo),
        children: FxHashMap::default(),
        skipped: 0,
    };
    let text = source.text.trim();
    let json = text.strip_prefix("export default").unwrap_or(text).trim().trim_end_matches(';');
    let errors = if json.starts_with('{') { tree.nested(json) } else { tree.lines() };
    if errors.is_empty() && matches!(tree.strategy.graph[tree.strategy.root].action, Action::Todo) {
        let error =
            Diagnostic::new(Code::Syntax, "no line leads to a secret of this puzzle").at(Span::default());
        return Err(error.hint("write one line for each secret: its guesses, apart by commas").into());
    }
    Error::unless(errors, (tree.strategy, tree.skipped))
}

struct Tree<'a, P: Notation> {
    puzzle: &'a P,
    source: &'a Source,
    strategy: Strategy<P>,
    children: FxHashMap<(NodeIndex, Outcome), NodeIndex>,
    skipped: usize,
}

/// A guess and, in marked paths, its outcome. Both are slices of the source.
type Step<'s> = (&'s str, Option<&'s str>);

impl<'a, P: Notation> Tree<'a, P> {
    fn span(&self, text: &str) -> Span {
        self.source.span_of(text).unwrap_or_default()
    }

    fn guess(&self, text: &str, span: Span) -> Result<P::Question, Diagnostic> {
        self.puzzle.question(&Value { span, ..Value::typed(text) })
    }

    fn outcome(&self, guess: &P::Question, text: &str, span: Span) -> Result<Outcome, Diagnostic> {
        let bad = |hint| {
            Diagnostic::new(Code::BadOutcome, format!("{} is not an outcome", quote(text)))
                .at(span)
                .hint(hint)
        };
        self.puzzle.outcomes(Some(guess), text).map(|outcomes| outcomes[0]).map_err(bad)
    }

    fn lines(&mut self) -> Vec<Diagnostic> {
        let source = self.source;
        let lines = || source.text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
        let is_mark =
            |word: &str| word.strip_suffix('1').is_some_and(|mark| self.puzzle.outcomes(None, mark).is_ok());
        let is_marked = lines().next().and_then(|line| line.split_whitespace().nth(1)).is_some_and(is_mark);
        // Each word of the latest line with its column, for the next to repeat under its leading blanks.
        let (mut words, mut errors) = (Vec::<(usize, &str)>::new(), Vec::new());
        for line in lines() {
            let steps: Vec<Step> = if is_marked {
                let mut counted = (0, 0);
                let own = line.split_whitespace().map(|word| {
                    let offset = crate::source::offset_in(line, word).unwrap_or(0);
                    counted = (offset, counted.1 + line[counted.0..offset].chars().count());
                    (counted.1, word)
                });
                let own: Vec<_> = own.collect();
                words.retain(|&(column, _)| column < own[0].0);
                words.extend(own);
                words.chunks(2).map(|pair| (pair[0].1, pair.get(1).map(|mark| mark.1))).collect()
            } else {
                cells(line).map(|guess| (guess, None)).collect()
            };
            errors.extend(self.add_path(&steps).err());
            if errors.len() == MOST_ERRORS {
                break;
            }
        }
        errors
    }

    /// The last guess is the secret, from which every outcome follows.
    fn add_path(&mut self, steps: &[Step<'a>]) -> Result<(), Diagnostic> {
        let Some(&(secret, _)) = steps.last() else { return Ok(()) };
        if steps.len() > limits::PATH_STEPS as usize {
            return Err(path_too_long().at(self.span(secret)));
        }
        let guesses: Vec<_> =
            steps.iter().map(|&(text, _)| self.guess(text, self.span(text))).collect::<Result<_, _>>()?;
        let Ok(case) = self.puzzle.case(secret) else {
            self.skipped += 1;
            return Ok(());
        };
        let mut node = self.strategy.root;
        for (number, (guess, &(text, mark))) in (1..).zip(guesses.into_iter().zip(steps)) {
            let (outcome, span) = (self.puzzle.outcome(&guess, case), self.span(text));
            if let Some(mark) = mark.filter(|&mark| {
                self.outcome(&guess, mark.strip_suffix(&number.to_string()).unwrap_or(mark), span).ok()
                    != Some(outcome)
            }) {
                let truth = format!("{}{number}", self.puzzle.show_outcome(&guess, outcome));
                let error = Diagnostic::new(
                    Code::BadOutcome,
                    format!(
                        "{} against {} gives {}, not {}",
                        quote(text),
                        quote(secret),
                        quote(truth),
                        quote(mark)
                    ),
                );
                return Err(error
                    .at(self.span(mark))
                    .also(self.span(secret), "the secret")
                    .hint("the tree was made for other rules, or this line is damaged"));
            }
            let written = &mut self.strategy.graph[node];
            match &written.action {
                Action::Ask(first) if *first != guess => {
                    let lines = [written.span, span].map(|span| self.source.line_number(span.start as usize));
                    let error = Diagnostic::new(
                        Code::DuplicateKey,
                        format!(
                            "lines {} and {} make different guesses in one situation",
                            lines[0], lines[1]
                        ),
                    );
                    return Err(error
                        .at(span)
                        .also(written.span, "the other guess")
                        .hint("a strategy cannot know the secret: make the two agree"));
                }
                Action::Ask(_) => {}
                _ => (written.action, written.span) = (Action::Ask(guess), span),
            }
            if Some(outcome) == self.puzzle.hit() {
                let early =
                    Diagnostic::new(Code::BadNode, "the secret is guessed here, yet the line goes on")
                        .at(span);
                return if number == steps.len() {
                    Ok(())
                } else {
                    Err(early.hint("end the line with its secret"))
                };
            }
            node = *self
                .children
                .entry((node, outcome))
                .or_insert_with(|| self.strategy.grow(node, On::Outcome(outcome), Action::Todo));
        }
        Ok(())
    }

    fn nested(&mut self, json: &str) -> Vec<Diagnostic> {
        let start = self.span(json).start as usize;
        let root: serde_json::Value = match serde_json::from_str(json) {
            Ok(root) => root,
            Err(error) => {
                let line = json
                    .lines()
                    .nth(error.line().saturating_sub(1))
                    .map_or(start, |line| self.span(line).start as usize);
                let at = line + error.column().saturating_sub(1);
                let (code, hint) = match error.to_string().contains("recursion") {
                    true => (Code::TooLarge, "nesting stops at 128 deep; write the tree as paths"),
                    false => (Code::Syntax, "put keys and words in double quotes, and close every brace"),
                };
                return vec![
                    Diagnostic::new(code, "the JSON cannot be read from here on")
                        .at((at..at + 1).into())
                        .hint(hint),
                ];
            }
        };
        // JSON values keep no places, so an error points at the first place that has the same text.
        let place = |text: &str| {
            json.find(&format!("\"{text}\""))
                .map_or(Span::default(), |at| (start + at + 1..start + at + 1 + text.len()).into())
        };
        let (mut errors, mut pending) = (Vec::new(), vec![(&root, self.strategy.root, "guess")]);
        while let Some((value, node, key)) = pending.pop().filter(|_| errors.len() < MOST_ERRORS) {
            let Some(text) = value.as_str().or_else(|| value["guess"].as_str()) else {
                errors.push(
                    Diagnostic::new(Code::BadNode, "a node has no `guess`")
                        .at(place(key))
                        .hint("write `{\"guess\": WORD, \"map\": {...}}`, or a word"),
                );
                continue;
            };
            let Ok(guess) =
                self.guess(text, Span::default()).map_err(|error| errors.push(error.at(place(text))))
            else {
                continue;
            };
            for (key, child) in value["map"].as_object().into_iter().flatten() {
                match self.outcome(&guess, key, Span::default()) {
                    Ok(outcome) if Some(outcome) == self.puzzle.hit() => {}
                    Ok(outcome) => {
                        let next = self.strategy.grow(node, On::Outcome(outcome), Action::Todo);
                        pending.push((child, next, key));
                        if self.children.insert((node, outcome), next).is_some() {
                            let message = format!("{} is an outcome that this map already has", quote(key));
                            let error = Diagnostic::new(Code::DuplicateKey, message);
                            errors.push(error.at(place(key)).hint("keep one of the two"));
                        }
                    }
                    Err(error) => errors.push(error.at(place(key))),
                }
            }
            self.strategy.graph[node].action = Action::Ask(guess);
        }
        errors
    }
}

/// The cells of a line of guesses. A guess that holds a comma stands in quotes.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let cells = line.split(move |c| {
        quoted ^= c == '"';
        !quoted && matches!(c, ',' | ';' | '\t')
    });
    cells.map(|cell| cell.trim().trim_matches('"')).filter(|cell| !cell.is_empty())
}
