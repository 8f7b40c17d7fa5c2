//! Word lists with frequencies, as people save them.

use serde_json::Value;

use crate::support::Sandbox;

/// The check of `cat`, then `cot`, then `cut`, whose mean is 1.75 with weights of 2, 1 and 1.
fn check(words: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("words.csv", words);
    sandbox.write("w.yaml", "puzzle: {kind: wordle, answers: words.csv}\nstrategy: rule minimax");
    sandbox.run("check w.yaml --json").json()
}

#[test]
fn every_layout_gives_the_same_priors() {
    for words in [
        "cat,2\ncot,1\ncut,1",
        "\u{feff}Word,Count\r\nCUT,50\r\nCot,50\r\n\r\nCAT,100\r\n",
        "My words\n\nmot\tfréquence par million\tx\ncat\t0,5\ncot\t0,25\ncut\t0,25",
        "sep=;\nKey;Freq;\ncat;2.000.000;\ncot;1.000.000;\ncut;1.000.000;\n;;",
        "\"cat\",\"2,000,000\"\n\"cot\",\"1,000,000\"\n\"cut\",\"1,000,000\"",
        "# Mine\ncat  2.4e-7\ncot 1.2E-07\ncut 0.00000012",
        "cat 200\ncot 100\ncut 100",
        "cat 50%\ncot 25%\ncut 25%",
        "      2 cat\n      1 cot\n      1 cut",
        ",word,count\n0,cat,2\n1,cot,1\n2,cut,1",
        "| word | count |\n|---|--:|\n| cat | 2 |\n| cot | 1 |\n| cut | 1 |",
        "word,count,note\ncat,2,a pet\ncot,1,\ncut,1,\"to part, or wound\"",
        "cat:0,50\ncot:0,25\ncut:0,25",
        "cat: 2\ncot: 1\ncut: 1",
        "cat,2e-300\ncot,1e-300\ncut,1e-300",
        "cat,1.6e308\ncot,8e307\ncut,8e307",
        "cat,200000000000000000000000000000000001\ncot,1e35\ncut,1e35",
        "{\"cat\":2,\"cot\":1,\"cut\":1}",
        "{\n\t\"c\\u0061t\": 2.4972220000000004e-08,\n\t\"cot\": 1.248611e-08,\n\t\"cut\": \"1.248611e-08\"\n}",
        "{'cat': 2, 'cot': 1, 'cut': 1}",
        "[[\"cat\", 2], [\"cot\", 1], [\"cut\", 1]]",
        "[\n{\"n\": 2, \"word\": \"cat\"}, {\"word\": \"cot\", \"n\": 1}, {\"word\": \"cut\", \"n\": 1}]",
    ] {
        let report = check(words);
        assert!(report["mean"].as_f64().is_some_and(|mean| (mean - 1.75).abs() < 1e-12), "{words}\n{report}");
        assert_eq!(
            (&report["cases"], report["findings"].as_array().unwrap().len()),
            (&3.into(), 0),
            "{words}"
        );
    }
}

#[test]
fn a_word_of_no_weight_must_still_be_found_and_only_spellings_of_one_are_added_up() {
    let report = check("cat,3\ncot,1\ncut,0");
    assert_eq!([&report["cases"], &report["worst"], &report["mean"]], [3.0, 3.0, 1.25]);
    let report = check("cat,1\ncot,1\ncut,1\nCat,1");
    assert_eq!((&report["mean"], &report["verdict"]), (&1.75.into(), &"proved".into()));
    let report = check("cat,1\ncot,1\ncut,1\ncat,1");
    assert_eq!(
        (&report["findings"][0]["code"], &report["findings"][0]["line"]),
        (&"bad-puzzle".into(), &4.into())
    );
}

#[test]
fn numbers_that_count_the_words_are_refused() {
    let ranked: Vec<_> = ('a'..='j').zip(1..).map(|(letter, rank)| format!("{letter}x,{rank}")).collect();
    assert!(check(&ranked.join("\n"))["findings"].to_string().contains("seem to be ranks"));
}

#[test]
fn numbers_that_are_the_words_stay_words() {
    assert_eq!(
        [check("101 103\n107 109"), check("[[101, 103], [107, 109]]"), check("101,5\n103,12")]
            .map(|report| report["cases"].clone()),
        [4, 4, 2]
    );
}

#[test]
fn what_could_be_misread_is_an_error_at_its_line() {
    for (words, line, message) in [
        ("cat,\ncot,1\ncut,1", 1, "`cat` has no number"),
        ("cat,N/A\ncot,1\ncut,1", 1, "the prior `N/A` is not a number"),
        ("probe,N/A\nlight,1\nmight,1", 1, "the prior `N/A` is not a number"),
        (
            "[{\"word\": \"cat\", \"rank\": 1}, {\"word\": \"cot\", \"rank\": 2}]",
            1,
            "`rank` does not sound like",
        ),
        ("cat,2\ncot\ncut,1", 2, "`cot` has no number"),
        ("cat,2\ncot,-1\ncut,1", 2, "is negative"),
        ("cat,2\ncot,1\ncut,1,000", 3, "a second number"),
        ("ice cream,2\ncot,1\ncut,1", 1, "not a word of 3 letters"),
        ("word,count\nice cream,2\ncot,1\ncut,1", 2, "not a word of 3 letters"),
        ("cat 2\ncot 1,250\ncut 1", 2, "a decimal point or a thousands mark"),
        ("cat,2\ncots,1\ncut,1", 2, "not a word of 3 letters"),
        ("cat,0\ncot,0", 2, "every prior is 0"),
        ("1. cat\n2. cot\n3. cut", 1, "count the lines"),
        ("word,rank\ncat,2\ncot,1\ncut,3", 1, "`rank` does not sound like a frequency"),
        (",word,rank\n0,cat,2\n1,cot,1\n2,cut,3", 1, "`rank` does not sound like a frequency"),
        ("// Mine\n{\"cat\": 2, \"cot\": 1}", 1, "JSON has no comments"),
        ("cat,2\ncot,1\nSum,3", 3, "add up the others"),
        ("{\"cat\": 2,\n\"cot\": null}", 2, "is not a number"),
    ] {
        let finding = &check(words)["findings"][0];
        let is_right = finding["message"].as_str().is_some_and(|text| text.contains(message));
        assert!(is_right && finding["line"] == line && finding["file"] == "words.csv", "{words}\n{finding}");
    }
}

#[test]
fn every_command_heeds_the_priors_and_a_rewritten_file_keeps_them() {
    let sandbox = Sandbox::new();
    sandbox.write("words.csv", "bake,3\ncake,5\nlake,2\nmake,90");
    for (answers, strategy) in
        [("words.csv", "todo"), ("{bake: 3, cake: 5, lake: 2, make: 90}", "rule entropy")]
    {
        sandbox.write(
            "w.yaml",
            format!("puzzle: {{kind: wordle, answers: {answers}, guesses: words.csv}}\nstrategy: {strategy}"),
        );
        let solved = sandbox.run("solve w.yaml --json -o strategies/best.yaml").json();
        sandbox.output("compile strategies/best.yaml -o compiled.yaml");
        let [checked, advice] =
            ["check compiled.yaml --json", "next w.yaml --json"].map(|command| sandbox.run(command).json());
        assert_eq!(
            [&solved["mean"], &checked["mean"], &advice["ranking"][0]["mean"]],
            [1.17; 3],
            "{answers}"
        );
    }
}
