//! `oddball next`: how steps are typed, and what it says. `optimum` holds its figures to brute force.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use oddball::{NextOptions, Objective, Status};
use serde_json::{Value, json};

use crate::support::{Sandbox, program};

const RHYMES: &str = "puzzle: {kind: wordle, answers: [light, might, night, sight, tight], guesses: [lemon]";
const BENCH: &str = "
puzzle:
  kind: table
  csv: |
    fault,rail,lamp,fan
    fuse,0..1,off,off
    sag,1..5,on,off
    surge,3..11,on,on
  readings: [rail]
  costs: {rail: 2, lamp: 1, fan: 5}
  setups: {open the case: {cost: 10, for: [fan]}}
  prompts: {fan: Does the fan turn?}
";

fn next(file: &str, arguments: &str) -> (i32, Value) {
    let ran = Sandbox::new().feed(&format!("next - --json {arguments}"), file);
    (ran.status, ran.json())
}

#[test]
fn shared_squares_are_read_in_every_theme() {
    let rhymes = format!("{RHYMES}}}");
    let plain = next(&rhymes, "night BGGGG lemon BBYBB");
    assert_eq!(
        (plain.0, &plain.1["answer"], &plain.1["ranking"][0]["question"]),
        (0, &json!("might"), &json!("might"))
    );
    for steps in [
        "NIGHT 02222 lemon bbybb",
        "night ⬛🟩🟩🟩🟩 lemon ⬜⬜🟨⬜⬜",
        "night ⬛\u{fe0f}🟧🟧🟧🟧 lemon ⬜\u{fe0e}⬜🟦⬜⬜",
        "--secret might night lemon",
        "night .gggg lemon :black_large_square::white_large_square::large_yellow_square:..",
    ] {
        assert_eq!(next(&rhymes, steps), plain, "{steps}");
    }
}

#[test]
fn the_first_step_that_no_case_fits_is_named() {
    let (status, advice) = next("puzzle: {kind: hurkle}", "8,8 north 8,3 east 1,1 found");
    assert_eq!((status, &advice["cases"], &advice["step"]), (1, &json!(0), &json!(2)));
    assert!(advice["reason"].as_str().unwrap().contains("after step 2, `8,3` with `east`"));
}

#[test]
fn a_question_that_the_shell_has_split_is_to_be_quoted() {
    let ran = Sandbox::new()
        .feed("next - \"1 vs 2\" balance 3 4 vs 5 6 left", "puzzle: {kind: weighing, balls: 12}");
    assert!(ran.stderr.contains("if `3 4 vs 5 6` is one question, put it in quotes"), "{}", ran.stderr);
}

#[test]
fn bad_steps_are_refused_with_their_number() {
    let (hard, balls) = (format!("{RHYMES}, hard: true}}"), "puzzle: {kind: weighing, balls: 12}");
    for (file, steps, message) in [
        (&*hard, "night BGGGG lemon BBBBB", "step 2: `lemon` is not allowed: in hard mode"),
        (&hard, "night GGGGG light BGGGG", "step 2: `light` is not allowed: the step before it ended"),
        (&hard, "night BGGG", "step 1: `BGGG` is not an outcome"),
        (&hard, "nihgt BGGGG", "step 1: `nihgt` is not an allowed word"),
        (&hard, "night", "step 1: `night` has no outcome"),
        (&hard, "--secret lemon", "`lemon` is not one of the answers"),
        (balls, "\"1 vs 2\" tips", "step 1: `tips` could be several outcomes"),
        (BENCH, "rail high", "step 1: `high` is not a number"),
        (BENCH, "--secret sag \"rail < 2\"", "step 1: `sag` can show `yes`, `no`"),
        ("puzzle: {kind: weighing, balls: 3, lies: 1}", "--minimize mean", "an opponent chooses"),
    ] {
        let (status, advice) = next(file, steps);
        assert!(
            status == 2 && advice["findings"][0]["message"].as_str().unwrap().starts_with(message),
            "{advice}"
        );
    }
}

#[test]
fn a_reading_takes_a_number_or_a_range() {
    let left = |steps| next(BENCH, steps).1["left"].clone();
    assert_eq!(
        ["rail 4,5", "\"rail <= 2\" 4", "rail 3..4", "rail 3 rail 3"].map(left),
        [(); 4].map(|()| json!(["sag", "surge"]))
    );
    assert_eq!(
        ["rail -1", "rail 1", "\"rail > 5\" yes"].map(left),
        [json!([]), json!(["fuse", "sag"]), json!(["surge"])]
    );
    let first = &next(BENCH, "rail 4").1["ranking"][0];
    assert_eq!(
        [&first["worst_cost"], &first["setups"], &first["prompt"]],
        [&json!(15.0), &json!(["open the case"]), &json!("Does the fan turn?")]
    );
    assert_eq!(next(BENCH, "").1["scope"], "single thresholds on readings");
}

#[test]
fn a_step_that_loses_the_limit_is_reviewed() {
    let ran = Sandbox::new().run("next strategies/twelve-balls.yaml \"1-6 vs 7-12\" left \"weigh 1 2 vs 3 4\" \"same way\" --top 3 --review");
    assert_eq!(ran.status, 0);
    insta::assert_snapshot!(ran.stdout);
}

#[test]
fn the_strategy_of_the_file_is_ignored() {
    let (status, advice) = next("{puzzle: {kind: weighing, balls: 3}, strategy: {weigh: 1 vs 9}}", "");
    assert_eq!((status, &advice["ranking"][0]["question"]), (0, &json!("1 vs 2")));
}

#[test]
fn the_ranking_does_not_depend_on_the_threads_and_most_questions_are_never_searched() {
    let (mastermind, asked) = (program("puzzle: {kind: mastermind}"), AtomicU32::new(0));
    for objective in [Objective::Worst, Objective::Mean] {
        let [alone, shared] = [1, 3].map(|threads| {
            let mut options = NextOptions::default();
            (options.top, options.review, options.objective, options.threads) =
                (4, true, Some(objective), Some(threads));
            mastermind.next(&["1123", "0b2w"], &options, || false).unwrap().to_json()
        });
        assert_eq!(alone, shared);
    }
    // After one weighing, a thousand balls can be weighed in billions of ways.
    let balls = program("puzzle: {kind: weighing, balls: 1000}");
    let stop = || asked.fetch_add(1, Relaxed) > 200_000;
    let advice = balls.next(&["1-333 vs 334-666", "left"], &NextOptions::default(), stop).unwrap();
    assert_eq!((advice.status(), advice.ranking()[0].worst), (Status::Optimal, 6));
}

#[test]
fn on_a_large_grid_few_guesses_are_tried_on_the_cells() {
    for objective in [Objective::Worst, Objective::Mean] {
        let (mut options, asked) = (NextOptions::default(), AtomicU32::new(0));
        (options.objective, options.threads) = (Some(objective), Some(1));
        let grid = program("puzzle: {kind: hurkle, size: 127}");
        let advice = grid.next(&[], &options, || asked.fetch_add(1, Relaxed) > 15_000).unwrap();
        assert_eq!((advice.status(), &*advice.ranking()[0].question), (Status::Optimal, "64,64"));
    }
}

#[test]
fn of_the_guesses_that_tie_in_the_worst_case_a_good_one_is_named() {
    let (_, advice) = next("puzzle: {kind: hurkle, size: [9, 1]}", "");
    assert_eq!([&advice["ranking"][0]["worst"], &advice["ranking"][0]["total"]], [4, 25]);
    let (_, advice) = next("puzzle: {kind: hurkle, size: 15}", "8,8 north");
    assert_eq!(advice["ranking"][0]["question"], "8,4");
}

#[test]
fn a_search_that_is_stopped_at_once_still_gives_a_strategy_and_claims_no_loss() {
    let mut options = NextOptions::default();
    options.review = true;
    let advice = program("puzzle: {kind: mastermind}").next(&["1111", "0b0w"], &options, || true).unwrap();
    let json: Value = serde_json::from_str(&advice.to_json()).unwrap();
    assert_eq!((advice.status(), advice.ranking().len()), (Status::BestFound, 1));
    assert_eq!([&json["complete"], &json["review"][0]["loss"]], [&json!(false), &Value::Null]);
}

#[test]
fn a_hint_is_what_next_advises() {
    let sandbox = Sandbox::new();
    for file in ["strategies/kettle.yaml", "strategies/hurkle.yaml", "strategies/wordle.yaml"] {
        let advice = sandbox.run(&format!("next {file} --json")).json();
        let first = &advice["ranking"][0]["question"];
        let played = sandbox.feed(&format!("play {file} --hide"), "hint\n").stdout;
        assert!(played.contains(&format!("Try `{}`: that is sure", first.as_str().unwrap())), "{played}");
    }
}
