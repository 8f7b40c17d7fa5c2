//! What a box says of its node: the text, and the figures below it.

use itertools::Itertools;
use oddball_base::diagnostic::Code;
use oddball_base::text::{counted, decimal, printable};
use petgraph::graph::NodeIndex;

use super::RenderOptions;
use super::look::Look;
use crate::dag::{Dag, NodeKind};

/// The look, the text and the detail of a node that this many cases reach, with this chance.
pub fn describe(
    dag: &Dag,
    id: NodeIndex,
    (cases, chance): (u32, Option<f64>),
    options: &RenderOptions,
) -> (Look, String, String) {
    let node = &dag.graph[id];
    let look = match node.kind {
        NodeKind::Answer | NodeKind::Question | NodeKind::Repair
            if [options.blank_questions, options.blank][usize::from(dag.is_leaf(id))] =>
        {
            return (Look::Blank, "_".repeat(16), String::new());
        }
        NodeKind::Todo | NodeKind::Missing => Look::Gap,
        _ if !node.faults.is_empty() => Look::Fault,
        _ if dag.is_leaf(id) => Look::Solved,
        _ => Look::Question,
    };
    let faults = node.faults.iter().filter_map(|&(code, count)| {
        let words = fault_words(code)?;
        Some(if count == node.cases { words.to_owned() } else { format!("{words} for {count}") })
    });
    // A case that comes by several paths counts once. Of a part of them, the number is then not known.
    let cases = match node.facts.cases.as_ref().map(|distinct| distinct.len() as u32) {
        Some(distinct) if distinct < node.cases && cases > 1 => {
            (cases == node.cases || distinct == 1).then_some(distinct)
        }
        _ => Some(cases),
    };
    // A lone case that ends well needs no count.
    let count = cases.filter(|&cases| look != Look::Solved || cases > 1).map(|cases| counted(cases, "case"));
    let chance = chance.filter(|_| id != dag.root());
    let counts = [count, chance.map(percentage)].into_iter().flatten().filter(|_| !options.bare);
    let cost = node
        .facts
        .cost
        .map(|(least, most)| format!("cost {}", [least, most].map(decimal).iter().dedup().join(" to ")));
    (look, printable(&node.text()).into_owned(), counts.chain(cost).chain(faults).join(", "))
}

/// What is wrong with a box, unless its own text says so.
pub fn fault_words(code: Code) -> Option<&'static str> {
    match code {
        Code::WrongAnswer => Some("wrong"),
        Code::OverLimit => Some("over the limit"),
        Code::Undetermined => Some("undetermined"),
        Code::IllegalMove => Some("not allowed"),
        _ => None,
    }
}

/// To two figures, but never rounded to nothing or to certainty.
fn percentage(chance: f64) -> String {
    match 100.0 * chance {
        0.0 => "0%".into(),
        ..0.1 => "under 0.1%".into(),
        percent @ ..9.95 => format!("{}%", (percent * 10.0).round() / 10.0),
        99.5..99.999_999 => "over 99%".into(),
        percent => format!("{}%", percent.round()),
    }
}
