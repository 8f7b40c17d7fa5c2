//! DELTA, as Dallwitz and Paine define it: the files `specs`, `chars` and `items`.

mod attributes;
mod directives;
mod items;
mod specs;
mod text;

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Source;
use oddball_base::text::{counted, fold};

use self::directives::{CHARACTERS, Directive, ITEMS, directives};
use self::specs::{Spec, Specs};
use crate::matrix::{mistake, place};
use crate::{Character, Matrix, Scale};

pub const FILES: [&str; 3] = ["specs", "chars", "items"];

pub fn read(files: &[Arc<Source>; 3]) -> Result<Matrix, Diagnostic> {
    let all: Vec<Directive> = files.iter().map(directives).flatten_ok().try_collect()?;
    let sole = |name, file: &Arc<Source>| {
        let lacking = |_| {
            mistake(
                file,
                &file.text,
                format!("the files do not have just one `*{name}`"),
                "export them again",
            )
        };
        all.iter().filter(|directive| directive.name == name).exactly_one().map_err(lacking)
    };
    let specs = Specs::read(sole("NUMBER OF CHARACTERS", &files[0])?, &all)?;
    let (list, items) = (sole(CHARACTERS, &files[1])?, sole(ITEMS, &files[2])?);
    let mut matrix =
        Matrix::new(characters(list, &specs.characters)?, [list.source.clone(), items.source.clone()]);
    matrix.is_prose = true;
    items::read(items, &specs.characters, &mut matrix)?;
    for (taxon, abundance) in specs.abundances(matrix.taxa.len())?.into_iter().enumerate() {
        matrix.taxa[taxon].abundance = Some(abundance);
    }
    matrix.finish()
}

/// The pieces of a list, each of which starts with `#`.
fn entries<'d>(directive: &'d Directive, is_prose: bool) -> Result<Vec<&'d str>, Diagnostic> {
    let body = directive.body;
    let mut entries =
        text::split(body, is_prose, |at, c| c == '#' && body[..at].ends_with(char::is_whitespace));
    if let Some(stray) = Some(entries.remove(0).trim()).filter(|stray| !stray.is_empty()) {
        return Err(directive.error(stray, "this stands before the first `#`", "start each entry with `#`"));
    }
    let unclosed = entries
        .last()
        .filter(|last| text::depths(&format!("{last} "), is_prose).last().is_some_and(|end| end.2 > 0));
    unclosed.map_or(Ok(()), |last| {
        Err(directive.error(last, "a comment in this entry is never closed", "add its `>`"))
    })?;
    // With a stray `>` further down, the entries between would vanish in a comment.
    let starts_line = |at: usize| body[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    match text::depths(body, is_prose).find(|&(at, c, depth)| c == '#' && depth > 0 && starts_line(at)) {
        Some((at, ..)) => Err(directive.error(
            &body[at..],
            "this entry lies inside a comment",
            "close the comment above it; for a `<` that is mere text, write `less than`",
        )),
        None => Ok(entries),
    }
}

/// The pieces of prose, each of which ends with `/` and a space.
fn phrases(entry: &str) -> Vec<&str> {
    text::split(entry, true, |at, c| {
        c == '/' && entry[at + 1..].chars().next().is_none_or(char::is_whitespace)
    })
}

fn characters(list: &Directive, specs: &[Spec]) -> Result<Vec<Character>, Diagnostic> {
    let entries = entries(list, true)?;
    if entries.len() != specs.len() {
        let message =
            format!("the list has {}, and `specs` says {}", counted(entries.len(), "character"), specs.len());
        return Err(list.error(
            entries.last().unwrap_or(&list.body),
            message,
            "correct `*NUMBER OF CHARACTERS`",
        ));
    }
    let (mut characters, mut features) = (Vec::new(), Vec::new());
    for ((entry, spec), number) in entries.into_iter().zip(specs).zip(1..) {
        let mut phrases = phrases(entry).into_iter().filter(|phrase| !phrase.trim().is_empty());
        let feature = unnumbered(list, phrases.next().unwrap_or(entry), number)?;
        let scale = match spec.scale {
            Scale::States(_) => {
                let states: Vec<_> =
                    phrases.zip(1..).map(|(state, number)| unnumbered(list, state, number)).try_collect()?;
                if states.len() != spec.states {
                    let message = format!(
                        "this character has {}, and `specs` says {}",
                        counted(states.len(), "state"),
                        spec.states
                    );
                    return Err(list.error(
                        entry,
                        message,
                        "correct `*NUMBERS OF STATES` or `*CHARACTER TYPES`",
                    ));
                }
                Scale::States(names(&states))
            }
            Scale::Numbers(_) => Scale::Numbers(phrases.map(|unit| text::plain(unit, 0)).join(" ")),
            Scale::Text => Scale::Text,
        };
        let (subject, place) = (text::plain(feature, 0), place(list.source, entry));
        characters.push(Character {
            name: String::new(),
            subject,
            place,
            scale,
            cost: spec.cost,
            controls: spec.controls.clone(),
        });
        features.push(feature);
    }
    characters.iter_mut().zip(names(&features)).for_each(|(character, name)| character.name = name);
    Ok(characters)
}

/// What follows the `3.` of the third.
fn unnumbered<'t>(list: &Directive, phrase: &'t str, number: usize) -> Result<&'t str, Diagnostic> {
    let rest =
        phrase.split_once('.').filter(|(own, _)| own.trim().parse() == Ok(number)).map(|(_, rest)| rest);
    rest.ok_or_else(|| {
        list.error(
            phrase,
            format!("this should start with `{number}.`"),
            "number them in order, and end each with `/`",
        )
    })
}

/// Each without its comments, unless it would then be empty or like another.
fn names(texts: &[&str]) -> Vec<String> {
    let counts = texts.iter().counts_by(|text| fold(&text::plain(text, 0)));
    let name = |text: &&str| match text::plain(text, 0) {
        bare if bare.is_empty() => text::plain(text, 1).replace(['<', '>'], ""),
        bare if counts[&fold(&bare)] > 1 => text::plain(text, 1),
        bare => bare,
    };
    texts.iter().map(name).collect()
}
