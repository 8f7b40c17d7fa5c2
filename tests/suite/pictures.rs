//! What `render` draws. The tests that need Graphviz are ignored by default; `.ci/run` runs them.

use itertools::Itertools;
use roxmltree::{Document, Node};

use crate::support::Sandbox;

const TITLE: &str = r#"</text><script>&amp; "]; \N"#;
const NAMES: [&str; 3] = ["a&amp;b", r#"q"\N"#, "x<i>y"];
const SHARED: &str = "
puzzle: {kind: weighing, balls: 2, spares: 1, identify: ball}
strategy: {weigh: 1 vs 2, tips: {weigh: 1 vs 3, tips: 1, balance: 2}}
";
const FAULTY: &str = "
puzzle: {kind: weighing, balls: 3, odd: light}
strategy: {weigh: 1 vs 2, left: 2 light, balance: todo, right: 3 light}
";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let [a, b, c] = NAMES;
    let puzzle = format!("puzzle: {{kind: weighing, odd: heavy, balls: ['{a}', '{b}', '{c}']}}");
    let strategy = format!("strategy: {{plan: ['{a} vs {b}']}}");
    sandbox.write("markup.yaml", format!("title: '{TITLE}'\n{puzzle}\n{strategy}"));
    sandbox.write("controls.yaml", format!(r#"title: "a\e[2J\a\0\x9b\uFFFFz"{SHARED}"#));
    sandbox.write("shared.yaml", SHARED);
    sandbox.write("faulty.yaml", FAULTY);
    sandbox
}

fn parse(svg: &str) -> Document<'_> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    Document::parse_with_options(svg, options).unwrap_or_else(|error| panic!("{error}\n{svg}"))
}

fn has_class(node: Node, class: &str) -> bool {
    node.attribute("class").is_some_and(|classes| classes.split(' ').contains(&class))
}

/// Each box of the tree, with its label.
fn boxes<'a>(svg: &'a Document) -> Vec<(Node<'a, 'a>, &'a str)> {
    let labelled = |rect: Node<'a, 'a>| {
        Some((rect, rect.parent()?.children().find(|&text| has_class(text, "label"))?.text()?))
    };
    svg.descendants().filter(|node| node.has_tag_name("rect")).filter_map(labelled).collect()
}

fn assert_shows_markup_as_text(svg: &str) {
    let svg = parse(svg);
    let texts = svg.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
    let shown = texts.collect_vec().join("\n");
    for text in NAMES.into_iter().chain([TITLE]) {
        assert!(shown.contains(text), "{text} is not in\n{shown}");
    }
}

#[test]
fn boxes_do_not_overlap() {
    let sandbox = sandbox();
    for (file, count) in [("strategies/twelve-balls", 37), ("strategies/hurkle", 225), ("faulty", 4)] {
        let text = sandbox.output(&format!("render {file}.yaml --format svg"));
        let svg = parse(&text);
        let boxes = boxes(&svg);
        assert_eq!(boxes.len(), count, "{file}");
        let number = |rect: Node, name: &str| rect.attribute(name).unwrap().parse::<f64>().unwrap();
        let before = |a, b| {
            [("x", "width"), ("y", "height")]
                .iter()
                .any(|(at, size)| number(a, at) + number(a, size) < number(b, at))
        };
        for (index, a) in boxes.iter().enumerate() {
            for b in &boxes[..index] {
                assert!(before(a.0, b.0) || before(b.0, a.0), "{file}: {} touches {}", a.1, b.1);
            }
        }
    }
}

#[test]
fn markup_in_titles_and_names_stays_text() {
    let sandbox = sandbox();
    assert_shows_markup_as_text(&sandbox.output("render markup.yaml --format svg"));
    let dot = sandbox.output("render markup.yaml --format dot");
    assert!(dot.contains(r#"q\"\\N"#) && dot.contains("a&amp;amp;b"), "{dot}");
}

#[test]
fn control_characters_reach_no_output() {
    let sandbox = sandbox();
    for command in ["check", "compile", "render", "render --format dot", "render --format svg"] {
        // Without colour, escape sequences would be stripped anyway.
        let mut command = sandbox.command(&format!("{command} controls.yaml"));
        let output = command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{command:?}");
        assert!(!text.contains("\x1b[2J") && !text.contains(['\x07', '\0', '\u{9b}']), "{text:?}");
    }
    assert!(parse(&sandbox.output("render controls.yaml --format svg")).root_element().has_tag_name("svg"));
}

#[test]
fn a_shared_subtree_is_drawn_once() {
    let sandbox = sandbox();
    for format in ["text", "svg", "dot"] {
        let picture = sandbox.output(&format!("render shared.yaml --format {format}"));
        assert_eq!(picture.matches("balance").count(), 1, "{picture}");
    }
}

#[test]
fn answers_gaps_and_faults_differ_in_more_than_colour() {
    let text = sandbox().output("render faulty.yaml --format svg");
    let svg = parse(&text);
    let boxes = boxes(&svg);
    let mark = |class| boxes.iter().find(|(rect, _)| has_class(*rect, class)).unwrap().1.chars().next();
    assert!(["solved", "gap", "fault"].map(mark).iter().all_unique(), "{text}");
}

#[test]
fn depth_folds_what_lies_below() {
    let text = sandbox().output("render strategies/twelve-balls.yaml --format svg --depth 1");
    let folded = boxes(&parse(&text)).iter().map(|(rect, _)| has_class(*rect, "folded")).collect_vec();
    assert_eq!(folded, [false, true, true, true]);
}

#[test]
fn a_case_lights_its_path_alone() {
    let text = sandbox().output("render strategies/hurkle.yaml --format svg --case 5,13");
    let svg = parse(&text);
    let lit = boxes(&svg).into_iter().filter(|(rect, _)| has_class(*rect, "lit")).map(|(_, label)| label);
    assert_eq!(lit.collect_vec(), ["8,8", "4,12", "6,14", "✓ 5,13"]);
}

#[test]
fn the_extension_chooses_the_format() {
    let sandbox = sandbox();
    for (extension, format) in [("svg", "svg"), ("dot", "dot"), ("txt", "text")] {
        assert_eq!(sandbox.output(&format!("render shared.yaml -o tree.{extension}")), "");
        let expected = sandbox.output(&format!("render shared.yaml --format {format}"));
        assert_eq!(sandbox.read(&format!("tree.{extension}")), expected);
    }
}

#[test]
fn without_graphviz_the_message_names_it() {
    let sandbox = sandbox();
    let output =
        sandbox.command("render shared.yaml -o tree.png").env("PATH", sandbox.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("Graphviz"));
    assert!(!sandbox.path("tree.png").exists());
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_shows_markup_as_text() {
    assert_shows_markup_as_text(&sandbox().output("render markup.yaml --format svg --engine dot"));
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_writes_png_and_pdf() {
    let sandbox = sandbox();
    for (name, magic) in [("tree.png", b"\x89PNG"), ("tree.pdf", b"%PDF")] {
        sandbox.output(&format!("render faulty.yaml -o {name}"));
        assert!(std::fs::read(sandbox.path(name)).unwrap().starts_with(magic), "{name}");
    }
}
