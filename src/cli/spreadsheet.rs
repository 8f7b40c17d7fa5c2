//! A CSV file used directly, with flags for the settings.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::write::{Context, scalar};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "When FILE is a CSV table")]
pub struct TableFlags {
    /// The column that names a row [default: the first]
    #[arg(long, value_name = "COLUMN")]
    name: Option<String>,
    /// The column to find out [default: the name]
    #[arg(long, value_name = "COLUMN")]
    answer: Option<String>,
    /// A column of priors
    #[arg(long, value_name = "COLUMN")]
    weight: Option<String>,
    /// A column that is not a test; may be repeated
    #[arg(long, value_name = "COLUMN")]
    ignore: Vec<String>,
    /// What a test costs; may be repeated [default: 1]
    #[arg(long, alias = "costs", value_name = "COLUMN=COST", value_parser = cost)]
    cost: Vec<(String, String)>,
    /// A separator between values that a cell may show
    #[arg(long, value_name = "SEPARATOR")]
    either: Option<String>,
    /// What an empty cell means: a value, or `any`
    #[arg(long, value_name = "VALUE")]
    blank: Option<String>,
    /// What to do with rows that no test separates [default: fail]
    #[arg(long, value_parser = ["fail", "group"])]
    ties: Option<String>,
}

fn cost(text: &str) -> Result<(String, String), &'static str> {
    text.rsplit_once('=')
        .map(|(column, cost)| (column.to_owned(), cost.to_owned()))
        .ok_or("write the column, `=` and a number")
}

pub fn is_table(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| ["csv", "tsv", "tab", "txt"].iter().any(|known| end.eq_ignore_ascii_case(known)))
}

impl TableFlags {
    /// The strategy file that these flags stand for, and a name for it beside the table.
    pub fn as_file(&self, table: &Path) -> (PathBuf, String) {
        let file = Some(table.file_name().unwrap_or_default().to_string_lossy().into_owned());
        let flow = |text: &String| scalar(text, Context::Flow).into_owned();
        let singles = [
            ("file", &file),
            ("name", &self.name),
            ("answer", &self.answer),
            ("weight", &self.weight),
            ("either", &self.either),
            ("blank", &self.blank),
            ("ties", &self.ties),
        ];
        let mut lines = singles
            .iter()
            .filter_map(|(key, value)| Some(format!("  {key}: {}\n", flow(value.as_ref()?))))
            .join("");
        if !self.ignore.is_empty() {
            lines += &format!("  ignore: [{}]\n", self.ignore.iter().map(flow).join(", "));
        }
        if !self.cost.is_empty() {
            lines += &format!(
                "  costs: {{{}}}\n",
                self.cost.iter().map(|(column, cost)| format!("{}: {}", flow(column), flow(cost))).join(", ")
            );
        }
        (format!("{} with its flags", table.display()).into(), format!("puzzle:\n  kind: table\n{lines}"))
    }
}
