//! From a sheet to a key in one command: layouts, flags, standard input and starters.

use itertools::Itertools;

use crate::support::Sandbox;

const CLEAN: &str = "A,B,C\nwren,1,0\nowl,1,1\nbat,0,1\n";
const DATA: &str = "wren,1,0\nowl,1,1\nbat,0,1\n";

fn tree(file: &str) -> &str {
    file.split_once("strategy:").unwrap().1
}

#[test]
fn every_layout_gives_the_tree_of_the_plain_table() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", CLEAN);
    let clean = sandbox.output("solve t.csv");
    let drawn = "| A | B | C |\n|---|---|---|\n| wren | 1 | 0 |\n| owl | 1 | 1 |\n| bat | 0 | 1 |\n";
    for (name, table, flags) in [
        ("t.data", DATA, "--header false"),
        ("t.data", &DATA.replace(',', "   "), "--header=no"),
        ("t.data", &format!("Animals\n\n{DATA}"), "--header false"),
        ("t.tsv", "A\twren\towl\tbat\nB\t1\t1\t0\nC\t0\t1\t1\n", "--transposed"),
        ("t.txt", "Animals,,,\nA,wren,owl,bat\n\nB,1,1,0\nC,0,1,1\n", "--transposed true"),
        ("t.csv", "wren,owl,bat\n1,1,0\n0,1,1\n", "--header false --transposed"),
        ("t.md", drawn, ""),
        ("table", CLEAN, "--name A"),
    ] {
        sandbox.write(name, table);
        for file in [name, "-"] {
            let ran = sandbox.feed(&format!("solve {flags} {file} -o strategies/best.yaml"), table);
            assert!(ran.status == 0 && !ran.stdout.contains("warning"), "{table}{ran:?}");
            assert_eq!(tree(&sandbox.read("strategies/best.yaml")), tree(&clean), "{table}");
            sandbox.output("check strategies/best.yaml");

            let ran = sandbox.feed(&format!("new table {file} {flags} -o strategies/new.yaml"), table);
            assert_eq!((ran.status, &*ran.stderr), (0, ""), "{table}");
            assert_eq!(sandbox.run("check strategies/new.yaml --json").json()["cases"], 3, "{table}");
            std::fs::remove_file(sandbox.path("strategies/new.yaml")).unwrap();
        }
    }
}

#[test]
fn a_finding_has_its_line_in_standard_input() {
    let report = Sandbox::new().feed("solve - --json", "n,t\na,up\nb,-\n").json();
    assert_eq!([&report["findings"][0]["line"], &report["findings"][0]["column"]], [3, 3]);
}

#[test]
fn a_space_inside_a_cell_does_not_shift_the_columns() {
    let report = Sandbox::new().feed("solve - --header false --json", "wren 1 0\nbarn owl 1 1\n").json();
    assert!(report["verdict"] == "invalid" && report["findings"][0]["line"] == 2, "{report}");
}

#[test]
fn standard_input_may_still_be_a_strategy() {
    let ran = Sandbox::new().feed("solve - --json", "{\"puzzle\": {kind: weighing, balls: 3}}");
    assert_eq!(ran.json()["cases"], 6);
}

#[test]
fn without_a_header_a_first_row_of_blanks_is_no_title() {
    let ran =
        Sandbox::new().feed("solve - --header false --blank no --json", "wren,,\nowl,yes,\nbat,yes,yes\n");
    assert_eq!(ran.json()["cases"], 3);
}

#[test]
fn without_a_header_an_empty_column_keeps_its_letter() {
    let ran = Sandbox::new().feed("solve - --header false", ",wren,,1\n,owl,,0\n");
    assert!(ran.stdout.contains("ask: D"), "{ran:?}");
}

#[test]
fn rows_without_names_are_numbered_unless_a_column_is_called_none() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "legs,species\n6,ant\n8,spider\n");
    sandbox.output("solve t.csv --name none --answer species -o t.yaml");
    assert!(sandbox.output("trace t.yaml \"row 2\"").contains("spider"));
    assert!(sandbox.run("solve t.csv --name none").stderr.contains("`answer` must say"));
    sandbox.write("t.csv", "legs,None\n6,ant\n8,spider\n");
    assert!(sandbox.output("solve t.csv --name none").contains("8: spider"));
}

#[test]
fn match_case_keeps_genotypes_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "plant,gene\np,AA\nq,Aa\nr,aa\n");
    assert_eq!(sandbox.run("solve t.csv --json").json()["findings"][0]["code"], "doubtful-table");
    let ran = sandbox.run("solve --match-case t.csv -o t.yaml");
    assert!(ran.status == 0 && !ran.stdout.contains("warning"), "{ran:?}");
    assert_eq!(sandbox.run("check t.yaml --json").json()["verdict"], "proved");
}

#[test]
fn every_setting_has_a_flag_of_its_name() {
    let sandbox = Sandbox::new();
    let schema = sandbox.run("schema").json();
    let mut open = vec![&schema];
    let settings = std::iter::from_fn(|| {
        let next = open.pop()?;
        open.extend(
            next.as_object()
                .into_iter()
                .flat_map(|map| map.values())
                .chain(next.as_array().into_iter().flatten()),
        );
        Some(next)
    })
    .find_map(|part| part.as_object().filter(|map| map.contains_key("transposed")))
    .unwrap();
    let flags = settings
        .keys()
        .filter(|key| !["kind", "note", "file", "csv", "from chart"].contains(&&***key))
        .collect_vec();
    for help in ["solve --help", "new --help"].map(|command| sandbox.output(command)) {
        for key in &flags {
            assert!(help.contains(&format!("--{}", key.replace([' ', '_'], "-"))), "{key}");
        }
    }
}

#[test]
fn a_table_that_is_not_utf_8_is_warned_of_wherever_it_is_read() {
    let (sandbox, table) = (Sandbox::new(), b"n,t\nc\xe2ble,x\nplug,y\n");
    sandbox.write("t.csv", table);
    for command in ["new table t.csv", "new table -", "solve -"] {
        let output =
            assert_cmd::Command::from_std(sandbox.command(command)).write_stdin(*table).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr).matches("[encoding]").count(), 1, "{command}");
    }
}
