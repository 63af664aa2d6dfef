//! How a value is shown, and the filters of text.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};
use minijinja::value::{Kwargs, Rest, ValueKind, ValueOrKwargs};
use minijinja::{AutoEscape, Error, Output, State, Value};

use super::operands;
use crate::run::errors::wrong_value;
use crate::run::objects::{BYTES_PER_STEP, DagObject};
use crate::run::{self, Run};

/// Writes the value of a `{{ }}`.
pub(super) fn write(out: &mut Output, state: &mut State, value: &Value) -> Result<(), Error> {
    // minijinja lets only that of an `if` with no `else` through.
    if value.is_undefined() {
        return Ok(());
    }
    let text = of(state, value.clone())?;
    run::with(|run| run.subjects.show());
    match (state.auto_escape(), text.as_str()) {
        (AutoEscape::None, Some(text)) => Ok(out.write_str(text)?),
        _ => minijinja::escape_formatter(out, state, &text),
    }
}

/// The text that a value shows as.
pub(super) fn of(state: &mut State, value: Value) -> Result<Value, Error> {
    if value.kind() == ValueKind::String {
        return run::with(|run| run.settle(state)).map(|()| value);
    }
    let (value, mut text) = (operands::paid(state, value)?, String::new());
    append(state, &value, &mut text)?;
    Ok(text.into())
}

fn append(state: &mut State, value: &Value, text: &mut String) -> Result<(), Error> {
    operands::require(state, value)?;
    let value = operands::plain(value)?;
    if let Some(dag) = value.downcast_object_ref::<DagObject>() {
        *text += &run::with(|run| dag.text(run))?;
        return Ok(());
    }
    match value.kind() {
        ValueKind::None => return Err(run::with(unset)),
        // Only reading the records past the limit makes one.
        ValueKind::Invalid => return Err(minijinja::ErrorKind::OutOfFuel.into()),
        ValueKind::Bool => *text += if value.is_true() { "true" } else { "false" },
        ValueKind::Seq | ValueKind::Iterable => {
            text.push('[');
            for (at, element) in value.try_iter()?.enumerate() {
                *text += if at > 0 { ", " } else { "" };
                append(state, &element, text)?;
            }
            text.push(']');
        }
        _ => {
            let piece = value.to_string();
            state.consume_fuel((piece.len() / BYTES_PER_STEP) as u64)?;
            *text += &piece;
        }
    }
    Ok(())
}

fn unset(run: &Run<'_>) -> Error {
    let what = match run.unset.take() {
        Some((def, field)) => format!("`{}.{field}`", run.input.records.def_at(def).name()),
        None => "this value".into(),
    };
    wrong_value(format!(
        "{what} is unset, so there is nothing to write; use `|default(...)`, or ask whether it `is none`"
    ))
}

pub(super) fn join(
    state: &mut State,
    list: Value,
    between: Option<String>,
    options: Kwargs,
) -> Result<String, Error> {
    let (between, path) = (between.unwrap_or_default(), options.get::<Option<&str>>("attribute")?);
    options.assert_all_used()?;
    let mut text = String::new();
    for (at, element) in operands::elements(&list, path)?.into_iter().enumerate() {
        state.consume_fuel(1 + (between.len() / BYTES_PER_STEP) as u64)?;
        text += if at > 0 { &between } else { "" };
        let element = operands::paid(state, element)?;
        append(state, &element, &mut text)?;
    }
    run::with(|run| run.subjects.forget_read());
    Ok(text)
}

/// Jinja's would write `None` for what is unset.
pub(super) fn format(
    state: &mut State,
    pattern: &Value,
    values: Rest<ValueOrKwargs>,
) -> Result<Value, Error> {
    if values.iter().any(|value| value.is_none()) {
        return Err(run::with(unset));
    }
    minijinja::filters::format(state, pattern, values)
}

/// As in Jinja, the first line and empty ones are left alone.
pub(super) fn indent(
    state: &mut State,
    text: &str,
    width: Option<usize>,
    options: Kwargs,
) -> Result<String, Error> {
    let width = options.get::<Option<usize>>("width")?.or(width).unwrap_or(4);
    let indents_first = options.get::<Option<bool>>("first")? == Some(true);
    options.assert_all_used()?;
    let mut indented = String::new();
    for (at, line) in text.split_inclusive('\n').enumerate() {
        if (at > 0 || indents_first) && line != "\n" {
            state.consume_fuel(1 + (width / BYTES_PER_STEP) as u64)?;
            indented.extend(std::iter::repeat_n(' ', width));
        }
        indented += line;
    }
    Ok(indented)
}

/// For the inside of a string or a character in C or C++.
pub(super) fn c_escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '"' | '\'' | '\\' => escaped.extend(['\\', character]),
            // Two would begin a trigraph.
            '?' if escaped.ends_with('?') => escaped += "\\?",
            '\n' => escaped += "\\n",
            '\t' => escaped += "\\t",
            // Unlike `\x`, three octal digits cannot run on into the next character.
            _ if character.is_ascii_control() => escaped += &format!("\\{:03o}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}

pub(super) fn snake_case(text: &str) -> String {
    text.to_snake_case()
}

pub(super) fn camel_case(text: &str) -> String {
    text.to_lower_camel_case()
}

pub(super) fn pascal_case(text: &str) -> String {
    text.to_upper_camel_case()
}
