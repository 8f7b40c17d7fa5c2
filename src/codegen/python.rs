//! Python 3.9 and later.

use itertools::Itertools;

use super::table::Row;
use super::table::{Comparison, Node, Sign, Table, Target};
use super::template::{block, comment, entry, fill, quoted};

const INDENT: &str = "    ";

// Python takes a comment on the first two lines for an encoding, so users' text comes later.
const TEMPLATE: &str = r#""""A proved decision tree. Call decide() to follow it."""

@header@

from __future__ import annotations

+import operator
from collections.abc import Callable
from typing import NamedTuple


class UnexpectedOutcomeError(ValueError):
    """No case of the puzzle gives this outcome here."""

    def __init__(self, question: str, outcome: object) -> None:
        super().__init__(question, outcome)
        self.question = question
        self.outcome = outcome

    def __str__(self) -> str:
        return f"no case gives {self.outcome!r} for {self.question!r} here"


+class NoRowFitsError(ValueError):
+    """The readings lead to an answer, but none of its rows can give them."""
+
+    def __init__(self, answer: str, readings: dict[str, float]) -> None:
+        super().__init__(answer, readings)
+        self.answer = answer
+        self.readings = readings
+
+    def __str__(self) -> str:
+        return f"{self.readings!r} fits no row of {self.answer!r}"
+
+
class _Ask(NamedTuple):
    question: str
    branches: dict[str, int | str]


+class _Measure(NamedTuple):
+    question: str
+    # The first comparison that holds decides. None is a gap, in which no case lies.
+    bands: list[tuple[Callable[[float, float], bool], float, int | str | None]]
+
+
+class _Row(NamedTuple):
+    answer: str
+    # Each question with each outcome that it can have.
+    outcomes: list[tuple[str, str]]
+    # Each reading that it limits, with the least and the greatest number.
+    ranges: list[tuple[str, float, float]]
+
+    def fits(self, outcomes: dict[str, str], readings: dict[str, float]) -> bool:
+        return all(pair in self.outcomes for pair in outcomes.items()) and all(
+            low <= readings.get(name, low) <= high for name, low, high in self.ranges
+        )
+
+
# A branch leads to the number of a node, or to an answer.
_START: int | str = @start@
-_NODES: dict[int, _Ask] = {@nodes@
+_NODES: dict[int, _Ask | _Measure] = {@nodes@
}
+_ROWS: list[_Row] = [@rows@
+]


-def decide(ask: Callable[[str], str]) -> str:
+def decide(ask: Callable[[str], str | float], *, strict: bool = False) -> str:
    """Return the answer, calling ask(question) for the outcome of each question.

+    For a reading, ask is called once, with its name, and returns a number.
    Raises UnexpectedOutcomeError for an outcome that no case gives.
+    If strict, raises NoRowFitsError unless a row of the answer can give the readings.
    """
+    outcomes: dict[str, str] = {}
+    readings: dict[str, float] = {}
    target = _START
    while isinstance(target, int):
        node = _NODES[target]
-        outcome = str(ask(node.question))
-        found = node.branches.get(outcome)
+        outcome: str | float
+        if isinstance(node, _Measure):
+            if node.question not in readings:
+                readings[node.question] = float(ask(node.question))
+            outcome = value = readings[node.question]
+            found = next((to for holds, bound, to in node.bands if holds(value, bound)), None)
+        else:
+            outcome = outcomes[node.question] = str(ask(node.question))
+            found = node.branches.get(outcome)
        if found is None:
            raise UnexpectedOutcomeError(node.question, outcome)
        target = found
+    if strict and not any(row.answer == target and row.fits(outcomes, readings) for row in _ROWS):
+        raise NoRowFitsError(target, readings)
    return target
"#;

pub fn generate(table: &Table, header: &[String]) -> String {
    let target = |target| match target {
        Target::Node(node) => node.to_string(),
        Target::Answer(answer) => quoted(table.answers.name(answer)),
    };
    let branch =
        |&(outcome, to): &(u32, Target)| format!("{}: {}", quoted(table.outcomes.name(outcome)), target(to));
    let band = |Comparison { sign, bound, target: to }: &Comparison| {
        let sign = match sign {
            Sign::Below => "lt",
            Sign::AtMost => "le",
            Sign::AtLeast => "ge",
            Sign::Above => "gt",
        };
        format!("(operator.{sign}, {bound:?}, {})", to.map_or("None".to_owned(), target))
    };
    let nodes = table.nodes.iter().enumerate().map(|(number, node)| match node {
        Node::Ask(question, branches) => {
            let open = format!("{number}: _Ask({}, {{", quoted(table.questions.name(*question)));
            entry(INDENT, open, branches.iter().map(branch).collect(), "}),")
        }
        Node::Measure(reading, bands) => {
            let open = format!("{number}: _Measure({}, [", quoted(table.readings.name(*reading)));
            entry(INDENT, open, bands.iter().map(band).collect(), "]),")
        }
    });
    let rows = table.rows.iter().map(|Row { answer, outcomes, ranges }| {
        let mut outcomes = outcomes.iter().map(|&(question, outcome)| {
            format!("({}, {})", quoted(table.questions.name(question)), quoted(table.outcomes.name(outcome)))
        });
        let mut ranges = ranges.iter().map(|&(reading, [low, high])| {
            format!("({}, {low:?}, {high:?})", quoted(table.readings.name(reading)))
        });
        let lists = [outcomes.join(", "), ranges.join(", ")].map(|items| format!("[{items}]"));
        entry(
            INDENT,
            "_Row(".into(),
            [quoted(table.answers.name(*answer))].into_iter().chain(lists).collect(),
            "),",
        )
    });
    let slots: [(_, &str); 4] = [
        ("header", &comment("#", header)),
        ("start", &target(table.start)),
        ("nodes", &block(INDENT, nodes)),
        ("rows", &block(INDENT, rows)),
    ];
    fill(TEMPLATE, table.measures(), &slots)
}
