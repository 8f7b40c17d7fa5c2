//! A YAML document as a tree of the text that was typed, each piece with its place.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span, offset_in};
use crate::text::{keyword, quote, suggest};

#[derive(Clone, Debug)]
pub struct Value {
    /// A scalar's own text. A list or a mapping has the place of its first scalar.
    pub span: Span,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Text(Box<str>),
    List(Box<[Value]>),
    Map(Box<[Entry]>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Box<str>,
    pub key_span: Span,
    pub value: Value,
}

impl Value {
    /// Text from somewhere other than a document, such as the command line.
    pub fn typed(text: &str) -> Self {
        Self { span: Span::default(), shape: Shape::Text(text.into()) }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.shape {
            Shape::Text(text) => Some(text.trim()),
            _ => None,
        }
    }

    /// Spaces can matter at the ends of a block of text.
    pub fn as_untrimmed_text(&self) -> &str {
        if let Shape::Text(text) = &self.shape { text } else { "" }
    }

    /// Whether this scalar stands in `source` between quotes, with no escape.
    pub fn is_quoted(&self, source: &Source) -> bool {
        source.text.get(..self.span.start as usize).is_some_and(|before| before.ends_with(['\'', '"']))
            && source.text.get(self.span.range()) == Some(self.as_untrimmed_text())
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        match &self.shape {
            Shape::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_map(&self) -> Option<&[Entry]> {
        match &self.shape {
            Shape::Map(entries) => Some(entries),
            _ => None,
        }
    }

    /// Adds `more` to the entries of a mapping.
    pub fn extend(&mut self, more: &[Entry]) {
        if let Shape::Map(entries) = &mut self.shape {
            *entries = [&**entries, more].concat().into();
        }
    }

    /// The first entry of a mapping whose key is this keyword.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.as_map()?.iter().find(|entry| keyword(&entry.key) == key)
    }

    pub fn is_empty(&self) -> bool {
        self.as_text() == Some("")
    }

    /// The items of a list; a lone value stands for a list of one, and an empty one for none.
    pub fn items(&self) -> &[Value] {
        self.as_list().unwrap_or(if self.is_empty() { &[] } else { std::slice::from_ref(self) })
    }

    /// The scalar's text, or an error that says `what` was expected.
    pub fn text(&self, code: Code, what: &str) -> Result<&str, Diagnostic> {
        self.as_text().ok_or_else(|| {
            let found = if self.as_list().is_some() { "a list" } else { "a mapping" };
            let hint = "if it is meant as text, put it in quotes";
            self.error(code, format!("expected {what}, found {found}")).hint(hint)
        })
    }

    pub fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message).at(self.span)
    }

    /// The place of `part`, a slice of this scalar; or of the whole, where escapes or folding hide it.
    pub fn span_of(&self, part: &str) -> Span {
        let Shape::Text(text) = &self.shape else { return self.span };
        let start = offset_in(text, part).filter(|_| text.len() == self.span.range().len());
        start.map_or(self.span, |start| {
            let start = self.span.start as usize + start;
            (start..start + part.len()).into()
        })
    }
}

impl Entry {
    pub fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message).at(self.key_span)
    }

    /// The value of an alias has the place of its anchor, which comes earlier.
    pub fn is_alias(&self) -> bool {
        self.value.span < self.key_span
    }

    pub fn repeats(&self, first: Span) -> Diagnostic {
        self.error(Code::DuplicateKey, format!("{} repeats an earlier key", quote(&self.key)))
            .also(first, "first given here")
            .hint("remove one of the two, or check the indentation")
    }
}

/// The entries of a mapping whose keys come from a fixed set.
pub struct Fields<'d>(FxHashMap<&'static str, &'d Entry>);

impl<'d> Fields<'d> {
    /// Each item of `known` lists the spellings of one key, its name first.
    pub fn read(entries: &'d [Entry], known: &[&[&'static str]], errors: &mut Vec<Diagnostic>) -> Self {
        let mut fields = FxHashMap::<_, &Entry>::default();
        for entry in entries {
            let key = keyword(&entry.key);
            match known.iter().find(|spellings| spellings.iter().any(|name| keyword(name) == key)) {
                Some(spellings) => match fields.get(spellings[0]) {
                    Some(first) => errors.push(entry.repeats(first.key_span)),
                    None => drop(fields.insert(spellings[0], entry)),
                },
                None => errors.push(
                    entry
                        .error(Code::UnknownKey, format!("unknown key {}", quote(&entry.key)))
                        .hint(suggest(&entry.key, known.iter().map(|spellings| spellings[0]))),
                ),
            }
        }
        Self(fields)
    }

    pub fn entry(&self, name: &str) -> Option<&'d Entry> {
        self.0.get(name).copied()
    }

    pub fn get(&self, name: &str) -> Option<&'d Value> {
        self.entry(name).map(|entry| &entry.value)
    }
}
