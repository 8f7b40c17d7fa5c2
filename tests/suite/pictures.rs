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

const NOTED: &str = "
puzzle: {kind: table, file: soil.csv, weight: chance, answer: cure, costs: {pH: 2, colour: 0.5}}
nodes: {acid: {answer: lime, note: Wear gloves.}}
strategy:
  ask: pH
  note: Take the sample from a spade's depth, well away from walls and paths, and let it dry overnight.
  low: {goto: acid, note: Test again in spring.}
  high: sulphur
  else: {ask: colour, grey: drain, blue: drain, brown: nothing}
";
const SOIL: &str = "soil,cure,chance,pH,colour
a,lime,40,low,brown\nb,sulphur,9.5,high,brown\nc,drain,10,even,grey\nd,drain,10,even,blue\ne,nothing,30.5,even,brown";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let [a, b, c] = NAMES;
    let puzzle = format!("puzzle: {{kind: weighing, odd: heavy, balls: ['{a}', '{b}', '{c}']}}");
    let strategy = format!("strategy: {{plan: ['{a} vs {b}']}}");
    sandbox.write("markup.yaml", format!("title: '{TITLE}'\n{puzzle}\n{strategy}"));
    sandbox.write("controls.yaml", format!(r#"title: "a\e[2J\a\0\x9b\uFFFFz"{SHARED}"#));
    sandbox.write("shared.yaml", SHARED);
    sandbox.write("faulty.yaml", FAULTY);
    sandbox.write("noted.yaml", NOTED);
    sandbox.write("soil.csv", SOIL);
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
    let files = [("strategies/twelve-balls", 37), ("strategies/hurkle", 49), ("faulty", 4), ("noted", 6)];
    for ((file, count), direction) in files.into_iter().cartesian_product(["right", "down"]) {
        let text = sandbox.output(&format!("render {file}.yaml --format svg --direction {direction}"));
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
    assert_eq!(lit.collect_vec(), ["8,8", "4,12", "6,14"]);
    let texts = |class| svg.descendants().filter(move |&node| has_class(node, class));
    let last =
        texts("name").filter(|name| name.parent().unwrap().children().any(|rect| has_class(rect, "lit")));
    assert_eq!(last.filter_map(|name| name.text()).collect_vec(), ["5,13"]);
    let rectangles = texts("left").map(|rect| rect.attribute("width").unwrap()).collect_vec();
    assert_eq!(rectangles, ["139", "59", "19"]);
}

#[test]
fn a_case_that_comes_by_several_paths_counts_once() {
    let text = sandbox().output("render strategies/lying-balance.yaml");
    assert!(text.lines().filter(|line| line.contains('✓')).all(|line| !line.contains("cases")), "{text}");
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
fn notes_costs_and_chances_are_shown_and_like_siblings_joined() {
    let sandbox = sandbox();
    let text = sandbox.output("render noted.yaml");
    for line in [
        "dry overnight.]  (5 cases, cost 2)",
        "low: ✓ lime  [Test again in spring.]  [Wear gloves.]  (40%)",
        "high: ✓ sulphur  (9.5%)",
        "even: colour  (3 cases, 51%, cost 0.5)",
        "grey or blue: ✓ drain  (2 cases, 20%)",
    ] {
        assert!(text.contains(line), "{line} is not in\n{text}");
    }
    for format in ["svg", "dot", "md", "mermaid"] {
        let picture = sandbox.output(&format!("render noted.yaml --format {format}"));
        assert!(
            ["Wear gloves", "grey or blue", "cost 2", "40"].iter().all(|part| picture.contains(part)),
            "{picture}"
        );
        assert!(picture.contains("pH") && !picture.contains("PH"), "{picture}");
    }
}

#[test]
fn a_worksheet_gives_no_answer_away_and_a_bare_picture_no_count() {
    let sandbox = sandbox();
    for format in ["text", "svg", "dot", "md", "mermaid"] {
        let blank = sandbox.output(&format!("render noted.yaml --format {format} --blank"));
        assert!(["lime", "gloves", "sulphur", "drain"].iter().all(|word| !blank.contains(word)), "{blank}");
        assert!(blank.contains("colour"), "{blank}");
        let bare = sandbox.output(&format!("render noted.yaml --format {format} --bare"));
        assert!(!bare.contains("Proved") && !bare.contains(" cases") && bare.contains("lime"), "{bare}");
    }
    for flags in
        ["--blank --format html", "--bare -o walk.html", "--paper a4 --format svg", "--paper a4 --engine dot"]
    {
        assert_eq!(sandbox.run(&format!("render noted.yaml {flags}")).status, 2, "{flags}");
    }
}

/// LibreOffice applies whatever else stands inside `@media`.
#[test]
fn every_dark_rule_starts_at_the_root() {
    let svg = sandbox().output("render faulty.yaml --format svg");
    let blocks = svg.lines().filter_map(|line| line.strip_prefix("@media (prefers-color-scheme:dark){"));
    let selectors = blocks
        .flat_map(|block| block.split('}'))
        .filter_map(|rule| rule.split_once('{'))
        .flat_map(|rule| rule.0.split(','))
        .collect_vec();
    assert!(
        selectors.len() > 10 && selectors.iter().all(|selector| selector.starts_with(":root ")),
        "{selectors:?}"
    );
}

#[test]
#[cfg(feature = "print")]
fn png_and_pdf_need_no_other_program_and_come_out_the_same_each_time() {
    let sandbox = sandbox();
    let make = |flags: &str| {
        let output =
            sandbox.command(&format!("render {flags}")).env("PATH", sandbox.path("")).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        output.stdout
    };
    let png = make("noted.yaml --format png");
    let svg = sandbox.output("render noted.yaml --format svg");
    let width: u32 = parse(&svg).root_element().attribute("width").unwrap().parse().unwrap();
    assert!(png.starts_with(b"\x89PNG") && png[16..20] == (2 * width).to_be_bytes());

    let pdf = make("strategies/twelve-balls.yaml --paper letter");
    assert_eq!(pdf, make("strategies/twelve-balls.yaml --paper letter"));
    let pdf = String::from_utf8_lossy(&pdf).replace(' ', "");
    assert!(pdf.starts_with("%PDF") && pdf.contains("/FontFile2") && pdf.contains("/MediaBox[00612792]"));
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_takes_a_long_label_needs_no_temporary_folder_and_is_heard() {
    let sandbox = sandbox();
    let title = "é\\ &".repeat(4000);
    sandbox.write("long.yaml", format!("title: '{title}'{FAULTY}"));
    let output = sandbox
        .command("render long.yaml --engine dot")
        .env("TMPDIR", sandbox.path("none"))
        .output()
        .unwrap();
    let svg = String::from_utf8(output.stdout).unwrap();
    assert!(parse(&svg).descendants().any(|node| node.text() == Some(&title)));
    // The picture is too wide for a bitmap.
    assert!(sandbox.run("render long.yaml --engine dot -o long.png").stderr.starts_with("Graphviz: "));
}

#[test]
fn without_graphviz_the_message_names_it() {
    let sandbox = sandbox();
    let output = sandbox
        .command("render shared.yaml -o tree.png --engine dot")
        .env("PATH", sandbox.path(""))
        .output()
        .unwrap();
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
        sandbox.output(&format!("render faulty.yaml -o {name} --engine dot"));
        assert!(std::fs::read(sandbox.path(name)).unwrap().starts_with(magic), "{name}");
    }
}

#[test]
fn a_name_that_is_no_format_is_refused() {
    let sandbox = Sandbox::new();
    let status = |name| sandbox.run(&format!("render strategies/kettle.yaml -o {name}")).status;
    assert_eq!(["tree.JPG", "tree.txt", "tree", "tree.bin --format svg"].map(status), [2, 0, 0, 0]);
    assert!(!sandbox.path("tree.JPG").exists());
}

/// The lines of one class in an SVG.
fn lines(sandbox: &Sandbox, arguments: &str, class: &str) -> Vec<String> {
    let text = sandbox.output(&format!("render {arguments} --format svg"));
    let svg = parse(&text);
    svg.descendants()
        .filter(|&node| has_class(node, class))
        .filter_map(|node| node.text())
        .map(Into::into)
        .collect()
}

#[test]
fn packing_loses_no_cell_and_hurkle_is_not_unwieldy() {
    let sandbox = sandbox();
    let cells = ["label", "name"].map(|class| lines(&sandbox, "strategies/hurkle.yaml", class)).concat();
    assert_eq!(cells.iter().unique().count(), 225);
    let note = |name| sandbox.run(&format!("render strategies/{name}.yaml -o tree.svg")).stderr;
    assert_eq!(note("hurkle"), "");
    assert!(["--paper", "--from", "--depth"].iter().all(|flag| note("mastermind-knuth").contains(flag)));
}

#[test]
fn a_box_says_who_is_suspect_what_fails_and_where_the_limit_is_lost() {
    let sandbox = sandbox();
    let has = |arguments, class, line: &str| lines(&sandbox, arguments, class).contains(&line.to_owned());
    assert!(has("strategies/twelve-balls.yaml", "suspects", "1-4 heavy, 5-8 light"));
    assert!(has("strategies/hurkle.yaml", "suspects", "x 1 to 7, y 9 to 15"));
    assert!(has("strategies/goblins.yaml", "name", "giant, staff"));
    assert!(has("faulty.yaml", "warning", "fails for 1 light"));
    assert!(lines(&sandbox, "strategies/twelve-balls.yaml --blank", "suspects").is_empty());
    sandbox.write("slip.yaml", sandbox.read("strategies/hurkle.yaml").replace("4,12", "4,4"));
    assert!(has("slip.yaml", "warning", "loses the limit; 4,12 keeps it"));
    let text = sandbox.output("render slip.yaml --depth 1 --format svg");
    let alarms = boxes(&parse(&text)).iter().filter(|(rect, _)| has_class(*rect, "alarm")).count();
    assert_eq!(alarms, 1);
}

#[test]
fn a_pan_is_never_broken_and_a_question_reads_as_written() {
    let sandbox = sandbox();
    sandbox.write(
        "many.yaml",
        "{puzzle: {kind: weighing, balls: 18}, strategy: {weigh: 1-9 vs 10-18, else: todo}}",
    );
    assert_eq!(
        lines(&sandbox, "many.yaml --direction down", "label")[..2],
        ["1 2 3 4 5 6 7 8 9", "vs 10 11 12 13 14 15 16 17 18"]
    );
    sandbox.write("pairs.yaml", sandbox.read("strategies/three-pairs.yaml").replace("(W1) (B2)", "W1 B2"));
    assert!(lines(&sandbox, "pairs.yaml", "label").contains(&"weigh W1 B2".to_owned()));
}

#[test]
fn from_draws_one_branch_and_a_case_is_never_folded() {
    let sandbox = sandbox();
    let branch = sandbox.output("render strategies/twelve-balls-short.yaml --bare --from left,balance");
    let expected = "After 1 2 3 4 vs 5 6 7 8: left; then 1 2 3 8 vs 9 10 11 4: balance.\n\n5 vs 6\n";
    assert!(branch.starts_with(expected) && branch.matches('✓').count() == 3, "{branch}");
    let lit = sandbox.output("render strategies/twelve-balls.yaml --depth 0 --case \"8 light\"");
    assert_eq!((lit.matches('◀').count(), lit.matches("folded").count()), (4, 4), "{lit}");
    for flags in ["--from sideways", "--from left --case \"9 heavy\"", "--from left --format html"] {
        assert_eq!(sandbox.run(&format!("render strategies/twelve-balls.yaml {flags}")).status, 2, "{flags}");
    }
}

#[test]
#[cfg(feature = "print")]
fn hurkle_fits_one_sheet_of_a3() {
    let output = sandbox().command("render strategies/hurkle.yaml --paper a3").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).matches("/MediaBox").count(), 1);
}

#[test]
#[ignore = "needs LaTeX with `forest`, and pdftotext"]
fn tikz_compiles_alone_and_included_and_users_text_stays_text() {
    let sandbox = sandbox();
    let title = r"a]b, c=d \input{x} #1 $5 & 50% _ ^ ~ {é} ≤ Ω";
    sandbox.write(
        "awkward.yaml",
        format!("title: '{title}'\n{}", sandbox.read("markup.yaml").split_once('\n').unwrap().1),
    );
    sandbox.write("outer.tex", r"\documentclass{article}\usepackage{forest}\begin{document}\input{tree}\par Afterwards\end{document}");
    let set = |name: &str| {
        let run = |program: &str, arguments: &[&str]| {
            let mut command = assert_cmd::Command::new(program);
            let command = command
                .args(arguments)
                .current_dir(sandbox.path(""))
                .timeout(std::time::Duration::from_secs(120));
            String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
        };
        run("pdflatex", &["-halt-on-error", "-interaction=nonstopmode", name]);
        run("pdftotext", &[&format!("{name}.pdf"), "-"])
    };
    for (arguments, words) in [
        ("strategies/hurkle.yaml --case 5,13", "15,15"),
        ("strategies/goblins.yaml --direction down", "giant"),
        ("noted.yaml", "Wear gloves"),
        ("awkward.yaml", "input{x} #1 $5 & 50%"),
    ] {
        sandbox.output(&format!("render {arguments} -o tree.tex"));
        assert!(set("tree").contains(words), "{arguments}");
    }
    assert!(set("outer").contains("Afterwards"));
}
