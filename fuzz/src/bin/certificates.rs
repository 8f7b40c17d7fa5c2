//! Certificates: none may show more than is true.
#![no_main]

libfuzzer_sys::fuzz_target!(|steps: &str| {
    for (puzzle, least) in
        [("weighing, balls: 4", 3), ("weighing, balls: 3, odd: light, lies: 1", 3), ("hurkle, size: 4", 3)]
    {
        let program = oddball_fuzz::load(&format!("puzzle: {{kind: {puzzle}}}"), b"").unwrap();
        let text =
            format!("{{\"certificate\":1,\"objective\":\"worst\",\"at_least\":{}}}\n{steps}", least + 1);
        assert!(!program.certify("fuzz", &text, || false).is_ok_and(|certified| certified.holds()), "{text}");
        let _ = program.certify("fuzz", steps, || false).map_err(|error| error.to_string());
    }
});
