//! What a program outside the crate can do: bring its own puzzle, walk a tree, and read results as values.

use std::fmt;
use std::sync::Mutex;

use oddball::proptest::strategy::{Strategy, ValueTree};
use oddball::{
    Code, Format, Loader, Objective, Program, Puzzle, RenderOptions, SolveOptions, Status, Verdict,
};

use crate::support::{program, repo, runner};

/// Which of some cards was drawn? A question asks whether it is above a mark, and costs the mark.
struct Cards {
    odds: Vec<u64>,
    priced: bool,
}

#[derive(PartialEq)]
struct Card(usize);

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "card {}", self.0)
    }
}

impl Puzzle for Cards {
    type Case = Card;
    type Question = usize;
    type Outcome = bool;
    type Answer = Card;

    fn cases(&self) -> Vec<Card> {
        (1..=self.odds.len()).map(Card).collect()
    }

    fn questions(&self) -> Vec<usize> {
        (1..self.odds.len()).collect()
    }

    fn outcome(&self, mark: &usize, card: &Card) -> bool {
        card.0 > *mark
    }

    fn answer(&self, card: &Card) -> Card {
        Card(card.0)
    }

    fn weight(&self, card: &Card) -> u64 {
        self.odds[card.0 - 1]
    }

    fn cost(&self, mark: &usize) -> u64 {
        if self.priced { *mark as u64 } else { 1 }
    }
}

fn loader() -> Loader<'static> {
    Loader::default().kind("cards", &["odds", "priced"], |settings| {
        let odds = settings.list("odds")?;
        if odds.len() > 52 {
            return Err(settings.reject("odds", "a pack has 52 cards"));
        }
        Ok(Cards { odds, priced: settings.value("priced")?.unwrap_or(false) })
    })
}

/// The least sum of weight times cost for the cards `from..to`, trying every mark.
fn least(odds: &[u64], from: usize, to: usize) -> u64 {
    let weight: u64 = odds[from..to].iter().sum();
    let after = |mark: usize| mark as u64 * weight + least(odds, from, mark) + least(odds, mark, to);
    (from + 1..to).map(after).min().unwrap_or(0)
}

#[test]
fn a_puzzle_of_ones_own_is_solved_written_drawn_and_fuzzed() {
    let odds = [9, 1, 4, 4, 20, 2, 7];
    let text = format!("puzzle: {{kind: cards, odds: {odds:?}, priced: true}}");
    let heard = Mutex::new(Vec::new());
    let listen = |progress| heard.lock().unwrap().push(progress);
    let unsolved = loader().parse(&text).unwrap();
    let solution = unsolved.solve_with_progress(&SolveOptions::default(), || false, listen).unwrap();
    let best = least(&odds, 0, odds.len()) as f64 / 47.0;
    assert_eq!(
        (solution.status(), solution.objective(), solution.scope()),
        (Status::Optimal, Objective::Mean, None)
    );
    assert!((solution.report().mean_cost().unwrap() - best).abs() < 1e-9);
    let heard = heard.into_inner().unwrap();
    assert!(heard.iter().any(|progress| progress.best.is_some()));
    for progress in heard {
        assert!(
            progress.lower_bound <= best + 1e-9 && progress.best.is_none_or(|found| found >= best - 1e-9)
        );
    }

    let solved = loader().parse(solution.yaml().unwrap()).unwrap();
    assert_eq!(solved.check().verdict(), Verdict::Proved);
    for format in [Format::Svg, Format::Dot, Format::Html] {
        let mut options = RenderOptions::default();
        options.format = format;
        assert!(solved.render(&options).unwrap().contains("card 7"));
    }
    let (alternatives, mut runner) = (solved.alternatives().unwrap(), runner(1, ""));
    let verdict = |_| alternatives.new_tree(&mut runner).unwrap().current().report().verdict();
    let verdicts: Vec<_> = (0..60).map(verdict).collect();
    assert!(verdicts.contains(&Verdict::Proved) && verdicts.contains(&Verdict::Refuted));
}

#[test]
fn findings_and_figures_are_values() {
    let text = "puzzle: {kind: cards, odds: [1, 1, 1], priced: true}\nlimit: 2\nstrategy:\n  ask: 1\n  false: card 1\n  \
                true: {ask: 2, false: card 2, true: card 2}";
    let report = loader().parse(text).unwrap().check();
    assert_eq!(report.histogram().collect::<Vec<_>>(), [(1, 1), (2, 1)]);
    assert_eq!((report.limit(), report.counting_bound()), (Some(2), 2));
    assert_eq!((report.worst_cost(), report.mean_cost()), (Some(3.0), None));
    let finding = &report.findings()[0];
    assert_eq!(
        (finding.code(), finding.file(), finding.line()),
        (Code::WrongAnswer, Some("strategy.yaml"), Some(6))
    );
    assert_eq!(finding.cases().collect::<Vec<_>>(), ["card 3"]);
    assert_eq!(finding.path().collect::<Vec<_>>(), [("1", "true"), ("2", "true")]);
    assert!(finding.hints().any(|hint| hint.contains("card 3")));
}

#[test]
fn bad_settings_of_ones_own_kind_are_errors_at_their_line() {
    let too_many = format!("odds: {:?}", [1; 53]);
    let cases = [
        ("odds: [1, x]", "cannot stand here"),
        ("ods: [1]", "ods"),
        (&too_many, "a pack has 52 cards"),
        ("priced: [true, false]", "one value"),
    ];
    for (setting, message) in cases {
        let error = loader().parse(&format!("puzzle:\n  kind: cards\n  {setting}")).unwrap_err();
        let first = &error.diagnostics()[0];
        assert!(first.line() == Some(3) && first.message().contains(message), "{error}");
    }
    let error = loader().parse("puzzle: {kind: cards, odds: [0, 0]}").unwrap_err();
    assert_eq!(error.diagnostics()[0].code(), Code::BadPuzzle);
}

#[test]
fn terms_that_display_alike_are_refused_not_merged() {
    #[derive(PartialEq)]
    struct Rounded(f64);
    impl fmt::Display for Rounded {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            write!(f, "{:.0}", self.0)
        }
    }
    struct Blurred;
    impl Puzzle for Blurred {
        type Case = f64;
        type Question = char;
        type Outcome = char;
        type Answer = Rounded;

        fn cases(&self) -> Vec<f64> {
            vec![1.0, 1.1]
        }
        fn questions(&self) -> Vec<char> {
            Vec::new()
        }
        fn outcome(&self, question: &char, _: &f64) -> char {
            *question
        }
        fn answer(&self, case: &f64) -> Rounded {
            Rounded(*case)
        }
    }
    let loader = Loader::default().kind("blurred", &[], |_| Ok(Blurred));
    let error = loader.parse("{puzzle: {kind: blurred}, strategy: 1}").unwrap_err();
    assert!(error.to_string().contains("two answers of the puzzle display as"), "{error}");
}

#[test]
fn a_walk_follows_outcomes_and_takes_them_back() {
    let kettle = Program::open(repo("strategies/kettle.yaml")).unwrap();
    let mut walk = kettle.walk().unwrap();
    assert!(!walk.back());
    assert_eq!((walk.question().as_deref(), walk.cases().len()), (Some("lamp"), 7));
    assert_eq!(walk.follow("dim").unwrap_err().diagnostics()[0].code(), Code::BadOutcome);
    walk.follow("ON").unwrap();
    assert_eq!(walk.outcomes(), ["latches", "springs back"]);
    walk.follow("latches").unwrap();
    assert_eq!((walk.question(), walk.answer().as_deref()), (None, Some("burnt-out element")));
    assert!(walk.follow("on").is_err() && walk.back());
    assert_eq!(walk.cases().collect::<Vec<_>>(), ["burnt-out element", "scaled thermostat"]);
}

#[test]
fn a_walk_gives_no_answer_that_may_be_wrong() {
    let hasty = program(
        "{puzzle: {kind: weighing, balls: 4, odd: heavy}, strategy: {weigh: 1 vs 2, balance: 3 heavy}}",
    );
    let mut walk = hasty.walk().unwrap();
    walk.follow("balance").unwrap();
    assert_eq!(
        (walk.answer(), walk.failure().map(|finding| finding.code())),
        (None, Some(Code::WrongAnswer))
    );
}

#[test]
fn a_walk_offers_the_hit() {
    let game = Program::open(repo("strategies/hurkle.yaml")).unwrap();
    let mut walk = game.walk().unwrap();
    let guess = walk.question();
    walk.follow("found").unwrap();
    assert_eq!((walk.question(), walk.answer(), walk.cases().len()), (None, guess, 1));
}

/// Programs pass them to threads, and through `catch_unwind`.
const _: fn() = || {
    fn travels<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    travels::<(oddball::SolveOptions, oddball::NextOptions, oddball::RenderOptions)>();
};
