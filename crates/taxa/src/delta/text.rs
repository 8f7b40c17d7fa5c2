//! DELTA's text: comments in angle brackets, and the marks of RTF.

use encoding_rs::WINDOWS_1252;
use itertools::Itertools;

use crate::matrix::tidy;

/// Each character of `text`, with its place and how many comments are open around it. A comment's own brackets
/// count as inside it. In prose, `<` opens one only at the start of a word, so `a<b` is mere text.
pub fn depths(text: &str, is_prose: bool) -> impl Iterator<Item = (usize, char, u32)> {
    let (mut depth, mut before) = (0, ' ');
    text.char_indices().map(move |(at, c)| {
        let after = text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
        let is_escaped = before == '|' && text[..at].ends_with("\\|");
        let opens =
            !is_prose || (before.is_whitespace() || "<>.}".contains(before)) && !after.is_whitespace();
        let closes = !is_prose || !after.is_alphanumeric();
        depth += u32::from(c == '<' && opens && !is_escaped);
        let own = depth;
        (depth, before) = (depth.saturating_sub((c == '>' && closes && !is_escaped).into()), c);
        (at, c, own)
    })
}

/// The parts between the characters, outside comments, whose places `ends` picks.
pub fn split(text: &str, is_prose: bool, ends: impl Fn(usize, char) -> bool) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, c, _) in depths(text, is_prose).filter(|&(at, c, depth)| depth == 0 && ends(at, c)) {
        parts.push(&text[start..at]);
        start = at + c.len_utf8();
    }
    parts.push(&text[start..]);
    parts
}

/// With comments only so deep.
pub fn to_depth(text: &str, is_prose: bool, deepest: u32) -> String {
    depths(text, is_prose).filter(|own| own.2 <= deepest).map(|own| own.1).collect()
}

/// Whether only brackets or a comment stand between two digits, as in `2(3)`, which is not 23.
pub fn parts_digits(text: &str) -> bool {
    let sorts = depths(text, false)
        .map(|(_, c, depth)| (depth == 0 && !"()".contains(c)).then_some(c.is_ascii_digit()));
    sorts.dedup().tuple_windows().any(|three: (_, _, _)| three == (Some(true), None, Some(true)))
}

/// As it is to be shown, with comments only so deep.
pub fn plain(text: &str, deepest: u32) -> String {
    let text = tidy(&without_rtf(&to_depth(text, true, deepest)));
    text.replace(" ,", ",").replace(" >", ">").replace("< ", "<").replace("<>", "").trim().to_owned()
}

pub fn without_rtf(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(at) = rest.find(['\\', '{', '}']) {
        let is_control = rest[at..].starts_with('\\');
        plain += &rest[..at];
        rest = &rest[at + 1..];
        if is_control {
            plain.extend(control(&mut rest));
        }
    }
    plain + rest
}

/// Takes what follows a backslash, and gives the character that it stands for.
fn control(rest: &mut &str) -> Option<char> {
    let mut take = |is_in: fn(char) -> bool| {
        let taken;
        (taken, *rest) = rest.split_at(rest.find(|c| !is_in(c)).unwrap_or(rest.len()));
        taken
    };
    let word = take(|c| c.is_ascii_alphabetic());
    if word.is_empty() {
        let symbol = rest.chars().next()?;
        *rest = &rest[symbol.len_utf8()..];
        let byte = rest.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        return match (symbol, byte) {
            ('\'', Some(byte)) => {
                *rest = &rest[2..];
                WINDOWS_1252.decode_without_bom_handling(&[byte]).0.chars().next()
            }
            ('~', _) => Some(' '),
            ('_', _) => Some('-'),
            ('|' | '-' | '*', _) => None,
            _ => Some(symbol),
        };
    }
    let number = take(|c| c.is_ascii_digit() || c == '-');
    *rest = rest.strip_prefix(' ').unwrap_or(rest);
    Some(match word {
        "u" => {
            // A stand-in follows, for readers without Unicode.
            let stand_in = if rest.starts_with("\\'") { 4 } else { rest.ceil_char_boundary(1) };
            *rest = rest.get(stand_in..).unwrap_or(rest);
            char::from_u32(u32::from(number.parse::<i32>().ok()? as u16))?
        }
        "emdash" => '—',
        "endash" => '–',
        "lquote" => '‘',
        "rquote" => '’',
        "ldblquote" => '“',
        "rdblquote" => '”',
        "par" | "line" | "tab" => ' ',
        _ => return None,
    })
}
