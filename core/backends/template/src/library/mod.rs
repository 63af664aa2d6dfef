//! All that a template can call. Jinja's own filters are chosen one by one, since each adds to the download.

mod numbers;
mod operands;
mod records;
mod text;

use minijinja::value::{Rest, ValueOrKwargs};
use minijinja::{Environment, Error, ErrorKind, State, UndefinedBehavior, Value, filters, functions, tests};
use tdlab_backend::source::{SourceId, Span};

use crate::prepare::{self, AT, Guard};
use crate::{limits, paths, run};

/// How a filter, a test or a function is given its arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    /// As they are, even if they are undefined.
    Anything,
    /// As they are. It does not look inside them.
    Values,
    /// As they are, once their size is paid for.
    Collections,
    /// With `bits` as numbers and defs as names.
    Plain,
    /// The first as the text that it would show, and the rest plain.
    Text,
    /// The same, once a piece for each of its bytes is paid for. minijinja would make them all first.
    Pieces,
}

type Entry = (&'static str, Takes, Value);

macro_rules! entries {
    ($($takes:ident { $($($name:literal)|+ => $function:expr,)* })*) => {{
        let mut entries = Vec::new();
        $($(add(&mut entries, &[$($name),+], Takes::$takes, Value::from_function($function));)*)*
        entries
    }};
}

#[inline(never)]
fn add(entries: &mut Vec<Entry>, names: &[&'static str], takes: Takes, function: Value) {
    entries.extend(names.iter().map(|&name| (name, takes, function.clone())));
}

fn filters() -> Vec<Entry> {
    entries! {
        Anything {
            "default" | "d" => operands::default,
        }
        Values {
            "length" | "count" => filters::length,
            "first" => filters::first,
            "classes" => records::classes,
            "fields" => records::fields,
            "hex" => numbers::hex,
            "bin" => numbers::bin,
            "bits" => numbers::bits,
        }
        Collections {
            "last" => filters::last,
            "list" => filters::list,
            "items" => filters::items,
            "reverse" => filters::reverse,
            "sort" => filters::sort,
            "unique" => filters::unique,
            "groupby" => filters::groupby,
            "batch" => filters::batch,
            "zip" => filters::zip,
            "map" => filters::map,
            "select" => filters::select,
            "reject" => filters::reject,
            "selectattr" => filters::selectattr,
            "rejectattr" => filters::rejectattr,
            "min" => filters::min,
            "max" => filters::max,
            "sum" => numbers::sum,
            "join" => text::join,
        }
        Plain {
            "abs" => filters::abs,
            "int" => filters::int,
            "format" => text::format,
            "bitand" => numbers::and,
            "bitor" => numbers::or,
            "bitxor" => numbers::xor,
            "shl" => numbers::shift_left,
            "shr" => numbers::shift_right,
        }
        Text {
            "string" => |text: Value| text,
            "upper" => filters::upper,
            "lower" => filters::lower,
            "title" => filters::title,
            "capitalize" => filters::capitalize,
            "snake_case" => text::snake_case,
            "camel_case" => text::camel_case,
            "pascal_case" => text::pascal_case,
            "trim" => filters::trim,
            "replace" => filters::replace,
            "indent" => text::indent,
            "c_escape" => text::c_escape,
            "escape" | "e" => filters::escape,
            "safe" => filters::safe,
        }
        Pieces {
            "split" => filters::split,
            "lines" => filters::lines,
        }
    }
}

fn tests() -> Vec<Entry> {
    entries! {
        Anything {
            "defined" => |value: &Value| !operands::is_missing(value),
            "undefined" => operands::is_missing,
        }
        Values {
            "none" => operands::is_unset,
            "a" | "an" => records::is_a,
            "anonymous" => records::is_anonymous,
            "def" => records::is_def,
            "dag" => records::is_dag,
            "bits" => records::is_bits,
            "list" => records::is_list,
            "string" => tests::is_string,
            "number" => tests::is_number,
            "mapping" => tests::is_mapping,
        }
        Collections {
            "in" => operands::is_in,
        }
        Plain {
            "odd" => tests::is_odd,
            "even" => tests::is_even,
            "divisibleby" => numbers::is_divisible_by,
            "true" => tests::is_true,
            "false" => tests::is_false,
            "eq" | "equalto" | "==" => tests::is_eq,
            "ne" | "!=" => tests::is_ne,
            "lt" | "<" => tests::is_lt,
            "le" | "<=" => tests::is_le,
            "gt" | ">" => tests::is_gt,
            "ge" | ">=" => tests::is_ge,
        }
        Text {
            "startingwith" => tests::is_startingwith,
            "endingwith" => tests::is_endingwith,
        }
    }
}

fn functions() -> Vec<Entry> {
    entries! {
        Values {
            "error" => records::error,
            "warning" => records::warning,
        }
        Collections {
            "dict" => functions::dict,
            "namespace" => operands::namespace,
        }
        Plain {
            "defs" => records::defs,
            "def" => records::def,
            "range" => functions::range,
        }
    }
}

fn names(entries: Vec<Entry>) -> Vec<&'static str> {
    entries.into_iter().map(|(name, ..)| name).collect()
}

pub(crate) fn filter_names() -> Vec<&'static str> {
    names(filters())
}

pub(crate) fn test_names() -> Vec<&'static str> {
    names(tests())
}

pub(crate) fn function_names() -> Vec<&'static str> {
    names(functions())
}

/// Jinja's filters pass over what is undefined, so `sort(attribute="Szie")` would sort by nothing.
fn call(
    state: &mut State,
    takes: Takes,
    function: &Value,
    mut arguments: Vec<Value>,
) -> Result<Value, Error> {
    if takes == Takes::Anything {
        return function.call(state, &arguments);
    }
    for (at, argument) in arguments.iter_mut().enumerate() {
        operands::require(state, argument)?;
        let guard = match takes {
            Takes::Anything | Takes::Values => continue,
            Takes::Text | Takes::Pieces if at == 0 => Guard::Text,
            Takes::Text | Takes::Pieces | Takes::Plain => Guard::Plain,
            Takes::Collections => Guard::Element,
        };
        *argument = operands::guard(state, guard, argument.clone())?;
    }
    if takes == Takes::Pieces {
        state.consume_fuel(arguments.first().and_then(Value::as_str).map_or(0, str::len) as u64 / 2)?;
    }
    let earlier = run::with(|run| run.miss.take());
    let result = function.call(state, &arguments)?;
    let has_default = arguments.last().is_some_and(|last| {
        last.is_kwargs() && last.get_attr("default").is_ok_and(|default| !default.is_undefined())
    });
    run::with(|run| {
        if let Some(miss) = run.miss.replace(earlier).filter(|_| !has_default) {
            run.miss.set(Some(miss));
            return Err(ErrorKind::UndefinedError.into());
        }
        run.settle(state)
    })?;
    if takes == Takes::Collections { operands::gathered(state, result) } else { Ok(result) }
}

fn checked(
    takes: Takes,
    function: Value,
) -> impl Fn(&mut State, Rest<ValueOrKwargs>) -> Result<Value, Error> {
    move |state, arguments| call(state, takes, &function, arguments.into_values())
}

/// One that can read no file: it has no loader.
pub(crate) fn environment<'a>(steps: u64) -> Environment<'a> {
    let mut environment = Environment::empty();
    environment.set_syntax(prepare::syntax());
    environment.set_fuel(Some(steps));
    environment.set_recursion_limit(limits::RECURSION);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // Only so does an error tell which expression was undefined.
    environment.set_debug(true);
    environment.set_formatter(text::write);
    environment.set_path_join_callback(|name, from| paths::beside(from, name).into());
    for (name, takes, filter) in filters() {
        environment.add_filter(name, checked(takes, filter));
    }
    for (name, takes, test) in tests() {
        environment.add_test(name, checked(takes, test));
    }
    for (name, takes, function) in functions() {
        environment.add_function(name, checked(takes, function));
    }
    for guard in Guard::ALL {
        environment
            .add_filter(guard.filter(), move |state: &mut State, value| operands::guard(state, guard, value));
    }
    environment.add_filter(AT, at);
    environment
}

fn at(value: Value, source: u32, start: u32, end: u32) -> Value {
    let span = Span { source: SourceId(source), start, end };
    // A template could call it with numbers of its own.
    run::with(|run| {
        run.input.sources.text(span.source).get(start as usize..end as usize).map(|_| run.passed(span))
    });
    value
}
