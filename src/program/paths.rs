//! Paths inside a file lead from its folder.

use std::path::{Path, PathBuf};

pub fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}

/// A path as it must be written in a file in `folder`.
pub fn relative_path(path: &Path, folder: &Path) -> String {
    // `..` leads out of a link's target, so links are resolved where the folders exist.
    let resolve = |folder: &Path| {
        let folder = Path::new(".").join(folder);
        folder.canonicalize().or_else(|_| std::path::absolute(&folder)).unwrap_or(folder)
    };
    let target = resolve(&folder_of(path)).join(path.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&target, resolve(folder)).unwrap_or(target);
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
