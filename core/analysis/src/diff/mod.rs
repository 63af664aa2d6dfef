//! What changed between two results: the defs and classes added, removed and changed, grouped by what caused it.

mod cause;
mod classes;
mod describe;
mod findings;
mod fingerprint;
mod history;
mod matching;
mod narrow;
mod numbering;
mod patch;
mod shortcuts;
mod side;

pub use cause::{Cause, CauseKind};
pub use describe::Description;
pub use findings::KnownFindings;
pub use fingerprint::Fingerprints;
pub use patch::{Patched, Remark, Tree, apply_patch, apply_patch_in};

use std::cell::RefCell;

use crate::inspect::RecordId;
use serde::Serialize;
use side::Side;
use tdlab_backend::Input;
use tdlab_base::intern::Map;
use tdlab_base::names::Symbol;
use tdlab_base::order::sort_by_key;
use tdlab_base::source::Sources;
use ts_rs::TS;

/// A project that can be compared.
pub trait Comparable {
    /// Its records, and the digests of them that it keeps from one comparison to the next.
    fn fingerprints(&self) -> (&RefCell<Fingerprints>, Input<'_>);
}

/// One of the two projects that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Version {
    /// The baseline.
    Old,
    /// What it became.
    New,
}

/// One difference. It holds until either project is edited; [`Comparison::describe`] spells it out.
#[derive(Clone, Copy, Debug)]
pub struct Change(Subject);

/// The old record comes first in each pair.
#[derive(Clone, Copy, Debug)]
enum Subject {
    Added(RecordId),
    Removed(RecordId),
    /// The superclasses, or a class's template arguments.
    Heading([RecordId; 2]),
    Field([RecordId; 2], [Option<Symbol>; 2]),
}

/// The changes that have one cause, in the order of their defs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// What they have in common.
    pub cause: Cause,
    /// The changes.
    pub changes: Vec<Change>,
}

/// How many records differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "DiffCounts")]
pub struct Counts {
    /// Those that are only in the new version.
    pub added: usize,
    /// Those that are only in the old version.
    pub removed: usize,
    /// Those that are in both, and differ.
    pub changed: usize,
    /// The fields in which those differ.
    pub fields: usize,
}

/// All that differs between two projects.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diff {
    /// Changes to fields, the most first; then named defs added and removed; then anonymous ones; then classes.
    pub groups: Vec<Group>,
    /// The defs that are matched by name.
    pub named: Counts,
    /// The defs that TableGen numbered, which are matched by content.
    pub anonymous: Counts,
    /// The classes, which are matched by name.
    pub classes: Counts,
}

/// Two projects, side by side.
pub struct Comparison<'a> {
    old: Side<'a>,
    new: Side<'a>,
}

impl<'a> Comparison<'a> {
    /// Both should be evaluated to the end. Each remembers a digest of its defs, so that comparing
    /// again after an edit reads only those that were evaluated again.
    pub fn new(old: &'a dyn Comparable, new: &'a dyn Comparable) -> Self {
        Self { old: Side::new(old), new: Side::new(new) }
    }

    /// Finds the changes and their causes.
    pub fn diff(&mut self) -> Diff {
        let matched = matching::match_defs(&mut self.old, &mut self.new);
        let (mut diff, mut places) = (Diff::default(), Map::default());
        let mut file = |groups: &mut Vec<Group>, cause: Cause, subject| {
            let at = *places.entry(cause).or_insert(groups.len());
            if at == groups.len() {
                groups.push(Group { cause, changes: Vec::new() });
            }
            groups[at].changes.push(Change(subject));
        };
        for defs in matched.changed {
            let counts = if self.new.is_numbered(defs[1]) { &mut diff.anonymous } else { &mut diff.named };
            counts.changed += 1;
            let records = defs.map(RecordId::Def);
            if self.old.superclasses(defs[0]) != self.new.superclasses(defs[1]) {
                file(&mut diff.groups, self.cause_of_classes(defs), Subject::Heading(records));
            }
            for names in self.changed_fields(records) {
                counts.fields += 1;
                file(&mut diff.groups, self.cause_of_field(defs, names), Subject::Field(records, names));
            }
        }
        let unplaced = |kind| Cause { kind, place: None };
        for def in matched.added {
            let (counts, kind) = match self.new.is_numbered(def) {
                true => (&mut diff.anonymous, CauseKind::AnonymousAdded),
                false => (&mut diff.named, CauseKind::Added),
            };
            counts.added += 1;
            file(&mut diff.groups, unplaced(kind), Subject::Added(RecordId::Def(def)));
        }
        for def in matched.removed {
            let (counts, kind) = match self.old.is_numbered(def) {
                true => (&mut diff.anonymous, CauseKind::AnonymousRemoved),
                false => (&mut diff.named, CauseKind::Removed),
            };
            counts.removed += 1;
            file(&mut diff.groups, unplaced(kind), Subject::Removed(RecordId::Def(def)));
        }
        for (kind, subject) in self.class_changes(&mut diff.classes) {
            file(&mut diff.groups, unplaced(kind), subject);
        }
        sort_by_key(&mut diff.groups, |group| {
            (group.cause.kind.max(CauseKind::Value), usize::MAX - group.changes.len())
        });
        diff
    }

    /// The fields whose types or values differ, or that only one record has.
    fn changed_fields(&mut self, [old, new]: [RecordId; 2]) -> Vec<[Option<Symbol>; 2]> {
        let (old, new) = (self.old.record(old), self.new.record(new));
        let before = old.records.layouts.fields(old.layout);
        let (mut changed, mut is_kept) = (Vec::new(), vec![false; before.len()]);
        for (slot, field) in new.records.layouts.fields(new.layout).iter().enumerate() {
            let digest = self.new.hasher.field(new.layout, slot);
            // Most fields keep their place, which spares looking their names up.
            let is_in_place = slot < before.len() && self.old.hasher.field(old.layout, slot) == digest;
            let earlier = if is_in_place {
                Some(slot)
            } else {
                let name = self.old.translate(&self.new, field.name);
                name.and_then(|name| old.records.layouts.slot(old.layout, name))
            };
            let is_same = earlier.is_some_and(|earlier| {
                is_kept[earlier] = true;
                self.old.hasher.field(old.layout, earlier) == digest
                    && !self.differs([old.values[earlier], new.values[slot]])
            });
            if !is_same {
                changed.push([earlier.map(|slot| before[slot].name), Some(field.name)]);
            }
        }
        let gone = before.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept);
        changed.extend(gone.map(|(field, _)| [Some(field.name), None]));
        changed
    }

    /// The files of one version, for the places of causes.
    pub fn sources(&self, version: Version) -> &'a Sources {
        self.side(version).sources
    }

    fn side(&self, version: Version) -> &Side<'a> {
        if version == Version::Old { &self.old } else { &self.new }
    }
}
