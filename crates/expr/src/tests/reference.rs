//! Python's values and operations in the plainest form. `None` stands for an exception.

use std::cmp::Ordering;

use itertools::Itertools;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};
use oddball_base::number::Number;

use super::super::Datum;

#[derive(Clone, Debug)]
pub enum Object {
    Number(Number),
    Bool(bool),
    Text(String),
    List(Vec<Object>),
}
use Object::{Bool, List, Text};

pub fn int(int: i128) -> Object {
    Object::Number(int.into())
}

impl Object {
    pub fn datum(&self) -> Datum {
        match self {
            &Self::Number(number) => number.into(),
            &Bool(holds) => Datum::Bool(holds),
            Text(text) => Datum::Name(text.as_str().into()),
            List(items) => Datum::List(items.iter().map(Self::datum).collect()),
        }
    }

    fn number(&self) -> Option<Number> {
        match *self {
            Self::Number(number) => Some(number),
            Bool(holds) => Some(i128::from(holds).into()),
            _ => None,
        }
    }

    pub fn whole(&self) -> Option<i128> {
        self.number().filter(Number::is_integer).map(|number| number.to_integer())
    }

    pub fn items(&self) -> Option<Vec<Object>> {
        match self {
            Text(text) => Some(text.chars().map(|letter| Text(letter.into())).collect()),
            List(items) => Some(items.clone()),
            _ => None,
        }
    }

    /// A sequence of this one's type.
    fn with(&self, items: Vec<Object>) -> Object {
        let letter = |item: &Object| if let Text(letter) = item { letter.clone() } else { unreachable!() };
        if matches!(self, Text(_)) { Text(items.iter().map(letter).collect()) } else { List(items) }
    }

    pub fn is_true(&self) -> bool {
        self.items().map_or_else(|| self.number() != Some(0.into()), |items| !items.is_empty())
    }

    fn equals(&self, other: &Self) -> bool {
        self.order(other) == Some(Ordering::Equal)
    }

    fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Text(a), Text(b)) => Some(a.cmp(b)),
            (List(a), List(b)) => a
                .iter()
                .zip(b)
                .find(|(a, b)| !a.equals(b))
                .map_or(Some(a.len().cmp(&b.len())), |(a, b)| a.order(b)),
            _ => Some(self.number()?.cmp(&other.number()?)),
        }
    }

    pub fn relates(&self, relation: &str, other: &Self) -> Option<bool> {
        Some(match (relation, self, other) {
            ("==", ..) => self.equals(other),
            ("!=", ..) => !self.equals(other),
            ("in", Text(part), Text(whole)) => whole.contains(part),
            ("in", _, List(items)) => items.iter().any(|item| item.equals(self)),
            ("in", ..) => return None,
            ("not in", ..) => !self.relates("in", other)?,
            _ => relation.contains(match self.order(other)? {
                Ordering::Less => '<',
                Ordering::Equal => '=',
                Ordering::Greater => '>',
            }),
        })
    }

    pub fn operate(&self, operator: &str, other: &Self) -> Option<Object> {
        match (operator, self, other) {
            ("+", Text(_), Text(_)) | ("+", List(_), List(_)) => {
                return Some(self.with([self.items()?, other.items()?].concat()));
            }
            ("*", list @ (Text(_) | List(_)), times) | ("*", times, list @ (Text(_) | List(_))) => {
                return Some(list.with(vec![list.items()?; times.whole()?.max(0) as usize].concat()));
            }
            _ => {}
        }
        let (a, b) = (self.number()?, other.number()?);
        let floor = || Some(a.checked_div(&b)?.floor());
        Some(Object::Number(match operator {
            "+" => a.checked_add(&b)?,
            "-" => a.checked_sub(&b)?,
            "*" => a.checked_mul(&b)?,
            "/" => a.checked_div(&b)?,
            "//" => floor()?,
            "%" => a - b * floor()?,
            _ => {
                let power =
                    (0..other.whole()?.abs()).try_fold(Number::from(1), |power, _| power.checked_mul(&a))?;
                if b < 0.into() { Number::from(1).checked_div(&power)? } else { power }
            }
        }))
    }

    pub fn at(&self, index: &Self) -> Option<Object> {
        let items = self.items()?;
        let found = items.iter().zip(0..).chain(items.iter().rev().zip((1..).map(|back| -back)));
        found.into_iter().find(|&(_, place)| Some(place) == index.whole()).map(|(item, _)| item.clone())
    }

    pub fn slice(&self, [start, stop, step]: [Option<i128>; 3]) -> Option<Object> {
        let (items, step) = (self.items()?, step.unwrap_or(1));
        let place = |bound: i128| if bound < 0 { bound + items.len() as i128 } else { bound };
        let mut indices = (0..items.len() as i128).collect_vec();
        indices.sort_by_key(|index| index * step);
        indices.retain(|index| start.is_none_or(|start| (index - place(start)) * step >= 0));
        indices.retain(|index| stop.is_none_or(|stop| (index - place(stop)) * step < 0));
        let stride = Some(step.unsigned_abs() as usize).filter(|&stride| stride > 0)?;
        Some(self.with(indices.iter().step_by(stride).map(|&index| items[index as usize].clone()).collect()))
    }
}

/// Every list of one item from each pool, the last changing fastest.
fn product(pools: &[Vec<Object>]) -> Vec<Vec<Object>> {
    pools.iter().fold(vec![Vec::new()], |rows, pool| {
        rows.iter()
            .flat_map(|row| pool.iter().map(|item| [row.clone(), vec![item.clone()]].concat()))
            .collect()
    })
}

/// The lists of `width` places in `pool` that `keeps` accepts.
fn picks(pool: &Object, width: i128, keeps: fn(&[i128]) -> bool) -> Option<Vec<Object>> {
    let places = (0..pool.items()?.len() as i128).map(int).collect_vec();
    let rows = product(&vec![places; width.try_into().ok()?]).into_iter();
    let rows = rows.filter(|row| keeps(&row.iter().flat_map(Object::whole).collect_vec()));
    rows.map(|row| row.iter().map(|place| pool.at(place)).collect::<Option<_>>().map(List)).collect()
}

pub fn call(function: &str, arguments: &[Object]) -> Option<Object> {
    let pools = || arguments.iter().map(Object::items).collect::<Option<Vec<_>>>();
    let rising: fn(&[i128]) -> bool = |places| places.is_sorted_by(|a, b| a < b);
    Some(match (function, arguments) {
        ("abs", [a]) => Object::Number(a.number()?.max(-a.number()?)),
        ("sign", [a]) => int(a.number()?.numer().signum()),
        ("isqrt", [a]) => int((0..=a.whole()?).take_while(|root| Some(root * root) <= a.whole()).last()?),
        ("len", [a]) => int(a.items()?.len() as i128),
        ("min" | "max", [a]) => call(function, &a.items()?.into_iter().chain(a.at(&int(0))).collect_vec())
            .filter(|_| a.is_true())?,
        ("min" | "max", [first, rest @ ..]) => {
            let relation = if function == "min" { "<" } else { ">" };
            rest.iter()
                .try_fold(first, |best, next| Some(if next.relates(relation, best)? { next } else { best }))?
                .clone()
        }
        ("sum", [a]) => a.items()?.iter().try_fold(int(0), |sum, item| sum.operate("+", item))?,
        ("any", [a]) => Bool(a.items()?.iter().any(Object::is_true)),
        ("all", [a]) => Bool(a.items()?.iter().all(Object::is_true)),
        ("sorted", [a]) => {
            List(a.items()?.into_iter().try_fold(Vec::new(), |mut sorted: Vec<Object>, item| {
                let before: Vec<bool> =
                    sorted.iter().map(|other| other.relates("<=", &item)).collect::<Option<_>>()?;
                sorted.insert(before.iter().filter(|&&is_before| is_before).count(), item);
                Some(sorted)
            })?)
        }
        ("range", [stop]) => call(function, &[int(0), stop.clone()])?,
        ("range", [start, stop]) => call(function, &[start.clone(), stop.clone(), int(1)])?,
        ("range", [start, stop, step]) => {
            let (start, stop, step) =
                (start.whole()?, stop.whole()?, step.whole().filter(|&step| step != 0)?);
            List((0..).map(|n| start + n * step).take_while(|n| (stop - n) * step > 0).map(int).collect())
        }
        ("zip", _) => {
            let pools = pools()?;
            List(
                (0..)
                    .map_while(|row| pools.iter().map(|pool| pool.get(row).cloned()).collect::<Option<_>>())
                    .map(List)
                    .collect(),
            )
        }
        ("enumerate", [a]) => {
            List(a.items()?.into_iter().zip(0..).map(|(item, n)| List(vec![int(n), item])).collect())
        }
        ("product", _) => List(product(&pools()?).into_iter().map(List).collect()),
        ("repeat", [a, times]) => call("product", &vec![a.clone(); times.whole()?.try_into().ok()?])?,
        ("permutations", [a, width]) => List(picks(a, width.whole()?, |places| places.iter().all_unique())?),
        ("combinations", [a, width]) => List(picks(a, width.whole()?, rising)?),
        ("subsets", [a]) => List(
            (0..=a.items()?.len() as i128)
                .map(|width| picks(a, width, rising))
                .collect::<Option<Vec<_>>>()?
                .concat(),
        ),
        ("count", [Text(whole), Text(part)]) => int(whole.matches(part).count() as i128),
        ("index", [Text(whole), Text(part)]) => int(whole.find(part)? as i128),
        ("count", [List(items), a]) => int(items.iter().filter(|item| item.equals(a)).count() as i128),
        ("index", [List(items), a]) => int(items.iter().position(|item| item.equals(a))? as i128),
        _ => return None,
    })
}
