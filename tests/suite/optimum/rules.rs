//! The rules by their definition.

use serde_yaml::Value;

use super::model::{Cases, Model, Path, extended};
use crate::support::program;

const TOLERANCE: f64 = 1e-9;

/// Lower is better.
fn score(model: &Model, rule: &str, question: usize, cases: Cases) -> f64 {
    let question = &model.questions[question];
    let parts = question.split(cases).map(|(_, part)| part);
    match rule {
        "minimax" => parts.map(Cases::count_ones).max().unwrap().into(),
        "parts" => -(parts.count() as f64),
        "expected" => parts.map(|part| part.count_ones().pow(2)).sum::<u32>().into(),
        _ => {
            let shares = parts.map(|part| model.weight(part) as f64 / model.weight(cases) as f64);
            let bits = shares.filter(|&share| share > 0.0).map(|share| share * share.log2());
            bits.sum::<f64>() / question.cost as f64
        }
    }
}

/// The texts of the questions that the rule may ask.
fn winners<'a>(model: &'a Model, rule: &str, cases: Cases, path: &Path) -> Vec<&'a str> {
    let mut questions = model.useful(cases, path);
    let best = questions.iter().map(|&question| score(model, rule, question, cases)).fold(f64::MAX, f64::min);
    questions.retain(|&question| score(model, rule, question, cases) <= best + TOLERANCE);
    let tie = |&question: &usize| {
        let question = &model.questions[question];
        (question.split(cases).all(|(outcome, _)| model.hit.as_ref() != Some(outcome)), question.rank)
    };
    let first = questions.iter().map(tie).min();
    questions.retain(|question| Some(tie(question)) == first);
    questions.into_iter().map(|question| model.questions[question].text.as_str()).collect()
}

fn follow(model: &Model, rule: &str, node: &Value, nodes: &Value, cases: Cases, path: &Path) {
    let node = node.as_str().and_then(|text| text.strip_prefix("goto ")).map_or(node, |name| &nodes[name]);
    let asked = ["weigh", "guess", "ask"].into_iter().find_map(|verb| node[verb].as_str());
    let winners = if model.share_an_answer(cases) { Vec::new() } else { winners(model, rule, cases, path) };
    let Some(asked) = asked else {
        return assert!(winners.is_empty(), "{rule} stops at {node:?}, but could ask {winners:?}");
    };
    assert!(winners.contains(&asked), "{rule} asks {asked}, not one of {winners:?}");
    let question = model.questions.iter().position(|question| question.text == asked).unwrap();
    for (outcome, part) in model.open_parts(question, cases) {
        let key = outcome.parse::<u64>().ok().map(Value::from).filter(|number| node.get(number).is_some());
        follow(
            model,
            rule,
            &node[key.unwrap_or_else(|| outcome.as_str().into())],
            nodes,
            part,
            &extended(path, question, outcome),
        );
    }
}

/// Holds every question of each rule's tree to the definition.
pub fn compare(model: &Model) {
    for rule in ["minimax", "parts", "expected", "entropy"] {
        let explicit = program(&model.file(None, &format!("rule {rule}"))).to_yaml(".").unwrap();
        let file: Value = serde_yaml::from_str(&explicit).unwrap();
        follow(model, rule, &file["strategy"], &file["nodes"], model.all(), &Path::new());
    }
}
