//! Finds an item of a long list by its hash, if the list stays for good. Without that, checking a tree of many
//! questions against a long domain would take time in proportion to both.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::heap::{Cells, Evaluated, Heap, Value};

pub const LONG: usize = 256;
const MOST_PLACES: usize = 1 << 22;

impl Heap {
    /// A place before which `item` does not stand in `list`, and at which it very likely does.
    #[inline(never)]
    pub fn earliest(&mut self, list: Cells, item: Value) -> Evaluated<usize> {
        if list.start() + list.len() > self.floor {
            return Ok(0);
        }
        if !self.lookups.contains_key(&list) {
            if self.looked_up + list.len() > MOST_PLACES {
                return Ok(0);
            }
            let mut places = FxHashMap::default();
            for index in (0..list.len()).rev() {
                places.insert(self.digest(self.item(Value::List(list), index))?, index as u32);
            }
            self.looked_up += list.len();
            self.lookups.insert(list, places);
        }
        let digest = self.digest(item)?;
        Ok(self.lookups[&list].get(&digest).map_or(list.len(), |&place| place as usize))
    }

    fn digest(&mut self, value: Value) -> Evaluated<u32> {
        self.pay(4)?;
        self.flatten(value).map(|words| FxBuildHasher.hash_one(words) as u32)
    }
}
