//! From the settings and the sheet to the cases.

use itertools::Itertools;
use num_traits::CheckedDiv;

use super::amounts::Exact;
use super::choices::{Choices, spell_out};
use super::roles::{Roles, costs, roles};
use super::sheet::Sheet;
use super::{Row, Table, alike, amounts, open, review};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::number::Number;
use crate::puzzle::Settings;
use crate::text::{Names, quote};

/// The most cells once every row is spelt out into its cases.
const MOST_CELLS: u64 = 1 << 27;

pub fn table(settings: &mut Settings) -> Result<Table, Error> {
    let sheet = open::sheet(settings)?;
    let roles = roles(settings, &sheet);
    let costs = settings.read("costs", |value| costs(value, &sheet));
    let either = settings.text("either").filter(|separator| !separator.is_empty());
    let blank = settings.text("blank").filter(|meaning| !meaning.is_empty());
    let groups_ties = settings.choice("ties") == "group";
    let priors = roles.weight.and_then(|column| {
        amounts::priors(&sheet, column).map_err(|errors| settings.findings.extend(errors)).ok()
    });
    let (names, answers, mut rows) = label_rows(&sheet, &roles, &mut settings.findings);
    settings.check()?;

    let (mut columns, choices): (Vec<_>, Vec<_>) =
        roles.questions.iter().map(|&column| Choices::read(&sheet, column, either, blank)).unzip();
    let sizes = (0..rows.len())
        .map(|row| choices.iter().fold(1u64, |size, column| size.saturating_mul(column.of(row).len() as u64)))
        .collect_vec();
    let fewer = "give fewer cells several values, by `either` or `blank: any`";
    let cases =
        settings.case_count("either", sizes.iter().fold(0, |sum, &size| size.saturating_add(sum)), fewer)?;
    if u64::from(cases) * columns.len() as u64 > MOST_CELLS {
        return Err(settings.too_large("either", "the cases have more than 2^27 cells", fewer).into());
    }
    spell_out(&mut columns, &choices, &sizes);
    let row_of =
        sizes.iter().zip(0..).flat_map(|(&size, row)| std::iter::repeat_n(row, size as usize)).collect_vec();

    let shares: Option<Vec<Number>> = sizes
        .iter()
        .enumerate()
        .map(|(row, &size)| {
            priors.as_ref().map_or(1.into(), |priors| priors[row]).checked_div(&i128::from(size).into())
        })
        .collect();
    let prices = roles
        .questions
        .iter()
        .map(|&column| costs.as_ref().map_or(1.into(), |costs| costs[column as usize]))
        .collect_vec();
    let Some(exact) = shares.and_then(|shares| Exact::of(&shares, &sizes, &prices)) else {
        let what = "the priors and costs have too many digits to add up exactly";
        return Err(settings.too_large("weight", what, "round them to a dozen decimals").into());
    };
    columns.iter_mut().zip(exact.prices).for_each(|(column, price)| column.cost = price);

    let mut rows_named = vec![Vec::new(); names.len() as usize];
    let mut cases_named = vec![0; names.len() as usize];
    for ((row, &size), index) in rows.iter_mut().zip(&sizes).zip(0..) {
        rows_named[row.name as usize].push(index);
        row.namesakes = cases_named[row.name as usize];
        cases_named[row.name as usize] += size as u32;
    }
    let mut table = Table {
        rows_named,
        questions: roles.questions.iter().map(|&column| sheet.columns.name(column)).collect(),
        sought: sheet.columns.name(roles.answer).to_owned(),
        classes: row_of.iter().map(|&row| rows[row as usize].answer).collect(),
        weights: row_of.iter().map(|&row| exact.shares[row as usize]).collect(),
        has_priors: priors.is_some(),
        cost_unit: costs.map(|_| exact.unit),
        groups: Vec::new(),
        headings: sheet.columns.clone(),
        columns,
        names,
        answers,
        rows,
        row_of,
    };
    let ties = review::ties(&table);
    settings.findings.extend(review::rows(&table, &sheet, &roles, &ties, groups_ties));
    settings.findings.extend(review::columns(&table, &sheet, &roles, blank.is_some()));
    settings.findings.extend(alike::warnings(&table, &sheet, &roles, &ties, either));
    settings.findings.extend(sheet.swallowed_rows());
    if groups_ties {
        table.group(&ties);
    }
    Ok(table)
}

/// Names differ even by letter case; the values of a separate answer column, like outcomes, do not.
fn label_rows(sheet: &Sheet, roles: &Roles, errors: &mut Vec<Diagnostic>) -> (Names, Names, Vec<Row>) {
    let (mut names, mut answers, mut rows) = (Names::default(), Names::default(), Vec::new());
    for row in 0..sheet.rows() {
        let [name, answer] =
            [roles.name, roles.answer].map(|column| sheet.cell(row, column).split_whitespace().join(" "));
        if let Some(column) = [(&name, roles.name), (&answer, roles.answer)]
            .iter()
            .find(|(cell, _)| cell.is_empty())
            .map(|pair| pair.1)
        {
            let message = format!("this row has no {}", quote(sheet.columns.name(column)));
            errors.push(
                sheet
                    .error(Code::BadPuzzle, Some(row), column, message)
                    .hint("fill the cell in, or remove the row"),
            );
        }
        rows.push(Row {
            name: names.intern(&name),
            answer: if roles.answer == roles.name {
                answers.intern(&answer)
            } else {
                sheet.value(&mut answers, &answer)
            },
            namesakes: 0,
        });
    }
    (names, answers, rows)
}
