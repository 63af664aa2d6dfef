//! One of the two projects in a comparison. Its ids mean nothing in the other, so they meet through names.

use super::Comparable;
use super::fingerprint::{Hasher, Loan};
use super::shortcuts::Shortcuts;
use crate::inspect::{Record, RecordId};
use tdlab_base::names::Symbol;
use tdlab_base::source::{Sources, Span};
use tdlab_records::{DefId, Layout, Records, Value, Variable};

pub(super) struct Side<'a> {
    pub records: &'a Records,
    pub sources: &'a Sources,
    pub hasher: Hasher<'a>,
    pub shortcuts: Shortcuts,
    multiclass_defaults: Vec<((Variable, Value), Span)>,
}

impl<'a> Side<'a> {
    pub fn new(project: &'a dyn Comparable) -> Self {
        let (fingerprints, input) = project.fingerprints();
        Self {
            records: input.records,
            sources: input.sources,
            hasher: Hasher::new(input.records, Loan::of(fingerprints)),
            shortcuts: Shortcuts::default(),
            multiclass_defaults: input.multiclass_defaults(),
        }
    }

    /// The declaration of a multiclass's template argument, if `value` is its default.
    pub fn multiclass_default(&self, variable: Variable, value: Value) -> Option<Span> {
        self.multiclass_defaults.iter().find(|(key, _)| *key == (variable, value)).map(|&(_, span)| span)
    }

    pub fn is_numbered(&self, def: DefId) -> bool {
        self.hasher.is_numbered(def)
    }

    pub fn layout(&self, def: DefId) -> Layout {
        self.records.def_data(def).layout
    }

    pub fn record(&self, id: RecordId) -> Record<'a> {
        Record::new(self.records, id)
    }

    /// A digest of the names of a def's superclasses.
    pub fn superclasses(&mut self, def: DefId) -> u64 {
        self.hasher.superclasses(self.records.def_data(def).parents)
    }

    /// This side's symbol for a name of the other.
    pub fn translate(&self, other: &Side<'_>, name: Symbol) -> Option<Symbol> {
        self.records.names.find(other.records.names.bytes(name))
    }

    /// The def with the name of one of the other side, unless TableGen numbered either.
    pub fn namesake(&self, other: &Side<'_>, def: DefId) -> Option<DefId> {
        let name = self.translate(other, other.records.def_data(def).name.as_text()?)?;
        self.records.def_named(name).filter(|&own| !self.is_numbered(own) && !other.is_numbered(def))
    }
}
