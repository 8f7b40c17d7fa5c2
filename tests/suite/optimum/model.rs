//! A puzzle of any kind as a matrix of outcomes, and a partial strategy for it.

use std::collections::BTreeMap;

use itertools::Itertools;

/// One bit for each case.
pub type Cases = u128;
/// The number of each question asked, and its outcome.
pub type Path = Vec<(usize, String)>;
/// Whether a question may follow a path.
pub type Legality = Box<dyn Fn(&Path, usize) -> bool>;

pub struct Model {
    /// The value of the file's `puzzle` key.
    pub puzzle: String,
    /// For each case, a number that it shares with the cases that have its answer.
    pub classes: Vec<usize>,
    pub weights: Vec<u64>,
    pub questions: Vec<Question>,
    /// The outcome that ends the game, if it does not end by naming.
    pub hit: Option<String>,
    pub legality: Option<Legality>,
}

pub struct Question {
    /// As `oddball` writes it.
    pub text: String,
    pub cost: u64,
    /// A rule gives a tie to the lowest.
    pub rank: usize,
    /// The cases that show each outcome.
    pub parts: BTreeMap<String, Cases>,
}

pub enum Partial {
    Todo,
    Missing,
    Ask(usize, Vec<(String, Partial)>),
}

impl Question {
    /// A question of cost 1, from its outcome in each case.
    pub fn new(text: String, rank: usize, outcomes: impl Iterator<Item = impl ToString>) -> Self {
        let mut parts = BTreeMap::new();
        for (case, outcome) in outcomes.enumerate() {
            *parts.entry(outcome.to_string()).or_default() |= 1 << case;
        }
        Self { text, cost: 1, rank, parts }
    }

    pub fn split(&self, cases: Cases) -> impl Iterator<Item = (&String, Cases)> {
        self.parts.iter().map(move |(outcome, part)| (outcome, part & cases)).filter(|&(_, part)| part != 0)
    }
}

impl Model {
    pub fn all(&self) -> Cases {
        Cases::MAX >> (Cases::BITS as usize - self.classes.len())
    }

    fn members(&self, cases: Cases) -> impl Iterator<Item = usize> {
        (0..self.classes.len()).filter(move |case| cases >> case & 1 == 1)
    }

    pub fn weight(&self, cases: Cases) -> u64 {
        self.members(cases).map(|case| self.weights[case]).sum()
    }

    pub fn share_an_answer(&self, cases: Cases) -> bool {
        self.members(cases).map(|case| self.classes[case]).all_equal()
    }

    /// The parts that are still to be solved after a question.
    pub fn open_parts(&self, question: usize, cases: Cases) -> impl Iterator<Item = (&String, Cases)> {
        self.questions[question].split(cases).filter(|(outcome, _)| self.hit.as_ref() != Some(outcome))
    }

    pub fn legal(&self, path: &Path) -> Vec<usize> {
        let allowed = |&question: &usize| self.legality.as_ref().is_none_or(|allows| allows(path, question));
        (0..self.questions.len()).filter(allowed).collect()
    }

    /// The legal questions that split the cases or can hit.
    pub fn useful(&self, cases: Cases, path: &Path) -> Vec<usize> {
        let mut questions = self.legal(path);
        questions.retain(|&question| self.open_parts(question, cases).all(|(_, part)| part != cases));
        questions
    }

    /// A strategy drawn by `choices`. Its questions may be useless, and may go past any limit.
    pub fn partial(&self, cases: Cases, path: &Path, choices: &mut dyn Iterator<Item = usize>) -> Partial {
        let legal = self.legal(path);
        match choices.next() {
            Some(choice) if choice % 4 > path.len() && !legal.is_empty() => {
                let question = legal[choice / 4 % legal.len()];
                let branches = self.open_parts(question, cases).map(|(outcome, part)| {
                    (outcome.clone(), self.partial(part, &extended(path, question, outcome), choices))
                });
                Partial::Ask(question, branches.collect())
            }
            Some(choice) if choice / 4 % 2 == 0 => Partial::Missing,
            _ => Partial::Todo,
        }
    }

    pub fn file(&self, limit: Option<u32>, strategy: &str) -> String {
        let limit = limit.map_or("none".into(), |limit| limit.to_string());
        format!("puzzle: {}\nlimit: {limit}\nstrategy: {strategy}\n", self.puzzle)
    }

    pub fn print(&self, partial: &Partial) -> String {
        let Partial::Ask(question, branches) = partial else { return "todo".into() };
        let written = branches.iter().filter(|(_, node)| !matches!(node, Partial::Missing));
        let written = written.map(|(outcome, node)| format!(", {outcome}: {}", self.print(node))).join("");
        format!("{{ask: '{}'{written}}}", self.questions[*question].text)
    }
}

pub fn extended(path: &Path, question: usize, outcome: &str) -> Path {
    path.iter().cloned().chain([(question, outcome.to_owned())]).collect()
}
