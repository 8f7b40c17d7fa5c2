//! The expressions and terms of a custom puzzle. The first byte chooses where the text stands.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, rest @ ..] = bytes else { return };
    let quoted = format!("'{}'", String::from_utf8_lossy(rest).replace('\'', "''"));
    let mut parts = ["0..3", "x", "'[1, 2]'", "subsets(row)", "x in y", "q 1", "0"];
    let place = usize::from(*choice) % parts.len();
    parts[place] = &quoted;
    let [domain, answer, row, parameter, outcome, question, leaf] = parts;
    let puzzle = format!(
        "kind: custom, hidden: {{x: {domain}}}, answer: {answer}, let: {{row: {row}}}, \
         questions: {{q: {{with: {{y: {parameter}}}, outcome: {outcome}}}, all: {{outcome: x}}}}"
    );
    let last = if place == 6 { format!("0: {leaf}, ") } else { String::new() };
    let strategy = format!("{{ask: {question}, else: {{ask: all, {last}else: deduce}}}}");
    oddball_fuzz::exercise(&format!("{{puzzle: {{{puzzle}}}, strategy: {strategy}}}"), b"");
});
