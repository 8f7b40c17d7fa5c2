//! Boxes and arrows as text, whichever format they came in.

use std::rc::Rc;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::limits;
use oddball_base::source::{Source, Span};
use oddball_base::text::{grouped, quote};
use oddball_rules::Steps;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::lists::parts;
use super::words::{plain, unremarked};

/// What a box or an arrow shows.
#[derive(Clone)]
pub struct Label {
    /// Trimmed, and none is empty.
    pub lines: Rc<[String]>,
    pub span: Span,
}

impl Label {
    pub fn new(lines: impl IntoIterator<Item = impl AsRef<str>>, span: Span) -> Self {
        let lines = lines.into_iter().map(|line| line.as_ref().trim().to_owned());
        Self { lines: lines.filter(|line| !line.is_empty()).collect(), span }
    }

    pub fn blank(span: Span) -> Self {
        Self { lines: Rc::new([]), span }
    }

    pub fn is_blank(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn text(&self) -> String {
        self.lines.join(" ")
    }

    pub fn asks(&self) -> bool {
        self.lines.iter().any(|line| unremarked(&plain(line)).ends_with(['?', '？']))
    }

    /// For a message.
    pub fn name(&self) -> String {
        self.lines.first().map_or_else(|| "an empty box".to_owned(), quote)
    }

    pub fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message).at(self.span)
    }
}

/// Something in a chart that did not become part of the strategy, or that was read by a convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    Title,
    LoneBox,
    FurtherLines,
    FurtherCharacters,
    Prose,
    Renamed,
    FurtherLabel,
    AnyOutcome,
    StaleSteps,
    Instruction,
    Loop,
    Features,
    Contradicted,
}

impl Remark {
    pub fn words(self) -> &'static str {
        match self {
            Self::Title => "passed over the first box, which asks nothing",
            Self::LoneBox => "passed over each box that no arrow touches",
            Self::FurtherLines => "passed over the text beside a question or an answer",
            Self::FurtherCharacters => "asked only the first character of a lead",
            Self::Prose => "passed over text that is neither a step nor a branch",
            Self::Renamed => "passed over a text that a later one replaces",
            Self::FurtherLabel => "passed over a second label of an arrow",
            Self::AnyOutcome => "read a question's only arrow, which has no label, as `else`",
            Self::Instruction => "kept each box that asks nothing as a note on what follows it",
            Self::Loop => "ended each loop where it leads back, and kept the way back as a note",
            Self::Features => "took the numbered features for the table's tests, in their order",
            Self::Contradicted => {
                "wrote `todo` for each box that only two different replies to one question lead to"
            }
            Self::StaleSteps => {
                "passed over a comment on the steps of a reading, which its arrows do not fit"
            }
        }
    }
}

pub struct Drawing<'s> {
    source: &'s Source,
    pub graph: DiGraph<Label, Label>,
    pub remarks: Vec<(Remark, Span)>,
    /// For a box that measures, the steps that a comment gives it, if they can be read, and their place.
    pub steps: FxHashMap<NodeIndex, (Option<Steps>, Span)>,
    /// Whether the arrows are the leads of couplets, whose boxes have no words yet.
    pub has_leads: bool,
    /// Whether the boxes are the steps of a key, which has no title among them.
    pub has_steps: bool,
    /// For each box at which a loop was cut, where it led.
    pub loops: FxHashMap<NodeIndex, String>,
    /// Each box by its id, and whether it has been given a text.
    ids: FxHashMap<String, NodeIndex>,
    has_text: Vec<bool>,
    /// Of all the labels, counting one each time that it is used.
    bytes: usize,
    /// Counting one for each outcome that a label may list.
    arrows: usize,
}

impl<'s> Drawing<'s> {
    pub fn new(source: &'s Source) -> Self {
        Self {
            source,
            graph: DiGraph::new(),
            remarks: Vec::new(),
            steps: FxHashMap::default(),
            has_leads: false,
            has_steps: false,
            loops: FxHashMap::default(),
            ids: FxHashMap::default(),
            has_text: Vec::new(),
            bytes: 0,
            arrows: 0,
        }
    }

    /// The place of a slice of the source.
    pub fn span(&self, part: &str) -> Span {
        self.source.span_of(part).unwrap_or_default()
    }

    /// The place of the first word of a slice of the source.
    pub fn start_of(&self, part: &str) -> Span {
        self.span(part.split_whitespace().next().unwrap_or(&part[..0]))
    }

    pub fn error(&self, code: Code, message: impl Into<String>, from: &str) -> Diagnostic {
        Diagnostic::new(code, message).at(self.start_of(from))
    }

    pub fn find(&self, id: &str) -> Option<NodeIndex> {
        self.ids.get(id).copied()
    }

    /// The id of each box that has one.
    pub fn ids(&self) -> FxHashMap<NodeIndex, &str> {
        self.ids.iter().map(|(id, &node)| (node, &**id)).collect()
    }

    /// The box with this id. Until it is given a text, it shows the id.
    pub fn mention(&mut self, id: &str, span: Span) -> Result<NodeIndex, Diagnostic> {
        self.find(id).map_or_else(|| self.add_named_box(id, Label::new([id], span)), Ok)
    }

    pub fn add_named_box(&mut self, id: &str, label: Label) -> Result<NodeIndex, Diagnostic> {
        let node = self.add_box(label)?;
        self.ids.insert(id.to_owned(), node);
        Ok(node)
    }

    /// A box that nothing can refer to.
    pub fn add_box(&mut self, label: Label) -> Result<NodeIndex, Diagnostic> {
        self.admit(&label)?;
        self.has_text.push(false);
        Ok(self.graph.add_node(label))
    }

    /// The last text counts, as it is the one that Mermaid and Graphviz draw.
    pub fn set_text(&mut self, node: NodeIndex, label: Label) -> Result<(), Diagnostic> {
        self.admit(&label)?;
        if !std::mem::replace(&mut self.has_text[node.index()], true) {
            self.graph[node] = label;
        } else if self.graph[node].lines != label.lines {
            let earlier = std::mem::replace(&mut self.graph[node], label);
            self.remarks.push((Remark::Renamed, earlier.span));
        }
        Ok(())
    }

    pub fn add_arrow(&mut self, from: NodeIndex, to: NodeIndex, label: Label) -> Result<(), Diagnostic> {
        self.arrows += label.lines.iter().map(|line| parts(line).len()).sum::<usize>().max(1);
        self.admit(&label)?;
        self.graph.add_edge(from, to, label);
        Ok(())
    }

    /// Leads each arrow where `target` says, or removes it. They keep their order.
    pub fn redirect(&mut self, target: impl Fn(EdgeIndex, NodeIndex) -> Option<NodeIndex>) {
        let arrows = self.graph.edge_references();
        let arrows = arrows
            .filter_map(|arrow| {
                Some((arrow.source(), target(arrow.id(), arrow.target())?, arrow.weight().clone()))
            })
            .collect_vec();
        self.graph.clear_edges();
        arrows.into_iter().for_each(|(from, to, label)| _ = self.graph.add_edge(from, to, label));
    }

    /// The comments are alike in every format.
    pub fn read_steps(&mut self, text: &str) -> Result<(), Diagnostic> {
        let mut count = 0;
        for (id, steps) in text.lines().filter_map(|line| line.split_once(Steps::LEAD)?.1.split_once(':')) {
            count += steps.split([' ', '\t', ',']).count();
            if count > 3 * limits::CHART_ARROWS {
                return Err(too_large("600,000 words in its comments on steps").at(self.span(id)));
            }
            let read = (Steps::read(steps.trim_end().trim_end_matches("-->")), self.span(id));
            self.steps.extend(self.find(id).map(|node| (node, read)));
        }
        Ok(())
    }

    /// The arrows that leave a box, in the order written.
    pub fn arrows(&self, node: NodeIndex) -> Vec<(&Label, NodeIndex)> {
        let arrows = self.graph.edges(node).sorted_by_key(EdgeRef::id);
        arrows.map(|arrow| (arrow.weight(), arrow.target())).collect()
    }

    /// One statement can draw many arrows, so the size of the file is no bound.
    fn admit(&mut self, label: &Label) -> Result<(), Diagnostic> {
        self.bytes += 1 + label.lines.iter().map(|line| line.len() + 1).sum::<usize>();
        let what = match () {
            () if self.arrows.max(self.graph.node_count()) > limits::CHART_ARROWS => {
                format!("{} arrows or boxes", grouped(limits::CHART_ARROWS as u64))
            }
            () if self.bytes > limits::FILE_BYTES => "32 MB of text in its boxes and on its arrows".into(),
            () => return Ok(()),
        };
        Err(too_large(&what).at(label.span))
    }
}

pub fn too_large(what: &str) -> Diagnostic {
    Diagnostic::too_large(
        format!("the chart has more than {what}"),
        "draw a part that is repeated only once, or write the strategy as YAML",
    )
}
