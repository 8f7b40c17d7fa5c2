//! Bytes and YAML are read as they are meant, or refused with their cause.

use serde_json::{Value, json};

use crate::support::{Sandbox, program};

fn check(text: &str) -> Value {
    Sandbox::new().feed("check - --json", text).json()
}

#[test]
fn an_alias_stands_for_the_latest_anchor_of_its_name() {
    let tree = |second, later| {
        format!(
            "title: Mine,\n  'tis &a title\npuzzle: {{kind: weighing, balls: 3, odd: heavy}}\nnodes:\n  p: &a 1\n  \
             q: &a {second}\n  r: &b {later}\nstrategy: {{weigh: 1 vs 2, left: 1, right: 2, balance: *a}}"
        )
    };
    assert_eq!(check(&tree(3, 2))["verdict"], "proved");
    let finding = &check(&tree(2, 3))["findings"][0];
    assert_eq!(json!([finding["code"], finding["line"], finding["column"]]), json!(["wrong-answer", 6, 9]));
}

#[test]
fn own_keys_win_over_merged_ones_and_earlier_mappings_over_later() {
    for node in [
        "{<<: *a, balance: 3}",
        "{balance: 3, <<: *a}",
        "{<<: [*b, *a]}",
        "{<<: {weigh: 1 vs 2, else: deduce}}",
        "\n  <<:\n    - *b\n    - *a",
    ] {
        let text = format!(
            "puzzle: {{kind: weighing, balls: 3, odd: heavy}}\nnodes:\n  a: &a {{weigh: 1 vs 2, left: 1, right: 2, \
             balance: 1}}\n  b: &b {{weigh: 1 vs 2, balance: 3}}\nstrategy: {node}"
        );
        assert_eq!(check(&text)["verdict"], "proved", "{node}");
    }
}

#[test]
fn files_with_merge_keys_are_solved() {
    let sandbox = Sandbox::new();
    for branches in [
        "left: &d {weigh: 1 vs 2, else: todo}\n  right: {<<: *d, weigh: 4 vs 5}\n  balance: {<<: *d, weigh: 7 vs 8}",
        "left: &d\n    weigh: 1 vs 2\n    else: deduce\n  right:\n    <<: *d\n  balance:\n    weigh: 7 vs 8\n    <<: *d",
        "left: &d\n    weigh: 1 vs 2\n    balance: deduce\n  right:\n    weigh: 4 vs 5\n    <<: *d",
    ] {
        let puzzle = "puzzle: {<<: {kind: weighing, balls: 3}, balls: 9, odd: heavy} # mine";
        let solved =
            sandbox.feed("solve -", &format!("{puzzle}\nstrategy:\n  weigh: 1-3 vs 4-6\n  {branches}"));
        let report = check(&solved.stdout);
        assert_eq!(json!([report["verdict"], report["cases"]]), json!(["proved", 9]), "{solved:?}");
        assert!(solved.stdout.contains("# mine"));
    }
}

#[test]
fn keys_that_the_first_release_wrote_bare_are_still_outcomes() {
    let long = "x".repeat(2000);
    let text = format!(
        "puzzle: {{kind: table, csv: \"n,t,u\\na,<<,p\\nb,<<,q\\nc,{long},p\\nd,{long},q\"}}\nstrategy:\n  ask: t\n  \
         <<: {{ask: u, p: a, q: b}}\n  {long}:\n    ask: u\n    p: c\n    q: d\n"
    );
    assert_eq!(check(&text)["verdict"], "proved");
}

#[test]
fn json_spells_an_emoji_with_two_escapes() {
    let text = r#"{"puzzle": {"kind": "table", "csv": "n,t\n\ud83d\uDE00,x\n\\ud83d\\ude00,y"},
        "strategy": {"ask": "t", "x": "😀", "y": '\ud83d\ude00'}}"#;
    assert_eq!(program(text).check().failed(), 0);
}

#[test]
fn too_many_aliases_are_named_as_the_cause() {
    let levels =
        (1..6).map(|level| format!("  n{level}: &n{level} [{}]\n", format!("*n{}, ", level - 1).repeat(9)));
    let report = check(&format!("nodes:\n  n0: &n0 x\n{}", levels.collect::<String>()));
    assert!(report["findings"][0]["message"].as_str().unwrap().starts_with("aliases of aliases"), "{report}");
}

/// The first finding, when these bytes are the strategy, a borrowed puzzle, a table and a word list.
fn in_every_role(bytes: &[u8]) -> [Value; 4] {
    let sandbox = Sandbox::new();
    sandbox.write("data", bytes);
    let named = ["data", "{kind: table, file: data}", "{kind: wordle, answers: data}"];
    let [a, b, c] = named.map(|puzzle| sandbox.feed("check - --json", &format!("puzzle: {puzzle}")));
    [sandbox.run("check data --json"), a, b, c].map(|ran| ran.json()["findings"][0].clone())
}

#[test]
fn a_bad_byte_after_a_mark_is_an_error_at_its_place() {
    for bytes in [&b"\xef\xbb\xbf\xef\xbf\xbd\r\nca\xe9\n"[..], b"\xff\xfea\0\n\0c\0a\0\0\xd8b\0"] {
        for found in in_every_role(bytes) {
            let place = json!([found["code"], found["file"], found["line"], found["column"]]);
            assert_eq!(place, json!(["syntax", "data", 2, 3]));
        }
    }
}

#[test]
fn a_binary_file_is_called_what_it_is() {
    let unmarked = "n,t\na,x\n".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    for (bytes, cause) in [
        (&b"PK\x03\x04\x14\0"[..], "workbook"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (&unmarked, "UTF-16 without"),
        (&(0..=255).collect::<Vec<u8>>(), "binary"),
    ] {
        for found in in_every_role(bytes) {
            assert!(found["message"].as_str().unwrap().contains(cause), "{found}");
        }
    }
}

#[test]
fn a_table_or_a_word_list_in_windows_1252_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("data", b"a,b\nc,\xe9\n");
    for puzzle in ["table, file: data", "wordle, answers: data"] {
        let text = format!("puzzle: {{kind: {puzzle}}}\nstrategy: rule minimax");
        let report = sandbox.feed("check - --json", &text).json();
        let found = &report["findings"][0];
        assert_eq!(
            json!([report["verdict"], found["code"], found["line"]]),
            json!(["proved", "encoding", 2])
        );
    }
}
