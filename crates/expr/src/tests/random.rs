//! Random expressions, each as text with only the brackets that Python needs, and as a closure for its meaning.

use std::rc::Rc;

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::number::Number;

use super::reference::{Object, call, int};

/// The last entry of a name counts.
pub type Scope = Vec<(&'static str, Object)>;

/// `None` stands for an exception.
type Meaning = dyn Fn(&Scope) -> Option<Object>;

#[derive(Clone)]
pub struct Sample {
    pub text: String,
    rank: u8,
    pub value: Rc<Meaning>,
}

const CONDITIONAL: u8 = 0;
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const SIGN: u8 = 7;
const POWER: u8 = 8;
const ATOM: u8 = 9;

fn sample(text: String, rank: u8, value: impl Fn(&Scope) -> Option<Object> + 'static) -> Sample {
    Sample { text, rank, value: Rc::new(value) }
}

fn variable(name: &'static str) -> Sample {
    sample(name.into(), ATOM, move |scope| Some(scope.iter().rfind(|entry| entry.0 == name)?.1.clone()))
}

fn constant(text: &str, value: Object) -> Sample {
    sample(text.into(), if text.starts_with('-') { SIGN } else { ATOM }, move |_| Some(value.clone()))
}

/// All of `parts` are evaluated, in order.
fn strict(
    text: String,
    rank: u8,
    parts: Vec<Sample>,
    combine: impl Fn(&[Object]) -> Option<Object> + 'static,
) -> Sample {
    sample(text, rank, move |scope| {
        combine(&parts.iter().map(|part| (part.value)(scope)).collect::<Option<Vec<_>>>()?)
    })
}

fn function(name: &'static str, parts: Vec<Sample>) -> Sample {
    let text = match (name, &parts[..]) {
        ("count" | "index", [list, item]) => format!("{}.{name}({})", list.at(ATOM), item.text),
        ("repeat", [list, times]) => format!("product({}, repeat={})", list.text, times.text),
        _ => format!("{name}({})", parts.iter().map(|part| &part.text).join(", ")),
    };
    strict(text, ATOM, parts, move |values| call(name, values))
}

fn binary(a: Sample, operator: &'static str, b: Sample) -> Sample {
    let (rank, left, right) = match operator {
        "+" | "-" => (SUM, SUM, PRODUCT),
        "**" => (POWER, ATOM, SIGN),
        _ => (PRODUCT, PRODUCT, SIGN),
    };
    let text = format!("{} {operator} {}", a.at(left), b.at(right));
    strict(text, rank, vec![a, b], move |values| values[0].operate(operator, &values[1]))
}

fn slice(list: Sample, bounds: [Option<i128>; 3]) -> Sample {
    let text = bounds.iter().map(|bound| bound.map(|bound| bound.to_string()).unwrap_or_default()).join(":");
    strict(format!("{}[{text}]", list.at(ATOM)), ATOM, vec![list], move |values| values[0].slice(bounds))
}

impl Sample {
    fn at(&self, rank: u8) -> String {
        if self.rank < rank { format!("({})", self.text) } else { self.text.clone() }
    }
}

pub struct Generator {
    pub rng: Rng,
    /// The names of the numbers in scope. The one list is `row`.
    pub numbers: Vec<&'static str>,
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn small(&mut self, low: i128, high: i128) -> Sample {
        let value = self.rng.i128(low..=high);
        constant(&value.to_string(), int(value))
    }

    pub fn any(&mut self, depth: u32) -> Sample {
        if self.rng.bool() { self.scalar(depth) } else { self.list(depth) }
    }

    /// Mostly a number or a truth.
    pub fn scalar(&mut self, depth: u32) -> Sample {
        let below = depth.saturating_sub(1);
        match self.rng.u32(if depth == 0 { 0..5 } else { 0..24 }) {
            0 | 1 => variable(self.pick(&self.numbers.clone())),
            2 | 3 => self.small(-4, 7),
            4 if self.rng.bool() => constant("0.25", Object::Number(Number::new(1, 4))),
            4 => constant("True", Object::Bool(true)),
            5..=10 => {
                binary(self.scalar(below), self.pick(&["+", "-", "*", "/", "//", "%"]), self.scalar(below))
            }
            11 => binary(self.scalar(below.min(1)), "**", self.small(-2, 3)),
            12 => {
                let a = self.scalar(below);
                strict(format!("-{}", a.at(SIGN)), SIGN, vec![a], |values| int(0).operate("-", &values[0]))
            }
            13 => {
                let a = self.any(below);
                strict(format!("not {}", a.at(NOT)), NOT, vec![a], |values| {
                    Some(Object::Bool(!values[0].is_true()))
                })
            }
            14 => {
                let ((word, rank), a, b) =
                    (self.pick(&[("or", OR), ("and", AND)]), self.scalar(below), self.scalar(below));
                sample(format!("{} {word} {}", a.at(rank), b.at(rank + 1)), rank, move |scope| {
                    let first = (a.value)(scope)?;
                    if first.is_true() == (word == "or") { Some(first) } else { (b.value)(scope) }
                })
            }
            15 => {
                let (a, condition, b) = (self.scalar(below), self.any(below), self.scalar(below));
                sample(
                    format!("{} if {} else {}", a.at(OR), condition.at(OR), b.text),
                    CONDITIONAL,
                    move |scope| {
                        (if (condition.value)(scope)?.is_true() { &a.value } else { &b.value })(scope)
                    },
                )
            }
            16 | 17 => self.comparison(below),
            18 => {
                let (list, index) = (self.list(below), self.small(-3, 2));
                strict(format!("{}[{}]", list.at(ATOM), index.text), ATOM, vec![list, index], |values| {
                    values[0].at(&values[1])
                })
            }
            19 => function(self.pick(&["abs", "sign", "isqrt"]), vec![self.scalar(below)]),
            20 => function(self.pick(&["len", "sum", "min", "max", "any", "all"]), vec![self.list(below)]),
            21 => function(
                self.pick(&["min", "max"]),
                (0..self.rng.u32(2..4)).map(|_| self.scalar(below)).collect(),
            ),
            22 => function(self.pick(&["count", "count", "index"]), vec![self.list(below), self.any(0)]),
            _ => {
                let name = self.pick(&["sum", "any", "all", "max"]);
                self.comprehension(Some(name), below)
            }
        }
    }

    fn comparison(&mut self, depth: u32) -> Sample {
        let (first, mut rest) =
            (if self.rng.u32(..4) == 0 { self.list(depth) } else { self.scalar(depth) }, Vec::new());
        for _ in 0..self.rng.u32(1..3) {
            let relation = self.pick(&["==", "!=", "<", "<=", ">", ">=", "in", "not in"]);
            let is_list = relation.ends_with("in") || self.rng.u32(..4) == 0;
            rest.push((relation, if is_list { self.list(depth) } else { self.scalar(depth) }));
        }
        let text = rest
            .iter()
            .fold(first.at(SUM), |text, (relation, next)| format!("{text} {relation} {}", next.at(SUM)));
        sample(text, COMPARISON, move |scope| {
            let mut left = (first.value)(scope)?;
            for (relation, right) in &rest {
                let right = (right.value)(scope)?;
                if !left.relates(relation, &right)? {
                    return Some(Object::Bool(false));
                }
                left = right;
            }
            Some(Object::Bool(true))
        })
    }

    /// Of at most three items, for what multiplies them.
    fn short(&mut self, depth: u32) -> Sample {
        slice(self.list(depth), [None, Some(3), None])
    }

    fn list(&mut self, depth: u32) -> Sample {
        let below = depth.saturating_sub(1);
        match self.rng.u32(if depth == 0 { 0..4 } else { 0..18 }) {
            0 | 1 => variable("row"),
            2 if self.rng.bool() => {
                let text = self.pick(&["", "a", "ab", "abab", "ba"]);
                constant(&format!("'{text}'"), Object::Text(text.into()))
            }
            2 | 3 => function("range", (0..self.rng.u32(1..4)).map(|_| self.small(-3, 5)).collect()),
            4..=6 => {
                let items = (0..self.rng.u32(..4)).map(|_| self.scalar(below)).collect_vec();
                let text = items.iter().map(|item| format!("{}, ", item.text)).join("");
                let text = if self.rng.bool() {
                    format!("({text})")
                } else {
                    format!("[{}]", text.trim_end_matches(", "))
                };
                strict(text, ATOM, items, |values| Some(Object::List(values.to_vec())))
            }
            7 => binary(self.list(below), "+", self.list(below)),
            8 => binary(self.list(below), "*", self.small(-1, 2)),
            9 | 10 => {
                slice(self.list(below), [(); 3].map(|()| self.rng.bool().then(|| self.rng.i128(-5..=5))))
            }
            11 => function(self.pick(&["sorted", "enumerate"]), vec![self.list(below)]),
            12 => function(self.pick(&["zip", "product"]), vec![self.short(below), self.short(below)]),
            13 => function(
                self.pick(&["permutations", "combinations", "repeat"]),
                vec![self.short(below), self.small(-1, 3)],
            ),
            14 => function("subsets", vec![self.short(below)]),
            _ => self.comprehension(None, below),
        }
    }

    /// In square brackets, or bare in a call. Its variables may hide others.
    fn comprehension(&mut self, call_of: Option<&'static str>, depth: u32) -> Sample {
        let (before, mut loops) = (self.numbers.len(), Vec::new());
        // In Python a later loop's variable already hides its namesake in the earlier loops' conditions.
        for names in [&["i", "x"][..], &[["k", "l", "m", "n"][depth as usize % 4]]]
            .into_iter()
            .take(self.rng.usize(1..3))
        {
            let (mut targets, mut source) = (vec![self.pick(names)], self.short(depth));
            if loops.is_empty() && self.rng.u32(..4) == 0 {
                targets.push("j");
                source = match self.rng.bool() {
                    true => function("enumerate", vec![source]),
                    false => function("zip", vec![source, self.list(depth)]),
                };
            }
            self.numbers.extend(&targets);
            loops.push((targets, source, self.rng.bool().then(|| self.scalar(depth))));
        }
        let element = self.scalar(depth);
        self.numbers.truncate(before);
        let text = loops.iter().fold(element.text.clone(), |text, (targets, source, condition)| {
            let condition = condition.as_ref().map(|condition| format!(" if {}", condition.at(OR)));
            format!("{text} for {} in {}{}", targets.join(", "), source.at(OR), condition.unwrap_or_default())
        });
        let text = call_of.map_or_else(|| format!("[{text}]"), |name| format!("{name}({text})"));
        sample(text, ATOM, move |scope| {
            let mut elements = Vec::new();
            let decides = |element: &Object| call_of == Some(if element.is_true() { "any" } else { "all" });
            let whole = run(&loops, &element, scope, &mut elements);
            let enough = elements.iter().any(decides);
            let list = (whole.is_some() || enough).then_some(Object::List(elements))?;
            call_of.map_or(Some(list.clone()), |name| call(name, &[list]))
        })
    }
}

type Loop = (Vec<&'static str>, Sample, Option<Sample>);

/// Gathers elements until the first exception.
fn run(loops: &[Loop], element: &Sample, scope: &Scope, elements: &mut Vec<Object>) -> Option<()> {
    let [(targets, source, condition), inner @ ..] = loops else {
        return (element.value)(scope).map(|value| elements.push(value));
    };
    for item in (source.value)(scope)?.items()? {
        let values = if targets.len() == 1 { vec![item] } else { item.items()? };
        let scope = scope.iter().cloned().chain(targets.iter().copied().zip(values)).collect();
        if condition.as_ref().map_or(Some(true), |condition| Some((condition.value)(&scope)?.is_true()))? {
            run(inner, element, &scope, elements)?;
        }
    }
    Some(())
}
