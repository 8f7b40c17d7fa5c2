//! JavaScript: an ES module, typed by JSDoc.

use itertools::Itertools;

use super::table::Row;
use super::table::{Comparison, Node, Table, Target};
use super::template::{block, comment, entry, fill, quoted};

const INDENT: &str = "  ";

// Branches are pairs, since an object would already have keys such as `constructor`.
const TEMPLATE: &str = r#"@header@

/** @typedef {number | string} Target The number of a node, or an answer. */
/** @typedef {{ask: string, branches: [string, Target][]}} Ask */
+/**
+ * The first comparison that holds decides. Null is a gap, in which no case lies.
+ * @typedef {{measure: string, bands: [keyof typeof HOLDS, number, Target | null][]}} Measure
+ */
+
+/** @satisfies {Record<string, (value: number, bound: number) => boolean>} */
+const HOLDS = {
+  "<": (value, bound) => value < bound,
+  "<=": (value, bound) => value <= bound,
+  ">=": (value, bound) => value >= bound,
+  ">": (value, bound) => value > bound,
+};

/** @type {Target} */
const START = @start@;

-/** @type {Ask[]} */
+/** @type {(Ask | Measure)[]} */
const NODES = [@nodes@
];

+/**
+ * An answer; each question with each outcome that it can have; and each reading that it limits, with the least
+ * and the greatest number.
+ * @type {[string, [string, string][], [string, number, number][]][]}
+ */
+const ROWS = [@rows@
+];
+
+/** The readings lead to an answer, but none of its rows can give them. */
+export class NoRowFitsError extends Error {
+  /**
+   * @param {string} answer
+   * @param {Map<string, string | number>} readings
+   */
+  constructor(answer, readings) {
+    super(`${[...readings].map((pair) => pair.join(" at ")).join(", ")} fits no row of "${answer}"`);
+    this.name = "NoRowFitsError";
+    this.answer = answer;
+    this.readings = readings;
+  }
+}
+
/** No case of the puzzle gives this outcome here. */
export class UnexpectedOutcomeError extends Error {
  /**
   * @param {string} question
   * @param {unknown} outcome
   */
  constructor(question, outcome) {
    super(`no case gives "${String(outcome)}" for "${question}" here`);
    this.name = "UnexpectedOutcomeError";
    this.question = question;
    this.outcome = outcome;
  }
}

/**
 * Follows the tree to its answer.
- * @param {(question: string) => string} ask Gives the outcome of a question.
+ * @param {(question: string) => string | number} ask Gives the outcome of a question. For a reading,
+ *   it is called once, with its name, and gives a number.
+ * @param {{strict?: boolean}} [options]
 * @returns {string}
 * @throws {UnexpectedOutcomeError} For an outcome that no case gives.
+ * @throws {NoRowFitsError} If `strict`, unless a row of the answer can give the readings.
 */
-export function decide(ask) {
+export function decide(ask, { strict = false } = {}) {
+  /** @type {Map<string, string>} */
+  const outcomes = new Map();
+  /** @type {Map<string, string | number>} */
+  const readings = new Map();
  let target = START;
  while (typeof target === "number") {
    const node = NODES[target];
+    if ("measure" in node) {
+      const value = readings.get(node.measure) ?? ask(node.measure);
+      readings.set(node.measure, value);
+      const band = node.bands.find(([sign, bound]) => typeof value === "number" && HOLDS[sign](value, bound));
+      if (!band || band[2] === null) throw new UnexpectedOutcomeError(node.measure, value);
+      target = band[2];
+      continue;
+    }
    const outcome = String(ask(node.ask));
    const branch = node.branches.find(([text]) => text === outcome);
    if (!branch) throw new UnexpectedOutcomeError(node.ask, outcome);
+    outcomes.set(node.ask, outcome);
    target = branch[1];
  }
+  /** @param {typeof ROWS[number]} row */
+  const fits = ([answer, shown, ranges]) =>
+    answer === target &&
+    [...outcomes].every(([question, outcome]) => shown.some((pair) => pair[0] === question && pair[1] === outcome)) &&
+    ranges.every(([name, low, high]) => {
+      const value = Number(readings.get(name) ?? low);
+      return low <= value && value <= high;
+    });
+  if (strict && !ROWS.some(fits)) throw new NoRowFitsError(target, readings);
  return target;
}
"#;

pub fn generate(table: &Table, header: &[String]) -> String {
    let target = |target| match target {
        Target::Node(node) => node.to_string(),
        Target::Answer(answer) => quoted(table.answers.name(answer)),
    };
    let branch = |&(outcome, to): &(u32, Target)| {
        format!("[{}, {}]", quoted(table.outcomes.name(outcome)), target(to))
    };
    let band = |Comparison { sign, bound, target: to }: &Comparison| {
        format!("[\"{}\", {bound:?}, {}]", sign.symbol(), to.map_or("null".to_owned(), target))
    };
    let nodes = table.nodes.iter().enumerate().map(|(number, node)| {
        let (open, items) = match node {
            Node::Ask(question, branches) => (
                format!("ask: {}, branches", quoted(table.questions.name(*question))),
                branches.iter().map(branch).collect(),
            ),
            Node::Measure(reading, bands) => (
                format!("measure: {}, bands", quoted(table.readings.name(*reading))),
                bands.iter().map(band).collect(),
            ),
        };
        entry(INDENT, format!("/* {number} */ {{ {open}: ["), items, "] },")
    });
    let rows = table.rows.iter().map(|Row { answer, outcomes, ranges }| {
        let mut outcomes = outcomes.iter().map(|&(question, outcome)| {
            format!("[{}, {}]", quoted(table.questions.name(question)), quoted(table.outcomes.name(outcome)))
        });
        let mut ranges = ranges.iter().map(|&(reading, [low, high])| {
            format!("[{}, {low:?}, {high:?}]", quoted(table.readings.name(reading)))
        });
        let lists = [outcomes.join(", "), ranges.join(", ")].map(|items| format!("[{items}]"));
        entry(
            INDENT,
            "[".into(),
            [quoted(table.answers.name(*answer))].into_iter().chain(lists).collect(),
            "],",
        )
    });
    let slots: [(_, &str); 4] = [
        ("header", &comment("//", header)),
        ("start", &target(table.start)),
        ("nodes", &block(INDENT, nodes)),
        ("rows", &block(INDENT, rows)),
    ];
    fill(TEMPLATE, table.measures(), &slots)
}
