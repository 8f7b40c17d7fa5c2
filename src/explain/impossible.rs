//! Why no strategy exists, in the simplest terms that are true.

use std::cmp::Reverse;

use itertools::Itertools;
use oddball_base::text::{counted, grouped, plural, quote, with_more};
use oddball_rules::{Case, Forks, Outcome, Question, Situation, partition};
use oddball_search::{Limits, Meter, Searchable, Searcher, confined};
use unicode_width::UnicodeWidthStr;

const ROWS: usize = 12;
const PARTS: usize = 6;

/// `cases` have several answers, and every question gives them all one outcome.
pub fn inseparable(puzzle: &dyn Searchable, cases: &[Case]) -> String {
    let names = cases
        .iter()
        .unique_by(|&&case| puzzle.class(case))
        .map(|&case| quote(puzzle.show_case(case)))
        .collect_vec();
    let others = with_more(names[1..].iter().take(5).join(", "), names.len().saturating_sub(6));
    format!("no {} separates {} from {others}", puzzle.step(), names[0])
}

/// How many endings some unsettled cases are sure to need, and the words to put first if they have more answers.
fn apart(puzzle: &dyn Searchable, cases: &[Case]) -> (u64, &'static str) {
    let answers = puzzle.answers(cases);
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

/// In a line, why so many steps do not suffice, though the answers are few enough for them.
pub fn not_fewer(
    puzzle: &dyn Searchable,
    searcher: &dyn Searcher,
    start: Situation,
    steps: u32,
    meter: &Meter,
) -> String {
    const MOST: usize = 2000;
    let (meter, fewer) = (&meter.rationed(2_000_000), puzzle.capacity(steps.saturating_sub(1).min(64)));
    let leaves_more = |question: &Question| {
        let parts = partition(puzzle, start, question).unwrap_or_default().into_iter();
        parts
            .filter(|part| Some(part.0) != puzzle.hit())
            .any(|(_, part)| puzzle.answers_apart(&part) as u64 > fewer)
    };
    let openings = (start.cases.len() <= 100 && puzzle.forks() == Forks::Never)
        .then(|| searcher.openings(start, MOST, meter));
    let is_seen =
        |all: Vec<Question>| all.len() < MOST && !meter.has_run_out() && all.iter().all(leaves_more);
    let (step, scope) = (puzzle.step(), confined(puzzle.scope()));
    let why = match openings.is_some_and(is_seen) {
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
    searcher: &dyn Searcher,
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

    let most = (50_000_000 / cases.len()).min(20_000);
    let meter = meter.rationed(2_000_000_000);
    let openings = searcher.openings(situation, most, &meter);
    let all_seen = openings.len() < most && !meter.has_run_out();
    let sizes = |question: &Question| {
        let parts = partition(puzzle, situation, question)
            .unwrap_or_default()
            .into_iter()
            .filter(|(outcome, _)| Some(*outcome) != puzzle.hit());
        parts.map(|(outcome, part)| (outcome, puzzle.answers_apart(&part) as u64)).collect_vec()
    };
    let largest = |sizes: &[(u32, u64)]| sizes.iter().map(|&(_, size)| size).max().unwrap_or(0);
    let rows = openings
        .iter()
        .map(|question| (question, sizes(question)))
        .sorted_by_key(|(_, sizes)| largest(sizes));
    let rows = rows
        .unique_by(|(_, sizes)| sizes.iter().map(|&(_, size)| size).sorted_unstable().collect_vec())
        .collect_vec();

    let (next, fewer) = (if path.is_empty() { "first" } else { "next" }, puzzle.capacity(steps.min(64) - 1));
    let (step, after_it) = (puzzle.step(), counted(steps - 1, &format!("more {}", puzzle.step())));
    let conclusion = match rows.first() {
        Some((_, best)) if all_seen && largest(best) > fewer => {
            format!(
                "every {next} {step} leaves more than {} on some branch, which is all that {after_it} can {achieve}",
                grouped(fewer)
            )
        }
        _ => format!(
            "a complete search shows that every {next} {step} has a branch that {after_it} cannot finish"
        ),
    };
    let cannot_finish = |question: &Question, outcome| {
        let parts = partition(puzzle, situation, question).unwrap_or_default();
        let (path, limits) =
            (&[path, &[(question.clone(), outcome)]].concat(), Limits::within(Some(steps), 1));
        let at = parts.iter().find(|part| part.0 == outcome).map(|(_, cases)| Situation { cases, path });
        at.is_some_and(|at| {
            !puzzle.settled(at) && matches!(searcher.first_question(at, limits, &meter), Ok(None))
        })
    };
    let cells = rows.iter().take(ROWS).map(|(question, sizes)| {
        let fails = |&&(outcome, size): &&(Outcome, u64)| size > fewer || cannot_finish(question, outcome);
        let failing = sizes.iter().sorted_by_key(|part| Reverse(part.1)).find(fails);
        let part = |part: &(Outcome, u64)| {
            format!(
                "{}{} {}",
                if Some(part) == failing { "✗ " } else { "" },
                puzzle.show_outcome(question, part.0),
                part.1
            )
        };
        // Of many branches, the one that fails says enough.
        let parts = match failing.filter(|_| sizes.len() > PARTS) {
            Some(failing) => format!("{}, and {}", part(failing), counted(sizes.len() - 1, "other branch")),
            None => sizes.iter().map(part).join(", "),
        };
        (puzzle.show_question(question), parts)
    });
    let heading = (step.to_owned(), format!("{} on each branch", plural(noun)));
    let cells =
        [heading].into_iter().chain(cells.sorted_by_key(|(question, _)| question.len())).collect_vec();
    let width = cells.iter().map(|(question, _)| question.width()).max().unwrap_or(0);
    let table = cells
        .iter()
        .map(|(question, parts)| format!("\n  {question}{}  {parts}", " ".repeat(width - question.width())))
        .join("");
    let scope = puzzle.scope().map(|scope| confined(Some(scope)) + ",").unwrap_or_default();
    let rest = if rows.len() > ROWS || !all_seen {
        "\n  ... and others; `oddball next --top N` gives the first N, with what each takes"
    } else {
        ""
    };
    format!(
        "{left}, within the {} that {} can {achieve};\nyet{scope} {conclusion}:{table}{rest}",
        grouped(capacity),
        counted(steps, step)
    )
}
