//! Symmetries of a set of codes. Moving pegs and renaming colors keeps every score, so if it also maps the
//! set onto itself, a guess and its image are equally good.
//!
//! Candidates come from how often each color stands at each peg, and each is then checked on the whole set.
//! So one may be missed, which only costs time, but none is false. They are symmetries of the set and not
//! of the guesses that led to it, which finds more and suits the memo.

use itertools::Itertools;
use oddball_rules::Case;
use smallvec::SmallVec;

use super::{MOST_COLORS, Mastermind};

type Code = SmallVec<[u8; 24]>;
/// For each color, another.
type Renaming = [u8; MOST_COLORS];

struct Symmetry {
    /// For each peg, the one that its color comes from.
    from: Code,
    rename: Renaming,
}

impl Symmetry {
    fn apply(&self, code: &[u8]) -> impl Iterator<Item = u8> {
        self.from.iter().map(|&peg| self.rename[usize::from(code[usize::from(peg)])])
    }

    fn preserves(&self, puzzle: &Mastermind, cases: &[Case]) -> bool {
        let image = |case| puzzle.number(&self.apply(puzzle.code(case)).collect::<Code>());
        cases.len() == puzzle.codes.len() / puzzle.pegs
            || cases.iter().all(|&case| cases.binary_search(&image(case)).is_ok())
    }
}

/// Keeps a guess only if no symmetry makes an earlier one of it. The first of each orbit always stays.
pub fn drop_symmetric(puzzle: &Mastermind, cases: &[Case], guesses: &mut Vec<u32>) {
    let (pegs, colors) = (puzzle.pegs, puzzle.colors.len() as usize);
    let mut counts = vec![0u32; colors * pegs];
    for &case in cases {
        puzzle
            .code(case)
            .iter()
            .enumerate()
            .for_each(|(peg, &color)| counts[usize::from(color) * pegs + peg] += 1);
    }
    let profile = |color: usize| &counts[color * pegs..][..pegs];
    let (in_place, unchanged): (Code, Renaming) =
        ((0..pegs as u8).collect(), std::array::from_fn(|color| color as u8));

    // Colors that can be exchanged form chains, in rising order, each known by its first color.
    let (mut first, mut next) = (unchanged, unchanged);
    for b in 1..colors {
        let exchangeable = |&a: &usize| {
            let mut rename = unchanged;
            rename.swap(a, b);
            let is_dead = profile(a).iter().all(|&count| count == 0);
            is_dead || Symmetry { from: in_place.clone(), rename }.preserves(puzzle, cases)
        };
        if let Some(a) = (0..b).rev().filter(|&a| profile(a) == profile(b)).find(exchangeable) {
            (first[b], next[a]) = (first[a], b as u8);
        }
    }

    let mut symmetries = vec![Symmetry { from: in_place, rename: unchanged }];
    for from in peg_orders(pegs) {
        let (mut rename, mut taken) = (unchanged, 0u64);
        let matched = (0..colors).all(|color| {
            let fits = |&image: &usize| {
                taken & 1 << image == 0
                    && from
                        .iter()
                        .zip(profile(image))
                        .all(|(&peg, &count)| profile(color)[usize::from(peg)] == count)
            };
            (0..colors)
                .find(fits)
                .map(|image| (rename[color], taken) = (image as u8, taken | 1 << image))
                .is_some()
        });
        symmetries.extend(
            matched.then_some(Symmetry { from, rename }).filter(|symmetry| symmetry.preserves(puzzle, cases)),
        );
    }
    if symmetries.len() == 1 && first == unchanged {
        return;
    }

    guesses.retain(|&guess| {
        let code = puzzle.code(guess);
        symmetries.iter().all(|symmetry| {
            // The earliest code that exchanges can make: each chain's colors are used in order of appearance.
            let (mut renamed, mut unused) = ([u8::MAX; MOST_COLORS], unchanged);
            let earliest = symmetry.apply(code).map(usize::from).map(|color| {
                if renamed[color] == u8::MAX {
                    let chain = &mut unused[usize::from(first[color])];
                    (renamed[color], *chain) = (*chain, next[usize::from(*chain)]);
                }
                renamed[color]
            });
            earliest.ge(code.iter().copied())
        })
    });
}

/// Every other order of a few pegs; of many, only the exchanges of two.
fn peg_orders(pegs: usize) -> Vec<Code> {
    if pegs <= 5 {
        return (0..pegs as u8).permutations(pegs).skip(1).map(Code::from_vec).collect();
    }
    let exchanged = |[a, b]: [usize; 2]| {
        (0..pegs).map(|peg| if peg == a { b } else if peg == b { a } else { peg } as u8).collect()
    };
    (0..pegs).array_combinations().map(exchanged).collect()
}
