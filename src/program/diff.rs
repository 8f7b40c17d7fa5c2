//! `diff`: what changes for someone who follows the tree. Cases are matched by name, and paths by their words.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use itertools::Itertools;
use oddball_base::diagnostic::Error;
use oddball_base::text::{NOTE, counted, decimal, printable, some_of};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;

use super::Program;
use crate::dag::{Facts, Sharing};
use crate::report::{Report, aligned, inert};

#[doc(hidden)]
pub struct Diff {
    changed: Vec<Change>,
    added: Vec<String>,
    removed: Vec<String>,
    checks: [Report; 2],
}

#[derive(Serialize)]
struct Change {
    case: String,
    old: String,
    new: String,
}

/// The paths of both trees, in which those that read alike have one number. The empty path is 0.
#[derive(Default)]
struct Paths {
    numbers: FxHashMap<(usize, String), usize>,
    /// For each other path: that before its last step, and that step.
    steps: Vec<(usize, String)>,
}

impl Paths {
    fn extend(&mut self, before: usize, step: String) -> usize {
        *self
            .numbers
            .entry((before, step))
            .or_insert_with_key(|key| (self.steps.push(key.clone()), self.steps.len()).1)
    }

    fn words(&self, path: usize) -> Vec<&str> {
        let steps = std::iter::successors(path.checked_sub(1), |&step| self.steps[step].0.checked_sub(1));
        steps.map(|step| &*self.steps[step].1).collect_vec().into_iter().rev().collect()
    }

    /// The first steps that differ, between a path that only one side has and the other side's nearest.
    fn parting(&self, sides: [&BTreeSet<usize>; 2]) -> Option<[String; 2]> {
        let (side, &own) =
            (0..2).find_map(|side| Some((side, sides[side].difference(sides[1 - side]).next()?)))?;
        let own = self.words(own);
        let shared = |other: &Vec<&str>| own.iter().zip(other).take_while(|(a, b)| a == b).count();
        let other = sides[1 - side].iter().rev().map(|&path| self.words(path)).max_by_key(shared)?;
        let mut steps =
            [&own, &other].map(|path| path.get(shared(&other)).copied().unwrap_or("the end").to_owned());
        steps.rotate_left(side);
        Some(steps)
    }
}

impl Program {
    #[doc(hidden)]
    pub fn diff(&self, new: &Self) -> Result<Diff, Error> {
        let mut paths = Paths::default();
        let [before, after] = [self.written().ways(&mut paths)?, new.written().ways(&mut paths)?];
        let only = |own: &Ways, other: &Ways| {
            own.keys().filter(|case| !other.contains_key(*case)).cloned().collect()
        };
        let change = |(case, own): (&String, _)| {
            let [old, new] = paths.parting([own, after.get(case)?])?;
            Some(Change { case: case.clone(), old, new })
        };
        let changed = before.iter().filter_map(change).collect();
        Ok(Diff {
            changed,
            added: only(&after, &before),
            removed: only(&before, &after),
            checks: [self.check(), new.check()],
        })
    }

    fn ways(&self, paths: &mut Paths) -> Result<Ways, Error> {
        let (puzzle, run) = (&*self.puzzle, self.run(&self.strategy)?);
        let (tree, mut numbers) = (self.dag_of(&self.strategy, &run, Sharing::Tree), Vec::new());
        for id in run.ids() {
            let step = run.last_step(id).map(|(question, outcome)| puzzle.show_step(question, outcome));
            let path = step.map_or(0, |step| paths.extend(numbers[run[id].parent as usize], step));
            // A note is an instruction to whoever follows the tree.
            let notes = Facts::written_notes(&self.strategy, &run, id);
            numbers.push(notes.fold(path, |path, note| paths.extend(path, format!("{NOTE}{note}"))));
        }
        let solved = run.ids().map(|id| (id, &run[id].solved)).filter(|(_, cases)| !cases.is_empty());
        let mut ways = Ways::new();
        for (id, cases) in solved.chain(run.failures.iter().map(|failure| (failure.visit, &failure.cases))) {
            let end = paths.extend(numbers[id as usize], tree.graph[NodeIndex::new(id as usize)].text());
            run.slice(cases)
                .iter()
                .for_each(|&case| _ = ways.entry(puzzle.show_case(case)).or_default().insert(end));
        }
        Ok(ways)
    }
}

/// The paths of each case, to their endings.
type Ways = BTreeMap<String, BTreeSet<usize>>;

impl Diff {
    pub fn is_empty(&self) -> bool {
        self.changed.is_empty() && self.added.is_empty() && self.removed.is_empty()
    }

    pub fn to_json(&self) -> String {
        let Self { changed, added, removed, checks: [old, new] } = self;
        let object = json!({"changed": changed, "added": added, "removed": removed, "old": old.json(), "new": new.json()});
        inert(&object.to_string()).into_owned()
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST: usize = 50;
        let standing = |check: &Report| {
            let mean = check.mean().map(|mean| format!(", mean {}", decimal(mean))).unwrap_or_default();
            let cost = check
                .mean_cost()
                .map(|cost| format!(", expected cost {}", decimal(cost)))
                .unwrap_or_default();
            format!("{}: {}, worst {}{mean}{cost}", printable(&check.file), check.verdict(), check.worst())
        };
        let mut rows = vec![("old", standing(&self.checks[0])), ("new", standing(&self.checks[1]))];
        let lists = [("added", &self.added), ("removed", &self.removed)]
            .into_iter()
            .filter(|list| !list.1.is_empty());
        rows.extend(lists.map(|(label, cases)| (label, some_of(cases, MOST))));
        let change =
            |Change { case, old, new }: &Change| ("changed", format!("{case}: “{old}” is now “{new}”"));
        rows.extend(self.changed.iter().take(MOST).map(change));
        let more = self.changed.len().saturating_sub(MOST);
        rows.extend(
            (more > 0).then(|| ("", format!("and {}, which `--json` lists", counted(more, "more case")))),
        );
        let count = self.changed.len() + self.added.len() + self.removed.len();
        match count {
            0 => writeln!(f, "same: every case takes the same path{}", aligned(&rows)),
            _ => writeln!(f, "different: for {}{}", counted(count, "case"), aligned(&rows)),
        }
    }
}
