//! The functions, filters and tests that find defs, ask about them, and report on them.

use minijinja::{Error, State, Value};
use tdlab_backend::diagnostic::{Diagnostic, Severity, abridge, cut};
use tdlab_backend::source::Span;

use super::{operands, text};
use crate::model;
use crate::run::errors::{wrong_name, wrong_value};
use crate::run::objects::{self, BitsObject, DagObject, DefObject};
use crate::run::with;

/// How many defs one term of a query passes over in a step.
const DEFS_PER_STEP: usize = 8;
/// Finding where a field's value was written.
const STEPS_OF_POINTING: u64 = 200;
const LONGEST_MESSAGE: usize = 2_000;

/// A query is answered once, so that it may stand in a loop.
pub(super) fn defs(state: &mut State, query: Option<&str>) -> Result<Value, Error> {
    let query = query.unwrap_or_default();
    with(|run| {
        if let Some(known) = run.queries.borrow().get(query) {
            return Ok(known.clone());
        }
        let terms = query.split([' ', '|']).count();
        state.consume_fuel(
            (terms as u64).saturating_mul((run.input.records.def_count() / DEFS_PER_STEP + 1) as u64),
        )?;
        let found = model::defs(run.input, query).map_err(wrong_name)?;
        state.consume_fuel(found.len() as u64)?;
        let found = Value::from(found.into_iter().map(objects::of_def).collect::<Vec<_>>());
        run.queries.borrow_mut().insert(query.into(), found.clone());
        Ok(found)
    })
}

pub(super) fn def(name: &str) -> Result<Value, Error> {
    with(|run| model::def(run.input.records, name).map(objects::of_def).map_err(wrong_name))
}

fn as_def(value: &Value) -> Result<&DefObject, Error> {
    value.downcast_object_ref().ok_or_else(|| match value.as_str() {
        Some(name) => {
            wrong_value(format!("this needs a def, and not its name; write `def(\"{}\")`", abridge(name)))
        }
        None => wrong_value(format!("this needs a def, and the value is a {}", value.kind())),
    })
}

/// The names of its superclasses, each after its own.
pub(super) fn classes(value: &Value) -> Result<Value, Error> {
    let def = as_def(value)?;
    let names =
        |run: &crate::run::Run| def.read(run).superclasses().iter().map(|it| it.name().into()).collect();
    Ok(with::<Vec<Value>>(names).into())
}

pub(super) fn fields(value: &Value) -> Result<Value, Error> {
    with(|run| as_def(value)?.fields(run))
}

/// What is no def derives from nothing, so that it can be asked of any argument of a dag.
pub(super) fn is_a(value: &Value, class: &str) -> Result<bool, Error> {
    let Some(def) = value.downcast_object_ref::<DefObject>() else { return Ok(false) };
    with(|run| model::is_a(def.read(run), class).map_err(wrong_name))
}

pub(super) fn is_anonymous(value: &Value) -> bool {
    value.downcast_object_ref::<DefObject>().is_some_and(|def| with(|run| def.read(run).is_anonymous()))
}

pub(super) fn is_def(value: &Value) -> bool {
    value.downcast_object_ref::<DefObject>().is_some()
}

pub(super) fn is_dag(value: &Value) -> bool {
    value.downcast_object_ref::<DagObject>().is_some()
}

pub(super) fn is_bits(value: &Value) -> bool {
    value.downcast_object_ref::<BitsObject>().is_some()
}

pub(super) fn is_list(value: &Value) -> bool {
    operands::is_list(value)
}

pub(super) fn error(
    state: &mut State,
    message: Value,
    def: Option<Value>,
    field: Option<&str>,
) -> Result<String, Error> {
    report(state, Severity::Error, message, def, field)
}

pub(super) fn warning(
    state: &mut State,
    message: Value,
    def: Option<Value>,
    field: Option<&str>,
) -> Result<String, Error> {
    if with(|run| run.takes_warning()) {
        report(state, Severity::Warning, message, def, field)
    } else {
        Ok(String::new())
    }
}

/// The template goes on, so that all of its errors are seen at once.
fn report(
    state: &mut State,
    severity: Severity,
    message: Value,
    def: Option<Value>,
    field: Option<&str>,
) -> Result<String, Error> {
    let message = text::of(state, message)?;
    let message = cut(message.as_str().unwrap_or_default(), LONGEST_MESSAGE);
    state.consume_fuel(STEPS_OF_POINTING)?;
    with(|run| match &def {
        None => run.report(Diagnostic::new(severity, model::REPORTED, Span::default(), message), false),
        Some(def) => {
            let finding = model::finding(run.input, severity, &message, as_def(def)?.read(run), field);
            run.report(finding.map_err(wrong_name)?, true)
        }
    })?;
    Ok(String::new())
}
