//! What must hold for any strategy, tried on alternatives to every small file in `strategies/`.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use graphviz_rust::dot_structures::{Attribute, EdgeTy, Graph, Id, Stmt, Vertex};
use itertools::Itertools;
use oddball::petgraph::graph::NodeIndex;
use oddball::petgraph::visit::EdgeRef;
use oddball::{Alternative, Error, Format, Loader, Program, RenderOptions, Report, Verdict};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;
use serde_yaml::Value as Yaml;

use crate::support::{figures, program, repo, repo_files, runner, sure_strategies};

const REGRESSIONS: &str = "proptest-regressions/properties.txt";
const MOST_CASES: u64 = 1500;

/// The files with a small puzzle, each with the number of alternatives that it can afford.
static SMALL: LazyLock<Vec<(PathBuf, u32)>> = LazyLock::new(|| {
    let small = |path: PathBuf| {
        let gap = Path::new("gap.yaml");
        let cases = loader(gap, b"strategy: todo").puzzle(&path).load(gap).unwrap().check().cases();
        (1..=MOST_CASES).contains(&cases).then(|| (path, (2000 / cases).clamp(3, 40) as u32))
    };
    sure_strategies().into_iter().filter_map(small).collect()
});

/// Finds `bytes` at `path`, and every other file on the disk.
fn loader<'a>(path: &'a Path, bytes: &'a [u8]) -> Loader<'a> {
    Loader::new(move |asked| if asked == path { Ok(bytes.to_vec()) } else { fs::read(asked) })
}

/// Compiles valid text whose paths lead from the current folder.
fn read(text: &str) -> Program {
    let path = Path::new("alternative.yaml");
    loader(path, text.as_bytes()).load(path).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn figures_of(report: &Report) -> [Value; 8] {
    figures(&serde_json::from_str(&report.to_json()).unwrap())
}

/// Tries `property` on alternatives to each small file, with dice for its own choices. It asserts, and says
/// whether the alternative was one that it speaks of; enough of them must be.
fn for_alternatives(property: impl Fn(&Program, &Alternative, &mut fastrand::Rng) -> bool) {
    let relevant = Cell::new(0);
    for (path, tries) in &*SMALL {
        let original = Program::open(path).unwrap();
        let inputs = (original.alternatives().unwrap(), any::<u64>().no_shrink());
        let result = runner(*tries, REGRESSIONS).run(&inputs, |(alternative, seed)| {
            let applies = property(&original, &alternative, &mut fastrand::Rng::with_seed(seed));
            relevant.set(relevant.get() + u32::from(applies));
            Ok(())
        });
        result.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    }
    assert!(relevant.get() >= 10, "the property spoke of only {} alternatives", relevant.get());
}

#[test]
fn the_fuzzers_symmetries_keep_every_figure() {
    for_alternatives(|original, alternative, _| {
        let is_symmetry = |edit: &String| edit.starts_with("throughout:") || edit.ends_with("are swapped");
        let applies = !alternative.edits().is_empty() && alternative.edits().iter().all(is_symmetry);
        if applies {
            assert_eq!(figures_of(alternative.report()), figures_of(&original.check()));
        }
        applies
    });
}

/// Renames ball N to `names[N - 1]`, and swaps the pans of about half of the weighings.
fn disguised(node: &Yaml, names: &[usize], rng: &mut fastrand::Rng) -> Yaml {
    let Some(entries) = node.as_mapping() else {
        let rename = |word: &str| word.parse().map_or(word.into(), |ball: usize| names[ball - 1].to_string());
        return node.as_str().unwrap().split(' ').map(rename).join(" ").into();
    };
    let swap = rng.bool();
    let entries = entries.iter().map(|(key, value)| {
        let value = disguised(value, names, rng);
        match key.as_str().unwrap() {
            "left" if swap => ("right".into(), value),
            "right" if swap => ("left".into(), value),
            "weigh" if swap => (key.clone(), value.as_str().unwrap().rsplit(" vs ").join(" vs ").into()),
            _ => (key.clone(), value),
        }
    });
    Yaml::Mapping(entries.collect())
}

/// Shares no code with the fuzzer's own symmetries, and starts from refuted strategies too.
#[test]
fn relabelling_balls_and_swapping_pans_keeps_every_figure() {
    let classic = Program::open(repo("strategies/twelve-balls.yaml")).unwrap();
    let names = Just((1..=12).collect_vec()).prop_shuffle();
    let inputs = (classic.alternatives().unwrap(), names, any::<u64>().no_shrink());
    let result = runner(100, REGRESSIONS).run(&inputs, |(alternative, names, seed)| {
        let mut file: Yaml = serde_yaml::from_str(alternative.yaml()).unwrap();
        file["strategy"] = disguised(&file["strategy"], &names, &mut fastrand::Rng::with_seed(seed));
        let report = program(&serde_yaml::to_string(&file).unwrap()).check();
        prop_assert_eq!(figures_of(&report), figures_of(alternative.report()));
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
}

/// The answers and last guesses of an explicit tree.
fn endings(node: &mut Yaml) -> Vec<&mut Yaml> {
    match node {
        Yaml::Mapping(entries) => {
            let is_verb = |key: &Yaml| matches!(key.as_str(), Some("weigh" | "guess" | "ask" | "do"));
            entries.iter_mut().filter(|(key, _)| !is_verb(key)).flat_map(|(_, node)| endings(node)).collect()
        }
        ending => vec![ending],
    }
}

#[test]
fn changing_a_reachable_answer_refutes() {
    for_alternatives(|_, alternative, rng| {
        let mut file: Yaml = serde_yaml::from_str(alternative.yaml()).unwrap();
        // Where a hit ends several answers, another last guess may do as well.
        if ["then:", "hit: lights"].iter().any(|setting| alternative.yaml().contains(setting)) {
            return false;
        }
        let mut endings = endings(&mut file["strategy"]);
        rng.shuffle(&mut endings);
        let other = endings.iter().position(|other| *other != endings[0]);
        let (Verdict::Proved, Some(other)) = (alternative.report().verdict(), other) else { return false };
        *endings[0] = endings[other].clone();
        let text = serde_yaml::to_string(&file).unwrap();
        assert_eq!(read(&text).check().verdict(), Verdict::Refuted, "{text}");
        true
    });
}

#[test]
fn nothing_proved_beats_the_counting_bound() {
    for_alternatives(|_, alternative, _| {
        let (report, text) = (alternative.report(), alternative.report().to_string());
        let (Verdict::Proved, Some((_, rest))) = (report.verdict(), text.split_once("need at least ")) else {
            return false;
        };
        let bound: u32 = rest.split(' ').next().unwrap().parse().unwrap();
        assert!(report.worst() >= bound, "{text}");
        true
    });
}

#[test]
fn every_reported_case_fails_when_traced() {
    for_alternatives(|_, alternative, _| {
        let program = read(alternative.yaml());
        let report = program.check();
        let findings = report.findings().iter().chain(alternative.report().findings());
        for error in findings.filter(|finding| finding.is_error()) {
            assert_ne!(error.cases().count(), 0, "{report}");
            for case in error.cases() {
                // With unknown cells or lies, a case can fail in one way on one path, and in another on the next.
                let traced = program.trace(case).unwrap().failure().expect(case);
                let is_reported = report.findings().iter().any(|finding| finding.code() == traced);
                let can_fork =
                    ["unknown:", "lies:", "then:"].iter().any(|setting| alternative.yaml().contains(setting));
                assert!(traced == error.code() || can_fork && is_reported, "{case}\n{report}");
            }
        }
        report.verdict() == Verdict::Refuted
    });
}

#[test]
fn compiling_keeps_every_figure() {
    for (path, _) in &*SMALL {
        let original = Program::open(path).unwrap();
        let explicit = read(&original.to_yaml(".").unwrap());
        assert_eq!(figures_of(&explicit.check()), figures_of(&original.check()), "{path:?}");
    }
    for_alternatives(|_, alternative, _| {
        let explicit = read(alternative.yaml()).to_yaml(".").unwrap();
        assert_eq!(figures_of(&read(&explicit).check()), figures_of(alternative.report()), "{explicit}");
        true
    });
}

/// Each node as its name and text, and each edge as its two ends and its outcome, sorted.
type Outline = (Vec<[String; 2]>, Vec<[String; 3]>);

fn outline(program: &Program) -> Outline {
    let dag = program.dag().unwrap();
    let (graph, name) = (dag.graph(), |node: NodeIndex| format!("n{}", node.index()));
    let nodes = graph.node_indices().map(|node| [name(node), graph[node].text()]);
    let edges = graph
        .edge_references()
        .map(|edge| [name(edge.source()), name(edge.target()), edge.weight().outcome().into()]);
    (nodes.sorted().collect(), edges.sorted().collect())
}

#[test]
fn writing_then_reading_gives_the_same_strategy() {
    for_alternatives(|_, alternative, _| {
        let before = read(alternative.yaml());
        assert_eq!(figures_of(&before.check()), figures_of(alternative.report()), "{}", alternative.yaml());
        let written = before.to_yaml(".").unwrap();
        let after = read(&written);
        assert_eq!(outline(&after), outline(&before), "{written}");
        assert_eq!(after.to_yaml(".").unwrap(), written);
        true
    });
}

fn spelling(id: &Id) -> String {
    let (Id::Plain(text) | Id::Escaped(text) | Id::Html(text) | Id::Anonymous(text)) = id;
    text.clone()
}

/// The first line of a label, unescaped.
fn label(attributes: &[Attribute]) -> String {
    let label = attributes.iter().find(|attribute| spelling(&attribute.0) == "label").unwrap();
    let text: String = serde_json::from_str(&spelling(&label.1)).unwrap();
    text.lines().next().unwrap().replace("&amp;", "&")
}

fn outline_of_dot(dot: &str) -> Outline {
    let Ok(Graph::DiGraph { stmts, .. }) = graphviz_rust::parse(dot) else { panic!("not a digraph:\n{dot}") };
    let (mut nodes, mut edges) = Outline::default();
    for statement in stmts {
        match statement {
            Stmt::Node(node) => nodes.push([spelling(&node.id.0), label(&node.attributes)]),
            Stmt::Edge(edge) => {
                let EdgeTy::Pair(Vertex::N(from), Vertex::N(to)) = edge.ty else { panic!("{edge:?}") };
                edges.push([spelling(&from.0), spelling(&to.0), label(&edge.attributes)]);
            }
            _ => {}
        }
    }
    nodes.sort();
    edges.sort();
    (nodes, edges)
}

#[test]
fn dot_parses_back_to_the_same_graph() {
    let mut options = RenderOptions::default();
    options.format = Format::Dot;
    for_alternatives(|_, alternative, _| {
        // A picture shows prompts, and joins thresholds. The round trips of charts hold it to the tree then.
        if ["prompts:", "readings:", "repair:"].iter().any(|setting| alternative.yaml().contains(setting)) {
            return false;
        }
        let program = read(alternative.yaml());
        let (nodes, edges) = outline(&program);
        let (drawn_nodes, drawn_edges) = outline_of_dot(&program.render(&options).unwrap());
        // Branches that end alike are one arrow.
        let parted = |edges: &[[String; 3]]| {
            let parts = |[from, to, label]: &[String; 3]| {
                label.split(" or ").map(|part| format!("{from} {to} {part}")).collect_vec()
            };
            edges.iter().flat_map(parts).sorted().collect_vec()
        };
        assert_eq!(parted(&drawn_edges), parted(&edges));
        for ([drawn_name, label], [name, text]) in drawn_nodes.iter().zip_eq(&nodes) {
            // A sign, or the letter of a shared node, may come first.
            let unmarked = label.split_once(' ').map(|(_, rest)| rest);
            assert!(drawn_name == name && (label == text || unmarked == Some(text)), "{label} is not {text}");
        }
        true
    });
}

/// Reads, checks and writes a file as the commands would.
fn exercise(path: &Path, bytes: &[u8]) -> Result<Report, Error> {
    let program = loader(path, bytes).load(path)?;
    program.to_yaml(".")?;
    Ok(program.check())
}

#[test]
fn mutated_text_gets_a_verdict_and_never_a_panic() {
    const SCRAPS: &str =
        "~ ~\n~\n  ~\t~\r~:~: ~,~-~- ~|~{~}~[~]~(~)~\"~'~#~&a ~*a~!~0~é~“~\0~..~ vs ~goto ~mirror~else~not ";
    let quick = SMALL.iter().filter(|(_, tries)| *tries > 3).map(|(path, _)| path.clone());
    let paths = quick.chain(repo_files("tests/pass", "yaml")).collect_vec();
    let scrap = prop_oneof![
        9 => select(SCRAPS.split('~').collect_vec()).prop_map(|scrap| scrap.as_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 1..3),
    ];
    let splices = prop::collection::vec((any::<Index>(), 0..6usize, scrap), 1..4);
    let result = runner(2000, REGRESSIONS).run(&(select(paths), splices), |(path, splices)| {
        let mut bytes = fs::read(&path).unwrap();
        for (place, length, scrap) in splices {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), scrap);
        }
        match exercise(&path, &bytes) {
            Ok(report) => prop_assert!(report.to_string().contains(&report.verdict().to_string())),
            Err(error) => {
                let message = error.to_string();
                prop_assert!(
                    message.contains(&format!("[{}]", error.diagnostics()[0].code())),
                    "{}",
                    message
                );
            }
        }
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
}
