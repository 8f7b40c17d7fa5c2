//! The settings of a table, as the reader, the flags and the schema know them.

use oddball_rules::{Form, Setting};

use crate::lying::LIES;

pub const SETTINGS: &[Setting] = &[
    Setting {
        spellings: &["file"],
        form: Form::Scalar,
        help: "The path of a CSV file, a workbook, or a character matrix in DELTA, SDD or NEXUS.",
    },
    Setting { spellings: &["csv"], form: Form::Scalar, help: "The table itself, in a `|` block." },
    Setting {
        spellings: &["sheet"],
        form: Form::Scalar,
        help: "The sheet of a workbook; default the first.",
    },
    Setting {
        spellings: &["table"],
        form: Form::Scalar,
        help: "Which of several tables in one file: its number, the heading above it, or `all`.",
    },
    Setting {
        spellings: &["header"],
        form: Form::Flag,
        help: "If false, the first row is data and the columns are A, B, ...",
    },
    Setting { spellings: &["transposed"], form: Form::Flag, help: "Rows and columns change places." },
    Setting { spellings: &["match case"], form: Form::Flag, help: "`AA`, `Aa` and `aa` are three values." },
    Setting {
        spellings: &["name"],
        form: Form::Scalar,
        help: "The column that names a row, or `none`; default the first.",
    },
    Setting { spellings: &["answer"], form: Form::Scalar, help: "The column to find out; default `name`." },
    Setting { spellings: &["weight"], form: Form::Scalar, help: "A column of priors, on any scale." },
    Setting {
        spellings: &["ignore"],
        form: Form::ScalarOrList,
        help: "Further columns that are not questions.",
    },
    Setting {
        spellings: &["show"],
        form: Form::ScalarOrList,
        help: "Columns that are shown with the answer, and are not questions.",
    },
    Setting {
        spellings: &["literal"],
        form: Form::ScalarOrList,
        help: "Tests whose cells are outcomes just as they are written, or `all`.",
    },
    Setting {
        spellings: &["sure"],
        form: Form::ScalarOrList,
        help: "Tests whose likely reading is the right one, or `all`.",
    },
    Setting {
        spellings: &["costs"],
        form: Form::Mapping,
        help: "Column or repair to cost, 0 or more; default 1.",
    },
    Setting { spellings: &["unit"], form: Form::Scalar, help: "What the costs are in, such as `minutes`." },
    Setting {
        spellings: &["repair"],
        form: Form::Scalar,
        help: "The column of what cures each row; `a/b` means that either does.",
    },
    Setting {
        spellings: &["repair cost"],
        form: Form::Scalar,
        help: "A column with the cost of each row's repair.",
    },
    Setting {
        spellings: &["last resort"],
        form: Form::Scalar,
        help: "A repair that cures every row. Its price is in `costs`.",
    },
    Setting {
        spellings: &["needs"],
        form: Form::Mapping,
        help: "Test to what must come before it: a test, `TEST is VALUE`, or a list of these.",
    },
    Setting {
        spellings: &["inapplicable"],
        form: Form::ScalarOrList,
        help: "Marks that mean that a test cannot be made on a row.",
    },
    Setting {
        spellings: &["setups"],
        form: Form::Mapping,
        help: "Name to `cost` and `for`, a list of tests: paid once, before the first of them.",
    },
    Setting { spellings: &["prompts"], form: Form::Mapping, help: "Column to the words shown for it." },
    Setting {
        spellings: &["unknown"],
        form: Form::ScalarOrList,
        help: "Further marks that mean \"not recorded\"; an empty list turns the usual ones off.",
    },
    Setting {
        spellings: &["readings"],
        form: Form::ScalarOrList,
        help: "Further columns of measurements, or `all`.",
    },
    Setting {
        spellings: &["tolerance"],
        form: Form::Mapping,
        help: "Reading to the amount or percentage by which its cells are widened.",
    },
    Setting {
        spellings: &["cases"],
        form: Form::OneOf(&["combinations", "rows"]),
        help: "What a row with cells of several values is: one case, or one for each combination.",
    },
    Setting {
        spellings: &["questions"],
        form: Form::OneOf(&["any", "yes-no", "two-way"]),
        help: "With `yes-no`, only `COLUMN is VALUE` and thresholds may be asked; with `two-way`, also `COLUMN is A or B`.",
    },
    Setting {
        spellings: &["either"],
        form: Form::Scalar,
        help: "A separator, such as `/`, between values that a cell may show.",
    },
    Setting {
        spellings: &["blank"],
        form: Form::Scalar,
        help: "What an empty cell means: a value, or `any`.",
    },
    Setting {
        spellings: &["ties"],
        form: Form::OneOf(&["fail", "group"]),
        help: "What to do with rows that no question separates.",
    },
    Setting {
        spellings: &["odds"],
        form: Form::ScalarOrList,
        help: "Columns whose cells are the chance of `yes`, or `all`.",
    },
    Setting {
        spellings: &["repeat"],
        form: Form::Mapping,
        help: "Test to how often it may be made on a path, each time afresh.",
    },
    Setting {
        spellings: &["penalty"],
        form: Form::Any,
        help: "What a wrong answer costs: a number, a column, or true answer to said answer to cost.",
    },
    Setting {
        spellings: &["from chart"],
        form: Form::Flag,
        help: "The table holds only what a chart implies. Remove this once it holds what was observed.",
    },
    LIES,
];
