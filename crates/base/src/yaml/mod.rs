//! YAML text to a [`Value`]. This is the only module that knows `serde_yaml`.
//!
//! Asked what a scalar is, `serde_yaml` turns `+3` or `1.70` into a number and loses the text; asked for a
//! string, it lends a slice of the input, which gives both the text and its place. But it cannot be asked
//! for a string where a list or a mapping may stand. So a first pass notes only the shapes, counting them
//! before any memory is spent on aliases, and a second asks for each value as what it is.

mod advice;
mod build;
pub mod comments;
mod controls;
mod edits;
mod merge;
mod patch;
pub mod print;
pub mod scalar;
pub mod scan;
mod shapes;

pub use controls::escape_controls;
pub use edits::Edits;
pub use print::entry_line;
pub use scalar::{Context, scalar};
use serde::de::DeserializeSeed;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::document::Value;
use crate::source::Source;

pub fn read(source: &Source) -> Result<Value, Error> {
    scan::check_size(&source.text)?;
    let patched = patch::Patched::new(&source.text);
    let mut survey = shapes::Survey::default();
    let mut documents = 0;
    for document in serde_yaml::Deserializer::from_str(&patched.text) {
        if let Err(error) = (&mut survey).deserialize(document) {
            let offset = error.location().map_or(0, |location| patched.original(location.index()));
            return Err(advice::explain(source, &error.to_string(), offset, survey.overflowed()).into());
        }
        documents += 1;
    }
    let mut builder = build::Builder::new(source, &patched, survey.into_shapes());
    let mut values = Vec::new();
    for document in serde_yaml::Deserializer::from_str(&patched.text).take(documents) {
        let value = (&mut builder).deserialize(document);
        values.push(value.map_err(|error| advice::explain(source, &error.to_string(), 0, false))?);
    }
    // A marker before or after the text opens an empty document.
    values.retain(|value| !value.is_empty());
    if let Some(second) = values.get(1) {
        let error = second.error(Code::Syntax, "a second YAML document starts here");
        return Err(error
            .hint("keep one strategy in a file: remove the `---` above, or split the file")
            .into());
    }
    Error::unless(builder.into_errors(), values.pop().unwrap_or_else(|| Value::typed("")))
}

fn too_deep() -> Diagnostic {
    Diagnostic::too_large(
        format!("nesting is more than {} deep", crate::limits::NESTING),
        "move the deep part under `nodes` and reach it with `goto NAME`",
    )
}

fn too_many_values() -> Diagnostic {
    Diagnostic::too_large(
        "the file has more than 5 million nodes, or 128 MB of text, once its aliases are expanded",
        "share a subtree with `nodes` and `goto NAME`, which copy nothing, or build it with a `rule`",
    )
}
