//! Repairs, prerequisites, and targets that move.

mod machines;
mod workshop;

use oddball::{NextOptions, Objective, SolveOptions, Status, Verdict};

use crate::support::{Sandbox, program, seeds};

/// The least worst case, and the least mean or total. They are infinite if there is no strategy.
type Optimum = [f64; 2];

/// Holds the searches of a puzzle to the `optimum`, if that is known, and says whether there is a strategy.
fn compare(puzzle: &str, limit: Option<u32>, optimum: Option<Optimum>, has_mean: bool) -> bool {
    let text = &format!("{puzzle}limit: {}\n", limit.map_or("none".to_owned(), |limit| limit.to_string()));
    let objectives =
        [Objective::Worst, Objective::Mean].into_iter().enumerate().take(1 + usize::from(has_mean));
    objectives.fold(false, |_, (index, objective)| {
        let (mut options, mut advising) = (SolveOptions::default(), NextOptions::default());
        (options.objective, options.threads, advising.objective, advising.threads) =
            (Some(objective), Some(1), Some(objective), Some(1));
        let solution =
            program(text).solve(&options, || false).unwrap_or_else(|error| panic!("{error}\n{text}"));
        crate::certificates::hold(text, &solution);
        let advice =
            program(text).next(&[], &advising, || false).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let advice: serde_json::Value = advice.to_json().parse().unwrap();
        let Some(best) = solution.yaml() else {
            assert_eq!(solution.status(), Status::Impossible, "\n{text}");
            assert!(optimum.is_none_or(|optimum| optimum[index].is_infinite()), "{optimum:?}\n{text}");
            assert_eq!(advice["within_limit"], false, "\n{text}");
            return false;
        };
        let report = program(best).check();
        assert_eq!((solution.status(), report.verdict()), (Status::Optimal, Verdict::Proved), "\n{best}");
        let found = [
            report.worst_cost().unwrap_or(report.worst().into()),
            report.mean_cost().or(report.mean()).unwrap(),
        ][index];
        assert!(
            optimum.is_none_or(|optimum| (optimum[index] - found).abs() < 1e-6),
            "{index}: {optimum:?}, not {found}\n{best}"
        );
        let (first, name) = (&advice["ranking"][0], ["worst", "mean"][index]);
        let advised = first[format!("{name}_cost")].as_f64().or(first[name].as_f64()).unwrap_or(0.0);
        assert!((advised - found).abs() < 1e-6, "{index}: {advice}, not {found}\n{best}");
        true
    })
}

#[test]
fn the_bundled_puzzles_take_what_is_published() {
    for (name, least) in [("fox", 6), ("torch", 7), ("three-gods", 3), ("warmer-cooler", 4)] {
        let solved = Sandbox::new().run(&format!("solve strategies/{name}.yaml --fresh --json")).json();
        assert_eq!((&solved["status"], &solved["worst"]), (&"optimal".into(), &least.into()), "{name}");
    }
}

const TWO_PARTS: &str = "puzzle:\n  kind: table\n  repair: cure\n  repair cost: minutes\n  csv: |\n    fault,chance,cure,minutes,fan\n    \
                         board,10,board,35 min,runs\n    valve,90,swap the valve,50 min,runs\n";

#[test]
fn the_likelier_part_is_swapped_first_and_naming_is_not_enough() {
    let solution = program(TWO_PARTS).solve(&SolveOptions::default(), || false).unwrap();
    assert_eq!(solution.report().mean_cost(), Some(53.5));
    let check = |strategy| program(&format!("{TWO_PARTS}strategy: {strategy}")).check().to_string();
    // `board` is both a fault and its repair.
    assert!(check("{do: swap the valve, not fixed: board}").starts_with("warning[useless"));
    assert!(check("{do: board, not fixed: valve}").contains("the answer `valve` leaves 1 case unrepaired"));
}

#[test]
fn slips_in_repairs_and_needs_are_errors_at_their_lines() {
    for (from, to, line, words) in [
        ("swap the valve,50", "board,50", 8, "`board` costs both 35 and 50"),
        ("50 min", "2 h", 8, "not in the unit"),
        ("50 min", "", 8, "`swap the valve` has no cost"),
        ("swap the valve", "?", 8, "names no repair"),
        ("  csv", "  costs: {swap the valv: 3}\n  csv", 5, "neither a column nor a repair"),
        ("  csv", "  last resort: call us\n  csv", 5, "`call us` has no cost"),
        ("  csv", "  needs: {fan: mains}\n  csv", 5, "`mains` is not a test"),
        (
            "  csv",
            "  needs: {fan: do board, board: fan is runs}\n  csv",
            5,
            "`fan` needs `board`, which needs `fan`",
        ),
    ] {
        let error = oddball::Program::parse(&TWO_PARTS.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(words) && error.diagnostics()[0].line() == Some(line), "{error}");
    }
}

#[test]
fn a_procedure_is_played_drawn_and_imported_with_its_repairs() {
    let sandbox = Sandbox::new();
    let played = sandbox.feed("play strategies/boiler.yaml", "E1\non\nnone\nnot fixed\n").stdout;
    assert!(
        played.contains("4. Do: swap the electrode.") && played.contains("Do: swap the board. That fixes it"),
        "{played}"
    );
    for format in ["md", "dot", "mmd"] {
        sandbox.output(&format!("render strategies/boiler.yaml -o chart.{format}"));
        assert!(sandbox.read(&format!("chart.{format}")).contains(" swap the fan"));
        sandbox.output(&format!("import chart.{format} --puzzle strategies/boiler.yaml -o back.yaml"));
        assert_eq!(sandbox.run("check back.yaml --json").json()["mean_cost"], 24.94, "{format}");
    }
}

#[test]
fn a_counterexample_shows_how_the_fox_moves() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "once.yaml",
        "{puzzle: strategies/fox.yaml, strategy: {ask: look 2, empty: {ask: look 3, empty: look 4}}}",
    );
    let report = sandbox.run("check once.yaml").stdout;
    assert!(
        report.contains("fails for `1`, `3`, `5`") && report.contains("1. look 2: empty; it moves to `2`"),
        "{report}"
    );
}

#[test]
fn colors_may_be_words() {
    let text = "{puzzle: {kind: mastermind, pegs: 2, colors: [red, green]}, strategy: {guess: red green, 0b2w: gr, 1b0w: {guess: [Red, red], 0b0w: 'green, g'}}}";
    assert!(program(text).to_yaml(".").unwrap().contains("0b2w: green red"));
    assert_eq!(program(text).check().verdict(), Verdict::Proved);
}
