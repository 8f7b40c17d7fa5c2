//! The column that names a row, and the one to find out.

use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, Hint};
use oddball_base::text::{fold, quote};
use oddball_sheet::remedy::Remedy;

use super::is_remark;
use crate::table::inference::log::Log;
use crate::table::inference::probe::Probe;
use crate::table::inference::vocabulary::{ANSWERS, ASIDES, CAUSES, PERHAPS_ANSWERS, SYMPTOMS};
use crate::table::roles::Given;

/// Of rows, or of values.
const MANY: usize = 20;

/// The name, if any column is one, and the answer. `open` are the columns that are neither priors nor `indexes`.
pub fn infer(open: &[Probe], indexes: &[Probe], given: &Given, log: &mut Log) -> (Option<u32>, u32) {
    if let Some(name) = given.name {
        return (Some(name), given.answer.unwrap_or(name));
    }
    let Some((&first, later)) = open.split_first() else { return (Some(0), given.answer.unwrap_or(0)) };
    let index = indexes.first().copied().filter(|index| index.column < first.column);
    let later = later.iter().copied().filter(|probe| given.is_free(probe.column)).collect_vec();
    let columns = Columns { index, first, later, is_test: given.tests.contains(&first.column) };
    let found = match given.answer {
        Some(answer) => columns.name_beside(Probe { column: answer, ..first }).map(|name| (name, answer)),
        None => columns.answer().map(|(name, answer)| (name, answer.column)),
    };
    let (name, answer) = found.unwrap_or_else(|doubt| {
        log.doubt(doubt);
        (Some(first.column), given.answer.unwrap_or(first.column))
    });
    let heading = |column| first.sheet.columns.name(column);
    if name != Some(0) {
        log.write("name", name.map_or("none", heading));
        if given.answer.is_none() {
            log.say(format!("{} is the answer", quote(heading(answer))));
            log.write("answer", heading(answer));
        }
    }
    (name, answer)
}

struct Columns<'a> {
    /// One that stands before the `first`.
    index: Option<Probe<'a>>,
    first: Probe<'a>,
    /// Those that no setting names.
    later: Vec<Probe<'a>>,
    /// Whether a setting speaks of the first as a test.
    is_test: bool,
}

fn is_headed_as_answer(probe: &Probe) -> bool {
    ANSWERS.have(&probe.label())
}

fn is_headed_as_name(probe: &Probe) -> bool {
    is_headed_as_answer(probe) || probe.label() == "name"
}

/// Rows that share an answer go by their numbers.
fn name_for(answer: Probe) -> Option<u32> {
    (!answer.repeats() || answer.sheet.columns.find("none").is_some()).then_some(answer.column)
}

/// The settings that make a column the answer, and every other a test.
fn finding(answer: Probe) -> Remedy {
    match name_for(answer) {
        Some(_) => Remedy::set("name", answer.heading()),
        None => Remedy::set("name", "none").and(Remedy::set("answer", answer.heading())),
    }
}

impl<'a> Columns<'a> {
    fn answer(&self) -> Result<(Option<u32>, Probe<'a>), Diagnostic> {
        let Self { index, first, .. } = *self;
        let headed = self.later.iter().copied().filter(is_headed_as_answer).collect_vec();
        let own = |probe: Probe<'a>| Ok((Some(probe.column), probe));
        if is_headed_as_answer(&first) {
            let is_symptom = first.repeats() || first.label() == "problem";
            let cause =
                self.later.iter().find(|it| CAUSES.have(&it.label()) || PERHAPS_ANSWERS.end(&it.label()));
            return cause.filter(|_| is_symptom).map_or(own(first), |&cause| Err(self.either(&[cause])));
        }
        match headed[..] {
            [answer] => {
                // In `id,mineral,class`, the index settles nothing.
                let is_grouping = !CAUSES.have(&answer.label()) && answer.repeats() && first.has_names();
                let is_test = first.repeats() || self.is_test || ASIDES.have(&first.label());
                let is_sure = is_test || index.is_some() && !is_grouping;
                if is_sure { Ok((name_for(answer), answer)) } else { Err(self.either(&headed)) }
            }
            [_, _, ..] => Err(self.either(&headed)),
            [] => match (self.rival(), index) {
                (Some(rival), _) => Err(self.either(&[rival])),
                (None, Some(_)) if first.has_names() || is_headed_as_name(&first) => own(first),
                (None, Some(index)) if index.label().is_empty() || index.heading().starts_with("Unnamed") => {
                    Err(self.either(&Vec::from_iter(self.likely_answer())))
                }
                (None, index) => own(index.unwrap_or(first)),
            },
        }
    }

    /// A later column that may be the answer, although no heading on the list says so.
    fn rival(&self) -> Option<Probe<'a>> {
        let (first, rows) = (self.first, self.first.sheet.rows());
        let later = || self.later.iter().copied();
        let headed = later().find(|probe| PERHAPS_ANSWERS.end(&probe.label()) || probe.label() == "name");
        if first.label() == "name" {
            return headed.filter(|_| rows >= MANY);
        }
        let is_unfit = SYMPTOMS.end(&first.label())
            || self.has_few_values()
            || self.looks_like_a_test()
            || first.is_measured()
            || ASIDES.have(&first.label());
        let names = || later().find(|&probe| probe.has_names() && !is_remark(probe) && !probe.is_free_text());
        let is_numbered = !first.sheet.layout.header && rows >= MANY && first.is_whole();
        let is_test =
            self.index.is_none() && (self.looks_like_a_test() || rows >= MANY && self.has_few_values());
        headed
            .or_else(|| names().filter(|_| is_unfit))
            .or_else(|| self.likely_answer().filter(|_| is_test || is_numbered))
    }

    fn looks_like_a_test(&self) -> bool {
        let first = self.first;
        let values =
            |probe: Probe| probe.known().map(|cell| fold(&cell)).sorted_unstable().dedup().collect_vec();
        let is_like_next = || self.later.first().is_some_and(|&next| values(next) == values(first));
        match first.repeats() {
            true => first.is_measured() || first.is_yes_no() || is_like_next(),
            false => first.is_measured() && first.sheet.rows() > 5,
        }
    }

    fn has_few_values(&self) -> bool {
        let (rows, values) = (self.first.known().count(), self.first.known().unique().count());
        rows >= 4 && 2 * values <= rows && values <= MANY
    }

    /// The only later column in words, or else the last.
    fn likely_answer(&self) -> Option<Probe<'a>> {
        let tests = self.later.iter().copied().filter(|&probe| !is_remark(probe));
        tests.clone().filter(|probe| !probe.is_numeric()).exactly_one().ok().or(tests.clone().next_back())
    }

    /// The doubt whether the answer is the first column or one of the `others`.
    fn either(&self, others: &[Probe]) -> Diagnostic {
        let first = self.first;
        let listed = others.iter().map(|other| other.subject()).join(" or ");
        let doubt = first.doubt(None, &format!("may be the answer, or else {listed} is"));
        let way = |other: &Probe| -> [Hint; 2] {
            let lead = format!("to find {} with {} as", other.subject(), first.subject());
            let named = Remedy::set("name", first.heading()).and(Remedy::set("answer", other.heading()));
            [
                finding(*other).after(&format!("{lead} a test, ")),
                named.after(&format!("{lead} the name of a row, ")),
            ]
        };
        let own = if self.has_few_values() { finding(first) } else { Remedy::set("name", first.heading()) };
        let ways = others.iter().take(3).flat_map(way);
        ways.fold(doubt.hint(own.after(&format!("to find {}, ", first.subject()))), Diagnostic::hint)
    }

    /// The column that names a row, where a setting gives the `answer`.
    fn name_beside(&self, answer: Probe) -> Result<Option<u32>, Diagnostic> {
        let first = self.first;
        match self.index {
            _ if is_headed_as_name(&first) || first.column == answer.column => Ok(Some(first.column)),
            Some(index) => Ok(Some(index.column)),
            None if self.is_test => Ok(name_for(answer)),
            None if first.repeats() || self.looks_like_a_test() => {
                let named = Remedy::set("name", first.heading()).after("if it names the rows, ");
                let test = Remedy::set("name", "none").after("if it is a test, ");
                Err(first.doubt(None, "may name the rows, or be a test").hint(named).hint(test))
            }
            None => Ok(Some(first.column)),
        }
    }
}
