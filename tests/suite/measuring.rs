//! A measured number is held against the rows, and not only against the strategy's bands.

use itertools::Itertools;
use oddball::{Code, Program};

use crate::support::{Sandbox, program, repo};

fn supply() -> Program {
    Program::open(repo("strategies/supply.yaml")).unwrap()
}

#[test]
fn a_number_that_fits_no_row_is_refused() {
    let program = supply();
    let mut walk = program.walk().unwrap();
    walk.follow("on").unwrap();
    for number in ["-5.02", ".502", "1.5", "5.4"] {
        let error = walk.follow(number).unwrap_err();
        assert_eq!((error.diagnostics()[0].code(), walk.reading()), (Code::BadOutcome, Some("rail")));
        assert!(error.to_string().contains("0.1..0.3 V for `dead regulator`"), "{error}");

        let played = Sandbox::new().feed("play strategies/supply.yaml", &format!("on\n{number}\n")).stdout;
        assert!(played.contains("fits no row that is left") && !played.contains("The answer"), "{played}");
    }
}

#[test]
fn a_number_rules_rows_out_until_it_is_taken_back() {
    let program = supply();
    let mut walk = program.walk().unwrap();
    walk.follow("on").unwrap();
    walk.follow("4.0").unwrap();
    assert_eq!((walk.cases().collect_vec(), walk.outcomes()), (vec!["overload".into()], vec!["yes".into()]));
    assert!(walk.follow("300").is_err() && walk.follow("no").is_err() && walk.back());
    walk.follow("4.4").unwrap();
    assert_eq!(walk.cases().collect_vec(), ["overload", "dry capacitor"]);
}

#[test]
fn play_shows_what_the_answer_expects() {
    let played = Sandbox::new().feed("play strategies/supply.yaml", "on\n4.0\ncases\n41 mV\n").stdout;
    assert!(played.contains("Still possible: overload\n"), "{played}");
    assert!(played.ends_with("Expected for overload: rail 3.8..4.6 V, ripple 38..42 mV\n"), "{played}");
}

#[test]
fn a_number_must_agree_with_an_earlier_range() {
    let program = program(
        "puzzle: {kind: table, readings: [v], csv: \"name,v\\na,1\\nb,3..9\"}\n\
         strategy: {ask: v < 5, yes: {ask: v < 2, yes: a, no: b}, no: b}",
    );
    let mut walk = program.walk().unwrap();
    walk.follow("yes").unwrap();
    assert!(walk.follow("8").unwrap_err().to_string().contains("3 to < 5 for `b`"));
    walk.follow("4").unwrap();
    assert_eq!(walk.answer().as_deref(), Some("b"));
}

#[test]
fn next_leaves_the_same_rows_as_a_walk() {
    let (program, sandbox) = (supply(), Sandbox::new());
    for number in ["-5.02", "0.1", ".502", "1.5", "3.8", "4.0", "4.3", "4.55", "4.7", "5.1", "5.4", "99"] {
        let mut walk = program.walk().unwrap();
        walk.follow("on").unwrap();
        let left = walk.follow(number).map_or(0, |()| walk.cases().len());
        let next = sandbox.run(&format!("next strategies/supply.yaml lamp on rail {number} --json")).json();
        assert_eq!(next["cases"], left, "{number}: {next}");
    }
}
