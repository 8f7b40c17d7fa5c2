//! Quoting, only where YAML needs it.

use std::borrow::Cow;

use crate::source::Source;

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
    // Reading evens out odd spaces and accents, except where they are escapes.
    let would_change = !text.is_ascii() && Source::new("", text).text != text;
    if starts_well && !would_change && !text.ends_with(' ') && text.chars().all(harmless) {
        return text.into();
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        '\u{10000}'.. if would_change => format!("\\U{:08x}", u32::from(c)),
        _ if c.is_control() || would_change && !c.is_ascii() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>()).into()
}
