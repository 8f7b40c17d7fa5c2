//! A graph for Graphviz.

use graphviz_rust::dot_structures::{Attribute, GraphAttributes, Id, Node, NodeId, Stmt};
use graphviz_rust::printer::{DotPrinter, PrinterContext};
use rustc_hash::FxHashSet;

use super::look::{HIGHLIGHT, Look};
use super::view::Item;
use super::{Direction, View};

pub fn draw(view: &View) -> String {
    let caption = [view.caption.title.clone()].into_iter().chain(view.caption.lines.iter().cloned());
    let caption = if view.bare { String::new() } else { itertools::join(caption, "\n") + "\n " };
    let font = ("fontname", "Helvetica");
    let defaults: [Stmt; 3] = [
        GraphAttributes::Graph(attributes(&[
            ("rankdir", if view.direction == Direction::Down { "TB" } else { "LR" }),
            ("ordering", "out"),
            ("label", &caption),
            ("labelloc", "t"),
            ("nodesep", "0.12"),
            ("pad", "0.3"),
            font,
        ]))
        .into(),
        GraphAttributes::Node(attributes(&[("fontsize", "12"), ("height", "0.3"), font])).into(),
        GraphAttributes::Edge(attributes(&[
            ("fontsize", "11"),
            ("color", "#7b8794"),
            ("arrowsize", "0.6"),
            font,
        ]))
        .into(),
    ];
    let lit: FxHashSet<_> = view.items.iter().filter(|item| item.lit).map(|item| item.node).collect();
    // Each statement is printed as it is made: the whole graph would take ten times the memory of its text.
    let context = &mut PrinterContext::default();
    let mut text = "digraph strategy {\n".to_owned();
    for statement in
        defaults.into_iter().chain(view.distinct().map(|item| node(item, lit.contains(&item.node)).into()))
    {
        text.extend(["  ", &statement.print(context), "\n"]);
    }
    for (parent, child) in view.branches() {
        let mut list = vec![("label", child.outcome.as_str())];
        list.extend([("color", HIGHLIGHT), ("penwidth", "3")].iter().filter(|_| child.entered));
        let [from, to] = [parent, child].map(|item| id(item).print(context));
        text.extend(["  ", &from, " -> ", &to, " ", &attributes(&list).print(context), "\n"]);
    }
    for comment in view.distinct().filter_map(|item| item.comment(id(item).print(context))) {
        text.extend(["  // ", &comment, "\n"]);
    }
    text + "}\n"
}

fn node(item: &Item, lit: bool) -> Node {
    let (shape, style) = match item.look {
        Look::Question | Look::Reference => ("box", "filled"),
        Look::Solved | Look::Blank => ("box", "filled,rounded"),
        Look::Gap => ("box", "filled,dashed"),
        Look::Fault => ("octagon", "filled,bold"),
        Look::Folded => ("box3d", "filled"),
    };
    let label = itertools::join(item.lines(), "\n");
    let paint = item.paint().light;
    let mut list =
        vec![("label", label.as_str()), ("shape", shape), ("style", style), ("fillcolor", paint.0)];
    list.extend(if lit {
        [("color", HIGHLIGHT), ("penwidth", "3")]
    } else {
        [("color", paint.1), ("penwidth", "1")]
    });
    Node::new(id(item), attributes(&list))
}

fn id(item: &Item) -> NodeId {
    NodeId(Id::Plain(format!("n{}", item.node.index())), None)
}

/// The printer escapes nothing, and Graphviz reads both backslash escapes and entities in a label.
fn attributes(list: &[(&str, &str)]) -> Vec<Attribute> {
    let quoted = |text: &str| {
        let escape = |piece: &[char]| {
            String::from_iter(piece)
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('\n', "\\n")
                .replace('&', "&amp;")
        };
        // Graphviz reads at most 16 KB at a time, and skips a line break that follows a backslash.
        itertools::join(text.chars().collect::<Vec<_>>().chunks(2000).map(escape), "\\\n")
    };
    list.iter()
        .map(|&(key, value)| Attribute(Id::Plain(key.into()), Id::Escaped(format!("\"{}\"", quoted(value)))))
        .collect()
}
