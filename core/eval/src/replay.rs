//! Works out again the values that a record held on its way.
//!
//! A replay is a statement that is always taken back, so whatever it makes is scratch: its class
//! calls use up no anonymous numbers, and its errors are never reported.

use crate::fault::Culprit;
use crate::holder::Within;
use crate::resolve::pass::Pass;
use crate::statement::Current;
use crate::statement::expand::RunningLoop;
use crate::{Evaluator, Outcome};
use tdlab_base::names::Symbol;
use tdlab_base::source::Sources;
use tdlab_records::{
    Assignment, Body, Checks, DefData, DefId, Field, Kind, Layout, Records, Type, Value, Variable,
};

/// A value, or the message of the error that it would have caused.
pub type Replayed = Result<Value, String>;

pub struct Replay<'a> {
    evaluator: &'a mut Evaluator,
    /// None for a class, whose fields never read one another.
    def: Option<DefId>,
    /// The defs from this index on are the replay's own.
    pub first_scratch: usize,
    suspended: (Current, Option<RunningLoop>, bool),
}

impl<'a> Replay<'a> {
    pub fn new(evaluator: &'a mut Evaluator, def: Option<DefId>) -> Self {
        let first_scratch = evaluator.records.next_def_index();
        let hidden_defs = def.map_or(first_scratch, DefId::index)..usize::MAX;
        let statement =
            std::mem::replace(&mut evaluator.statement, Current { hidden_defs, ..Current::default() });
        let suspended = (statement, evaluator.running.take(), evaluator.is_done);
        evaluator.save_checkpoint();
        evaluator.scratch.begin_statement();
        Self { evaluator, def, first_scratch, suspended }
    }

    pub fn records(&self) -> &Records {
        &self.evaluator.records
    }

    pub fn sources(&self) -> &Sources {
        &self.evaluator.sources
    }

    /// Whether some result so far may differ from the first time, when other defs or parents existed.
    pub fn may_have_strayed(&self) -> bool {
        self.evaluator.statement.has_timely_answer
    }

    fn attempt(&mut self, work: &mut dyn FnMut(&mut Evaluator) -> Outcome<Value>) -> Replayed {
        let evaluator = &mut *self.evaluator;
        (evaluator.is_done, evaluator.scratch.vanished) = (false, None);
        evaluator.charge(8).and_then(|()| work(evaluator)).map_err(|_| {
            evaluator.scratch.unwind();
            evaluator.fault.take().map_or("it follows from an error".into(), |fault| fault.error.message)
        })
    }

    fn resolve(&mut self, value: Value, begin: &dyn Fn(&mut Evaluator) -> Pass) -> Replayed {
        self.attempt(&mut |evaluator| {
            let mut pass = begin(evaluator);
            let resolved = evaluator.resolve(value, &mut pass)?;
            evaluator.end(&pass);
            Ok(if evaluator.scratch.vanished == Some(resolved) { Value::VANISHED } else { resolved })
        })
    }

    /// A use of a variable, for asking what it was bound to.
    pub fn variable(&mut self, variable: Variable) -> Value {
        self.evaluator.records.variable(variable, Type::ANY_RECORD)
    }

    /// `value` after the substitution of a parent, a `defm` or a loop.
    pub fn substitute(&mut self, value: Value, bindings: &[(Variable, Value)]) -> Replayed {
        self.resolve(value, &|evaluator| evaluator.bind(bindings, Within::Draft))
    }

    /// `value` once it has read the def's fields, which have their final values.
    pub fn finish(&mut self, value: Value) -> Replayed {
        let Some(def) = self.def.filter(|_| value.is_pending()) else { return Ok(value) };
        self.resolve(value, &|evaluator| evaluator.begin_to_finish_again(def))
    }

    /// What `field` would have come to, had the def been finished with these values in some of its fields.
    pub fn finish_with(&mut self, field: Symbol, unfinished: &[(Symbol, Value)]) -> Replayed {
        let Some(def) = self.def else { return Err("the fields of a class are never finished".into()) };
        let records = &mut self.evaluator.records;
        let DefData { layout, start, .. } = *records.def_data(def);
        let (start, finished) = (start as usize, records.values_of_def(def).to_vec());
        for &(name, value) in unfinished {
            if let Some(slot) = records.layouts.slot(layout, name) {
                records.slots[start + slot] = value;
            }
        }
        let outcome = self.attempt(&mut |evaluator| {
            let mut pass = evaluator.begin_to_finish_again(def);
            evaluator.resolve_def(def, &mut Checks::default(), &mut pass)?;
            evaluator.end(&pass);
            evaluator.concrete_field(def, field)
        });
        self.evaluator.records.slots[start..][..finished.len()].copy_from_slice(&finished);
        outcome
    }

    /// `value` as a field of this type holds it.
    pub fn store(&mut self, value: Value, ty: Type) -> Replayed {
        self.attempt(&mut |evaluator| {
            evaluator.store(value, ty)?.ok_or_else(|| {
                let (wanted, found) = (evaluator.records.type_text(ty), evaluator.describe(value));
                evaluator.fail_here("type-mismatch", format!("expected `{wanted}`, found {found}"))
            })
        })
    }

    /// The bits of `value` at these positions, the lowest first.
    pub fn select_bits(&mut self, value: Value, positions: &[usize]) -> Replayed {
        self.attempt(&mut |evaluator| {
            let bits = positions.iter().map(|&position| evaluator.bit(value, position as u32));
            let bits = bits.collect::<Outcome<Vec<_>>>()?;
            evaluator.bits(&bits)
        })
    }

    /// What an assignment makes of a field of type `ty` that holds `current`.
    pub fn assign(&mut self, assignment: Assignment, ty: Type, current: Value) -> Replayed {
        self.attempt(&mut |evaluator| {
            let field = Field { name: assignment.field, ty, is_marked: false };
            let layout = evaluator.records.layouts.extend(Layout::default(), field);
            let mut body = Body { layout, values: vec![current], ..Body::default() };
            let culprit =
                Culprit { name: Value::UNSET, span: assignment.span, kind: None, origin: body.origin };
            let id = evaluator.records.origins.add_assignment(assignment);
            evaluator.assign(&mut body, id, &culprit)?;
            Ok(body.values.pop().unwrap_or(current))
        })
    }
}

impl Evaluator {
    fn begin_to_finish_again(&mut self, def: DefId) -> Pass {
        let (mut pass, records) = (self.bind_fields(def), &self.records);
        let data = records.def_data(def);
        // The number that an anonymous def was first given may have been taken.
        let first_name = records.origins.name(data.origin);
        pass.renaming = first_name
            .filter(|&name| records.node_of_kind(name, Kind::AnonymousName).is_some())
            .map(|name| (name, data.name));
        pass
    }
}

impl Drop for Replay<'_> {
    fn drop(&mut self) {
        let evaluator = &mut *self.evaluator;
        evaluator.retry_statement();
        (evaluator.statement, evaluator.running, evaluator.is_done) = std::mem::take(&mut self.suspended);
    }
}
