//! JSON as a document, so that an error can point at its text. This recurses no deeper than `serde_json` nests.

use std::fmt;

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Entry, Shape, Value};
use oddball_base::source::{Source, Span};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

/// `json` is a slice of `source`. Only strings and objects matter, so anything else reads as an empty list.
pub fn read(source: &Source, json: &str) -> Result<Value, Diagnostic> {
    let mut parser = serde_json::Deserializer::from_str(json);
    let mut builder = Builder { source, latest: source.span_of(&json[..1]).unwrap_or_default() };
    let root = (&mut builder).deserialize(&mut parser).and_then(|root| parser.end().map(|()| root));
    root.map_err(|error| {
        let line = json.lines().nth(error.line().saturating_sub(1)).unwrap_or(json);
        let at = source.span_of(line).unwrap_or_default().start as usize + error.column().saturating_sub(1);
        let (code, hint) = if error.to_string().contains("recursion") {
            (Code::TooLarge, "nesting stops at 128 deep; write the tree as paths")
        } else {
            (Code::Syntax, "put keys and words in double quotes, and close every brace")
        };
        Diagnostic::new(code, "the JSON cannot be read from here on").at((at..at + 1).into()).hint(hint)
    })
}

struct Builder<'s> {
    source: &'s Source,
    /// The place of the latest string without escapes, which also serves whatever has no place of its own.
    latest: Span,
}

impl Builder<'_> {
    fn other<E>(&self) -> Result<Value, E> {
        Ok(Value { span: self.latest, shape: Shape::List(Box::default()) })
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! others {
    ($($method:ident($($argument:ty)?))*) => {
        $(fn $method<E: de::Error>(self $(, _: $argument)?) -> Result<Value, E> {
            self.other()
        })*
    };
}

impl<'de> Visitor<'de> for &mut Builder<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    others! { visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_unit() }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        de::IgnoredAny.visit_seq(items).and_then(|_| self.other())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.latest = self.source.span_of(text).unwrap_or(self.latest);
        Ok(Value { span: self.latest, ..Value::typed(text) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let (span, mut entries) = (self.latest, Vec::new());
        while let Some(key) = access.next_key_seed(&mut *self)? {
            let value = access.next_value_seed(&mut *self)?;
            entries.push(Entry { key: key.as_untrimmed_text().into(), key_span: key.span, value });
        }
        Ok(Value { span, shape: Shape::Map(entries.into()) })
    }
}
