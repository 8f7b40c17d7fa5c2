//! The table with which `check` closes: a row for each file, for a terminal or for a spreadsheet.

use std::cmp::Reverse;

use itertools::Itertools;
use oddball::front::text::{counted, decimal, grouped, printable};
use oddball::{Error, Report, Verdict};
use unicode_width::UnicodeWidthStr;

use super::ExitStatus;
use super::gates::Gate;

const HEADINGS: [&str; 7] = ["file", "verdict", "cases", "failed", "worst", "mean", "mistake"];

pub struct Standing {
    pub status: ExitStatus,
    file: String,
    verdict: Verdict,
    /// The cases, those that failed, and the worst of those that were solved.
    counts: [Option<u64>; 3],
    mean: Option<f64>,
    mistake: Option<Mistake>,
    comparison: Option<String>,
    /// The error rate and its bound, where answers may be wrong.
    errors: Option<String>,
}

struct Mistake {
    /// The code of a finding, or a gate and its result.
    name: String,
    line: Option<usize>,
    message: String,
}

impl Standing {
    /// `failure` is that of the search for `--compare`.
    pub fn new(report: &Report, gates: &[Gate], comparison: Option<String>, failure: Option<&Error>) -> Self {
        let error = report.main_mistake().or_else(|| failure?.diagnostics().first()).map(|error| Mistake {
            name: error.code().to_string(),
            line: error.line(),
            message: error.message().to_owned(),
        });
        let gate = gates.iter().find(|gate| gate.status != ExitStatus::Success);
        let gate =
            gate.map(|gate| Mistake { name: gate.result(), line: gate.line, message: gate.why.clone() });
        let (figures, worst) = (report.figures(), report.histogram().last().map(|(steps, _)| steps.into()));
        Self {
            status: gates
                .iter()
                .map(|gate| gate.status)
                .chain(failure.map(ExitStatus::from))
                .fold(report.verdict().into(), ExitStatus::max),
            file: report.file.clone(),
            verdict: report.verdict(),
            counts: [figures.map(|figures| figures.cases), figures.map(|figures| figures.failed), worst],
            mean: report.mean(),
            mistake: error.or(gate),
            comparison,
            errors: report.errors(),
        }
    }

    /// The cells under [`HEADINGS`], up to the mistake.
    fn cells(&self, count: fn(u64) -> String, absent: &str) -> Vec<String> {
        let figures = self.counts.map(|figure| figure.map(count)).into_iter().chain([self.mean.map(decimal)]);
        let figures = figures.map(|figure| figure.unwrap_or_else(|| absent.to_owned()));
        [printable(&self.file).into_owned(), self.verdict.to_string()].into_iter().chain(figures).collect()
    }
}

pub fn csv(rows: &[Standing], compared: bool) -> String {
    let headings = HEADINGS.into_iter().chain(["line", "message"]).chain(compared.then_some("optimum"));
    let record = |row: &Standing| {
        let mut cells = row.cells(|count| count.to_string(), "");
        cells.extend(row.mistake.as_ref().map_or_else(
            || [String::new(), String::new(), row.errors.clone().unwrap_or_default()],
            |Mistake { name, line, message }| [name.clone(), line.iter().join(""), message.clone()],
        ));
        cells.extend(compared.then(|| row.comparison.clone().unwrap_or_default()));
        cells
    };
    oddball::front::csv([headings.map(String::from).collect()].into_iter().chain(rows.iter().map(record)))
}

pub fn table(rows: &[Standing]) -> String {
    let mut lines = vec![(None, HEADINGS.map(String::from).to_vec())];
    for row in rows {
        let mut cells = row.cells(grouped, "-");
        cells.push(row.mistake.as_ref().map_or_else(
            || printable(row.errors.as_deref().unwrap_or_default()).into_owned(),
            |Mistake { name, line, .. }| {
                line.map_or_else(|| name.clone(), |line| format!("{name} at line {line}"))
            },
        ));
        lines.push((Some(row.verdict), cells));
    }
    let widths: [usize; 6] =
        std::array::from_fn(|column| lines.iter().map(|(_, cells)| cells[column].width()).max().unwrap_or(0));
    let mut out = String::from("\n");
    for (verdict, cells) in &lines {
        let (file, word, style) = (&cells[0], &cells[1], verdict.map(Verdict::style).unwrap_or_default());
        let mut line = format!("{file}{}  {style}{word:<7}{style:#}", " ".repeat(widths[0] - file.width()));
        line.extend(cells.iter().zip(widths).skip(2).map(|(cell, width)| format!("  {cell:>width$}")));
        out += format!("{line}  {}", cells[6]).trim_end();
        out.push('\n');
    }
    out + &totals(rows)
}

/// The count of each verdict, and the mistakes that several files share, the commonest first.
fn totals(rows: &[Standing]) -> String {
    let count = |verdict| rows.iter().filter(|row| row.verdict == verdict).count();
    let [proved, refuted, invalid] = [Verdict::Proved, Verdict::Refuted, Verdict::Invalid].map(count);
    let mistakes =
        rows.iter().filter_map(|row| Some(&row.mistake.as_ref()?.name)).sorted_unstable().dedup_with_count();
    let shared = mistakes.filter(|(files, _)| *files > 1).sorted_by_key(|(files, _)| Reverse(*files));
    let shared = shared.map(|(files, name)| format!("{name} in {}", counted(files, "file"))).join(", ");
    let shared = if shared.is_empty() { shared } else { format!("common mistakes: {shared}\n") };
    format!(
        "{shared}{}: {proved} proved, {refuted} refuted, {invalid} invalid\n",
        counted(rows.len(), "file")
    )
}
