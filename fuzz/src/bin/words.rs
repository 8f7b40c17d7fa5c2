//! Word lists, with or without frequencies.
#![no_main]

libfuzzer_sys::fuzz_target!(|list: &[u8]| {
    oddball_fuzz::exercise(
        "puzzle: {kind: wordle, answers: list}\nlimit: none\nstrategy: rule entropy",
        list,
    );
});
