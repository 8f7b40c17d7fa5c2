//! Files of format version 1, each beside its frozen JSON result. Never edit either: a later release may
//! add fields and reword messages, but must give every figure and every error's code and place.

use std::fs;

use oddball::Program;
use serde_json::Value;

use crate::support::repo_files;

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
