//! Random tables with repairs, needs and tests that do not apply, against a search that prunes nothing.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

use super::{Optimum, compare};

const COLUMNS: usize = 3;
const REPAIRS: usize = 4;
const LAST_RESORT: usize = REPAIRS;
/// The last column may be a reading.
const READING: usize = COLUMNS - 1;

struct Row {
    weight: u32,
    repairs: Vec<usize>,
    /// The values that each cell may show; none where the test does not apply.
    cells: Vec<Vec<u8>>,
}

struct Workshop {
    rows: Vec<Row>,
    costs: Vec<u32>,
    prices: Vec<u32>,
    has_last_resort: bool,
    /// A test, the one that it needs, and the value.
    needs: Vec<(usize, usize, Option<u8>)>,
    /// What is paid before the first of the tests after column 0.
    setup: u32,
    has_reading: bool,
    yes_no: bool,
    groups: bool,
}

/// A row with one value in each cell, and its weight.
type World = (usize, Vec<Option<u8>>, f64);
/// Parts the worlds by their value in a column.
type Question = (usize, Box<dyn Fn(u8) -> u8>);

impl Workshop {
    fn random(rng: &mut Rng) -> Self {
        let [has_repairs, has_gaps, has_marks, has_reading] =
            [4, 2, 2, 2].map(|of_five| rng.u8(..5) < of_five);
        let row = |row: usize, rng: &mut Rng| {
            // The first two rows show that each column has the values 0 and 1.
            let mut cell = |column| match rng.u8(..8) {
                _ if row < 2 => vec![(row as u8 + column as u8) % 2],
                0 | 1 if has_gaps && !(has_reading && column == READING) => vec![0, 1],
                2 if has_marks && column > 0 => Vec::new(),
                value => vec![value % 3],
            };
            let cells = (0..COLUMNS).map(&mut cell).collect();
            let repairs =
                (0..rng.usize(..3)).filter(|_| has_repairs).map(|_| rng.usize(..REPAIRS)).unique().collect();
            Row { weight: rng.u32(u32::from(row == 0)..9).pow(2), repairs, cells }
        };
        let rows = (0..rng.usize(2..7)).map(|number| row(number, rng)).collect();
        let mut needs = Vec::new();
        for [needed, test] in (0..COLUMNS).array_combinations() {
            needs.extend((rng.u8(..6) == 0).then(|| (test, needed, rng.bool().then(|| rng.u8(..2)))));
        }
        let dearest = if rng.bool() { 5 } else { 30 };
        Self {
            rows,
            costs: (0..COLUMNS).map(|_| rng.u32(..6)).collect(),
            prices: (0..=REPAIRS).map(|_| rng.u32(..dearest)).collect(),
            has_last_resort: rng.u8(..4) == 0,
            needs,
            setup: if rng.u8(..4) == 0 { rng.u32(1..5) } else { 0 },
            has_reading,
            yes_no: rng.u8(..4) == 0,
            groups: rng.u8(..3) == 0,
        }
    }

    fn is_reading(&self, column: usize) -> bool {
        self.has_reading && column == READING
    }

    fn file(&self) -> String {
        let cell = |(column, values): (usize, &Vec<u8>)| match values[..] {
            [] => "x".to_owned(),
            [value] if self.is_reading(column) => format!("{value}.5"),
            _ => values.iter().map(|value| format!("v{value}")).join("/"),
        };
        let row = |(number, row): (usize, &Row)| {
            let (repairs, cells) = (
                row.repairs.iter().map(|it| format!("r{it}")).join("/"),
                row.cells.iter().enumerate().map(cell).join(","),
            );
            format!("    f{number},{},{repairs},{cells}\n", row.weight)
        };
        let repairs = self
            .rows
            .iter()
            .flat_map(|row| row.repairs.clone())
            .chain(self.has_last_resort.then_some(LAST_RESORT));
        let prices = repairs.unique().map(|repair| format!("r{repair}: {}", self.prices[repair]));
        let costs = self
            .costs
            .iter()
            .enumerate()
            .map(|(column, cost)| format!("t{column}: {cost}"))
            .chain(prices)
            .join(", ");
        let needs = (0..COLUMNS).filter_map(|test| {
            let own = self.needs.iter().filter(|need| need.0 == test);
            let own = own
                .map(|(_, needed, value)| {
                    format!("t{needed}{}", value.map(|value| format!(" is v{value}")).unwrap_or_default())
                })
                .join(", ");
            (!own.is_empty()).then(|| format!("t{test}: [{own}]"))
        });
        let settings = [
            (
                true,
                "weight: chance\n  repair: cure\n  inapplicable: x\n  either: /\n  cases: rows\n  sure: all"
                    .to_owned(),
            ),
            (true, format!("costs: {{{costs}}}\n  needs: {{{}}}", needs.format(", "))),
            (self.has_last_resort, format!("last resort: r{LAST_RESORT}")),
            (self.setup > 0, format!("setups: {{open: {{cost: {}, for: [t1, t2]}}}}", self.setup)),
            (self.has_reading, format!("readings: t{READING}")),
            (self.yes_no, "questions: yes-no".to_owned()),
            (self.groups, "ties: group".to_owned()),
        ];
        let settings = settings.iter().filter(|setting| setting.0).map(|setting| &setting.1).join("\n  ");
        format!(
            "puzzle:\n  kind: table\n  {settings}\n  csv: |\n    fault,chance,cure,t0,t1,t2\n{}",
            self.rows.iter().enumerate().map(row).join("")
        )
    }

    fn worlds(&self) -> Vec<World> {
        let of_row = |(number, row): (usize, &Row)| {
            let options = |values: &Vec<u8>| {
                if values.is_empty() { vec![None] } else { values.iter().copied().map(Some).collect() }
            };
            let all = row.cells.iter().map(options).multi_cartesian_product().collect_vec();
            let weight = f64::from(row.weight) / all.len() as f64;
            all.into_iter().map(move |values| (number, values, weight))
        };
        self.rows.iter().enumerate().flat_map(of_row).collect()
    }

    fn questions(&self) -> Vec<Question> {
        let mut all = Vec::<Question>::new();
        for column in 0..COLUMNS {
            for value in 0..3 {
                all.push(match (self.is_reading(column), self.yes_no) {
                    (true, _) => (column, Box::new(move |own| u8::from(own <= value))),
                    (_, true) => (column, Box::new(move |own| u8::from(own == value))),
                    _ => (column, Box::new(|own| own)),
                });
            }
        }
        all
    }
}

struct Brute<'w> {
    workshop: &'w Workshop,
    worlds: Vec<World>,
    questions: Vec<Question>,
    known: HashMap<(Vec<usize>, u8, u32), Optimum>,
}

impl Brute<'_> {
    /// `asked` has a bit for each column.
    fn is_legal(&self, left: &[usize], asked: u8, column: usize) -> bool {
        let is_met = |&(_, needed, value): &(usize, usize, Option<u8>)| {
            asked >> needed & 1 == 1
                && left.iter().all(|&world| value.is_none() || self.worlds[world].1[needed] == value)
        };
        left.iter().all(|&world| self.worlds[world].1[column].is_some())
            && self.workshop.needs.iter().filter(|need| need.0 == column).all(is_met)
    }

    fn can_be_split(&self, left: &[usize], asked: u8) -> bool {
        (0..COLUMNS).filter(|&column| self.is_legal(left, asked, column)).any(|column| {
            !left.iter().map(|&world| self.worlds[world].1[column]).all_equal()
                || asked >> column & 1 == 0 && self.can_be_split(left, asked | 1 << column)
        })
    }

    fn optimum(&mut self, left: Vec<usize>, asked: u8, steps: u32) -> Optimum {
        let (workshop, rows) =
            (self.workshop, left.iter().map(|&world| self.worlds[world].0).dedup().collect_vec());
        let are_named = rows.iter().all(|&row| workshop.rows[row].repairs.is_empty());
        if are_named && (rows.len() < 2 || workshop.groups && !self.can_be_split(&left, asked)) {
            return [0.0; 2];
        } else if steps == 0 {
            return [f64::INFINITY; 2];
        } else if let Some(&known) = self.known.get(&(left.clone(), asked, steps)) {
            return known;
        }
        let mut moves = Vec::new();
        for (column, outcome) in
            self.questions.iter().filter(|question| self.is_legal(&left, asked, question.0))
        {
            let is_paid = workshop.is_reading(*column) && asked >> column & 1 == 1;
            let cost = if is_paid { 0 } else { workshop.costs[*column] }
                + if *column > 0 && asked < 2 { workshop.setup } else { 0 };
            let parts =
                left.iter().copied().into_group_map_by(|&world| self.worlds[world].1[*column].map(outcome));
            moves.push((cost, asked | 1 << column, parts.into_values().collect_vec()));
        }
        for repair in 0..REPAIRS + usize::from(workshop.has_last_resort) {
            let is_left = |&world: &usize| {
                repair != LAST_RESORT && !workshop.rows[self.worlds[world].0].repairs.contains(&repair)
            };
            moves.push((
                workshop.prices[repair],
                asked,
                vec![left.iter().copied().filter(is_left).collect()],
            ));
        }
        let (weight, mut best): (f64, _) =
            (left.iter().map(|&world| self.worlds[world].2).sum(), [f64::INFINITY; 2]);
        for (cost, asked, parts) in moves {
            let below = parts.into_iter().map(|part| self.optimum(part, asked, steps - 1));
            let [worst, total] =
                below.fold([0.0, 0.0], |[worst, total]: Optimum, own| [worst.max(own[0]), total + own[1]]);
            best = [best[0].min(worst + f64::from(cost)), best[1].min(total + f64::from(cost) * weight)];
        }
        self.known.insert((left, asked, steps), best);
        best
    }
}

#[test]
fn solve_next_and_certificates_agree_with_brute_force() {
    let solved =
        super::seeds(500).filter(|&seed| {
            let rng = &mut Rng::with_seed(seed);
            let (workshop, limit) = (Workshop::random(rng), rng.bool().then(|| rng.u32(1..5)));
            let (worlds, questions) = (workshop.worlds(), workshop.questions());
            // When a list is right where a cell has several values is another oracle's subject. The certificate still shows
            // that the search has missed nothing.
            let is_beyond = workshop.groups && worlds.len() > workshop.rows.len();
            let (all, whole): (_, f64) =
                ((0..worlds.len()).collect(), worlds.iter().map(|world| world.2).sum());
            let [worst, total] = Brute { workshop: &workshop, worlds, questions, known: HashMap::new() }
                .optimum(all, 0, limit.unwrap_or(12));
            compare(&workshop.file(), limit, (!is_beyond).then_some([worst, total / whole]), true)
        });
    assert!(solved.count() > 250);
}
