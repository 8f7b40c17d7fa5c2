//! `--beat`, `--journal` and `--shard`. `optimum/bounded.rs` holds them to brute force.

use std::fs;
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use serde_json::Value;

use crate::support::{Sandbox, files_under};

const SOLVE: &str = "solve words.yaml --minimize mean --json";

/// A game whose greedy first guess is not the best, and in which many first guesses need a search.
fn words() -> Sandbox {
    let (sandbox, mut rng) = (Sandbox::new(), fastrand::Rng::with_seed(3));
    let words = std::iter::repeat_with(|| String::from_iter([(); 4].map(|()| rng.char('a'..='j'))));
    sandbox.write("words.txt", words.unique().take(150).join("\n"));
    sandbox.write("words.yaml", "puzzle: {kind: wordle, answers: words.txt}");
    sandbox
}

fn verdict(report: &Value) -> [Value; 2] {
    ["status", "lower_bound"].map(|key| report[key].clone())
}

fn records(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let files =
        if sandbox.path("journal").exists() { files_under(&sandbox.path("journal")) } else { Vec::new() };
    files
        .into_iter()
        .filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("question-"))
        .collect()
}

#[test]
fn the_value_to_beat_is_exact_and_in_the_objectives_unit() {
    let sandbox = Sandbox::new();
    sandbox.write("twelve.yaml", "puzzle: {kind: weighing, balls: 12}");
    let status = |flags: &str| sandbox.run(&format!("solve twelve.yaml --json {flags}")).status;
    for flags in ["", "--fixed", "--minimize mean"] {
        let statuses = ["0", "3", "72/24", "3.0000000000000000001", "1e3"]
            .map(|value| status(&format!("{flags} --beat {value}")));
        assert_eq!(statuses, [1, 1, 1, 0, 0], "{flags}");
    }
    assert_eq!(sandbox.run("solve twelve.yaml --json --beat 2.5").json()["lower_bound"], 2.5);
    assert_eq!(
        ["3/0", "3,5", "x", "1/-2", "1e38"].map(|value| status(&format!("--minimize mean --beat {value}"))),
        [2; 5]
    );
}

#[test]
fn a_claim_gives_the_exact_value_with_the_limit_and_the_scope_that_confine_it() {
    let sandbox = Sandbox::new();
    let reason =
        |arguments: &str| sandbox.run(&format!("solve {arguments} --fresh --json")).json()["reason"].clone();
    assert_eq!(
        reason("strategies/twelve-balls.yaml --minimize mean --beat 8/3"),
        "no strategy has a lower mean than 8/3 (about 2.6667) within the limit of 3"
    );
    assert_eq!(
        reason("strategies/kettle.yaml --fixed --beat 20"),
        "no strategy has a lower worst cost than 20, using only fixed plans"
    );
    let optimal = sandbox.output("solve strategies/twelve-balls.yaml --fresh --minimize mean -o best.yaml");
    assert!(
        optimal.starts_with("optimal: no strategy has a lower mean than 3 within the limit of 3\n"),
        "{optimal}"
    );
}

#[test]
fn shards_add_up_to_the_plain_verdict_for_every_bundled_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.write("lies.yaml", "puzzle: {kind: weighing, balls: 4, lies: 1}");
    let small =
        |file: &String| sandbox.run(&format!("check {file} --json")).json()["cases"].as_u64() < Some(230);
    let names = files_under(&sandbox.path("strategies")).into_iter().map(|path| path.display().to_string());
    let is_sure = |name: &String| !fs::read_to_string(name).unwrap().contains("\nerrors:");
    let files = names
        .filter(|name| name.ends_with(".yaml") && !name.contains("hurkle"))
        .filter(is_sure)
        .filter(small);
    for (file, objective) in files.chain(["lies.yaml".to_owned()]).cartesian_product(["worst", "mean"]) {
        let solve = format!("solve {file} --fresh --json --minimize {objective}");
        let _ = fs::remove_dir_all(sandbox.path("journal"));
        sandbox.run(&format!("{solve} --journal journal --shard 1/2"));
        sandbox.run(&format!("{solve} --journal journal --shard 2/2"));
        let [resumed, plain] =
            [" --journal journal", ""].map(|flags| sandbox.run(&format!("{solve}{flags}")).json());
        assert_eq!(verdict(&resumed), verdict(&plain), "{solve}");
    }
}

#[test]
fn shards_divide_the_first_questions_and_leave_the_verdict_open() {
    let sandbox = words();
    let counts = [1, 2].map(|shard| {
        let ran = sandbox.run(&format!("{SOLVE} --journal journal --shard {shard}/2"));
        assert_eq!((ran.status, ran.json()["status"].as_str()), (0, Some("best-found")));
        records(&sandbox).len()
    });
    assert!(counts[0] > 8 && counts[0].abs_diff(counts[1] / 2) < 4, "{counts:?}");
    assert_eq!(sandbox.run(&format!("{SOLVE} --journal journal")).json()["status"], "optimal");
    assert_eq!(records(&sandbox).len(), counts[1]);
    assert_eq!(
        ["--shard 1/2", "--journal j --shard 0/2", "--journal j --shard 3/2", "--journal j --fixed"]
            .map(|flags| sandbox.run(&format!("{SOLVE} {flags}")).status),
        [2; 4]
    );
}

/// A shard with no first question of its own stops short of the best tree, as `--time` may.
#[test]
fn a_search_that_stops_early_does_not_replace_a_better_tree() {
    let sandbox = words();
    let short = |arguments: &str| {
        let _ = fs::remove_dir_all(sandbox.path("journal"));
        sandbox.run(&format!("solve {arguments} --minimize mean --json --journal journal --shard 999/999"))
    };
    let best = sandbox.run(&format!("{SOLVE} -o best.yaml")).json()["total"].as_u64();
    let text = sandbox.read("best.yaml") + "# mine\n";
    sandbox.write("best.yaml", &text);
    assert!(short("words.yaml -o worse.yaml").json()["total"].as_u64() > best);

    for arguments in ["words.yaml -o best.yaml", "best.yaml --fresh -o best.yaml"] {
        let ran = short(arguments);
        assert_eq!((ran.status, ran.json()["total"].as_u64()), (0, best));
        assert_eq!(sandbox.read("best.yaml"), text);
    }

    // A tree that does not start as was asked is kept too, but is not the result.
    let opening = |text: &str| text.lines().find(|line| line.starts_with("  guess:")).unwrap().to_owned();
    let (puzzle, worse) = (sandbox.read("words.yaml"), opening(&sandbox.read("worse.yaml")));
    assert_ne!(worse, opening(&text));
    sandbox.write("begun.yaml", format!("{puzzle}\nstrategy:\n{worse}\n"));
    assert_eq!(short("begun.yaml -o best.yaml").status, 2);
    assert_eq!((sandbox.read("best.yaml"), opening(&sandbox.read("best.new.yaml"))), (text, worse));

    assert_eq!(short("words.yaml --limit 9 -o best.yaml").status, 0);
    let report = sandbox.run("check best.yaml --json").json();
    assert_eq!((report["total"].as_u64(), report["limit"].as_u64()), (best, Some(9)));

    // It is no better once it is refuted.
    sandbox.write("words.txt", sandbox.read("words.txt") + "\nzzzz");
    assert_eq!(short("words.yaml -o best.yaml").status, 0);
    sandbox.output("check best.yaml");
}

/// Root may write anywhere, so this also sees that nothing tries to.
#[cfg(unix)]
#[test]
fn a_finished_journal_gives_its_verdict_when_it_is_read_only() {
    use std::os::unix::fs::PermissionsExt;

    let (sandbox, long_ago) = (words(), std::time::SystemTime::UNIX_EPOCH);
    let (solve, journal) = (format!("{SOLVE} --threads 1 --journal journal"), sandbox.path("journal"));
    let first = sandbox.run(&solve).json();
    fs::File::open(&journal).unwrap().set_modified(long_ago).unwrap();
    fs::set_permissions(&journal, fs::Permissions::from_mode(0o555)).unwrap();
    let ran = sandbox.run(&solve);
    fs::set_permissions(&journal, fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!((ran.status, &*ran.stderr, verdict(&ran.json())), (0, "", verdict(&first)));
    assert_eq!(journal.metadata().unwrap().modified().unwrap(), long_ago);
}

#[test]
fn a_record_that_cannot_be_written_fails_a_shard_but_not_a_verdict() {
    let (sandbox, solve) = (words(), format!("{SOLVE} --journal journal"));
    sandbox.output(&solve);
    for path in records(&sandbox) {
        fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    }
    for (flags, status) in [("--shard 1/2", 2), ("", 0)] {
        let ran = sandbox.run(&format!("{solve} {flags}"));
        assert!(ran.status == status && ran.stderr.contains("cannot write in the journal"), "{ran:?}");
    }
}

#[test]
fn a_damaged_record_is_worked_out_again() {
    let damages: [fn(String) -> String; 4] = [
        |_| String::new(),
        |text| text[..text.len() / 2].to_owned(),
        |text| {
            text.replace("\"at_least\":", "\"at_least\":9")
                .replace("\"questions\":[", "\"questions\":[\"x\",")
        },
        |text| "\0".repeat(text.len()),
    ];
    let sandbox = words();
    let plain = sandbox.run(SOLVE).json();
    // Threads may settle openers that another run passes over, whose records would then stay damaged.
    let solve = format!("{SOLVE} --journal journal --threads 1");
    for damage in damages {
        sandbox.run(&solve);
        for path in files_under(&sandbox.path("journal")) {
            fs::write(&path, damage(fs::read_to_string(&path).unwrap())).unwrap();
        }
        assert_eq!(sandbox.run(&solve).json(), plain);
        let is_mended = |path: &_| fs::read_to_string(path).unwrap().lines().count() == 2;
        assert!(records(&sandbox).iter().all(is_mended));
    }
}

#[test]
fn a_journal_and_its_puzzle_may_be_saved_again_on_windows_and_lie_among_junk() {
    let sandbox = words();
    let solve = format!("{SOLVE} --journal journal");
    let first = sandbox.run(&solve).json();
    let files = || files_under(&sandbox.path("journal")).into_iter().chain([sandbox.path("words.txt")]);
    for path in files() {
        fs::write(&path, format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n")))
            .unwrap();
    }
    let saved = records(&sandbox);
    let tree = files().find(|path| path.file_name().unwrap().to_str().unwrap().starts_with("tree-")).unwrap();
    fs::File::create(tree.with_extension("huge")).unwrap().set_len(40 << 20).unwrap();
    fs::create_dir(tree.with_extension("folder")).unwrap();
    fs::write(tree.with_extension("junk"), b"\xff\n\0\n").unwrap();
    assert_eq!(verdict(&sandbox.run(&solve).json()), verdict(&first));
    assert!(saved.iter().all(|path| fs::read(path).unwrap().ends_with(b"\r\n")), "none is worked out again");
}

#[test]
fn a_journal_serves_its_own_puzzle_wherever_that_lies_and_no_other() {
    let sandbox = words();
    sandbox.output(&format!("{SOLVE} --journal journal"));
    sandbox.write("moved/list.txt", sandbox.read("words.txt"));
    sandbox.write("moved/copy.yaml", "title: Moved\npuzzle:\n  kind: wordle # the same\n  answers: list.txt");
    sandbox.output("solve moved/copy.yaml --minimize mean --journal journal");

    let refusal = |arguments: &str| {
        let ran = sandbox.run(&format!("solve {arguments} --journal journal"));
        assert_eq!(ran.status, 2, "{arguments}");
        ran.stderr
    };
    assert!(refusal("words.yaml --minimize worst").contains("is for `--minimize mean`"));
    assert!(refusal("words.yaml --minimize mean --limit 5").contains("is for the limit 6, not 5"));
    sandbox.write("words.txt", sandbox.read("words.txt").replacen('a', "z", 1));
    assert!(refusal("words.yaml --minimize mean").contains("is for another puzzle"));
    assert!(
        sandbox.run("solve words.yaml --journal words.txt").stderr.contains("cannot write in the journal")
    );
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_proof_under_gnu_parallel_survives_a_killed_shard() {
    let sandbox = words();
    // The third shard cannot end, as nothing reads its output.
    assert!(Command::new("mkfifo").arg(sandbox.path("out3")).status().unwrap().success());
    let shard = format!(
        "echo $$ > pid{{}}; exec {} {SOLVE} --threads 1 --journal journal --shard {{}}/4 -o out{{}}",
        env!("CARGO_BIN_EXE_oddball")
    );
    let mut parallel = Command::new("parallel");
    parallel.args(["--will-cite", "-j4", &shard, ":::", "1", "2", "3", "4"]).current_dir(sandbox.path(""));
    let parallel = parallel.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let pid = || fs::read_to_string(sandbox.path("pid3")).ok().filter(|pid| pid.ends_with('\n'));
    for _ in (0..60_000).take_while(|_| pid().is_none() || records(&sandbox).is_empty()) {
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(
        Command::new("sh").args(["-c", &format!("kill -9 {}", pid().unwrap())]).status().unwrap().success()
    );
    // GNU parallel exits with the number of jobs that failed.
    let ended = parallel.wait_with_output().unwrap();
    assert_eq!(
        (ended.status.code(), String::from_utf8(ended.stdout).unwrap().matches("best-found").count()),
        (Some(1), 3)
    );

    let finished = sandbox.run(&format!("{SOLVE} --journal journal")).json();
    assert_eq!(verdict(&finished), verdict(&sandbox.run(SOLVE).json()));
    assert_eq!(finished["status"], "optimal");
}
