//! The `puzzle:` mapping, as a kind reads it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Error, Verdict};
use crate::document::{Entry, Fields, Value};
use crate::limits;
use crate::source::{ReadFile, Source, Span};
use crate::text::{grouped, keyword, quote, suggest, uncurled};

/// One setting of a kind. The list of them serves the reader and the JSON Schema alike.
pub struct Setting {
    pub spellings: &'static [&'static str],
    pub form: Form,
    pub help: &'static str,
}

pub enum Form {
    Scalar,
    Flag,
    OneOf(&'static [&'static str]),
    ScalarOrList,
    Mapping,
}

/// Reads settings one at a time, and gathers the errors so that all are reported together.
pub struct Settings<'a> {
    fields: Fields<'a>,
    known: &'static [Setting],
    pub span: Span,
    pub source: &'a Arc<Source>,
    folder: &'a Path,
    read_file: &'a ReadFile<'a>,
    /// A reader that can take long asks this, and gives up with [`Diagnostic::stopped`].
    pub stop: &'a (dyn Fn() -> bool + Sync),
    pub findings: Vec<Diagnostic>,
    /// Each file that a setting names: where its path is written, and where it leads.
    pub files: Vec<(Span, PathBuf)>,
}

impl<'a> Settings<'a> {
    pub fn new(
        entries: &'a [Entry],
        known: &'static [Setting],
        source: &'a Arc<Source>,
        folder: &'a Path,
        read_file: &'a ReadFile<'a>,
    ) -> Self {
        let mut findings = Vec::new();
        let keys: Vec<&[&str]> =
            known.iter().map(|setting| setting.spellings).chain([&["kind"][..], &["note"]]).collect();
        let fields = Fields::read(entries, &keys, &mut findings);
        let span = entries.first().map(|first| first.key_span).unwrap_or_default();
        Self { fields, known, span, source, folder, read_file, stop: &|| false, findings, files: Vec::new() }
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.fields.get(name)
    }

    /// An error at the setting `name`, or at the puzzle if that is absent.
    pub fn error(&self, name: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::BadPuzzle, message).at(self.place(name))
    }

    /// Like [`error`](Self::error), for a limit that is passed.
    pub fn too_large(&self, name: &str, what: impl Into<String>, way_round: &str) -> Diagnostic {
        Diagnostic::too_large(what, way_round).at(self.place(name))
    }

    fn place(&self, name: &str) -> Span {
        self.get(name).map_or(self.span, |value| value.span)
    }

    /// The setting as `parse` reads it; `None` if it is absent or wrong.
    pub fn read<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&'a Value) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        parse(self.get(name)?).map_err(|error| self.findings.push(error)).ok()
    }

    pub fn require(&mut self, name: &str, example: &str) {
        if self.get(name).is_none() {
            let error = self.error(name, format!("the puzzle lacks the setting `{name}`"));
            self.findings.push(error.hint(format!("add it, as in `{name}: {example}`")));
        }
    }

    pub fn text(&mut self, name: &str) -> Option<&'a str> {
        self.read(name, |value| value.text(Code::BadPuzzle, "text").map(uncurled))
    }

    pub fn flag(&mut self, name: &str) -> Option<bool> {
        self.read(name, |value| match &*keyword(value.text(Code::BadPuzzle, "`true` or `false`")?) {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(value
                .error(Code::BadPuzzle, format!("`{name}` is a switch"))
                .hint("write `true` or `false`")),
        })
    }

    /// One of the setting's listed words, the first being the default.
    pub fn choice(&mut self, name: &str) -> &'static str {
        let form =
            self.known.iter().find(|setting| setting.spellings[0] == name).map(|setting| &setting.form);
        let Some(&Form::OneOf(words)) = form else { unreachable!("`{name}` is declared with its words") };
        let chosen = self.read(name, |value| {
            let typed = value.text(Code::BadPuzzle, "a word")?;
            let squeezed = keyword(typed).replace(' ', "");
            words.iter().copied().find(|&word| word == squeezed).ok_or_else(|| {
                value
                    .error(Code::BadPuzzle, format!("`{name}` cannot be {}", quote(typed)))
                    .hint(suggest(typed, words.iter().copied()))
            })
        });
        chosen.unwrap_or(words[0])
    }

    /// The file at the path that `value` holds, which is relative to the file that holds it.
    pub fn file(&mut self, value: &Value) -> Result<Arc<Source>, Diagnostic> {
        let path = self.folder.join(value.text(Code::BadPuzzle, "a path")?);
        self.files.push((value.span, path.clone()));
        let source = Source::read(&path, self.read_file).map_err(|error| error.at(value.span))?;
        self.findings.extend(source.encoding_warning());
        Ok(source)
    }

    /// Stops if any setting so far was wrong.
    pub fn check(&mut self) -> Result<(), Error> {
        Error::unless(
            self.findings.extract_if(.., |finding| finding.code().verdict() == Verdict::Invalid).collect(),
            (),
        )
    }

    /// `count` as a number of cases, if it is within the limit.
    pub fn case_count(&self, name: &str, count: u64, way_round: &str) -> Result<u32, Diagnostic> {
        if count <= limits::CASES {
            return Ok(count as u32);
        }
        let message = format!("the puzzle has more than {} cases", grouped(limits::CASES));
        Err(self.too_large(name, message, way_round))
    }
}

/// A count of at least `least`. One too long to hold reads as the largest, for the limits to refuse.
pub fn whole_number(value: &Value, least: u64) -> Result<u64, Diagnostic> {
    let text = value.text(Code::BadPuzzle, "a whole number")?;
    let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().unwrap_or(u64::MAX)).filter(|&number| number >= least).ok_or_else(|| {
        value
            .error(
                Code::BadPuzzle,
                if text.is_empty() {
                    "the number is missing".into()
                } else {
                    format!("{} is not a number that can stand here", quote(text))
                },
            )
            .hint(format!("write a whole number, {least} or more"))
    })
}
