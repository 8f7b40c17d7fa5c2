//! The second pass: the tree of text and places, and the slips that YAML would accept in silence.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::merge::merged;
use super::patch::Patched;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Entry, Shape, Value};
use crate::source::{Source, Span};
use crate::text::quote;

pub struct Builder<'s> {
    source: &'s Source,
    patched: &'s Patched,
    scalars: std::vec::IntoIter<bool>,
    /// The end of the latest scalar whose place is known.
    cursor: usize,
    errors: Vec<Diagnostic>,
}

impl<'s> Builder<'s> {
    pub fn new(source: &'s Source, patched: &'s Patched, scalars: Vec<bool>) -> Self {
        Self { source, patched, scalars: scalars.into_iter(), cursor: 0, errors: Vec::new() }
    }

    pub fn into_errors(self) -> Vec<Diagnostic> {
        self.errors
    }

    /// The rest of the line on which the next value starts, for a value that is no slice of the text.
    fn upcoming(&self) -> Span {
        let rest = &self.source.text[self.cursor..];
        let rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
        let rest = rest.trim_start_matches([':', ',', '-', ' ', '\n']);
        let start = self.source.text.len() - rest.len();
        (start..self.source.line_range(start).end).into()
    }

    fn entry(&mut self, key: Value, value: Value, previous: Option<&Entry>) -> Option<Entry> {
        let Shape::Text(key_text) = key.shape else {
            let error = key.error(Code::Syntax, "a key is a list or a mapping");
            self.errors.push(error.hint("put the key in quotes, as in `\"[1, 2]\":`"));
            return None;
        };
        if value.is_empty() && key_text.len() == key.span.range().len() {
            let after_key = self.source.text[key.span.end as usize..].trim_start_matches(['"', '\'', ' ']);
            let after_key = if self.is_explicit(key.span) { after_key.trim_start() } else { after_key };
            match after_key.strip_prefix(':').map(|rest| rest.trim_start_matches(' ')) {
                None => {
                    // Each further piece of a split value widens the error about the first.
                    let error = self.without_value(key.span, previous);
                    let start = |error: &Diagnostic| error.0.span.map(|span| span.start);
                    self.errors.pop_if(|last| start(last) == start(&error));
                    self.errors.push(error);
                    return None;
                }
                Some(rest) if rest.starts_with(['>', '|']) => self.errors.push(
                    Diagnostic::new(
                        Code::Syntax,
                        format!("a bare `{}` starts an empty block of text", &rest[..1]),
                    )
                    .at(key.span)
                    .hint(format!("put it in quotes: `\"{}\"`", &rest[..1])),
                ),
                Some(_) => {}
            }
        }
        Some(Entry { key: key_text, key_span: key.span, value })
    }

    /// Whether a `?` announces this key, whose `:` may then stand on the next line.
    fn is_explicit(&self, key: Span) -> bool {
        self.source.text[..key.start as usize].trim_end_matches(['"', '\'', ' ']).ends_with('?')
    }

    /// A key with no `:` after it. `{guess: 8,8}` reads as `guess: 8` and such a key, `8`.
    fn without_value(&self, key: Span, previous: Option<&Entry>) -> Diagnostic {
        let text = &self.source.text;
        if self.is_explicit(key) {
            let error =
                Diagnostic::new(Code::Syntax, "YAML reads `?` as the start of a key, and no `:` follows");
            return error
                .at(key)
                .hint("write `key: value` without the `?`, or put text that starts with `?` in quotes");
        }
        if let Some((name, value)) = text[key.range()].split_once(':').filter(|(name, _)| !name.contains(' '))
        {
            let error = Diagnostic::new(Code::Syntax, "this `:` needs a space after it").at(key);
            return error.hint(format!("write {}", quote(format!("{name}: {value}"))));
        }
        // In `a: 1, 0,2: b` the comma without a space shows that it is the next key which is split.
        let rest =
            text[key.end as usize..].strip_prefix(',').filter(|_| text[..key.start as usize].ends_with(' '));
        let tail = rest.and_then(|rest| {
            rest.split_once([':', ' ', '\n']).filter(|(tail, _)| rest[tail.len()..].starts_with(':'))
        });
        if let Some((tail, _)) = tail {
            let whole = Span { end: key.end + 1 + tail.len() as u32, ..key };
            let error = Diagnostic::new(Code::Syntax, "inside `{}` a comma splits this key in two").at(whole);
            return error.hint(format!("put it in straight quotes: `\"{}\"`", &text[whole.range()]));
        }
        let before = previous.filter(|entry| entry.value.as_text().is_some() && !entry.value.is_empty());
        let whole = before.map(|entry| Span { start: entry.value.span.start, end: key.end });
        match whole.and_then(|span| Some((span, self.source.text.get(span.range())?))) {
            Some((span, text)) => {
                Diagnostic::new(Code::Syntax, "inside `{}` a comma splits this value in two").at(span).hint(
                    format!("put it in straight quotes: `\"{}\"`", text.trim_matches(['“', '”', '‘', '’'])),
                )
            }
            None => Diagnostic::new(Code::Syntax, "this key has no `:` after it")
                .at(key)
                .hint("write `key: value`; inside `{}`, put a key or a value that holds a comma in quotes"),
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        match self.scalars.next() {
            // An empty document has no scalar to ask for.
            Some(true) if self.cursor == 0 && self.scalars.len() == 0 => deserializer.deserialize_any(self),
            Some(true) => deserializer.deserialize_str(self),
            _ => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for &mut Builder<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_none<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::typed(""))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        self.visit_none()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        let place =
            self.patched.span_of(text).filter(|span| self.source.text.get(span.range()) == Some(text));
        if let Some(span) = place {
            self.cursor = self.cursor.max(span.end as usize);
        }
        Ok(Value { span: place.unwrap_or_else(|| self.upcoming()), shape: Shape::Text(text.into()) })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items: Vec<Value> = Vec::new();
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
        }
        let span = items.first().map_or_else(|| self.upcoming(), |first| first.span);
        Ok(Value { span, shape: Shape::List(items.into()) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries: Vec<Entry> = Vec::new();
        while let Some(key) = access.next_key_seed(&mut *self)? {
            let mut value = access.next_value_seed(&mut *self)?;
            if value.is_empty() {
                value.span = key.span;
            }
            entries.extend(self.entry(key, value, entries.last()));
        }
        let span = entries.first().map_or_else(|| self.upcoming(), |first| first.key_span);
        Ok(Value { span, shape: Shape::Map(merged(entries, &self.source.text, &mut self.errors).into()) })
    }
}
