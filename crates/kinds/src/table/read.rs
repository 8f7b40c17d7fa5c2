//! From the settings and the sheet to the cases.

use itertools::Itertools;
use num_rational::Ratio;
use num_traits::CheckedDiv;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::number::Number;
use oddball_base::text::{Names, quote};
use oddball_rules::{Amount, Case, Settings};
use oddball_sheet::sheet::Sheet;

use super::amounts::Exact;
use super::column::{Column, Setup};
use super::inference::likely::{self, Review};
use super::inference::test::{self, Test};
use super::inference::{self, Arranged, Log};
use super::meaning::Meaning;
use super::penalties::Penalties;
use super::remarks::Remarks;
use super::repairs::Repairs;
use super::roles::Roles;
use super::test::Asking;
use super::{Row, Table, amounts, cells, warnings};
use crate::lying::lies;

pub fn table(settings: &mut Settings) -> Result<Table, Error> {
    let mut log = Log::new(settings);
    let table = read(settings, &mut log);
    settings.inferred = (!settings.is_literal).then(|| log.into_inferred());
    table
}

fn read(settings: &mut Settings, log: &mut Log) -> Result<Table, Error> {
    let arranged = inference::arrange(settings, log)?;
    let Arranged { sheet, given, roles, costs, cures, matrix } = &arranged;
    let meaning = Meaning::read(settings, sheet, roles);
    let may_lie = lies(settings).is_ok_and(|lies| lies > 0);
    let cases = settings.get("cases").is_some().then(|| settings.choice("cases"));
    if may_lie && cases == Some("rows") {
        let error = settings.error("lies", "`lies` cannot be combined with a table whose `cases` are `rows`");
        settings.findings.push(error.hint("drop `lies`, or set `cases: combinations`"));
    }
    let asking = match settings.choice("questions") {
        "yes-no" => Asking::YesNo,
        "two-way" => Asking::TwoWay,
        _ => Asking::Any,
    };
    let groups_ties = settings.choice("ties") == "group";
    let unit_of_costs = settings.text("unit").unwrap_or_default().to_owned();
    let is_from_chart = settings.flag("from chart") == Some(true);
    settings.check()?;

    let used =
        sheet.written_columns().filter(|column| !roles.ignored.contains(column) && !settings.is_literal);
    used.filter_map(|column| test::unsaved(sheet, column)).for_each(|doubt| log.doubt(doubt));
    likely::answers(&arranged, log);
    let mut tests = test::all(settings, &arranged, &meaning, log)?;
    settings.check()?;
    log.check()?;
    let priors = roles.weight.and_then(|column| {
        amounts::priors(sheet, column).map_err(|errors| settings.findings.extend(errors)).ok()
    });
    let (names, answers, mut rows) = label_rows(sheet, roles, &mut settings.findings);
    settings.check()?;

    let has_open_cells = matrix.is_some()
        || log.is_set("unknown")
        || log.is_set("readings")
        || tests.iter().any(Test::has_inferred_choices);
    let has_odds = tests.iter().any(|test| !test.column.odds.is_empty());
    let clashes = [
        ("cases", has_odds && cases == Some("combinations")),
        ("lies", has_odds && may_lie),
        ("ties", groups_ties && (has_odds || settings.get("penalty").is_some())),
    ];
    if let Some((key, _)) = clashes.into_iter().find(|clash| clash.1) {
        let error =
            settings.error(key, format!("`{key}` cannot be set so in a table with odds or penalties"));
        return Err(error.hint("leave it out; `errors` says how often an answer may be wrong").into());
    }
    let penalties = settings.read("penalty", |value| Penalties::read(value, given.penalty, sheet, &answers));
    let by_rows = has_odds || cases.map_or(has_open_cells && !may_lie, |cases| cases == "rows");
    let mut review = Review::new(&arranged, &mut tests, log);
    let (mut columns, sizes) = cells::columns(settings, sheet, &roles.questions, tests, &meaning, by_rows)?;
    // The `readings` that are written would otherwise make each row one case.
    if !may_lie && sizes.iter().any(|&size| size > 1) && columns.iter().any(|column| column.reading.is_some())
    {
        log.write("cases", "combinations");
    }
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
        .map(|&column| costs.as_ref().and_then(|costs| costs.get(&column).copied()).unwrap_or(1.into()))
        .chain(meaning.setups.iter().map(|setup| setup.cost))
        .chain(cures.prices.iter().map(|price| price.unwrap_or(1.into())))
        .collect_vec();
    let has_forks = columns.iter().any(|column| column.forks);
    let parts = has_forks.then(|| equal_parts(&columns, row_of.len() as Case).unwrap_or(1));
    let Some(exact) = shares.and_then(|shares| Exact::of(&shares, &sizes, &prices, parts)) else {
        let what = "the priors and costs have too many digits to add up exactly";
        return Err(settings.too_large("weight", what, "round them to a dozen decimals").into());
    };
    columns.iter_mut().zip(&exact.prices).for_each(|(column, &price)| column.cost = price);
    let setups = meaning.setups.iter().zip(&exact.prices[columns.len()..]);
    let setups = setups.map(|(setup, &cost)| Setup { name: setup.name.clone(), cost }).collect_vec();
    let has_costs = costs.is_some()
        || !unit_of_costs.is_empty()
        || !setups.is_empty()
        || cures.prices.iter().any(Option::is_some);
    let repairs = Repairs {
        names: cures.names.clone(),
        costs: exact.prices[columns.len() + setups.len()..].to_vec(),
        of_row: cures.of_row.clone(),
        last_resort: cures.last_resort,
        no_column: Column::default(),
    };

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
        cost_unit: has_costs.then_some(exact.unit),
        pays_once: has_costs
            && columns.iter().any(|column| column.reading.is_some() || !column.setups.is_empty()),
        measures_afresh: may_lie || asking == Asking::TwoWay,
        has_forks,
        ties: Default::default(),
        asking,
        unit_of_costs,
        is_from_chart,
        setups,
        repairs,
        has_odds,
        penalties,
        needs: Default::default(),
        remarks: Remarks::of(sheet, &roles.shown),
        headings: sheet.columns.clone(),
        columns,
        names,
        answers,
        rows,
        row_of,
    };
    table.needs = settings.read("needs", |value| table.read_needs(value)).unwrap_or_default();
    settings.check()?;
    table.needs.has_inapplicable = table.columns.iter().any(Column::may_not_apply);
    table.needs.controls =
        table.columns.iter().flat_map(|column| &column.controls).map(|control| control.column).collect();
    table.needs.has_repeats = table.columns.iter().any(|column| column.repeats.is_some());
    let ties = if has_forks { table.overlaps() } else { warnings::ties(&table) };
    if !ties.is_empty() && !has_odds && review.is_needed() {
        table.each_overlap(&ties, |a, b| review.compare(table.row_of[a as usize], table.row_of[b as usize]));
        review.report(log);
        log.check()?;
    }
    // Where tests err, nearly all rows can look alike.
    settings.findings.extend(warnings::rows(
        &table,
        sheet,
        roles,
        if has_odds { &[] } else { &ties },
        groups_ties,
    ));
    // Several ways through a chart often end alike.
    settings.findings.retain(|finding| !is_from_chart || finding.code() != Code::DuplicateName);
    // A matrix serves many purposes, and few of its characters are there for the key.
    if matrix.is_none() && !is_from_chart {
        settings.findings.extend(warnings::columns(&table, sheet, roles, log));
    }
    table.settle_ties(ties, groups_ties);
    table.class_by_repairs();
    Ok(table)
}

/// A number of equal parts into which every case can be divided, so that each lies on one path only.
fn equal_parts(columns: &[Column], cases: Case) -> Option<Amount> {
    let forking = columns.iter().filter(|column| column.forks);
    let forking =
        forking.map(|column| (column, column.reading.as_ref().and_then(|it| it.denominator()))).collect_vec();
    (0..cases).try_fold(1, |common: Amount, case| {
        let mut unsure = forking.iter().filter(|(column, _)| !column.is_sure(case));
        let own = unsure.try_fold(1, |parts: Amount, &(column, denominator)| {
            parts.checked_mul(match &column.reading {
                Some(reading) => reading.parts(reading.spans[case as usize], denominator)?,
                None => column.shows(case).len() as Amount,
            })
        })?;
        common.checked_mul(*Ratio::new(common, own).denom())
    })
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
