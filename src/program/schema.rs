//! The JSON Schema, for editors. It knows the first spelling of everything; `check` has the last word.

use oddball_kinds::{KINDS, Registered};
use oddball_rules::keywords::KEYWORDS;
use oddball_rules::strategy::Rule;
use oddball_rules::{Form, Vocabulary};
use serde_json::{Map, Value, json};

use crate::write::VERSION;

/// An editor's YAML reader takes `0123` and `no` for other things than text.
const SCALAR: [&str; 4] = ["string", "number", "boolean", "null"];

#[doc(hidden)]
pub fn schema() -> String {
    let node = || json!({"$ref": "#/definitions/node"});
    let text = |help: &str| json!({"description": help, "type": SCALAR});
    let question =
        |help: &str| json!({"description": help, "type": ["string", "number", "boolean", "null", "array"]});
    let own_rules = KINDS.iter().flat_map(|kind| kind.vocabulary.rules).copied();
    let rules: Vec<_> = Rule::NAMED.map(|(name, _)| name).into_iter().chain(own_rules).collect();
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An oddball strategy file",
        "type": "object",
        "required": ["puzzle"],
        "additionalProperties": false,
        "properties": {
            "version": {"description": "The version of the format.", "const": VERSION},
            "title": text("A heading for reports and pictures."),
            "revision": text("A date or a number, for the heading of a picture or a key."),
            "note": text("Free text."),
            "puzzle": {
                "description": "The kind and its settings, or the path of a file whose puzzle and limit to use.",
                "type": ["object", "string"],
                "required": ["kind"],
                "properties": {"kind": {"enum": KINDS.iter().map(|kind| kind.name).collect::<Value>()}},
                "allOf": KINDS.iter().map(settings).collect::<Value>(),
            },
            "limit": {"description": "The most steps that any case may take.", "anyOf": [{"type": "integer", "minimum": 0}, {"const": "none"}]},
            "errors": {"description": "The largest chance of a wrong answer that counts as proved, such as 2%; or one for each answer.", "type": ["string", "number", "object"]},
            "errors found": text("The error rate of this tree, as `solve` found it."),
            "strategy": node(),
            "nodes": {"description": "Named nodes, for `goto`.", "type": ["object", "null"], "additionalProperties": node()},
        },
        "definitions": {"node": {
            "description": "A question with a branch for each outcome; an answer or a last guess; or a keyword.",
            "examples": KEYWORDS,
            "properties": {
                "else": node(),
                "answer": question("An answer, also one that is spelt like a keyword."),
                "do": text("A repair, in a table that has them."),
                "goto": text("The name of an entry of `nodes`."),
                "rule": {"description": "Builds the subtree from the cases that arrive.", "enum": rules},
                "plan": {"description": "Questions asked in order, whatever the outcomes.", "type": "array"},
                "answers": {"description": "A plan's answer for each sequence of outcomes.", "type": "object"},
                "note": text("Free text."),
            },
            "additionalProperties": node(),
        }},
    });
    for Vocabulary { verb, help, .. } in KINDS.iter().map(|kind| kind.vocabulary) {
        schema["definitions"]["node"]["properties"][verb] = question(help);
    }
    format!("{schema:#}\n")
}

fn settings(kind: &Registered) -> Value {
    let mut properties = Map::from_iter([("kind".to_owned(), json!(true)), ("note".to_owned(), json!(true))]);
    for setting in kind.settings {
        let mut property = match setting.form {
            Form::Scalar => json!({"type": SCALAR}),
            Form::Flag => json!({"type": "boolean"}),
            Form::OneOf(words) => json!({"enum": words, "default": words[0]}),
            Form::ScalarOrList => json!({"not": {"type": "object"}}),
            Form::Any => json!({}),
            Form::Mapping => json!({"type": "object"}),
        };
        property["description"] = json!(setting.help);
        properties.extend(setting.spellings.iter().map(|&name| (name.to_owned(), property.clone())));
    }
    json!({
        "if": {"required": ["kind"], "properties": {"kind": {"const": kind.name}}},
        "then": {"properties": properties, "additionalProperties": false},
    })
}
