//! What a kind brings to the search over a matrix of outcomes.

use oddball_rules::{Case, Model, Outcome, Question};

/// A puzzle in which each case has one outcome for each question, and the path matters only through `lives`.
///
/// A situation given to its search must hold every case that its path leaves, as states are known by their facts.
pub trait Tabulable: Model {
    /// Adds what is hidden in `case`. It only suggests symmetries, so a poor account costs time and no more.
    fn hidden(&self, case: Case, atoms: &mut Vec<Atom>);

    /// How many lives of each sort there are. Once a path has lost all of one sort, every question is illegal.
    fn lives(&self) -> Vec<u32> {
        Vec::new()
    }

    /// Whether this outcome takes a life of this sort.
    fn takes_life(&self, _sort: usize, _question: &Question, _outcome: Outcome) -> bool {
        false
    }
}

/// One number or name of a hidden variable.
#[derive(Clone, Copy)]
pub struct Atom {
    pub variable: u32,
    /// Its place in the variable's list, or 0.
    pub position: u32,
    pub value: i64,
}
