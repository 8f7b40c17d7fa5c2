//! Drives a tree: asks its questions in the terminal until it has the answer.
//!
//! `cargo run --example troubleshoot strategies/kettle.yaml`

use std::error::Error;
use std::{env, io};

use oddball::{Program, Verdict};

fn main() -> Result<(), Box<dyn Error>> {
    let program = Program::open(env::args().nth(1).ok_or("name a strategy file")?)?;
    let report = program.check();
    if report.verdict() != Verdict::Proved {
        eprintln!("{report}");
        return Err("only a proved strategy is fit to follow".into());
    }

    let (mut walk, mut typed) = (program.walk()?, io::stdin().lines());
    while let Some(question) = walk.question() {
        println!("{question}? ({})", walk.outcomes().join(", "));
        if let Err(refusal) = walk.follow(&typed.next().ok_or("no outcome was typed")??) {
            println!("{refusal}");
        }
    }
    println!("The answer is {}.", walk.answer().unwrap_or_default());
    Ok(())
}
