//! Word lists as people keep them: by lines, spaces or commas, as a JSON array, or with their frequencies.

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::Value;
use oddball_base::source::{Source, Span};
use oddball_base::text::{counted, is_fence, quote, uncurled};
use oddball_rules::{Amount, Settings};

use super::LONGEST;
use super::frequencies::Frequencies;

/// Which small letter goes with which capital.
#[derive(Clone, Copy, PartialEq)]
pub enum Casing {
    Usual,
    /// `I` goes with `ı`, and `İ` with `i`.
    Turkish,
}

impl Casing {
    /// A word's letters in lower case, one for one.
    pub fn letters(self, word: &str) -> impl Iterator<Item = char> {
        word.chars().map(move |letter| match letter {
            'I' if self == Self::Turkish => 'ı',
            'ς' => 'σ',
            _ => letter.to_lowercase().next().unwrap_or(letter),
        })
    }
}

enum List<'v> {
    Inline(Arc<Source>, &'v [Value]),
    File(Arc<Source>, Option<Vec<String>>),
    Counted(Frequencies),
}

/// The words of a game. Their letters follow each other in lower case.
pub struct Lists {
    pub length: usize,
    pub casing: Casing,
    pub answers: Vec<char>,
    pub guesses: Vec<char>,
    /// For each of the answers, if they have frequencies.
    pub weights: Option<Vec<Amount>>,
}

impl<'v> List<'v> {
    fn read(settings: &mut Settings, value: &'v Value) -> Result<Self, Error> {
        if value.as_list().is_some() || value.is_empty() {
            return Ok(Self::Inline(settings.source.clone(), value.items()));
        }
        if let Some(inline) =
            value.as_map().and_then(|entries| Frequencies::of_entries(settings.source, entries))
        {
            return Ok(Self::Counted(inline));
        }
        let source = settings.file(value)?;
        if let Some(frequencies) = Frequencies::read(&source)? {
            return Ok(Self::Counted(frequencies));
        }
        let source = without_code(source)?;
        // JSON may spell an accent as an escape.
        let escaped = source
            .text
            .contains('\\')
            .then(|| serde_json::from_str::<Vec<String>>(&source.text).ok())
            .flatten();
        let evened =
            |words: Vec<String>| words.iter().map(|word| Source::new("", word).text.clone()).collect();
        Ok(Self::File(source, escaped.map(evened)))
    }

    fn source(&self) -> &Arc<Source> {
        let (Self::Inline(source, _) | Self::File(source, _) | Self::Counted(Frequencies { source, .. })) =
            self;
        source
    }

    /// Each word with its place.
    fn words(&self) -> Box<dyn Iterator<Item = (&str, Span)> + '_> {
        match self {
            Self::Inline(_, items) => {
                Box::new(items.iter().map(|item| (uncurled(item.as_text().unwrap_or_default()), item.span)))
            }
            Self::Counted(frequencies) => Box::new(frequencies.rows.iter().map(|row| (&*row.word, row.span))),
            Self::File(source, escaped) => {
                let lines =
                    source.text.lines().filter(|line| !line.trim_start().starts_with('#') && !is_fence(line));
                let words = lines
                    .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;[]\"".contains(c)))
                    .map(|word| uncurled(word.trim_matches('\'')));
                let placed = words
                    .filter(|word| !word.is_empty())
                    .map(|word| (word, source.span_of(word).unwrap_or_default()));
                match escaped {
                    Some(decoded) => {
                        Box::new(decoded.iter().zip(placed).map(|(word, (_, span))| (word.as_str(), span)))
                    }
                    None => Box::new(placed),
                }
            }
        }
    }
}

/// Refuses a list that is still inside a program or a JSON object, whose other words are not the game's.
fn without_code(source: Arc<Source>) -> Result<Arc<Source>, Diagnostic> {
    let is_code = |line: &&str| {
        let before = line.split(['[', '"', '\'', '`']).next().unwrap_or_default().trim();
        let assigns = before.len() < line.trim().len()
            && before.ends_with(['=', '('])
            && before.contains(char::is_alphabetic);
        let declares = ["const ", "let ", "var ", "export "].iter().any(|word| before.starts_with(word));
        let is_object = before == "{" && source.text.contains(':');
        !before.starts_with('#')
            && (assigns || is_object || declares && (before.contains('=') || before == "export default"))
    };
    let Some(line) = source.text.lines().take(50).find(is_code) else { return Ok(source) };
    let what = if line.trim_start().starts_with('{') { "a JSON object" } else { "JavaScript or other code" };
    let lead = line.split_inclusive(['[', '=']).next().and_then(|lead| source.span_of(lead));
    let error = Diagnostic::new(Code::BadPuzzle, format!("the word list is inside {what}"));
    let hint = "keep only one list of words, from its `[` to its `]`, in the file";
    Err(error.at(lead.unwrap_or_default()).within(&source).hint(hint))
}

/// A word that was pasted twice would be too likely. `Light` and `light` are counted apart in a corpus, and add up.
fn repeat(list: &List) -> Option<Diagnostic> {
    let (word, span) = list.words().duplicates_by(|&(word, _)| word).next()?;
    let error = Diagnostic::new(Code::BadPuzzle, format!("{} is listed again, with a number", quote(word)));
    Some(error.at(span).within(list.source()).hint("give each word once; if both numbers count, add them up"))
}

pub fn read(settings: &mut Settings) -> Result<Lists, Error> {
    settings.require("answers", "words.txt");
    let lists = ["answers", "guesses"].map(|name| {
        let value = settings.get(name)?;
        List::read(settings, value).map_err(|error| settings.findings.extend(error.0)).ok()
    });
    settings.check()?;

    // The commonest length is the right one, so that a slip in the first word is blamed on that word.
    let lengths =
        lists[0].iter().flat_map(List::words).map(|(word, _)| word.chars().count()).take(1000).collect_vec();
    let counts = lengths.iter().counts();
    let Some(&length) =
        lengths.iter().rev().max_by_key(|length| counts[length]).filter(|&&length| length > 0)
    else {
        return Err(settings.error("answers", "there are no answers").hint("list at least one word").into());
    };
    if length > LONGEST {
        let way_round = "part the words by lines, spaces or commas";
        return Err(settings.too_large("answers", "the words have more than 20 letters", way_round).into());
    }
    let is_turkish = lists.iter().flatten().flat_map(List::words).any(|(word, _)| word.contains(['İ', 'ı']));
    let casing = if is_turkish { Casing::Turkish } else { Casing::Usual };
    let mut errors = Vec::new();
    let [answers, guesses] = lists.each_ref().map(|list| {
        let mut all = Vec::new();
        let Some(list) = list else { return all };
        for (word, span) in list.words() {
            let found = word.chars().count();
            if found == length && !word.contains(char::is_whitespace) {
                all.extend(casing.letters(word));
            } else if errors.len() < 100 {
                let error = Diagnostic::new(
                    Code::BadPuzzle,
                    format!(
                        "{} is not a word of {}, as the others are",
                        quote(word),
                        counted(length, "letter")
                    ),
                );
                errors.push(
                    error
                        .at(span)
                        .within(list.source())
                        .hint("mend it or remove it; all the words must have one length"),
                );
            }
        }
        all
    });
    let weights = match &lists[0] {
        Some(list @ List::Counted(frequencies)) => {
            repeat(list).into_iter().chain(frequencies.ranks()).for_each(|error| settings.doubt(error));
            frequencies.weights().map_err(|error| errors.extend(error.0)).ok()
        }
        _ => None,
    };
    Error::unless(errors, Lists { length, casing, answers, guesses, weights })
}
