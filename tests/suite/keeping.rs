//! A search loses nothing: not an edit made meanwhile, not a better tree, and not its own result.
#![cfg(unix)]

use std::fs;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use crate::support::{Sandbox, files_under};

/// A tree is there at once, but no proof that it is the best.
const ENDLESS: &str = "puzzle:
  kind: custom
  hidden: {x: 1..100}
  questions:
    q: {with: {a: 1..100}, outcome: x * a % 101 < 9}
";

/// A search that has read its files and is under way.
struct Running(Child);

impl Running {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut command =
            sandbox.command(&format!("solve {arguments} --minimize mean --threads 1 --journal journal"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while !sandbox.path("journal/oddball-journal").exists() {
            assert!(child.try_wait().unwrap().is_none(), "{:?}", child.wait_with_output());
            std::thread::sleep(Duration::from_millis(2));
        }
        Self(child)
    }

    fn stop(self, signal: &str) -> Output {
        let kill = format!("kill -{signal} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.0.wait_with_output().unwrap()
    }
}

fn endless() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.yaml", ENDLESS);
    sandbox
}

/// The file that a failed command says it has saved.
fn set_aside(output: &Output) -> String {
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{said}");
    said.split("is saved as `").nth(1).and_then(|rest| rest.split('`').next()).expect(&said).to_owned()
}

#[test]
fn a_signal_to_end_saves_the_best_tree() {
    for signal in ["TERM", "HUP"] {
        let sandbox = endless();
        let output = Running::start(&sandbox, "mine.yaml -o best.yaml").stop(signal);
        assert!(output.status.success() && output.stdout.starts_with(b"best-found"), "{output:?}");
        sandbox.output("check best.yaml");
    }
}

#[test]
fn an_edit_during_the_search_is_kept_and_so_is_the_result() {
    for out in ["mine.yaml", "other.yaml"] {
        let sandbox = endless();
        let running = Running::start(&sandbox, &format!("mine.yaml -o {out}"));
        let edited = format!("{ENDLESS}# an afterthought\n");
        sandbox.write(out, &edited);
        let aside = set_aside(&running.stop("TERM"));
        assert_eq!((sandbox.read(out), &aside), (edited, &out.replace(".yaml", ".new.yaml")));
        sandbox.output(&format!("check {aside}"));
    }
}

#[test]
fn a_result_is_not_given_out_for_a_puzzle_that_has_changed_since() {
    let sandbox = endless();
    sandbox.write("borrows.yaml", "puzzle: mine.yaml");
    let running = Running::start(&sandbox, "borrows.yaml -o best.yaml");
    sandbox.write("mine.yaml", ENDLESS.replace("< 9", "< 8"));
    assert_eq!(set_aside(&running.stop("TERM")), "best.new.yaml");
    assert!(!sandbox.path("best.yaml").exists());
}

#[test]
fn an_out_that_cannot_be_written_is_refused_before_the_search() {
    let sandbox = endless();
    for out in ["absent/best.yaml", "strategies", "new/", "mine.yaml/best.yaml"] {
        let ran = sandbox.run(&format!("solve mine.yaml --journal journal -o {out}"));
        assert!(ran.status == 2 && ran.stderr.contains("cannot write"), "{ran:?}");
        assert!(!sandbox.path("journal").exists());
    }
}

#[test]
fn a_result_outlives_the_place_that_it_was_meant_for() {
    let sandbox = endless();
    let running = Running::start(&sandbox, "mine.yaml -o best.yaml");
    fs::create_dir(sandbox.path("best.yaml")).unwrap();
    sandbox.output(&format!("check {}", set_aside(&running.stop("TERM"))));
}

#[test]
fn a_write_that_fails_leaves_every_link_to_the_file_whole() {
    let sandbox = Sandbox::new();
    for old in ["mine\n".to_owned(), "mine\n".repeat(100_000)] {
        sandbox.write("out/one", &old);
        let _ = fs::hard_link(sandbox.path("out/one"), sandbox.path("out/two"));
        let script = "ulimit -f 1; exec \"$0\" compile strategies/hurkle.yaml -o out/two";
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_oddball")]).current_dir(sandbox.path(""));
        assert_eq!(shell.output().unwrap().status.code(), Some(2));
        assert!(sandbox.read("out/one") == old && files_under(&sandbox.path("out")).len() == 2);
    }
}
