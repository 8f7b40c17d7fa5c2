//! The splits that weighings make with one odd ball, counted by how many balls of each suspicion go where.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use oddball_rules::{Case, Question, Situation};
use oddball_search::Space;
use oddball_search::count::{BigUint, Interchangeable, Pattern};
use rustc_hash::FxHashSet;

use super::one_odd::{Counts, Load, OneOdd, State};
use super::{Identify, Pans, Weighing};

/// The ways to choose `some` of `all`.
fn choose(all: u32, some: u32) -> BigUint {
    (0..some.min(all - some)).fold(1u32.into(), |ways: BigUint, taken| ways * (all - taken) / (taken + 1))
}

/// The ways to deal `all` into two heaps of these sizes, and a third of the rest.
fn deal(all: u32, first: u32, second: u32) -> BigUint {
    choose(all, first) * choose(all - first, second)
}

/// Each two sizes that heaps of `all` can have, where neither nor the rest is above `most`.
fn heaps(all: u32, most: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
    (0..=all.min(most)).flat_map(move |first| {
        ((all - first).saturating_sub(most)..=(all - first).min(most)).map(move |second| (first, second))
    })
}

/// Every load with no part above `most` cases, and some others. The pans may still be uneven.
fn loads(Counts { unknown, heavy, light }: Counts, most: u32) -> impl Iterator<Item = Load> {
    iproduct!(heaps(unknown, most), heaps(heavy, most), heaps(light, most)).map(|(unknown, heavy, light)| {
        [
            Counts { unknown: unknown.0, heavy: heavy.0, light: light.0 },
            Counts { unknown: unknown.1, heavy: heavy.1, light: light.1 },
        ]
    })
}

/// How many different splits have the parts of this load.
fn splits(all: Counts, [left, right]: Load, parts: &[[u32; 4]]) -> BigUint {
    let deals = deal(all.unknown, left.unknown, right.unknown)
        * deal(all.heavy, left.heavy, right.heavy)
        * deal(all.light, left.light, right.light);
    // Parts that are alike can change places, and the split stays the same.
    let orders = parts
        .iter()
        .filter(|part| **part != [0; 4])
        .dedup_with_count()
        .map(|(alike, _)| [1u32, 1, 2, 6][alike]);
    deals / orders.product::<u32>()
}

fn form(State { suspects: Counts { unknown, heavy, light }, maybe_none, .. }: State) -> [u32; 4] {
    [unknown, heavy, light, maybe_none.into()]
}

impl Interchangeable for Weighing {
    fn form(&self, cases: &[Case]) -> Vec<u32> {
        form(OneOdd(self).state(Situation { cases, path: &[] })).into()
    }

    fn patterns(
        &self,
        cases: &[Case],
        most: u64,
        tick: &mut dyn FnMut(usize) -> bool,
    ) -> Vec<(Pattern, BigUint)> {
        let state = OneOdd(self).state(Situation { cases, path: &[] });
        let cases_each = match self.identify {
            Identify::Both => 1,
            Identify::Ball => 2,
            Identify::Direction => u64::MAX,
        };
        let most = most.saturating_mul(cases_each).min(u64::from(state.cases()) - 1) as u32;
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        for load @ [left, right] in loads(state.suspects, most).take_while(|_| tick(30)) {
            let parts = state.after(load).map(|(_, part)| part);
            let largest = parts.iter().map(|part| part.cases()).max().unwrap_or(0);
            if largest <= most && left.balls().abs_diff(right.balls()) <= state.normal {
                let forms = parts.map(form).into_iter().sorted_unstable().collect_vec();
                if seen.insert(forms.clone()) {
                    let pattern = load.iter().flat_map(|pan| [pan.unknown, pan.heavy, pan.light]).collect();
                    found.push((largest, pattern, splits(state.suspects, load, &forms)));
                }
            }
        }
        found
            .into_iter()
            .sorted_by_key(|found| found.0)
            .map(|(_, pattern, splits)| (pattern, splits))
            .collect()
    }

    fn question(&self, cases: &[Case], pattern: &[u32], rng: Option<&mut Rng>) -> Question {
        let mut suspicions = self.suspicions(cases);
        let normal = self.cleared(&suspicions).take(cases.len()).collect_vec();
        rng.into_iter().for_each(|rng| rng.shuffle(&mut suspicions));
        let pan = |counts: &[u32]| Counts { unknown: counts[0], heavy: counts[1], light: counts[2] };
        let [left, right] = super::one_odd::pans(&suspicions, [pan(&pattern[3..]), pan(&pattern[..3])]);
        Question::new(Pans::balanced(left, right, normal.into_iter()))
    }
}
