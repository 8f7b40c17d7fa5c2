//! Holds `--beat`, and shards that share a journal, to the same brute force.

use oddball::Objective;

use super::brute;
use super::model::{Model, Partial};
use crate::support::Sandbox;

pub fn compare(
    sandbox: &Sandbox,
    model: &Model,
    partial: &Partial,
    limit: Option<u32>,
    objective: Objective,
) {
    let text = model.file(limit, &model.print(partial));
    sandbox.write("puzzle.yaml", &text);
    let _ = std::fs::remove_dir_all(sandbox.path("journal"));
    let (name, unit) =
        if objective == Objective::Worst { ("worst", 1) } else { ("mean", model.weight(model.all())) };
    let optimum = brute::optimum(model, partial, limit, objective);
    let least = optimum.unwrap_or(9) as f64 / unit as f64;
    let solve = |flags: &str| {
        let ran =
            sandbox.run(&format!("solve puzzle.yaml --json --threads 2 --minimize {name} {flags}")).json();
        (ran["status"].as_str().unwrap_or("invalid").to_owned(), ran["lower_bound"].as_f64().unwrap_or(0.0))
    };
    let expect = |flags: &str, status: &str| {
        let (found, bound) = solve(flags);
        assert_eq!(found, status, "{name} {flags}\n{text}");
        assert!(
            optimum.is_none() || (bound - least).abs() < 1e-9,
            "{bound}, not {least}: {name} {flags}\n{text}"
        );
    };
    let near =
        |halves: i64| format!("--beat {}/{}", (2 * optimum.unwrap_or(9) as i64 + halves).max(0), 2 * unit);
    let verdict = if optimum.is_some() { "optimal" } else { "impossible" };
    expect(&near(0), "impossible");
    expect(&near(1), verdict);

    // Records made under bounds that are too low must not hide the optimum.
    for flags in
        [format!("--shard 1/1 {}", near(-2)), format!("--shard 1/2 {}", near(0)), "--shard 2/3".to_owned()]
    {
        let (status, bound) = solve(&format!("--journal journal {flags}"));
        assert!(["best-found", "unknown"].contains(&&*status), "{status}: {name} {flags}\n{text}");
        assert!(
            optimum.is_none() || bound <= least + 1e-9,
            "{bound} is above {least}: {name} {flags}\n{text}"
        );
    }
    expect("--journal journal", verdict);
    expect("--journal journal", verdict);
    expect(&format!("--journal journal {}", near(0)), "impossible");
}
