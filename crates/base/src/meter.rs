//! When a search must stop: at the caller's word, or after a set amount of work.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::source::Stop;

#[derive(Debug)]
pub struct Stopped;

pub struct Meter<'a> {
    stop: &'a Stop<'a>,
    /// The work allowed, roughly in nanoseconds.
    allowance: Option<u64>,
    work: AtomicU64,
    run_out: AtomicBool,
    pub threads: usize,
}

impl<'a> Meter<'a> {
    pub fn new(stop: &'a Stop<'a>, threads: usize) -> Self {
        Self { stop, allowance: None, work: AtomicU64::new(0), run_out: AtomicBool::new(false), threads }
    }

    /// A meter that also stops after `allowance` work. It uses one thread, so it always stops at the same point.
    pub fn rationed(&self, allowance: u64) -> Self {
        Self { allowance: Some(allowance), ..Self::new(self.stop, 1) }
    }

    /// A meter that stops only after `allowance` work.
    pub fn of_work(allowance: u64) -> Self {
        Meter::new(&|| false, 1).rationed(allowance)
    }

    #[inline]
    pub fn tick(&self, work: u64) -> Result<(), Stopped> {
        let spent = self.allowance.is_some_and(|allowance| self.work.fetch_add(work, Relaxed) > allowance);
        if spent || (self.stop)() {
            self.run_out.store(true, Relaxed);
        }
        if self.has_run_out() { Err(Stopped) } else { Ok(()) }
    }

    /// Whether any tick has been refused.
    #[inline]
    pub fn has_run_out(&self) -> bool {
        self.run_out.load(Relaxed)
    }
}
