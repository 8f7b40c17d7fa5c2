//! What an item says of one character, as in `2,(3-)5-8` or `7,1/2<rarely>`.

use itertools::Itertools;
use oddball_base::number;
use oddball_rules::{Band, Cut};

use crate::{Cell, Scale};

/// The values after the comma, without their comments; and whether `-` is among them. `None` if they cannot be read.
///
/// A specimen may show any of the values, whether `/`, `&` or `-` joins them.
pub fn cell(values: &str, scale: &Scale, is_ordered: bool) -> Option<(Cell, bool)> {
    let (dashes, values): (Vec<_>, Vec<_>) = values.split('/').partition(|&value| value == "-");
    let cell = match scale {
        _ if values.is_empty() => Cell::Inapplicable,
        _ if values.iter().any(|value| value.eq_ignore_ascii_case("u")) => Cell::Unknown,
        _ if values.iter().any(|value| value.eq_ignore_ascii_case("v")) => match scale {
            Scale::States(states) => Cell::of(0..states.len() as u32),
            _ => Cell::Unknown,
        },
        Scale::States(states) => {
            let mut all = Vec::new();
            for run in values.iter().flat_map(|value| value.split('&')) {
                let state = |text: &str| {
                    text.parse::<u32>().ok()?.checked_sub(1).filter(|&own| (own as usize) < states.len())
                };
                let ends: Vec<u32> = run.split('-').map(state).collect::<Option<_>>()?;
                let (&first, &last) = ends.iter().minmax().into_option()?;
                // Between unordered states lies no other.
                if is_ordered {
                    all.extend(first..=last)
                } else {
                    all.extend(ends)
                }
                if all.len() > 4 * states.len() {
                    all = all.into_iter().unique().collect();
                }
            }
            Cell::of(all)
        }
        Scale::Numbers(_) => {
            let runs = values.iter().flat_map(|value| value.split('&'));
            let numbers = runs.map(numbers).collect::<Option<Vec<_>>>()?.concat();
            let (&low, &high) = numbers.iter().minmax_by(|a, b| number::compare(a, b)).into_option()?;
            Cell::Range(Band { low: Cut::Below(low), high: Cut::Above(high) }.into())
        }
        Scale::Text => return None,
    };
    Some((cell, !dashes.is_empty()))
}

/// Those of `(1-)2-3(-4)`, with its extremes. A `-` that follows no number is a sign.
fn numbers(run: &str) -> Option<Vec<number::Number>> {
    let (run, mut numbers, mut sign) = (run.replace(['(', ')'], ""), Vec::new(), "");
    for piece in run.split('-') {
        if piece.is_empty() && sign.is_empty() {
            sign = "-";
        } else {
            numbers.push(number::decimal(&format!("{}{piece}", std::mem::take(&mut sign)))?);
        }
    }
    sign.is_empty().then_some(numbers)
}
