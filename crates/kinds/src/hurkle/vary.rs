//! Small changes to a guess.

use fastrand::Rng;
use oddball_rules::Question;
use oddball_search::{AnyPuzzle, Relabelling, Vary};

use super::{Cell, FOUND, Hurkle};

impl Vary for Hurkle {
    fn nudge(&self, guess: &Question, rng: &mut Rng) -> Option<Question> {
        let cell = &self.cell(guess.number());
        let near = |at: u32, size: u32| at.saturating_sub(1)..size.min(at + 2);
        let neighbours = itertools::iproduct!(near(cell.x, self.width), near(cell.y, self.height))
            .map(|(x, y)| Cell { x, y });
        rng.choice(neighbours.filter(|neighbour| neighbour != cell).collect::<Vec<_>>())
            .map(|cell| self.guess(cell))
    }

    fn relabelling(&self, rng: &mut Rng) -> Option<Relabelling<'_>> {
        let sideways = rng.bool();
        Some(Relabelling {
            description: format!(
                "{} change places",
                if sideways { "east and west" } else { "north and south" }
            ),
            question: Box::new(move |guess| {
                let Cell { x, y } = self.cell(guess.number());
                self.guess(if sideways {
                    Cell { x: self.width - 1 - x, y }
                } else {
                    Cell { x, y: self.height - 1 - y }
                })
            }),
            answer: Box::new(Clone::clone),
            // Directions are numbered clockwise from north.
            outcome: Box::new(move |&outcome| {
                if outcome == FOUND { FOUND } else { (if sideways { 8 } else { 12 } - outcome) % 8 }
            }),
        })
    }

    fn easier(&self) -> Vec<(&'static str, Box<dyn AnyPuzzle>)> {
        let condition = if self.north_is_up {
            "y grows southward (`origin: northwest`)"
        } else {
            "y grows northward (`origin: southwest`)"
        };
        vec![(condition, Box::new(Self { north_is_up: !self.north_is_up, ..*self }))]
    }
}
