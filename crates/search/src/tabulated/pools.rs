//! Questions made to measure, where one may ask about any subset of some items, and those are too many to list.
//!
//! It is all guesswork: items that seem alike form a class, the classes are drawn on at random rates, and the
//! size of the pool is found by bisection. So it only finds trees, and never shows that there is none.

use fastrand::Rng;
use itertools::Itertools;
use oddball_rules::{Model, Outcome, Partition, Question, Situation};

use crate::Meter;

type Ask<'p> = dyn Fn(&[usize]) -> Option<Question> + Send + Sync + 'p;

pub struct Pools<'p> {
    puzzle: &'p dyn Model,
    items: usize,
    /// The question about the items at these places, which rise, if it is allowed.
    ask: Box<Ask<'p>>,
    /// What a small pool mostly shows.
    negative: Outcome,
}

fn largest(partition: &Partition) -> (Outcome, usize) {
    let sizes = partition.parts().map(|(outcome, cases)| (outcome, cases.len()));
    sizes.max_by_key(|part| part.1).unwrap_or_default()
}

impl<'p> Pools<'p> {
    /// `None` unless a pool of one item tells something.
    pub fn new(
        puzzle: &'p dyn Model,
        items: usize,
        ask: impl Fn(&[usize]) -> Option<Question> + Send + Sync + 'p,
    ) -> Option<Self> {
        let (cases, mut partition) = (&Vec::from_iter(0..puzzle.cases()), Partition::default());
        let negative = (0..items.min(16)).find_map(|item| {
            partition.split(puzzle, Situation { cases, path: &[] }, &ask(&[item])?).ok()?;
            (partition.parts().len() > 1).then(|| largest(&partition).0)
        })?;
        Some(Self { puzzle, items, ask: Box::new(ask), negative })
    }

    /// The question about a pool, whose parts it leaves in `partition`.
    fn split(
        &self,
        pool: &[usize],
        at: Situation,
        partition: &mut Partition,
        meter: &Meter,
    ) -> Option<Question> {
        meter.tick(2000 + 100 * pool.len() as u64 + 200 * at.cases.len() as u64).ok()?;
        (self.ask)(pool).filter(|question| partition.split(self.puzzle, at, question).is_ok())
    }

    /// The items that tell something alone, by how many cases then show a negative.
    fn classes(&self, at: Situation, meter: &Meter) -> Vec<Vec<usize>> {
        let partition = &mut Partition::default();
        let negatives = (0..self.items).filter_map(|item| {
            self.split(&[item], at, partition, meter).filter(|_| partition.parts().len() > 1)?;
            Some((partition.parts().find(|part| part.0 == self.negative).map(|part| part.1.len()), item))
        });
        let classes = negatives.into_group_map().into_values().sorted_unstable().collect_vec();
        if classes.is_empty() { vec![(0..self.items).collect()] } else { classes }
    }

    /// For each of so many draws, the pools on either side of the most even split.
    pub fn sample<'a>(
        &'a self,
        at: Situation<'a>,
        draws: usize,
        mut rng: Rng,
        meter: &'a Meter,
    ) -> impl Iterator<Item = Question> + 'a {
        let (mut classes, mut partition) = (self.classes(at, meter), Partition::default());
        (0..draws).take_while(|_| !meter.has_run_out()).flat_map(move |draw| {
            let mut order = Vec::new();
            for class in &mut classes {
                // Items of one class need not be alike.
                if draw % 8 == 7 {
                    rng.shuffle(class);
                }
                let (start, stride) = (rng.f64(), rng.f64() / class.len() as f64);
                order.extend(
                    class
                        .iter()
                        .zip(0..)
                        .map(|(&item, place)| (start + 2.0 * stride * f64::from(place), item)),
                );
            }
            order.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (mut low, mut high, mut sides) = (0, order.len() + 1, [None, None]);
            while low + 1 < high {
                let size = low.midpoint(high);
                let pool = order[..size].iter().map(|own| own.1).sorted_unstable().collect_vec();
                let question = self.split(&pool, at, &mut partition, meter);
                let is_small = question.is_some() && largest(&partition).0 == self.negative;
                *if is_small { &mut low } else { &mut high } = size;
                sides[usize::from(is_small)] = question;
            }
            sides.into_iter().flatten()
        })
    }
}
