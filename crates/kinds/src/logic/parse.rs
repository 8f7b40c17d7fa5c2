//! Reads a statement: the connectives, by recursive descent of bounded depth.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::text::quote;

use super::grid::Grid;
use super::nearest;
use super::parser::{Parser, can_follow, list};
use super::simple::quantity;
use super::statement::Statement;
use super::words::{Miss, Read, after, after_any, expect};

/// `code` is that of any error, as statements are clues, questions and answers alike.
pub fn statement(grid: &Grid, value: &Value, code: Code) -> Result<Statement, Diagnostic> {
    let text = value
        .text(code, "a statement")
        .map_err(|error| error.hint("write `category:value` without a space"))?;
    whole(grid, text).map_err(|miss| {
        let code = if miss.too_large { Code::TooLarge } else { code };
        let is_sentence = !miss.too_large && text.len() < 300 && !miss.hint.contains("did you mean");
        let error = Diagnostic::new(code, miss.message).at(value.span_of(miss.at)).hint(miss.hint);
        let guesses = if is_sentence { nearest::guesses(grid, text) } else { Vec::new() };
        match guesses.into_iter().find(|guess| whole(grid, guess).is_ok()) {
            Some(guess) => error.hint(format!(
                "the nearest form that is understood is {}; check that it means the same",
                quote(guess)
            )),
            None => error,
        }
    })
}

fn whole<'t>(grid: &Grid, text: &'t str) -> Result<Statement, Miss<'t>> {
    Parser::new(grid).statement(text, true).and_then(|(statement, rest)| match rest.trim() {
        "" | "." | "?" => Ok(statement),
        _ => Err(Miss::expected("`and`, `or` or the end", rest, "join statements with `and` or `or`")),
    })
}

impl Parser<'_> {
    /// `alone` says that no other connective stands beside this statement.
    fn statement<'t>(self, text: &'t str, alone: bool) -> Read<'t, Statement> {
        let (first, mut rest) = self.operand(text)?;
        let mut alternatives = vec![vec![first]];
        while let Some((is_or, next)) =
            after(rest, "and").map(|next| (false, next)).or_else(|| Some((true, after(rest, "or")?)))
        {
            let (operand, after_operand) = self.operand(next)?;
            match alternatives.last_mut().filter(|_| !is_or) {
                Some(conjunction) => conjunction.push(operand),
                None => alternatives.push(vec![operand]),
            }
            rest = after_operand;
        }
        let is_single = matches!(&alternatives[..], [only] if only.len() == 1);
        let join = |parts: Vec<Statement>, by: fn(Vec<Statement>) -> Statement| {
            <[_; 1]>::try_from(parts).map_or_else(by, |[only]| only)
        };
        let left =
            join(alternatives.into_iter().map(|parts| join(parts, Statement::all)).collect(), Statement::any);

        let Some(next) = after_any(rest, &["xor", "iff"]) else { return Ok((left, rest)) };
        let (right, end) = self.operand(next)?;
        if !alone || !is_single || after_any(end, &["and", "or", "xor", "iff"]).is_some() {
            return Err(Miss::wrong(
                rest,
                next,
                "this can be read in two ways",
                "`xor` and `iff` need parentheses beside another connective",
            ));
        }
        Ok((Statement::Tally(1..=1, vec![left, right]).negated_if(after(rest, "iff").is_some()), end))
    }

    /// Tries every form, since a value may be spelt like a keyword. Two that both fit are an error.
    fn operand<'t>(self, text: &'t str) -> Read<'t, Statement> {
        let readings = self.simple_readings(text).into_iter().chain(self.compound(text));
        let (mut found, mut miss) = (None::<(Statement, &str)>, None::<Miss>);
        for reading in readings.map(|reading| reading.and_then(ends_well)) {
            match (reading, &found) {
                (Ok(reading), Some(other)) if reading != *other => {
                    let rest = if reading.1.len() < other.1.len() { reading.1 } else { other.1 };
                    return Err(Miss::wrong(
                        text,
                        rest,
                        "this can be read in two ways",
                        "put the values in quotes",
                    ));
                }
                (Ok(reading), _) => found = Some(reading),
                (Err(new), _) => miss = Some(miss.map_or(new.clone(), |old| old.or(new))),
            }
        }
        found.ok_or_else(|| {
            miss.unwrap_or_else(|| Miss::expected("a statement", text, "write one such as `A is B`"))
        })
    }

    /// The forms that hold other statements. At most one can start the text, so nothing is read twice.
    fn compound<'t>(self, text: &'t str) -> Option<Read<'t, Statement>> {
        let inner = || self.deeper(text);
        if let Some(rest) = after(text, "not") {
            return Some(
                inner()
                    .and_then(|inner| inner.operand(rest))
                    .map(|(inner, rest)| (inner.negated_if(true), rest)),
            );
        }
        if let Some(rest) = after(text, "(") {
            return Some(
                inner()
                    .and_then(|inner| inner.statement(rest, true))
                    .and_then(|(inner, rest)| Ok((inner, expect(rest, ")")?))),
            );
        }
        if let Some(rest) = after(text, "if") {
            return Some(inner().and_then(|inner| inner.conditional(rest)));
        }
        let (allowed, rest) = quantity(text)?;
        let rest = after(rest, "of (")?;
        Some(
            inner()
                .and_then(|inner| list(rest, |text| inner.statement(text, true)))
                .map(|(parts, rest)| (Statement::Tally(allowed, parts), rest)),
        )
    }

    fn conditional<'t>(self, text: &'t str) -> Read<'t, Statement> {
        let (condition, rest) = self.statement(text, true)?;
        let (consequence, rest) = self.statement(expect(after(rest, ",").unwrap_or(rest), "then")?, false)?;
        Ok((Statement::any(vec![condition.negated_if(true), consequence]), rest))
    }
}

fn ends_well<'t>((statement, rest): (Statement, &'t str)) -> Read<'t, Statement> {
    if can_follow(rest) {
        return Ok((statement, rest));
    }
    Err(Miss::expected("`and`, `or` or the end", rest, "join statements with `and` or `or`"))
}
