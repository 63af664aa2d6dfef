//! An instruction's bits, and a pattern that fixes some of them.

use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

/// Up to [`Word::BITS`] bits. Those beyond read as 0, and cannot be set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Word([u64; 4]);

/// The words whose bits in `mask` are those of `value`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub mask: Word,
    /// It is 0 outside the mask.
    pub value: Word,
}

impl Word {
    pub const BITS: usize = 256;

    /// The word with just these bits set.
    pub fn of(bits: impl IntoIterator<Item = usize>) -> Self {
        let mut word = Self::default();
        bits.into_iter().for_each(|bit| word.set(bit, true));
        word
    }

    /// The word with its lowest `count` bits set.
    pub fn low(count: usize) -> Self {
        Self(std::array::from_fn(|limb| match count.saturating_sub(64 * limb) {
            64.. => u64::MAX,
            count => (1 << count) - 1,
        }))
    }

    pub fn get(self, bit: usize) -> bool {
        self.0.get(bit / 64).is_some_and(|limb| limb >> (bit % 64) & 1 == 1)
    }

    pub fn set(&mut self, bit: usize, is_set: bool) {
        if let Some(limb) = self.0.get_mut(bit / 64) {
            *limb = *limb & !(1 << (bit % 64)) | u64::from(is_set) << (bit % 64);
        }
    }

    pub fn is_zero(self) -> bool {
        self == Self::default()
    }

    /// How many bits are set.
    pub fn count(self) -> u32 {
        self.0.iter().map(|limb| limb.count_ones()).sum()
    }

    /// The lowest bit that is set.
    pub fn first(self) -> Option<usize> {
        let limb = self.0.iter().position(|&limb| limb != 0)?;
        Some(64 * limb + self.0[limb].trailing_zeros() as usize)
    }

    /// Whether it has every bit of `other`.
    pub fn covers(self, other: Self) -> bool {
        self & other == other
    }

    /// Each stretch of set bits, from the lowest.
    pub fn runs(mut self) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let start = self.first()?;
            let end = (!(self | Self::low(start))).first().unwrap_or(Self::BITS);
            self = self & !Self::low(end);
            Some(start..end)
        })
    }

    /// Its lowest `width` bits as bytes, the lowest first.
    pub fn bytes(self, width: usize) -> Vec<u8> {
        self.0.iter().flat_map(|limb| limb.to_le_bytes()).take(width.div_ceil(8)).collect()
    }

    /// From bytes, the lowest first.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::of((0..8 * bytes.len()).filter(|bit| bytes[bit / 8] >> (bit % 8) & 1 == 1))
    }

    /// `0x` and two digits for each byte.
    pub fn hex(self, width: usize) -> String {
        self.bytes(width).iter().rev().fold("0x".into(), |text, byte| text + &format!("{byte:02x}"))
    }
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Word {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [w, x, y, z]) = (self.0, other.0);
                Self([a.$method(w), b.$method(x), c.$method(y), d.$method(z)])
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Word {
    type Output = Self;

    fn not(self) -> Self {
        self ^ Self([u64::MAX; 4])
    }
}

impl Pattern {
    pub fn fix(&mut self, bit: usize, is_set: bool) {
        self.mask.set(bit, true);
        self.value.set(bit, is_set);
    }

    /// The pattern that fixes only those of its bits that are in `mask`.
    pub fn within(self, mask: Word) -> Self {
        Self { mask: self.mask & mask, value: self.value & mask }
    }

    /// The pattern that fixes what either does. They must [meet](Self::meets).
    pub fn with(self, other: Self) -> Self {
        Self { mask: self.mask | other.mask, value: self.value | other.value }
    }

    pub fn matches(self, word: Word) -> bool {
        word & self.mask == self.value
    }

    /// Whether some word matches both.
    pub fn meets(self, other: Self) -> bool {
        ((self.value ^ other.value) & self.mask & other.mask).is_zero()
    }

    /// These bits, the highest first, with `-` for each that is not fixed.
    pub fn spelt(self, bits: Range<usize>) -> String {
        let digit = |bit| if self.value.get(bit) { '1' } else { '0' };
        bits.rev().map(|bit| if self.mask.get(bit) { digit(bit) } else { '-' }).collect()
    }
}

/// `Inst{31...25, 6}`
pub fn bits_of(field: &str, bits: Word) -> String {
    let spelt = bits.runs().map(|run| match run.len() {
        1 => run.start.to_string(),
        _ => format!("{}...{}", run.end - 1, run.start),
    });
    let mut spelt: Vec<_> = spelt.collect();
    spelt.reverse();
    format!("{field}{{{}}}", spelt.join(", "))
}
