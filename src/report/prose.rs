//! A report for people.

use std::collections::BTreeMap;

use anstyle::Style;
use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Verdict};
use oddball_base::text::{counted, decimal, grouped, plural, printable, some_of};

use super::{Checked, Report, Risks};

impl Report {
    #[doc(hidden)]
    pub fn render(&self, colour: bool) -> String {
        let mut blocks = self.render_findings(colour);
        let style = if colour { self.verdict().style() } else { Style::new() };
        let mut summary = format!("{style}{}{style:#}: {}", self.verdict(), printable(&self.file));
        match &self.checked {
            Some(checked) => {
                let missed = checked.figures.risks.as_ref().and_then(Risks::most_missed);
                summary.extend(checked.errors_in_words().map(|words| format!(" is {}", printable(&words))));
                summary.extend(missed.map(|words| format!("; {}", printable(&words))));
                summary.extend(checked.caveat.map(|words| format!("; but {words}")));
                summary += &aligned(&checked.rows());
            }
            None => summary += &format!(" has {}", counted(self.findings.len(), "error")),
        }
        blocks.push(summary);
        blocks.join("\n\n") + "\n"
    }

    /// A few findings of each code, and a count of the rest. Errors of form are each worth reading, while
    /// failures of one code mostly have one cause.
    #[doc(hidden)]
    pub fn render_findings(&self, colour: bool) -> Vec<String> {
        let most =
            |code: Code| if code.verdict() == Verdict::Invalid || code == Code::Pruned { 50 } else { 3 };
        let mut by_code = BTreeMap::<Code, Vec<&Diagnostic>>::new();
        let mut blocks = Vec::new();
        for finding in &self.findings {
            let alike = by_code.entry(finding.code()).or_default();
            alike.push(finding);
            if alike.len() <= most(finding.code()) {
                blocks.push(finding.render(colour));
            }
        }
        for (code, alike) in by_code.iter().filter(|(code, alike)| alike.len() > most(**code)) {
            let rest = &alike[most(*code)..];
            let cases: u64 = rest.iter().map(|finding| finding.count()).sum();
            let cases = if cases > 0 { format!(" ({})", counted(cases, "case")) } else { String::new() };
            let lines = some_of(rest.iter().filter_map(|finding| finding.line()).dedup(), 8);
            blocks.push(format!(
                "... and `{code}` at {}{cases}: line {lines}",
                counted(rest.len(), "more place")
            ));
        }
        blocks
    }
}

impl Checked {
    #[doc(hidden)]
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let (figures, step) = (&self.figures, self.step);
        let mut rows: Vec<_> = self.title.iter().map(|title| ("title", title.clone())).collect();
        rows.push(("puzzle", self.puzzle.clone()));
        rows.extend(self.read.iter().map(|line| ("read", line.clone())));
        rows.push(("cases", self.outcome()));
        if !figures.histogram.is_empty() {
            let mean = figures.mean.map(|mean| format!(", mean {}", decimal(mean))).unwrap_or_default();
            let scope = if figures.mean.is_some() { "" } else { ", over the cases solved" };
            let step = if self.as_tests.is_some() { "step" } else { step };
            let (worst, total) = (counted(figures.worst(), step), grouped(figures.total()));
            rows.push(("steps", format!("worst {worst}{mean}, {total} in all{scope}")));
            rows.extend(self.histogram().into_iter().map(|bar| ("", bar)));
        }
        if let Some(tests) = &self.as_tests {
            let mean = tests.mean.map(|mean| format!(", mean {}", decimal(mean))).unwrap_or_default();
            rows.push(("tests", format!("worst {}{mean}, where a measurement counts once", tests.worst())));
        }
        if let (Some(worst), Some(mean)) = (figures.worst_cost, figures.mean_cost) {
            rows.push(("cost", format!("worst {}, expected {}", decimal(worst), decimal(mean))));
        }
        rows.extend(figures.risks.iter().flat_map(Risks::rows));
        let bound = &self.bound;
        if bound.steps > 1 {
            let (answers, least) = (counted(bound.answers, "answer"), counted(bound.steps, step));
            let fewer = format!("{} can tell at most {} apart", bound.steps - 1, grouped(bound.with_fewer));
            rows.push(("bound", format!("{answers} need at least {least}, as {fewer}")));
        }
        rows.extend(self.works_if.iter().map(|condition| ("note", format!("this works if {condition}"))));
        rows
    }

    pub(super) fn errors_in_words(&self) -> Option<String> {
        Some(self.figures.risks.as_ref()?.against(self.errors.as_deref()))
    }

    /// "24, all solved within the limit of 3 weighings".
    pub(crate) fn outcome(&self) -> String {
        let (cases, failed) = (grouped(self.figures.cases), self.figures.failed);
        let limit = self.limit.map(|limit| counted(limit, self.step));
        match (failed, limit) {
            (0, limit) if let Some(errors) = self.errors_in_words() => {
                format!(
                    "{cases}, all answered{}; {errors}",
                    limit.map(|limit| format!(" within the limit of {limit}")).unwrap_or_default()
                )
            }
            _ if self.figures.cases == 0 => "none".to_owned(),
            (0, Some(limit)) => format!("{cases}, all solved within the limit of {limit}"),
            (0, None) => format!("{cases}, all solved; there is no limit on {}", plural(self.step)),
            (_, limit) => {
                let limit = limit.map(|limit| format!("; the limit is {limit}")).unwrap_or_default();
                format!(
                    "{cases}, of which {} {}{limit}",
                    grouped(failed),
                    if failed == 1 { "fails" } else { "fail" }
                )
            }
        }
    }

    fn histogram(&self) -> Vec<String> {
        const WIDTH: u64 = 30;
        const ROWS: usize = 16;
        let histogram = self.figures.histogram.iter().collect_vec();
        let bins = histogram.chunks(histogram.len().div_ceil(ROWS)).map(|bin| {
            let (first, last) = (*bin[0].0, *bin[bin.len() - 1].0);
            let label = if first == last { first.to_string() } else { format!("{first}-{last}") };
            (
                label,
                bin.iter().map(|(_, count)| **count).sum::<u64>(),
                self.limit.is_some_and(|limit| first > limit),
            )
        });
        let bins = bins.collect_vec();
        let tallest = bins.iter().map(|bin| bin.1).max().unwrap_or(1);
        let width = bins.iter().map(|bin| bin.0.len()).max().unwrap_or(1);
        let bar = |(label, count, late): &(String, u64, bool)| {
            let bar = "█".repeat((count * WIDTH).div_ceil(tallest) as usize);
            format!("{label:>width$} {bar} {}{}", grouped(*count), if *late { " over the limit" } else { "" })
        };
        bins.iter().map(bar).collect()
    }
}

/// Labelled rows, each on a new line.
pub fn aligned(rows: &[(&str, String)]) -> String {
    rows.iter().map(|(label, text)| format!("\n  {label:<8}{}", printable(text))).collect()
}
