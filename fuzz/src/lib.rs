//! What the targets share. Each feeds one of the readers, and any panic is a find.

use oddball::{Loader, Program, Verdict};

/// Loads `text`, with `other` as the contents of any file that it names.
pub fn load(text: &str, other: &[u8]) -> Option<Program> {
    Loader::new(|path| Ok(if path.ends_with("fuzz.yaml") { text.into() } else { other.into() }))
        .load("fuzz.yaml")
        .inspect_err(|error| assert!(!error.to_string().is_empty()))
        .ok()
}

/// Whatever loads can be checked, and what `compile` writes of a proof is a proof with the same figures.
pub fn exercise(text: &str, other: &[u8]) {
    let Some(program) = load(text, other) else { return };
    let report = program.check();
    assert!(!report.to_string().is_empty());
    if report.verdict() == Verdict::Proved {
        let written = program.to_yaml(".").unwrap();
        let again = load(&written, other).unwrap_or_else(|| panic!("unreadable:\n{written}")).check();
        assert_eq!((again.verdict(), again.total()), (Verdict::Proved, report.total()), "{written}");
    }
}
