//! Finds the fields of a finished def that are not concrete, and works out why.

use crate::fault::Culprit;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::{Diagnostic, count};
use tdlab_base::names::Symbol;
use tdlab_records::{DefId, Field, Kind, Op, Records, Value, Variable};

pub(crate) const SELF_REFERENCE_HELP: &str = "a field's name means its final value, so `let` replaces and cannot \
    extend; keep the first part in another field or a template argument";

impl Evaluator {
    pub(crate) fn require_concrete(&mut self, def: DefId) -> Outcome<()> {
        let records = &self.records;
        if !Value::any_pending(records.values_of_def(def)) {
            return Ok(());
        }
        self.require_acceptable(def)
    }

    #[inline(never)]
    fn require_acceptable(&mut self, def: DefId) -> Outcome<()> {
        let records = &self.records;
        let mut fields =
            records.layouts.fields(records.def_data(def).layout).iter().zip(records.values_of_def(def));
        // Any further ones most often fail for the same reason.
        match fields.find(|&(&field, &value)| is_refused(records, def, field, value)) {
            Some((&field, &value)) => Err(self.unresolved(def, field, value)),
            None => Ok(()),
        }
    }

    /// The value of one field of a def that has been resolved, unless that would be refused.
    pub(crate) fn concrete_field(&mut self, def: DefId, name: Symbol) -> Outcome<Value> {
        let (records, layout) = (&self.records, self.records.def_data(def).layout);
        let slot = records.layouts.slot(layout, name).ok_or(Stop)?;
        let (field, value) = (records.layouts.fields(layout)[slot], records.values_of_def(def)[slot]);
        if is_refused(records, def, field, value) {
            Err(self.unresolved(def, field, value))
        } else {
            Ok(value)
        }
    }

    #[cold]
    #[inline(never)]
    fn unresolved(&mut self, def: DefId, field: Field, value: Value) -> Stop {
        let (records, culprit) = (&self.records, Culprit::def(&self.records, def));
        let subject = format!("`{}` of {}", records.names.text(field.name), culprit.describe(records));
        let span =
            records.last_assignment(culprit.origin, field.name).map_or(culprit.span, |(it, _)| it.value_span);
        let error = if records.mentions(value, Variable::plain(field.name)) {
            Diagnostic::error("self-reference", span, format!("{subject} is defined in terms of itself"))
                .with_help(SELF_REFERENCE_HELP)
        } else {
            let stuck = innermost_pending(records, def, value);
            let reason = reason(records, def, stuck)
                .unwrap_or_else(|| format!("it is left as `{}`", records.brief(value)));
            let error =
                Diagnostic::error("unresolved", span, format!("{subject} cannot be resolved: {reason}"));
            match records
                .as_variable(stuck)
                .and_then(|variable| records.last_assignment(culprit.origin, variable.name()))
            {
                Some((read, _)) => error
                    .with_note(read.span, format!("`{}` is last set here", records.names.text(read.field))),
                None => error,
            }
        };
        self.fail(error);
        if let Some(fault) = &mut self.fault {
            fault.trace_parents(&self.records, &culprit, field.name);
        }
        Stop
    }
}

fn is_refused(records: &Records, def: DefId, field: Field, value: Value) -> bool {
    value.is_pending() && !field.is_marked && !may_stand(records, def, value)
}

/// Besides concrete values, `bits` may name the bits of the def's other fields, as encodings do.
fn may_stand(records: &Records, def: DefId, value: Value) -> bool {
    let Some(bits) = records.parts_of_kind(value, Kind::Bits) else { return records.is_concrete(value) };
    // One bit of a run answers for all.
    let mut last = None;
    bits.iter().filter(|bit| bit.is_pending()).all(|&bit| {
        let base = records.parts_of_kind(bit, Kind::BitOf).and_then(|parts| parts.first().copied());
        base.is_some() && std::mem::replace(&mut last, base) == base || may_stand_as_bit(records, def, bit)
    })
}

fn may_stand_as_bit(records: &Records, def: DefId, bit: Value) -> bool {
    match records.parts_of_kind(bit, Kind::BitOf) {
        Some(&[base]) => records
            .as_variable(base)
            .is_some_and(|variable| records.field_of_def(def, variable.name()).is_some()),
        _ => records.as_variable(bit).is_some() || records.is_concrete(bit),
    }
}

/// The first part of a value that is pending though all its own parts are finished.
fn innermost_pending(records: &Records, def: DefId, mut value: Value) -> Value {
    if let Some(bits) = records.parts_of_kind(value, Kind::Bits) {
        value = bits.iter().copied().find(|&bit| !may_stand_as_bit(records, def, bit)).unwrap_or(value);
    }
    loop {
        let node = records.node(value);
        // The body of `!foreach` and its kin is always pending, and is not the cause.
        let has_body = matches!(node.kind, Kind::Operator(op) if !op.binders().is_empty());
        match records.parts(node)[..node.len as usize - usize::from(has_body)]
            .iter()
            .find(|part| part.is_pending())
        {
            Some(&part) => value = part,
            None => return value,
        }
    }
}

fn has_unset_bits(records: &Records, value: Value) -> bool {
    records.parts_of_kind(value, Kind::Bits).is_some_and(|bits| bits.iter().any(|bit| bit.is_unset()))
}

fn reason(records: &Records, def: DefId, stuck: Value) -> Option<String> {
    let (node, text) = (records.node(stuck), records.brief(stuck));
    Some(match (node.kind, records.parts(node)) {
        (Kind::Variable, _) => match records.field_of_def(def, node.detail.variable().name()) {
            Some(value) if value.is_unset() => format!("it reads `{text}`, which is unset"),
            Some(value) if has_unset_bits(records, value) => {
                format!("it reads bits of `{text}` that are unset")
            }
            Some(value) if value.is_pending() => format!("`{text}` is defined in terms of itself"),
            Some(_) => return None,
            None => format!("`{text}` has no value here"),
        },
        (Kind::FieldOf, [base]) if base.is_unset() => {
            format!("it reads the field `{}` of `?`", records.names.text(node.detail.name()))
        }
        (Kind::FieldOf, _) => format!("`{text}` is itself unresolved"),
        (Kind::Operator(Op::Element | Op::Slice), &[list, index]) => {
            let length = records.parts_of_kind(list, Kind::List)?.len();
            format!(
                "the index {} is out of range for a list of {}",
                records.brief(index),
                count(length, "element")
            )
        }
        (Kind::Operator(Op::Cast), &[operand]) => {
            let verb = if records.as_int(operand).is_some() { "does not fit in" } else { "cannot become" };
            format!("{} {verb} `{}`", records.brief(operand), records.type_text(node.ty))
        }
        (Kind::Operator(_), operands) if operands.iter().any(|operand| operand.is_unset()) => {
            format!("an operand of `{text}` is unset")
        }
        (Kind::Operator(_), _) => format!("`{text}` has no result for these operands"),
        _ => return None,
    })
}
