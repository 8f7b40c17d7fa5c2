//! Weighings made to measure, for one odd ball with lies or in a fixed plan.
//!
//! Balls that stand alike in every group of suspects are twins, so a weighing need only say how many of each set
//! of twins go in each pan. The sets are placed one by one, each as evenly as can be at first. A placing adds to
//! the load of the parts into which the groups fall, and is dropped as soon as one of them is over its room.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use oddball_rules::Question;
use oddball_search::{Designer, Meter, Questions, Suspect, VolumeBound};
use rustc_hash::FxHashSet;

use super::tips::opposite;
use super::{BALANCE, Ball, Identify, LEFT, Odd, Pans, RIGHT, Weighing};

/// A ball's cases: for each its group, its direction and its lies left.
type Standing = Vec<(usize, Option<Odd>, u32)>;
/// How many of a set are in the left pan, off the scales, and in the right pan.
type Placing = [u32; 3];

struct Set {
    balls: Vec<Ball>,
    /// What one of them brings in each of the three places.
    entries: [Vec<Entry>; 3],
    /// The balls that can still even the pans: those of later sets, and normal ones.
    later: i64,
    /// The groups that both earlier sets and this or later ones load, unless they are many.
    open: Option<Vec<usize>>,
}

/// An answer that comes into a part. The parts of a group are numbered from three times its own number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Entry {
    part: usize,
    /// The direction, where that is the answer. Otherwise every ball brings answers of its own.
    shared: Option<Option<Odd>>,
    lies: u32,
    /// Whether it is a ball that may be heavy or light there, with no lie left, and is answer enough.
    two_ways: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Load {
    volume: u128,
    /// The entry with the most lies left.
    top: Option<Entry>,
    has_two_ways: bool,
}

/// How the pans stand: how many more balls are on the left, and whether each set has as many in both.
type Tilt = (i64, bool);

/// The placings of one set that are still to be tried.
struct Wheel {
    before: Tilt,
    /// How much of the trail, and how many weighings, came before this set.
    trail: usize,
    found: u64,
    /// How far from an even split the placings in hand are. The best of them is last.
    distance: u32,
    placings: Vec<Placing>,
    current: Placing,
}

struct Design<'a> {
    sets: Vec<Set>,
    normal: Vec<Ball>,
    room: VolumeBound,
    loads: Vec<Load>,
    /// The loads as they were, to undo placings.
    trail: Vec<(usize, Load)>,
    wheels: Vec<Wheel>,
    found: u64,
    /// The starts that nothing completes, by all that matters to the later sets.
    dead_ends: FxHashSet<(usize, Tilt, Vec<Load>)>,
    meter: &'a Meter<'a>,
}

impl Designer for Weighing {
    fn design<'a>(&'a self, groups: &[Vec<Suspect>], room: VolumeBound, meter: &'a Meter) -> Questions<'a> {
        let mut standings = BTreeMap::<Option<Ball>, Standing>::new();
        for (group, suspects) in groups.iter().enumerate() {
            for &Suspect { case, lies, .. } in suspects {
                let ball = self.odd_balls(case).next();
                standings.entry(ball).or_default().push((group, self.direction(case), lies));
            }
        }
        let none = self.entries(&standings.remove(&None).unwrap_or_default(), BALANCE);
        let normal = (0..self.balls.all()).filter(|&ball| !standings.contains_key(&Some(ball)));
        let normal = normal.take(standings.len()).collect_vec();
        let mut design = Design {
            sets: self.sets(standings, groups.len(), normal.len()),
            normal,
            room,
            loads: vec![Load::default(); 3 * groups.len()],
            trail: Vec::new(),
            wheels: Vec::new(),
            found: 0,
            dead_ends: FxHashSet::default(),
            meter,
        };
        if !design.sets.is_empty() && none.into_iter().all(|entry| design.add(entry, 1)) {
            design.open_wheel((0, true));
        }
        Box::new(design)
    }
}

impl Weighing {
    /// What a ball brings to the parts when a heavy one in its place would show `place`.
    fn entries(&self, standing: &Standing, place: u32) -> Vec<Entry> {
        let entry = |(&(group, odd, lies), shown): (&(usize, Option<Odd>, u32), u32)| {
            let truth = if odd == Some(Odd::Light) { opposite(place) } else { place };
            let shared = (self.identify == Identify::Direction).then_some(odd);
            Some(Entry {
                part: 3 * group + shown as usize,
                shared,
                lies: lies.checked_sub((shown != truth).into())?,
                two_ways: false,
            })
        };
        let entries = iproduct!(standing, [LEFT, BALANCE, RIGHT]).filter_map(entry).sorted_unstable().rev();
        // If the ball is answer enough, its two cases count as the one with more lies left.
        let merge = |first: Entry, second: Entry| {
            let is_one = self.identify == Identify::Ball && first.part == second.part;
            if is_one { Ok(Entry { two_ways: first.lies == 0, ..first }) } else { Err((first, second)) }
        };
        entries.coalesce(merge).collect()
    }

    /// The twins: first those with the most lies left, as they are the hardest to fit, and then group by group.
    fn sets(&self, standings: BTreeMap<Option<Ball>, Standing>, groups: usize, normal: usize) -> Vec<Set> {
        const MOST_OPEN: usize = 4;
        let mut later = (standings.len() + normal) as i64;
        let mut twins = BTreeMap::<_, Vec<Ball>>::new();
        for (ball, standing) in standings {
            let lies = standing.iter().map(|&(.., lies)| lies).sum::<u32>();
            twins.entry((Reverse(lies), standing)).or_default().extend(ball);
        }
        let mut last = vec![0; groups];
        for (index, (_, standing)) in twins.keys().enumerate() {
            standing.iter().for_each(|&(group, ..)| last[group] = index);
        }
        let mut loaded = std::collections::BTreeSet::new();
        let set = |(index, ((_, standing), balls)): (usize, ((_, Standing), Vec<Ball>))| {
            let open = (loaded.len() <= MOST_OPEN).then(|| loaded.iter().copied().collect());
            for &(group, ..) in &standing {
                let _ = if last[group] > index { loaded.insert(group) } else { loaded.remove(&group) };
            }
            later -= balls.len() as i64;
            Set {
                entries: [LEFT, BALANCE, RIGHT].map(|place| self.entries(&standing, place)),
                balls,
                later,
                open,
            }
        };
        twins.into_iter().enumerate().map(set).collect()
    }
}

impl Design<'_> {
    /// Brings an entry for each of `balls` into its part, and says whether that may still fit its room.
    fn add(&mut self, entry: Entry, balls: u32) -> bool {
        let (load, is_own) = (&mut self.loads[entry.part], entry.shared.is_none());
        self.trail.push((entry.part, *load));
        let rival = load.top.filter(|top| is_own || top.shared != entry.shared).map(|top| top.lies);
        let rival = rival.max((is_own && balls > 1).then_some(entry.lies));
        load.top = load.top.filter(|top| top.lies >= entry.lies).or(Some(entry));
        load.volume += if is_own { self.room.volumes[entry.lies as usize] * u128::from(balls) } else { 0 };
        // Once weighed, such a ball takes two sequences of outcomes. Only one can stay off the scales.
        if entry.two_ways {
            load.volume += u128::from(balls) - u128::from(!std::mem::replace(&mut load.has_two_ways, true));
        }
        load.volume <= self.room.capacity && rival.is_none_or(|lies| lies + entry.lies < self.room.steps)
    }

    fn undo(&mut self, trail: usize) {
        self.trail.drain(trail..).rev().for_each(|(part, load)| self.loads[part] = load);
    }

    /// Places a set, if that fits, and says by how much it raises the sum of the squares of the volumes.
    fn place(&mut self, set: usize, placing: Placing) -> Option<f64> {
        let mut rise = 0.0;
        for (place, balls) in placing.into_iter().enumerate().filter(|&(_, balls)| balls > 0) {
            for index in 0..self.sets[set].entries[place].len() {
                let entry = self.sets[set].entries[place][index];
                let before = self.loads[entry.part].volume as f64;
                self.add(entry, balls).then_some(())?;
                rise += (self.loads[entry.part].volume as f64).powi(2) - before.powi(2);
            }
        }
        Some(rise)
    }

    fn start(&self, set: usize, tilt: Tilt) -> Option<(usize, Tilt, Vec<Load>)> {
        let loads = self.sets[set].open.as_ref()?.iter().flat_map(|group| &self.loads[3 * group..][..3]);
        Some((set, tilt, loads.copied().collect()))
    }

    fn open_wheel(&mut self, before: Tilt) {
        if !self.start(self.wheels.len(), before).is_some_and(|start| self.dead_ends.contains(&start)) {
            let (trail, found) = (self.trail.len(), self.found);
            self.wheels.push(Wheel {
                before,
                trail,
                found,
                distance: 0,
                placings: Vec::new(),
                current: [0; 3],
            });
        }
    }

    /// The placings of a set that fit and are `distance` from an even split, the best last. The first ring is full.
    fn ring(&mut self, set: usize, distance: u32, (excess, even): Tilt) -> Vec<Placing> {
        let (size, later, trail) =
            (self.sets[set].balls.len() as i64, self.sets[set].later, self.trail.len());
        let (third, far) = ((size + 1) / 3, i64::from(distance));
        let mut ring = Vec::new();
        for dx in -far..=far {
            for dy in (-far..=far).step_by(if dx.abs() == far || far == 1 { 1 } else { 2 * far as usize }) {
                let (left, right) = (third + dx, third + dy);
                let (counts, excess) = ([left, size - left - right, right], (excess + left - right).abs());
                // Exchanging the pans changes nothing, so the first uneven set has more on the left.
                if counts.iter().all(|&count| count >= 0) && excess <= later && !(even && left < right) {
                    let placing = counts.map(|count| count as u32);
                    ring.extend(self.place(set, placing).map(|rise| (rise, (excess, left + right), placing)));
                    self.undo(trail);
                }
            }
        }
        ring.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        ring.into_iter().map(|(.., placing)| placing).collect()
    }

    fn pans(&self) -> Pans {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for (wheel, set) in self.wheels.iter().zip(&self.sets) {
            let (on_left, others) = set.balls.split_at(wheel.current[0] as usize);
            left.extend(on_left);
            right.extend(&others[..wheel.current[2] as usize]);
        }
        Pans::balanced(left, right, self.normal.iter().copied())
    }
}

impl Iterator for Design<'_> {
    type Item = Question;

    fn next(&mut self) -> Option<Question> {
        const MOST_DEAD_ENDS: usize = 1 << 16;
        loop {
            let mut wheel = self.wheels.pop()?;
            let (set, (excess, even)) = (self.wheels.len(), wheel.before);
            self.undo(wheel.trail);
            let work = 100 + 20 * self.sets[set].entries[0].len() as u64;
            while wheel.placings.is_empty() && 3 * wheel.distance as usize <= 2 * self.sets[set].balls.len() {
                wheel.distance += 1;
                self.meter.tick(work * 4 * u64::from(wheel.distance)).ok()?;
                wheel.placings = self.ring(set, wheel.distance, wheel.before);
            }
            let Some(placing @ [left, _, right]) = wheel.placings.pop() else {
                if wheel.found == self.found && self.dead_ends.len() < MOST_DEAD_ENDS {
                    let start = self.start(set, wheel.before);
                    self.dead_ends.extend(start);
                }
                continue;
            };
            self.meter.tick(work).ok()?;
            self.place(set, placing);
            self.wheels.push(Wheel { current: placing, ..wheel });
            if self.wheels.len() == self.sets.len() {
                self.found += 1;
                return Some(Question::new(self.pans()));
            }
            self.open_wheel((excess + i64::from(left) - i64::from(right), even && left == right));
        }
    }
}
