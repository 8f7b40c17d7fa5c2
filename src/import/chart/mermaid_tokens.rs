//! The pieces of Mermaid that are read without regard to their statement: headers, shapes, arrows and texts.

use itertools::Itertools;
use oddball_base::source::Span;

use super::drawing::Label;
use super::markup::{decoded_lines, without_emphasis, without_tags};

/// What opens a shape, and what may close it. The longer of two that start alike comes first.
pub const SHAPES: [(&str, &[&str]); 13] = [
    ("(((", &[")))"]),
    ("((", &["))"]),
    ("([", &["])"]),
    ("(-", &["-)"]),
    ("(", &[")"]),
    ("[[", &["]]"]),
    ("[(", &[")]"]),
    ("[/", &["/]", "\\]"]),
    ("[\\", &["/]", "\\]"]),
    ("[", &["]"]),
    ("{{", &["}}"]),
    ("{", &["}"]),
    (">", &["]"]),
];
/// The shapes of `A@{shape: ...}` that are drawn without their text.
pub const WORDLESS: [&str; 11] = [
    "start",
    "sm-circ",
    "small-circle",
    "stop",
    "fr-circ",
    "framed-circle",
    "junction",
    "f-circ",
    "filled-circle",
    "fork",
    "join",
];
const DIRECTIONS: [&str; 10] = ["TB", "TD", "BT", "LR", "RL", "BR", "<", ">", "^", "v"];

/// What follows the front matter, any comments, and the line that says `flowchart`.
pub fn body(text: &str) -> Option<&str> {
    let text = past_comments(text);
    let front_matter = text.strip_prefix("---").and_then(|rest| {
        let mut lines = rest.split_inclusive('\n');
        let length: usize =
            lines.by_ref().take_while_inclusive(|line| line.trim() != "---").map(str::len).sum();
        lines.next().map(|_| &rest[length..])
    });
    let text = past_comments(front_matter.unwrap_or(text));
    let (header, rest) = text.split_at(text.find(['\n', ';', '%']).unwrap_or(text.len()));
    let is = |word: &str, known: &[&str]| known.iter().any(|known| known.eq_ignore_ascii_case(word));
    let mut words = header.split_whitespace();
    let names_a_chart = is(words.next()?, &["flowchart", "graph", "flowchart-elk"]);
    match words.next() {
        _ if !names_a_chart => None,
        Some(word) if is(word, &DIRECTIONS) => Some(text[header.find(char::is_whitespace)?..].trim_start())
            .and_then(|rest| rest.get(word.len()..)),
        // `graph` is also a word that a list of guesses can start with.
        None => {
            rest.lines().any(|line| !line.starts_with('#') && line.contains(['>', '[', '-'])).then_some(rest)
        }
        Some(_) => None,
    }
}

pub fn past_comments(text: &str) -> &str {
    let mut text = text.trim_start();
    while let Some(comment) = text.strip_prefix("%%") {
        // Settings, `%%{init: ... }%%`, may take several lines. After any other `%%{`, Mermaid loses some of the chart.
        let are_settings = |(inside, _): &(&str, &str)| {
            !inside.contains("%%")
                && inside.split(':').next().is_some_and(|name| name.split_whitespace().count() == 1)
        };
        text = match comment.strip_prefix('{').map(|rest| rest.split_once("}%%").filter(are_settings)) {
            Some(Some((_, rest))) => rest.trim_start(),
            Some(None) => break,
            None => comment[comment.find('\n').unwrap_or(comment.len())..].trim_start(),
        };
    }
    text
}

/// The length and the last character of the arrow that `text` starts with: `-->`, `---`, `==>`, `-.-x`, `~~~`.
pub fn whole_arrow(text: &str) -> Option<(usize, char)> {
    let run = |text: &str, mark: char| text.len() - text.trim_start_matches(mark).len();
    let first = text.chars().next().filter(|c| "-=.~".contains(*c))?;
    let lead = usize::from(first == '-');
    let dots = run(&text[lead..], '.');
    let shaft = if dots > 0 { lead + dots + 1 } else { run(text, first) };
    if dots > 0 && !text[shaft - 1..].starts_with('-') {
        return None;
    }
    match text[shaft..].chars().next().filter(|c| ">xo".contains(*c) && first != '~') {
        Some(head) => (shaft >= 2).then_some((shaft + 1, head)),
        None => (shaft >= 3 || dots > 0).then_some((shaft, first)),
    }
}

/// The lines that Mermaid shows for a text.
pub fn label(text: &str, span: Span) -> Label {
    let lines =
        text.lines().enumerate().filter(|(index, line)| *index == 0 || !line.trim_start().starts_with("%%"));
    let text = &lines.map(|(_, line)| line).join("\n");
    let text = match text.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')) {
        Some(markdown) => {
            let plain =
                |line: &str| without_emphasis(line).split(' ').map(|word| word.trim_matches('_')).join(" ");
            markdown.lines().map(plain).join("\n")
        }
        None => text.replace("\\n", "\n"),
    };
    let is_icon = |word: &&str| word.starts_with("fa") && word.contains(":fa-");
    let text = without_tags(&text)
        .lines()
        .map(|line| line.split(' ').filter(|word| !is_icon(word)).join(" "))
        .join("\n");
    // `#35;` and `#quot;` are Mermaid's spellings of `&#35;` and `&quot;`.
    let mut pieces = text.split('#');
    let mut html = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let name = piece.split_once(';').map(|(name, _)| name).filter(|name| !name.is_empty());
        html += match name {
            _ if html.ends_with('&') => "#",
            Some(name) if name.bytes().all(|byte| byte.is_ascii_digit()) => "&#",
            Some(name) if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) => "&",
            _ => "#",
        };
        html += piece;
    }
    Label::new(decoded_lines(&html), span)
}
