//! Rust that needs only `core`. With no inner attribute, it serves as a module, a crate or an `include!`.

use itertools::Itertools;
use oddball_base::text::{Names, shorten};

use super::names::identifiers;
use super::table::Row;
use super::table::{Comparison, Node, Sign, Table, Target};
use super::template::{block, comment, entry, fill, one_line};

const INDENT: &str = "    ";

const ENUM: &str = r#"/// @about@
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::enum_variant_names, clippy::upper_case_acronyms)]
pub enum @Type@ {@variants@
}

#[allow(dead_code)]
impl @Type@ {
    /// Every one of them.
    @all@

    /// As the strategy file writes it.
    pub const fn text(self) -> &'static str {
        match self {@texts@
        }
    }
}
"#;

const TEMPLATE: &str = r#"@header@
//
// This needs only `core`, so it can be a module of a `#![no_std]` crate. Make a `State`, and do as
// its `pending` says until that is `Step::Done`.

@enums@
/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Ask this, and give the outcome to [`State::step`].
    Ask(Question),
+    /// Measure this, and give the number to [`State::step_reading`]. None is asked for twice.
+    Measure(Reading),
    /// The tree has ended.
    Done(Answer),
}

/// No case of the puzzle gives this outcome here. The state is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unexpected;

impl core::fmt::Display for Unexpected {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("no case gives this outcome here")
    }
}

impl core::error::Error for Unexpected {}

/// A place in the tree.
#[derive(Clone, Copy, Debug)]
pub struct State {
    at: Target,
+    outcomes: [Option<Outcome>; Question::ALL.len()],
+    readings: [Option<f64>; Reading::ALL.len()],
}

impl Default for State {
    fn default() -> Self {
        Self::new()
    }
}

#[allow(dead_code)]
impl State {
    /// The start.
    pub const fn new() -> Self {
-        Self { at: START }
+        Self {
+            at: START,
+            outcomes: [None; Question::ALL.len()],
+            readings: [None; Reading::ALL.len()],
+        }
    }

    /// What to do here.
    pub fn pending(&self) -> Step {
        match self.at {
            Target::End(answer) => Step::Done(answer),
            Target::Go(node) => match NODES[node] {
                Node::Ask(question, _) => Step::Ask(question),
+                Node::Measure(reading, _) => Step::Measure(reading),
            },
        }
    }

    /// Goes on by the outcome of the pending question.
    pub fn step(&mut self, outcome: Outcome) -> Result<Step, Unexpected> {
-        let Some(Node::Ask(_, branches)) = self.node() else {
+        let Some(Node::Ask(question, branches)) = self.node() else {
            return Err(Unexpected);
        };
        let branch = branches.iter().find(|branch| branch.0 == outcome);
-        self.at = branch.ok_or(Unexpected)?.1;
+        let at = branch.ok_or(Unexpected)?.1;
+        let mut next = Self { at, ..*self };
+        next.outcomes[*question as usize] = Some(outcome);
+        *self = next.past_known_readings()?;
        Ok(self.pending())
    }
+
+    /// Goes on by the value of the pending reading.
+    pub fn step_reading(&mut self, value: f64) -> Result<Step, Unexpected> {
+        let Some(&Node::Measure(reading, _)) = self.node() else {
+            return Err(Unexpected);
+        };
+        let mut next = *self;
+        next.readings[reading as usize] = Some(value);
+        *self = next.past_known_readings()?;
+        Ok(self.pending())
+    }
+
+    /// Whether the tree has ended, and a row of its answer can give the readings.
+    pub fn fits(&self) -> bool {
+        let given = self.outcomes.iter().flatten().count();
+        let is_given = |pair: &&(Question, Outcome)| self.outcomes[pair.0 as usize] == Some(pair.1);
+        let holds = |&(reading, low, high): &(Reading, f64, f64)| {
+            (low..=high).contains(&self.readings[reading as usize].unwrap_or(low))
+        };
+        ROWS.iter().any(|Row(answer, outcomes, ranges)| {
+            self.pending() == Step::Done(*answer)
+                && outcomes.iter().filter(is_given).count() == given
+                && ranges.iter().all(holds)
+        })
+    }
+
+    fn past_known_readings(mut self) -> Result<Self, Unexpected> {
+        while let Some(&Node::Measure(reading, bands)) = self.node() {
+            let Some(value) = self.readings[reading as usize] else {
+                break;
+            };
+            let band = bands.iter().find(|band| match band.0 {
+                Band::Below(bound) => value < bound,
+                Band::AtMost(bound) => value <= bound,
+                Band::AtLeast(bound) => value >= bound,
+                Band::Above(bound) => value > bound,
+            });
+            self.at = band.and_then(|band| band.1).ok_or(Unexpected)?;
+        }
+        Ok(self)
+    }

    fn node(&self) -> Option<&'static Node> {
        match self.at {
            Target::Go(node) => Some(&NODES[node]),
            Target::End(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[allow(dead_code)]
enum Target {
    Go(usize),
    End(Answer),
}

+#[allow(dead_code)]
+enum Band {
+    Below(f64),
+    AtMost(f64),
+    AtLeast(f64),
+    Above(f64),
+}
+
#[allow(dead_code)]
enum Node {
    Ask(Question, &'static [(Outcome, Target)]),
+    /// The first band that holds decides. `None` is a gap, in which no case lies.
+    Measure(Reading, &'static [(Band, Option<Target>)]),
}

+/// An answer; each question with each outcome that it can have; and each reading that it limits, with the
+/// least and the greatest number.
+struct Row(Answer, &'static [(Question, Outcome)], &'static [(Reading, f64, f64)]);
+
const START: Target = @start@;

#[rustfmt::skip]
+#[allow(clippy::approx_constant)]
static NODES: [Node; @count@] = [@nodes@
];
+
+#[rustfmt::skip]
+#[allow(clippy::approx_constant)]
+static ROWS: &[Row] = &[@rows@
+];
"#;

/// One of the enums.
struct Enum<'t> {
    name: &'static str,
    texts: &'t Names,
    variants: Vec<String>,
}

impl<'t> Enum<'t> {
    fn new(name: &'static str, texts: &'t Names) -> Self {
        Self { name, texts, variants: identifiers(texts, |words| camel_case(&name[..1], words)) }
    }

    fn path(&self, number: u32) -> String {
        format!("{}::{}", self.name, self.variants[number as usize])
    }

    fn declaration(&self, about: &str) -> String {
        let pairs = || self.variants.iter().zip(self.texts.iter());
        // In a code span, users' text is neither Markdown nor a test.
        let doc = |text| format!("/// `{}`", one_line(&shorten(text, 80)).replace('`', "'"));
        let variants = block(INDENT, pairs().flat_map(|(variant, text)| [doc(text), format!("{variant},")]));
        let texts =
            block(&INDENT.repeat(3), pairs().map(|(variant, text)| format!("Self::{variant} => {text:?},")));
        let all = self.variants.iter().map(|variant| format!("Self::{variant}")).collect_vec();
        let all = entry(INDENT, format!("pub const ALL: [Self; {}] = [", all.len()), all, "];");
        let slots = [
            ("about", about),
            ("Type", self.name),
            ("variants", &variants),
            ("all", &all),
            ("texts", &texts),
        ];
        fill(ENUM, false, &slots)
    }
}

/// Digits of two words are kept apart, and a `letter` leads what could not stand alone.
fn camel_case(letter: &str, words: &[String]) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut name = String::new();
    for word in words {
        name.extend((name.ends_with(is_digit) && word.starts_with(is_digit)).then_some('_'));
        name += &(word[..1].to_ascii_uppercase() + &word[1..]);
    }
    if name.starts_with(is_digit) || matches!(&*name, "Self" | "ALL") {
        format!("{letter}{name}")
    } else {
        name
    }
}

pub fn generate(table: &Table, header: &[String]) -> String {
    let (questions, readings) =
        (Enum::new("Question", &table.questions), Enum::new("Reading", &table.readings));
    let (outcomes, answers) = (Enum::new("Outcome", &table.outcomes), Enum::new("Answer", &table.answers));
    let target = |target| match target {
        Target::Node(node) => format!("Target::Go({node})"),
        Target::Answer(answer) => format!("Target::End({})", answers.path(answer)),
    };
    let branch = |&(outcome, to): &(u32, Target)| format!("({}, {})", outcomes.path(outcome), target(to));
    let band = |Comparison { sign, bound, target: to }: &Comparison| {
        let sign = match sign {
            Sign::Below => "Below",
            Sign::AtMost => "AtMost",
            Sign::AtLeast => "AtLeast",
            Sign::Above => "Above",
        };
        let to = to.map_or("None".to_owned(), |to| format!("Some({})", target(to)));
        format!("(Band::{sign}({bound:?}), {to})")
    };
    let nodes = table.nodes.iter().enumerate().map(|(number, node)| {
        let (open, items) = match node {
            Node::Ask(question, branches) => {
                (format!("Ask({}", questions.path(*question)), branches.iter().map(branch).collect())
            }
            Node::Measure(reading, bands) => {
                (format!("Measure({}", readings.path(*reading)), bands.iter().map(band).collect())
            }
        };
        entry(INDENT, format!("/* {number} */ Node::{open}, &["), items, "]),")
    });
    let rows = table.rows.iter().map(|Row { answer, outcomes: shown, ranges }| {
        let mut shown = shown.iter().map(|&(question, outcome)| {
            format!("({}, {})", questions.path(question), outcomes.path(outcome))
        });
        let mut ranges = ranges
            .iter()
            .map(|&(reading, [low, high])| format!("({}, {low:?}, {high:?})", readings.path(reading)));
        let lists = [shown.join(", "), ranges.join(", ")].map(|items| format!("&[{items}]"));
        entry(INDENT, "Row(".into(), [answers.path(*answer)].into_iter().chain(lists).collect(), "),")
    });
    let enums = [
        Some(questions.declaration("What the tree asks.")),
        table.measures().then(|| readings.declaration("What the tree measures.")),
        Some(outcomes.declaration("What a question shows.")),
        Some(answers.declaration("What the tree ends with.")),
    ];
    let slots: [(_, &str); 6] = [
        ("header", &comment("//", header)),
        ("enums", &enums.into_iter().flatten().join("\n")),
        ("start", &target(table.start)),
        ("count", &table.nodes.len().to_string()),
        ("nodes", &block(INDENT, nodes)),
        ("rows", &block(INDENT, rows)),
    ];
    fill(TEMPLATE, table.measures(), &slots)
}
