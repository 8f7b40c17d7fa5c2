//! Imported flowcharts and keys: whatever is accepted must give a valid file.
#![no_main]

use oddball::Program;
use oddball::front::source::Source;

const PUZZLES: [&str; 3] = [
    "puzzle: {kind: table, csv: \"n,a,v\\nx,yes,1\\ny,no,2\\nz,no,3\", readings: [v], prompts: {a: P}}\nstrategy: todo",
    "puzzle: {kind: weighing, balls: 3}\nstrategy: todo",
    "puzzle: {kind: hurkle, size: 2}\nstrategy: todo",
];

libfuzzer_sys::fuzz_target!(|chart: &[u8]| {
    if let Ok((written, _)) = Program::import_alone(&Source::decode("chart", chart), None) {
        assert!(oddball_fuzz::load(&written, b"").is_some(), "{written}");
    }
    for puzzle in PUZZLES {
        match oddball_fuzz::load(puzzle, b"").unwrap().import("chart", chart, ".") {
            Ok((written, _)) => assert!(oddball_fuzz::load(&written, b"").is_some(), "{written}"),
            Err(error) => assert!(error.diagnostics().iter().all(|error| error.file() != Some("the result"))),
        }
    }
});
