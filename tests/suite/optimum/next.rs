//! Holds `next` to brute force: the cases left, the ranking with its order, and the review.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fastrand::Rng;
use itertools::Itertools;
use oddball::{NextOptions, Objective};
use proptest::prelude::*;
use serde_json::Value;

use super::REGRESSIONS;
use super::brute::Ranked;
use super::model::{Cases, Model, Path, extended};
use crate::support::{program, runner};

/// Whether the kind gives just one of the questions that a symmetry turns into each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Symmetric {
    Folded,
    Listed,
}

/// A few random steps that miss, with the cases before each and after the last.
fn wander(model: &Model, rng: &mut Rng) -> (Path, Vec<Cases>) {
    let (mut path, mut cases) = (Path::new(), vec![model.all()]);
    for _ in 0..rng.usize(..3) {
        let Some(question) = rng.choice(model.legal(&path)) else { break };
        let parts = model.open_parts(question, cases[path.len()]).collect_vec();
        let Some((outcome, part)) = rng.choice(parts) else { break };
        path = extended(&path, question, outcome);
        cases.push(part);
    }
    (path, cases)
}

fn compare(model: &Model, symmetric: Symmetric, objective: Objective, rng: &mut Rng) -> usize {
    let ((path, cases), limit) = (wander(model, rng), (rng.u8(..4) > 0).then(|| rng.u32(1..6)));
    let (text, now) = (model.file(limit, "todo"), cases[path.len()]);
    let steps = path.iter().flat_map(|(question, outcome)| [&*model.questions[*question].text, outcome]);
    let (steps, program) = (steps.collect_vec(), program(&text));
    let context = format!("\n{text}{steps:?} {objective:?}");
    let next = |top, review, patience: u32| -> Value {
        let (mut options, asked) = (NextOptions::default(), AtomicU32::new(0));
        (options.top, options.review, options.objective, options.threads) =
            (top, review, Some(objective), Some(1));
        let advice = program.next(&steps, &options, || asked.fetch_add(1, Relaxed) >= patience);
        serde_json::from_str(&advice.unwrap_or_else(|error| panic!("{error}{context}")).to_json()).unwrap()
    };
    let unit =
        |cases, objective| if objective == Objective::Mean { model.weight(cases).max(1) as f64 } else { 1.0 };

    let whole = next(10_000, true, u32::MAX);
    let by = if model.weight(now) == 0 { Objective::Worst } else { objective };
    let is_over = model.hit.is_none() && model.share_an_answer(now);
    let mut expected = super::brute::ranking(model, now, &path, limit, by);
    expected.retain(|ranked| !is_over && model.useful(now, &path).contains(&ranked.question));
    assert_eq!(whole["cases"], now.count_ones(), "{context}");
    assert_eq!(
        whole["status"],
        if expected.is_empty() && !is_over { "impossible" } else { "optimal" },
        "{context}"
    );
    let in_time = limit.is_none_or(|limit| path.len() <= limit as usize);
    assert_eq!(
        whole["within_limit"],
        expected.first().map_or(is_over && in_time, |best| !best.is_late),
        "{context}"
    );

    let read = |advice: &Value| {
        let figure = if by == Objective::Mean { "mean" } else { "worst" };
        let ranked = |choice: &Value| Ranked {
            is_late: choice["within_limit"] == false,
            value: (choice[format!("{figure}_cost")].as_f64().or(choice[figure].as_f64()).unwrap()
                * unit(now, by))
            .round() as u64,
            question: model
                .questions
                .iter()
                .position(|question| choice["question"] == *question.text)
                .unwrap(),
        };
        advice["ranking"].as_array().unwrap().iter().map(ranked).collect_vec()
    };
    let found = read(&whole);
    // A tie in the worst case goes to the lower mean, and a tie in the mean to the puzzle's order.
    let mean = |place: usize| {
        let choice = &whole["ranking"][place];
        choice["mean_cost"].as_f64().or(choice["mean"].as_f64()).unwrap_or(0.0)
    };
    let standings =
        found.iter().enumerate().map(|(place, ranked)| (ranked.is_late, ranked.value, mean(place)));
    assert!(standings.is_sorted(), "{}{context}", whole["ranking"]);
    let tie = |ranked: &Ranked| if by == Objective::Mean { model.questions[ranked.question].rank } else { 0 };
    if symmetric == Symmetric::Listed {
        let found =
            if by == Objective::Mean { found.clone() } else { found.iter().copied().sorted().collect() };
        assert_eq!(found, expected, "{context}");
    } else {
        let shape = |ranked: &Ranked| {
            let parts = model.questions[ranked.question].split(now).map(|(_, part)| part.count_ones());
            (ranked.is_late, ranked.value, parts.sorted().collect_vec())
        };
        let shapes = |ranking: &[Ranked]| ranking.iter().map(shape).collect::<BTreeSet<_>>();
        let order = |ranked: &Ranked| (ranked.is_late, ranked.value, tie(ranked));
        assert!(found.iter().all(|ranked| expected.contains(ranked)), "{found:?}{context}");
        assert_eq!(shapes(&found), shapes(&expected), "{context}");
        assert!(found.is_sorted_by_key(order), "{found:?}{context}");
        assert_eq!(found.first().map(order), expected.iter().map(order).min(), "{context}");
    }
    // Cutoffs change nothing, and a search that is stopped claims no more than it knows.
    for (top, patience) in [(1, u32::MAX), (rng.usize(2..6), u32::MAX), (rng.usize(1..4), rng.u32(..300))] {
        let advice = next(top, false, patience);
        if patience == u32::MAX || advice["status"] == "optimal" || advice["status"] == "impossible" {
            let standings = |ranking: &[Ranked]| {
                ranking.iter().map(|ranked| (ranked.is_late, ranked.value, tie(ranked))).collect_vec()
            };
            assert_eq!(
                standings(&read(&advice)),
                standings(&found[..top.min(found.len())]),
                "{top} {patience}{context}"
            );
            assert!(
                read(&advice).iter().all(|ranked| expected.contains(ranked)),
                "{top} {patience}{context}"
            );
        }
        assert!(
            advice["within_limit"].is_null() || advice["within_limit"] == whole["within_limit"],
            "{context}"
        );
    }

    for (taken, (asked, _)) in path.iter().enumerate() {
        let (step, before) = (&whole["review"][taken], cases[taken]);
        let ranking = super::brute::ranking(model, before, &path[..taken].to_vec(), limit, objective);
        let own = ranking.iter().find(|ranked| ranked.question == *asked);
        let was_over = model.hit.is_none() && model.share_an_answer(before);
        let loss = own.map(|own| own.value.saturating_sub(if was_over { 0 } else { ranking[0].value }));
        let found = step["loss"].as_f64().map(|loss| (loss * unit(before, objective)).round() as u64);
        assert_eq!(
            (found, &step["cases"]),
            (loss, &cases[taken + 1].count_ones().into()),
            "{taken}{context}"
        );
    }
    found.len()
}

pub fn agrees_on(puzzles: impl Strategy<Value: Into<Model>>, symmetric: Symmetric) {
    const FILES: u32 = 150;
    let ranked = AtomicU32::new(0);
    let result = runner(FILES, REGRESSIONS).run(&(puzzles, any::<u64>().no_shrink()), |(puzzle, seed)| {
        let (model, rng) = (puzzle.into(), &mut Rng::with_seed(seed));
        for objective in [Objective::Worst, Objective::Mean] {
            ranked.fetch_add(u32::from(compare(&model, symmetric, objective, rng) > 1), Relaxed);
        }
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert!(ranked.load(Relaxed) > FILES / 4, "only {ranked:?} had questions to rank");
}
