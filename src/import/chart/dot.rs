//! Graphviz's DOT, parsed by `graphviz-rust`.
//!
//! That parser gives no places, recurses without bound, takes some 80 bytes for each character of a string,
//! and lacks parts of the language, such as `a -> {b c}` and names with accents. So it is given an *outline*:
//! a token to a line, in which each id is the number of its own line.

use std::fmt::Write;

use graphviz_rust::dot_structures::{Attribute, EdgeTy, Graph, GraphAttributes, Id, Stmt, Vertex};
use itertools::Itertools;
use petgraph::graph::{EdgeIndex, NodeIndex};
use rustc_hash::FxHashMap;

use super::dot_tokens::{Sort, Token, tokens};
use super::drawing::{Drawing, Label, Remark, too_large};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::text::grouped;

/// Any other attribute concerns only the look. An arrow's label is the first of the four that it has.
const LABELS: [&str; 4] = ["label", "xlabel", "taillabel", "headlabel"];
const OTHERS: [&str; 2] = ["dir", "style"];
/// In the outline, a vertex that joins the next to the one before: `a, b` is `a -> AND -> b`. It also leads
/// a statement that starts with a subgraph, for which the parser would otherwise try each reading in turn.
const AND: &str = "AND";

pub fn starts(text: &str) -> bool {
    let mut tokens = tokens(text).skip_while(|token| token.is("strict"));
    tokens.next().is_some_and(|token| token.is("digraph") || token.is("graph"))
        && match tokens.next() {
            Some(name) if name.is_id() => tokens.next().is_some_and(|token| token.is("{")),
            token => token.is_some_and(|token| token.is("{")),
        }
}

pub fn read<'s>(text: &'s str, drawing: &mut Drawing<'s>) -> Result<(), Diagnostic> {
    let (outline, tokens) = outline(text, drawing)?;
    let (Graph::Graph { strict, stmts, .. } | Graph::DiGraph { strict, stmts, .. }) =
        graphviz_rust::parse(&outline).map_err(|message| {
            let line = message
                .split_once("--> ")
                .and_then(|(_, rest)| rest.split(':').next()?.parse::<usize>().ok());
            let token = line.and_then(|line| tokens.get(line.checked_sub(1)?)).or(tokens.last());
            unreadable(drawing, token.map_or(text, |token| token.text))
        })?;
    Walker { tokens, drawing, arrows: strict.then(FxHashMap::default) }
        .body(&stmts, Default::default())
        .map(drop)
}

fn unreadable(drawing: &Drawing, from: &str) -> Diagnostic {
    let error = drawing.error(Code::Syntax, "the DOT cannot be read from here on", from);
    error
        .hint("write `a -> b [label=\"yes\"]`, put texts in double quotes, and close every quote and bracket")
}

/// The outline, and the token of each of its lines.
fn outline<'s>(text: &'s str, drawing: &Drawing) -> Result<(String, Vec<Token<'s>>), Diagnostic> {
    let (mut outline, mut kept) = (String::new(), Vec::<Token>::new());
    let (mut depth, mut in_list, mut tokens) = (0, false, tokens(text).peekable());
    while let Some(token) = tokens.next() {
        let follows = |back: usize, marks: &[&'static str]| {
            kept.iter().nth_back(back).is_some_and(|token| marks.iter().any(|mark| token.is(mark)))
        };
        let lead = if follows(0, &["->", "--", ","]) { String::new() } else { format!("{AND} -> ") };
        let is_opened =
            depth == 0 || follows(0, &["subgraph"]) || follows(1, &["subgraph"]) && !follows(0, &["{"]);
        let _ = match token.sort {
            Sort::Broken => return Err(unreadable(drawing, token.text)),
            // A port only says where on a box an arrow ends.
            Sort::Mark(":") if tokens.next_if(|port| port.is_id()).is_some() => continue,
            Sort::Mark("," | ";") if in_list => continue,
            Sort::Mark(",") => writeln!(outline, "-> {AND} ->"),
            Sort::Mark("subgraph") => writeln!(outline, "{lead}subgraph"),
            Sort::Mark("{") if !is_opened => writeln!(outline, "{lead}subgraph {{"),
            Sort::Mark(mark) => writeln!(outline, "{mark}"),
            _ if in_list && tokens.peek().is_some_and(|next| next.is("=")) && is_for_the_look(token) => {
                match tokens.nth(1) {
                    Some(value) if value.is_id() => continue,
                    other => return Err(unreadable(drawing, other.unwrap_or(token).text)),
                }
            }
            _ => writeln!(outline, "{}", kept.len()),
        };
        kept.push(token);
        depth += i32::from(token.is("{")) - i32::from(token.is("}"));
        in_list = token.is("[") || in_list && !token.is("]");
        let excess = match () {
            () if depth > limits::DOT_NESTING => format!("{} levels of subgraphs", limits::DOT_NESTING),
            () if kept.len() > limits::DOT_TOKENS => {
                format!("{} words and marks", grouped(limits::DOT_TOKENS as u64))
            }
            () => continue,
        };
        return Err(too_large(&excess).at(drawing.span(token.text)));
    }
    Ok((outline, kept))
}

fn is_for_the_look(name: Token) -> bool {
    let name = name.id();
    !LABELS.contains(&&*name) && !OTHERS.contains(&&*name)
}

/// The attributes that matter.
#[derive(Clone, Default)]
struct Style {
    labels: [Option<Label>; 4],
    /// Whether the label is `\N`, which stands for the id.
    shows_id: bool,
    direction: String,
    is_invisible: bool,
}

#[derive(Clone, Default)]
struct Defaults {
    node: Style,
    edge: Style,
}

struct Walker<'s, 'd> {
    tokens: Vec<Token<'s>>,
    drawing: &'d mut Drawing<'s>,
    /// In a `strict` graph, where two boxes have at most one arrow.
    arrows: Option<FxHashMap<(NodeIndex, NodeIndex), EdgeIndex>>,
}

impl<'s> Walker<'s, '_> {
    /// Returns the boxes that the statements name. It recurses as deep as the outline allows.
    fn body(&mut self, statements: &[Stmt], mut defaults: Defaults) -> Result<Vec<NodeIndex>, Diagnostic> {
        let mut named = Vec::new();
        for statement in statements {
            match statement {
                Stmt::GAttribute(GraphAttributes::Node(list)) => self.apply(list, &mut defaults.node),
                Stmt::GAttribute(GraphAttributes::Edge(list)) => self.apply(list, &mut defaults.edge),
                Stmt::GAttribute(GraphAttributes::Graph(_)) | Stmt::Attribute(_) => {}
                Stmt::Subgraph(subgraph) => named.extend(self.body(&subgraph.stmts, defaults.clone())?),
                Stmt::Node(node) => {
                    named.extend(self.chain(&[&Vertex::N(node.id.clone())], &node.attributes, &defaults)?)
                }
                Stmt::Edge(edge) => {
                    let vertices = match &edge.ty {
                        EdgeTy::Pair(tail, head) => vec![tail, head],
                        EdgeTy::Chain(vertices) => vertices.iter().collect(),
                    };
                    named.extend(self.chain(&vertices, &edge.attributes, &defaults)?);
                }
            }
        }
        Ok(named.into_iter().unique().collect())
    }

    /// The attributes are those of the arrows, or if there is none, of the boxes.
    fn chain(
        &mut self,
        vertices: &[&Vertex],
        attributes: &[Attribute],
        defaults: &Defaults,
    ) -> Result<Vec<NodeIndex>, Diagnostic> {
        let (mut ends, mut place) = (Vec::<Vec<NodeIndex>>::new(), Default::default());
        let mut joins = false;
        for vertex in vertices {
            let boxes = match vertex {
                Vertex::S(subgraph) => self.body(&subgraph.stmts, defaults.clone())?,
                Vertex::N(id) => match self.token(&id.0) {
                    Some(token) => {
                        place = self.drawing.span(token.text);
                        vec![self.mention(token, &defaults.node)?]
                    }
                    None => {
                        joins = true;
                        continue;
                    }
                },
            };
            match ends.last_mut().filter(|_| joins) {
                Some(end) => end.extend(boxes),
                None => ends.push(boxes),
            }
            joins = false;
        }
        let mut style = if ends.len() > 1 { defaults.edge.clone() } else { Style::default() };
        self.apply(attributes, &mut style);
        if let ([boxes], Some(label), false) = (&ends[..], &style.labels[0], style.shows_id) {
            boxes.iter().try_for_each(|&node| self.drawing.set_text(node, label.clone()))?;
        }
        let mut labels = style.labels.into_iter().flatten().filter(|label| !label.is_blank());
        let label = labels.next().unwrap_or_else(|| Label::blank(place));
        let others =
            labels.filter(|other| ends.len() > 1 && !style.is_invisible && other.lines != label.lines);
        self.drawing.remarks.extend(others.map(|other| (Remark::FurtherLabel, other.span)));
        for (tails, heads) in ends.iter().tuple_windows().filter(|_| !style.is_invisible) {
            for (&tail, &head) in tails.iter().cartesian_product(heads) {
                if style.direction != "back" {
                    self.arrow(tail, head, &label)?;
                }
                if style.direction == "back" || style.direction == "both" {
                    self.arrow(head, tail, &label)?;
                }
            }
        }
        Ok(ends.concat())
    }

    fn mention(&mut self, token: Token, defaults: &Style) -> Result<NodeIndex, Diagnostic> {
        let (id, span) = (token.id(), self.drawing.span(token.text));
        if let Some(node) = self.drawing.find(&id) {
            return Ok(node);
        }
        let label = defaults.labels[0].clone().filter(|_| !defaults.shows_id);
        self.drawing.add_named_box(&id, Label { span, ..label.unwrap_or_else(|| token.label(span)) })
    }

    fn arrow(&mut self, tail: NodeIndex, head: NodeIndex, label: &Label) -> Result<(), Diagnostic> {
        match self.arrows.as_ref().and_then(|arrows| arrows.get(&(tail, head))) {
            Some(&earlier) => self.drawing.relabel(earlier, label),
            None => {
                let arrow = self.drawing.add_arrow(tail, head, label.clone())?;
                self.arrows.as_mut().map(|arrows| arrows.insert((tail, head), arrow));
                Ok(())
            }
        }
    }

    fn apply(&self, attributes: &[Attribute], style: &mut Style) {
        let pairs =
            attributes.iter().filter_map(|Attribute(name, value)| self.token(name).zip(self.token(value)));
        for (name, value) in pairs {
            match &*name.id() {
                "dir" => style.direction = value.id().chars().take(8).collect(),
                "style" => style.is_invisible = value.id().contains("invis"),
                name => {
                    let Some(rank) = LABELS.iter().position(|known| *known == name) else { continue };
                    style.shows_id = if rank == 0 { value.id() == "\\N" } else { style.shows_id };
                    style.labels[rank] = Some(value.label(self.drawing.span(value.text)));
                }
            }
        }
    }

    /// `None` for [`AND`].
    fn token(&self, id: &Id) -> Option<Token<'s>> {
        let Id::Plain(line) = id else { return None };
        self.tokens.get(line.parse::<usize>().ok()?).copied()
    }
}
