//! A run of `oddball fuzz`: what else works, what is fragile, and how it breaks.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_rules::strategy::Action;
use proptest::strategy::{Strategy as _, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use rustc_hash::FxHashSet;

use super::changes::rephrased;
use super::repair::repair;
use super::summary::{Fragility, Summary};
use super::{Alternative, Breeder, Variant, edits, fingerprint};
use crate::explain;
use crate::report::Figures;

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
        harvest.proved(breeder, &variant, describe);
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
        shapes: shapes.len() as u64,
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
    shapes: FxHashSet<u64>,
    best: Option<([f64; 2], Alternative)>,
    /// One of each shape, and others to fill up with.
    works: Vec<Alternative>,
    spare: Vec<Alternative>,
    /// By the first way in which they fail: how many, and a few.
    breaks: BTreeMap<Code, (u64, Vec<Alternative>)>,
}

impl Harvest {
    fn proved(&mut self, breeder: &Breeder, variant: &Variant, describe: &dyn Fn(&Variant) -> Alternative) {
        self.proved += 1;
        let is_new = self.splittings.insert(fingerprint::splitting(&variant.run));
        // A strategy that splits like an earlier one is that one, and brings no new shape.
        let kept = if is_new && self.shapes.insert(fingerprint::shape(&variant.run)) {
            &mut self.works
        } else {
            &mut self.spare
        };
        if is_new && kept.len() < KEPT {
            kept.push(describe(variant));
        }
        let rank =
            rank(&explain::figures(breeder.puzzle, &variant.run, breeder.limit), breeder.puzzle.has_priors());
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
    let written = run.visits.iter().sorted_by_key(|visit| visit.steps).filter_map(|visit| {
        match &strategy.graph[visit.node].action {
            Action::Ask(question) => Some((strategy.graph[visit.node].span, visit.node, question)),
            _ => None,
        }
    });
    let written =
        written.unique_by(|(span, ..)| *span).take((WORK / (DRAWS * run.work.max(1))).max(1) as usize);
    let mut rows = Vec::new();
    for (span, node, question) in written.sorted_by_key(|(span, ..)| *span) {
        let nudges = (0..DRAWS)
            .filter_map(|_| breeder.puzzle.nudge(question, rng))
            .filter(|nudge| nudge != question)
            .unique()
            .take_while(|_| !(breeder.stop)());
        let variants = nudges.map(|nudge| Variant::of(breeder.puzzle, rephrased(strategy, node, nudge)));
        let verdicts: Vec<bool> =
            variants.map_ok(|variant| variant.run.proves(breeder.limit)).try_collect()?;
        if (breeder.stop)() {
            break;
        }
        rows.push(Fragility {
            line: breeder.source.line_number(span.start as usize),
            question: breeder.puzzle.show_question(question),
            tried: verdicts.len(),
            survived: verdicts.iter().filter(|&&proved| proved).count(),
        });
    }
    Ok(rows)
}
