//! Paths inside a file lead from its folder.

use std::path::{Path, PathBuf};

/// `path`, and in turn where each symbolic link leads, whether or not anything is there.
pub fn links(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    const MOST: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST)
}

/// The folder of the file itself, and not of a link to it, so that a file has one meaning by any name.
pub fn folder_of(path: &Path) -> PathBuf {
    let file = links(path).last().unwrap_or_default();
    file.parent().unwrap_or(&file).to_owned()
}

/// A path as it must be written in a file in `folder`.
pub fn relative_path(path: &Path, folder: &Path) -> String {
    // `..` leads out of a link's target, so links are resolved where the folders exist.
    let resolve = |folder: &Path| {
        let folder = Path::new(".").join(folder);
        folder.canonicalize().or_else(|_| std::path::absolute(&folder)).unwrap_or(folder)
    };
    let target = resolve(path.parent().unwrap_or(path)).join(path.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&target, resolve(folder)).unwrap_or(target);
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
