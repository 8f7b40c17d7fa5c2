//! A weighing, and how it is read.

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::source::offset_in;
use oddball_base::text::{counted, plain_dashes, quote};

use super::Ball;
use super::balls::Balls;

/// Two pans with equally many balls, each in the order written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pans(pub Arc<PanContents>);

#[derive(PartialEq, Eq, Hash)]
pub struct PanContents {
    pub left: Vec<Ball>,
    pub right: Vec<Ball>,
    /// Every ball on the scales, sorted, with 1 for the left pan and -1 for the right.
    pub sides: Vec<(Ball, i32)>,
}

impl Pans {
    pub fn new(left: Vec<Ball>, right: Vec<Ball>) -> Self {
        let sides = left
            .iter()
            .map(|&ball| (ball, 1))
            .chain(right.iter().map(|&ball| (ball, -1)))
            .sorted_unstable()
            .collect();
        Self(Arc::new(PanContents { left, right, sides }))
    }

    /// Evens the pans with balls known to be normal.
    pub fn balanced(mut left: Vec<Ball>, mut right: Vec<Ball>, normal: impl Iterator<Item = Ball>) -> Self {
        let lacking = left.len().abs_diff(right.len());
        if left.len() < right.len() { &mut left } else { &mut right }.extend(normal.take(lacking));
        left.sort_unstable();
        right.sort_unstable();
        Self::new(left, right)
    }

    pub fn side(&self, ball: Ball) -> i32 {
        self.0.sides.binary_search_by_key(&ball, |side| side.0).map_or(0, |index| self.0.sides[index].1)
    }
}

const EXAMPLE: &str = "write the two pans, as in `1 2 3 vs 4 5 6`";

pub fn read(balls: &Balls, value: &Value) -> Result<Pans, Diagnostic> {
    let mut pans = Vec::new();
    if let Some(lists) = value.as_list() {
        for list in lists {
            let mut pan = Vec::new();
            for item in list.items() {
                add(balls, item, &words(item.text(Code::BadQuestion, "a ball")?), &mut pan)?;
            }
            pans.push(pan);
        }
    } else {
        let words = words(value.text(Code::BadQuestion, "a weighing")?);
        let divides = |word: &&str| {
            ["vs", "vs.", "against", "|", "/"].iter().any(|divider| word.eq_ignore_ascii_case(divider))
        };
        let sides: Vec<_> = words.split(divides).collect();
        for side in sides.iter().filter(|_| sides.len() == 2) {
            let mut pan = Vec::new();
            add(balls, value, side, &mut pan)?;
            pans.push(pan);
        }
    }
    let bad = |message: String, hint: &str| Err(value.error(Code::BadQuestion, message).hint(hint));
    let Ok([left, right]) = <[Vec<Ball>; 2]>::try_from(pans) else {
        return bad("a weighing has two pans".into(), EXAMPLE);
    };
    if left.is_empty() || right.is_empty() {
        return bad("a pan is empty".into(), EXAMPLE);
    }
    let pans = Pans::new(left, right);
    if let Some(pair) = pans.0.sides.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return bad(
            format!("ball {} is used twice", quote(balls.name(pair[0].0))),
            "a ball can be in one pan, once",
        );
    }
    let (left, right) = (pans.0.left.len(), pans.0.right.len());
    if left != right {
        return bad(
            format!("the pans are unequal: {} against {right}", counted(left, "ball")),
            "put as many balls in each pan",
        );
    }
    Ok(pans)
}

/// Slices of `text`: names, ranges with any spaces in them, and the marks between pans.
fn words(text: &str) -> Vec<&str> {
    let joins = |word: &str, end: fn(&str, &str) -> bool| {
        ["-", ".."].iter().any(|mark| end(&plain_dashes(word), mark))
    };
    let mut words: Vec<&str> = Vec::new();
    let pieces = text.split(|c: char| c.is_whitespace() || ",+[]".contains(c));
    let pieces = pieces.flat_map(|piece| piece.split_inclusive(['|', '/'])).flat_map(|piece| {
        let (name, mark) = piece.split_at(piece.trim_end_matches(['|', '/']).len());
        [name, mark]
    });
    for piece in pieces.filter(|piece| !piece.is_empty()) {
        match words.last_mut() {
            Some(last)
                if last.len() < 100
                    && (joins(last, |word, mark| word.ends_with(mark))
                        || joins(piece, |word, mark| word.starts_with(mark))) =>
            {
                let offset = |part| offset_in(text, part).unwrap_or_default();
                *last = &text[offset(last)..offset(piece) + piece.len()];
            }
            _ => words.push(piece),
        }
    }
    words
}

fn add(balls: &Balls, value: &Value, words: &[&str], pan: &mut Vec<Ball>) -> Result<(), Diagnostic> {
    for &word in words {
        let bad = |message: String, hint: String| {
            Diagnostic::new(Code::BadQuestion, message).at(value.span_of(word)).hint(hint)
        };
        let unknown = |name: &str| bad(format!("there is no ball {}", quote(name)), balls.hint(name));
        if let Some(ball) = balls.find(word) {
            pan.push(ball);
            continue;
        }
        let plain = plain_dashes(word).replace("..", "-");
        match plain.split('-').map(str::trim).collect::<Vec<_>>()[..] {
            [_] => {
                let letters = word.split_inclusive(|_| true).map(|letter| balls.find(letter).ok_or(letter));
                if !balls.are_single_characters() {
                    return Err(unknown(word));
                }
                pan.extend(letters.collect::<Result<Vec<_>, _>>().map_err(unknown)?);
            }
            [low, high] if !low.is_empty() && !high.is_empty() => {
                let range = balls.between(low, high).map_err(|name| unknown(&name))?;
                if range.is_empty() {
                    return Err(bad(
                        format!("the range {} runs backwards", quote(word)),
                        format!("write `{high}-{low}`"),
                    ));
                }
                pan.extend(range);
            }
            ref ends => {
                let hint = format!(
                    "for a list write {}; a range has two ends, as in `1-4`",
                    quote(ends.join(" ").trim())
                );
                return Err(bad(format!("{} could be a list or a range", quote(word)), hint));
            }
        }
        // Repeated ranges would otherwise fill the memory before the repeat is noticed.
        if pan.len() > balls.all() as usize {
            return Err(bad("a ball is used twice".into(), "a ball can be in one pan, once".into()));
        }
    }
    Ok(())
}
