//! Grows a valid file from a list of choices, which shrinks well: choice 0, and the end of the list, give the
//! simplest node. It watches the cases that are left, so that many files are proved or nearly so.

use itertools::Itertools;

use super::model::{Case, File, Node, Outcome, Path, Puzzle, Question, latest_tip, opposite};

const DEEPEST: usize = 5;

/// A `careless` file has slips as well.
pub fn file(puzzle: Puzzle, limit: Option<u32>, careless: bool, choices: &[u8]) -> File {
    let mut grower = Grower { puzzle, careless, choices: choices.iter(), nodes: Vec::new() };
    let strategy = grower.node(&Path::new());
    File { puzzle, limit, strategy, nodes: grower.nodes }
}

struct Grower<'a> {
    puzzle: Puzzle,
    careless: bool,
    choices: std::slice::Iter<'a, u8>,
    nodes: Vec<Node>,
}

impl Grower<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.choices.next().map_or(0, |&choice| usize::from(choice) % bound)
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    fn slips(&mut self) -> bool {
        self.careless && self.one_in(8)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn node(&mut self, path: &Path) -> Node {
        let left = self.puzzle.left_after(path);
        if self.slips() {
            return match self.below(4) {
                0 => Node::Todo,
                1 => Node::Impossible,
                2 if !self.nodes.is_empty() => Node::Goto(self.below(self.nodes.len())),
                _ => self.ending(&self.puzzle.cases()),
            };
        }
        if left.is_empty() {
            return Node::Impossible;
        }
        if self.puzzle.share_an_answer(&left) || path.len() >= DEEPEST || self.choices.len() == 0 {
            return self.ending(&left);
        }
        match self.below(8) {
            5 if matches!(self.puzzle, Puzzle::Hurkle { .. }) => Node::Halve,
            6 => self.plan(path),
            7 => {
                let node = self.node(path);
                self.nodes.push(node);
                Node::Goto(self.nodes.len() - 1)
            }
            _ => self.ask(path),
        }
    }

    fn ending(&mut self, cases: &[Case]) -> Node {
        if !self.one_in(2) {
            return Node::Deduce;
        }
        match self.pick(cases) {
            Case::Cell(x, y) => Node::Ask(Question::Guess(x, y), Vec::new()),
            Case::Odd(_, heavy)
                if matches!(self.puzzle, Puzzle::Weighing { identify: "direction", .. })
                    && !self.one_in(4) =>
            {
                Node::Direction(heavy != self.slips())
            }
            Case::Odd(balls, _) if self.one_in(6) => Node::Answer(balls, None),
            Case::Odd(balls, heavy) => Node::Answer(balls, Some(heavy != self.slips())),
        }
    }

    fn any_question(&mut self) -> Question {
        match self.puzzle {
            Puzzle::Weighing { balls, spares, .. } => {
                let mut pool = (1..=balls + spares).collect_vec();
                let size = 1 + self.below(pool.len() / 2);
                let mut pan = || (0..size).map(|_| pool.remove(self.below(pool.len()))).collect();
                Question::Weigh(pan(), pan())
            }
            Puzzle::Hurkle { width, height, first, .. } => {
                let [x, y] = [width, height].map(|side| first + self.below(side as usize) as i32);
                Question::Guess(x, y)
            }
        }
    }

    /// The better of two questions.
    fn question(&mut self, path: &Path) -> Question {
        let pair = [self.any_question(), self.any_question()];
        pair.into_iter().max_by_key(|question| self.outcomes(path, question).len()).unwrap()
    }

    /// The outcomes that need a branch.
    fn outcomes(&self, path: &Path, question: &Question) -> Vec<Outcome> {
        let shown = self.puzzle.left_after(path).into_iter().map(|case| self.puzzle.outcome(question, &case));
        shown.filter(|&outcome| outcome != "found").unique().collect()
    }

    fn ask(&mut self, path: &Path) -> Node {
        let question = self.question(path);
        let mut outcomes = self.outcomes(path, &question);
        let by_way = matches!(question, Question::Weigh(..)) && self.one_in(3);
        let can_mirror = matches!(self.puzzle, Puzzle::Weighing { heavy: None, .. });
        let mut branches = Vec::new();
        while let Some(outcome) = outcomes.pop() {
            if self.slips() {
                continue;
            }
            let mut keys = vec![outcome];
            let is_tip = opposite(outcome) != outcome;
            let twin = outcomes.iter().position(|&other| other == opposite(outcome));
            match (self.below(10), twin) {
                _ if by_way && is_tip && (self.careless || latest_tip(path).is_some()) => {
                    let same = latest_tip(path).unwrap_or("left") == outcome;
                    keys = vec![if same { "same way" } else { "other way" }];
                }
                (1..=5, Some(twin)) if can_mirror => {
                    branches.push((vec![outcomes.remove(twin)], Node::Mirror))
                }
                (6, Some(twin)) => {
                    outcomes.remove(twin);
                    keys = vec!["tips"];
                }
                (7, _) if !by_way => keys.extend(outcomes.pop()),
                (8, _) if outcomes.is_empty() || self.careless => {
                    outcomes.clear();
                    keys = vec!["else"];
                }
                _ => {}
            }
            branches.push((keys, self.node(&extended(path, &question, outcome))));
        }
        Node::Ask(question, branches)
    }

    fn plan(&mut self, path: &Path) -> Node {
        let questions = (0..=self.below(3)).map(|_| self.question(path)).collect_vec();
        if !self.one_in(2) {
            return Node::Plan(questions, None);
        }
        let mut ends = vec![path.clone()];
        for question in &questions {
            let onward = |end: &Path| {
                self.outcomes(end, question)
                    .into_iter()
                    .map(|seen| extended(end, question, seen))
                    .collect_vec()
            };
            ends = ends.iter().flat_map(onward).collect();
        }
        ends.retain(|_| !self.slips());
        let answers = ends.iter().map(|end| {
            let sequence = end[path.len()..].iter().map(|step| step.1).collect();
            (sequence, self.ending(&self.puzzle.left_after(end)))
        });
        Node::Plan(questions, Some(answers.collect()))
    }
}

fn extended(path: &Path, question: &Question, outcome: Outcome) -> Path {
    path.iter().cloned().chain([(question.clone(), outcome)]).collect()
}
