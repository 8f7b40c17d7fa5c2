//! Random logic puzzles. Each clue is made as text and as a test of a filled grid, without `oddball`'s code.

use std::rc::Rc;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

/// A value of each category for each entity.
pub type Grid = Vec<Vec<Value>>;
pub type Value = &'static str;
type Reading<T> = Rc<dyn Fn(&Grid) -> T>;
pub type Clue = (String, Reading<bool>);

pub const CATEGORIES: [&str; 3] = ["name", "pet", "price"];
const VALUES: [[Value; 4]; 3] =
    [["Ann", "Bo", "Cy Lee", "Cy"], ["cat", "AB+", "Old Gold", "dog"], ["$3", "$1.50", "$4", "$0.50"]];

pub struct Puzzle {
    /// Each category's values, with their repeats.
    pub columns: Vec<Vec<Value>>,
    order: usize,
    pub clues: Vec<Clue>,
}

pub fn count(grid: &Grid, a: Value, b: Value) -> usize {
    grid.iter().filter(|row| row.contains(&a) && row.contains(&b)).count()
}

fn holder(grid: &Grid, value: Value) -> &[Value] {
    grid.iter().find(|row| row.contains(&value)).unwrap()
}

fn reading<T>(text: String, read: impl Fn(&Grid) -> T + 'static) -> (String, Reading<T>) {
    (text, Rc::new(read))
}

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

fn quantity(rng: &mut Rng) -> (String, std::ops::RangeInclusive<usize>) {
    let n = rng.usize(..4);
    let (words, allowed) = pick(rng, &[("exactly", n..=n), ("at least", n..=99), ("at most", 0..=n)]);
    (format!("{words} {n}"), allowed)
}

impl Puzzle {
    pub fn random(rng: &mut Rng, size: usize, clues: usize) -> Self {
        let mut columns = VALUES.map(|values| values[..size].to_vec()).to_vec();
        for column in &mut columns[1..] {
            for _ in 0..rng.usize(..4).saturating_sub(1) {
                column[rng.usize(..size)] = pick(rng, column);
            }
        }
        let order = rng.usize(..3);
        if order == 2 {
            columns[2].sort_unstable();
        }
        let mut puzzle = Self { columns, order, clues: Vec::new() };
        puzzle.clues = (0..clues).map(|_| puzzle.operand(rng, 2)).collect();
        puzzle
    }

    /// The value of the file's `puzzle` key.
    pub fn text(&self, find: &[Value]) -> String {
        let categories = CATEGORIES
            .iter()
            .zip(&self.columns)
            .map(|(name, values)| format!("{name}: {values:?}"))
            .join(", ");
        let clues = self.clues.iter().map(|clue| &clue.0).collect_vec();
        let order = CATEGORIES[self.order];
        format!(
            "{{kind: logic, categories: {{{categories}}}, order: {order}, clues: {clues:?}, find: {find:?}}}"
        )
    }

    /// Every way to fill the grid.
    pub fn grids(&self) -> Vec<Grid> {
        let names = &self.columns[0];
        let orders = |category: usize| {
            self.columns[category].iter().copied().permutations(names.len()).unique().collect_vec()
        };
        let fill = |(pets, prices): (Vec<Value>, Vec<Value>)| {
            (0..names.len()).map(|at| vec![names[at], pets[at], prices[at]]).collect()
        };
        iproduct!(orders(1), orders(2)).map(fill).collect()
    }

    pub fn solutions(&self) -> Vec<Grid> {
        self.grids().into_iter().filter(|grid| self.clues.iter().all(|clue| clue.1(grid))).collect()
    }

    /// Each entity with each value of another category.
    pub fn facts(&self) -> Vec<(Value, Value)> {
        iproduct!(self.columns[0].clone(), self.columns[1..].concat().into_iter().unique().collect_vec())
            .collect()
    }

    fn unique(&self, rng: &mut Rng) -> Value {
        let all = self.columns.concat();
        let counts = all.iter().counts();
        pick(rng, &all.iter().copied().filter(|value| counts[value] == 1).collect_vec())
    }

    /// What the holder of `value` has in `category`, counted from 1.
    fn rank(&self, category: usize, value: Value) -> impl Fn(&Grid) -> f64 + use<> {
        let ranks = self.columns[category].iter().copied().unique().collect_vec();
        move |grid| {
            ranks.iter().position(|&other| other == holder(grid, value)[category]).unwrap() as f64 + 1.0
        }
    }

    /// Halves and their products are exact as floats.
    fn factor(&self, rng: &mut Rng, depth: u32) -> (String, Reading<f64>) {
        let (value, category, n) = (self.unique(rng), rng.usize(..2), f64::from(rng.i32(-2..8)) / 2.0);
        match rng.usize(..if depth == 0 { 3 } else { 8 }) {
            0 => reading(n.to_string(), move |_| n),
            1 => reading(format!("{}({value})", CATEGORIES[category]), self.rank(category, value)),
            2 => reading(format!("price({value})"), move |grid| holder(grid, value)[2][1..].parse().unwrap()),
            form => {
                let [(a, x), (b, y), (c, z)] = [depth - 1, 0, 0].map(|depth| self.factor(rng, depth));
                let modulus = pick(rng, &[2.0, -3.0, 1.5]);
                match form {
                    3 => reading(format!("abs({a} - {b})"), move |g| (x(g) - y(g)).abs()),
                    4 => reading(format!("({a} + {b} * {c})"), move |g| x(g) + y(g) * z(g)),
                    5 => reading(format!("({a} - {b} - {c})"), move |g| x(g) - y(g) - z(g)),
                    6 => reading(format!("-{a}"), move |g| -x(g)),
                    _ => {
                        reading(format!("({b} + {a} % {modulus})"), move |g| y(g) + x(g).rem_euclid(modulus))
                    }
                }
            }
        }
    }

    fn simple(&self, rng: &mut Rng) -> Clue {
        let [a, b, c] = [(); 3].map(|()| self.unique(rng));
        let [x, y] = [(); 2].map(|()| pick(rng, &self.columns.concat()));
        // Either side may be the one that repeats.
        let [p, q, r, s] = if rng.bool() { [a, b, x, y] } else { [x, y, a, b] };
        let is = pick(rng, &["is", "has a", "uses the"]);
        let (not, negated) = pick(rng, &[("", false), (" not", true)]);
        let both = |g: &Grid, a, b| count(g, a, b) > 0;
        let lacking = move |g: &Grid| count(g, x, x) - count(g, x, y);
        let matching = move |g: &Grid| if negated { lacking(g) } else { count(g, x, y) };
        match rng.usize(..13) {
            0 => reading(format!("{p} {is} {r}"), move |g| both(g, p, r)),
            1 => reading(format!("{p} is not {r}"), move |g| !both(g, p, r)),
            2 => reading(format!("{p} is either {r} or {s}"), move |g| both(g, p, r) != both(g, p, s)),
            3 => reading(format!("neither {p} nor {q} {is} {r}"), move |g| !both(g, p, r) && !both(g, q, r)),
            4 => reading(format!("of {p} and {q}, one is {r} and the other is {s}"), move |g| {
                let mut pairs = g.iter().permutations(2);
                let fits = |rows: &[&Vec<Value>], a, b| rows[0].contains(&a) && rows[1].contains(&b);
                pairs.any(|rows| fits(&rows, p, q) && (fits(&rows, r, s) || fits(&rows, s, r)))
            }),
            5 => {
                let (word, allowed) = pick(rng, &[("no", 0..=0), ("some", 1..=99)]);
                reading(format!("{word} {x} is{not} {y}"), move |g| allowed.contains(&matching(g)))
            }
            6 => reading(format!("every {x} is{not} {y}"), move |g| matching(g) == count(g, x, x)),
            7 => {
                let (words, allowed) = quantity(rng);
                reading(format!("{words} {x} are{not} {y}"), move |g| allowed.contains(&matching(g)))
            }
            8 => {
                let (category, values) = (rng.usize(..3), [x, a, y][..rng.usize(1..=3)].to_vec());
                reading(format!("different {} ({})", CATEGORIES[category], values.join(", ")), move |g| {
                    iproduct!(g, &values)
                        .filter(|(row, value)| row.contains(value))
                        .map(|(row, _)| row[category])
                        .all_unique()
                })
            }
            9 | 10 => {
                let [(left, x), (right, y)] = [2, 0].map(|depth| self.factor(rng, depth));
                let sign = pick(rng, &["=", "!=", "<", "<=", ">", ">="]);
                reading(format!("{left} {sign} {right}"), move |g| match sign {
                    "!=" => x(g) != y(g),
                    _ => sign.contains(if x(g) < y(g) {
                        '<'
                    } else if x(g) > y(g) {
                        '>'
                    } else {
                        '='
                    }),
                })
            }
            _ => {
                let word = pick(rng, &["before", "after", "just before", "just after", "next to", "between"]);
                let verb = if negated { " is not" } else { pick(rng, &["", " is"]) };
                let end = if word == "between" { format!(" and {c}") } else { String::new() };
                let ranks = [a, b, c].map(|value| self.rank(self.order, value));
                reading(format!("{a}{verb} {word} {b}{end}"), move |g| {
                    let [a, b, c] = ranks.each_ref().map(|rank| rank(g));
                    let holds = match word {
                        "before" => a < b,
                        "after" => a > b,
                        "just before" => a + 1.0 == b,
                        "just after" => a == b + 1.0,
                        "next to" => (a - b).abs() == 1.0,
                        _ => b.min(c) < a && a < b.max(c),
                    };
                    holds != negated
                })
            }
        }
    }

    /// A statement that can stand beside any connective.
    fn operand(&self, rng: &mut Rng, depth: u32) -> Clue {
        if depth == 0 || rng.bool() {
            return self.simple(rng);
        }
        let [(a, x), (b, y), (c, z)] = [(); 3].map(|()| self.operand(rng, depth - 1));
        match rng.usize(..7) {
            0 => reading(format!("not {a}"), move |g| !x(g)),
            1 => reading(format!("({a} or {b} and {c})"), move |g| x(g) || y(g) && z(g)),
            2 => reading(format!("(not {a} and {b} or {c})"), move |g| !x(g) && y(g) || z(g)),
            3 => reading(format!("(if {a} then {b} and {c})"), move |g| !x(g) || y(g) && z(g)),
            4 => reading(format!("({a} xor {b})"), move |g| x(g) != y(g)),
            5 => reading(format!("({a} iff {b})"), move |g| x(g) == y(g)),
            _ => {
                let (words, allowed) = quantity(rng);
                reading(format!("{words} of ({a}, {b}, {c})"), move |g| {
                    allowed.contains(&[&x, &y, &z].iter().filter(|part| part(g)).count())
                })
            }
        }
    }
}
