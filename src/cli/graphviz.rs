//! Has Graphviz lay out a graph. `graphviz_rust::exec` is no use here: it drops warnings, and needs a
//! temporary folder.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::thread;

use oddball::Error;
use oddball::front::diagnostic::io_reason;
use oddball::front::text::printable;

use super::output::{misuse, remark};

/// `format` is as `dot -T` takes it.
pub fn run(graph: &str, format: &str) -> Result<Vec<u8>, Error> {
    let failed = |why: &str| {
        misuse(
            format!("Graphviz failed: {}", printable(why.trim())),
            "fold the tree with `--depth`, or leave out `--engine dot`",
        )
    };
    let mut dot = Command::new("dot");
    dot.arg(format!("-T{format}")).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let output = dot.spawn().and_then(|mut dot| {
        let input = dot.stdin.take();
        // If `dot` stops reading, its status says why.
        thread::scope(|scope| {
            scope.spawn(|| input.map(|mut input| input.write_all(graph.as_bytes())));
            dot.wait_with_output()
        })
    });
    let output = output.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => misuse(
            "Graphviz's `dot` is not installed",
            "install it (`apt install graphviz`, `brew install graphviz`, or see graphviz.org/download), \
             or leave out `--engine dot`",
        ),
        _ => failed(&io_reason(&error)),
    })?;
    let said = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        return Err(failed(&format!("{said} ({})", output.status)));
    }
    said.lines()
        .filter(|line| !line.trim().is_empty())
        .for_each(|line| remark(&format!("Graphviz: {}\n", printable(line))));
    Ok(output.stdout)
}
