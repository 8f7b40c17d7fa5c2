//! `check` as a gate and as a mark sheet, and what its output may do to a terminal.

use serde_json::json;

use crate::support::Sandbox;

/// Strategies for three balls, of which one is light.
fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, strategy) in [
        ("best", "{weigh: 1 vs 2, else: deduce}"),
        ("slow", "{weigh: 1 vs 2, right: 1 light, else: {weigh: 2 vs 3, else: deduce}}"),
        ("warned", "{weigh: 1 vs 2, else: deduce}\nnodes: {spare: 1 light}"),
        ("blank", "todo"),
        ("gaps", "\n  weigh: 1 vs 2\n  left: 1 light\n  balance: todo\n  right: todo"),
        ("typo", "{weigh: 1 vs 9}"),
    ] {
        let text = format!("puzzle: {{kind: weighing, balls: 3, odd: light}}\nstrategy: {strategy}\n");
        sandbox.write(format!("class/{name}.yaml"), text);
    }
    sandbox
}

#[test]
fn a_denied_warning_fails_the_command_and_leaves_the_verdict() {
    let sandbox = class();
    let status = |name| sandbox.run(&format!("check class/{name}.yaml --deny-warnings")).status;
    assert_eq!(["best", "warned", "gaps", "typo"].map(status), [0, 1, 1, 2]);
    assert!(sandbox.run("check class/warned.yaml").status == 0);
    let report = sandbox.run("check class/warned.yaml --deny-warnings --json").json();
    assert_eq!((&report["verdict"], &report["gates"]), (&json!("proved"), &json!({"deny-warnings": false})));
}

#[test]
fn within_passes_on_the_line_and_fails_beyond_it() {
    let sandbox = class();
    for (arguments, status) in [
        ("best.yaml --compare --within 0", 0),
        ("slow.yaml --compare", 0),
        ("slow.yaml --compare --within 100%", 0),
        ("slow.yaml --compare --within 99.9", 1),
        ("slow.yaml --compare --within 67 --minimize mean", 0),
        ("slow.yaml --compare --within 66 --minimize mean", 1),
        ("gaps.yaml --compare --within 1000", 1),
        ("best.yaml --compare --within -1", 2),
        ("best.yaml --compare --within nan", 2),
        ("best.yaml --within 5", 2),
    ] {
        assert_eq!(sandbox.run(&format!("check class/{arguments}")).status, status, "{arguments}");
    }
}

#[test]
fn within_is_undecided_if_time_runs_out() {
    let search = "--compare --within 0 --minimize mean --time 0.001 --threads 1";
    let ran = Sandbox::new().run(&format!("check strategies/mastermind-optimal.yaml {search} --json"));
    assert_eq!((ran.status, &ran.json()["gates"]), (3, &json!({"within": null})));
}

#[test]
fn the_closing_table_shows_what_a_class_got_wrong() {
    let ran = class().run("check class --deny-warnings");
    let table: Vec<_> = ran.stdout.lines().skip_while(|line| !line.starts_with("file ")).collect();
    assert_eq!(
        table,
        [
            "file               verdict  cases  failed  worst    mean  mistake",
            "class/best.yaml    proved       3       0      1       1",
            "class/blank.yaml   refuted      3       3      -       -  unfinished at line 2",
            "class/gaps.yaml    refuted      3       3      -       -  unfinished at line 5",
            "class/slow.yaml    proved       3       0      2  1.6667  deny-warnings failed at line 2",
            "class/typo.yaml    invalid      -       -      -       -  bad-question at line 2",
            "class/warned.yaml  proved       3       0      1       1  deny-warnings failed at line 3",
            "common mistakes: deny-warnings failed in 2 files, unfinished in 2 files",
            "6 files: 3 proved, 2 refuted, 1 invalid",
        ]
    );
}

#[test]
fn csv_has_one_row_for_each_file_and_no_formula() {
    let sandbox = class();
    sandbox.write("=1+1.yaml", sandbox.read("class/best.yaml"));
    let ran = sandbox.run("check =1+1.yaml class/blank.yaml a,b.yaml --csv --compare");
    let rows: Vec<_> =
        csv::Reader::from_reader(ran.stdout.as_bytes()).into_records().map(Result::unwrap).collect();
    let starts: Vec<Vec<_>> = rows.iter().map(|row| row.iter().take(8).collect()).collect();
    assert_eq!(
        starts,
        [
            ["'=1+1.yaml", "proved", "3", "0", "1", "1", "", ""],
            ["class/blank.yaml", "refuted", "3", "3", "", "", "unfinished", "2"],
            ["a,b.yaml", "invalid", "", "", "", "", "io", ""],
        ]
    );
    assert_eq!(
        (ran.status, &rows[0][9]),
        (2, "the least possible worst case is 1; this strategy does as well")
    );
}

#[test]
fn no_control_character_reaches_a_terminal_in_json() {
    let (sandbox, name) = (Sandbox::new(), "a\u{9b}31m\u{7f}\u{202e}b");
    sandbox.write("rows.csv", format!("name,{name}\n{name},x\nother,{name}\n"));
    let file = format!("{name}.yaml");
    sandbox.write(&file, "puzzle: {kind: table, file: rows.csv}\nstrategy: rule parts\n");
    let commands = ["check --json", "solve --json", "fuzz --json", "clues --json"];
    for command in commands.into_iter().chain(["compile --format json", "render --format html"]) {
        let shown = sandbox.run(&format!("{command} {file}")).stdout;
        assert!(!shown.contains(['\u{9b}', '\u{7f}', '\u{202e}']), "{command}");
        // The page is a picture, and shows a mark in place of each.
        let kept = if command.ends_with("html") { "a�31m��b" } else { r"a\u009b31m\u007f\u202eb" };
        assert!(shown.contains(kept), "{command}: {shown}");
    }
    assert_eq!(sandbox.run(&format!("check --json {file}")).json()["file"], file);
}

#[test]
fn yaml_under_the_name_of_a_picture_gets_a_note() {
    let sandbox = class();
    sandbox.write("one.yaml", "puzzle: {kind: mastermind, pegs: 1, colors: 2}");
    sandbox.write("tree.txt", "1\n1,2\n");
    for command in [
        "compile class/best.yaml -o a.svg",
        "solve class/best.yaml -o b.PNG",
        "new weighing -o c.pdf",
        "import tree.txt --puzzle one.yaml -o d.html",
    ] {
        let ran = sandbox.run(command);
        assert!(ran.status == 0 && ran.stderr.contains("`oddball render`"), "{command}: {ran:?}");
    }
    assert_eq!(sandbox.run("new weighing -o e.yaml").stderr, "");
}

#[test]
fn a_comparison_that_cannot_be_made_fails_the_check() {
    let sandbox = Sandbox::new();
    sandbox.output("check strategies/ulam.yaml");
    for flags in ["", "--json", "--csv"] {
        let ran = sandbox.run(&format!("check strategies/ulam.yaml --compare --minimize mean {flags}"));
        assert!(ran.status == 2 && ran.stderr.contains("no odds for a mean"), "{ran:?}");
    }
}
