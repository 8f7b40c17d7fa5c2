//! From a path to a file, and to the puzzle that it holds or names.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Program;
use super::outline::Outline;
use super::registry::{KINDS, Registered};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::document::Value;
use crate::limits;
use crate::puzzle::{Setting, Settings};
use crate::source::{ReadFile, Source, Stop};
use crate::text::{keyword, quote, suggest};

/// Loads programs through a function of the caller's, with overrides.
///
/// ```
/// let text = "{puzzle: {kind: hurkle, size: 15}, limit: 4, strategy: rule halve}";
/// let program = oddball::Loader::new(|_| Ok(text.into())).limit(Some(3)).load("hurkle.yaml")?;
/// assert_eq!(program.check().failed(), 176);
/// # Ok::<(), oddball::Error>(())
/// ```
pub struct Loader<'a> {
    read_file: Box<ReadFile<'a>>,
    limit: Option<Option<u32>>,
    puzzle: Option<PathBuf>,
    reads_strategy: bool,
    prunes: bool,
    stop: &'a Stop<'a>,
}

/// A file and its puzzle, before the kind has read either.
pub struct Parsed {
    pub own: Outline,
    /// The file that holds the puzzle's settings, if that is another.
    pub other: Option<Outline>,
    /// Whether the caller chose that file.
    pub imposed: bool,
    pub prunes: bool,
    pub limit: Option<Option<u32>>,
    /// Errors that need not stop the rest from being read.
    pub errors: Vec<Diagnostic>,
}

impl<'a> Loader<'a> {
    /// A loader that gets the bytes of every file from `read_file`.
    pub fn new(read_file: impl Fn(&Path) -> io::Result<Vec<u8>> + 'a) -> Self {
        Self {
            read_file: Box::new(read_file),
            limit: None,
            puzzle: None,
            reads_strategy: true,
            prunes: false,
            stop: &|| false,
        }
    }

    /// Overrides the file's limit; `None` lifts it.
    #[must_use]
    pub fn limit(self, limit: Option<u32>) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Imposes the puzzle and the limit of another file.
    #[must_use]
    pub fn puzzle(self, path: impl Into<PathBuf>) -> Self {
        Self { puzzle: Some(path.into()), ..self }
    }

    /// Passes over the file's strategy, so that its errors do not matter.
    pub(crate) fn without_strategy(self) -> Self {
        Self { reads_strategy: false, ..self }
    }

    /// Leaves out of the strategy whatever names something that the puzzle lacks.
    pub(crate) fn pruning(self, prunes: bool) -> Self {
        Self { prunes, ..self }
    }

    /// Gives up reading a puzzle whose cases take long to find, once `stop` is true.
    pub(crate) fn until(self, stop: &'a Stop<'a>) -> Self {
        Self { stop, ..self }
    }

    /// Reads and compiles the file at `path`, reporting all its errors together.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Program, Error> {
        let mut parsed = self.parse(path.as_ref())?;
        if !self.reads_strategy {
            (parsed.own.strategy, parsed.own.nodes) = (None, None);
        }
        let kind = parsed.kind().map_err(|error| parsed.failing(error.into()))?;
        (kind.compile)(parsed, &self.read_file, self.stop)
    }

    /// Has `read` look at the puzzle's kind and settings, without compiling anything. Also gives the title.
    pub(crate) fn inspect<T>(
        &self,
        path: &Path,
        known: &'static [Setting],
        read: impl FnOnce(&str, &mut Settings) -> Result<T, Error>,
    ) -> Result<(T, Option<String>), Error> {
        let mut parsed = self.parse(path)?;
        let found = parsed.kind().map_err(Error::from).and_then(|kind| {
            let mut settings = parsed.settings(known, &self.read_file);
            settings.findings.extend(settings.source.encoding_warning());
            read(kind.name, &mut settings)
        });
        let found = found.map_err(|error| parsed.failing(error))?;
        Error::unless(parsed.errors, (found, parsed.own.title))
    }

    fn parse(&self, path: &Path) -> Result<Parsed, Error> {
        const MOST_REFERRALS: usize = 16;
        let mut errors = Vec::new();
        let own = Outline::read(Source::read(path, &self.read_file)?, path, &mut errors)?;
        let mut parsed = Parsed {
            own,
            other: None,
            imposed: self.puzzle.is_some(),
            prunes: self.prunes,
            limit: self.limit,
            errors,
        };
        if let Some(path) = &self.puzzle {
            parsed.other =
                Some(Outline::read(Source::read(path, &self.read_file)?, path, &mut parsed.errors)?);
        }
        for _ in 0..MOST_REFERRALS {
            let holder = parsed.other.as_ref().unwrap_or(&parsed.own);
            parsed.limit = parsed.limit.or(holder.limit);
            let named = holder
                .puzzle
                .as_ref()
                .and_then(|value| Some((value, value.as_text().filter(|path| !path.is_empty())?)));
            let Some((value, name)) = named else { return Ok(parsed) };
            let path = holder.folder.join(name);
            let source = Source::read(&path, &self.read_file).map_err(|error| {
                let is_kind = KINDS.iter().any(|kind| kind.name == keyword(name));
                let error = if is_kind {
                    error.hint(format!("to name a kind, write `{{kind: {name}}}`"))
                } else {
                    error
                };
                error.at(value.span).within(&holder.source)
            });
            let source = source.map_err(|error| parsed.failing(error.into()))?;
            parsed.other = Some(Outline::read(source, &path, &mut parsed.errors)?);
        }
        let error = Diagnostic::new(Code::Cycle, "the files that `puzzle` names never lead to a puzzle");
        let span = parsed.holder().puzzle.as_ref().map(|value| value.span).unwrap_or_default();
        Err(parsed.failing(error.at(span).hint("write the puzzle's settings in one of them").into()))
    }
}

impl Parsed {
    pub fn holder(&self) -> &Outline {
        self.other.as_ref().unwrap_or(&self.own)
    }

    /// `error`, which is about the puzzle, together with those found before it.
    pub fn failing(&mut self, error: Error) -> Error {
        self.errors.extend(error.within(&self.holder().source).0);
        Error(std::mem::take(&mut self.errors)).within(&self.own.source)
    }

    pub fn settings<'s>(&'s self, known: &'static [Setting], read_file: &'s ReadFile<'s>) -> Settings<'s> {
        let holder = self.holder();
        let entries = holder.puzzle.as_ref().and_then(Value::as_map).unwrap_or_default();
        Settings::new(entries, known, &holder.source, &holder.folder, read_file)
    }

    pub fn kind(&self) -> Result<&'static Registered, Diagnostic> {
        let example =
            "write one such as `puzzle: {kind: weighing, balls: 12}`; `oddball new` prints a starter";
        let Some(puzzle) = &self.holder().puzzle else {
            return Err(Diagnostic::new(Code::BadPuzzle, "the file has no `puzzle`")
                .at(Default::default())
                .hint(example));
        };
        let entry = puzzle.entry("kind");
        let value = &entry
            .ok_or_else(|| puzzle.error(Code::BadPuzzle, "the puzzle has no `kind`").hint(example))?
            .value;
        let name = value.text(Code::BadPuzzle, "the name of a kind")?;
        KINDS.iter().find(|kind| kind.name == keyword(name)).ok_or_else(|| {
            let error = value.error(Code::BadPuzzle, format!("there is no kind {}", quote(name)));
            error.hint(suggest(name, KINDS.iter().map(|kind| kind.name)))
        })
    }
}

/// Reads no further than it takes to see that a file is too large.
pub fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
