//! The limits on a strategy's size, each tried just within and just beyond.

use itertools::Itertools;
use oddball::{Program, Verdict};

use crate::support::{Sandbox, program, repo};

/// A file that asks one question `steps` times, and then deduces.
fn repeating(puzzle: &str, question: &str, steps: usize) -> String {
    format!("puzzle: {puzzle}\nstrategy: {{plan: [{}]}}\n", vec![question; steps].join(", "))
}

fn assert_too_large(message: impl ToString, words: &str) {
    let message = message.to_string();
    assert!(message.contains("[too-large]") && message.contains(words), "{message}");
}

#[test]
fn a_written_path_has_at_most_ten_thousand_steps() {
    let file = |steps| repeating("{kind: hurkle, size: 1}", "1 1", steps);
    assert_eq!(program(&file(10_000)).check().verdict(), Verdict::Proved);
    assert_too_large(Program::parse(&file(10_001)).unwrap_err(), "10,000 steps");
}

#[test]
fn a_deduced_guess_counts_towards_the_longest_path() {
    let check = |steps| program(&repeating("{kind: hurkle, size: [2, 1]}", "1 1", steps)).check();
    assert_eq!(check(9_999).worst(), 10_000);
    assert_too_large(check(10_000), "10,000 steps");
}

#[test]
fn work_that_is_sure_to_be_too_much_is_refused_before_it_starts() {
    // Half of the 16 million cases are reckoned to go all the way.
    let file = |steps| repeating("{kind: hurkle, size: 4000}", "1 1", steps);
    assert!(Program::parse(&file(1250)).is_ok());
    assert_too_large(Program::parse(&file(1251)).unwrap_err(), "10^10 outcomes");

    // Without `else`, a long path may be one that few cases take.
    let narrow =
        file(1251).replace("strategy: ", "strategy: {guess: 1 1, east: goto long}\nnodes:\n  long: ");
    assert!(Program::parse(&narrow).is_ok());
}

#[test]
#[ignore = "takes 400 MB"]
fn five_million_nodes_are_the_most_over_all_paths() {
    // The diagonal parts all 625 cases, which then go on alone.
    let diagonal = (1..=25).map(|n| format!("{n} {n}")).join(", ");
    let file = repeating("{kind: hurkle, size: 25}", &diagonal, 360);
    assert_too_large(program(&file).check(), "5 million nodes");
}

#[test]
fn a_refusal_speaks_of_what_the_user_gave() {
    let sandbox = Sandbox::new();
    sandbox.write("big.txt", "crane\n".repeat(6_000_000));
    sandbox.write("words.yaml", "puzzle: {kind: wordle, answers: big.txt}");
    sandbox.write("digits.csv", format!("n,v\na,1.5\nb,1.{}", "3".repeat(30)));
    sandbox.write("odds.csv", "n,t\na,85%\nb,90%\nc,98%");
    sandbox.write("cut.xlsx", &std::fs::read(repo("tests/workbooks/openpyxl.xlsx")).unwrap()[..900]);
    for (command, said) in [
        ("check words.yaml", "leave out the lines"),
        ("solve big.txt", "[too-large]: `big.txt`"),
        ("solve digits.csv --readings v", "[too-large]: `1.33"),
        ("solve odds.csv --odds all --repeat t=5000 --minimize errors", "1,000 tests deep"),
        ("solve cut.xlsx", "in `cut.xlsx`"),
        ("new table cut.xlsx", "in `cut.xlsx`"),
        ("solve digits.csv --repair-cost x", "in `--repair-cost`"),
    ] {
        let ran = sandbox.run(command);
        let words = ran.stdout + &ran.stderr;
        assert!(ran.status == 2 && words.contains(said), "{words}");
        assert!(!words.contains("goto") && !words.contains("with its flags"), "{words}");
    }
}
