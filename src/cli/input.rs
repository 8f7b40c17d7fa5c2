//! Loading, as the commands share it.

use std::cell::OnceCell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use oddball::front::{limits, read_from_disk};
use oddball::{Error, Loader, Program};

/// The flags that override what a file says.
#[derive(clap::Args)]
pub struct Overrides {
    /// The most steps that a case may take, or `none`, in place of the file's limit
    #[arg(long, value_name = "N", value_parser = limit)]
    pub limit: Option<Limit>,
    /// The largest chance of a wrong answer that counts as proved, such as 2%, or 'ill=5%,well=20%'
    #[arg(long, value_name = "CHANCE")]
    pub errors: Option<String>,
    /// Impose the puzzle and the limit of this file
    #[arg(long, value_name = "FILE")]
    pub puzzle: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub struct Limit(pub Option<u32>);

fn limit(text: &str) -> Result<Limit, &'static str> {
    let steps = if text.eq_ignore_ascii_case("none") { Ok(None) } else { text.parse().map(Some) };
    steps.map(Limit).map_err(|_| "write a whole number, or `none`")
}

impl Overrides {
    pub fn loader<'a>(&self, read_file: impl Fn(&Path) -> io::Result<Vec<u8>> + 'a) -> Loader<'a> {
        let mut loader = Loader::new(read_file);
        if let Some(Limit(limit)) = self.limit {
            loader = loader.limit(limit);
        }
        if let Some(bound) = &self.errors {
            loader = loader.errors(bound);
        }
        if let Some(puzzle) = &self.puzzle {
            loader = loader.puzzle(puzzle);
        }
        loader
    }

    pub fn load(&self, path: &Path) -> Result<Program, Error> {
        self.loader(read).load(path)
    }
}

/// The bytes of a file, or of standard input for `-`.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if path != Path::new("-") {
        return read_from_disk(path);
    }
    let mut bytes = Vec::new();
    io::stdin().take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Like [`read`], but reads `path` only once, as a pipe would have nothing the second time.
pub fn keeping(path: &Path) -> impl Fn(&Path) -> io::Result<Vec<u8>> {
    let kept = OnceCell::new();
    move |wanted| match kept.get() {
        _ if wanted != path => read(wanted),
        Some(bytes) => Ok(Vec::clone(bytes)),
        None => read(path).map(|bytes| kept.get_or_init(|| bytes).clone()),
    }
}

/// A seed for a run that was given none, short enough to type again.
pub fn any_seed() -> u64 {
    fastrand::u64(..1_000_000)
}
