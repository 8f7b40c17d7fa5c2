//! A strategy drawn from the count, which shrinks toward the written one.

use fastrand::Rng;
use oddball_base::diagnostic::Diagnostic;
use proptest::prelude::{Strategy as Generator, any};

use super::{Breeder, Variant};
use crate::verify::VisitId;

/// A seed, and for each of the first visits of a strategy whether it is drawn anew. At first all are, the root
/// among them. Shrinking keeps one after another as it was.
pub fn redrawings() -> impl Generator<Value = (u64, Vec<bool>)> {
    (any::<u64>().no_shrink(), proptest::collection::vec(proptest::bool::weighted(1.0), 64))
}

impl Breeder<'_> {
    /// The base, drawn anew from each topmost visit that is `wanted`.
    pub fn redrawn(&self, seed: u64, wanted: &[bool]) -> Result<Variant, Diagnostic> {
        let (base, rng) = (&self.base.run, &mut Rng::with_seed(seed));
        let mut variant = Variant::of(self.puzzle, self.base.strategy.clone())?;
        let mut pending: Vec<VisitId> = vec![0];
        while let Some(id) = pending.pop() {
            if !wanted.get(id as usize).is_some_and(|&is_wanted| is_wanted) {
                pending.extend(base[id].children.clone());
                continue;
            }
            // Earlier draws have changed the numbers of the visits, but not the way to this one.
            let run = &variant.run;
            let child = |at: VisitId, &own: &VisitId| {
                run[at].children.clone().find(|&child| run[child].outcome == base[own].outcome)
            };
            let own = base.lineage(id)[1..]
                .iter()
                .try_fold(0, child)
                .filter(|_| base[id].question.is_some() || id == 0);
            if let Some(edited) = own.and_then(|own| self.redraw(&variant, own, rng)) {
                variant = variant.edited(self.puzzle, edited)?;
            }
        }
        Ok(variant)
    }
}
