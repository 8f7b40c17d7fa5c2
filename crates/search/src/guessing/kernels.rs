//! The inner loops. Each works on blocks of guesses as plain arrays, which the compiler turns into vector
//! instructions; `multiversion` compiles them for several processors and chooses at run time.

use std::array::from_fn;
use std::hash::Hash;

use multiversion::multiversion;
use num_traits::{PrimInt, WrappingAdd, WrappingSub};

/// The guesses that are handled together.
pub const BLOCK: usize = 64;

/// An outcome in a table: a byte where that is enough.
pub trait Lane:
    PrimInt + WrappingAdd + WrappingSub + From<u8> + Into<u32> + Hash + Default + Send + Sync + 'static
{
    fn of(number: u32) -> Self;

    fn row(cells: &mut [Self]) -> Lanes<'_>;

    /// All ones if `condition` holds, as a vector comparison gives it.
    #[inline(always)]
    fn mask(condition: bool) -> Self {
        if condition { Self::max_value() } else { Self::zero() }
    }
}

/// The cells of one case, in whichever lanes the table has.
pub enum Lanes<'r> {
    Bytes(&'r mut [u8]),
    Words(&'r mut [u16]),
}

impl Lane for u8 {
    fn row(cells: &mut [Self]) -> Lanes<'_> {
        Lanes::Bytes(cells)
    }

    #[inline(always)]
    fn of(number: u32) -> Self {
        number as Self
    }
}

impl Lane for u16 {
    fn row(cells: &mut [Self]) -> Lanes<'_> {
        Lanes::Words(cells)
    }

    #[inline(always)]
    fn of(number: u32) -> Self {
        number as Self
    }
}

pub type Block<L> = [L; BLOCK];

/// For each guess, how many parts it makes of `rows`, which must be fewer than 256. Compares every two rows,
/// and stops after a block in which some guess makes `enough` parts. Returns the most parts seen.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn count_parts<L: Lane>(rows: &[&[Block<L>]], enough: u32, parts: &mut Vec<Block<L>>) -> u32 {
    let mut held: smallvec::SmallVec<[Block<L>; 16]> = smallvec::smallvec![[L::zero(); BLOCK]; rows.len()];
    let held = &mut held[..];
    let mut most = [L::zero(); BLOCK];
    for block in 0..rows[0].len() {
        let mut count = [L::of(rows.len() as u32); BLOCK];
        for (index, row) in rows.iter().enumerate() {
            let own = row[block];
            let repeats = repeats(&own, &held[..index]);
            for lane in 0..BLOCK {
                count[lane] = count[lane].wrapping_add(&repeats[lane]);
            }
            held[index] = own;
        }
        parts.push(count);
        if note(&mut most, &count, enough) {
            break;
        }
    }
    most.into_iter().max().map_or(0, Into::into)
}

/// All ones in each lane where some earlier row has the same outcome.
#[inline(always)]
fn repeats<L: Lane>(own: &Block<L>, earlier: &[Block<L>]) -> Block<L> {
    let mut repeats = [L::zero(); BLOCK];
    for earlier in earlier {
        for lane in 0..BLOCK {
            repeats[lane] = repeats[lane] | L::mask(own[lane] == earlier[lane]);
        }
    }
    repeats
}

/// As [`count_parts`], for cells that hold their outcome as one bit: the parts are the bits of a union.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn count_bits<L: Lane>(rows: &[&[Block<L>]], enough: u32, parts: &mut Vec<Block<L>>) -> u32 {
    let mut most = [L::zero(); BLOCK];
    for block in 0..rows[0].len() {
        let mut union = [L::zero(); BLOCK];
        for row in rows {
            let own = &row[block];
            for lane in 0..BLOCK {
                union[lane] = union[lane] | own[lane];
            }
        }
        for lane in &mut union {
            *lane = L::of(lane.count_ones());
        }
        parts.push(union);
        if note(&mut most, &union, enough) {
            break;
        }
    }
    most.into_iter().max().map_or(0, Into::into)
}

/// Keeps the most parts of each lane, and says whether some guess makes `enough`.
#[inline(always)]
fn note<L: Lane>(most: &mut Block<L>, parts: &Block<L>, enough: u32) -> bool {
    let (enough, mut reached) = (L::of(enough), L::zero());
    for lane in 0..BLOCK {
        most[lane] = most[lane].max(parts[lane]);
        reached = reached | L::mask(parts[lane] == enough);
    }
    reached != L::zero()
}

#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn to_bits<L: Lane>(cells: &mut [L]) {
    for cell in cells {
        *cell = L::of(1 << ((*cell).into() & 15));
    }
}

/// For each guess, its parts and a lower bound for the steps that they take in all. Counts every outcome,
/// so it suits many rows. A part of more than `branching + 1` cases cannot be found in two more guesses,
/// which adds to the bound.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn rate_by_counts<L: Lane>(
    rows: &[&[Block<L>]],
    outcomes: usize,
    as_bits: bool,
    branching: u32,
    mut rated: impl FnMut(&Block<u16>, &Block<u32>),
) {
    let within = |guesses: u32| {
        (0..guesses).fold(0u32, |below, _| below.saturating_mul(branching).saturating_add(1)).min(0xffff)
            as u16
    };
    let (within_two, within_three) = (within(2), within(3));
    let mut counts = vec![[0u16; BLOCK]; outcomes];
    let mut held = Vec::new();
    for block in 0..rows[0].len() {
        let cells = rows.iter().map(|row| &row[block]);
        match outcomes {
            _ if as_bits => count_in_nibbles(rows, block, &mut counts),
            ..=32 => {
                held.clear();
                held.extend(cells);
                count_by_comparing(&held, &mut counts);
            }
            _ => {
                for own in cells {
                    (0..BLOCK).for_each(|lane| counts[own[lane].into() as usize][lane] += 1);
                }
            }
        }
        let (mut parts, mut third, mut fourth) = ([0u16; BLOCK], [0u16; BLOCK], [0u16; BLOCK]);
        for count in &mut counts {
            for lane in 0..BLOCK {
                parts[lane] += count[lane].min(1);
                third[lane] += count[lane].saturating_sub(within_two);
                fourth[lane] += count[lane].saturating_sub(within_three);
            }
            *count = [0; BLOCK];
        }
        let plain = 3 * rows.len() as u32;
        rated(
            &parts,
            &from_fn(|lane| {
                plain - u32::from(parts[lane]) + u32::from(third[lane]) + u32::from(fourth[lane])
            }),
        );
    }
}

/// Counts four of a cell's sixteen bits with each addition, in four bits each.
#[inline(always)]
fn count_in_nibbles<L: Lane>(rows: &[&[Block<L>]], block: usize, counts: &mut [Block<u16>]) {
    for batch in rows.chunks(15) {
        let mut nibbles = [[0u16; BLOCK]; 4];
        for row in batch {
            let own = &row[block];
            for (shift, sums) in nibbles.iter_mut().enumerate() {
                for lane in 0..BLOCK {
                    sums[lane] += (own[lane].into() as u16 >> shift) & 0x1111;
                }
            }
        }
        for (four, shift) in counts.chunks_mut(4).zip([0, 4, 8, 12]) {
            for (count, sums) in four.iter_mut().zip(&nibbles) {
                for lane in 0..BLOCK {
                    count[lane] += (sums[lane] >> shift) & 15;
                }
            }
        }
    }
}

/// Comparing with each of a few outcomes in turn is vectorised; adding to the right count is not.
#[inline(always)]
fn count_by_comparing<L: Lane>(rows: &[Block<L>], counts: &mut [Block<u16>]) {
    for batch in rows.chunks(255) {
        for (total, outcome) in counts.iter_mut().zip((0..).map(L::of)) {
            let mut count = [L::zero(); BLOCK];
            for own in batch {
                for lane in 0..BLOCK {
                    count[lane] = count[lane].wrapping_sub(&L::mask(own[lane] == outcome));
                }
            }
            for lane in 0..BLOCK {
                total[lane] += count[lane].into() as u16;
            }
        }
    }
}

/// For each guess, the weights of `rows` times the steps that each takes at the least: two for the first row to
/// show an outcome, and three for the others. Compares every two rows.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn weigh_by_pairs<L: Lane>(rows: &[&[Block<L>]], weights: &[u64]) -> Vec<Block<u64>> {
    let mut held = vec![[L::zero(); BLOCK]; rows.len()];
    let mut totals = vec![[2 * weights.iter().sum::<u64>(); BLOCK]; rows[0].len()];
    for (block, total) in totals.iter_mut().enumerate() {
        for (index, (row, &weight)) in rows.iter().zip(weights).enumerate() {
            let repeats = repeats(&row[block], &held[..index]);
            for lane in 0..BLOCK {
                total[lane] += if repeats[lane] == L::zero() { 0 } else { weight };
            }
            held[index] = row[block];
        }
    }
    totals
}

/// The same by counting every outcome, which suits many rows. All but the first `branching + 1` rows of a part
/// take four steps.
pub fn weigh_by_counts<L: Lane>(
    rows: &[&[Block<L>]],
    weights: &[u64],
    outcomes: usize,
    branching: u32,
) -> Vec<Block<u64>> {
    let steps = Vec::from_iter(
        (0..rows.len() as u32).map(|before| 2 + u64::from(before > 0) + u64::from(before > branching)),
    );
    let mut counts = vec![[0u16; BLOCK]; outcomes];
    let mut totals = vec![[0; BLOCK]; rows[0].len()];
    for (block, total) in totals.iter_mut().enumerate() {
        for (row, &weight) in rows.iter().zip(weights) {
            for (lane, &outcome) in row[block].iter().enumerate() {
                let count = &mut counts[outcome.into() as usize][lane];
                total[lane] += weight * steps[usize::from(*count)];
                *count += 1;
            }
        }
        counts.fill([0; BLOCK]);
    }
    totals
}

/// For each guess, a hash of its outcomes.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn fingerprints<L: Lane>(rows: &[&[Block<L>]]) -> Vec<Block<u32>> {
    let mut hashes = vec![[0u32; BLOCK]; rows[0].len()];
    for row in rows {
        for (hash, own) in hashes.iter_mut().zip(*row) {
            for lane in 0..BLOCK {
                hash[lane] = (hash[lane].rotate_left(5) ^ own[lane].into()).wrapping_mul(0x9e37_79b9);
            }
        }
    }
    hashes
}
