//! The SVG's picture as PNG and as PDF.

use krilla::Document;
use krilla::geom::{Size, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use oddball_base::diagnostic::{Code, Diagnostic};
use resvg::tiny_skia::{self, Color, Pixmap};

use super::couplets::{self, Key};
use super::drawing::Drawing;
use super::fonts::Fonts;
use super::pages::pages;
use super::slides::slides;
use super::{Direction, View};

/// Setting text is slow, at some thousands of boxes a second.
const MOST_ITEMS: usize = 20_000;
/// At four bytes each.
const MOST_PIXELS: f64 = (1 << 26) as f64;
/// The longest side of a page that PDF readers are sure to take, in points.
const LONGEST_SIDE: f64 = 14_400.0;
/// Points for one unit of the SVG: as a browser prints it, and the least at which its small text is 7 points.
const NATURAL: f64 = 0.75;
const LEGIBLE: f64 = 0.6;
/// With the picture's own margin, this makes 13 mm or more.
const BORDER: f64 = 20.0;

#[doc(hidden)]
pub fn png(drawing: &Drawing) -> Result<Vec<u8>, Diagnostic> {
    let area = drawing.width * drawing.height;
    // Twice the pixels are sharp on paper and on dense screens.
    let scale =
        [2.0, 1.0].into_iter().find(|scale| area * scale * scale <= MOST_PIXELS).ok_or_else(too_large)?;
    let mut pixels =
        Pixmap::new((drawing.width * scale) as u32, (drawing.height * scale) as u32).ok_or_else(too_large)?;
    pixels.fill(Color::WHITE);
    let scale = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
    let fonts = Fonts::for_drawings(std::slice::from_ref(drawing))?;
    resvg::render(&fonts.parse(drawing).map_err(failed)?, scale, &mut pixels.as_mut());
    pixels.encode_png().map_err(failed)
}

/// On one page that is as large as the picture.
pub fn pdf(drawing: Drawing, title: &str) -> Result<Vec<u8>, Diagnostic> {
    let scale = NATURAL.min(LONGEST_SIDE / drawing.width.max(drawing.height));
    let sheet = (drawing.width * scale, drawing.height * scale);
    bound((vec![drawing], sheet, scale), 0.0, title)
}

/// On sheets whose size is in points.
pub fn on_paper(view: &View, paper: (f64, f64)) -> Result<Vec<u8>, Diagnostic> {
    bound(best_way_round(view, paper), BORDER, &view.caption.title)
}

/// On upright sheets whose size is in points.
pub fn key_on_paper(key: &Key, sheet: (f64, f64)) -> Result<Vec<u8>, Diagnostic> {
    upright(|size| couplets::paper::pages(key, size), sheet, &key.caption.title)
}

/// The same for the numbered key.
pub fn steps_on_paper(view: &View, sheet: (f64, f64)) -> Result<Vec<u8>, Diagnostic> {
    upright(|size| super::sheet::pages(view, size), sheet, &view.caption.title)
}

fn upright(
    set: impl Fn((f64, f64)) -> Vec<Drawing>,
    sheet: (f64, f64),
    title: &str,
) -> Result<Vec<u8>, Diagnostic> {
    const SCALE: f64 = 0.66;
    const MOST_PAGES: usize = 500;
    let pages = set(((sheet.0 - 2.0 * BORDER) / SCALE, (sheet.1 - 2.0 * BORDER) / SCALE));
    if pages.len() > MOST_PAGES {
        return Err(Diagnostic::too_large("the key takes more than 500 pages", "write it as Markdown"));
    }
    bound((pages, sheet, SCALE), BORDER, title)
}

/// On pages of 13.33 by 7.5 inches.
pub fn on_slides(view: &View) -> Result<Vec<u8>, Diagnostic> {
    bound((slides(view), (960.0, 540.0), f64::INFINITY), 0.0, &view.caption.title)
}

/// The drawings, the size of a sheet, and the greatest scale.
type Pages = (Vec<Drawing>, (f64, f64), f64);

fn bound((drawings, sheet, scale): Pages, border: f64, title: &str) -> Result<Vec<u8>, Diagnostic> {
    let size = |(width, height): (f64, f64)| Size::from_wh(width as f32, height as f32).ok_or_else(too_large);
    let fonts = Fonts::for_drawings(&drawings)?;
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.to_owned()));
    for drawing in &drawings {
        let scale = scale.min(fitting(drawing, sheet, border));
        let mut page = document.start_page_with(PageSettings::new(size(sheet)?));
        let (tree, size) =
            (fonts.parse(drawing).map_err(failed)?, size((drawing.width * scale, drawing.height * scale))?);
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_translate(border as f32, border as f32));
        surface.draw_svg(&tree, size, SvgSettings::default());
        surface.pop();
    }
    document.finish().map_err(failed)
}

/// Upright or on its side, whichever takes fewer pages or else prints larger.
fn best_way_round(view: &View, (short, long): (f64, f64)) -> Pages {
    let sheets = if view.direction == Direction::Down {
        [(long, short), (short, long)]
    } else {
        [(short, long), (long, short)]
    };
    let [usual, other] = sheets.map(|sheet| {
        let room = |side: f64| (side - 2.0 * BORDER) / LEGIBLE;
        let drawings = pages(view, (room(sheet.0), room(sheet.1)));
        let scale = if let [only] = &drawings[..] { fitting(only, sheet, BORDER).min(1.0) } else { LEGIBLE };
        (drawings, sheet, scale)
    });
    if (other.0.len(), -other.2) < (usual.0.len(), -usual.2) { other } else { usual }
}

fn fitting(drawing: &Drawing, sheet: (f64, f64), border: f64) -> f64 {
    ((sheet.0 - 2.0 * border) / drawing.width).min((sheet.1 - 2.0 * border) / drawing.height)
}

/// Refuses a tree that would take too long to set.
pub fn check_size(view: &View) -> Result<(), Diagnostic> {
    if view.items.len() > MOST_ITEMS { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> Diagnostic {
    Diagnostic::too_large(
        "the picture is too large: a PNG or PDF has at most 20,000 boxes, and a PNG 2^26 pixels",
        "fold the tree with `--depth`, or write an SVG; below 20,000 boxes, `--paper a4` prints it on pages",
    )
}

fn failed(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::Io, format!("the picture could not be made: {error}")).hint("write an SVG")
}
