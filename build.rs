//! Works out the version of the search, which a journal records with each bound.
//!
//! It is a hash of the source, so nobody has to remember to change it. A module counts unless it is listed here.
//! A package has no `crates/`, and there the lock file, with the checksum of each crate, stands for it.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// What has no part in reading a puzzle or in searching it.
const BYSTANDERS: [&str; 11] =
    ["cli", "codegen", "dag", "explain", "fuzz", "import", "main.rs", "play", "render", "report", "write"];

fn main() -> io::Result<()> {
    let mut hasher = siphasher::sip::SipHasher13::new();
    let mut pending = Vec::from(["Cargo.lock", "crates", "src"].map(PathBuf::from));
    while let Some(path) = pending.pop() {
        if BYSTANDERS.iter().any(|module| path == Path::new("src").join(module)) {
            continue;
        }
        if path.is_dir() {
            pending.extend(path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?);
            pending.sort();
        } else if path.is_file() && path.extension().is_some_and(|end| end == "rs" || end == "lock") {
            // Git may have changed the line ends.
            hasher.write(fs::read_to_string(&path)?.replace('\r', "").as_bytes());
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
    println!("cargo::rustc-env=SEARCH_VERSION={:016x}", hasher.finish());
    Ok(())
}
