//! Holds the clue parser, the SAT encoding and the audit to brute force.

mod amounts;
mod examples;
pub mod model;

use std::cell::RefCell;

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Sandbox, program, runner};
use model::{CATEGORIES, Grid, Puzzle, count};

fn list<T: serde::de::DeserializeOwned>(value: &Value) -> Vec<T> {
    serde_json::from_value(value.clone()).unwrap()
}

/// Compares the two on one puzzle, and gives the number of solutions.
fn compare(sandbox: &Sandbox, puzzle: &Puzzle) -> usize {
    let text = format!("puzzle: {}", puzzle.text(&[]));
    let (grids, solutions) = (puzzle.grids(), puzzle.solutions());
    assert_eq!(program(&text).check().cases() as usize, solutions.len(), "{text}");
    let ran = sandbox.feed("clues - --json --all", &text);
    let audit = ran.json();
    assert_eq!(ran.status, i32::from(solutions.len() != 1), "{text}");
    assert_eq!((&audit["count"], &audit["complete"]), (&json!(solutions.len()), &json!(true)), "{text}");

    let rows = |rows: &Vec<Value>| {
        rows.iter().map(|row| CATEGORIES.map(|key| row[key].as_str().unwrap()).join(",")).join(";")
    };
    let expected = solutions.iter().map(|grid| grid.iter().map(|row| row.join(",")).join(";"));
    assert!(list(&audit["solutions"]).iter().map(rows).sorted().eq(expected.sorted()), "{text}");

    for (key, verb, holders) in [("forced", "is", 1), ("excluded", "is not", 0)] {
        let always = |&(a, b): &_| solutions.iter().map(|grid| count(grid, a, b)).dedup().eq([holders]);
        let facts = puzzle.facts().into_iter().filter(always).map(|(a, b)| format!("{a} {verb} {b}"));
        assert_eq!(audit[key], facts.collect::<Value>(), "{text}");
    }

    let left_without = |clues: &[usize], dropped: usize| {
        let fits = |grid: &&Grid| clues.iter().all(|&clue| clue == dropped || puzzle.clues[clue - 1].1(grid));
        grids.iter().filter(fits).count()
    };
    let all = (1..=puzzle.clues.len()).collect_vec();
    let redundant = all.iter().copied().filter(|&clue| left_without(&all, clue) == solutions.len());
    assert_eq!(audit["redundant"], redundant.collect::<Value>(), "{text}");

    let conflict = list(&audit["conflict"]);
    assert_eq!(left_without(&conflict, 0) == 0, solutions.is_empty(), "{text}");
    assert!(conflict.iter().all(|&clue| solutions.is_empty() && left_without(&conflict, clue) > 0), "{text}");

    let suggested: Vec<String> = list(&audit["suggested"]);
    let holds = |fact: &String, grid: &Grid| {
        let (a, b) = fact.split_once(" is not ").or(fact.split_once(" is ")).unwrap();
        grid.iter().any(|row| row.contains(&a) && row.contains(&b)) != fact.contains(" is not ")
    };
    let left = solutions.iter().filter(|grid| suggested.iter().all(|fact| holds(fact, grid))).count();
    assert_eq!((left, suggested.is_empty()), (solutions.len().min(1), solutions.len() < 2), "{text}");
    solutions.len()
}

#[test]
fn the_audit_agrees_with_brute_force() {
    let (sandbox, counts) = (Sandbox::new(), RefCell::new(Vec::new()));
    let puzzles = (any::<u64>().no_shrink(), 3..=4usize, 1..=4usize);
    let result = runner(160, "proptest-regressions/logic.txt").run(&puzzles, |(seed, size, clues)| {
        let solutions = compare(&sandbox, &Puzzle::random(&mut Rng::with_seed(seed), size, clues));
        counts.borrow_mut().push(solutions);
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    // Beyond 128 solutions, the enumeration splits them into regions.
    for range in [0..=0, 1..=1, 2..=128, 129..=576] {
        assert!(counts.borrow().iter().any(|count| range.contains(count)), "no count in {range:?}");
    }
}

#[test]
fn facts_are_exact_beyond_the_counting_cap() {
    // `Bo is 1` holds only where Cy is the last of all, which the solutions counted need not show.
    let text =
        "puzzle: {kind: logic, categories: {name: [Ann, Bo, Cy, Di, Ed, Flo, Gus], n: 1-7, x: p-v, y: h-n},
        clues: [Ann is p, p is 7, if Bo is 1 then Cy is v and Cy is n and Cy is 6, Di is not h]}";
    let audit = Sandbox::new().feed("clues - --json", text).json();
    assert_eq!((&audit["count"], &audit["complete"]), (&json!(20_000), &json!(false)));
    assert_eq!(audit["forced"], json!(["Ann is 7", "Ann is p"]));
    // Each forced fact rules out the 12 others in its row and column.
    assert_eq!(list::<String>(&audit["excluded"]).len(), 2 * 12 + 1);
    let mended =
        text.replace("clues: [", &format!("clues: [{}, ", list::<String>(&audit["suggested"]).join(", ")));
    assert_eq!(program(&mended).check().cases(), 1);
}
