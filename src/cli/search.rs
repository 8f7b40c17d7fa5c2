//! The flags of a search, which `solve`, `next`, `report` and `check --compare` share.

use std::sync::{Mutex, mpsc};

use oddball::{Error, Objective, Program, Progress, Solution, SolveOptions};

use super::deadline::{Deadline, seconds};
use super::progress::{self, SearchBar};

#[derive(clap::Args)]
pub struct Search {
    /// What to minimise [default: worst, mean where there are priors, or risk where there are penalties]
    #[arg(long, alias = "minimise")]
    minimize: Option<Minimize>,
    /// Stop after this long with the best found; 0 has no end
    #[arg(long, value_name = "SECONDS", default_value_t = 60.0, value_parser = seconds)]
    time: f64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// The most memory for what the search remembers
    #[arg(long, value_name = "MB", default_value_t = 256)]
    memory: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Minimize {
    /// The most steps, or the highest cost, of any case
    Worst,
    /// The mean steps or cost, weighted by the priors
    Mean,
    /// The chance of a wrong answer
    Errors,
    /// The mean, plus the expected penalty of a wrong answer
    Risk,
}

impl Search {
    pub fn deadline(&self) -> Deadline {
        Deadline::after(self.time)
    }

    /// Infinite if there is no end.
    pub fn seconds(&self) -> f64 {
        if self.time == 0.0 { f64::INFINITY } else { self.time }
    }

    pub fn objective(&self) -> Option<Objective> {
        self.minimize.map(|minimize| match minimize {
            Minimize::Worst => Objective::Worst,
            Minimize::Mean => Objective::Mean,
            Minimize::Errors => Objective::Errors,
            Minimize::Risk => Objective::Risk,
        })
    }

    pub fn threads(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    /// In bytes.
    pub fn memory(&self) -> usize {
        (self.memory as usize).saturating_mul(1 << 20)
    }

    pub fn options(&self) -> SolveOptions {
        let mut options = SolveOptions::default();
        (options.objective, options.threads, options.memory) =
            (self.objective(), self.threads(), self.memory());
        options
    }

    /// Solves, while another thread keeps the progress bar.
    pub fn solve(
        &self,
        program: &Program,
        options: &SolveOptions,
        deadline: &Deadline,
    ) -> Result<Solution, Error> {
        // The input has been read, so from here on a signal must not lose the result.
        super::signals::ask_to_stop();
        let latest = Mutex::new(Progress::default());
        let (running, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let latest = &latest;
            scope.spawn(move || {
                let mut bar = SearchBar::new(self.time);
                while finished.recv_timeout(progress::TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                    bar.show(latest.lock().map(|latest| *latest).unwrap_or_default());
                }
            });
            let _running = running;
            let progress = |progress| drop(latest.lock().map(|mut latest| *latest = progress));
            program.solve_with_progress(options, || deadline.has_passed(), progress)
        })
    }
}
