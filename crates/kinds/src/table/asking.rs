//! Questions and their outcomes as text.

use itertools::Itertools;
use oddball_base::number::{self, Number};
use oddball_base::text::{fold, keyword, quote, reply, suggest};
use oddball_rules::{Band, Cut, Outcome, Question};
use oddball_sheet::quantity::{self, Problem};
use oddball_sheet::units;

use super::Table;
use super::column::Column;
use super::reading::Reading;
use super::search::thresholds::Spanned;
use super::test::{Asking, Asks, NO, Test, YES};

/// What is wrong, and what to do.
type Complaint = (String, String);

type Comparison = fn(Number) -> Asks;

/// The longer of two that start alike comes first.
const SIGNS: [(&str, Comparison); 6] = [
    ("<=", |number| Asks::Under(Cut::Above(number))),
    ("≤", |number| Asks::Under(Cut::Above(number))),
    ("<", |number| Asks::Under(Cut::Below(number))),
    (">=", |number| Asks::Over(Cut::Below(number))),
    ("≥", |number| Asks::Over(Cut::Below(number))),
    (">", |number| Asks::Over(Cut::Above(number))),
];

impl Table {
    /// A test wins over a repair of the same name.
    pub(super) fn read_question(&self, text: &str) -> Result<Question, Complaint> {
        self.read_test_named(text).or_else(|complaint| self.repair_named(text).ok_or(complaint))
    }

    /// A column's own name wins over the other forms.
    pub(super) fn read_test_named(&self, text: &str) -> Result<Question, Complaint> {
        match self.column_named(text) {
            Some(column) if self.is_binary() => self.read_test(text).and_then(Result::ok).ok_or_else(|| {
                let complaint = |column| {
                    let setting = if self.asking == Asking::TwoWay { "two-way" } else { "yes-no" };
                    let message = format!("{} is not a yes-or-no question", quote(text));
                    (
                        message,
                        format!("with `questions: {setting}`, ask one such as {}", self.example(column)),
                    )
                };
                column.map_or_else(|complaint| complaint, complaint)
            }),
            Some(column) => column.map(|column| self.whole(column)),
            None => self.read_test(text).unwrap_or_else(|| {
                let start = text.split(['<', '>', '≤', '≥', '=']).next().unwrap_or(text);
                let name = start.split(" is ").next().unwrap_or(start).trim();
                Err(match self.column_named(name) {
                    Some(Ok(column)) => (
                        format!("{} is not a question", quote(text)),
                        format!("ask one such as {}", self.example(column)),
                    ),
                    _ => (
                        format!("{} is not a column of the table", quote(name)),
                        suggest(name, self.questions.iter().chain(self.repairs.names.iter())),
                    ),
                })
            }),
        }
    }

    /// `None` if no heading is spelt so.
    pub(super) fn column_named(&self, name: &str) -> Option<Result<u32, Complaint>> {
        let heading = self.headings.name(self.headings.find(name)?);
        Some(self.questions.find_exact(heading).ok_or_else(|| {
            let message = format!("{} is a column, but not a test", quote(name));
            (message, suggest(name, self.questions.iter()))
        }))
    }

    /// The question that a bare column is. For a reading, its bands are as fine as the rows make useful.
    pub(super) fn whole(&self, number: u32) -> Question {
        let column = &self.columns[number as usize];
        let Some(reading) = &column.reading else { return number.into() };
        let finest = || {
            let gaps =
                reading.gaps(&Vec::from_iter(0..self.row_of.len() as u32), reading.whole(), Spanned::Ends);
            Asks::Band(gaps.into_iter().map(|gap| reading.middle(gap)).collect()).of(number)
        };
        column.finest.get_or_init(finest).clone()
    }

    fn example(&self, column: u32) -> String {
        let asks = match self.columns[column as usize].reading {
            Some(_) => Asks::Under(Cut::Above(5.into())),
            None => Asks::Is(0),
        };
        quote(self.question_text(&Test { column, asks }))
    }

    /// `COLUMN is VALUE` or a threshold. A heading may itself hold `is` or a sign, so each place is tried.
    pub(super) fn read_test(&self, text: &str) -> Option<Result<Question, Complaint>> {
        const MOST_PLACES: usize = 100;
        let joins = text.char_indices().filter_map(|(at, _)| {
            let (name, rest) = text.split_at(at);
            let is = rest
                .get(..4)
                .is_some_and(|word| word.eq_ignore_ascii_case(" is "))
                .then(|| (&rest[4..], None));
            let sign = || SIGNS.iter().find_map(|&(sign, asks)| Some((rest.strip_prefix(sign)?, Some(asks))));
            Some((name.trim(), is.or_else(sign)?))
        });
        let readings = joins.take(MOST_PLACES).filter_map(|(name, (rest, sign))| {
            let test = |column| self.read_asks(column, rest.trim(), sign).map(|asks| asks.of(column));
            Some(self.column_named(name)?.and_then(test))
        });
        readings.find_or_last(Result::is_ok)
    }

    fn read_asks(
        &self,
        number: u32,
        text: &str,
        sign: Option<fn(Number) -> Asks>,
    ) -> Result<Asks, Complaint> {
        let (column, name) = (&self.columns[number as usize], quote(self.questions.name(number)));
        match (&column.reading, sign) {
            (Some(reading), Some(asks)) => reading.number(text, false).map(asks),
            (Some(_), None) => Err((
                format!("{name} is a reading"),
                format!("ask for a threshold, such as {}", self.example(number)),
            )),
            (None, Some(_)) => Err((
                format!("{name} is not a reading, so it has no thresholds"),
                "list it under `readings`".to_owned(),
            )),
            (None, None) => match values(column, text)
                .or_else(|| values(column, text.trim_end_matches('?')))
                .map(Asks::among)
            {
                Some(Asks::Among(_)) if self.asking != Asking::TwoWay => Err((
                    format!("{} is more than one value", quote(text)),
                    "ask about one of them, or set `questions: two-way`".to_owned(),
                )),
                asks => asks.ok_or_else(|| {
                    let is_known = |part: &&str| value(column, part).is_some();
                    let stranger = text.split(" or ").find(|part| !is_known(part)).unwrap_or(text);
                    (
                        format!("{name} has no value {}", quote(stranger)),
                        suggest(stranger, column.values.iter()),
                    )
                }),
            },
        }
    }

    /// A reading, asked so that each of `keys` is one outcome or several.
    pub(super) fn banded(&self, test: &Test, keys: &[&str]) -> Option<Question> {
        let reading = self.column(test.column).reading.as_ref()?;
        let bands = keys.iter().filter_map(|key| reading.range(key).ok());
        let cuts = bands.flat_map(|band| [band.low, band.high]).filter(|cut| cut.number().is_some());
        let cuts: Box<[Cut]> = cuts.sorted_unstable().dedup().collect();
        (matches!(test.asks, Asks::Band(_)) && !cuts.is_empty()).then(|| Asks::Band(cuts).of(test.column))
    }

    pub(super) fn read_outcomes(&self, test: &Test, text: &str) -> Result<Vec<Outcome>, String> {
        let column = &self.columns[test.column as usize];
        match (&test.asks, &column.reading) {
            (Asks::Band(cuts), _) if cuts.is_empty() && text == "any" => Ok(vec![0]),
            (Asks::Band(cuts), Some(reading)) => {
                let band = reading.range(text).map_err(|(problem, hint)| format!("{problem}: {hint}"))?;
                let rank = |cut| match cut {
                    Cut::Bottom => Ok(0),
                    Cut::Top => Ok(cuts.len() as u32 + 1),
                    cut => cuts.binary_search(&cut).map(|below| below as u32 + 1),
                };
                let ranks = rank(band.low).and_then(|low| Ok((low..rank(band.high)?).collect()));
                ranks.map_err(|_| {
                    format!("no band ends there; ask a threshold, such as {}", self.example(test.column))
                })
            }
            (Asks::Value, _) => {
                let values = &column.values;
                let after_is = || {
                    let (_, rest) =
                        text.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("is"))?;
                    value(column, rest.trim()).or_else(|| value(column, rest.trim().trim_matches('\'')))
                };
                let found = values.find(text).or_else(after_is).or_else(|| value(column, text));
                found.map(|outcome| vec![outcome]).ok_or_else(|| suggest(text, values.iter()))
            }
            _ => match reply(text) {
                Some(true) => Ok(vec![YES]),
                Some(false) => Ok(vec![NO]),
                None => Err("write `yes` or `no`".to_owned()),
            },
        }
    }

    /// Where the plain spelling would read as another question, as when it is a heading, one that does not.
    pub(super) fn question_text(&self, test: &Test) -> String {
        let name = self.questions.name(test.column);
        let (sign, operand) = match test.asks {
            Asks::Value | Asks::Band(_) => return name.to_owned(),
            Asks::Is(_) | Asks::Among(_) => {
                ("is", self.columns[test.column as usize].listing(test.asks.values()))
            }
            Asks::Under(Cut::Below(number)) => ("<", number::show(number)),
            Asks::Over(Cut::Below(number)) => (">=", number::show(number)),
            Asks::Under(cut) => ("<=", number::show(cut.number().unwrap_or_default())),
            Asks::Over(cut) => (">", number::show(cut.number().unwrap_or_default())),
        };
        let plain = format!("{name} {sign} {operand}");
        let is_clear = self.headings.find(&plain).is_none() && !name.contains(" is ");
        if is_clear || self.read_question(&plain).is_ok_and(|read| *Test::of(&read) == *test) {
            return plain;
        }
        match test.asks {
            Asks::Is(_) | Asks::Among(_) => {
                format!("{name} is {}", self.columns[test.column as usize].quoting(test.asks.values()))
            }
            _ if operand.contains('e') => format!("{name}{sign}{operand}"),
            _ => format!("{plain}{}", if operand.contains('.') { "0" } else { ".0" }),
        }
    }

    pub(super) fn outcome_text(&self, test: &Test, outcome: Outcome) -> String {
        match test.asks {
            Asks::Value => self.columns[test.column as usize].values.name(outcome).to_owned(),
            Asks::Band(_) => test.asks.band(outcome).to_string(),
            _ => if outcome == YES { "yes" } else { "no" }.to_owned(),
        }
    }
}

impl Column {
    /// `A or B`, in a way that [`values`] reads back.
    pub fn listing(&self, some: &[Outcome]) -> String {
        let plain = some.iter().map(|&value| self.values.name(value)).join(" or ");
        if some.len() == 1 || values(self, &plain).as_deref() == Some(some) {
            plain
        } else {
            self.quoting(some)
        }
    }

    fn quoting(&self, some: &[Outcome]) -> String {
        some.iter().map(|&value| format!("'{}'", self.values.name(value))).join(" or ")
    }
}

/// One value, or those of `A, B or C`. A value may itself hold a comma or an `or`, so the longest is taken each time.
pub fn values(column: &Column, text: &str) -> Option<Vec<Outcome>> {
    const MOST_PIECES: usize = 12;
    let one = |text: &str| {
        value(column, text).or_else(|| value(column, text.strip_prefix('\'')?.strip_suffix('\'')?))
    };
    if let Some(only) = one(text) {
        return Some(vec![only]);
    }
    let (mut found, mut rest) = (Vec::new(), Some(text));
    while let Some(text) = rest {
        let joint = |(at, _)| {
            [", or ", " or ", ", "]
                .iter()
                .find_map(|joint| text[at..].strip_prefix(joint))
                .map(|rest| (at, Some(rest)))
        };
        let ends =
            text.char_indices().filter_map(joint).chain([(text.len(), None)]).take(MOST_PIECES).collect_vec();
        let (value, after) =
            ends.into_iter().rev().find_map(|(end, rest)| Some((one(&text[..end])?, rest)))?;
        found.push(value);
        rest = after;
    }
    Some(found)
}

/// The value spelt so, or else the only one that is spelt much like it.
pub fn value(Column { values, spellings, .. }: &Column, text: &str) -> Option<Outcome> {
    let loose = |text: &str| keyword(text).replace(',', ".");
    values.find(text).or_else(|| spellings.get(&fold(text)).copied()).or_else(|| {
        let typed = loose(text);
        Some(values.iter().positions(|value| loose(value) == typed).exactly_one().ok()? as Outcome)
    })
}

impl Reading {
    pub fn number(&self, text: &str, is_typed: bool) -> Result<Number, Complaint> {
        match quantity::read_number(text.trim_end_matches('?'), self.marks(text, is_typed)) {
            Err(Problem::NoNumber) => {
                Err((format!("{} is not a number", quote(text)), "write one such as `4.75`".into()))
            }
            Ok((number, unit)) if is_typed => {
                self.in_unit(text, Ok((number, units::meant(unit, &self.unit))), units::times)
            }
            read => self.in_unit(text, read, units::times),
        }
    }

    pub fn range(&self, text: &str) -> Result<Band, Complaint> {
        let read = quantity::read(text, self.marks(text, false));
        self.in_unit(text, read.map(|read| (read.band, read.unit)), units::band_times)
    }

    /// A unit may be left out, or differ from the column's in its prefix.
    fn in_unit<T>(
        &self,
        text: &str,
        read: Result<(T, String), Problem>,
        times: fn(T, Number) -> Option<T>,
    ) -> Result<T, Complaint> {
        match read.map_err(Problem::words) {
            Ok((read, unit)) if unit.is_empty() || unit == self.unit => Ok(read),
            Ok(_) if self.unit.is_empty() => Err((
                format!("{} has a unit, and the column has none", quote(text)),
                "write the number alone, on the scale of the column".to_owned(),
            )),
            Ok((read, unit)) => {
                units::factor(&unit, &self.unit).and_then(|by| times(read, by)).ok_or_else(|| {
                    let message = format!("{} is not in {}", quote(text), quote(&self.unit));
                    (message, "write the number in the column's unit".to_owned())
                })
            }
            Err((what, hint)) => Err((format!("{} {what}", quote(text)), hint.to_owned())),
        }
    }
}
