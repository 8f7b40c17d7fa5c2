//! Cells and compass directions as text.

use std::ops::RangeInclusive;

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::text::{keyword, plain_dashes, quote, suggest};
use oddball_rules::{Board, Case, Notation, Outcome, Piece, Question, Vocabulary};

use super::{Cell, Hurkle};
use crate::Kind;

const DIRECTIONS: [&str; 9] =
    ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest", "found"];
const INITIALS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
const BEARINGS: [[i8; 2]; 9] = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1], [0, 0]];

impl Hurkle {
    fn read_cell(&self, value: &Value) -> Result<Cell, Diagnostic> {
        let text = match value.as_list() {
            Some(items) => itertools::join(items.iter().map(|item| item.as_text().unwrap_or("?")), ", "),
            None => plain_dashes(value.text(Code::BadQuestion, "a cell")?).into_owned(),
        };
        let inner = text
            .strip_prefix(['(', '['])
            .and_then(|rest| rest.strip_suffix([')', ']']))
            .unwrap_or(&text)
            .trim();
        let number = |text: &str| text.trim().parse::<i64>().ok();
        let pair = inner.split_once(',').or_else(|| inner.split_once(' '));
        let Some((x, y)) = pair.and_then(|(x, y)| number(x).zip(number(y))) else {
            let error = value.error(Code::BadQuestion, format!("{} is not a cell", quote(&text)));
            return Err(error.hint("write x, a comma and y, as in `8,8`; inside `{}` or `[]`, in quotes"));
        };
        let inside = |coordinate: i64, size| {
            u32::try_from(coordinate.checked_sub(self.first)?).ok().filter(|&offset| offset < size)
        };
        inside(x, self.width).zip(inside(y, self.height)).map(|(x, y)| Cell { x, y }).ok_or_else(|| {
            let (xs, ys) = (self.show_range(0..=self.width - 1), self.show_range(0..=self.height - 1));
            value
                .error(Code::BadQuestion, format!("`{x},{y}` is outside the grid"))
                .hint(format!("x is {xs} and y is {ys}"))
        })
    }

    fn show_range(&self, range: RangeInclusive<u32>) -> String {
        let (low, high) = (self.first + i64::from(*range.start()), self.first + i64::from(*range.end()));
        if low == high { low.to_string() } else { format!("{low} to {high}") }
    }
}

impl Notation for Hurkle {
    fn vocabulary(&self) -> &'static Vocabulary {
        Self::VOCABULARY
    }

    fn describe(&self) -> String {
        let (first, vertical) = (self.first, if self.north_is_up { "north" } else { "south" });
        format!(
            "a Hurkle on a {}×{} grid; x grows eastward and y {vertical}ward, from {first},{first}",
            self.width, self.height
        )
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic> {
        self.read_cell(value).map(|cell| self.guess(cell))
    }

    fn outcomes(&self, _: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String> {
        let words = keyword(text);
        let word = words.strip_prefix("go ").unwrap_or(&words).replace(' ', "");
        let found = DIRECTIONS
            .iter()
            .position(|&name| name == word)
            .or_else(|| INITIALS.iter().position(|&name| name == word));
        found.map(|outcome| vec![outcome as Outcome]).ok_or_else(|| suggest(text, DIRECTIONS))
    }

    fn case(&self, text: &str) -> Result<Case, String> {
        self.read_cell(&Value::typed(text))
            .map(|cell| self.guess(cell).number())
            .map_err(|error| error.sentence())
    }

    fn show_question(&self, guess: &Question) -> String {
        let cell = self.cell(guess.number());
        format!("{},{}", self.first + i64::from(cell.x), self.first + i64::from(cell.y))
    }

    fn show_outcome(&self, _: &Question, outcome: Outcome) -> String {
        DIRECTIONS[outcome as usize].to_owned()
    }

    fn show_case(&self, case: Case) -> String {
        self.show_question(&case.into())
    }

    fn board(&self) -> Board {
        let Self { width, height, first, north_is_up } = *self;
        Board::Grid { width, height, first, north_is_up }
    }

    fn question_piece(&self, guess: &Question) -> Option<Piece> {
        self.case_piece(guess.number())
    }

    fn case_piece(&self, case: Case) -> Option<Piece> {
        Some(Piece::Cell(case))
    }

    fn bearing(&self, outcome: Outcome) -> Option<[i8; 2]> {
        Some(BEARINGS[outcome as usize])
    }

    fn why_capacity(&self, steps: u32) -> Option<String> {
        let line = (1u64 << steps.min(32)) - 1;
        let (columns, rows) = (line.min(self.width.into()), line.min(self.height.into()));
        Some(format!(
            "each guess at best halves each axis, so they tell apart 2^{steps} - 1 = {line} places on it, and {columns} columns by {rows} rows are {} cells",
            columns * rows
        ))
    }

    fn label_cases(&self, cases: &[Case]) -> Option<String> {
        Some(self.show_cases(cases))
    }

    fn show_cases(&self, cases: &[Case]) -> String {
        let (xs, ys) = self.rectangle(cases);
        if cases.len() == 1 {
            self.show_case(cases[0])
        } else {
            format!("x {}, y {}", self.show_range(xs), self.show_range(ys))
        }
    }
}
