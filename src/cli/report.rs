//! `oddball report`.

use std::path::PathBuf;
use std::time::Instant;

use oddball::front::Terms;
use oddball::front::key::Clock;

use super::input::{self, Overrides};
use super::output::{Destination, misuse};
use super::render::{Picture, picture_named_by};
use super::search::Search;
use super::spreadsheet::TableFlags;
use super::{Exit, ExitStatus, progress};

/// Say which tests matter, what each answer costs, and what stays in doubt
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball report faults.csv -o report.html\n  oddball report faults.yaml --add wider.csv"
)]
pub struct Report {
    /// A strategy file, or a table, which is solved first
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// Say what each further column of this table would save
    #[arg(long, value_name = "TABLE")]
    add: Option<PathBuf>,
    /// Write one line of JSON, and not text, or Markdown or HTML by the end of OUT's name
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    table: TableFlags,
}

impl Report {
    pub fn run(self) -> Exit {
        super::answering(self.json, &self.file, || self.report())
    }

    fn report(&self) -> Exit {
        let medium = picture_named_by(&self.destination).unwrap_or(Picture::Text);
        if ![Picture::Text, Picture::Md, Picture::Html].contains(&medium) {
            return Err(misuse(
                "a report is not written in that format",
                "end the name in .txt, .md or .html",
            ));
        }
        let (start, deadline, read) = (Instant::now(), self.search.deadline(), input::keeping(&self.file));
        let stop = || deadline.has_passed();
        let ((program, wider), out) = self.destination.reserve(None, &read, |read| {
            let program = self.table.open(&self.file, &self.overrides, read, &stop, |loader| loader)?;
            let wider = self.add.as_ref().map(|table| program.widened(table, read)).transpose()?;
            Ok((program, wider))
        })?;
        let spinner = progress::bar(None);
        spinner.enable_steady_tick(5 * progress::TICK);
        let terms = Terms {
            options: self.search.options(),
            clock: Clock { seconds: &|| start.elapsed().as_secs_f64(), stop: &stop },
            end: self.search.seconds(),
            progress: &|purpose| {
                spinner.set_message(format!("searching: {}", oddball::front::text::printable(purpose)))
            },
        };
        let appraisal = program.appraise(wider.as_ref(), terms);
        spinner.finish_and_clear();
        out.write(match (appraisal?, medium) {
            (appraisal, _) if self.json || self.destination.extension().is_some_and(|end| end == "json") => {
                appraisal.to_json() + "\n"
            }
            (appraisal, Picture::Md) => appraisal.brief().markdown(),
            (appraisal, Picture::Html) => appraisal.brief().html(),
            (appraisal, _) => appraisal.brief().text(),
        })?;
        Ok(ExitStatus::Success)
    }
}
