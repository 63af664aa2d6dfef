//! Works out what an overridden assignment would have given, by finishing its def again without the override.
//!
//! The final values of the other fields will not do. They may have read the value that won, and so hide a cycle.

use super::carry::{Stuck, substitute};
use super::field::positions;
use crate::inspect::record::{Record, RecordId};
use tdlab_base::intern::{Map, Set};
use tdlab_base::names::Symbol;
use tdlab_eval::replay::Replay;
use tdlab_records::history::{Entry, Substitutions};
use tdlab_records::{Assignment, DefId, Field, Type, Value};

/// No more fields than this are worked out again for one explanation; the rest keep their final values.
const MOST_FIELDS: usize = 1_000;

/// The values that the fields of a def had just before it was finished, as far as they have been needed.
pub(super) struct Unfinished {
    def: DefId,
    values: Map<Symbol, Option<Value>>,
}

impl Unfinished {
    pub fn of(def: DefId) -> Self {
        Self { def, values: Map::default() }
    }

    /// What `value` would have come to if `assignment`, which assigns it, had been the last to `field`.
    pub fn suppose(
        &mut self,
        replay: &mut Replay,
        field: Field,
        assignment: Assignment,
        value: Value,
    ) -> Result<Value, Stuck> {
        let stuck = |message| (value, message);
        let positions = positions(replay.records(), &assignment);
        let whole = match positions.as_ref().and_then(|_| self.value(replay, field.name)) {
            Some(rest) => replay.assign(Assignment { value, ..assignment }, field.ty, rest),
            None => replay.store(value, field.ty),
        };
        let fields = self.read_by(replay, field.name, whole.map_err(stuck)?);
        let finished = replay.finish_with(field.name, &fields).map_err(stuck)?;
        match positions {
            Some(positions) => replay.select_bits(finished, &positions).map_err(stuck),
            None => Ok(finished),
        }
    }

    /// A field with this value, and each field that it may read, directly or not.
    fn read_by(&mut self, replay: &mut Replay, field: Symbol, value: Value) -> Vec<(Symbol, Value)> {
        let (mut fields, mut seen) = (vec![(field, value)], Set::from_iter([field]));
        let mut next = 0;
        while let Some(&(_, value)) = fields.get(next) {
            let (records, mut names) = (replay.records(), Vec::new());
            records.each_part(value, &mut |part| {
                names.extend(records.as_variable(part).map(|variable| variable.name()));
            });
            for name in names.into_iter().filter(|&name| seen.insert(name)) {
                fields.extend(self.value(replay, name).map(|value| (name, value)));
            }
            next += 1;
        }
        fields
    }

    fn value(&mut self, replay: &mut Replay, name: Symbol) -> Option<Value> {
        if !self.values.contains_key(&name) && self.values.len() < MOST_FIELDS {
            self.values.insert(name, unfinished(replay, self.def, name));
        }
        *self.values.get(&name)?
    }
}

fn unfinished(replay: &mut Replay, def: DefId, name: Symbol) -> Option<Value> {
    let (record, mut substitutions) =
        (Record::new(replay.records(), RecordId::Def(def)), Substitutions::default());
    let layouts = &record.records.layouts;
    let field = layouts.fields(record.layout)[layouts.slot(record.layout, name)?];
    let (entries, _) = substitutions.assignments(record.records, record.origin, field, 1);
    let mut current = None;
    for entry @ &Entry { assignment, onward, .. } in &entries {
        let width = positions(replay.records(), &assignment).map(|positions| positions.len() as u32);
        let stored = replay.store(assignment.value, width.map_or(entry.ty, Type::bits)).ok()?;
        let value = substitute(replay, &substitutions, stored, onward, width.is_none()).ok()?;
        let whole = match current.filter(|_| !entry.is_whole()) {
            Some(current) => (replay.store(current, entry.ty))
                .and_then(|current| replay.assign(Assignment { value, ..assignment }, entry.ty, current)),
            None => Ok(value),
        };
        current = Some(whole.and_then(|whole| replay.store(whole, field.ty)).ok()?);
    }
    current
}
