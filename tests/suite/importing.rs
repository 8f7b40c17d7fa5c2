//! `import` and `compile --format paths`.

use crate::support::{Ran, Sandbox};

const PLAIN: &str = "cat,act\ncat\ncat,cot\ncat,cot,cut\n";
const MARKED: &str = "cat GGG1\n    GBG1 cot GGG2\n             GBG2 cut GGG3\n    YYG1 act GGG2\n";
const NESTED: &str = r#"{"guess": "cat", "size": 4, "map": {
"112": "act",
"202": {"guess": "cot", "map": {"202": "cut", "222": "cot"}}}}"#;

fn import(tree: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("w.yaml", "puzzle: {kind: wordle, answers: [act, cat, cot, cut], guesses: [hat]}");
    sandbox.write("tree", tree);
    sandbox.run("import tree --puzzle w.yaml")
}

#[test]
fn the_three_formats_give_one_strategy() {
    let module = format!("export default {NESTED};\n");
    let spreadsheet = PLAIN.to_uppercase().replace(',', "; ").replace('\n', ";\r\n");
    let with_a_stranger = format!("{PLAIN}cat,hat\n");
    for tree in [PLAIN, MARKED, NESTED, &module, &spreadsheet, &with_a_stranger] {
        let imported = import(tree);
        assert_eq!(imported.status, 0, "{imported:?}");
        assert_eq!(Sandbox::new().feed("compile - --format paths", &imported.stdout).stdout, PLAIN, "{tree}");
    }
}

#[test]
fn a_repeated_key_is_passed_over_with_a_note() {
    let (clean, repeating) =
        (import(NESTED), import(&NESTED.replace("\"112\"", "\"112\": \"hat\",\n\"112\"")));
    assert_eq!((&*clean.stderr, &repeating.stdout), ("", &clean.stdout));
    assert_eq!(repeating.stderr, "note: passed over 1 key that a later one repeats: line 2\n");
}

#[test]
fn errors_point_into_the_tree() {
    for (tree, message, place) in [
        (MARKED.replace("YYG1", "YBG1"), "gives `YYG1`, not `YBG1`", "4:5"),
        (PLAIN.replace("cot,cut", "cut"), "lines 3 and 4 make different guesses", "4:5"),
        (PLAIN.replace("act", "dog"), "`dog` is not an allowed word", "1:5"),
        ("cat,cot,cat".into(), "the line goes on", "1:1"),
        (NESTED.replace("112", "113"), "`113` is not an outcome", "2:2"),
        (NESTED.replace("cut", "202"), "`202` is not an allowed word", "3:41"),
        (NESTED.replace("222", "GBG"), "already has", "3:48"),
        (NESTED.replace("\"act\"", "{}"), "has no `guess`", "2:2"),
        (NESTED.replace("\"act\"", "act"), "the JSON cannot be read", "2:8"),
        (String::new(), "no line leads to a secret", "1:1"),
    ] {
        let ran = import(&tree);
        assert_eq!((ran.status, &*ran.stdout), (2, ""), "{tree}");
        assert!(
            ran.stderr.contains(message) && ran.stderr.contains(&format!("tree:{place}")),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn paths_come_back_as_the_same_strategy() {
    for puzzle in ["{kind: mastermind, pegs: 3, colors: 10, repeats: false}", "{kind: hurkle, size: 6}"] {
        let sandbox = Sandbox::new();
        sandbox.write("s.yaml", format!("puzzle: {puzzle}\nlimit: none\nstrategy: rule minimax"));
        sandbox.output("compile s.yaml --format paths -o paths.txt");
        sandbox.output("import paths.txt --puzzle s.yaml -o back.yaml");
        sandbox.output("check back.yaml");
        assert_eq!(sandbox.output("compile back.yaml --format paths"), sandbox.read("paths.txt"));
    }
}
