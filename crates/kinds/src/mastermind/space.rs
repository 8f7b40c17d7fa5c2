//! Mastermind for the rules, the search and the fuzzer.

use fastrand::Rng;
use itertools::Itertools;
use multiversion::multiversion;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Question, Rules, Situation};
use oddball_search::{
    BLOCK, Choices, Guessable, Lane, Lanes, Meter, Questions, Relabelling, Scorer, Searchable, Searcher,
    Stopped, Vary, guesser, other_than,
};
use rustc_hash::FxHashMap;

use super::{Mastermind, symmetry};

/// For each block of codes: the color at each peg, and then how often each color occurs.
pub struct Planes(Vec<[u8; BLOCK]>);

impl Planes {
    fn of(puzzle: &Mastermind) -> Self {
        let depth = puzzle.pegs + puzzle.colors.len() as usize;
        let mut planes = vec![[0; BLOCK]; depth * (puzzle.cases() as usize).div_ceil(BLOCK)];
        for (number, code) in puzzle.codes.chunks(puzzle.pegs).enumerate() {
            let (block, lane) = (&mut planes[number / BLOCK * depth..], number % BLOCK);
            for (peg, &color) in code.iter().enumerate() {
                block[peg][lane] = color;
                block[puzzle.pegs + usize::from(color)][lane] += 1;
            }
        }
        Self(planes)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn score_all<L: Lane>(planes: &Planes, secret: &[u8], colors: usize, row: &mut [L]) {
    let (pegs, counts) =
        (secret.len(), secret.iter().copied().sorted_unstable().dedup_with_count().collect_vec());
    for (block, out) in planes.0.chunks(pegs + colors).zip(row.as_chunks_mut::<BLOCK>().0) {
        let (mut placed, mut matched) = ([0u8; BLOCK], [0u8; BLOCK]);
        for (plane, &color) in block.iter().zip(secret) {
            (0..BLOCK).for_each(|lane| placed[lane] += u8::from(plane[lane] == color));
        }
        for &(count, color) in &counts {
            let plane = &block[pegs + usize::from(color)];
            (0..BLOCK).for_each(|lane| matched[lane] += plane[lane].min(count as u8));
        }
        for lane in 0..BLOCK {
            let (placed, matched) = (u16::from(placed[lane]), u16::from(matched[lane]));
            out[lane] = L::of((placed * (2 * pegs as u16 + 1 - placed) / 2 + matched).into());
        }
    }
}

impl Guessable for Mastermind {
    fn guesses(&self) -> u32 {
        self.cases()
    }

    fn tabulate(&self, case: Case, row: Lanes) {
        let (planes, colors) = (self.planes.get_or_init(|| Planes::of(self)), self.colors.len() as usize);
        match row {
            Lanes::Bytes(row) => score_all(planes, self.code(case), colors, row),
            Lanes::Words(row) => score_all(planes, self.code(case), colors, row),
        }
    }

    fn drop_symmetric(&self, cases: &[Case], guesses: &mut Vec<u32>) {
        symmetry::drop_symmetric(self, cases, guesses);
    }
}

impl Searchable for Mastermind {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        let mut guesses = (0..self.guesses()).collect();
        // Symmetry thins the first guesses, but the later ones are tried on every case.
        scorer.foresee(u64::from(self.guesses()) * scorer.situation.cases.len() as u64)?;
        scorer.book(self.guesses().into())?;
        self.drop_symmetric(
            &scorer.situation.cases.iter().copied().sorted_unstable().collect_vec(),
            &mut guesses,
        );
        scorer.try_all(&mut guesses.into_iter().map(Question::from))
    }

    /// Those of two neighbouring pegs, or two neighbouring colors.
    fn exchanges(&self, _: &Meter) -> Vec<Vec<Case>> {
        let numbers: FxHashMap<_, _> = (0..self.cases()).map(|case| (self.code(case), case)).collect();
        let images = |change: &dyn Fn(&mut [u8])| {
            let image = |case| {
                let mut code = self.code(case).to_vec();
                change(&mut code);
                numbers[&code[..]]
            };
            (0..self.cases()).map(image).collect()
        };
        let recolor = |code: &mut [u8], high: u8| {
            code.iter_mut()
                .filter(|color| (high - 1..=high).contains(color))
                .for_each(|color| *color = 2 * high - 1 - *color)
        };
        let pegs = (1..self.pegs).map(|peg| images(&|code| code.swap(peg - 1, peg)));
        pegs.chain((1..self.colors.len() as u8).map(|color| images(&|code| recolor(code, color)))).collect()
    }

    fn has_plans(&self) -> bool {
        false
    }

    fn searcher(&self, memory: usize, _: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        guesser(self, memory)
    }
}

impl Choices for Mastermind {
    fn choices<'a>(&'a self, at: Situation, _: &'a Meter) -> Result<Questions<'a>, Stopped> {
        let mut guesses = (0..self.guesses()).collect();
        self.drop_symmetric(at.cases, &mut guesses);
        Ok(Box::new(guesses.into_iter().map(Question::from)))
    }
}

fn exchange(code: &[u8], a: u8, b: u8) -> Vec<u8> {
    code.iter()
        .map(|&color| {
            if color == a {
                b
            } else if color == b {
                a
            } else {
                color
            }
        })
        .collect()
}

impl Vary for Mastermind {
    /// One peg gets another color. Without repeats, a peg that had that color gets the old one.
    fn nudge(&self, guess: &Question, rng: &mut Rng) -> Option<Question> {
        let (mut code, peg) = (self.code(guess.number()).to_vec(), rng.usize(..self.pegs));
        let color = other_than(code[peg].into(), self.colors.len(), rng)? as u8;
        if self.repeats {
            code[peg] = color
        } else {
            code = exchange(&code, code[peg], color)
        }
        Some(self.number(&code).into())
    }

    fn relabelling(&self, rng: &mut Rng) -> Option<Relabelling<'_>> {
        let a = rng.u32(..self.colors.len());
        let b = other_than(a, self.colors.len(), rng)?;
        Some(Relabelling {
            description: format!("colors {} and {} change places", self.colors.name(a), self.colors.name(b)),
            question: Box::new(move |guess| {
                self.number(&exchange(self.code(guess.number()), a as u8, b as u8)).into()
            }),
            answer: Box::new(Clone::clone),
            outcome: Box::new(|&outcome| outcome),
        })
    }
}
