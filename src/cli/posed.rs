//! A table used directly: it is read as the strategy file that its flags stand for.

use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use oddball::front::source::{ReadFile, Source, Stop};
use oddball::front::tables::reading_as;
use oddball::front::{relative_path, yaml};
use oddball::{Diagnostic, Error, Loader, Program};

use super::disk;
use super::input::Overrides;
use super::output::misuse;
use super::spreadsheet::{TableFlags, flow};

/// The strategy file that a table and its flags stand for.
pub struct Posed {
    /// No file has this name, but paths lead from its folder.
    pub name: PathBuf,
    pub text: String,
}

impl Posed {
    fn new(name: PathBuf, lines: impl Iterator<Item = String>) -> Self {
        let lines = lines.map(|line| if line.is_empty() { "\n".into() } else { format!("  {line}\n") });
        Self { name, text: format!("puzzle:\n  kind: table\n{}", lines.format("")) }
    }

    /// The user never wrote this file, so an error in it names the `table` or the flag that its line stands for.
    pub fn unwritten(&self, errors: Error, table: &Path) -> Error {
        let reworded = |mut error: Diagnostic| {
            let Some(line) =
                error.line().filter(|_| error.file().is_some_and(|file| self.name == Path::new(file)))
            else {
                return error;
            };
            let key = self
                .text
                .lines()
                .nth(line - 1)
                .and_then(|line| line.split(':').next())
                .unwrap_or_default()
                .trim();
            (error.0.source, error.0.span, error.0.others) = (None, None, Vec::new());
            match key {
                "puzzle" | "kind" | "file" if error.message().contains(&*table.to_string_lossy()) => error,
                "puzzle" | "kind" | "file" => error.note(format!("in `{}`", table.display())),
                setting => error.note(format!("in `--{}`", setting.replace(' ', "-"))),
            }
        };
        Error(errors.0.into_iter().map(reworded).collect())
    }

    /// Like `read`, but also gives this file.
    pub fn or<'a>(&'a self, read: &'a ReadFile) -> impl Fn(&Path) -> io::Result<Vec<u8>> + 'a {
        reading_as(&self.name, &self.text, read)
    }
}

/// Standard input or a pipe, which a file cannot name, and which can be read only once.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-") || disk::descriptor(path).is_some()
}

/// Whether some line gives a key that a strategy file is sure to have.
fn is_strategy(bytes: &[u8]) -> bool {
    let text = Source::decode("", bytes).text.to_lowercase();
    let is_key =
        |key| text.split(key).skip(1).any(|rest| rest.trim_start_matches(['"', '\'', ' ']).starts_with(':'));
    ["puzzle", "strategy", "nodes", "version", "limit"].into_iter().any(is_key)
}

impl TableFlags {
    /// Whether the file at `path` is a table, and not a strategy.
    pub fn take(&self, path: &Path, read: &ReadFile) -> bool {
        const ALWAYS: [&str; 12] =
            ["csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xls", "ods", "nex", "nexus", "sdd", "xml"];
        const OFTEN: [&str; 5] = ["data", "dat", "psv", "md", "markdown"];
        let ends = |known: &[&str]| {
            path.extension().is_some_and(|end| known.iter().any(|known| end.eq_ignore_ascii_case(known)))
        };
        let is_delta = path.is_dir()
            || oddball::front::DELTA_FILES
                .iter()
                .any(|name| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
        ends(&ALWAYS)
            || is_delta
            || (ends(&OFTEN) || is_stream(path) || self.are_given())
                && read(path).is_ok_and(|bytes| {
                    !is_strategy(&bytes) && (self.are_given() || !bytes.trim_ascii().is_empty())
                })
    }

    /// Loads whichever of the two it is. For a strategy file, `tune` has a say.
    pub fn open(
        &self,
        path: &Path,
        overrides: &Overrides,
        read: &ReadFile,
        stop: &Stop,
        tune: impl FnOnce(Loader) -> Loader,
    ) -> Result<Program, Error> {
        match self.take(path, read) {
            true => self.load(path, overrides, read, stop),
            false if self.are_given() => Err(misuse(
                "flags such as `--weight` are for a table that is given directly",
                "put the setting under `puzzle:` in the strategy file",
            )),
            false => tune(overrides.loader(read).until(stop)).load(path),
        }
    }

    fn load(
        &self,
        path: &Path,
        overrides: &Overrides,
        read: &ReadFile,
        stop: &Stop,
    ) -> Result<Program, Error> {
        let load = |posed: &Posed| overrides.loader(posed.or(read)).until(stop).load(&posed.name);
        let posed = self.naming(path, None);
        let named = load(&posed).map_err(|error| posed.unwritten(error, path))?;
        if !is_stream(path) {
            return Ok(named);
        }
        // The findings keep the line numbers of the input.
        let mut program = load(&self.holding(path, read)?)?;
        program.findings = named.findings;
        Ok(program)
    }

    /// The file that these flags stand for, to lie in `folder`, or else beside the table.
    pub fn naming(&self, table: &Path, folder: Option<&Path>) -> Posed {
        // A folder such as `.` has no name to give.
        let table = &if table.file_name().is_none() { table.join("items") } else { table.to_owned() };
        let own_name = table.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = format!("{own_name} with its flags");
        let (name, path) = match folder {
            Some(folder) => (folder.join(name), relative_path(table, folder)),
            None => (table.with_file_name(name), own_name),
        };
        Posed::new(name, [format!("file: {}", flow(&path))].into_iter().chain(self.lines(true)))
    }

    /// The same with the table written into it, as a stream cannot be read again.
    pub fn holding(&self, table: &Path, read: &ReadFile) -> Result<Posed, Error> {
        let (name, bytes) = Source::read_bytes(table, read)?;
        let source = oddball::front::as_text(&name, &bytes, self.sheet.as_deref())?;
        let text = source.text.trim_start_matches('\n').trim_end().to_owned() + "\n";
        let block = yaml::print::text_entry("csv", &text);
        let lines = self.lines(false).into_iter().chain(block.lines().map(str::to_owned));
        Ok(Posed::new("standard input with its flags".into(), lines))
    }
}
