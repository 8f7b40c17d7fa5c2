//! What is known of states already met. Whole keys are compared, and memory is capped.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Enough that threads seldom wait, and that emptying one loses little.
const SHARDS: usize = 64;

pub struct Memo<K, V> {
    shards: Vec<Mutex<Shard<K, V>>>,
    bytes_per_shard: usize,
}

struct Shard<K, V> {
    entries: FxHashMap<K, V>,
    bytes: usize,
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn new(bytes: usize) -> Self {
        let shards = (0..SHARDS).map(|_| Mutex::new(Shard { entries: FxHashMap::default(), bytes: 0 }));
        Self { shards: shards.collect(), bytes_per_shard: bytes / SHARDS }
    }

    fn shard(&self, key: &K) -> MutexGuard<'_, Shard<K, V>> {
        // The middle bits of a word, as the table itself uses the lowest and the highest.
        lock(&self.shards[(FxBuildHasher.hash_one(key) as usize >> (usize::BITS / 2)) % SHARDS])
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.shard(key).entries.get(key).cloned()
    }

    /// A full shard is emptied: forgetting costs time, never correctness.
    pub fn insert(&self, key: K, value: V, heap_bytes: usize) {
        let mut shard = self.shard(&key);
        if shard.bytes > self.bytes_per_shard {
            shard.entries.clear();
            shard.bytes = 0;
        }
        if shard.entries.insert(key, value).is_none() {
            // A table is between half full and full.
            shard.bytes += 2 * size_of::<(K, V)>() + heap_bytes;
        }
    }

    pub fn clear(&self) {
        for shard in &self.shards {
            *lock(shard) = Shard { entries: FxHashMap::default(), bytes: 0 };
        }
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
