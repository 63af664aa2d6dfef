//! Narrows two values that differ down to the part that does.

use std::ops::RangeInclusive;

use super::Comparison;
use crate::inspect::RecordId;
use tdlab_base::names::Symbol;
use tdlab_records::{DefId, Kind, Value};

/// A field of a def, in both versions.
pub(super) type Site = ([DefId; 2], [Option<Symbol>; 2]);

impl<'a> Comparison<'a> {
    pub(super) fn values(&self, defs: [DefId; 2], names: [Option<Symbol>; 2]) -> Option<[Value; 2]> {
        let old = self.old.records.field_of_def(defs[0], names[0]?)?;
        Some([old, self.new.records.field_of_def(defs[1], names[1]?)?])
    }

    pub(super) fn differs(&mut self, [old, new]: [Value; 2]) -> bool {
        self.old.hasher.value(old) != self.new.hasher.value(new)
    }

    pub(super) fn parts(&self, [old, new]: [Value; 2], kind: Kind) -> Option<[&'a [Value]; 2]> {
        Some([self.old.records.parts_of_kind(old, kind)?, self.new.records.parts_of_kind(new, kind)?])
    }

    /// From the lowest to the highest bit that differs, for `bits` of one width.
    pub(super) fn changed_bits(&mut self, values: [Value; 2]) -> Option<RangeInclusive<usize>> {
        let [old, new] = self.parts(values, Kind::Bits).filter(|[old, new]| old.len() == new.len())?;
        let mut changed = (0..old.len()).filter(|&at| self.differs([old[at], new[at]]));
        let lowest = changed.next()?;
        Some(lowest..=changed.next_back().unwrap_or(lowest))
    }

    /// The first field that differs between two anonymous defs of the same classes, if the values are
    /// such defs, or are lists or dags whose first difference is.
    pub(super) fn inner_field(&mut self, mut values: [Value; 2]) -> Option<Site> {
        while let Some([old, new]) = self.parts(values, Kind::List).or_else(|| self.parts(values, Kind::Dag))
        {
            let mut pairs =
                old.iter().zip(new).map(|(&old, &new)| [old, new]).filter(|_| old.len() == new.len());
            values = pairs.find(|&pair| self.differs(pair))?;
        }
        let [old, new] = [values[0].as_def()?, values[1].as_def()?];
        let is_alike = self.old.is_numbered(old)
            && self.new.is_numbered(new)
            && self.old.superclasses(old) == self.new.superclasses(new);
        Some(([old, new], *is_alike.then(|| self.changed_fields([old, new].map(RecordId::Def)))?.first()?))
    }
}
