//! From a path to a file, and to the puzzle that it holds or names.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::Value;
use oddball_base::limits;
use oddball_base::source::{ReadFile, Source, Span, Stop};
use oddball_base::text::{keyword, quote, suggest};
use oddball_kinds::logic::audit::Subject;
use oddball_kinds::table::{self, Table};
use oddball_kinds::{KINDS, Kind, Reader, Registered};
use oddball_rules::{Form, Inferred, Setting, Settings, Vocabulary};
use oddball_search::AnyPuzzle;

use super::Program;
use super::errors::{self, Errors};
use super::file::File;
use super::outline::Outline;
use crate::defined::{Defined, Puzzle};

/// Loads programs through a function of the caller's, with overrides and with kinds of the caller's own.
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
    errors: Option<Value>,
    puzzle: Option<PathBuf>,
    own_kinds: Vec<(&'a str, Vec<Setting>, Box<Reader<'a>>)>,
    reads_strategy: bool,
    prunes: bool,
    stop: &'a Stop<'a>,
}

/// A file and its puzzle, before the kind has read either.
struct Parsed {
    own: Outline,
    /// The file that holds the puzzle's settings, if that is another.
    other: Option<Outline>,
    /// The file that `own` names as its puzzle, and where it does.
    named: Option<(Span, PathBuf)>,
    limit: Option<Option<u32>>,
    /// The bound on errors, whether it is `errors found`, and the file that gives it.
    bound: Option<(Value, bool, Option<Arc<Source>>)>,
    /// Errors that need not stop the rest from being read.
    errors: Vec<Diagnostic>,
}

/// One way to read a file.
#[derive(Clone, Copy)]
struct Attempt {
    is_literal: bool,
    prunes: bool,
    /// Filled in, as the kind leaves them in its settings.
    has_inferred: bool,
    was_read_otherwise: bool,
}

impl Program {
    /// Loads a file from the disk, with the files that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::default().load(path)
    }

    /// Loads YAML text that names no other file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Loader::new(|_| Err(io::ErrorKind::NotFound.into())).parse(text)
    }
}

/// A loader that reads files from the disk.
impl Default for Loader<'_> {
    fn default() -> Self {
        Self::new(read_from_disk)
    }
}

impl<'a> Loader<'a> {
    /// A loader that gets the bytes of every file from `read_file`.
    pub fn new(read_file: impl Fn(&Path) -> io::Result<Vec<u8>> + 'a) -> Self {
        Self {
            read_file: Box::new(read_file),
            limit: None,
            errors: None,
            puzzle: None,
            own_kinds: Vec::new(),
            reads_strategy: true,
            prunes: false,
            stop: &|| false,
        }
    }

    /// Lets a file name a [`Puzzle`] of your own as its `kind`, with these `settings`, from which `read` makes
    /// it. Any other setting is an error. Your kind hides a built-in one of the same name.
    #[must_use]
    pub fn kind<P: Puzzle>(
        mut self,
        name: &'a str,
        settings: &'static [&'static str],
        read: impl Fn(&Settings) -> Result<P, Error> + 'a,
    ) -> Self {
        let setting = |spellings| Setting { spellings, form: Form::ScalarOrList, help: "" };
        let read = move |settings: &mut Settings| {
            settings.check()?;
            let puzzle = Defined::of(&read(settings)?).map_err(|error| error.at(settings.span))?;
            Ok(Arc::new(puzzle) as Arc<dyn AnyPuzzle>)
        };
        self.own_kinds.insert(0, (name, settings.chunks(1).map(setting).collect(), Box::new(read)));
        self
    }

    /// Overrides the file's limit; `None` lifts it.
    #[must_use]
    pub fn limit(self, limit: Option<u32>) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Overrides the file's bound on errors by one such as `2%`, or `ill=5%,well=20%`.
    #[must_use]
    pub fn errors(self, bound: &str) -> Self {
        Self { errors: Some(errors::typed(bound)), ..self }
    }

    /// Imposes the puzzle, the limit and the bound on errors of another file.
    #[must_use]
    pub fn puzzle(self, path: impl Into<PathBuf>) -> Self {
        Self { puzzle: Some(path.into()), ..self }
    }

    /// Passes over the file's strategy, so that its errors do not matter.
    #[doc(hidden)]
    pub fn without_strategy(self) -> Self {
        Self { reads_strategy: false, ..self }
    }

    /// Leaves out of the strategy whatever names something that the puzzle lacks.
    #[doc(hidden)]
    pub fn pruning(self, prunes: bool) -> Self {
        Self { prunes, ..self }
    }

    /// Gives up reading a puzzle whose cases take long to find, once `stop` is true.
    #[doc(hidden)]
    pub fn until(self, stop: &'a Stop<'a>) -> Self {
        Self { stop, ..self }
    }

    /// Reads and compiles the file at `path`, reporting all its errors together.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Program, Error> {
        self.compile(self.outline(Source::read(path.as_ref(), &self.read_file)?, path.as_ref())?)
    }

    /// The same for text that is in no file. Paths in it lead from the current folder.
    pub fn parse(&self, text: &str) -> Result<Program, Error> {
        self.compile(self.outline(Source::from_bytes("strategy.yaml", text.as_bytes())?, Path::new(""))?)
    }

    /// The file with the settings of its table written out, and with the others that it could have as comments.
    #[doc(hidden)]
    pub fn table_starter(&self, path: &Path) -> Result<String, Error> {
        Ok(self.inspect(path, Table::SETTINGS, |_, settings| table::starter(settings))?.0)
    }

    /// The clues of a logic puzzle, for an audit, and its title.
    #[doc(hidden)]
    pub fn clues(&self, path: &Path) -> Result<(Subject, Option<String>), Error> {
        self.inspect(path, Subject::SETTINGS, Subject::read)
    }

    /// Has `read` look at the puzzle's kind and settings, without compiling anything. Also gives the title.
    pub(crate) fn inspect<T>(
        &self,
        path: &Path,
        known: &'static [Setting],
        read: impl FnOnce(&str, &mut Settings) -> Result<T, Error>,
    ) -> Result<(T, Option<String>), Error> {
        let parsed = self.outline(Source::read(path, &self.read_file)?, path)?;
        let kind = self.kind_of(&parsed).map_err(Error::from);
        let found = kind.and_then(|kind| {
            let mut settings = self.settings(&parsed, known);
            let found = read(kind.name, &mut settings)?;
            Error::unless(settings.findings.into_iter().filter(|finding| finding.0.is_doubt).collect(), found)
        });
        let found = found.map_err(|error| parsed.failing(error))?;
        Error::unless(parsed.errors, (found, parsed.own.title))
    }

    fn kinds(&self) -> impl Iterator<Item = Registered<'_>> + Clone {
        let own = self.own_kinds.iter().map(|(name, settings, read)| Registered {
            name,
            starter: "",
            settings,
            vocabulary: &Vocabulary::ASK,
            limit: None,
            strategy: "",
            read,
        });
        own.chain(KINDS.iter().copied())
    }

    fn kind_of(&self, parsed: &Parsed) -> Result<Registered<'_>, Diagnostic> {
        let example =
            "write one such as `puzzle: {kind: weighing, balls: 12}`; `oddball new` prints a starter";
        let Some(puzzle) = &parsed.holder().puzzle else {
            return Err(Diagnostic::new(Code::BadPuzzle, "the file has no `puzzle`")
                .at(Default::default())
                .hint(example));
        };
        let entry = puzzle.entry("kind");
        let value = &entry
            .ok_or_else(|| puzzle.error(Code::BadPuzzle, "the puzzle has no `kind`").hint(example))?
            .value;
        let name = value.text(Code::BadPuzzle, "the name of a kind")?;
        self.kinds().find(|kind| keyword(kind.name) == keyword(name)).ok_or_else(|| {
            let error = value.error(Code::BadPuzzle, format!("there is no kind {}", quote(name)));
            error.hint(suggest(name, self.kinds().map(|kind| kind.name)))
        })
    }

    fn settings<'s>(&'s self, parsed: &'s Parsed, known: &'s [Setting]) -> Settings<'s> {
        let holder = parsed.holder();
        let entries = holder.puzzle.as_ref().and_then(Value::as_map).unwrap_or_default();
        let mut settings = Settings::new(entries, known, &holder.source, &holder.folder, &self.read_file);
        let files = parsed.other.iter().chain([&parsed.own]);
        settings.findings.extend(files.filter_map(|file| file.source.encoding_warning()));
        settings.stop = self.stop;
        settings
    }

    /// A stored strategy that the inferred reading of its puzzle does not let open is tried with the literal one.
    fn compile(&self, mut parsed: Parsed) -> Result<Program, Error> {
        if !self.reads_strategy {
            (parsed.own.strategy, parsed.own.nodes) = (None, None);
        }
        let is_stored = parsed.own.strategy.is_some();
        let mut attempt = Attempt {
            is_literal: false,
            prunes: self.prunes,
            has_inferred: false,
            was_read_otherwise: false,
        };
        let errors = match self.attempt(&parsed, &mut attempt) {
            Ok(program) if is_stored => return Ok(program),
            Ok(program) => return program.refuse_doubts().map(|()| program),
            Err(errors) if is_stored && attempt.has_inferred && !errors.is_stop() => errors,
            Err(errors) => return Err(errors),
        };
        let written = self.attempt(&parsed, &mut Attempt { is_literal: true, prunes: false, ..attempt });
        if written.is_err() && !attempt.was_read_otherwise {
            return Err(errors);
        }
        match (self.attempt(&parsed, &mut Attempt { prunes: true, ..attempt }), written) {
            (Ok(program), Ok(written)) => Ok(program.with_stale(errors, written)),
            (Err(_), Ok(written)) => Ok(written.doubted(errors)),
            (Ok(program), Err(_)) => Ok(program.outdated(errors)),
            (Err(_), Err(_)) => Err(errors),
        }
    }

    fn attempt(&self, parsed: &Parsed, attempt: &mut Attempt) -> Result<Program, Error> {
        let kind = self.kind_of(parsed).map_err(|error| parsed.failing(error.into()))?;
        let mut settings = self.settings(parsed, kind.settings);
        settings.is_literal = attempt.is_literal;
        let puzzle = (kind.read)(&mut settings);
        (attempt.has_inferred, attempt.was_read_otherwise) =
            (settings.inferred.is_some(), settings.was_read_otherwise);
        let Inferred { lines: read, settings: inferred } = settings.inferred.unwrap_or_default();
        let quotes = settings.heeds_quotes.then(|| settings.source.clone());
        let (findings, paths, contents) = (settings.findings, settings.files, settings.contents);
        let puzzle = puzzle.map_err(|error| parsed.failing(error))?;
        let findings = findings.into_iter().map(|finding| finding.within(&parsed.holder().source)).collect();
        let mut settings = parsed.holder().puzzle.clone().unwrap_or_else(|| Value::typed(""));
        settings.extend(&inferred);

        let Parsed { own, limit, errors, .. } = parsed;
        let (strategy, warnings) = match own.compile(&*puzzle, kind.strategy, attempt.prunes) {
            Ok(compiled) => Error::unless(errors.clone(), compiled),
            Err(error) => Err(Error([errors.clone(), error.0].concat())),
        }
        .map_err(|error| error.within(&own.source))?;
        let warnings = warnings.into_iter().map(|warning| warning.within(&own.source));
        let (pruned, warnings) = warnings.partition(|warning| warning.code() == Code::Pruned);

        let bound = parsed.bound.as_ref().map(|(value, is_found, source)| {
            Errors::read(value, *is_found, &*puzzle).map_err(|mut error| match source {
                Some(source) => error.within(source),
                None => {
                    error.0.span = None;
                    error
                }
            })
        });
        let (named, bound) = (parsed.named.clone(), bound.transpose()?);
        let is_own = |bound: &(_, _, Option<Arc<Source>>)| {
            bound.2.as_ref().is_some_and(|source| Arc::ptr_eq(source, &own.source))
        };
        let file = File {
            errors_line: bound.as_ref().map(|bound| bound.line(&*puzzle)).unwrap_or_default(),
            errors: bound,
            has_own_errors: parsed.bound.as_ref().map_or(own.errors.is_none(), is_own),
            own_paths: self.puzzle.is_none().then(|| named.map_or_else(|| paths.clone(), |path| vec![path])),
            source: own.source.clone(),
            title: own.title.clone(),
            note: own.note.clone(),
            revision: own.revision.clone(),
            limit: limit.unwrap_or(kind.limit),
            default_limit: kind.limit,
            default_strategy: kind.strategy,
            settings,
            inferred,
            paths,
            contents,
            quotes,
        };
        Ok(Program { file, puzzle, strategy, findings, warnings, pruned, read, stale: None })
    }

    /// Follows `puzzle` from file to file, until one holds the settings.
    fn outline(&self, source: Arc<Source>, path: &Path) -> Result<Parsed, Error> {
        const MOST_REFERRALS: usize = 16;
        let mut errors = Vec::new();
        let own = Outline::read(source, path, &mut errors)?;
        let mut parsed = Parsed {
            own,
            other: None,
            named: None,
            limit: self.limit,
            bound: self.errors.clone().map(|bound| (bound, false, None)),
            errors,
        };
        if let Some(path) = &self.puzzle {
            parsed.other =
                Some(Outline::read(Source::read(path, &self.read_file)?, path, &mut parsed.errors)?);
        }
        for _ in 0..MOST_REFERRALS {
            let holder = parsed.other.as_ref().unwrap_or(&parsed.own);
            parsed.limit = parsed.limit.or(holder.limit);
            // What was found for one tree says nothing of another.
            let bound = holder.errors.clone().filter(|bound| !bound.1 || parsed.other.is_none());
            parsed.bound = parsed
                .bound
                .take()
                .or(bound.map(|(value, is_found)| (value, is_found, Some(holder.source.clone()))));
            let named = holder
                .puzzle
                .as_ref()
                .and_then(|value| Some((value, value.as_text().filter(|path| !path.is_empty())?)));
            let Some((value, name)) = named else { return Ok(parsed) };
            let (path, read) = holder.source.read_named(
                (value.as_untrimmed_text(), value.span),
                &holder.folder,
                &self.read_file,
            );
            let named = (value.span, path.clone());
            let source = read.and_then(|(name, bytes)| Source::from_bytes(&name, &bytes)).map_err(|error| {
                let is_kind = self.kinds().any(|kind| kind.name == keyword(name));
                let error = if is_kind {
                    error.hint(format!("to name a kind, write `{{kind: {name}}}`"))
                } else {
                    error
                };
                error.at(value.span).within(&holder.source)
            });
            let source = source.map_err(|error| parsed.failing(error.into()))?;
            parsed.named.get_or_insert(named);
            parsed.other = Some(Outline::read(source, &path, &mut parsed.errors)?);
        }
        let error = Diagnostic::new(Code::Cycle, "the files that `puzzle` names never lead to a puzzle");
        let span = parsed.holder().puzzle.as_ref().map(|value| value.span).unwrap_or_default();
        Err(parsed.failing(error.at(span).hint("write the puzzle's settings in one of them").into()))
    }
}

impl Parsed {
    fn holder(&self) -> &Outline {
        self.other.as_ref().unwrap_or(&self.own)
    }

    /// `error`, which is about the puzzle, together with those found before it.
    fn failing(&self, error: Error) -> Error {
        Error([self.errors.clone(), error.within(&self.holder().source).0].concat()).within(&self.own.source)
    }
}

/// Reads no further than it takes to see that a file is too large.
pub fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
