//! Finds the defs that refer to one, looking again only at those that an edit changed.

use super::search::Search;
use tdlab_records::{DefId, Records, Value};

#[derive(Debug, Default)]
pub(super) struct Referrers {
    target: Option<DefId>,
    /// Each with the position of a field.
    found: Vec<(DefId, usize)>,
    /// The index of the first def that has not been looked at.
    next: usize,
}

impl Referrers {
    pub fn keep(&mut self, unchanged: usize) {
        self.target = self.target.filter(|target| target.index() < unchanged);
        self.next = self.next.min(unchanged);
        self.found.truncate(self.found.partition_point(|(def, _)| def.index() < unchanged));
    }

    pub fn of(&mut self, records: &Records, target: DefId) -> &[(DefId, usize)] {
        if self.target.replace(target) != Some(target) {
            // Only a class call is made while an earlier def is still unfinished.
            self.next = if records.def_at(target).is_class_call() { 0 } else { target.index() };
            self.found.clear();
        }
        let mut search = Search::default();
        for def in records.defs_from(self.next).map(|def| def.id()).filter(|&def| def != target) {
            let refers = |&value: &Value| search.any(records, value, &mut |it| it == Value::def(target));
            self.found.extend(records.values_of_def(def).iter().position(refers).map(|field| (def, field)));
        }
        self.next = records.next_def_index();
        &self.found
    }
}
