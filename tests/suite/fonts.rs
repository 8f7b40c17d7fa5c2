//! Characters in a PNG or PDF that oddball's own font lacks.
#![cfg(feature = "print")]

use crate::support::Sandbox;

fn titled(title: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.yaml", format!("title: {title}\npuzzle: {{kind: weighing, balls: 3}}"));
    sandbox
}

#[test]
fn a_character_that_no_font_has_is_named_and_nothing_is_written() {
    let sandbox = titled("office \u{10fffd}");
    for out in ["tree.png", "tree.pdf"] {
        let ran = sandbox.run(&format!("render mine.yaml -o {out}"));
        assert!(ran.status == 2 && ran.stderr.contains("has \u{10fffd} (U+10FFFD)"), "{ran:?}");
        assert!(!sandbox.path(out).exists());
    }
}

/// Ligatures and joined emoji give a line a different number of glyphs in each font.
#[test]
#[ignore = "needs Noto Sans CJK and Noto Color Emoji"]
fn every_character_is_drawn_from_a_font_that_has_it() {
    let draw = |title: &str, format: &str| {
        let output = titled(title).command(&format!("render mine.yaml --format {format}")).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        output.stdout
    };
    // Empty boxes would all look alike.
    let line = "office 故障 👨‍👩‍👧 の שלום 🔥";
    let picture = draw(line, "png");
    for (old, new) in [("障", "事"), ("👧", "👦"), ("の", "と"), ("🔥", "🔌")] {
        assert!(picture != draw(&line.replace(old, new), "png"), "{old}");
    }
    for (title, font) in
        [(line, "NotoSansCJKjp-Bold"), (line, "NotoColorEmoji"), ("故障", "NotoSansCJKsc-Bold")]
    {
        assert!(String::from_utf8_lossy(&draw(title, "pdf")).contains(font), "{font}");
    }
}
