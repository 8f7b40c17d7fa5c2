//! A tree for a lecture: an overview and a slide for each part, or a slide for each step of one case.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::drawing::{self, Caption, Drawing};
use super::layout::Layout;
use super::look::Look;
use super::packing::packed;
use super::parts::{Cutter, Medium};
use super::svg;
use super::typeset::{SMALL, width};
use super::view::{Item, View};

/// In the units of a drawing. On 960 by 540 points, its small print is then 14 points.
const SLIDE: (f64, f64) = (822.0, 462.0);
const MARGIN: f64 = 15.0;
const WIDTH: f64 = SLIDE.0 - 2.0 * MARGIN;
/// What leads on to a slide, until its number is known.
const ONWARD: &str = "→ slide 999";
const SCREEN: Medium =
    Medium { refer: |item, siblings| fold(item, siblings, ONWARD), name: |_| {}, is_filled: false };

/// Each is larger than a slide only if a single question cannot be made to fit.
pub fn slides(view: &View) -> Vec<Drawing> {
    let mut view = view.clone();
    view.items.iter_mut().for_each(|item| item.is_on_slide = true);
    let view = &view;
    let slides = if view.items[0].entered { steps(view) } else { parts(view) };
    let count = slides.len();
    slides
        .into_iter()
        .zip(1..)
        .map(|((caption, body), number)| frame(&caption, body, number, count))
        .collect()
}

/// Leaves of a question who is suspect, and then `onward`. Among many siblings that is one line.
fn fold(item: &mut Item, siblings: usize, onward: &str) {
    if siblings > 4 && !item.suspects.is_empty() {
        item.detail = std::mem::take(&mut item.suspects);
    }
    let count = item.detail.trim_end_matches("can hit").trim_end_matches(", ");
    item.detail = format!("{count} {onward}").trim().to_owned();
    item.look = if item.look == Look::Reference { item.look } else { Look::Folded };
    item.warnings.clear();
    item.hide_below();
}

/// The title with one line. Only the first slide has room for the view's own lines.
fn caption(view: &View, line: String) -> Caption {
    Caption { lines: vec![line], ..view.shown_caption() }
}

fn room(caption: &Caption) -> f64 {
    SLIDE.1 - 2.0 * MARGIN - drawing::heading(caption, WIDTH).height
}

/// As many of the last steps as fit two lines.
fn route<'a>(steps: impl DoubleEndedIterator<Item = (&'a Item, &'a Item)>) -> String {
    let (mut words, mut taken) = (Vec::new(), 0.0);
    for (question, branch) in steps.rev().filter(|step| !step.1.is_supposed) {
        let step = format!("{}: {}", question.text, branch.outcome);
        taken += width(&step, SMALL) + 50.0;
        words.push(if taken < 1.4 * WIDTH { step } else { "…".to_owned() });
        if taken >= 1.4 * WIDTH {
            break;
        }
    }
    format!("After {}", words.iter().rev().join("; then "))
}

fn parts(view: &View) -> Vec<(Caption, Drawing)> {
    let (items, first) = (packed(view), view.shown_caption());
    let later = Caption { lines: vec![String::new(); 2], ..first.clone() };
    let parts = Cutter::new(&items, view.direction, SCREEN).parts(WIDTH, [room(&first), room(&later)]);
    let mut numbers = FxHashMap::default();
    for (part, number) in parts.iter().zip(1..) {
        numbers.extend(part.targets.iter().map(|&(_, start)| (start, number)));
    }
    let mut parents = vec![0; items.len()];
    items.iter().enumerate().for_each(|(index, item)| parents[item.children.clone()].fill(index));

    let mut slides = Vec::new();
    for mut part in parts {
        for (index, start) in &part.references {
            let detail = &mut part.items[*index].detail;
            *detail = detail.replace(ONWARD, &format!("→ slide {}", numbers[start]));
        }
        let lineage =
            std::iter::successors(Some(part.start.0), |&at| (at > 0).then(|| parents[at])).collect_vec();
        let steps = lineage.windows(2).rev().map(|pair| (&items[pair[1]], &items[pair[0]]));
        let line = |origin: usize| match lineage.iter().all(|&at| at == 0 || items[at].is_supposed) {
            true => format!("Continued from slide {}", origin + 1),
            false => format!("{} (slide {})", route(steps), origin + 1),
        };
        let heading = part.origin.map(line).map_or(first.clone(), |line| caption(view, line));
        slides.push((heading, svg::tree(&part.items, view.direction)));
    }
    let map = view
        .grid
        .iter()
        .filter(|grid| grid.draw(0).height <= room(&Caption { lines: Vec::new(), ..first.clone() }));
    slides.extend(map.map(|grid| (Caption { lines: Vec::new(), ..first.clone() }, grid.draw(0))));
    slides
}

/// Each question on the highlighted path, with its branches; and on a map, the guesses so far.
fn steps(view: &View) -> Vec<(Caption, Drawing)> {
    let items = &view.items;
    // A reference stands for the item that shows its node.
    let home =
        |item: &Item| items.iter().find(|other| other.node == item.node && other.look != Look::Reference);
    let (mut path, mut at) = (Vec::new(), &items[0]);
    while let Some(branch) = items[at.children.clone()].iter().find(|branch| branch.entered) {
        path.push((at, branch));
        at = if branch.look == Look::Reference { home(branch).unwrap_or(branch) } else { branch };
    }
    // A guess that hits is a step too.
    let is_step = view.hitting && at.look != Look::Gap || path.is_empty();
    let questions = path.iter().map(|step| step.0).chain(is_step.then_some(at)).collect_vec();
    let slide = |(taken, question): (usize, &&Item)| {
        let mut line = format!("Step {} of {}. ", taken + 1, questions.len());
        line += &match taken {
            0 => view.caption.lines.last().cloned().unwrap_or_default(),
            _ => route(path[..taken].iter().copied()),
        };
        let heading = caption(view, line);
        let map =
            view.grid.as_ref().map(|grid| grid.draw(taken + 1)).filter(|map| map.height <= room(&heading));
        let beside = map.as_ref().map_or(0.0, |map| map.width + MARGIN);
        let mut body = svg::tree(&step(view, question, (WIDTH - beside, room(&heading))), view.direction);
        if let Some(map) = map {
            let (tree, mut both) = (body, Drawing::default());
            let top = ((map.height - tree.height) / 2.0).max(0.0);
            both.add(tree, 0.0, top);
            both.add(map, WIDTH - beside + MARGIN, 0.0);
            body = both;
        }
        (heading, body)
    };
    questions.iter().enumerate().map(slide).collect()
}

/// A question with as many of its branches as fit, from around the one that is taken.
fn step(view: &View, question: &Item, (wide, high): (f64, f64)) -> Vec<Item> {
    const MOST: usize = 16;
    let all = &view.items[question.children.clone()];
    let taken = all.iter().position(|branch| branch.entered).unwrap_or(0);
    let excerpt = |shown: usize, is_terse: bool| {
        let first = taken.saturating_sub(shown / 2).min(all.len() - shown);
        let mut items =
            vec![Item { outcome: String::new(), marks: Vec::new(), depth: 0, ..question.clone() }];
        for branch in &all[first..first + shown] {
            let mut branch = Item { depth: 1, children: 0..0, lit: branch.entered, ..branch.clone() };
            if matches!(branch.look, Look::Question | Look::Folded) {
                branch.suspects.truncate(if is_terse { 0 } else { branch.suspects.len() });
                fold(&mut branch, shown, "");
            }
            items.push(branch);
        }
        if shown < all.len() {
            let mut rest = Item {
                outcome: "any other".into(),
                marks: Vec::new(),
                detail: String::new(),
                ..items[1].clone()
            };
            rest.refer(format!("{} more", all.len() - shown));
            items.push(Item { lit: false, entered: false, tone: None, warnings: Vec::new(), ..rest });
        }
        items[0].children = 1..items.len();
        items
    };
    let fits = |items: &Vec<Item>| {
        let layout = Layout::of(items, view.direction);
        layout.width <= wide && layout.height <= high
    };
    let tries = (1..=all.len().min(MOST)).rev().cartesian_product([false, true]);
    tries
        .map(|(shown, is_terse)| excerpt(shown, is_terse))
        .find(fits)
        .unwrap_or_else(|| excerpt(all.len().min(1), true))
}

/// The body stands in the middle of the room, and grows if that is ample.
fn frame(caption: &Caption, body: Drawing, number: usize, count: usize) -> Drawing {
    let (mut slide, room) =
        (Drawing { markup: String::new(), width: SLIDE.0, height: SLIDE.1 }, room(caption));
    let growth = (WIDTH / body.width).min(room / body.height).clamp(1.0, 1.5);
    let body = body.scaled((growth * 20.0).floor() / 20.0);
    let (x, y) = (((WIDTH - body.width) / 2.0).max(0.0), ((room - body.height) / 2.0).max(0.0));
    slide.add(drawing::heading(caption, WIDTH), MARGIN, MARGIN);
    slide.add(body, MARGIN + x, SLIDE.1 - MARGIN - room + y);
    let folio = drawing::remark(&format!("{number} / {count}"));
    let (x, y) = (SLIDE.0 - MARGIN - folio.width, SLIDE.1 - folio.height);
    slide.add(folio, x, y);
    drawing::document(&caption.title, slide)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Direction, Format, Program, RenderOptions};

    fn deck(text: &str, case: Option<&str>, direction: Direction) -> Vec<Drawing> {
        let options = RenderOptions {
            format: Format::Svg,
            case: case.map(Into::into),
            direction,
            ..Default::default()
        };
        slides(&Program::parse(text).unwrap().view(&options).unwrap())
    }

    #[test]
    fn every_slide_fits_and_leads_on_to_one_that_says_so() {
        let words = "is the small green lamp behind the left-hand service hatch lit at all when number";
        let header = (0..5).map(|test| format!(",{words} {test}")).join("");
        let cells =
            |row: u32| {
                (0..5).map(move |test| {
                    if row >> test & 1 == 1 { ",it glows steadily for a minute or longer" } else { ",no" }
                })
            };
        let rows = (0..32)
            .map(|row| {
                format!(
                    "\\na fault whose name goes on for quite a long time number {row}{}",
                    cells(row).join("")
                )
            })
            .join("");
        let wordy = format!("{{kind: table, literal: all, csv: \"fault{header}{rows}\"}}");
        let puzzles =
            ["{kind: weighing, balls: 39}", "{kind: hurkle, size: 15}", "{kind: mastermind}", &wordy];
        for (puzzle, direction) in puzzles.into_iter().cartesian_product([Direction::Right, Direction::Down])
        {
            let slides = deck(&format!("{{puzzle: {puzzle}, strategy: rule minimax}}"), None, direction);
            assert!(slides.len() > 3, "{puzzle}");
            for (slide, number) in slides.iter().zip(1..) {
                assert_eq!((slide.width, slide.height), SLIDE, "slide {number} of {puzzle}, {direction:?}");
                for onward in slide.markup.split("→ slide ").skip(1) {
                    let target: usize = onward[..onward.find('<').unwrap()].parse().unwrap();
                    assert!(
                        slides[target - 1].markup.contains(&format!("{number})"))
                            || slides[target - 1].markup.contains("Continued")
                    );
                }
            }
        }
    }

    #[test]
    fn a_case_has_a_slide_for_each_step_with_the_guesses_so_far() {
        let slides =
            deck("{puzzle: {kind: hurkle, size: 15}, strategy: rule halve}", Some("5,13"), Direction::Right);
        let guesses = slides.iter().map(|slide| slide.markup.matches("<circle").count()).collect_vec();
        assert_eq!(guesses, [1, 2, 3, 4]);
        assert!(slides.iter().all(|slide| (slide.width, slide.height) == SLIDE));
    }
}
