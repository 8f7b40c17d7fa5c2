//! The descriptions of the taxa.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::text::quote;

use super::directives::Directive;
use super::specs::Spec;
use super::{attributes, entries, phrases, text};
use crate::matrix::{place, tidy};
use crate::{Cell, Matrix, Scale, Taxon};

/// For each character that an item names: its cell, and whether it may also not apply.
type Coded = Vec<Option<(Cell, bool)>>;

pub fn read(items: &Directive, specs: &[Spec], matrix: &mut Matrix) -> Result<(), Diagnostic> {
    let mut main = vec![None; specs.len()];
    for entry in entries(items, false)? {
        let [heading, _, ..] = phrases(entry)[..] else {
            return Err(items.error(entry, "this item's name does not end", "end it with `/` and a space"));
        };
        let mut coded = described(items, &entry[heading.len() + 1..], specs, matrix)?;
        // A variant is like the main item before it, where it says nothing else.
        match heading.trim_start().starts_with('+') {
            true => {
                coded.iter_mut().zip(&main).for_each(|(own, main)| *own = own.take().or_else(|| main.clone()))
            }
            false => main.clone_from(&coded),
        }
        let implicit = |(own, spec): (Option<_>, &Spec)| own.unwrap_or((Cell::of(spec.implicit[0]), false));
        let (mut cells, may_lack): (Vec<Cell>, Vec<bool>) =
            coded.into_iter().zip(specs).map(implicit).unzip();
        for (number, spec) in specs.iter().enumerate().filter(|&(number, _)| may_lack[number]) {
            // Unless another character tells when it applies, it can never be asked.
            if !spec.controls.iter().any(|control| cells[control.character].meets(&control.states)) {
                cells[number] = Cell::Inapplicable;
            }
        }
        let words = heading.trim_start().strip_prefix('+').unwrap_or(heading);
        let name = [0, 1].map(|depth| text::plain(words, depth)).into_iter().find(|name| !name.is_empty());
        let name =
            name.ok_or_else(|| items.error(entry, "this item has no name", "write it after the `#`"))?;
        matrix.add(Taxon { name, place: place(items.source, heading), abundance: None, cells })?;
    }
    Ok(())
}

fn described(
    items: &Directive,
    description: &str,
    specs: &[Spec],
    matrix: &Matrix,
) -> Result<Coded, Diagnostic> {
    let mut coded = vec![None; specs.len()];
    for attribute in
        text::split(description, false, |_, c| c.is_whitespace()).into_iter().filter(|own| !own.is_empty())
    {
        let digits = attribute.find(|c: char| !c.is_ascii_digit()).unwrap_or(attribute.len());
        let number = items
            .numbers(&attribute[..if digits > 0 { digits } else { attribute.len() }], specs.len())?
            .start;
        let (scale, values) =
            (&matrix.characters[number].scale, text::to_depth(&attribute[digits..], false, 0));
        let cell = match (scale, values.strip_prefix(',')) {
            (Scale::Text, None) if values.is_empty() => {
                let words = attribute[digits..].strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
                Some((Cell::Text(tidy(&text::without_rtf(words.unwrap_or_default())).into()), false))
            }
            _ if text::parts_digits(&attribute[digits..]) => None,
            (_, None) if values.is_empty() => Some((Cell::of(specs[number].implicit[1]), false)),
            (_, values) => {
                values.and_then(|values| attributes::cell(values, scale, specs[number].is_ordered))
            }
        };
        let Some(cell) = cell else {
            let message = format!(
                "{} is not a value of {}",
                quote(values.trim_start_matches(',')),
                quote(&matrix.characters[number].name)
            );
            return Err(items.error(
                attribute,
                message,
                "write states as in `3,1/2`, and numbers as in `4,(2-)3-5`",
            ));
        };
        if coded[number].replace(cell.clone()).is_some_and(|earlier| earlier != cell) {
            return Err(items.error(
                attribute,
                "this item has that character already",
                "keep one of the two",
            ));
        }
    }
    Ok(coded)
}
