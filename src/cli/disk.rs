//! Saves a file so that a failure leaves the old one whole, and success changes only what it holds.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf, is_separator};

use oddball::front::diagnostic::io_reason;
use oddball::front::{folder_of, links};

use super::signals;

const DRAFT: &str = ".oddball";

/// What a path leads to, which decides how it is written.
enum Target {
    Descriptor(u32),
    /// A device or a pipe, which must be written to, not replaced.
    Stream,
    New(PathBuf),
    Old(PathBuf, File),
}

fn target(path: &Path) -> io::Result<Target> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        old => old.ok(),
    };
    let file = links(&Path::new(".").join(path)).last().unwrap_or_default();
    let is_folder =
        old.as_ref().is_some_and(Metadata::is_dir) || file.to_string_lossy().ends_with(is_separator);
    Ok(match (descriptor(path), old) {
        _ if is_folder => return Err(io::ErrorKind::IsADirectory.into()),
        (Some(number), Some(_)) => Target::Descriptor(number),
        (_, None) => Target::New(file),
        (_, Some(old)) if !old.is_file() => Target::Stream,
        (_, Some(old)) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        // A rename would not ask for leave to write to the file.
        (_, Some(_)) => Target::Old(file, File::options().write(true).open(path)?),
    })
}

/// Fails as [`write`] would, as far as that can be known without changing anything.
pub fn probe(path: &Path) -> io::Result<()> {
    match target(path)? {
        Target::New(path) => draft(&path, None, b"\n").map(drop),
        _ => Ok(()),
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match target(path)? {
        Target::Descriptor(2) => io::stderr().write_all(bytes),
        // The shell has opened it, and has emptied it if that was wanted.
        Target::Descriptor(_) => File::options().append(true).open(path)?.write_all(bytes),
        Target::Stream => fs::write(path, bytes),
        Target::New(path) => Ok(draft(&path, None, bytes)?.persist(&path).map(drop)?),
        Target::Old(path, file) => match draft(&path, Some(&file.metadata()?), bytes) {
            Ok(draft) => Ok(draft.persist(&path).map(drop)?),
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => overwrite(&path, &file, bytes),
            Err(error) => Err(error),
        },
    }
}

/// Saves what was meant for `best.yaml` under a name that is free, which it returns: `best.new.yaml` beside
/// it, where paths in it hold, or else one in the temporary folder.
pub fn write_aside(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let extension = path.extension().unwrap_or("yaml".as_ref()).display();
    let stem = path.file_stem().unwrap_or_default().display();
    let save_in = |folder: PathBuf| {
        let numbers = std::iter::once(String::new()).chain((2..).map(|number| format!("-{number}")));
        let mut names = numbers.map(|number| folder.join(format!("{stem}.new{number}.{extension}")));
        let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        draft(&Path::new(".").join(&free), None, bytes)?.persist_noclobber(&free)?;
        Ok::<_, io::Error>(free)
    };
    let beside = (path.is_file() || path.is_dir() || !path.exists()).then(|| save_in(folder_of(path)));
    beside.and_then(Result::ok).map_or_else(|| save_in(std::env::temp_dir()), Ok)
}

/// The number of the open file that `path` stands for, as `/dev/stdout` does for 1.
pub fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = Path::new("/dev/fd").canonicalize().ok()?;
    let is_listed = |link: &PathBuf| {
        link.parent().and_then(|folder| folder.canonicalize().ok()).as_ref() == Some(&descriptors)
    };
    links(&Path::new(".").join(path)).find(is_listed)?.file_name()?.to_str()?.parse().ok()
}

/// Whether both paths lead to one existing file, by links of either sort.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| path.metadata().ok().map(|data| (data.dev(), data.ino()));
    #[cfg(not(unix))]
    let identity = |path: &Path| path.canonicalize().ok();
    identity(a).is_some_and(|a| Some(a) == identity(b))
}

/// A new file beside `target`, to be renamed over it. Denied if it could not stand in for the `old` one.
fn draft(target: &Path, old: Option<&Metadata>, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        if old.nlink() > 1 || fchown(draft.as_file(), Some(old.uid()), Some(old.gid())).is_err() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Writes in place, which no system does in one step. So a whole copy is saved first: that shows a lack of room
/// while the old text is untouched, and is left behind if the process is killed. Any other failure is undone.
fn overwrite(path: &Path, mut file: &File, bytes: &[u8]) -> io::Result<()> {
    let create_in = |folder| tempfile::Builder::new().prefix(DRAFT).tempfile_in(folder);
    let mut copy = create_in(folder_of(path)).or_else(|_| create_in(std::env::temp_dir()))?;
    copy.as_file_mut().write_all(bytes)?;
    copy.as_file().sync_all()?;
    let old = fs::read(path);
    let mut put = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    signals::uninterrupted(|| match put(bytes) {
        Err(error) if old.and_then(|old| put(&old)).is_err() => {
            let (reason, (_, copy)) = (io_reason(&error), copy.keep()?);
            Err(io::Error::other(format!(
                "{reason}; it may be damaged, and its new text is in `{}`",
                copy.display()
            )))
        }
        written => written,
    })
}
