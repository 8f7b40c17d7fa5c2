//! Mastermind and Wordle: the published totals, hard mode and word lists.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use oddball::{Objective, Progress, SolveOptions, Status};
use serde_json::Value;

use crate::support::{Sandbox, program};

fn report(command: &str, file: &str) -> Value {
    Sandbox::new().feed(&format!("{command} - --json"), file).json()
}

#[test]
fn knuths_rule_takes_5801_guesses() {
    let report = report("check", "puzzle: {kind: mastermind}\nstrategy: rule minimax");
    assert_eq!([&report["total"], &report["worst"]], [5801, 5]);
}

#[test]
fn the_optimum_for_four_colors_is_905_on_any_number_of_threads() {
    let solve = |threads| {
        Sandbox::new().feed(
            &format!("solve - --minimize mean --threads {threads}"),
            "puzzle: {kind: mastermind, colors: 4}",
        )
    };
    let [one, three] = [1, 3].map(solve);
    assert!(one.stderr.starts_with("optimal") && one.stderr.contains("905 in all"), "{}", one.stderr);
    assert_eq!(one.stdout, three.stdout);
}

#[test]
fn hard_mode_binds_greens_and_counts_of_letters_but_not_greys() {
    // Against either answer, `aabc` gives GYBB.
    for (guess, legal) in [("aaed", true), ("abca", true), ("daea", false), ("aded", false)] {
        for hard in [true, false] {
            let file = format!(
                "puzzle: {{kind: wordle, answers: [adad, aeae], guesses: [aabc, {guess}], hard: {hard}}}\n\
                 strategy: {{guess: aabc, GYBB: {{guess: {guess}, else: rule minimax}}}}"
            );
            let report = report("check", &file);
            assert_eq!(report["verdict"] == "proved", legal || !hard, "{report}");
            assert_eq!(report["findings"][0]["code"] == "illegal-move", hard && !legal, "{report}");
        }
    }
}

fn with_list(words: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", words);
    sandbox.write("w.yaml", "puzzle: {kind: wordle, answers: words.txt}\nstrategy: rule minimax");
    sandbox
}

#[test]
fn word_lists_are_read_as_people_keep_them() {
    for words in [
        "cat\ncot\nété\n",
        "\u{feff}CAT\r\nCot\r\n\r\nÉTÉ",
        "# Mine\ncat  cot\te\u{301}te\u{301} cat",
        "```\ncat cot été\n```",
        "'cat', 'cot'; 'été',",
        "“cat”, ‘cot’, „été“",
        r#"["cat", "cot", "été"]"#,
        r#"["cat","cot","\u00e9t\u00e9"]"#,
    ] {
        let paths = with_list(words).output("compile w.yaml --format paths");
        assert_eq!(paths, "cat\ncat,cot\ncat,été\n", "{words}");
    }
}

#[test]
fn a_word_of_the_wrong_length_is_an_error_at_its_line() {
    for (words, line) in [("cats\ncot\ncut", 1), ("[\"cat\",\n\"cot\",\n\"\\u00e9\"]", 3)] {
        let report = with_list(words).run("check w.yaml --json").json();
        let finding = &report["findings"][0];
        assert_eq!([&finding["code"], &finding["file"]], ["bad-puzzle", "words.txt"]);
        assert_eq!(finding["line"], line);
    }
}

#[test]
fn curly_quotes_are_no_letters_of_a_listed_word() {
    let file = "puzzle: {kind: wordle, answers: [“cat”, cot]}\nstrategy: {guess: cat, GBG: cot}";
    assert_eq!(report("check", file)["verdict"], "proved");
}

#[test]
fn dotted_and_dotless_i_are_two_letters() {
    let check = |answers, strategy| {
        let report =
            report("check", &format!("puzzle: {{kind: wordle, answers: {answers}}}\nstrategy: {strategy}"));
        (report["cases"].as_u64(), report["failed"].as_u64())
    };
    assert_eq!(check("[ILIK, İLİK]", "ILIK"), (Some(2), Some(1)));
    assert_eq!(check("[ILIK, İLİK, ılık]", "{guess: ılık, BGBG: ilik}"), (Some(2), Some(0)));
    assert_eq!(check("[KIRK, İLİK]", "{guess: kirk, else: ILIK}"), (Some(2), Some(0)));
    assert_eq!(check("[MILK, milk]", "milk"), (Some(1), Some(0)));
}

#[test]
fn a_word_list_inside_code_is_called_that() {
    for (words, cause) in [
        ("// Mine\nconst words = [\"cigar\", \"rebut\"];", "JavaScript"),
        ("export default [\n'cigar',\n'rebut']", "JavaScript"),
        ("module.exports=['cigar']", "JavaScript"),
        ("{\"words\": [\"cigar\"]}", "JSON object"),
    ] {
        let report = with_list(words).run("check w.yaml --json").json();
        let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{report}") };
        assert!(finding["message"].as_str().unwrap().contains(cause) && finding["file"] == "words.txt");
    }
}

/// Every word is an answer. The search asks whether to stop once for each question that it tries on a set.
fn drafts_a_tree_for(count: usize, letters: usize) {
    let mut rng = fastrand::Rng::with_seed(1);
    let words = std::iter::repeat_with(|| (0..letters).map(|_| rng.char('a'..='p')).collect::<String>());
    let words = words.unique().take(count).join(", ");
    let program = program(&format!("{{puzzle: {{kind: wordle, answers: [{words}]}}, limit: none}}"));
    let (has_tree, work) = (AtomicBool::new(false), AtomicUsize::new(0));
    let stop = || work.fetch_add(1, Relaxed) > 10 * count || has_tree.load(Relaxed);
    let mut options = SolveOptions::default();
    (options.objective, options.threads) = (Some(Objective::Mean), Some(1));
    let progress = |progress: Progress| has_tree.store(progress.best.is_some(), Relaxed);
    let solution = program.solve_with_progress(&options, stop, progress).unwrap();
    assert_eq!((solution.status(), solution.report().cases()), (Status::BestFound, count as u64));
    assert!(solution.report().worst() <= 5, "{}", solution.report());
}

#[test]
fn a_first_tree_comes_quickly_where_the_outcomes_are_too_many_to_tabulate() {
    drafts_a_tree_for(5_000, 11);
}

#[test]
#[ignore = "needs much memory"]
fn a_first_tree_comes_quickly_where_the_words_are_too_many_to_tabulate() {
    drafts_a_tree_for(8_500, 8);
}
