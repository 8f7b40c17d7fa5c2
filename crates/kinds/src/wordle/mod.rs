//! Wordle, in any alphabet: guess a word, and see which letters are in place and which are elsewhere.

mod columns;
mod frequencies;
mod lists;
mod notation;
mod space;

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::number::partition_point;
use oddball_base::text::{counted, quote};
use oddball_rules::{
    Amount, Case, Ending, Form, Laws, Model, Outcome, Question, Rules, Seen, Setting, Settings, Situation,
    Vocabulary, observe_each,
};
use oddball_search::{Choices, Meter, Questions, Stopped};
use smallvec::SmallVec;

use super::Kind;

const GREY: u8 = 0;
const YELLOW: u8 = 1;
const GREEN: u8 = 2;
/// An outcome is its marks as a number in base 3, which must fit 32 bits.
const LONGEST: usize = 20;

type Marks = SmallVec<[u8; LONGEST]>;

#[derive(Clone)]
pub struct Wordle {
    length: usize,
    casing: lists::Casing,
    /// Every allowed word in turn, sorted and in lower case. A guess is a word's number.
    letters: Arc<[char]>,
    /// The word of each case, rising.
    secrets: Vec<u32>,
    /// For each case, if the answers have frequencies.
    weights: Option<Arc<[Amount]>>,
    hard: bool,
    planes: Arc<OnceLock<space::Planes>>,
}

impl Wordle {
    fn outcome(&self, guess: u32, case: Case) -> Outcome {
        let (guess, secret) = (self.word(guess), self.word(self.secrets[case as usize]));
        // A bit for each letter of the secret that has been matched: first the greens, then yellows in order.
        let mut matched = (0..self.length)
            .fold(0u32, |greens, place| greens | u32::from(guess[place] == secret[place]) << place);
        outcome_of(guess.iter().zip(secret).map(|(letter, under)| {
            if letter == under {
                return GREEN;
            }
            let free = secret
                .iter()
                .enumerate()
                .fold(0, |places, (place, other)| places | u32::from(other == letter) << place)
                & !matched;
            matched |= free & free.wrapping_neg();
            if free == 0 { GREY } else { YELLOW }
        }))
    }

    fn word(&self, number: u32) -> &[char] {
        &self.letters[number as usize * self.length..][..self.length]
    }

    fn words(&self) -> u32 {
        (self.letters.len() / self.length) as u32
    }

    fn find(&self, word: &[char]) -> Option<u32> {
        let place = partition_point(0..self.words(), |other| self.word(other) < word);
        (place < self.words() && self.word(place) == word).then_some(place)
    }

    fn colors(&self, outcome: Outcome) -> Marks {
        (0..self.length as u32).rev().map(|place| (outcome / 3u32.pow(place) % 3) as u8).collect()
    }

    /// What a step obliges later guesses to do in hard mode.
    fn demands(&self, guess: u32, outcome: Outcome) -> impl Iterator<Item = Demand> {
        let marked =
            self.word(guess).iter().copied().zip(self.colors(outcome)).collect::<SmallVec<[_; LONGEST]>>();
        (0..self.length).flat_map(move |place| {
            let (letter, mark) = marked[place];
            let times =
                marked[..=place].iter().filter(|&&(other, mark)| other == letter && mark != GREY).count();
            [
                (mark == GREEN).then_some(Demand::At(letter, place)),
                (mark != GREY).then_some(Demand::Times(letter, times)),
            ]
            .into_iter()
            .flatten()
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Demand {
    At(char, usize),
    /// At least so often.
    Times(char, usize),
}

fn outcome_of(marks: impl IntoIterator<Item = u8>) -> Outcome {
    marks.into_iter().fold(0, |outcome, mark| 3 * outcome + Outcome::from(mark))
}

impl Rules for Wordle {
    fn cases(&self) -> u32 {
        self.secrets.len() as u32
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok((0..self.words()).map(Question::from).collect())
    }

    fn observe(&self, at: Situation, guess: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        let guess = guess.number();
        observe_each(at, seen, |case| self.outcome(guess, case))
    }

    fn hit(&self) -> Option<Outcome> {
        Some(3u32.pow(self.length as u32) - 1)
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Guess(self.secrets[case as usize].into())
    }

    fn history(&self, at: Situation) -> Option<Vec<u32>> {
        self.hard.then(|| at.path.iter().flat_map(|(guess, outcome)| [guess.number(), *outcome]).collect())
    }

    fn objection(&self, Situation { path, .. }: Situation, guess: &Question) -> Option<String> {
        let word = self.word(guess.number());
        let mut demands = path
            .iter()
            .filter(|_| self.hard)
            .flat_map(|(earlier, outcome)| self.demands(earlier.number(), *outcome));
        demands.find_map(|demand| match demand {
            Demand::At(letter, place) if word[place] != letter => {
                Some(format!("in hard mode, letter {} must stay {}", place + 1, quote(letter.to_string())))
            }
            Demand::Times(letter, times) if word.iter().filter(|&&other| other == letter).count() < times => {
                Some(format!(
                    "in hard mode, the guess must hold {} at least {}",
                    quote(letter.to_string()),
                    counted(times, "time")
                ))
            }
            _ => None,
        })
    }

    fn weight(&self, at: Situation) -> Amount {
        let Some(weights) = &self.weights else { return at.cases.len() as Amount };
        at.cases.iter().map(|&case| weights[case as usize]).sum()
    }

    fn has_priors(&self) -> bool {
        self.weights.is_some()
    }
}

impl Model for Wordle {
    fn laws(&self) -> Laws {
        Laws { always_legal: !self.hard, ..Laws::ALL }
    }

    /// All letters but one green leaves none to be yellow.
    fn branching(&self) -> u32 {
        3u32.pow(self.length as u32) - 1 - self.length as u32
    }
}

impl Choices for Wordle {
    fn choices<'a>(&'a self, _: Situation, _: &'a Meter) -> Result<Questions<'a>, Stopped> {
        Ok(Box::new((0..self.words()).map(Question::from)))
    }
}

impl Kind for Wordle {
    const NAME: &str = "wordle";
    const LIMIT: Option<u32> = Some(6);
    const VOCABULARY: &Vocabulary = &Vocabulary::GUESS;
    const STARTER: &str = include_str!("starter.yaml");
    const SETTINGS: &[Setting] = &[
        Setting {
            spellings: &["answers"],
            form: Form::Any,
            help: "The possible secrets: the path of a word list, a list, or each word with its frequency.",
        },
        Setting {
            spellings: &["guesses"],
            form: Form::ScalarOrList,
            help: "Further allowed words, likewise.",
        },
        Setting {
            spellings: &["hard"],
            form: Form::Flag,
            help: "Whether each guess must use every green and yellow so far.",
        },
    ];

    fn read(settings: &mut Settings) -> Result<Self, Error> {
        let hard = settings.flag("hard").unwrap_or(false);
        let lists::Lists { length, casing, answers, guesses, weights } = lists::read(settings)?;
        let answers = answers.chunks(length).zip(0..).sorted_unstable().collect_vec();
        let repeats = || answers.chunk_by(|a, b| a.0 == b.0);
        let guesses = guesses.chunks(length).sorted_unstable();
        let all = repeats().map(|alike| alike[0].0).merge(guesses).dedup().collect_vec();
        let mut numbered = all.iter().zip(0..);
        let secrets = repeats().filter_map(|alike| Some(numbered.find(|(word, _)| **word == alike[0].0)?.1));
        let sums = |weights: Vec<Amount>| {
            repeats().map(|alike| alike.iter().map(|&(_, row): &(_, usize)| weights[row]).sum()).collect()
        };
        let (secrets, weights) = (secrets.collect(), weights.map(sums));
        Ok(Self {
            length,
            casing,
            letters: all.concat().into(),
            secrets,
            weights,
            hard,
            planes: Arc::default(),
        })
    }
}
