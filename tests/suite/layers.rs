//! The rules on imports that `docs/architecture.md` states, where Cargo does not see to them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

use crate::support::{repo, repo_files};

fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The names that follow `prefix` in paths: `a` in `prefix::a::b`, and `a` and `c` in `prefix::{a::b, c}`.
fn named_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for rest in code.split(&format!("{prefix}::")).skip(1) {
        names.push(word(rest));
        let mut depth = 0;
        for (place, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(word(&rest[place + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// Each module of the crate, with the others that it imports.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for path in repo_files("src", "rs") {
        let module = word(path.strip_prefix(repo("src")).unwrap().to_str().unwrap());
        let code = code(&path);
        let used = named_after(&code, "crate").into_iter().filter(|used| *used != module);
        imports.entry(module.to_owned()).or_default().extend(used.map(str::to_owned));
    }
    imports
}

fn circles<'a>(edges: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<Vec<&'a str>> {
    tarjan_scc(&DiGraphMap::<_, ()>::from_edges(edges)).into_iter().filter(|group| group.len() > 1).collect()
}

#[test]
fn imports_point_upward() {
    let root = fs::read_to_string(repo("src/lib.rs")).unwrap();
    let groups: Vec<Vec<&str>> =
        root.split("\n\n").map(|group| group.split("mod ").skip(1).map(word).collect()).collect();
    let layer = |module: &str| groups.iter().position(|group| group.contains(&module));
    let imports = imports();
    let edges = imports.iter().flat_map(|(module, used)| used.iter().map(move |used| (&**module, &**used)));
    let edges: Vec<_> = edges.filter(|(module, used)| layer(module).and(layer(used)).is_some()).collect();
    assert!(edges.len() > 25);
    for (module, used) in &edges {
        assert!(layer(used) <= layer(module), "{module} imports {used}");
    }
    assert_eq!(circles(edges.into_iter()), Vec::<Vec<&str>>::new());
}

#[test]
fn the_verifier_knows_neither_the_search_nor_a_kind() {
    let code =
        ["mod", "run", "risks", "moves"].map(|file| code(&repo(format!("src/verify/{file}.rs")))).concat();
    assert!(code.contains("oddball_rules::"));
    assert!(!code.contains("oddball_search") && !code.contains("oddball_kinds") && !code.contains("crate::"));
}

/// A folder's `mod.rs` holds what its files share, and passes on some of their items under its own name.
#[test]
fn the_files_of_a_folder_form_no_circle() {
    let (mut found, mut count) = (Vec::new(), 0);
    for index in [repo_files("src", "rs"), repo_files("crates", "rs")]
        .concat()
        .into_iter()
        .filter(|path| path.ends_with("mod.rs"))
    {
        let (folder, index) = (index.parent().unwrap(), code(&index));
        let files: Vec<&str> = index.split("mod ").skip(1).map(word).collect();
        let home = |name: &str| {
            files.iter().find(|file| **file == name || named_after(&index, file).contains(&name)).copied()
        };
        let mut edges = Vec::new();
        for &file in &files {
            let paths = [folder.join(format!("{file}.rs")), folder.join(file).join("mod.rs")];
            let Some(code) = paths.iter().find(|path| path.exists()).map(|path| code(path)) else { continue };
            let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
            edges.extend(named_after(code, "super").into_iter().filter_map(home).map(|used| (file, used)));
        }
        count += edges.len();
        found.extend(
            circles(edges.into_iter()).iter().map(|files| format!("{}: {files:?}", folder.display())),
        );
    }
    assert!(count > 100);
    assert!(found.is_empty(), "{found:#?}");
}
