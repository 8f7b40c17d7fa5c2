//! Hurkle for the rules and the search.

use super::{Cell, Hurkle};
use crate::diagnostic::Diagnostic;
use crate::puzzle::Case;
use crate::search::{Ballot, Searchable};

/// The most cells of a rectangle that `steps` guesses can find.
///
/// Within one row or column the game is a binary search, which finds at most `2^steps - 1` cells; and by
/// induction on the steps the whole plane yields at most the square of that.
pub fn found_within(width: u32, height: u32, steps: u32) -> u64 {
    let line = (1u64 << steps.min(32)) - 1;
    line.min(width.into()) * line.min(height.into())
}

/// The sizes of the nine parts that a guess at `x`, `y` makes of a rectangle.
fn parts((width, height): (u32, u32), (x, y): (u32, u32)) -> [(u32, u32); 9] {
    let (across, down) = ([x, 1, width - x - 1], [y, 1, height - y - 1]);
    std::array::from_fn(|index| (across[index % 3], down[index / 3]))
}

impl Searchable for Hurkle {
    /// A guess outside the rectangle splits less than the nearest one inside, and cannot hit.
    fn nominate(&self, ballot: &mut Ballot<Self>) -> Result<(), Diagnostic> {
        let (xs, ys) = self.rectangle(ballot.situation.cases);
        let size = (xs.end() - xs.start() + 1, ys.end() - ys.start() + 1);
        ballot.book(9 * ballot.situation.cases.len() as u64)?;
        for (x, y) in itertools::iproduct!(0..size.0, 0..size.1) {
            let sizes = parts(size, (x, y)).map(|(width, height)| width * height);
            ballot.offer(&sizes, true, || Cell { x: xs.start() + x, y: ys.start() + y });
        }
        Ok(())
    }

    fn halve(&self, cases: &[Case]) -> Option<Cell> {
        let (xs, ys) = self.rectangle(cases);
        Some(Cell { x: xs.start().midpoint(*xs.end()), y: ys.start().midpoint(*ys.end()) })
    }
}
