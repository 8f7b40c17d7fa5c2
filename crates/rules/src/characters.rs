//! A puzzle as a taxonomist sees it: taxa, their characters, and the leads of a key.

use serde::Serialize;

use crate::{Case, Outcome, Question, Situation};

pub trait Characters {
    /// For each group of a question's outcomes: what it states, and then up to `confirm` other characters that agree.
    fn leads(
        &self,
        at: Situation,
        question: &Question,
        groups: &[Vec<Outcome>],
        confirm: usize,
    ) -> Vec<Vec<String>>;

    /// What some opposing leads ask. An error has the place of its lead, a message and a hint.
    fn couplet(&self, leads: &[&str]) -> Result<Couplet, (usize, String, String)>;

    /// A further clause of `lead` that is false of some of these cases, with those.
    fn belied<'t>(&self, lead: &'t str, cases: &[Case]) -> Option<(&'t str, Vec<Case>)>;

    fn matrix(&self) -> Matrix<'_>;
}

/// In the words of a strategy file.
pub struct Couplet {
    pub question: String,
    /// For each lead, its outcomes; and whether it says more than that.
    pub keys: Vec<Vec<String>>,
    pub says_more: Vec<bool>,
    /// If `no` stands for values that no lead names: the question whose first outcome they give.
    pub unnamed: Option<Question>,
}

#[derive(Serialize)]
pub struct Matrix<'p> {
    /// For each case: its answer, and its chance on any scale.
    pub taxa: Vec<(&'p str, f64)>,
    pub characters: Vec<Character<'p>>,
}

#[derive(Serialize)]
pub struct Character<'p> {
    pub name: &'p str,
    pub cost: f64,
    /// None for a measurement, which has a unit.
    pub states: Vec<&'p str>,
    pub unit: &'p str,
    /// For each case.
    pub cells: Vec<Cell>,
    /// It does not apply where one of these characters has one of these states.
    pub controls: Vec<(u32, &'p [Outcome])>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cell {
    Inapplicable,
    Unknown,
    /// Each with its chance.
    States(Vec<(Outcome, f64)>),
    /// Each end that it has, and whether that is in it.
    Range([Option<(f64, bool)>; 2]),
}
