//! A flag for each setting of a table.

use std::ffi::OsString;

use itertools::Itertools;
use oddball::front::text;
use oddball::front::yaml::print::setting;
use oddball::front::yaml::{Context, scalar};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "When FILE is a table")]
pub struct TableFlags {
    /// The sheet of a workbook [default: the first]
    #[arg(long, value_name = "NAME")]
    pub(super) sheet: Option<String>,
    /// Which of several tables in the file: its number, the heading above it, or `all`
    #[arg(long = "table", id = "which_table", value_name = "NUMBER|HEADING")]
    table: Option<String>,
    /// With `false`, the first row is data and the columns are A, B, ... [default: true]
    #[arg(long, value_name = "true|false", value_parser = switch)]
    header: Option<bool>,
    /// Rows and columns change places
    #[arg(long, value_name = "true|false", value_parser = switch)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    transposed: Option<bool>,
    /// `AA`, `Aa` and `aa` are three values
    #[arg(long, value_name = "true|false", value_parser = switch)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    match_case: Option<bool>,
    /// The column that names a row, or `none` [default: the first]
    #[arg(long, value_name = "COLUMN")]
    name: Option<String>,
    /// The column to find out [default: the name]
    #[arg(long, value_name = "COLUMN")]
    answer: Option<String>,
    /// A column of priors
    #[arg(long, value_name = "COLUMN")]
    weight: Option<String>,
    /// A column that is not a test; may be repeated
    #[arg(long, value_name = "COLUMN")]
    ignore: Vec<String>,
    /// A column that is not a test, and is shown with the answer; may be repeated
    #[arg(long, value_name = "COLUMN")]
    show: Vec<String>,
    /// Tests whose cells are outcomes just as they are written, or `all`
    #[arg(long, value_name = "COLUMN,...")]
    literal: Vec<String>,
    /// Tests whose likely reading is the right one, or `all`
    #[arg(long, value_name = "COLUMN,...")]
    sure: Vec<String>,
    /// Further marks that mean "not recorded"; '' is the empty cell
    #[arg(long, value_name = "MARK,...")]
    unknown: Vec<String>,
    /// Further columns of measurements, or `all`
    #[arg(long, alias = "reading", value_name = "COLUMN,...")]
    readings: Vec<String>,
    /// By how much a reading may be off, such as 0.1 or 5%; may be repeated
    #[arg(long, value_name = "COLUMN=AMOUNT", value_parser = pair)]
    tolerance: Vec<(String, String)>,
    /// Marks that mean that a test cannot be made on a row
    #[arg(long, value_name = "MARK,...", allow_hyphen_values = true)]
    inapplicable: Vec<String>,
    /// The column of what cures each row
    #[arg(long, value_name = "COLUMN")]
    repair: Option<String>,
    /// A column with the cost of each row's repair
    #[arg(long, value_name = "COLUMN")]
    repair_cost: Option<String>,
    /// A repair that cures every row; give its price with --cost
    #[arg(long, value_name = "REPAIR")]
    last_resort: Option<String>,
    /// What must come before a test, such as 'flame=gas is on'; may be repeated
    #[arg(long, alias = "need", value_name = "TEST=NEED,...", value_parser = needs)]
    needs: Vec<(String, String)>,
    /// What a test or a repair costs; may be repeated [default: 1]
    #[arg(long, visible_alias = "costs", value_name = "COLUMN=COST", value_parser = pair)]
    cost: Vec<(String, String)>,
    /// What the costs are in, such as minutes
    #[arg(long, value_name = "WORD")]
    unit: Option<String>,
    /// A cost that is paid once, before the first of these tests; may be repeated
    #[arg(long, alias = "setup", value_name = "NAME=COST:COLUMN,...", value_parser = setup)]
    setups: Vec<(String, String)>,
    /// The words shown for a test; may be repeated
    #[arg(long, alias = "prompt", value_name = "COLUMN=TEXT", value_parser = prompt)]
    prompts: Vec<(String, String)>,
    /// A separator between values that a cell may show
    #[arg(long, value_name = "SEPARATOR")]
    either: Option<String>,
    /// What an empty cell means: a value, or `any`
    #[arg(long, value_name = "VALUE")]
    blank: Option<String>,
    /// What a row with cells of several values is: one case, or one for each combination
    #[arg(long, value_parser = ["rows", "combinations"])]
    cases: Option<String>,
    /// Which questions may be asked [default: any]
    #[arg(long, value_parser = ["any", "yes-no", "two-way"])]
    questions: Option<String>,
    /// Columns whose cells are the chance of `yes`, or `all`
    #[arg(long, value_name = "COLUMN,...")]
    odds: Vec<String>,
    /// How often a test may be made on a path, each time afresh; may be repeated
    #[arg(long, value_name = "COLUMN=COUNT", value_parser = pair)]
    repeat: Vec<(String, String)>,
    /// What a wrong answer costs: a number, a column, or '{ill: {well: 1000}, else: 100}'
    #[arg(long, value_name = "COST|COLUMN")]
    penalty: Option<String>,
    /// How many outcomes on a path may be false
    #[arg(long, value_name = "K")]
    lies: Option<String>,
    /// What to do with rows that no test separates [default: fail]
    #[arg(long, value_parser = ["fail", "group"])]
    ties: Option<String>,
}

fn switch(text: &str) -> Result<bool, &'static str> {
    text::switch(text).ok_or("write `true` or `false`")
}

/// Makes `--transposed true` one argument. Left to take the next word, the flag would take FILE too.
pub fn with_switches_joined(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    arguments.coalesce(|flag, next| match (flag.to_str(), next.to_str()) {
        (Some(flag @ ("--transposed" | "--match-case")), Some(word)) if switch(word).is_ok() => {
            Ok(format!("{flag}={word}").into())
        }
        _ => Err((flag, next)),
    })
}

pub(super) fn flow(text: &str) -> String {
    setting(text, Context::Flow).into_owned()
}

/// A key, and its value as YAML.
type Entry = Result<(String, String), &'static str>;

fn pair(text: &str) -> Entry {
    let (column, number) = text.rsplit_once('=').ok_or("write the column, `=` and a number")?;
    Ok((column.to_owned(), flow(number)))
}

fn prompt(text: &str) -> Entry {
    let (column, words) = text.split_once('=').ok_or("write the column, `=` and the words")?;
    Ok((column.to_owned(), flow(words)))
}

fn needs(text: &str) -> Entry {
    let (test, needs) = text.split_once('=').ok_or("write it as in 'rail=mains,fuse is good'")?;
    Ok((test.to_owned(), format!("[{}]", items(needs).join(", "))))
}

fn setup(text: &str) -> Entry {
    let parts = text.split_once('=').and_then(|(name, rest)| Some((name, rest.split_once(':')?)));
    let (name, (cost, tests)) = parts.ok_or("write it as in 'open the case=10:rail,ripple'")?;
    Ok((name.to_owned(), format!("{{cost: {}, for: [{}]}}", flow(cost.trim()), items(tests).join(", "))))
}

/// The items of `a,b` as YAML. `\,` is a comma inside one.
fn items(list: &str) -> Vec<String> {
    // No argument can hold a zero byte.
    list.replace("\\,", "\0").split(',').map(|item| flow(item.replace('\0', ",").trim())).collect()
}

impl TableFlags {
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }

    /// A line of YAML for each setting that is given.
    pub(super) fn lines(&self, with_sheet: bool) -> Vec<String> {
        let one = |value: &Option<String>| value.as_deref().map(flow);
        let switch = |value: Option<bool>| value.map(|value| value.to_string());
        let list = |items: Vec<String>| (!items.is_empty()).then(|| format!("[{}]", items.join(", ")));
        let lists = |lists: &[String]| list(lists.iter().flat_map(|text| items(text)).collect());
        let map = |entries: &[(String, String)]| {
            let mut pairs =
                entries.iter().map(|(key, value)| format!("{}: {value}", scalar(key, Context::Flow)));
            (!entries.is_empty()).then(|| format!("{{{}}}", pairs.join(", ")))
        };
        let columns =
            |columns: &[String]| columns.iter().find(|column| *column == "all").cloned().or(lists(columns));
        let whole = |columns: &[String]| list(columns.iter().map(|column| flow(column)).collect());
        let settings = [
            ("sheet", one(&self.sheet).filter(|_| with_sheet)),
            ("table", one(&self.table)),
            ("header", switch(self.header)),
            ("transposed", switch(self.transposed)),
            ("match case", switch(self.match_case)),
            ("name", one(&self.name)),
            ("answer", one(&self.answer)),
            ("weight", one(&self.weight)),
            ("either", one(&self.either)),
            ("blank", one(&self.blank)),
            ("ties", one(&self.ties)),
            ("ignore", whole(&self.ignore)),
            ("show", whole(&self.show)),
            ("literal", columns(&self.literal)),
            ("sure", columns(&self.sure)),
            ("unknown", lists(&self.unknown)),
            ("readings", columns(&self.readings)),
            ("tolerance", map(&self.tolerance)),
            ("cases", one(&self.cases)),
            ("questions", one(&self.questions)),
            ("lies", one(&self.lies)),
            ("inapplicable", lists(&self.inapplicable)),
            ("repair", one(&self.repair)),
            ("repair cost", one(&self.repair_cost)),
            ("last resort", one(&self.last_resort)),
            ("needs", map(&self.needs)),
            ("odds", columns(&self.odds)),
            ("repeat", map(&self.repeat)),
            (
                "penalty",
                self.penalty
                    .clone()
                    .filter(|text| text.starts_with('{') && !text.contains('\n'))
                    .or(one(&self.penalty)),
            ),
            ("costs", map(&self.cost)),
            ("unit", one(&self.unit)),
            ("setups", map(&self.setups)),
            ("prompts", map(&self.prompts)),
        ];
        settings.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?))).collect()
    }
}
