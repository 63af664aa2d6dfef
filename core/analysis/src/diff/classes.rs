//! Compares the classes of two versions, which may differ though no def does.

use super::fingerprint::{mix, text_digest};
use super::side::Side;
use super::{CauseKind, Comparison, Counts, Subject};
use crate::inspect::RecordId;
use tdlab_records::ClassId;

impl Comparison<'_> {
    /// The changes in the order of their classes, each with the kind of its group.
    pub(super) fn class_changes(&mut self, counts: &mut Counts) -> Vec<(CauseKind, Subject)> {
        let (before, after) = (self.old.records, self.new.records);
        let mut changes = Vec::new();
        for new in after.classes() {
            let Some(old) = before.class(&new.name()) else {
                counts.added += 1;
                changes.push((CauseKind::ClassAdded, Subject::Added(new.into())));
                continue;
            };
            let classes = [old, new].map(RecordId::from);
            let is_reheaded = heading(&mut self.old, old.id()) != heading(&mut self.new, new.id());
            let fields = self.changed_fields(classes);
            counts.changed += usize::from(is_reheaded || !fields.is_empty());
            counts.fields += fields.len();
            let heading = is_reheaded.then_some(Subject::Heading(classes));
            let fields = fields.into_iter().map(|names| Subject::Field(classes, names));
            changes.extend(heading.into_iter().chain(fields).map(|it| (CauseKind::ClassChanged, it)));
        }
        for old in before.classes().filter(|old| after.class(&old.name()).is_none()) {
            counts.removed += 1;
            changes.push((CauseKind::ClassRemoved, Subject::Removed(old.into())));
        }
        changes
    }
}

/// A digest of a class's template arguments and superclasses.
fn heading(side: &mut Side<'_>, class: ClassId) -> u64 {
    let (records, data) = (side.records, side.records.class_data(class));
    let mut digest = side.hasher.superclasses(data.body.parents);
    for parameter in data.parameters.iter() {
        let name = text_digest(records.names.bytes(parameter.name));
        let ty = text_digest(records.type_text(parameter.ty).as_bytes());
        digest = [name, ty, side.hasher.value(parameter.default)].into_iter().fold(digest, mix);
    }
    digest
}
