//! The few guesses among which a rule's choice must lie, found from a table of outcomes.

use itertools::Itertools;
use oddball_rules::Situation;
use oddball_rules::strategy::Rule;

use super::kernels::{BLOCK, Lane};
use super::panel::Panel;
use super::{Guessable, legal_after};

/// Far more than rounding and a rule's own tolerance come to, and less than scores that are counts can differ by.
const MARGIN: f64 = 1e-6;

/// In rising order. Of guesses that score alike, only the first that can hit and the first that cannot are kept.
pub fn shortlist<L: Lane>(puzzle: &dyn Guessable, rule: Rule, at: Situation) -> Vec<u32> {
    let panel = Panel::<L>::new(puzzle, at.cases.to_vec(), false);
    let (outcomes, size) = (puzzle.hit().unwrap_or(0) as usize + 1, at.cases.len());
    let surprise = |share: f64| if share > 0.0 { share * share.log2() } else { 0.0 };
    let add = |score, term| score + term;
    let by_size = |term: &dyn Fn(f64) -> f64| (0..=size).map(|part| term(part as f64)).collect_vec();
    let scores = if rule == Rule::Entropy && puzzle.has_priors() {
        let whole = puzzle.weight(at).max(1) as f64;
        let shares = at.cases.chunks(1).map(|cases| puzzle.weight(Situation { cases, ..at }) as f64 / whole);
        score_all(&panel, outcomes, &shares.collect_vec(), |score, share| score + surprise(share))
    } else {
        let terms = match rule {
            Rule::Entropy => by_size(&|part| surprise(part / size as f64)),
            Rule::Parts => by_size(&|part| -part.min(1.0)),
            Rule::Expected => by_size(&|part| part * part),
            Rule::Minimax | Rule::Own(_) => by_size(&|part| part),
        };
        let is_sum = matches!(rule, Rule::Entropy | Rule::Parts | Rule::Expected);
        score_all(&panel, outcomes, &vec![1u32; size], |score, part| {
            if is_sum { add(score, terms[part as usize]) } else { terms[part as usize].max(score) }
        })
    };

    let legal = legal_after(puzzle, at.path);
    let is_legal = |&guess: &u32| legal.as_ref().is_none_or(|legal| crate::set::has(legal, guess as usize));
    let guesses = (0..puzzle.guesses()).filter(is_legal);
    let least = guesses.clone().map(|guess| scores[guess as usize]).fold(f64::INFINITY, f64::min);
    let hits = panel.hits.iter().sorted_unstable().collect_vec();
    guesses
        .filter(|&guess| scores[guess as usize] <= least + MARGIN)
        .unique_by(|guess| (scores[*guess as usize].to_bits(), hits.binary_search(&guess).is_ok()))
        .collect()
}

/// For each guess, folds the sum of `amounts` in each of its parts into a score. `fold` must ignore a sum of 0.
fn score_all<L: Lane, A: Copy + Default + std::ops::AddAssign>(
    panel: &Panel<L>,
    outcomes: usize,
    amounts: &[A],
    fold: impl Fn(f64, A) -> f64,
) -> Vec<f64> {
    let (mut sums, mut scores) = (vec![A::default(); outcomes], Vec::new());
    for block in 0..panel.guesses.len().div_ceil(BLOCK) {
        let held = (0..amounts.len() as u32).map(|row| panel.row(row)[block]).collect_vec();
        for lane in 0..BLOCK {
            let shown = held.iter().map(|cells| cells[lane].into() as usize);
            shown.clone().zip(amounts).for_each(|(outcome, &amount)| sums[outcome] += amount);
            let mut take = |score, outcome: usize| fold(score, std::mem::take(&mut sums[outcome]));
            scores.push(if outcomes < held.len() {
                (0..outcomes).fold(0.0, &mut take)
            } else {
                shown.fold(0.0, take)
            });
        }
    }
    scores
}
