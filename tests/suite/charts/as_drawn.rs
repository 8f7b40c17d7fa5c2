//! What people and other programs draw, against a puzzle.

use std::io::Write;

use base64::Engine;
use oddball::Verdict;

use super::{LAMP, import, imported};
use crate::support::{Sandbox, program};

const PLAIN: &str = "graph TD\nA{plugged in} -->|no| B[no power]\nA -->|yes| C[dead bulb]";

#[test]
fn numbering_emoji_and_remarks_are_passed_over() {
    let chart = "graph TD\nA{2. 🔌 Plugged in?} -->|❌ No| B[\"No power (check the socket)\"]\nA -->|\"Yes (even loosely)\"| C[💡 Dead bulb]";
    assert_eq!(import(LAMP, chart).unwrap().0, import(LAMP, PLAIN).unwrap().0);
}

#[test]
fn an_instruction_is_a_note_and_a_loop_never_proves_anything() {
    let chart = "graph TD\nA{plugged in} -->|no| B[no power]\nA -->|yes| I[Let it cool] --> C{bulb}\nC -->|burnt out| D[dead bulb]\nC -->|sound| A";
    let (text, remarks) = import(LAMP, chart).unwrap();
    assert!(
        text.contains("note: Let it cool") && text.contains("todo # Go back to “plugged in”") && remarks == 2,
        "{text}"
    );
    assert_eq!(imported(&program(LAMP), chart).check().verdict(), Verdict::Refuted);
}

#[test]
fn a_repair_and_its_trial_are_one_step() {
    let puzzle = "puzzle: {kind: table, repair: cure, csv: \"fault,cure,hum\\njam,oil,yes\\nrelay,new relay,no\\ncoil,new coil,no\"}";
    let start = "graph TD\nA{hum} -->|yes| B[oil]\nA -->|no| C[new relay] --> W\n";
    for trial in [
        "W{Works now?} -->|Yes| Z[Done]\nW -->|No| D[new coil]",
        "W{Still dead?} -->|No| Z[Done]\nW -->|Yes| D[new coil]",
        "W{Works now?} -->|Yes| Z[Done]\nW -->|No| D[new coil] --> W",
    ] {
        let report = imported(&program(puzzle), &format!("{start}{trial}")).check();
        assert_eq!((report.verdict(), report.total()), (Verdict::Proved, 7), "{trial}");
    }
}

const MODEL: &str = r#"<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>
<object id="a" label="&lt;b&gt;Plugged&lt;/b&gt;&amp;nbsp;in?"><mxCell style="html=1" vertex="1" parent="1"/></object>
<mxCell id="b" value="No power" vertex="1" parent="1"/><mxCell id="c" value="Dead bulb" vertex="1" parent="1"/>
<mxCell id="e" edge="1" source="a" target="b"/><mxCell id="l" value="No" vertex="1" parent="e"/>
<mxCell id="f" value="Yes" edge="1" source="c" target="a" style="endArrow=none;startArrow=classic"/></root></mxGraphModel>"#;

fn packed(model: &str) -> String {
    let mut deflater = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    deflater.write_all(model.replace('<', "%3C").as_bytes()).unwrap();
    base64::prelude::BASE64_STANDARD.encode(deflater.finish().unwrap())
}

#[test]
fn draw_io_is_read_plain_or_compressed_and_by_page() {
    let file = |pages: &[&str]| {
        format!(
            "<mxfile>{}</mxfile>",
            pages.iter().map(|page| format!("<diagram>{page}</diagram>")).collect::<String>()
        )
    };
    for chart in [MODEL.to_owned(), file(&[MODEL]), file(&[&packed(MODEL)])] {
        assert_eq!(import(LAMP, &chart).unwrap(), import(LAMP, PLAIN).unwrap());
    }
    let refusal = |chart: &str| import(LAMP, chart).unwrap_err().to_string();
    assert!(refusal(&file(&[&packed(&" ".repeat(33 << 20))])).contains("32 MB when it is unpacked"));
    assert!(refusal(&file(&["AAAA!"])).contains("cannot be unpacked"));
    assert!(refusal(&MODEL.replace(r#" target="b""#, "")).contains("loose end"));
    let two = file(&[MODEL, &MODEL.replace("Dead bulb", "Second")]);
    assert!(refusal(&two).contains("--chart N"));
    assert!(Sandbox::new().feed("import - --chart 2", &two).stdout.contains("Second"));
}

#[test]
fn a_tree_from_scikit_learn_is_checked_against_its_data() {
    let puzzle = program(
        "puzzle: {kind: table, name: none, answer: sort, csv: \"width (cm),sort\\n0.5,a\\n1.5,b\\n2.5,c\"}",
    );
    let text = "|--- feature_0 <= 1.00\n|   |--- class: a\n|--- feature_0 >  1.00\n|   |--- feature_0 <= 2.00\n\
        |   |   |--- class: b\n|   |--- feature_0 >  2.00\n|   |   |--- class: c\n";
    let dot = r#"digraph Tree { 0 [label="width (cm) <= 1.0\nsamples = 3\nvalue = [1, 1, 1]\nclass = a"];
        1 [label="gini = 0.0\nsamples = 1\nvalue = [1, 0, 0]\nclass = a"]; 0 -> 1 [headlabel="True"];
        2 [label="samples = 2\nvalue = [0, 1, 1]\nclass = b"]; 0 -> 2 [headlabel="False"]; }"#;
    assert_eq!([text, dot].map(|tree| imported(&puzzle, tree).check().failed()), [0, 1]);
}
