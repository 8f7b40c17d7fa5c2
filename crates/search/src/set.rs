//! Sets of rows or of states, a bit to each. Those that meet have the same length.

pub type Set = [u64];

pub fn empty(rows: usize) -> Vec<u64> {
    vec![0; rows.div_ceil(64)]
}

pub fn full(rows: usize) -> Vec<u64> {
    let mut set = empty(rows);
    (0..rows).for_each(|row| insert(&mut set, row));
    set
}

#[inline]
pub fn insert(set: &mut Set, row: usize) {
    set[row / 64] |= 1 << (row % 64);
}

#[inline]
pub fn has(set: &Set, row: usize) -> bool {
    set[row / 64] >> (row % 64) & 1 == 1
}

#[inline]
pub fn intersect(into: &mut Set, a: &Set, b: &Set) {
    into.iter_mut().zip(a).zip(b).for_each(|((into, a), b)| *into = a & b);
}

/// The first and the last row that two sets share.
#[inline]
pub fn ends(a: &Set, b: &Set) -> Option<(usize, usize)> {
    let mut words = a.iter().zip(b).map(|(a, b)| a & b).enumerate().filter(|&(_, word)| word != 0);
    let first = words.next()?;
    let last = words.next_back().unwrap_or(first);
    Some((first.0 * 64 + first.1.trailing_zeros() as usize, last.0 * 64 + last.1.ilog2() as usize))
}

/// How many rows of `start..end`, which is not empty, two sets share.
#[inline]
pub fn count(a: &Set, b: &Set, start: usize, end: usize) -> u32 {
    let (first, last) = (start / 64, (end - 1) / 64);
    let words = a[first..=last].iter().zip(&b[first..=last]);
    let before = a[first] & b[first] & !(!0 << (start % 64));
    let after = a[last] & b[last] & (!1 << ((end - 1) % 64));
    words.map(|(a, b)| (a & b).count_ones()).sum::<u32>() - before.count_ones() - after.count_ones()
}

/// The rows of a set from `start` on, in rising order.
#[inline]
pub fn from(set: &Set, start: usize) -> impl Iterator<Item = usize> {
    let mut index = start / 64;
    let mut word = set.get(index).map_or(0, |word| word & (!0 << (start % 64)));
    std::iter::from_fn(move || {
        while word == 0 {
            index += 1;
            word = *set.get(index)?;
        }
        let row = index * 64 + word.trailing_zeros() as usize;
        word &= word - 1;
        Some(row)
    })
}
