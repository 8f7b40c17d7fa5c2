//! A puzzle of one's own: which section of a buried pipe leaks? Digging at a joint shows whether water gets
//! that far. A long section is likelier to leak, and a deep joint is dearer to reach.

use oddball::{Error, Loader, Puzzle, Settings, SolveOptions};

struct Pipe {
    lengths: Vec<u64>,
    /// Joint `n` comes after section `n`, both counted from 1.
    depths: Vec<u64>,
}

impl Puzzle for Pipe {
    type Case = usize;
    type Question = usize;
    type Outcome = &'static str;
    type Answer = String;

    fn cases(&self) -> Vec<usize> {
        (1..=self.lengths.len()).collect()
    }

    fn questions(&self) -> Vec<usize> {
        (1..=self.depths.len()).collect()
    }

    fn outcome(&self, joint: &usize, leak: &usize) -> &'static str {
        if leak <= joint { "dry" } else { "flowing" }
    }

    fn answer(&self, leak: &usize) -> String {
        format!("section {leak}")
    }

    fn weight(&self, leak: &usize) -> u64 {
        self.lengths[leak - 1]
    }

    fn cost(&self, joint: &usize) -> u64 {
        self.depths[joint - 1]
    }
}

fn read(settings: &Settings) -> Result<Pipe, Error> {
    let pipe = Pipe { lengths: settings.list("lengths")?, depths: settings.list("depths")? };
    if pipe.depths.len() + 1 != pipe.lengths.len() {
        return Err(settings.reject("depths", "give one depth for each joint between two sections"));
    }
    Ok(pipe)
}

fn main() -> Result<(), Error> {
    let loader = Loader::default().kind("pipe", &["lengths", "depths"], read);
    let program = loader.parse("puzzle: {kind: pipe, lengths: [5, 40, 10, 10, 35], depths: [1, 4, 1, 2]}")?;
    let solution = program.solve(&SolveOptions::default(), || false)?;
    println!("{}: {}\n{}", solution.status(), solution.report(), solution.yaml().unwrap_or_default());
    Ok(())
}
