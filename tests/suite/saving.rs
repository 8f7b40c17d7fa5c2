//! Writing a file loses nothing: not another file, not a comment, and not the puzzle.

use serde_json::json;

use crate::support::Sandbox;

const HOMEWORK: &str = "\
# my homework
puzzle: {kind: weighing, balls: 4, spares: [S]}
strategy:
  weigh: 1 2 vs 3 S # opening
  note: why
  left: {weigh: 1 vs 2, else: deduce}
# at the margin
  right: mirror
";

fn assert_holds(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "`{piece}` is lost from\n{text}");
    }
}

#[test]
fn no_command_overwrites_a_file_that_its_puzzle_needs() {
    let sandbox = Sandbox::new();
    let files = [
        ("words.txt", "cat cot"),
        ("task.yaml", "puzzle: {kind: wordle, answers: words.txt}"),
        ("mine.yaml", "puzzle: task.yaml"),
        ("tree.txt", "cat\ncat,cot"),
        ("t.csv", "n,t\na,x\nb,y"),
    ];
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    for arguments in [
        "solve mine.yaml -o task.yaml",
        "solve mine.yaml -o ./words.txt",
        "solve t.csv -o t.csv",
        "compile mine.yaml --puzzle task.yaml -o task.yaml",
        "compile mine.yaml -o words.txt",
        "compile mine.yaml --format json -o mine.yaml",
        "render mine.yaml --format text -o mine.yaml",
        "render mine.yaml -o words.txt",
        "import tree.txt --puzzle task.yaml -o words.txt",
        "import tree.txt --puzzle task.yaml -o tree.txt",
    ] {
        let ran = sandbox.run(arguments);
        assert!(ran.status == 2 && ran.stderr.contains("would overwrite"), "{arguments}: {ran:?}");
    }
    assert!(files.iter().all(|(name, text)| sandbox.read(name) == *text));
}

#[test]
fn a_new_limit_does_not_change_the_puzzle_through_an_alias() {
    let sandbox = Sandbox::new();
    for header in [
        "puzzle: {kind: weighing, balls: &n 3}\nlimit: *n # mine\n",
        "limit: &n 3 # mine\npuzzle: {kind: weighing, balls: *n}\n",
    ] {
        let solved = sandbox.feed("solve - --limit 4", header).stdout;
        let report = sandbox.feed("check - --json", &solved).json();
        assert_eq!(json!([report["verdict"], report["cases"], report["limit"]]), json!(["proved", 6, 4]));
        assert_holds(&solved, &["# mine"]);
    }
}

#[test]
fn solving_keeps_the_text_under_an_imposed_puzzle_and_at_any_margin() {
    let sandbox = Sandbox::new();
    sandbox.write("task.yaml", "puzzle: {kind: weighing, balls: 4, spares: [S, T]}\nlimit: 2");
    let indented: String = HOMEWORK.lines().map(|line| format!("    {line}\n")).collect();
    let without_puzzle = HOMEWORK.replace("puzzle: {kind: weighing, balls: 4, spares: [S]}\n", "");
    for (text, flags) in [
        (HOMEWORK, "--puzzle task.yaml"),
        (&without_puzzle, "--puzzle task.yaml"),
        (&indented, "--limit 2"),
        (&indented, "--puzzle task.yaml"),
    ] {
        let solved = sandbox.feed(&format!("solve - {flags}"), text).stdout;
        assert_holds(&solved, &["# my homework", "3 S # opening", "note: why", "right: mirror", "limit: 2"]);
        assert_eq!(solved.contains("[S, T]"), flags.contains("task"), "{solved}");
        assert_eq!(sandbox.feed("check -", &solved).status, 0, "{solved}");
    }
}

#[test]
fn a_strategy_that_is_written_afresh_keeps_its_comments_and_notes() {
    let sandbox = Sandbox::new();
    let in_braces = "# my homework\n{puzzle: {kind: weighing, balls: 4}, # opening\n# at the margin
        strategy: {weigh: 1 vs 2, note: why}}";
    for (text, command) in [(HOMEWORK, "compile"), (HOMEWORK, "solve --fresh"), (in_braces, "solve")] {
        sandbox.write("mine.yaml", text);
        sandbox.output(&format!("{command} mine.yaml -o mine.yaml"));
        assert_holds(&sandbox.read("mine.yaml"), &["# my homework", "# opening", "# at the margin", "# why"]);
        assert_eq!(sandbox.run("check mine.yaml").status, i32::from(command == "compile"));
    }
    sandbox.write("mine.yaml", "puzzle:\n  kind: table\n  csv: | # rows\n    n,t\n    #1,x\n    b,y\n# end");
    sandbox.output("compile mine.yaml -o mine.yaml");
    assert!(sandbox.read("mine.yaml").starts_with("# rows\n# end\nversion"));
}

#[test]
fn words_that_reading_would_change_or_mistake_read_back() {
    let sandbox = Sandbox::new();
    for (rows, strategy, code) in [
        ("todo,x\\nb,y", "", "unfinished"),
        ("a,note\\nb,is note\\nc,x", "{ask: t, x: a, else: deduce}", "wrong-answer"),
        ("deduce,x\\nb,y", "{plan: []}", "undetermined"),
        ("a,x\\nb,y", "{ask: t, x: b, y: a}\nnote: \"e\\u0301 \\u200b 😀\"", "wrong-answer"),
    ] {
        let text = format!("puzzle: {{kind: table, csv: \"n,t\\n{rows}\"}}\nstrategy: {strategy}");
        let compiled = sandbox.feed("compile -", &text).stdout;
        assert_eq!(
            sandbox.feed("check - --json", &compiled).json()["findings"][0]["code"],
            code,
            "{compiled}"
        );
        assert_eq!(sandbox.feed("compile -", &compiled).stdout, compiled);
    }
}

#[test]
fn a_strategy_saved_under_the_name_of_a_picture_gets_a_note() {
    let sandbox = Sandbox::new();
    for command in ["compile", "solve"] {
        let remark = |out| sandbox.run(&format!("{command} strategies/hurkle.yaml -o {out}")).stderr;
        assert!(remark("out.svg").contains("`oddball render` draws it") && remark("out.yaml").is_empty());
    }
}

#[test]
fn long_keys_and_words_that_yaml_types_are_written_so_that_any_reader_gets_them_back() {
    let (sandbox, long) = (Sandbox::new(), "é".repeat(600));
    let outcomes = [&long, "yes", "on", "null", "1", "01", "1e3", "1000", "<<"];
    let rows: String = outcomes.iter().zip(0..).map(|(outcome, row)| format!("r{row},{outcome}\n")).collect();
    sandbox.write("t.csv", format!("n,{long}\n{rows}"));
    sandbox.output(&format!("solve t.csv --cost {long}=2 --literal all -o t.yaml"));
    sandbox.output("compile t.yaml -o t.yaml");
    sandbox.output("check t.yaml");
    let written = sandbox.read("t.yaml");
    let other: serde_yaml::Value = serde_yaml::from_str(&written).unwrap();
    assert!(outcomes.iter().all(|&outcome| outcome.starts_with("10")
        || outcome == "1"
        || other["strategy"][outcome].is_string()));
    assert_holds(&written, &["\"yes\":", "\"on\":", "\"<<\":", " 1000:"]);

    let gapped = written.replace(": r0", ": # mine");
    sandbox.write("t.yaml", gapped);
    sandbox.output("solve t.yaml -o t.yaml");
    assert_eq!(sandbox.read("t.yaml").replace("# mine\n  ", ""), written);
}

#[test]
fn a_hash_inside_quotes_is_no_comment() {
    let text =
        "title: 'a #1' # one\nnote: \"b \\\" #2\n  #3\"\npuzzle: {kind: table, csv: \"n,t\\n6\\\",x\"} # two";
    let sandbox = Sandbox::new();
    sandbox.write("mine.yaml", text);
    sandbox.output("compile mine.yaml -o mine.yaml");
    assert!(sandbox.read("mine.yaml").starts_with("# one\n# two\nversion"));
}

#[cfg(unix)]
#[test]
fn saving_changes_only_what_a_file_holds() {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    let sandbox = Sandbox::new();
    let compile = |out: &str| format!("compile strategies/hurkle.yaml -o {out}");
    let (text, path) = (sandbox.output(&compile("-")), |name| sandbox.path(name));

    sandbox.write("log", "before\n");
    let log = || fs::File::options().append(true).open(path("log")).unwrap();
    assert!(sandbox.command(&compile("/dev/stdout")).stdout(log()).status().unwrap().success());
    assert!(sandbox.command(&compile("/dev/stderr")).stderr(log()).status().unwrap().success());
    assert_eq!(sandbox.read("log"), format!("before\n{text}{text}"));

    symlink("absent", path("dangling")).unwrap();
    sandbox.output(&compile("dangling"));
    assert!(path("dangling").is_symlink() && sandbox.read("absent") == text);

    fs::hard_link(path("log"), path("twin")).unwrap();
    sandbox.output(&compile("twin"));
    assert_eq!(sandbox.read("log"), text);
    assert_eq!(sandbox.run("render log -o twin").status, 2);

    // Only root can give a file away; for anyone else the owner is the same in any case.
    let _ = chown(path("absent"), Some(1), Some(1));
    let owner = || path("absent").metadata().map(|data| (data.uid(), data.gid())).unwrap();
    let before = owner();
    sandbox.output(&compile("absent"));
    assert_eq!(owner(), before);

    sandbox.write("kept", "mine");
    fs::set_permissions(path("kept"), fs::Permissions::from_mode(0o444)).unwrap();
    assert!(sandbox.run(&compile("kept")).stderr.contains("read-only") && sandbox.read("kept") == "mine");
}

#[cfg(unix)]
#[test]
fn an_interrupt_that_the_parent_ignores_stays_ignored() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::new();
    let (script, file) = ("trap '' INT; exec \"$0\" check \"$1\" --watch", "strategies/hurkle.yaml");
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_oddball")]).arg(sandbox.path(file));
    let mut watcher = shell.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(watcher.stderr.take().unwrap()).lines().map_while(Result::ok);
    let mut rounds = lines.filter(|line| line.starts_with("Watching"));
    assert!(rounds.next().is_some());
    let interrupt = format!("kill -INT {}", watcher.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    sandbox.write(file, sandbox.read(file) + "\n");
    let went_on = rounds.next().is_some();
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(went_on);
}

#[test]
fn standard_output_holds_a_strategy_or_nothing() {
    let ran = Sandbox::new().feed("solve -", "{puzzle: {kind: weighing, balls: 13}, limit: 3}");
    assert!(ran.status == 1 && ran.stdout.is_empty() && ran.stderr.starts_with("impossible"), "{ran:?}");
}

#[test]
fn controls_that_reorder_text_are_written_as_escapes() {
    for control in ['\u{202e}', '\u{2067}', '\u{200f}'] {
        let sandbox = Sandbox::new();
        let files = [
            ("t.csv", "n,t¤\na¤,x¤\nb,y\n"),
            (
                "block.yaml",
                "# c¤\ntitle: a¤\npuzzle:\n  kind: table\n  csv: |\n    n,t\n    a¤,x\n    b,y\nstrategy:\n  ask: t # d¤\n  x: a¤\n",
            ),
            ("header.yaml", "puzzle:\n  kind: table\n  csv: | # c¤\n    n,t\n    a¤,x\n    b,y\n"),
            ("own.yaml", "puzzle: {kind: custom, hidden: {x: [a¤, 'b¤']}, questions: {q: {outcome: x}}}"),
        ];
        files.iter().for_each(|(name, text)| sandbox.write(name, text.replace('¤', &control.to_string())));
        let solved = files.map(|(name, _)| format!("solve {name}"));
        let others = ["new table t.csv", "compile block.yaml", "compile own.yaml"].map(str::to_owned);
        for command in solved.into_iter().chain(others) {
            let text = sandbox.output(&command);
            let escape = format!("\\u{:04x}", u32::from(control));
            assert!(!text.contains(control), "{command}: {text}");
            let solved = sandbox.feed("solve -", &text);
            assert!(solved.status == 0 && !solved.stdout.contains(control), "{command}: {solved:?}");
            assert!(
                sandbox.feed("compile -", &solved.stdout).stdout.contains(&format!("a{escape}")),
                "{command}"
            );
        }
    }
}
