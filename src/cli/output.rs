//! Printing and saving.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use oddball::front::diagnostic::io_reason;
use oddball::front::{folder_of, inert};
use oddball::{Code, Diagnostic, Error, Report};

use super::{ExitStatus, disk};

/// Prints text that may hold colour, which is stripped where the terminal or `NO_COLOR` says so. Every
/// command's `--json` comes this way, and so is made inert here.
pub fn show(text: &str) -> Result<(), Error> {
    write_out(anstream::stdout().lock(), inert(text).as_bytes())
}

/// A closed pipe is no error: the reader has seen enough, and the exit status still tells the verdict.
fn write_out(mut stream: impl Write, bytes: &[u8]) -> Result<(), Error> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(cannot_write(Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

/// Prints to standard error, whose failure there is nowhere to report.
pub fn remark(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn complain(error: &Error) -> ExitStatus {
    remark(&(Report::invalid("", error.clone()).render_findings(true).join("\n\n") + "\n"));
    error.into()
}

pub fn misuse(message: impl Into<String>, hint: &str) -> Error {
    Diagnostic::new(Code::Io, message).hint(hint).into()
}

/// Where a command's result goes.
#[derive(clap::Args)]
pub struct Destination {
    /// Write to this file, and not to standard output
    #[arg(short, long = "output", value_name = "OUT")]
    pub out: Option<PathBuf>,
}

impl Destination {
    pub fn path(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| *path != Path::new("-") && disk::descriptor(path) != Some(1))
    }

    /// The folder from which paths in the result must lead.
    pub fn folder(&self) -> PathBuf {
        self.path().map(folder_of).unwrap_or_default()
    }

    /// Whether OUT is the existing file at `path`.
    pub fn is(&self, path: &Path) -> bool {
        self.path().is_some_and(|out| disk::is_same_file(out, path))
    }

    pub fn extension(&self) -> Option<String> {
        Some(self.path()?.extension()?.to_string_lossy().to_lowercase())
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        match self.path() {
            Some(path) => save(path, bytes.as_ref()),
            None => write_out(io::stdout().lock(), bytes.as_ref()),
        }
    }
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    disk::write(path, bytes).map_err(|error| cannot_write(path, &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let reason = if error.kind() == io::ErrorKind::Other { error.to_string() } else { io_reason(error) };
    let message = format!("cannot write `{}`: {reason}", path.display());
    misuse(message, "check that the folder exists and has room, and that it and the file can be written to")
}
