//! Small changes to a question, for fuzzing.

use fastrand::Rng;
use oddball_rules::{Band, Question};
use oddball_search::{Equipment, Swap, Vary, other_than};

use super::Table;
use super::reading::Span;
use super::test::{Asking, Asks, Test};

impl Table {
    /// A question of the sort that `solve` asks; for a reading, one near the numbered cut.
    fn question_on(&self, number: u32, near: Option<u32>, rng: &mut Rng) -> Option<Question> {
        let column = &self.columns[number as usize];
        let asks = match &column.reading {
            Some(reading) => {
                // The gaps between points start at the even cuts.
                let gaps = (reading.whole().high / 2).checked_sub(1).filter(|&gaps| gaps > 0)?;
                let gap =
                    near.map_or(rng.u32(1..=gaps), |cut| (cut / 2).saturating_add_signed(rng.i32(-2..=2)));
                let low = 2 * gap.clamp(1, gaps);
                Asks::Under(reading.middle(Span { low, high: low + 1 }))
            }
            None if self.asking == Asking::TwoWay => Asks::among(
                (0..column.values.len().div_ceil(2)).map(|_| rng.u32(..column.values.len())).collect(),
            ),
            None if self.is_binary() => Asks::Is(rng.u32(..column.values.len())),
            None => Asks::Value,
        };
        Some(asks.of(number))
    }
}

impl Vary for Table {
    fn equipment(&self) -> Option<&dyn Equipment> {
        Some(self)
    }

    fn nudge(&self, question: &Question, rng: &mut Rng) -> Option<Question> {
        let test = Test::of(question);
        if self.repairs.exist() && (self.repair_of(question).is_some() || rng.u8(..4) == 0) {
            let other = other_than(test.column, self.questions.len() + self.repairs.names.len(), rng)?;
            return if other < self.questions.len() {
                self.question_on(other, None, rng)
            } else {
                Some(other.into())
            };
        }
        let column = &self.columns[test.column as usize];
        let nudged = match (&test.asks, &column.reading) {
            // The bands are the keys of its branches, which a nudge leaves alone.
            (Asks::Band(_), _) => None,
            (&Asks::Is(value), _) if rng.bool() => {
                Some(Asks::Is(other_than(value, column.values.len(), rng)?).of(test.column))
            }
            (&(Asks::Under(cut) | Asks::Over(cut)), Some(reading)) if rng.u8(..4) > 0 => {
                let moved = self.question_on(
                    test.column,
                    Some(reading.around(Band { low: cut, high: cut }).low),
                    rng,
                )?;
                if matches!(test.asks, Asks::Over(_)) {
                    self.reversed(&moved).map(|over| over.0)
                } else {
                    Some(moved)
                }
            }
            _ => self.question_on(other_than(test.column, self.questions.len(), rng)?, None, rng),
        };
        nudged.filter(|nudged| nudged != question)
    }

    fn reversed(&self, question: &Question) -> Option<(Question, Swap)> {
        let test = Test::of(question);
        let asks = match test.asks {
            Asks::Under(cut) => Asks::Over(cut),
            Asks::Over(cut) => Asks::Under(cut),
            _ => return None,
        };
        Some((asks.of(test.column), |outcome| outcome ^ 1))
    }
}
