//! `oddball render`.

use std::io;
use std::path::PathBuf;

use clap::ValueEnum;
use graphviz_rust::cmd;

use super::input::{self, Overrides};
use super::output::{Destination, misuse, remark};
use super::watch::watch;
use super::{Exit, ExitStatus};
use crate::diagnostic::Error;
use crate::render::{Format, RenderOptions};
use crate::source::ReadFile;

/// Draw a strategy, with its faults marked
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball render twelve-balls.yaml -o tree.svg\n  oddball render hurkle.yaml --depth 2 --case 5,13"
)]
pub struct Render {
    /// The strategy file
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// By default taken from the end of OUT's name, and otherwise `text`
    #[arg(long)]
    format: Option<Picture>,
    /// What lays out an SVG; PNG and PDF always need `dot`
    #[arg(long, default_value = "builtin")]
    engine: Engine,
    /// Fold whatever lies below this many questions
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Highlight the path of this case
    #[arg(long, allow_hyphen_values = true)]
    case: Option<String>,
    /// Draw again whenever the file, or one that it names, changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Picture {
    #[value(alias = "txt")]
    Text,
    Svg,
    #[value(alias = "gv")]
    Dot,
    #[value(alias = "markdown")]
    Md,
    #[value(alias = "mmd")]
    Mermaid,
    #[value(alias = "htm")]
    Html,
    Png,
    Pdf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Engine {
    /// Needs no other program
    Builtin,
    /// Graphviz, which must be installed
    Dot,
}

impl Render {
    pub fn run(self) -> Exit {
        if self.watch {
            watch(|| vec![self.file.clone()], |read| self.once(read))
        } else {
            self.once(&input::read)
        }
    }

    fn once(&self, read: &ReadFile) -> Exit {
        let by_name = picture_named_by(&self.destination);
        let by_engine = if self.engine == Engine::Dot { Picture::Svg } else { Picture::Text };
        let (format, graphviz) = match self.format.or(by_name).unwrap_or(by_engine) {
            Picture::Text => (Format::Text, None),
            Picture::Dot => (Format::Dot, None),
            Picture::Html => (Format::Html, None),
            Picture::Md => (Format::Markdown, None),
            Picture::Mermaid => (Format::Mermaid, None),
            Picture::Svg if self.engine == Engine::Builtin => (Format::Svg, None),
            Picture::Svg => (Format::Dot, Some(cmd::Format::Svg)),
            Picture::Png => (Format::Dot, Some(cmd::Format::Png)),
            Picture::Pdf => (Format::Dot, Some(cmd::Format::Pdf)),
        };
        let options =
            RenderOptions { format, depth: self.depth, case: self.case.clone(), ..RenderOptions::default() };
        let program =
            self.destination.sparing(None, read, |read| self.overrides.loader(read).load(&self.file))?;
        let text = program.render(&options)?;
        self.destination.write(match graphviz {
            Some(format) => run_graphviz(text, format)?,
            None => text.into_bytes(),
        })?;
        Ok(ExitStatus::Success)
    }
}

fn picture_named_by(destination: &Destination) -> Option<Picture> {
    Picture::from_str(&destination.extension()?, true).ok()
}

/// For a command that draws nothing, whatever OUT is called.
pub fn remark_if_named_as_a_picture(destination: &Destination) {
    if picture_named_by(destination).is_some_and(|picture| picture != Picture::Text) {
        remark("note: that file holds the strategy as data, not as a picture; `oddball render` draws it\n");
    }
}

fn run_graphviz(graph: String, format: cmd::Format) -> Result<Vec<u8>, Error> {
    graphviz_rust::exec_dot(graph, vec![format.into()]).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => misuse(
            "Graphviz's `dot` is not installed",
            "install it (`apt install graphviz`, `brew install graphviz`, or see graphviz.org/download), \
             or write an SVG without `--engine dot`",
        ),
        _ => misuse(
            format!("Graphviz failed: {error}"),
            "fold the tree with `--depth`, or write an SVG without `--engine dot`",
        ),
    })
}
