//! Digests that stand for what was hashed, as the keys of caches do.

use std::hash::{Hash, Hasher};

/// A quick hasher in which each word stirs all 64 bits, with no 128-bit product, which Wasm lacks.
#[derive(Clone, Copy, Default)]
pub struct Digest(u64);

impl Digest {
    pub fn of(value: impl Hash) -> u64 {
        let mut digest = Self::default();
        value.hash(&mut digest);
        digest.finish()
    }
}

impl Hasher for Digest {
    /// One step of SplitMix64.
    fn write_u64(&mut self, word: u64) {
        let mut state = (self.0 ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
        state = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        state = (state ^ state >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        self.0 = state ^ state >> 31;
    }

    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        // The leading 1 tells how many bytes there were.
        self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
