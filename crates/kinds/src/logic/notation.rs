//! Statements as questions, answers and names of cases.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::text::{counted, quote, reply, some_of, suggest};
use oddball_rules::{Answer, Board, Case, Notation, Outcome, Piece, Question, Rules, Vocabulary};

use super::{Claim, Logic, NO, YES, parse};
use crate::Kind;

impl Logic {
    fn claim(&self, value: &Value, code: Code) -> Result<Claim, Diagnostic> {
        let statement = parse::statement(&self.clues.grid, value, code)?;
        // Spaces are tidied, unless they are all that tells two values apart.
        let text = value.as_text().unwrap_or_default();
        let tidy = text.split_whitespace().join(" ");
        let means_the_same = tidy == text
            || parse::statement(&self.clues.grid, &Value::typed(&tidy), code)
                .is_ok_and(|read| read == statement);
        Ok(Claim::new(if means_the_same { tidy } else { text.to_owned() }, statement))
    }
}

impl Notation for Logic {
    fn vocabulary(&self) -> &'static Vocabulary {
        Self::VOCABULARY
    }

    fn describe(&self) -> String {
        let (clues, grid) = (&self.clues, &self.clues.grid);
        let sought = clues.find.iter().map(|&item| &grid.items[item].name).join(" and ");
        let goal = if sought.is_empty() { "the whole grid".to_owned() } else { format!("who is {sought}") };
        let (size, categories) = (counted(grid.size, "entity"), counted(grid.categories.len(), "category"));
        format!(
            "a logic grid of {size} in {categories}, with {}; find {goal}",
            counted(clues.list.len(), "clue")
        )
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic> {
        self.claim(value, Code::BadQuestion).map(Question::new)
    }

    fn outcomes(&self, _: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String> {
        match reply(text) {
            Some(true) => Ok(vec![YES]),
            Some(false) => Ok(vec![NO]),
            None => Err(suggest(text, ["yes", "no"])),
        }
    }

    fn answer(&self, value: &Value) -> Result<Answer, Diagnostic> {
        self.claim(value, Code::BadAnswer).map(Answer::new)
    }

    /// A statement that holds in one case only, or the number of a solution.
    fn case(&self, text: &str) -> Result<Case, String> {
        if let Some(number) = text.parse::<u32>().ok().filter(|number| (1..=self.cases()).contains(number)) {
            return Ok(number - 1);
        }
        let claim = self.claim(&Value::typed(text), Code::BadAnswer).map_err(|error| error.sentence())?;
        match (0..self.cases()).filter(|&case| self.holds(&claim, case)).collect_vec()[..] {
            [case] => Ok(case),
            ref cases => Err(format!(
                "{} holds in {}; write a statement that holds in one, or a solution's number",
                quote(text),
                counted(cases.len(), "case")
            )),
        }
    }

    fn show_question(&self, question: &Question) -> String {
        question.get::<Claim>().0.text.clone()
    }

    fn show_outcome(&self, _: &Question, outcome: Outcome) -> String {
        if outcome == YES { "yes" } else { "no" }.to_owned()
    }

    fn show_answer(&self, answer: &Answer) -> Vec<String> {
        vec![answer.get::<Claim>().0.text.clone()]
    }

    fn show_case(&self, case: Case) -> String {
        self.signature(case).0.text.clone()
    }

    fn show_step(&self, question: &Question, outcome: Outcome) -> String {
        format!(
            "{}? {}",
            question.get::<Claim>().0.text.trim_end_matches('?'),
            self.show_outcome(question, outcome)
        )
    }

    fn board(&self) -> Board {
        let grid = &self.clues.grid;
        Board::Chart {
            categories: grid.categories.iter().map(|category| category.name.clone()).collect(),
            values: grid.items.iter().map(|item| item.name.clone()).collect(),
        }
    }

    fn case_piece(&self, case: Case) -> Option<Piece> {
        Some(Piece::Values(self.solution(case).to_vec()))
    }

    fn label_cases(&self, _: &[Case]) -> Option<String> {
        None
    }

    /// The statements would be too long; `oddball clues` lists the solutions by these numbers.
    fn show_cases(&self, cases: &[Case]) -> String {
        let numbers = some_of(cases.iter().map(|case| case + 1), 12);
        format!("{} {numbers}", if cases.len() == 1 { "solution" } else { "solutions" })
    }
}
