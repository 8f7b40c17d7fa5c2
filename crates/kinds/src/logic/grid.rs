//! The categories of a logic puzzle, and one way of filling them in.

use std::ops::Range;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Entry, Value};
use oddball_base::number::Number;
use oddball_base::source::Span;
use oddball_base::text::{Names, counted, fold, plain_dashes, quote, suggest};
use oddball_rules::whole_number;

use super::measure::{Unit, of_one_unit};

/// A value of some category, numbered across all of them. The first values are the entities.
pub type Item = usize;

/// Beyond this the encoding, which grows with the cube of the size, would not fit in memory.
const MOST_ITEMS: usize = 1000;
const MOST_ENTITIES: u64 = 100;

#[derive(Clone)]
pub struct Grid {
    pub size: usize,
    pub categories: Vec<Category>,
    pub items: Vec<ItemInfo>,
    /// The category by which `before` and the like go.
    pub order: Option<usize>,
}

#[derive(Clone)]
pub struct Category {
    pub name: String,
    pub items: Range<Item>,
    /// Its values as they are listed, repeats included.
    pub listed: Vec<Item>,
    /// What each value is worth in arithmetic.
    pub amounts: Vec<Number>,
    /// The unit of the amounts; `None` if they are only ranks.
    pub unit: Option<Unit>,
}

#[derive(Clone)]
pub struct ItemInfo {
    pub name: String,
    pub category: usize,
    /// How many entities have it.
    pub count: usize,
}

/// For each entity in turn, its item in every category.
pub type Solution = [u16];

impl Grid {
    pub fn read(value: &Value) -> Result<Self, Vec<Diagnostic>> {
        let Some(entries @ [_, _, ..]) = value.as_map() else {
            let error =
                value.error(Code::BadPuzzle, "`categories` is not a mapping of two or more categories");
            return Err(vec![error.hint("write each as `NAME: [value, ...]`")]);
        };
        let mut grid = Self { size: 0, categories: Vec::new(), items: Vec::new(), order: None };
        let mut errors = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            match entries[..index].iter().find(|earlier| fold(&earlier.key) == fold(&entry.key)) {
                Some(first) => errors.push(entry.repeats(first.key_span)),
                None => errors.extend(grid.add(entry, index == 0).err()),
            }
            if grid.items.len() > MOST_ITEMS || index > MOST_ITEMS {
                return Err(vec![too_large(value)]);
            }
        }
        if errors.is_empty() { Ok(grid) } else { Err(errors) }
    }

    fn add(&mut self, entry: &Entry, is_first: bool) -> Result<(), Diagnostic> {
        let listed = listed(&entry.value)?;
        let names: Names = listed.iter().collect();
        let bad = |message: String, hint: &str| Err(entry.error(Code::BadPuzzle, message).hint(hint));
        if listed.is_empty() || names.iter().any(str::is_empty) {
            return bad(format!("{} has no values, or an empty one", quote(&entry.key)), "list its values");
        }
        if is_first && names.len() as usize != listed.len() {
            return bad(
                "the first category repeats a value".into(),
                "put first a category whose values name the entities",
            );
        }
        if let Some(first) = self.categories.first().filter(|_| listed.len() != self.size) {
            let message = format!(
                "{} has {}, but {} has {}",
                quote(&entry.key),
                counted(listed.len(), "value"),
                quote(&first.name),
                self.size
            );
            return bad(
                message,
                "give every category one value for each entity; quote a value that holds a comma",
            );
        }
        let (start, category) = (self.items.len(), self.categories.len());
        let count = |name: &str| listed.iter().filter(|other| *other == name).count();
        self.items.extend(names.iter().map(|name| ItemInfo {
            name: name.to_owned(),
            category,
            count: count(name),
        }));
        let (amounts, unit) = of_one_unit(names.iter()).unzip();
        let amounts = amounts.unwrap_or_else(|| (1..=i128::from(names.len())).map(Number::from).collect());
        self.categories.push(Category {
            name: entry.key.trim().to_owned(),
            items: start..self.items.len(),
            listed: listed
                .iter()
                .filter_map(|name| names.find_exact(name))
                .map(|index| start + index as usize)
                .collect(),
            amounts,
            unit,
        });
        self.size = listed.len();
        Ok(())
    }

    /// The category that a setting names.
    pub fn category_named(&self, name: &str, span: Span) -> Result<usize, Diagnostic> {
        let names = self.categories.iter().map(|category| category.name.as_str());
        names.clone().position(|known| fold(known) == fold(name)).ok_or_else(|| {
            Diagnostic::new(Code::BadPuzzle, format!("there is no category {}", quote(name)))
                .at(span)
                .hint(suggest(name, names))
        })
    }

    pub fn entities(&self) -> Range<Item> {
        0..self.size
    }

    /// The values that are not entities.
    pub fn attributes(&self) -> Range<Item> {
        self.size..self.items.len()
    }

    /// The length of a [`Solution`].
    pub fn cells(&self) -> usize {
        self.size * self.categories.len()
    }

    /// Whether each cell holds a value of its category, and each value occurs as often as it should.
    pub fn is_filled_by(&self, solution: &Solution) -> bool {
        let mut left = self.items.iter().map(|info| info.count).collect_vec();
        let mut cells = solution.iter().map(|&item| Item::from(item)).zip(self.categories.iter().cycle());
        solution.len() == self.cells()
            && cells.all(|(item, category)| {
                category.items.contains(&item)
                    && left[item].checked_sub(1).map(|fewer| left[item] = fewer).is_some()
            })
    }

    pub fn is_unique(&self, item: Item) -> bool {
        self.items[item].count == 1
    }

    pub fn item_of(&self, solution: &Solution, entity: Item, category: usize) -> Item {
        solution[entity * self.categories.len() + category].into()
    }

    pub fn has(&self, solution: &Solution, entity: Item, item: Item) -> bool {
        self.item_of(solution, entity, self.items[item].category) == item
    }

    /// The entities that have `item`.
    pub fn holders(&self, solution: &Solution, item: Item) -> impl Iterator<Item = Item> {
        let candidates = if item < self.size { item..item + 1 } else { self.entities() };
        candidates.filter(move |&entity| self.has(solution, entity, item))
    }
}

fn too_large(value: &Value) -> Diagnostic {
    Diagnostic::too_large("the grid has more than 100 entities or 1,000 values", "split the puzzle")
        .at(value.span)
}

/// A category's value for each entity: from a list, a mapping to counts, or a range.
fn listed(value: &Value) -> Result<Vec<String>, Diagnostic> {
    let within = |count: u64| if count > MOST_ENTITIES { Err(too_large(value)) } else { Ok(count as usize) };
    if let Some(items) = value.as_list() {
        within(items.len() as u64)?;
        return items.iter().map(|item| item.text(Code::BadPuzzle, "a value").map(str::to_owned)).collect();
    }
    let mut listed = Vec::new();
    if let Some(entries) = value.as_map() {
        for (index, entry) in entries.iter().enumerate() {
            if let Some(first) =
                entries[..index].iter().find(|earlier| earlier.key.trim() == entry.key.trim())
            {
                return Err(entry.repeats(first.key_span));
            }
            listed.resize(
                within(whole_number(&entry.value, 1)?.saturating_add(listed.len() as u64))?,
                entry.key.trim().to_owned(),
            );
        }
        return Ok(listed);
    }
    let text = plain_dashes(value.as_text().unwrap_or_default()).replace("..", "-");
    let (low, high) = text.split_once('-').map(|(low, high)| (low.trim(), high.trim())).unwrap_or_default();
    match (
        low.parse::<u32>().ok().zip(high.parse::<u32>().ok()),
        low.parse::<char>().ok().zip(high.parse::<char>().ok()),
    ) {
        (Some((low, high)), _) if low <= high => {
            within(u64::from(high - low) + 1).map(|_| (low..=high).map(|n| n.to_string()).collect())
        }
        (None, Some((low, high))) if low <= high => {
            within((low..=high).count() as u64).map(|_| (low..=high).map(String::from).collect())
        }
        _ => Err(value
            .error(Code::BadPuzzle, "this is not a category")
            .hint("write a list, a mapping from value to count, or a range such as `1-5`")),
    }
}
