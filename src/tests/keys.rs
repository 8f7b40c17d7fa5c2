//! Settings in every layout of a file, and keys for many tables.

use std::io;
use std::path::Path;

use oddball_base::diagnostic::{Code, Verdict};

use crate::program::key::{self, Clock};
use crate::program::{Loader, tables};
use crate::report::Report;

const TIMELESS: Clock = Clock { seconds: &|| 0.0, stop: &|| false };

/// Reads a strategy, and for any other name a table.
fn files<'a>(key: &'a str, table: &'a str) -> impl Fn(&Path) -> io::Result<Vec<u8>> + 'a {
    move |path| Ok(if path == "t.yaml" { key } else { table }.into())
}

fn check(key: &str, table: &str) -> Report {
    let program = Loader::new(files(key, table)).load("t.yaml");
    program.map_or_else(|error| Report::invalid("t.yaml", error), |program| program.check())
}

/// The findings about the key. Two rows may also have come to look alike, which no key can mend.
fn faults(report: &Report) -> usize {
    report.findings.iter().filter(|finding| finding.code() != Code::Indistinguishable).count()
}

fn first_key(table: &str, settings: &[String]) -> String {
    key::first(Path::new("t.csv"), settings, &files("", table), TIMELESS).unwrap()
}

#[test]
fn a_setting_is_added_or_replaced_and_the_rest_stays() {
    let settings = ["name: none", "match case: true"].map(String::from);
    let set = |text| tables::set(Path::new("t.yaml"), &settings, &files("puzzle: b.yaml", text));
    for (before, after) in [
        (
            "puzzle:\n    kind: table\n    Name: a # Mine.\n    csv: |\n      a,b\n# Next.\nlimit: 2\n",
            "puzzle:\n    kind: table\n    name: none # Mine.\n    csv: |\n      a,b\n    match case: true\n# Next.\nlimit: 2\n",
        ),
        (
            "puzzle: {kind: table, match-case: false, ignore: [a, b]} # Mine.\nlimit: 2\n",
            "puzzle: # Mine.\n  kind: table\n  ignore: [a, b]\n  name: none\n  match case: true\nlimit: 2\n",
        ),
    ] {
        assert_eq!(set(before).unwrap(), tables::Edited { file: "b.yaml".into(), text: after.into() });
    }
    assert_eq!(set("{puzzle: {kind: table}}").unwrap_err().0[0].code(), Code::Syntax);
}

#[test]
fn the_settings_that_doubts_offer_settle_them() {
    let table = "4.1,2.0,birch\n4.6,2.4,birch\n4.6,?,birch\n7.9,2.2,willow\n9.0,1.6,willow\n8.2,6.5,lime\n7.7,7.1,lime\n";
    let mut settings = Vec::new();
    // No headings, and then the answer in the last column.
    for hint in [0, 1] {
        let report = check(&first_key(table, &settings), table);
        settings.extend(report.findings[0].0.hints[hint].fixes[0].settings.clone());
    }
    assert_eq!(settings, ["header: false", "name: none", "answer: C"]);
    let report = check(&first_key(table, &settings), table);
    assert_eq!((report.verdict(), report.findings.len()), (Verdict::Proved, 0));
}

#[test]
fn whatever_cell_changes_the_key_is_mended_with_nothing_left_to_find() {
    let (mut rng, mut damaged) = (fastrand::Rng::with_seed(1), 0);
    let row = |rng: &mut fastrand::Rng| {
        let name = String::from_iter((0..8).map(|_| rng.lowercase()));
        [name, ["on", "off", "dim"][rng.usize(..3)].to_owned(), format!("{}.5 V", rng.u16(..1000))]
    };
    let text = |rows: &[[String; 3]]| {
        rows.iter().fold("fault,lamp,rail\n".to_owned(), |text, row| text + &row.join(",") + "\n")
    };
    for _ in 0..60 {
        let mut rows = Vec::from_iter((0..6).map(|_| row(&mut rng)));
        let key = format!("# Mine.\n{}", first_key(&text(&rows), &[]));
        let (at, column) = (rng.usize(..6), rng.usize(..3));
        rows[at][column] = row(&mut rng)[column].clone();
        let (table, file) = (text(&rows), Path::new("t.yaml"));
        let is_damaged = key::damage(file, &files(&key, &table)).is_some();
        assert_eq!(is_damaged, faults(&check(&key, &table)) > 0, "{key}{table}");
        damaged += usize::from(is_damaged);

        let mended = key::mend(file, &files(&key, &table), TIMELESS).unwrap();
        let mended = mended.yaml().unwrap();
        let report = check(mended, &table);
        assert_eq!((report.verdict(), faults(&report)), (Verdict::Proved, 0), "{mended}{table}");
        assert!(mended.starts_with("# Mine.\n"));
    }
    assert!(damaged > 20, "{damaged}");
}
