//! One small file for each case. In `tests/fail/` and `tests/warn/` a file is named `CODE.yaml` or
//! `CODE.variant.yaml`, and what `check` prints is in the snapshot beside it: `INSTA_UPDATE=always` rewrites it.

use std::fs;
use std::path::Path;

use oddball::{Program, Verdict};

use crate::support::{Sandbox, program, repo, repo_files};

fn check_messages(folder: &str, statuses: &[i32]) {
    let sandbox = Sandbox::new();
    for path in repo_files(folder, "yaml") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let code = name.split('.').next().unwrap();
        let source = fs::read_to_string(&path).unwrap();
        sandbox.write("case.yaml", &source);
        let ran = sandbox.run("check case.yaml");
        assert!(statuses.contains(&ran.status), "{name}: {ran:?}");
        let shown = format!("{source}---- exit {}\n{}{}", ran.status, ran.stdout, ran.stderr);
        assert!(shown.contains(&format!("[{code}]")), "{name} lacks its code:\n{shown}");
        insta::with_settings!(
            {snapshot_path => repo(folder), prepend_module_to_snapshot => false, omit_expression => true},
            { insta::assert_snapshot!(name, shown) }
        );
    }
}

#[test]
fn errors() {
    check_messages("tests/fail", &[1, 2]);
}

#[test]
fn warnings() {
    check_messages("tests/warn", &[0]);
}

#[test]
fn spellings_and_settings_are_proved() {
    let open = |path: &Path| Program::open(path).unwrap_or_else(|error| panic!("{error}"));
    for path in repo_files("tests/pass", "yaml") {
        let report = open(&path).check();
        assert_eq!(report.verdict(), Verdict::Proved, "{report}");
    }
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_move_no_position() {
    let report = program("\u{feff}puzzle: {kind: hurkle, size: 3}\r\nstrategy: impossible\r\n").check();
    let finding = &report.findings()[0];
    assert_eq!((finding.line(), finding.column()), (Some(2), Some(11)));
}
