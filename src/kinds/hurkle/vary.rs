//! Small changes to a guess.

use fastrand::Rng;

use super::{Cell, FOUND, Hurkle};
use crate::fuzz::{Relabelling, Vary};

impl Vary for Hurkle {
    fn nudge(&self, cell: &Cell, rng: &mut Rng) -> Option<Cell> {
        let near = |at: u32, size: u32| at.saturating_sub(1)..size.min(at + 2);
        let neighbours = itertools::iproduct!(near(cell.x, self.width), near(cell.y, self.height))
            .map(|(x, y)| Cell { x, y });
        rng.choice(neighbours.filter(|neighbour| neighbour != cell).collect::<Vec<_>>())
    }

    fn relabelling(&self, rng: &mut Rng) -> Option<Relabelling<'_, Self>> {
        let sideways = rng.bool();
        Some(Relabelling {
            description: format!(
                "{} change places",
                if sideways { "east and west" } else { "north and south" }
            ),
            question: Box::new(move |&Cell { x, y }| {
                if sideways { Cell { x: self.width - 1 - x, y } } else { Cell { x, y: self.height - 1 - y } }
            }),
            answer: Box::new(|&answer| answer),
            // Directions are numbered clockwise from north.
            outcome: Box::new(move |&outcome| {
                if outcome == FOUND { FOUND } else { (if sideways { 8 } else { 12 } - outcome) % 8 }
            }),
        })
    }
}
