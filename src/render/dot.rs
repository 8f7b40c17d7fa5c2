//! A graph for Graphviz.

use graphviz_rust::dot_structures::{
    Attribute, Edge, EdgeTy, Graph, GraphAttributes, Id, Node, NodeId, Stmt, Vertex,
};
use graphviz_rust::printer::PrinterContext;
use rustc_hash::FxHashSet;

use super::View;
use super::svg::{HIGHLIGHT, paint};
use super::view::{Item, Look};

pub fn draw(view: &View) -> String {
    let caption = [view.caption.title.clone()].into_iter().chain(view.caption.lines.iter().cloned());
    let caption = itertools::join(caption, "\n") + "\n ";
    let font = ("fontname", "Helvetica");
    let mut stmts: Vec<Stmt> = vec![
        GraphAttributes::Graph(attributes(&[
            ("rankdir", "LR"),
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
    stmts.extend(view.distinct().map(|item| node(item, lit.contains(&item.node)).into()));
    stmts.extend(view.branches().map(|(parent, child)| {
        let mut list = vec![("label", child.outcome.as_str())];
        list.extend([("color", HIGHLIGHT), ("penwidth", "3")].iter().filter(|_| child.entered));
        Edge { ty: EdgeTy::Pair(Vertex::N(id(parent)), Vertex::N(id(child))), attributes: attributes(&list) }
            .into()
    }));
    let graph = Graph::DiGraph { id: Id::Plain("strategy".into()), strict: false, stmts };
    graphviz_rust::print(graph, &mut PrinterContext::default()) + "\n"
}

fn node(item: &Item, lit: bool) -> Node {
    let (shape, style) = match item.look {
        Look::Question | Look::Reference => ("box", "filled"),
        Look::Solved => ("box", "filled,rounded"),
        Look::Gap => ("box", "filled,dashed"),
        Look::Fault => ("octagon", "filled,bold"),
        Look::Folded => ("box3d", "filled"),
    };
    let label = format!("{}{}\n{}", item.look.sign(), item.text, item.whole_detail);
    let paint = paint(item.look).light;
    let mut list =
        vec![("label", label.trim_end()), ("shape", shape), ("style", style), ("fillcolor", paint.0)];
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
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('&', "&amp;")
    };
    list.iter()
        .map(|&(key, value)| Attribute(Id::Plain(key.into()), Id::Escaped(format!("\"{}\"", quoted(value)))))
        .collect()
}
