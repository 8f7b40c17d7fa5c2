//! What is remembered of a file besides its puzzle and strategy, so that it can be written again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::Value;
use crate::source::{Source, Span};
use crate::write::{self, VERSION};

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

    pub fn limit_text(&self) -> String {
        self.limit.map_or("none".to_owned(), |limit| limit.to_string())
    }
}

/// Each path as it must be written in a file in `folder`.
pub fn rebased(paths: &[(Span, PathBuf)], folder: &Path) -> Vec<(Span, String)> {
    // `..` leads out of a link's target, so links are resolved where the folders exist.
    let resolve = |folder: &Path| {
        let folder = Path::new(".").join(folder);
        folder.canonicalize().or_else(|_| std::path::absolute(&folder)).unwrap_or(folder)
    };
    let from_folder = |path: &Path| {
        let target = resolve(&super::folder_of(path)).join(path.file_name().unwrap_or_default());
        let relative = pathdiff::diff_paths(&target, resolve(folder)).unwrap_or(target);
        relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    };
    paths.iter().map(|(span, path)| (*span, from_folder(path))).collect()
}
