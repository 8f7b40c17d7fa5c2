//! The sizes from which shortcuts start. They decide only how fast the search is, and were set by measurement.
//!
//! Brute force cannot reach most of them. So this crate's own tests have every gate wide open, while those of the
//! crates above run with the real sizes.

const fn gate(real: usize, in_tests: usize) -> usize {
    if cfg!(test) { in_tests } else { real }
}

/// The fewest cases of a state that are worth sharing among threads.
pub const SHARED_FROM: usize = gate(24, 1);
/// The fewest candidate guesses that repay looking for repeats and symmetries among them.
pub const THINNED_FROM: usize = gate(8, 1);
/// The fewest guesses and cases that repay a smaller panel for the states below.
pub const COMPACTED_FROM: (usize, usize) = (gate(16, 1), gate(24, 1));
/// The least cases squared times guesses for which a look-up is quicker than a probe.
pub const REMEMBERED_FROM: u64 = gate(200_000, 1) as u64;
/// The most outcomes that a greedy tree may work out one by one on each of its levels: about a second's work.
pub const DRAFTED_FROM: u64 = gate(20_000_000, 1) as u64;
/// The fewest cases for which a symmetry is first tried on a few.
pub const SAMPLED_FROM: usize = gate(512, 1);
/// The most bytes for one panel of outcomes. With more cases than fit, the plain space takes over.
pub const PANEL_BYTES: usize = gate(128 << 20, 16 * crate::BLOCK);
