//! Imported trees: whatever is accepted must give a valid file.
#![no_main]

libfuzzer_sys::fuzz_target!(|tree: &[u8]| {
    let puzzle = "puzzle: {kind: wordle, answers: [ab, ba, bb, cb], guesses: [cc]}";
    match oddball_fuzz::load(puzzle, b"").unwrap().import("tree", tree, ".") {
        Ok((written, _)) => assert!(oddball_fuzz::load(&written, b"").is_some(), "{written}"),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
