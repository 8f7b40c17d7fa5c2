//! What Python would evaluate in a `custom` puzzle, though nobody means it.

use oddball::{Program, RenderOptions, Verdict};

use crate::support::program;

/// The error, if there is one.
fn refusal(settings: &str) -> Option<String> {
    Program::parse(&format!("puzzle: {{kind: custom, {settings}}}")).err().map(|error| error.to_string())
}

fn asking(outcome: &str) -> Option<String> {
    refusal(&format!(
        "let: {{warm: [red, Green], colours: [Red, Green], mode: \"'easy'\", is_it: g == name}},
         hidden: {{g: colours, h: [Red, Pink], n: ['1', '2'], x: 1..2, l: [a, b], row: \"product(colours, repeat=2)\",
                  pair: \"product(colours, [1, 2])\", twice: \"[g + g]\", fault: [none, fuse, bulb]}},
         questions: {{q: {{with: {{c: [Blue], part: [fuse, bulb], decoy: [Red, Green, Blue], typo: [Red, Gren]}},
                         outcome: \"{outcome}\"}}}}"
    ).replace("is_it: g == name", if outcome.contains("is_it") { "is_it: g == name" } else { "" }))
}

#[test]
fn a_comparison_that_never_holds_is_refused_by_any_route() {
    for (outcome, words) in [
        ("g == 'red'", "did you mean `Red`"),
        ("'Red' != c", "`Blue`"),
        ("g in ['Red', 'Crimson']", "`Crimson`"),
        ("g in warm", "`red`"),
        ("g == warm[0]", "`red`"),
        ("row[0] == 'red'", "`red`"),
        ("'red' in row", "`red`"),
        ("row.count('red')", "`red`"),
        ("any(peg == 'red' for peg in row)", "`red`"),
        ("sum(a == b for a, b in zip(row, warm))", "`red`"),
        ("any(is_it for name in warm)", "`red`"),
        ("(g, x) == ('red', 1)", "`red`"),
        ("pair[1] == 'Red'", "a number"),
        ("g == c", "`Blue`"),
        ("g == typo", "`Gren`"),
        ("n == 1", "a number"),
        ("n in range(3)", "a number"),
        ("x == '1'", "a number"),
        ("n == x", "a number"),
        ("g == True", "a truth value"),
        ("g[0] == 'x'", "`x`"),
        ("'ue' in g", "never a part"),
        ("('heavy' if x > 1 else 'light') == 'hevy'", "`hevy`"),
        ("x == 1 or 2", "would count as true"),
        ("x in [1-2]", "a subtraction"),
        ("x == [1]", "use `in`"),
        ("not g", "count as true"),
        ("1 if g else 2", "count as true"),
        ("g == 'Red' or 'Green'", "`x == 'Green'`"),
        ("any(row)", "count as true"),
        ("[k for k in row if k]", "count as true"),
    ] {
        let error = asking(outcome).unwrap_or_else(|| panic!("accepted: {outcome}"));
        assert!(error.contains(words), "{outcome}\n{error}");
    }
}

#[test]
fn what_can_hold_is_left_alone() {
    for outcome in [
        "g == 'Red'",
        "g == h",
        "l in ['a', 'e']",
        "g in ['Red', 'Pink']",
        "g[0] in ['R', 'X']",
        "'ee' in g",
        "g in 'Red or Blue'",
        "g[1:] == 'ed'",
        "twice == 'RedRed'",
        "g < 'M'",
        "'Red' in row",
        "pair == ('Red', 1)",
        "fault == part",
        "g == decoy",
        "any(is_it for name in colours)",
        "x if mode == 'hard' else 0",
        "x - 1 or 'none'",
        "['whole', 'broken'][x > 1] == 'broken'",
        "1 if g[3:] else 0",
    ] {
        assert_eq!(asking(outcome), None, "{outcome}");
    }
}

#[test]
fn a_domain_with_fewer_values_than_were_meant_is_refused() {
    let hiding = |hidden: &str| refusal(&format!("{hidden}, questions: {{q: {{outcome: x}}}}"));
    for (hidden, words) in [
        ("hidden: {x: [1-100]}", "`1..100`"),
        ("hidden: {x: [1 – 100]}", "`1..100`"),
        ("hidden: {x: '[1-100]'}", "`1..100`"),
        ("hidden: {x: [1 to 9]}", "`1..9`"),
        ("hidden: {x: [0, 1-100]}", "`1..100`"),
        ("hidden: {x: [1, 2 3, 4]}", "commas"),
        ("hidden: {x: [1..100]}", ".."),
        ("hidden: {x: [range(100)]}", "drop the outer brackets"),
        ("hidden: {x: [1 2 3]}", "`[1, 2, 3]`"),
        ("hidden: {x: [red; green]}", "`[red, green]`"),
        ("hidden: {x: [A-E]}", "list the letters"),
        ("let: {all: [1-100]}, hidden: {x: all}", "`1..100`"),
        ("hidden: {x: [2, 3, 3, 4]}", "`weight`"),
        ("hidden: {x: [1.1, 1.10]}", "are one value"),
        ("let: {die: [1, 2, 2]}, hidden: {x: 'product(die, die)'}", "`weight`"),
    ] {
        let error = hiding(hidden).unwrap_or_else(|| panic!("accepted: {hidden}"));
        assert!(error.contains(words), "{hidden}\n{error}");
    }
    for hidden in [
        "hidden: {x: ['1-100']}",
        "hidden: {x: [-5]}",
        "hidden: {x: [1/2]}",
        "hidden: {x: [only]}",
        "hidden: {x: ['1.1', '1.10']}",
        "hidden: {x: 'permutations([0, 0, 1])'}",
        "let: {die: [1, 2, 2]}, hidden: {x: die}, weight: die.count(x)",
    ] {
        assert_eq!(hiding(hidden), None, "{hidden}");
    }
}

#[test]
fn a_rule_that_would_have_no_effect_is_refused() {
    let eggs = |outcome: &str, rule: &str| {
        refusal(&format!(
            "hidden: {{safe: 0..9}}, questions: {{drop: {{with: {{f: 1..9}}, {outcome}}}}}, {rule}"
        ))
    };
    let named = "outcome: \"['whole', 'broken'][f > safe]\"";
    assert!(eggs(named, "lives: {yes: 2}").unwrap().contains("`broken`"));
    assert!(eggs(named, "hit: yes").is_some());
    assert_eq!(eggs(named, "lives: {broken: 2}"), None);
    assert!(eggs("outcome: sign(f - safe)", "lives: {2: 2}").unwrap().contains("`-1`, `0`, `1`"));
    assert!(
        eggs("outcomes: {breaks: f > 90, whole: else}", "lives: {breaks: 2}").unwrap().contains("`whole`")
    );

    let empty = "hidden: {v: 1..2}, questions: {q: {outcome: v}, r: {with: {f: 3..1}, outcome: f}}";
    assert!(refusal(empty).unwrap().contains("no question"));
    let shadowed = "hidden: {x: 1..2}, let: {d: x + 1}, questions: {q: {outcome: '[d for x in (5, 6)]'}}";
    assert!(refusal(shadowed).unwrap().contains("rename"));
}

#[test]
fn a_stored_strategy_that_rests_on_a_slip_is_refuted_and_still_drawn() {
    let stored = program(
        "puzzle: {kind: custom, hidden: {lamp: [on, off]}, answer: not lamp, questions: {look: {outcome: lamp}}}
strategy: {ask: look, on: no, off: no}",
    );
    assert_eq!(stored.check().verdict(), Verdict::Refuted);
    assert!(stored.render(&RenderOptions::default()).unwrap().contains("look"));
}
