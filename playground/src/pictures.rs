//! Everything that the page shows of a strategy, or offers to download.

use oddball::front::Language;
use oddball::{Code, Diagnostic, Direction, Error, Format, Program, RenderOptions};
use serde::Deserialize;
use serde_json::{Value, json};

/// What fits both A4 and US Letter inside a browser's margins, with small text at 7 points.
const SHEET: (f64, f64) = (880.0, 1200.0);
const MOST_PRINTED: usize = 20_000;

#[derive(Deserialize)]
pub struct Picture {
    format: Output,
    #[serde(default)]
    down: bool,
    #[serde(default)]
    bare: bool,
    #[serde(default)]
    blank: bool,
    /// Folds the tree at the greatest depth that leaves at most this many boxes.
    boxes: Option<usize>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Output {
    Svg,
    /// A list of SVGs, each for a sheet of paper.
    Pages,
    Html,
    Markdown,
    Mermaid,
    Dot,
    Yaml,
    Python,
    Js,
    C,
    Rust,
}

impl Picture {
    pub fn draw(&self, program: &Program) -> Result<Value, Error> {
        let whole = |text: String| json!({"text": text, "folded": null});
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
        if let Output::Pages = self.format {
            let view = program.view(&options)?;
            if view.items.len() > MOST_PRINTED {
                let what = "the tree has more than 20,000 boxes, which is too many to print";
                return Err(Diagnostic::too_large(what, "download the picture or the key").into());
            }
            let pages = oddball::front::pages(&view, SHEET).into_iter().map(|page| page.markup);
            return Ok(json!({"text": "", "folded": null, "pages": pages.collect::<Value>()}));
        }
        let Some((draw, boxes)) = oddball::front::drawer(format).zip(self.boxes) else {
            return program.render(&options).map(whole);
        };
        let view = program.view(&options)?;
        // The items come level by level, so the first that is too many shows where to fold.
        let Some(depth) = view.items.get(boxes).map(|excess| excess.depth.saturating_sub(1).max(1)) else {
            return Ok(whole(draw(&view)));
        };
        let deeper = view.items.partition_point(|item| item.depth <= depth + 1);
        options.depth = Some(depth);
        Ok(json!({"text": draw(&program.view(&options)?), "folded": {"depth": depth, "deeper": deeper}}))
    }
}
