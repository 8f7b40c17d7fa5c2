//! Spreadsheets. The first byte chooses the settings.
#![no_main]

const SETTINGS: [&str; 6] = [
    "ties: group",
    "ties: group, weight: chance",
    "ties: group, either: /, blank: any",
    "ties: group, repair: cure, inapplicable: '-'",
    "repair: cure, repair cost: minutes",
    "odds: all",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, table @ ..] = bytes else { return };
    let settings = SETTINGS[usize::from(*choice) % SETTINGS.len()];
    let text = format!("puzzle: {{kind: table, file: t.csv, {settings}}}\nstrategy: rule entropy");
    oddball_fuzz::exercise(&text, table);
});
