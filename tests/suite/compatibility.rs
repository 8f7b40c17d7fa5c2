//! Files of format version 1, each beside its frozen JSON result. Never edit either: a later release may
//! add fields and reword messages, but must give every figure and every error's code and place.

use std::fs;
use std::path::{Path, PathBuf};

use oddball::Program;
use serde_json::Value;

use crate::support::{Sandbox, files_under, repo, repo_files};

#[test]
fn version_1_files_keep_their_results() {
    let errors = |report: &Value| {
        let errors =
            report["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] == "error");
        errors
            .map(|error| ["code", "line", "column", "count", "cases", "path"].map(|key| error[key].clone()))
            .collect::<Vec<_>>()
    };
    for path in repo_files("tests/version-1", "yaml") {
        let frozen: Value = serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        let now: Value = serde_json::from_str(&Program::open(&path).unwrap().check().to_json()).unwrap();
        for (key, value) in frozen
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, _)| !["file", "puzzle", "findings", "works_if"].contains(&key.as_str()))
        {
            assert_eq!(&now[key], value, "{key} of {}", path.display());
        }
        assert_eq!(errors(&now), errors(&frozen), "{}", path.display());
    }
}

/// A record that is not understood would be worked out again, or written over.
#[test]
fn a_version_1_journal_is_taken_up_as_it_is() {
    let (sandbox, folder) = (Sandbox::new(), repo("tests/version-1/journal"));
    // A later search may draft other trees.
    let is_record = |path: &&PathBuf| !path.file_name().unwrap().to_str().unwrap().starts_with("tree-");
    let contents = |folder: &Path| {
        Vec::from_iter(files_under(folder).iter().filter(is_record).map(|path| fs::read(path).unwrap()))
    };
    for path in files_under(&folder) {
        sandbox.write(Path::new("journal").join(path.file_name().unwrap()), fs::read(&path).unwrap());
    }
    sandbox.write("pegs.yaml", "puzzle: {kind: mastermind, colors: 4}");
    let solve = "solve pegs.yaml --minimize mean --threads 1 --journal journal --json";
    let report = sandbox.run(solve).json();
    assert_eq!((report["status"].as_str(), report["total"].as_u64()), (Some("optimal"), Some(905)));
    assert_eq!(contents(&sandbox.path("journal")), contents(&folder));
    assert!(sandbox.run(&format!("{solve} --limit 9")).stdout.contains("is for"));
}
