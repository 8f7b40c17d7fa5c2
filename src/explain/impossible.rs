//! Why no strategy exists, in the simplest terms that are true.

use itertools::Itertools;
use oddball_base::text::{counted, grouped, plural, quote, with_more};
use oddball_certify::{Measure, State};
use oddball_rules::{Case, Forks, Situation};
use oddball_search::proof::Prover;
use oddball_search::{Meter, Searchable, confined};
use unicode_width::UnicodeWidthStr;

use super::argument::{Argument, Part, Row, beyond};

const ROWS: usize = 12;
const PARTS: usize = 6;

/// `cases` have several answers, and every question gives them all one outcome.
pub fn inseparable(puzzle: &dyn Searchable, cases: &[Case]) -> String {
    let names = cases
        .iter()
        .unique_by(|&&case| puzzle.class(case))
        .map(|&case| quote(puzzle.show_case(case)))
        .collect_vec();
    if names.len() < 2 || !puzzle.laws().countable {
        let names = puzzle.list_cases(cases);
        return format!("no {} separates {names}, and no one ending suits them all", puzzle.step());
    }
    let others = with_more(names[1..].iter().take(5).join(", "), names.len().saturating_sub(6));
    format!("no {} separates {} from {others}", puzzle.step(), names[0])
}

/// How many endings some unsettled cases are sure to need, and the words to put first if they have more answers.
fn apart(puzzle: &dyn Searchable, cases: &[Case]) -> (u64, &'static str) {
    let answers = puzzle.answers(cases);
    if !puzzle.laws().countable {
        return (cases.len() as u64, "");
    }
    let apart = puzzle.answers_apart(cases).max(2).min(answers);
    (apart as u64, if apart < answers { "at least " } else { "" })
}

/// A search has shown that no fixed plan keeps to `limit`; without one, that the rules allow none.
pub fn no_plan(puzzle: &dyn Searchable, limit: Option<u32>) -> String {
    let Some(limit) = limit else { return "the rules forbid every plan that would tell enough".to_owned() };
    let (answers, at_least) = apart(puzzle, &Vec::from_iter(0..puzzle.cases()));
    let (steps, capacity) = (counted(limit, puzzle.step()), puzzle.capacity(limit.min(64)));
    let why = match puzzle.hit() {
        None if answers > capacity => format!("{steps} can tell apart at most {}", grouped(capacity)),
        _ => format!("a complete search shows that no fixed plan finishes in {steps}"),
    };
    format!("the puzzle has {at_least}{}, and {why}", counted(answers, "answer"))
}

/// The first step of the certificate that `steps` do not suffice, if that is found with so much work.
fn argued(puzzle: &dyn Searchable, at: Situation, steps: u32, meter: &Meter, work: u64) -> Option<Vec<Row>> {
    let (meter, (within, at_least)) = (&meter.rationed(work), beyond(puzzle, Some(steps)));
    let state = State { cases: at.cases.to_vec(), path: at.path.to_vec(), within };
    let mut prover = Prover::new(puzzle, Measure::Worst, meter);
    prover.prove(&state, at_least).ok().filter(|&holds| holds)?;
    Some(Argument::of(puzzle, &prover.proof, &state, at_least, meter).ok()?.rows)
        .filter(|rows| !rows.is_empty())
}

/// In a line, why so many steps do not suffice, though the answers are few enough for them.
pub fn not_fewer(puzzle: &dyn Searchable, start: Situation, steps: u32, meter: &Meter) -> String {
    if !puzzle.laws().countable {
        let scope = confined(puzzle.scope());
        return format!(
            "a complete search shows that {} cannot finish{scope}",
            counted(steps, puzzle.step())
        );
    }
    let fewer = puzzle.capacity(steps.saturating_sub(1).min(64));
    let is_small = start.cases.len() <= 100 && puzzle.forks() == Forks::Never;
    let rows = is_small.then(|| argued(puzzle, start, steps, meter, 2_000_000)).flatten();
    let (step, scope) = (puzzle.step(), confined(puzzle.scope()));
    let why = match rows.is_some_and(|rows| rows[0].largest() as u64 > fewer) {
        true => format!(
            "every first {step} can leave more than the {fewer} answers that {} more can handle",
            steps - 1
        ),
        false => {
            format!("a complete search shows that every first {step} has a branch that cannot be finished")
        }
    };
    format!(
        "counting alone would allow {}{scope}, but {why};\n`--limit {steps}` shows them",
        counted(steps, step)
    )
}

/// A search has shown that `steps` do not suffice in this situation; without a limit, that no number does.
pub fn over_limit(
    puzzle: &dyn Searchable,
    situation: Situation,
    steps: Option<u32>,
    meter: &Meter,
) -> String {
    let Situation { cases, path } = situation;
    let after =
        path.iter().map(|(question, outcome)| quote(puzzle.show_step(question, *outcome))).join(", then ");
    let (answers, at_least) = apart(puzzle, cases);
    let noun = if answers == cases.len() as u64 { "case" } else { "answer" };
    let left = match path {
        [] => format!("the puzzle has {at_least}{}", counted(answers, noun)),
        _ => format!(
            "after {after}, {at_least}{} {} left",
            counted(answers, noun),
            if answers == 1 { "is" } else { "are" }
        ),
    };
    let Some(steps) = steps else {
        if puzzle.moves() {
            return format!("{left}, and however long one plays, what is hidden can move so as to escape");
        }
        return format!(
            "{left}, and every strategy comes to a point where the rules allow no {} that helps",
            puzzle.step()
        );
    };
    let capacity = puzzle.capacity(steps.min(64));
    let achieve = if puzzle.hit().is_some() { "find" } else { "tell apart" };
    if steps == 0 {
        return format!("{left}, and the limit allows no further {}", puzzle.step());
    }
    if !puzzle.laws().countable {
        return format!("{left}, and {}", not_fewer(puzzle, situation, steps, meter));
    }
    // How much a lie can still do depends on the path, so the number of answers explains only the start.
    if puzzle.forks() == Forks::ByChoice {
        let (steps, scope) = (counted(steps, puzzle.step()), confined(puzzle.scope()));
        return match path {
            [] if answers > capacity => {
                format!("{left}, and with these lies {steps} can tell apart at most {}", grouped(capacity))
            }
            _ => format!(
                "{left}, and a complete search shows that with these lies {steps} cannot finish{scope}"
            ),
        };
    }
    if answers > capacity {
        return format!(
            "{left}, and {} can {achieve} at most {}{}",
            counted(steps, puzzle.step()),
            grouped(capacity),
            puzzle.why_capacity(steps).map(|why| format!(":\n{why}")).unwrap_or_default()
        );
    }

    let rows = argued(puzzle, situation, steps, meter, 1_000_000_000).unwrap_or_default();
    let (next, fewer) = (if path.is_empty() { "first" } else { "next" }, puzzle.capacity(steps.min(64) - 1));
    let (step, after_it) = (puzzle.step(), counted(steps - 1, &format!("more {}", puzzle.step())));
    let conclusion = match rows.first() {
        Some(best) if best.largest() as u64 > fewer => {
            format!(
                "every {next} {step} leaves more than {} on some branch, which is all that {after_it} can {achieve}",
                grouped(fewer)
            )
        }
        _ => format!(
            "a complete search shows that every {next} {step} has a branch that {after_it} cannot finish"
        ),
    };
    let scope = puzzle.scope().map(|scope| confined(Some(scope)) + ",").unwrap_or_default();
    let lead = format!(
        "{left}, within the {} that {} can {achieve};\nyet{scope} {conclusion}",
        grouped(capacity),
        counted(steps, step)
    );
    if rows.is_empty() {
        return lead;
    }
    let cells = rows.iter().take(ROWS).map(|row| {
        let failing = row.hardest();
        let part = |part: &Part| {
            let mark =
                if failing.is_some_and(|failing| failing.outcome == part.outcome) { "✗ " } else { "" };
            format!("{mark}{} {}", puzzle.show_outcome(&row.question, part.outcome), part.answers)
        };
        // Of many branches, the one that fails says enough.
        let parts = match failing.filter(|_| row.parts.len() > PARTS) {
            Some(failing) => {
                format!("{}, and {}", part(failing), counted(row.parts.len() - 1, "other branch"))
            }
            None => row.parts.iter().map(part).join(", "),
        };
        (puzzle.show_question(&row.question), parts)
    });
    let heading = (step.to_owned(), format!("{} on each branch", plural(noun)));
    let cells =
        [heading].into_iter().chain(cells.sorted_by_key(|(question, _)| question.len())).collect_vec();
    let width = cells.iter().map(|(question, _)| question.width()).max().unwrap_or(0);
    let table = cells
        .iter()
        .map(|(question, parts)| format!("\n  {question}{}  {parts}", " ".repeat(width - question.width())))
        .join("");
    let more = rows.len().saturating_sub(ROWS);
    let rest = (more > 0).then(|| {
        format!("\n  ... and {more} more; `oddball next --top N` gives the first N, with what each takes")
    });
    format!("{lead}:{table}{}", rest.unwrap_or_default())
}
