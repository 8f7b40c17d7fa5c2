//! `oddball certify`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use oddball::Error;
use oddball::front::CERTIFICATE_BYTES;
use oddball::front::diagnostic::io_reason;
use oddball::front::source::Source;

use super::input::Overrides;
use super::output::{misuse, show};
use super::{Exit, ExitStatus};

/// Check a certificate that no strategy does better
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddball solve puzzle.yaml --certificate why.jsonl\n  oddball certify puzzle.yaml why.jsonl"
)]
pub struct Certify {
    /// A strategy file. Its puzzle is what the certificate must hold for.
    file: PathBuf,
    /// What `solve --certificate` wrote
    certificate: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

impl Certify {
    pub fn run(self) -> Exit {
        super::answering(self.json, &self.file, || {
            let (program, text) = (self.overrides.load(&self.file)?, read(&self.certificate)?);
            let certified = program.certify(&self.certificate.to_string_lossy(), &text, || false)?;
            show(&if self.json { certified.to_json() + "\n" } else { certified.to_string() })?;
            Ok(if certified.holds() { ExitStatus::Success } else { ExitStatus::Refuted })
        })
    }
}

/// A certificate may be larger than any other file.
pub fn read(path: &Path) -> Result<String, Error> {
    let (mut bytes, most) = (Vec::new(), CERTIFICATE_BYTES as u64 + 1);
    let read = match path == Path::new("-") {
        true => io::stdin().take(most).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
    };
    read.map_err(|error| {
        misuse(format!("cannot read `{}`: {}", path.display(), io_reason(&error)), "check the path")
    })?;
    Ok(Source::decode("", &bytes).text.clone())
}
