//! The space for one odd ball, in which a state is a few counts.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Question, Situation};
use oddball_search::{Candidate, Candidates, Limits, Meter, Scorer, Space, Split, Total, bounds};

use super::{BALANCE, Ball, Identify, LEFT, Pans, RIGHT, Weighing, largest_part};

pub struct OneOdd<'p>(pub &'p Weighing);

/// How many balls are under each suspicion. A tip clears all that were off the scales, so `unknown` balls
/// never stand beside `heavy` or `light` ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Counts {
    pub unknown: u32,
    pub heavy: u32,
    pub light: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub suspects: Counts,
    pub normal: u32,
    pub maybe_none: bool,
}

/// The suspects in the left and the right pan.
pub type Load = [Counts; 2];

impl Counts {
    pub fn balls(self) -> u32 {
        self.unknown + self.heavy + self.light
    }
}

impl State {
    pub fn cases(self) -> u32 {
        self.suspects.balls() + self.suspects.unknown + u32::from(self.maybe_none)
    }

    pub fn after(self, [left, right]: Load) -> [(u32, Self); 3] {
        let all = self.suspects.balls() + self.normal;
        let state =
            |suspects: Counts, maybe_none| Self { suspects, normal: all - suspects.balls(), maybe_none };
        let tip = |down: Counts, up: Counts| {
            state(
                Counts { unknown: 0, heavy: down.unknown + down.heavy, light: up.unknown + up.light },
                false,
            )
        };
        let off = Counts {
            unknown: self.suspects.unknown - left.unknown - right.unknown,
            heavy: self.suspects.heavy - left.heavy - right.heavy,
            light: self.suspects.light - left.light - right.light,
        };
        [(BALANCE, state(off, self.maybe_none)), (LEFT, tip(left, right)), (RIGHT, tip(right, left))]
    }

    /// The sizes that the two tips can have, the left no smaller, when the largest of the three parts is `most`.
    pub fn tips(self, most: u32) -> Vec<(u32, u32)> {
        let rest = self.cases() - most;
        let others = (rest.saturating_sub(most)..=rest.min(most)).map(|one| (one, rest - one));
        let with_balance_largest = others.clone().filter(|&(left, right)| left >= right && left < most);
        let tips = others.map(|(right, _)| (most, right)).chain(with_balance_largest);
        let possible = |&(left, right): &(u32, u32)| match self.suspects.unknown {
            0 => left + right <= self.suspects.balls(),
            unknown => left == right && left <= unknown,
        };
        tips.filter(possible).collect()
    }

    /// Every load that gives tips of these sizes, those with the fewest balls first.
    pub fn loads(self, (left, right): (u32, u32)) -> impl Iterator<Item = Load> {
        let Counts { unknown, heavy, light } = self.suspects;
        let weighed = if unknown > 0 { left } else { left + right };
        // `excess` is how many more suspects the left pan holds; normal balls make up the difference.
        let excesses = (weighed % 2..=self.normal.min(weighed)).step_by(2).map(i64::from);
        let excesses = excesses.flat_map(move |excess| {
            [excess, -excess].into_iter().take(if excess == 0 || unknown > 0 { 1 } else { 2 })
        });
        excesses.flat_map(move |excess| {
            let [a, b, weighed, heavy, light] = [left, right, weighed, heavy, light].map(i64::from);
            // The left tip is the heavy suspects on the left and the light ones on the right, and so the
            // excess fixes how many more heavy ones are on the left.
            let more = (excess + a - b) / 2;
            let least = [0, more, (weighed - light + more + 1).div_euclid(2)].into_iter().max().unwrap_or(0);
            let most = [a, b + more, (heavy + more).div_euclid(2)].into_iter().min().unwrap_or(0);
            let range = if unknown > 0 { 0..=0 } else { least..=most };
            range.rev().map(move |on_left| match unknown {
                0 => {
                    let pan = |heavy: i64, light: i64| Counts {
                        unknown: 0,
                        heavy: heavy as u32,
                        light: light as u32,
                    };
                    [pan(on_left, b - (on_left - more)), pan(on_left - more, a - on_left)]
                }
                _ => [weighed + excess, weighed - excess]
                    .map(|twice| Counts { unknown: twice as u32 / 2, ..Counts::default() }),
            })
        })
    }
}

/// Every load that splits the state, the most even first, until `meter` runs out.
pub fn all_loads<'a>(state: State, meter: &'a Meter) -> impl Iterator<Item = Load> + 'a {
    let tips = (state.cases().div_ceil(3)..state.cases()).flat_map(move |most| state.tips(most));
    let loads = tips.take_while(|_| meter.tick(50).is_ok()).flat_map(move |tips| state.loads(tips));
    loads.take_while(|_| meter.tick(50).is_ok())
}

/// The first suspects of each sort that make up a load.
pub fn pans(suspicions: &[(Ball, [bool; 2])], load: Load) -> [Vec<Ball>; 2] {
    let those =
        |wanted| suspicions.iter().filter(move |suspect| suspect.1 == wanted).map(|suspect| suspect.0);
    let (mut unknown, mut heavy, mut light) =
        (those([true, true]), those([true, false]), those([false, true]));
    load.map(|pan| {
        let unknown = unknown.by_ref().take(pan.unknown as usize);
        unknown
            .chain(heavy.by_ref().take(pan.heavy as usize))
            .chain(light.by_ref().take(pan.light as usize))
            .collect()
    })
}

fn balls_in_pan([left, right]: Load) -> u32 {
    left.balls().max(right.balls())
}

impl OneOdd<'_> {
    /// The leaves that a tree for the state needs. If the direction is not asked for, one ball may be named
    /// without ever being weighed, and only its two cases can share a leaf.
    fn leaves(&self, state: State) -> u32 {
        state.cases()
            - u32::from(self.0.identify == Identify::Ball && state.suspects.unknown > 0 && !state.maybe_none)
    }

    pub fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        let (at, state) = (scorer.situation, self.state(scorer.situation));
        scorer.book(u64::from(state.cases()).pow(2))?;

        for tips in (state.cases().div_ceil(3)..state.cases()).flat_map(|most| state.tips(most)) {
            if let Some(load) = state.loads(tips).next() {
                scorer.offer(&state.after(load).map(|(_, part)| part.cases()), balls_in_pan(load), || {
                    self.question(at, &load)
                });
            }
        }
        Ok(())
    }
}

impl Space for OneOdd<'_> {
    type State = State;
    type Move = Load;
    type Key = State;

    fn state(&self, situation: Situation) -> State {
        let suspicions = self.0.suspicions(situation.cases);
        let count =
            |wanted: [bool; 2]| suspicions.iter().filter(|suspect| suspect.1 == wanted).count() as u32;
        let suspects =
            Counts { unknown: count([true, true]), heavy: count([true, false]), light: count([false, true]) };
        State {
            suspects,
            normal: self.0.balls.all() - suspects.balls(),
            maybe_none: situation.cases.contains(&self.0.odd_cases()),
        }
    }

    fn question(&self, Situation { cases, .. }: Situation, load: &Load) -> Question {
        let suspicions = self.0.suspicions(cases);
        let [left, right] = pans(&suspicions, *load);
        Question::new(Pans::balanced(left, right, self.0.cleared(&suspicions)))
    }

    fn size(&self, state: &State) -> usize {
        state.cases() as usize
    }

    fn effort(&self, _: &State) -> u64 {
        1000
    }

    /// No weighing needs more normal balls than there are suspects.
    fn key(&self, state: &State) -> Option<(State, usize)> {
        Some((State { normal: state.normal.min(state.suspects.balls()), ..*state }, 0))
    }

    fn bound(&self, state: &State, limits: Limits) -> Total {
        let leaves = self.leaves(*state);
        bounds::naming(leaves.into(), 3, limits.steps) + Total::from(leaves > 1 && leaves < state.cases())
    }

    /// The most even splits first.
    fn candidates<'a>(
        &'a self,
        &state: &State,
        limits: Limits,
        budget: Total,
        meter: &'a Meter,
    ) -> Candidates<'a, Self> {
        let bound_of_rest = self.bound(&state, limits);
        let largest = largest_part(self.leaves(state), limits.steps) + state.cases() - self.leaves(state);
        let tiers = (state.cases().div_ceil(3)..=largest)
            .take_while(move |&most| meter.tick(u64::from(most) * 50).is_ok());
        let moves = tiers.flat_map(move |most| {
            let rated = state.tips(most).into_iter().filter_map(move |tips| {
                let first = state.loads(tips).next()?;
                let parts = state.after(first).map(|(_, part)| self.bound(&part, limits.after(1)));
                Some((Total::from(state.cases()) + parts.iter().sum::<Total>(), balls_in_pan(first), tips))
            });
            rated.filter(move |(bound, ..)| *bound < budget).sorted_unstable()
        });
        let moves = moves.flat_map(move |(bound, _, tips)| {
            state.loads(tips).map(move |chosen| Candidate { chosen, bound, bound_of_rest })
        });
        Candidates { omitted: budget, ..Candidates::of(moves) }
    }

    fn split(&self, state: &State, &load: &Load, _: Limits) -> Split<State> {
        let parts = state.after(load).into_iter().filter(|&(_, part)| self.leaves(part) > 1).collect();
        Split { cost: 1, paid: state.cases().into(), parts }
    }
}
