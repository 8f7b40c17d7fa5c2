//! Leads as a flora prints them.

use itertools::Itertools;
use oddball_base::number::show;
use oddball_base::text::{fold, is_affirmative};
use oddball_rules::{Band, Case, Cut, Outcome, Question, Situation, partition};

use super::reading::Stated;
use crate::table::Table;
use crate::table::known::Known;
use crate::table::reading::Span;
use crate::table::test::{Asks, Test, YES};

impl Table {
    pub(super) fn write_leads(
        &self,
        at: Situation,
        question: &Question,
        groups: &[Vec<Outcome>],
        confirm: usize,
    ) -> Vec<Vec<String>> {
        let (test, parts) = (Test::of(question), partition(self, at, question).unwrap_or_default());
        let stated = groups.iter().map(|outcomes| self.stated(at, &test, outcomes)).collect_vec();
        let mut leads = self.worded(test.column, &stated).into_iter().map(|lead| vec![lead]).collect_vec();
        let cases = |outcomes: &Vec<Outcome>| {
            let own = parts.iter().filter(|part| outcomes.contains(&part.0));
            own.flat_map(|part| part.1.iter().copied()).collect_vec()
        };
        let sides = groups.iter().map(cases).collect_vec();
        let others = (0..self.columns.len() as u32)
            .filter(|&other| confirm > 0 && groups.len() > 1 && other != test.column);
        let others = others
            .sorted_by_key(|&other| self.column(other).cost)
            .filter(|&other| self.forbids(at, other).is_none());
        for (other, stated) in
            others.filter_map(|other| Some((other, self.agreeing(at, other, &sides)?))).take(confirm)
        {
            leads.iter_mut().zip(self.worded(other, &stated)).for_each(|(lead, words)| lead.push(words));
        }
        leads
    }

    /// The values that some case can still show.
    fn possible(&self, at: Situation, number: u32, cases: &[Case]) -> Vec<Outcome> {
        let column = self.column(number);
        let known = if column.repeats.is_some() { Known::NOTHING } else { Known::of(number, at.path) };
        cases.iter().flat_map(|&case| known.among(column.shows(case))).sorted_unstable().dedup().collect()
    }

    fn stated(&self, at: Situation, Test { column, asks }: &Test, outcomes: &[Outcome]) -> Stated {
        match asks {
            Asks::Value => Stated::Values(outcomes.to_vec()),
            Asks::Is(_) | Asks::Among(_) => {
                let is_here = |value: &Outcome| {
                    outcomes.iter().any(|&own| (own == YES) == asks.values().contains(value))
                };
                Stated::Values(self.possible(at, *column, at.cases).into_iter().filter(is_here).collect())
            }
            _ => {
                let bands = outcomes.iter().map(|&outcome| asks.band(outcome)).sorted_unstable();
                let mut joined: Vec<Band> = Vec::new();
                for band in bands {
                    match joined.last_mut() {
                        Some(last) if last.high == band.low => last.high = band.high,
                        _ => joined.push(band),
                    }
                }
                Stated::Bands(joined)
            }
        }
    }

    /// What each side shows in a column, if no two can show the same.
    fn agreeing(&self, at: Situation, number: u32, sides: &[Vec<Case>]) -> Option<Vec<Stated>> {
        let Some(reading) = &self.column(number).reading else {
            let shown = sides.iter().map(|cases| self.possible(at, number, cases)).collect_vec();
            return shown
                .iter()
                .flatten()
                .all_unique()
                .then(|| shown.iter().cloned().map(Stated::Values).collect());
        };
        let hull = |cases: &Vec<Case>| {
            let spans = cases.iter().map(|&case| reading.spans[case as usize]);
            spans.reduce(|a, b| Span { low: a.low.min(b.low), high: a.high.max(b.high) })
        };
        let hulls: Vec<Span> = sides.iter().map(hull).collect::<Option<_>>()?;
        let are_apart = hulls.iter().sorted_unstable().tuple_windows().all(|(a, b)| !a.meets(*b));
        are_apart.then(|| hulls.into_iter().map(|hull| Stated::Bands(vec![reading.band(hull)])).collect())
    }

    /// As sentences where those are clear, and otherwise with the character's whole name and a colon.
    fn worded(&self, number: u32, stated: &[Stated]) -> Vec<String> {
        let (column, name) = (self.column(number), self.questions.name(number));
        let unit = column.reading.as_ref().map_or("", |reading| &reading.unit);
        let values = stated.iter().map(|own| match own {
            Stated::Values(values) => column.listing(values),
            Stated::Bands(bands) => {
                format!("{} {unit}", bands.iter().map(|&band| in_words(band)).join(" or ")).trim().to_owned()
            }
        });
        let is_word = |value: &str| {
            value.starts_with(char::is_alphabetic) && !is_affirmative(value) && fold(value) != "no"
        };
        let is_short =
            name.split(' ').count() <= 2 && !name.ends_with('?') && column.values.iter().all(is_word);
        let sentence = |subject| {
            values.clone().map(|values| format!("{subject} {values}").trim().to_owned()).collect_vec()
        };
        let is_clear = |leads: &Vec<String>| {
            let read = self.read_leads(&leads.iter().map(String::as_str).collect_vec());
            read.is_ok_and(|(column, read)| column == number && read.iter().map(|own| &own.0).eq(stated))
        };
        let sentences = column.subject.as_deref().or(is_short.then_some(name)).map(sentence).filter(is_clear);
        sentences.unwrap_or_else(|| values.map(|values| format!("{name}: {values}")).collect())
    }
}

fn in_words(band: Band) -> String {
    let low = match band.low {
        Cut::Below(low) if band.high == Cut::Above(low) => return show(low),
        Cut::Below(low) if let Cut::Above(high) = band.high => {
            return format!("{} to {}", show(low), show(high));
        }
        Cut::Below(low) => Some(format!("at least {}", show(low))),
        low => low.number().map(|low| format!("more than {}", show(low))),
    };
    let high = match band.high {
        Cut::Below(high) => Some(format!("less than {}", show(high))),
        high => high.number().map(|high| format!("up to {}", show(high))),
    };
    low.into_iter().chain(high).reduce(|low, high| format!("{low} and {high}")).unwrap_or("any".into())
}
