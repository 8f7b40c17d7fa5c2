//! The lines of a numbered key as people type them: `**Step 2.** Does it hum?`, `No → Step 3`, `If not, go to 4`.

use itertools::Itertools;

use super::words::yes_or_no;

const ARROWS: [&str; 6] = ["→", "-->", "->", "=>", "⇒", "➡"];
/// The last is Word's own.
const BULLETS: [char; 8] = ['-', '*', '+', '•', '–', '◦', '▪', '\u{f0b7}'];
const GOING: [&str; 8] = ["go", "goto", "continue", "proceed", "skip", "jump", "return", "see"];

/// Its number and its text.
pub fn step(line: &str) -> Option<(&str, &str)> {
    let line = line.trim().trim_start_matches('#').trim_start();
    let unbolded = line.strip_prefix("**");
    let named = ["step", "question"].into_iter().find_map(|word| after(unbolded.unwrap_or(line), word));
    let (number, rest) = digits(named.or(unbolded).unwrap_or(line))?;
    let marked = match named {
        Some(_) => Some(rest.trim_start_matches(['.', ')', ':', ' ', '-', '–', '—']))
            .filter(|_| !rest.starts_with(char::is_alphabetic)),
        None => rest
            .strip_prefix(['.', ')'])
            .filter(|text| text.starts_with([' ', '\t']) || unbolded.is_some() && text.starts_with('*')),
    }?;
    let text = match unbolded {
        Some(_) => marked
            .strip_prefix("**")
            .map(|text| text.trim_start_matches([':', '.']))
            .unwrap_or(marked.trim_end_matches("**")),
        None => marked,
    };
    Some((number, text.trim()))
}

fn digits(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

fn after<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)).then(|| rest.trim_start())
}

/// An item of a list, or a line that starts with a reply.
pub fn branch(line: &str) -> Option<&str> {
    let line = line.trim();
    let item =
        line.strip_prefix(BULLETS).filter(|rest| rest.starts_with([' ', '\t'])).or(line.strip_prefix("o\t"));
    let replies = || in_prose(line).is_some_and(|(reply, _)| yes_or_no(reply).is_some());
    item.map(str::trim).or_else(|| replies().then_some(line))
}

/// The outcome and the rest of `No → Step 3`, `If not, go to 4` or `Otherwise call us`.
pub fn in_prose(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches('*');
    let by_arrow =
        ARROWS.iter().filter_map(|arrow| text.split_once(arrow)).min_by_key(|(before, _)| before.len());
    let by_mark = || {
        text.split_once([',', ':'])
            .filter(|(before, _)| after(text, "if").is_some() || yes_or_no(before).is_some())
    };
    let (outcome, rest) = by_arrow.or_else(by_mark).or_else(|| Some(("no", after(text, "otherwise")?)))?;
    let outcome = after(outcome, "if").unwrap_or(outcome).trim_matches([' ', '*', ':', ',']);
    let outcome = match &*outcome.to_lowercase() {
        "so" | "it is" | "it does" => "yes",
        "not" | "it is not" | "it does not" | "it isn't" | "it doesn't" => "no",
        _ => outcome,
    };
    let rest = rest.strip_prefix("** ").unwrap_or(rest).trim_start_matches([',', ' ', '\u{fe0f}']);
    Some((outcome, rest))
}

pub fn is_otherwise(text: &str) -> bool {
    after(text.trim_start_matches('*'), "otherwise").is_some()
}

/// The text of a step, and the branches that follow its question on the same line.
pub fn sentences(text: &str) -> (&str, Vec<&str>) {
    let is_start = |&at: &usize| {
        text[..at].ends_with(' ')
            && text[..at].trim_end().ends_with(['?', '.', ';'])
            && branch(text[at..].get(..60).unwrap_or(&text[at..])).is_some()
    };
    let starts = text.match_indices(|c| "IOYNioyn".contains(c)).map(|(at, _)| at).filter(is_start);
    let cuts = [0].into_iter().chain(starts).chain([text.len()]).tuple_windows();
    let mut parts = cuts.map(|(start, end)| text[start..end].trim_end().trim_end_matches(';'));
    (parts.next().unwrap_or(text), parts.collect())
}

/// The number in `go to 2` or `Step 2`, and the text after it.
pub fn reference(text: &str) -> Option<(&str, &str)> {
    let going = GOING.iter().find_map(|verb| after(text, verb));
    let rest = ["back", "on", "to", "with", "at"]
        .iter()
        .fold(going.unwrap_or(text), |rest, word| after(rest, word).unwrap_or(rest));
    let is_bare = going.is_some_and(|own| own.len() == rest.len()) && after(text, "goto").is_none();
    let rest = rest.trim_start_matches(['*', '[']);
    let named = ["step", "question"].into_iter().find_map(|word| after(rest, word));
    // Our own key has an answer in bold.
    let text = named.or(going.map(|_| rest))?;
    // Step 2.1 or 2a is not step 2.
    let is_in =
        |(at, c): &(usize, char)| c.is_ascii_alphanumeric() || *c == '.' && digits(&text[at + 1..]).is_some();
    let (number, rest) = text.split_at(digits(text).map(|_| text.char_indices().take_while(is_in).count())?);
    // Nor does `see 2 flashes` name one.
    if is_bare && named.is_none() && rest.trim_start().starts_with(char::is_alphabetic) {
        return None;
    }
    Some((
        number,
        rest.strip_prefix("](").map_or(rest, |link| link.split_once(')').map_or("", |(_, rest)| rest)),
    ))
}

/// The instruction and the number in `Refill it, then go to 4`.
pub fn onward(text: &str) -> Option<(&str, &str)> {
    let starts = text.rmatch_indices(' ').map(|(at, _)| at).take(6);
    let is_denied = |at: usize| {
        ["not", "n't", "n’t", "never"].iter().any(|word| text[..at].to_lowercase().ends_with(word))
    };
    let is_going =
        |&at: &usize| GOING.iter().any(|verb| after(&text[at + 1..], verb).is_some()) && !is_denied(at);
    let (at, (number, _)) = starts.filter(is_going).find_map(|at| Some((at, reference(&text[at + 1..])?)))?;
    let first =
        text[..at].trim_end_matches("then").trim_end_matches("Then").trim_end().trim_end_matches(" and");
    Some((first.trim_end_matches([',', ';', ' ']), number))
}
