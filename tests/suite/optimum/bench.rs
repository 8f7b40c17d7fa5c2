//! A table with unknown cells, ranges, costs and set-ups, and its optimum by trying every question.
//!
//! A cell is a set of atoms, a bit to each. A test's atoms are its values. A reading's are, by turns, the
//! stretches between whole numbers and the numbers themselves: atom 0 is all below 0, and atom 1 is 0.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

type Atoms = u32;

#[derive(Clone)]
struct Column {
    is_reading: bool,
    cost: u32,
    /// A bit for each set-up that it needs.
    setups: u32,
    /// For each row: as written, and what it can show.
    cells: Vec<(String, Atoms)>,
}

pub struct Bench {
    columns: Vec<Column>,
    /// Each row's answer and prior.
    rows: Vec<(usize, u32)>,
    /// The costs of the set-ups; `None` if only steps count.
    setups: Option<[u32; 2]>,
    yes_no: bool,
}

pub struct Question {
    pub text: String,
    column: usize,
    parts: Vec<Atoms>,
}

pub struct Sight {
    /// A question and its outcome.
    pub step: [String; 2],
    /// How many can show it.
    pub rows: usize,
    column: usize,
    atom: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Worst,
    Mean,
    Questions,
}

fn stretch(first: u32, last: u32) -> Atoms {
    (2 << last) - (1 << first)
}

fn atoms(set: Atoms) -> impl Iterator<Item = u32> {
    (0..Atoms::BITS).filter(move |atom| set >> atom & 1 == 1)
}

impl Column {
    /// `doubt` is the share of cells that are not one value. The first never is.
    fn random(rng: &mut Rng, rows: usize, top: u32, doubt: f32) -> Self {
        let (is_reading, values) = (rng.bool(), rng.u32(2..=4));
        let cell = |row| {
            let (a, b) = (rng.u32(..=top), rng.u32(..=top));
            let (low, high, value, other) = (a.min(b), a.max(b), a % values, b % values);
            match (is_reading, (row > 0 && rng.f32() < doubt).then(|| rng.u8(..8))) {
                (true, None) => (a.to_string(), 2 << (2 * a)),
                (true, Some(0)) => (format!("< {a}"), stretch(0, 2 * a)),
                (true, Some(1)) => (format!(">= {a}"), stretch(2 * a + 1, 2 * top + 2)),
                (true, Some(2)) => (format!("> {a}"), stretch(2 * a + 2, 2 * top + 2)),
                (true, Some(3)) => ("?".into(), stretch(0, 2 * top + 2)),
                (true, _) => (format!("{low}..{high}"), stretch(2 * low + 1, 2 * high + 1)),
                (false, None) => (format!("v{value}"), 1 << value),
                (false, Some(0..4)) => ("?".into(), 0),
                (false, _) => (format!("v{value}/v{other}"), 1 << value | 1 << other),
            }
        };
        let mut cells = (0..rows).map(cell).collect_vec();
        let any = cells.iter().fold(0, |any, cell| any | cell.1);
        cells.iter_mut().filter(|cell| cell.1 == 0).for_each(|cell| cell.1 = any);
        Self { is_reading, cost: rng.u32(..6), setups: rng.u32(..4) & rng.u32(..4), cells }
    }

    fn any(&self) -> Atoms {
        self.cells.iter().fold(0, |any, cell| any | cell.1)
    }

    /// The atoms that share a cell's odds equally.
    fn likely(&self, row: usize) -> Atoms {
        let cell = self.cells[row].1;
        if !self.is_reading || cell.count_ones() == 1 {
            return cell;
        }
        let ends = self.cells.iter().flat_map(|(text, _)| text.split(|c: char| !c.is_ascii_digit()));
        let (low, high) = ends.filter_map(|end| end.parse::<u32>().ok()).minmax().into_option().unwrap();
        let clipped = cell & stretch(2 * low + 1, 2 * high + 1);
        let choices = [clipped & 0x5555_5555, clipped, cell & stretch(2 * low, 2 * high + 2)];
        choices.into_iter().find(|&likely| likely != 0).unwrap()
    }
}

impl Bench {
    pub fn random(rng: &mut Rng, rows: usize, columns: usize, top: u32, doubt: f32) -> Self {
        let (answers, has_priors) = (rng.usize(2..=5), rng.bool());
        let prior = |rng: &mut Rng, row| if has_priors && row > 0 { [0, 1, 2, 7][rng.usize(..4)] } else { 1 };
        Self {
            columns: (0..columns).map(|_| Column::random(rng, rows, top, doubt)).collect(),
            rows: (0..rows).map(|row| (rng.usize(..answers), prior(rng, row))).collect(),
            setups: rng.bool().then(|| [rng.u32(..9), rng.u32(1..4)]),
            yes_no: rng.bool(),
        }
    }

    pub fn has_costs(&self) -> bool {
        self.setups.is_some()
    }

    /// The `puzzle`, with each row written `height` times, and the first column `width` times.
    pub fn puzzle(&self, height: usize, width: usize) -> String {
        let copies = (1..width).map(|copy| (format!("d{copy}"), &self.columns[0]));
        let own = self.columns.iter().enumerate().map(|(index, column)| (format!("c{index}"), column));
        let columns = copies.chain(own).collect_vec();
        let named = |is_wanted: &dyn Fn(&Column) -> bool| {
            columns.iter().filter(|(_, column)| is_wanted(column)).map(|(name, _)| name).join(",")
        };
        let lines = (0..height * self.rows.len()).map(|line| {
            let row = line % self.rows.len();
            let cells = columns.iter().map(|(_, column)| &column.cells[row].0).join(",");
            format!("\\nr{line},a{},{},{cells}", self.rows[row].0, self.rows[row].1)
        });
        let prices = self.setups.map(|setups| {
            let costs = columns.iter().map(|(name, column)| format!("{name}: {}", column.cost)).join(", ");
            let needs = |setup: usize| named(&|column| column.setups >> setup & 1 == 1);
            let needed = (0..2).filter(|&setup| !needs(setup).is_empty());
            let mut setups =
                needed.map(|at| format!("s{at}: {{cost: {}, for: [{}]}}", setups[at], needs(at)));
            format!(", costs: {{{costs}}}, setups: {{{}}}", setups.join(", "))
        });
        format!(
            "{{kind: table, answer: answer, weight: prior, either: /, unknown: '?', readings: [{}], \
             questions: {}{}, csv: \"name,answer,prior,{}{}\"}}",
            named(&|column| column.is_reading),
            if self.yes_no { "yes-no" } else { "any" },
            prices.unwrap_or_default(),
            named(&|_| true),
            lines.format(""),
        )
    }

    /// All that `check` accepts, but for bands.
    pub fn questions(&self) -> Vec<Question> {
        let mut questions = Vec::new();
        for (index, column) in self.columns.iter().enumerate() {
            let mut add = |text, parts| {
                questions.push(Question { text: format!("c{index}{text}"), column: index, parts });
            };
            if column.is_reading {
                for atom in 0..=column.any().ilog2() {
                    let sign = if atom % 2 == 0 { "<" } else { "<=" };
                    add(format!(" {sign} {}", atom / 2), vec![stretch(0, atom), !stretch(0, atom)]);
                }
                continue;
            }
            atoms(column.any())
                .for_each(|value| add(format!(" is v{value}"), vec![1 << value, !(1 << value)]));
            if !self.yes_no {
                add(String::new(), atoms(column.any()).map(|value| 1 << value).collect());
            }
        }
        questions
    }

    /// The least figure of any strategy within `steps` that starts with `first`, if there is one.
    pub fn optimum(&self, figure: Figure, steps: Option<u32>, first: Option<&Question>) -> Option<f64> {
        self.optimum_after(None, figure, steps, first)
    }

    /// A value of some row in a random column, which for a reading may be halfway between two whole numbers.
    pub fn sight(&self, rng: &mut Rng) -> Sight {
        let index = rng.usize(..self.columns.len());
        let Column { is_reading, cells, .. } = &self.columns[index];
        let cell = cells[rng.usize(..cells.len())].1;
        let atom = rng.choice(atoms(cell).collect_vec()).unwrap();
        let (asked, outcome) = match (is_reading, self.yes_no) {
            (true, yes_no) => (
                if yes_no { " < 1".into() } else { String::new() },
                (f64::from(atom) / 2.0 - 0.5).to_string(),
            ),
            (false, true) => (format!(" is v{atom}"), "yes".into()),
            (false, false) => (String::new(), format!("v{atom}")),
        };
        let rows = cells.iter().filter(|cell| cell.1 >> atom & 1 == 1).count();
        Sight { step: [format!("c{index}{asked}"), outcome], rows, column: index, atom }
    }

    /// The same once something has been seen. The mean is not a number if that has no odds.
    pub fn optimum_after(
        &self,
        seen: Option<&Sight>,
        figure: Figure,
        steps: Option<u32>,
        first: Option<&Question>,
    ) -> Option<f64> {
        let likely = |column: &Column| (0..self.rows.len()).map(|row| column.likely(row)).collect();
        let likely = self.columns.iter().map(likely).collect();
        let mut brute =
            Brute { bench: self, figure, questions: &self.questions(), likely, seen: HashMap::new() };
        let mut start = State { left: self.columns.iter().map(Column::any).collect(), asked: 0, steps };
        if let Some(seen) = seen {
            start.left[seen.column] = 1 << seen.atom;
            start.asked = u32::from(self.has_costs()) << seen.column;
        }
        let least = match first {
            Some(question) => brute.after(&start, question),
            None => brute.least(start.clone()),
        };
        least.is_finite().then(|| least / if figure == Figure::Mean { brute.weight(&start) } else { 1.0 })
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// What each column can still be.
    left: Vec<Atoms>,
    /// A bit for each column, if there are costs.
    asked: u32,
    steps: Option<u32>,
}

struct Brute<'a> {
    bench: &'a Bench,
    figure: Figure,
    questions: &'a [Question],
    /// By column and row.
    likely: Vec<Vec<Atoms>>,
    seen: HashMap<State, f64>,
}

impl Brute<'_> {
    fn weight(&self, state: &State) -> f64 {
        let share = |likely: Atoms, left: Atoms| {
            f64::from((likely & left).count_ones()) / f64::from(likely.count_ones())
        };
        let odds = |row: usize| {
            self.likely.iter().zip(&state.left).map(move |(likely, &left)| share(likely[row], left))
        };
        self.bench
            .rows
            .iter()
            .enumerate()
            .map(|(row, &(_, prior))| f64::from(prior) * odds(row).product::<f64>())
            .sum()
    }

    fn cost(&self, state: &State, index: usize) -> u32 {
        let Bench { columns, setups: Some(setups), .. } = self.bench else { return 1 };
        let done = atoms(state.asked).fold(0, |done, asked| done | columns[asked as usize].setups);
        let is_measured = columns[index].is_reading && state.asked >> index & 1 == 1;
        let setups: u32 = atoms(columns[index].setups & !done).map(|setup| setups[setup as usize]).sum();
        setups + if is_measured { 0 } else { columns[index].cost }
    }

    fn least(&mut self, mut state: State) -> f64 {
        let Bench { columns, rows, .. } = self.bench;
        let fits = |&row: &usize| {
            columns.iter().zip(&state.left).all(|(column, left)| column.cells[row].1 & left != 0)
        };
        let possible = (0..rows.len()).filter(fits).collect_vec();
        if possible.iter().map(|&row| rows[row].0).all_equal() {
            return 0.0;
        }
        for (column, left) in columns.iter().zip(&mut state.left) {
            *left &= possible.iter().fold(0, |any, &row| any | column.cells[row].1);
        }
        if let Some(&least) = self.seen.get(&state) {
            return least;
        }
        let is_open =
            |question: &&Question| question.parts.iter().all(|part| state.left[question.column] & !part != 0);
        let values = self.questions.iter().filter(is_open).map(|question| self.after(&state, question));
        let least = values.fold(f64::INFINITY, f64::min);
        self.seen.insert(state, least);
        least
    }

    fn after(&mut self, state: &State, question: &Question) -> f64 {
        if state.steps == Some(0) {
            return f64::INFINITY;
        }
        let (figure, cost) = (self.figure, f64::from(self.cost(state, question.column)));
        let own = if figure == Figure::Mean { cost * self.weight(state) } else { cost };
        let parts = question.parts.iter().map(|part| {
            let mut next = State { steps: state.steps.map(|steps| steps - 1), ..state.clone() };
            next.left[question.column] &= part;
            next.asked |= u32::from(self.bench.has_costs()) << question.column;
            self.least(next)
        });
        match figure {
            Figure::Worst => own + parts.fold(0.0, f64::max),
            Figure::Mean => own + parts.sum::<f64>(),
            Figure::Questions => 1.0 + parts.sum::<f64>(),
        }
    }
}
