//! Leads through the history of a def with very many fields, past the assignments to all but one.

use tdlab_base::intern::Map;
use tdlab_base::names::Symbol;
use tdlab_records::{Origin, Records, Step};

/// A run is a stretch of a history that has only assignments.
#[derive(Default)]
pub(super) struct Shortcuts {
    /// From the end of a run, or from just before an assignment to the field, to its next earlier one.
    next: Map<(Origin, Symbol), Origin>,
    /// From the end of a run to what lies before it.
    starts: Map<Origin, Origin>,
}

impl Shortcuts {
    /// The history without the assignments to other fields that it ends in.
    pub fn skip(&mut self, records: &Records, origin: Origin, field: Symbol) -> Origin {
        if let Some(&next) = self.next.get(&(origin, field)) {
            return next;
        }
        self.starts.get(&origin).copied().unwrap_or_else(|| {
            self.read_run(records, origin);
            self.skip(records, origin, field)
        })
    }

    fn read_run(&mut self, records: &Records, end: Origin) {
        let (mut origin, mut resumed) = (end, Map::default());
        while let Some((before, Step::Assign(id))) = records.origins.last_step(origin) {
            let field = records.origins.assignment(id).field;
            self.next.insert((resumed.insert(field, before).unwrap_or(end), field), origin);
            origin = before;
        }
        self.next.extend(resumed.into_iter().map(|(field, from)| ((from, field), origin)));
        self.starts.insert(end, origin);
    }
}
