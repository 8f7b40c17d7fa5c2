//! Quoting, only where YAML needs it.

use std::borrow::Cow;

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
    if starts_well && !text.ends_with(' ') && text.chars().all(harmless) {
        return text.into();
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        _ if c.is_control()
            || c.is_whitespace() && c != ' '
            || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}') =>
        {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>()).into()
}
