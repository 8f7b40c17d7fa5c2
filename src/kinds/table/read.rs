//! From the settings and the sheet to the cases.

use itertools::Itertools;
use num_traits::CheckedDiv;

use super::sheet::Sheet;
use super::{Column, Row, Table, amounts, review};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::document::Value;
use crate::number::Number;
use crate::puzzle::{Amount, Outcome, Settings};
use crate::source::Source;
use crate::text::{Names, fold, quote};

/// The most cells once every row is spelt out into its cases.
const MOST_CELLS: u64 = 1 << 27;
/// Keeps every sum of weights times costs exact.
const MOST_VALUE: Amount = 1 << 98;

/// What the columns are for.
pub struct Roles {
    pub name: u32,
    pub answer: u32,
    pub weight: Option<u32>,
    pub questions: Vec<u32>,
}

pub fn sheet(settings: &mut Settings) -> Result<Sheet, Error> {
    let (text, host) = match (settings.get("file"), settings.get("csv")) {
        (Some(path), None) => (settings.file(path)?, None),
        (None, Some(text)) => {
            text.text(Code::BadPuzzle, "the table, in a `|` block")?;
            (Source::new("", text.as_untrimmed_text()), Some((settings.source.clone(), text.span)))
        }
        _ => {
            return Err(settings
                .error("csv", "a table needs either `file` or `csv`")
                .hint("name a CSV file, or write the table below `csv: |`")
                .into());
        }
    };
    Sheet::read(text, host).map_err(Error)
}

pub fn table(settings: &mut Settings) -> Result<Table, Error> {
    let sheet =
        sheet(settings).map_err(|error| Error([std::mem::take(&mut settings.findings), error.0].concat()))?;
    let roles = roles(settings, &sheet);
    let costs = settings.read("costs", |value| costs(value, &sheet));
    let either = settings.text("either").filter(|separator| !separator.is_empty());
    let blank = settings.text("blank").filter(|meaning| !meaning.is_empty());
    let groups_ties = settings.choice("ties") == "group";
    let priors = roles.weight.and_then(|column| {
        amounts::priors(&sheet, column).map_err(|errors| settings.findings.extend(errors)).ok()
    });
    let (names, answers, rows) = label_rows(&sheet, &roles, &mut settings.findings);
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
        return Err(settings
            .error("either", "the cases have more than 2^27 cells")
            .with_code(Code::TooLarge)
            .hint(fewer)
            .into());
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
    let exact = shares.as_deref().and_then(amounts::scaled).zip(amounts::scaled(&prices)).filter(
        |((shares, _), (prices, unit))| {
            let weight = row_of.iter().try_fold(0, |sum: Amount, &row| sum.checked_add(shares[row as usize]));
            let cost = prices.iter().try_fold(*unit, |sum, &price| sum.checked_add(price));
            weight
                .zip(cost)
                .and_then(|(weight, cost)| weight.checked_mul(cost))
                .is_some_and(|value| value < MOST_VALUE)
        },
    );
    let Some(((shares, _), (prices, unit))) = exact else {
        let error = settings.error("weight", "the priors and costs have too many digits to add up exactly");
        return Err(error.with_code(Code::TooLarge).hint("round them to a dozen decimals").into());
    };
    columns.iter_mut().zip(prices).for_each(|(column, price)| column.cost = price);

    let mut rows_named = vec![Vec::new(); names.len() as usize];
    rows.iter().zip(0..).for_each(|(row, index)| rows_named[row.name as usize].push(index));
    let mut table = Table {
        rows_named,
        questions: roles.questions.iter().map(|&column| sheet.columns.name(column)).collect(),
        sought: sheet.columns.name(roles.answer).to_owned(),
        classes: row_of.iter().map(|&row| rows[row as usize].answer).collect(),
        weights: row_of.iter().map(|&row| shares[row as usize]).collect(),
        has_priors: priors.is_some(),
        cost_unit: costs.map(|_| unit),
        groups: Vec::new(),
        headings: sheet.columns.clone(),
        columns,
        names,
        answers,
        rows,
        row_of,
    };
    let ties = review::ties(&table);
    settings.findings.extend(review::warnings(&table, &sheet, &roles, &ties, blank.is_some(), groups_ties));
    if groups_ties {
        table.group(&ties);
    }
    Ok(table)
}

fn column(value: &Value, sheet: &Sheet) -> Result<u32, Diagnostic> {
    sheet
        .column(value.text(Code::BadPuzzle, "a column")?)
        .map_err(|(message, hint)| value.error(Code::BadPuzzle, message).hint(hint))
}

fn roles(settings: &mut Settings, sheet: &Sheet) -> Roles {
    let [name, answer, weight] =
        ["name", "answer", "weight"].map(|key| settings.read(key, |value| column(value, sheet)));
    let ignored: Vec<u32> = settings
        .read("ignore", |value| value.items().iter().map(|item| column(item, sheet)).collect())
        .unwrap_or_default();
    let (name, answer) = (name.unwrap_or(0), answer.or(name).unwrap_or(0));
    if weight == Some(name) || weight == Some(answer) {
        let message = "the column of priors is also the name or the answer";
        settings
            .findings
            .push(settings.error("weight", message).hint("set `name` to the column that names a row"));
    }
    let is_question = |column: &u32| {
        ![Some(name), Some(answer), weight].contains(&Some(*column)) && !ignored.contains(column)
    };
    Roles { name, answer, weight, questions: (0..sheet.columns.len()).filter(is_question).collect() }
}

/// A cost for every column of the sheet.
fn costs(value: &Value, sheet: &Sheet) -> Result<Vec<Number>, Diagnostic> {
    let entries = value.as_map().ok_or_else(|| {
        value.error(Code::BadPuzzle, "`costs` is not a mapping").hint("write `{COLUMN: cost, ...}`")
    })?;
    let (mut costs, mut given) =
        (vec![Number::from(1); sheet.columns.len() as usize], rustc_hash::FxHashMap::default());
    for entry in entries {
        let column = sheet
            .column(entry.key.trim())
            .map_err(|(message, hint)| entry.error(Code::BadPuzzle, message).hint(hint))?;
        if let Some(first) = given.insert(column, entry.key_span) {
            return Err(entry.repeats(first));
        }
        let text = entry.value.text(Code::BadPuzzle, "a cost")?;
        let clear = amounts::read(text, '.').filter(|&cost| {
            cost > 0.into() && (!text.contains(',') || amounts::read(text, ',') == Some(cost))
        });
        costs[column as usize] = clear.ok_or_else(|| {
            entry
                .value
                .error(Code::BadPuzzle, format!("{} is not a cost", quote(text)))
                .hint("write a positive number, such as `2.5` or `1200`")
        })?;
    }
    Ok(costs)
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
        let known = answers.find(&answer).filter(|_| roles.answer != roles.name);
        rows.push(Row {
            name: names.intern(&name),
            answer: known.unwrap_or_else(|| answers.intern(&answer)),
        });
    }
    (names, answers, rows)
}

/// The outcomes that each row may show in one column.
struct Choices {
    outcomes: Vec<Outcome>,
    /// Where each row's start; a row with none may show any.
    starts: Vec<u32>,
    any: Vec<Outcome>,
}

impl Choices {
    fn read(sheet: &Sheet, column: u32, either: Option<&str>, blank: Option<&str>) -> (Column, Self) {
        let (mut values, mut choices) =
            (Names::default(), Self { outcomes: Vec::new(), starts: vec![0], any: Vec::new() });
        for row in 0..sheet.rows() {
            let (cell, start) = (sheet.cell(row, column), choices.outcomes.len());
            let mut add = |value: &str| {
                let outcome =
                    values.find(value).unwrap_or_else(|| values.intern(&value.split_whitespace().join(" ")));
                if !choices.outcomes[start..].contains(&outcome) {
                    choices.outcomes.push(outcome);
                }
            };
            match (either.filter(|separator| !cell.replace(separator, "").trim().is_empty()), blank) {
                (Some(separator), _) => {
                    cell.split(separator).map(str::trim).filter(|value| !value.is_empty()).for_each(add)
                }
                _ if !cell.is_empty() => add(cell),
                (_, Some(meaning)) if fold(meaning) == "any" => {}
                (_, meaning) => add(meaning.unwrap_or("blank")),
            }
            choices.starts.push(choices.outcomes.len() as u32);
        }
        if values.len() == 0 {
            values.intern("blank");
        }
        choices.any = (0..values.len()).collect();
        (Column { values, cells: Vec::new(), cost: 1 }, choices)
    }

    fn of(&self, row: usize) -> &[Outcome] {
        let own = &self.outcomes[self.starts[row] as usize..self.starts[row + 1] as usize];
        if own.is_empty() { &self.any } else { own }
    }
}

/// Gives each row a case for every combination of its choices, counted like the digits of a number.
fn spell_out(columns: &mut [Column], choices: &[Choices], sizes: &[u64]) {
    let mut strides = sizes.to_vec();
    for (column, choices) in columns.iter_mut().zip(choices) {
        for (row, (&size, stride)) in sizes.iter().zip(&mut strides).enumerate() {
            let outcomes = choices.of(row);
            *stride /= outcomes.len() as u64;
            column.cells.extend((0..size).map(|case| outcomes[(case / *stride) as usize % outcomes.len()]));
        }
    }
}
