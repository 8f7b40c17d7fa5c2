//! Spreadsheets. The first byte chooses the settings.
#![no_main]

const SETTINGS: [&str; 3] = ["", ", weight: chance", ", either: /, blank: any"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, table @ ..] = bytes else { return };
    let settings = SETTINGS[usize::from(*choice) % SETTINGS.len()];
    let text = format!("puzzle: {{kind: table, file: t.csv, ties: group{settings}}}\nstrategy: rule entropy");
    oddball_fuzz::exercise(&text, table);
});
