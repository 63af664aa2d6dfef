//! TableGen's types, and which converts to which.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{ClassId, Records};
use tdlab_base::intern::Mixer;
use tdlab_base::order::sort_by_key;

/// An interned list of classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClassList(pub(super) u32);

impl ClassList {
    /// The list's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A type, packed so that making and comparing one reads no table: from the top, 9 bits of list
/// nesting, 2 of tag, and 21 of width or class list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(pub(super) u32);

/// A type, unpacked by one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(Type),
    /// A def of all these classes, which are sorted by name.
    Record(ClassList),
}

const PAYLOAD: u32 = (1 << 21) - 1;
const BITS: u32 = 1 << 21;
const RECORD: u32 = 2 << 21;
const LIST: u32 = 1 << 23;

/// How many class lists may exist; well short of what a type can hold, since it is checked late.
pub(super) const MOST_CLASS_LISTS: u32 = PAYLOAD / 2;

impl Type {
    pub const BIT: Self = Self(0);
    pub const INT: Self = Self(1);
    pub const STRING: Self = Self(2);
    pub const DAG: Self = Self(3);
    pub const ANY_RECORD: Self = Self(RECORD);

    pub fn bits(width: u32) -> Self {
        Self(BITS | width & PAYLOAD)
    }

    fn record(classes: ClassList) -> Self {
        Self(RECORD | classes.0 & PAYLOAD)
    }

    /// `list<Self>`. Nesting stops at 511; evaluation refuses a list well before that.
    pub fn list(self) -> Self {
        Self(self.0.checked_add(LIST).unwrap_or(self.0))
    }

    pub fn list_depth(self) -> u32 {
        self.0 / LIST
    }

    #[inline]
    pub fn kind(self) -> TypeKind {
        match self.0 {
            0 => TypeKind::Bit,
            1 => TypeKind::Int,
            2 => TypeKind::String,
            LIST.. => TypeKind::List(Self(self.0 - LIST)),
            RECORD.. => TypeKind::Record(ClassList(self.0 & PAYLOAD)),
            BITS.. => TypeKind::Bits(self.0 & PAYLOAD),
            _ => TypeKind::Dag,
        }
    }

    pub fn element(self) -> Option<Self> {
        self.0.checked_sub(LIST).map(Self)
    }

    pub fn width(self) -> Option<u32> {
        (BITS..RECORD).contains(&self.0).then_some(self.0 & PAYLOAD)
    }

    pub fn is_list(self) -> bool {
        self.0 >= LIST
    }

    pub fn is_record(self) -> bool {
        (RECORD..LIST).contains(&self.0)
    }

    /// The two types with the list levels that they share taken off, and how many those were.
    fn unwrap_lists(self, other: Self) -> (Self, Self, u32) {
        let shared = self.list_depth().min(other.list_depth());
        (Self(self.0 - shared * LIST), Self(other.0 - shared * LIST), shared)
    }
}

/// Pairs of types of which the first was lately found to be a subtype of the second. Classes only gain
/// ancestors, so that holds until something is taken back.
pub(super) struct KnownSubtypes(Box<[AtomicU64; 512]>);

impl Default for KnownSubtypes {
    fn default() -> Self {
        Self(Box::new([const { AtomicU64::new(0) }; 512]))
    }
}

impl KnownSubtypes {
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|pair| *pair.get_mut() = 0);
    }

    /// Where a pair is kept, and how.
    #[inline(always)]
    fn entry(&self, from: Type, to: Type) -> (&AtomicU64, u64) {
        let pair = u64::from(from.0) << 32 | u64::from(to.0);
        (&self.0[Mixer(pair).finish() as usize >> 23], pair)
    }
}

impl Records {
    pub fn classes_in(&self, list: ClassList) -> &[ClassId] {
        self.class_lists.get(list.0)
    }

    pub fn extend_class_list(&mut self, list: ClassList, class: ClassId) -> ClassList {
        if list == ClassList::default() {
            return self.class_data(class).alone;
        }
        self.longer_class_list(list, class)
    }

    #[inline(never)]
    fn longer_class_list(&mut self, list: ClassList, class: ClassId) -> ClassList {
        ClassList(self.class_lists.join([list.0].into_iter(), &[class]))
    }

    pub fn class_type(&self, class: ClassId) -> Type {
        Type::record(self.class_data(class).alone)
    }

    /// The type of a def with these direct parents.
    pub fn record_type(&mut self, parents: ClassList) -> Type {
        if self.classes_in(parents).len() < 2 {
            return Type::record(parents);
        }
        if let Some(&Some(known)) = self.record_types.get(parents.0 as usize) {
            return known;
        }
        self.note_record_type(parents)
    }

    #[inline(never)]
    fn note_record_type(&mut self, parents: ClassList) -> Type {
        let ty = self.sorted_record_type(self.classes_in(parents).to_vec());
        self.record_types.resize(self.class_lists.len() as usize, None);
        self.record_types[parents.0 as usize] = Some(ty);
        ty
    }

    #[inline(never)]
    fn sorted_record_type(&mut self, mut classes: Vec<ClassId>) -> Type {
        sort_by_key(&mut classes, |&class| self.names.bytes(self.class_data(class).name));
        Type::record(ClassList(self.class_lists.intern(&classes)))
    }

    /// Whether one of `classes` is `wanted` or derives from it.
    #[inline]
    pub fn includes_class(&self, classes: ClassList, wanted: ClassId) -> bool {
        self.classes_in(classes)
            .iter()
            .any(|&class| class == wanted || self.class_data(class).ancestors.binary_search(&wanted).is_ok())
    }

    /// Whether a value of type `from` is one of type `to` as it stands.
    #[inline(always)]
    pub fn is_subtype(&self, from: Type, to: Type) -> bool {
        from == to || self.is_proper_subtype(from, to)
    }

    #[inline(never)]
    fn is_proper_subtype(&self, from: Type, to: Type) -> bool {
        let (entry, pair) = self.known_subtypes.entry(from, to);
        entry.load(Relaxed) == pair || self.derives(from, to)
    }

    #[inline(never)]
    fn derives(&self, from: Type, to: Type) -> bool {
        let (entry, pair) = self.known_subtypes.entry(from, to);
        let (from, to, _) = from.unwrap_lists(to);
        let (TypeKind::Record(have), TypeKind::Record(want)) = (from.kind(), to.kind()) else { return false };
        let is_so = self.classes_in(want).iter().all(|&class| self.includes_class(have, class));
        if is_so {
            entry.store(pair, Relaxed);
        }
        is_so
    }

    /// Whether some values of type `from` can be converted to `to`.
    #[inline(always)]
    pub fn is_convertible(&self, from: Type, to: Type) -> bool {
        from == to || self.is_convertible_to_other(from, to)
    }

    #[inline(never)]
    fn is_convertible_to_other(&self, from: Type, to: Type) -> bool {
        use TypeKind::{Bit, Bits, Int};
        let (inner_from, inner_to, _) = from.unwrap_lists(to);
        match (inner_from.kind(), inner_to.kind()) {
            (Bit | Bits(_), Int) | (Int, Bit | Bits(_)) | (Bit, Bits(1)) | (Bits(1), Bit) => true,
            _ => self.is_subtype(from, to),
        }
    }

    /// The type of a list or a choice that holds both. Between numbers, the later one wins.
    #[inline(always)]
    pub fn common_type(&mut self, first: Type, second: Type) -> Option<Type> {
        if first == second { Some(first) } else { self.common_type_of_others(first, second) }
    }

    #[inline(never)]
    fn common_type_of_others(&mut self, first: Type, second: Type) -> Option<Type> {
        if let TypeKind::Record(classes) = first.kind()
            && self.classes_in(classes).len() == 1
            && self.is_subtype(second, first)
        {
            return Some(first);
        }
        if !first.is_record() {
            if self.is_convertible(first, second) {
                return Some(second);
            }
            if self.is_convertible(second, first) {
                return Some(first);
            }
        }
        let (first, second, depth) = first.unwrap_lists(second);
        let (TypeKind::Record(first), TypeKind::Record(second)) = (first.kind(), second.kind()) else {
            return None;
        };
        // A class reached by two paths is listed twice, as in LLVM, where such a type prints.
        let (mut shared, mut pending) = (Vec::new(), self.classes_in(first).to_vec());
        while let Some(class) = pending.pop() {
            if self.includes_class(second, class) {
                shared.push(class);
            } else {
                pending.extend(self.classes_in(self.class_data(class).body.parents));
            }
        }
        Some(Type(self.sorted_record_type(shared).0 + depth * LIST))
    }
}
