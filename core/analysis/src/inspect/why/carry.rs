//! Makes again the substitutions that followed a value, to find what it is in the finished record.

use tdlab_eval::replay::Replay;
use tdlab_records::Value;
use tdlab_records::history::{Onward, Substitution, Substitutions};

/// A value that could not be carried to the end: how far it got, and why no further.
pub(super) type Stuck = (Value, String);

/// What `value`, which is some part of an expression, is in the finished record.
pub(super) fn carry(
    replay: &mut Replay,
    substitutions: &Substitutions,
    value: Value,
    onward: Onward,
) -> Result<Value, Stuck> {
    let value = substitute(replay, substitutions, value, onward, false)?;
    replay.finish(value).map_err(|message| (value, message))
}

/// What `value` is just before the record is finished. With `is_field`, it is the whole of the field.
pub(super) fn substitute(
    replay: &mut Replay,
    substitutions: &Substitutions,
    mut value: Value,
    onward: Onward,
    is_field: bool,
) -> Result<Value, Stuck> {
    for Substitution { cause, ty, .. } in substitutions.from(onward) {
        if !value.is_pending() {
            break;
        }
        let records = replay.records();
        let binders: Vec<_> = cause.binders(records).map(|(it, _)| records.origins.arguments(it)).collect();
        let bindings: Vec<_> = binders.into_iter().rev().flatten().copied().collect();
        // A field is converted when it is inherited, and again whenever it changes.
        let ty = ty.filter(|_| is_field);
        let store = |replay: &mut Replay, value| ty.map_or(Ok(value), |ty| replay.store(value, ty));
        value = store(replay, value)
            .and_then(|value| replay.substitute(value, &bindings))
            .and_then(|value| store(replay, value))
            .map_err(|message| (value, message))?;
    }
    Ok(value)
}
