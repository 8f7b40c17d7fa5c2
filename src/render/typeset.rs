//! The size that text takes.

use unicode_width::UnicodeWidthChar;

pub const TEXT: f64 = 15.0;
pub const SMALL: f64 = 12.0;

/// From one line of this size to the next.
pub fn leading(size: f64) -> f64 {
    size + 4.0
}

pub fn width(text: &str, size: f64) -> f64 {
    (text.chars().map(ems).sum::<f64>() * size).ceil()
}

/// An SVG cannot measure its text, so this errs on the wide side of the common sans-serif fonts.
fn ems(c: char) -> f64 {
    match c {
        ' ' | ',' | '.' | ':' | ';' | '\'' | 'i' | 'j' | 'l' | 'I' => 0.33,
        'f' | 'r' | 't' | '(' | ')' | '-' | '/' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'a'..='z' | '0'..='9' | '_' => 0.64,
        _ if c.width() == Some(2) => 1.3,
        _ => 0.84 * c.width().unwrap_or(0) as f64,
    }
}

/// Breaks text into at most `most` lines, the last ending in an ellipsis if there is more. It breaks at spaces,
/// and inside a word that is too long for a line, as whole sentences are in some scripts.
pub fn wrap(text: &str, size: f64, widest: f64, most: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while lines.len() < most {
        let mut taken = 0.0;
        let overflow = rest.char_indices().find(|&(at, c)| {
            taken += ems(c) * size;
            at > 0 && c != ' ' && taken > widest
        });
        let Some((at, _)) = overflow else {
            lines.push(rest.to_owned());
            return lines;
        };
        let at = rest[..at].rfind(' ').filter(|&space| space > 0).unwrap_or(at);
        lines.push(rest[..at].to_owned());
        rest = rest[at..].trim_start();
    }
    lines.last_mut().into_iter().for_each(|last| *last += " …");
    lines
}
