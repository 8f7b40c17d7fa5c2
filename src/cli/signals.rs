//! Ctrl-C, SIGTERM and SIGHUP, as requests to stop with what there is.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static ASKED: AtomicBool = AtomicBool::new(false);

/// Held while the process must not end.
static BUSY: Mutex<()> = Mutex::new(());

/// Makes the first Ctrl-C a request to stop. A second ends the process.
pub fn catch_interrupt() {
    // This declines if the parent has had the signal ignored, as a shell does for a job in the background.
    let _ = ctrlc::try_set_handler(|| {
        if ASKED.swap(true, Relaxed) {
            exit(130);
        }
    });
}

/// SIGTERM and SIGHUP are caught from the first call, so a process that is still waiting for its input just ends.
pub fn ask_to_stop() -> bool {
    #[cfg(unix)]
    unix::catch_termination();
    ASKED.load(Relaxed)
}

/// Runs `job` to its end, whichever of these signals comes.
pub fn uninterrupted<T>(job: impl FnOnce() -> T) -> T {
    catch_interrupt();
    #[cfg(unix)]
    unix::catch_termination();
    let _busy = BUSY.lock();
    job()
}

/// Makes a write past `ulimit -f` an error like any other, where it would end the process.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::new(AtomicBool::new(false)),
    );
}

fn exit(status: i32) {
    let _idle = BUSY.lock();
    std::process::exit(status);
}

#[cfg(unix)]
mod unix {
    use std::io::IsTerminal;
    use std::sync::Once;
    use std::time::{Duration, Instant};

    use signal_hook::consts::{SIGHUP, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::{ASKED, Relaxed, exit};

    /// Signals this close count as one, as `timeout` and a closing terminal each send two.
    const ECHO: Duration = Duration::from_secs(1);

    pub fn catch_termination() {
        static CAUGHT: Once = Once::new();
        CAUGHT.call_once(|| {
            let wanted = [SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
            let Ok(mut signals) = Signals::new(wanted) else { return };
            std::thread::spawn(move || {
                let mut first = None;
                for signal in &mut signals {
                    ASKED.store(true, Relaxed);
                    if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                        exit(128 + signal);
                    }
                }
            });
        });
    }

    /// Whether the parent has had the signal ignored, as `nohup` does. Only Linux tells that to safe code.
    /// Elsewhere SIGHUP is left alone unless standard error is a terminal, which under `nohup` it never is.
    fn is_ignored(signal: i32) -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
            Some(mask) => mask >> (signal - 1) & 1 == 1,
            None => signal == SIGHUP && !std::io::stderr().is_terminal(),
        }
    }
}
