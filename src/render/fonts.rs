//! The fonts of a PNG or PDF: oddball's own, and the machine's for the characters that those lack.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::text::some_of;
use resvg::usvg::fontdb::{Database, FaceInfo, ID, Source, Stretch, Style};
use resvg::usvg::{self, Font, FontFamily, FontResolver, Options, Tree};
use rustybuzz::{Direction, Face, GlyphBuffer, UnicodeBuffer};
use unicode_bidi::{BidiInfo, Level};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::drawing::Drawing;
use super::escape;

/// A character as a reader sees it, with its accents or the other parts of its emoji; and whether it is bold.
type Cluster = (String, bool);

pub struct Fonts {
    database: Arc<Database>,
    /// Regular and bold.
    ours: [ID; 2],
    /// For what our font of that weight lacks.
    fallbacks: BTreeMap<Cluster, ID>,
}

impl Fonts {
    /// Finds a font for every character of the drawings, or names those that have none.
    pub fn for_drawings(drawings: &[Drawing]) -> Result<Self, Diagnostic> {
        let mut database = Database::new();
        let ours = [dejavu::sans::regular(), dejavu::sans::bold()]
            .map(|font| database.load_font_source(Source::Binary(Arc::new(font)))[0]);
        let (mut fallbacks, mut missing) = (BTreeMap::new(), BTreeSet::new());
        for bold in [false, true] {
            let lines =
                drawings.iter().flat_map(|drawing| pieces(&drawing.markup)).filter_map(|(_, line)| line);
            let mut wanted = BTreeSet::new();
            for line in lines.filter(|line| line.has_class("title") == bold && !line.text.is_ascii()) {
                wanted.extend(line.text.graphemes(true).map(str::to_owned));
            }
            take_drawn(&database, ours[usize::from(bold)], &mut wanted);
            if !wanted.is_empty() && database.len() == ours.len() {
                database.load_system_fonts();
            }
            let region = region(&wanted);
            let faces = database.faces().filter(|face| !is_stand_in(face));
            for face in faces.sorted_by_key(|face| (!ours.contains(&face.id), unlikeness(face, bold, region)))
            {
                let drawn = take_drawn(&database, face.id, &mut wanted);
                fallbacks.extend(drawn.into_iter().map(|cluster| ((cluster, bold), face.id)));
            }
            missing.append(&mut wanted);
        }
        if missing.is_empty() {
            Ok(Self { database: Arc::new(database), ours, fallbacks })
        } else {
            Err(no_font(&missing))
        }
    }

    pub fn parse(&self, drawing: &Drawing) -> Result<Tree, usvg::Error> {
        let set = |(markup, line): (&str, Option<Line>)| {
            line.and_then(|line| self.in_runs(&line)).unwrap_or_else(|| markup.to_owned())
        };
        let select = |font: &Font, _: &mut Arc<Database>| {
            let is_named = |id: &ID| font.families().contains(&FontFamily::Named(family(*id)));
            let named = self.fallbacks.values().copied().dedup().find(is_named);
            Some(named.unwrap_or(self.ours[usize::from(font.weight() > 500)]))
        };
        let font_resolver =
            FontResolver { select_font: Box::new(select), select_fallback: Box::new(|_, _, _| None) };
        let options = Options { fontdb: Arc::clone(&self.database), font_resolver, ..Options::default() };
        Tree::from_str(&pieces(&drawing.markup).map(set).join(""), &options)
    }

    /// A line that needs a fallback, as one element for each run of one font. `usvg` can mix fonts only where
    /// they all make the same number of glyphs of the line, which one ligature or joined emoji upsets.
    fn in_runs(&self, line: &Line) -> Option<String> {
        let bold = line.has_class("title");
        let fallback = |cluster: &str| self.fallbacks.get(&(cluster.to_owned(), bold)).copied();
        if self.fallbacks.is_empty() || line.text.graphemes(true).all(|cluster| fallback(cluster).is_none()) {
            return None;
        }
        let bidi = BidiInfo::new(&line.text, Some(Level::ltr()));
        let paragraph = bidi.paragraphs.first()?;
        let (levels, stretches) = bidi.visual_runs(paragraph, paragraph.range.clone());
        let (mut runs, mut width) = (Vec::new(), 0.0);
        for stretch in stretches {
            let is_rtl = levels[stretch.start].is_rtl();
            let by_font = line.text[stretch].graphemes(true).chunk_by(|cluster| fallback(cluster));
            let mut in_order = by_font.into_iter().map(|(font, mut run)| (font, run.join(""))).collect_vec();
            if is_rtl {
                in_order.reverse();
            }
            for (font, text) in in_order {
                // `dx` moves what lies right of the first character, so that must be the leftmost. The other
                // marks keep spaces and punctuation at the ends of the run on their side.
                let text = if is_rtl { format!("\u{200e}\u{200f}{text}\u{200f}") } else { text };
                let font = font.unwrap_or(self.ours[usize::from(bold)]);
                let ems = with_face(&self.database, font, |face| advance(face, &text, is_rtl))?;
                runs.push((font, text, width));
                width += ems;
            }
        }
        let anchor = if line.has_class("end") {
            width
        } else if line.has_class("middle") {
            width / 2.0
        } else {
            0.0
        };
        let mut markup = String::new();
        for (font, text, start) in runs {
            let (attributes, shift, family, text) =
                (line.attributes, start - anchor, family(font), escape(&text));
            let _ = write!(
                markup,
                r#"<text {attributes} dx="{shift}em" style="text-anchor:start;font-family:'{family}'" xml:space="preserve">{text}</text>"#
            );
        }
        Some(markup)
    }
}

/// A `<text>` element.
struct Line<'a> {
    attributes: &'a str,
    text: String,
}

impl Line<'_> {
    /// The classes `title`, `middle` and `end` are what `svg.css` makes bold and anchors.
    fn has_class(&self, wanted: &str) -> bool {
        self.attributes.split(['"', ' ']).any(|word| word == wanted)
    }
}

/// The markup in parts, of which each line of text is one. It is our own, so a user's `<` is escaped.
fn pieces(markup: &str) -> impl Iterator<Item = (&str, Option<Line<'_>>)> {
    markup.split_inclusive("</text>").flat_map(|part| {
        let (before, element) = part.split_at(part.find("<text ").unwrap_or(part.len()));
        let inside =
            element.strip_prefix("<text ").and_then(|rest| rest.strip_suffix("</text>")?.split_once('>'));
        let line = inside.map(|(attributes, text)| Line {
            attributes,
            text: html_escape::decode_html_entities(text).into(),
        });
        [(before, None), (element, line)]
    })
}

/// The name by which the markup asks for just this face.
fn family(font: ID) -> String {
    format!("face {font}")
}

fn with_face<T>(database: &Database, font: ID, read: impl FnOnce(&Face) -> T) -> Option<T> {
    database.with_face_data(font, |data, index| Some(read(&Face::from_slice(data, index)?)))?
}

fn shape(face: &Face, text: &str, is_rtl: bool) -> GlyphBuffer {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(text);
    buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
    rustybuzz::shape(face, &[], buffer)
}

/// In ems.
fn advance(face: &Face, text: &str, is_rtl: bool) -> f64 {
    let units: f64 =
        shape(face, text, is_rtl).glyph_positions().iter().map(|glyph| f64::from(glyph.x_advance)).sum();
    units / f64::from(face.units_per_em())
}

/// Takes out of `wanted` what the font has glyphs for.
fn take_drawn(database: &Database, font: ID, wanted: &mut BTreeSet<String>) -> Vec<String> {
    if wanted.is_empty() {
        return Vec::new();
    }
    let take = |face: &Face| {
        let is_drawn = |cluster: &String| {
            shape(face, cluster, false).glyph_infos().iter().all(|glyph| glyph.glyph_id != 0)
        };
        // Shaping is slow, and most fonts lack most characters.
        let may_be = |cluster: &String| {
            cluster
                .chars()
                .chain(cluster.nfd())
                .any(|c| face.glyph_index(c).is_some() || !c.is_alphanumeric())
        };
        wanted.extract_if(.., |cluster| may_be(cluster) && is_drawn(cluster)).collect()
    };
    with_face(database, font, take).unwrap_or_default()
}

/// The font of last resort has a box for every character.
fn is_stand_in(face: &FaceInfo) -> bool {
    face.post_script_name.contains("LastResort")
}

/// How a font's name says whose forms of the Chinese characters it has: Japan's, Korea's or simplified.
fn region(clusters: &BTreeSet<String>) -> &'static str {
    let has = |range: std::ops::RangeInclusive<char>| {
        clusters.iter().any(|cluster| cluster.starts_with(|c| range.contains(&c)))
    };
    if has('ぁ'..='ヺ') {
        " JP"
    } else if has('가'..='힣') {
        " KR"
    } else {
        " SC"
    }
}

/// How far a face is from ours. The name comes last, so that the order of a folder's files does not matter.
fn unlikeness<'a>(face: &'a FaceInfo, bold: bool, region: &str) -> impl Ord + use<'a> {
    let is_called = |word: &str| face.families.iter().any(|(name, _)| name.contains(word));
    (
        face.style != Style::Normal,
        // These have a few signs too, which suit text less well.
        is_called("Emoji"),
        !is_called("Sans") || is_called("Mono"),
        face.weight.0.abs_diff(if bold { 700 } else { 400 }),
        face.stretch != Stretch::Normal,
        !is_called(region),
        &face.post_script_name,
    )
}

fn no_font(missing: &BTreeSet<String>) -> Diagnostic {
    let named = |cluster: &String| {
        format!("{cluster} ({})", cluster.chars().map(|c| format!("U+{:04X}", u32::from(c))).join(" "))
    };
    Diagnostic::new(
        Code::Io,
        format!("no font on this machine has {}", some_of(missing.iter().map(named), 8)),
    )
    .hint("install one that does, such as Noto Sans CJK or Noto Color Emoji; or write an SVG")
}
