//! The top-level keys of a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::{Fields, Shape, Value};
use oddball_base::source::Source;
use oddball_base::text::{keyword, quote};
use oddball_base::yaml;
use oddball_rules::strategy::Strategy;
use oddball_rules::{Notation, whole_number};

use super::paths::folder_of;
use crate::compile::compile;
use crate::write;

/// One file, read as far as its top-level keys.
pub struct Outline {
    pub source: Arc<Source>,
    pub folder: PathBuf,
    pub title: Option<String>,
    pub note: Option<String>,
    pub revision: Option<String>,
    /// `Some(None)` is `limit: none`.
    pub limit: Option<Option<u32>>,
    /// With whether it is `errors found`.
    pub errors: Option<(Value, bool)>,
    pub puzzle: Option<Value>,
    pub strategy: Option<Value>,
    pub nodes: Option<Value>,
}

impl Outline {
    const KEYS: &[&[&str]] = &[
        &["puzzle"],
        &["strategy"],
        &["limit"],
        &["errors"],
        &["errors found"],
        &["nodes"],
        &["title"],
        &["note"],
        &["revision"],
        &["version"],
    ];

    pub fn read(source: Arc<Source>, path: &Path, errors: &mut Vec<Diagnostic>) -> Result<Self, Error> {
        let document = yaml::read(&source).map_err(|error| error.within(&source))?;
        if document.as_map().is_none() && !document.is_empty() {
            let error = document.error(Code::Syntax, "the file is not a mapping of keys to values");
            return Err(error
                .hint("start with a line such as `puzzle: {kind: weighing, balls: 12}`")
                .hint("if it is a spreadsheet, `oddball new table FILE` writes a strategy file for it")
                .within(&source)
                .into());
        }
        let mut found = Vec::new();
        let fields = Fields::read(document.as_map().unwrap_or_default(), Self::KEYS, &mut found);
        // A later version may have keys that this one lacks, so nothing else is worth reporting.
        fields.get("version").map_or(Ok(()), version).map_err(|error| error.within(&source))?;
        let mut text = |key| {
            fields
                .get(key)?
                .text(Code::Syntax, "text")
                .map(str::to_owned)
                .map_err(|error| found.push(error))
                .ok()
        };
        let (title, note) = (text("title").filter(|title| !title.is_empty()), text("note"));
        let revision = text("revision");
        let limit =
            fields.get("limit").and_then(|value| limit(value).map_err(|error| found.push(error)).ok());
        let mut bounds = [("errors", false), ("errors found", true)].into_iter();
        let bound = bounds.find_map(|(key, is_found)| Some((fields.get(key)?.clone(), is_found)));
        errors.extend(found.into_iter().map(|error| error.within(&source)));

        let mut outline = Self {
            source,
            folder: folder_of(path),
            title,
            note,
            revision,
            limit,
            errors: bound,
            puzzle: None,
            strategy: None,
            nodes: None,
        };
        if let Shape::Map(entries) = document.shape {
            for entry in entries {
                match &*keyword(&entry.key) {
                    "puzzle" => outline.puzzle.get_or_insert(entry.value),
                    "strategy" => outline.strategy.get_or_insert(entry.value),
                    "nodes" => outline.nodes.get_or_insert(entry.value),
                    _ => continue,
                };
            }
        }
        Ok(outline)
    }

    /// The file's strategy, or else `default`, with the warnings.
    pub fn compile(
        &self,
        puzzle: &dyn Notation,
        default: &str,
        prunes: bool,
    ) -> Result<(Strategy, Vec<Diagnostic>), Error> {
        let default = Value {
            span: self.puzzle.as_ref().map(|puzzle| puzzle.span).unwrap_or_default(),
            ..Value::typed(default)
        };
        compile(puzzle, self.strategy.as_ref().unwrap_or(&default), self.nodes.as_ref(), prunes)
    }
}

fn version(value: &Value) -> Result<(), Diagnostic> {
    let text = value.text(Code::Version, "a version number")?;
    if text.trim_end_matches(".0").parse() == Ok(write::VERSION) {
        return Ok(());
    }
    let error =
        value.error(Code::Version, format!("this release reads format version 1, not {}", quote(text)));
    Err(error.hint("if a later oddball wrote the file, upgrade; otherwise write `version: 1`"))
}

fn limit(value: &Value) -> Result<Option<u32>, Diagnostic> {
    if value.as_text().is_some_and(|text| keyword(text) == "none") {
        return Ok(None);
    }
    let steps = whole_number(value, 0).map_err(|error| error.hint("or `none`, for no limit"))?;
    Ok(Some(steps.try_into().unwrap_or(u32::MAX)))
}
