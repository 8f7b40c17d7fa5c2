//! What the page's own tests do not reach: settings in every layout of a file.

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
