//! Hunt the Hurkle: guess a cell of a grid, and hear which way to go.

mod notation;
mod space;
mod vary;

use std::ops::RangeInclusive;

use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::Value;
use oddball_base::meter::Meter;
use oddball_base::text::plain_dashes;
use oddball_rules::{
    Case, Ending, Form, Laws, Model, Outcome, Question, Rules, Seen, Setting, Settings, Situation,
    Vocabulary, observe_each, whole_number,
};

use super::Kind;

#[derive(Clone)]
pub struct Hurkle {
    width: u32,
    height: u32,
    /// The lowest coordinate.
    first: i64,
    /// Whether y grows northward.
    north_is_up: bool,
}

/// Counted from 0, whatever `first` is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    x: u32,
    y: u32,
}

/// Outcomes go clockwise from north, and the hit comes last. This is indexed by southward, then eastward.
const COMPASS: [[Outcome; 3]; 3] = [[7, 0, 1], [6, FOUND, 2], [5, 4, 3]];
const FOUND: Outcome = 8;

impl Hurkle {
    fn outcome(&self, guess: Cell, case: Case) -> Outcome {
        let hurkle = self.cell(case);
        let side = |hurkle: u32, guess: u32| usize::from(hurkle >= guess) + usize::from(hurkle > guess);
        self.direction(side(hurkle.x, guess.x), side(hurkle.y, guess.y))
    }

    /// A guess is the number of its cell, as a case is.
    fn guess(&self, cell: Cell) -> Question {
        (cell.x * self.height + cell.y).into()
    }

    fn cell(&self, case: Case) -> Cell {
        Cell { x: case / self.height, y: case % self.height }
    }

    /// The outcome for a cell whose x and y are below (0), at (1) or above (2) those of the guess.
    fn direction(&self, x_side: usize, y_side: usize) -> Outcome {
        COMPASS[if self.north_is_up { 2 - y_side } else { y_side }][x_side]
    }

    /// The x and y that `cases` span. Every outcome leaves a whole rectangle.
    fn rectangle(&self, cases: &[Case]) -> (RangeInclusive<u32>, RangeInclusive<u32>) {
        let corner = |case: Option<&Case>| self.cell(case.copied().unwrap_or_default());
        let (low, high) = (corner(cases.iter().min()), corner(cases.iter().max()));
        (low.x..=high.x, low.y..=high.y)
    }
}

impl Rules for Hurkle {
    fn cases(&self) -> u32 {
        self.width * self.height
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok((0..self.cases()).map(Question::from).collect())
    }

    fn observe(&self, at: Situation, guess: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        let guess = self.cell(guess.number());
        observe_each(at, seen, |case| self.outcome(guess, case))
    }

    fn history(&self, _: Situation) -> Option<Vec<u32>> {
        None
    }

    fn hit(&self) -> Option<Outcome> {
        Some(FOUND)
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Guess(case.into())
    }
}

impl Model for Hurkle {
    fn laws(&self) -> Laws {
        Laws::ALL
    }

    fn branching(&self) -> u32 {
        8
    }

    fn capacity(&self, steps: u32) -> u64 {
        space::found_within(self.width, self.height, steps)
    }
}

impl Kind for Hurkle {
    const NAME: &str = "hurkle";
    const VOCABULARY: &Vocabulary = &Vocabulary { rules: &["halve"], ..Vocabulary::GUESS };
    const STARTER: &str = include_str!("starter.yaml");
    const SETTINGS: &[Setting] = &[
        Setting {
            spellings: &["size"],
            form: Form::ScalarOrList,
            help: "The grid: `15` (default), `[W, H]` or `WxH`.",
        },
        Setting { spellings: &["first"], form: Form::Scalar, help: "The lowest coordinate; default 1." },
        Setting {
            spellings: &["origin"],
            form: Form::OneOf(&["northwest", "southwest"]),
            help: "The corner with the lowest coordinates.",
        },
    ];

    fn read(settings: &mut Settings) -> Result<Self, Error> {
        let (width, height) = settings.read("size", size).unwrap_or((15, 15));
        let first = settings.read("first", |value| {
            let text = plain_dashes(value.text(Code::BadPuzzle, "a whole number")?);
            let error = || {
                value
                    .error(Code::BadPuzzle, "`first` is not a whole number of at most nine digits")
                    .hint("write 1 or 0")
            };
            text.parse::<i32>().map_err(|_| error())
        });
        let north_is_up = settings.choice("origin") == "southwest";
        settings.check()?;
        settings.case_count("size", width.saturating_mul(height), "use a grid of at most 4096×4096")?;
        Ok(Self { width: width as u32, height: height as u32, first: first.unwrap_or(1).into(), north_is_up })
    }
}

fn size(value: &Value) -> Result<(u64, u64), Diagnostic> {
    let sides: Vec<Value> = match value.as_text() {
        Some(text) => {
            text.split(['x', 'X', '×']).map(|side| Value { span: value.span, ..Value::typed(side) }).collect()
        }
        None => value.as_list().unwrap_or_default().to_vec(),
    };
    match &sides[..] {
        [side] => whole_number(side, 1).map(|side| (side, side)),
        [width, height] => Ok((whole_number(width, 1)?, whole_number(height, 1)?)),
        _ => Err(value
            .error(Code::BadPuzzle, "`size` is not one or two numbers")
            .hint("write `15`, `[20, 10]` or `20x10`")),
    }
}
