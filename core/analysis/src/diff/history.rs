//! The assignments to one field of a def, in a form that can be recognised in another version.

use super::fingerprint::{mix, text_digest};
use super::side::Side;
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::history::{Onward, Substitutions};
use tdlab_records::{Assignment, DefId, Kind, Records, Value, Variable};

/// The assignments that are listed, and the bytes of each that are read.
const MOST_ENTRIES: usize = 64;
const LONGEST_TEXT: usize = 2_000;
/// The history of a def with more fields than this is not read whole for each.
const MANY_FIELDS: usize = 300;

#[derive(Default)]
pub(super) struct History {
    /// The last one first.
    pub entries: Vec<Entry>,
    pub substitutions: Substitutions,
}

pub(super) struct Entry {
    pub assignment: Assignment,
    pub onward: Onward,
    /// A digest of the name of the class that holds it.
    pub owner: u64,
    /// A digest of that and of its text, since edits move it.
    pub identity: u64,
}

impl Entry {
    pub fn span(&self) -> Span {
        self.assignment.span.to(self.assignment.value_span)
    }
}

impl History {
    /// That of a field, or of one bit of it. It is empty if the def has no such field.
    pub fn of(side: &mut Side<'_>, def: DefId, field: Option<Symbol>, bit: Option<usize>) -> Self {
        let (records, data) = (side.records, side.records.def_data(def));
        let Some(slot) = field.and_then(|name| records.layouts.slot(data.layout, name)) else {
            return Self::default();
        };
        let covers = |assignment: &Assignment| {
            let positions = assignment.bits.and_then(|list| records.parts_of_kind(list, Kind::List));
            positions
                .zip(bit)
                .is_none_or(|(all, bit)| all.iter().any(|&it| records.as_int(it) == Some(bit as i64)))
        };
        let mut substitutions = Substitutions::default();
        let fields = records.layouts.fields(data.layout);
        let (field, is_wide) = (fields[slot], fields.len() > MANY_FIELDS);
        let mut skip =
            |origin| if is_wide { side.shortcuts.skip(records, origin, field.name) } else { origin };
        let (all, _) =
            substitutions.assignments_skipping(records, data.origin, field, MOST_ENTRIES, &mut skip);
        let entries = all.iter().rev().filter(|it| covers(&it.assignment)).take(MOST_ENTRIES).map(|it| {
            let owner = it.class.map_or(0, |class| text_digest(records.class_at(class).name().as_bytes()));
            Entry {
                assignment: it.assignment,
                onward: it.onward,
                owner,
                identity: identity(side, &it.assignment, owner),
            }
        });
        Self { entries: entries.collect(), substitutions }
    }

    /// The declaration of a template argument on an entry's way, if `value` is that argument's default.
    pub fn default_of(
        &self,
        records: &Records,
        entry: &Entry,
        variable: Variable,
        value: Value,
    ) -> Option<Span> {
        let parents = self.substitutions.parents(entry.onward);
        let mut parameters = parents.flat_map(|parent| records.class_data(parent.class).parameters.iter());
        parameters.find(|it| it.variable == variable && it.default == value).map(|it| it.span)
    }
}

fn identity(side: &Side<'_>, assignment: &Assignment, owner: u64) -> u64 {
    let text = side.sources.slice(assignment.span.to(assignment.value_span)).iter().take(LONGEST_TEXT);
    let words = text.filter(|byte| !byte.is_ascii_whitespace());
    words.fold(owner ^ assignment.kind as u64, |digest, &byte| mix(digest, byte.into()))
}
