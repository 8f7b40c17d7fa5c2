//! What is remembered of a file besides its puzzle and strategy, so that it can be written again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use oddball_base::document::{Entry, Value};
use oddball_base::source::{Source, Span};
use oddball_base::yaml;
use oddball_base::yaml::Edits;

use super::errors::Errors;
use super::outline::Outline;
use super::paths::relative_path;
use crate::write::VERSION;

#[derive(Clone)]
pub struct File {
    pub source: Arc<Source>,
    pub title: Option<String>,
    pub note: Option<String>,
    pub revision: Option<String>,
    /// The limit in force, and that of a file which gives none.
    pub limit: Option<u32>,
    pub default_limit: Option<u32>,
    /// The bound on errors in force, the same as a line of YAML, and whether `source` says just that.
    pub errors: Option<Errors>,
    pub errors_line: String,
    pub has_own_errors: bool,
    /// The strategy of a file that gives none.
    pub default_strategy: &'static str,
    /// The puzzle's settings, and the paths among them.
    pub settings: Value,
    pub paths: Vec<(Span, PathBuf)>,
    /// The last of those settings, which are inferred and not yet written.
    pub inferred: Vec<Entry>,
    /// A hash of what the files at those paths held.
    pub contents: u128,
    /// The text that holds the settings, if the quotes in its lists have a meaning.
    pub quotes: Option<Arc<Source>>,
    /// The paths that stand in `source` itself; `None` if its own puzzle is not the one in force.
    pub own_paths: Option<Vec<(Span, PathBuf)>>,
}

impl File {
    /// Everything but the strategy, for a file in `folder`.
    pub fn header(&self, folder: &Path) -> String {
        let text = |key, text: &Option<String>| text.as_ref().map(|text| yaml::print::text_entry(key, text));
        let limit = (self.limit.is_some() || self.default_limit.is_some())
            .then(|| format!("limit: {}\n", self.limit_text()));
        let lines = [
            Some(format!("version: {VERSION}\n")),
            text("title", &self.title),
            text("revision", &self.revision),
            text("note", &self.note),
            Some(self.puzzle_text(folder)),
            limit,
            Some(self.errors_line.clone()),
        ];
        lines.into_iter().flatten().collect()
    }

    /// `rewritten` below the comments of this file, and any notes that it lacks.
    pub fn with_comments(&self, rewritten: String) -> String {
        let Ok(document) = yaml::read(&self.source) else { return rewritten };
        let comments =
            yaml::comments::rescued(yaml::comments::comments(&self.source.text), &document, &rewritten);
        comments.into_iter().chain([rewritten]).join("\n")
    }

    /// Makes the file's own text fit to be saved in `folder`, with the version, the puzzle and the limit in
    /// force. `None` if that cannot be done.
    pub fn edit_header<'s>(&'s self, document: &Value, folder: &Path) -> Option<Edits<'s>> {
        let mut edits = Edits::new(&self.source);
        let first = document.as_map().filter(|_| !edits.is_flow(document))?.first()?;
        let [version, puzzle, limit] = ["version", "puzzle", "limit"].map(|key| document.entry(key));
        let mut lacking = if version.is_none() { format!("version: {VERSION}\n") } else { String::new() };
        match (&self.own_paths, puzzle) {
            (Some(paths), _) => {
                rebased(paths, folder).iter().for_each(|(span, path)| edits.replace_scalar(*span, path));
                puzzle.inspect(|puzzle| edits.append(&puzzle.value, &self.inferred));
            }
            (None, Some(puzzle)) => {
                edits.replace(puzzle, &edits.level_with(first, &self.puzzle_text(folder)))
            }
            (None, None) => lacking += &self.puzzle_text(folder),
        }
        let limit_line = format!("limit: {}\n", self.limit_text());
        // A file that `puzzle` names may have a limit of its own.
        let names_a_file = self.own_paths.is_some() && puzzle?.value.as_map().is_none();
        match (limit, puzzle) {
            // An anchor is not the limit's to change.
            (Some(limit), _) if limit.is_alias() => edits.replace(limit, &limit_line),
            (Some(limit), _) => edits.replace_scalar(limit.value.span, &self.limit_text()),
            (None, _) if self.limit == self.default_limit && !names_a_file => {}
            (None, Some(puzzle)) => edits.insert_after(puzzle, &edits.level_with(first, &limit_line)),
            (None, None) => lacking += &limit_line,
        }
        if !self.has_own_errors {
            let mut line = edits.level_with(first, &self.errors_line);
            for entry in ["errors", "errors found"].into_iter().filter_map(|key| document.entry(key)) {
                edits.replace(entry, &std::mem::take(&mut line));
            }
            match document.entry("strategy").or(document.entry("nodes")) {
                _ if line.trim().is_empty() => {}
                Some(next) => edits.insert_before(next, &line),
                None => edits.insert_after(document.as_map()?.last()?, &line),
            }
        }
        edits.insert_before(first, &edits.level_with(first, &lacking));
        Some(edits)
    }

    /// Whether `edited`, saved in `folder`, has the puzzle and the limit in force. An edit to an anchor can
    /// change them from afar.
    pub fn is_posed_by(&self, edited: &Outline, folder: &Path) -> bool {
        let Some(puzzle) = &edited.puzzle else { return false };
        match (puzzle.as_text(), self.own_paths.as_deref()) {
            (Some(_), Some([(_, path)])) => {
                puzzle.as_untrimmed_text() == relative_path(path, folder) && edited.limit == Some(self.limit)
            }
            _ => {
                yaml::print::puzzle(puzzle, &[], self.quotes.as_ref().map(|_| &*edited.source))
                    == self.puzzle_text(folder)
                    && edited.limit.unwrap_or(self.default_limit) == self.limit
            }
        }
    }

    /// What tells this puzzle from every other, wherever its files lie.
    pub fn identity(&self) -> (String, u128) {
        let nameless = self.paths.iter().map(|(span, _)| (*span, String::new())).collect_vec();
        (yaml::print::puzzle(&self.settings, &nameless, self.quotes.as_deref()), self.contents)
    }

    fn puzzle_text(&self, folder: &Path) -> String {
        yaml::print::puzzle(&self.settings, &rebased(&self.paths, folder), self.quotes.as_deref())
    }

    fn limit_text(&self) -> String {
        self.limit.map_or("none".to_owned(), |limit| limit.to_string())
    }
}

fn rebased(paths: &[(Span, PathBuf)], folder: &Path) -> Vec<(Span, String)> {
    paths.iter().map(|(span, path)| (*span, relative_path(path, folder))).collect()
}
