//! Columns, values and rows as text.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::number::Number;
use oddball_base::text::{Names, counted, quote, some_of, suggest};
use oddball_rules::characters::Characters;
use oddball_rules::{
    Answer, Band, Case, Cut, Gauge, Notation, Outcome, Question, Rules, Situation, Step, Vocabulary,
};

use super::test::{Asking, Asks, NO, Test, YES};
use super::{Table, repairs};
use crate::Kind;

impl Table {
    /// The cases of the rows with this name.
    fn cases_named(&self, name: u32) -> impl Iterator<Item = Case> {
        let rows = self.rows_named[name as usize].iter();
        rows.flat_map(|&row| {
            self.row_of.partition_point(|&other| other < row) as Case
                ..self.row_of.partition_point(|&other| other <= row) as Case
        })
    }
}

impl Notation for Table {
    fn vocabulary(&self) -> &'static Vocabulary {
        Self::VOCABULARY
    }

    fn step(&self) -> &'static str {
        if self.repairs.exist() { "step" } else { Self::VOCABULARY.step }
    }

    fn describe(&self) -> String {
        let costs = if self.unit_of_costs.is_empty() {
            "costs".into()
        } else {
            format!("costs in {}", self.unit_of_costs)
        };
        let with = [
            (self.has_priors, "priors"),
            (self.cost_unit.is_some(), &costs),
            (self.has_odds, "odds"),
            (self.penalties.is_some(), "penalties"),
        ]
        .iter()
        .filter(|pair| pair.0)
        .map(|pair| pair.1)
        .join(" and ");
        let with = if with.is_empty() { with } else { format!(", with {with}") };
        let sought = if self.sought.is_empty() { "row" } else { &self.sought };
        let ties =
            if self.ties.are_grouped() { ", answering rows that no test separates together" } else { "" };
        let readings = match self.columns.iter().filter(|column| column.reading.is_some()).count() {
            0 => String::new(),
            count => format!(" ({})", counted(count, "reading")),
        };
        let asking = match self.asking {
            Asking::Any => "",
            Asking::YesNo => " by yes-or-no questions",
            Asking::TwoWay => " by two-way questions",
        };
        let (repairs, aim) = match self.repairs.names.len() {
            0 => (String::new(), "find"),
            count => (format!(" and {}", counted(count, "repair")), "repair"),
        };
        let and = if self.repairs.exist() { "," } else { " and" };
        format!(
            "a table of {}{and} {}{readings}{repairs}{with}; {aim} the {sought}{asking}{ties}",
            counted(self.rows.len(), "row"),
            counted(self.columns.len(), "test")
        )
    }

    fn caveat(&self) -> Option<&'static str> {
        self.is_from_chart.then_some("the table came from the chart, and so proves nothing about the world")
    }

    fn unit_of_costs(&self) -> &str {
        &self.unit_of_costs
    }

    fn test_names(&self) -> Option<&Names> {
        Some(&self.questions)
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic> {
        self.read_question(value.text(Code::BadQuestion, "a column")?)
            .map_err(|(message, hint)| value.error(Code::BadQuestion, message).hint(hint))
    }

    fn repair(&self, value: &Value) -> Result<Question, Diagnostic> {
        self.read_repair(value)
    }

    fn is_repair(&self, question: &Question) -> bool {
        self.repair_of(question).is_some()
    }

    fn keyed(&self, question: Question, keys: &[&str]) -> Question {
        self.banded(&Test::of(&question), keys).unwrap_or(question)
    }

    fn outcomes(&self, question: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String> {
        match question {
            None => Ok(Vec::new()),
            Some(question) if self.is_repair(question) => repairs::outcome(text),
            Some(question) => self.read_outcomes(&Test::of(question), text),
        }
    }

    fn answer(&self, value: &Value) -> Result<Answer, Diagnostic> {
        let one = |item: &Value| {
            let name = item.text(Code::BadAnswer, "an answer")?;
            let unknown = || {
                item.error(Code::BadAnswer, format!("no row has the answer {}", quote(name)))
                    .hint(suggest(name, self.answers.iter().chain(self.repairs.names.iter())))
            };
            self.answers.find(name).ok_or_else(unknown)
        };
        let answers: Vec<u32> = value.items().iter().map(one).try_collect()?;
        if answers.is_empty() {
            return Err(value
                .error(Code::BadAnswer, "the answer is empty")
                .hint("name a row, or write `todo`"));
        }
        Ok(Answer::new(answers.into_iter().sorted_unstable().dedup().collect_vec()))
    }

    /// A row's name; `name #2` for the second of several cases.
    fn case(&self, text: &str) -> Result<Case, String> {
        let numbered = || {
            text.rsplit_once('#').and_then(|(name, number)| {
                Some((self.names.find(name.trim())?, number.parse::<usize>().ok()?.checked_sub(1)?))
            })
        };
        let found = self
            .names
            .find(text)
            .map(|name| (name, 0))
            .or_else(numbered)
            .and_then(|(name, index)| self.cases_named(name).nth(index));
        found.ok_or_else(|| format!("no row is named {}; {}", quote(text), suggest(text, self.names.iter())))
    }

    fn owns(&self, word: &str) -> bool {
        self.answers.find(word).or(self.repairs.names.find(word)).is_some()
    }

    fn show_question(&self, question: &Question) -> String {
        self.repair_of(question)
            .map_or_else(|| self.question_text(&Test::of(question)), |repair| self.repair_text(repair))
    }

    fn label_question(&self, question: &Question) -> String {
        self.repair_of(question)
            .map_or_else(|| self.show_question(question), |repair| self.repair_label(repair))
    }

    fn show_outcome(&self, question: &Question, outcome: Outcome) -> String {
        if self.is_repair(question) {
            repairs::outcome_text(outcome)
        } else {
            self.outcome_text(&Test::of(question), outcome)
        }
    }

    fn prompt(&self, question: &Question) -> Option<String> {
        let test = Test::of(question);
        let column = self.column(test.column);
        let words = column.prompt.as_ref()?;
        Some(match test.asks {
            Asks::Is(_) | Asks::Among(_) => {
                format!(
                    "{}: is it {}?",
                    words.trim_end_matches(['.', '?', ':']),
                    column.listing(test.asks.values())
                )
            }
            _ => words.clone(),
        })
    }

    fn prompts(&self) -> Vec<(String, String)> {
        let prompted = self.columns.iter().zip(0..).filter(|(column, _)| column.prompt.is_some());
        let questions = prompted.flat_map(|(column, number)| {
            let values = (0..column.values.len()).filter(|_| column.reading.is_none());
            [Asks::Value.of(number)].into_iter().chain(values.map(move |value| Asks::Is(value).of(number)))
        });
        questions.filter_map(|asked| Some((self.prompt(&asked)?, self.show_question(&asked)))).collect()
    }

    fn setups(&self, path: &[Step], question: &Question) -> Vec<String> {
        let due = self.setups_due(path, Test::of(question).column);
        due.map(|setup| self.setups[setup as usize].name.clone()).collect()
    }

    fn gauge(&self, question: &Question) -> Option<Gauge<'_>> {
        let column = Test::of(question).column;
        let reading = self.column(column).reading.as_ref()?;
        Some(Gauge { name: self.questions.name(column), unit: &reading.unit })
    }

    fn band(&self, question: &Question, outcome: Outcome) -> Band {
        Test::of(question).asks.band(outcome)
    }

    fn expected(&self, question: &Question, case: Case) -> Band {
        let reading = self.column(Test::of(question).column).reading.as_ref();
        reading.map_or(Band::ALL, |reading| reading.band(reading.spans[case as usize]))
    }

    fn landmarks(&self, question: &Question) -> &[Number] {
        let reading = self.column(Test::of(question).column).reading.as_ref();
        reading.map_or(&[], |reading| &reading.points)
    }

    fn parting(&self, gauge: &str, cuts: &[Cut]) -> Option<(Question, Vec<Outcome>)> {
        let column =
            self.questions.find(gauge).filter(|&column| self.columns[column as usize].reading.is_some())?;
        Some(match *cuts {
            [cut] => (Asks::Under(cut).of(column), vec![YES, NO]),
            _ => (Asks::Band(cuts.into()).of(column), (0..=cuts.len() as Outcome).collect()),
        })
    }

    fn characters(&self) -> Option<&dyn Characters> {
        (!self.repairs.exist()).then_some(self)
    }

    fn units(&self, question: &Question) -> Vec<(String, i32)> {
        self.gauge(question).map(|gauge| oddball_sheet::units::spellings(gauge.unit)).unwrap_or_default()
    }

    fn measured(&self, question: &Question, text: &str) -> Result<Number, String> {
        let reading = self.column(Test::of(question).column).reading.as_ref();
        reading
            .ok_or_else(String::new)?
            .number(text, true)
            .map_err(|(problem, hint)| format!("{problem}; {hint}"))
    }

    fn hopeless(&self) -> Option<String> {
        let tie = self.ties.fatal.as_ref()?;
        let mut names =
            tie.iter().unique_by(|&&case| self.class(case)).map(|&case| quote(self.show_case(case)));
        let doubts = self.doubts(tie[0], tie[1]).map(|doubts| format!(": {doubts}")).unwrap_or_default();
        Some(format!("no test separates {} from {}{doubts}", names.next()?, some_of(names, 5)))
    }

    fn show_answer(&self, answer: &Answer) -> Vec<String> {
        answer.get::<Vec<u32>>().iter().map(|&answer| self.answers.name(answer).to_owned()).collect()
    }

    fn show_case(&self, case: Case) -> String {
        let name = self.row(case).name;
        match self.cases_named(name).nth(1) {
            None => self.names.name(name).to_owned(),
            Some(_) => {
                let first = self.row_of.partition_point(|&row| row < self.row_of[case as usize]) as Case;
                format!("{} #{}", self.names.name(name), self.row(case).namesakes + case - first + 1)
            }
        }
    }

    fn show_cases(&self, cases: &[Case]) -> String {
        some_of(cases.iter().map(|&case| self.row(case).name).unique().map(|name| self.names.name(name)), 8)
    }

    fn remarks(&self, cases: &[Case]) -> Vec<String> {
        // A repair does not say what was wrong.
        let is_repaired = !cases.is_empty() && cases.iter().all(|&case| !self.own_repairs(case).is_empty());
        let fault = is_repaired.then(|| {
            format!("for {}", some_of(self.list(cases).iter().map(|&answer| self.answers.name(answer)), 3))
        });
        fault
            .into_iter()
            .chain(self.remarks.lines(cases.iter().map(|&case| self.row_of[case as usize])))
            .collect()
    }

    fn show_ending(&self, cases: &[Case]) -> Option<String> {
        (!self.settled(Situation { cases, path: &[] }))
            .then(|| format!("still possible: {}", self.show_cases(cases)))
    }
}
