//! Numbers values in the order in which they come, equal ones alike.
//!
//! A list of one item is written as that item is, so here it counts as that item, and the two may not both occur.

use std::hash::BuildHasher;

use oddball_base::diagnostic::Diagnostic;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::heap::{Evaluated, Heap, Value, failure};

pub const MOST_VALUES: usize = 1 << 22;
const MOST_WORDS: usize = 1 << 25;

#[derive(Default)]
pub struct Distinct {
    /// The values, [flattened](Heap::flatten), one after another.
    words: Vec<i64>,
    entries: Vec<Entry>,
    /// A value whose hash is taken has the next that is free.
    numbers: FxHashMap<u32, u32>,
}

struct Entry {
    start: u32,
    /// The lists of one item around it, once it has been computed.
    wraps: Option<u8>,
}

impl Distinct {
    pub fn find(&self, heap: &mut Heap, value: Value) -> Evaluated<Option<u32>> {
        heap.flatten(unwrapped(heap, value).0).map(|words| self.search(words).ok())
    }

    /// The number of a value that was typed.
    pub fn number(&mut self, heap: &mut Heap, value: Value) -> Evaluated<u32> {
        let words = heap.flatten(unwrapped(heap, value).0)?;
        self.search(words).or_else(|vacancy| {
            if self.entries.len() == MOST_VALUES || self.words.len() > MOST_WORDS {
                let what =
                    "there are more than 4 million cases or outcomes, or 32 million values within them";
                return Err(Diagnostic::too_large(what, "make the puzzle smaller"));
            }
            self.numbers.insert(vacancy, self.entries.len() as u32);
            self.entries.push(Entry { start: self.words.len() as u32, wraps: None });
            self.words.extend(words);
            Ok(self.entries.len() as u32 - 1)
        })
    }

    /// The number of a value that was computed, and whether it is the first such.
    pub fn admit(&mut self, heap: &mut Heap, value: Value) -> Evaluated<(u32, bool)> {
        let (number, wraps) = (self.number(heap, value)?, unwrapped(heap, value).1);
        let known = &mut self.entries[number as usize].wraps;
        match *known {
            Some(earlier) if earlier != wraps => {
                let error =
                    failure("a value and the list of it alone both occur, and would be written alike");
                Err(error.hint("give a list always, or never"))
            }
            _ => Ok((number, known.replace(wraps).is_none())),
        }
    }

    /// The number of the value, or else the hash that it is to have.
    fn search(&self, words: &[i64]) -> Result<u32, u32> {
        let mut hash = FxBuildHasher.hash_one(words) as u32;
        while let Some(&number) = self.numbers.get(&hash) {
            // No flattened value is the beginning of another.
            if self.words[self.entries[number as usize].start as usize..].starts_with(words) {
                return Ok(number);
            }
            hash = hash.wrapping_add(1);
        }
        Err(hash)
    }
}

fn unwrapped(heap: &Heap, mut value: Value) -> (Value, u8) {
    let mut wraps = 0;
    while wraps < u8::MAX && matches!(value, Value::List(cells) | Value::Range(cells) if cells.len() == 1) {
        (value, wraps) = (heap.item(value, 0), wraps + 1);
    }
    (value, wraps)
}
