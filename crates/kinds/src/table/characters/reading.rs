//! What a lead says: a character, and some of its values.

use itertools::Itertools;
use oddball_base::text::{fold, quote, suggest, unadvised};
use oddball_rules::characters::Couplet;
use oddball_rules::{Band, Case, Outcome};

use crate::table::Table;
use crate::table::asking::values;
use crate::table::test::{Asking, Asks, Test};

#[derive(PartialEq)]
pub enum Stated {
    Values(Vec<Outcome>),
    Bands(Vec<Band>),
}

/// The place of a lead, what is wrong with it, and what to do.
type Complaint = (usize, String, String);

/// No value holds more semicolons.
const MOST_CLAUSES: usize = 4;

/// What follows `name` at the start of a lead.
fn after<'t>(name: &str, lead: &'t str) -> Option<&'t str> {
    let (start, rest) = lead.split_at_checked(name.len())?;
    let is_whole = name.is_empty() || rest.starts_with([' ', ':']);
    (is_whole && fold(start) == fold(name)).then(|| rest.trim_start_matches([' ', ':']))
}

impl Table {
    /// The text after each name by which a lead may start with this character.
    fn after_name<'t>(&self, number: u32, lead: &'t str) -> impl Iterator<Item = &'t str> {
        let column = self.column(number);
        let names = [Some(self.questions.name(number)), column.subject.as_deref(), column.prompt.as_deref()];
        let labelled = lead
            .split_once(':')
            .filter(|(name, _)| self.column_named(name).is_some_and(|own| own == Ok(number)));
        let named = names.into_iter().flatten().filter_map(move |name| after(name, lead)).collect_vec();
        named.into_iter().chain(labelled.map(|(_, rest)| rest.trim()))
    }

    /// What the words after a character's name state of it, and whether they go on to other characters.
    fn statement(&self, number: u32, words: &str) -> Option<(Stated, bool)> {
        let column = self.column(number);
        let read = |text: &str| match &column.reading {
            Some(reading) => {
                let text = text.strip_suffix(&*reading.unit).unwrap_or(text).trim();
                let band = |text: &str| {
                    let mut limits = text.split(" and ").map(|limit| reading.range(limit).ok());
                    limits.try_fold(Band::ALL, |all, own| Some(all.and(own?)))
                };
                let bands = reading
                    .range(text)
                    .ok()
                    .map(|band| vec![band])
                    .or_else(|| text.split(" or ").map(band).collect());
                bands.map(Stated::Bands)
            }
            None => {
                let others =
                    |some: Vec<Outcome>| (0..column.values.len()).filter(|own| !some.contains(own)).collect();
                let negated = || values(column, text.strip_prefix("not ")?).map(others);
                values(column, text)
                    .or_else(negated)
                    .map(|all| Stated::Values(all.into_iter().sorted_unstable().dedup().collect()))
            }
        };
        let ends =
            words.match_indices(';').map(|(at, _)| at).chain([words.len()]).take(MOST_CLAUSES).collect_vec();
        ends.into_iter().rev().find_map(|end| {
            let text = words[..end].trim();
            let plainer = [text, text.trim_end_matches('.'), text.strip_prefix("is ").unwrap_or(text)];
            Some((plainer.into_iter().dedup().find_map(read)?, end < words.len()))
        })
    }

    /// The cases that cannot show what `clause` states, if it is about one character.
    pub(super) fn misfits(&self, clause: &str, cases: &[Case]) -> Option<Vec<Case>> {
        let read = |number| {
            Some((number, self.after_name(number, clause).find_map(|words| self.statement(number, words))?.0))
        };
        let (number, stated) =
            unadvised(|| (0..self.columns.len() as u32).filter_map(read).exactly_one().ok())?;
        let column = self.column(number);
        let fits = |case: Case| match (&stated, &column.reading) {
            _ if column.is_unknown(case)
                || column.inapplicable.binary_search(&self.row_of[case as usize]).is_ok() =>
            {
                true
            }
            (Stated::Values(values), _) => column.shows(case).iter().any(|value| values.contains(value)),
            (Stated::Bands(bands), reading) => reading.iter().any(|reading| {
                bands.iter().any(|band| !band.and(reading.band(reading.spans[case as usize])).is_empty())
            }),
        };
        Some(cases.iter().copied().filter(|&case| !fits(case)).collect())
    }

    /// The one character that all the leads are about, and what each says. Only the first must name it.
    pub(super) fn read_leads(&self, leads: &[&str]) -> Result<(u32, Vec<(Stated, bool)>), Complaint> {
        let first = leads.first().copied().unwrap_or_default();
        let named =
            (0..self.columns.len() as u32).filter(|&number| self.after_name(number, first).next().is_some());
        let read = |number: u32| {
            let one = |(place, &lead): (usize, &&str)| {
                let mut texts = self.after_name(number, lead).chain((place > 0).then_some(lead));
                texts.find_map(|words| self.statement(number, words)).ok_or((place, number))
            };
            leads.iter().enumerate().map(one).collect::<Result<Vec<_>, _>>().map(|stated| (number, stated))
        };
        let (mut fitting, failing): (Vec<_>, Vec<_>) = unadvised(|| named.map(read).partition_result());
        if let [(a, _), (b, _), ..] = fitting[..] {
            let [a, b] = [a, b].map(|number| quote(self.questions.name(number)));
            return Err((
                0,
                format!("this couplet could be about {a} or {b}"),
                "write the whole name and a colon".into(),
            ));
        }
        let is_named = |&(_, number): &(usize, u32)| self.column(number).subject.as_deref() != Some("");
        fitting.pop().ok_or_else(|| {
            match failing.into_iter().filter(|own| own.0 > 0 || is_named(own)).max_by_key(|own| own.0) {
                Some((place, number)) => {
                    let (column, lead) = (self.column(number), leads[place]);
                    let words = self
                        .after_name(number, lead)
                        .next()
                        .unwrap_or(lead)
                        .split(';')
                        .next()
                        .unwrap_or_default();
                    let hint = match column.reading {
                        Some(_) => "write a range, such as `up to 5` or `3-6`".to_owned(),
                        None => suggest(words, column.values.iter()),
                    };
                    (
                        place,
                        format!("{} is not a value of {}", quote(words), quote(self.questions.name(number))),
                        hint,
                    )
                }
                None => {
                    let start =
                        first.split_once(':').or(first.split_once(' ')).map_or(first, |(start, _)| start);
                    (
                        0,
                        format!("the lead {} starts with no character", quote(first)),
                        suggest(start, self.questions.iter()),
                    )
                }
            }
        })
    }

    pub(super) fn read_couplet(&self, leads: &[&str]) -> Result<Couplet, Complaint> {
        let (number, read) = self.read_leads(leads)?;
        let (column, (stated, says_more)): (_, (Vec<_>, _)) = (self.column(number), read.into_iter().unzip());
        let (question, keys, unnamed) = match &stated[..] {
            [Stated::Values(yes), Stated::Values(no)] if self.is_binary() => {
                if let Some(&both) = yes.iter().find(|value| no.contains(value)) {
                    return Err((
                        1,
                        format!("both leads have {}", quote(column.values.name(both))),
                        "give it to one".into(),
                    ));
                }
                let is_turned = self.asking == Asking::YesNo && yes.len() > 1;
                let asks = Asks::among(if is_turned { no } else { yes }.clone());
                let keys =
                    if is_turned { ["no", "yes"] } else { ["yes", "no"] }.map(|key| vec![key.to_owned()]);
                let unnamed = (0..column.values.len())
                    .filter(|value| !yes.contains(value) && !no.contains(value))
                    .collect_vec();
                let unnamed = (!unnamed.is_empty()).then(|| Asks::among(unnamed).of(number));
                (self.question_text(&Test { column: number, asks }), keys.into(), unnamed)
            }
            _ => {
                let keys = stated.iter().map(|own| match own {
                    Stated::Values(values) => {
                        values.iter().map(|&value| column.values.name(value).to_owned()).collect()
                    }
                    Stated::Bands(bands) => bands.iter().map(Band::to_string).collect(),
                });
                (self.questions.name(number).to_owned(), keys.collect(), None)
            }
        };
        Ok(Couplet { question, keys, says_more, unnamed })
    }
}
