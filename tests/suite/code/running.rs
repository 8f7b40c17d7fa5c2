//! Compiles and lints each language, and has its driver follow every script of every tree.
//!
//! A driver reads scripts that each end in `RS`. In one, questions and replies alternate, each ending in `US`;
//! a reply that starts with `=` is a number. For each script it writes the ending, `US`, how many replies it
//! used, and `RS`. The ending has a `!` in front if the readings fit no row.

use std::process::Command;

use itertools::Itertools;

use super::trees::{self, Tree};
use crate::support::{Sandbox, repo};

const US: char = '\u{1f}';
const RS: char = '\u{1e}';
const READINGS: [&str; 4] = ["rail", "ripple", "u", "v"];

/// Runs a line of words in the sandbox, which must succeed, and gives its output.
fn run(sandbox: &Sandbox, line: &str, input: &str) -> String {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap().replace("./", &sandbox.path("").to_string_lossy()));
    let tools = repo("tests/browser/node_modules/.bin");
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([tools].into_iter().chain(std::env::split_paths(&path))).unwrap();
    command.args(words).current_dir(sandbox.path("")).env("PATH", path);
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().expect(line);
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{line}\n{stdout}\n{stderr}");
    stdout
}

fn input(tree: &Tree) -> String {
    let reply = |(question, reply): &(String, String)| {
        format!("{question}{US}{}{reply}{US}", if READINGS.contains(&&**question) { "=" } else { "" })
    };
    tree.scripts.iter().map(|script| format!("{}{RS}", script.replies.iter().map(reply).join(""))).collect()
}

/// Compiles each tree to `tree.EXTENSION` and has `drive` run it. A copy of each stays in `all/`.
fn follow_every_script(extension: &str, drive: impl Fn(&Sandbox, &str) -> String) -> Sandbox {
    let (sandbox, driver) = (Sandbox::new(), format!("driver.{extension}"));
    sandbox.write(&driver, std::fs::read(repo("tests/suite/code").join(&driver)).unwrap());
    for tree in trees::all() {
        println!("{}", tree.name);
        sandbox.write("strategies/tree.yaml", &tree.text);
        sandbox.output(&format!("compile strategies/tree.yaml -o tree.{extension}"));
        let copy = format!("all/tree_{}.{extension}", tree.name.replace('-', "_"));
        sandbox.write(copy, sandbox.read(&format!("tree.{extension}")));
        let output = drive(&sandbox, &input(&tree));
        assert!(!tree.scripts.is_empty());
        for (script, result) in tree.scripts.iter().zip_eq(output.trim_end_matches('\n').split_terminator(RS))
        {
            let (ending, used) = result.split_once(US).unwrap();
            assert_eq!(ending, script.ending, "{:?}", script.replies);
            assert!(!script.is_exact || used == script.replies.len().to_string(), "{:?}", script.replies);
        }
    }
    sandbox
}

#[test]
#[ignore = "needs Python, mypy and ruff"]
fn python_is_clean_and_right() {
    let sandbox =
        follow_every_script("py", |sandbox, input| run(sandbox, "python3 -B -W error driver.py", input));
    run(&sandbox, "mypy --strict driver.py all", "");
    run(&sandbox, "ruff check driver.py all", "");
}

#[test]
#[ignore = "needs Node, and `npm ci` in tests/browser"]
fn javascript_is_clean_and_right() {
    let sandbox = follow_every_script("js", |sandbox, input| {
        sandbox.write("package.json", r#"{"type": "module"}"#);
        sandbox.write("input.js", format!("export default {};\n", serde_json::Value::from(input)));
        run(sandbox, "node driver.js", "")
    });
    let types =
        serde_json::json!({"extends": repo("tests/browser/tsconfig.json"), "include": ["driver.js", "all"]});
    sandbox.write("tsconfig.json", types.to_string());
    run(&sandbox, "tsc -p .", "");
    run(
        &sandbox,
        &format!("eslint -c {} driver.js all", repo("tests/browser/eslint.config.js").display()),
        "",
    );
}

#[test]
#[ignore = "needs GCC"]
fn c_is_clean_and_right() {
    let gcc = "gcc -std=c99 -Wall -Wextra -pedantic -Werror";
    follow_every_script("c", |sandbox, input| {
        run(sandbox, &format!("{gcc} -Wconversion -Wshadow -O2 -ffreestanding -c tree.c"), "");
        let measures = if sandbox.read("tree.c").contains("TREE_MEASURE") { "-D" } else { "-U" };
        run(sandbox, &format!("{gcc} {measures}MEASURES driver.c tree.o -o driver"), "");
        let output = run(sandbox, "./driver", input);
        if measures == "-D" {
            let careless = "-O2 -ffast-math -fsingle-precision-constant";
            run(sandbox, &format!("{gcc} {careless} -flto -DMEASURES driver.c tree.c -o careless"), "");
            assert_eq!(run(sandbox, "./careless", input), output);
        }
        output
    });
}

#[test]
#[ignore = "runs the Rust compiler for each tree"]
fn rust_is_clean_and_right() {
    follow_every_script("rs", |sandbox, input| {
        sandbox.write("lib.rs", "//! A tree.\n#![no_std]\n#![warn(missing_docs)]\ninclude!(\"tree.rs\");\n");
        run(sandbox, "clippy-driver --edition 2024 --crate-type lib --emit metadata -Dwarnings lib.rs", "");
        let measures = if sandbox.read("tree.rs").contains("Step::Measure") { "measures" } else { "asks" };
        run(sandbox, &format!("rustc --edition 2021 -Dwarnings --cfg {measures} driver.rs"), "");
        run(sandbox, "./driver", input)
    });
}
