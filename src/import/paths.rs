//! A tree as one line for each secret: its guesses, with or without their outcomes.

use oddball_base::diagnostic::{Code, Diagnostic, path_too_long};
use oddball_base::document::Value;
use oddball_base::limits;
use oddball_base::source::{Span, offset_in};
use oddball_base::text::quote;
use oddball_rules::strategy::{Action, On};
use oddball_rules::{Question, Situation, partition};

use super::{MOST_ERRORS, Tree};

/// A guess and, in marked paths, its outcome. Both are slices of the source.
type Step<'s> = (&'s str, Option<&'s str>);

impl<'a> Tree<'a> {
    pub(super) fn paths(&mut self) -> Vec<Diagnostic> {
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
                    let offset = offset_in(line, word).unwrap_or(0);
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
            self.passed_over.lines += 1;
            return Ok(());
        };
        let mut node = self.strategy.root;
        for (number, (guess, &(text, mark))) in (1..).zip(guesses.into_iter().zip(steps)) {
            let (at, span) = (Situation { cases: &[case], path: &[] }, self.span(text));
            let outcome = partition(self.puzzle, at, &guess)?.first().map_or(0, |part| part.0);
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

    fn span(&self, text: &str) -> Span {
        self.source.span_of(text).unwrap_or_default()
    }

    fn guess(&self, text: &str, span: Span) -> Result<Question, Diagnostic> {
        self.puzzle.question(&Value { span, ..Value::typed(text) })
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
