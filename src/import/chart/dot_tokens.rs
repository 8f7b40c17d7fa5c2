//! The words and marks of DOT, each with its place.

use itertools::Itertools;
use oddball_base::limits;
use oddball_base::source::Span;

use super::drawing::Label;
use super::markup::{decoded_lines, without_tags};

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const MARKS: [&str; 10] = ["->", "--", "{", "}", "[", "]", "=", ";", ",", ":"];

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// A keyword in lower case, or punctuation.
    Mark(&'static str),
    Bare,
    /// One string, or several with `+` between.
    Quoted,
    Html,
    /// The rest of the text, from where it cannot be read.
    Broken,
}

#[derive(Clone, Copy)]
pub struct Token<'s> {
    pub sort: Sort,
    pub text: &'s str,
}

pub fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        rest = past_comments(rest);
        let (sort, length) = first(rest).unwrap_or((Sort::Broken, rest.len()));
        let text;
        (text, rest) = rest.split_at(length);
        (length > 0).then_some(Token { sort, text })
    })
}

fn first(text: &str) -> Option<(Sort, usize)> {
    if let Some(mark) = MARKS.into_iter().find(|mark| text.starts_with(mark)) {
        return Some((Sort::Mark(mark), mark.len()));
    }
    match text.chars().next()? {
        '"' => Some((Sort::Quoted, strings(text).last().map(|(_, rest)| text.len() - rest.len())?)),
        '<' => {
            let mut depth = 0;
            let end = text.find(|c| {
                depth += i32::from(c == '<') - i32::from(c == '>');
                depth == 0
            });
            Some((Sort::Html, end? + 1))
        }
        sign => {
            let unsigned = &text[usize::from(sign == '-')..];
            let rest = unsigned
                .trim_start_matches(|c: char| c.is_alphanumeric() || !c.is_ascii() || "_.".contains(c));
            let word = &text[..text.len() - rest.len()];
            let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
            (rest.len() < unsigned.len()).then(|| (keyword.map_or(Sort::Bare, Sort::Mark), word.len()))
        }
    }
}

/// The inside of each string of `"a" + "b"`, with the text after it.
fn strings(text: &str) -> impl Iterator<Item = (&str, &str)> {
    fn string(text: &str) -> Option<(&str, &str)> {
        let (inside, mut escaped) = (text.strip_prefix('"')?, false);
        inside.split_once(|c| {
            let ends = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            ends
        })
    }
    std::iter::successors(string(text), |(_, rest)| {
        string(past_comments(past_comments(rest).strip_prefix('+')?))
    })
}

fn past_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = match text.strip_prefix("/*").map(|comment| comment.split_once("*/")) {
            Some(Some((_, rest))) => rest,
            None if text.starts_with("//") || text.starts_with('#') => {
                &text[text.find('\n').unwrap_or(text.len())..]
            }
            _ => return text,
        };
    }
}

impl Token<'_> {
    pub fn is(self, mark: &'static str) -> bool {
        self.sort == Sort::Mark(mark)
    }

    pub fn is_id(self) -> bool {
        matches!(self.sort, Sort::Bare | Sort::Quoted | Sort::Html)
    }

    /// Without its quotes, so that `"a"` and `a` are one.
    pub fn id(self) -> String {
        match self.sort {
            Sort::Quoted => strings(self.text).map(|(inside, _)| inside).join("").replace("\\\n", ""),
            Sort::Html => self.text[1..self.text.len() - 1].to_owned(),
            _ => self.text.to_owned(),
        }
    }

    /// The lines that Graphviz shows for it. `names` says what escapes such as `\N` stand for. In a record, each
    /// field is a line.
    pub fn label(self, span: Span, names: &[(char, &str)], is_record: bool) -> Label {
        let (id, is_html) = (self.id(), self.sort == Sort::Html);
        let (mut text, mut characters) = (String::new(), id.chars());
        // Whoever takes the label refuses one that is this long.
        while let Some(c) = characters.next().filter(|_| text.len() <= limits::FILE_BYTES) {
            let escaped = (c == '\\').then(|| characters.next()).flatten();
            match (c, escaped, names.iter().find(|name| Some(name.0) == escaped)) {
                (.., Some((_, name))) => text.push_str(name),
                _ if is_html => text.extend([c].into_iter().chain(escaped)),
                (_, Some('n' | 'l' | 'r'), _) => text.push('\n'),
                ('{' | '|' | '}', ..) if is_record => text.push('\n'),
                ('<', ..) if is_record => drop(characters.find(|&c| c == '>')),
                _ => text.push(escaped.unwrap_or(c)),
            }
        }
        let text = if is_html { without_tags(&text.split_whitespace().join(" ")) } else { text };
        Label::new(decoded_lines(&text), span)
    }
}
