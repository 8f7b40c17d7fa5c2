//! Reads a table as its author meant it, or says what is in doubt.
//!
//! `rows` takes out those that are no cases, `columns` gives each column its role, and `test` reads the cells of
//! one test, as `numbers` or, each in its `context`, as `values`.
//! All go by the lists in `vocabulary`, and write to the `log` what they
//! found and what they could not settle. Some readings are only `likely`, and those may not make two rows alike.

mod cells;
mod columns;
mod context;
mod costs;
mod cures;
pub mod likely;
mod log;
mod numbers;
mod odds;
mod probe;
mod rows;
mod scales;
pub mod spelling;
pub mod test;
mod values;
mod vocabulary;

pub use cures::Cures;
pub use log::Log;
use oddball_base::diagnostic::Error;
use oddball_base::text::{fold, quote};
use oddball_rules::Settings;
use oddball_sheet::open;
use oddball_sheet::sheet::Sheet;
use oddball_taxa::Matrix;
use vocabulary::ANSWERS;

use super::roles::{self, Costs, Given, Roles};
use super::taxa;

/// A sheet that holds only cases, and what its columns are for.
pub struct Arranged {
    pub sheet: Sheet,
    pub given: Given,
    pub roles: Roles,
    pub costs: Option<Costs>,
    pub cures: Cures,
    /// What the sheet stands for, if it is no spreadsheet.
    pub matrix: Option<Matrix>,
}

pub fn arrange(settings: &mut Settings, log: &mut Log) -> Result<Arranged, Error> {
    let is_literal = settings.is_literal || roles::is_all(settings, "literal");
    let opened = taxa::open(settings)
        .map_err(|error| Error([std::mem::take(&mut settings.findings), vec![error]].concat()))?;
    let (mut sheet, matrix) = match opened {
        Ok(matrix) => (taxa::sheet(&matrix), Some(matrix)),
        Err(file) => (open::sheet(settings, file, is_literal)?, None),
    };
    let is_literal = is_literal || matrix.is_some();
    let label = |key| sheet.columns.find(settings.get(key)?.as_text()?);
    let labels: Vec<u32> = ["name", "answer"].into_iter().filter_map(label).collect();
    let mut row_of_costs = None;
    if !is_literal {
        // Any other advice would name columns by headings that are none.
        let is_headed = sheet.columns.iter().next().is_some_and(|first| ANSWERS.have(&probe::label(first)));
        let header = sheet.data_as_header().filter(|_| !log.is_set("header") && !is_headed);
        let layout = header.or_else(|| rows::turned(&sheet, log));
        if let Some(doubt) = layout.or_else(|| sheet.cover_page()).or_else(|| sheet.single_column()) {
            return Err(doubt.into());
        }
        sheet.swallowed_rows().into_iter().for_each(|doubt| log.doubt(doubt));
        for title in &sheet.titles {
            log.say(format!("{} is a title", quote(rows::text_of(title))));
        }
        row_of_costs = rows::infer(&mut sheet, &labels, log);
    }

    let name = settings.get("name").and_then(|name| name.as_text()).unwrap_or_default();
    if fold(name) == "none" && sheet.columns.find(name).is_none() {
        if settings.get("answer").is_none() {
            let error = settings.error("name", "with `name: none`, `answer` must say what to find out");
            return Err(error.hint("set `answer` to that column, or pass `--answer COLUMN`").into());
        }
        sheet.number_rows("none");
    }
    let mut given = Given::read(settings, &sheet);
    let mut cures = Cures::read(settings, &sheet, &given, log);
    let mut costs = settings.read("costs", |value| {
        roles::costs(value, &sheet, &cures.names.clone(), &mut |entry| cures.price(entry, &sheet))
    });
    if settings.findings.is_empty() {
        cures.check_prices(settings, &sheet, &given);
    }
    matrix.iter().for_each(|matrix| taxa::add_roles(matrix, &sheet, &mut given, &mut costs));
    let mut roles =
        if is_literal { columns::as_given(&sheet, &given) } else { columns::infer(&mut sheet, &given, log) };
    roles.questions.retain(|&column| Some(column) != given.repair);
    if roles.weight == Some(roles.name) || roles.weight == Some(roles.answer) {
        let error = settings.error("weight", "the column of priors is also the name or the answer");
        settings.findings.push(error.hint("set `name` to the column that names a row"));
    }
    if let Some(row) = row_of_costs {
        row.add_to(costs.get_or_insert_default(), &sheet, &roles, log);
    }
    Ok(Arranged { sheet, given, roles, costs, cures, matrix })
}
