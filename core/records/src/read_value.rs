//! Values as a backend reads them.

use std::borrow::Cow;
use std::fmt;

use super::{Atom, Def, Kind, Records, Value};

/// A value. It displays as `--print-records` shows it.
#[derive(Clone, Copy)]
pub struct ValueRef<'a> {
    pub(crate) records: &'a Records,
    value: Value,
}

/// What a value is.
#[derive(Clone, Debug)]
pub enum ValueKind<'a> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// A string or a code block, which need not be UTF-8.
    String(&'a [u8]),
    /// `bits`, lowest first.
    Bits(Elements<'a>),
    /// A list.
    List(Elements<'a>),
    /// A dag.
    Dag(Dag<'a>),
    /// A reference to a def.
    Def(Def<'a>),
    /// An expression that is not resolved: in a class, or in an encoding that names an operand's bits.
    Unresolved,
}

/// The elements of a list, or the bits of `bits`.
#[derive(Clone)]
pub struct Elements<'a> {
    records: &'a Records,
    values: std::slice::Iter<'a, Value>,
}

/// A dag: `(operator:$name argument:$name, ...)`.
#[derive(Clone, Copy, Debug)]
pub struct Dag<'a> {
    value: ValueRef<'a>,
}

/// The operator or one argument of a dag.
#[derive(Clone, Debug)]
pub struct DagArgument<'a> {
    /// The value; `?` for a bare `$name`.
    pub value: ValueRef<'a>,
    /// The name, without the `$`.
    pub name: Option<Cow<'a, str>>,
}

impl<'a> ValueRef<'a> {
    pub fn new(records: &'a Records, value: Value) -> Self {
        Self { records, value }
    }

    /// The id, which is equal for equal values and so can key a cache.
    pub fn raw(self) -> Value {
        self.value
    }

    /// What it is.
    pub fn kind(self) -> ValueKind<'a> {
        let records = self.records;
        match self.value.atom() {
            Atom::Unset => ValueKind::Unset,
            Atom::Bit(set) => ValueKind::Bit(set),
            Atom::SmallInt(number) => ValueKind::Int(number.into()),
            Atom::String(text) | Atom::Code(text) => ValueKind::String(records.names.bytes(text)),
            Atom::Def(def) => ValueKind::Def(records.def_at(def)),
            Atom::Node => {
                let node = records.node(self.value);
                let elements = Elements { records, values: records.parts(node).iter() };
                match node.kind {
                    Kind::Bits => ValueKind::Bits(elements),
                    Kind::List => ValueKind::List(elements),
                    Kind::Dag => ValueKind::Dag(Dag { value: self }),
                    _ => records.as_int(self.value).map_or(ValueKind::Unresolved, ValueKind::Int),
                }
            }
        }
    }

    /// Its text, cut to about `limit` bytes and ending in `…` if it was longer. This is quick for any value.
    pub fn abridged(self, limit: usize) -> String {
        self.records.abridged(self.value, limit)
    }

    /// Whether it is `?`.
    pub fn is_unset(self) -> bool {
        self.value.is_unset()
    }

    /// The number, if it is an `int`, a `bit`, or `bits` that are all known.
    pub fn as_int(self) -> Option<i64> {
        self.records.as_number(self.value)
    }

    /// The text of a string or a code block, with broken UTF-8 replaced.
    pub fn as_string(self) -> Option<Cow<'a, str>> {
        self.value.as_text().map(|text| self.records.names.text(text))
    }

    /// The def that it refers to.
    pub fn as_def(self) -> Option<Def<'a>> {
        self.value.as_def().map(|def| self.records.def_at(def))
    }

    /// The elements, if it is a list.
    pub fn as_list(self) -> Option<Elements<'a>> {
        if let ValueKind::List(elements) = self.kind() { Some(elements) } else { None }
    }

    /// The dag, if it is one.
    pub fn as_dag(self) -> Option<Dag<'a>> {
        if let ValueKind::Dag(dag) = self.kind() { Some(dag) } else { None }
    }
}

/// Some of a dag's operator and arguments. Those that are skipped are not read.
#[derive(Clone)]
struct Entries<'a> {
    records: &'a Records,
    rest: std::slice::Iter<'a, [Value; 2]>,
}

impl<'a> Entries<'a> {
    fn read(&self, &[value, name]: &[Value; 2]) -> DagArgument<'a> {
        DagArgument {
            value: ValueRef::new(self.records, value),
            name: ValueRef::new(self.records, name).as_string(),
        }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = DagArgument<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        self.rest.nth(skipped).map(|entry| self.read(entry))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.size_hint()
    }
}

impl DoubleEndedIterator for Entries<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.rest.next_back().map(|entry| self.read(entry))
    }
}

impl ExactSizeIterator for Entries<'_> {}

impl<'a> Dag<'a> {
    fn entries(self, first: usize) -> Entries<'a> {
        let records = self.value.records;
        Entries { records, rest: records.parts(records.node(self.value.value)).as_chunks().0[first..].iter() }
    }

    /// The operator, with its name.
    pub fn operator(self) -> DagArgument<'a> {
        let unset = DagArgument { value: ValueRef::new(self.value.records, Value::UNSET), name: None };
        self.entries(0).next().unwrap_or(unset)
    }

    /// The arguments, with their names.
    pub fn arguments(self) -> impl ExactSizeIterator<Item = DagArgument<'a>> + DoubleEndedIterator + Clone {
        self.entries(1)
    }

    /// The dag as a value.
    pub fn value(self) -> ValueRef<'a> {
        self.value
    }
}

impl<'a> Iterator for Elements<'a> {
    type Item = ValueRef<'a>;

    fn next(&mut self) -> Option<ValueRef<'a>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<ValueRef<'a>> {
        self.values.nth(skipped).map(|&value| ValueRef::new(self.records, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.values.size_hint()
    }
}

impl DoubleEndedIterator for Elements<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.values.next_back().map(|&value| ValueRef::new(self.records, value))
    }
}

impl ExactSizeIterator for Elements<'_> {}

impl fmt::Debug for Elements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl PartialEq for ValueRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && std::ptr::eq(self.records, other.records)
    }
}

impl Eq for ValueRef<'_> {}

impl std::hash::Hash for ValueRef<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl fmt::Display for ValueRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.records.value_text(self.value))
    }
}

impl fmt::Debug for ValueRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
