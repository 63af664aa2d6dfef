//! Spells a change or a cause out, for a terminal or a page.

use super::fingerprint::{find_numbered, text_digest};
use super::narrow::Site;
use super::side::Side;
use super::{Cause, Change, Comparison, Subject, Version};
use tdlab_base::diagnostic::abridge;
use tdlab_base::intern::Map;
use tdlab_base::source::Span;
use tdlab_records::{Def, DefId, Kind, Records, Value};

/// The text of a value that is searched for its first difference, however little is then shown.
const SEARCHED: usize = 1 << 16;
/// Anonymous defs that are spelt out within one another, and followed to a difference.
const NESTING: u32 = 2;
const HOPS: usize = 8;

/// A change in words. Values read as `--print-records` has them, but a class call as `Class<...>`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// The def's name: in the new version, unless it was removed.
    pub record: String,
    /// Whether TableGen numbered the def.
    pub is_anonymous: bool,
    /// None if the def was added or removed, or if its superclasses changed.
    pub field: Option<String>,
    /// The part of the field that `old` and `new` show: `{14-12}`, `.Width`, or nothing for all of it.
    pub part: String,
    /// None if the field or the def is new. A def reads as its parents.
    pub old: Option<String>,
    /// None if the field or the def is gone.
    pub new: Option<String>,
    /// The elements of a list, or the superclasses, that only the new version has.
    pub gained: Vec<String>,
    /// Those that only the old version has.
    pub lost: Vec<String>,
}

impl<'a> Comparison<'a> {
    /// The def that a change concerns: in the new version, unless it was removed.
    pub fn record(&self, change: &Change) -> (Version, Def<'a>) {
        match change.0 {
            Subject::Removed(def) => (Version::Old, self.old.records.def_at(def)),
            Subject::Added(def) | Subject::Classes([_, def]) | Subject::Field([_, def], _) => {
                (Version::New, self.new.records.def_at(def))
            }
        }
    }

    /// The name of the field that a change concerns.
    pub fn field(&self, change: &Change) -> Option<String> {
        let Subject::Field(_, names) = change.0 else { return None };
        self.field_name(names)
    }

    fn field_name(&self, [old, new]: [Option<tdlab_base::names::Symbol>; 2]) -> Option<String> {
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
        let (version, def) = self.record(change);
        let is_anonymous = self.side(version).is_numbered(def.id());
        let mut out = Description {
            record: def.name().into(),
            is_anonymous,
            field: self.field(change),
            ..Default::default()
        };
        match change.0 {
            Subject::Added(_) => out.new = Some(heading(def, limit, NESTING)),
            Subject::Removed(_) => out.old = Some(heading(def, limit, NESTING)),
            Subject::Classes([old, new]) => {
                let names = |def: Def<'a>| {
                    def.superclasses().iter().map(|it| it.name().into()).collect::<Vec<String>>()
                };
                let [old, new] = [self.old.records.def_at(old), self.new.records.def_at(new)].map(names);
                let digests =
                    |names: &[String]| names.iter().map(|it| text_digest(it.as_bytes())).collect::<Vec<_>>();
                let (before, after) = (digests(&old), digests(&new));
                out.lost = surplus(&before, &after).map(|at| old[at].clone()).collect();
                out.gained = surplus(&after, &before).map(|at| new[at].clone()).collect();
                (out.old, out.new) = (Some(old.join(", ")), Some(new.join(", ")));
            }
            Subject::Field(defs, names) => self.describe_field((defs, names), limit, &mut out),
        }
        shorten([&mut out.old, &mut out.new], limit);
        out
    }

    fn describe_field(&mut self, mut site: Site, limit: usize, out: &mut Description) {
        let reach = limit.max(SEARCHED);
        for hop in 0..=HOPS {
            let text = |side: &Side<'_>, at: usize| {
                Some(value_text(
                    side.records,
                    side.records.field_of_def(site.0[at], site.1[at]?)?,
                    reach,
                    NESTING,
                ))
            };
            (out.old, out.new) = (text(&self.old, 0), text(&self.new, 1));
            let Some(values) = self.values(site.0, site.1) else { return };
            if !self.differs(values) {
                let typed = |side: &Side<'_>, def: DefId, name, text: &mut Option<String>| {
                    let slot = side.records.layouts.slot(side.layout(def), name?)?;
                    let field = side.records.def_at(def).fields().nth(slot)?;
                    let keyword = if field.has_field_keyword() { "field " } else { "" };
                    text.replace(format!("{keyword}{} {}", field.type_name(), text.as_deref()?))
                };
                typed(&self.old, site.0[0], site.1[0], &mut out.old);
                typed(&self.new, site.0[1], site.1[1], &mut out.new);
                return;
            }
            // Values that read alike differ inside an anonymous def.
            let reads_alike = [&out.old, &out.new].map(|it| it.as_ref().map(|it| text_digest(it.as_bytes())));
            match (hop < HOPS && reads_alike[0] == reads_alike[1]).then(|| self.inner_field(values)).flatten()
            {
                Some(inner) => {
                    let gap = if values[1].is_node() { "[…]." } else { "." };
                    out.part += &format!("{gap}{}", self.field_name(inner.1).unwrap_or_default());
                    site = inner;
                }
                None => return self.describe_parts(values, limit, out),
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
            out.lost = surplus(&olds, &news).map(|at| value_text(before, old[at], limit, NESTING)).collect();
            out.gained = surplus(&news, &olds).map(|at| value_text(after, new[at], limit, NESTING)).collect();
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

/// A def's parents, or for a class call, the call.
fn heading(def: Def<'_>, limit: usize, nesting: u32) -> String {
    let parents = def.parents_with_arguments().into_iter().map(|(class, arguments)| {
        if !def.is_class_call() {
            return class.name().into();
        }
        let arguments =
            arguments.iter().map(|it| value_text(def.records(), it.raw(), limit.min(200), nesting));
        format!("{}<{}>", class.name(), arguments.collect::<Vec<_>>().join(", "))
    });
    parents.collect::<Vec<String>>().join(", ")
}

/// A value, with each class call in it spelt out, since its number tells nothing.
fn value_text(records: &Records, value: Value, limit: usize, nesting: u32) -> String {
    let text = records.abridged(value, limit);
    let (mut out, mut rest) = (String::new(), &text[..]);
    while let Some([start, _, end]) =
        find_numbered(rest.as_bytes()).filter(|_| nesting > 0 && out.len() < limit)
    {
        let is_word = |next: char| next.is_ascii_alphanumeric() || matches!(next, '_' | '"');
        let stands_alone = !rest[..start].ends_with(is_word) && !rest[end..].starts_with(is_word);
        match records.def(&rest[start..end]).filter(|def| stands_alone && def.is_class_call()) {
            Some(def) => out += &[&rest[..start], &heading(def, limit, nesting - 1)].concat(),
            None => out += &rest[..end],
        }
        rest = &rest[end..];
    }
    out + rest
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
