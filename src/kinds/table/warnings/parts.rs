//! Rows and columns that seem to play another part than the one that they were given.

use itertools::Itertools;

use super::survey::{Profile, Survey};
use crate::diagnostic::{Code, Diagnostic, Hint};
use crate::kinds::table::amounts;
use crate::kinds::table::spreadsheet::remedy::Remedy;
use crate::kinds::table::spreadsheet::sheet::Row;
use crate::number::{self, Number};
use crate::text::{fold, quote};

const ANSWER_WORDS: &str = "class target label species diagnosis";

fn suspect(survey: &Survey, row: Row, column: u32, message: String, hint: Hint) -> Diagnostic {
    survey.sheet.error(Code::SuspectLayout, row, column, message).hint(hint)
}

/// The first column names the rows unless told otherwise, and then it is the answer too.
pub fn first_column(survey: &Survey) -> Option<Diagnostic> {
    let (first, tests) = (survey.profile(0), &survey.roles.questions);
    let &next = tests.first().filter(|_| !survey.is_set("name"))?;
    let (heading, rows) = (quote(survey.heading(0)), survey.sheet.rows());
    let warn = |message, hint| Some(suspect(survey, None, 0, message, hint));
    let unnamed = || Remedy::set("name", "none");
    let answer = |column| Remedy::set("answer", survey.heading(column));
    let likely = likely_answer(survey)?;
    let repeats = !first.is_all_different();
    let is_yes_no =
        first.values.iter().all(|cell| "yes no y n true false 0 1".split(' ').contains(&&*fold(cell.text)));
    let is_like_next = repeats && spellings(first) == spellings(survey.profile(next));
    let is_test = first.has_decimals() && (repeats || rows > 5) || repeats && is_yes_no || is_like_next;
    let is_grouping = rows >= 4 && 2 * first.values.len() <= rows;
    let left_out = format!("{heading} looks like a test, but only names the rows");

    if survey.roles.answer != 0 {
        return warn(left_out, unnamed().after("to ask it too, ")).filter(|_| is_test || is_grouping);
    }
    let ways = || {
        let first = unnamed().and(answer(0)).after("if it is the answer, ");
        first.and(unnamed().and(answer(likely)).after("\nif it is a test, "))
    };
    let is_named_as_answer = ANSWER_WORDS.split(' ').contains(&&*fold(survey.heading(likely)));
    match () {
        () if survey.is_set("answer") => None,
        () if is_index(survey, 0) => {
            let names = survey.profile(next);
            let remedy = match names.is_all_different() && !names.is_numeric() {
                true => Remedy::set("name", survey.heading(next)).and(survey.ignoring(0)),
                false => answer(likely),
            };
            warn("the first column only numbers the rows, but is taken for the answer".into(), remedy.into())
        }
        () if is_test => warn(
            left_out,
            unnamed()
                .and(answer(likely))
                .after(&format!("to find {} instead, ", quote(survey.heading(likely)))),
        ),
        () if is_grouping && rows >= 20 => {
            warn(format!("{heading} names the rows, but has few values"), ways())
        }
        () if rows >= 20 && (is_named_as_answer || !survey.sheet.layout.header && looks_like_ids(first)) => {
            let message = format!(
                "every row is to be told apart, though {} looks like the answer",
                quote(survey.heading(likely))
            );
            warn(message, answer(likely).after("to find only that, "))
        }
        () => None,
    }
}

fn spellings(profile: &Profile) -> Vec<String> {
    profile.values.iter().map(|cell| fold(cell.text)).sorted_unstable().dedup().collect()
}

fn looks_like_ids(profile: &Profile) -> bool {
    profile.counts_rows() || profile.numbers().is_some() && 10 * profile.values.len() > 9 * profile.known
}

/// The test that is headed like an answer, or the only one in words, or else the last.
fn likely_answer(survey: &Survey) -> Option<u32> {
    let tests = survey.roles.questions.iter().copied();
    let headed = tests.clone().rfind(|&column| survey.is_headed(column, ANSWER_WORDS));
    let in_words = tests.clone().filter(|&column| !survey.profile(column).is_numeric()).exactly_one().ok();
    headed.or(in_words).or(tests.clone().next_back())
}

/// Whole numbers without a heading, as pandas and R write them.
fn is_index(survey: &Survey, column: u32) -> bool {
    let (heading, profile) = (survey.heading(column), survey.profile(column));
    (heading.is_empty() || heading.starts_with("Unnamed: "))
        && profile.is_all_different()
        && profile.numbers().is_some_and(|numbers| numbers.iter().all(Number::is_integer))
}

/// A test that nobody could make: an index, an id, priors or remarks.
pub fn false_test(survey: &Survey, column: u32) -> Option<Diagnostic> {
    let (profile, heading) = (survey.profile(column), fold(survey.heading(column)));
    if profile.is_reading && survey.meaning.readings.is_some() {
        return None;
    }
    let is_headed = |headings: &str| headings.split(',').contains(&heading.trim_end_matches(['s', '.']));
    let is_id = match profile.is_all_different() && profile.known > 2 {
        true if is_headed("#,no,nr,index,row,name") || survey.is_headed(column, "id uuid serial sku") => true,
        true => {
            profile.known >= 8 && profile.counts_rows()
                || profile.known >= 20 && !profile.values.iter().any(|cell| cell.is_numeric())
        }
        false => false,
    };
    let words: usize = profile.values.iter().map(|cell| cell.text.split(' ').count()).sum();
    let is_prose = is_headed("note,comment,remark,description") && words > profile.values.len()
        || profile.is_all_different() && profile.known > 2 && words >= 6 * profile.known;
    let (what, remedy) = match () {
        () if is_index(survey, column) => ("an index", survey.ignoring(column)),
        () if looks_like_priors(survey, column) => ("priors", Remedy::set("weight", survey.heading(column))),
        () if is_prose => ("free text", survey.ignoring(column)),
        () if is_id => ("an id", survey.ignoring(column)),
        () => return None,
    };
    let subject = if heading.is_empty() { "the first column".into() } else { quote(survey.heading(column)) };
    Some(suspect(
        survey,
        None,
        column,
        format!("{subject} looks like {what}, but is asked as a test"),
        remedy.into(),
    ))
}

/// By the heading, or as shares that add up to a whole.
fn looks_like_priors(survey: &Survey, column: u32) -> bool {
    let Some(numbers) = survey.profile(column).numbers().filter(|_| survey.roles.weight.is_none()) else {
        return false;
    };
    let is_named = survey.is_headed(column, "prior priors probability prob chance likelihood prevalence");
    let sum = |numbers: &[Number]| numbers.iter().copied().map(number::float).sum::<f64>();
    // The distinct values rule most columns out, at less cost than all the cells.
    if !is_named && sum(&numbers) > 102.0 {
        return false;
    }
    let Ok(priors) = amounts::priors(survey.sheet, column) else { return false };
    let adds_up_to = |whole: f64| (sum(&priors) / whole - 1.0).abs() < 0.011;
    is_named
        || priors.len() > 2 && adds_up_to(1.0) && priors.iter().any(|prior| !prior.is_integer())
        || survey.is_headed(column, "weight frequency freq share percent") && adds_up_to(100.0)
}

/// A first or last row with a number for each test: under a name such as `cost`, or where all else is words.
pub fn row_of_costs(survey: &Survey) -> Option<Diagnostic> {
    const NAMES: &str = "cost costs price time minutes effort";
    let (sheet, tests) = (survey.sheet, &survey.roles.questions);
    [0, sheet.rows() - 1].into_iter().find_map(|row| {
        let cells =
            tests.iter().map(|&column| (column, sheet.cell(row, column))).filter(|cell| !cell.1.is_empty());
        let is_cost = |cell: &str| !cell.contains(',') && number::written(cell, '.').is_some();
        let is_only_number = |column| {
            survey.profile(column).values.iter().filter(|cell| cell.is_numeric()).count() == 1
                && (0..sheet.rows())
                    .filter(|&other| sheet.cell(other, column) == sheet.cell(row, column))
                    .count()
                    == 1
        };
        let name = fold(sheet.cell(row, survey.roles.name));
        let is_named =
            name.split([' ', ':', '(']).next().is_some_and(|word| NAMES.split(' ').contains(&word));
        let costs = cells.clone().map(|(column, cell)| (survey.heading(column), cell)).collect_vec();
        let stands_out =
            || costs.len() > 1 && sheet.rows() > 2 && cells.clone().all(|cell| is_only_number(cell.0));
        (!costs.is_empty() && costs.iter().all(|cost| is_cost(cost.1)) && (is_named || stands_out())).then(
            || {
                let message = "this row looks like the costs of the tests, but counts as a case".to_owned();
                suspect(
                    survey,
                    Some(row),
                    survey.roles.name,
                    message,
                    Remedy::map("costs", &costs).after("remove it, and "),
                )
            },
        )
    })
}

/// A first sheet with hardly a table on it.
pub fn cover_page(survey: &Survey) -> Option<Diagnostic> {
    let sheet = survey.sheet;
    let hint =
        sheet.origin.other_sheets().filter(|_| sheet.rows() < 2 || sheet.written_columns().len() < 2)?;
    Some(suspect(survey, None, 0, "the first sheet was read, but looks like a cover page".to_owned(), hint))
}

/// A table without tests was most likely not cut into cells.
pub fn single_column(survey: &Survey) -> Option<Diagnostic> {
    let profile = survey.profile(0);
    let has_spaces = profile.known > 1 && profile.values.iter().all(|cell| cell.text.contains(' '));
    (survey.sheet.written_columns().len() == 1 && has_spaces).then(|| {
        let hint = Remedy::set("header", "false")
            .after("part the cells by commas or tabs; if spaces part them and there are no headings, ");
        suspect(survey, None, 0, "each line was read as one cell".to_owned(), hint)
    })
}
