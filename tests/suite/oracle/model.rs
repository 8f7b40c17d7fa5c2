//! The meaning of a strategy file, as plainly as it can be put.

use std::cmp::Ordering::{Equal, Greater, Less};

use itertools::Itertools;

#[derive(Clone, Copy, Debug)]
pub enum Puzzle {
    Weighing {
        balls: usize,
        spares: usize,
        heavy: Option<bool>,
        count: usize,
        maybe_none: bool,
        identify: &'static str,
    },
    Hurkle {
        width: i32,
        height: i32,
        first: i32,
        north_is_up: bool,
    },
}

#[derive(Clone)]
pub enum Case {
    /// The odd balls, and whether they are heavy.
    Odd(Vec<usize>, bool),
    Cell(i32, i32),
}

#[derive(Clone)]
pub enum Question {
    Weigh(Vec<usize>, Vec<usize>),
    Guess(i32, i32),
}

pub type Outcome = &'static str;
pub type Path = Vec<(Question, Outcome)>;

pub enum Node {
    /// Each branch has its keys, as they are written.
    Ask(Question, Vec<(Vec<&'static str>, Node)>),
    /// The odd balls, and whether they are heavy if that is stated.
    Answer(Vec<usize>, Option<bool>),
    /// Some ball is heavy, or some ball is light.
    Direction(bool),
    Plan(Vec<Question>, Option<Vec<(Vec<Outcome>, Node)>>),
    Goto(usize),
    Deduce,
    Halve,
    Mirror,
    Todo,
    Impossible,
}

pub struct File {
    pub puzzle: Puzzle,
    pub limit: Option<u32>,
    pub strategy: Node,
    pub nodes: Vec<Node>,
}

pub fn opposite(outcome: Outcome) -> Outcome {
    match outcome {
        "left" => "right",
        "right" => "left",
        other => other,
    }
}

pub fn latest_tip(path: &[(Question, Outcome)]) -> Option<Outcome> {
    path.iter().map(|step| step.1).rfind(|&outcome| opposite(outcome) != outcome)
}

impl Puzzle {
    pub fn cases(self) -> Vec<Case> {
        match self {
            Self::Weighing { balls, heavy, count, maybe_none, .. } => {
                let ways = heavy.map_or(vec![true, false], |heavy| vec![heavy]);
                let odd = (1..=balls).combinations(count).cartesian_product(ways);
                odd.chain(maybe_none.then_some((vec![], false)))
                    .map(|(odd, way)| Case::Odd(odd, way))
                    .collect()
            }
            Self::Hurkle { width, height, first, .. } => {
                let cells = (first..first + width).cartesian_product(first..first + height);
                cells.map(|(x, y)| Case::Cell(x, y)).collect()
            }
        }
    }

    pub fn outcome(self, question: &Question, case: &Case) -> Outcome {
        match (self, question, case) {
            (_, Question::Weigh(left, right), Case::Odd(odd, heavy)) => {
                let odd_weight = if *heavy { 11 } else { 9 };
                let weight = |ball| if odd.contains(ball) { odd_weight } else { 10 };
                match left.iter().map(weight).sum::<u32>().cmp(&right.iter().map(weight).sum()) {
                    Greater => "left",
                    Equal => "balance",
                    Less => "right",
                }
            }
            (Self::Hurkle { north_is_up, .. }, Question::Guess(from_x, from_y), Case::Cell(x, y)) => {
                match (if north_is_up { y.cmp(from_y) } else { from_y.cmp(y) }, x.cmp(from_x)) {
                    (Greater, Less) => "northwest",
                    (Greater, Equal) => "north",
                    (Greater, Greater) => "northeast",
                    (Equal, Less) => "west",
                    (Equal, Equal) => "found",
                    (Equal, Greater) => "east",
                    (Less, Less) => "southwest",
                    (Less, Equal) => "south",
                    (Less, Greater) => "southeast",
                }
            }
            _ => unreachable!("a question of another kind"),
        }
    }

    /// The cases that would have shown the same outcomes.
    pub fn left_after(self, path: &[(Question, Outcome)]) -> Vec<Case> {
        let fits = |case: &Case| path.iter().all(|(question, seen)| self.outcome(question, case) == *seen);
        self.cases().into_iter().filter(fits).collect()
    }

    pub fn share_an_answer(self, cases: &[Case]) -> bool {
        cases.windows(2).all(|pair| match (self, &pair[0], &pair[1]) {
            (Self::Weighing { identify, .. }, Case::Odd(a, a_way), Case::Odd(b, b_way)) => match identify {
                "ball" => a == b,
                "direction" => a.is_empty() == b.is_empty() && a_way == b_way,
                _ => a == b && a_way == b_way,
            },
            _ => false,
        })
    }

    fn is_true(self, balls: &[usize], stated: Option<bool>, case: &Case) -> bool {
        let (Self::Weighing { heavy, identify, .. }, Case::Odd(odd, way)) = (self, case) else {
            unreachable!("only a weighing has answers")
        };
        let direction_holds = stated.map_or(heavy.is_some() || identify == "ball", |stated| stated == *way);
        balls == odd && (odd.is_empty() || direction_holds)
    }
}

fn middle(cases: &[Case]) -> Question {
    let cells =
        cases.iter().filter_map(|case| if let &Case::Cell(x, y) = case { Some((x, y)) } else { None });
    let (xs, ys): (Vec<_>, Vec<_>) = cells.unzip();
    let midpoint = |axis: Vec<i32>| (axis.iter().min().unwrap() + axis.iter().max().unwrap()) / 2;
    Question::Guess(midpoint(xs), midpoint(ys))
}

impl File {
    /// The steps in which a case is solved, or the code of its failure.
    pub fn play(&self, case: &Case) -> Result<u32, &'static str> {
        let mut path = Path::new();
        self.follow(&self.strategy, false, case, &mut path).map(|()| path.len() as u32)
    }

    fn follow(&self, node: &Node, mirrored: bool, case: &Case, path: &mut Path) -> Result<(), &'static str> {
        // The outcome as the text in hand calls it.
        let as_written = |outcome| if mirrored { opposite(outcome) } else { outcome };
        let ask = |question: &Question, path: &mut Path| {
            let outcome = self.puzzle.outcome(question, case);
            path.push((question.clone(), outcome));
            as_written(outcome)
        };
        match node {
            Node::Todo => Err("unfinished"),
            Node::Impossible => Err("not-impossible"),
            Node::Mirror => unreachable!("its question deals with it"),
            Node::Goto(index) => self.follow(&self.nodes[*index], mirrored, case, path),
            Node::Answer(balls, stated) => {
                let stated = stated.map(|heavy| heavy != mirrored);
                self.puzzle.is_true(balls, stated, case).then_some(()).ok_or("wrong-answer")
            }
            Node::Direction(heavy) => match case {
                Case::Odd(odd, way) if !odd.is_empty() && *way == (*heavy != mirrored) => Ok(()),
                _ => Err("wrong-answer"),
            },
            Node::Deduce if !self.puzzle.share_an_answer(&self.puzzle.left_after(path)) => {
                Err("undetermined")
            }
            Node::Deduce => {
                if let &Case::Cell(x, y) = case {
                    ask(&Question::Guess(x, y), path);
                }
                Ok(())
            }
            Node::Halve => {
                while ask(&middle(&self.puzzle.left_after(path)), path) != "found" {}
                Ok(())
            }
            Node::Plan(questions, answers) => {
                let mut sequence = Vec::new();
                for question in questions {
                    match ask(question, path) {
                        "found" => return Ok(()),
                        outcome => sequence.push(outcome),
                    }
                }
                let next = match answers {
                    None => &Node::Deduce,
                    Some(answers) => {
                        &answers.iter().find(|entry| entry.0 == sequence).ok_or("missing-branch")?.1
                    }
                };
                self.follow(next, mirrored, case, path)
            }
            Node::Ask(question, branches) => {
                let earlier = latest_tip(path).map(as_written);
                let outcome = ask(question, path);
                if outcome == "found" {
                    return Ok(());
                }
                let under =
                    |key| branches.iter().find(|branch| branch.0.contains(&key)).map(|branch| &branch.1);
                let as_tip = || {
                    let way =
                        earlier.map(|earlier| if earlier == outcome { "same way" } else { "other way" });
                    under("tips").or(way.and_then(under)).filter(|_| outcome != "balance")
                };
                match under(outcome).or_else(as_tip).or(under("else")).ok_or("missing-branch")? {
                    Node::Mirror => self.follow(under(opposite(outcome)).unwrap(), !mirrored, case, path),
                    next => self.follow(next, mirrored, case, path),
                }
            }
        }
    }
}
