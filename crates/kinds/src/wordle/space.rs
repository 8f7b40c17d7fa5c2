//! Wordle for the rules, the search and the fuzzer.

use fastrand::Rng;
use itertools::Itertools;
use multiversion::multiversion;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Outcome, Question, Rules};
use oddball_search::{
    AnyPuzzle, BLOCK, Guessable, Lane, Lanes, Meter, Scorer, Searchable, Searcher, Vary, guesser,
    offer_guesses, other_than,
};
use rustc_hash::FxHashMap;

use super::{Demand, LONGEST, Wordle};

/// The word list arranged for working on many words at once.
pub struct Planes {
    alphabet: Vec<char>,
    /// For each block of words and each place, the letters' numbers. Empty if those exceed a byte.
    letters: Vec<[u8; BLOCK]>,
    /// In hard mode, the words that meet each demand, a bit each.
    meeting: FxHashMap<Demand, Vec<u64>>,
}

impl Planes {
    fn of(puzzle: &Wordle) -> Self {
        let (length, words) = (puzzle.length, puzzle.words() as usize);
        let alphabet = puzzle
            .letters
            .iter()
            .copied()
            .collect::<rustc_hash::FxHashSet<_>>()
            .into_iter()
            .sorted_unstable()
            .collect_vec();
        let blocks = if alphabet.len() <= 256 { words.div_ceil(BLOCK) } else { 0 };
        let mut planes =
            Self { alphabet, letters: vec![[0; BLOCK]; blocks * length], meeting: FxHashMap::default() };
        for (number, word) in puzzle.letters.chunks(length).enumerate() {
            for (place, &letter) in word.iter().enumerate().filter(|_| blocks > 0) {
                planes.letters[number / BLOCK * length + place][number % BLOCK] = planes.number(letter);
            }
            // A word meets exactly the demands that it would make by being all green.
            for demand in puzzle
                .hit()
                .filter(|_| puzzle.hard)
                .into_iter()
                .flat_map(|hit| puzzle.demands(number as u32, hit))
            {
                planes.meeting.entry(demand).or_insert_with(|| vec![0; words.div_ceil(64)])[number / 64] |=
                    1 << (number % 64);
            }
        }
        planes
    }

    fn number(&self, letter: char) -> u8 {
        self.alphabet.partition_point(|&other| other < letter) as u8
    }
}

/// A letter that is not green is yellow if the secret has more unmatched copies of it than the guess has
/// before it.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn mark_all<L: Lane>(planes: &[[u8; BLOCK]], secret: &[u8], row: &mut [L]) {
    let mut open = [[0u8; BLOCK]; LONGEST];
    let open = &mut open[..secret.len()];
    for (guesses, out) in planes.chunks(secret.len()).zip(row.as_chunks_mut::<BLOCK>().0) {
        for ((open, guess), &letter) in open.iter_mut().zip(guesses).zip(secret) {
            (0..BLOCK).for_each(|lane| open[lane] = u8::from(guess[lane] != letter));
        }
        let mut outcome = [L::zero(); BLOCK];
        for (place, guess) in guesses.iter().enumerate() {
            let (mut copies, mut earlier) = ([0u8; BLOCK], [0u8; BLOCK]);
            for (open, &letter) in open.iter().zip(secret) {
                (0..BLOCK).for_each(|lane| copies[lane] += open[lane] & u8::mask(guess[lane] == letter));
            }
            for (open, other) in open[..place].iter().zip(guesses) {
                (0..BLOCK)
                    .for_each(|lane| earlier[lane] += open[lane] & u8::mask(guess[lane] == other[lane]));
            }
            let open = &open[place];
            for lane in 0..BLOCK {
                let mark = if open[lane] == 0 { 2 } else { u8::from(copies[lane] > earlier[lane]) };
                outcome[lane] = outcome[lane] + outcome[lane] + outcome[lane] + mark.into();
            }
        }
        *out = outcome;
    }
}

impl Wordle {
    fn mark<L: Lane>(&self, case: Case, row: &mut [L]) {
        let planes = self.planes();
        if planes.letters.is_empty() {
            return row
                .iter_mut()
                .zip(0..self.words())
                .for_each(|(cell, guess)| *cell = L::of(self.outcome(guess, case)));
        }
        let secret =
            self.word(self.secrets[case as usize]).iter().map(|&letter| planes.number(letter)).collect_vec();
        mark_all(&planes.letters, &secret, row);
    }

    fn planes(&self) -> &Planes {
        self.planes.get_or_init(|| Planes::of(self))
    }
}

impl Guessable for Wordle {
    fn guesses(&self) -> u32 {
        self.words()
    }

    fn tabulate(&self, case: Case, row: Lanes) {
        match row {
            Lanes::Bytes(row) => self.mark(case, row),
            Lanes::Words(row) => self.mark(case, row),
        }
    }

    fn narrow(&self, guess: u32, outcome: Outcome, legal: &mut [u64]) {
        // The guess meets its own demands, so in hard mode each has an entry.
        for meeting in self.demands(guess, outcome).filter_map(|demand| self.planes().meeting.get(&demand)) {
            legal.iter_mut().zip(meeting).for_each(|(legal, meeting)| *legal &= meeting);
        }
    }
}

impl Searchable for Wordle {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        offer_guesses(self, scorer)
    }

    fn has_plans(&self) -> bool {
        false
    }

    fn searcher(&self, memory: usize, _: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        guesser(self, memory)
    }
}

impl Vary for Wordle {
    /// Of a few other words, the one most like this.
    fn nudge(&self, guess: &Question, rng: &mut Rng) -> Option<Question> {
        let guess = guess.number();
        let shared =
            |&other: &u32| self.word(other).iter().zip(self.word(guess)).filter(|(a, b)| a == b).count();
        (0..self.words().isqrt())
            .filter_map(|_| other_than(guess, self.words(), rng))
            .max_by_key(shared)
            .map(Question::from)
    }

    fn easier(&self) -> Vec<(&'static str, Box<dyn AnyPuzzle>)> {
        self.hard
            .then(|| {
                ("hard mode is off", Box::new(Self { hard: false, ..self.clone() }) as Box<dyn AnyPuzzle>)
            })
            .into_iter()
            .collect()
    }
}
