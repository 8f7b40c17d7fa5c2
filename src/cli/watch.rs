//! `--watch`: runs a command again whenever a file that it read changes.
//!
//! It polls by path. That follows an editor that saves by renaming, a file that does not exist yet, and
//! network drives, none of which the systems' own notifications do reliably.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use oddball::front::source::ReadFile;

use super::output::{complain, misuse, remark};
use super::{Exit, input, signals};

const POLL: Duration = Duration::from_millis(100);

/// A link may be turned to another file of the same age and size.
fn stamp(path: &Path) -> Option<(Option<PathBuf>, Option<SystemTime>, u64)> {
    path.metadata().ok().map(|data| (path.canonicalize().ok(), data.modified().ok(), data.len()))
}

/// `inputs` lists the files to start from, which for a folder can change. Ends at Ctrl-C, with the last status.
pub fn watch(inputs: impl Fn() -> Vec<PathBuf>, command: impl Fn(&ReadFile) -> Exit) -> Exit {
    if inputs().iter().any(|path| path == Path::new("-")) {
        return Err(misuse("standard input cannot be watched", "name a file"));
    }
    signals::catch_interrupt();
    loop {
        // Stamped before it is read, so that a change during the run is not missed.
        let (listed, stamps) = (inputs(), RefCell::new(Vec::new()));
        let read = |path: &Path| {
            stamps.borrow_mut().push((path.to_owned(), stamp(path)));
            input::read(path)
        };
        let status = command(&read).unwrap_or_else(|error| complain(&error));
        remark("\nWatching for changes; Ctrl-C ends.\n");
        while inputs() == listed
            && stamps.borrow().iter().all(|(path, old)| stamp(path) == *old)
            && !signals::ask_to_stop()
        {
            std::thread::sleep(POLL);
        }
        if signals::ask_to_stop() {
            return Ok(status);
        }
        // An editor may save in several steps.
        std::thread::sleep(POLL);
        clear_screen();
    }
}

/// Goes past the filter for colour, which under `NO_COLOR` would strip this too.
fn clear_screen() {
    let mut screen = io::stdout();
    if screen.is_terminal() && std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb") {
        let _ = screen.write_all(b"\x1b[2J\x1b[H").and_then(|()| screen.flush());
    }
}
