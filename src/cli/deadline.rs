//! `--time` and the signals, as one question that a long job can ask often.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::signals;

pub struct Deadline {
    /// Set by a sleeping thread, as reading the time would slow the search.
    expired: Arc<AtomicBool>,
}

impl Deadline {
    /// 0 seconds have no end. From now on, the first Ctrl-C is a request to stop.
    pub fn after(seconds: f64) -> Self {
        signals::catch_interrupt();
        let expired = Arc::new(AtomicBool::new(false));
        if let Some(time) = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero()) {
            let expired = expired.clone();
            std::thread::spawn(move || {
                std::thread::sleep(time);
                expired.store(true, Relaxed);
            });
        }
        Self { expired }
    }

    pub fn has_passed(&self) -> bool {
        self.expired.load(Relaxed) || signals::ask_to_stop()
    }
}

/// Reads the value of `--time`.
pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&seconds: &f64| seconds >= 0.0)
        .ok_or("write a number of seconds, or 0 for no end")
}
