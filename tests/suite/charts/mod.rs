//! `import` of flowcharts and keys.

mod alone;
mod as_drawn;
mod mistakes;
mod round_trip;
mod size;
mod spellings;

use oddball::{Error, Program};

use crate::support::program;

const LAMP: &str = r#"
puzzle:
  kind: table
  csv: |
    fault,plugged in,bulb
    no power,no,sound
    dead bulb,yes,burnt out
    broken lamp,yes,sound
  prompts: {bulb: Look at the bulb.}
strategy: todo
"#;

/// The `strategy` and `nodes` that a chart gives, and how many places it remarks on.
fn import(puzzle: &str, chart: &str) -> Result<(String, usize), Error> {
    let (file, remarks) = program(puzzle).import("chart", chart.as_bytes(), ".")?;
    Ok((file[file.find("\nstrategy:").unwrap() + 1..].to_owned(), remarks))
}

fn imported(puzzle: &Program, chart: &str) -> Program {
    program(
        &puzzle.import("chart", chart.as_bytes(), ".").unwrap_or_else(|error| panic!("{error}\n{chart}")).0,
    )
}
