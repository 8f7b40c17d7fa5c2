//! From a YAML value to a parsed expression. A YAML list is either data, as `[red, 2]`, or an expression that
//! lacks its quotes, as `[x + 1 for x in L]`.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::document::{Shape, Value};
use oddball_base::source::Source;
use oddball_base::text::{plain_dashes, quote, uncurled};

use crate::compile::Compiler;
use crate::datum::Datum;
use crate::lex::{Sort, is_word, mistake, tokens};
use crate::parse::parse;
use crate::slips::domains::{lone_value, typed_twice};
use crate::syntax::{Expr, Node};

/// For all the expressions of a file together.
const MOST_BYTES: usize = 1 << 20;

/// Where an expression stands, which settles what a list of bare words is.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Domain,
    Let,
    Other,
}

impl Compiler {
    /// All variables and `let` names are declared by now.
    pub fn parse(&mut self, value: &Value, role: Role) -> Result<Expr, Diagnostic> {
        let texts = &mut Vec::new();
        scalars(value, texts);
        self.bytes += texts.iter().map(|item| item.as_untrimmed_text().len() + 1).sum::<usize>();
        if self.bytes > MOST_BYTES {
            let what = "the expressions are longer than 1 MB in all";
            return Err(Diagnostic::too_large(what, "use a comprehension for what repeats").at(value.span));
        }
        self.slips.extend(lone_value(value, &self.machine.source).filter(|_| role != Role::Other));
        if value.as_list().is_some() && role != Role::Other && self.is_data(texts, role)? {
            let data = data(value, &self.machine.source)?;
            self.slips.extend(typed_twice(value, &data).filter(|_| role == Role::Domain));
            return Ok(Expr::new(Node::Literal(data), value.span));
        }
        parse(&tokens(value, &self.machine.source)?)
    }

    fn is_data(&self, items: &[&Value], role: Role) -> Result<bool, Diagnostic> {
        let is_let = |word: &str| self.let_names.find_exact(word).is_some();
        let is_declared = |word: &str| is_let(word) || self.variables.find_exact(word).is_some();
        let (mut words, mut are_bare) = (Vec::new(), true);
        for item in items {
            let Ok(tokens) = tokens(item, &self.machine.source) else { return Ok(true) };
            let has = |symbol| tokens.iter().any(|token| token.sort == Sort::Symbol && token.text == symbol);
            let is_sum = tokens.len() > 3
                && tokens[0].sort == Sort::Number
                && ["*", "**", "//", "+"].into_iter().any(has);
            let calls = tokens.windows(2).any(|pair| {
                pair[1].text == "(" && is_word(pair[0].text) && pair[0].span.end == pair[1].span.start
            });
            match () {
                () if item.is_quoted(&self.machine.source) => continue,
                () if calls
                    || is_sum
                    || has("(") != has(")")
                    || has("[")
                    || has("for") && has("in")
                    || has("..") =>
                {
                    return Ok(false);
                }
                () => {}
            }
            let before = words.len();
            words.extend(tokens.iter().filter(|token| token.sort == Sort::Word).map(|token| token.text));
            are_bare &= words.len() == before || tokens.len() == 2;
        }
        match words.iter().find(|word| is_let(word)) {
            _ if role == Role::Let => Ok(!words.iter().any(|word| is_declared(word))),
            _ if words.is_empty() || !words.iter().all(|word| is_declared(word)) => Ok(true),
            Some(word) if are_bare => {
                Err(mistake(items[0].span, format!("{} could be a name, or what `let` defines", quote(word)))
                    .hint(format!(
                        "for the name write `'{word}'`; for the value, put the whole list in double quotes"
                    )))
            }
            _ => Ok(are_bare),
        }
    }
}

fn scalars<'v>(value: &'v Value, all: &mut Vec<&'v Value>) {
    match value.as_list() {
        Some(items) => items.iter().for_each(|item| scalars(item, all)),
        None => all.push(value),
    }
}

fn data(value: &Value, source: &Source) -> Result<Datum, Diagnostic> {
    Ok(match (&value.shape, value.as_text().unwrap_or_default()) {
        (Shape::List(items), _) => {
            Datum::List(items.iter().map(|item| data(item, source)).collect::<Result<_, _>>()?)
        }
        (Shape::Map(_), _) => {
            let error = mistake(value.span, "expected a number or a name, found a mapping");
            return Err(error.hint("put a name that holds `: ` in quotes"));
        }
        (_, text) if value.is_quoted(source) => Datum::Name(text.into()),
        (_, "True" | "true") => Datum::Bool(true),
        (_, "False" | "false") => Datum::Bool(false),
        (_, text) => Datum::number(&plain_dashes(text)).unwrap_or_else(|| Datum::Name(uncurled(text).into())),
    })
}
