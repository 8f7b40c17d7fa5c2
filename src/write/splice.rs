//! Writes filled gaps into the user's own text, so that comments, spellings and layout survive.
//!
//! A piece of text is edited in place only if one path alone reaches it. One that several paths share is
//! written out for each. The result is a proposal: the caller reads it back, and falls back on a plain
//! rewrite if it does not give the same figures.

use itertools::Itertools;
use oddball_base::document::{Entry, Value};
use oddball_base::source::Span;
use oddball_base::text::keyword;
use oddball_base::yaml::Edits;
use oddball_base::yaml::scalar::key;
use oddball_rules::Notation;
use oddball_rules::keywords::DO;
use oddball_rules::strategy::{On, Strategy};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::TreeWriter;
use crate::dag::Dag;
use crate::verify::{Run, VisitId};

/// The run of the strategy as it was written, and where each of its visits lies in the finished tree.
pub struct Original<'a> {
    pub puzzle: &'a dyn Notation,
    pub strategy: &'a Strategy,
    pub run: &'a Run,
    pub is_gap: &'a [bool],
    pub finished: &'a [NodeIndex],
    /// Where text was left out of the strategy, sorted.
    pub pruned: &'a [Span],
}

pub fn fill_in(edits: &mut Edits, original: &Original, dag: &Dag, root: &Entry, nodes: &[Entry]) {
    let run = original.run;
    let mut changed = original.is_gap.to_vec();
    for id in run.ids().skip(1).rev() {
        changed[run[id].parent as usize] |= changed[id as usize];
    }
    // What is reached through an image is written out whenever it changes, so it shares no text.
    let (mut reflected, mut arrivals) = (vec![false; changed.len()], FxHashMap::<Span, u32>::default());
    for (id, visit) in run.visits.iter().enumerate() {
        reflected[id] = reflected[visit.parent as usize]
            || visit.branch.is_some_and(|edge| original.strategy.graph[edge].image.is_some());
        *arrivals.entry(original.strategy.graph[visit.node].span).or_default() +=
            u32::from(!reflected[id] && !visit.stranded);
    }
    let named = nodes
        .iter()
        .flat_map(|entry| places(&entry.value, original.puzzle.verb()).map(move |span| (span, entry)))
        .collect();
    let mut splicer = Splicer {
        edits,
        original,
        writer: TreeWriter::new(dag),
        changed,
        arrivals,
        named,
        pending: vec![(root, 0)],
    };
    while let Some((entry, visit)) = splicer.pending.pop() {
        splicer.in_block(entry, visit);
    }
}

/// Where the node that `value` writes may have its place: at the value, or at one of its own values.
fn places<'v>(value: &'v Value, verb: &'v str) -> impl Iterator<Item = Span> + 'v {
    let asking = value
        .as_map()
        .unwrap_or_default()
        .iter()
        .filter(move |entry| ["ask", DO, verb].contains(&&*keyword(&entry.key)));
    asking.map(|entry| entry.value.span).chain(value.as_text().map(|_| value.span))
}

struct Splicer<'a, 's> {
    edits: &'a mut Edits<'s>,
    original: &'a Original<'a>,
    writer: TreeWriter<'a>,
    /// For each visit, whether it or anything below it is a gap.
    changed: Vec<bool>,
    arrivals: FxHashMap<Span, u32>,
    named: FxHashMap<Span, &'a Entry>,
    /// Entries of `nodes` still to be edited.
    pending: Vec<(&'a Entry, VisitId)>,
}

/// What becomes of one entry under a question.
enum Fate {
    Keep,
    Edit(VisitId),
    /// It is replaced by a branch for each of these.
    WriteOut(Vec<VisitId>),
}

impl<'a> Splicer<'a, '_> {
    fn place(&self, visit: VisitId) -> Option<Span> {
        let span = self.original.strategy.graph[self.original.run[visit].node].span;
        (self.arrivals.get(&span) == Some(&1)).then_some(span)
    }

    /// The entries of the question that `entry` itself writes, if only `visit` reaches it.
    fn own_question(&self, entry: &'a Entry, visit: VisitId) -> Option<&'a [Entry]> {
        let is_own = !entry.is_alias()
            && !self.original.is_gap[visit as usize]
            && places(&entry.value, self.original.puzzle.verb()).contains(&self.place(visit)?);
        entry.value.as_map().filter(|_| is_own)
    }

    /// Whether `entry` is a `goto` to a node that only `visit` reaches, which is then edited in its turn.
    fn defers(&mut self, entry: &'a Entry, visit: VisitId) -> bool {
        let target = self
            .place(visit)
            .and_then(|span| self.named.get(&span))
            .filter(|&&target| !std::ptr::eq(target, entry));
        self.pending.extend(target.map(|&target| (target, visit)));
        target.is_some()
    }

    /// Whether any of an entry's text was left out of the strategy. This recurses as the document nests.
    fn holds_pruned(&self, entry: &Entry) -> bool {
        let pruned = self.original.pruned;
        let holds = |span: Span| {
            let next = pruned.get(pruned.partition_point(|other| other.start < span.start));
            next.is_some_and(|next| next.end <= span.end)
        };
        !pruned.is_empty()
            && (holds(entry.key_span)
                || entry.value.items().iter().any(|item| holds(item.span))
                || entry.value.as_map().unwrap_or_default().iter().any(|entry| self.holds_pruned(entry)))
    }

    fn fate(&self, entry: &Entry, parent: VisitId) -> Fate {
        let (run, graph) = (self.original.run, &self.original.strategy.graph);
        let branch = |child: VisitId| run[child].branch.map(|edge| graph[edge]);
        let is_changed = |child: &VisitId| self.changed[*child as usize];
        let own = run[parent]
            .children
            .clone()
            .filter(|&child| branch(child).is_some_and(|branch| branch.key == Some(entry.key_span)))
            .collect_vec();
        match (&own[..], own.first().and_then(|&child| branch(child))) {
            (_, Some(branch)) if branch.image.is_some() => {
                let a_side_changes =
                    run[parent].children.clone().any(|child| {
                        is_changed(&child)
                            && self.original.puzzle.image().is_some_and(|image| {
                                (image.outcome)(run[child].outcome) != run[child].outcome
                            })
                    });
                if a_side_changes { Fate::WriteOut(own) } else { Fate::Keep }
            }
            _ if !own.iter().any(is_changed) && !self.holds_pruned(entry) => Fate::Keep,
            (&[only], Some(branch)) if branch.on != On::Else => Fate::Edit(only),
            _ => Fate::WriteOut(own),
        }
    }

    fn branches(&mut self, visits: impl IntoIterator<Item = VisitId>, indent: usize) -> String {
        let nodes = visits.into_iter().map(|visit| self.original.finished[visit as usize]);
        nodes.map(|node| self.writer.block_branch(node, indent)).collect()
    }

    fn missing(&mut self, parent: VisitId, indent: usize) -> String {
        let run = self.original.run;
        self.branches(run[parent].children.clone().filter(|&child| run[child].stranded), indent)
    }

    /// Edits an entry of a block mapping. This recurses no deeper than the document nests.
    fn in_block(&mut self, entry: &'a Entry, visit: VisitId) {
        if !self.changed[visit as usize] && !self.holds_pruned(entry) {
            return;
        }
        let Some(entries @ [.., last]) =
            self.own_question(entry, visit).filter(|_| !self.edits.is_flow(&entry.value))
        else {
            if let Some(lines) = self.as_lines(entry, visit, self.edits.indent(entry)) {
                self.edits.replace(entry, &lines);
            }
            return;
        };
        let indent = self.edits.indent(last);
        for entry in entries {
            match self.fate(entry, visit) {
                Fate::Keep => {}
                Fate::Edit(child) => self.in_block(entry, child),
                Fate::WriteOut(children) => {
                    let lines = self.branches(children, indent);
                    self.edits.replace(entry, &lines);
                }
            }
        }
        let missing = self.missing(visit, indent);
        if !missing.is_empty() {
            self.edits.insert_after(last, &missing);
        }
    }

    /// An entry as new lines: braces are opened into a block, and anything else is written afresh.
    fn as_lines(&mut self, entry: &'a Entry, visit: VisitId, indent: usize) -> Option<String> {
        let Some(entries) = self.own_question(entry, visit) else {
            return (!self.defers(entry, visit)).then(|| {
                self.writer.block_entry(&entry.key, self.original.finished[visit as usize], indent)
            });
        };
        let mut lines = format!("{:indent$}{}\n", "", key(&entry.key, indent));
        for entry in entries {
            let new = match self.fate(entry, visit) {
                Fate::Keep => None,
                Fate::Edit(child) => self.as_lines(entry, child, indent + 2),
                Fate::WriteOut(children) => Some(self.branches(children, indent + 2)),
            };
            lines += &new.unwrap_or_else(|| format!("{:indent$}  {}\n", "", self.edits.flow_text(entry)));
        }
        Some(lines + &self.missing(visit, indent + 2))
    }
}
