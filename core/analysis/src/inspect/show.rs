//! Values as an explanation shows them: cut to a length, with their references marked.

use std::fmt;

use serde::{Serialize, Serializer};
use tdlab_records::{Arguments, Atom, DefId, Kind, Records, Step, Value, ValueRef};
use ts_rs::TS;

/// Lists and dags nested deeper than this are left out.
const DEEPEST: usize = 40;
const MOST_BRANCHES: usize = 500;

/// The text of a value, in which the names of defs can be told apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, TS)]
#[ts(as = "Vec<Piece>")]
pub struct Shown {
    /// Plain text and the names of defs in turn, beginning with plain text.
    pub pieces: Vec<String>,
    /// The same pieces, with each class call spelt out.
    written: Vec<String>,
}

/// A piece of a value.
#[derive(Serialize, TS)]
#[serde(untagged)]
#[ts(rename = "ShownPiece")]
enum Piece {
    Plain(String),
    /// One with a def that a class call made: as LLVM prints it, and as it was written.
    Called {
        text: String,
        written: String,
    },
}

impl Serialize for Shown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pieces = self.pieces.iter().cloned().zip(&self.written);
        serializer.collect_seq(pieces.map(|(text, written)| match text == *written {
            true => Piece::Plain(text),
            false => Piece::Called { text, written: written.clone() },
        }))
    }
}

impl Shown {
    pub(super) fn plain(text: String) -> Self {
        Self { pieces: vec![text.clone()], written: vec![text] }
    }

    /// Its text for people, with `OptionalAttr<I32Attr>` in the place of `anonymous_360`.
    pub fn written(&self) -> String {
        self.written.concat()
    }

    /// A value of these records as `--print-records` shows it, cut to about `limit` bytes.
    pub fn new(records: &Records, value: ValueRef<'_>, limit: usize) -> Self {
        Style { groups_bits: false, ..Style::new(records, limit) }.show(value.raw())
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces.iter().try_for_each(|piece| f.write_str(piece))
    }
}

/// A line of a dag drawn as a tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Branch {
    /// 0 for a root. Its parent is the nearest earlier branch that is less deep.
    pub depth: usize,
    /// An operator or a leaf, with its `:$name`.
    pub value: Shown,
}

/// Where a bit comes from: a value, and which of its bits if it has several.
pub(super) fn source_of_bit(records: &Records, bit: Value) -> (Value, Option<u32>) {
    match records.node_of_kind(bit, Kind::BitOf) {
        Some(node) => (records.parts(node)[0], Some(node.detail.number())),
        None => (bit, None),
    }
}

/// Whether two neighbouring bits are both known, both unset, or neighbours in one value.
pub(super) fn is_run(records: &Records, high: Value, low: Value) -> bool {
    match (source_of_bit(records, high), source_of_bit(records, low)) {
        ((above, Some(from)), (below, Some(to))) => above == below && from == to + 1,
        _ => !high.is_pending() && !low.is_pending() && high.is_unset() == low.is_unset(),
    }
}

/// `6-0`, or `6` alone.
pub(super) fn range_text(high: usize, low: usize) -> String {
    if high == low { high.to_string() } else { format!("{high}-{low}") }
}

/// `{6-0}` for a run of this length that begins with `bit`; nothing if that is not a bit of a wider value.
pub(super) fn selection_text(records: &Records, bit: Value, length: usize) -> String {
    let high = source_of_bit(records, bit).1.map(|high| high as usize);
    high.map(|high| format!("{{{}}}", range_text(high, (high + 1).saturating_sub(length))))
        .unwrap_or_default()
}

/// `0`, `1`, `?`, or `x` for a bit that refers to something.
pub(super) fn digit(bit: Value) -> char {
    match bit.atom() {
        Atom::Bit(set) => char::from(b'0' + u8::from(set)),
        Atom::Unset => '?',
        _ => 'x',
    }
}

#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub records: &'a Records,
    /// The defs from this index on exist only in a replay, and are shown as the calls that made them.
    pub first_scratch: usize,
    /// About the most bytes that are written.
    pub limit: usize,
    /// Whether `bits` are written by ranges, rather than as LLVM prints them.
    pub groups_bits: bool,
}

struct Writer<'a> {
    style: Style<'a>,
    shown: Shown,
    length: usize,
}

impl<'a> Style<'a> {
    pub fn new(records: &'a Records, limit: usize) -> Self {
        Self { records, first_scratch: usize::MAX, limit, groups_bits: true }
    }

    fn write(self, write: &dyn Fn(&mut Writer)) -> Shown {
        let mut writer = Writer { style: self, shown: Shown::plain(String::new()), length: 0 };
        write(&mut writer);
        writer.shown
    }

    pub fn show(self, value: Value) -> Shown {
        self.write(&|writer| writer.value(value, 0))
    }

    pub fn show_all(self, values: &[Value]) -> Shown {
        self.write(&|writer| writer.enclosed("[", values, "]", 0))
    }

    /// These bits, lowest first.
    pub fn show_bits(self, bits: &[Value]) -> Shown {
        self.write(&|writer| writer.bits(bits))
    }

    /// A dag, or each of a list of dags, as a tree; nothing if no dag in it has an argument.
    pub fn tree(self, value: Value) -> Vec<Branch> {
        let records = self.records;
        let roots = records.parts_of_kind(value, Kind::List).unwrap_or(std::slice::from_ref(&value));
        let mut pending: Vec<_> = roots.iter().rev().map(|&root| (0, root, Value::UNSET)).collect();
        let mut branches = Vec::new();
        while let Some((depth, value, name)) = pending.pop() {
            if branches.len() == MOST_BRANCHES {
                branches.push(Branch { depth, value: self.write(&|writer| writer.push("…")) });
                break;
            }
            let dag = records.parts_of_kind(value, Kind::Dag).filter(|_| depth < DEEPEST);
            let (head, arguments) = dag.and_then(|it| it.as_chunks().0.split_first()).unzip();
            let [value, own_name] = head.copied().unwrap_or([value, Value::UNSET]);
            let arguments = arguments.unwrap_or_default().iter().take(MOST_BRANCHES + 1).rev();
            pending.extend(arguments.map(|&[value, name]| (depth + 1, value, name)));
            let value = self.write(&|writer| {
                // A dag without arguments must not look like its operator alone.
                let is_bare = dag.is_some_and(|parts| parts.len() == 2);
                writer.push(if is_bare { "(" } else { "" });
                writer.named(value, own_name, 0);
                writer.push(if is_bare { ")" } else { "" });
                writer.name(name);
            });
            branches.push(Branch { depth, value });
        }
        if branches.iter().any(|branch| branch.depth > 0) { branches } else { Vec::new() }
    }
}

impl Writer<'_> {
    fn is_full(&self) -> bool {
        self.length > self.style.limit
    }

    fn push(&mut self, text: &str) {
        self.push_both(text, text);
    }

    /// Only the first text counts towards the limit, so that where it is cut does not depend on the other.
    fn push_both(&mut self, text: &str, written: &str) {
        let Some(room) = self.style.limit.checked_sub(self.length) else { return };
        for (pieces, text) in [(&mut self.shown.pieces, text), (&mut self.shown.written, written)] {
            let Some(piece) = pieces.last_mut() else { return };
            let end = (0..=room.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
            piece.push_str(&text[..end]);
            piece.extend((end < text.len()).then_some('…'));
        }
        self.length += text.len();
    }

    /// A value in which no def is a link.
    fn whole(&mut self, value: Value, limit: usize) {
        let records = self.style.records;
        let text = records.abridged(value, limit);
        match value.is_node() || value.as_def().is_some() {
            true => self.push_both(&text, &records.written(value, limit, Arguments::Given)),
            false => self.push(&text),
        }
    }

    fn value(&mut self, value: Value, depth: usize) {
        let records = self.style.records;
        let node = value.is_node().then(|| records.node(value));
        match (value.as_def(), node.map(|node| (node.kind, records.parts(node)))) {
            _ if depth > DEEPEST => self.push("…"),
            (Some(def), _) => self.def(def, depth),
            (_, Some((Kind::List, elements))) => self.enclosed("[", elements, "]", depth),
            (_, Some((Kind::Bits, bits))) if self.style.groups_bits => self.bits(bits),
            (_, Some((Kind::Dag, parts))) => {
                for (position, &[value, name]) in parts.as_chunks().0.iter().enumerate() {
                    if self.is_full() {
                        return;
                    }
                    self.push(["(", " ", ", "][position.min(2)]);
                    self.named(value, name, depth + 1);
                }
                self.push(")");
            }
            _ => self.whole(value, self.style.limit + 1),
        }
    }

    fn named(&mut self, value: Value, name: Value, depth: usize) {
        self.value(value, depth);
        self.name(name);
    }

    fn name(&mut self, name: Value) {
        if let Some(name) = name.as_text() {
            self.push(":$");
            self.push(&self.style.records.names.text(name));
        }
    }

    fn enclosed(&mut self, opening: &str, values: &[Value], closing: &str, depth: usize) {
        self.push(opening);
        for (position, &value) in values.iter().enumerate() {
            if self.is_full() {
                return;
            }
            self.push(if position > 0 { ", " } else { "" });
            self.value(value, depth + 1);
        }
        self.push(closing);
    }

    fn def(&mut self, def: DefId, depth: usize) {
        let records = self.style.records;
        let name = records.def_at(def).name();
        if def.index() >= self.style.first_scratch
            && let Some(Step::Inherit(id)) = records.origins.steps(records.def_data(def).origin).last()
        {
            let call = records.origins.inheritance(id);
            let arguments: Vec<_> =
                records.origins.arguments(&call.arguments).iter().map(|it| it.1).collect();
            self.push(&records.class_at(call.class).name());
            self.enclosed("<", &arguments, ">", depth);
        } else if self.length + name.len() <= self.style.limit {
            self.length += name.len();
            let written = if records.def_at(def).is_class_call() {
                records.def_at(def).written()
            } else {
                name.to_string()
            };
            self.shown.pieces.extend([name.into_owned(), String::new()]);
            self.shown.written.extend([written, String::new()]);
        } else {
            self.whole(Value::def(def), self.style.limit + 1);
        }
    }

    /// `0b0110 (6)`, `rd{4-0}`, or `{ 0b01, rd{4-0}, ??? }`.
    fn bits(&mut self, bits: &[Value]) {
        let records = self.style.records;
        let bits: Vec<_> = bits.iter().rev().copied().collect();
        let number = super::query::path::number_of(&bits).filter(|_| !bits.is_empty());
        let is_one_reference = bits.first().is_some_and(|bit| bit.is_pending())
            && bits.windows(2).all(|pair| is_run(records, pair[0], pair[1]));
        self.push(if number.is_some() || is_one_reference { "" } else { "{ " });
        for (position, run) in bits.chunk_by(|&high, &low| is_run(records, high, low)).enumerate() {
            self.push(if position > 0 { ", " } else { "" });
            if !run[0].is_pending() {
                self.push(if run[0].is_unset() || run.len() == 1 { "" } else { "0b" });
                self.push(&run.iter().map(|&bit| digit(bit)).collect::<String>());
            } else if !self.is_full() {
                self.whole(source_of_bit(records, run[0]).0, self.style.limit);
                self.push(&selection_text(records, run[0], run.len()));
            }
        }
        match number.map(u64::try_from) {
            None if !is_one_reference => self.push(" }"),
            Some(Ok(number)) if bits.len() > 1 => self.push(&format!(" ({number})")),
            _ => {}
        }
    }
}
