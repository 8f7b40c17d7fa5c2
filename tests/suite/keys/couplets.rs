//! Keys as they are printed, and as they are found in print.

use oddball::{Code, Format, Program, RenderOptions, Verdict};

use super::load;

const TREES: &str = r#"csv: "tree,leaves,margin,height\nash,compound,toothed,20-30 m\nwalnut,compound,smooth,12-18 m\nelm,simple,toothed,20-30 m\n7,lobed,smooth,2-5 m""#;
const TREE: &str = "{ask: leaves, compound: {ask: margin, else: deduce}, else: deduce}";

fn key(program: &Program, format: Format) -> String {
    let mut options = RenderOptions::default();
    (options.format, options.confirm, options.bare) = (format, 1, true);
    program.render(&options).unwrap()
}

fn imported(settings: &str, key: &str) -> Result<oddball::Report, oddball::Error> {
    let (text, _) = load(settings, "todo", &[])?.import("key", key.as_bytes(), "")?;
    Ok(Program::parse(&text)?.check())
}

#[test]
fn a_lead_is_a_statement_with_what_confirms_it() {
    let program = load(TREES, TREE, &[]).unwrap();
    let expected = "from,statement,to\n1,Leaves compound,2\n1,Leaves simple,elm\n1,Leaves lobed,“7”\n\
        2,Margin toothed; height 20 to 30 m,ash\n2,Margin smooth; height 12 to 18 m,walnut\n";
    assert_eq!(key(&program, Format::KeyBase), expected);
    assert!(
        key(&program, Format::CoupletsMarkdown)
            .contains("**2a** (1). Margin toothed; height 20 to 30 m ..... *ash*")
    );
    assert_eq!(imported(TREES, expected).unwrap().verdict(), Verdict::Proved);
}

#[test]
fn couplets_are_read_in_each_style() {
    for key in [
        "1a. Leaves compound ... 2\n1b. Leaves simple or lobed ... 3\n2a. Margin toothed ... Ash\n2b. Margin smooth ... Walnut\n3a. Height over 10 m ... elm\n3b. Height up to 10 m ... “7”",
        "A key\n\n1. Leaves: compound; buds black → 2\n1'. Leaves not compound → 3\n2(1). Margin toothed … 1. ash\n2’. smooth … 2. walnut\n3. Leaves simple\telm\n3'. Leaves lobed\t“7”",
        "1. Leaves compound . . . . 2\n- Leaves simple, lobed . . . . 3\n2. Margin\n   toothed ..... ash\n- Margin smooth ..... walnut\n3. Margin toothed ..... elm\n- Margin smooth ..... “7”",
        "1. Leaves compound\n  2. Margin toothed ... ash\n  2. Margin smooth ... walnut\n1. Leaves simple or lobed\n  2. Margin toothed ... elm\n  2. Margin smooth ... “7”",
        "1A. Leaves compound ... 2A\n1B. Leaves simple or lobed ... 3a\n2A. Margin toothed ... Ash\n2B. Margin smooth ... Walnut\n3A. Height over 10 m ... elm\n3B. Height up to 10 m ... “7”",
        "1;Leaves compound;2\n1;Leaves simple or lobed;3\n2;Margin toothed;ash\n2;Margin smooth;walnut\n3;Margin toothed;elm\n3;Margin smooth;“7”",
    ] {
        for questions in ["any", "yes-no", "two-way"] {
            let report = imported(&format!("{TREES}, questions: {questions}"), key)
                .unwrap_or_else(|error| panic!("{error}\n{key}"));
            assert_eq!((report.verdict(), report.total()), (Verdict::Proved, 8), "{questions}\n{key}");
        }
    }
}

#[test]
fn a_key_that_leaves_a_value_out_is_never_proved() {
    let key = "1a. Leaves compound ... 2\n1b. Leaves simple ... 3\n2a. Margin toothed ... ash\n2b. Margin smooth ... walnut\n3a. Margin toothed ... elm\n3b. Margin smooth ... “7”";
    assert_eq!(imported(TREES, key).unwrap().failed(), 1);
    let error = imported(&format!("{TREES}, questions: two-way"), key).unwrap_err();
    assert_eq!(error.diagnostics()[0].message(), "this couplet has no lead for 7");
    for (old, new, code, line) in [
        ("simple", "simpel", Code::BadQuestion, 2),
        ("... 3", "... 9", Code::UnknownNode, 2),
        ("3a.", "2a.", Code::DuplicateKey, 5),
    ] {
        let error = imported(TREES, &key.replace(old, new)).unwrap_err();
        assert_eq!(
            (error.diagnostics()[0].code(), error.diagnostics()[0].line()),
            (code, Some(line)),
            "{error}"
        );
    }
}

#[test]
fn several_values_are_asked_only_in_a_two_way_key_and_read_back_whatever_they_hold() {
    let table = r#"csv: "n,t\na,x or y\nb,x\nc,y\nd,\"x, y\"", literal: all"#;
    let tree =
        r#"{ask: "t is 'x' or 'y'", yes: {ask: t is x, else: deduce}, no: {ask: t is x or y, else: deduce}}"#;
    assert!(load(table, tree, &[]).map(drop).unwrap_err().to_string().contains("questions: two-way"));
    let settings = format!("{table}, questions: two-way");
    let program = load(&settings, tree, &[]).unwrap();
    for report in [
        Program::parse(&program.to_yaml("").unwrap()).unwrap().check(),
        imported(&settings, &key(&program, Format::Couplets)).unwrap(),
    ] {
        assert_eq!((report.verdict(), report.total()), (Verdict::Proved, 8));
    }
}

#[test]
fn names_stay_text() {
    let table = r#"csv: "n,<b>t\n<script>a</script>,=1\n=cmd(),*2*", literal: all"#;
    let program = load(table, "rule gain", &[]).unwrap();
    assert!(
        !key(&program, Format::CoupletsHtml).contains("<script")
            && !key(&program, Format::Matrix).contains("<script>a")
    );
    assert!(
        key(&program, Format::KeyBase).contains(",'=cmd()")
            && key(&program, Format::CoupletsMarkdown).contains(r"\*2\*")
    );
}

#[test]
fn a_key_whose_further_character_misleads_is_never_proved() {
    let key = |ash| {
        format!(
            "1a. Leaves compound ... 2\n1b. Leaves simple ... elm\n1c. Leaves lobed ... “7”\n2a. Margin toothed; {ash} ... ash\n2b. Margin smooth ... walnut"
        )
    };
    for clause in ["height over 25 m", "leaves compound", "buds black"] {
        assert_eq!(imported(TREES, &key(clause)).unwrap().verdict(), Verdict::Proved, "{clause}");
    }
    for clause in ["height up to 15 m", "buds black; leaves simple or lobed"] {
        let error = &imported(TREES, &key(clause)).unwrap_err().0[0];
        assert_eq!((error.code(), error.line()), (Code::WrongAnswer, Some(4)), "{clause}");
    }
}
