//! Progress bars, which show only on a terminal.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use oddball::Progress;
use oddball::front::text::decimal;

/// A bar of `length` units, or a spinner where there is no end.
pub fn bar(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{bar:10} {elapsed} {wide_msg}"),
        None => (ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

pub const TICK: Duration = Duration::from_millis(20);

/// Where a search stands.
pub struct SearchBar {
    bar: ProgressBar,
    start: Instant,
    /// Never drawn: it follows the first questions, to estimate the time left from their recent pace.
    pace: ProgressBar,
}

impl SearchBar {
    /// For a search that may take so many seconds, or with 0 has no end.
    pub fn new(seconds: f64) -> Self {
        let bar = bar((seconds > 0.0).then_some((seconds * 1000.0) as u64));
        Self { bar, start: Instant::now(), pace: ProgressBar::hidden() }
    }

    pub fn show(&mut self, Progress { best, lower_bound, openings: (done, count), .. }: Progress) {
        // The search of another gap, or under another cap, has begun.
        if self.pace.length() != count.map(|count| count as u64) || self.pace.position() > done as u64 {
            self.pace = ProgressBar::hidden().with_position(done as u64);
            count.into_iter().for_each(|count| self.pace.set_length(count as u64));
            self.pace.reset_eta();
        }
        self.pace.set_position(done as u64);
        let openings = match (count, self.pace.eta()) {
            _ if done == 0 => String::new(),
            (None, _) => format!("; {done} first questions"),
            (Some(count), Duration::ZERO) => format!("; {done}/{count} first questions"),
            (Some(count), left) => {
                format!("; {done}/{count} first questions, {:#} left", HumanDuration(left))
            }
        };
        let best = best.map_or("none yet".into(), decimal);
        self.bar.set_position(self.start.elapsed().as_millis() as u64);
        self.bar.set_message(format!("best {best}, lower bound {}{openings}", decimal(lower_bound)));
    }
}
