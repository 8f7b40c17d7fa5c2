//! For a statement that is not understood, the nearest one that is.
//!
//! A sentence of a puzzle book mostly names the right values, and one word in it gives the form away. The result is
//! only a suggestion, which its author must confirm.

use itertools::Itertools;
use oddball_base::text::fold;

use super::grid::Grid;

/// The words that suggest each form, the first that fits winning. A, B and C are values, and K is a category.
const FORMS: [(&str, &str); 14] = [
    ("different|differ|differs|distinct", "different K (*)"),
    ("between", "A between B and C"),
    ("neither", "neither A nor B is C"),
    ("either", "A is either B or C"),
    ("next to|beside|adjacent|neighbour|neighbor", "A next to B"),
    (
        "immediately left|directly left|just left|immediately before|right before|immediately to the left",
        "A just before B",
    ),
    (
        "immediately right|directly right|just right|immediately after|right after|immediately to the right",
        "A just after B",
    ),
    ("before|left|earlier|ahead", "A before B"),
    ("after|right of|later|behind", "A after B"),
    ("no|none|nobody", "no A is B"),
    ("all|every|each", "every A is B"),
    ("some|one of", "some A is B"),
    ("not|never|isn t|doesn t|didn t|wasn t|don t|hasn t", "A is not B"),
    ("", "A is B"),
];

/// With a space around each word, and no other marks.
fn spaced(text: &str) -> String {
    format!(
        " {} ",
        fold(text).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).join(" ")
    )
}

/// Statements that `text` may have meant, the likeliest first. They may not be valid.
pub fn guesses(grid: &Grid, text: &str) -> Vec<String> {
    let text = spaced(text);
    let place = |name: &str| {
        let name = spaced(name);
        ["", "s", "es"]
            .iter()
            .find_map(|ending| text.find(&format!("{}{ending} ", name.trim_end())).filter(|_| name.len() > 2))
    };
    let named = |names: &mut dyn Iterator<Item = &String>| {
        names
            .filter_map(|name| Some((place(name)?, name.clone())))
            .sorted()
            .map(|found| found.1)
            .collect_vec()
    };
    let values = named(&mut grid.items.iter().map(|item| &item.name));
    let categories = named(&mut grid.categories.iter().map(|category| &category.name));
    let fill = |form: &str| {
        let wanted = form.matches(['A', 'B', 'C']).count();
        let word = |word| match word {
            "A" | "B" | "C" => values.get(usize::from(word.as_bytes()[0] - b'A')).cloned(),
            "K" => categories.last().cloned(),
            "(*)" => Some(format!("({})", values.join(", "))),
            word => Some(word.to_owned()),
        };
        let words: Vec<String> = form.split(' ').map(word).collect::<Option<_>>()?;
        (wanted == 0 || wanted == values.len()).then(|| words.join(" "))
    };
    let is_cued = |cues: &str| cues.split('|').any(|cue| cue.is_empty() || text.contains(&spaced(cue)));
    let cued = FORMS.iter().filter(|(cues, _)| is_cued(cues)).collect_vec();
    // Where a word hints at another form, a plain `is` would turn the meaning round.
    cued[..(cued.len() - 1).max(1)].iter().filter_map(|(_, form)| fill(form)).collect()
}
