//! The space for one odd ball of which only the direction is asked.
//!
//! With three answers at most, counting bounds nothing. But the best value of a state has a short formula,
//! and one of a few loads reaches it; the test below holds both to every load.

use itertools::Itertools;
use oddball_rules::{Question, Situation};
use oddball_search::{Candidate, Candidates, Limits, Meter, NEVER, Space, Split, Total};

use super::one_odd::{Counts, Load, OneOdd, State, all_loads};

pub struct Direction<'p>(pub OneOdd<'p>);

fn is_settled(state: State) -> bool {
    let Counts { unknown, heavy, light } = state.suspects;
    [unknown + heavy > 0, unknown + light > 0, state.maybe_none].into_iter().filter(|&can| can).count() < 2
}

/// The least total of weighings. Two balls alone have no strategy; for them it is only a bound.
fn least(state: State, limits: Limits) -> Total {
    let State { suspects: Counts { unknown, heavy, light }, normal, maybe_none } = state;
    // One weighing settles it if all the suspects can face normal balls, or all those of one direction can
    // be shared between the pans.
    let can_be_shared = |balls: u32| balls > 0 && (balls.is_multiple_of(2) || normal > 0);
    let one_is_enough =
        if unknown > 0 { unknown <= normal } else { can_be_shared(heavy) || can_be_shared(light) };
    let later = match limits.steps {
        _ if is_settled(state) => return 0,
        1.. if one_is_enough => 0,
        0 | 1 => return NEVER,
        // With suspects in both pans, each takes a second weighing, and so does `none` unless all are on the
        // scales and a tip can be settled. With suspects in one pan, the more the better.
        _ if unknown > 0 => {
            let both_pans = 2 * unknown + u32::from(maybe_none && normal == 0 && !unknown.is_multiple_of(4));
            let rest = State {
                suspects: Counts { unknown: unknown - normal, heavy, light },
                normal: 2 * normal,
                maybe_none,
            };
            if normal > 0 { least(rest, limits.after(1)).min(both_pans.into()) } else { both_pans.into() }
        }
        // One suspect stays off the scales, with `none`.
        _ if maybe_none => 2,
        // The larger half of one direction shares a tip with one ball of the other.
        _ => Total::from(heavy.min(light).div_ceil(2) + 1),
    };
    Total::from(state.cases()) + later
}

/// The value of a load, if the best follows it.
fn value(state: State, load: Load, limits: Limits) -> Total {
    let parts = state.after(load).map(|(_, part)| least(part, limits.after(1)));
    if limits.steps == 0 {
        NEVER
    } else {
        (Total::from(state.cases()) + parts.iter().sum::<Total>()).min(NEVER)
    }
}

/// A few loads that split the state, of which one is the best.
fn candidates(state: State) -> impl Iterator<Item = Load> {
    let State { suspects: Counts { unknown, heavy, light }, normal, .. } = state;
    let pan = |unknown, heavy, light| Counts { unknown, heavy, light };
    let shared = move |left_out| {
        let [unknown, heavy, light] = [unknown, heavy, light].map(|balls| balls.saturating_sub(left_out));
        [
            [pan(unknown.div_ceil(2), 0, 0), pan(unknown / 2, 0, 0)],
            [pan(0, heavy.div_ceil(2), 0), pan(0, heavy / 2, 0)],
            [pan(0, 0, light.div_ceil(2)), pan(0, 0, light / 2)],
        ]
    };
    let against_normal = [pan(unknown.min(normal), 0, 0), pan(0, 0, 0)];
    let made_up = [
        [pan(0, heavy.div_ceil(2), 0), pan(0, heavy / 2, light.min(1))],
        [pan(0, 0, light.div_ceil(2)), pan(0, heavy.min(1), light / 2)],
    ];
    let loads = [against_normal].into_iter().chain((0..3).flat_map(shared)).chain(made_up).unique();
    loads.filter(move |&load @ [left, right]| {
        left.balls().abs_diff(right.balls()) <= normal
            && state.after(load).iter().all(|(_, part)| part.cases() < state.cases())
    })
}

impl Space for Direction<'_> {
    type State = State;
    type Move = Load;
    type Key = State;

    fn state(&self, situation: Situation) -> State {
        self.0.state(situation)
    }

    fn question(&self, at: Situation, load: &Load) -> Question {
        self.0.question(at, load)
    }

    fn size(&self, state: &State) -> usize {
        self.0.size(state)
    }

    fn effort(&self, state: &State) -> u64 {
        self.0.effort(state)
    }

    fn key(&self, &state: &State) -> Option<(State, usize)> {
        Some((state, 0))
    }

    fn bound(&self, &state: &State, limits: Limits) -> Total {
        least(state, limits)
    }

    /// The other loads are no better than the first, so they follow only where any will do, as in fuzzing.
    fn candidates<'a>(
        &'a self,
        &state: &State,
        limits: Limits,
        budget: Total,
        meter: &'a Meter,
    ) -> Candidates<'a, Self> {
        let bound_of_rest = least(state, limits);
        let first = candidates(state).min_by_key(|&load| value(state, load, limits));
        let others = (budget == NEVER && bound_of_rest < NEVER).then(|| all_loads(state, meter));
        let loads =
            first.into_iter().chain(others.into_iter().flatten().filter(move |&load| Some(load) != first));
        Candidates::of(loads.map(move |chosen| Candidate {
            chosen,
            bound: value(state, chosen, limits),
            bound_of_rest,
        }))
    }

    fn split(&self, state: &State, &load: &Load, _: Limits) -> Split<State> {
        let parts = state.after(load).into_iter().filter(|&(_, part)| !is_settled(part)).collect();
        Split { cost: 1, paid: state.cases().into(), parts }
    }
}

/// A value that is the best over every load, given the values of the parts, is exact by induction.
#[test]
fn the_formula_and_the_candidates_give_the_best_of_all_loads() {
    let meter = Meter::of_work(u64::MAX);
    let unweighed = itertools::iproduct!(1..40, [false, true])
        .flat_map(|(balls, none)| [([balls, 0, 0], none), ([0, balls, 0], true), ([0, 0, balls], true)]);
    let tipped = itertools::iproduct!(1..10, 1..10).map(|(heavy, light)| ([0, heavy, light], false));
    for (([unknown, heavy, light], maybe_none), normal) in itertools::iproduct!(unweighed.chain(tipped), 0..6)
    {
        let state = State { suspects: Counts { unknown, heavy, light }, normal, maybe_none };
        for steps in [1, 2, 3, u32::MAX].into_iter().filter(|_| state.suspects.balls() + normal > 2) {
            let limits = Limits { steps, ..Limits::ANY };
            let value = |load| value(state, load, limits);
            assert_eq!(
                [all_loads(state, &meter).map(value).min(), candidates(state).map(value).min()],
                [Some(least(state, limits)); 2],
                "{:?}",
                (unknown, heavy, light, normal, maybe_none, steps)
            );
        }
    }
}
