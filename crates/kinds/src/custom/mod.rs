//! Any finite puzzle, written in the file itself.
//!
//! The `settings` are compiled to expressions of the `language`, and `read` lists the `cases`. The `questions` are not
//! listed then, as they may be too many: a written one is tried against its `domains`, and evaluated only on the
//! cases that reach it. A rule or a search asks for the whole outcome `table`.

mod cases;
mod domains;
mod hits;
mod lives;
mod moves;
mod notation;
mod odds;
mod outcomes;
mod questions;
mod read;
mod settings;
mod space;
mod spelling;
mod table;

use std::sync::{Mutex, OnceLock};

use cases::Cases;
use fastrand::Rng;
use itertools::Itertools;
use lives::Life;
use moves::Moves;
use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::lock;
use oddball_base::number::{Number, float};
use oddball_base::source::Span;
use oddball_base::text::{Names, counted, quote};
use oddball_expr::Machine;
use oddball_rules::{
    Amount, Answer, Case, Ending, Forks, Form, Judgement, Laws, Model, Notation, Outcome, Question, Rules,
    Seen, Setting, Settings, Situation, Step, Vocabulary, observe_each,
};
use oddball_search::{Meter, Tabulator, Vary, other_than};
use odds::{KnownOdds, chance};
use outcomes::HIT;
use questions::{Asked, Family};
use spelling::Spelling;
use table::OutcomeTable;

use super::Kind;
use super::lying::LIES;
use crate::priors::part_of;

pub struct Custom {
    machine: Mutex<Machine>,
    spelling: Spelling,
    cases: Cases,
    families: Vec<Family>,
    /// Of the families.
    names: Names,
    cost_unit: Option<Amount>,
    /// Where `hit` is set, and for each answer the question that hits it.
    hit: Option<Span>,
    endings: Vec<Question>,
    /// Whether it was seen, without the table, that no question hits two.
    hits_are_apart: bool,
    moves: Option<Moves>,
    has_odds: bool,
    known_odds: KnownOdds,
    penalty: Option<Number>,
    lives: Vec<Life>,
    table: OnceLock<Result<OutcomeTable, Diagnostic>>,
    tabulator: Tabulator,
}

fn times(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => counted(count, "time"),
    }
}

impl Custom {
    /// Whether this outcome of this question uses up one of the `life`th entry of `lives`.
    fn is_fatal(&self, life: usize, question: &Question, outcome: Outcome) -> bool {
        self.families[question.get::<Asked>().family].fatal[life] == Some(outcome)
    }

    fn lives_lost(&self, life: usize, path: &[Step]) -> u32 {
        path.iter().filter(|(question, outcome)| self.is_fatal(life, question, *outcome)).count() as u32
    }

    /// Unless an opponent chooses, the weight that has moved to each case.
    fn moved_weights(&self, at: Situation) -> Option<Vec<Amount>> {
        let starts =
            (0..self.cases.starts as usize).map(|case| self.cases.weights.get(case).copied().unwrap_or(1));
        self.moves.as_ref().filter(|moves| !moves.has_choice).map(|moves| moves.weights(starts, at))
    }

    fn finished_table(&self) -> Option<&OutcomeTable> {
        self.table.get()?.as_ref().ok()
    }
}

impl Rules for Custom {
    fn cases(&self) -> u32 {
        self.cases.starts
    }

    fn states(&self) -> u32 {
        self.cases.all.len()
    }

    fn list_questions(&self, meter: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok(self.table(meter)?.questions.clone())
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        let asked: &Asked = question.get();
        if let Some(odds) = self.odds(question)? {
            seen.extend(
                at.cases.iter().flat_map(|&case| odds[case as usize].iter().map(move |own| (own.0, case))),
            );
            return Ok(());
        }
        if let Some((table, place)) = self.finished_table().zip(asked.place) {
            let column = table.column(place as usize);
            return observe_each(at, seen, |case| column[case as usize]);
        }
        let (machine, meter) = (&mut lock(&self.machine), Meter::of_work(u64::MAX));
        self.evaluate(asked, at.cases, machine.start(), &meter, &mut |case, outcome| {
            seen.push((outcome, case))
        })
    }

    fn moves(&self) -> bool {
        self.moves.is_some()
    }

    fn step_on(&self, case: Case, (question, _): &Step, next: &mut Vec<Case>) -> Result<(), Diagnostic> {
        next.extend(self.moves.as_ref().map_or(&[case][..], |moves| moves.next(case, question)));
        Ok(())
    }

    fn forks(&self) -> Forks {
        match &self.moves {
            Some(moves) if moves.has_choice => Forks::ByChoice,
            _ if self.has_odds => Forks::ByChance,
            _ => Forks::Never,
        }
    }

    fn chances(&self, at: Situation, (question, outcome): &Step) -> Result<Vec<Number>, Diagnostic> {
        let odds = self.odds(question)?;
        Ok(at
            .cases
            .iter()
            .map(|&case| odds.as_ref().map_or(1.into(), |odds| chance(odds, case, *outcome)))
            .collect())
    }

    fn has_odds(&self) -> bool {
        self.has_odds
    }

    fn list_answers(&self) -> Vec<Answer> {
        (0..self.cases.answers().len()).filter(|_| self.names()).map(Answer::from).collect()
    }

    fn has_penalties(&self) -> bool {
        self.penalty.is_some()
    }

    fn penalty(&self, _: &Answer, _: Case) -> Number {
        self.penalty.unwrap_or(1.into())
    }

    fn history(&self, at: Situation) -> Option<Vec<u32>> {
        if self.has_odds {
            // Every step changes the odds.
            let spelt = at.path.iter().map(|(question, outcome)| self.show_step(question, *outcome) + "\n");
            return Some(spelt.sorted_unstable().flat_map(String::into_bytes).map(u32::from).collect());
        }
        let weights = self.moved_weights(at);
        let has_any = weights.is_some() || !self.lives.is_empty();
        let words = weights.into_iter().flatten().flat_map(|weight| {
            let words = if self.cases.total_weight > u32::MAX.into() { 4 } else { 1 };
            (0..words).map(move |word| (weight >> (32 * word)) as u32)
        });
        has_any
            .then(|| (0..self.lives.len()).map(|life| self.lives_lost(life, at.path)).chain(words).collect())
    }

    fn hit(&self) -> Option<Outcome> {
        self.hit.map(|_| HIT)
    }

    fn class(&self, case: Case) -> u32 {
        self.cases.class(case)
    }

    fn shares_answers(&self) -> bool {
        !self.cases.choices.is_empty()
    }

    fn ending(&self, case: Case) -> Ending {
        self.ending_of(&[case])
    }

    fn settled(&self, at: Situation) -> bool {
        match self.moves.as_ref().filter(|_| self.hit.is_some()) {
            Some(Moves { endings, .. }) => at
                .cases
                .iter()
                .map(|&case| &endings[case as usize])
                .all_equal_value()
                .is_ok_and(|ending| *ending != Question::None),
            None if self.shares_answers() => self.cases.common_answer(at.cases).is_some(),
            None => at.cases.iter().map(|&case| self.class(case)).all_equal(),
        }
    }

    fn ending_of(&self, cases: &[Case]) -> Ending {
        match (self.hit, &self.moves) {
            (Some(_), Some(moves)) => Ending::Guess(moves.endings[cases[0] as usize].clone()),
            (Some(_), None) => Ending::Guess(self.endings[self.class(cases[0]) as usize].clone()),
            (None, _) => {
                let shared =
                    self.cases.common_answer(cases).or_else(|| self.cases.common_answer(&cases[..1]));
                Ending::Name(shared.unwrap_or_default().into())
            }
        }
    }

    fn judge(&self, answer: &Answer, case: Case) -> Judgement {
        self.cases.is_right(answer.number(), case).into()
    }

    fn objection(&self, Situation { path, .. }: Situation, _: &Question) -> Option<String> {
        let (_, Life { name, count, .. }) = self
            .lives
            .iter()
            .enumerate()
            .find(|(number, life)| self.lives_lost(*number, path) >= life.count)?;
        Some(format!(
            "{} has come up {}, and `lives` allows no question after that",
            quote(name),
            times(*count)
        ))
    }

    fn weight(&self, at: Situation) -> Amount {
        match &self.cases.weights[..] {
            weights if self.has_odds => {
                let mut shares = vec![1.0; at.cases.len()];
                for step in at.path {
                    let chances = self.chances(at, step).unwrap_or_default();
                    shares.iter_mut().zip(chances).for_each(|(share, chance)| *share *= float(chance));
                }
                // So large that rounding does no harm.
                let scale = ((1 << 60) / self.cases.total_weight).max(1);
                at.cases
                    .iter()
                    .zip(shares)
                    .map(|(&case, share)| part_of(scale * weights.get(case as usize).unwrap_or(&1), share))
                    .sum()
            }
            [] if self.moves.is_none() => at.cases.len() as Amount,
            _ if !at.path.is_empty()
                && let Some(weights) = self.moved_weights(at) =>
            {
                weights.iter().sum()
            }
            // Against an opponent, only those of the starting states mean anything.
            weights => at.cases.iter().map(|&case| weights.get(case as usize).copied().unwrap_or(1)).sum(),
        }
    }

    fn has_priors(&self) -> bool {
        !self.cases.weights.is_empty()
    }

    fn cost(&self, _: &[Step], question: &Question) -> Amount {
        question.get::<Asked>().cost
    }

    fn cost_unit(&self) -> Option<Amount> {
        self.cost_unit
    }
}

impl Model for Custom {
    fn laws(&self) -> Laws {
        let (stays, table) = (self.moves.is_none(), self.finished_table());
        let are_apart = self.hit.is_none() || table.map_or(self.hits_are_apart, |table| table.hits_are_apart);
        let countable = stays && are_apart && !self.shares_answers();
        Laws { countable, must_tell: stays, always_legal: self.lives.is_empty(), stays_settled: stays }
    }

    fn has_no_end(&self) -> bool {
        self.has_odds
    }

    fn least_cost(&self, question: &Question) -> Amount {
        self.cost(&[], question)
    }

    /// Until the table is made, a question whose outcome is a value might tell every case apart.
    fn branching(&self) -> u32 {
        let declared =
            self.families.iter().map(|family| family.outcomes.branching().unwrap_or(self.states()));
        self.finished_table().map_or_else(|| declared.fold(1, u32::max), |table| table.branching)
    }
}

impl Vary for Custom {
    /// Neighbours in the list mostly differ in the last argument alone.
    fn nudge(&self, question: &Question, rng: &mut Rng) -> Option<Question> {
        let all = &self.finished_table()?.questions;
        let found = || Some(all.iter().position(|other| other == question)? as u32);
        let place = question.get::<Asked>().place.or_else(found)?;
        let near = place
            .checked_add_signed(rng.choice([-2, -1, 1, 2])?)
            .filter(|&near| rng.bool() && (near as usize) < all.len());
        near.or_else(|| other_than(place, all.len() as u32, rng)).map(|other| all[other as usize].clone())
    }
}

impl Kind for Custom {
    const NAME: &str = "custom";
    const VOCABULARY: &Vocabulary = &Vocabulary::ASK;
    const STARTER: &str = include_str!("starter.yaml");
    const SETTINGS: &[Setting] = &[
        Setting {
            spellings: &["hidden"],
            form: Form::Mapping,
            help: "Variable to domain: `1..10`, a list, or an expression. The cases are their combinations.",
        },
        Setting { spellings: &["where"], form: Form::Scalar, help: "A condition that the cases meet." },
        Setting {
            spellings: &["answer"],
            form: Form::ScalarOrList,
            help: "An expression for what must be found; default the hidden variables.",
        },
        Setting {
            spellings: &["any answer"],
            form: Form::ScalarOrList,
            help: "In place of `answer`: an expression for the list of answers that are right.",
        },
        Setting {
            spellings: &["weight"],
            form: Form::Scalar,
            help: "An expression for a case's prior, on any scale.",
        },
        Setting { spellings: &["let"], form: Form::Mapping, help: "Names for expressions." },
        Setting {
            spellings: &["questions"],
            form: Form::Mapping,
            help: "Name to `with`, `where`, `cost`, `outcome`, `outcomes` or `odds`, and `then`.",
        },
        Setting { spellings: &["hit"], form: Form::ScalarOrList, help: "The outcome that ends the game." },
        Setting {
            spellings: &["lives"],
            form: Form::Mapping,
            help: "Outcome to a count, after which nothing more may be asked.",
        },
        Setting { spellings: &["penalty"], form: Form::Scalar, help: "What a wrong answer costs." },
        LIES,
    ];

    fn read(settings: &mut Settings) -> Result<Self, Error> {
        settings.heeds_quotes = true;
        read::custom(settings)
    }
}
