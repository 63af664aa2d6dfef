//! What each bit of a `bits<N> Inst` holds.

use tdlab_backend::names::Symbol;
use tdlab_backend::records::{Atom, Def, Kind, Records, Value};

use super::word::{Pattern, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bit {
    Fixed(bool),
    /// `?`, which is written as 0 and read as anything.
    Unset,
    /// A bit of an unset field, which stands for the operand of that name.
    Of(Symbol, usize),
    /// An expression of operands. LLVM takes it for `?`.
    Computed,
}

/// A field of which `Inst` takes some bits.
pub struct Taken {
    pub field: Symbol,
    /// Which of its lowest 64.
    pub bits: u64,
}

/// The bits of a field, the lowest first.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    records: &'a Records,
    bits: &'a [Value],
    is_reversed: bool,
}

impl<'a> Layout<'a> {
    /// None unless the def has such a field, of type `bits`.
    pub fn of(def: Def<'a>, field: &str) -> Option<Self> {
        let records = def.records();
        let bits = records.parts_of_kind(def.get(field)?.raw(), Kind::Bits)?;
        Some(Self { records, bits, is_reversed: false })
    }

    /// The same bits, counted from the other end if the target says `isLittleEndianEncoding`.
    pub fn reversed_if(self, is_reversed: bool) -> Self {
        Self { is_reversed, ..self }
    }

    pub fn width(self) -> usize {
        self.bits.len()
    }

    /// The number by which the `.td` file knows a bit of the word, and the other way round.
    pub fn renumbered(self, bit: usize) -> usize {
        if self.is_reversed && bit < self.width() { self.width() - 1 - bit } else { bit }
    }

    pub fn get(self, bit: usize) -> Bit {
        let Some(&value) = self.bits.get(self.renumbered(bit)) else { return Bit::Unset };
        match value.atom() {
            Atom::Bit(is_set) => return Bit::Fixed(is_set),
            Atom::Unset => return Bit::Unset,
            _ => {}
        }
        let (whole, number) = match self.records.node_of_kind(value, Kind::BitOf) {
            Some(node) => (self.records.parts(node)[0], node.detail.number() as usize),
            None => (value, 0),
        };
        self.records.as_variable(whole).map_or(Bit::Computed, |field| Bit::Of(field.name(), number))
    }

    pub fn bits(self) -> impl Iterator<Item = (usize, Bit)> {
        (0..self.width()).map(move |bit| (bit, self.get(bit)))
    }

    /// Its fixed bits, and the fields that the others come from.
    pub fn summary(self) -> (Pattern, Vec<Taken>) {
        let (mut pattern, mut fields) = (Pattern::default(), Vec::<Taken>::with_capacity(16));
        for (at, bit) in self.bits() {
            match bit {
                Bit::Fixed(is_set) => pattern.fix(at, is_set),
                Bit::Of(field, number) => {
                    let bits = if number < 64 { 1 << number } else { 0 };
                    match fields.iter_mut().rfind(|it| it.field == field) {
                        Some(known) => known.bits |= bits,
                        None => fields.push(Taken { field, bits }),
                    }
                }
                Bit::Unset | Bit::Computed => {}
            }
        }
        (pattern, fields)
    }

    /// The bits that are 1.
    pub fn ones(self) -> Word {
        let ones = self.bits.iter().enumerate().filter(|(_, bit)| matches!(bit.atom(), Atom::Bit(true)));
        Word::of(ones.map(|(bit, _)| self.renumbered(bit)))
    }

    pub fn is_blank(self) -> bool {
        self.bits.iter().all(|bit| bit.is_unset())
    }
}
