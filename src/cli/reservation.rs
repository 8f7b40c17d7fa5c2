//! OUT, from before the work until the result is saved: nothing is overwritten that the command has not seen.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use oddball::front::read_from_disk;
use oddball::front::source::{ReadFile, digest};
use oddball::{Code, Diagnostic, Error, Solution};

use super::disk;
use super::output::{Destination, cannot_write, misuse, remark};

pub struct Reservation<'a> {
    destination: &'a Destination,
    /// A hash of what OUT held at the start.
    before: Option<u128>,
    /// The files that were read, each with such a hash.
    inputs: Vec<(PathBuf, u128)>,
}

/// What a regular file holds now. Reading a pipe would wait, or take what is meant for another.
fn contents(path: &Path) -> Option<Vec<u8>> {
    is_regular(path).then(|| read_from_disk(path).ok())?
}

fn is_regular(path: &Path) -> bool {
    path != Path::new("-") && path.is_file() && disk::descriptor(path).is_none()
}

impl Destination {
    /// Runs `load`. Refuses if OUT cannot be written, or is a file that `load` reads, unless that one is
    /// `replaceable`.
    pub fn reserve<T>(
        &self,
        replaceable: Option<&Path>,
        read: &ReadFile,
        load: impl FnOnce(&ReadFile) -> Result<T, Error>,
    ) -> Result<(T, Reservation<'_>), Error> {
        let before = self.path().and_then(contents).map(|bytes| digest(0, &bytes));
        let inputs = RefCell::new(Vec::new());
        let loaded = load(&|path| {
            read(path).inspect(|bytes| inputs.borrow_mut().push((path.to_owned(), digest(0, bytes))))
        });
        let mut inputs = inputs.into_inner();
        let own = inputs.iter().find(|(path, _)| self.is(path));
        if let Some((path, _)) = own.filter(|_| !replaceable.is_some_and(|file| self.is(file))) {
            return Err(misuse(
                format!("this would overwrite `{}`", path.display()),
                "give `-o` another name",
            ));
        }
        // The result is made from the text that was read, which may be older than the look above.
        let before = own.filter(|(path, _)| is_regular(path)).map(|(_, hash)| *hash).or(before);
        let loaded = loaded?;
        if let Some(out) = self.path() {
            disk::probe(out).map_err(|error| cannot_write(out, &error))?;
        }
        inputs.retain(|(path, _)| is_regular(path));
        Ok((loaded, Reservation { destination: self, before, inputs }))
    }
}

impl Reservation<'_> {
    /// What OUT holds now.
    pub fn saved(&self) -> Option<Vec<u8>> {
        contents(self.destination.path()?)
    }

    /// The files that no longer hold what was read from them.
    pub fn changed_inputs(&self) -> impl Iterator<Item = &Path> {
        let has_changed =
            |(path, hash): &&(PathBuf, u128)| contents(path).is_none_or(|now| digest(0, &now) != *hash);
        self.inputs.iter().filter(has_changed).map(|(path, _)| path.as_path())
    }

    /// Refuses if someone else has written to OUT meanwhile.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        match self.destination.path().zip(self.saved()) {
            Some((out, now)) if now != bytes.as_ref() && Some(digest(0, &now)) != self.before => Err(misuse(
                format!("`{}` was changed while oddball worked, so it is left as it is", out.display()),
                "run the command again, or give `-o` another name",
            )),
            _ => self.destination.write(bytes),
        }
    }

    /// Saves a result that cannot go to OUT because of `trouble`, to which it adds where the result is.
    pub fn set_aside(&self, solution: &Solution, trouble: Error) -> Error {
        let Some((out, text)) = self.destination.path().zip(solution.yaml()) else { return trouble };
        let place = match disk::write_aside(out, text.as_bytes()) {
            Ok(path) => format!("is saved as `{}`", path.display()),
            Err(_) => {
                remark(text);
                "is on standard error".to_owned()
            }
        };
        let error = Diagnostic::new(Code::Io, format!("{}; the result {place}", trouble.0[0].message()));
        let error = error.note(format!("{}: {}", solution.status(), solution.claim()));
        error.hint(format!("move it to `{}` if that is what you want", out.display())).into()
    }
}
