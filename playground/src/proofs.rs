//! Why nothing is better: a certificate, checked and drawn.

use oddball::{Error, Program, Progress, SolveOptions};
use serde_json::{Value, json};

use crate::jobs::Minimize;
use crate::pictures::argument;
use crate::requests::Host;

/// Solves the whole puzzle, and gives the certificate.
pub fn why(program: &Program, minimize: Minimize, host: &dyn Host) -> Result<Value, Error> {
    let mut options = SolveOptions::default();
    (options.fresh, options.objective, options.threads) = (true, minimize.objective(), Some(1));
    let (stop, progress) =
        (|| host.stopped(), |Progress { best, lower_bound, .. }| host.searching(best, lower_bound));
    let text = program.certificate(&program.solve_with_progress(&options, stop, progress)?, stop)?;
    let mut reply = certify(program, "the certificate", &text, host)?;
    reply["certificate"] = text.into();
    Ok(reply)
}

pub fn certify(program: &Program, name: &str, text: &str, host: &dyn Host) -> Result<Value, Error> {
    let certified = program.certify(name, text, || host.stopped())?;
    let picture = certified.holds().then(|| argument(program, text)).transpose()?;
    Ok(json!({"claim": certified.claim(), "yours": certified.yours(), "picture": picture}))
}
