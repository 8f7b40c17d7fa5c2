//! The laws of the traits, held for every kind on its starter and on a few harder puzzles.

use std::path::Path;

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::diagnostic::Code;
use oddball_base::document::Value;
use oddball_base::limits;
use oddball_base::source::Source;
use oddball_base::yaml;
use oddball_kinds::Kind;
use oddball_kinds::{
    custom::Custom, hurkle::Hurkle, logic::Logic, mastermind::Mastermind, table::Table, weighing::Weighing,
    wordle::Wordle,
};
use oddball_rules::strategy::{Action, Rule, Strategy};
use oddball_rules::{
    Case, Ending, Judgement, Outcome, Question, Rules, Settings, Situation, Step, partition,
};
use oddball_search::{AnyPuzzle, BLOCK, Goal, Guessable, Lanes, Limits, Meter, NEVER, Searchable, Vary};

use crate::verify::verify;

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

fn outcome(puzzle: &dyn AnyPuzzle, question: &Question, case: Case) -> Outcome {
    partition(puzzle, Situation { cases: &[case], path: &[] }, question).unwrap()[0].0
}

fn endings_solve_and_read_back(puzzle: &dyn AnyPuzzle) {
    for case in 0..puzzle.cases() {
        assert_eq!(puzzle.case(&puzzle.show_case(case)), Ok(case));
        let class =
            (0..puzzle.cases()).filter(|&other| puzzle.class(other) == puzzle.class(case)).collect_vec();
        match puzzle.ending(case) {
            Ending::Guess(guess) => {
                let hit =
                    (0..puzzle.cases()).filter(|&other| Some(outcome(puzzle, &guess, other)) == puzzle.hit());
                assert_eq!(hit.collect_vec(), class);
            }
            Ending::Name(answer) => {
                let terms = puzzle.show_answer(&answer).iter().map(|term| Value::typed(term)).collect_vec();
                let list = Value {
                    shape: oddball_base::document::Shape::List(terms.clone().into()),
                    ..Value::typed("")
                };
                assert!(puzzle.answer(if terms.len() == 1 { &terms[0] } else { &list }).unwrap() == answer);
                assert!(class.iter().all(|&other| matches!(
                    puzzle.judge(&answer, other),
                    Judgement::True | Judgement::TrueIfExact
                )));
            }
        }
    }
}

fn questions_split_and_read_back(puzzle: &dyn AnyPuzzle) {
    let (cases, rng, meter) =
        ((0..puzzle.cases()).collect_vec(), &mut Rng::with_seed(1), Meter::of_work(u64::MAX));
    if puzzle.settled(Situation { cases: &cases, path: &[] }) {
        return;
    }
    let (start, searcher) = (
        Situation { cases: &cases, path: &[] },
        puzzle.searcher(oddball_search::SMALL_MEMORY, &meter).unwrap(),
    );
    let openings = searcher.openings(start, 20, &meter);
    let nudges = openings.iter().filter_map(|question| puzzle.nudge(question, rng)).collect_vec();
    assert!(!openings.is_empty());
    for question in openings.iter().chain(&nudges) {
        assert!(puzzle.question(&Value::typed(&puzzle.show_question(question))).unwrap() == *question);
        let parts = partition(puzzle, start, question).unwrap();
        assert!(
            parts.iter().filter(|(outcome, _)| Some(*outcome) != puzzle.hit()).count()
                <= puzzle.branching() as usize
        );
        for (outcome, part) in &parts {
            assert_eq!(
                puzzle.outcomes(Some(question), &puzzle.show_outcome(question, *outcome)),
                Ok(vec![*outcome])
            );
            if let Some((reversed, swap)) = puzzle.reversed(question) {
                assert!(
                    partition(puzzle, start, &reversed).unwrap().contains(&(swap(*outcome), part.clone()))
                );
            }
            paths_without_history_change_nothing(puzzle, &[(question.clone(), *outcome)], part, &openings);
        }
        if let Some(relabelling) = puzzle.relabelling(rng) {
            let sizes = parts
                .iter()
                .map(|(outcome, part)| ((relabelling.outcome)(outcome), part.len()))
                .sorted_unstable();
            let renamed = partition(puzzle, start, &(relabelling.question)(question)).unwrap();
            assert!(sizes.eq(renamed.iter().map(|(outcome, part)| (*outcome, part.len()))));
        }
    }
    // Nothing comes under a lower bound, though something is found without a budget.
    let search = |budget| searcher.search(start, Limits::ANY, Goal::Best, budget, &meter).tree.is_some();
    assert_eq!([search(searcher.bound(start, Limits::ANY)), search(NEVER)], [false, true]);
}

fn paths_without_history_change_nothing(
    puzzle: &dyn AnyPuzzle,
    path: &[Step],
    cases: &[Case],
    questions: &[Question],
) {
    let [with, without] = [path, &[]].map(|path| Situation { cases, path });
    if puzzle.history(with).is_none() {
        assert_eq!(puzzle.weight(with), puzzle.weight(without));
        for question in questions.iter().take(3) {
            let asking =
                |at: Situation| (partition(puzzle, at, question).ok(), puzzle.cost(at.path, question));
            assert_eq!(
                (asking(with), puzzle.objection(Situation { cases: &[], path }, question)),
                (asking(without), None)
            );
        }
    }
}

fn hold<K: Kind>(settings: &[&str]) -> Vec<K> {
    let puzzles = puzzles::<K>(settings);
    for puzzle in &puzzles {
        endings_solve_and_read_back(puzzle);
        questions_split_and_read_back(puzzle);
    }
    puzzles
}

/// The vectorised table and the bit sets agree with the plain rules that the verifier uses.
fn tables_agree<K: Guessable + Vary>(puzzle: &K) {
    let mut row = vec![0u16; (puzzle.guesses() as usize).next_multiple_of(BLOCK)];
    for case in 0..puzzle.cases() {
        puzzle.tabulate(case, Lanes::Words(&mut row));
        assert!(
            (0..puzzle.guesses())
                .all(|guess| u32::from(row[guess as usize]) == outcome(puzzle, &guess.into(), case))
        );
        let guess = case * 7 % puzzle.guesses();
        let (step, mut legal) = (
            (Question::from(guess), outcome(puzzle, &guess.into(), case)),
            vec![u64::MAX; row.len().div_ceil(64)],
        );
        puzzle.narrow(guess, step.1, &mut legal);
        let is_legal = |next: u32| legal[next as usize / 64] >> (next % 64) & 1 == 1;
        assert!((0..puzzle.guesses()).all(|next| {
            is_legal(next)
                == puzzle
                    .objection(Situation { cases: &[], path: std::slice::from_ref(&step) }, &next.into())
                    .is_none()
        }));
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

/// Certificates trust the short list. Each weighing must split like one of it, after some renaming of the balls that
/// leaves the labelled cases as they are.
#[test]
fn each_weighing_is_like_one_that_is_listed() {
    let (rng, meter) = (&mut Rng::with_seed(1), Meter::of_work(u64::MAX));
    for puzzle in puzzles::<Weighing>(&[
        "balls: 5, spares: 1, maybe_none: true",
        "balls: 6, odd: light",
        "balls: 5, spares: 1, count: 2, odd: heavy",
    ]) {
        let (all, balls) = (puzzle.list_questions(&meter).unwrap(), 6);
        let pieces =
            (0..puzzle.cases()).map(|case| match oddball_rules::Notation::case_piece(&puzzle, case) {
                Some(oddball_rules::Piece::Odd { heavy, light }) => [heavy, light],
                _ => unreachable!(),
            });
        let pieces = pieces.collect_vec();
        for round in 0..12 {
            let cases = (0..puzzle.cases()).filter(|_| rng.u8(..8) >= round % 6).collect_vec();
            let labels = cases.iter().map(|_| u32::from(round >= 6 && rng.u8(..4) == 0)).collect_vec();
            let renamed = |cases: &[Case], names: &[u32]| {
                let piece = |case: Case| {
                    pieces[case as usize]
                        .clone()
                        .map(|balls| balls.iter().map(|&ball| names[ball as usize]).sorted().collect_vec())
                };
                cases.iter().map(|&case| piece(case)).collect_vec()
            };
            let (same, labelled) = (Vec::from_iter(0..balls), |names: &[u32]| {
                renamed(&cases, names).into_iter().zip(&labels).sorted().collect_vec()
            });
            let symmetries = (0..balls)
                .permutations(balls as usize)
                .filter(|names| labelled(names) == labelled(&same))
                .collect_vec();
            let split = |question: &Question, names: &[u32]| {
                let parts = partition(&puzzle, Situation { cases: &cases, path: &[] }, question).unwrap();
                parts
                    .iter()
                    .map(|(_, part)| renamed(part, names).into_iter().sorted().collect_vec())
                    .sorted()
                    .collect_vec()
            };
            let listed = puzzle.list_unlike(&cases, &labels).unwrap().unwrap();
            let reached: std::collections::BTreeSet<_> = listed
                .iter()
                .cartesian_product(&symmetries)
                .map(|(question, names)| split(question, names))
                .collect();
            assert!(
                all.iter()
                    .map(|question| split(question, &same))
                    .all(|parts| parts.len() < 2 || reached.contains(&parts)),
                "{cases:?} {labels:?}"
            );
        }
    }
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
    hold::<Table>(&[
        r#"csv: "n,a,b\nx,1/2,else\ny,2,else\ntodo,3,\nx,3,no\n", either: /, ties: group, literal: all"#,
        r#"csv: "n,a,b,c\nx,1..3,?,p is q\ny,2,u,r\nz,> 2,v,r", readings: all, unknown: "?", costs: {a: 2, c: 0}"#,
        r#"csv: "n,a,a is x,c\nx,x,1 V,u/v\ny,y,2 V,w\nz,z,2 V,u", readings: all, either: /, questions: yes-no"#,
        r#"csv: "n,a,b\nx,1,u\ny,2,u\nz,2,v", readings: a, setups: {lid: {cost: 3, for: [a, b]}}"#,
    ]);
}

#[test]
fn custom() {
    hold::<Custom>(&[
        r#"hidden: {s: subsets(range(3))}, questions: {t: {with: {p: subsets(range(3))}, outcome: "[i for i in s if i in p]"}}"#,
        r#"hidden: {c: [no, Mr Green, "it's", todo, 1/2], b: [True, False]}, questions: {c: {outcome: c}, b: {outcome: b}}"#,
        r#"hidden: {x: -2..2, y: 0..1}, answer: x, hit: 0, questions: {at: {with: {g: -3..3}, outcome: (g - x) / (y + 2)}}"#,
    ]);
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
    hold::<Wordle>(&[
        &format!("answers: [{words}], hard: true"),
        "answers: {aaaaab: 2, baaaaa: 0, ababab: 0.5}",
    ])
    .iter()
    .for_each(tables_agree);
}

#[test]
fn verify_counts_its_work_and_stops_at_the_limit() {
    let (puzzle, strategy) =
        (read::<Hurkle>("puzzle: {kind: hurkle}"), Strategy::of(Action::Rule(Rule::Own("halve"))));
    assert_eq!(crate::run::run(&puzzle, &strategy, &|| false).ok().map(|run| run.work), Some(841));
    let wasteful = verify(&puzzle, &strategy, &|_, at, work| {
        *work += limits::OUTCOMES / 2;
        Ok(puzzle.own_rule("halve", at))
    });
    assert_eq!(wasteful.err().map(|error| error.code()), Some(Code::TooLarge));
}

/// The bounds and the symmetry must keep paying: without them this takes many times the work.
#[test]
fn the_search_finishes_within_its_usual_work() {
    let puzzle = read::<Mastermind>("puzzle: {kind: mastermind, pegs: 4, colors: 4}");
    let (cases, meter) = ((0..puzzle.cases()).collect_vec(), Meter::of_work(3_000_000));
    let found = puzzle.searcher(oddball_search::SMALL_MEMORY, &meter).unwrap().search(
        Situation { cases: &cases, path: &[] },
        Limits::ANY,
        Goal::Best,
        906,
        &meter,
    );
    assert!(found.complete && found.tree.is_some());
}
