//! Errors and warnings: a code, a place, the evidence and what to do.

mod code;
mod files;
mod hint;
mod json;
mod snippet;
pub mod suggestion;

use std::fmt;
use std::sync::Arc;

pub use code::{Code, Verdict};
pub use hint::{Fix, Hint};

use crate::source::{Source, Span};

/// One finding: an error that makes a file invalid, a way in which cases fail, or a warning.
///
/// It displays as a compiler's message does, with the source line underlined.
#[derive(Clone, Debug)]
pub struct Diagnostic(pub Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub code: Code,
    pub message: String,
    pub source: Option<Arc<Source>>,
    pub span: Option<Span>,
    pub label: String,
    /// Other places in the same source that explain this one.
    pub others: Vec<(Span, String)>,
    pub notes: Vec<String>,
    pub hints: Vec<Hint>,
    pub witnesses: Witnesses,
    /// Whether it is an error in the puzzle that only refutes a stored strategy, which still opens.
    pub is_doubt: bool,
}

/// The cases that fail in one way at one place.
#[derive(Clone, Debug, Default)]
pub struct Witnesses {
    pub count: u64,
    pub cases: Vec<String>,
    /// The questions and outcomes that take the first case there.
    pub path: Vec<(String, String)>,
}

impl Diagnostic {
    /// The kind of finding.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// Whether it refutes the strategy or makes the file invalid; otherwise it is a warning.
    pub fn is_error(&self) -> bool {
        self.verdict() != Verdict::Proved
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line, from 1, of what to change.
    pub fn line(&self) -> Option<usize> {
        self.place().map(|(source, span)| source.line_number(span.start as usize))
    }

    /// The column, in characters from 1, of what to change.
    pub fn column(&self) -> Option<usize> {
        self.place().map(|(source, span)| source.column(span.start as usize))
    }

    /// How many cases fail in this way at this place.
    pub fn count(&self) -> u64 {
        self.0.witnesses.count
    }

    /// A few of those cases, by the names that `Program::trace` accepts.
    pub fn cases(&self) -> impl Iterator<Item = &str> {
        self.0.witnesses.cases.iter().map(String::as_str)
    }

    /// Each question and outcome that takes the first of those cases there.
    pub fn path(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.witnesses.path.iter().map(|(question, outcome)| (&**question, &**outcome))
    }

    /// What to do about it.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        self.0.hints.iter().map(|hint| &*hint.text)
    }

    /// The name of the file that the line is in, which may be a table or another file that the strategy names.
    pub fn file(&self) -> Option<&str> {
        self.0.source.as_ref().map(|source| &*source.name)
    }

    #[doc(hidden)]
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            code,
            message: message.into(),
            source: None,
            span: None,
            label: String::new(),
            others: Vec::new(),
            notes: Vec::new(),
            hints: Vec::new(),
            witnesses: Witnesses::default(),
            is_doubt: false,
        }))
    }

    /// The best verdict that a file with this finding can have.
    #[doc(hidden)]
    pub fn verdict(&self) -> Verdict {
        if self.0.is_doubt { Verdict::Refuted } else { self.code().verdict() }
    }

    #[doc(hidden)]
    pub fn into_doubt(mut self) -> Self {
        self.0.is_doubt = true;
        self
    }

    #[doc(hidden)]
    pub fn coded(mut self, code: Code) -> Self {
        self.0.code = code;
        self
    }

    /// A limit was passed: `what` names it and `way_round` says what to do.
    #[doc(hidden)]
    pub fn too_large(what: impl Into<String>, way_round: &str) -> Self {
        Self::new(Code::TooLarge, what).hint(way_round)
    }

    /// The caller's time ran out before there was anything to report.
    #[doc(hidden)]
    pub fn stopped() -> Self {
        Self::new(Code::Stopped, "stopped before anything was settled").hint("`--time` allows longer")
    }

    #[doc(hidden)]
    pub fn place(&self) -> Option<(&Source, Span)> {
        self.0.source.as_deref().zip(self.0.span)
    }

    /// Gives the place, unless an inner reader has already given one in a file of its own.
    #[doc(hidden)]
    pub fn at(mut self, span: Span) -> Self {
        if self.place().is_none() {
            self.0.span = Some(span);
        }
        self
    }

    /// Names the file that the spans are in, unless an inner reader has already named another.
    #[doc(hidden)]
    pub fn within(mut self, source: &Arc<Source>) -> Self {
        self.0.source.get_or_insert_with(|| source.clone());
        self
    }

    #[doc(hidden)]
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = label.into();
        self
    }

    #[doc(hidden)]
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.0.others.push((span, label.into()));
        self
    }

    #[doc(hidden)]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    #[doc(hidden)]
    pub fn hint(mut self, hint: impl Into<Hint>) -> Self {
        self.0.hints.push(hint.into());
        self
    }

    /// Replaces the hints by a better one.
    #[doc(hidden)]
    pub fn instead(mut self, hint: impl Into<Hint>) -> Self {
        self.0.hints = vec![hint.into()];
        self
    }

    /// The message and its hints on one line, for where there is no source to show.
    #[doc(hidden)]
    pub fn sentence(&self) -> String {
        self.hints().fold(self.0.message.clone(), |all, hint| format!("{all}; {hint}"))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// Why a file or a request cannot be used: every error that was found.
#[derive(Clone, Debug)]
pub struct Error(pub Vec<Diagnostic>);

impl Error {
    /// The errors, in the order in which they stand in the file.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    #[doc(hidden)]
    pub fn within(self, source: &Arc<Source>) -> Self {
        let mut all: Vec<_> = self.0.into_iter().map(|error| error.within(source)).collect();
        all.sort_by_key(|error| error.0.span);
        // An alias repeats its anchor's mistakes.
        all.dedup_by(|a, b| a.0.span == b.0.span && a.0.message == b.0.message);
        Self(all)
    }

    /// Whether nothing is wrong but that time ran out.
    #[doc(hidden)]
    pub fn is_stop(&self) -> bool {
        self.0.iter().all(|error| error.code() == Code::Stopped)
    }

    /// Passes `value` on if there are no `errors`.
    #[doc(hidden)]
    pub fn unless<T>(errors: Vec<Diagnostic>, value: T) -> Result<T, Self> {
        if errors.is_empty() { Ok(value) } else { Err(Self(errors)) }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&itertools::join(&self.0, "\n\n"))
    }
}

impl std::error::Error for Error {}

/// The system's words for a failure, without its error number.
pub fn io_reason(error: &std::io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase()
}

pub fn path_too_long() -> Diagnostic {
    Diagnostic::too_large(
        "a path has more than 10,000 steps",
        "ask questions that split the cases more evenly",
    )
}

pub fn too_much_work() -> Diagnostic {
    Diagnostic::too_large(
        "the check would work out more than 10^10 outcomes",
        "make the puzzle smaller or the paths shorter; before a `rule`, write the first questions out",
    )
}

/// A kind has broken a law that the engine relies on, so no verdict can be given.
pub fn broken_law(what: &str) -> Diagnostic {
    Diagnostic::new(Code::BadPuzzle, format!("the puzzle breaks a law of the engine: {what}"))
        .hint("this is a fault in oddball, so please report it with the file")
}
