//! Trees of every kind, each with what its code must do. None of that is learnt from the generator.

use std::fs;

use itertools::Itertools;
use oddball::Program;

use crate::support::{program, repo, repo_files};

/// A strategy file, to be saved in `strategies/`, and its tests.
pub struct Tree {
    pub name: String,
    pub text: String,
    pub scripts: Vec<Script>,
}

pub struct Script {
    /// Questions with their outcomes. A driver uses each at most once, the first that fits.
    pub replies: Vec<(String, String)>,
    /// The answer, after a `!` if the readings fit none of its rows; or `unexpected`.
    pub ending: String,
    /// Whether every reply must be asked for.
    pub is_exact: bool,
}

fn script(replies: &[(&str, &str)], ending: &str) -> Script {
    let replies = replies.iter().map(|&(question, outcome)| (question.into(), outcome.into())).collect();
    Script { replies, ending: ending.into(), is_exact: true }
}

pub fn all() -> Vec<Tree> {
    let mut trees = Vec::new();
    for path in
        repo_files("strategies", "yaml").into_iter().chain([repo("crates/kinds/src/custom/starter.yaml")])
    {
        let (text, program) = (fs::read_to_string(&path).unwrap(), Program::open(&path).unwrap());
        let report = program.check();
        if report.verdict() == oddball::Verdict::Proved
            && report.cases() < 1500
            && !text.contains("readings:")
        {
            trees.push(walked(&path.file_stem().unwrap().to_string_lossy(), text, &program));
        }
    }
    let custom = |settings: &str, strategy: &str| {
        format!("puzzle: {{kind: custom, {settings}}}\nstrategy: {strategy}")
    };
    let chain =
        (0..1200).map(|n| format!("  n{n}: {{ask: is {n}, yes: {n}, no: goto n{}}}\n", n + 1)).join("");
    let written = [
        ("awkward", awkward_names()),
        ("settled", "puzzle: {kind: table, csv: \"name,a\\nonly,x\"}\nstrategy: only".to_owned()),
        (
            "deep",
            custom("hidden: {x: 0..1200}, questions: {is: {with: {n: 0..1200}, outcome: x == n}}", "goto n0")
                + &format!("\nnodes:\n{chain}  n1200: 1200"),
        ),
        (
            "hit",
            custom(
                "hidden: {x: -3..3}, hit: 0, questions: {try: {with: {n: -3..3}, outcome: sign(x - n)}}",
                "rule parts",
            ),
        ),
        (
            "lying-reading",
            "puzzle: {kind: table, readings: all, cases: combinations, lies: 1, csv: \"name,w\\np,1\\nq,2\"}\n\
             strategy: {plan: [w < 1.5, w < 1.5, w < 1.5]}"
                .to_owned(),
        ),
        (
            "unknown",
            "puzzle: {kind: table, unknown: ['?'], questions: yes-no, csv: \"name,a,b\\np,?,x\\nq,1,y\\nr,2,y\"}\n\
             strategy: {ask: a is 1, else: {ask: b is x, else: deduce}}"
                .to_owned(),
        ),
    ];
    trees.extend(written.map(|(name, text)| walked(name, text.clone(), &program(&text))));
    trees.extend([bench(), only_readings(), two_rows_of_one_answer()]);
    trees
}

/// Every path that some case takes, and at the root, an outcome that none gives.
fn walked(name: &str, text: String, program: &Program) -> Tree {
    let (mut walk, mut scripts, mut path) = (program.walk().unwrap(), Vec::new(), Vec::new());
    let mut untried = vec![walk.outcomes()];
    while let Some(outcomes) = untried.last_mut() {
        if let Some(ending) = walk.answer() {
            scripts.push(Script { replies: path.clone(), ending, is_exact: true });
        }
        if let Some(outcome) = outcomes.pop() {
            path.push((walk.question().unwrap(), outcome.clone()));
            walk.follow(&outcome).unwrap();
            untried.push(walk.outcomes());
        } else {
            (_, _, _) = (untried.pop(), path.pop(), walk.back());
        }
    }
    // A walk ends before a guess that is sure to hit, but code makes it.
    let is_hit = |script: &Script| script.replies.last().is_some_and(|last| last.0 == script.ending);
    if program.dag().unwrap().graph().node_weights().all(|node| node.kind() == oddball::NodeKind::Question) {
        let hit = scripts.iter().find(|script| is_hit(script)).unwrap().replies.last().unwrap().1.clone();
        for script in scripts.iter_mut().filter(|script| !is_hit(script)) {
            script.replies.push((script.ending.clone(), hit.clone()));
        }
    }
    // And so for a last repair.
    let dag = program.dag().unwrap();
    let repairs = dag.graph().node_weights().filter(|node| node.kind() == oddball::NodeKind::Repair);
    let repairs = repairs.map(|node| node.text()).collect_vec();
    for script in scripts.iter_mut().filter(|script| repairs.contains(&script.ending) && !is_hit(script)) {
        script.replies.push((script.ending.clone(), "fixed".to_owned()));
    }
    if let Some(question) = walk.question() {
        let elsewhere = scripts.iter().flat_map(|script| &script.replies).map(|reply| reply.1.clone());
        let strays = elsewhere.unique().filter(|outcome| !walk.outcomes().contains(outcome)).take(3);
        let strays = strays.chain(["toString".to_owned()]).collect_vec();
        scripts.extend(strays.iter().map(|outcome| script(&[(&question, outcome)], "unexpected")));
    }
    Tree { name: name.into(), text, scripts }
}

/// Each name is a question, an outcome and an answer, and one is the title.
fn awkward_names() -> String {
    let long = "it's \"é\"??\\".repeat(500);
    let names = [
        "class",
        "2nd",
        "a b",
        "a-b",
        "a_b",
        "ab",
        "a b 2",
        "é",
        "e",
        "日本",
        "中国",
        "🙂",
        "Self",
        "ALL",
        "a l l",
        "None",
        "1 2",
        "12",
        "-1",
        "__proto__",
        "constructor",
        "it's",
        "say \"hi\"",
        "\"\"\"",
        "*/",
        "/*",
        "/*/",
        "// x",
        "a\\",
        "??/",
        "???=",
        "${x}",
        "```",
        "[link]",
        "<b>",
        "%s",
        "@P@",
        "@nodes@",
        "{0}",
        "# type: int",
        "coding: utf-7",
        "a\u{2028}b c",
        "\u{9b}1",
        "x\u{202e}y",
        "two\nlines",
        &long,
    ];
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["row", "all"].iter().chain(&names)).unwrap();
    for name in names {
        let cells = names.map(|column| if column == name { "p" } else { "q" });
        table.write_record([name, name].iter().chain(&cells)).unwrap();
    }
    let csv = String::from_utf8(table.into_inner().unwrap()).unwrap();
    let yaml = |text: &str| text.chars().map(|c| format!("\\U{:08x}", u32::from(c))).join("");
    let node = |(n, name): (usize, &&str)| {
        format!("  n{n}: {{ask: \"{}\", p: {{ask: all, else: deduce}}, q: goto n{}}}\n", yaml(name), n + 1)
    };
    let nodes = names.iter().enumerate().map(node).join("") + &format!("  n{}: impossible", names.len());
    format!(
        "title: \"{}\"\npuzzle: {{kind: table, name: row, literal: all, csv: \"{}\"}}\nstrategy: goto n0\nnodes:\n{nodes}",
        yaml("*/ coding: utf-7\u{2028}x \"\"\" ??/"),
        yaml(&csv)
    )
}

/// Each row at both ends of its cells, and then numbers that no row has.
fn bench() -> Tree {
    let text = include_str!("bench.yaml");
    let rows = text
        .lines()
        .skip_while(|line| !line.contains("fault,"))
        .skip(1)
        .take_while(|line| line.contains(','));
    let mut scripts = Vec::new();
    for row in rows {
        let [fault, lamp, rail, ripple] = row.trim().split(',').collect_array().unwrap();
        let ends = |cell: &'static str| {
            if cell == "?" { "-1e300..1e300" } else { cell }.trim_end_matches(" V").split("..")
        };
        for (rail, ripple) in ends(rail).cartesian_product(ends(ripple)) {
            let replies = [("lamp", lamp), ("rail", rail), ("ripple", ripple)];
            scripts.push(Script { is_exact: false, ..script(&replies, fault) });
        }
    }
    for gap in ["0.10000000000000002", "1.0999999999999999", "3.1400000000000006", "4.699999999999999", "NaN"]
    {
        scripts.push(script(&[("lamp", "on"), ("rail", gap)], "unexpected"));
    }
    scripts.push(script(&[("lamp", "on"), ("rail", "2"), ("ripple", "NaN")], "unexpected"));
    scripts.push(script(&[("lamp", "on"), ("rail", "4.749999999999999"), ("ripple", "5")], "!long lead"));
    scripts.push(script(&[("lamp", "on"), ("rail", "4.7"), ("ripple", "-1")], "!long lead"));
    scripts.push(script(&[("lamp", "on"), ("rail", "-0.30000000000000004")], "!regulator"));
    scripts.push(script(&[("lamp", "on"), ("rail", "-0.0")], "regulator"));
    scripts.push(script(&[("lamp", "on"), ("rail", "-Infinity")], "!regulator"));
    Tree { name: "bench".into(), text: text.into(), scripts }
}

/// No outcome has a name, one reading decides nothing, and a gap shows only at a later threshold.
fn only_readings() -> Tree {
    let text = "puzzle: {kind: table, readings: all, unknown: ['?'], csv: \"name,u,v\\na,?,1\\nb,7,3\"}\n\
        strategy: {ask: u < 9, else: goto v}\n\
        nodes: {v: {ask: v <= 2, yes: a, no: {ask: v < 5, yes: b}}}";
    let scripts = vec![
        script(&[("u", "10"), ("v", "1")], "a"),
        script(&[("u", "10"), ("v", "2")], "!a"),
        script(&[("u", "7"), ("v", "3")], "b"),
        script(&[("u", "0"), ("v", "3")], "!b"),
        script(&[("u", "7"), ("v", "5")], "unexpected"),
        script(&[("u", "NaN")], "unexpected"),
    ];
    Tree { name: "readings".into(), text: text.into(), scripts }
}

/// A number must fit the row that gives the outcomes too, though the tree is one node for both. Ends may be open.
fn two_rows_of_one_answer() -> Tree {
    let text = "puzzle: {kind: table, readings: [v], csv: \"name,lamp,v\\na,on,> 0 to < 1\\na,off,2\\nb,on,9\\nb,off,9\"}\n\
        strategy: {ask: lamp, else: {ask: v < 5, yes: a, no: b}}";
    let replies = [
        ("on", "0.5", "a"),
        ("on", "5e-324", "a"),
        ("on", "0", "!a"),
        ("on", "1", "!a"),
        ("on", "2", "!a"),
        ("off", "2", "a"),
        ("off", "0.5", "!a"),
        ("off", "9", "b"),
    ];
    let scripts = replies.map(|(lamp, v, ending)| script(&[("lamp", lamp), ("v", v)], ending));
    Tree { name: "two-rows".into(), text: text.into(), scripts: scripts.into() }
}
