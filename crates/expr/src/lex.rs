//! Cuts an expression into tokens, each with its place in the YAML file.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Shape, Value};
use oddball_base::source::{Source, Span};
use oddball_base::text::quote;

use crate::datum::Datum;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Word,
    Number,
    /// Its text is what stands between the quotes.
    Quoted,
    /// A keyword or a mark.
    Symbol,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub sort: Sort,
    pub text: &'t str,
    pub span: Span,
}

const KEYWORDS: [&str; 9] = ["and", "or", "not", "in", "if", "else", "for", "True", "False"];
const PAIRS: [&str; 9] = ["**", "//", "==", "!=", "<=", ">=", "..", "<<", ">>"];

/// Whether `text` can name a variable.
pub fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_numeric()) && text.chars().all(is_letter) && !KEYWORDS.contains(&text)
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn mistake(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadExpression, message).at(span)
}

/// The tokens of a scalar, or of a list that YAML has taken apart at its commas. The last is the end.
pub fn tokens<'t>(value: &'t Value, source: &Source) -> Result<Vec<Token<'t>>, Diagnostic> {
    let mut tokens = Vec::new();
    add(value, source, &mut tokens)?;
    let span = tokens.last().map_or(value.span, |last| last.span);
    tokens.push(Token { sort: Sort::End, text: "", span });
    Ok(tokens)
}

fn add<'t>(value: &'t Value, source: &Source, tokens: &mut Vec<Token<'t>>) -> Result<(), Diagnostic> {
    let mark = |text, span| Token { sort: Sort::Symbol, text, span };
    match &value.shape {
        Shape::Text(text) => scalar(text, Places::of(value, source), tokens)?,
        Shape::List(items) => {
            tokens.push(mark("[", value.span));
            for (index, item) in items.iter().enumerate() {
                tokens.extend((index > 0).then(|| mark(",", item.span)));
                add(item, source, tokens)?;
            }
            tokens.push(mark("]", tokens.last().map_or(value.span, |last| last.span)));
        }
        Shape::Map(_) => {
            let error = mistake(value.span, "expected an expression, found a mapping");
            return Err(error.hint("YAML reads `: ` and `{` itself, so put the expression in double quotes"));
        }
    }
    Ok(())
}

fn scalar<'t>(mut rest: &'t str, mut places: Places, tokens: &mut Vec<Token<'t>>) -> Result<(), Diagnostic> {
    while let Some(first) = rest.trim_start().chars().next() {
        rest = rest.trim_start();
        let (sort, length) = match first {
            '#' => (Sort::End, rest.find('\n').unwrap_or(rest.len())),
            '\'' | '"' => (Sort::Quoted, rest[1..].find(first).map_or(1, |inner| inner + 2)),
            _ if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) => {
                (Sort::Number, number_length(rest))
            }
            _ if is_letter(first) => (Sort::Word, rest.find(|c| !is_letter(c)).unwrap_or(rest.len())),
            _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (Sort::Symbol, 2),
            _ => (Sort::Symbol, first.len_utf8()),
        };
        let text;
        (text, rest) = rest.split_at(length);
        let span = places.next(text);
        tokens.push(match sort {
            Sort::End => continue,
            Sort::Quoted if length == 1 => {
                return Err(mistake(span, "this quote is never closed").hint("write a name as `'red'`"));
            }
            Sort::Quoted if text.contains('\\') => {
                let error = mistake(span, "a name cannot hold a backslash");
                return Err(error.hint("to hold one sort of quote, put the name in the other sort"));
            }
            Sort::Quoted => Token { sort, text: &text[1..length - 1], span },
            Sort::Word if KEYWORDS.contains(&text) => Token { sort: Sort::Symbol, text, span },
            _ => Token { sort, text, span },
        });
    }
    Ok(())
}

/// Letters count too, so that `2x` is one mistake. In `1..9` the points are no part of it.
fn number_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| match c {
        '.' => text[at + 1..].starts_with('.'),
        '+' | '-' => !text[..at].ends_with(['e', 'E']),
        _ => !is_letter(c),
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

impl Token<'_> {
    pub fn number(&self) -> Result<Datum, Diagnostic> {
        Datum::number(&self.text.replace('_', "")).ok_or_else(|| {
            let error =
                mistake(self.span, format!("{} is not a number of at most 30 digits", quote(self.text)));
            error.hint("write one such as `12` or `0.25`, and `*` to multiply")
        })
    }
}

/// Follows a scalar's text through the file, where YAML may have folded its lines and escaped its quotes.
struct Places<'s> {
    file: &'s str,
    at: usize,
}

impl<'s> Places<'s> {
    fn of(value: &Value, source: &'s Source) -> Self {
        let (file, start) = (&*source.text, value.span.start as usize);
        let rest = file.get(start..).unwrap_or_default();
        let is_block = rest.starts_with(['|', '>']) && !rest.starts_with(value.as_untrimmed_text());
        Self { file, at: start + if is_block { rest.find('\n').unwrap_or(0) } else { 0 } }
    }

    fn next(&mut self, token: &str) -> Span {
        let mut start = None;
        for wanted in token.chars().filter(|c| !c.is_whitespace()) {
            let mut rest = self.file.get(self.at..).unwrap_or_default();
            while let Some(c) = rest.chars().next().filter(|&c| c != wanted) {
                match c {
                    '\\' if rest[1..].starts_with(['n', 't']) => rest = &rest[2..],
                    '\\' | '\'' | '"' | ' ' | '\t' | '\n' => rest = &rest[1..],
                    _ => break,
                }
            }
            self.at = self.file.len() - rest.len();
            start.get_or_insert(self.at);
            self.at += if rest.starts_with(wanted) { wanted.len_utf8() } else { 0 };
        }
        (start.unwrap_or(self.at)..self.at).into()
    }
}
