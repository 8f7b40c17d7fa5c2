//! Literals that say how many of some others are true.

use std::ops::RangeInclusive;

use batsat::Lit;
use itertools::Itertools;

use super::Sat;

impl Sat<'_> {
    pub(super) fn all(&mut self, literals: &[Lit]) -> Lit {
        match literals.iter().copied().filter(|&lit| lit != self.truth).collect_vec()[..] {
            [] => self.truth,
            [only] => only,
            ref several if several.contains(&!self.truth) => !self.truth,
            ref several => {
                let all = self.fresh();
                several.iter().for_each(|&lit| self.require([!all, lit]));
                self.require(several.iter().map(|&lit| !lit).chain([all]));
                all
            }
        }
    }

    pub(super) fn any(&mut self, literals: &[Lit]) -> Lit {
        !self.all(&literals.iter().map(|&lit| !lit).collect_vec())
    }

    /// The number of true literals is in `allowed`.
    pub(super) fn between(&mut self, allowed: RangeInclusive<usize>, literals: &[Lit]) -> Lit {
        let enough = self.at_least(*allowed.start(), literals);
        let too_many = self.at_least(allowed.end().saturating_add(1), literals);
        self.all(&[enough, !too_many])
    }

    fn at_least(&mut self, count: usize, literals: &[Lit]) -> Lit {
        match count {
            1 => self.any(literals),
            _ if count > literals.len() => !self.truth,
            _ if count == literals.len() => self.all(literals),
            _ => {
                // A running count: `reached[n]` says that n of the literals so far are true.
                let mut reached = vec![!self.truth; count + 1];
                reached[0] = self.truth;
                for (&lit, n) in literals.iter().cartesian_product((1..=count).rev()) {
                    let by_this = self.all(&[reached[n - 1], lit]);
                    reached[n] = self.any(&[reached[n], by_this]);
                }
                reached[count]
            }
        }
    }

    pub(super) fn require_exactly(&mut self, count: usize, literals: &[Lit]) {
        if count != 1 {
            let exactly = self.between(count..=count, literals);
            return self.require([exactly]);
        }
        self.require(literals.iter().copied());
        literals.iter().array_combinations().for_each(|[&a, &b]| self.require([!a, !b]));
    }
}
