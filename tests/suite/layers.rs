//! A module imports only from its own group in `src/lib.rs` and the groups above it.

use std::fs;

use crate::support::{repo, repo_files};

#[test]
fn imports_point_upward() {
    let root = fs::read_to_string(repo("src/lib.rs")).unwrap();
    let declared = |line: &str| {
        Some(line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?.to_owned())
    };
    let groups: Vec<Vec<String>> =
        root.split("\n\n").map(|group| group.lines().filter_map(declared).collect()).collect();
    let layer = |module: &str| groups.iter().position(|group| group.iter().any(|name| name == module));
    let mut imports = 0;
    for path in repo_files("src", "rs") {
        let module = path
            .strip_prefix(repo("src"))
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        let text = fs::read_to_string(&path).unwrap();
        for line in
            text.lines().filter(|line| !line.trim_start().starts_with("//") && layer(module).is_some())
        {
            for used in line.split("crate::").skip(1).filter_map(|rest| rest.split([':', ';']).next()) {
                for used in used.split([',', '{', '}', ' ']).filter(|used| layer(used).is_some()) {
                    assert!(layer(used) <= layer(module), "{} imports {used}", path.display());
                    imports += 1;
                }
            }
        }
    }
    assert!(imports > 100);
}
