//! Reads the statements that hold no other statement.

use std::ops::RangeInclusive;

use oddball_base::text::quote;

use super::grid::Item;
use super::parser::{Parser, can_follow, list};
use super::statement::{Comparison, Operator, Statement, Term};
use super::words::{Miss, Read, after, after_any, expect};

const VERBS: [&str; 6] = ["is", "are", "has", "have", "uses", "use"];
const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// `exactly 2`, `at least 2` or `at most 2`.
pub fn quantity(text: &str) -> Option<(RangeInclusive<usize>, &str)> {
    let (form, rest) = ["exactly", "at least", "at most"]
        .iter()
        .enumerate()
        .find_map(|(form, words)| Some((form, after(text, words)?.trim_start())))?;
    let (digits, after_digits) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let spelt = || NUMBERS.iter().enumerate().find_map(|(number, word)| Some((number, after(rest, word)?)));
    let (number, rest) =
        digits.parse::<u32>().ok().map(|number| (number as usize, after_digits)).or_else(spelt)?;
    Some(([number..=number, number..=usize::MAX, 0..=number][form].clone(), rest))
}

impl Parser<'_> {
    /// A reading for each form that can start the text.
    pub fn simple_readings<'t>(self, text: &'t str) -> Vec<Read<'t, Statement>> {
        let quantified = [("no", 0..=0), ("some", 1..=usize::MAX)]
            .into_iter()
            .find_map(|(word, allowed)| Some((allowed, after(text, word)?)));
        let readings = [
            Some(self.about_subject(text)),
            quantified.or_else(|| quantity(text)).map(|(allowed, rest)| self.counted(rest, Some(allowed))),
            after(text, "every").map(|rest| self.counted(rest, None)),
            after(text, "neither").map(|rest| self.neither(text, rest)),
            after(text, "of").map(|rest| self.one_and_the_other(text, rest)),
            after(text, "different").map(|rest| self.different(rest)),
            self.starts_a_term(text).then(|| self.comparison(text)),
        ];
        readings.into_iter().flatten().collect()
    }

    /// A value, perhaps after an article. Where both fit, as in `a club` beside a value `A`, the longer wins.
    pub fn noun<'t>(self, text: &'t str) -> Read<'t, Item> {
        match (self.grid.item(text), after_any(text, &["a", "an", "the"]).map(|rest| self.grid.item(rest))) {
            (Ok(bare), Some(Ok(other))) => Ok(if other.1.len() < bare.1.len() { other } else { bare }),
            (Err(bare), Some(other)) => other.map_err(|other| bare.or(other)),
            (bare, _) => bare,
        }
    }

    /// Whether a value starts `text` and could be the last words of a statement.
    fn ends_with_noun(self, text: &str) -> bool {
        self.noun(text).is_ok_and(|(_, rest)| can_follow(rest))
    }

    /// A verb, and whether `not` follows it, other than as the start of a value.
    fn verb(self, text: &str) -> Read<'_, bool> {
        let hint = "write `is`, `is not`, `has`, `before`, `after`, `next to` or `between`";
        let plain = after_any(text, &VERBS).ok_or_else(|| Miss::expected("a verb", text, hint))?;
        match after(plain, "not") {
            Some(rest) if !self.ends_with_noun(plain) => Ok((true, rest)),
            Some(rest) if self.ends_with_noun(rest) => Err(Miss::wrong(
                plain,
                self.noun(rest)?.1,
                "this can be read in two ways",
                "put the value in quotes",
            )),
            _ => Ok((false, plain)),
        }
    }

    /// A value that names one entity.
    pub fn unique<'t>(self, text: &'t str) -> Read<'t, Item> {
        let (item, rest) = self.noun(text)?;
        if self.grid.is_unique(item) {
            return Ok((item, rest));
        }
        let message = format!(
            "several entities are {}, so this could mean any of them",
            quote(&self.grid.items[item].name)
        );
        Err(Miss::wrong(text, rest, message, "use a value that occurs once"))
    }

    /// `A is B`, for the words from `start` to `rest`.
    fn both<'t>(self, a: Item, b: Item, start: &'t str, rest: &'t str) -> Result<Statement, Miss<'t>> {
        if self.grid.is_unique(a) || self.grid.is_unique(b) {
            return Ok(Statement::Both(a, b));
        }
        let (a, b) = (self.grid.spell(a), self.grid.spell(b));
        let message =
            format!("both {} and {} occur more than once, so this needs a quantifier", quote(&a), quote(&b));
        Err(Miss::wrong(
            start,
            rest,
            message,
            format!("write `some {a} is {b}`, `every {a} is {b}` or `no {a} is {b}`"),
        ))
    }

    fn about_subject<'t>(self, start: &'t str) -> Read<'t, Statement> {
        let (subject, text) = self.noun(start)?;
        let verb = self.verb(text);
        let (negated, text) = verb.clone().unwrap_or((false, text));
        let is_plain = |rest: &str| {
            verb.is_ok() && self.noun(text).is_ok_and(|(_, end)| end.len() <= rest.len() && can_follow(end))
        };
        let (statement, rest) = match (self.relation(start, text), after(text, "either")) {
            (Some(Ok(relation)), _) if !is_plain(relation.1) => relation,
            (Some(Err(miss)), _) if !is_plain(text) => return Err(miss),
            (_, Some(text)) if verb.is_ok() && !is_plain(text) => {
                let (x, rest) = self.noun(text)?;
                let (y, rest) = self.noun(expect(rest, "or")?)?;
                if negated {
                    let hint = "write `A is not X and A is not Y`, or `not (A is either X or Y)`";
                    return Err(Miss::wrong(start, rest, "this can be read in two ways", hint));
                }
                (
                    Statement::Tally(
                        1..=1,
                        vec![self.both(subject, x, start, rest)?, self.both(subject, y, start, rest)?],
                    ),
                    rest,
                )
            }
            _ => {
                let (object, rest) = verb.and_then(|_| self.noun(text))?;
                (self.both(subject, object, start, rest)?, rest)
            }
        };
        Ok((statement.negated_if(negated), rest))
    }

    /// `before B` and the like, if such words start `text`. The subject is at `start`.
    fn relation<'t>(self, start: &'t str, text: &'t str) -> Option<Read<'t, Statement>> {
        let words = ["just before", "just after", "before", "after", "next to", "between"];
        let (word, rest) = words.into_iter().find_map(|word| Some((word, after(text, word)?)))?;
        let read = || {
            let hint = "add a setting such as `order: position`";
            let category = self.grid.order.ok_or_else(|| {
                Miss::wrong(text, rest, format!("`{word}` needs the setting `order`"), hint)
            })?;
            let rank = |text| {
                self.unique(text).map(|(item, rest)| (Term::Of { category, item, by_rank: true }, rest))
            };
            let ((a, _), (b, rest)) = (rank(start)?, rank(rest)?);
            let less = |a: &Term, b: &Term| Statement::Compare(a.clone(), Comparison::LESS, b.clone());
            let gap = |a: &Term, b: &Term| {
                Term::Apply(Box::new(b.clone()), Operator::Subtract, Box::new(a.clone()))
            };
            let is_one = |term| Statement::Compare(term, Comparison::EQUAL, Term::Constant(1.into()));
            Ok(match word {
                "before" => (less(&a, &b), rest),
                "after" => (less(&b, &a), rest),
                "just before" => (is_one(gap(&a, &b)), rest),
                "just after" => (is_one(gap(&b, &a)), rest),
                "next to" => (is_one(Term::Abs(Box::new(gap(&a, &b)))), rest),
                _ => {
                    let (c, rest) = rank(expect(rest, "and")?)?;
                    let rising = |low, high| Statement::all(vec![less(low, &a), less(&a, high)]);
                    (Statement::any(vec![rising(&b, &c), rising(&c, &b)]), rest)
                }
            })
        };
        Some(read())
    }

    /// `A is B` after a quantifier; `None` stands for `every`.
    fn counted<'t>(self, text: &'t str, allowed: Option<RangeInclusive<usize>>) -> Read<'t, Statement> {
        let (subject, rest) = self.noun(text)?;
        let (negated, rest) = self.verb(rest)?;
        let (object, rest) = self.noun(rest)?;
        let all = self.grid.items[subject].count;
        let (least, most) = allowed.map_or((all, all), RangeInclusive::into_inner);
        // So many lack it exactly when the others have it. More than all cannot lack it.
        let allowed = match all.checked_sub(least) {
            _ if !negated => least..=most,
            Some(with) => all.saturating_sub(most)..=with,
            None => all + 1..=all + 1,
        };
        Ok((Statement::Count { subject, object, allowed }, rest))
    }

    fn neither<'t>(self, start: &'t str, text: &'t str) -> Read<'t, Statement> {
        let (a, rest) = self.noun(text)?;
        let (b, rest) = self.noun(expect(rest, "nor")?)?;
        let (object, rest) = self.predicate(rest)?;
        Ok((
            Statement::Tally(
                0..=0,
                vec![self.both(a, object, start, rest)?, self.both(b, object, start, rest)?],
            ),
            rest,
        ))
    }

    fn one_and_the_other<'t>(self, start: &'t str, text: &'t str) -> Read<'t, Statement> {
        let comma = |text| after(text, ",").unwrap_or(text);
        let (a, rest) = self.noun(text)?;
        let (b, rest) = self.noun(expect(rest, "and")?)?;
        let (x, rest) = self.predicate(expect(comma(rest), "one")?)?;
        let (y, rest) = self.predicate(expect(comma(rest), "and the other")?)?;
        let both = |a, b| self.both(a, b, start, rest);
        let pairing = |x, y| Ok(Statement::all(vec![both(a, x)?, both(b, y)?]));
        let either_way = Statement::any(vec![pairing(x, y)?, pairing(y, x)?]);
        // If A or B repeats, X and Y do not, and it is they that name the two entities.
        let same = if self.grid.is_unique(a) && self.grid.is_unique(b) {
            Statement::Both(a, b)
        } else {
            Statement::Both(x, y)
        };
        Ok((Statement::all(vec![either_way, same.negated_if(true)]), rest))
    }

    /// `is X`, without `not`.
    fn predicate<'t>(self, text: &'t str) -> Read<'t, Item> {
        self.noun(after_any(text, &VERBS).ok_or_else(|| Miss::expected("`is`", text, "add `is`"))?)
    }

    fn different<'t>(self, text: &'t str) -> Read<'t, Statement> {
        let (category, rest) = self.grid.category(text)?;
        let (items, rest) = list(expect(rest, "(")?, |text| self.noun(text))?;
        Ok((Statement::Different { category, items }, rest))
    }
}
