//! Whole processes beside the specialised solvers. `docs/benchmarks.md` gives the command.
//!
//! `MMSTRAT` and `SELBY` are the paths of the peers, and `WORDS` is a folder with `answers.txt` and
//! `guesses.txt`. A peer that is not named is left out, and without `WORDS` so is Wordle.

mod timing;

use std::env;
use std::process::Command;

struct Problem {
    name: &'static str,
    total: u32,
    file: String,
    /// The variable that names the peer, and its arguments.
    peer: (&'static str, Vec<String>),
}

fn problems() -> Vec<Problem> {
    let mastermind = |name, total, settings: &str, rules: &str| Problem {
        name,
        total,
        file: format!("puzzle: {{kind: mastermind, {settings}}}"),
        peer: ("MMSTRAT", ["-r", rules, "-s", "optimal", "-S", "-q"].map(String::from).into()),
    };
    let mut problems = vec![
        mastermind("Mastermind 4x6", 5625, "colors: 6", "mm"),
        mastermind("Mastermind 4x7", 11_228, "colors: 7", "p4c7r"),
        mastermind("Bulls and Cows", 26_274, "colors: 10, repeats: false", "bc"),
    ];
    if let Some(words) = env::var_os("WORDS") {
        let list = |name| std::path::absolute(&words).unwrap().join(name).display().to_string();
        let (answers, guesses) = (list("answers.txt"), list("guesses.txt"));
        problems.extend([("Wordle from salet", 7920, false), ("The same, hard mode", 8122, true)].map(
            |(name, total, hard)| {
                let arguments =
                    ["-a", &guesses, "-h", &answers, "-w", "salet"].into_iter().chain(hard.then_some("-H"));
                let puzzle =
                    format!("{{kind: wordle, answers: {answers:?}, guesses: {guesses:?}, hard: {hard}}}");
                let file = format!("{{puzzle: {puzzle}, strategy: {{guess: salet}}}}");
                Problem { name, total, file, peer: ("SELBY", arguments.map(String::from).collect()) }
            },
        ));
    }
    problems
}

/// The output must hold each of `expected`.
fn seconds(command: &mut Command, expected: &[&str]) -> f64 {
    let (seconds, printed) = timing::best(command);
    assert!(expected.iter().all(|text| printed.contains(text)), "{command:?} printed {printed}");
    seconds
}

fn main() {
    let file = format!("{}/peers.yaml", env!("CARGO_TARGET_TMPDIR"));
    let filter = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("{:20} {:>8} {:>9} {:>6} {:>12}", "seconds", "peer", "1 thread", "ratio", "2 threads");
    for problem in problems().into_iter().filter(|problem| problem.name.contains(&filter)) {
        std::fs::write(&file, &problem.file).unwrap();
        let total = problem.total.to_string();
        let [one, two] = ["1", "2"].map(|threads| {
            let arguments =
                ["solve", &file, "--minimize", "mean", "--time", "0", "--json", "--threads", threads];
            seconds(Command::new(env!("CARGO_BIN_EXE_oddball")).args(arguments), &[&total, "optimal"])
        });
        let peer = env::var_os(problem.peer.0)
            .map_or(f64::NAN, |path| seconds(Command::new(path).args(&problem.peer.1), &[&total]));
        println!(
            "{:20} {peer:8.3} {one:9.3} {:>6} {two:6.3} ({:.1}x)",
            problem.name,
            format!("1/{:.1}", peer / one),
            one / two
        );
    }
}
