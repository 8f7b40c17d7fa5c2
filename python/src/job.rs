//! Work on a thread of its own, while the caller's thread leaves the interpreter free and heeds Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use oddball::{Error, Progress, Report};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const TICK: Duration = Duration::from_millis(50);
/// As much as the main thread of a command has.
const STACK: usize = 8 << 20;

pub struct Job {
    start: Instant,
    seconds: OnceLock<f64>,
    is_stopped: AtomicBool,
    latest: Mutex<Progress>,
}

impl Job {
    pub fn allow(&self, seconds: f64) {
        let _ = self.seconds.set(seconds);
    }

    pub fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    pub fn tell(&self, progress: Progress) {
        let _ = self.latest.lock().map(|mut latest| *latest = progress);
    }

    fn attend(&self, py: Python, progress: Option<&Bound<PyAny>>) -> PyResult<()> {
        py.check_signals()?;
        let allowed = self.seconds.get().copied().unwrap_or(f64::INFINITY);
        self.is_stopped.store(self.seconds() > allowed, Relaxed);
        let Progress { best, lower_bound, .. } = self.latest.lock().map(|latest| *latest).unwrap_or_default();
        progress.map_or(Ok(()), |show| show.call1((self.seconds(), allowed, best, lower_bound)).map(drop))
    }
}

/// Bad input raises `oddball.Error`, and a panic `RuntimeError`.
pub fn run<T: Send>(py: Python, work: impl FnOnce(&Job) -> Result<T, Error> + Send) -> PyResult<T> {
    let (result, interruption) = attempt(py, None, work);
    interruption.map_or(result, Err)
}

/// What the work came to, and the exception that cut it short, if one did.
pub fn attempt<T: Send>(
    py: Python,
    progress: Option<&Bound<PyAny>>,
    work: impl FnOnce(&Job) -> Result<T, Error> + Send,
) -> (PyResult<T>, Option<PyErr>) {
    let job = &Job {
        start: Instant::now(),
        seconds: OnceLock::new(),
        is_stopped: false.into(),
        latest: Mutex::default(),
    };
    let ((running, mut finished), mut interruption) = (channel::<()>(), None);
    let result = std::thread::scope(|scope| {
        let worker = std::thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, move || (work(job), running).0)?;
        let wait = |finished: &mut Receiver<()>| py.detach(move || finished.recv_timeout(TICK));
        while interruption.is_none() && wait(&mut finished) == Err(RecvTimeoutError::Timeout) {
            interruption = job.attend(py, progress).err();
        }
        job.is_stopped.store(true, Relaxed);
        let result = py.detach(|| worker.join());
        result.map_err(|_| PyRuntimeError::new_err("oddball has a fault; please report it, with the input"))
    });
    let raise = |error| {
        let report = Report::invalid("", error);
        let arguments = (report.render_findings(false).join("\n\n"), report.to_json());
        Err(PyErr::from_value(py.import("oddball")?.getattr("Error")?.call1(arguments)?))
    };
    (result.and_then(|result| result.or_else(raise)), interruption)
}
