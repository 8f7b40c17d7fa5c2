//! The size that text takes.

use unicode_width::UnicodeWidthChar;

pub const TEXT: f64 = 15.0;
pub const SMALL: f64 = 12.0;
pub const LINE: f64 = 19.0;

/// An SVG cannot measure its text, so this errs on the wide side of the common sans-serif fonts.
pub fn width(text: &str, size: f64) -> f64 {
    let ems = text.chars().map(|c| match c {
        ' ' | ',' | '.' | ':' | ';' | '\'' | 'i' | 'j' | 'l' | 'I' => 0.33,
        'f' | 'r' | 't' | '(' | ')' | '-' | '/' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'a'..='z' | '0'..='9' => 0.64,
        _ if c.width() == Some(2) => 1.3,
        _ => 0.84 * c.width().unwrap_or(0) as f64,
    });
    (ems.sum::<f64>() * size).ceil()
}

/// Breaks text at spaces into at most `most` lines, the last ending in an ellipsis if there is more.
pub fn wrap(text: &str, size: f64, widest: f64, most: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let last = lines.len() - 1;
        if lines[last].is_empty() || width(&lines[last], size) + width(word, size) < widest {
            lines[last] = format!("{} {word}", lines[last]).trim_start().to_owned();
        } else if lines.len() < most {
            lines.push(word.to_owned());
        } else {
            lines[last] += " …";
            break;
        }
    }
    lines
}
