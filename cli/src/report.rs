//! Diagnostics for people and for tools.

use std::io::{self, Write};

use clap::ValueEnum;
use serde_json::{Value, json};
use tdlab_core::{Diagnostic, Note, Palette, Sources, Span};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// As `FILE:LINE:COL: error: ...`
    Text,
    /// As one array of objects
    Json,
}

/// `1 def`, `2 defs`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// There is nowhere to report a failure to write to standard error.
pub fn to_stderr(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// Prints diagnostics to standard error, in colour if that is a terminal.
pub fn print(diagnostics: &[Diagnostic], sources: &Sources) {
    let is_plain = anstream::AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never;
    let palette = if is_plain { Palette::Plain } else { Palette::Ansi };
    diagnostics.iter().for_each(|diagnostic| to_stderr(&diagnostic.render(sources, palette)));
}

/// Diagnostics as a JSON array, with a final newline.
pub fn to_json(diagnostics: &[Diagnostic], sources: &Sources) -> String {
    let placed = |mut object: Value, span: Span| {
        let (start, end) = (sources.saved_position(span), sources.saved_position(span.after()));
        object["file"] = sources.path(span.source).into();
        for (key, number) in
            [("line", start.line), ("column", start.column), ("endLine", end.line), ("endColumn", end.column)]
        {
            object[key] = number.into();
        }
        object
    };
    let notes = |notes: &[Note]| {
        notes.iter().map(|note| placed(json!({ "message": note.message }), note.span)).collect::<Value>()
    };
    let objects = diagnostics.iter().map(|diagnostic| {
        let Diagnostic { code, severity, message, record, records, help, .. } = diagnostic;
        let mut object = placed(
            json!({ "code": code, "severity": severity.name(), "message": message, "record": record }),
            diagnostic.span,
        );
        object["records"] = records.as_slice().into();
        object["help"] = help.as_deref().into();
        object["fix"] = diagnostic
            .fix
            .as_ref()
            .map(|fix| {
                let also: Value = fix.also.iter().map(|&span| placed(json!({}), span)).collect();
                placed(
                    json!({ "title": fix.label(), "replacement": fix.replacement, "also": also }),
                    fix.span,
                )
            })
            .into();
        (object["notes"], object["trace"]) = (notes(&diagnostic.notes), notes(&diagnostic.trace));
        object
    });
    format!("{:#}\n", objects.collect::<Value>())
}

/// Keeps a value on its line, and an input from sending commands to the terminal.
pub fn printable(text: &str) -> String {
    let escaped = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    if text.contains(char::is_control) { text.chars().map(escaped).collect() } else { text.into() }
}
