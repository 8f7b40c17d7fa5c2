//! Character matrices: NEXUS or SDD, or the three files of DELTA with a zero byte between them.
#![no_main]

use oddball::{Format, Loader, RenderOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parts: Vec<&[u8]> = bytes.split(|&byte| byte == 0).collect();
    let read = |path: &std::path::Path| {
        let place = ["specs", "chars", "items"].iter().position(|name| path.ends_with(name));
        Ok(parts.get(place.unwrap_or(0)).copied().unwrap_or_default().to_vec())
    };
    let file = if parts.len() > 1 { "items" } else { "matrix" };
    match Loader::new(read).parse(&format!("puzzle: {{kind: table, file: {file}}}\nstrategy: todo")) {
        Ok(program) => {
            let mut options = RenderOptions::default();
            options.format = Format::Matrix;
            assert!(!program.check().to_string().is_empty());
            assert!(program.render(&options).map_or(true, |page| page.contains("</html>")));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
