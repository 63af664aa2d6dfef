//! Decides whether records match a query.

use std::convert::identity;

use super::path::{self, Path};
use super::{Comparison, Literal, Query, Term, Test};
use crate::inspect::record::{Record, RecordId};
use crate::inspect::search::Search;
use tdlab_backend::Input;
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::{ClassList, FrameKind, Kind, Records, Value};

/// A term, with its names looked up.
struct Bound<'a> {
    term: &'a Term,
    classes: Classes,
    /// The text that `file:` or `from:` names, for each reading of a file.
    places: Vec<Option<Span>>,
    /// For each field of a path: its name if anything has that, and what is known of its values.
    steps: Vec<(Option<Symbol>, Search)>,
    uses: Search,
    /// Whether some value at the end of the path was found; for `!=`.
    reach: Vec<(Option<Symbol>, Search)>,
}

/// For each class, whether it is one that a term names or derives from one, as far as that is known.
#[derive(Default)]
struct Classes(Vec<Option<bool>>);

impl Classes {
    fn include(&mut self, records: &Records, parents: ClassList) -> bool {
        records.classes_in(parents).iter().any(|&class| {
            let at = class.0 as usize;
            let verdict =
                self.0[at].unwrap_or_else(|| self.include(records, records.class_data(class).body.parents));
            *self.0[at].insert(verdict)
        })
    }
}

pub(in crate::inspect) struct Matcher<'a> {
    groups: Vec<Vec<Bound<'a>>>,
}

impl<'a> Matcher<'a> {
    pub fn new(query: &'a Query, input: Input<'_>) -> Self {
        let bind = |group: &'a Vec<Term>| group.iter().map(|term| Bound::new(term, input)).collect();
        Self { groups: query.groups.iter().map(bind).collect() }
    }

    pub fn matches(&mut self, record: Record<'_>) -> bool {
        let holds = |bound: &mut Bound| bound.holds(record) != bound.term.is_negated;
        self.groups.iter_mut().all(|group| group.iter_mut().any(holds))
    }
}

impl<'a> Bound<'a> {
    fn new(term: &'a Term, Input { records, sources, .. }: Input<'_>) -> Self {
        let (classes, places, steps, uses, reach) = Default::default();
        let mut bound = Self { term, classes, places, steps, uses, reach };
        match &term.test {
            Test::Word(pattern) if pattern.plain().is_none() => {}
            test @ (Test::Word(pattern) | Test::Class(pattern)) => {
                let ignores_case = matches!(test, Test::Word(_));
                let is_named =
                    records.classes().map(|it| pattern.matches(it.name().as_bytes(), ignores_case));
                bound.classes = Classes(is_named.map(|it| it.then_some(true)).collect());
            }
            Test::Place(pattern, number) => bound.places.extend(sources.ids().map(|source| {
                pattern.matches_path(sources.path(source)).then_some(())?;
                let (start, end) =
                    number.map_or(Some((0, u32::MAX)), |it| sources.line_numbered(source, it))?;
                Some(Span { source, start, end })
            })),
            Test::Field(path, _) => {
                for steps in [&mut bound.steps, &mut bound.reach] {
                    let step = |field: &String| (records.names.find(field.as_bytes()), Search::default());
                    steps.extend(path.fields.iter().map(step));
                }
            }
            _ => {}
        }
        bound
    }

    fn holds(&mut self, record: Record<'_>) -> bool {
        let records = record.records;
        let mut derives = || self.classes.include(records, record.parents);
        match &self.term.test {
            Test::Word(pattern) if pattern.plain().is_none() => pattern.matches(record.name, true),
            Test::Word(pattern) => pattern.is_within(record.name) || derives(),
            Test::Name(pattern) => pattern.matches(record.name, false),
            Test::Class(_) => derives(),
            Test::Anonymous => matches!(record.id, RecordId::Def(def) if records.def_at(def).is_anonymous()),
            Test::Defm(pattern) => records.origins.expansions(record.origin).iter().any(|frame| {
                matches!(frame.kind, FrameKind::Defm(name) | FrameKind::Parent(name)
                    if pattern.matches(records.names.bytes(name), false))
            }),
            // A class call is a value in some statement, and no def that the statement made.
            Test::Place(_, Some(_)) if matches!(record.id, RecordId::Def(def) if records.def_at(def).is_class_call()) => {
                false
            }
            Test::Place(..) => {
                let is_named = |span: Span| {
                    let place = self.places.get(span.source.0 as usize).copied().flatten();
                    place.is_some_and(|place| span.start < place.end && place.start < span.end)
                };
                is_named(record.span)
                    || records
                        .origins
                        .expansions(record.origin)
                        .iter()
                        .any(|frame| is_named(frame.keyword.to(frame.span)))
            }
            Test::Uses(pattern) => record.values.iter().any(|&value| {
                let name = |value: Value| value.as_def().map(|def| records.def_at(def).name_bytes());
                self.uses.any(records, value, &mut |it| name(it).is_some_and(|it| pattern.matches(it, false)))
            }),
            Test::Field(path, comparison @ Comparison::Equals { is_wanted: false, .. }) => {
                follow(record, &mut self.reach, path, &Comparison::Exists)
                    && !follow(record, &mut self.steps, path, comparison)
            }
            Test::Field(path, comparison) => follow(record, &mut self.steps, path, comparison),
        }
    }
}

/// Whether some value at the end of a path passes the comparison.
fn follow(record: Record, steps: &mut [(Option<Symbol>, Search)], path: &Path, test: &Comparison) -> bool {
    let records = record.records;
    let Some(((field, search), rest)) = steps.split_first_mut() else { return false };
    let Some(value) = field.and_then(|field| record.get(field)) else { return false };
    if !rest.is_empty() {
        return search.any(records, value, &mut |value| {
            value
                .as_def()
                .is_some_and(|def| follow(Record::new(records, RecordId::Def(def)), rest, path, test))
        });
    }
    match (path.bits, test) {
        (Some(range), _) => search.whole(value, &mut |value| {
            path::select(records, value, range).is_some_and(|bits| test.holds_for_bits(records, &bits))
        }),
        (None, Comparison::Contains(_)) => search.whole(value, &mut |value| test.holds(records, value)),
        (None, _) => search.any(records, value, &mut |value| test.holds(records, value)),
    }
}

fn printed(records: &Records, value: Value) -> Vec<u8> {
    let mut text = Vec::new();
    records.write_value(&mut text, value);
    text
}

/// TableGen reads a literal of 64 bits whose highest is set as a negative `int`.
fn as_int_literal(number: i128) -> i128 {
    u64::try_from(number).map_or(number, |bits| (bits as i64).into())
}

impl Comparison {
    /// `read` gives what the query's own number means for a value of this type.
    fn holds_for_number(&self, number: Option<i128>, read: fn(i128) -> i128) -> bool {
        number.is_some_and(|number| match *self {
            Self::Equals { literal: Literal::Atom(_, wanted), .. } => wanted.map(read) == Some(number),
            Self::Beyond { bound, side, or_equal } => {
                number.cmp(&read(bound)) == side || or_equal && number == read(bound)
            }
            _ => false,
        })
    }

    fn holds_for_bits(&self, records: &Records, bits: &[Value]) -> bool {
        match self {
            Self::Exists => true,
            Self::Equals { literal: Literal::Unset, .. } => bits.iter().all(|bit| bit.is_unset()),
            Self::Contains(_) => bits.iter().any(|&bit| self.holds(records, bit)),
            _ => self.holds_for_number(path::number_of(bits), identity),
        }
    }

    fn holds(&self, records: &Records, value: Value) -> bool {
        let text = || value.as_def().map(|def| records.def_at(def).name_bytes()).or(records.as_bytes(value));
        match self {
            Self::Exists => true,
            Self::Contains(pattern) => match text() {
                Some(text) => pattern.is_within(text),
                None => pattern.is_within(&printed(records, value)),
            },
            Self::Equals { literal: Literal::Unset, .. } => {
                let bits = records.parts_of_kind(value, Kind::Bits);
                bits.map_or(value.is_unset(), |bits| self.holds_for_bits(records, bits))
            }
            Self::Equals { literal: Literal::Printed(pattern), .. } => {
                value.is_node() && {
                    let mut text = printed(records, value);
                    text.retain(|&byte| byte != b' ');
                    pattern.matches(&text, false)
                }
            }
            Self::Equals { literal: Literal::Atom(pattern, _), .. } if text().is_some() => {
                text().is_some_and(|text| pattern.matches(text, false))
            }
            _ => match records.as_int(value) {
                Some(number) => self.holds_for_number(Some(number.into()), as_int_literal),
                None => self.holds_for_number(path::number(records, value), identity),
            },
        }
    }
}
