//! A repair that a box such as `Works now?` follows is one step, whose outcomes are `fixed` and `not fixed`.

use itertools::Itertools;
use oddball_base::text::keyword;
use oddball_rules::Notation;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::{FxHashMap, FxHashSet};

use super::drawing::{Drawing, Label};
use super::terms::Terms;
use super::words::{bare, yes_or_no};

/// The words of a question to which `yes` is bad news.
const TROUBLE: [&str; 10] =
    ["still", "again", "persist", "persists", "remain", "remains", "same", "not", "fails", "failing"];

pub fn join(puzzle: &dyn Notation, terms: &Terms, drawing: &mut Drawing) {
    if puzzle.hit().is_none() || !puzzle.names() {
        return;
    }
    let graph = &drawing.graph;
    let is_repair = |node| {
        terms.questions(&graph[node]).is_some_and(|(all, _)| all.iter().all(|it| puzzle.is_repair(it)))
    };
    let tried = graph.node_indices().filter_map(|repair| {
        let arrow = graph.edges(repair).exactly_one().ok().filter(|arrow| arrow.weight().is_blank())?;
        let ends = outcomes(terms, drawing, arrow.target()).filter(|_| is_repair(repair))?;
        Some((arrow.id(), (repair, arrow.target(), ends)))
    });
    let tried: FxHashMap<_, _> = tried.collect();
    let is_spent =
        |node| graph.edges_directed(node, petgraph::Incoming).all(|arrow| tried.contains_key(&arrow.id()));
    let trials: FxHashSet<_> =
        tried.values().map(|tried| tried.1).unique().filter(|&node| is_spent(node)).collect();
    let leaving: FxHashSet<_> =
        trials.iter().flat_map(|&node| graph.edges(node)).map(|arrow| arrow.id()).collect();
    tried
        .keys()
        .for_each(|&arrow| drawing.graph[arrow] = Label::new(["not fixed"], drawing.graph[arrow].span));
    drawing.redirect(|arrow, to| match tried.get(&arrow) {
        // A trial that several repairs share leads on to the last of them.
        Some(&(repair, _, [_, next])) => Some(next).filter(|&next| next != repair),
        None => Some(to).filter(|_| !leaving.contains(&arrow)),
    });
    for node in tried.values().flat_map(|&(_, trial, [done, _])| [trial, done]) {
        if drawing.graph.neighbors_undirected(node).next().is_none() {
            drawing.graph[node] = Label::blank(drawing.graph[node].span);
        }
    }
}

/// If a box asks whether a repair has worked: the end to which it leads if so, and where it leads if not.
fn outcomes(terms: &Terms, drawing: &Drawing, trial: NodeIndex) -> Option<[NodeIndex; 2]> {
    let graph = &drawing.graph;
    let [(first, a), (second, b)] = drawing.arrows(trial)[..] else { return None };
    let replies = [yes_or_no(&first.text())?, yes_or_no(&second.text())?];
    let text = graph[trial].text();
    let good_news = !text.split_whitespace().any(|word| TROUBLE.contains(&&*keyword(bare(word))));
    let is_last = |node| graph.neighbors(node).next().is_none();
    let is_done = |node| is_last(node) && terms.ending(&graph[node]).is_none();
    let is_first_done = if is_done(a) == is_done(b) { replies[0] == good_news } else { is_done(a) };
    let ends = if is_first_done { [a, b] } else { [b, a] };
    (replies[0] != replies[1] && is_last(ends[0]) && terms.questions(&graph[trial]).is_none()).then_some(ends)
}
