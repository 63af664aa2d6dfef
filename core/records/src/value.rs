//! A value as a 32-bit id. Small values are held in the id; the rest are interned nodes.

use std::num::NonZeroU32;

use super::DefId;
use tdlab_base::names::Symbol;

const SHIFT: u32 = 28;
const PAYLOAD: u32 = (1 << SHIFT) - 1;
const INT: u32 = 1;
const STRING: u32 = 2;
const CODE: u32 = 3;
const DEF: u32 = 4;
const FINISHED: u32 = 5;
/// The only tag with the top bit, so that the commonest test is of the sign.
const PENDING: u32 = 8;

/// A value. Two are equal exactly when LLVM would hold them as one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(NonZeroU32);

/// What a [`Value`] holds.
#[derive(Clone, Copy, Debug)]
pub enum Atom {
    Unset,
    Bit(bool),
    SmallInt(i32),
    String(Symbol),
    Code(Symbol),
    Def(DefId),
    Node,
}

impl Value {
    pub const UNSET: Self = Self::pack(0, 1);
    pub const FALSE: Self = Self::pack(0, 2);
    pub const TRUE: Self = Self::pack(0, 3);
    /// What LLVM leaves in a field whose operator gave nothing. It acts as `?`, but prints as nothing.
    pub const VANISHED: Self = Self::pack(0, 4);

    const fn pack(tag: u32, payload: u32) -> Self {
        match NonZeroU32::new(tag << SHIFT | payload & PAYLOAD) {
            Some(bits) => Self(bits),
            None => Self(NonZeroU32::MIN),
        }
    }

    #[inline(always)]
    pub fn bit(set: bool) -> Self {
        if set { Self::TRUE } else { Self::FALSE }
    }

    /// An int that is held in the id.
    #[inline(always)]
    pub fn small_int(number: i64) -> Option<Self> {
        (-(1 << (SHIFT - 1))..1 << (SHIFT - 1)).contains(&number).then(|| Self::pack(INT, number as u32))
    }

    pub fn string(text: Symbol) -> Self {
        Self::pack(STRING, text.0)
    }

    pub fn code(text: Symbol) -> Self {
        Self::pack(CODE, text.0)
    }

    pub fn def(def: DefId) -> Self {
        Self::pack(DEF, def.0)
    }

    pub(super) fn node(index: u32, pending: bool) -> Self {
        Self::pack(if pending { PENDING } else { FINISHED }, index)
    }

    #[inline(always)]
    fn tag(self) -> u32 {
        self.0.get() >> SHIFT
    }

    /// A node's position among the finished nodes, or among the pending ones.
    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0.get() & PAYLOAD) as usize
    }

    /// The id as a number, for hashing.
    #[inline(always)]
    pub fn raw(self) -> u32 {
        self.0.get()
    }

    #[inline(always)]
    pub fn atom(self) -> Atom {
        let payload = self.0.get() & PAYLOAD;
        match self.tag() {
            0 if self.is_unset() => Atom::Unset,
            0 => Atom::Bit(self == Self::TRUE),
            INT => Atom::SmallInt((payload << (32 - SHIFT)) as i32 >> (32 - SHIFT)),
            STRING => Atom::String(Symbol(payload)),
            CODE => Atom::Code(Symbol(payload)),
            DEF => Atom::Def(DefId(payload)),
            _ => Atom::Node,
        }
    }

    /// The number that a `bit` or a small `int` is.
    #[inline(always)]
    pub fn as_small_number(self) -> Option<i64> {
        match self.0.get().wrapping_sub(Self::FALSE.0.get()) {
            bit @ (0 | 1) => Some(bit.into()),
            _ => {
                (self.tag() == INT).then(|| i64::from((self.0.get() << (32 - SHIFT)) as i32 >> (32 - SHIFT)))
            }
        }
    }

    /// Whether it holds a variable or an unfolded operator. No substitution changes any other value.
    #[inline(always)]
    pub fn is_pending(self) -> bool {
        self.0.get() >= PENDING << SHIFT
    }

    #[inline]
    pub fn any_pending(values: &[Self]) -> bool {
        values.iter().fold(0, |union, value| union | value.0.get()) >= PENDING << SHIFT
    }

    /// The position of the first pending value from `start` on.
    #[inline(always)]
    pub fn next_pending(values: &[Self], mut start: usize) -> Option<usize> {
        while let [first, second, ..] = *values.get(start..)? {
            if (first.raw() | second.raw()) >= PENDING << SHIFT {
                return Some(start + usize::from(!first.is_pending()));
            }
            start += 2;
        }
        values.get(start)?.is_pending().then_some(start)
    }

    #[inline(always)]
    pub fn is_node(self) -> bool {
        self.0.get() >= FINISHED << SHIFT
    }

    /// Whether it is neither 0 or 1 of type `bit`, nor `?`.
    #[inline(always)]
    pub(super) fn is_other_than_a_bit(self) -> bool {
        self.tag() != 0
    }

    #[inline(always)]
    pub fn is_unset(self) -> bool {
        self == Self::UNSET || self == Self::VANISHED
    }

    pub fn is_code(self) -> bool {
        self.tag() == CODE
    }

    /// The text of a string or a code block.
    #[inline(always)]
    pub fn as_text(self) -> Option<Symbol> {
        matches!(self.tag(), STRING | CODE).then(|| Symbol(self.index() as u32))
    }

    #[inline(always)]
    pub fn as_def(self) -> Option<DefId> {
        (self.tag() == DEF).then(|| DefId(self.index() as u32))
    }
}

/// The name by which a substitution finds a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable(pub(super) u32);

const QUALIFIED: u32 = 1 << 31;

impl Variable {
    /// The bit that stands for anonymous names in a mask.
    pub const ANONYMOUS: u64 = 1 << 31;
    /// The mask of everything that finishing a record can replace.
    pub const FIELDS: u64 = u32::MAX as u64;
    /// The bit of a node that holds something which is settled only when a record is finished.
    pub const LATE: u64 = 1 << 62;
    /// The bit of a node that any resolution changes, even one that replaces nothing.
    pub const UNSTABLE: u64 = 1 << 63;

    /// A field, or the variable of a loop or an operator.
    pub fn plain(name: Symbol) -> Self {
        Self(name.0)
    }

    /// A template argument or `NAME`, spelt `Class:x` or `Multiclass::x`.
    pub fn qualified(name: Symbol) -> Self {
        Self(name.0 | QUALIFIED)
    }

    pub fn name(self) -> Symbol {
        Symbol(self.0 & !QUALIFIED)
    }

    /// One bit of a 64-bit summary of a set of variables. The two sorts get a half each, so that
    /// binding template arguments passes over every value that reads only fields.
    #[inline(always)]
    pub fn mask(self) -> u64 {
        1 << ((self.0 >> 31) * 32 + (self.0 % 32).min(29))
    }
}
