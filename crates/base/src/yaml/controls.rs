//! Spells invisible controls as escapes, so that a terminal shows a file as a program reads it.

use std::ops::Range;

use super::print::puzzle;
use super::scalar::{is_invisible_control, quoted};
use crate::document::Value;
use crate::source::Source;
use crate::yaml::{self, scan};

/// The same document with no such character in its text: a scalar that holds one gets double quotes.
/// `None` if that would change a value, which only an unusual layout can cause.
pub fn escape_controls(text: &str) -> Option<String> {
    if !text.contains(is_invisible_control) {
        return Some(text.to_owned());
    }
    let source = Source::new("", text);
    let (text, mut out, mut done) = (&source.text, String::new(), 0);
    let mut copy = |range: Range<usize>, is_scalar: bool| {
        let piece = text.get(range)?;
        if is_scalar && piece.contains(is_invisible_control) {
            let entry = read(&format!("key: {piece}"))?;
            let value = quoted(entry.entry("key")?.value.as_untrimmed_text());
            out += &piece.replacen(piece.trim(), &value, 1);
        } else {
            out += piece;
        }
        Some(())
    };
    // Whatever lies between two marks is one scalar at most, and so is a key.
    for mark in scan::marks(text, 0) {
        let start = mark.at.max(done);
        let key_end = if mark.symbol == b':' { mark.end - 1 } else { start };
        copy(done..start, true)?;
        copy(start..key_end, true)?;
        copy(key_end..mark.end, false)?;
        done = mark.end;
    }
    copy(done..text.len(), true)?;
    let out = escaped(&out);
    let values = |text: &str| Some(puzzle(&read(text)?, &[], None));
    (values(&out)? == values(text)?).then(|| if source.crlf { out.replace('\n', "\r\n") } else { out })
}

fn read(text: &str) -> Option<Value> {
    yaml::read(&Source::new("", text)).ok()
}

/// For text whose controls all stand in comments or in double quotes.
fn escaped(text: &str) -> String {
    let spell = |c: char| match c {
        _ if !is_invisible_control(c) => c.to_string(),
        '\u{10000}'.. => format!("\\U{:08x}", u32::from(c)),
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    text.chars().map(spell).collect()
}

#[test]
fn every_style_of_scalar_keeps_its_value_and_its_place() {
    for (before, after) in [
        ("a: x¤y # c¤\nb: z\n", "a: \"x¤y\" # c¤\nb: z\n"),
        ("a¤: &n 'it''s ¤'\r\n\"b¤\": *n\r\n", "\"a¤\": &n \"it's ¤\"\r\n\"b¤\": *n\r\n"),
        ("a: {b¤: [¤, \"\\n¤\", c]}\n", "a: {\"b¤\": [\"¤\", \"\\n¤\", c]}\n"),
        ("a:\n  b: |\n    n,t\n    #¤,x\n  c: d\n", "a:\n  b: \"n,t\\n#¤,x\\n\"\n  c: d\n"),
        ("a:\n- one¤\n  two\n- >\n  x¤\n  y\n", "a:\n- \"one¤ two\"\n- \"x¤ y\\n\"\n"),
    ] {
        for (control, escape) in
            [("\u{202e}", "\\u202e"), ("\u{200f}", "\\u200f"), ("\u{e0041}", "\\U000e0041")]
        {
            assert_eq!(escape_controls(&before.replace('¤', control)), Some(after.replace('¤', escape)));
        }
    }
}
