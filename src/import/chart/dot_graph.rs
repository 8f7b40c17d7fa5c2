//! From DOT's statements to the drawing. A later statement can change a node or an edge, so all are gathered
//! before any is drawn.

use graphviz_rust::dot_structures::{Attribute, EdgeTy, Graph, GraphAttributes, Id, Stmt, Subgraph, Vertex};
use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::limits;
use oddball_base::source::Span;
use oddball_base::text::grouped;
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::dot_tokens::Token;
use super::drawing::{Drawing, Label, Remark, too_large};

/// Any other concerns only the look. An arrow's label is the first of the first four that it has.
pub const ATTRIBUTES: [&str; 8] =
    ["label", "xlabel", "taillabel", "headlabel", "dir", "style", "shape", "key"];

#[derive(Clone, Copy, Default)]
struct Style<'s> {
    labels: [Option<Token<'s>>; 4],
    /// Whether the first label is its own, and no default.
    is_labelled: bool,
    is_back: bool,
    is_both_ways: bool,
    is_invisible: bool,
    is_point: bool,
    is_record: bool,
}

/// A graph or a subgraph.
#[derive(Clone, Default)]
struct Scope<'s> {
    node: Style<'s>,
    edge: Style<'s>,
    members: Vec<usize>,
}

struct Node<'s> {
    token: Token<'s>,
    id: String,
    style: Style<'s>,
}

struct Edge<'s> {
    ends: [usize; 2],
    style: Style<'s>,
    place: Span,
}

struct Gatherer<'s, 'a> {
    tokens: &'a [Token<'s>],
    drawing: &'a mut Drawing<'s>,
    is_strict: bool,
    is_directed: bool,
    nodes: Vec<Node<'s>>,
    edges: Vec<Edge<'s>>,
    /// The nodes by id; the edges that can be named again, by their ends and `key`; and the subgraphs with a name.
    node_numbers: FxHashMap<String, usize>,
    edge_numbers: FxHashMap<([usize; 2], String), usize>,
    subgraphs: FxHashMap<String, Scope<'s>>,
    /// The text that has been handled, counting it each time.
    bytes: usize,
}

/// `tokens` has the token of each id, which is its number.
pub fn draw<'s>(graph: &Graph, tokens: &[Token<'s>], drawing: &mut Drawing<'s>) -> Result<(), Diagnostic> {
    let (Graph::Graph { strict, stmts, id } | Graph::DiGraph { strict, stmts, id }) = graph;
    let (is_strict, is_directed) = (*strict, matches!(graph, Graph::DiGraph { .. }));
    let (nodes, edges, node_numbers, edge_numbers, subgraphs) = Default::default();
    let mut gatherer = Gatherer {
        tokens,
        drawing,
        is_strict,
        is_directed,
        nodes,
        edges,
        node_numbers,
        edge_numbers,
        subgraphs,
        bytes: 0,
    };
    gatherer.body(stmts, &mut Scope::default())?;
    let name = gatherer.token(id).map(Token::id).unwrap_or_default();
    gatherer.draw(&name)
}

impl<'s> Gatherer<'s, '_> {
    /// It recurses as deep as the outline allows.
    fn body(&mut self, statements: &[Stmt], scope: &mut Scope<'s>) -> Result<(), Diagnostic> {
        for statement in statements {
            match statement {
                Stmt::GAttribute(GraphAttributes::Node(list)) => scope.node = self.styled(scope.node, list),
                Stmt::GAttribute(GraphAttributes::Edge(list)) => scope.edge = self.styled(scope.edge, list),
                Stmt::GAttribute(GraphAttributes::Graph(_)) | Stmt::Attribute(_) => {}
                Stmt::Subgraph(subgraph) => {
                    scope.members.extend(self.subgraph(subgraph, [scope.node, scope.edge])?)
                }
                Stmt::Node(node) => self.chain(&[&Vertex::N(node.id.clone())], &node.attributes, scope)?,
                Stmt::Edge(edge) => match &edge.ty {
                    EdgeTy::Pair(tail, head) => self.chain(&[tail, head], &edge.attributes, scope)?,
                    EdgeTy::Chain(all) => self.chain(&all.iter().collect_vec(), &edge.attributes, scope)?,
                },
            }
        }
        Ok(())
    }

    /// Returns its nodes. One that is opened again goes on where it left off.
    fn subgraph(
        &mut self,
        subgraph: &Subgraph,
        [node, edge]: [Style<'s>; 2],
    ) -> Result<Vec<usize>, Diagnostic> {
        let token = self.token(&subgraph.id);
        let earlier = token.and_then(|token| self.subgraphs.remove(&token.id()));
        let mut scope = earlier.unwrap_or(Scope { node, edge, members: Vec::new() });
        self.body(&subgraph.stmts, &mut scope)?;
        scope.members = scope.members.into_iter().unique().collect();
        if let Some(token) = token {
            self.handle(scope.members.len(), self.drawing.span(token.text))?;
            self.subgraphs.insert(token.id(), scope.clone());
        }
        Ok(scope.members)
    }

    /// The attributes are those of the edges, or if there is none, of the nodes that are named outside braces.
    fn chain(
        &mut self,
        vertices: &[&Vertex],
        attributes: &[Attribute],
        scope: &mut Scope<'s>,
    ) -> Result<(), Diagnostic> {
        let (mut ends, mut named, mut place, mut joins) =
            (Vec::<Vec<usize>>::new(), Vec::new(), Span::default(), false);
        for vertex in vertices {
            let nodes = match vertex {
                Vertex::S(subgraph) => self.subgraph(subgraph, [scope.node, scope.edge])?,
                Vertex::N(id) => {
                    let Some(token) = self.token(&id.0) else {
                        joins = true;
                        continue;
                    };
                    place = self.drawing.span(token.text);
                    let node = self.node(token, scope.node);
                    named.push(node);
                    vec![node]
                }
            };
            match ends.last_mut().filter(|_| joins) {
                Some(end) => end.extend(nodes),
                None => ends.push(nodes),
            }
            joins = false;
        }
        let size = 1 + self.pairs(attributes).map(|(_, value)| value.text.len()).sum::<usize>();
        for node in named.into_iter().filter(|_| ends.len() == 1) {
            self.handle(size, place)?;
            self.nodes[node].style = self.restyled(self.nodes[node].style, attributes);
        }
        let key = self.pairs(attributes).filter(|(name, _)| name == "key").last().map(|(_, key)| key.id());
        for (tails, heads) in ends.iter().tuple_windows() {
            for (&tail, &head) in tails.iter().cartesian_product(heads) {
                self.handle(size, place)?;
                let edge =
                    self.edge(Edge { ends: [tail, head], style: scope.edge, place }, key.as_deref())?;
                self.edges[edge].style = self.restyled(self.edges[edge].style, attributes);
            }
        }
        scope.members.extend(ends.concat());
        Ok(())
    }

    fn node(&mut self, token: Token<'s>, style: Style<'s>) -> usize {
        *self.node_numbers.entry(token.id()).or_insert_with_key(|id| {
            self.nodes.push(Node { token, id: id.clone(), style });
            self.nodes.len() - 1
        })
    }

    /// The number of `new`, or of the edge that it names again.
    fn edge(&mut self, new: Edge<'s>, key: Option<&str>) -> Result<usize, Diagnostic> {
        let ([tail, head], next) = (new.ends, self.edges.len());
        let ends = if self.is_directed { new.ends } else { [tail.min(head), tail.max(head)] };
        let key = if self.is_strict { Some("") } else { key };
        let number = key.map_or(next, |key| *self.edge_numbers.entry((ends, key.to_owned())).or_insert(next));
        if number == limits::CHART_ARROWS {
            return Err(too_large(&format!("{} arrows or boxes", grouped(number as u64))).at(new.place));
        }
        self.edges.extend((number == next).then_some(new));
        Ok(number)
    }

    fn handle(&mut self, bytes: usize, place: Span) -> Result<(), Diagnostic> {
        self.bytes += bytes;
        match self.bytes > limits::FILE_BYTES {
            true => Err(too_large("32 MB of text in its boxes and on its arrows").at(place)),
            false => Ok(()),
        }
    }

    fn pairs(&self, attributes: &[Attribute]) -> impl Iterator<Item = (String, Token<'s>)> {
        attributes
            .iter()
            .filter_map(|Attribute(name, value)| Some((self.token(name)?.id(), self.token(value)?)))
    }

    fn styled(&self, mut style: Style<'s>, attributes: &[Attribute]) -> Style<'s> {
        for (name, value) in self.pairs(attributes) {
            let is = |word: &str| value.id() == word;
            match ATTRIBUTES.iter().position(|known| *known == name) {
                Some(rank @ ..4) => style.labels[rank] = Some(value),
                _ if name == "dir" => (style.is_back, style.is_both_ways) = (is("back"), is("both")),
                _ if name == "style" => style.is_invisible = value.id().contains("invis"),
                _ if name == "shape" => {
                    (style.is_point, style.is_record) = (is("point"), is("record") || is("Mrecord"))
                }
                _ => {}
            }
        }
        style
    }

    /// The same for one node or edge, with a remark if that replaces its own label.
    fn restyled(&mut self, old: Style<'s>, attributes: &[Attribute]) -> Style<'s> {
        let Some((_, label)) = self.pairs(attributes).filter(|(name, _)| name == "label").last() else {
            return self.styled(old, attributes);
        };
        let lost = old.labels[0].filter(|own| old.is_labelled && own.id() != label.id());
        self.drawing.remarks.extend(lost.map(|own| (Remark::Renamed, self.drawing.span(own.text))));
        Style { is_labelled: true, ..self.styled(old, attributes) }
    }

    /// `None` for the vertex that joins two others, and for a graph without a name.
    fn token(&self, id: &Id) -> Option<Token<'s>> {
        let Id::Plain(line) = id else { return None };
        self.tokens.get(line.parse::<usize>().ok()?).copied()
    }

    fn label(&mut self, token: Token, names: &[(char, &str)], is_record: bool) -> Result<Label, Diagnostic> {
        let span = self.drawing.span(token.text);
        self.handle(token.text.len(), span).map(|()| token.label(span, names, is_record))
    }

    fn draw(mut self, graph: &str) -> Result<(), Diagnostic> {
        let (nodes, mut boxes) = (std::mem::take(&mut self.nodes), Vec::<NodeIndex>::new());
        for Node { token, id, style } in &nodes {
            let [inside, beside, ..] = style.labels;
            let inside = Some(inside.filter(|label| label.text != "\"\\N\"").unwrap_or(*token))
                .filter(|_| !style.is_point);
            let mut label = Label::blank(self.drawing.span(token.text));
            for token in [inside, beside].into_iter().flatten().filter(|_| !style.is_invisible) {
                if label.is_blank() {
                    label = self.label(token, &[('N', id), ('G', graph)], style.is_record)?;
                }
            }
            boxes.push(self.drawing.add_named_box(id, label)?);
        }
        for Edge { ends, style, place } in
            std::mem::take(&mut self.edges).into_iter().filter(|edge| !edge.style.is_invisible)
        {
            let [tail, head] = ends.map(|end| &*nodes[end].id);
            let both = |token: &Token| token.text.contains("\\E").then(|| format!("{tail}->{head}"));
            let edge = style.labels.iter().flatten().find_map(both).unwrap_or_default();
            let names = [('T', tail), ('H', head), ('E', &edge), ('G', graph)];
            let labels: Vec<Label> = style
                .labels
                .into_iter()
                .flatten()
                .map(|token| self.label(token, &names, false))
                .try_collect()?;
            let mut labels = labels.into_iter().filter(|label| !label.is_blank());
            let label = labels.next().unwrap_or_else(|| Label::blank(place));
            let others = labels.filter(|other| other.lines != label.lines);
            self.drawing.remarks.extend(others.map(|other| (Remark::FurtherLabel, other.span)));
            let [tail, head] = ends.map(|end| boxes[end]);
            if !style.is_back {
                self.drawing.add_arrow(tail, head, label.clone())?;
            }
            if style.is_back || style.is_both_ways {
                self.drawing.add_arrow(head, tail, label)?;
            }
        }
        Ok(())
    }
}
