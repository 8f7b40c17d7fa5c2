//! Spreadsheets as puzzles: how they are read, solved, mended and printed.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Sandbox, figures};

const CLEAN: &str = "fault,prior,lamp,fuse\ncâble,0.5,on,whole\nplug,0.25,off,whole\nsurge,0.25,off,blown\n";

/// The report of solving `table` with these flags.
fn solved(table: impl AsRef<[u8]>, flags: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", table);
    sandbox.run(&format!("solve t.csv --json {flags}")).json()
}

/// Each finding as `code line:column`.
fn places(report: &Value) -> Vec<String> {
    let place = |finding: &Value| {
        format!("{} {}:{}", finding["code"].as_str().unwrap(), finding["line"], finding["column"])
    };
    report["findings"].as_array().unwrap().iter().map(place).collect()
}

#[test]
fn every_form_of_a_spreadsheet_gives_the_tree_of_the_clean_file() {
    let quoted = |gap: &str| {
        CLEAN.lines().map(|line| line.split(',').map(|cell| format!("\"{cell}\"")).join(gap)).join("\n")
    };
    let drawn = CLEAN.lines().map(|line| format!("| {} |\n", line.replace(',', " | "))).join("");
    let texts = [
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t").replace('\n', "\r\n"),
        CLEAN.replace("0.5", "50 %").replace("0.25", "25%"),
        CLEAN.replace("0.5", "1/2").replace("0.25", "2.5e-1"),
        CLEAN.replace("0.5", "1 000").replace("0.25", "500"),
        CLEAN.replace(',', " , ").replace("off , blown", "off,blown"),
        CLEAN.lines().map(|line| format!(",{line},,\n,,,,,,\n\n")).join(""),
        format!("\u{feff}{CLEAN}"),
        format!("Faults,,,\n{CLEAN}"),
        format!("Faults, by lamp\n\n{CLEAN}"),
        format!("sep=|\n{}", CLEAN.replace(',', "|")),
        format!("```csv\n{CLEAN}```\n"),
        quoted(","),
        quoted(", "),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', " | ").replacen('\n', "\n--|--|:-:|--\n", 1),
        format!("# Faults\n\n{}", drawn.replacen('\n', "\n|---|---|---|---|\n", 1)),
        format!("+---+\n{}", drawn.replace('\n', "\n+---+---+\n")),
        drawn,
    ];
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1252 = CLEAN.chars().map(|letter| letter as u8).collect_vec();
    let sandbox = Sandbox::new();
    let solve = |bytes: &[u8]| {
        sandbox.write("t.csv", bytes);
        let ran = sandbox.run("solve t.csv --weight prior");
        (ran.status, ran.stdout, ran.stderr.lines().filter(|line| !line.ends_with("is a title")).join("\n"))
    };
    let clean = solve(CLEAN.as_bytes());
    assert!(clean.1.contains("\"on\": câble") && clean.2.contains("mean 1.5"), "{clean:?}");
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(solve(&bytes), clean, "{}", String::from_utf8_lossy(&bytes));
    }
    let warned = solve(&windows_1252);
    assert!(warned.1 == clean.1 && warned.2.contains("[encoding]"), "{warned:?}");
}

#[test]
fn errors_point_at_the_cell() {
    for (table, place) in [
        ("n,p,t\na,1,x\nb,often,y", "bad-puzzle 3:3"),
        ("n,p,t\na,1,x\nb,-1,y", "bad-puzzle 3:3"),
        ("n,p,t\na,1,x\nb,,y", "bad-puzzle 3:3"),
        ("n,p,t\na,1,x\nb,1 1/2,y", "bad-puzzle 3:3"),
        ("n,p,t\na,99%,x\nb,1,y", "bad-puzzle 3:3"),
        ("n;p;t\na;900;x\nb;1.250;y", "bad-puzzle 3:3"),
        ("n,p,t\na,0,x\nb,0,y", "bad-puzzle 1:3"),
        ("n,p,t\na,1,x\n,1,y", "bad-puzzle 3:1"),
        ("n,p,t\na,1,x\nb,1,y,z", "bad-puzzle 3:7"),
        ("n,p,t,t\na,1,x,x\nb,1,y,y", "bad-puzzle 1:7"),
        ("n,p,t\na,1,\"x\nb,1,y", "syntax 2:5"),
        ("n,p,t\na,1,\"x\nb,1,\"y\nc,1,z", "bad-puzzle 2:5"),
        ("n,p,t\na,1,\"x\nb,1,\"y\"\nc,1,z", "bad-puzzle 2:5"),
        ("n,p,t\n\"a,1,\"x\nb,1,y", "bad-puzzle 2:1"),
        ("n;p,t\na;1,x\nb;1,y", "bad-puzzle 1:1"),
    ] {
        let report = solved(table, "--weight p");
        assert_eq!(places(&report), [place], "{table}");
        assert_eq!([&report["verdict"], &report["findings"][0]["file"]], ["invalid", "t.csv"]);
    }
}

#[test]
fn an_error_in_an_inline_table_points_into_the_strategy_file() {
    let file = "puzzle:\n  kind: table\n  weight: p\n  csv: |\n    n,p,t\n\n    a,1,x\n    b,often,y\n";
    assert_eq!(places(&Sandbox::new().feed("check - --json", file).json()), ["bad-puzzle 8:7"]);
}

#[test]
fn priors_in_the_first_column_are_not_taken_for_the_names() {
    let table = "p,n,t\n1,a,x\n1,b,y";
    assert_eq!(solved(table, "--weight p")["verdict"], "invalid");
    assert_eq!(solved(table, "--weight p --name n")["total"], 2);
}

#[test]
fn what_is_only_worth_knowing_gets_a_warning() {
    for (table, place) in [
        ("n,t\na,x\na,y", "duplicate-name 3:1"),
        ("n,t\na,x\nb,y\nc,y", "indistinguishable 3:1"),
        ("n,t,u\na,x,p\nb,y,p", "useless-question 1:5"),
        ("n,t,u\na,x,p\nb,y,q", "useless-question 1:5"),
    ] {
        let report = solved(table, "--ties group");
        assert_eq!(places(&report), [place], "{table}");
        assert_eq!([&report["status"], &report["file"]], ["optimal", "t.csv"]);
    }
    assert_eq!(solved("n,t\na,x\nb,y\nc,y", "")["status"], "impossible");
}

#[test]
fn a_changed_table_names_the_rows_and_is_mended() {
    let sandbox = Sandbox::new();
    let table = sandbox
        .read("strategies/kettle.csv")
        .replace("10%,live,off,springs back,sound", "10%,live,on,springs back,open");
    sandbox.write("strategies/kettle.csv", table + "new fault,5%,live,on,latches,sound,sound\n");
    let report = sandbox.run("check strategies/kettle.yaml --json").json();
    let rows =
        report["findings"].as_array().unwrap().iter().flat_map(|found| found["cases"].as_array().unwrap());
    assert_eq!(rows.collect_vec(), ["new fault", "worn switch"]);

    let before = sandbox.read("strategies/kettle.yaml");
    sandbox.output("solve strategies/kettle.yaml -o strategies/mended.yaml");
    sandbox.output("check strategies/mended.yaml");
    assert!(sandbox.read("strategies/mended.yaml").starts_with(before.split_once("  on:").unwrap().0));
}

#[test]
fn the_flags_become_settings_of_a_file_that_checks_from_anywhere() {
    let sandbox = Sandbox::new();
    let table =
        "id,name,fix,p,note,quick look,strip\n1,a,oil,3,,x/y,p\n2,b,oil,1,old,x,\n3,c,swap,4,new,y,q\n";
    sandbox.write("data/t.csv", table);
    sandbox.write("out/t.yaml", "");
    let flags = "--name name --answer fix --weight p --ignore id --ignore note --either / --blank q \
                 --cost \"quick look=0.5\" --cost strip=4";
    let found = sandbox.run(&format!("solve data/t.csv {flags} -o out/t.yaml --json")).json();
    // Everything needs the look, and 5.5 parts of 8 need stripping too.
    assert_eq!([&found["cases"], &found["mean_cost"]], [&json!(4), &json!(3.25)]);

    let output =
        sandbox.command("check ../out/t.yaml --json").current_dir(sandbox.path("strategies")).output();
    let checked: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert_eq!((figures(&checked), &checked["mean_cost"]), (figures(&found), &found["mean_cost"]));
}

#[test]
fn starters_are_proved() {
    let sandbox = Sandbox::new();
    sandbox.write("odd names.csv", "n,\"a: b\",#c,\"d\ne\"\nx,1,,p\ny,1,,p\nz,2,k,q\n");
    for kind in ["table", "mastermind", "wordle", "table \"odd names.csv\"", "table strategies/kettle.csv"] {
        sandbox.output(&format!("new {kind} -o strategies/starter.yaml"));
        assert_eq!(sandbox.run("check strategies/starter.yaml --json").json()["verdict"], "proved", "{kind}");
        let starter = sandbox.read("strategies/starter.yaml");
        assert_eq!(starter.contains("#   socket: dead"), kind.contains("kettle"), "{starter}");
        std::fs::remove_file(sandbox.path("strategies/starter.yaml")).unwrap();
    }
}

#[test]
fn the_key_is_numbered_in_the_order_of_reading() {
    let key = Sandbox::new().output("render strategies/kettle.yaml --format md --bare");
    assert!(
        key.contains("1. **lamp?** (cost 0.5)\n   - off: go to 2\n   - on: go to 6\n2. **switch?** "),
        "{key}"
    );
    assert!(
        key.contains("3. **lead?** (cost 4)\n   - sound: go to 4\n   - broken: **blown fuse**\n"),
        "{key}"
    );
}

#[test]
fn markup_in_cells_is_escaped() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "name,*t*\n<b>,x]-->y\n[l](u),\"a|\"\"b\"\n");
    sandbox.output("solve t.csv -o t.yaml");
    for (format, parts) in [
        ("md", [r"\*t\*?", r"x\]--\>y: **\<b\>**", r"**\[l\](u)**"]),
        ("mermaid", ["#60;b#62;", r#"|"x#93;--#62;y"|"#, r#"|"a#124;#34;b"|"#]),
    ] {
        let text = sandbox.output(&format!("render t.yaml --format {format}"));
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn a_group_is_an_answer_only_once_it_alone_is_left() {
    let check = |strategy: &str| {
        let text = format!(
            "puzzle: {{kind: table, ties: group, csv: \"n,t\\na,x\\nb,x\\nc,y\"}}\nstrategy: {strategy}"
        );
        let report = Sandbox::new().feed("check - --json", &text).json();
        json!([report["failed"], report["findings"][0]["code"]])
    };
    assert_eq!(check("{ask: t, x: [a, b], y: c}"), json!([0, "indistinguishable"]));
    assert_eq!(check("[a, b]"), json!([3, "wrong-answer"]));
}

#[test]
fn curly_quotes_around_a_setting_are_no_part_of_it() {
    let text = "puzzle: {kind: table, either: “/”, blank: “any”, csv: \"n,t,u\\na,x/y,p\\nb,,q\"}";
    assert_eq!(Sandbox::new().feed("check - --json", text).json()["cases"], 4);
}

#[test]
fn a_delimiter_inside_a_cell_does_not_split_it() {
    for (table, heading, value) in [
        ("fault;volts, dc\na;1,5\nb;2,5", "volts, dc", "1,5"),
        ("Faults, 2024\n\nfault;volts, dc\na;1,5\nb;2,5", "volts, dc", "1,5"),
        ("fault\tvolts, dc\na\t1,5\nb\t2,5", "volts, dc", "1,5"),
        ("fault,lamp; red\na,on; dim\nb,on; full", "lamp; red", "on; dim"),
        ("fault, \"lamp, red\"\na, \"on, dim\"\nb, \"on, full\"", "lamp, red", "on, dim"),
        ("fault,lamp\na,\"on,\ndim\"\nb,off", "lamp", "on, dim"),
        ("fault,size\na,6\"\nb,8\"", "size", "6\""),
        ("fault,on|off\na,x|y\nb,y|x", "on|off", "x|y"),
        ("|fault|lamp, red|\n|-|-|\n|a|on \\| dim, low|\n|b|off, cold|", "lamp, red", "on | dim, low"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("t.csv", table);
        let strategy = json!({"ask": heading, value: "a", "else": "b"});
        let file =
            json!({"puzzle": {"kind": "table", "file": "t.csv", "literal": "all"}, "strategy": strategy});
        let report = sandbox.feed("check - --json", &file.to_string()).json();
        assert_eq!(json!([report["verdict"], report["cases"]]), json!(["proved", 2]), "{table}\n{report}");
    }
}

#[test]
fn groups_with_the_same_answers_are_one_answer() {
    let table = "n,fix,light,hum\na,fuse,on,yes\nb,bulb,on,yes\nc,fuse,on,no\nd,bulb,on,no\ne,plug,off,no";
    let report = solved(table, "--answer fix --ties group --limit 1");
    assert_eq!(json!([report["status"], report["worst"]]), json!(["optimal", 1]));
}

#[test]
fn cases_of_one_name_are_numbered_across_its_rows() {
    let text = "puzzle: {kind: table, either: /, csv: \"n,t\\na,p/q\\nb,r\\na,s/t\"}\nstrategy: rule minimax";
    let trace = Sandbox::new().feed("trace - \"a #4\"", text).stdout;
    assert!(trace.starts_with("case: a #4\n") && trace.contains("t: t"), "{trace}");
}
