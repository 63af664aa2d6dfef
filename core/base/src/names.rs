//! Identifiers and strings, interned. They are bytes, as they are to LLVM, and need not be UTF-8.

use std::borrow::Cow;

use crate::intern::{Item, Mixer, Sequences};

/// An interned identifier or string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub u32);

#[inline(always)]
fn word_at(text: &[u8], at: usize) -> u64 {
    text[at..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word))
}

/// Fewer than eight bytes as a word, which tells them from any others of that length.
#[inline(always)]
fn short_word(text: &[u8]) -> u64 {
    let half = |at: usize| text[at..].first_chunk().map_or(0, |&half| u64::from(u32::from_le_bytes(half)));
    match text.len() {
        0 => 0,
        length @ 1..4 => {
            u64::from(text[0]) | u64::from(text[length / 2]) << 8 | u64::from(text[length - 1]) << 16
        }
        length => half(0) | half(length - 4) << 32,
    }
}

// Both go a word at a time, and let the last word overlap the one before it. Wasm's `memcmp` goes by bytes.
impl Item for u8 {
    #[inline(always)]
    fn hash(text: &[u8]) -> u32 {
        let mut mixer = Mixer((text.len() as u64).rotate_right(8));
        let Some(last) = text.len().checked_sub(8) else { return mixer.with(short_word(text)).finish() };
        let mut at = 0;
        while at < last {
            (mixer, at) = (mixer.with(word_at(text, at)), at + 8);
        }
        // Generated names differ in their last digit.
        let word = word_at(text, last);
        mixer.with(word & !(u64::from(Mixer::NEAR) << 56)).finish_near((word >> 56) as u32)
    }

    #[inline(always)]
    fn are_equal(left: &[u8], right: &[u8]) -> bool {
        if left.len() != right.len() {
            return false;
        }
        let Some(last) = left.len().checked_sub(8) else { return short_word(left) == short_word(right) };
        let mut at = 0;
        while at < last && word_at(left, at) == word_at(right, at) {
            at += 8;
        }
        at >= last && word_at(left, last) == word_at(right, last)
    }
}

/// The table of all symbols.
#[derive(Default)]
pub struct Names {
    table: Sequences<u8>,
}

impl Names {
    #[inline(never)]
    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        Symbol(self.table.intern(text))
    }

    /// The symbol for these end to end.
    pub fn join(&mut self, pieces: impl Iterator<Item = Symbol>) -> Symbol {
        Symbol(self.table.join(pieces.map(|piece| piece.0), &[]))
    }

    pub fn find(&self, text: &[u8]) -> Option<Symbol> {
        self.table.find(text).map(Symbol)
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        self.table.get(symbol.0)
    }

    /// The number of its bytes.
    #[inline(always)]
    pub fn length(&self, symbol: Symbol) -> u32 {
        self.table.length(symbol.0)
    }

    /// The symbol for a message, with broken UTF-8 replaced.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn len(&self) -> u32 {
        self.table.len()
    }

    pub fn make_room(&mut self) {
        self.table.make_room();
    }

    pub fn memory(&self) -> usize {
        self.table.bytes()
    }

    pub fn truncate(&mut self, length: u32) {
        self.table.truncate(length);
    }
}

/// A value for some of the symbols. Symbols are dense, so this is an array.
pub struct BySymbol<T>(Vec<Option<T>>);

impl<T> Default for BySymbol<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> BySymbol<T> {
    #[inline(always)]
    pub fn get(&self, symbol: Symbol) -> Option<T> {
        *self.0.get(symbol.0 as usize)?
    }

    /// Sets or clears the value, and gives the one before.
    #[inline]
    pub fn replace(&mut self, symbol: Symbol, value: Option<T>) -> Option<T> {
        if symbol.0 as usize >= self.0.len() {
            self.grow(symbol);
        }
        std::mem::replace(&mut self.0[symbol.0 as usize], value)
    }

    #[cold]
    fn grow(&mut self, symbol: Symbol) {
        self.0.resize(symbol.0 as usize + 1024, None);
    }

    pub fn make_room(&mut self) {
        crate::arena::make_room(&mut self.0);
    }
}
