//! What the page's own tests do not reach: settings in every layout of a file, and keys for many tables.

use serde_json::{Value, json};

use super::{Host, answer};

struct Files<'a>(&'a [(&'a str, &'a str)]);

impl Host for Files<'_> {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.iter().find(|(name, _)| *name == path).map(|(_, text)| text.as_bytes().into())
    }
    fn stopped(&self) -> bool {
        false
    }
    fn searching(&self, _: Option<f64>, _: f64) {}
    fn seconds(&self) -> f64 {
        0.0
    }
    fn found(&self, _: &str) {}
    fn tried(&self, _: u32) {}
}

fn ask(request: &Value, files: &[(&str, &str)]) -> Value {
    serde_json::from_str(&answer(&request.to_string(), &Files(files))).unwrap()
}

#[test]
fn a_setting_is_added_or_replaced_and_the_rest_stays() {
    let set = |text: &str| {
        let request =
            json!({"command": "set", "file": "a.yaml", "settings": ["name: none", "match case: true"]});
        ask(&request, &[("a.yaml", "puzzle: b.yaml"), ("b.yaml", text)])
    };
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
        assert_eq!(set(before)["value"], json!({"file": "b.yaml", "text": after}));
    }
    assert_eq!(set("{puzzle: {kind: table}}")["errors"][0]["code"], "syntax");
}

#[test]
fn the_settings_that_doubts_offer_settle_them() {
    let table = (
        "t.csv",
        "4.1,2.0,birch\n4.6,2.4,birch\n4.6,?,birch\n7.9,2.2,willow\n9.0,1.6,willow\n8.2,6.5,lime\n7.7,7.1,lime\n",
    );
    let mut settings = Vec::new();
    let report = loop {
        let starter = ask(&json!({"command": "table", "file": "t.csv", "settings": settings}), &[table]);
        let files = [table, ("t.yaml", starter["value"].as_str().unwrap())];
        let report = ask(&json!({"command": "check", "file": "t.yaml"}), &files)["value"].take();
        // No headings, and then the answer in the last column.
        match report["findings"][0]["hints"][settings.len().min(1)][1].as_array() {
            Some(offered) if settings.len() < 9 => settings.extend(offered.iter().cloned()),
            _ => break report,
        }
    };
    assert_eq!(settings, ["header: false", "name: none", "answer: C"]);
    assert_eq!((&report["figures"]["verdict"], &report["findings"]), (&json!("proved"), &json!([])));
}

#[test]
fn whatever_cell_changes_the_key_is_mended_with_nothing_left_to_find() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut damaged = 0;
    for _ in 0..60 {
        let row = |random: &mut fastrand::Rng| {
            let (lamp, volts) = (["on", "off", "dim"][random.usize(..3)], random.u16(..1000));
            [format!("fault {}", random.alphabetic()).repeat(2), lamp.to_owned(), format!("{volts}.5 V")]
        };
        let mut rows = Vec::from_iter((0..6).map(|_| row(&mut random)));
        let text = |rows: &[[String; 3]]| {
            rows.iter().fold("fault,lamp,rail\n".to_owned(), |text, row| text + &row.join(",") + "\n")
        };
        let first =
            ask(&json!({"command": "table", "file": "t.csv", "settings": []}), &[("t.csv", &text(&rows))]);
        let key = format!("# Mine.\n{}", first["value"].as_str().unwrap());
        let (at, column) = (random.usize(..6), random.usize(..3));
        rows[at][column] = row(&mut random)[column].clone();
        let table = text(&rows);
        let run = |command: &str, key: &str| {
            ask(&json!({"command": command, "file": "t.yaml"}), &[("t.csv", &table), ("t.yaml", key)])["value"].take()
        };
        let report = run("check", &key);
        assert_eq!(report["damage"].is_null(), report["findings"] == json!([]), "{key}{table}");
        if report["damage"].is_null() {
            continue;
        }
        damaged += 1;
        let mended = run("mend", &key)["text"].as_str().unwrap().to_owned();
        let report = run("check", &mended);
        assert_eq!(
            (&report["figures"]["verdict"], &report["findings"]),
            (&json!("proved"), &json!([])),
            "{mended}{table}"
        );
        assert!(mended.starts_with("# Mine.\n"));
    }
    assert!(damaged > 20, "{damaged}");
}
