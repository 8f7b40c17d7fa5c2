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

/// Its bounds are worked out again, each in its own place, and its trees are taken up.
#[test]
fn a_version_1_journal_opens_whole() {
    let (sandbox, folder) = (Sandbox::new(), repo("tests/version-1/journal"));
    let name = |path: &PathBuf| Path::new("journal").join(path.file_name().unwrap());
    files_under(&folder).iter().for_each(|path| sandbox.write(name(path), fs::read(path).unwrap()));
    sandbox.write("pegs.yaml", "puzzle: {kind: mastermind, colors: 4}");
    let solve = "solve pegs.yaml --minimize mean --threads 1 --journal journal --json";

    // This shard has no first question of its own, so the best tree can only be the journal's.
    assert_eq!(sandbox.run(&format!("{solve} --shard 99/99")).json()["total"], 905);
    let ran = sandbox.run(solve);
    assert!(ran.stderr.contains("another version"), "{ran:?}");
    assert_eq!((ran.json()["status"].as_str(), ran.json()["total"].as_u64()), (Some("optimal"), Some(905)));
    for path in files_under(&folder) {
        let is_kept = fs::read(sandbox.path(name(&path))).unwrap() == fs::read(&path).unwrap();
        assert_eq!(is_kept, !name(&path).to_str().unwrap().contains("question-"), "{path:?}");
    }
    assert_eq!(sandbox.run(solve).stderr, "");
    assert!(sandbox.run(&format!("{solve} --limit 9")).stdout.contains("is for"));
}

/// Each folder is named after its file, and has the total that the search came to.
#[test]
fn the_journals_of_tables_word_lists_and_custom_puzzles_open() {
    let (sandbox, folder) = (Sandbox::new(), repo("tests/version-1"));
    for path in files_under(&folder) {
        sandbox.write(path.strip_prefix(&folder).unwrap(), fs::read(&path).unwrap());
    }
    for (name, total) in [
        ("frequencies-csv", 15),
        ("kettle", 21),
        ("median-of-five", 720),
        ("pooled-testing", 98),
        ("supply", 30),
        ("trees", 30),
        ("workbook-xlsx", 9),
    ] {
        let ran =
            sandbox.run(&format!("solve {name}.yaml --fresh --threads 1 --journal journals/{name} --json"));
        assert_eq!(
            (ran.json()["status"].as_str(), ran.json()["total"].as_u64()),
            (Some("optimal"), Some(total))
        );
        assert!(ran.stderr.lines().all(|line| line.contains("another version")), "{ran:?}");
        for path in files_under(&folder.join("journals").join(name)) {
            let kept = fs::read(sandbox.path(path.strip_prefix(&folder).unwrap())).unwrap();
            assert!(
                kept == fs::read(&path).unwrap() || path.to_string_lossy().contains("question-"),
                "{path:?}"
            );
        }
    }
}
