//! A hash table that grows only within the job's memory.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use minolab_search::{Budget, Lease};

const FIRST_CAPACITY: usize = 28;

/// Packed, so that a small value costs no padding.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Entry<K, V> {
    key: K,
    value: V,
}

#[inline]
pub(crate) fn hash_of(key: impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

/// Which of `shards` tables holds a key. It uses bits of the hash that the tables ignore.
#[inline]
pub(crate) fn shard_of(hash: u64, shards: usize) -> usize {
    (hash >> 40) as usize % shards
}

/// One shard of a map. Shards double one at a time, so growing needs little spare memory.
pub(crate) struct Shard<'a, K, V> {
    entries: HashTable<Entry<K, V>>,
    lease: Lease<'a>,
}

impl<'a, K: Copy + Eq + Hash, V: Copy> Shard<'a, K, V> {
    pub fn new(budget: &'a Budget) -> Self {
        Shard { entries: HashTable::new(), lease: budget.lease() }
    }

    #[inline]
    pub fn get(&self, hash: u64, key: K) -> Option<V> {
        self.entries.find(hash, |entry| { entry.key } == key).map(|entry| entry.value)
    }

    /// Stores a value, unless the key is new and there is no memory for it.
    #[inline]
    pub fn set(&mut self, hash: u64, key: K, value: V) -> bool {
        if let Some(entry) = self.entries.find_mut(hash, |entry| { entry.key } == key) {
            entry.value = value;
        } else if self.entries.len() < self.entries.capacity() || self.grow() {
            self.entries.insert_unique(hash, Entry { key, value }, |entry| hash_of(entry.key));
        } else {
            return false;
        }
        true
    }

    #[cold]
    fn grow(&mut self) -> bool {
        let more = self.entries.len().max(FIRST_CAPACITY);
        let buckets = (self.entries.len() + more) * 8 / 7;
        let (old, new) = (self.entries.allocation_size(), buckets * (size_of::<Entry<K, V>>() + 1));
        // The allocator keeps what a shard frees, and only part of that suits the larger shards.
        self.lease.try_resize(old + new)
            && self.entries.try_reserve(more, |entry| hash_of(entry.key)).is_ok()
            && self.lease.try_resize(new + old / 2)
    }
}

/// A map for one thread.
pub(crate) struct Table<'a, K, V> {
    shards: Vec<Shard<'a, K, V>>,
}

impl<'a, K: Copy + Eq + Hash, V: Copy> Table<'a, K, V> {
    const SHARDS: usize = 64;

    pub fn new(budget: &'a Budget) -> Self {
        Table { shards: (0..Self::SHARDS).map(|_| Shard::new(budget)).collect() }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.entries.len()).sum()
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        let hash = hash_of(key);
        self.shards[shard_of(hash, Self::SHARDS)].get(hash, key)
    }

    /// Stores a value, or fails for want of memory.
    #[inline]
    pub fn set(&mut self, key: K, value: V) -> Result<(), minolab_search::Stop> {
        let hash = hash_of(key);
        let stored = self.shards[shard_of(hash, Self::SHARDS)].set(hash, key, value);
        stored.then_some(()).ok_or(minolab_search::Stop::MemoryLimit)
    }
}
