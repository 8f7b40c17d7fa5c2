//! Berlekamp's volume bound: counting, where outcomes may be false.
//!
//! With `b` outcomes to a question, `q` more questions give `b^q` sequences of outcomes. A case that may still
//! lie `j` times can show all that differ from its own in at most `j` places, and their number is its *volume*.
//! Two answers may not share a sequence, so their volumes must fit in `b^q`. Questions with fewer outcomes only
//! raise the share of the sequences that a case takes. Without lies every volume is 1, and this is plain counting.

use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Model, Outcome, Question, Situation};

/// A case that is still possible. Lists of them are sorted, so that those of one answer are adjacent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Suspect {
    pub class: u32,
    pub case: Case,
    /// How many more false outcomes it may show.
    pub lies: u32,
}

pub fn is_settled(suspects: &[Suspect]) -> bool {
    suspects.first().map(|first| first.class) == suspects.last().map(|last| last.class)
}

/// The true outcome of each suspect.
pub fn truths(
    truthful: &dyn Model,
    suspects: &[Suspect],
    question: &Question,
) -> Result<Vec<Outcome>, Diagnostic> {
    let (cases, mut seen): (Vec<_>, _) = (suspects.iter().map(|suspect| suspect.case).collect(), Vec::new());
    truthful.observe(Situation { cases: &cases, path: &[] }, question, &mut seen)?;
    Ok(seen.into_iter().map(|(outcome, _)| outcome).collect())
}

/// The suspects that are left once `shown` is seen.
pub fn after(suspects: &[Suspect], truths: &[Outcome], shown: Outcome) -> Vec<Suspect> {
    let left = suspects.iter().zip(truths).filter_map(|(&suspect, &truth)| {
        Some(Suspect { lies: suspect.lies.checked_sub(u32::from(truth != shown))?, ..suspect })
    });
    left.collect()
}

/// For each number of steps, the volume of a case by its lies left, and the sequences that there are.
pub struct Volumes(Vec<(Vec<u128>, u128)>);

/// What some suspects must fit in, if `steps` are to settle them.
#[derive(Clone)]
pub struct VolumeBound {
    pub steps: u32,
    /// By lies left.
    pub volumes: Vec<u128>,
    pub capacity: u128,
}

impl Volumes {
    pub fn new(branching: u32, lies: u32) -> Self {
        let branching = u128::from(branching.max(2));
        // The table ends where the volumes of all cases together could overflow.
        let next = |(volumes, all): &(Vec<u128>, u128)| {
            let all = all.checked_mul(branching).filter(|&all| all < 1 << 100)?;
            let if_false = [0].iter().chain(volumes).map(|volume| volume * (branching - 1));
            Some((volumes.iter().zip(if_false).map(|(if_true, if_false)| if_true + if_false).collect(), all))
        };
        Self(std::iter::successors(Some((vec![1; lies as usize + 1], 1)), next).collect())
    }

    /// The most answers that `steps` can tell apart while each has all its lies.
    pub fn capacity(&self, steps: u32) -> u64 {
        match self.0.get(steps as usize) {
            Some((volumes, _)) if (steps as usize) < 2 * volumes.len() - 1 => 1,
            Some((volumes, all)) => (all / volumes[volumes.len() - 1]).try_into().unwrap_or(u64::MAX),
            None => u64::MAX,
        }
    }

    /// Besides the volumes: two answers that may lie `i` and `j` times must differ in `i + j + 1` outcomes.
    pub fn admits(&self, suspects: &[Suspect], steps: u32) -> bool {
        let row = self.0.get(steps as usize);
        let (mut volume, mut most) = (0, None);
        for class in suspects.chunk_by(|a, b| a.class == b.class) {
            let lies = class.iter().fold(0, |lies, suspect| suspect.lies.max(lies));
            if most.is_some_and(|most| most + lies >= steps) {
                return false;
            }
            most = most.max(Some(lies));
            volume += row.map_or(0, |(volumes, _)| volumes[lies as usize]);
        }
        row.is_none_or(|&(_, all)| volume <= all)
    }

    pub fn least_steps(&self, suspects: &[Suspect]) -> u32 {
        (0..).find(|&steps| self.admits(suspects, steps)).unwrap_or_default()
    }

    /// The room that `steps` give. Volumes also say which question splits most evenly, and say it badly where
    /// the steps are far more than needed. So above `horizon` they are those of the horizon, and anything fits.
    pub fn room(&self, steps: u32, horizon: u32) -> VolumeBound {
        let row = (steps.min(horizon) as usize).min(self.0.len() - 1);
        let (volumes, all) = self.0[row].clone();
        VolumeBound { steps, volumes, capacity: if row == steps as usize { all } else { u128::MAX } }
    }
}

#[test]
fn the_perfect_codes_fill_their_room() {
    // Hamming's two codes, and Golay's two.
    for (branching, lies, steps, words) in [(2, 1, 7, 16), (3, 1, 4, 9), (2, 3, 23, 4096), (3, 2, 11, 729)] {
        let volumes = Volumes::new(branching, lies);
        let suspects: Vec<_> = (0..=words).map(|case| Suspect { class: case, case, lies }).collect();
        assert_eq!(volumes.capacity(steps), u64::from(words));
        assert_eq!([&suspects[1..], &suspects].map(|some| volumes.least_steps(some)), [steps, steps + 1]);
    }
}
