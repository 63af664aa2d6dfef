//! Sets of value types, as bits that stand for the members of a universe.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr};

use tdlab_backend::intern::Mixer;

const WORDS: usize = 8;

#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct TypeSet([u64; WORDS]);

impl TypeSet {
    /// The most types that a universe can hold. LLVM 22 has about 260.
    pub const CAPACITY: usize = WORDS * 64;

    pub fn insert(&mut self, member: usize) {
        if let Some(word) = self.0.get_mut(member / 64) {
            *word |= 1 << (member % 64);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn members(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(at, word)| {
            let nonzero = |word: u64| (word != 0).then_some(word);
            std::iter::successors(nonzero(word), move |rest| nonzero(rest & (rest - 1)))
                .map(move |rest| at * 64 + rest.trailing_zeros() as usize)
        })
    }
}

// The derived one calls `memcmp`, which in Wasm goes a byte at a time.
impl PartialEq for TypeSet {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |any, (ours, theirs)| any | ours ^ theirs) == 0
    }
}

impl Hash for TypeSet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.iter().fold(Mixer(0), |mixer, &word| mixer.with(word)).0);
    }
}

impl FromIterator<usize> for TypeSet {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::default();
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl BitAnd for TypeSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for TypeSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}
