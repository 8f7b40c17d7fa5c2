//! `cargo bench` prints a table of timings; `cargo bench -- WORD` only the rows with WORD in their names.
//!
//! Each row runs in a process of its own, so that the peak memory is its own.

use std::hint::black_box;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use oddball::{Loader, Objective, Program, Report, SolveOptions, Status, Verdict};

/// Gives the time, and a remark for the last column.
type Measure = fn() -> (Duration, String);

const ROWS: &[(&str, Measure)] = &[
    ("hurkle-1023-halve", hurkle_by_halving),
    ("written-tree", written_tree),
    ("solve-1092-balls", || solve("weighing, balls: 1092", Objective::Worst, 7, 1)),
    ("solve-hurkle-255", || solve("hurkle, size: 255", Objective::Worst, 8, 1)),
    ("solve-26-balls-mean", || solve("weighing, balls: 26", Objective::Mean, 196, 1)),
    ("solve-2-light-of-13", || solve("weighing, balls: 13, count: 2, odd: light", Objective::Worst, 4, 1)),
    ("solve-2-light-of-22", || solve("weighing, balls: 22, count: 2, odd: light", Objective::Worst, 5, 60)),
    ("custom-mastermind-mean", custom_mastermind),
    ("custom-sort-7-mean", || custom(&ranks(7, "rank"), Objective::Mean, 62_416)),
    ("custom-sort-8", || custom(&ranks(8, "rank"), Objective::Worst, 16)),
    ("custom-median-7", || custom(&ranks(7, "rank.index(3)"), Objective::Worst, 10)),
    ("custom-median-8", || custom(&ranks(8, "rank.index(4)"), Objective::Worst, 12)),
    ("custom-pools-2-of-15", || custom(&pools(15), Objective::Worst, 7)),
    ("custom-median-9", || custom(&ranks(9, "rank.index(4)"), Objective::Worst, 14)),
    ("custom-pools-2-of-22", || custom(&pools(22), Objective::Worst, 8)),
    ("custom-pools-2-of-31", || custom(&pools(31), Objective::Worst, 9)),
    ("custom-priced-100", || priced(100, 400.0)),
    ("custom-priced-1000", || priced(1000, 6753.0)),
    ("clues-6x6", || audit(6, 0.1)),
    ("clues-10x10", || audit(10, 2.0)),
    ("fuzz-twelve-balls", fuzz),
    ("count-twelve-balls", || count("weighing, balls: 12", 0.1)),
    ("count-hurkle", || count("hurkle, size: 15", 0.1)),
    ("count-39-balls", || count("weighing, balls: 39", 10.0)),
    ("table-60x20", || table(60, 20, 10.0)),
    ("table-10000x200", || table(10_000, 200, 3.0)),
    ("actions-40x25-dense", || repairs(40, 25, 0.5, 10.0)),
    ("actions-40x25-sparse", || repairs(40, 25, 0.15, 10.0)),
    ("actions-1000x200-dense", || repairs(1000, 200, 0.5, 10.0)),
    ("actions-1000x200-sparse", || repairs(1000, 200, 0.03, 10.0)),
    ("actions-fox-200", fox),
    ("odds-30x20-penalty", || percentages(30, 20, ", penalty: 200}\nlimit: 8", 60.0)),
    ("odds-30x20-errors", || percentages(30, 20, "}\nlimit: 5\nerrors: 45%", 60.0)),
    ("odds-300x60-penalty", || percentages(300, 60, ", penalty: 200}", 5.0)),
];
const RUNS: usize = 3;

fn hurkle_by_halving() -> (Duration, String) {
    let text = halving(1023);
    (best(|| prove(&text)), "target: about 1 s and under 400 MB".into())
}

fn written_tree() -> (Duration, String) {
    let text = Program::parse(&halving(511)).unwrap().to_yaml(".").unwrap();
    let ours = best(|| prove(&text));
    let parsing = best(|| serde_yaml::from_str::<serde_yaml::Value>(&text).unwrap());
    let (megabytes, ratio) = (text.len() as f64 / 1e6, ours.div_duration_f64(parsing));
    (ours, format!("{ratio:.2} times serde_yaml's parse of the {megabytes:.1} MB; target: at most 1.5"))
}

fn solve(kind: &str, objective: Objective, optimum: u64, target_seconds: u32) -> (Duration, String) {
    (solving(kind, objective, optimum, None), format!("target: under {target_seconds} s"))
}

/// `optimum` is the worst case or the total of the steps.
fn solving(kind: &str, objective: Objective, optimum: u64, threads: Option<usize>) -> Duration {
    let mut options = SolveOptions::default();
    (options.objective, options.threads) = (Some(objective), threads);
    best(|| {
        let program = Program::parse(&format!("puzzle: {{kind: {kind}}}")).unwrap();
        let solution = program.solve(&options, || false).unwrap();
        let report = solution.report();
        let value = if objective == Objective::Worst { report.worst().into() } else { report.total() };
        assert_eq!((solution.status(), value), (Status::Optimal, optimum));
    })
}

fn custom(settings: &str, objective: Objective, optimum: u64) -> (Duration, String) {
    (solving(&format!("custom, {settings}"), objective, optimum, Some(1)), "one thread".into())
}

fn count(kind: &str, target_seconds: f64) -> (Duration, String) {
    let program = Program::parse(&format!("puzzle: {{kind: {kind}}}")).unwrap();
    let time = best(|| program.count(&Default::default(), || false).unwrap().strategies().unwrap());
    (time, format!("target: under {target_seconds} s"))
}

fn custom_mastermind() -> (Duration, String) {
    let settings = "hidden: {code: codes}, hit: 4 0, let: {
        codes: 'product(range(6), repeat=4)',
        black: 'sum(a == b for a, b in zip(code, probe))',
        common: 'sum(min(code.count(c), probe.count(c)) for c in range(6))'},
        questions: {try: {with: {probe: codes}, outcome: '(black, common - black)'}}";
    let (time, _) = custom(settings, Objective::Mean, 5625);
    let ratio = time.div_duration_f64(solving("mastermind", Objective::Mean, 5625, Some(1)));
    (time, format!("one thread; {ratio:.1} times the built-in kind; target: at most 5"))
}

/// Higher or lower, where a guess costs its number.
fn priced(numbers: u32, optimum: f64) -> (Duration, String) {
    let guess = format!("{{with: {{y: 1..{numbers}}}, cost: y, outcome: sign(x - y)}}");
    let text =
        format!("puzzle: {{kind: custom, hidden: {{x: 1..{numbers}}}, questions: {{guess: {guess}}}}}");
    let time = best(|| {
        let solution = Program::parse(&text).unwrap().solve(&SolveOptions::default(), || false).unwrap();
        assert_eq!((solution.status(), solution.lower_bound()), (Status::Optimal, Some(optimum)));
    });
    (time, String::new())
}

/// Comparisons of items in a hidden order.
fn ranks(items: u32, answer: &str) -> String {
    format!(
        "hidden: {{rank: 'permutations(range({items}))'}}, answer: '{answer}',
        questions: {{less: {{with: {{a: 'range({items})', b: 'range(a)'}}, outcome: 'rank[a] < rank[b]'}}}}"
    )
}

/// Pooled tests for two positives.
fn pools(people: u32) -> String {
    format!(
        "hidden: {{sick: 'combinations(range({people}), 2)'}},
        questions: {{test: {{with: {{pool: 'subsets(range({people}))'}}, outcome: 'any(x in pool for x in sick)'}}}}"
    )
}

/// The memory shown is not the audit's, which runs in the binary.
fn audit(size: usize, target_seconds: f64) -> (Duration, String) {
    let path = format!("{}/benches/logic-{size}x{size}.yaml", env!("CARGO_MANIFEST_DIR"));
    let time = best(|| {
        let output = Command::new(env!("CARGO_BIN_EXE_oddball")).args(["clues", &path]).output().unwrap();
        assert!(output.status.success(), "{path} must have exactly one solution");
    });
    (time, format!("target: under {target_seconds} s"))
}

fn fuzz() -> (Duration, String) {
    let arguments = ["fuzz", "strategies/twelve-balls.yaml", "--cases", "10000", "--seed", "1"];
    let time = best(|| {
        assert!(
            Command::new(env!("CARGO_BIN_EXE_oddball")).args(arguments).output().unwrap().status.success()
        )
    });
    (time, format!("{:.0} alternatives a second; target: 5,000", 10_000.0 / time.as_secs_f64()))
}

/// Yes/no tests with costs from 1 to 10 and priors from 1 to 100. Gives the slowest of three seeds, from
/// reading the table to the checked result.
fn table(rows: usize, tests: usize, search_seconds: f64) -> (Duration, String) {
    let run = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let costs: String = (0..tests).map(|test| format!("t{test}: {}, ", rng.u32(1..=10))).collect();
        let mut csv = format!("name,prior{}", (0..tests).map(|test| format!(",t{test}")).collect::<String>());
        for row in 0..rows {
            csv += &format!("\nr{row},{}", rng.u32(1..=100));
            csv.extend((0..tests).map(|_| if rng.bool() { ",y" } else { ",n" }));
        }
        let read = |strategy: &str| {
            let text = format!(
                "puzzle: {{kind: table, file: t.csv, weight: prior, ties: group, costs: {{{costs}}}}}\nstrategy: {strategy}"
            );
            Loader::new(|path| Ok(if path.ends_with("t.csv") { &csv } else { &text }.clone().into()))
                .load("t.yaml")
                .unwrap()
        };
        let cost = |report: &Report| {
            serde_json::from_str::<serde_json::Value>(&report.to_json()).unwrap()["mean_cost"]
                .as_f64()
                .unwrap()
        };
        let (start, stop) = (Instant::now(), Arc::new(AtomicBool::new(false)));
        let (program, alarm) = (read("todo"), stop.clone());
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_secs_f64(search_seconds));
            alarm.store(true, Relaxed);
        });
        let solution = program.solve(&SolveOptions::default(), || stop.load(Relaxed)).unwrap();
        let (time, found) = (start.elapsed(), cost(solution.report()));
        let (saved, gap) = (
            1.0 - found / cost(&read("rule entropy").check()),
            found / solution.lower_bound().unwrap() - 1.0,
        );
        (
            time,
            format!(
                "{} {:.1}% below entropy, {:.1}% above the bound",
                solution.status(),
                100.0 * saved,
                100.0 * gap
            ),
        )
    };
    let runs = [1, 2, 3].map(run);
    (runs.iter().map(|run| run.0).max().unwrap(), runs.map(|run| run.1).join("; "))
}

fn fox() -> (Duration, String) {
    let settings =
        "hidden: {hole: 1..200}, hit: yes, questions: {look: {with: {at: 1..200}, outcome: at == hole,
        then: {hole: '[next for next in [hole - 1, hole + 1] if 1 <= next <= 200]'}}}";
    (custom(settings, Objective::Worst, 396).0, "one thread; target: under 5 s".into())
}

/// Each fault fails this `share` of the tests, and has a repair of its own.
fn repairs(faults: usize, tests: usize, share: f64, search_seconds: f64) -> (Duration, String) {
    searching(search_seconds, |rng| {
        let costs: String = (0..tests).map(|test| format!("t{test}: {}, ", rng.u32(1..=10))).collect();
        let mut csv = format!(
            "fault,chance,cure,minutes{}",
            (0..tests).map(|test| format!(",t{test}")).collect::<String>()
        );
        for fault in 0..faults {
            csv += &format!("\nf{fault},{},r{fault},{}", rng.u32(1..=100), rng.u32(10..=60));
            csv.extend((0..tests).map(|_| if rng.f64() < share { ",fail" } else { ",pass" }));
        }
        format!(
            "puzzle: {{kind: table, repair: cure, repair cost: minutes, costs: {{{costs}}}, csv: {csv:?}}}"
        )
    })
}

/// As in published tables, two cells in three are within 5% of certain. `rest` closes the file.
fn percentages(rows: usize, tests: usize, rest: &str, search_seconds: f64) -> (Duration, String) {
    searching(search_seconds, |rng| {
        let costs: String = (0..tests).map(|test| format!("t{test}: {}, ", rng.u32(1..=10))).collect();
        let mut csv =
            format!("name,chance{}", (0..tests).map(|test| format!(",t{test}")).collect::<String>());
        for row in 0..rows {
            csv += &format!("\nr{row},{}", rng.u32(1..=100));
            csv.extend((0..tests).map(|_| {
                format!(",{}%", [rng.u32(1..=5), rng.u32(95..=99), rng.u32(1..=99)][rng.usize(..3)])
            }));
        }
        format!("puzzle: {{kind: table, odds: all, costs: {{{costs}}}, csv: {csv:?}{rest}")
    })
}

/// The slowest of three random files, on one thread, and how far each search got.
fn searching(seconds: f64, file: impl Fn(&mut fastrand::Rng) -> String) -> (Duration, String) {
    let run = |seed| {
        let (text, mut options) = (file(&mut fastrand::Rng::with_seed(seed)), SolveOptions::default());
        options.threads = Some(1);
        let (start, best) = (Instant::now(), std::sync::Mutex::new(None));
        let (stop, note) = (
            || start.elapsed().as_secs_f64() > seconds,
            |progress: oddball::Progress| *best.lock().unwrap() = progress.best,
        );
        let solution = Program::parse(&text).unwrap().solve_with_progress(&options, stop, note).unwrap();
        let (best, bound) = (best.into_inner().unwrap().unwrap(), solution.lower_bound().unwrap());
        (start.elapsed(), format!("{} {best:.2}, at least {bound:.2}", solution.status()))
    };
    let runs = [1, 2, 3].map(run);
    (runs.iter().map(|run| run.0).max().unwrap(), runs.map(|run| run.1).join("; "))
}

fn halving(size: u32) -> String {
    format!("puzzle: {{kind: hurkle, size: {size}}}\nstrategy: rule halve")
}

fn prove(text: &str) {
    assert_eq!(Program::parse(text).unwrap().check().verdict(), Verdict::Proved);
}

fn best<T>(mut work: impl FnMut() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..RUNS).map(time).min().unwrap()
}

/// Known on Linux only.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.split_whitespace().next()?.parse::<u64>().ok()? * 1024 / 1_000_000)
}

fn main() {
    const ONE_ROW: &str = "ODDBALL_BENCH_ROW";
    if let Ok(wanted) = std::env::var(ONE_ROW) {
        let (name, measure) = ROWS.iter().find(|row| row.0 == wanted).unwrap();
        let (time, remark) = measure();
        let peak = peak_megabytes().map_or("?".into(), |peak| peak.to_string());
        println!("{name:28} {:8.3} {peak:>8}  {remark}", time.as_secs_f64());
        return;
    }
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("{:28} {:>8} {:>8}", format!("best of {RUNS}"), "seconds", "peak MB");
    for (name, _) in ROWS.iter().filter(|row| row.0.contains(&filter)) {
        let status = Command::new(std::env::current_exe().unwrap()).env(ONE_ROW, name).status().unwrap();
        assert!(status.success(), "{name} failed");
    }
}
