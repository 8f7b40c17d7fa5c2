//! Merge keys: `<<: *name` takes in the entries of another mapping.

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::document::{Entry, Shape, Value};
use crate::text::keyword;

/// The entries that are merged in, and then a mapping's own. Its own keys win, then earlier mappings'.
pub fn merged(entries: Vec<Entry>, text: &str, errors: &mut Vec<Diagnostic>) -> Vec<Entry> {
    if entries.iter().all(|entry| &*entry.key != "<<") {
        return entries;
    }
    // `<<` can also be an outcome, which the first release wrote bare, with its node spelt out.
    let asks = entries.iter().any(|entry| keyword(&entry.key) == "ask");
    let is_merge = |entry: &Entry| {
        let (sources, before) = (entry.value.items(), text.get(..entry.key_span.start as usize));
        &*entry.key == "<<"
            && before.is_some_and(|before| !before.ends_with(['"', '\'']))
            && !sources.is_empty()
            && sources.iter().all(|source| source.as_map().is_some())
            && (entry.is_alias() || entry.value.as_list().is_some() || !asks)
    };
    let (merges, own): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_merge);
    errors.extend(merges.iter().skip(1).map(|second| {
        second.repeats(merges[0].key_span).instead("merge several mappings with a list: `<<: [*a, *b]`")
    }));
    let mut taken: FxHashSet<Box<str>> = own.iter().map(|entry| entry.key.clone()).collect();
    let mut all = Vec::new();
    for source in merges.into_iter().flat_map(|merge| sources(merge.value)) {
        let Shape::Map(entries) = source.shape else { continue };
        let start = all.len();
        all.extend(entries.into_iter().filter(|entry| !taken.contains(&entry.key)));
        taken.extend(all[start..].iter().map(|entry| entry.key.clone()));
    }
    all.extend(own);
    all
}

fn sources(value: Value) -> Vec<Value> {
    if let Shape::List(items) = value.shape { items.into() } else { vec![value] }
}
