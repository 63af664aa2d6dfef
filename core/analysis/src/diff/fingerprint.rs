//! 64-bit digests of values and defs, which are equal across projects when the contents are.
//!
//! A reference to a named def stands for its name, and one to an anonymous def for its content. A
//! number that TableGen gave out counts for nothing, in a name or in a string.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use super::numbering::{Numbering, numbered_names};
use tdlab_backend::Cursor;
use tdlab_base::intern::Map;
use tdlab_records::{Atom, ClassList, DefId, Kind, Layout, Op, Records, Value};

/// A def whose digest is not known, and one whose digest is being worked out.
const UNKNOWN: u64 = 0;
const OPEN: u64 = 1;

/// The digest of each def, as far as it has been asked for.
#[derive(Default)]
pub struct Fingerprints {
    digests: Vec<u64>,
    /// How many leading defs have theirs.
    complete: usize,
    cursor: Cursor,
    /// What they were worked out with.
    numbering: Numbering,
}

/// A project's digests, taken from it for one comparison. A second at the same time starts from nothing.
pub(super) struct Loan<'a> {
    home: &'a RefCell<Fingerprints>,
    fingerprints: Fingerprints,
}

impl<'a> Loan<'a> {
    pub fn of(home: &'a RefCell<Fingerprints>) -> Self {
        Self { home, fingerprints: home.take() }
    }
}

impl Deref for Loan<'_> {
    type Target = Fingerprints;

    fn deref(&self) -> &Fingerprints {
        &self.fingerprints
    }
}

impl DerefMut for Loan<'_> {
    fn deref_mut(&mut self) -> &mut Fingerprints {
        &mut self.fingerprints
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.home.replace(std::mem::take(&mut self.fingerprints));
    }
}

pub(super) fn mix(state: u64, word: u64) -> u64 {
    let mixed = (state.rotate_left(23) ^ word)
        .wrapping_add(0x2545_F491_4F6C_DD1D)
        .wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    mixed ^ mixed >> 29
}

pub(super) fn text_digest(text: &[u8]) -> u64 {
    let word = |chunk: &[u8]| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    mix(text.chunks(8).map(word).fold(2, mix), text.len() as u64)
}

/// A digest of a text without the numbers of these names in it.
fn digest_without(text: &[u8], names: impl Iterator<Item = [usize; 3]>) -> u64 {
    let (mut digest, mut rest) = (2, 0);
    for [_, number, end] in names {
        digest = mix(digest, text_digest(&text[rest..number]));
        rest = end;
    }
    mix(digest, text_digest(&text[rest..]))
}

/// A digest of a text in which no `anonymous_N` has its number, whoever wrote it.
pub(super) fn unnumbered_digest(text: &[u8]) -> u64 {
    digest_without(text, numbered_names(text))
}

/// A node or a def whose parts are being read.
struct Open {
    value: Value,
    next: usize,
    digest: u64,
}

pub(super) struct Hasher<'a> {
    records: &'a Records,
    defs: Loan<'a>,
    values: Map<Value, u64>,
    classes: Map<ClassList, u64>,
    /// Where each layout's fields start in `fields`.
    layouts: Map<Layout, usize>,
    fields: Vec<u64>,
    met_cycle: bool,
}

impl<'a> Hasher<'a> {
    pub fn new(records: &'a Records, mut defs: Loan<'a>) -> Self {
        let unchanged = defs.cursor.catch_up(records).added.start;
        let earlier = std::mem::replace(&mut defs.numbering, Numbering::of(records));
        let kept = if earlier == defs.numbering { unchanged } else { 0 };
        defs.digests.truncate(kept);
        defs.complete = defs.complete.min(kept);
        defs.digests.resize(records.next_def_index(), UNKNOWN);
        let (values, classes, layouts, fields) = Default::default();
        Self { records, defs, values, classes, layouts, fields, met_cycle: false }
    }

    /// The digests of all defs by their index, names included.
    pub fn all(&mut self) -> &[u64] {
        let count = self.defs.digests.len();
        for def in self.records.defs_from(std::mem::replace(&mut self.defs.complete, count)) {
            if self.defs.digests[def.id().index()] == UNKNOWN {
                self.compute(Value::def(def.id()));
            }
        }
        &self.defs.digests
    }

    pub fn is_numbered(&self, def: DefId) -> bool {
        self.defs.numbering.is_numbered(self.records.def_at(def))
    }

    pub fn value(&mut self, value: Value) -> u64 {
        self.known(value).unwrap_or_else(|| self.compute(value))
    }

    /// The name and type of a field.
    pub fn field(&mut self, layout: Layout, slot: usize) -> u64 {
        let start = self.layout(layout);
        self.fields[start + slot]
    }

    pub fn superclasses(&mut self, parents: ClassList) -> u64 {
        let records = self.records;
        *self.classes.entry(parents).or_insert_with(|| {
            let mut digest = 3;
            records.each_superclass(parents, &mut |class| {
                digest = mix(digest, text_digest(records.names.bytes(records.class_data(class).name)));
            });
            digest
        })
    }

    fn layout(&mut self, layout: Layout) -> usize {
        let records = self.records;
        *self.layouts.entry(layout).or_insert_with(|| {
            let start = self.fields.len();
            self.fields.extend(records.layouts.fields(layout).iter().map(|field| {
                let ty = text_digest(records.type_text(field.ty).as_bytes()) ^ u64::from(field.is_marked);
                mix(ty, text_digest(records.names.bytes(field.name)))
            }));
            start
        })
    }

    /// The digest of a value, unless its parts have to be read first.
    #[inline]
    fn known(&mut self, value: Value) -> Option<u64> {
        match value.atom() {
            Atom::Unset => Some(4),
            Atom::Bit(set) => Some(u64::from(set) << 8 | 5),
            Atom::SmallInt(number) => Some((number as u64) << 8 | 5),
            _ => self.values.get(&value).copied().or_else(|| self.of_text_or_def(value)),
        }
    }

    fn of_text_or_def(&mut self, value: Value) -> Option<u64> {
        let records = self.records;
        let of_text = |text| {
            let text = records.names.bytes(text);
            digest_without(text, self.defs.numbering.generated(text))
        };
        let digest = match value.atom() {
            Atom::String(text) => mix(6, of_text(text)),
            Atom::Code(text) => mix(7, of_text(text)),
            Atom::Def(def) if self.is_numbered(def) => {
                let digest = self.defs.digests[def.index()];
                self.met_cycle |= digest == OPEN;
                return (digest != UNKNOWN).then_some(digest);
            }
            Atom::Def(def) => mix(8, text_digest(records.def_at(def).name_bytes())),
            _ => return None,
        };
        self.values.insert(value, digest);
        Some(digest)
    }

    /// Chains of anonymous defs and of operators may be long, so this keeps its own stack.
    fn compute(&mut self, root: Value) -> u64 {
        let (records, mut result) = (self.records, 0);
        let mut stack = vec![self.open(root)];
        while let Some(mut top) = stack.pop() {
            let def = top.value.as_def();
            let fields = def.map(|def| self.layout(records.def_data(def).layout));
            let parts =
                def.map_or_else(|| records.parts(records.node(top.value)), |def| records.values_of_def(def));
            while let Some(part) = parts.get(top.next).and_then(|&part| self.known(part)) {
                top.digest = match fields {
                    // A sum, since the order of fields means nothing.
                    Some(start) => top.digest.wrapping_add(mix(self.fields[start + top.next], part)),
                    None => mix(top.digest, part),
                };
                top.next += 1;
            }
            if let Some(&part) = parts.get(top.next) {
                let inner = self.open(part);
                stack.extend([top, inner]);
                continue;
            }
            result = mix(top.digest, parts.len() as u64) | 2;
            match def {
                Some(def) => self.defs.digests[def.index()] = result,
                None => drop(self.values.insert(top.value, result)),
            }
        }
        // What was worked out inside a cycle would differ from what a later comparison works out.
        if std::mem::take(&mut self.met_cycle) {
            self.values = Map::default();
        }
        result
    }

    fn open(&mut self, value: Value) -> Open {
        let digest = match value.as_def() {
            Some(def) => self.open_def(def),
            None => self.head_of_node(value),
        };
        Open { value, next: 0, digest }
    }

    fn open_def(&mut self, def: DefId) -> u64 {
        self.defs.digests[def.index()] = OPEN;
        let name = self.records.def_at(def).name_bytes();
        let name = if self.is_numbered(def) { unnumbered_digest(name) } else { text_digest(name) };
        mix(name, self.superclasses(self.records.def_data(def).parents))
    }

    /// What a node prints apart from its parts.
    fn head_of_node(&self, value: Value) -> u64 {
        let (records, node) = (self.records, self.records.node(value));
        let of_type = |ty| text_digest(records.type_text(ty).as_bytes());
        match node.kind {
            Kind::WideInt => 9,
            Kind::Bits => 10,
            Kind::List => 11,
            Kind::Dag => 12,
            Kind::AnonymousName => 13,
            Kind::Variable => mix(14, text_digest(records.names.bytes(node.detail.variable().name()))),
            Kind::BitOf => mix(15, node.detail.number().into()),
            Kind::FieldOf => mix(16, text_digest(records.names.bytes(node.detail.name()))),
            Kind::Call => mix(17, of_type(node.ty)),
            Kind::Operator(op @ (Op::IsA | Op::Exists)) => mix(18 + op as u64, of_type(node.detail.ty())),
            Kind::Operator(op @ (Op::Cast | Op::GetDagArg | Op::Instances)) => {
                mix(18 + op as u64, of_type(node.ty))
            }
            Kind::Operator(op) => mix(18 + op as u64, 0),
        }
    }
}
