//! A DELTA file as its directives, each of which starts with `*`.

use std::sync::Arc;

use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Source;
use oddball_base::text::quote;

use super::text::depths;
use crate::matrix::mistake;

pub const CHARACTERS: &str = "CHARACTER LIST";
pub const ITEMS: &str = "ITEM DESCRIPTIONS";

/// Those that are read.
const MEANINGFUL: &str = "NUMBER OF CHARACTERS, CHARACTER TYPES, NUMBERS OF STATES, IMPLICIT VALUES, DEPENDENT CHARACTERS, \
    INAPPLICABLE CHARACTERS, APPLICABLE CHARACTERS, CHARACTER RELIABILITIES, ITEM ABUNDANCES, RBASE, ABASE, CHARACTER LIST, \
    ITEM DESCRIPTIONS";
/// Those about memory, checks, pictures and printing.
const LAYOUT: &str = "SHOW, COMMENT, HEADING, REGISTRATION, MAXIMUM NUMBER, DATA BUFFER SIZE, MANDATORY CHARACTERS, \
    CHARACTER NOTES, CHARACTER HEADINGS, CHARACTER IMAGES, CHARACTER KEYWORD, TAXON IMAGES, TAXON KEYWORD, TAXON LINKS, \
    STARTUP IMAGES, OVERLAY FONTS, IMAGE DIRECTORY, ITEM HEADINGS, ITEM SUBHEADINGS, INDEX, LIST, LISTING, NO LISTING, PRINT, \
    PAGE LENGTH, OUTPUT, TYPESETTING MARKS, FORMATTING MARKS, VOCABULARY, NEW, LINK CHARACTERS, EMPHASIZE, DECIMAL PLACES, \
    OMIT COMMENTS, OMIT INNER, OMIT TYPESETTING, OMIT CHARACTER, SPECIAL STORAGE, NO DATA LISTING, DATA LISTING, END";

pub struct Directive<'s> {
    pub name: &'static str,
    /// A slice of the source.
    pub body: &'s str,
    pub source: &'s Arc<Source>,
}

/// What follows the name, if `text` starts with it. Only the first three letters of a word count.
fn after<'t>(name: &str, text: &'t str) -> Option<&'t str> {
    name.split(' ').try_fold(text, |rest, word| {
        let rest = rest.trim_start();
        let (own, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
        own[..own.len().min(3)].eq_ignore_ascii_case(&word[..word.len().min(3)]).then_some(rest)
    })
}

/// The name of the directive that follows a `*`, and the text after that.
fn named(text: &str) -> Option<(&'static str, &str)> {
    MEANINGFUL.split(", ").chain(LAYOUT.split(", ")).find_map(|name| Some((name, after(name, text)?)))
}

pub fn directives(source: &Arc<Source>) -> Result<Vec<Directive<'_>>, Diagnostic> {
    let (mut directives, mut rest) = (Vec::new(), source.text.trim());
    while !rest.is_empty() {
        let Some((name, body)) = rest.strip_prefix('*').and_then(named) else {
            let line = quote(
                rest.lines()
                    .next()
                    .unwrap_or_default()
                    .split(|c: char| c.is_ascii_digit())
                    .next()
                    .unwrap_or_default()
                    .trim(),
            );
            let message = format!("the directive {line} is not understood, and may change the meaning");
            return Err(mistake(source, rest, message, "remove it; `ignore` leaves characters out"));
        };
        // In the other directives, a bracket may be mere text.
        let has_comments = [CHARACTERS, ITEMS].contains(&name);
        let is_next = |&(at, c, depth): &(usize, char, u32)| {
            c == '*' && (depth == 0 || !has_comments) && body[..at].ends_with(char::is_whitespace) && {
                let starts_line = body[..at].trim_end_matches([' ', '\t']).ends_with('\n');
                let word = body[at + 1..].trim_start_matches(' ').as_bytes();
                word.iter().take(2).all(if starts_line {
                    u8::is_ascii_alphabetic
                } else {
                    u8::is_ascii_uppercase
                })
            }
        };
        let end = depths(body, name == CHARACTERS).find(is_next).map_or(body.len(), |next| next.0);
        let is_in_list =
            directives.iter().rev().take(8).any(|last: &Directive| [CHARACTERS, ITEMS].contains(&last.name));
        if let Some(entry) = body[..end].lines().skip(1).find(|line| line.trim_start().starts_with('#'))
            && is_in_list
            && ["COMMENT", "SHOW", "HEADING"].contains(&name)
        {
            let message = format!("`*{name}` has ended the list, so this entry would be lost");
            return Err(mistake(source, entry, message, "move that directive before the list"));
        }
        directives.push(Directive { name, body: &body[..end], source });
        rest = &body[end..];
    }
    Ok(directives)
}

impl Directive<'_> {
    pub fn error(&self, part: &str, message: impl Into<String>, hint: &str) -> Diagnostic {
        mistake(self.source, part, message, hint)
    }

    /// The numbers of `3` or `3-5`, counted from 0, if they are among the first `count`.
    pub fn numbers(&self, text: &str, count: usize) -> Result<std::ops::Range<usize>, Diagnostic> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.parse::<usize>(), last.parse::<usize>()) {
            (Ok(first @ 1..), Ok(last)) if first <= last && last <= count => Ok(first - 1..last),
            _ => Err(self.error(
                text,
                format!("{} is not a number from 1 to {count}", quote(text)),
                "correct it",
            )),
        }
    }

    /// Each number of the entries such as `3-5,RN`, with what follows the comma.
    pub fn entries(&self, count: usize) -> Result<Vec<(usize, &str)>, Diagnostic> {
        let mut entries = Vec::new();
        for entry in self.body.split_whitespace() {
            let lacking =
                || self.error(entry, format!("{} has no comma", quote(entry)), "write it as in `3-5,2`");
            let (numbers, value) = entry.split_once(',').ok_or_else(lacking)?;
            entries.extend(self.numbers(numbers, count)?.map(|number| (number, value)));
            if entries.len() > 64 * count {
                return Err(self.error(
                    entry,
                    "this directive names its numbers over and over",
                    "name each once",
                ));
            }
        }
        Ok(entries)
    }
}
