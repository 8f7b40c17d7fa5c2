//! A path in a file leads to the file that its author meant.

use crate::support::Sandbox;

const STRATEGY: &str = "strategy: {ask: t, x: a, y: b}";
const RIGHT: &str = "n,t\na,x\nb,y";
const SWAPPED: &str = "n,t\na,y\nb,x";

#[cfg(unix)]
#[test]
fn paths_lead_from_the_file_itself_and_not_from_a_link_to_it() {
    use std::os::unix::fs::symlink;

    let sandbox = Sandbox::new();
    sandbox.write("real/key.yaml", format!("puzzle: {{kind: table, file: t.csv}}\n{STRATEGY}"));
    sandbox.write("real/t.csv", SWAPPED);
    sandbox.write("t.csv", RIGHT);
    sandbox.write("borrows.yaml", format!("puzzle: link.yaml\n{STRATEGY}"));
    symlink("real/key.yaml", sandbox.path("link.yaml")).unwrap();
    symlink("../link.yaml", sandbox.path("strategies/chain.yaml")).unwrap();
    for file in ["link.yaml", "strategies/chain.yaml", "borrows.yaml", "borrows.yaml --puzzle link.yaml"] {
        assert_eq!(sandbox.run(&format!("check {file}")).status, 1, "{file}");
    }

    sandbox.output("solve t.csv -o link.yaml");
    assert!(sandbox.read("real/key.yaml").contains("../t.csv"));
    sandbox.output("check link.yaml real/key.yaml");
}

/// Some file systems take the two forms of an accent for one name.
#[cfg(target_os = "linux")]
#[test]
fn a_path_is_taken_as_it_is_typed() {
    for (typed, evened) in [
        ("故障\u{3000}表", "故障 表"),
        ("cafe\u{301}", "café"),
        ("it's\u{a0}mine", "it's mine"),
        ("\u{3000}first", "first"),
        ("soft\u{ad}ly", "softly"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(format!("{typed}.csv"), RIGHT);
        sandbox.write(format!("{evened}.csv"), SWAPPED);
        sandbox
            .write(format!("{typed}.yaml"), format!("puzzle:\r\n  kind: table\r\n  file: {typed}.csv\r\n"));
        sandbox.write(format!("{evened}.yaml"), "puzzle: {kind: hurkle}");
        for puzzle in [
            format!("{typed}.yaml"),
            format!("{{kind: table, file: \"{typed}.csv\"}}"),
            format!("{{kind: table, file: '{}.csv'}}", typed.replace('\'', "''")),
        ] {
            sandbox.write("key.yaml", format!("title: e\u{301}\u{3000}\npuzzle: {puzzle}\n{STRATEGY}"));
            sandbox.output("check key.yaml");
            for command in
                ["solve key.yaml -o strategies/key.yaml", "compile key.yaml -o strategies/key.yaml"]
            {
                sandbox.output(command);
                sandbox.output("check strategies/key.yaml");
            }
        }
    }
}

#[test]
fn a_path_that_is_typed_in_another_form_still_finds_its_file() {
    for (typed, saved) in [("café", "cafe\u{301}"), ("cafe\u{301}", "café"), ("a\u{a0}b", "a b")] {
        let sandbox = Sandbox::new();
        sandbox.write(format!("{saved}.csv"), RIGHT);
        sandbox.write("key.yaml", format!("puzzle: {{kind: table, file: {typed}.csv}}\n{STRATEGY}"));
        sandbox.output("check key.yaml");
    }
}
