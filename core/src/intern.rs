//! Append-only tables that give equal things equal ids, and can be cut back to an earlier length.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// A hash map with a fixed seed, since core has no source of randomness.
pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, FixedState>;

pub(crate) type Set<T> = hashbrown::HashSet<T, FixedState>;

fn hash_of(key: impl Hash) -> u32 {
    (FixedState::default().hash_one(key) >> 32) as u32
}

/// Finds ids by the hash of what they stand for. Hashes are stored, so growing reads nothing else.
#[derive(Default)]
pub(crate) struct Index {
    table: HashTable<(u32, u32)>,
}

/// hashbrown takes the bucket from the low bits and the tag from the high ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Index {
    #[inline]
    pub fn find(&self, hash: u32, is_match: impl Fn(u32) -> bool) -> Option<u32> {
        self.table.find(spread(hash), |&(stored, id)| stored == hash && is_match(id)).map(|&(_, id)| id)
    }

    /// Adds an id, which must be the number of ids so far.
    #[inline]
    pub fn insert(&mut self, hash: u32, id: u32) {
        self.table.insert_unique(spread(hash), (hash, id), |&(stored, _)| spread(stored));
    }

    /// Forgets every id from `length` on.
    pub fn truncate(&mut self, length: u32, hash_of_id: impl Fn(u32) -> u32) {
        let end = self.table.len() as u32;
        // One sweep beats hashing again and a cache miss for each id, unless there are few.
        if end.saturating_sub(length) > end / 16 {
            self.table.retain(|&mut (_, id)| id < length);
            return;
        }
        for id in length..end {
            if let Ok(entry) = self.table.find_entry(spread(hash_of_id(id)), |&(_, stored)| stored == id) {
                entry.remove();
            }
        }
    }
}

/// Interned sequences, stored end to end.
pub(crate) struct Sequences<T> {
    items: Vec<T>,
    /// Sequence `i` is `items[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    index: Index,
}

impl<T> Default for Sequences<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0], index: Index::default() }
    }
}

impl<T: Copy + Eq + Hash> Sequences<T> {
    #[inline]
    pub fn get(&self, id: u32) -> &[T] {
        &self.items[self.bounds[id as usize] as usize..self.bounds[id as usize + 1] as usize]
    }

    pub fn find(&self, sequence: &[T]) -> Option<u32> {
        self.index.find(hash_of(sequence), |id| self.get(id) == sequence)
    }

    pub fn intern(&mut self, sequence: &[T]) -> u32 {
        let hash = hash_of(sequence);
        self.index.find(hash, |id| self.get(id) == sequence).unwrap_or_else(|| {
            let id = self.len();
            self.items.extend_from_slice(sequence);
            self.bounds.push(self.items.len() as u32);
            self.index.insert(hash, id);
            id
        })
    }

    pub fn len(&self) -> u32 {
        self.bounds.len() as u32 - 1
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + self.bounds.len() * 16
    }

    pub fn truncate(&mut self, length: u32) {
        let mut index = std::mem::take(&mut self.index);
        index.truncate(length, |id| hash_of(self.get(id)));
        self.index = index;
        self.items.truncate(self.bounds[length as usize] as usize);
        self.bounds.truncate(length as usize + 1);
    }
}
