//! What is known of states already met. Whole keys are compared, and memory is capped.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard};

use oddball_base::lock;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Enough that threads seldom wait, and that emptying one loses little.
const SHARDS: usize = 64;

/// For one thread. It is emptied when it is full: forgetting costs time, never correctness.
pub struct Memo<K, V> {
    entries: FxHashMap<K, V>,
    bytes: usize,
    most: usize,
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn new(bytes: usize) -> Self {
        Self { entries: FxHashMap::default(), bytes: 0, most: bytes }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.entries.get(key).cloned()
    }

    pub fn insert(&mut self, key: K, value: V, heap_bytes: usize) {
        if self.bytes > self.most {
            self.entries.clear();
            self.bytes = 0;
        }
        if self.entries.insert(key, value).is_none() {
            // A table is between half full and full.
            self.bytes += 2 * size_of::<(K, V)>() + heap_bytes;
        }
    }
}

/// The same for many threads.
pub struct SharedMemo<K, V>(Vec<Mutex<Memo<K, V>>>);

impl<K: Hash + Eq, V: Clone> SharedMemo<K, V> {
    pub fn new(bytes: usize) -> Self {
        Self((0..SHARDS).map(|_| Mutex::new(Memo::new(bytes / SHARDS))).collect())
    }

    fn shard(&self, key: &K) -> MutexGuard<'_, Memo<K, V>> {
        // The middle bits of a word, as the table itself uses the lowest and the highest.
        lock(&self.0[(FxBuildHasher.hash_one(key) as usize >> (usize::BITS / 2)) % SHARDS])
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.shard(key).get(key)
    }

    pub fn insert(&self, key: K, value: V, heap_bytes: usize) {
        self.shard(&key).insert(key, value, heap_bytes);
    }

    pub fn clear(&self) {
        for mut shard in self.0.iter().map(lock) {
            *shard = Memo::new(shard.most);
        }
    }
}
