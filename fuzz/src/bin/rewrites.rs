//! The editing of a user's text by `solve`: the result must be proved for the same puzzle.
#![no_main]

use oddball::{Code, SolveOptions, Verdict};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(program) = oddball_fuzz::load(text, b"") else { return };
    let before = program.check();
    if before.cases() > 30 || before.verdict() == Verdict::Invalid {
        return;
    }
    let mut options = SolveOptions::default();
    options.threads = Some(1);
    match program.solve(&options, || false) {
        Ok(solution) => {
            let Some(written) = solution.yaml() else { return };
            let after =
                oddball_fuzz::load(written, b"").unwrap_or_else(|| panic!("unreadable:\n{written}")).check();
            assert_eq!((after.verdict(), after.cases()), (Verdict::Proved, before.cases()), "{written}");
        }
        Err(error) => assert_eq!(error.diagnostics()[0].code(), Code::TooLarge, "{error}"),
    }
});
