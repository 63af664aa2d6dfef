//! Looks a variable up in a substitution, and resolves its value if that reads others.

use std::ops::Range;

use super::{Binding, FieldState, Pass, Source, State};
use crate::fault::Culprit;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::names::Symbol;
use tdlab_records::{DefId, Value, Variable, flag};

impl Evaluator {
    /// What replaces `reference`, a use of `variable`; itself, if nothing does.
    #[inline(never)]
    pub(crate) fn look_up(
        &mut self,
        reference: Value,
        variable: Variable,
        pass: &mut Pass,
    ) -> Outcome<Value> {
        let is_hidden = pass.mode.shadow_mask != 0 && pass.mode.shadow_mask & variable.mask() != 0;
        (if is_hidden { None } else { self.finished_value(variable, pass) })
            .map_or_else(|| self.look_up_fully(reference, variable, pass), Ok)
    }

    /// The value of a variable that no operator hides, if it is finished and at hand, as most are.
    #[inline(always)]
    pub(crate) fn finished_value(&self, variable: Variable, pass: &Pass) -> Option<Value> {
        let known = match pass.source {
            Source::One(bound, value) => (bound == variable).then_some(value),
            Source::Bindings { start, end, .. } => {
                let bindings = self.scratch.bindings.get(start as usize..end as usize).unwrap_or_default();
                bindings.iter().find(|binding| binding.variable == variable).map(|binding| binding.value)
            }
            Source::Fields { layout, first, start, .. } => {
                let slot = self.records.layouts.recent_slot(layout, variable.name())?;
                match *self.scratch.fields.get(start as usize + slot)? {
                    FieldState { stamp, value } if stamp == pass.stamp => value,
                    _ => Some(*self.records.slots.get(first as usize + slot)?)
                        .filter(|value| !value.is_unset()),
                }
            }
        };
        known.filter(|value| !value.is_pending())
    }

    #[inline(never)]
    fn look_up_fully(&mut self, reference: Value, variable: Variable, pass: &mut Pass) -> Outcome<Value> {
        if pass.mode.shadow_mask & variable.mask() != 0 {
            let shadows = &self.scratch.shadows[pass.mode.first_shadow as usize..];
            if let Some(position) = shadows.iter().rposition(|&shadow| shadow == variable) {
                pass.miss = pass.miss.min(pass.mode.first_shadow + position as u32 + 1);
                return Ok(reference);
            }
        }
        let found = match pass.source {
            Source::Bindings { start, end, .. } => {
                self.look_up_binding(variable, start as usize..end as usize, pass)?
            }
            Source::Fields { def, layout, first, start } => {
                match self.records.layouts.usual_slot(layout, variable.name()) {
                    Some(slot) => {
                        let value = self.records.slots[first as usize + slot];
                        self.look_up_field(variable, def, value, start as usize + slot, pass)?
                    }
                    None => None,
                }
            }
            Source::One(bound, value) => (bound == variable).then_some(value),
        };
        let value = found.unwrap_or(reference);
        if value.is_pending() && self.records.node(value).flags & flag::OPEN != 0 {
            pass.miss = 0;
        }
        Ok(value)
    }

    /// A bound value may read the other bindings, as a default reads earlier arguments.
    #[inline]
    fn look_up_binding(
        &mut self,
        variable: Variable,
        range: Range<usize>,
        pass: &mut Pass,
    ) -> Outcome<Option<Value>> {
        let (first, count) = (range.start, range.len());
        let Some(offset) =
            self.scratch.bindings[range].iter().position(|binding| binding.variable == variable)
        else {
            return Ok(None);
        };
        let Binding { value, state, .. } = self.scratch.bindings[first + offset];
        if !value.is_pending() || state == State::Resolved || count == 1 {
            return Ok(Some(value));
        }
        if state == State::Busy || matches!(pass.source, Source::Bindings { idle: ..=1, .. }) {
            pass.unrepeatable += 1;
            return Ok((state != State::Busy).then_some(value));
        }
        self.resolve_binding(first + offset, pass).map(Some)
    }

    #[inline(never)]
    fn resolve_binding(&mut self, index: usize, pass: &mut Pass) -> Outcome<Value> {
        let source = pass.source;
        if let Source::Bindings { idle, .. } = &mut pass.source {
            *idle -= 1;
        }
        self.scratch.bindings[index].state = State::Busy;
        let given = self.scratch.bindings[index].value;
        let value = self.resolve_afresh(given, pass)?;
        if value != given {
            self.note_resolution(given, value, pass);
        }
        (self.scratch.bindings[index].value, self.scratch.bindings[index].state) = (value, State::Resolved);
        pass.source = source;
        Ok(value)
    }

    /// An unset field is not replaced, so that the error, or the encoding, can name it.
    #[inline]
    fn look_up_field(
        &mut self,
        variable: Variable,
        def: DefId,
        value: Value,
        state: usize,
        pass: &mut Pass,
    ) -> Outcome<Option<Value>> {
        let (known, stamp) = (self.scratch.fields[state], pass.stamp);
        if known.stamp == stamp {
            pass.unrepeatable += u32::from(known.value.is_none());
            return Ok(known.value);
        }
        if !value.is_pending() {
            return Ok(Some(value).filter(|value| !value.is_unset()));
        }
        self.scratch.fields[state] = FieldState { stamp, value: None };
        let value = self.resolve_afresh(value, pass).map_err(|_| self.place_in_def(def, variable.name()))?;
        self.scratch.fields[state].value = Some(value);
        Ok(Some(value))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn place_in_def(&mut self, def: DefId, field: Symbol) -> Stop {
        self.place_in_field(&Culprit::def(&self.records, def), field)
    }

    /// Resolves a variable's value, to which the operators and calls around its use mean nothing.
    #[inline(never)]
    fn resolve_afresh(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        self.descend(2)?;
        let (mode, miss) = (pass.mode, pass.miss);
        pass.mode = self.outermost_mode(pass.mask, pass.strength);
        let result = self.resolve(value, pass)?;
        (pass.mode, pass.miss) = (mode, miss);
        self.scratch.depth -= 2;
        Ok(result)
    }
}
