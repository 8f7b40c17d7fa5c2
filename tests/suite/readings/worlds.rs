//! Random tables and trees, judged by spelling out every value that every cell can hide.
//!
//! Numbers count quarters. Cells end at whole numbers and thresholds lie at halves, so an odd quarter stands
//! for all the numbers between two halves, and the even ones are the halves themselves.

use fastrand::Rng;
use itertools::Itertools;

/// The first two hold `v0` to `v2`, the next two are readings, and the last gives the answer away.
pub const COLUMNS: [&str; 5] = ["p", "q", "u", "w", "tag"];
const READINGS: [usize; 2] = [2, 3];
const LINE: std::ops::RangeInclusive<i32> = -6..=26;

pub struct Row {
    pub answer: i32,
    pub prior: f64,
    cells: Vec<Cell>,
}

struct Cell {
    text: String,
    /// `None` for an unknown value.
    values: Option<Vec<i32>>,
    ends: Vec<i32>,
}

pub struct Table {
    pub rows: Vec<Row>,
    costs: [u32; 5],
    /// That of `q` and `w`.
    setup: u32,
}

pub fn number(quarters: i32) -> f64 {
    f64::from(quarters) / 4.0
}

fn value_cell(rng: &mut Rng, is_sure: bool) -> Cell {
    let values = match rng.u8(..6) {
        0 if !is_sure => None,
        1 if !is_sure => Some([rng.i32(0..3), rng.i32(0..3)].into_iter().unique().collect_vec()),
        _ => Some(vec![rng.i32(0..3)]),
    };
    let text =
        values.as_ref().map_or("?".into(), |values| values.iter().map(|value| format!("v{value}")).join("/"));
    Cell { text, values, ends: Vec::new() }
}

fn reading_cell(rng: &mut Rng, is_sure: bool) -> Cell {
    let (a, b) = (rng.i32(0..4), rng.i32(1..3));
    let (text, ends, holds): (String, _, &dyn Fn(i32) -> bool) = match if is_sure { 9 } else { rng.u8(..10) }
    {
        0 => ("?".into(), vec![], &|_| true),
        1 => (format!("{a}..{}", a + b), vec![a, a + b], &|x| 4 * a <= x && x <= 4 * (a + b)),
        2 => (format!("{} +- 1", a + 1), vec![a, a + 2], &|x| 4 * a <= x && x <= 4 * (a + 2)),
        3 => (format!("< {}", a + 1), vec![a + 1], &|x| x < 4 * (a + 1)),
        4 => (format!(">= {}", a + 1), vec![a + 1], &|x| x >= 4 * (a + 1)),
        _ => (a.to_string(), vec![a], &|x| x == 4 * a),
    };
    Cell { text, values: Some(LINE.filter(|&x| holds(x)).collect()), ends }
}

impl Table {
    /// If it `is_sure`, every cell has one value.
    pub fn random(rng: &mut Rng, rows: usize, is_sure: bool) -> Self {
        let row = |index| {
            let (answer, is_sure) = (rng.i32(0..3), is_sure || index == 0);
            let mut cells = vec![value_cell(rng, is_sure), value_cell(rng, is_sure)];
            cells.extend([reading_cell(rng, is_sure), reading_cell(rng, is_sure)]);
            cells.push(Cell { text: format!("v{answer}"), values: Some(vec![answer]), ends: Vec::new() });
            Row { answer, prior: f64::from(rng.u8(1..6)), cells }
        };
        let rows = (0..rows).map(row).collect();
        Self { rows, costs: [(); 5].map(|()| rng.u32(..4)), setup: rng.u32(..5) }
    }

    pub fn prices(&self) -> String {
        let costs = COLUMNS.iter().zip(self.costs).map(|(name, cost)| format!("{name}: {cost}")).join(", ");
        format!("costs: {{{costs}}}, setups: {{lid: {{cost: {}, for: [q, w]}}}}", self.setup)
    }

    pub fn yaml(&self, settings: &str, strategy: &str) -> String {
        let line = |(index, row): (usize, &Row)| {
            format!(
                "r{index},a{},{},{}",
                row.answer,
                row.prior,
                row.cells.iter().map(|cell| &cell.text).join(",")
            )
        };
        let csv = format!(
            "row,is,odds,{}\n{}",
            COLUMNS.join(","),
            self.rows.iter().enumerate().map(line).join("\n")
        );
        let roles = "answer: is, weight: odds, unknown: '?', either: /, readings: [u, w]";
        format!("puzzle: {{kind: table, csv: {csv:?}, {roles}, {settings}}}\nstrategy: {strategy}\n")
    }

    pub fn values(&self, column: usize) -> Vec<i32> {
        self.rows
            .iter()
            .flat_map(|row| row.cells[column].values.iter().flatten())
            .copied()
            .sorted()
            .dedup()
            .collect()
    }

    /// What a cell can hide, each with its odds.
    pub fn hidden(&self, row: &Row, column: usize) -> Vec<(i32, f64)> {
        let values = row.cells[column].values.clone().unwrap_or_else(|| self.values(column));
        let ends = self.rows.iter().flat_map(|row| &row.cells[column].ends);
        let mut likely = values.clone();
        if let Some((&lowest, &highest)) = ends.minmax().into_option() {
            likely.retain(|&x| x % 2 != 0 && 4 * lowest < x && x < 4 * highest);
            if likely.is_empty() {
                let outside = |&x: &i32| (4 * lowest - x).max(x - 4 * highest).max(0);
                likely.extend(values.iter().copied().min_by_key(outside));
            }
        }
        values
            .iter()
            .map(|x| (*x, if likely.contains(x) { 1.0 / likely.len() as f64 } else { 0.0 }))
            .collect()
    }

    /// Every way that a row can be, with its odds.
    pub fn worlds(&self, row: &Row) -> Vec<(Vec<i32>, f64)> {
        let combinations =
            (0..COLUMNS.len()).map(|column| self.hidden(row, column)).multi_cartesian_product();
        let world = |cells: Vec<(i32, f64)>| {
            (cells.iter().map(|cell| cell.0).collect(), cells.iter().map(|cell| cell.1).product())
        };
        combinations.map(world).collect()
    }

    pub fn cost(&self, asked: &[usize]) -> f64 {
        let is_paid = |step: usize| !READINGS.contains(&asked[step]) || !asked[..step].contains(&asked[step]);
        let tests: u32 =
            (0..asked.len()).filter(|&step| is_paid(step)).map(|step| self.costs[asked[step]]).sum();
        f64::from(tests + if asked.contains(&1) || asked.contains(&3) { self.setup } else { 0 })
    }
}

pub enum Tree {
    Answer(i32),
    /// The column, the question, and each key with the values that take it.
    Ask(usize, String, Vec<(String, Vec<i32>, Tree)>),
}

impl Tree {
    /// Most paths end by asking for the `tag`, and the others with a guess.
    pub fn random(rng: &mut Rng, table: &Table, depth: u32) -> Self {
        if depth == 0 && rng.u8(..6) == 0 {
            return Self::Answer(table.rows[0].answer);
        }
        let column = if depth == 0 { 4 } else { rng.usize(..4) };
        let (name, values) = (COLUMNS[column], table.values(column));
        let all = |holds: &dyn Fn(i32) -> bool| LINE.filter(|&x| holds(x)).collect_vec();
        let yes_no = |holds: &dyn Fn(i32) -> bool| {
            vec![("yes".into(), all(holds)), ("no".into(), all(&|x| !holds(x)))]
        };
        let (value, low) = (values[rng.usize(..values.len())], 2 * rng.i32(-1..9));
        let (high, at) = (low + 2 * rng.i32(0..4), number(low));
        let (question, keys): (String, Vec<(String, _)>) = match (READINGS.contains(&column), rng.u8(..6)) {
            (true, 0) => (format!("{name} < {at}"), yes_no(&|x| x < low)),
            (true, 1) => (format!("{name} <= {at}"), yes_no(&|x| x <= low)),
            (true, 2) => (format!("{name} > {at}"), yes_no(&|x| x > low)),
            (true, 3) => (format!("{name} >= {at}"), yes_no(&|x| x >= low)),
            (true, 4) => {
                let inside = (format!("{at}..{}", number(high)), all(&|x| low <= x && x <= high));
                (name.into(), vec![inside, ("else".into(), all(&|_| true))])
            }
            (true, _) => {
                let middle = (format!("> {at} to < {}", number(high + 2)), all(&|x| low < x && x < high + 2));
                let top = (format!(">= {}", number(high + 2)), all(&|x| x >= high + 2));
                (name.into(), vec![top, (format!("<= {at}"), all(&|x| x <= low)), middle])
            }
            (false, 0..3) if depth > 0 => (format!("{name} is v{value}"), yes_no(&|x| x == value)),
            (false, _) => {
                (name.into(), values.iter().map(|&value| (format!("v{value}"), vec![value])).collect())
            }
        };
        let branch = |(key, values): (String, Vec<i32>)| {
            let below = depth.checked_sub(1).map(|depth| depth.saturating_sub(rng.u32(..4) / 3));
            let below = below.map_or(Self::Answer(values[0]), |depth| Self::random(rng, table, depth));
            (key, values, below)
        };
        Self::Ask(column, question, keys.into_iter().map(branch).collect())
    }

    pub fn yaml(&self) -> String {
        match self {
            Self::Answer(answer) => format!("a{answer}"),
            Self::Ask(_, question, branches) => {
                let branches = branches.iter().map(|(key, _, below)| format!("{key:?}: {}", below.yaml()));
                format!("{{ask: {question:?}, {}}}", { branches }.join(", "))
            }
        }
    }

    /// The columns that are asked in a world, and the answer given.
    pub fn follow(&self, world: &[i32]) -> (Vec<usize>, i32) {
        let (mut node, mut asked) = (self, Vec::new());
        loop {
            match node {
                Self::Answer(answer) => return (asked, *answer),
                Self::Ask(column, _, branches) => {
                    asked.push(*column);
                    node = &branches.iter().find(|branch| branch.1.contains(&world[*column])).unwrap().2;
                }
            }
        }
    }
}
