//! What every picture shows: the DAG opened into a tree, with each shared node drawn once.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use oddball_base::text::{NOTE, is_affirmative, printable, setting_up};
use oddball_rules::{Board, Mark, Notation, Outcome, Steps};
use petgraph::graph::NodeIndex;
use petgraph::visit::DfsPostOrder;
use rustc_hash::{FxHashMap, FxHashSet};

use super::detail::describe;
use super::drawing::Caption;
use super::look::{Look, Paint, Tone, paint, tint};
use super::{Direction, Grid, RenderOptions};
use crate::dag::{Dag, Edge, Gloss, NodeKind, either};

#[derive(Clone)]
#[doc(hidden)]
pub struct View {
    pub caption: Caption,
    /// Whether the caption is left out.
    pub bare: bool,
    pub direction: Direction,
    /// Level by level; the root is first.
    pub items: Vec<Item>,
    pub grid: Option<Grid>,
    /// As in the [`Dag`].
    pub verb: &'static str,
    pub hitting: bool,
}

#[derive(Clone)]
pub struct Item {
    /// The node of the DAG. Several items show one node if it is a leaf, or all but one refer to it.
    pub node: NodeIndex,
    pub look: Look,
    pub text: String,
    /// Whether the text is the user's own words, which need no question mark.
    pub is_prompt: bool,
    pub is_supposed: bool,
    pub is_repair: bool,
    /// What must be done before the question; empty if nothing.
    pub setup: String,
    /// As in the node's facts. Only a comment holds them.
    pub steps: Option<Arc<Steps>>,
    /// What to read before acting, a paragraph each.
    pub notes: Vec<String>,
    /// How many cases arrive and how likely that is, what the question costs, and what goes wrong.
    pub detail: String,
    /// The same for the node as a whole, whichever branch leads to it.
    pub whole_detail: String,
    /// In a drawing: who is still suspect, and what goes wrong for whom.
    pub suspects: String,
    pub warnings: Vec<String>,
    /// A table within the box: the last guesses that follow, or a solution.
    pub entries: Vec<Entry>,
    pub tone: Option<Tone>,
    /// If so, its text is set narrow.
    pub is_on_slide: bool,
    /// Whether some case fails here or below.
    pub is_failing: bool,
    /// The letter by which references to a shared node call it.
    pub letter: Option<String>,
    /// The outcomes that lead here.
    pub outcome: String,
    pub marks: Vec<Mark>,
    /// The way that they point on a map.
    pub bearing: Option<[i8; 2]>,
    pub depth: u32,
    pub children: Range<usize>,
    /// On the path of the highlighted case.
    pub lit: bool,
    /// The branch that leads here is on that path.
    pub entered: bool,
}

#[derive(Clone)]
pub struct Entry {
    /// What leads to it: an outcome, with its marks.
    pub key: String,
    pub marks: Vec<Mark>,
    pub text: String,
    pub lit: bool,
}

impl Item {
    /// The text as a tree shows it, where references need a letter to find it by.
    pub fn heading(&self) -> String {
        let letter = self.letter.as_ref().map(|letter| format!("{letter}: ")).unwrap_or_default();
        format!("{}{letter}{}", self.look.sign(), self.text)
    }

    /// Makes it stand for a question that is drawn elsewhere.
    pub fn refer(&mut self, text: String) {
        (self.look, self.text, self.letter) = (Look::Reference, text, None);
        self.hide_below();
        self.suspects.clear();
    }

    /// Leaves out what goes with branches that are not drawn here.
    pub fn hide_below(&mut self) {
        (self.setup, self.notes, self.entries) = Default::default();
        self.tone = self.is_failing.then_some(Tone::Alarm);
    }

    pub fn paint(&self) -> Paint {
        self.tone.map_or(paint(self.look), tint)
    }

    /// Adds what only a drawing has room for. Names could give a worksheet's answers away.
    fn explain(&mut self, gloss: &Gloss, options: &RenderOptions) {
        let line = |text: String| printable(&text).into_owned();
        if gloss.can_hit && !self.is_repair {
            for detail in [&mut self.detail, &mut self.whole_detail] {
                *detail += if detail.is_empty() { "can hit" } else { ", can hit" };
            }
        }
        if options.blank {
            return;
        }
        self.suspects = gloss.suspects.clone().filter(|_| !options.bare).map(line).unwrap_or_default();
        let failures =
            gloss.failures().filter(|cases| *cases != self.text).map(|cases| format!("fails for {cases}"));
        let lost = gloss
            .better
            .iter()
            .map(|better| format!("loses the limit; {} keeps it", better.replace('`', "")));
        self.warnings = failures.into_iter().chain(lost).map(line).collect();
        if self.look == Look::Solved {
            self.entries = gloss
                .solution
                .iter()
                .map(|(entity, values)| Entry {
                    key: entity.clone(),
                    marks: Vec::new(),
                    text: values.clone(),
                    lit: false,
                })
                .collect();
            self.tone =
                gloss.is_heavy.map(|is_heavy| if is_heavy { Tone::Heavy } else { Tone::Light }).or(self.tone);
        }
        self.tone = gloss.better.as_ref().map(|_| Tone::Alarm).or(self.tone);
    }

    /// What lets `import` ask its bands in as many steps as the strategy does. `id` is its name in the chart.
    pub fn comment(&self, id: impl std::fmt::Display) -> Option<String> {
        let steps = self.steps.as_ref().filter(|_| !self.children.is_empty())?;
        Some(format!("{}{id}: {steps}", Steps::LEAD))
    }

    /// Every line of its box, where all the branches to its node meet at that one box.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let lines = [self.setup.clone(), format!("{}{}", self.look.sign(), self.text)].into_iter();
        let notes = self.notes.iter().map(|note| format!("{NOTE}{note}"));
        lines.chain(notes).chain([self.whole_detail.clone()]).filter(|line| !line.is_empty())
    }
}

impl View {
    /// `path` holds the outcomes of the case to highlight.
    pub fn new(
        puzzle: &dyn Notation,
        dag: &Dag,
        caption: Caption,
        options: &RenderOptions,
        path: Option<&[Outcome]>,
    ) -> Self {
        let (lit_nodes, lit_branches) = highlight(dag, path);
        let (faulty, is_map) = (faulty_subtrees(dag), matches!(puzzle.board(), Board::Grid { .. }));
        let is_shared = |node| !dag.graph.neighbors_directed(node, petgraph::Incoming).all_equal();
        let item = |node: NodeIndex, edges: &[&Edge], joint, depth, entered| {
            let whole = (dag.graph[node].cases, dag.graph[node].facts.chance);
            let arriving = edges.iter().map(|edge| (edge.cases, edge.chance));
            let arriving = arriving.reduce(|a, b| (a.0 + b.0, either(a.1, b.1))).unwrap_or(whole);
            let (look, text, detail) = describe(dag, node, arriving, options);
            let facts = &dag.graph[node].facts;
            // A note could give the answer away.
            let notes = facts
                .notes
                .iter()
                .flat_map(|note| note.lines())
                .filter(|line| look != Look::Blank && !line.trim().is_empty());
            let outcome =
                if let ([edge], false) = (edges, facts.is_supposed) { Some(edge.number) } else { None };
            let is_repair = dag.graph[node].kind == NodeKind::Repair && look != Look::Blank;
            let mut item = Item {
                is_repair,
                node,
                look,
                is_prompt: facts.is_prompt || look == Look::Blank,
                is_supposed: facts.is_supposed,
                steps: facts.steps.clone(),
                setup: printable(&setting_up(if look == Look::Blank { &[] } else { &facts.setups }))
                    .into_owned(),
                notes: notes.map(|line| printable(line).into()).collect(),
                text,
                whole_detail: if arriving == whole {
                    detail.clone()
                } else {
                    describe(dag, node, whole, options).2
                },
                detail,
                suspects: String::new(),
                warnings: Vec::new(),
                entries: Vec::new(),
                tone: (is_repair && look != Look::Fault).then_some(Tone::Repair),
                is_on_slide: false,
                is_failing: faulty[node.index()],
                letter: None,
                outcome: edges.iter().map(|edge| printable(&edge.outcome)).join(joint),
                marks: outcome.map(|outcome| puzzle.marks(outcome)).unwrap_or_default(),
                bearing: outcome.filter(|_| is_map).and_then(|outcome| puzzle.bearing(outcome)),
                depth,
                children: 0..0,
                lit: entered,
                entered,
            };
            facts.gloss.iter().for_each(|gloss| item.explain(gloss, options));
            item
        };
        let mut items = vec![item(dag.root(), &[], "", 0, path.is_some())];
        let mut letters = FxHashMap::default();
        let mut next = 0;
        while let Some(&Item { node, depth: level, .. }) = items.get(next) {
            let (end, current) = (items.len(), &mut items[next]);
            next += 1;
            if dag.is_leaf(node) {
                continue;
            }
            if let Some(letter) = letters.get(&node) {
                current.refer(format!("go to {letter}"));
                continue;
            }
            current.lit = lit_nodes.contains(&node);
            current.detail = current.whole_detail.clone();
            if is_shared(node) {
                let letter = letter(letters.len());
                current.letter = Some(letter.clone());
                letters.insert(node, letter);
            }
            if options.depth.is_some_and(|depth| level >= depth) && !current.lit {
                (current.look, current.tone) = (Look::Folded, current.is_failing.then_some(Tone::Alarm));
                let folded = if current.is_failing { "folded; ✗ some fail" } else { "folded" };
                current.detail = [&current.detail, folded].iter().filter(|part| !part.is_empty()).join(", ");
                current.whole_detail = current.detail.clone();
                continue;
            }
            let branches = joined_branches(dag, node);
            // `x or y` may be an outcome of its own.
            let is_free =
                |joint: &&str| !dag.graph.edges(node).any(|edge| edge.weight().outcome.contains(joint));
            let joint = [" or ", " | ", ", "].into_iter().find(is_free).unwrap_or(" / ");
            // Answers say for themselves who was suspect.
            if branches.iter().all(|branch| dag.is_leaf(branch.0)) {
                current.suspects.clear();
            }
            current.children = end..end + branches.len();
            items.extend(branches.into_iter().map(|(child, edges)| {
                item(
                    child,
                    &edges,
                    joint,
                    level + 1,
                    edges.iter().any(|edge| lit_branches.contains(&(node, edge.number))),
                )
            }));
        }
        if !items.iter().any(|item| item.tone == Some(Tone::Heavy))
            || !items.iter().any(|item| item.tone == Some(Tone::Light))
        {
            items.iter_mut().for_each(|item| {
                item.tone = item.tone.filter(|tone| ![Tone::Heavy, Tone::Light].contains(tone))
            });
        }
        let Caption { title, lines } = caption;
        let lines = lines.iter().map(|line| printable(line).into_owned()).collect();
        Self {
            caption: Caption { title: printable(&title).into_owned(), lines },
            bare: options.bare,
            direction: options.direction,
            items,
            grid: None,
            verb: dag.verb,
            hitting: dag.hitting,
        }
    }

    /// Empty if it is left out.
    pub fn shown_caption(&self) -> Caption {
        if self.bare { Caption::default() } else { self.caption.clone() }
    }

    /// The items that show a node first, for formats in which any number of edges can meet at one.
    pub fn distinct(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().unique_by(|item| item.node)
    }

    /// Each branch, as the items at its two ends.
    pub fn branches(&self) -> impl Iterator<Item = (&Item, &Item)> {
        self.items
            .iter()
            .flat_map(|parent| self.items[parent.children.clone()].iter().map(move |child| (parent, child)))
    }
}

/// The items in reading order: each before its children.
pub fn preorder(items: &[Item]) -> impl Iterator<Item = &Item> {
    let mut pending = vec![&items[0]];
    std::iter::from_fn(move || {
        pending.pop().inspect(|item| pending.extend(items[item.children.clone()].iter().rev()))
    })
}

/// Each child of `node`, with all the branches that lead to it, in order of their first outcome; but yes is first.
fn joined_branches(dag: &Dag, node: NodeIndex) -> Vec<(NodeIndex, Vec<&Edge>)> {
    let (mut joined, mut places) = (Vec::new(), FxHashMap::default());
    for (edge, child) in
        dag.branches(node).into_iter().sorted_by_key(|(edge, _)| !is_affirmative(&edge.outcome))
    {
        let place = *places.entry(child).or_insert(joined.len());
        joined.resize(places.len(), (child, Vec::new()));
        joined[place].1.push(edge);
    }
    joined
}

fn highlight(dag: &Dag, path: Option<&[Outcome]>) -> (FxHashSet<NodeIndex>, FxHashSet<(NodeIndex, Outcome)>) {
    let (mut nodes, mut branches) = (FxHashSet::default(), FxHashSet::default());
    let mut node = dag.root();
    nodes.extend(path.map(|_| node));
    for &outcome in path.unwrap_or_default() {
        branches.insert((node, outcome));
        node = dag
            .branches(node)
            .iter()
            .find(|(edge, _)| edge.number == outcome)
            .map_or(node, |&(_, child)| child);
        nodes.insert(node);
    }
    (nodes, branches)
}

fn faulty_subtrees(dag: &Dag) -> Vec<bool> {
    let mut faulty = vec![false; dag.graph.node_count()];
    let mut walk = DfsPostOrder::new(&dag.graph, dag.root());
    while let Some(node) = walk.next(&dag.graph) {
        let below = dag.graph.neighbors(node).any(|child| faulty[child.index()]);
        faulty[node.index()] = below || !dag.graph[node].faults.is_empty();
    }
    faulty
}

/// A, B, ... Z, A2, B2, ...
pub fn letter(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{letter}{}", index / 26 + 1) }
}
