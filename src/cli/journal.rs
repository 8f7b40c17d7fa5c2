//! The folder that `--journal` names.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Once, OnceLock};

use oddball::Error;
use oddball::front::diagnostic::io_reason;
use oddball::front::text::quote;
use oddball::front::{JournalStore, read_from_disk};

use super::output::{misuse, remark};

#[derive(Debug)]
pub struct Directory {
    path: PathBuf,
    /// Why the first record that was lost could not be written.
    failure: OnceLock<String>,
    other_version: Once,
}

impl Directory {
    pub fn new(path: PathBuf) -> Self {
        Self { path, failure: OnceLock::new(), other_version: Once::new() }
    }

    /// An error if some record could not be written.
    pub fn close(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |why| Err(self.unwritable(why)))
    }

    fn unwritable(&self, why: &str) -> Error {
        let message =
            format!("cannot write in the journal {}: {why}", quote(self.path.display().to_string()));
        misuse(message, "name a folder that has room, and that you may write in")
    }

    /// A rename makes the file whole or absent. It is not synced: what a power cut damages fails its checksum.
    fn save(&self, name: &str, bytes: &[u8], replaces: bool) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let create = |path: &_| fs::File::create_new(path);
        let mut draft = tempfile::Builder::new().prefix(".draft").make_in(&self.path, create)?;
        draft.write_all(bytes)?;
        let path = self.path.join(name);
        match if replaces { draft.persist(path) } else { draft.persist_noclobber(path) } {
            Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => Err(failed.error),
            _ => Ok(()),
        }
    }
}

impl JournalStore for Directory {
    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.path.join(name);
        // A pipe would never end.
        path.is_file().then(|| read_from_disk(&path).ok())?
    }

    fn create(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        // Even a draft is refused in a folder that is read-only.
        if self.path.join(name).exists() {
            return Ok(());
        }
        self.save(name, bytes, false).map_err(|error| self.unwritable(&io_reason(&error)))
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        if let Err(error) = self.save(name, bytes, true) {
            self.failure.get_or_init(|| {
                let why = io_reason(&error);
                remark(&format!(
                    "warning: cannot write in the journal: {why}; the search goes on without a record\n"
                ));
                why
            });
        }
    }

    fn note_other_version(&self) {
        self.other_version.call_once(|| {
            remark(
                "note: the journal has bounds from another version of oddball, which are searched again\n",
            );
        });
    }
}
