//! Word lists with a number beside each word: two columns, or a JSON object.

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::{Entry, Value};
use oddball_base::number::{self, Number};
use oddball_base::source::{Source, Span};
use oddball_base::text::{fold, quote, uncurled};
use oddball_base::yaml;
use oddball_rules::Amount;

use super::columns::{self, Layout, MOST_ERRORS, Pair, SAMPLE, is_number, rough};
use crate::priors;

/// The largest sum of exact weights. Beyond it, each is rounded to a share of [`ROUNDED`].
const EXACT: Amount = 10u128.pow(18);
const ROUNDED: f64 = 1e15;

pub struct Frequencies {
    pub source: Arc<Source>,
    pub rows: Vec<Row>,
    delimiter: char,
}

pub struct Row {
    pub word: String,
    pub span: Span,
    number: String,
    number_span: Span,
}

impl Frequencies {
    /// `None` if the file is not laid out so.
    pub fn read(source: &Arc<Source>) -> Result<Option<Self>, Error> {
        let sample = columns::lines(source).take(SAMPLE).collect_vec();
        let start = sample.first().map_or("", |line| line.trim_start());
        let below = sample.iter().map(|line| line.trim_start()).find(|line| !line.starts_with("//"));
        if start.starts_with("//") && below.is_some_and(|line| line.starts_with(['{', '['])) {
            let error = Diagnostic::new(Code::Syntax, "JSON has no comments").hint("remove this line");
            return Err(error.at(source.span_of(start).unwrap_or_default()).within(source).into());
        }
        let is_nested =
            start.starts_with('[') && sample.iter().take(2).join("").matches(['[', '{']).count() > 1;
        if start.starts_with('{') || is_nested {
            return Self::of_json(source);
        }
        let Some(layout) = Layout::of(&sample).filter(|_| !start.starts_with('[')) else { return Ok(None) };
        let place = |text: &str| source.span_of(text).unwrap_or_default();
        let row = |[word, number]: Pair| Row {
            word: word.into(),
            span: place(word),
            number: number.into(),
            number_span: place(number),
        };
        let rows = layout.pairs(source, &sample)?.into_iter().map(row).collect();
        Ok(Some(Self { source: source.clone(), rows, delimiter: layout.delimiter }))
    }

    /// An object of words and numbers, or a list of pairs or of records with one of each.
    fn of_json(source: &Arc<Source>) -> Result<Option<Self>, Error> {
        let document = match yaml::read(source) {
            Err(error) if source.text.contains(':') => return Err(error.within(source)),
            Err(_) => return Ok(None),
            Ok(document) => document,
        };
        let pair = |item: &Value| {
            let values = item.as_map().map_or_else(
                || item.items().iter().collect(),
                |entries| entries.iter().map(|entry| &entry.value).collect_vec(),
            );
            let [word, number] = values.try_into().ok()?;
            let is_swapped = is_number(word.as_text()?) && !is_number(number.as_text()?);
            let [word, number] = if is_swapped { [number, word] } else { [word, number] };
            Row::new(word.as_text()?, word.span, number)
        };
        let record = document.items().first().and_then(Value::as_map).filter(|_| document.as_map().is_none());
        for field in
            record.unwrap_or_default().iter().filter(|field| field.value.as_text().is_some_and(is_number))
        {
            columns::check_heading(&field.key, field.key_span, source)?;
        }
        let rows = match document.as_map() {
            Some(entries) => return Ok(Self::of_entries(source, entries).filter(Self::has_numbers)),
            None => document.items().iter().map(pair).collect::<Option<Vec<_>>>(),
        };
        Ok(rows.map(|rows| Self { source: source.clone(), rows, delimiter: ',' }).filter(Self::has_numbers))
    }

    /// `None` unless each word has one value.
    pub fn of_entries(source: &Arc<Source>, entries: &[Entry]) -> Option<Self> {
        let rows = entries.iter().map(|entry| Row::new(entry.key.trim(), entry.key_span, &entry.value));
        Some(Self { source: source.clone(), rows: rows.collect::<Option<_>>()?, delimiter: ',' })
    }

    /// Numbers that are as long as the words, and like them, are words.
    fn has_numbers(&self) -> bool {
        self.rows.iter().any(|row| {
            is_number(&row.number) && !(is_number(&row.word) && row.word.len() == row.number.len())
        })
    }

    /// Ranks would make the likeliest word the least likely.
    pub fn ranks(&self) -> Option<Diagnostic> {
        const FEWEST: usize = 10;
        let counts_from =
            |start| self.rows.iter().zip(start..).all(|(row, line): (_, u64)| row.number.parse() == Ok(line));
        (self.rows.len() >= FEWEST && (counts_from(0) || counts_from(1))).then(|| {
            let message = "the numbers seem to be ranks, and not frequencies";
            let error = Diagnostic::new(Code::BadPuzzle, message).at(self.rows[0].number_span);
            error
                .within(&self.source)
                .hint("delete them; if they are frequencies, list the words in another order")
        })
    }

    /// The weight of each row: exact if their sum allows, and never 0 unless the number is.
    pub fn weights(&self) -> Result<Vec<Amount>, Error> {
        let cells = self.rows.iter().map(|row| &*row.number).collect_vec();
        let refusal = |span, message: String, hint| {
            Diagnostic::new(Code::BadPuzzle, message).at(span).within(&self.source).hint(hint)
        };
        let read = |(row, prior): (&Row, Result<Number, priors::Complaint>)| match (prior, rough(&row.number))
        {
            (Ok(prior), _) => Ok((Some(prior), number::float(prior))),
            (_, Some(rough)) if rough >= 0.0 => Ok((None, rough)),
            (Err((_, hint)), _) if row.number.is_empty() => Err(refusal(
                row.span,
                format!("{} has no number, as the other words do", quote(&row.word)),
                hint,
            )),
            (Err((message, hint)), _) => Err(refusal(row.number_span, message, hint)),
        };
        let (priors, mut errors): (Vec<_>, Vec<_>) =
            self.rows.iter().zip(priors::read(&cells, self.delimiter)).map(read).partition_result();
        errors.truncate(MOST_ERRORS);
        let (exact, rough): (Vec<_>, Vec<_>) = Error::unless(errors, priors)?.into_iter().unzip();

        let (most, Some((last, others))) = (rough.iter().copied().fold(0.0, f64::max), rough.split_last())
        else {
            return Ok(Vec::new());
        };
        let row = &self.rows[others.len()];
        if most == 0.0 {
            return Err(refusal(
                row.number_span,
                "every prior is 0".into(),
                "give some word a weight, or delete the numbers",
            )
            .into());
        }
        let is_sum = others.len() > 1 && (others.iter().sum::<f64>() / last - 1.0).abs() < 1e-3;
        if is_sum && ["total", "totals", "sum", "all"].contains(&&*fold(&row.word)) {
            return Err(refusal(
                row.span,
                "this row seems to add up the others".into(),
                "delete it; if it is a word, move it up",
            )
            .into());
        }
        let exact = exact.into_iter().collect::<Option<Vec<_>>>().and_then(|exact| number::scaled(&exact));
        let is_small = |weights: &Vec<Amount>| {
            weights.iter().fold(0, |sum: Amount, &weight| sum.saturating_add(weight)) <= EXACT
        };
        Ok(exact.map(|(weights, _)| weights).filter(is_small).unwrap_or_else(|| {
            let whole: f64 = rough.iter().map(|prior| prior / most).sum();
            let rounded =
                |&prior: &f64| ((prior / most / whole * ROUNDED).round() as Amount).max((prior > 0.0).into());
            rough.iter().map(rounded).collect()
        }))
    }
}

impl Row {
    fn new(word: &str, span: Span, number: &Value) -> Option<Self> {
        // JSON may spell an accent as an escape.
        let word = Source::new("", uncurled(word)).text.clone();
        Some(Self { word, span, number: number.as_text()?.into(), number_span: number.span })
    }
}
