//! Generated code. The tests that compile and run it are in `running`.

mod running;
mod trees;

use crate::support::Sandbox;

const EXTENSIONS: [(&str, &str); 4] = [("python", "py"), ("js", "js"), ("c", "c"), ("rust", "rs")];

#[test]
fn each_language_is_chosen_by_its_name_or_its_extension() {
    let sandbox = Sandbox::new();
    sandbox.write("bench.yaml", include_str!("bench.yaml"));
    for (format, extension) in EXTENSIONS {
        let code = sandbox.output(&format!("compile bench.yaml --format {format}"));
        sandbox.output(&format!("compile ./bench.yaml -o out.{extension}"));
        assert_eq!(sandbox.read(&format!("out.{extension}")), code);
        insta::assert_snapshot!(format, code.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
    }
}

#[test]
fn a_strategy_that_is_not_proved_gives_no_code() {
    let sandbox = Sandbox::new();
    sandbox.write("gap.yaml", "puzzle: {kind: weighing, balls: 3, odd: light}\nstrategy: todo");
    for arguments in ["gap.yaml", "strategies/twelve-balls.yaml --limit 2"] {
        for (_, extension) in EXTENSIONS {
            let out = format!("old.{extension}");
            sandbox.write(&out, "kept");
            let ran = sandbox.run(&format!("compile {arguments} -o {out}"));
            assert_eq!((ran.status, &*ran.stdout, &*sandbox.read(&out)), (1, "", "kept"));
            assert!(ran.stderr.contains("refuted") && ran.stderr.contains("only a proved"), "{ran:?}");
        }
    }
}

#[test]
fn a_nul_does_not_end_a_name_in_c() {
    let text = r#"{puzzle: {kind: table, csv: "name,q\na\0b,x\na\0c,y"}, strategy: {ask: q, else: deduce}}"#;
    let code = Sandbox::new().feed("compile - --format c", text).stdout;
    assert!(code.contains(r#""a\342\220\200b","#) && code.contains(r#""a\342\220\200c","#), "{code}");
}

#[test]
fn a_shared_subtree_is_one_node() {
    // Each of 8 levels asks one bit, and goes on to the same node whatever it is.
    let level = |bit| format!("  n{bit}: {{ask: bit {bit}, else: goto n{}}}\n", bit + 1);
    let sandbox = Sandbox::new();
    sandbox.write(
        "bits.yaml",
        format!(
            "puzzle:\n  kind: custom\n  hidden: {{x: 0..255}}\n  answer: 0 * x\n  questions:\n    \
             bit: {{with: {{i: 0..7}}, outcome: x // 2 ** i % 2}}\nstrategy: goto n0\nnodes:\n{}  n8: 0\n",
            (0..8).map(level).collect::<String>()
        ),
    );
    assert_eq!(sandbox.output("compile bits.yaml --format python").matches(": _Ask(").count(), 8);
}

#[test]
fn a_reading_that_a_double_would_put_on_the_wrong_side_is_refused() {
    let sandbox = Sandbox::new();
    let status = |[low, high]: [&str; 2], question| {
        let puzzle = format!(r#"{{kind: table, readings: [v], csv: "name,v\na,{low}\nb,{high}"}}"#);
        let text = format!("puzzle: {puzzle}\nstrategy: {{ask: {question}, yes: a, no: b}}");
        let ran = sandbox.feed("compile - --format c", &text);
        assert!(ran.status == 0 || ran.stderr.contains("one floating-point number"), "{ran:?}");
        ran.status
    };
    assert_eq!(status(["0.1", "0.10000000000000000001"], "v <= 0.1"), 2);
    assert_eq!(status(["0.29999999999999999", "1"], "v < 0.3"), 2);
    assert_eq!(status(["9007199254740992", "9007199254740993"], "v < 9007199254740993"), 2);
    assert_eq!(status(["0.29999999999999999", "1"], "v <= 0.3"), 0);
    assert_eq!(status(["0.3", "0.30000000000000004"], "v <= 0.3"), 0);
}
