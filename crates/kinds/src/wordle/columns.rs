//! Finds the words and their numbers in a list of two columns.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::number;
use oddball_base::source::{Source, Span};
use oddball_base::text::{fold, is_fence, quote, uncurled};

/// How many lines show the layout.
pub const SAMPLE: usize = 50;
pub const MOST_ERRORS: usize = 100;
const DELIMITERS: [char; 6] = ['\t', ';', '|', ',', ':', ' '];
/// Headings that are taken for such, even where they could be a word and a mistyped number: those of the words,
/// and parts of those of the numbers.
const WORD_HEADINGS: [&str; 6] = ["word", "words", "term", "terms", "answer", "answers"];
const HEADINGS: [&str; 10] =
    ["count", "freq", "fréq", "prior", "weight", "prob", "occur", "chance", "score", "value"];
/// Headings of numbers that do not grow in step with how likely a word is.
const NO_PRIORS: [&str; 8] = ["rank", "id", "index", "line", "day", "zipf", "log", "log10"];

/// A word and its number, which is empty if it is missing.
pub type Pair<'t> = [&'t str; 2];

/// Where the words and their numbers stand on a line. Any further cells are notes.
#[derive(Clone, Copy)]
pub struct Layout {
    pub delimiter: char,
    /// Whether a first column only numbers the lines.
    is_indexed: bool,
    is_number_first: bool,
}

/// A number that is too long or too small to be read exactly, as a computed probability can be.
pub fn rough(text: &str) -> Option<f64> {
    text.parse().ok().filter(|rough: &f64| rough.is_finite() && number::written(text, '.').is_none())
}

pub fn is_number(text: &str) -> bool {
    number::written(text, '.').is_some() || rough(text).is_some()
}

/// Refuses numbers whose heading says that they are no priors.
pub fn check_heading(heading: &str, span: Span, source: &Arc<Source>) -> Result<(), Diagnostic> {
    if !fold(heading).split([' ', '_', '(']).any(|word| NO_PRIORS.contains(&word)) {
        return Ok(());
    }
    let error =
        Diagnostic::new(Code::BadPuzzle, format!("{} does not sound like a frequency", quote(heading)));
    Err(error.at(span).within(source).hint("give counts or probabilities, or delete these numbers"))
}

/// The lines that are not blank, comments or rules.
pub fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text.lines().filter(|line| {
        let is_rule = line.chars().all(|c| c.is_whitespace() || "-=|:;,\"".contains(c));
        !(is_rule || line.trim_start().starts_with('#') || is_fence(line) || line.starts_with("sep="))
    })
}

impl Layout {
    /// The one that most lines fit, if half of them do.
    pub fn of(sample: &[&str]) -> Option<Self> {
        let layouts = iproduct!([(false, false), (true, false), (false, true)], DELIMITERS).map(
            |((is_indexed, is_number_first), delimiter)| Self { delimiter, is_indexed, is_number_first },
        );
        let rows = |layout: &Self| sample.iter().filter(|line| layout.fitting(line).is_some()).count();
        let is_sound = |layout: &Self| !layout.is_indexed || layout.counts_lines(sample);
        // In `cat:0,5`, either mark would serve.
        let spelt = |layout: &Self| {
            sample
                .iter()
                .filter_map(|line| layout.fitting(line))
                .filter(|[word, _]| word.chars().all(char::is_alphabetic))
                .count()
        };
        let layout = layouts.filter(is_sound).min_by_key(|layout| Reverse((rows(layout), spelt(layout))))?;
        // Words may be numbers, as in a game of primes. Two of those on a line are just two words.
        let may_be_words = |line: &&str| {
            let cells = layout.cells(line);
            cells.len() > 2 || cells.iter().all(|cell| cell.contains(|c: char| c.is_ascii_digit()))
        };
        let is_plain = sample.iter().any(may_be_words)
            && sample.iter().flat_map(|line| layout.cells(line)).map(|word| word.chars().count()).all_equal();
        (!is_plain && rows(&layout) > 0 && 2 * rows(&layout) >= sample.len()).then_some(layout)
    }

    /// Those that hold something, without their quotes.
    fn cells(self, line: &str) -> Vec<&str> {
        let mut is_quoted = false;
        let parts = line.split(|c: char| {
            is_quoted ^= c == '"';
            !is_quoted && (c == self.delimiter || self.delimiter == ' ' && c.is_whitespace())
        });
        let cells = parts.map(|cell| uncurled(cell.trim().trim_matches(['"', '\'']).trim()));
        cells.filter(|cell| !cell.is_empty()).collect()
    }

    fn pair(self, line: &str) -> Pair<'_> {
        let cells = self.cells(line);
        match *cells.get(usize::from(self.is_indexed)..).unwrap_or_default() {
            [] => [line, &line[line.len()..]],
            [word] => [word, &word[word.len()..]],
            [number, word, ..] if self.is_number_first => [word, number],
            [word, number, ..] => [word, number],
        }
    }

    fn fitting(self, line: &str) -> Option<Pair<'_>> {
        let is_word =
            |word: &str| !(word.contains(char::is_whitespace) || self.is_number_first && is_number(word));
        Some(self.pair(line)).filter(|[word, number]| is_word(word) && is_number(number))
    }

    /// Whether the first column counts from 0 or 1.
    fn counts_lines(self, sample: &[&str]) -> bool {
        let first = |line: &&str| self.cells(line).first()?.trim_end_matches('.').parse::<usize>().ok();
        let numbers = sample.iter().filter(|line| self.fitting(line).is_some()).map(first).collect_vec();
        [0, 1]
            .into_iter()
            .any(|start| numbers.iter().zip(start..).all(|(&number, line)| number == Some(line)))
    }

    /// How many lines are a title or a header. A first word with a slip beside it must not pass for one, and be lost.
    fn headings(self, sample: &[&str], length: usize) -> usize {
        let may_be_skipped = |line: &&&str| {
            let cells = self.cells(line).into_iter().map(fold).collect_vec();
            let mut others = cells.iter().skip(usize::from(!self.is_number_first));
            let is_header = cells.len() > 1
                && (cells.iter().any(|cell| WORD_HEADINGS.contains(&&**cell))
                    || others.any(|cell| HEADINGS.iter().any(|heading| cell.contains(heading))));
            self.fitting(line).is_none() && (is_header || self.pair(line)[0].chars().count() != length)
        };
        let leading = sample.iter().take_while(may_be_skipped).collect_vec();
        leading
            .iter()
            .rposition(|line| !self.cells(line).into_iter().any(is_number))
            .map_or(0, |last| last + 1)
    }

    /// Those of all the lines of `source`, of which `sample` are the first.
    pub fn pairs<'t>(self, source: &'t Arc<Source>, sample: &[&'t str]) -> Result<Vec<Pair<'t>>, Error> {
        let refusal = |text, problem: &str, hint| {
            let error = Diagnostic::new(Code::BadPuzzle, format!("{} {problem}", quote(text)));
            error.at(source.span_of(text).unwrap_or_default()).within(source).hint(hint)
        };
        let fitting = sample.iter().filter_map(|line| self.fitting(line)).collect_vec();
        if self.is_number_first && fitting.len() > 2 && self.counts_lines(sample) {
            let hint = "delete them; if they are frequencies, put each after its word";
            return Err(
                refusal(fitting[0][1], "and the numbers below it seem to count the lines", hint).into()
            );
        }
        let headings = self.headings(sample, fitting.first().map_or(0, |[word, _]| word.chars().count()));
        if let Some([first, second]) = sample[..headings].last().map(|line| self.pair(line)) {
            // The column of line numbers may have no heading.
            let heading = if self.is_indexed && second.is_empty() { first } else { second };
            check_heading(heading, source.span_of(heading).unwrap_or_default(), source)?;
        }
        let pair = |line| {
            let hint = "keep one column of numbers, and write them without gaps or commas";
            let second = self
                .cells(line)
                .into_iter()
                .skip(2 + usize::from(self.is_indexed))
                .find(|cell| is_number(cell));
            second.map_or(Ok(self.pair(line)), |second| {
                Err(refusal(second, "is a second number for one word", hint))
            })
        };
        let (pairs, mut errors): (_, Vec<_>) = lines(source).skip(headings).map(pair).partition_result();
        errors.truncate(MOST_ERRORS);
        Error::unless(errors, pairs)
    }
}
