//! Logic-grid puzzles. The solutions of the clues are the cases, and a question is any statement.

mod amounts;
mod arithmetic;
pub mod audit;
mod census;
mod claim;
mod clues;
pub mod grid;
mod measure;
mod nearest;
mod notation;
mod parse;
mod parser;
mod pools;
mod ranks;
mod sat;
mod simple;
mod space;
mod statement;
mod words;

use census::Census;
use claim::Claim;
use clues::Clues;
use grid::Item;
use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::limits;
use oddball_base::meter::Meter;
use oddball_base::number::partition_point;
use oddball_rules::{
    Answer, Case, Ending, Form, Judgement, Laws, Model, Outcome, Question, Rules, Seen, Setting, Settings,
    Situation, Vocabulary, observe_each,
};
use oddball_search::Stopped;
use rustc_hash::FxHashMap;
use statement::Statement;

use super::Kind;

const YES: Outcome = 0;
const NO: Outcome = 1;

/// Every case is stored, at two bytes a cell.
const MOST_CELLS: u64 = 1 << 28;

pub struct Logic {
    clues: Clues,
    /// The cells of each solution in turn. The solutions are sorted.
    cells: Vec<u16>,
    classes: Vec<u32>,
    /// Each value as a statement must spell it.
    spellings: Vec<String>,
}

impl Logic {
    fn solution(&self, case: Case) -> &[u16] {
        let length = self.clues.grid.cells();
        &self.cells[case as usize * length..][..length]
    }

    fn holds(&self, claim: &Claim, case: Case) -> bool {
        claim.0.statement.holds(&self.clues.grid, self.solution(case))
    }

    /// That each of these entities has its item.
    fn facts(&self, facts: impl IntoIterator<Item = (Item, Item)>) -> Claim {
        let words = |(entity, item): (Item, Item)| {
            (format!("{} is {}", self.spellings[entity], self.spellings[item]), Statement::Both(entity, item))
        };
        let (texts, statements): (Vec<_>, Vec<_>) = facts.into_iter().map(words).unzip();
        Claim::new(
            texts.join(" and "),
            <[_; 1]>::try_from(statements).map_or_else(Statement::all, |[only]| only),
        )
    }

    /// Facts that hold together in this case alone. The solutions are sorted, so those that agree with it
    /// on the first cells are adjacent, and only a cell on which they then differ needs stating.
    fn signature(&self, case: Case) -> Claim {
        let (solution, width) = (self.solution(case), self.clues.grid.categories.len());
        let mut rivals = 0..self.cases();
        let telling = (0..solution.len()).filter(|&cell| {
            let (before, value) = (rivals.len(), solution[cell]);
            rivals = partition_point(rivals.clone(), |rival| self.solution(rival)[cell] < value)
                ..partition_point(rivals.clone(), |rival| self.solution(rival)[cell] <= value);
            rivals.len() < before || self.cases() == 1 && cell % width > 0
        });
        self.facts(telling.map(|cell| (cell / width, solution[cell].into())))
    }

    /// Who has the values that are to be found.
    fn holders(&self, case: Case) -> Vec<(Item, Item)> {
        let solution = self.solution(case);
        self.clues
            .find
            .iter()
            .flat_map(|&item| self.clues.grid.holders(solution, item).map(move |entity| (entity, item)))
            .collect()
    }
}

impl Rules for Logic {
    fn cases(&self) -> u32 {
        self.classes.len() as u32
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok(self.simple_questions())
    }

    fn history(&self, _: Situation) -> Option<Vec<u32>> {
        None
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        let claim = question.get();
        observe_each(at, seen, |case| if self.holds(claim, case) { YES } else { NO })
    }

    fn class(&self, case: Case) -> u32 {
        self.classes[case as usize]
    }

    fn ending(&self, case: Case) -> Ending {
        let answer =
            if self.clues.find.is_empty() { self.signature(case) } else { self.facts(self.holders(case)) };
        Ending::Name(Answer::new(answer))
    }

    fn judge(&self, answer: &Answer, case: Case) -> Judgement {
        let answer: &Claim = answer.get();
        // A case's own ending is known to be decisive, which spares a pass over all cases for each leaf.
        let decisive = || {
            matches!(self.ending(case), Ending::Name(own) if own.get::<Claim>().0.statement == answer.0.statement)
                || (0..self.cases())
                    .all(|other| self.class(other) == self.class(case) || !self.holds(answer, other))
        };
        match self.holds(answer, case) {
            true if *answer.0.decisive.get_or_init(decisive) => Judgement::True,
            true => Judgement::Vague,
            false => Judgement::False,
        }
    }
}

impl Model for Logic {
    fn laws(&self) -> Laws {
        Laws::ALL
    }

    fn branching(&self) -> u32 {
        2
    }
}

impl Kind for Logic {
    const NAME: &str = "logic";
    const VOCABULARY: &Vocabulary = &Vocabulary::ASK;
    const STARTER: &str = include_str!("starter.yaml");
    const STRATEGY: &str = "deduce";
    const SETTINGS: &[Setting] = &[
        Setting {
            spellings: &["categories"],
            form: Form::Mapping,
            help: "Each category's values: a list, a mapping from value to count, or a range. The first names the entities.",
        },
        Setting {
            spellings: &["clues"],
            form: Form::ScalarOrList,
            help: "Statements, or `{clue: statement, note: text}`.",
        },
        Setting {
            spellings: &["amounts"],
            form: Form::Mapping,
            help: "For a category, the numbers by which arithmetic counts its values, in their order.",
        },
        Setting {
            spellings: &["order"],
            form: Form::Scalar,
            help: "The category by which `before`, `after`, `next to` and `between` go.",
        },
        Setting {
            spellings: &["find"],
            form: Form::ScalarOrList,
            help: "The values whose holders are the answer; default the whole grid.",
        },
    ];

    fn read(settings: &mut Settings) -> Result<Self, Error> {
        let (clues, stop) = (Clues::read(settings)?, settings.stop);
        // There may be millions of solutions, and each takes less time than a look at the clock.
        let go_on = |done: u32| if done % 256 == 255 && stop() { Err(Diagnostic::stopped()) } else { Ok(()) };
        let most = limits::CASES.min(MOST_CELLS / clues.grid.cells() as u64);
        let census = Census::take(&clues, most, stop);
        if census.stopped {
            return Err(Diagnostic::stopped().into());
        }
        if !census.complete {
            let message = match census.count() {
                count if count > limits::CASES => "the clues leave more than 16,777,216 cases",
                count if count > most => "the cases that the clues leave have more than 2^28 cells",
                _ => "the values that the clues name can be placed in more than 100,000 ways",
            };
            let hint = "add clues; `oddball clues` still audits the puzzle, and suggests some";
            return Err(settings.too_large("clues", message, hint).into());
        }
        let mut cells = Vec::with_capacity(census.count() as usize * clues.grid.cells());
        for (solution, done) in census.solutions().zip(0..) {
            go_on(done)?;
            cells.extend(solution?);
        }
        let cases = (cells.len() / clues.grid.cells()) as u32;
        if cases == 0 {
            settings
                .findings
                .push(audit::contradiction(&clues, stop).map_err(|Stopped| Diagnostic::stopped())?);
        }
        let spellings = (0..clues.grid.items.len()).map(|item| clues.grid.spell(item)).collect();
        let mut logic = Self { classes: (0..cases).collect(), clues, cells, spellings };
        if !logic.clues.find.is_empty() {
            let mut numbers = FxHashMap::default();
            for case in 0..cases {
                go_on(case)?;
                logic.classes[case as usize] = *numbers.entry(logic.holders(case)).or_insert(case);
            }
        }
        Ok(logic)
    }
}
