//! Small games of Mastermind and Wordle, scored by code that shares nothing with the product.

use std::ops::RangeInclusive;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use oddball::Objective;
use proptest::prelude::*;

use super::model::{Model, Partial, Path, Question};
use super::{REGRESSIONS, Symmetric, compare, next, rules_agree_on, solve_agrees_on};
use crate::support::runner;

fn count(word: &str, letter: char) -> usize {
    word.matches(letter).count()
}

fn game(puzzle: String, guesses: &[String], secrets: &[String], score: fn(&str, &str) -> String) -> Model {
    let question = |(rank, guess): (usize, &String)| {
        Question::new(guess.clone(), rank, secrets.iter().map(|secret| score(guess, secret)))
    };
    Model {
        puzzle,
        classes: (0..secrets.len()).collect(),
        weights: vec![1; secrets.len()],
        questions: guesses.iter().enumerate().map(question).collect(),
        hit: Some(score(&secrets[0], &secrets[0])),
        legality: None,
    }
}

#[derive(Clone, Copy, Debug)]
struct Mastermind {
    pegs: usize,
    colors: u32,
    repeats: bool,
}

impl Mastermind {
    fn codes(self) -> impl Iterator<Item = String> {
        let codes = (0..self.pegs).map(|_| 1..=self.colors).multi_cartesian_product();
        codes.filter(move |code| self.repeats || code.iter().all_unique()).map(|code| code.iter().join(""))
    }

    /// Every game with so many codes.
    fn all(codes: RangeInclusive<usize>) -> Vec<Self> {
        let games =
            iproduct!(1..=6, 1..=7, [true, false]).filter(|&(pegs, colors, _)| pegs <= 4 || colors <= 2);
        let games = games.map(|(pegs, colors, repeats)| Self { pegs, colors, repeats });
        games.filter(|game| codes.contains(&game.codes().count())).collect()
    }
}

fn pegs(guess: &str, secret: &str) -> String {
    let placed = guess.chars().zip(secret.chars()).filter(|(a, b)| a == b).count();
    let shared: usize =
        guess.chars().unique().map(|color| count(guess, color).min(count(secret, color))).sum();
    format!("{placed}b{}w", shared - placed)
}

impl From<Mastermind> for Model {
    fn from(rules: Mastermind) -> Self {
        let codes = rules.codes().collect_vec();
        let puzzle = format!(
            "{{kind: mastermind, pegs: {}, colors: {}, repeats: {}}}",
            rules.pegs, rules.colors, rules.repeats
        );
        game(puzzle, &codes, &codes, pegs)
    }
}

#[derive(Debug)]
struct Wordle {
    answers: Vec<String>,
    extra: Vec<String>,
    hard: bool,
}

/// Half of the words are an earlier one with a letter changed, as such families make the search deep.
fn wordles(most_answers: usize, hard: bool) -> impl Strategy<Value = Wordle> {
    any::<u64>().no_shrink().prop_map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let (length, last) = (rng.usize(2..=6), rng.char('b'..='g'));
        let (answers, mut words) = (rng.usize(1..=most_answers), Vec::<Vec<char>>::new());
        for _ in 0..answers + rng.usize(..=most_answers / 2) {
            let mut word = match rng.choice(&words) {
                Some(earlier) if rng.bool() => earlier.clone(),
                _ => (0..length).map(|_| rng.char('a'..=last)).collect(),
            };
            word[rng.usize(..length)] = rng.char('a'..=last);
            words.push(word);
        }
        let mut words = words.iter().map(String::from_iter).unique();
        Wordle { answers: words.by_ref().take(answers).collect(), extra: words.collect(), hard }
    })
}

fn tiles(guess: &str, secret: &str) -> String {
    let pairs = || guess.chars().zip(secret.chars());
    let mut unmatched = pairs().filter(|(a, b)| a != b).map(|pair| pair.1).collect_vec();
    let tile = |(letter, under)| match unmatched.iter().position(|&other| other == letter) {
        _ if letter == under => 'G',
        Some(place) => {
            unmatched.remove(place);
            'Y'
        }
        None => 'B',
    };
    pairs().map(tile).collect()
}

fn heeds(word: &str, earlier: &str, outcome: &str) -> bool {
    let marked = || earlier.chars().zip(outcome.chars());
    let found: String = marked().filter(|pair| pair.1 != 'B').map(|pair| pair.0).collect();
    marked().zip(word.chars()).all(|((letter, mark), own)| mark != 'G' || own == letter)
        && found.chars().all(|letter| count(word, letter) >= count(&found, letter))
}

impl From<Wordle> for Model {
    fn from(Wordle { answers, extra, hard }: Wordle) -> Self {
        let puzzle = format!("{{kind: wordle, answers: {answers:?}, guesses: {extra:?}, hard: {hard}}}");
        let words = answers.iter().cloned().chain(extra).sorted().collect_vec();
        let mut model = game(puzzle, &words, &answers, tiles);
        if hard {
            model.legality = Some(Box::new(move |path: &Path, guess| {
                path.iter().all(|(earlier, outcome)| heeds(&words[guess], &words[*earlier], outcome))
            }));
        }
        model
    }
}

/// The same games with frequencies that are far apart, or 0.
#[derive(Debug)]
struct Frequent(Wordle, u64);

impl From<Frequent> for Model {
    fn from(Frequent(wordle, seed): Frequent) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let weight = |case| [0, 1, 1, 2, 3, 10, 50, 1000][rng.usize(usize::from(case == 0)..8)];
        let weights = (0..wordle.answers.len()).map(weight).collect_vec();
        let listed = format!("{:?}", wordle.answers);
        let counted = wordle.answers.iter().zip(&weights).map(|(word, weight)| format!("{word}: {weight}"));
        let (counted, model) = (format!("{{{}}}", counted.format(", ")), Model::from(wordle));
        Self { puzzle: model.puzzle.replacen(&listed, &counted, 1), weights, ..model }
    }
}

#[test]
fn solve_next_and_the_rules_agree_on_wordle_with_frequencies() {
    for (answers, hard) in [(20, false), (14, true)] {
        let games = || {
            (wordles(answers, hard), any::<u64>().no_shrink()).prop_map(|(game, seed)| Frequent(game, seed))
        };
        solve_agrees_on(games());
        next::agrees_on(games(), Symmetric::Listed);
        super::rules_agree_on(games());
    }
}

/// With nothing written: under no limit, and under each limit up to the first that can be met.
fn compare_at_the_tightest_limits(model: &Model) {
    let agree = |limit| {
        compare(model, &Partial::Todo, limit, Objective::Worst);
        compare(model, &Partial::Todo, limit, Objective::Mean)
    };
    if agree(None) {
        assert!((0..20).any(|limit| agree(Some(limit))));
    }
}

pub fn agrees_at_the_tightest_limits(files: u32, puzzles: impl Strategy<Value: Into<Model>>) {
    let result = runner(files, REGRESSIONS).run(&puzzles, |puzzle| {
        compare_at_the_tightest_limits(&puzzle.into());
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn solve_agrees_on_mastermind() {
    solve_agrees_on(prop::sample::select(Mastermind::all(1..=30)));
}

#[test]
fn solve_agrees_on_every_mastermind_of_up_to_36_codes() {
    Mastermind::all(1..=36).into_iter().for_each(|game| compare_at_the_tightest_limits(&game.into()));
}

#[test]
fn solve_agrees_on_wordle() {
    solve_agrees_on(wordles(24, false));
    agrees_at_the_tightest_limits(80, wordles(60, false));
}

#[test]
fn solve_agrees_on_wordle_in_hard_mode() {
    solve_agrees_on(wordles(16, true));
    agrees_at_the_tightest_limits(40, wordles(20, true));
}

#[test]
fn next_agrees_on_mastermind() {
    next::agrees_on(prop::sample::select(Mastermind::all(1..=30)), Symmetric::Folded);
}

#[test]
fn next_agrees_on_wordle() {
    next::agrees_on(wordles(24, false), Symmetric::Listed);
    next::agrees_on(wordles(16, true), Symmetric::Listed);
}

#[test]
fn the_rules_agree_on_wordle() {
    rules_agree_on(wordles(60, false));
    rules_agree_on(wordles(20, true));
}
