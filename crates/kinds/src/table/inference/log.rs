//! What was inferred, to be said in the report; and what could not be, with the settings that would settle it.

use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, Error, Hint};
use oddball_base::document::{Entry, Shape, Value};
use oddball_base::text::{counted, quote, some_of, uncurled};
use oddball_rules::{Inferred, Settings};
use oddball_sheet::remedy::Remedy;

use super::cells::{Cell, Cells, Rule};
use crate::table::settings::SETTINGS;

/// The cells that one rule reads, of which the report names the first.
struct Tally {
    rule: Rule,
    written: String,
    reading: String,
    same: u32,
    others: u32,
}

/// One way to settle a doubt: if `lead` holds, each item is to be added to the list of its setting.
#[derive(Clone)]
pub struct Way {
    lead: &'static str,
    items: Vec<(&'static str, String)>,
}

impl Way {
    pub fn new(lead: &'static str, key: &'static str, item: &str) -> Self {
        Self { lead, items: vec![(key, item.to_owned())] }
    }

    pub fn unknown(cell: &Cell) -> Self {
        Self::new("if it means \"not recorded\"", "unknown", cell.written)
    }

    /// A mark such as `?` is not to become an outcome along with the cell that is in doubt.
    pub fn literal(cells: &Cells) -> Self {
        let mut way =
            Self::new("if each cell is an outcome just as it is written", "literal", cells.heading());
        let marks = cells.list.iter().filter(|cell| cell.rule == Rule::NotRecorded && !cell.is_dash());
        way.items.extend(marks.map(|cell| ("unknown", cell.written.to_owned())));
        way
    }
}

/// Doubts of one `sort` are told as one, if many columns have them.
struct Doubt {
    error: Diagnostic,
    sort: String,
    heading: String,
    ways: Vec<Way>,
}

pub struct Log<'a> {
    /// The lists that a remedy adds to, as they are given.
    given: Vec<(&'static str, &'a Value)>,
    lines: Vec<String>,
    tallies: Vec<Tally>,
    roles: Vec<Entry>,
    doubts: Vec<Doubt>,
}

impl<'a> Log<'a> {
    pub fn new(settings: &Settings<'a>) -> Self {
        let keys = SETTINGS.iter().map(|setting| setting.spellings[0]);
        let given = keys.filter_map(|key| Some((key, settings.get(key)?))).collect();
        Self { given, lines: Vec::new(), tallies: Vec::new(), roles: Vec::new(), doubts: Vec::new() }
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.given.iter().any(|given| given.0 == key)
    }

    pub fn say(&mut self, line: String) {
        self.lines.push(line);
    }

    /// Counts a cell that is not read as it is written. `reading` follows it in the report.
    pub fn count(&mut self, cell: &Cell, reading: impl FnOnce() -> String) {
        const MOST_MARKS: usize = 12;
        let is_mark = cell.is_gap() && self.tallies.len() < MOST_MARKS;
        let is_its =
            |tally: &&mut Tally| tally.rule == cell.rule && (!is_mark || tally.written == cell.written);
        match self.tallies.iter_mut().find(is_its) {
            _ if cell.rule <= Rule::SetList => {}
            Some(tally) if tally.written == cell.written => tally.same += cell.count,
            Some(tally) => tally.others += cell.count,
            None => self.tallies.push(Tally {
                rule: cell.rule,
                written: cell.written.to_owned(),
                reading: if cell.is_gap() { "is not recorded".to_owned() } else { reading() },
                same: cell.count,
                others: 0,
            }),
        }
    }

    /// Notes a setting for the files that are written, unless the user has given it.
    pub fn write(&mut self, key: &str, value: &str) {
        self.write_value(key, Value::typed(value));
    }

    pub fn write_list(&mut self, key: &str, items: &[&str]) {
        if !items.is_empty() {
            let shape = Shape::List(items.iter().copied().map(Value::typed).collect());
            self.write_value(key, Value { shape, ..Value::typed("") });
        }
    }

    fn write_value(&mut self, key: &str, value: Value) {
        if !self.is_set(key) {
            self.roles.push(Entry { key: key.into(), key_span: value.span, value });
        }
    }

    pub fn doubt(&mut self, error: Diagnostic) {
        let sort = format!("{} {}", self.doubts.len(), error.message());
        self.doubts.push(Doubt { error, sort, heading: String::new(), ways: Vec::new() });
    }

    /// A doubt about one column, which the `ways` settle. Others of the same `sort` have the same cause.
    pub fn doubt_column(&mut self, error: Diagnostic, sort: &str, heading: &str, ways: Vec<Way>) {
        self.doubts.push(Doubt { error, sort: sort.to_owned(), heading: heading.to_owned(), ways });
    }

    /// A doubt about a cell, which may also be meant just as it is written.
    pub fn doubt_cell(&mut self, cells: &Cells, cell: &Cell, what: &str, ways: &[Way]) {
        let ways = [ways, &[Way::literal(cells)]].concat();
        self.doubt_column(cells.doubt(cell, what), what, cells.heading(), ways);
    }

    /// How to add `items` to the list `key`.
    pub fn adding(&self, key: &str, items: &[&str]) -> Remedy {
        let list = self.given.iter().filter(|given| given.0 == key).map(|given| given.1);
        let has = list.flat_map(|list| list.as_list().unwrap_or(std::slice::from_ref(list)));
        Remedy::add(key, &has.filter_map(Value::as_text).map(uncurled).collect_vec(), items)
    }

    /// One hint for `ways` that have the same lead.
    pub fn hint(&self, ways: &[&Way]) -> Hint {
        let items = ways.iter().flat_map(|way| &way.items).unique();
        let keys = items.clone().map(|item| item.0).unique();
        let of_key = |key| items.clone().filter(|item| item.0 == key).map(|item| &*item.1).collect_vec();
        let remedy = keys.map(|key| self.adding(key, &of_key(key))).fold(Remedy::default(), Remedy::and);
        remedy.after(&format!("{}, ", ways.first().map_or("", |way| way.lead)))
    }

    /// Stops if anything so far is in doubt.
    pub fn check(&self) -> Result<(), Error> {
        const MOST_APART: usize = 3;
        // Nobody reads more.
        const MOST: usize = 200;
        let sorts = self.doubts.iter().into_group_map_by(|doubt| &doubt.sort);
        let told = |group: &[&Doubt]| {
            let others = group[1..].iter().map(|doubt| &doubt.heading).unique().map(quote);
            let note = (group.len() > 1).then(|| format!("there are such cells in {}", some_of(others, 12)));
            let error = note.into_iter().fold(group[0].error.clone(), Diagnostic::note);
            let ways = group.iter().flat_map(|doubt| &doubt.ways);
            let hint = |lead| self.hint(&ways.clone().filter(|way| way.lead == lead).collect_vec());
            ways.clone().map(|way| way.lead).unique().map(hint).fold(error, Diagnostic::hint)
        };
        let groups = self.doubts.iter().map(|doubt| &doubt.sort).unique().map(|sort| &sorts[sort]);
        let groups =
            groups.flat_map(|group| group.chunks(if group.len() > MOST_APART { group.len() } else { 1 }));
        Error::unless(groups.take(MOST).map(told).collect(), ())
    }

    pub fn into_inferred(self) -> Inferred {
        let line = |Tally { written, reading, same, others, .. }| {
            let written =
                if String::is_empty(&written) { "an empty cell".to_owned() } else { quote(written) };
            match others {
                0 => format!("{written} {reading}, in {}", counted(same, "cell")),
                _ => format!("{written} {reading}, and so on in {}", counted(same + others, "cell")),
            }
        };
        let lines = self.lines.into_iter().chain(self.tallies.into_iter().map(line));
        Inferred { lines: lines.collect(), settings: self.roles }
    }
}

/// "`a` is" or "`a`, `b` are".
pub fn are(names: &[&str]) -> String {
    let name = |name: &&str| if name.is_empty() { "the unnamed column".to_owned() } else { quote(name) };
    format!("{} {}", some_of(names.iter().map(name), 8), if names.len() == 1 { "is" } else { "are" })
}
