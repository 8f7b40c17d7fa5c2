//! Helpers that the topics share.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use oddball::Program;
use proptest::test_runner::{Config, FileFailurePersistence, RngAlgorithm, RngSeed, TestRunner};
use serde_json::Value;
use tempfile::TempDir;

/// A path from the top of the repository.
pub fn repo(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file at any depth under `folder`, sorted.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

/// The files with this extension under a folder of the repository, of which there must be some.
pub fn repo_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut files = files_under(&repo(folder));
    files.retain(|path| path.extension().is_some_and(|found| found == extension));
    assert!(!files.is_empty(), "no .{extension} file in {folder}");
    files
}

/// Compiles text that must be valid.
pub fn program(text: &str) -> Program {
    Program::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// What a JSON report says about the steps, without what it says about the text.
pub fn figures(report: &Value) -> [Value; 8] {
    ["verdict", "limit", "cases", "failed", "worst", "total", "mean", "histogram"]
        .map(|key| report[key].clone())
}

/// A runner that tries the same cases whatever `PROPTEST_*` says, and saves failures to `regressions`.
pub fn runner(cases: u32, regressions: &'static str) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(12),
        rng_algorithm: RngAlgorithm::ChaCha,
        max_shrink_iters: 4096,
        failure_persistence: Some(Box::new(FileFailurePersistence::Direct(regressions))),
        ..Config::default()
    })
}

/// So many seeds, or `ODDBALL_ROUNDS` times as many.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("ODDBALL_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// The bundled strategies whose tests do not err.
pub fn sure_strategies() -> Vec<PathBuf> {
    let mut paths = repo_files("strategies", "yaml");
    paths.retain(|path| !fs::read_to_string(path).unwrap().contains("\nerrors:"));
    paths
}

/// A temporary folder that starts with a copy of `strategies/`.
pub struct Sandbox(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        for path in files_under(&repo("strategies")) {
            sandbox.write(path.strip_prefix(repo("")).unwrap(), fs::read(&path).unwrap());
        }
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `oddball` with these arguments, ready to start in the folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oddball"));
        command.args(words(arguments)).current_dir(self.0.path()).env("NO_COLOR", "1").env_remove("COLUMNS");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    /// Runs with `input` on standard input.
    pub fn feed(&self, arguments: &str, input: &str) -> Ran {
        let output =
            assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap();
        Ran {
            status: output.status.code().expect("ended by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The standard output of a command that must exit 0.
    pub fn output(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 0, "oddball {arguments}\n{}{}", ran.stdout, ran.stderr);
        ran.stdout
    }
}

impl Ran {
    /// Standard output as one JSON value.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Splits at spaces, except inside double quotes.
fn words(line: &str) -> Vec<&str> {
    let split =
        |(index, part)| if index % 2 == 0 { str::split_whitespace(part).collect() } else { vec![part] };
    line.split('"').enumerate().flat_map(split).collect()
}
