//! Mastermind, and Bulls and Cows: guess a code, and hear how many pegs are in place and how many misplaced.

mod notation;
mod space;
mod symmetry;

use std::sync::OnceLock;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::Value;
use oddball_base::meter::Meter;
use oddball_base::text::{Names, quote};
use oddball_rules::{
    Case, Ending, Form, Laws, Model, Outcome, Question, Rules, Seen, Setting, Settings, Situation,
    Vocabulary, observe_each, whole_number,
};

use super::Kind;

const MOST_COLORS: usize = 64;
const MOST_PEGS: u64 = 24;

/// A code is numbered by its place in sorted order, as a guess and as a case alike.
pub struct Mastermind {
    pegs: usize,
    colors: Names,
    repeats: bool,
    /// Every code in turn, `pegs` colors each.
    codes: Vec<u8>,
    planes: OnceLock<space::Planes>,
}

impl Mastermind {
    fn outcome(&self, guess: u32, case: Case) -> Outcome {
        let (guess, secret) = (self.code(guess), self.code(case));
        let (mut unmatched, mut matched) = ([0u8; MOST_COLORS], 0);
        secret.iter().for_each(|&color| unmatched[usize::from(color)] += 1);
        for &color in guess {
            let left = &mut unmatched[usize::from(color)];
            matched += usize::from(*left > 0);
            *left = left.saturating_sub(1);
        }
        let placed = guess.iter().zip(secret).filter(|(a, b)| a == b).count();
        self.score(placed, matched - placed)
    }

    fn code(&self, number: u32) -> &[u8] {
        &self.codes[number as usize * self.pegs..][..self.pegs]
    }

    /// The number of a code that the rules allow.
    fn number(&self, code: &[u8]) -> u32 {
        code.iter().enumerate().fold(0, |number, (peg, &color)| {
            let taken = if self.repeats { &[] } else { &code[..peg] };
            let rank = u32::from(color) - taken.iter().filter(|&&other| other < color).count() as u32;
            number * (self.colors.len() - taken.len() as u32) + rank
        })
    }

    /// Outcomes are numbered by pegs in place and then by pegs misplaced, so the hit is last.
    fn score(&self, placed: usize, misplaced: usize) -> Outcome {
        (placed * (2 * self.pegs + 3 - placed) / 2 + misplaced) as Outcome
    }

    fn unscore(&self, outcome: Outcome) -> (usize, usize) {
        let placed = (0..=self.pegs).rfind(|&placed| self.score(placed, 0) <= outcome).unwrap_or(0);
        (placed, (outcome - self.score(placed, 0)) as usize)
    }
}

impl Rules for Mastermind {
    fn cases(&self) -> u32 {
        (self.codes.len() / self.pegs) as u32
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok((0..self.cases()).map(Question::from).collect())
    }

    fn observe(&self, at: Situation, guess: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        let guess = guess.number();
        observe_each(at, seen, |case| self.outcome(guess, case))
    }

    fn history(&self, _: Situation) -> Option<Vec<u32>> {
        None
    }

    fn hit(&self) -> Option<Outcome> {
        Some(self.score(self.pegs, 0))
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Guess(case.into())
    }
}

impl Model for Mastermind {
    fn laws(&self) -> Laws {
        Laws::ALL
    }

    /// All pegs but one in place leaves none to be misplaced.
    fn branching(&self) -> u32 {
        self.score(self.pegs, 0) - 1
    }
}

impl Kind for Mastermind {
    const NAME: &str = "mastermind";
    const VOCABULARY: &Vocabulary = &Vocabulary::GUESS;
    const STARTER: &str = include_str!("starter.yaml");
    const SETTINGS: &[Setting] = &[
        Setting { spellings: &["pegs"], form: Form::Scalar, help: "The length of a code; default 4." },
        Setting {
            spellings: &["colors", "colours"],
            form: Form::ScalarOrList,
            help: "A count (default 6) or a list of characters or words.",
        },
        Setting {
            spellings: &["repeats"],
            form: Form::Flag,
            help: "Whether a code or a guess may repeat a color; default true.",
        },
    ];

    fn read(settings: &mut Settings) -> Result<Self, Error> {
        let pegs = settings.read("pegs", |value| whole_number(value, 1)).unwrap_or(4);
        let colors = settings.read("colors", colors).unwrap_or_else(|| numbered(6));
        let repeats = settings.flag("repeats").unwrap_or(true);
        settings.check()?;
        let choices = |peg: u64| u64::from(colors.len()).saturating_sub(if repeats { 0 } else { peg });
        if choices(pegs - 1) == 0 {
            return Err(settings
                .error("pegs", "there are too few colors for a code without repeats")
                .hint("add colors, or allow `repeats`")
                .into());
        }
        let cases =
            if pegs > MOST_PEGS { u64::MAX } else { (0..pegs).map(choices).fold(1, u64::saturating_mul) };
        let (cases, pegs) = (settings.case_count("pegs", cases, "use fewer pegs or colors")?, pegs as usize);
        let mut codes = Vec::with_capacity(cases as usize * pegs);
        if repeats {
            let digit = |number: u32, peg: usize| {
                (number / colors.len().pow((pegs - 1 - peg) as u32) % colors.len()) as u8
            };
            codes.extend((0..cases).cartesian_product(0..pegs).map(|(number, peg)| digit(number, peg)));
        } else {
            codes.extend((0..colors.len() as u8).permutations(pegs).flatten());
        }
        Ok(Self { pegs, colors, repeats, codes, planes: OnceLock::new() })
    }
}

/// `1` to `9` and then letters, but `0` to `9` for ten.
fn numbered(count: usize) -> Names {
    ('0'..='9').chain('A'..='Z').skip(usize::from(count != 10)).take(count).map(String::from).collect()
}

fn colors(value: &Value) -> Result<Names, Diagnostic> {
    let too_many = || {
        Diagnostic::too_large("there are more than 35 numbered colors, or 64 listed ones", "use fewer")
            .at(value.span)
    };
    let Some(items @ [_, ..]) = value.as_list() else {
        return whole_number(value, 1)
            .and_then(|count| if count <= 35 { Ok(numbered(count as usize)) } else { Err(too_many()) });
    };
    let mut colors = Names::default();
    for (item, index) in items.iter().zip(0..) {
        let symbol = item.text(Code::BadPuzzle, "a symbol")?;
        if symbol.is_empty()
            || symbol.contains(|c: char| c.is_whitespace() || c == ',')
            || colors.intern(symbol) != index
        {
            return Err(item
                .error(Code::BadPuzzle, format!("{} cannot be a color", quote(symbol)))
                .hint("give each color a character or a word of its own, as in `[R, G, B]` or `[red, green, sky-blue]`"));
        }
    }
    if items.len() > MOST_COLORS { Err(too_many()) } else { Ok(colors) }
}
