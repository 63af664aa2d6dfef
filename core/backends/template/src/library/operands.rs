//! What is done to a value before an operator or a filter gets it.

use minijinja::value::{ValueKind, ValueOrKwargs};
use minijinja::{Error, ErrorKind, State, Value};

use super::text;
use crate::prepare::Guard;
use crate::run::errors::{past_limit, wrong_value};
use crate::run::objects::{BYTES_PER_STEP, BitsObject, DagObject, DefObject};
use crate::{limits, run};

/// The sizes of values are reckoned in bytes, and each element of a list or a map counts as so many.
const ELEMENT_SIZE: u64 = 64;
/// Adding to a list now and then copies it.
const ELEMENTS_COPIED_PER_STEP: usize = 8;

pub(super) fn guard(state: &mut State, guard: Guard, value: Value) -> Result<Value, Error> {
    let is_list = is_list(&value);
    match guard {
        Guard::Element => require(state, &value).and_then(|()| paid(state, value)),
        Guard::Text => Ok(text::of(state, value)?),
        Guard::Augend if is_list => {
            state.consume_fuel((value.len().unwrap_or(0) / ELEMENTS_COPIED_PER_STEP) as u64).map(|()| value)
        }
        Guard::Factor if is_list || value.downcast_object_ref::<DagObject>().is_some() => {
            Err(wrong_value("a list cannot be multiplied; loop over `range(n)`"))
        }
        Guard::Container if is_list => {
            let elements = paid(state, value)?.try_iter()?.map(|it| plain(&it).unwrap_or(it));
            Ok(elements.collect::<Vec<_>>().into())
        }
        Guard::Container if value.kind() == ValueKind::Map => Ok(value),
        Guard::Plain | Guard::Augend | Guard::Factor | Guard::Container => paid(state, plain(&value)?),
    }
}

pub(super) fn namespace(state: &State, defaults: Option<ValueOrKwargs>) -> Result<Value, Error> {
    state.consume_fuel(limits::NAMESPACE_STEPS)?;
    minijinja::functions::namespace(defaults).inspect(|it| run::with(|run| run.namespaces.keep(it)))
}

pub(super) fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
        && value.downcast_object_ref::<DagObject>().is_none()
}

/// A def's name, the number that `bits` spell, or else the value itself.
pub(super) fn plain(value: &Value) -> Result<Value, Error> {
    if let Some(def) = value.downcast_object_ref::<DefObject>() {
        return Ok(run::with(|run| def.read(run).name().into()));
    }
    match value.downcast_object_ref::<BitsObject>() {
        Some(bits) => run::with(|run| bits.number(run)),
        None => Ok(value.clone()),
    }
}

/// Pays for walking all of a value. A list that is worked out as it is walked is worked out now.
pub(super) fn paid(state: &State, value: Value) -> Result<Value, Error> {
    let left = state.fuel_levels().map_or(u64::MAX, |(_, left)| left.saturating_mul(BYTES_PER_STEP as u64));
    let mut size = 0;
    measure(&value, 0, left, &mut size)?;
    state.consume_fuel(size / BYTES_PER_STEP as u64)?;
    run::with(|run| run.settle(state))?;
    if value.kind() == ValueKind::Iterable {
        Ok(value.try_iter()?.collect::<Vec<_>>().into())
    } else {
        Ok(value)
    }
}

fn measure(value: &Value, depth: usize, most: u64, size: &mut u64) -> Result<(), Error> {
    *size += value.as_str().map_or(0, str::len) as u64;
    if *size > most {
        return Err(ErrorKind::OutOfFuel.into());
    }
    let is_ours = value.downcast_object_ref::<DefObject>().is_some()
        || value.downcast_object_ref::<DagObject>().is_some();
    let Some(object) = value.as_object().filter(|_| !is_ours) else { return Ok(()) };
    if depth == limits::VALUE_DEPTH {
        return Err(past_limit(format!("lists and maps are nested over {} deep here", limits::VALUE_DEPTH)));
    }
    let is_map = value.kind() == ValueKind::Map;
    for element in object.try_iter().into_iter().flatten() {
        *size += ELEMENT_SIZE;
        measure(&element, depth + 1, most, size)?;
        if is_map {
            measure(&object.get_value(&element).unwrap_or_default(), depth + 1, most, size)?;
        }
    }
    Ok(())
}

/// The result of a filter that has looked at many values, and so is about no one def.
pub(super) fn gathered(state: &State, result: Value) -> Result<Value, Error> {
    if result.kind() != ValueKind::String {
        run::with(|run| run.subjects.forget_read());
    }
    if result.kind() == ValueKind::Iterable { paid(state, result) } else { Ok(result) }
}

/// Fails for an undefined value, but not for that of an `if` with no `else`.
pub(super) fn require(state: &mut State, value: &Value) -> Result<(), Error> {
    if value.is_undefined() { state.format(value.clone()).map(drop) } else { Ok(()) }
}

/// A template that asks this expects that a field may be missing.
pub(super) fn is_missing(value: &Value) -> bool {
    if value.is_undefined() {
        run::with(|run| run.miss.set(None));
    }
    value.is_undefined()
}

/// `?`, or `bits` that are all `?`.
pub(super) fn is_unset(value: &Value) -> bool {
    let bits = value.downcast_object_ref::<BitsObject>();
    value.is_none()
        || bits.is_some_and(|bits| run::with(|run| bits.read(run).is_ok_and(|bits| bits.is_unset())))
}

/// Unlike Jinja's, it also stands in for what is unset.
pub(super) fn default(value: Value, other: Option<Value>, is_for_false: Option<bool>) -> Value {
    let is_wanted = is_missing(&value) || is_unset(&value) || is_for_false == Some(true) && !value.is_true();
    if is_wanted { other.unwrap_or_else(|| "".into()) } else { value }
}

pub(super) fn is_in(state: &mut State, value: Value, container: Value) -> Result<bool, Error> {
    let (value, container) = (plain(&value)?, guard(state, Guard::Container, container)?);
    let is_in = minijinja::tests::is_in(state, &value, &container);
    run::with(|run| run.miss.set(None));
    is_in
}

/// The elements of a list, or with a path such as `Unit.Label`, what that leads to in each.
pub(super) fn elements(list: &Value, path: Option<&str>) -> Result<Vec<Value>, Error> {
    let follow = |element: Value| {
        let mut names = path.into_iter().flat_map(|path| path.split('.'));
        names.try_fold(element, |value, name| {
            value.get_item(&name.parse::<usize>().map_or(name.into(), Value::from))
        })
    };
    let elements = list.try_iter()?.map(follow).collect();
    run::with(|run| run.subjects.forget_read());
    elements
}
