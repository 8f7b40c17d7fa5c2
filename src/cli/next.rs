//! `oddball next`.

use std::path::PathBuf;

use oddball::{NextOptions, Status};

use super::input::{self, Overrides};
use super::output::show;
use super::search::Search;
use super::spreadsheet::TableFlags;
use super::{Exit, ExitStatus, progress};

/// Say what to ask next, after the steps that you have taken
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:\n  oddball next twelve-balls.yaml '1-4 vs 5-8' left\n  oddball next wordle.yaml salet BBYBB --minimize mean --top 10 --review"
)]
pub struct Next {
    /// The file with the puzzle, whose strategy is ignored; or a table
    file: PathBuf,
    /// Each question that was asked, and then its outcome, or `skip` if it could not be done
    #[arg(value_name = "QUESTION OUTCOME")]
    steps: Vec<String>,
    /// The hidden case; the steps are then only the questions
    #[arg(long, value_name = "CASE", allow_hyphen_values = true)]
    secret: Option<String>,
    /// How many questions to rank
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    /// Also say what each step gave away
    #[arg(long)]
    review: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    table: TableFlags,
}

impl Next {
    pub fn run(self) -> Exit {
        super::answering(self.json, &self.file, || self.advise())
    }

    fn advise(&self) -> Exit {
        let deadline = self.search.deadline();
        let stop = || deadline.has_passed();
        let read = input::keeping(&self.file);
        let program =
            self.table.open(&self.file, &self.overrides, &read, &stop, |loader| loader.without_strategy())?;
        let mut options = NextOptions::default();
        options.memory = self.search.memory();
        options.top = self.top as usize;
        options.review = self.review;
        options.secret = self.secret.clone();
        options.objective = self.search.objective();
        options.threads = self.search.threads();
        let steps: Vec<&str> = self.steps.iter().map(String::as_str).collect();
        let spinner = progress::bar(None).with_message("searching; Ctrl-C gives the best so far");
        spinner.enable_steady_tick(5 * progress::TICK);
        let advice = program.next(&steps, &options, stop);
        spinner.finish_and_clear();
        let advice = advice?;
        show(&if self.json { advice.to_json() + "\n" } else { advice.render(true) })?;
        Ok(match advice.status() {
            _ if advice.cases() == 0 => ExitStatus::Refuted,
            Status::Unknown => ExitStatus::Undecided,
            _ => ExitStatus::Success,
        })
    }
}
