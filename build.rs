//! Works out the version of the search, which a journal records with each bound.
//!
//! It is a hash of the source, so nobody has to remember to change it. A module counts unless it is listed here.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The modules that have no part in reading a puzzle or in searching it.
const BYSTANDERS: [&str; 11] =
    ["cli", "codegen", "dag", "explain", "fuzz", "import", "play", "playground", "render", "report", "write"];

fn main() -> io::Result<()> {
    let (mut hasher, mut pending) = (siphasher::sip::SipHasher13::new(), vec![PathBuf::from("src")]);
    while let Some(path) = pending.pop() {
        if path.is_dir() && !BYSTANDERS.iter().any(|module| path == Path::new("src").join(module)) {
            pending.extend(path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?);
            pending.sort();
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            // Git may have changed the line ends.
            hasher.write(fs::read_to_string(&path)?.replace('\r', "").as_bytes());
        }
    }
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=SEARCH_VERSION={:016x}", hasher.finish());
    Ok(())
}
