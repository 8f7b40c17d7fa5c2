//! Domains that have fewer values than their author thinks.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::document;
use oddball_base::source::Source;
use oddball_base::text::{plain_dashes, quote};

use super::{Datum, Expr, Function, Node, Operator, Survey, Suspect, Value};
use crate::lex::mistake;

/// A list whose only item is typed as a range or as a list, such as `[1-100]` or `[1 2 3]`.
pub fn lone_value(list: &document::Value, source: &Source) -> Option<Diagnostic> {
    let (text, is_data) = match list.as_list() {
        Some([only]) if !only.is_quoted(source) => (only.as_text()?, true),
        // So does the only item among numbers that is none, as in `[0, 1-100]`.
        Some(items) => {
            let others = items.iter().filter(|item| item.as_text().and_then(Datum::number).is_none());
            let odd = others.exactly_one().ok().filter(|odd| !odd.is_quoted(source))?.as_text()?;
            (odd.starts_with(|c: char| c.is_ascii_digit()) && !odd.contains(char::is_alphabetic))
                .then_some((odd, true))?
        }
        None => (list.as_text()?.strip_prefix('[')?.strip_suffix(']')?, false),
    };
    let text = plain_dashes(text.trim());
    let is_number = |end: &str| Datum::number(end).is_some();
    let is_letter = |end: &str| is_data && end.chars().exactly_one().is_ok_and(char::is_alphabetic);
    let ends = ["…", "...", "..", " to ", ":", "~", "-"].iter().find_map(|mark| {
        let (at, _) = text.match_indices(mark).find(|(at, _)| *at > 0)?;
        Some((text[..at].trim(), text[at + mark.len()..].trim()))
    });
    let is_end = |end: &str| end.chars().all(|c| c.is_alphanumeric() || c == '_');
    let words = text.split([' ', ';', '|', '/', '、', '，']).filter(|word| !word.is_empty()).collect_vec();
    let hint = match ends {
        _ if is_number(&text) => return None,
        Some((low, high))
            if low.parse::<i64>().ok().zip(high.parse().ok()).is_some_and(|(low, high)| low > high) =>
        {
            return None;
        }
        Some((low, high)) if is_number(low) && (is_number(high) || is_end(high) && !text.contains(" - ")) => {
            format!("write the range as {}, without brackets", quote(format!("{low}..{high}")))
        }
        Some((low, high)) if is_letter(low) && is_letter(high) => "list the letters, with commas".to_owned(),
        _ if is_data && words.len() > 1 && words.iter().all(|word| is_number(word) || is_end(word)) => {
            format!("part the values by commas, as in {}", quote(format!("[{}]", words.join(", "))))
        }
        _ => return None,
    };
    let error = mistake(list.span, format!("{} is only one value of this list", quote(&text)));
    Some(error.hint(hint).hint("if one name is meant, put it in quotes"))
}

/// The first two items of a written list that are one value, as `3` and `3` or `1.1` and `1.10` are.
pub fn typed_twice(list: &document::Value, data: &Datum) -> Option<Diagnostic> {
    let (first, second) = repeat(data)?;
    let spellings = [first, second].map(|place| list.items().get(place).and_then(document::Value::as_text));
    let span = list.items().get(second)?.span;
    Some(match spellings {
        [Some(first), Some(second)] if first != second => {
            mistake(span, format!("{} and {} are one value", quote(first), quote(second)))
                .hint("if they are names, put them in quotes")
        }
        _ => counts_once(mistake(span, "this value is listed twice, but would count once")),
    })
}

fn counts_once(error: Diagnostic) -> Diagnostic {
    error.hint("list it once; to make a case likelier, use `weight`")
}

fn repeat(list: &Datum) -> Option<(usize, usize)> {
    let Datum::List(items) = list else { return None };
    let (second, item) = items.iter().enumerate().duplicates_by(|&(_, item)| item).next()?;
    Some((items.iter().position(|other| other == item)?, second))
}

impl Survey<'_> {
    /// `[range(100)]` is a list with one list in it.
    pub fn check_lone_call(&mut self, domain: &Expr) {
        if let Node::List(items) = domain.inner()
            && let [only] = &items[..]
            && only.is_constant()
            && matches!(only.inner(), Node::Call(..) | Node::Comprehension(_))
            && self.value(only).may_be_list()
        {
            let error = mistake(domain.span, "this domain has only one value, which is a whole list");
            let error = error.hint("drop the outer brackets, as in `range(100)` or `1..100`");
            self.note([domain.span; 2], vec![Suspect { error, unless: None }]);
        }
    }

    /// The item of `[1-3]` is -2.
    pub(super) fn check_dash(&mut self, item: &Expr) {
        if let Node::Arithmetic(first, rest) = item.inner()
            && let [(Operator::Subtract, second)] = &rest[..]
            && let (Node::Constant(Value::Int(low)), Node::Constant(Value::Int(high))) =
                (&first.node, &second.node)
            && low < high
            // `-1` is a subtraction too, whose 0 has the place of the sign.
            && first.span.end < second.span.start
        {
            let error = mistake(item.span, "this is a subtraction, and not a range");
            let error = error.hint(format!("write `range({low}, {high} + 1)` in place of the list"));
            self.note([item.span; 2], vec![Suspect { error, unless: None }]);
        }
    }

    /// The faces of a die such as `[1, 2, 2, 3]`, reached by `let` or `product`, where no `weight` counts them.
    pub fn check_repeats(&mut self, domain: &Expr) {
        let pools = match domain.inner() {
            Node::Call(Function::Product, pools) => pools,
            _ => std::slice::from_ref(domain),
        };
        let constant = |expr: &Expr| match *expr.inner() {
            Node::Constant(value) => Some(self.heap.datum(value)),
            _ => None,
        };
        let written = |pool: &Expr| match pool.inner() {
            Node::List(items) => items.iter().map(constant).collect::<Option<_>>().map(Datum::List),
            Node::Constant(Value::List(_)) => constant(pool),
            _ => None,
        };
        if pools.iter().filter_map(written).any(|list| repeat(&list).is_some()) {
            let error = mistake(domain.span, "this domain lists a value twice, but it would count once");
            self.note([domain.span; 2], vec![Suspect { error: counts_once(error), unless: None }]);
        }
    }
}
