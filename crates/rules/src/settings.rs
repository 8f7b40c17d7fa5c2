//! The `puzzle:` mapping, as a kind reads it.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use oddball_base::diagnostic::{Code, Diagnostic, Error, Verdict};
use oddball_base::document::{Entry, Fields, Value};
use oddball_base::limits;
use oddball_base::source::{ReadFile, Source, Span, Stop, digest};
use oddball_base::text::{grouped, keyword, quote, suggest, switch, uncurled};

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
    Any,
}

/// The settings under `puzzle:`, for a kind of your own, as `Loader::kind` takes it.
// The built-in kinds gather their errors here, so that all are reported together.
pub struct Settings<'a> {
    fields: Fields<'a>,
    known: &'a [Setting],
    #[doc(hidden)]
    pub span: Span,
    #[doc(hidden)]
    pub source: &'a Arc<Source>,
    folder: &'a Path,
    read_file: &'a ReadFile<'a>,
    /// A reader that can take long asks this, and gives up with [`Diagnostic::stopped`].
    #[doc(hidden)]
    pub stop: &'a Stop<'a>,
    #[doc(hidden)]
    pub findings: Vec<Diagnostic>,
    /// Each file that a setting names: where its path is written, and where it leads.
    #[doc(hidden)]
    pub files: Vec<(Span, PathBuf)>,
    /// A hash of what those files held.
    #[doc(hidden)]
    pub contents: u128,
    /// Set by a kind to which `["7"]` is not `[7]`, so that its lists are written back with their own quotes.
    #[doc(hidden)]
    pub heeds_quotes: bool,
    /// Set by a kind that infers what its settings do not say.
    #[doc(hidden)]
    pub inferred: Option<Inferred>,
    /// Whether such a kind is to infer nothing, as a stored strategy may take the puzzle literally.
    #[doc(hidden)]
    pub is_literal: bool,
    /// Set where even that reading may lack a term of a stored strategy, as a workbook's formats change its cells.
    #[doc(hidden)]
    pub was_read_otherwise: bool,
}

#[derive(Default)]
pub struct Inferred {
    /// In words, for the report.
    pub lines: Vec<String>,
    /// As settings that are not given yet, for a file that is written.
    pub settings: Vec<Entry>,
}

impl Settings<'_> {
    /// The setting `name`, if the file gives it. One that does not parse is an error at its line.
    pub fn value<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Error> {
        self.get(name).map(parsed).transpose()
    }

    /// The items of the setting `name`: none if it is absent, and one if it is no list.
    pub fn list<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Vec<T>, Error> {
        self.get(name).map_or(&[][..], Value::items).iter().map(parsed).collect()
    }

    /// An error of your own at the line of the setting `name`.
    pub fn reject(&self, name: &str, message: &str) -> Error {
        self.error(name, message).into()
    }
}

fn parsed<T: FromStr<Err: Display>>(value: &Value) -> Result<T, Error> {
    let text = value.text(Code::BadPuzzle, "one value")?;
    text.parse().map_err(|why| {
        value.error(Code::BadPuzzle, format!("{} cannot stand here: {why}", quote(text))).into()
    })
}

impl<'a> Settings<'a> {
    #[doc(hidden)]
    pub fn new(
        entries: &'a [Entry],
        known: &'a [Setting],
        source: &'a Arc<Source>,
        folder: &'a Path,
        read_file: &'a ReadFile<'a>,
    ) -> Self {
        let mut findings = Vec::new();
        let keys: Vec<&[&str]> =
            known.iter().map(|setting| setting.spellings).chain([&["kind"][..], &["note"]]).collect();
        let fields = Fields::read(entries, &keys, &mut findings);
        let span = entries.first().map(|first| first.key_span).unwrap_or_default();
        let (files, heeds_quotes) = (Vec::new(), false);
        Self {
            fields,
            known,
            span,
            source,
            folder,
            read_file,
            stop: &|| false,
            findings,
            files,
            contents: 0,
            heeds_quotes,
            inferred: None,
            is_literal: false,
            was_read_otherwise: false,
        }
    }

    #[doc(hidden)]
    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.fields.get(name)
    }

    /// An error at the setting `name`, or at the puzzle if that is absent.
    #[doc(hidden)]
    pub fn error(&self, name: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::BadPuzzle, message).at(self.place(name))
    }

    /// Like [`error`](Self::error), for a limit that is passed.
    #[doc(hidden)]
    pub fn too_large(&self, name: &str, what: impl Into<String>, way_round: &str) -> Diagnostic {
        Diagnostic::too_large(what, way_round).at(self.place(name))
    }

    #[doc(hidden)]
    pub fn place(&self, name: &str) -> Span {
        self.get(name).map_or(self.span, |value| value.span)
    }

    /// The setting as `parse` reads it; `None` if it is absent or wrong.
    #[doc(hidden)]
    pub fn read<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&'a Value) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        parse(self.get(name)?).map_err(|error| self.findings.push(error)).ok()
    }

    #[doc(hidden)]
    pub fn require(&mut self, name: &str, example: &str) {
        if self.get(name).is_none() {
            let error = self.error(name, format!("the puzzle lacks the setting `{name}`"));
            self.findings.push(error.hint(format!("add it, as in `{name}: {example}`")));
        }
    }

    #[doc(hidden)]
    pub fn text(&mut self, name: &str) -> Option<&'a str> {
        self.read(name, |value| value.text(Code::BadPuzzle, "text").map(uncurled))
    }

    #[doc(hidden)]
    pub fn flag(&mut self, name: &str) -> Option<bool> {
        self.read(name, |value| {
            let error = || {
                value.error(Code::BadPuzzle, format!("`{name}` is a switch")).hint("write `true` or `false`")
            };
            switch(value.text(Code::BadPuzzle, "`true` or `false`")?).ok_or_else(error)
        })
    }

    /// One of the setting's listed words, the first being the default.
    #[doc(hidden)]
    pub fn choice(&mut self, name: &str) -> &'static str {
        let form =
            self.known.iter().find(|setting| setting.spellings[0] == name).map(|setting| &setting.form);
        let Some(&Form::OneOf(words)) = form else { unreachable!("`{name}` is declared with its words") };
        let chosen = self.read(name, |value| {
            let typed = value.text(Code::BadPuzzle, "a word")?;
            let squeezed = keyword(typed).replace(' ', "");
            words.iter().copied().find(|word| word.replace('-', "") == squeezed).ok_or_else(|| {
                value
                    .error(Code::BadPuzzle, format!("`{name}` cannot be {}", quote(typed)))
                    .hint(suggest(typed, words.iter().copied()))
            })
        });
        chosen.unwrap_or(words[0])
    }

    /// The file at the path that `value` holds, which is relative to the file that holds it.
    #[doc(hidden)]
    pub fn file(&mut self, value: &Value) -> Result<Arc<Source>, Diagnostic> {
        let (name, bytes) = self.bytes(value)?;
        let source = Source::from_bytes(&name, &bytes).map_err(|error| error.at(value.span))?;
        self.take_in(&source);
        Ok(source)
    }

    /// Notes the text that a file stands for, which is the same however the file was saved.
    #[doc(hidden)]
    pub fn take_in(&mut self, source: &Arc<Source>) {
        self.findings.extend(source.encoding_warning());
        self.contents = digest(self.contents, source.text.as_bytes());
    }

    /// The name and the bytes of a file that need not be text. The caller must [take in](Self::take_in) its text.
    #[doc(hidden)]
    pub fn bytes(&mut self, value: &Value) -> Result<(String, Vec<u8>), Diagnostic> {
        value.text(Code::BadPuzzle, "a path")?;
        let (path, read) =
            self.source.read_named((value.as_untrimmed_text(), value.span), self.folder, self.read_file);
        self.files.push((value.span, path));
        read.map_err(|error| error.at(value.span))
    }

    /// The same for a file in the folder that was named last; or if that `is_file`, beside it.
    #[doc(hidden)]
    pub fn bytes_near(&self, name: &str, is_file: bool) -> Result<(String, Vec<u8>), Diagnostic> {
        let named = self.files.last().map_or(self.folder, |file| &file.1);
        Source::read_bytes(
            &if is_file { named.with_file_name(name) } else { named.join(name) },
            self.read_file,
        )
    }

    /// Records an error after which the puzzle can still be made. A stored strategy then opens, and is refuted.
    #[doc(hidden)]
    pub fn doubt(&mut self, error: Diagnostic) {
        self.findings.push(error.into_doubt());
    }

    /// Stops if any setting so far was wrong.
    #[doc(hidden)]
    pub fn check(&mut self) -> Result<(), Error> {
        Error::unless(
            self.findings.extract_if(.., |finding| finding.verdict() == Verdict::Invalid).collect(),
            (),
        )
    }

    /// `count` as a number of cases, if it is within the limit.
    #[doc(hidden)]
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
