//! Saves a file so that a failure leaves the old one whole, and success changes only what it holds.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        old => old.ok(),
    };
    let target = links(path).last().unwrap_or_default();
    match (descriptor(path), old) {
        (Some(2), _) => io::stderr().write_all(bytes),
        // The shell has opened it, and has emptied it if that was wanted.
        (Some(_), _) => File::options().append(true).open(path)?.write_all(bytes),
        (_, None) => Ok(draft(&target, None, bytes)?.persist(&target).map(drop)?),
        // A device or a pipe must be written to, not replaced.
        (_, Some(old)) if !old.is_file() => fs::write(path, bytes),
        (_, Some(old)) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        (_, Some(old)) => {
            // A rename would not ask for leave to write to the file.
            let file = File::options().write(true).open(&target)?;
            match draft(&target, Some(&old), bytes) {
                Ok(draft) => Ok(draft.persist(&target).map(drop)?),
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                    overwrite(file, old.len(), bytes)
                }
                Err(error) => Err(error),
            }
        }
    }
}

/// `path`, and in turn where each symbolic link leads, whether or not anything is there.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(Path::new(".").join(path)), follow).take(MOST)
}

/// The number of the open file that `path` stands for, as `/dev/stdout` does for 1.
pub fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = Path::new("/dev/fd").canonicalize().ok()?;
    let is_listed = |link: &PathBuf| {
        link.parent().and_then(|folder| folder.canonicalize().ok()).as_ref() == Some(&descriptors)
    };
    links(path).find(is_listed)?.file_name()?.to_str()?.parse().ok()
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
    let mut draft =
        tempfile::Builder::new().prefix(".oddball").make_in(folder, |path| File::create_new(path))?;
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

/// Writes in place. The file grows first, so that a full disk shows while the old text is still whole.
fn overwrite(mut file: File, old_length: u64, bytes: &[u8]) -> io::Result<()> {
    let (head, tail) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    file.seek(SeekFrom::End(0))?;
    file.write_all(tail).or_else(|error| file.set_len(old_length).and(Err(error)))?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}
