//! Append-only tables that give equal things equal ids, and can be cut back to an earlier length.

use foldhash::fast::FixedState;

use crate::arena::make_room;

/// A hash map with a fixed seed, since core has no source of randomness.
pub type Map<K, V> = hashbrown::HashMap<K, V, FixedState>;

pub type Set<T> = hashbrown::HashSet<T, FixedState>;

/// A hash of words in the making. It needs no 128-bit product, which Wasm lacks.
#[derive(Clone, Copy)]
pub struct Mixer(pub u64);

impl Mixer {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    pub const NEAR: u32 = 3;

    #[inline(always)]
    pub fn with(self, word: u64) -> Self {
        Self((self.0 ^ word).wrapping_mul(Self::ODD).rotate_left(29))
    }

    #[inline(always)]
    pub fn finish(self) -> u32 {
        (self.0.wrapping_mul(Self::ODD) >> 32) as u32
    }

    /// The hash of something with a serial number, whose [`NEAR`](Self::NEAR) bits have been left out so far. Such
    /// things are made one after another, and this keeps several in one line of the processor's cache.
    #[inline(always)]
    pub fn finish_near(self, number: u32) -> u32 {
        self.finish() ^ (number & Self::NEAR) << 2
    }
}

/// Finds ids by the hash of what they stand for.
///
/// Ids are dense and are forgotten newest first. That allows what a general table does not: a slot of
/// four bytes, and removal without tombstones.
#[derive(Clone)]
pub struct Index {
    /// A power of two of them, probed in order and at most half full. One that is taken holds its id
    /// plus 1 in the bits that number the slots, and the rest of its hash above.
    slots: Vec<u32>,
    /// By id.
    hashes: Vec<u32>,
}

impl Default for Index {
    fn default() -> Self {
        Self { slots: vec![0; 8], hashes: Vec::new() }
    }
}

impl Index {
    #[inline(always)]
    pub fn find(&self, hash: u32, is_match: impl Fn(u32) -> bool) -> Option<u32> {
        let (mask, mut place) = (self.slots.len() as u32 - 1, hash);
        loop {
            let slot = self.slots[(place & mask) as usize];
            if slot == 0 {
                return None;
            }
            if slot ^ hash <= mask && is_match((slot & mask) - 1) {
                return Some((slot & mask) - 1);
            }
            place = place.wrapping_add(1);
        }
    }

    /// Adds the next id, and gives it.
    #[inline]
    pub fn push(&mut self, hash: u32) -> u32 {
        let id = self.hashes.len() as u32;
        if 2 * self.hashes.len() >= self.slots.len() {
            self.grow(2 * self.slots.len());
        }
        self.hashes.push(hash);
        place(&mut self.slots, hash, id);
        id
    }

    #[inline(never)]
    fn grow(&mut self, slots: usize) {
        // In place, since a fresh page that is read before it is written is faulted in twice.
        self.slots.clear();
        self.slots.resize(slots, 0);
        for (id, &hash) in self.hashes.iter().enumerate() {
            place(&mut self.slots, hash, id as u32);
        }
    }

    /// Spares the first steps of growing, for a table that will be large.
    pub fn make_room(&mut self) {
        const SLOTS: usize = 1 << 16;
        make_room(&mut self.hashes);
        if self.slots.len() < SLOTS {
            self.grow(SLOTS);
        }
    }

    /// Forgets every id from `length` on.
    pub fn truncate(&mut self, length: u32) {
        let mask = self.slots.len() as u32 - 1;
        // One sweep beats a cache miss for each id, unless there are few.
        if self.hashes.len().saturating_sub(length as usize) > self.slots.len() / 32 {
            for slot in &mut self.slots {
                *slot = if *slot & mask > length { 0 } else { *slot };
            }
        } else {
            for (&hash, id) in self.hashes.iter().skip(length as usize).zip(length..) {
                let mut place = hash;
                while self.slots[(place & mask) as usize] & mask != id + 1 {
                    place = place.wrapping_add(1);
                }
                self.slots[(place & mask) as usize] = 0;
            }
        }
        self.hashes.truncate(length as usize);
    }
}

#[inline(always)]
fn place(slots: &mut [u32], hash: u32, id: u32) {
    let (mask, mut place) = (slots.len() as u32 - 1, hash);
    while slots[(place & mask) as usize] != 0 {
        place = place.wrapping_add(1);
    }
    slots[(place & mask) as usize] = hash & !mask | (id + 1);
}

/// What [`Sequences`] can hold.
pub trait Item: Copy + Eq {
    fn hash(sequence: &[Self]) -> u32;

    #[inline]
    fn are_equal(left: &[Self], right: &[Self]) -> bool {
        left == right
    }
}

/// Interned sequences, stored end to end.
pub struct Sequences<T> {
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

impl<T: Item> Sequences<T> {
    #[inline(always)]
    fn range(&self, id: u32) -> std::ops::Range<usize> {
        self.bounds[id as usize] as usize..self.bounds[id as usize + 1] as usize
    }

    /// The number of a sequence's items.
    #[inline(always)]
    pub fn length(&self, id: u32) -> u32 {
        let end = self.bounds[id as usize + 1];
        end - self.bounds[id as usize]
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> &[T] {
        &self.items[self.range(id)]
    }

    /// The id of a sequence, or else its hash.
    #[inline(always)]
    fn look_up(&self, sequence: &[T]) -> Result<u32, u32> {
        let hash = T::hash(sequence);
        match self.index.find(hash, |_| true) {
            Some(id) if T::are_equal(self.get(id), sequence) => Ok(id),
            Some(_) => self.look_further(sequence, hash).ok_or(hash),
            None => Err(hash),
        }
    }

    /// The first id with a like hash is nearly always the one.
    #[cold]
    #[inline(never)]
    fn look_further(&self, sequence: &[T], hash: u32) -> Option<u32> {
        self.index.find(hash, |id| self.get(id) == sequence)
    }

    pub fn find(&self, sequence: &[T]) -> Option<u32> {
        self.look_up(sequence).ok()
    }

    pub fn intern(&mut self, sequence: &[T]) -> u32 {
        self.look_up(sequence).unwrap_or_else(|hash| self.add(sequence, hash))
    }

    #[inline(never)]
    fn add(&mut self, sequence: &[T], hash: u32) -> u32 {
        self.items.extend_from_slice(sequence);
        self.close(hash)
    }

    /// Interns some sequences and then `last`, joined, with no copy on the side.
    #[inline]
    pub fn join(&mut self, pieces: impl Iterator<Item = u32>, last: &[T]) -> u32 {
        let start = self.items.len();
        for piece in pieces {
            // A copy of a fixed length needs no call, and most pieces are shorter.
            const SHORT: usize = 32;
            let (range, end) = (self.range(piece), self.items.len());
            match self.items[range.start..].first_chunk::<SHORT>().filter(|_| range.len() <= SHORT) {
                Some(&chunk) => {
                    self.items.extend_from_slice(&chunk);
                    self.items.truncate(end + range.len());
                }
                None => self.items.extend_from_within(range),
            }
        }
        last.iter().for_each(|&item| self.items.push(item));
        match self.look_up(&self.items[start..]) {
            Ok(known) => {
                self.items.truncate(start);
                known
            }
            Err(hash) => self.close(hash),
        }
    }

    /// Makes a sequence of the items after the last.
    #[inline(never)]
    fn close(&mut self, hash: u32) -> u32 {
        self.bounds.push(self.items.len() as u32);
        self.index.push(hash)
    }

    pub fn make_room(&mut self) {
        make_room(&mut self.items);
        make_room(&mut self.bounds);
        self.index.make_room();
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn len(&self) -> u32 {
        self.bounds.len() as u32 - 1
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + self.bounds.len() * 16
    }

    pub fn truncate(&mut self, length: u32) {
        self.index.truncate(length);
        self.items.truncate(self.bounds[length as usize] as usize);
        self.bounds.truncate(length as usize + 1);
    }
}

#[test]
fn an_index_finds_just_what_it_still_holds() {
    let (mut random, mut index, mut keys) = (fastrand::Rng::with_seed(1), Index::default(), Vec::new());
    // Few distinct hashes make long runs of slots, which wrap around the end.
    let hash = |key: u32| u32::MAX - key % 40;
    for _ in 0..5000 {
        if random.u8(..30) == 0 {
            let length = keys.len().saturating_sub(1 << random.u8(..7));
            index.truncate(length as u32);
            keys.truncate(length);
        }
        let key = random.u32(..600);
        let found = index.find(hash(key), |id| keys[id as usize] == key);
        assert_eq!(found, keys.iter().position(|&known| known == key).map(|id| id as u32));
        if found.is_none() {
            assert_eq!(index.push(hash(key)) as usize, keys.len());
            keys.push(key);
        }
    }
}
