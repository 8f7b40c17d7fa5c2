//! `errors` and `errors found`: how often a strategy may be wrong, and still be proved.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Entry, Shape, Value};
use oddball_base::number::{self, Number};
use oddball_base::text::quote;
use oddball_base::yaml::scalar::{Context, scalar};
use oddball_rules::{Forks, Notation, Tolerance};

#[derive(Clone, PartialEq)]
pub struct Errors {
    pub tolerance: Tolerance,
    /// If so, `solve` wrote it. `check` holds the tree to it, and a later `solve` does not.
    pub is_found: bool,
}

/// As it is typed after a flag: `2%`, or `ill=5%,well=20%`.
pub fn typed(text: &str) -> Value {
    let entry = |pair: &str| {
        let (key, bound) = pair.rsplit_once(['=', ':']).unwrap_or((pair, ""));
        Entry { key: key.trim().into(), key_span: Default::default(), value: Value::typed(bound) }
    };
    match text.contains(['=', ':']) {
        true => Value {
            shape: Shape::Map(text.trim_matches(['{', '}']).split(',').map(entry).collect()),
            ..Value::typed("")
        },
        false => Value::typed(text),
    }
}

fn bound(value: &Value) -> Result<Number, Diagnostic> {
    let text = value.text(Code::BadPuzzle, "a chance such as `2%`")?;
    // A bare 1 may be meant as 1%.
    let is_chance = |bound: &Number| {
        *bound >= 0.into() && (*bound < 1.into() || text.ends_with('%') && *bound == 1.into())
    };
    let read = number::small(text).filter(is_chance);
    read.filter(|bound| bound.denom().ilog10() < 32).ok_or_else(|| {
        value
            .error(Code::BadPuzzle, format!("{} is not a bound on errors", quote(text)))
            .hint("write a chance up to 100%, such as `2%` or `0.02`")
    })
}

fn show(bound: Number) -> String {
    if number::can_show(bound) { format!("{}%", number::show(bound * 100)) } else { bound.to_string() }
}

impl Errors {
    pub fn read(value: &Value, is_found: bool, puzzle: &dyn Notation) -> Result<Self, Diagnostic> {
        let each = |entry: &Entry| {
            let answer = puzzle.answer(&Value { span: entry.key_span, ..Value::typed(&entry.key) });
            Ok::<_, Diagnostic>((answer.map_err(|error| error.coded(Code::BadPuzzle))?, bound(&entry.value)?))
        };
        if let Some(why) = why_no_errors(puzzle) {
            return Err(value.error(Code::BadPuzzle, why).hint("leave `errors` out"));
        }
        let tolerance = match value.as_map() {
            Some(entries) => {
                let bounds: Vec<_> = entries.iter().map(each).try_collect()?;
                if let Some((_, twice)) =
                    bounds.iter().zip(entries).duplicates_by(|(bound, _)| &bound.0).next()
                {
                    return Err(twice
                        .error(Code::DuplicateKey, "this answer has a bound already")
                        .hint("keep one of the two"));
                }
                Tolerance::Each(bounds)
            }
            None => Tolerance::Overall(bound(value)?),
        };
        Ok(Self { tolerance, is_found })
    }

    /// As a file has it, without the key.
    pub fn text(&self, puzzle: &dyn Notation) -> String {
        let each = |(answer, bound): &(_, Number)| {
            format!("{}: {}", scalar(&puzzle.answer_text(answer), Context::Flow), show(*bound))
        };
        match &self.tolerance {
            Tolerance::Overall(bound) => show(*bound),
            Tolerance::Each(bounds) => format!("{{{}}}", bounds.iter().map(each).join(", ")),
        }
    }

    pub fn line(&self, puzzle: &dyn Notation) -> String {
        format!("errors{}: {}\n", if self.is_found { " found" } else { "" }, self.text(puzzle))
    }
}

/// Why a puzzle has no chance of a wrong answer, if it has none.
pub fn why_no_errors(puzzle: &dyn Notation) -> Option<&'static str> {
    match () {
        () if !puzzle.names() => Some("this puzzle ends with a hit, so no answer can be wrong"),
        () if puzzle.moves() => Some("errors are not worked out where what is hidden moves"),
        () if puzzle.forks() == Forks::ByChoice => {
            Some("an opponent chooses the outcomes, so there is no chance of an error")
        }
        () => None,
    }
}
