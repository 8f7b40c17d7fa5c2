//! Reads a comparison of two sums.

use oddball_base::number::is_grouped_by;
use oddball_base::text::quote;

use super::measure::{Unit, measure, spellings};
use super::parser::Parser;
use super::statement::{Comparison, Operator, Statement, Term};
use super::words::{Miss, Read, after, expect};
use oddball_base::text::CURRENCIES;

const COMPARISONS: [(&str, [bool; 3]); 10] = [
    ("<=", [true, true, false]),
    ("≤", [true, true, false]),
    (">=", [false, true, true]),
    ("≥", [false, true, true]),
    ("!=", [true, false, true]),
    ("≠", [true, false, true]),
    ("==", [false, true, false]),
    ("=", [false, true, false]),
    ("<", [true, false, false]),
    (">", [false, false, true]),
];
const SUMS: &[(&str, Operator)] = &[("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: &[(&str, Operator)] =
    &[("*", Operator::Multiply), ("×", Operator::Multiply), ("%", Operator::Remainder)];

impl Parser<'_> {
    /// Whether the text starts as a sum might: with a sign, a number, a parenthesis or a word before one.
    pub fn starts_a_term(self, text: &str) -> bool {
        let text = text.trim_start();
        let after_word =
            self.grid.category(text).map_or(text.trim_start_matches(char::is_alphabetic), |(_, rest)| rest);
        text.starts_with(|c: char| c.is_ascii_digit() || CURRENCIES.contains(&c))
            || after(text, "-").is_some()
            || after(after_word, "(").is_some()
    }

    pub fn comparison<'t>(self, text: &'t str) -> Read<'t, Statement> {
        let (left, rest) = self.sum(text)?;
        let sign =
            COMPARISONS.iter().find_map(|&(sign, holds)| Some((Comparison(holds), after(rest, sign)?)));
        let (comparison, rest) =
            sign.ok_or_else(|| Miss::expected("a comparison", rest, "write one of `= != < <= > >=`"))?;
        let (right, rest) = self.sum(rest)?;
        for term in [&left, &right] {
            term.range(self.grid)
                .map_err(|why| Miss::wrong(text, rest, why, "state it more simply, or as several clues"))?;
        }
        if let Some((message, hint)) = self.clash_of_units(&[left.leaves(), right.leaves()].concat()) {
            return Err(Miss::wrong(text, rest, message, hint));
        }
        Ok((Statement::Compare(left, comparison, right), rest))
    }

    /// Why a number with a unit cannot stand among these terms. `height(Ann) = 2 m` must not mean the second
    /// of `50 cm, 1 m, 2 m`, nor `€4` mean `$4`.
    fn clash_of_units(self, leaves: &[&Term]) -> Option<(String, &'static str)> {
        let categories = leaves.iter().filter_map(|leaf| match leaf {
            Term::Of { category, .. } => Some(&self.grid.categories[*category]),
            _ => None,
        });
        leaves.iter().find_map(|leaf| {
            let Term::Measure(_, written) = leaf else { return None };
            if let Some(ranked) = categories.clone().find(|category| category.unit.is_none()) {
                let message = format!(
                    "the values of {} are not numbers of one unit, so they count by rank",
                    quote(&ranked.name)
                );
                return Some((message, "write a plain rank, or give the category its `amounts`"));
            }
            let name = &categories.clone().next()?.name;
            categories
                .clone()
                .flat_map(|category| &category.unit)
                .all(|unit| unit.differs_from(written))
                .then(|| {
                    (
                        format!("a number here is not in the unit of {}", quote(name)),
                        "convert it to that unit",
                    )
                })
        })
    }

    fn sum<'t>(self, text: &'t str) -> Read<'t, Term> {
        self.chain(text, SUMS, |parser, text| parser.chain(text, PRODUCTS, Self::factor))
    }

    /// Each operator makes the term one deeper, so each counts toward the limit on nesting.
    fn chain<'t>(
        mut self,
        text: &'t str,
        operators: &[(&str, Operator)],
        operand: fn(Self, &'t str) -> Read<'t, Term>,
    ) -> Read<'t, Term> {
        let (mut term, mut rest) = operand(self, text)?;
        while let Some((operator, next)) =
            operators.iter().find_map(|&(sign, operator)| Some((operator, after(rest, sign)?)))
        {
            self = self.deeper(rest)?;
            let (right, end) = operand(self, next)?;
            (term, rest) = (Term::Apply(Box::new(term), operator, Box::new(right)), end);
        }
        Ok((term, rest))
    }

    fn factor<'t>(self, text: &'t str) -> Read<'t, Term> {
        let enclosed =
            |inner| self.deeper(text)?.sum(inner).and_then(|(term, rest)| Ok((term, expect(rest, ")")?)));
        let category = self.grid.category(text);
        if let Some((category, inner)) =
            category.as_ref().ok().and_then(|&(category, rest)| Some((category, after(rest, "(")?)))
        {
            let (item, rest) = self.unique(inner)?;
            return Ok((Term::Of { category, item, by_rank: false }, expect(rest, ")")?));
        }
        if let Some(inner) = after(text, "abs (") {
            return enclosed(inner).map(|(term, rest)| (Term::Abs(Box::new(term)), rest));
        }
        if let Some(inner) = after(text, "(") {
            return enclosed(inner);
        }
        if let Some(rest) = after(text, "-") {
            let (term, rest) = self.deeper(text)?.factor(rest)?;
            return Ok((
                Term::Apply(Box::new(Term::Constant(0.into())), Operator::Subtract, Box::new(term)),
                rest,
            ));
        }
        self.constant(text).ok_or_else(|| match category {
            Ok((_, rest)) => Miss::expected("`(`", rest, "write `category(value)`"),
            // An unknown word is likelier a category than a value only before a parenthesis.
            Err(miss) => match after(text.trim_start().trim_start_matches(char::is_alphabetic), "(") {
                Some(inner) => Miss { left: inner.len() + 1, ..miss },
                None => Miss { left: miss.left + 1, ..miss },
            },
        })
    }

    /// A number, perhaps with a currency sign or with a unit that the values use.
    fn constant(self, text: &str) -> Option<(Term, &str)> {
        let currency = text.trim_start().chars().next().filter(|c| CURRENCIES.contains(c));
        let text = text.trim_start().trim_start_matches(CURRENCIES);
        let end = text.find(|c: char| !c.is_ascii_digit() && !".,".contains(c)).unwrap_or(text.len());
        let digits = text[..end].trim_end_matches(['.', ',']);
        // A comma that does not part thousands parts the items of a list.
        let digits = if is_grouped_by(digits, ',') { digits } else { digits.split(',').next()? };
        let rest = &text[digits.len()..];
        let units =
            self.grid.categories.iter().filter_map(|category| Some(category.unit.as_ref()?.name.as_str()));
        // `10%` is a percentage where values are, and `10 % 3` a remainder.
        let units = units.filter(|unit| {
            unit.starts_with(|c: char| c.is_alphabetic() || c == '°' || c == '%' && rest.starts_with(c))
        });
        let found =
            units.filter_map(|unit| Some((unit, spellings(unit).iter().find_map(|form| after(rest, form))?)));
        let (name, rest) = found.min_by_key(|(_, rest)| rest.len()).unwrap_or(("", rest));
        let (number, unit) = (measure(digits)?.0, Unit { currency, name: name.to_owned() });
        Some((
            if unit == Unit::default() { Term::Constant(number) } else { Term::Measure(number, unit) },
            rest,
        ))
    }
}
