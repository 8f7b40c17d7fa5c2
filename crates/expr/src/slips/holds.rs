//! What an expression may give, as far as its text shows: never less than it can, and often more.

use std::collections::BTreeSet;
use std::rc::Rc;

use oddball_base::text::Names;

/// Past these, a value may be anything. They bound the time and the recursion that one operation takes.
const DEEPEST: u8 = 6;
const LARGEST: usize = 1 << 20;
/// The items of a longer list are not told apart.
const MOST_PLACES: usize = 16;

/// What a value changes with.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    #[default]
    Written,
    /// A parameter, or the variable of a loop.
    Chosen,
    Hidden,
}

#[derive(Clone, Default)]
pub struct Holds {
    pub origin: Origin,
    pub numbers: bool,
    pub truths: bool,
    pub names: Rc<BTreeSet<Rc<str>>>,
    /// Whether the `names` were cut out of longer ones.
    pub are_letters: bool,
    /// Whether it may also be a name that is put together, and so is written nowhere.
    pub any_name: bool,
    /// Whether nothing is known.
    pub anything: bool,
    list: Option<Rc<Items>>,
}

struct Items {
    any: Holds,
    /// One for each place, if the list has a fixed length.
    places: Vec<Holds>,
    depth: u8,
    size: usize,
}

impl Holds {
    pub fn number() -> Self {
        Self { numbers: true, ..Self::default() }
    }

    pub fn truth() -> Self {
        Self { truths: true, ..Self::default() }
    }

    pub fn name(name: &str) -> Self {
        Self { names: Rc::new([name.into()].into()), ..Self::default() }
    }

    pub fn unknown() -> Self {
        Self { anything: true, ..Self::default() }
    }

    pub fn list_of(item: Self) -> Self {
        Self::listed(item, Vec::new())
    }

    pub fn tuple(mut places: Vec<Self>) -> Self {
        let any = places.iter().fold(Self::default(), Self::or);
        places.truncate(if places.len() > MOST_PLACES { 0 } else { MOST_PLACES });
        Self::listed(any, places)
    }

    fn listed(any: Self, places: Vec<Self>) -> Self {
        let depth = 1 + any.list.as_ref().map_or(0, |items| items.depth);
        let size = any.size() + places.iter().map(Self::size).sum::<usize>();
        if depth > DEEPEST || size > LARGEST {
            return Self::unknown();
        }
        Self { list: Some(Rc::new(Items { any, places, depth, size })), ..Self::default() }
    }

    pub fn size(&self) -> usize {
        1 + self.names.len() + self.list.as_ref().map_or(0, |items| items.size)
    }

    pub fn may_be_list(&self) -> bool {
        self.list.is_some()
    }

    pub fn may_be_name(&self) -> bool {
        self.any_name || !self.names.is_empty()
    }

    pub fn may_be_number(&self) -> bool {
        self.numbers || self.truths
    }

    /// Its names, if it can be nothing else.
    pub fn only_names(&self) -> Option<Names> {
        let is_open = self.anything || self.any_name || self.may_be_number() || self.may_be_list();
        (!is_open).then(|| self.names.iter().map(|name| &**name).collect())
    }

    /// The length of the list, if that is fixed.
    pub fn width(&self) -> Option<usize> {
        Some(self.list.as_ref()?.places.len()).filter(|&width| width > 0)
    }

    pub fn changing_with(self, origin: Origin) -> Self {
        Self { origin: self.origin.max(origin), ..self }
    }

    /// The one or the other.
    pub fn or(mut self, other: &Self) -> Self {
        if self.names.is_empty() {
            self.names = other.names.clone();
        } else if !other.names.is_subset(&self.names) {
            Rc::make_mut(&mut self.names).extend(other.names.iter().cloned());
        }
        match (&self.list, &other.list) {
            (Some(own), Some(others)) if !Rc::ptr_eq(own, others) => {
                let pairs = own.places.iter().zip(&others.places);
                let pairs = pairs.filter(|_| own.places.len() == others.places.len());
                let places = pairs.map(|(own, other)| own.clone().or(other)).collect();
                // Taking the items lets their names grow in place, as a long list needs.
                let any = self.list.take().map_or_else(Self::default, |own| match Rc::try_unwrap(own) {
                    Ok(own) => own.any,
                    Err(shared) => shared.any.clone(),
                });
                let both = Self::listed(any.or(&others.any), places);
                (self.list, self.anything) = (both.list, self.anything || both.anything);
            }
            (None, list) => self.list.clone_from(list),
            _ => {}
        }
        Self {
            numbers: self.numbers || other.numbers,
            truths: self.truths || other.truths,
            are_letters: self.are_letters || other.are_letters,
            any_name: self.any_name || other.any_name,
            anything: self.anything || other.anything,
            ..self.changing_with(other.origin)
        }
    }

    /// An item of it, as a list: the one at `place`, if that is known.
    pub fn list_item(&self, place: Option<usize>) -> Self {
        let item = self
            .list
            .as_ref()
            .map(|items| place.and_then(|place| items.places.get(place)).unwrap_or(&items.any).clone());
        let item = item.unwrap_or_default().changing_with(self.origin);
        Self { anything: item.anything || self.anything, ..item }
    }

    /// The same, or a letter of it as a name.
    pub fn item(&self, place: Option<usize>) -> Self {
        let letters: BTreeSet<char> = self.names.iter().flat_map(|name| name.chars()).collect();
        let names = Rc::new(letters.iter().map(|letter| letter.to_string().into()).collect());
        let letter =
            Self { names, are_letters: self.may_be_name(), any_name: self.any_name, ..Self::default() };
        self.list_item(place).or(&letter)
    }

    /// What slicing, joining or repeating makes of it.
    pub fn rearranged(&self) -> Self {
        let list = if self.may_be_list() { Self::list_of(self.list_item(None)) } else { Self::default() };
        let anything = list.anything || self.anything;
        Self { any_name: self.may_be_name(), anything, ..list }.changing_with(self.origin)
    }

    /// The names in it, however deep.
    pub fn all_names(&self) -> impl Iterator<Item = &Rc<str>> {
        let levels = std::iter::successors(Some(self), |holds| Some(&holds.list.as_ref()?.any));
        levels.flat_map(|holds| holds.names.iter())
    }
}
