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

fn lists() -> Option<[String; 2]> {
    let folder = std::path::absolute(env::var_os("WORDS")?).unwrap();
    Some(["answers.txt", "guesses.txt"].map(|name| folder.join(name).display().to_string()))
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
    if let Some([answers, guesses]) = lists() {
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

/// One process for each of a seeded sample of openers, which shows that it cannot beat 7,920.
fn rule_out_openers(file: &str, answers: &str, guesses: &str) {
    let words = std::fs::read_to_string(guesses).unwrap();
    let openers = fastrand::Rng::with_seed(0).choose_multiple(words.split_whitespace(), 30);
    let (mut own, mut peer) = (0.0, 0.0);
    for opener in &openers {
        let puzzle = format!("{{kind: wordle, answers: {answers:?}, guesses: {guesses:?}}}");
        std::fs::write(file, format!("{{puzzle: {puzzle}, strategy: {{guess: {opener}}}}}")).unwrap();
        own += seconds(solve(file, "1").args(["--beat", "7920/2315"]), &["impossible"]);
        peer += env::var_os("SELBY").map_or(f64::NAN, |path| {
            seconds(
                Command::new(path).args(["-a", guesses, "-h", answers, "-b7920", "-w", opener]),
                &["7920"],
            )
        });
    }
    let count = openers.len() as f64;
    println!(
        "{:20} {:8.3} {:9.3} {:>6}",
        "Ruling out an opener",
        peer / count,
        own / count,
        ratio(peer, own)
    );
}

fn solve(file: &str, threads: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oddball"));
    command.args(["solve", file, "--minimize", "mean", "--time", "0", "--json", "--threads", threads]);
    command
}

fn ratio(peer: f64, own: f64) -> String {
    format!("1/{:.1}", peer / own)
}

fn main() {
    let file = format!("{}/peers.yaml", env!("CARGO_TARGET_TMPDIR"));
    let filter = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("{:20} {:>8} {:>9} {:>6} {:>12}", "seconds", "peer", "1 thread", "ratio", "2 threads");
    for problem in problems().into_iter().filter(|problem| problem.name.contains(&filter)) {
        std::fs::write(&file, &problem.file).unwrap();
        let total = problem.total.to_string();
        let [one, two] = ["1", "2"].map(|threads| seconds(&mut solve(&file, threads), &[&total, "optimal"]));
        let peer = env::var_os(problem.peer.0)
            .map_or(f64::NAN, |path| seconds(Command::new(path).args(&problem.peer.1), &[&total]));
        println!(
            "{:20} {peer:8.3} {one:9.3} {:>6} {two:6.3} ({:.1}x)",
            problem.name,
            ratio(peer, one),
            one / two
        );
    }
    if let Some([answers, guesses]) = lists().filter(|_| "Ruling out an opener".contains(&filter)) {
        rule_out_openers(&file, &answers, &guesses);
    }
}
