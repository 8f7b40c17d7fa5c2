//! Measurements: in a table's cells, in a tolerance, and in a strategy's terms. The first byte chooses which.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, rest @ ..] = bytes else { return };
    let text = String::from_utf8_lossy(rest);
    let quoted = format!("'{}'", text.replace('\'', "''"));
    let mut parts = ["a|1 V\nb|2..3\nc|> 4.5\nd|?", "0", "v", "'< 2'"];
    let place = usize::from(*choice) % parts.len();
    parts[place] = if place == 0 { &text } else { &quoted };
    let [rows, tolerance, question, outcome] = parts;
    let puzzle = format!(
        "kind: table, file: t, readings: v, unknown: '?', ties: group, tolerance: {{v: {tolerance}}}"
    );
    let branch = if place == 3 { format!("{outcome}: rule entropy, ") } else { String::new() };
    let strategy = if place < 2 {
        "rule entropy".into()
    } else {
        format!("{{ask: {question}, {branch}else: rule entropy}}")
    };
    oddball_fuzz::exercise(
        &format!("{{puzzle: {{{puzzle}}}, strategy: {strategy}}}"),
        format!("sep=|\nn|v\n{rows}").as_bytes(),
    );
});
