//! From "did you mean `x`?" to the edit that takes the suggestion.

use itertools::Itertools;

use crate::source::{Source, Span};
use crate::text::fold;
use crate::yaml::{Context, scalar};

/// The words of a longer text are not compared in all their runs.
const MOST_WORDS: usize = 30;

/// The hint before the name that it suggests, the name, and the rest.
pub fn suggestion(hint: &str) -> Option<[&str; 3]> {
    const LEAD: &str = "did you mean ";
    let (before, rest) = hint.split_at(hint.find(LEAD)? + LEAD.len());
    let (name, after) = rest.strip_prefix('`')?.split_once('`')?;
    Some([before, name, after])
}

/// The words within `span` that are most like `name`, if they are like it at all, and the text for their place.
pub fn edit(source: &Source, span: Span, name: &str) -> Option<(Span, String)> {
    let text = source.text.get(span.start as usize..span.end as usize)?;
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<Span> = words.take(MOST_WORDS).map(|word| source.span_of(word)).collect::<Option<_>>()?;
    let runs = (0..words.len()).flat_map(|first| words[first..].iter().map(move |last| (first, last.end)));
    let runs = [span]
        .into_iter()
        .chain(runs.map(|(first, end)| Span { start: words[first].start, end }))
        .collect_vec();
    let typed = |run: Span| &source.text[run.start as usize..run.end as usize];
    let distance = |run: Span| strsim::osa_distance(&fold(typed(run)), &fold(name));
    let nearest = runs
        .into_iter()
        .filter(|&run| typed(run) != name && typed(run).len() < 200)
        .min_by_key(|&run| distance(run))?;
    let is_bare = nearest == span && !source.text[..span.start as usize].ends_with(['"', '\'']);
    let is_near = distance(nearest) <= typed(nearest).chars().count().div_ceil(3);
    is_near.then(|| (nearest, if is_bare { scalar(name, Context::Flow) } else { name.into() }.into_owned()))
}
