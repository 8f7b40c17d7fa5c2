//! A column of outcomes: its values, and those that each row may show.

use itertools::Itertools;
use oddball_base::text::{fold, quote, some_of};
use oddball_rules::Outcome;
use oddball_sheet::remedy::Remedy;
use rustc_hash::FxHashMap;

use super::cells::{Cell, Cells, Rule};
use super::context::{Context, Shows};
use super::log::{Log, Way};
use super::vocabulary::{DITTOS, TICKS};
use crate::table::choices::Choices;
use crate::table::column::Column;
use crate::table::meaning::Meaning;

/// The values of a column, and those that each row may show. It settles the rule of each cell.
pub fn read(cells: &mut Cells, meaning: &Meaning, log: &mut Log) -> (Column, Choices) {
    let has_ticks = cells.known().next().is_some() && cells.known().all(|cell| TICKS.have(&fold(&cell.text)));
    for cell in cells.list.iter_mut().filter(|cell| has_ticks && cell.rule == Rule::Empty) {
        cell.rule = Rule::Unticked;
    }
    let context = Context::of(cells, meaning);
    let read = |cell: &mut Cell| {
        let (shows, rule) = match () {
            () if cell.is_gap() => (Shows::anything(), None),
            () if cell.text.is_empty() => (Shows::just(["blank"]), None),
            () => context.cell(&cell.text),
        };
        cell.rule = rule.unwrap_or(cell.rule);
        shows
    };
    let shows = cells.list.iter_mut().map(read).collect_vec();

    // A value takes its place from the first cell that names it, and its spelling from the first that is just it.
    let mut spellings = FxHashMap::default();
    for cell in cells.list.iter().filter(|cell| matches!(cell.rule, Rule::AsWritten | Rule::Markup)) {
        spellings.entry(context.key(&cell.text)).or_insert(&*cell.text);
    }
    let (mut column, mut numbers) = (Column::default(), FxHashMap::<String, Outcome>::default());
    let mut number = |value: &String| {
        *numbers.entry(context.key(value)).or_insert_with_key(|key| {
            let spelling = spellings.get(key).copied().filter(|text| !text.is_empty()).unwrap_or(value);
            column.values.intern(&spelling.split_whitespace().join(" "))
        })
    };
    let named =
        shows.iter().map(|shows| shows.named.iter().map(&mut number).unique().collect_vec()).collect_vec();
    if column.values.len() == 0 {
        column.values.intern("blank");
    }
    let set = |(named, shows): (Vec<Outcome>, &Shows)| match shows.all_but.as_deref() {
        None => Some(named),
        Some([]) => None,
        Some(keys) => {
            let left_out = keys.iter().filter_map(|key| numbers.get(key)).collect_vec();
            Some(
                (0..column.values.len()).filter(|it| named.contains(it) || !left_out.contains(&it)).collect(),
            )
        }
    };
    let sets = named.into_iter().zip(&shows).map(set).collect_vec();

    for (cell, set) in cells.list.iter_mut().zip(&sets) {
        let names = || set.iter().flatten().map(|&value| column.values.name(value));
        if let Some(&[value]) = set.as_deref()
            && !cell.written.is_empty()
            && !cell.written.split_whitespace().eq(column.values.name(value).split(' '))
        {
            column.spellings.extend([cell.written, &cell.text].map(|text| (fold(text), value)));
            if cell.rule == Rule::AsWritten && !cells.is_literal {
                cell.rule = Rule::Synonym;
            }
        }
        log.count(cell, || match names().count() {
            0 => "may show any value".to_owned(),
            1 => format!("is the outcome {}", names().map(quote).join("")),
            _ => format!("may show any of {}", some_of(names().map(quote), 5)),
        });
    }
    if !cells.is_literal {
        doubts(cells, &context, log);
    }
    let choices = Choices::new(sets, cells.of_row.clone(), column.values.len());
    (column, choices)
}

fn doubts(cells: &Cells, context: &Context, log: &mut Log) {
    const MOST_ODD: usize = 5;
    let keys = || cells.known().map(|cell| context.key(&cell.text));
    if let Some(empty) = cells.list.iter().find(|cell| cell.rule == Rule::Empty)
        && let Some([_, other]) = context.opposites.filter(|pair| keys().all(|key| key == pair[0]))
    {
        let what = format!("may mean `{other}`, or that nothing was recorded");
        let blank = Remedy::set("blank", other).after(&format!("if it means `{other}`, "));
        let ways = vec![Way::unknown(empty), Way::literal(cells)];
        log.doubt_column(cells.doubt(empty, &what).hint(blank), &what, cells.heading(), ways);
    }
    let is_unread =
        |cell: &&Cell| matches!(cell.rule, Rule::AsWritten | Rule::Markup) && !cell.written.is_empty();
    let is_ditto = |cell: &&Cell| DITTOS.have(&fold(&cell.text)) || fold(&cell.text).starts_with("same as ");
    if let Some(ditto) = cells.known().filter(is_unread).find(is_ditto) {
        log.doubt_cell(cells, ditto, "seems to repeat another cell; write the value out", &[]);
    }
    if context.opposites == Some(["+", "-"]) {
        for odd in cells.known().filter(is_unread).filter(|cell| !context.is_sign(&cell.text)).take(MOST_ODD)
        {
            let what = "is neither `+` nor `-`, and may be an outcome of its own or either of them";
            log.doubt_cell(cells, odd, what, &[Way::new("if it may show either", "unknown", odd.written)]);
        }
    } else if let Some(dash) = cells.known().filter(is_unread).find(|cell| cell.is_dash())
        && cells.has_usual_marks
        && !keys().any(|key| key.starts_with('+'))
        && cells.known().any(|cell| !cell.is_dash())
    {
        let what = "may mean not recorded, not applicable, or that nothing is seen";
        log.doubt_cell(
            cells,
            dash,
            what,
            &[Way::unknown(dash), Way::new("if the test cannot be made there", "inapplicable", dash.written)],
        );
    }
}
