//! Timing whole processes.

use std::process::Command;
use std::time::Instant;

/// The seconds and the output of up to five runs, fewer if they are long.
pub fn runs(command: &mut Command) -> impl Iterator<Item = (f64, String)> {
    let first = Instant::now();
    (0..5).take_while(move |_| first.elapsed().as_secs() < 4).map(|_| {
        let start = Instant::now();
        let output = command.env("OMP_NUM_THREADS", "1").output().unwrap();
        (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into_owned())
    })
}

/// The quickest of those.
pub fn best(command: &mut Command) -> (f64, String) {
    runs(command).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}
