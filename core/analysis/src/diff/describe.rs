//! Spells a change or a cause out, for a terminal or a page.

use super::fingerprint::{text_digest, unnumbered_digest};
use super::{Cause, Change, Comparison, Subject, Version};
use crate::inspect::{Record, RecordId};
use serde::Serialize;
use tdlab_base::diagnostic::abridge;
use tdlab_base::intern::Map;
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::{Arguments, Def, Kind, Records, Value};
use ts_rs::TS;

/// The text of a value that is searched for its first difference, however little is then shown.
const SEARCHED: usize = 1 << 16;
/// Anonymous defs that are spelt out within one another, and followed to a difference.
const NESTING: u32 = 2;
const LONGEST_ARGUMENT: usize = 200;
const HOPS: usize = 8;

/// A change in words. Values read as `--print-records` has them, but a class call as `Class<...>`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "DiffChange")]
pub struct Description {
    /// The record's name: in the new version, unless it was removed.
    pub record: String,
    /// Whether TableGen numbered the def.
    pub is_anonymous: bool,
    /// Whether the record is a class.
    pub is_class: bool,
    /// None if the record was added or removed, or if its superclasses or template arguments changed.
    pub field: Option<String>,
    /// The part of the field that `old` and `new` show: `{14-12}`, `.Width`, or nothing for all of it.
    pub part: String,
    /// None if the field or the record is new. A def reads as its parents, and a class as `<int n> : Parent`.
    pub old: Option<String>,
    /// None if the field or the record is gone.
    pub new: Option<String>,
    /// The elements of a list, or the superclasses, that only the new version has.
    pub gained: Vec<String>,
    /// Those that only the old version has.
    pub lost: Vec<String>,
}

impl<'a> Comparison<'a> {
    /// The record that a change concerns: in the new version, unless it was removed.
    fn record(&self, change: &Change) -> (Version, Record<'a>) {
        match change.0 {
            Subject::Removed(id) => (Version::Old, self.old.record(id)),
            Subject::Added(id) | Subject::Heading([_, id]) | Subject::Field([_, id], _) => {
                (Version::New, self.new.record(id))
            }
        }
    }

    /// The name of the record that a change concerns.
    pub fn name(&self, change: &Change) -> String {
        String::from_utf8_lossy(self.record(change).1.name).into_owned()
    }

    /// The place of that record, or of the outermost `defm` that made it; none if it was removed.
    pub fn place(&self, change: &Change) -> Option<Span> {
        match self.record(change) {
            (Version::Old, _) => None,
            (_, Record { id: RecordId::Def(def), records, span, .. }) => {
                Some(records.def_at(def).defm_spans().pop().unwrap_or(span))
            }
            (_, class) => Some(class.span),
        }
    }

    /// The name of the field that a change concerns.
    pub fn field(&self, change: &Change) -> Option<String> {
        let Subject::Field(_, names) = change.0 else { return None };
        self.field_name(names)
    }

    fn field_name(&self, [old, new]: [Option<Symbol>; 2]) -> Option<String> {
        let name = new.map(|name| self.new.records.names.text(name));
        name.or_else(|| Some(self.old.records.names.text(old?))).map(String::from)
    }

    /// The source of a cause, on one line. A short one is shown with the rest of its line.
    pub fn excerpt(&self, cause: &Cause) -> Option<String> {
        let (version, span) = cause.place?;
        let (sources, line) = (self.side(version).sources, self.side(version).sources.line(span));
        let end = line.end.max(span.end);
        let shown = if end - line.start <= 120 { Span { end, ..line } } else { span };
        let text =
            String::from_utf8_lossy(sources.slice(Span { end: shown.end.min(shown.start + 1_000), ..shown }));
        Some(abridge(&text.split_whitespace().collect::<Vec<_>>().join(" ")))
    }

    /// Spells a change out, with each value cut to about `limit` bytes around its first difference.
    pub fn describe(&mut self, change: &Change, limit: usize) -> Description {
        let (version, record) = self.record(change);
        let mut out = Description {
            record: self.name(change),
            is_anonymous: matches!(record.id, RecordId::Def(def) if self.side(version).is_numbered(def)),
            is_class: matches!(record.id, RecordId::Class(_)),
            field: self.field(change),
            ..Default::default()
        };
        match change.0 {
            Subject::Added(_) => out.new = Some(record_heading(record, limit)),
            Subject::Removed(_) => out.old = Some(record_heading(record, limit)),
            Subject::Heading(ids) => self.describe_heading(ids, limit, &mut out),
            Subject::Field(ids, names) => self.describe_field(ids, names, limit, &mut out),
        }
        shorten([&mut out.old, &mut out.new], limit);
        out
    }

    fn describe_heading(&self, [old, new]: [RecordId; 2], limit: usize, out: &mut Description) {
        let records = [self.old.record(old), self.new.record(new)];
        let [old, new] = records.map(superclasses);
        // What was gained and lost is shown in place of the rest, so it must be all that changed.
        if parameters(records[0], SEARCHED) == parameters(records[1], SEARCHED) {
            let digests =
                |names: &[String]| names.iter().map(|it| text_digest(it.as_bytes())).collect::<Vec<_>>();
            let (before, after) = (digests(&old), digests(&new));
            out.lost = surplus(&before, &after).map(|at| old[at].clone()).collect();
            out.gained = surplus(&after, &before).map(|at| new[at].clone()).collect();
        }
        [out.old, out.new] = if out.is_class {
            records.map(|class| Some(record_heading(class, limit.max(SEARCHED))))
        } else {
            [old, new].map(|names| Some(names.join(", ")))
        };
    }

    fn describe_field(
        &mut self,
        mut ids: [RecordId; 2],
        mut names: [Option<Symbol>; 2],
        limit: usize,
        out: &mut Description,
    ) {
        for hop in 0..=HOPS {
            let records = [self.old.record(ids[0]), self.new.record(ids[1])];
            let values = [0, 1].map(|at| records[at].get(names[at]?));
            [out.old, out.new] =
                [0, 1].map(|at| Some(value_text(records[at].records, values[at]?, limit.max(SEARCHED))));
            let [Some(old), Some(new)] = values else { return };
            if !self.differs([old, new]) {
                out.old = with_type(records[0], names[0], out.old.take());
                out.new = with_type(records[1], names[1], out.new.take());
                return;
            }
            // Values that read alike differ inside an anonymous def.
            let digests =
                [&out.old, &out.new].map(|it| it.as_ref().map(|it| unnumbered_digest(it.as_bytes())));
            match (hop < HOPS && digests[0] == digests[1]).then(|| self.inner_field([old, new])).flatten() {
                Some((defs, inner)) => {
                    let gap = if new.is_node() { "[…]." } else { "." };
                    out.part += &format!("{gap}{}", self.field_name(inner).unwrap_or_default());
                    (ids, names) = (defs.map(RecordId::Def), inner);
                }
                None => return self.describe_parts([old, new], limit, out),
            }
        }
    }

    /// Narrows `bits` to the range that changed, and finds the elements that a list gained and lost.
    fn describe_parts(&mut self, values: [Value; 2], limit: usize, out: &mut Description) {
        let (before, after) = (self.old.records, self.new.records);
        if let Some((range, [old, new])) = self.changed_bits(values).zip(self.parts(values, Kind::Bits)) {
            // A narrow field is easier to read whole.
            let range = if old.len() <= 8 { 0..=old.len() - 1 } else { range };
            out.part += &match (*range.end(), *range.start()) {
                (high, 0) if high + 1 == old.len() => String::new(),
                (high, low) if high == low => format!("{{{high}}}"),
                (high, low) => format!("{{{high}-{low}}}"),
            };
            (out.old, out.new) =
                (Some(bits_text(before, &old[range.clone()])), Some(bits_text(after, &new[range])));
        } else if let Some([old, new]) = self.parts(values, Kind::List) {
            let olds: Vec<_> = old.iter().map(|&element| self.old.hasher.value(element)).collect();
            let news: Vec<_> = new.iter().map(|&element| self.new.hasher.value(element)).collect();
            out.lost = surplus(&olds, &news).map(|at| value_text(before, old[at], limit)).collect();
            out.gained = surplus(&news, &olds).map(|at| value_text(after, new[at], limit)).collect();
        }
    }
}

/// The positions of the items of `ours` that are left over when each is matched with one of `theirs`.
fn surplus<'a>(ours: &'a [u64], theirs: &[u64]) -> impl Iterator<Item = usize> + use<'a> {
    let mut spare = Map::<u64, usize>::default();
    theirs.iter().for_each(|&digest| *spare.entry(digest).or_default() += 1);
    (0..ours.len())
        .filter(move |&at| spare.get_mut(&ours[at]).filter(|it| **it > 0).map(|it| *it -= 1).is_none())
}

fn bits_text(records: &Records, bits: &[Value]) -> String {
    let texts: Vec<_> = bits.iter().rev().map(|&bit| records.brief(bit)).collect();
    if bits.iter().all(|bit| !bit.is_node() && !bit.is_unset()) {
        format!("0b{}", texts.concat())
    } else {
        format!("{{ {} }}", texts.join(", "))
    }
}

/// The text of a field's value, after that of its type.
fn with_type(record: Record<'_>, name: Option<Symbol>, value: Option<String>) -> Option<String> {
    let Record { records, layout, .. } = record;
    let (slot, mut ty) = (records.layouts.slot(layout, name?)?, Vec::new());
    let field = records.layouts.fields(layout)[slot];
    records.write_field_type(&mut ty, field.ty, record.values[slot]);
    let keyword = if field.is_marked { "field " } else { "" };
    Some(format!("{keyword}{} {}", String::from_utf8_lossy(&ty), value?))
}

fn superclasses(Record { records, parents, .. }: Record<'_>) -> Vec<String> {
    let mut names = Vec::new();
    records.each_superclass(parents, &mut |class| names.push(records.class_at(class).name().into()));
    names
}

/// A class's template arguments, as in `<int size = 4>`; empty if it has none.
fn parameters(Record { records, id, .. }: Record<'_>, limit: usize) -> String {
    let RecordId::Class(class) = id else { return String::new() };
    let parameters = records.class_data(class).parameters.iter().map(|parameter| {
        let declaration =
            format!("{} {}", records.type_text(parameter.ty), records.names.text(parameter.name));
        if parameter.default.is_unset() {
            return declaration;
        }
        format!("{declaration} = {}", value_text(records, parameter.default, limit))
    });
    match parameters.collect::<Vec<_>>().join(", ") {
        all if all.is_empty() => all,
        all => format!("<{all}>"),
    }
}

fn record_heading(record: Record<'_>, limit: usize) -> String {
    if let RecordId::Def(def) = record.id {
        return heading(record.records.def_at(def), limit);
    }
    let parts = [parameters(record, limit), superclasses(record).join(", ")];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" : ")
}

/// A def's parents, or for a class call, the call.
fn heading(def: Def<'_>, limit: usize) -> String {
    let call = def.is_class_call().then(|| def.call_text(all_arguments(limit, NESTING + 1), 0)).flatten();
    call.unwrap_or_else(|| def.parents().map(|class| class.name()).collect::<Vec<_>>().join(", "))
}

fn value_text(records: &Records, value: Value, limit: usize) -> String {
    records.written(value, limit, all_arguments(limit, NESTING))
}

/// An argument that is left to its default may be what changed.
fn all_arguments(limit: usize, nesting: u32) -> Arguments {
    Arguments::All { nesting, longest: limit.min(LONGEST_ARGUMENT) }
}

/// Cuts two texts to about `limit` bytes, starting a little before their first difference.
fn shorten(texts: [&mut Option<String>; 2], limit: usize) {
    let same = match &texts {
        [Some(old), Some(new)] => old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count(),
        _ => 0,
    };
    let skipped = if same > limit / 4 * 3 { same - limit / 4 } else { 0 };
    let is_long = texts.iter().any(|text| text.as_ref().is_some_and(|text| text.len() > limit));
    for text in texts.into_iter().flatten().filter(|_| is_long) {
        let boundary =
            |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let (start, end) = (boundary(skipped), boundary(skipped.saturating_add(limit)));
        let mark = |is_cut| if is_cut { "…" } else { "" };
        *text = [mark(start > 0), &text[start..end], mark(end < text.len())].concat();
    }
}
