//! An XML document as a flat list of its elements. Of the entities, only XML's own five are known, so none can lead to a
//! file or to the network.

use std::sync::Arc;

use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Source;
use oddball_base::text::quote;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::matrix::{mistake, tidy};

const HINT: &str = "export the file again";

pub struct Document<'s> {
    source: &'s Arc<Source>,
    /// In the order of their start tags, after one that stands for the whole.
    entries: Vec<Entry<'s>>,
}

#[derive(Default)]
struct Entry<'s> {
    /// What stands between `<` and `>`.
    tag: &'s str,
    text: String,
    /// The first entry that is not inside it.
    end: usize,
}

#[derive(Clone, Copy)]
pub struct Element<'d> {
    document: &'d Document<'d>,
    number: usize,
}

impl<'s> Document<'s> {
    pub fn read(source: &'s Arc<Source>) -> Result<Self, Diagnostic> {
        let (mut xml, mut entries, mut open) =
            (Reader::from_str(&source.text), vec![Entry::default()], vec![0]);
        let rest = |at: u64| &source.text[source.text.floor_char_boundary(at as usize)..];
        loop {
            let (start, top) = (xml.buffer_position(), open.last().copied().unwrap_or(0));
            let damaged =
                |why: String| mistake(source, rest(start), format!("the XML is damaged: {why}"), HINT);
            match xml.read_event().map_err(|error| damaged(error.to_string()))? {
                ref event @ (Event::Start(ref tag) | Event::Empty(ref tag)) => {
                    for attribute in tag.attributes() {
                        let attribute = attribute.map_err(|error| damaged(error.to_string()))?;
                        attribute
                            .normalized_value(XmlVersion::Implicit1_0)
                            .map_err(|error| damaged(error.to_string()))?;
                    }
                    open.extend(matches!(event, Event::Start(_)).then_some(entries.len()));
                    let tag = rest(start + 1).get(..tag.len()).unwrap_or_default();
                    entries.push(Entry { tag, text: String::new(), end: entries.len() + 1 });
                }
                Event::Text(part) if !entries[top].text.is_empty() || !part.trim().is_empty() => {
                    entries[top].text += &part.xml10_content();
                }
                Event::CData(part) => entries[top].text += &part.xml10_content(),
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", &*name);
                    let unknown = |_| {
                        mistake(
                            source,
                            rest(start),
                            format!("the entity {} is not read", quote(&entity)),
                            "write its text out",
                        )
                    };
                    entries[top].text += &escape::unescape(&entity).map_err(unknown)?;
                }
                Event::End(_) => entries[open.pop().unwrap_or(0)].end = entries.len(),
                Event::Eof if open.len() > 1 => return Err(damaged("it ends inside an element".into())),
                Event::Eof => {
                    entries[0].end = entries.len();
                    return Ok(Self { source, entries });
                }
                _ => {}
            }
        }
    }

    pub fn whole(&self) -> Element<'_> {
        Element { document: self, number: 0 }
    }
}

impl<'d> Element<'d> {
    fn entry(self) -> &'d Entry<'d> {
        &self.document.entries[self.number]
    }

    fn full_name(self) -> &'d str {
        self.entry().tag.split([' ', '\t', '\n']).next().unwrap_or_default()
    }

    /// Without any prefix. It is a slice of the source.
    pub fn name(self) -> &'d str {
        self.full_name().rsplit(':').next().unwrap_or_default()
    }

    pub fn text(self) -> String {
        tidy(&self.entry().text)
    }

    pub fn attribute(self, name: &str) -> Option<String> {
        let tag = BytesStart::from_content(self.entry().tag, self.full_name().len());
        Some(tag.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let at = move |number| Some(Self { number, ..self }).filter(|_| number < self.entry().end);
        std::iter::successors(at(self.number + 1), move |child| at(child.entry().end))
    }

    pub fn all(self, name: &'static str) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.name() == name)
    }

    /// The children of its children of this name.
    pub fn within(self, name: &'static str) -> impl Iterator<Item = Self> + Clone {
        self.all(name).flat_map(Self::children)
    }

    pub fn error(self, message: impl Into<String>, hint: &str) -> Diagnostic {
        mistake(self.document.source, self.name(), message, hint)
    }
}
