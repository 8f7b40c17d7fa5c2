//! Holds `count` to a plain list of all strategies, and its draws to equal chances.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;
use oddball::proptest::strategy::{Strategy, ValueTree};
use oddball::proptest::test_runner::TestRunner;
use oddball::{CountOptions, Objective, Verdict};

use super::brute::optimum;
use super::model::{Cases, Model, Partial, Path};
use crate::support::{Sandbox, program};

/// A strategy, as the cases that reach each of its nodes, and those that end there.
type Groups = BTreeSet<(Cases, Cases)>;
/// Longer lists take too long.
const MOST: usize = 1500;

struct Lister<'a> {
    model: &'a Model,
    known: HashMap<(Cases, u32), Option<BTreeSet<Groups>>>,
}

impl Lister<'_> {
    fn list(&mut self, partial: &Partial, cases: Cases, steps: u32) -> Option<BTreeSet<Groups>> {
        let model = self.model;
        if let Partial::Ask(question, branches) = partial {
            return self.asking(*question, branches, cases, steps);
        }
        if model.share_an_answer(cases) {
            let ending = (model.hit.is_none() || steps > 0).then(|| Groups::from([(cases, cases)]));
            return Some(ending.into_iter().collect());
        }
        if !self.known.contains_key(&(cases, steps)) {
            let all = model.useful(cases, &Path::new()).into_iter().try_fold(
                BTreeSet::new(),
                |mut all, question| {
                    all.extend(self.asking(question, &[], cases, steps)?);
                    (all.len() <= MOST).then_some(all)
                },
            );
            self.known.insert((cases, steps), all);
        }
        self.known[&(cases, steps)].clone()
    }

    fn asking(
        &mut self,
        question: usize,
        written: &[(String, Partial)],
        cases: Cases,
        steps: u32,
    ) -> Option<BTreeSet<Groups>> {
        let Some(steps) = steps.checked_sub(1) else { return Some(BTreeSet::new()) };
        let parts = self.model.open_parts(question, cases).collect_vec();
        let hit = parts.iter().fold(cases, |rest, part| rest & !part.1);
        let mut all = BTreeSet::from([Groups::from([(cases, hit)])]);
        for (outcome, part) in parts {
            let branch = written.iter().find(|branch| branch.0 == *outcome);
            let below = self.list(branch.map_or(&Partial::Todo, |branch| &branch.1), part, steps)?;
            if all.len() * below.len() > MOST {
                return None;
            }
            all = all.iter().cartesian_product(&below).map(|(ours, theirs)| ours | theirs).collect();
        }
        Some(all)
    }
}

/// Where the strategies are few enough to list.
pub fn compare(model: &Model, partial: &Partial, limit: Option<u32>) {
    let is_in_steps = model.questions.iter().all(|question| question.cost == 1);
    if model.legality.is_some()
        || model.classes.len() > 12
        || model.questions.len() > 150
        || limit.is_none() && !is_in_steps
    {
        return;
    }
    let text = model.file(limit, &model.print(partial));
    let count = program(&text)
        .count(&CountOptions::default(), || false)
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    let limit = limit.or_else(|| optimum(model, partial, None, Objective::Worst).map(|worst| worst as u32));
    assert_eq!(count.limit(), limit, "\n{text}");
    let mut lister = Lister { model, known: HashMap::new() };
    if let Some(all) = limit.map_or(Some(BTreeSet::new()), |limit| lister.list(partial, model.all(), limit)) {
        assert_eq!(count.strategies(), Some(all.len().to_string()), "\n{text}");
    }
}

/// The groups of cases that a file's tree forms, each with whether it is hit.
fn groups(yaml: &str) -> BTreeSet<(bool, Vec<String>)> {
    let program = program(yaml);
    let (mut walk, mut groups) = (program.walk().unwrap(), BTreeSet::new());
    let mut untried = vec![walk.outcomes()];
    while let Some(outcomes) = untried.last_mut() {
        if let Some(outcome) = outcomes.pop() {
            walk.follow(&outcome).unwrap();
            groups.insert((outcome == "found", walk.cases().sorted().collect()));
            untried.push(walk.outcomes());
        } else {
            (_, _) = (untried.pop(), walk.back());
        }
    }
    groups
}

#[test]
fn every_strategy_is_drawn_as_often_as_any_other() {
    const EACH: usize = 60;
    for (puzzle, limit) in [
        ("weighing, balls: 4, odd: light", 3),
        ("weighing, balls: 3, spares: 1", 2),
        ("hurkle, size: [5, 1]", 4),
    ] {
        let program = program(&format!("{{puzzle: {{kind: {puzzle}}}, limit: {limit}}}"));
        let count: usize =
            program.count(&CountOptions::default(), || false).unwrap().at_least().parse().unwrap();
        let (strategies, runner) = (program.strategies().unwrap(), &mut TestRunner::deterministic());
        let mut tally = BTreeMap::<_, f64>::new();
        for _ in 0..EACH * count {
            *tally.entry(groups(strategies.new_tree(runner).unwrap().current().yaml())).or_default() += 1.0;
        }
        let chi_squared: f64 = tally.values().map(|drawn| (drawn - EACH as f64).powi(2) / EACH as f64).sum();
        // Four standard deviations above what chance gives.
        assert!(
            count > 5 && chi_squared < count as f64 + 4.0 * (2.0 * count as f64).sqrt(),
            "{puzzle}: {chi_squared} for {count}"
        );
        assert_eq!(tally.len(), count, "{puzzle}");
    }
}

#[test]
fn a_drawn_strategy_shrinks_to_the_written_one() {
    let program = oddball::Program::open(crate::support::repo("strategies/twelve-balls.yaml")).unwrap();
    let strategies = program.strategies().unwrap();
    let mut tree = strategies.new_tree(&mut TestRunner::deterministic()).unwrap();
    let own = groups(&program.to_yaml("").unwrap());
    assert_ne!(groups(tree.current().yaml()), own);
    while tree.simplify() {
        assert_eq!(tree.current().report().verdict(), Verdict::Proved);
    }
    assert_eq!(groups(tree.current().yaml()), own);
}

#[test]
fn the_command_lists_different_proved_strategies_and_its_status_tells_the_number() {
    let sandbox = Sandbox::new();
    sandbox.output("count strategies/twelve-balls.yaml --fresh --list 5 --out five");
    let listed = (1..=5).map(|number| sandbox.read(&format!("five/strategy-0{number}.yaml")));
    assert!(listed.map(|yaml| groups(&yaml)).all_unique());
    sandbox.output("check five");
    let status = |arguments: &str| sandbox.run(&format!("count strategies/{arguments}")).status;
    let runs = ["hurkle.yaml --fresh --limit 3", "ulam.yaml", "mastermind-knuth.yaml --fresh --time 0.01"];
    assert_eq!(runs.map(status), [1, 2, 3]);
}
