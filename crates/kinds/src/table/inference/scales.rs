//! Ranges of words, such as `April to June` or `small to large`, which pass the values between their ends.

use itertools::Itertools;
use oddball_base::text::{fold, plain_dashes};

const MONTHS: &str = "January February March April May June July August September October November December";
const SHORT_MONTHS: &str = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";
const SEASONS: &str = "spring summer autumn fall winter";
const GRADES: [&str; 4] = [
    "tiny small medium large huge",
    "none low medium moderate high",
    "short medium long tall",
    "absent weak medium moderate strong",
];

/// The ends of such a range, and what lies between them: any month, but only the words that the column `has`.
pub fn passed(cell: &str, has: impl Fn(&str) -> bool) -> Option<Vec<&'static str>> {
    let cell = fold(&plain_dashes(cell));
    let (from, to) = cell.split_once(" to ").or(cell.split_once('-'))?;
    let along = |scale: &'static str, comes_round: bool| {
        let words: Vec<&str> = scale.split(' ').collect();
        let [from, to] =
            [from, to].map(|end| words.iter().position(|word| word.eq_ignore_ascii_case(end.trim())));
        let (from, to) = from.zip(to)?;
        let (from, to) = if comes_round { (from, to) } else { (from.min(to), from.max(to)) };
        let places = (0..=(to + words.len() - from) % words.len()).map(|step| (from + step) % words.len());
        let is_shown =
            |&place: &usize| words.len() == 12 || place == from || place == to || has(words[place]);
        Some(places.filter(is_shown).map(|place| words[place]).collect())
    };
    let yearly = [MONTHS, SHORT_MONTHS, SEASONS].into_iter().find_map(|scale| along(scale, true));
    yearly.or_else(|| GRADES.into_iter().find_map(|scale| along(scale, false)))
}

/// Whether a cell is what a spreadsheet makes of `5-6`: a date such as `6-May` or `2024-05-06`.
pub fn is_date(cell: &str) -> bool {
    let is_number = |part: &str| part.parse::<u16>().is_ok();
    match cell.split('-').collect::<Vec<_>>()[..] {
        [a, b] => [[a, b], [b, a]]
            .iter()
            .any(|[day, month]| is_number(day) && SHORT_MONTHS.split(' ').contains(month)),
        [year, month, day] => year.len() == 4 && [year, month, day].into_iter().all(is_number),
        _ => false,
    }
}
