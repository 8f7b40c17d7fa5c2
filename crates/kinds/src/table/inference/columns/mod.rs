//! What each column is for, where no setting says so.

mod answer;
mod weight;

use itertools::Itertools;
use oddball_base::text::quote;
use oddball_sheet::remedy::Remedy;
use oddball_sheet::sheet::Sheet;

use super::log::{Log, Way, are};
use super::probe::Probe;
use super::vocabulary::{
    ACCOUNTS, AFTER_THE_FAULT, AFTER_THE_SPECIES, ASIDES, CAUSES, CURES, INDEXES, PERHAPS_INDEXES,
    PERHAPS_NAMES, PERHAPS_PRICES, PERHAPS_REMEDIES,
};
use crate::table::roles::{Given, Roles};

/// The first column names the rows, and every other that no setting names is a test.
pub fn as_given(sheet: &Sheet, given: &Given) -> Roles {
    let name = given.name.unwrap_or(0);
    Roles::new(
        sheet,
        [name, given.answer.unwrap_or(name)],
        given.weight,
        given.ignored.clone(),
        given.shown.clone(),
    )
}

pub fn infer(sheet: &mut Sheet, given: &Given, log: &mut Log) -> Roles {
    let mut open = sheet.written_columns().map(|column| Probe { sheet, column }).collect_vec();
    let weight = weight::infer(&mut open, given, log);
    let is_index = |probe: &mut Probe| {
        (given.is_free(probe.column) || given.ignored.contains(&probe.column)) && is_index(*probe)
    };
    let mut indexes = open.extract_if(.., is_index).collect_vec();
    let (name, answer) = answer::infer(&open, &indexes, given, log);
    let is_free =
        |probe: &Probe| given.is_free(probe.column) && ![name, Some(answer)].contains(&Some(probe.column));
    open.retain(is_free);
    indexes.retain(is_free);
    let remarks = open.extract_if(.., |probe| is_remark(*probe) || probe.is_free_text()).collect_vec();
    let cures = remarks
        .iter()
        .find(|probe| given.repair.is_none() && CURES.have(&probe.label()))
        .map(|probe| probe.heading());
    let afterwards = match &*(Probe { sheet, column: answer }).label() {
        "species" => Some(AFTER_THE_SPECIES),
        label => (CAUSES.have(label) || label == "problem").then_some(AFTER_THE_FAULT),
    };
    for probe in open {
        if (given.repair.is_some() || cures.is_some())
            && PERHAPS_PRICES.are_in(probe.heading())
            && probe.is_mostly_numeric()
        {
            doubt_price(probe, cures, log);
            continue;
        }
        let (what, setting) = match () {
            () if looks_like_ids(probe) => {
                ("is different in every row, and may only be another name for it", "ignore")
            }
            () if looks_like_remedies(probe) => {
                ("may say what to do, which is known only with the answer", "show")
            }
            () if afterwards.is_some_and(|labels| labels.have(&probe.label())) => {
                ("may be known only with the answer", "show")
            }
            () => continue,
        };
        let ways = [("if it is no test", setting), ("if it is a test", "sure")];
        let ways = ways.map(|(lead, key)| Way::new(lead, key, probe.heading()));
        log.doubt_column(probe.doubt(None, what), what, probe.heading(), ways.into());
    }

    let [index_headings, remark_headings] =
        [&indexes, &remarks].map(|probes| probes.iter().map(|it| it.heading()).collect_vec());
    if !indexes.is_empty() {
        log.say(format!("{} no test, but an index", are(&index_headings)));
    }
    if !remarks.is_empty() {
        let cure = cures.map(|heading| format!("; to have it done, set `repair` to {}", quote(heading)));
        log.say(format!(
            "{} never asked, but shown with the answer{}",
            are(&remark_headings),
            cure.unwrap_or_default()
        ));
    }
    log.write_list("ignore", &[index_headings, remark_headings.clone()].concat());
    log.write_list("show", &remark_headings);
    let with = |given: &[u32], more: &[&[Probe]]| {
        given.iter().copied().chain(more.concat().iter().map(|probe| probe.column)).collect_vec()
    };
    let (ignored, shown) = (with(&given.ignored, &[&indexes, &remarks]), with(&given.shown, &[&remarks]));
    let name = name.unwrap_or_else(|| sheet.number_rows("none"));
    Roles::new(sheet, [name, answer], weight, ignored, shown)
}

/// A tree that asked how long the repair takes would be of no use. `cures` is a column that `repair` has yet to name.
fn doubt_price(probe: Probe, cures: Option<&str>, log: &mut Log) {
    let (what, heading) =
        ("may say what the repair costs, which is known only with the answer", probe.heading());
    let priced = cures
        .map(|cures| Remedy::set("repair", cures))
        .unwrap_or_default()
        .and(Remedy::set("repair cost", heading));
    let ways =
        vec![Way::new("if it is no test", "show", heading), Way::new("if it is a test", "sure", heading)];
    log.doubt_column(
        probe.doubt(None, what).hint(priced.after("to have the repairs done at that cost, ")),
        heading,
        heading,
        ways,
    );
}

/// Whole numbers without a heading, as pandas and R write them, or anything under a heading such as `id`.
fn is_index(probe: Probe) -> bool {
    let is_unnamed = probe.heading().is_empty() || probe.heading().starts_with("Unnamed: ");
    let is_serial = probe.column == 0 && PERHAPS_INDEXES.have(&probe.label()) && probe.counts();
    (is_unnamed && probe.is_whole() || INDEXES.have(&probe.label()) || is_serial) && !probe.repeats()
}

fn is_remark(probe: Probe) -> bool {
    ASIDES.have(&probe.label()) || ACCOUNTS.have(&probe.label())
}

fn looks_like_remedies(probe: Probe) -> bool {
    PERHAPS_REMEDIES.are_in(probe.heading())
        && probe.has_names()
        && probe.known().all(|cell| cell.contains(' '))
}

/// A tree that asks for such a column would be short, and of no use.
fn looks_like_ids(probe: Probe) -> bool {
    const MANY: usize = 20;
    let is_headed = PERHAPS_INDEXES.have(&probe.label()) || PERHAPS_NAMES.are_in(probe.heading());
    let rows = probe.sheet.rows();
    rows > 2 && is_headed && !probe.repeats() && probe.known().count() > 2
        || rows >= MANY && !probe.has_codes() && probe.has_names()
}
