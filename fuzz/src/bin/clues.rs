//! The language of clues.
#![no_main]

libfuzzer_sys::fuzz_target!(|clue: &str| {
    let categories = "{name: [Ann, Bo, A], price: [$4, $6.5, $8], pet: {old cat: 2, no: 1}}";
    let puzzle = format!(
        "kind: logic, order: price, categories: {categories}, clues: ['{}']",
        clue.replace('\'', "''")
    );
    oddball_fuzz::exercise(&format!("{{puzzle: {{{puzzle}}}, strategy: rule parts}}"), b"");
});
