//! Values count and are ordered by their place in the list. This finds where that is not what they say.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number::Number;
use oddball_base::source::Span;
use oddball_base::text::{fold, quote, some_of};

use super::grid::{Category, Grid};
use super::statement::{Operator, Statement, Term};

const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const MONTHS: &str = "january february march april may june july august september october november december";
const CARDINALS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred";
const ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth \
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth";

const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];
const ROMAN: &str = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx";

/// The numbers that a category's names stand for, such as 3 for `March` or `three`.
struct Series {
    numbers: Vec<i128>,
    /// After how many the names come round again.
    period: Option<i128>,
}

impl Series {
    fn of(grid: &Grid, category: &Category) -> Option<Self> {
        let names = category.items.clone().map(|item| fold(&grid.items[item].name)).collect_vec();
        let words = |name: &'_ str| name.split(|c: char| !c.is_alphabetic()).map(str::to_owned).collect_vec();
        let dates = |list: &str| {
            let place =
                |word: &String| list.split(' ').position(|full| word.len() > 2 && full.starts_with(word));
            let numbers = names.iter().map(|name| Some(words(name).iter().find_map(place)? as i128 + 1));
            Some(Self {
                numbers: numbers.collect::<Option<_>>()?,
                period: Some(list.split(' ').count() as i128),
            })
        };
        let number = |name: &String| {
            let place = |word: &String| {
                let place = [CARDINALS, ORDINALS]
                    .iter()
                    .find_map(|list| list.split(' ').position(|it| it == word))?;
                Some(if place > 20 { 10 * (place as i128 - 18) } else { place as i128 })
            };
            let add = |sum: i128, next| {
                if next == 100 { sum.max(1).saturating_mul(100) } else { sum.saturating_add(next) }
            };
            words(name).iter().filter_map(place).reduce(add)
        };
        let counts =
            || Some(Self { numbers: names.iter().map(number).collect::<Option<_>>()?, period: None });
        let roman = |name: &String| Some(ROMAN.split(' ').position(|it| it == name)? as i128 + 1);
        let numerals =
            || Some(Self { numbers: names.iter().map(roman).collect::<Option<_>>()?, period: None });
        dates(WEEKDAYS).or_else(|| dates(MONTHS)).or_else(counts).or_else(numerals)
    }

    fn steps(&self) -> impl Iterator<Item = i128> {
        let step = |(from, to): (&i128, &i128)| {
            self.period.map_or(to - from, |period| (to - from).rem_euclid(period))
        };
        self.numbers.iter().tuple_windows().map(step)
    }

    /// A week may start on any day, but does not come round twice. Two names may share a day.
    fn rises(&self) -> bool {
        self.steps().all(|step| step >= 0)
            && self.period.is_none_or(|period| self.steps().sum::<i128>() < period)
    }
}

fn names(grid: &Grid, category: &Category) -> impl Iterator<Item = String> + Clone {
    category.items.clone().map(|item| quote(&grid.items[item].name))
}

/// Whether a name is followed by one that differs only in a lower number, as `May 9` by `May 3`, or `3rd` by `1st`.
fn digits_fall(grid: &Grid, category: &Category) -> bool {
    let parts = |item: usize| {
        let name = &grid.items[item].name;
        let (before, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let (digits, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(rest.len()));
        let numbers: Vec<u64> = digits.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let after = if ORDINAL_ENDINGS.contains(&after) { "" } else { after };
        (!after.contains(char::is_numeric)).then_some(((before, after), numbers))
    };
    category.items.clone().map(parts).tuple_windows().any(|(one, next)| {
        // A clock comes round to 1 after 11 or 12, and to 0 after 23.
        let comes_round = |from: &[u64], to: &[u64]| [11, 12, 23].contains(&from[0]) && to[0] < 6;
        one.zip(next)
            .is_some_and(|(one, next)| one.0 == next.0 && one.1 > next.1 && !comes_round(&one.1, &next.1))
    })
}

/// The error for an `order` whose values say that they do not rise.
pub fn disorder(grid: &Grid, span: Span) -> Option<Diagnostic> {
    let category = &grid.categories[grid.order?];
    let rises = match category.unit {
        Some(_) => category.amounts.is_sorted(),
        None => {
            Series::of(grid, category).is_none_or(|series| series.rises()) && !digits_fall(grid, category)
        }
    };
    let message = format!(
        "the values of {} are not listed rising, and `before` goes by the list",
        quote(&category.name)
    );
    let hint = "list them from the lowest or earliest; if this order is meant, give them `amounts` that rise";
    (!rises).then(|| Diagnostic::new(Code::BadClue, message).at(span).hint(hint))
}

/// An error for each category that these statements count by rank, though its names say other numbers.
pub fn miscounts<'s>(
    grid: &Grid,
    statements: impl IntoIterator<Item = (&'s Statement, Span)>,
) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (statement, span) in statements {
        for leaf in statement.leaves() {
            let Statement::Compare(left, _, right) = leaf else { continue };
            for term in leaf.terms() {
                if let Term::Of { category, by_rank: false, .. } = *term
                    && !ranks_serve(grid, category, left, right)
                {
                    found.push((category, span));
                }
            }
        }
    }
    let error = |(category, span): (usize, Span)| {
        let category = &grid.categories[category];
        let ranks =
            some_of(names(grid, category).zip(1..).map(|(name, rank)| format!("{name} as {rank}")), 3);
        let message = format!("this would count the values of {} by rank: {ranks}", quote(&category.name));
        let setting = quote(format!("amounts: {{{}: [...]}}", category.name));
        let hint = format!("add {setting}, with the number that each value stands for");
        Diagnostic::new(Code::BadClue, message).at(span).hint(hint)
    };
    found.into_iter().unique_by(|&(category, _)| category).map(error).collect()
}

/// Whether a comparison says the same of the ranks as of the numbers that the names stand for.
fn ranks_serve(grid: &Grid, number: usize, left: &Term, right: &Term) -> bool {
    let category = &grid.categories[number];
    if category.unit.is_some() {
        return true;
    }
    if names(grid, category).any(|name| name.contains(char::is_numeric)) {
        // `1st` and `House 1` are their ranks.
        let stem = |(name, rank): (String, u32)| {
            let (before, after) = name.split_once(&rank.to_string())?;
            let after = ORDINAL_ENDINGS.iter().find_map(|ending| after.strip_prefix(ending)).unwrap_or(after);
            Some(format!("{before}{after}")).filter(|stem| !stem.contains(char::is_numeric))
        };
        return matches!(names(grid, category).zip(1..).map(stem).all_equal_value(), Ok(Some(_)));
    }
    let Some(series) = Series::of(grid, category) else { return true };
    let is_own = |term: &Term| matches!(term, Term::Of { category, .. } if *category == number);
    let is_difference =
        slope(left, number).is_some_and(|slope_left| Some(slope_left) == slope(right, number));
    is_own(left) && is_own(right) && series.rises()
        || series.steps().all(|step| step == 1) && (series.numbers[0] == 1 || is_difference)
}

/// By how much a term grows if each value of `category` grows by 1; `None` if that depends on the values.
fn slope(term: &Term, category: usize) -> Option<Number> {
    let flat = |term| slope(term, category).filter(|slope| *slope == 0.into());
    match term {
        Term::Constant(_) | Term::Measure(..) => Some(0.into()),
        Term::Of { category: own, .. } => Some(i128::from(*own == category).into()),
        Term::Abs(inner) => flat(inner),
        Term::Apply(left, operator @ (Operator::Add | Operator::Subtract), right) => {
            Some(operator.apply(slope(left, category)?, slope(right, category)?))
        }
        Term::Apply(left, _, right) => flat(left).and(flat(right)),
    }
}
