//! Signs that a text was not cut into the table that its author meant.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number::{decimal, is_grouped_by, sure_point};
use oddball_base::text::{fold, quote};

use crate::origin::Holder;
use crate::quantity::{self, Marks};
use crate::record::Record;
use crate::remedy::Remedy;
use crate::sheet::Sheet;
use crate::units;

impl Sheet {
    /// A doubt if most headings could be cells of their columns: they occur below, or are numbers above numbers.
    pub fn data_as_header(&self) -> Option<Diagnostic> {
        const SAMPLE: usize = 200;
        let number = |cell: &str| decimal(&cell.replace(',', "."));
        let is_quantity = |cell: &str| {
            quantity::read(cell, Marks::Either)
                .is_ok_and(|it| it.unit.is_empty() || units::is_known(&it.unit))
        };
        let fields = self.header.filled().take(SAMPLE).collect_vec();
        let is_data = |&&field: &&usize| {
            let heading = fold(self.header.cell(field));
            let below =
                self.rows.iter().take(SAMPLE).map(|row| row.cell(field)).filter(|cell| !cell.is_empty());
            let numbers = below.clone().filter(|cell| is_quantity(cell)).count();
            is_quantity(self.header.cell(field)) && 2 * numbers > below.clone().count()
                || below.map(fold).contains(&heading)
        };
        // Tests may be headed by their numbers, or by years.
        let numbers = fields.iter().filter_map(|&field| number(self.header.cell(field))).collect_vec();
        let counts_up = numbers.len() > 1
            && numbers.len() + 1 >= fields.len()
            && numbers.iter().tuple_windows().all(|(a, b)| a.is_integer() && *a == b - 1);
        let like_data = fields.iter().filter(is_data).count();
        let is_suspect =
            like_data > 1 && 2 * like_data >= fields.len() || like_data == 1 && fields.len() == 2;
        (self.layout.header && is_suspect && !counts_up).then(|| {
            let first = if self.layout.transposed { "column" } else { "row" };
            let message = format!("the first {first} looks like data, and not like headings");
            let doubt = self.locate(Diagnostic::new(Code::DoubtfulTable, message), &self.header, fields[0]);
            doubt
                .hint(Remedy::set("header", "false").after("if there are no headings, "))
                .hint(Remedy::set("header", "true").after("if these are the headings, "))
        })
    }

    /// The first cell whose lines would each make a full row, had two stray quotes not joined them.
    pub fn swallowed_rows(&self) -> Option<Diagnostic> {
        let width = self.header.len();
        let looks_like_rows = |row: &Record, field: usize| {
            let lines = row.cell(field).split('\n').count();
            let parts = row.cell(field).split(self.delimiter);
            // A comma in a sentence has a space after it.
            lines > 1
                && width > 1
                && parts.clone().count() + row.len() - 1 == lines * (width - 1) + 1
                && (lines > 2 || parts.skip(1).any(|part| !part.starts_with(' ')))
        };
        let (row, field) = self
            .rows
            .iter()
            .find_map(|row| Some((row, (0..row.len()).find(|&field| looks_like_rows(row, field))?)))?;
        let doubt = Diagnostic::new(Code::DoubtfulTable, "quotes make one cell of lines that look like rows");
        Some(
            self.locate(doubt, row, field)
                .hint("if they are rows, remove the quotes; an inch mark is written `\"6\"\"\"`")
                .hint(Remedy::set("literal", "all").after("if they are one cell, ")),
        )
    }

    /// A first sheet with hardly a table on it.
    pub fn cover_page(&self) -> Option<Diagnostic> {
        let hint =
            self.origin.other_sheets().filter(|_| self.rows() < 2 || self.written_columns().len() < 2)?;
        Some(self.error(Code::DoubtfulTable, None, 0, "the first sheet looks like a cover page").hint(hint))
    }

    /// A table without tests was most likely not cut into cells.
    pub fn single_column(&self) -> Option<Diagnostic> {
        let has_spaces = || self.rows() > 1 && (0..self.rows()).all(|row| self.cell(row, 0).contains(' '));
        (self.written_columns().len() == 1 && has_spaces()).then(|| {
            let hint = Remedy::set("header", "false")
                .after("part the cells by commas or tabs; if spaces part them and there are no headings, ");
            self.error(Code::DoubtfulTable, None, 0, "each line is one cell, so there is no test").hint(hint)
        })
    }

    /// Refuses `1.250` beside numbers with decimal commas. If a setting says that the column holds numbers, its
    /// own commas settle the point as a thousands mark; but never in a workbook, whose numbers all have a point.
    pub fn check_points(&self, column: u32, is_listed: bool) -> Result<(), Diagnostic> {
        let cells = |column| (0..self.rows()).map(move |row| self.cell(row, column));
        let is_doubtful = |cell: &str| {
            let mut numbers = cell.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
            numbers.any(|number| is_grouped_by(number, '.') && sure_point(number).is_none())
        };
        let Some(row) = cells(column).position(is_doubtful) else { return Ok(()) };
        let has_commas = |column| {
            let numbers = cells(column)
                .filter(|cell| cell.contains(',') && quantity::read(cell, Marks::Either).is_ok());
            Marks::of(numbers, ',') == Marks::Comma
        };
        let is_workbook = matches!(self.origin.holder, Holder::Workbook(_));
        let (is_refused, is_settled) = match Marks::of(cells(column), ';') {
            Marks::Point => (false, true),
            Marks::Comma => (is_listed && is_workbook, is_listed),
            _ => (false, self.layout.is_literal || !self.written_columns().any(has_commas)),
        };
        if is_settled && !is_refused {
            return Ok(());
        }
        let message = format!(
            "{} could hold a decimal point or a thousands mark, as other cells have decimal commas",
            quote(self.cell(row, column))
        );
        Err(self
            .error(if is_refused { Code::BadPuzzle } else { Code::DoubtfulTable }, Some(row), column, message)
            .hint("write it without a thousands mark, and all decimals with one mark"))
    }
}
