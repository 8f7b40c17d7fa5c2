//! Small random tables with `ties: group`, judged by spelling out all that the tests could show.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

/// A bit for each value. In a reading, bit `2n` is the number `n`, and the next is all between it and `n + 1`.
type Values = u8;
/// What each column can be.
pub type Region = [Values; 3];

pub const ANYWHERE: Region = [Values::MAX; 3];

fn bits(values: Values) -> impl Iterator<Item = u32> + Clone {
    (0..Values::BITS).filter(move |bit| values >> bit & 1 == 1)
}

pub struct Row {
    answer: usize,
    prior: f64,
    cells: Region,
}

pub struct Table {
    pub rows: Vec<Row>,
    /// It is the last column.
    pub has_reading: bool,
    yes_no: bool,
    costs: Option<[u32; 3]>,
}

#[derive(Clone)]
pub struct Question {
    pub text: String,
    column: usize,
    /// Each with the values that give it.
    outcomes: Vec<(String, Values)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repertoire {
    /// Any value, whole column or threshold.
    Wide,
    /// Whole columns if they are allowed, and thresholds at the ends of the cells that are left.
    Narrow,
}

impl Table {
    pub fn random(rng: &mut Rng) -> Self {
        let (has_reading, answers) = (rng.bool(), rng.bool().then(|| rng.usize(2..5)));
        let doubt = rng.u8(2..7);
        let mut row = |index| {
            let cells = [0, 1, 2].map(|column| match (has_reading && column == 2, rng.u8(..10) < doubt) {
                (true, is_range) => {
                    let low = rng.u32(..3);
                    let high = if is_range { rng.u32(low + 1..4) } else { low };
                    (2 * low..=2 * high).map(|bit| 1 << bit).sum()
                }
                (false, true) => [0b011, 0b101, 0b110, 0b111][rng.usize(..4)],
                (false, false) => 1 << rng.u32(..3),
            });
            Row { answer: answers.map_or(index, |most| rng.usize(..most)), prior: rng.u8(1..6).into(), cells }
        };
        let rows = (0..7).map(&mut row).collect_vec().into_iter().take(rng.usize(3..8)).collect();
        let costs = rng.bool().then(|| [(); 3].map(|()| rng.u32(..4)));
        Self { rows, has_reading, yes_no: rng.u8(..3) == 0, costs }
    }

    fn is_reading(&self, column: usize) -> bool {
        self.has_reading && column == 2
    }

    pub fn file(&self, limit: Option<u32>, strategy: &str) -> String {
        let line = |(index, row): (usize, &Row)| {
            let mut cells =
                row.cells.iter().enumerate().map(|(column, &cell)| match self.is_reading(column) {
                    true => [cell.trailing_zeros() / 2, cell.ilog2() / 2].iter().dedup().join(".."),
                    false => bits(cell).map(|value| format!("v{value}")).join("/"),
                });
            format!("r{index},a{},{},{}", row.answer, row.prior, cells.join(","))
        };
        let csv = format!("row,is,odds,t0,t1,t2\n{}", self.rows.iter().enumerate().map(line).join("\n"));
        let settings = [
            Some("answer: is, weight: odds, either: /, cases: rows, ties: group".to_owned()),
            self.has_reading.then(|| "readings: t2".into()),
            self.yes_no.then(|| "questions: yes-no".into()),
            self.costs.map(|[a, b, c]| format!("costs: {{t0: {a}, t1: {b}, t2: {c}}}")),
        ];
        let limit = limit.map(|limit| format!("limit: {limit}\n")).unwrap_or_default();
        let settings = settings.iter().flatten().join(", ");
        format!("puzzle: {{kind: table, csv: {csv:?}, {settings}}}\n{limit}strategy: {strategy}\n")
    }

    fn left(&self, region: Region) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().filter(move |row| (0..3).all(|column| row.cells[column] & region[column] != 0))
    }

    pub fn answers(&self, region: Region) -> Vec<String> {
        self.left(region).map(|row| format!("a{}", row.answer)).sorted().dedup().collect()
    }

    /// The rule itself: each row that is left could show something that fits every answer that is left.
    pub fn may_stop(&self, region: Region) -> bool {
        let answers = self.left(region).map(|row| row.answer).collect_vec();
        self.left(region).all(|row| {
            let [a, b, c] = [0, 1, 2].map(|column| bits(row.cells[column] & region[column]));
            itertools::iproduct!(a, b, c).any(|(a, b, c)| {
                let fitting = self.left([1 << a, 1 << b, 1 << c]);
                answers.iter().all(|&answer| fitting.clone().any(|row| row.answer == answer))
            })
        })
    }

    pub fn weight(&self, region: Region) -> f64 {
        let share = |column: usize, cell: Values| {
            let is_range = self.is_reading(column) && cell.count_ones() > 1;
            let likely = if is_range { cell & 0b1010_1010 } else { cell };
            f64::from((likely & region[column]).count_ones()) / f64::from(likely.count_ones())
        };
        let odds = |row: &Row| (0..3).map(|column| share(column, row.cells[column])).product::<f64>();
        self.rows.iter().map(|row| row.prior * odds(row)).sum()
    }

    /// Those that can have several outcomes here.
    pub fn questions(&self, region: Region, repertoire: Repertoire) -> Vec<Question> {
        let (mut questions, is_wide) = (Vec::new(), repertoire == Repertoire::Wide);
        for column in 0..3 {
            let yes_no = |text, yes: Values| Question {
                text,
                column,
                outcomes: vec![("yes".into(), yes), ("no".into(), !yes)],
            };
            if self.is_reading(column) {
                for cut in 1..7 {
                    let (number, sign) = (cut / 2, ["<", "<="][cut as usize % 2]);
                    let ends = |row: &Row| [row.cells[2].trailing_zeros(), row.cells[2].ilog2() + 1];
                    if is_wide || self.left(region).any(|row| ends(row).contains(&cut)) {
                        questions.push(yes_no(format!("t2 {sign} {number}"), (1 << cut) - 1));
                    }
                }
                continue;
            }
            if is_wide || self.yes_no {
                questions.extend((0..3).map(|value| yes_no(format!("t{column} is v{value}"), 1 << value)));
            }
            let outcomes = (0..3).map(|value| (format!("v{value}"), 1 << value)).collect();
            questions.extend((!self.yes_no).then(|| Question {
                text: format!("t{column}"),
                column,
                outcomes,
            }));
        }
        questions.retain(|question| self.parts(region, question).len() > 1);
        questions
    }

    pub fn parts<'q>(&self, region: Region, question: &'q Question) -> Vec<(&'q str, Region)> {
        let parts = question.outcomes.iter().map(|(outcome, values)| {
            let mut part = region;
            part[question.column] &= values;
            (&outcome[..], part)
        });
        parts.filter(|&(_, part)| self.left(part).next().is_some()).collect()
    }

    fn cost(&self, region: Region, question: &Question) -> f64 {
        let is_measured = self.is_reading(question.column) && region[2] != ANYWHERE[2];
        self.costs.map_or(1, |costs| if is_measured { 0 } else { costs[question.column] }).into()
    }

    /// The least worst cost, and the least cost times weight, within that many steps. Both are infinite if no
    /// strategy exists.
    pub fn optimum(&self, region: Region, steps: Option<u32>, repertoire: Repertoire) -> [f64; 2] {
        self.least(region, steps, repertoire, &mut HashMap::new())
    }

    fn least(
        &self,
        region: Region,
        steps: Option<u32>,
        repertoire: Repertoire,
        known: &mut HashMap<(Region, Option<u32>), [f64; 2]>,
    ) -> [f64; 2] {
        if let Some(&least) = known.get(&(region, steps)) {
            return least;
        }
        let mut least = [if self.may_stop(region) { 0.0 } else { f64::INFINITY }; 2];
        if least[0] > 0.0 && steps != Some(0) {
            for question in self.questions(region, repertoire) {
                let (cost, mut below) = (self.cost(region, &question), [0.0f64; 2]);
                for (_, part) in self.parts(region, &question) {
                    let [worst, total] = self.least(part, steps.map(|steps| steps - 1), repertoire, known);
                    below = [below[0].max(worst), below[1] + total];
                }
                least = [least[0].min(cost + below[0]), least[1].min(cost * self.weight(region) + below[1])];
            }
        }
        known.insert((region, steps), least);
        least
    }

    /// For a table without a reading: the cost of the cheapest fixed plan, and of the cheapest that stays right
    /// whatever is added to it.
    pub fn cheapest_plans(&self) -> [f64; 2] {
        let questions = self.questions(ANYWHERE, Repertoire::Narrow);
        let asked = |plan: usize| (0..questions.len()).filter(move |index| plan >> index & 1 == 1);
        let mut stops = HashMap::new();
        let mut is_right = |plan| {
            let ends = asked(plan).fold(vec![ANYWHERE], |ends, index| {
                ends.into_iter()
                    .flat_map(|end| self.parts(end, &questions[index]))
                    .map(|part| part.1)
                    .collect()
            });
            ends.into_iter().all(|end| *stops.entry(end).or_insert_with(|| self.may_stop(end)))
        };
        let plans = 0..1 << questions.len();
        let (right, wrong): (Vec<usize>, Vec<usize>) = plans.partition(|&plan| is_right(plan));
        let lasting = right.iter().copied().filter(|&plan| wrong.iter().all(|more| more & plan != plan));
        let cost = |plan| asked(plan).map(|index| self.cost(ANYWHERE, &questions[index])).sum::<f64>();
        [right.clone(), lasting.collect()]
            .map(|plans| plans.into_iter().map(cost).fold(f64::INFINITY, f64::min))
    }

    /// A random tree, and whether it is right. A few of its leaves list too much, or too little.
    pub fn tree(&self, region: Region, rng: &mut Rng) -> (String, bool) {
        let may_stop = self.may_stop(region);
        let goes_on = rng.u8(..10) < if may_stop { 3 } else { 9 };
        let Some(question) = rng.choice(self.questions(region, Repertoire::Wide)).filter(|_| goes_on) else {
            let left = self.answers(region);
            let (listed, is_exact) = match rng.u8(..40) {
                0 => (self.answers(ANYWHERE), self.answers(ANYWHERE) == left),
                1 if left.len() > 1 => (left[1..].to_vec(), false),
                2..12 => return ("deduce".into(), may_stop),
                _ => (left, true),
            };
            return (format!("[{}]", listed.join(", ")), may_stop && is_exact);
        };
        let (mut text, mut is_right) = (format!("{{ask: {:?}", question.text), true);
        for (outcome, part) in self.parts(region, &question) {
            let (below, holds) = self.tree(part, rng);
            text += &format!(", {outcome}: {below}");
            is_right &= holds;
        }
        (text + "}", is_right)
    }
}
