//! What is remembered of a file besides its puzzle and strategy, so that it can be written again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{Entry, Value};
use crate::source::{Source, Span};
use crate::text::keyword;
use crate::write::{self, Edits, VERSION};

pub struct File {
    pub source: Arc<Source>,
    pub title: Option<String>,
    pub note: Option<String>,
    /// The limit in force, and that of a file which gives none.
    pub limit: Option<u32>,
    pub default_limit: Option<u32>,
    /// The puzzle's settings, and the paths among them.
    pub settings: Value,
    pub paths: Vec<(Span, PathBuf)>,
    /// The paths that stand in `source` itself; `None` if its own puzzle is not the one in force.
    pub own_paths: Option<Vec<(Span, PathBuf)>>,
}

impl File {
    /// Everything but the strategy, for a file in `folder`.
    pub fn header(&self, folder: &Path) -> String {
        let text = |key, text: &Option<String>| {
            text.as_ref().map(|text| write::entry(key, &Value::typed(text), &[]))
        };
        let limit = (self.limit.is_some() || self.default_limit.is_some())
            .then(|| format!("limit: {}\n", self.limit_text()));
        let lines = [
            Some(format!("version: {VERSION}\n")),
            text("title", &self.title),
            text("note", &self.note),
            Some(write::entry("puzzle", &self.settings, &rebased(&self.paths, folder))),
            limit,
        ];
        lines.into_iter().flatten().collect()
    }

    /// Makes the file's own text fit to be saved in `folder`, with the version and the limit in force.
    /// `entries` are its top-level keys. `None` if that cannot be done.
    pub fn edit_header<'s>(&'s self, entries: &[Entry], folder: &Path) -> Option<Edits<'s>> {
        let mut edits = Edits::new(&self.source);
        let find = |key| entries.iter().find(|entry| keyword(&entry.key) == key);
        let puzzle =
            find("puzzle").filter(|puzzle| self.source.column(puzzle.key_span.start as usize) == 1)?;
        if find("version").is_none() {
            edits.insert_before(entries.first()?, &format!("version: {VERSION}\n"));
        }
        for (span, path) in rebased(self.own_paths.as_ref()?, folder) {
            edits.replace_scalar(span, &path);
        }
        match find("limit") {
            Some(limit) => edits.replace_scalar(limit.value.span, &self.limit_text()),
            // A file that `puzzle` names may have a limit of its own.
            None if self.limit == self.default_limit && puzzle.value.as_map().is_some() => {}
            None => edits.insert_after(puzzle, &format!("limit: {}", self.limit_text())),
        }
        Some(edits)
    }

    fn limit_text(&self) -> String {
        self.limit.map_or("none".to_owned(), |limit| limit.to_string())
    }
}

fn rebased(paths: &[(Span, PathBuf)], folder: &Path) -> Vec<(Span, String)> {
    paths.iter().map(|(span, path)| (*span, relative_path(path, folder))).collect()
}

/// A path as it must be written in a file in `folder`.
pub fn relative_path(path: &Path, folder: &Path) -> String {
    // `..` leads out of a link's target, so links are resolved where the folders exist.
    let resolve = |folder: &Path| {
        let folder = Path::new(".").join(folder);
        folder.canonicalize().or_else(|_| std::path::absolute(&folder)).unwrap_or(folder)
    };
    let target = resolve(&super::folder_of(path)).join(path.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&target, resolve(folder)).unwrap_or(target);
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
