//! YAML, nodes, and the questions, outcomes and answers of the kinds. The first byte chooses the puzzle.
#![no_main]

const PUZZLES: [&str; 5] = [
    "weighing, balls: 12, spares: [S]",
    "weighing, balls: A-E, count: 2, odd: light",
    "hurkle, size: 7",
    "mastermind, pegs: 2, colors: 3",
    "wordle, answers: [light, might, night], guesses: [lemon], hard: true",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, rest @ ..] = bytes else { return };
    let puzzle = PUZZLES[usize::from(*choice) % PUZZLES.len()];
    oddball_fuzz::exercise(&format!("puzzle: {{kind: {puzzle}}}\n{}", String::from_utf8_lossy(rest)), b"");
});
