//! Turns minijinja's errors into ours: placed in the template as it was written, and with the nearest name.

use std::error::Error as _;

use minijinja::{Error, ErrorKind};
use tdlab_backend::diagnostic::{Diagnostic, Note, cut};
use tdlab_backend::source::{Sources, Span};

use crate::model::{self, nearest};
use crate::prepare::{self, Prepared};
use crate::run::Run;
use crate::run::errors::{Miss, Owner};
use crate::{codes, library, limits};

const LONGEST_MESSAGE: usize = 1_000;
const MOST_INCLUDES_SHOWN: usize = 5;

/// `fallback` is for an error that knows no place.
pub(super) fn describe(run: &Run<'_>, templates: &[Prepared], error: &Error, fallback: Span) -> Diagnostic {
    let place = |error: &Error| {
        let template = templates.iter().find(|it| Some(run.input.sources.path(it.source)) == error.name())?;
        Some(template.span(prepare::range_of(error, &template.text)))
    };
    let (mut error, mut outer) = (error, Vec::new());
    while let Some(inner) = error.source().and_then(|source| source.downcast_ref::<Error>()) {
        if !matches!(error.kind(), ErrorKind::BadInclude | ErrorKind::EvalBlock) {
            break;
        }
        outer.extend(place(error).map(|span| Note { span, message: "reached from here".into() }));
        error = inner;
    }
    let mut diagnostic = worded(run, error, place(error).unwrap_or(fallback));
    diagnostic.message = cut(&diagnostic.message, LONGEST_MESSAGE);
    diagnostic.trace.extend(outer.into_iter().rev().take(MOST_INCLUDES_SHOWN));
    diagnostic
}

fn worded(run: &Run<'_>, error: &Error, span: Span) -> Diagnostic {
    let sources = run.input.sources;
    let detail = error.detail().map_or_else(|| error.kind().to_string(), String::from);
    let word = |index| detail.split(' ').nth(index).unwrap_or_default();
    let limit = |message| Diagnostic::error(codes::LIMIT, span, message);
    let unknown = |what, name: &str, known: Vec<&str>| {
        misnamed(sources, span, format!("there is no {what} `{name}`"), name, nearest(name, known))
    };
    match error.kind() {
        ErrorKind::UndefinedError => undefined(run, &detail, span),
        ErrorKind::OutOfFuel if error.detail().is_none() => limit(format!(
            "the template is stopped here, after {} steps",
            run.steps
        ))
        .with_help(
            "look for a loop in a loop; in a build, `tdlab generate` can be allowed more steps (`--steps N`)",
        ),
        ErrorKind::OutOfFuel => limit(detail),
        ErrorKind::WriteFailure => limit(format!("the output is over {} MiB", limits::OUTPUT_SIZE >> 20)),
        _ if detail.starts_with("recursion limit") => {
            limit("macros, blocks and includes go too deep here".into())
        }
        ErrorKind::UnknownFilter if error.detail().is_some() => {
            unknown("filter", word(1), library::filter_names())
        }
        ErrorKind::UnknownTest if error.detail().is_some() => unknown("test", word(1), library::test_names()),
        ErrorKind::UnknownFunction => {
            unknown("function or macro", word(0), [library::function_names(), words(sources, span)].concat())
        }
        ErrorKind::UnknownMethod => Diagnostic::error(codes::NAME, span, detail)
            .with_help("values have no methods; use a filter, as in `name|upper` or `map|items`"),
        ErrorKind::NonKey
        | ErrorKind::TemplateNotFound
        | ErrorKind::UnknownFilter
        | ErrorKind::UnknownTest => Diagnostic::error(codes::NAME, span, detail),
        _ if error.detail().is_some() && detail.contains("` is undefined") => undefined(run, &detail, span),
        _ => {
            let error = Diagnostic::error(codes::VALUE, span, detail);
            let Some(def) = run.subjects.last.get().map(|def| run.input.records.def_at(def)) else {
                return error;
            };
            error.with_note(def.span(), format!("the last def that it read is `{}`", def.name()))
        }
    }
}

/// `detail` quotes the expression that had no value, if minijinja knows it.
fn undefined(run: &Run<'_>, detail: &str, span: Span) -> Diagnostic {
    let sources = run.input.sources;
    let quoted = detail.split('`').nth(1);
    let is_cause =
        |miss: &Miss| quoted.is_none_or(|quoted| quoted.ends_with(']') || quoted.ends_with(&miss.name));
    match (run.miss.take().filter(is_cause), quoted) {
        (Some(Miss { owner: Owner::Def(def), name }), _) => {
            let def = run.input.records.def_at(def);
            let meant = model::nearest_field(def, &name);
            let help = meant
                .is_none()
                .then(|| format!("if only some defs have it, ask whether `.{name} is defined`"));
            let mut error = misnamed(sources, span, model::no_field(def, &name), &name, meant);
            error.help = help;
            error.with_note(def.span(), format!("`{}` is defined here", def.name()))
        }
        (Some(Miss { owner: Owner::Other(what, known), name }), _) => {
            let meant = nearest(&name, known.iter().copied());
            misnamed(sources, span, format!("{what} has no `{name}`"), &name, meant)
                .with_help(format!("it has `{}`", known.join("`, `")))
        }
        (None, Some(name)) if name.chars().all(is_in_word) => {
            let meant = nearest(name, words(sources, span));
            misnamed(sources, span, format!("there is no variable `{name}`"), name, meant)
        }
        (None, Some(expression)) => {
            Diagnostic::error(codes::NAME, span, format!("`{expression}` has no value"))
        }
        (None, None) => Diagnostic::error(codes::NAME, span, "a value here is undefined"),
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The words of the tags of the template in which a span lies, among which are its variables and macros.
fn words(sources: &Sources, span: Span) -> Vec<&str> {
    let text = str::from_utf8(sources.text(span.source)).unwrap_or_default();
    let tags = text.split("{%").skip(1).filter_map(|rest| rest.split("%}").next());
    tags.flat_map(|tag| tag.split(|it| !is_in_word(it))).collect()
}

/// An error at `name` if that is written in the span, or else just once in its line.
fn misnamed(sources: &Sources, span: Span, message: String, name: &str, meant: Option<String>) -> Diagnostic {
    let uses_in = |within: Span| {
        let text = str::from_utf8(sources.slice(within)).unwrap_or_default();
        let is_whole = |at: &usize| {
            !text[..*at].ends_with(is_in_word) && !text[at + name.len()..].starts_with(is_in_word)
        };
        let starts = text.match_indices(name).map(|(at, _)| at).filter(is_whole);
        let span_at = |at| Span {
            start: within.start + at as u32,
            end: within.start + (at + name.len()) as u32,
            ..within
        };
        starts.map(span_at).collect::<Vec<_>>()
    };
    let uses =
        Some(uses_in(span)).filter(|uses| !uses.is_empty()).unwrap_or_else(|| uses_in(sources.line(span)));
    match uses[..] {
        [only] => Diagnostic::error(codes::NAME, only, message).with_suggestion(only, meant),
        _ => Diagnostic::error(codes::NAME, span, model::suggesting(message, meant)),
    }
}
