//! Holds the verifier to an interpreter that shares no code with it and follows one case at a time.

mod grow;
pub mod model;
mod print;

use std::cell::Cell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{figures, program, runner};
use model::{File, Puzzle};

const FILES: u32 = 1500;

pub fn identify() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["both", "ball", "direction"][..])
}

fn weighings() -> impl Strategy<Value = Puzzle> {
    let settings = (2..=6usize, 0..=2usize, any::<Option<bool>>(), any::<[bool; 2]>(), identify());
    settings.prop_map(|(balls, spares, heavy, [two, maybe_none], identify)| {
        let count = if two && heavy.is_some() && balls > 2 { 2 } else { 1 };
        Puzzle::Weighing { balls, spares, heavy, count, maybe_none, identify }
    })
}

fn hurkles() -> impl Strategy<Value = Puzzle> {
    (1..=5, 1..=5, 0..=2, any::<bool>()).prop_map(|(width, height, first, north_is_up)| Puzzle::Hurkle {
        width,
        height,
        first,
        north_is_up,
    })
}

/// Compares the two on one file, and says whether it is proved.
fn compare(file: &File) -> Result<bool, TestCaseError> {
    let mut histogram = BTreeMap::<u32, u64>::new();
    let mut faults = BTreeMap::<&str, u64>::new();
    let cases = file.puzzle.cases();
    for case in &cases {
        match file.play(case) {
            Err(code) => *faults.entry(code).or_default() += 1,
            Ok(steps) => {
                *histogram.entry(steps).or_default() += 1;
                if file.limit.is_some_and(|limit| steps > limit) {
                    *faults.entry("over-limit").or_default() += 1;
                }
            }
        }
    }

    let text = file.to_string();
    let check = |text: &str| serde_json::from_str::<Value>(&program(text).check().to_json()).unwrap();
    let report = check(&text);
    let mut found = BTreeMap::<&str, u64>::new();
    for error in report["findings"].as_array().unwrap().iter().filter(|found| found["severity"] == "error") {
        *found.entry(error["code"].as_str().unwrap()).or_default() += error["count"].as_u64().unwrap();
    }
    prop_assert_eq!(&found, &faults, "\n{}", text);
    prop_assert_eq!(&report["cases"], cases.len(), "\n{}", text);
    prop_assert_eq!(&report["failed"], faults.values().sum::<u64>(), "\n{}", text);
    prop_assert_eq!(&report["histogram"], &json!(histogram), "\n{}", text);
    prop_assert_eq!(report["verdict"] == "proved", faults.is_empty(), "\n{}", text);

    let explicit = program(&text).to_yaml(".").unwrap();
    prop_assert_eq!(figures(&check(&explicit)), figures(&report), "\n{}compiles to\n{}", text, explicit);
    Ok(faults.is_empty())
}

fn agree_on(puzzles: impl Strategy<Value = Puzzle>) {
    let choices = prop::collection::vec(any::<u8>(), 0..400);
    let files = (puzzles, prop::option::of(0..7u32), any::<bool>(), choices);
    let proved = Cell::new(0);
    let result =
        runner(FILES, "proptest-regressions/oracle.txt").run(&files, |(puzzle, limit, careless, choices)| {
            let file = grow::file(puzzle, limit, careless, &choices);
            proved.set(proved.get() + u32::from(compare(&file)?));
            Ok(())
        });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert!((FILES / 5..FILES * 4 / 5).contains(&proved.get()), "{} of {FILES} are proved", proved.get());
}

#[test]
fn the_verifier_agrees_on_weighings() {
    agree_on(weighings());
}

#[test]
fn the_verifier_agrees_on_hurkles() {
    agree_on(hurkles());
}
