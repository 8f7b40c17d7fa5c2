//! Runs the examples in `README.md` and `docs/`, each page in a folder of its own with a copy of `strategies/`.
//!
//! - A `yaml file=NAME` block (or any other language) is saved as NAME. Any other `yaml` block with a `puzzle`
//!   must be valid.
//! - In a `console` block, each `$ oddball ...` line is run, with an optional `> FILE`. The lines after it are
//!   its standard output and then its standard error, and `...` stands for any lines.
//! - A picture that a page writes and that is also in `docs/` must be the same.
//!
//! `UPDATE_DOCS=1 cargo test docs` rewrites the outputs that differ, in full, and the pictures.

use std::fs;
use std::path::Path;

use crate::support::{Sandbox, repo, repo_files};

struct Page {
    sandbox: Sandbox,
    /// What is wrong in a way that updating would mend.
    stale: Vec<String>,
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

impl Page {
    /// The text with every output up to date.
    fn run(&mut self, text: &str) -> String {
        let mut current = String::new();
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            current += &format!("{line}\n");
            if let Some(info) = line.strip_prefix("```") {
                let body: Vec<_> = lines.by_ref().take_while(|&line| line != "```").collect();
                current += &self.block(info, &body);
                current += "```\n";
            }
        }
        current
    }

    fn block(&mut self, info: &str, body: &[&str]) -> String {
        let text = joined(body);
        if info == "console" {
            let commands = body.chunk_by(|_, next| !next.starts_with("$ "));
            return commands
                .map(|lines| format!("{}\n{}", lines[0], self.command(lines[0], &lines[1..])))
                .collect();
        }
        if let Some(name) = info.split(' ').find_map(|word| word.strip_prefix("file=")) {
            self.sandbox.write(name, &text);
        } else if info == "yaml" && body.iter().any(|line| line.starts_with("puzzle:")) {
            let ran = self.sandbox.feed("check -", &text);
            assert!(ran.status < 2, "{text}{}{}", ran.stdout, ran.stderr);
        }
        text
    }

    fn command(&mut self, line: &str, expected: &[&str]) -> String {
        let command = line.strip_prefix("$ oddball").unwrap_or_else(|| panic!("cannot run `{line}`"));
        let (arguments, file) =
            command.split_once(" > ").map_or((command, None), |(run, to)| (run, Some(to)));
        let mut ran = self.sandbox.run(arguments);
        if let Some(file) = file {
            self.sandbox.write(file, std::mem::take(&mut ran.stdout));
        }
        let output = ran.stdout + &ran.stderr;
        let actual: Vec<_> = output.lines().map(str::trim_end).collect();
        if matches(expected, &actual) {
            return joined(expected);
        }
        self.stale.push(format!("{line}\nprints\n{output}"));
        joined(&actual)
    }
}

fn joined(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn update(path: &Path, text: &str) {
    if fs::read_to_string(path).unwrap() != text {
        fs::write(path, text).unwrap();
    }
}

#[test]
fn examples_and_pictures_are_current() {
    let updating = std::env::var_os("UPDATE_DOCS").is_some();
    let pictures = repo_files("docs", "svg");
    let mut undrawn = pictures.clone();
    let mut stale = Vec::new();
    for path in repo_files("docs", "md").into_iter().chain([repo("README.md")]) {
        let mut page = Page { sandbox: Sandbox::new(), stale: Vec::new() };
        let mut files = vec![(&path, page.run(&fs::read_to_string(&path).unwrap()))];
        for link in
            files[0].1.split("![").skip(1).filter_map(|rest| rest.split_once("](")?.1.split(')').next())
        {
            assert!(path.with_file_name(link).exists(), "{} shows {link}, which is missing", path.display());
        }
        for picture in &pictures {
            let Ok(drawn) = fs::read_to_string(page.sandbox.path(picture.file_name().unwrap())) else {
                continue;
            };
            undrawn.retain(|other| other != picture);
            if drawn != fs::read_to_string(picture).unwrap() {
                page.stale.push(format!("{} has changed", picture.display()));
            }
            files.push((picture, drawn));
        }
        if updating {
            files.iter().for_each(|(path, text)| update(path, text));
        } else {
            stale.extend(page.stale.iter().map(|what| format!("{}: {what}", path.display())));
        }
    }
    assert!(undrawn.is_empty(), "no page draws {undrawn:?}");
    assert!(stale.is_empty(), "{}\nTo accept these, run `UPDATE_DOCS=1 cargo test docs`.", stale.join("\n"));
}

#[test]
fn dots_stand_for_any_lines_and_nothing_else_does() {
    assert!(matches(&["a", "...", "d", "..."], &["a", "b", "c", "d"]));
    assert!(!matches(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a"], &["a", "b"]));
}
