//! Finds the defs that refer to one, looking again only at those that an edit changed.

use super::search::Search;
use tdlab_backend::Cursor;
use tdlab_records::{DefId, Records, Value};

#[derive(Debug, Default)]
pub(super) struct Referrers {
    target: Option<DefId>,
    /// Each with the position of a field.
    found: Vec<(DefId, usize)>,
    cursor: Cursor,
}

impl Referrers {
    pub fn of(&mut self, records: &Records, target: DefId) -> &[(DefId, usize)] {
        let changes = self.cursor.catch_up(records);
        let mut start = changes.added.start;
        self.found.truncate(self.found.partition_point(|&(def, _)| changes.keeps(def)));
        if self.target.replace(target) != Some(target) || !changes.keeps(target) {
            // Only a class call is made while an earlier def is still unfinished.
            start = if records.def_at(target).is_class_call() { 0 } else { target.index() };
            self.found.clear();
        }
        let mut search = Search::default();
        for def in records.defs_from(start).map(|def| def.id()).filter(|&def| def != target) {
            let refers = |&value: &Value| search.any(records, value, &mut |it| it == Value::def(target));
            self.found.extend(records.values_of_def(def).iter().position(refers).map(|field| (def, field)));
        }
        &self.found
    }
}
