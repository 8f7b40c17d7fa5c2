//! `oddball render`.

use std::path::PathBuf;

use clap::ValueEnum;
#[cfg(feature = "print")]
use oddball::front::print;
use oddball::front::source::ReadFile;
use oddball::front::text::grouped;
use oddball::front::{Drawing, View, mermaid_excess};
use oddball::{Direction, Error, Format, RenderOptions};

use super::input::{self, Overrides};
use super::output::{Destination, misuse, remark};
use super::posed::is_stream;
use super::spreadsheet::TableFlags;
use super::watch::watch;
use super::{Exit, ExitStatus, graphviz};

/// Draw a strategy, with its faults marked
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball render twelve-balls.yaml -o tree.svg\n  oddball render hurkle.yaml --case 5,13 --paper slide -o hunt.pdf"
)]
pub struct Render {
    /// The strategy file; for `--format matrix`, a table will do
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// By default taken from the end of OUT's name, and otherwise `text`
    #[arg(long)]
    format: Option<Picture>,
    /// What lays out an SVG, PNG or PDF
    #[arg(long, default_value = "builtin")]
    engine: Engine,
    /// Which way the tree grows
    #[arg(long, default_value = "right", ignore_case = true)]
    direction: Way,
    /// Print a PDF on this paper, or as slides, on as many pages as it takes
    #[arg(long, ignore_case = true)]
    paper: Option<Paper>,
    /// Leave out the caption and the counts
    #[arg(long)]
    bare: bool,
    /// Leave out the answers, or with `=questions` those, to make a worksheet
    #[arg(long, value_name = "questions", value_parser = ["answers", "questions"], hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "answers")]
    blank: Option<String>,
    /// Fold whatever lies below this many questions
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Draw only what these outcomes lead to
    #[arg(long, value_name = "OUTCOME,...", allow_hyphen_values = true)]
    from: Option<String>,
    /// Highlight the path of this case
    #[arg(long, allow_hyphen_values = true)]
    case: Option<String>,
    /// Draw the argument of this certificate, in place of the strategy
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "case", "blank"])]
    certificate: Option<PathBuf>,
    /// Let each lead of a couplet add up to N characters that agree with it
    #[arg(long, value_name = "N")]
    confirm: Option<usize>,
    /// Draw again whenever the file, or one that it names, changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Picture {
    #[value(alias = "txt")]
    Text,
    Svg,
    #[value(alias = "gv")]
    Dot,
    /// A numbered key: Markdown, or by the end of OUT's name PDF
    #[value(alias = "markdown", alias = "key")]
    Md,
    #[value(alias = "mmd")]
    Mermaid,
    #[value(alias = "htm")]
    Html,
    #[value(alias = "tex")]
    Tikz,
    Png,
    Pdf,
    /// A key as floras print it: text, or by the end of OUT's name Markdown, HTML or PDF
    Couplets,
    /// That key as CSV
    Keybase,
    /// A page for identifying in any order
    Matrix,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Engine {
    /// Needs no other program
    Builtin,
    /// Graphviz, which must be installed
    Dot,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Way {
    Right,
    Down,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Paper {
    A4,
    A3,
    Letter,
    #[value(alias = "slides")]
    Slide,
}

#[cfg(feature = "print")]
impl Paper {
    /// In points.
    fn size(self) -> (f64, f64) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::A3 => (841.89, 1190.55),
            Self::Letter => (612.0, 792.0),
            Self::Slide => (960.0, 540.0),
        }
    }
}

impl Render {
    pub fn run(self) -> Exit {
        if self.watch {
            watch(|| vec![self.file.clone()], |read| self.once(read))
        } else {
            self.once(&input::read)
        }
    }

    pub fn once(&self, read: &ReadFile) -> Exit {
        let picture = self.picture()?;
        let by_graphviz = match picture {
            Picture::Svg => Some("svg").filter(|_| self.engine == Engine::Dot),
            Picture::Png => Some("png").filter(|_| !self.prints()),
            Picture::Pdf => Some("pdf").filter(|_| !self.prints()),
            _ => None,
        };
        let format = match picture {
            _ if by_graphviz.is_some() => Format::Dot,
            Picture::Text => Format::Text,
            Picture::Dot => Format::Dot,
            Picture::Html => Format::Html,
            Picture::Tikz => Format::Tikz,
            Picture::Md => Format::Markdown,
            Picture::Mermaid => Format::Mermaid,
            Picture::Svg | Picture::Png | Picture::Pdf => Format::Svg,
            Picture::Couplets => match self.medium() {
                Some(Picture::Md) => Format::CoupletsMarkdown,
                Some(Picture::Html) => Format::CoupletsHtml,
                _ => Format::Couplets,
            },
            Picture::Keybase => Format::KeyBase,
            Picture::Matrix => Format::Matrix,
        };
        let direction = if self.direction == Way::Down { Direction::Down } else { Direction::Right };
        let Self { depth, bare, .. } = *self;
        let mut options = RenderOptions::default();
        options.format = format;
        options.depth = depth;
        options.case = self.case.clone();
        options.from = self.from.clone();
        if self.certificate.as_ref().is_some_and(|certificate| self.destination.is(certificate)) {
            return Err(misuse("this would overwrite the certificate", "give `-o` another name"));
        }
        options.certificate = self.certificate.as_deref().map(super::certify::read).transpose()?;
        options.direction = direction;
        options.bare = bare;
        options.blank = self.blank.as_deref() == Some("answers");
        options.blank_questions = self.blank.as_deref() == Some("questions");
        options.confirm = self.confirm.unwrap_or(0);
        let (program, out) = self.destination.reserve(None, read, |read| match picture {
            Picture::Matrix if is_stream(&self.file) => {
                self.overrides.loader(read).without_strategy().load(&self.file)
            }
            Picture::Matrix => {
                TableFlags::default()
                    .open(&self.file, &self.overrides, read, &|| false, |loader| loader.without_strategy())
            }
            _ => self.overrides.loader(read).load(&self.file),
        })?;
        out.write(match (by_graphviz, picture) {
            (Some(format), _) => graphviz::run(&program.render(&options)?, format)?,
            (_, Picture::Svg | Picture::Png | Picture::Pdf) => {
                self.draw(&program.view(&options)?, picture)?
            }
            #[cfg(feature = "print")]
            (_, Picture::Couplets) if self.medium() == Some(Picture::Pdf) => {
                print::key_on_paper(&program.couplets(&options)?, self.paper.unwrap_or(Paper::A4).size())?
            }
            #[cfg(feature = "print")]
            (_, Picture::Md) if self.medium() == Some(Picture::Pdf) => {
                print::steps_on_paper(&program.view(&options)?, self.paper.unwrap_or(Paper::A4).size())?
            }
            (_, Picture::Mermaid) => {
                let chart = program.render(&options)?;
                if let Some(excess) = mermaid_excess(&chart) {
                    remark(&format!("note: {excess}; fold it with `--depth`, or write an SVG\n"));
                }
                chart.into_bytes()
            }
            _ => program.render(&options)?.into_bytes(),
        })?;
        Ok(ExitStatus::Success)
    }

    /// Whether oddball makes a PNG or PDF itself.
    fn prints(&self) -> bool {
        cfg!(feature = "print") && self.engine == Engine::Builtin
    }

    /// What keys are written on.
    fn medium(&self) -> Option<Picture> {
        picture_named_by(&self.destination).or(self.paper.map(|_| Picture::Pdf))
    }

    /// What to make, if the flags agree on it.
    fn picture(&self) -> Result<Picture, Error> {
        let by_flags = match (self.paper, self.engine) {
            (Some(_), _) => Picture::Pdf,
            (_, Engine::Dot) => Picture::Svg,
            _ => Picture::Text,
        };
        let picture = match self.format.or(picture_named_by(&self.destination)) {
            None if self.destination.extension().is_some() => {
                let hint =
                    "end it in .svg, .png, .pdf, .tex, .html, .md, .mmd, .dot or .txt, or add `--format`";
                return Err(misuse("the end of that file's name is no format that is drawn", hint));
            }
            picture => picture.unwrap_or(by_flags),
        };
        let is_key = matches!(picture, Picture::Couplets | Picture::Keybase);
        let medium = match (picture, self.medium()) {
            (Picture::Couplets, medium) => medium.unwrap_or(Picture::Text),
            (Picture::Md, Some(Picture::Pdf)) => Picture::Pdf,
            _ => picture,
        };
        let (message, hint) = match (medium, self.paper) {
            _ if self.confirm.is_some() && !is_key => {
                ("`--confirm` is for couplets", "add `--format couplets`")
            }
            (Picture::Svg | Picture::Png | Picture::Dot | Picture::Mermaid | Picture::Tikz, _) if is_key => {
                ("couplets are not written in that format", "end the name in .txt, .md, .html or .pdf")
            }
            (Picture::Pdf, _) if picture != Picture::Pdf && !self.prints() => (
                "a key needs oddball's own PDF",
                "leave out `--engine dot`, and use a build with the default feature `print`",
            ),
            (Picture::Pdf, Some(_)) if !self.prints() => (
                "`--paper` needs oddball's own PDF",
                "leave out `--engine dot`, and use a build with the default feature `print`",
            ),
            (_, Some(_)) if medium != Picture::Pdf => ("`--paper` is for PDF", "write `-o tree.pdf`"),
            (Picture::Html, _) if !is_key && (self.blank.is_some() || self.bare) => {
                ("the page for a browser cannot be `--blank` or `--bare`", "write an SVG, PNG or PDF")
            }
            _ => return Ok(picture),
        };
        Err(misuse(message, hint))
    }

    fn draw(&self, view: &View, picture: Picture) -> Result<Vec<u8>, Error> {
        #[cfg(feature = "print")]
        if picture != Picture::Svg {
            print::check_size(view)?;
            match self.paper {
                Some(Paper::Slide) => return Ok(print::on_slides(view)?),
                Some(paper) => return Ok(print::on_paper(view, paper.size())?),
                None => {}
            }
        }
        let drawing = oddball::front::drawing(view);
        let (width, height) = (drawing.width, drawing.height);
        let bytes = encode(drawing, picture, &view.caption.title)?;
        // It would not be legible on a sheet of A3.
        if width.max(height) > 2000.0 || width.min(height) > 1450.0 {
            let (width, height) = (grouped(width), grouped(height));
            remark(&format!(
                "note: the picture is {width} by {height} pixels; `--paper a4` or `--paper slide` puts it on pages, \
                 `--from` draws one branch, and `--depth` folds it\n"
            ));
        }
        Ok(bytes)
    }
}

/// A drawing as the bytes of a file.
#[cfg_attr(not(feature = "print"), expect(unused_variables))]
pub fn encode(drawing: Drawing, picture: Picture, title: &str) -> Result<Vec<u8>, Error> {
    match picture {
        Picture::Svg => Ok(drawing.markup.into_bytes()),
        #[cfg(feature = "print")]
        Picture::Png => Ok(print::png(&drawing)?),
        #[cfg(feature = "print")]
        Picture::Pdf => Ok(print::pdf(drawing, title)?),
        _ => Err(misuse("this build draws that only as SVG", "give `-o` a name that ends in `.svg`")),
    }
}

pub fn picture_named_by(destination: &Destination) -> Option<Picture> {
    Picture::from_str(&destination.extension()?, true).ok()
}

/// The format for a drawing of `what`, which is no tree.
pub fn picture_of(what: &str, destination: &Destination) -> Result<Picture, Error> {
    match (destination.extension(), picture_named_by(destination)) {
        (None, _) => Ok(Picture::Svg),
        (_, Some(format @ (Picture::Svg | Picture::Png | Picture::Pdf))) => Ok(format),
        _ => Err(misuse(
            format!("{what} is drawn as SVG, PNG or PDF"),
            "give `-o` a name that ends in `.svg`, `.png` or `.pdf`",
        )),
    }
}

/// For a command that draws nothing, whatever OUT is called.
pub fn remark_if_named_as_a_picture(destination: &Destination) {
    if picture_named_by(destination).is_some_and(|picture| picture != Picture::Text) {
        remark("note: that file holds the strategy as data, not as a picture; `oddball render` draws it\n");
    }
}
