//! A `forest` picture for LaTeX.

use std::fmt::Write;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;

use super::Direction;
use super::boxes::content;
use super::layout::Layout;
use super::look::{HIGHLIGHT, Look};
use super::packing::packed;
use super::typeset::{SMALL, width, wrap};
use super::view::{Item, View, preorder};

/// Within a document `\@nodocument` is `\relax`, and the file then skips its own preamble.
const OPENING: &str = r"% Compile this by itself, or \input it in a document that has \usepackage{forest}.
% Letters beyond Latin and Greek need LuaLaTeX or XeLaTeX, and a font that has them.
\expandafter\ifx\csname @nodocument\endcsname\relax\else
\documentclass[border=8pt]{standalone}
\usepackage{forest}
\def\oddballend{\end{document}}
\begin{document}
\fi
";

/// TeX has no length above 16,383 points, and little memory.
pub fn check_size(view: &View) -> Result<(), Diagnostic> {
    let items = packed(view);
    let is_small = |layout: Layout| layout.width.max(layout.height) <= 14_000.0;
    if items.len() <= 500
        && items.iter().all(|item| item.depth <= 40)
        && is_small(Layout::of(&items, view.direction))
    {
        return Ok(());
    }
    let what = "the picture is too large for LaTeX: at most 500 boxes, 40 levels and 14,000 pixels a side";
    Err(Diagnostic::too_large(what, "draw one branch with `--from`, or fold the tree with `--depth`"))
}

pub fn draw(view: &View) -> String {
    let (items, down) = (packed(view), view.direction == Direction::Down);
    let growth = match down {
        true => {
            r"parent anchor=south, child anchor=north, anchor=north, s sep=6pt, l sep=16pt,
    edge path={\noexpand\path[\forestoption{edge}] (!u.parent anchor) -- +(0,-8pt) -| (.child anchor);}"
        }
        false => {
            r"grow'=east, parent anchor=east, child anchor=west, anchor=west, s sep=4pt, tier/.option=level,
    edge path={\noexpand\path[\forestoption{edge}] (!u.parent anchor) -- +(8pt,0) |- (.child anchor)\forestoption{edge label};}"
        }
    };
    let mut out = format!(
        "{OPENING}\\begin{{forest}}\n  for tree={{draw, rounded corners=2pt, align=center, font=\\sffamily\\small, inner ysep=1pt, edge={{gray}},\n    {growth}}},"
    );
    let mut open = 0;
    for item in preorder(&items) {
        out += &"]".repeat(open - item.depth as usize);
        open = item.depth as usize + 1;
        let _ = write!(out, "\n{}[{}", "  ".repeat(open), node(item, &items[item.children.clone()], down));
    }
    out += &"]".repeat(open);
    let caption = view.shown_caption();
    if !caption.title.is_empty() {
        let lines = caption
            .lines
            .iter()
            .flat_map(|line| wrap(line, SMALL, 720.0, 4))
            .map(|line| format!("\\\\\\relax {}", escape(&line)));
        let _ = write!(
            out,
            "\n  \\node[above right, align=left, font=\\sffamily\\footnotesize, yshift=6pt] at (current bounding box.north west)\n    {{{{\\large\\bfseries {}}}{}}};",
            escape(&caption.title),
            lines.format("")
        );
    }
    out + "\n\\end{forest}%\n\\csname oddballend\\endcsname\n"
}

/// What a box holds, and its options.
fn node(item: &Item, children: &[Item], down: bool) -> String {
    let content = content(item, down);
    let small = |text: String| format!("{{\\scriptsize {text}}}");
    let outcome = || wrap(&item.outcome, SMALL, 190.0, 40).into_iter().map(|line| escape(&line));
    let above =
        outcome().filter(|line| down && !line.is_empty()).map(|line| small(format!("\\itshape {line}")));
    let lines = content.lines.iter().map(|line| match line.class {
        "label" => format!("{{{}}}", escape(&line.text)),
        _ => small(escape(&line.text)),
    });
    let rows = item.entries.chunks(content.table.columns.max(1)).map(|row| {
        let entries = row.iter().map(|entry| {
            let weight = if entry.lit { "\\bfseries " } else { "" };
            format!("{{{weight}\\textcolor{{gray}}{{{}}} {}}}", escape(&entry.key), escape(&entry.text))
        });
        small(entries.collect_vec().join("\\quad "))
    });
    let (fill, stroke) = item.paint().light;
    let stroke = if item.lit { HIGHLIGHT } else { stroke };
    let mut options = vec![format!("node options={{fill={}, draw={}}}", colour(fill), colour(stroke))];
    options.extend(item.lit.then(|| "very thick".to_owned()));
    options.extend(matches!(item.look, Look::Gap | Look::Reference).then(|| "dashed".to_owned()));
    options.extend(
        (item.entered && item.depth > 0).then(|| format!("edge={{draw={}, very thick}}", colour(HIGHLIGHT))),
    );
    if !down && item.depth > 0 {
        let label = outcome().join("\\\\\\relax ");
        options.push(format!("edge label={{node[above left, align=right, inner ysep=1pt, text=black, font=\\sffamily\\scriptsize]{{{label}}}}}"));
    }
    let widest = children.iter().map(|child| width(&child.outcome, SMALL).min(190.0)).reduce(f64::max);
    options
        .extend(widest.filter(|_| !down).map(|widest| format!("l sep={}pt", (0.6 * widest).ceil() + 18.0)));
    format!("{{{}}}, {}", above.chain(lines).chain(rows).join("\\\\"), options.join(", "))
}

/// From `#rrggbb`.
fn colour(hex: &str) -> String {
    let channel = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap_or(0);
    format!("{{rgb,255:red,{};green,{};blue,{}}}", channel(1), channel(3), channel(5))
}

/// Users' text inside LaTeX, with no package beyond its kernel.
fn escape(text: &str) -> String {
    const SIGNS: &str = "✓✗≤≥≠−±∞↑↓←→↖↗↘↙<>|\\{}αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ";
    const NAMES: &str = "surd times leq geq neq mathord- pm infty uparrow downarrow leftarrow rightarrow nwarrow nearrow \
        searrow swarrow mathord< mathord> vert backslash lbrace rbrace alpha beta gamma delta epsilon zeta eta theta iota \
        kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega";
    let spelt = |c: char| match (c, SIGNS.chars().zip(NAMES.split(' ')).find(|sign| sign.0 == c)) {
        (_, Some((_, name))) => format!("$\\{name}$"),
        ('$' | '&' | '%' | '_', _) => format!("\\{c}"),
        // `forest` would take a `#` for a parameter, and the others could join into another sign.
        ('#' | '^' | '~' | '"' | '`', _) => format!("{{\\ttfamily\\char{}}}", u32::from(c)),
        ('-' | '\'', _) => format!("{c}\\kern0pt{{}}"),
        // It stands for a control character, and pdfLaTeX has no such sign.
        (char::REPLACEMENT_CHARACTER, _) => "?".into(),
        _ => c.into(),
    };
    text.chars().map(spelt).collect()
}
