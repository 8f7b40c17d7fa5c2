//! Hurkle for the rules and the search. Only the size of the rectangle left matters.
//!
//! A guess outside the rectangle is never tried: it splits less than the nearest one inside, and cannot hit.

use std::ops::RangeInclusive;

use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Question, Rules, Situation};
use oddball_search::{
    Candidate, Candidates, Choices, Limits, Meter, NEVER, Questions, Scorer, Searchable, Searcher, Space,
    Split, Stopped, Total,
};

use super::{Cell, FOUND, Hurkle};

/// A width and a height, or a place within them.
type Pair = (u32, u32);

/// The most cells of a rectangle that `steps` guesses can find.
///
/// Within one row or column the game is a binary search, which finds at most `2^steps - 1` cells; and by
/// induction on the steps the whole plane yields at most the square of that.
pub fn found_within(width: u32, height: u32, steps: u32) -> u64 {
    let line = (1u64 << steps.min(32)) - 1;
    line.min(width.into()) * line.min(height.into())
}

/// The nine parts that a guess makes of a rectangle, row by row.
fn parts((width, height): Pair, (x, y): Pair) -> [Pair; 9] {
    let (across, down) = ([x, 1, width - x - 1], [y, 1, height - y - 1]);
    std::array::from_fn(|index| (across[index % 3], down[index / 3]))
}

impl Searchable for Hurkle {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        let (cases, size) = (scorer.situation.cases, self.state(scorer.situation));
        let corner = self.cell(Space::question(self, scorer.situation, &(0, 0)).number());
        scorer.book(9 * cases.len() as u64)?;
        for (x, y) in itertools::iproduct!(0..size.0, 0..size.1) {
            let sizes = parts(size, (x, y)).map(|(width, height)| width * height);
            scorer.offer(&sizes, 0, || self.guess(Cell { x: corner.x + x, y: corner.y + y }));
        }
        Ok(())
    }

    /// `halve` is the only one.
    fn own_rule(&self, _: &str, at: Situation) -> Option<Question> {
        let (xs, ys) = self.rectangle(at.cases);
        Some(self.guess(Cell { x: xs.start().midpoint(*xs.end()), y: ys.start().midpoint(*ys.end()) }))
    }

    /// The two reflections, and on a square the diagonal one.
    fn exchanges(&self, _: &Meter) -> Vec<Vec<Case>> {
        let (right, bottom) = (self.width - 1, self.height - 1);
        let images =
            |Cell { x, y }| [Cell { x: right - x, y }, Cell { x, y: bottom - y }, Cell { x: y, y: x }];
        let each = |which: usize| {
            (0..self.cases()).map(|case| self.guess(images(self.cell(case))[which]).number()).collect()
        };
        (0..2 + usize::from(right == bottom)).map(each).collect()
    }

    fn has_plans(&self) -> bool {
        false
    }

    fn searcher(&self, memory: usize, _: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        Ok(oddball_search::searcher(self, self.clone(), memory))
    }
}

impl Choices for Hurkle {
    fn choices<'a>(&'a self, _: Situation, _: &'a Meter) -> Result<Questions<'a>, Stopped> {
        Ok(Box::new((0..self.cases()).map(Question::from)))
    }

    fn foresee(&self, Situation { cases, .. }: Situation, guess: &Question, limits: Limits) -> Total {
        let ((xs, ys), Cell { x, y }) =
            (self.rectangle(&[cases[0], cases[cases.len() - 1]]), self.cell(guess.number()));
        let sides = |range: RangeInclusive<u32>, at: u32| {
            let ends = [at, at + 1].map(|end| end.clamp(*range.start(), range.end() + 1));
            [ends[0] - range.start(), ends[1] - ends[0], range.end() + 1 - ends[1]]
        };
        let parts = itertools::iproduct!(sides(xs, x), sides(ys, y)).enumerate();
        // The middle part is the hit.
        let missed =
            parts.filter(|&(index, _)| index != 4).map(|(_, part)| self.bound(&part, limits.after(1)));
        cases.len() as Total + missed.sum::<Total>()
    }
}

impl Space for Hurkle {
    type State = Pair;
    type Move = Pair;
    type Key = Pair;

    fn state(&self, situation: Situation) -> Pair {
        let (xs, ys) = self.rectangle(situation.cases);
        (xs.end() - xs.start() + 1, ys.end() - ys.start() + 1)
    }

    fn question(&self, Situation { cases, .. }: Situation, &(x, y): &Pair) -> Question {
        let (xs, ys) = self.rectangle(cases);
        self.guess(Cell { x: xs.start() + x, y: ys.start() + y })
    }

    fn size(&self, &(width, height): &Pair) -> usize {
        (width * height) as usize
    }

    fn effort(&self, _: &Pair) -> u64 {
        1000
    }

    fn key(&self, &size: &Pair) -> Option<(Pair, usize)> {
        Some((size, 0))
    }

    /// Each guess is paid by every cell not yet found.
    fn bound(&self, &(width, height): &Pair, limits: Limits) -> Total {
        let unfound = |steps| u64::from(width * height) - found_within(width, height, steps);
        if unfound(limits.steps) > 0 {
            NEVER
        } else {
            (0..).map(unfound).take_while(|&left| left > 0).sum::<u64>().into()
        }
    }

    /// From the middle outward. Guesses past the middle are mirror images.
    fn candidates<'a>(
        &'a self,
        &size: &Pair,
        limits: Limits,
        _: Total,
        _: &'a Meter,
    ) -> Candidates<'a, Self> {
        let bound_of_rest = self.bound(&size, limits);
        let guesses = itertools::iproduct!((0..size.0.div_ceil(2)).rev(), (0..size.1.div_ceil(2)).rev());
        Candidates::of(guesses.map(move |chosen| Candidate { chosen, bound: bound_of_rest, bound_of_rest }))
    }

    fn split(&self, &size: &Pair, &guess: &Pair, limits: Limits) -> Split<Pair> {
        let mut split = Split { cost: 1, paid: (size.0 * size.1).into(), parts: Vec::new() };
        for (index, part) in parts(size, guess).into_iter().enumerate() {
            match (self.direction(index % 3, index / 3), self.size(&part)) {
                (FOUND, _) | (_, 0) => {}
                (_, 1) => split.paid += self.bound(&part, limits.after(1)),
                (outcome, _) => split.parts.push((outcome, part)),
            }
        }
        split
    }
}
