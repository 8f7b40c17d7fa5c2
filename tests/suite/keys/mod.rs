//! Identification keys: character matrices in, and couplets out and in again.

mod couplets;
mod formats;
mod herbarium;

use oddball::{Error, Loader, Program};

/// Loads a table with these settings, among some files.
fn load(settings: &str, strategy: &str, files: &[(&str, &str)]) -> Result<Program, Error> {
    let read = |path: &std::path::Path| {
        let file = files.iter().find(|(name, _)| path.ends_with(name));
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    };
    Loader::new(read).parse(&format!("puzzle: {{kind: table, {settings}}}\nstrategy: {strategy}\n"))
}

fn delta([specs, chars, items]: [&str; 3]) -> [(&'static str, &str); 3] {
    [("d/specs", specs), ("d/chars", chars), ("d/items", items)]
}
