//! The assignments to one field of a def, in a form that can be recognised in another version.

use super::fingerprint::{mix, text_digest};
use super::side::Side;
use tdlab_backend::scope::Scope;
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::{Assignment, DefId, Inheritance, Kind, Records, Step, Value, Variable};

/// The assignments that are listed, and the bytes of each that are read.
const MOST_ENTRIES: usize = 64;
const LONGEST_TEXT: usize = 2_000;

pub(super) struct Entry<'a> {
    pub assignment: &'a Assignment,
    /// The parents through which it came, outermost first.
    pub path: Vec<&'a Inheritance>,
    /// A digest of the name of the class that holds it.
    pub owner: u64,
    /// A digest of that and of its text, since edits move it.
    pub identity: u64,
}

impl<'a> Entry<'a> {
    pub fn span(&self) -> Span {
        self.assignment.span.to(self.assignment.value_span)
    }

    pub fn scope(&self, records: &'a Records, def: DefId) -> Scope<'a> {
        let mut scope = Scope::of(records, def);
        self.path.iter().for_each(|parent| scope.enter(parent));
        scope
    }

    /// The declaration of a template argument on its path, if `value` is that argument's default.
    pub fn default_of(&self, records: &Records, variable: Variable, value: Value) -> Option<Span> {
        let mut parameters =
            self.path.iter().flat_map(|parent| records.class_data(parent.class).parameters.iter());
        parameters.find(|it| it.variable == variable && it.default == value).map(|it| it.span)
    }
}

/// The assignments to a field, or to one bit of it, the last one first.
pub(super) fn history<'a>(side: &Side<'a>, def: DefId, field: Symbol, bit: Option<usize>) -> Vec<Entry<'a>> {
    let (records, origins) = (side.records, &side.records.origins);
    let covers = |assignment: &Assignment| {
        let positions = assignment.bits.and_then(|list| records.parts_of_kind(list, Kind::List));
        positions
            .zip(bit)
            .is_none_or(|(all, bit)| all.iter().any(|&it| records.as_int(it) == Some(bit as i64)))
    };
    let (mut entries, mut path) = (Vec::new(), Vec::new());
    let mut open = vec![origins.steps(records.def_data(def).origin)];
    while let Some(steps) = open.last_mut().filter(|_| entries.len() < MOST_ENTRIES) {
        match steps.next() {
            Some(Step::Assign(id))
                if origins.assignment(id).field == field && covers(origins.assignment(id)) =>
            {
                entries.push(entry(side, origins.assignment(id), path.clone()));
            }
            Some(Step::Inherit(id))
                if records.layouts.slot(origins.inheritance(id).layout, field).is_some() =>
            {
                path.push(origins.inheritance(id));
                open.push(origins.steps(origins.inheritance(id).origin));
            }
            Some(_) => {}
            None => {
                open.pop();
                path.pop();
            }
        }
    }
    entries
}

fn entry<'a>(side: &Side<'a>, assignment: &'a Assignment, path: Vec<&'a Inheritance>) -> Entry<'a> {
    let owner = path.last().map_or(0, |it| text_digest(side.records.class_at(it.class).name().as_bytes()));
    let text = side.sources.slice(assignment.span.to(assignment.value_span)).iter().take(LONGEST_TEXT);
    let words = text.filter(|byte| !byte.is_ascii_whitespace());
    let identity = words.fold(owner ^ assignment.kind as u64, |digest, &byte| mix(digest, byte.into()));
    Entry { assignment, path, owner, identity }
}
