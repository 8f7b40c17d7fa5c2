//! Quoting, only where this reader or another would not get the text back.

use std::borrow::Cow;

use crate::source::Source;
use crate::yaml::scan::LONGEST_KEY;

#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    Block,
    /// Inside `{}` or `[]`.
    Flow,
}

pub fn scalar(text: &str, context: Context) -> Cow<'_, str> {
    let harmless = |c: char| {
        c.is_alphanumeric() || " -+_./()$%='&<>*!;^~@£€°".contains(c) || c == ',' && context == Context::Block
    };
    let starts_well =
        text.starts_with(|c: char| c.is_alphanumeric() || "+($<£€".contains(c)) || text.starts_with("../");
    let is_plain = starts_well && !is_typed(text) && !text.ends_with(' ') && text.chars().all(harmless);
    if is_plain && !would_change(text) { text.into() } else { quoted(text).into() }
}

/// Reading evens out odd spaces and accents, except where they are escapes.
fn would_change(text: &str) -> bool {
    !text.is_ascii() && Source::new("", text).text != text
}

pub fn quoted(text: &str) -> String {
    let would_change = would_change(text);
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        '\u{10000}'.. if would_change => format!("\\U{:08x}", u32::from(c)),
        _ if c.is_control() || would_change && !c.is_ascii() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// Whether `c` shows nothing, yet can reorder or hide text. The joiners, which scripts and emoji need, cannot.
pub fn is_invisible_control(c: char) -> bool {
    matches!(c,
        '\u{61c}' | '\u{180e}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2061}'..='\u{206f}'
        | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}')
}

/// A key of a block mapping with its `:`, to follow `indent` spaces.
pub fn key(text: &str, indent: usize) -> String {
    let key = scalar(text, Context::Block);
    if key.len() < LONGEST_KEY { format!("{key}:") } else { format!("? {key}\n{:indent$}:", "") }
}

/// Whether YAML 1.1 or 1.2 takes the bare text for a switch, nothing, a merge, a date, or a number that
/// would not come back spelt the same. Two such keys can even become one, as `1` and `01` do.
pub fn is_typed(text: &str) -> bool {
    const WORDS: [&str; 11] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null", "<<", "+.inf"];
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == '+') || text.eq_ignore_ascii_case("+.inf") {
        return WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    }
    // Some readers hold every number in a float, which is exact to 15 digits.
    if text.len() <= 15 && text.parse::<u64>().is_ok_and(|number| number.to_string() == text) {
        return false;
    }
    let number = text.trim_start_matches('+').replace('_', "").to_ascii_lowercase();
    let in_base = |&(prefix, base): &(&str, u32)| {
        number.strip_prefix(prefix).is_some_and(|digits| digits.chars().all(|c| c.is_digit(base)))
    };
    let is_date = matches!(text.split('-').collect::<Vec<_>>()[..], [year, month, day]
        if year.len() == 4 && [year, month, day].iter().all(|part| part.parse::<u16>().is_ok()));
    number.parse::<f64>().is_ok() || [("0x", 16), ("0o", 8), ("0b", 2)].iter().any(in_base) || is_date
}

#[test]
fn what_other_readers_would_change_is_quoted() {
    let typed = "yes No ON off y N true NULL ~ << = 01 00 +3 -0 1e3 1E+3 1.0 1. .5 1_000 0x1F 0o7 0b1 1:30 \
                 2024-01-31 .inf +.INF .nan 9007199254740993";
    for text in typed.split(' ') {
        assert_eq!(scalar(text, Context::Block), format!("\"{text}\""));
    }
    for text in ["0", "1122", "0b1w", "1-3", "5 light", "none", "inf", "1.2.3", "<", "yes please"] {
        assert_eq!(scalar(text, Context::Block), text);
    }
}
