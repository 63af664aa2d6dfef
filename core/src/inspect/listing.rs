//! Lists the records that match a filter, looking again only at the defs that an edit changed.

use super::filter::Filter;
use crate::records::{Class, ClassId, DefId, Records};
use crate::source::Span;
use crate::subject::{Input, Subject};

/// The records that match a filter, in order of creation.
#[derive(Clone, Debug)]
pub struct Matches<Id> {
    own: Vec<Id>,
    all: Vec<Id>,
    /// The record whose whole name is the filter.
    exact: Option<Id>,
}

impl<Id> Default for Matches<Id> {
    fn default() -> Self {
        Self { own: Vec::new(), all: Vec::new(), exact: None }
    }
}

impl<Id: Copy + Ord> Matches<Id> {
    fn list(&self, included: bool) -> &[Id] {
        if included { &self.all } else { &self.own }
    }

    /// How many come from the user's own files, or with `included`, from any file.
    pub fn count(&self, included: bool) -> usize {
        self.list(included).len()
    }

    /// The matches from position `start` on. One whose whole name is the filter is moved to the front.
    pub fn starting_at(&self, start: usize, included: bool) -> impl Iterator<Item = Id> {
        let list = self.list(included);
        let exact = self.exact.and_then(|id| list.binary_search(&id).ok()).unwrap_or(0);
        (start..list.len()).map(move |position| match position {
            0 => list[exact],
            _ if position <= exact => list[position - 1],
            _ => list[position],
        })
    }

    fn push(&mut self, id: Id, is_own: bool) {
        self.all.push(id);
        self.own.extend(is_own.then_some(id));
    }
}

/// The defs or classes that match a filter. It remembers its last answer for defs.
///
/// A filter is words. Each must be part of a record's name or the name of one of its classes, in any case.
#[derive(Debug, Default)]
pub struct Listing {
    filter: String,
    defs: Matches<DefId>,
    /// The index of the first def that has not been looked at.
    next: usize,
}

impl Listing {
    /// Forgets the last answer, as is needed when `is_own` would answer differently.
    pub fn forget(&mut self) {
        self.keep(0);
    }

    fn keep(&mut self, unchanged: usize) {
        self.next = self.next.min(unchanged);
        for list in [&mut self.defs.own, &mut self.defs.all] {
            list.truncate(list.partition_point(|id| id.index() < unchanged));
        }
    }

    /// The matching defs. One is the user's own if `is_own` holds for its `def` or for a `defm` that made it.
    pub fn defs(&mut self, records: &Records, text: &str, is_own: impl Fn(Span) -> bool) -> &Matches<DefId> {
        if self.filter != text {
            self.filter = text.into();
            self.forget();
        }
        if self.next < records.next_def_index() {
            let filter = Filter::new(text, records);
            for def in records.defs_from(self.next) {
                if filter.matches(def.name_bytes(), |class| def.derives_from(class)) {
                    self.defs.push(def.id(), is_own(def.span()) || def.defm_spans().into_iter().any(&is_own));
                }
            }
            self.next = records.next_def_index();
        }
        self.defs.exact = records.def(text.trim()).map(|def| def.id());
        &self.defs
    }

    /// The matching classes. They are few, and may change after they are declared, so none is remembered.
    pub fn classes(records: &Records, text: &str, is_own: impl Fn(Span) -> bool) -> Matches<ClassId> {
        let filter = Filter::new(text, records);
        let mut matches =
            Matches { exact: records.class(text.trim()).map(|class| class.id()), ..Matches::default() };
        for class in records.classes() {
            let derives_from = |other: Class| class.superclasses().iter().any(|it| it.id() == other.id());
            if filter.matches(class.name().as_bytes(), derives_from) {
                matches.push(class.id(), is_own(class.span()));
            }
        }
        matches
    }
}

impl Subject for Listing {
    fn update(&mut self, _: Input<'_>, unchanged: usize) {
        self.keep(unchanged);
    }
}
