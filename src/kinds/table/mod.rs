//! Any spreadsheet as a puzzle: a row is a case, a column is a question, and a cell is its outcome.

mod alike;
mod amounts;
mod asking;
mod cells;
mod choices;
mod column;
mod dialect;
mod gain;
mod known;
mod layout;
mod meaning;
mod notation;
mod odds;
mod open;
mod origin;
mod overlap;
mod quantity;
mod read;
mod reading;
mod record;
mod remedy;
mod review;
mod rivals;
mod roles;
mod sheet;
mod space;
mod split;
mod starter;
mod suspects;
mod test;
mod thresholds;
mod vary;
mod workbook;

use itertools::Itertools;
pub use open::as_text;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
pub use starter::starter;

use self::column::{Column, Setup};
use self::test::Test;
use self::thresholds::Spanned;
use super::Kind;
use super::lying::LIES;
use crate::diagnostic::{Diagnostic, Error};
use crate::puzzle::{
    Amount, Answer, Case, Ending, Forks, Form, Judgement, Model, Question, Seen, Setting, Settings,
    Situation, Step, Vocabulary,
};
use crate::search::{Meter, Scorer, Searchable, Searcher};
use crate::text::Names;

pub struct Table {
    /// The headings of the columns that are questions, those of all columns, and that of the answer.
    questions: Names,
    headings: Names,
    sought: String,
    columns: Vec<Column>,
    names: Names,
    answers: Names,
    rows: Vec<Row>,
    rows_named: Vec<Vec<u32>>,
    /// For each case. A row has several if its cells may show several values.
    row_of: Vec<u32>,
    classes: Vec<u32>,
    weights: Vec<Amount>,
    /// With `ties: group`, the answers of each group. Their classes follow those of the plain answers.
    groups: Vec<Vec<u32>>,
    has_priors: bool,
    cost_unit: Option<Amount>,
    setups: Vec<Setup>,
    /// Whether a price can depend on the path, through a set-up or a reading.
    pays_once: bool,
    /// Whether a measurement is made afresh for each question, as it is where it may be false.
    measures_afresh: bool,
    /// Whether some case can show several outcomes.
    has_forks: bool,
    /// Cases with different answers that no test is sure to separate.
    tie: Option<Vec<Case>>,
    /// Whether only `COLUMN is VALUE` and thresholds may be asked.
    yes_no: bool,
}

struct Row {
    name: u32,
    answer: u32,
    /// How many cases the earlier rows of this name have.
    namesakes: u32,
}

impl Table {
    fn row(&self, case: Case) -> &Row {
        &self.rows[self.row_of[case as usize] as usize]
    }

    /// Ties with the same list of answers are one group, as nothing is left to tell.
    fn group(&mut self, ties: &[Vec<Case>]) {
        let mut classes = FxHashMap::default();
        for cases in ties {
            let answers =
                cases.iter().map(|&case| self.row(case).answer).sorted_unstable().dedup().collect_vec();
            let class = *classes.entry(answers).or_insert_with_key(|answers| {
                self.groups.push(answers.clone());
                self.answers.len() + self.groups.len() as u32 - 1
            });
            cases.iter().for_each(|&case| self.classes[case as usize] = class);
        }
    }

    fn group_of(&self, case: Case) -> Option<&Vec<u32>> {
        self.groups.get(self.class(case).checked_sub(self.answers.len())? as usize)
    }
}

impl Model for Table {
    fn cases(&self) -> u32 {
        self.row_of.len() as u32
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        self.show(at, &Test::of(question), seen);
        Ok(())
    }

    fn forks(&self) -> Forks {
        if self.has_forks { Forks::ByChance } else { Forks::Never }
    }

    fn history(&self, at: Situation) -> Option<Vec<u32>> {
        (self.has_forks || self.pays_once).then(|| self.remembered(at))
    }

    fn class(&self, case: Case) -> u32 {
        self.classes[case as usize]
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Name(Answer::new(self.group_of(case).cloned().unwrap_or_else(|| vec![self.row(case).answer])))
    }

    /// An answer is a sorted list, of one item except for a group.
    fn judge(&self, answer: &Answer, case: Case) -> Judgement {
        let answer: &Vec<u32> = answer.get();
        match answer.len() {
            _ if !answer.contains(&self.row(case).answer) => Judgement::False,
            1 => Judgement::True,
            _ if self.group_of(case) == Some(answer) => Judgement::TrueIfAlone,
            _ => Judgement::Vague,
        }
    }

    fn weight(&self, at: Situation) -> Amount {
        if !self.has_forks {
            return at.cases.iter().map(|&case| self.weights[case as usize]).sum();
        }
        let narrowed = self.narrowed(at.path);
        at.cases.iter().map(|&case| self.odds(case, &narrowed)).sum()
    }

    fn weights_by_answer(&self, at: Situation, weights: &mut SmallVec<[Amount; 32]>) {
        let narrowed = self.has_forks.then(|| self.narrowed(at.path));
        let odds = |&case: &Case| {
            narrowed.as_ref().map_or(self.weights[case as usize], |known| self.odds(case, known))
        };
        for cases in at.cases.chunk_by(|&a, &b| self.class(a) == self.class(b)) {
            weights.push(cases.iter().map(odds).sum());
        }
    }

    fn has_priors(&self) -> bool {
        self.has_priors
    }

    fn cost(&self, path: &[Step], question: &Question) -> Amount {
        self.price(path, Test::of(question).column)
    }

    fn cost_unit(&self) -> Option<Amount> {
        self.cost_unit
    }

    fn branching(&self) -> u32 {
        let outcomes = |column: &Column| match &column.reading {
            _ if self.yes_no => 2,
            Some(reading) => reading.whole().high.max(2),
            None => column.values.len(),
        };
        self.columns.iter().map(outcomes).max().unwrap_or(1)
    }
}

impl Searchable for Table {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        self.offer_candidates(scorer)
    }

    fn list_questions(&self, _: &Meter) -> Result<Option<Vec<Question>>, Diagnostic> {
        let start = Situation { cases: &Vec::from_iter(0..self.cases()), path: &[] };
        Ok(Some(self.candidates(start, Spanned::Ends)))
    }

    fn scope(&self) -> Option<&'static str> {
        let has_bands = !self.yes_no && self.columns.iter().any(|column| column.reading.is_some());
        // On some of its paths a grouped row may be told from the rest, and `check` then takes its own answer.
        match (has_bands, self.has_forks && !self.groups.is_empty()) {
            (false, false) => None,
            (true, false) => Some("single thresholds on readings"),
            (false, true) => Some("answers that name each group whole"),
            (true, true) => Some("single thresholds on readings and answers that name each group whole"),
        }
    }

    fn own_rule(&self, _: &str, at: Situation) -> Option<Question> {
        self.gain(at)
    }

    fn searcher(&self, memory: usize, _: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        self.best_searcher(memory)
    }
}

impl Kind for Table {
    const NAME: &str = "table";
    const VOCABULARY: &Vocabulary = &Vocabulary { step: "test", rules: &["gain"], ..Vocabulary::ASK };
    const STARTER: &str = include_str!("starter.yaml");
    const SETTINGS: &[Setting] = &[
        Setting { spellings: &["file"], form: Form::Scalar, help: "The path of a CSV file or a workbook." },
        Setting { spellings: &["csv"], form: Form::Scalar, help: "The table itself, in a `|` block." },
        Setting {
            spellings: &["sheet"],
            form: Form::Scalar,
            help: "The sheet of a workbook; default the first.",
        },
        Setting {
            spellings: &["header"],
            form: Form::Flag,
            help: "If false, the first row is data and the columns are A, B, ...",
        },
        Setting { spellings: &["transposed"], form: Form::Flag, help: "Rows and columns change places." },
        Setting {
            spellings: &["match case"],
            form: Form::Flag,
            help: "`AA`, `Aa` and `aa` are three values.",
        },
        Setting {
            spellings: &["name"],
            form: Form::Scalar,
            help: "The column that names a row, or `none`; default the first.",
        },
        Setting {
            spellings: &["answer"],
            form: Form::Scalar,
            help: "The column to find out; default `name`.",
        },
        Setting { spellings: &["weight"], form: Form::Scalar, help: "A column of priors, on any scale." },
        Setting {
            spellings: &["ignore"],
            form: Form::ScalarOrList,
            help: "Further columns that are not questions.",
        },
        Setting { spellings: &["costs"], form: Form::Mapping, help: "Column to cost, 0 or more; default 1." },
        Setting {
            spellings: &["setups"],
            form: Form::Mapping,
            help: "Name to `cost` and `for`, a list of tests: paid once, before the first of them.",
        },
        Setting { spellings: &["prompts"], form: Form::Mapping, help: "Column to the words shown for it." },
        Setting {
            spellings: &["unknown"],
            form: Form::ScalarOrList,
            help: "Marks that mean \"not recorded\": such a cell may show anything.",
        },
        Setting {
            spellings: &["readings"],
            form: Form::ScalarOrList,
            help: "Columns of numbers and ranges, or `all`.",
        },
        Setting {
            spellings: &["tolerance"],
            form: Form::Mapping,
            help: "Reading to the amount or percentage by which its cells are widened.",
        },
        Setting {
            spellings: &["cases"],
            form: Form::OneOf(&["combinations", "rows"]),
            help: "What a row with cells of several values is; `rows` with `unknown` or `readings`.",
        },
        Setting {
            spellings: &["questions"],
            form: Form::OneOf(&["any", "yes-no"]),
            help: "With `yes-no`, only `COLUMN is VALUE` and thresholds may be asked.",
        },
        Setting {
            spellings: &["either"],
            form: Form::Scalar,
            help: "A separator, such as `/`, between values that a cell may show.",
        },
        Setting {
            spellings: &["blank"],
            form: Form::Scalar,
            help: "What an empty cell means: a value, or `any`.",
        },
        Setting {
            spellings: &["ties"],
            form: Form::OneOf(&["fail", "group"]),
            help: "What to do with rows that no question separates.",
        },
        LIES,
    ];

    fn read(settings: &mut Settings) -> Result<Self, Error> {
        read::table(settings)
    }
}
