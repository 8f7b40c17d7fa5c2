//! What fuzzing found, as text and as JSON.

use std::fmt::{self, Write};

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Verdict};
use oddball_base::text::{counted, decimal, grouped, printable, quote, shorten};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::report::Report;

/// A strategy a few edits away from another, with its check.
#[derive(Clone)]
pub struct Alternative {
    pub(crate) edits: Vec<String>,
    pub(crate) text: String,
    pub(crate) report: Report,
}

impl Alternative {
    /// What was changed, in words.
    pub fn edits(&self) -> &[String] {
        &self.edits
    }

    /// The strategy as a complete file. Paths in it lead from the current folder.
    pub fn yaml(&self) -> &str {
        &self.text
    }

    /// Its check. The findings have no lines, as they are not about any text.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// One case that fails, and how.
    #[doc(hidden)]
    pub fn failure(&self) -> Option<(&str, &str)> {
        let finding = self.report.findings.first().filter(|finding| finding.is_error())?;
        Some((finding.cases().next()?, finding.message()))
    }

    #[doc(hidden)]
    pub fn figures(&self) -> String {
        let costs = self
            .report
            .checked
            .as_ref()
            .and_then(|checked| checked.figures.worst_cost.zip(checked.figures.mean_cost));
        match (self.report.mean().filter(|_| self.report.verdict() == Verdict::Proved), costs) {
            (None, _) => format!("refuted, for {}", counted(self.report.failed(), "case")),
            (_, Some((worst, mean))) => {
                format!("worst cost {}, expected cost {}", decimal(worst), decimal(mean))
            }
            (Some(mean), None) => format!("worst {}, mean {}", self.report.worst(), decimal(mean)),
        }
    }

    fn json(&self) -> Value {
        let report = &self.report;
        json!({"edits": self.edits, "worst": report.worst(), "mean": report.mean(), "case": self.failure().map(|(case, _)| case)})
    }
}

/// Short, as proptest prints it for a failing input.
impl fmt::Debug for Alternative {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Alternative")
            .field("edits", &self.edits)
            .field("verdict", &self.report.verdict())
            .finish()
    }
}

#[doc(hidden)]
pub struct Summary {
    pub seed: u64,
    /// Whether the run was left to end by itself.
    pub complete: bool,
    pub proved: u64,
    pub refuted: u64,
    pub distinct: u64,
    /// A sketch of each, and how many of the distinct strategies have it; the commonest first.
    pub shapes: Vec<(Vec<String>, u64)>,
    /// Absent if the strategies could not be counted.
    pub all: Option<Total>,
    /// Absent if the file had no strategy.
    pub original: Option<Alternative>,
    pub best: Option<Alternative>,
    pub fragility: Vec<Fragility>,
    pub repair: Option<Alternative>,
    /// A varied few of those that are proved.
    pub works: Vec<Alternative>,
    /// For each way of failing, how many did, and a few of them.
    pub breaks: Vec<(Code, u64, Vec<Alternative>)>,
}

/// How many strategies there are, in digits.
pub struct Total {
    pub strategies: String,
    pub limit: u32,
    /// The limit and any scope, in words.
    pub within: String,
}

pub struct Fragility {
    pub line: usize,
    pub question: String,
    /// How many other questions could stand here, in digits, if that is known.
    pub others: Option<String>,
    pub tried: usize,
    pub survived: usize,
}

#[doc(hidden)]
impl Summary {
    pub fn to_json(&self, file: &str) -> String {
        let fragility = self.fragility.iter().map(|row| json!({"line": row.line, "question": row.question, "others": row.others, "tried": row.tried, "survived": row.survived}));
        let breaks = self.breaks.iter().map(|(code, count, examples)| {
            json!({"code": code.name(), "count": count, "examples": examples.iter().map(Alternative::json).collect::<Value>()})
        });
        let object = json!({
            "file": file,
            "seed": self.seed,
            "complete": self.complete,
            "tried": self.proved + self.refuted,
            "proved": self.proved,
            "refuted": self.refuted,
            "distinct": self.distinct,
            "shapes": self.shapes.len(),
            "strategies": self.all.as_ref().map(|all| &all.strategies),
            "limit": self.all.as_ref().map(|all| all.limit),
            "best": self.best.as_ref().map(Alternative::json),
            "fragility": fragility.collect::<Value>(),
            "breaks": breaks.collect::<Value>(),
            "repair": self.repair.as_ref().map(Alternative::json),
        });
        object.to_string()
    }

    pub fn render(&self, file: &str) -> String {
        let (tried, proved, refuted) =
            (grouped(self.proved + self.refuted), grouped(self.proved), grouped(self.refuted));
        let mut lines =
            vec![format!("{file}, seed {}: {tried} tried, {proved} proved, {refuted} refuted", self.seed)];
        lines.extend((!self.complete).then(|| "stopped early; `--time` allows longer".to_owned()));
        lines.extend([String::new(), "What else works".into()]);
        lines.push(format!(
            "  found     {}, of {}",
            counted(self.distinct, "distinct strategy"),
            counted(self.shapes.len(), "shape")
        ));
        lines.extend(
            self.all
                .iter()
                .map(|all| format!("  in all    {} within {}", grouped(&all.strategies), all.within)),
        );
        lines.extend(self.original.iter().map(|original| format!("  yours     {}", original.figures())));
        lines.extend(self.best.iter().map(|best| format!("  the best  {}", best.figures())));
        lines.extend(self.shape_lines());
        lines.extend(self.fragility_lines());
        if self.original.is_none() && self.proved == 0 && self.refuted > 0 {
            lines.push(
                "  nothing that works was found; `oddball solve` says whether any strategy exists".into(),
            );
        } else if self.original.as_ref().is_some_and(|original| original.report.verdict() != Verdict::Proved)
        {
            lines.extend([String::new(), "The smallest repair found".into()]);
            let edits = self
                .repair
                .as_ref()
                .map(|repair| repair.edits.iter().map(|edit| format!("  {edit}")).collect());
            lines.extend(edits.unwrap_or_else(|| {
                vec!["  none; `oddball solve --fresh` says whether any strategy exists".into()]
            }));
        } else if !self.breaks.is_empty() {
            lines.extend([String::new(), "How it breaks".into()]);
            for (code, count, examples) in &self.breaks {
                lines.push(format!("  {code}: {}, such as", counted(*count, "alternative")));
                for example in examples.iter().sorted_by_key(|example| example.edits.len()).take(2) {
                    lines.extend(example.edits.iter().map(|edit| format!("    {edit}")));
                    lines.extend(
                        example
                            .failure()
                            .map(|(case, message)| format!("      {} fails: {message}", quote(case))),
                    );
                }
            }
        }
        lines.iter().fold(String::new(), |mut out, line| {
            let _ = writeln!(out, "{}", printable(line));
            out
        })
    }

    fn shape_lines(&self) -> Vec<String> {
        const SHOWN: usize = 3;
        const LINES: usize = 9;
        // Shapes that differ only further down look the same.
        let sketches = self.shapes.iter().map(|(sketch, alike)| (sketch, *alike)).into_grouping_map().sum();
        let sketches = sketches
            .into_iter()
            .filter(|(sketch, _)| !sketch.is_empty())
            .sorted_by_key(|&(sketch, alike)| (!alike, sketch));
        let mut lines = Vec::new();
        for (sketch, alike) in sketches.take(SHOWN) {
            lines.push(format!("  {}:", counted(alike, "strategy")));
            lines.extend(sketch.iter().take(LINES).map(|line| format!("    {}", shorten(line, 90))));
            lines.extend((sketch.len() > LINES).then(|| "    ...".to_owned()));
        }
        section("The commonest shapes: the cases after the first two questions", lines)
    }

    fn fragility_lines(&self) -> Vec<String> {
        const ROWS: usize = 30;
        let rows = self.fragility.iter().filter(|row| row.tried > 0 || row.others.is_some()).collect_vec();
        let question = |row: &Fragility| shorten(&row.question, 40).into_owned();
        let width = rows.iter().take(ROWS).map(|row| question(row).width()).max().unwrap_or(0);
        let line = |row: &&Fragility| {
            let words = match row.others.as_deref() {
                Some("0") => "forced: no other split keeps the limit".to_owned(),
                Some(others) => format!(
                    "{} could take its place",
                    grouped(others) + if others == "1" { " other" } else { " others" }
                ),
                None => format!("{} of {} small changes leave the rest proved", row.survived, row.tried),
            };
            format!(
                "  line {:<4} {}{}  {words}",
                row.line,
                question(row),
                " ".repeat(width - question(row).width())
            )
        };
        let more =
            (rows.len() > ROWS).then(|| format!("  ... and {} more, listed by `--json`", rows.len() - ROWS));
        section("What is fragile", rows.iter().take(ROWS).map(line).chain(more).collect())
    }
}

fn section(heading: &str, lines: Vec<String>) -> Vec<String> {
    if lines.is_empty() { lines } else { [vec![String::new(), heading.to_owned()], lines].concat() }
}
