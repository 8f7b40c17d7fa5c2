//! Everything that the page shows of a strategy, or offers to download.

use oddball::front::{Language, View};
use oddball::{Code, Diagnostic, Direction, Error, Format, Program, RenderOptions};
use serde::Deserialize;
use serde_json::{Value, json};

/// What fits both A4 and US Letter inside a browser's margins, with small text at 7 points.
const SHEET: (f64, f64) = (880.0, 1200.0);
const MOST_PRINTED: usize = 20_000;
const MOST_ARGUED: usize = 300;

#[derive(Deserialize)]
pub struct Picture {
    format: Output,
    #[serde(default)]
    down: bool,
    #[serde(default)]
    bare: bool,
    #[serde(default)]
    blank: bool,
    #[serde(default)]
    confirm: usize,
    /// Folds the tree at the greatest depth that leaves at most this many boxes.
    boxes: Option<usize>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Output {
    Svg,
    /// A list of SVGs, each for a sheet of paper.
    Pages,
    Html,
    Markdown,
    Mermaid,
    Dot,
    Tikz,
    Couplets,
    CoupletsHtml,
    Keybase,
    Matrix,
    Yaml,
    Python,
    Js,
    C,
    Rust,
}

impl Picture {
    pub fn draw(&self, program: &Program) -> Result<Value, Error> {
        let code = |language| {
            let refusal = || Diagnostic::new(Code::Unfinished, "only a proved strategy is compiled to code");
            Ok(whole(program.code(language)?.ok_or_else(refusal)?))
        };
        let format = match self.format {
            Output::Svg | Output::Pages => Format::Svg,
            Output::Html => Format::Html,
            Output::Markdown => Format::Markdown,
            Output::Mermaid => Format::Mermaid,
            Output::Dot => Format::Dot,
            Output::Tikz => Format::Tikz,
            Output::Couplets => Format::Couplets,
            Output::CoupletsHtml => Format::CoupletsHtml,
            Output::Keybase => Format::KeyBase,
            Output::Matrix => Format::Matrix,
            Output::Yaml => return program.to_yaml("").map(whole),
            Output::Python => return code(Language::Python),
            Output::Js => return code(Language::JavaScript),
            Output::C => return code(Language::C),
            Output::Rust => return code(Language::Rust),
        };
        let direction = if self.down { Direction::Down } else { Direction::Right };
        let mut options = RenderOptions::default();
        options.format = format;
        options.direction = direction;
        options.bare = self.bare;
        options.blank = self.blank;
        options.confirm = self.confirm;
        if let Output::Pages = self.format {
            let view = program.view(&options)?;
            if view.items.len() > MOST_PRINTED {
                let what = "the tree has more than 20,000 boxes, which is too many to print";
                return Err(Diagnostic::too_large(what, "download the picture or the key").into());
            }
            let pages = oddball::front::pages(&view, SHEET).into_iter().map(|page| page.markup);
            return Ok(json!({"text": "", "folded": null, "pages": pages.collect::<Value>()}));
        }
        match oddball::front::drawer(format).zip(self.boxes) {
            Some((draw, boxes)) => folded(program, options, draw, boxes),
            None => program.render(&options).map(whole),
        }
    }
}

fn whole(text: String) -> Value {
    json!({"text": text, "folded": null})
}

fn folded(
    program: &Program,
    mut options: RenderOptions,
    draw: fn(&View) -> String,
    boxes: usize,
) -> Result<Value, Error> {
    let view = program.view(&options)?;
    // The items come level by level, so the first that is too many shows where to fold.
    let Some(depth) = view.items.get(boxes).map(|excess| excess.depth.saturating_sub(1).max(1)) else {
        return Ok(whole(draw(&view)));
    };
    let deeper = view.items.partition_point(|item| item.depth <= depth + 1);
    options.depth = Some(depth);
    Ok(json!({"text": draw(&program.view(&options)?), "folded": {"depth": depth, "deeper": deeper}}))
}

/// The picture of a certificate.
pub fn argument(program: &Program, certificate: &str) -> Result<Value, Error> {
    let mut options = RenderOptions::default();
    (options.format, options.certificate) = (Format::Svg, Some(certificate.to_owned()));
    folded(program, options, |view| oddball::front::drawing(view).markup, MOST_ARGUED)
}

pub fn couplets(program: &Program, confirm: usize) -> Result<Value, Error> {
    let mut options = RenderOptions::default();
    options.confirm = confirm;
    Ok(program.couplets(&options)?.json())
}
