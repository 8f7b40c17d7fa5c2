//! Strategies that were written for the literal reading of a table.

use oddball::{Code, Format, RenderOptions, Verdict};

use super::file;
use crate::support::{Sandbox, program};

/// A table, a strategy that takes it literally, and a word that only the whole strategy has.
const LITERAL: [(&str, &str, &str); 5] = [
    ("n,t,u\na,x,p\nb,?,q\nc,y,p", "{ask: t, x: a, '?': b, y: c}", "?"),
    ("n,t,u\na,x,p\nb,x or y,q\nc,y,p", "{ask: t, x: a, x or y: b, y: c}", "x or y"),
    ("n,t,notes\na,x,rare\nb,y,usual", "{ask: notes, rare: a, usual: b}", "usual"),
    ("n,t\na,up\nb,-\nc,down", "{ask: t, up: a, '-': b, down: c}", "down"),
    ("n,t,u\na,1-3 V,p\nb,2-4 V,q", "{ask: t, 1-3 V: a, 2-4 V: b}", "2-4"),
];

#[test]
fn it_is_refuted_and_drawn_whole_and_literal_restores_it() {
    for (table, strategy, word) in LITERAL {
        let stored = program(&file(table, "", strategy));
        let report = stored.check();
        assert_eq!(report.verdict(), Verdict::Refuted, "{report}");
        assert!(report.to_string().contains("literal"), "{report}");
        let mut options = RenderOptions::default();
        (options.format, options.bare) = (Format::Text, true);
        assert!(stored.render(&options).unwrap().contains(word), "{table}");
        assert_eq!(program(&file(table, "literal: all", strategy)).check().verdict(), Verdict::Proved);
    }
}

#[test]
fn it_stays_proved_where_the_reading_changes_nothing() {
    for (table, strategy) in [
        ("n,t\na,1.5\nb,2.5", "{ask: t, 1.5: a, 2.5: b}"),
        ("n,t\na,**on**\nb,off", "{ask: t, '**on**': a, off: b}"),
        ("n,t,u\na,x,?\nb,y,p", "{ask: t, x: a, y: b}"),
    ] {
        let report = program(&file(table, "", strategy)).check();
        assert_eq!(report.verdict(), Verdict::Proved, "{report}");
    }
}

#[test]
fn solve_mends_it_unless_the_table_is_in_doubt() {
    let sandbox = Sandbox::new();
    for (table, strategy, _) in LITERAL {
        let text = file(table, "", strategy);
        let is_doubted = program(&text).check().findings().iter().any(|it| it.code() == Code::DoubtfulTable);
        sandbox.write("t.yaml", &text);
        let ran = sandbox.run("solve t.yaml --prune -o t.yaml");
        assert_eq!(
            [ran.status, sandbox.run("check t.yaml").status],
            if is_doubted { [2, 1] } else { [0, 0] },
            "{ran:?}"
        );
    }
}

#[test]
fn a_starter_for_odds_can_be_solved() {
    let sandbox = Sandbox::new();
    sandbox.output("new table strategies/bacteria.csv --odds all -o own.yaml");
    assert_eq!(sandbox.run("solve own.yaml --fresh --errors 20% --json").json()["status"], "optimal");
}
