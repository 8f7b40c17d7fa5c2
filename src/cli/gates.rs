//! What `check` can ask of a strategy beyond a proof. A gate changes the exit status, and never the verdict.

use std::fmt;

use oddball::front::confined;
use oddball::front::number;
use oddball::front::text::counted;
use oddball::{Program, Report, Solution, Verdict};

use super::ExitStatus;

#[derive(clap::Args)]
pub struct Gates {
    /// Exit 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// Exit 1 if a strategy leaves its work to a `rule`; with `=deduce`, also if to `deduce`
    #[arg(long, value_name = "deduce", value_parser = ["rule", "deduce"], hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "rule")]
    deny_rules: Option<String>,
    /// With --compare: exit 1 if a strategy is further than this above the optimum, and 3 if time runs out
    /// before that is known
    #[arg(long, value_name = "PERCENT", requires = "compare", value_parser = percent, allow_negative_numbers = true)]
    within: Option<f64>,
}

/// How one strategy fared at one gate.
pub struct Gate {
    pub flag: &'static str,
    pub status: ExitStatus,
    pub why: String,
    pub line: Option<usize>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = number::small(text.strip_suffix('%').unwrap_or(text).trim()).map(number::float);
    number.filter(|&number: &f64| number.is_finite() && number >= 0.0).ok_or("write a percentage, 0 or more")
}

impl Gates {
    /// Only a proved strategy comes as far as the gates. `search` is that of `--compare`, or how it failed.
    pub fn judge(
        &self,
        program: &Program,
        report: &Report,
        search: Option<&Result<Solution, ExitStatus>>,
    ) -> Vec<Gate> {
        if report.verdict() != Verdict::Proved {
            return Vec::new();
        }
        let warnings = self.deny_warnings.then(|| deny_warnings(report));
        let rules = self.deny_rules.as_ref().map(|word| deny_rules(program.shortcut(word == "deduce")));
        let within = self.within.zip(search).map(|(percent, search)| within(report, percent, search));
        warnings.into_iter().chain(rules).chain(within).collect()
    }
}

fn deny_warnings(report: &Report) -> Gate {
    let (flag, warnings) = ("deny-warnings", report.findings());
    let Some(first) = warnings.first() else {
        return Gate { flag, status: ExitStatus::Success, why: "no warning".to_owned(), line: None };
    };
    let why = format!("{}, starting with `{}`", counted(warnings.len(), "warning"), first.code());
    Gate { flag, status: ExitStatus::Refuted, why, line: first.line() }
}

fn deny_rules(shortcut: Option<(&str, usize)>) -> Gate {
    let (status, why) = match shortcut {
        Some((word, line)) => (ExitStatus::Refuted, format!("line {line} leaves the work to `{word}`")),
        None => (ExitStatus::Success, "the strategy is written out".to_owned()),
    };
    Gate { flag: "deny-rules", status, why, line: shortcut.map(|(_, line)| line) }
}

fn within(report: &Report, percent: f64, search: &Result<Solution, ExitStatus>) -> Gate {
    let scope = confined(search.as_ref().ok().and_then(Solution::scope));
    let (status, why) = match search.as_ref().map(|optimum| optimum.is_within(report, percent)) {
        Ok(Some(true)) => (ExitStatus::Success, format!("at most {percent}% above the optimum{scope}")),
        Ok(Some(false)) => (ExitStatus::Refuted, format!("more than {percent}% above the optimum{scope}")),
        Ok(None) | Err(ExitStatus::Undecided) => {
            (ExitStatus::Undecided, "the search was stopped too soon; `--time` allows longer".to_owned())
        }
        Err(&status) => (status, "the puzzle could not be searched".to_owned()),
    };
    Gate { flag: "within", status, why, line: None }
}

impl Gate {
    /// `None` if that is not known.
    pub fn passed(&self) -> Option<bool> {
        match self.status {
            ExitStatus::Success => Some(true),
            ExitStatus::Refuted => Some(false),
            ExitStatus::Invalid | ExitStatus::Undecided => None,
        }
    }

    /// As in "within failed".
    pub fn result(&self) -> String {
        let word = self.passed().map_or("undecided", |passed| if passed { "passed" } else { "failed" });
        format!("{} {word}", self.flag)
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "--{}: {}", self.result(), self.why)
    }
}
