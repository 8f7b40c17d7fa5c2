//! The laws of the traits, held for every kind on its starter and on a few harder puzzles.

use std::path::Path;

use fastrand::Rng;
use itertools::Itertools;

use super::Kind;
use super::{
    hurkle::Hurkle, logic::Logic, mastermind::Mastermind, table::Table, weighing::Weighing, wordle::Wordle,
};
use crate::diagnostic::Code;
use crate::document::Value;
use crate::puzzle::{Ending, Judgement, Puzzle, Settings, Situation, partition};
use crate::search::{self, BLOCK, Clock, Goal, Guessable, NEVER, Room, Searchable};
use crate::source::Source;
use crate::strategy::{Action, Rule, Strategy};
use crate::verify::{Adviser, verify};
use crate::{limits, yaml};

fn read<K: Kind>(text: &str) -> K {
    let source = Source::new("law", text);
    let document = yaml::read(&source).unwrap();
    let puzzle = document.as_map().unwrap().iter().find(|entry| &*entry.key == "puzzle").unwrap();
    let no_files = |_: &Path| Err(std::io::ErrorKind::NotFound.into());
    K::read(&mut Settings::new(
        puzzle.value.as_map().unwrap(),
        K::SETTINGS,
        &source,
        Path::new(""),
        &no_files,
    ))
    .unwrap()
}

fn puzzles<K: Kind>(settings: &[&str]) -> Vec<K> {
    settings
        .iter()
        .map(|settings| read(&format!("puzzle: {{{settings}}}")))
        .chain([read(K::STARTER)])
        .collect()
}

fn endings_solve_and_read_back<K: Kind>(puzzle: &K) {
    for case in 0..puzzle.cases() {
        assert_eq!(puzzle.case(&puzzle.show_case(case)), Ok(case));
        let class =
            (0..puzzle.cases()).filter(|&other| puzzle.class(other) == puzzle.class(case)).collect_vec();
        match puzzle.ending(case) {
            Ending::Guess(guess) => {
                let hit =
                    (0..puzzle.cases()).filter(|&other| Some(puzzle.outcome(&guess, other)) == puzzle.hit());
                assert_eq!((hit.collect_vec(), class), (vec![case], vec![case]));
            }
            Ending::Name(answer) => {
                let terms = puzzle.show_answer(&answer).iter().map(|term| Value::typed(term)).collect_vec();
                let list =
                    Value { shape: crate::document::Shape::List(terms.clone().into()), ..Value::typed("") };
                assert!(puzzle.answer(if terms.len() == 1 { &terms[0] } else { &list }).unwrap() == answer);
                assert!(class.iter().all(|&other| matches!(
                    puzzle.judge(&answer, other),
                    Judgement::True | Judgement::TrueIfAlone
                )));
            }
        }
    }
}

fn questions_split_and_read_back<K: Kind>(puzzle: &K) {
    let (cases, rng, clock) =
        ((0..puzzle.cases()).collect_vec(), &mut Rng::with_seed(1), Clock::of_work(u64::MAX));
    if puzzle.settled(&cases) {
        return;
    }
    let (start, searcher) = (Situation { cases: &cases, path: &[] }, puzzle.searcher(search::SMALL_MEMORY));
    let openings = searcher.openings(start, 20, &clock);
    let nudges = openings.iter().filter_map(|question| puzzle.nudge(question, rng)).collect_vec();
    assert!(!openings.is_empty());
    for question in openings.iter().chain(&nudges) {
        assert!(puzzle.question(&Value::typed(&puzzle.show_question(question))).unwrap() == *question);
        let parts = partition(puzzle, question, &cases);
        assert!(
            parts.iter().filter(|(outcome, _)| Some(*outcome) != puzzle.hit()).count()
                <= puzzle.branching() as usize
        );
        for (outcome, part) in &parts {
            assert_eq!(
                puzzle.outcomes(Some(question), &puzzle.show_outcome(question, *outcome)),
                Ok(vec![*outcome])
            );
            let opposite = puzzle.opposite(*outcome).unwrap_or(*outcome);
            assert!(
                puzzle
                    .reversed(question)
                    .is_none_or(|reversed| puzzle.outcome(&reversed, part[0]) == opposite)
            );
        }
        if let Some(relabelling) = puzzle.relabelling(rng) {
            let sizes =
                parts.iter().map(|(outcome, part)| ((relabelling.outcome)(outcome), part.len())).sorted();
            let renamed = partition(puzzle, &(relabelling.question)(question), &cases);
            assert!(sizes.eq(renamed.iter().map(|(outcome, part)| (*outcome, part.len()))));
        }
    }
    // Nothing comes under a lower bound, though something is found without a budget.
    let search = |budget| searcher.search(start, Room::ANY, Goal::Best, budget, &clock).tree.is_some();
    assert_eq!([search(searcher.floor(start, Room::ANY)), search(NEVER)], [false, true]);
}

fn hold<K: Kind>(settings: &[&str]) -> Vec<K> {
    let puzzles = puzzles::<K>(settings);
    puzzles.iter().for_each(endings_solve_and_read_back);
    puzzles.iter().for_each(questions_split_and_read_back);
    puzzles
}

/// The vectorised table and the bit sets agree with the plain rules that the verifier uses.
fn tables_agree<K: Guessable>(puzzle: &K) {
    let mut row = vec![0u16; (puzzle.guesses() as usize).next_multiple_of(BLOCK)];
    for case in 0..puzzle.cases() {
        puzzle.tabulate(case, &mut row);
        assert!(
            (0..puzzle.guesses()).all(|guess| u32::from(row[guess as usize]) == puzzle.outcome(&guess, case))
        );
        let guess = case * 7 % puzzle.guesses();
        let (step, mut legal) =
            ((guess, puzzle.outcome(&guess, case)), vec![u64::MAX; row.len().div_ceil(64)]);
        puzzle.narrow(step.0, step.1, &mut legal);
        let is_legal = |next: u32| legal[next as usize / 64] >> (next % 64) & 1 == 1;
        assert!(
            (0..puzzle.guesses()).all(|next| is_legal(next) == puzzle.objection(&[step], &next).is_none())
        );
    }
}

#[test]
fn weighing() {
    hold::<Weighing>(&[
        "balls: 30",
        "balls: A-L, identify: direction, maybe_none: true",
        "balls: 6, count: 2, odd: light, identify: direction, maybe_none: true",
        "balls: A-M, identify: ball, maybe_none: true",
        "balls: 6, count: 2, odd: light, spares: [S]",
    ]);
}

#[test]
fn hurkle() {
    hold::<Hurkle>(&["size: 9x4, first: -2, origin: southwest"]);
}

#[test]
fn logic() {
    hold::<Logic>(&[
        "categories: {n: [A, no, b c], x: [1, 2, 3], y: {1: 2, z: 1}}",
        "categories: {n: 1-3, x: [a, b, c]}, find: [b]",
    ]);
}

#[test]
fn table() {
    hold::<Table>(&[r#"csv: "n,a,b\nx,1/2,else\ny,2,else\ntodo,3,\nx,3,no\n", either: /, ties: group"#]);
}

#[test]
fn mastermind() {
    hold::<Mastermind>(&["pegs: 3, colors: 5, repeats: false", "pegs: 5, colors: 2", "pegs: 1"])
        .iter()
        .for_each(tables_agree);
}

#[test]
fn wordle() {
    let words =
        itertools::repeat_n("aéc".chars(), 4).multi_cartesian_product().map(String::from_iter).join(", ");
    hold::<Wordle>(&[&format!("answers: [{words}], hard: true"), "answers: [aaaaab, baaaaa, ababab]"])
        .iter()
        .for_each(tables_agree);
}

#[test]
fn verify_counts_its_work_and_stops_at_the_limit() {
    let (puzzle, strategy) =
        (read::<Hurkle>("puzzle: {kind: hurkle}"), Strategy::of(Action::Rule(Rule::Halve)));
    assert_eq!(search::run(&puzzle, &strategy, &|| false).ok().map(|run| run.work), Some(841));
    let wasteful: Adviser<Hurkle> = &|puzzle, rule, situation, work| {
        *work += limits::OUTCOMES / 2;
        search::advise(puzzle, rule, situation, work, &|| false)
    };
    assert_eq!(verify(&puzzle, &strategy, wasteful).err().map(|error| error.code()), Some(Code::TooLarge));
}

/// The bounds and the symmetry must keep paying: without them this takes many times the work.
#[test]
fn the_search_finishes_within_its_usual_work() {
    let puzzle = read::<Mastermind>("puzzle: {kind: mastermind, pegs: 4, colors: 4}");
    let (cases, clock) = ((0..puzzle.cases()).collect_vec(), Clock::of_work(3_000_000));
    let found = puzzle.searcher(search::SMALL_MEMORY).search(
        Situation { cases: &cases, path: &[] },
        Room::ANY,
        Goal::Best,
        906,
        &clock,
    );
    assert!(found.complete && found.tree.is_some());
}
