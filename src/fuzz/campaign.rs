//! A run of `oddball fuzz`: what else works, what is fragile, and how it breaks.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::text::counted;
use oddball_rules::Situation;
use oddball_rules::strategy::Action;
use oddball_search::confined;
use proptest::strategy::{Strategy as _, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use rustc_hash::FxHashSet;

use super::changes::rephrased;
use super::repair::repair;
use super::summary::{Fragility, Summary, Total};
use super::{Alternative, Breeder, Variant, edits, fingerprint};
use crate::explain;
use crate::report::Figures;
use crate::verify::VisitId;

/// The most alternatives of each verdict that are kept.
const KEPT: usize = 20;
const KEPT_PER_CODE: usize = 4;

/// `describe` turns a variant into text. `progress` hears how many have been tried.
pub fn campaign(
    breeder: &Breeder,
    (tries, seed): (u64, u64),
    describe: &dyn Fn(&Variant) -> Alternative,
    progress: &dyn Fn(u64),
) -> Result<Summary, Diagnostic> {
    let works = |variant: &Variant| variant.run.proves(breeder.limit);
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let (mut runner, generator) =
        (TestRunner::new_with_rng(Config { failure_persistence: None, ..Config::default() }, rng), edits());
    let mut harvest = Harvest::default();
    if works(&breeder.base) && !breeder.from_nothing {
        harvest.take(breeder, &breeder.base, describe);
    }
    let needs_repair = !works(&breeder.base) && !breeder.from_nothing;
    let mut repair = if needs_repair { repair(breeder, seed)? } else { None };
    for tried in 0..tries {
        progress(tried);
        let Ok(mut tree) = generator.new_tree(&mut runner) else { break };
        let mut variant = breeder.breed(&tree.current())?;
        let proved = works(&variant);
        // Whichever verdict is news is shrunk to the fewest edits that still give it.
        let mut smaller = proved != works(&breeder.base) && tree.simplify();
        while smaller && !(breeder.stop)() {
            let candidate = breeder.breed(&tree.current())?;
            smaller = if works(&candidate) == proved {
                variant = candidate;
                tree.simplify()
            } else {
                tree.complicate()
            };
        }
        // A try that was cut short is not the one that the seed gives.
        if (breeder.stop)() {
            break;
        }
        if !proved {
            harvest.refuted(breeder, variant, describe);
            continue;
        }
        harvest.proved += 1;
        harvest.take(breeder, &variant, describe);
        if needs_repair && repair.as_ref().is_none_or(|best| variant.extent < best.extent) {
            repair = Some(variant);
        }
    }
    let Harvest { proved, refuted, splittings, shapes, best, works: mut varied, spare, breaks } = harvest;
    varied.extend(spare);
    varied.truncate(KEPT);
    let is_sound = works(&breeder.base) && !breeder.from_nothing;
    let fragility = if is_sound { fragility(breeder, seed)? } else { Vec::new() };
    Ok(Summary {
        seed,
        complete: !(breeder.stop)(),
        proved,
        refuted,
        distinct: splittings.len() as u64,
        shapes: shapes.into_values().sorted_by_key(|(sketch, alike)| (!alike, sketch.clone())).collect(),
        all: breeder.census.as_ref().map(|census| Total {
            strategies: census.strategies.to_string(),
            limit: census.limit,
            within: counted(census.limit, breeder.puzzle.step()) + &confined(breeder.puzzle.scope()),
        }),
        original: (!breeder.from_nothing).then(|| describe(&breeder.base)),
        best: best.map(|(_, best)| best),
        fragility,
        repair: repair.as_ref().map(describe),
        works: varied,
        breaks: breaks.into_iter().map(|(code, (count, examples))| (code, count, examples)).collect(),
    })
}

#[derive(Default)]
struct Harvest {
    proved: u64,
    refuted: u64,
    splittings: FxHashSet<u64>,
    /// Each with its sketch, and how many of the strategies have it.
    shapes: BTreeMap<u64, (Vec<String>, u64)>,
    best: Option<([f64; 2], Alternative)>,
    /// One of each shape, and others to fill up with.
    works: Vec<Alternative>,
    spare: Vec<Alternative>,
    /// By the first way in which they fail: how many, and a few.
    breaks: BTreeMap<Code, (u64, Vec<Alternative>)>,
}

impl Harvest {
    /// Takes in a strategy that is proved.
    fn take(&mut self, breeder: &Breeder, variant: &Variant, describe: &dyn Fn(&Variant) -> Alternative) {
        let figures = explain::figures(breeder.puzzle, &variant.run, breeder.limit);
        // Where questions have costs, the same groups can be had for different prices.
        let is_new = self
            .splittings
            .insert(fingerprint::splitting(&variant.run) ^ figures.mean_cost.map_or(0, f64::to_bits));
        let mut kept = &mut self.spare;
        if is_new {
            let sketch = || (fingerprint::sketch(&variant.run), 0);
            let (_, alike) = self.shapes.entry(fingerprint::shape(&variant.run)).or_insert_with(sketch);
            *alike += 1;
            if *alike == 1 {
                kept = &mut self.works;
            }
        }
        if is_new && kept.len() < KEPT {
            kept.push(describe(variant));
        }
        let rank = rank(&figures, breeder.puzzle.has_priors());
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            self.best = Some((rank, describe(variant)));
        }
    }

    fn refuted(&mut self, breeder: &Breeder, variant: Variant, describe: &dyn Fn(&Variant) -> Alternative) {
        self.refuted += 1;
        let otherwise = if breeder.puzzle.cases() == 0 { Code::Contradiction } else { Code::OverLimit };
        let (count, examples) = self
            .breaks
            .entry(variant.run.failures.first().map_or(otherwise, |failure| failure.code))
            .or_default();
        *count += 1;
        if examples.len() < KEPT_PER_CODE && examples.iter().all(|example| example.edits() != variant.story) {
            examples.push(describe(&variant));
        }
    }
}

/// Lower is better, in the order in which `solve` would rank them.
fn rank(figures: &Figures, mean_first: bool) -> [f64; 2] {
    let (worst, mean) = (
        figures.worst_cost.unwrap_or(figures.worst().into()),
        figures.mean_cost.or(figures.mean).unwrap_or(0.0),
    );
    if mean_first { [mean, worst] } else { [worst, mean] }
}

/// Tries different nudges on each written question, the nearest to the root first if there are too many.
fn fragility(breeder: &Breeder, seed: u64) -> Result<Vec<Fragility>, Diagnostic> {
    const DRAWS: u64 = 100;
    const WORK: u64 = 50_000_000;
    let (Variant { strategy, run, .. }, rng) = (&breeder.base, &mut Rng::with_seed(seed));
    let written = run.ids().sorted_by_key(|&id| run[id].steps).filter_map(|id| {
        match &strategy.graph[run[id].node].action {
            Action::Ask(question) => Some((strategy.graph[run[id].node].span, id, question)),
            _ => None,
        }
    });
    let written =
        written.unique_by(|(span, ..)| *span).take((WORK / (DRAWS * run.work.max(1))).max(1) as usize);
    let mut rows = Vec::new();
    for (span, id, question) in written.sorted_by_key(|(span, ..)| *span) {
        let nudges = (0..DRAWS)
            .filter_map(|_| breeder.puzzle.nudge(question, rng))
            .filter(|nudge| nudge != question)
            .unique()
            .take_while(|_| !(breeder.stop)());
        let variants =
            nudges.map(|nudge| Variant::of(breeder.puzzle, rephrased(strategy, run[id].node, nudge)));
        let verdicts: Vec<bool> =
            variants.map_ok(|variant| variant.run.proves(breeder.limit)).try_collect()?;
        if (breeder.stop)() {
            break;
        }
        rows.push(Fragility {
            line: breeder.source.line_number(span.start as usize),
            question: breeder.puzzle.show_question(question),
            others: others(breeder, id),
            tried: verdicts.len(),
            survived: verdicts.iter().filter(|&&proved| proved).count(),
        });
    }
    Ok(rows)
}

/// How many other splits could take the place of a question's, with the best that can follow each.
fn others(breeder: &Breeder, id: VisitId) -> Option<String> {
    let (Variant { strategy, run, .. }, census) = (&breeder.base, breeder.census.as_ref()?);
    let at = Situation { cases: &run.sorted_cases(id), path: &run.path(id) };
    // A question of a plan, or any that several paths share, has no one set of cases to split.
    let span = |id: VisitId| strategy.graph[run[id].node].span;
    let in_plan = run[id]
        .children
        .clone()
        .any(|child| run[child].branch.is_some_and(|edge| strategy.graph[edge].in_plan));
    let is_shared = in_plan
        || run.ids().any(|other| span(other) == span(id) && run[other].node == run[id].node && other != id);
    let splits = census
        .splits(at)
        .filter(|_| !is_shared && run.proves(Some(census.limit)) && !breeder.puzzle.settled(at))?;
    let tells = run[id].children.clone().all(|child| run[child].cases.len() < at.cases.len());
    (splits.bits() > 0).then(|| (splits - u32::from(tells)).to_string())
}
