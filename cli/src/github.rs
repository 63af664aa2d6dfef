//! Diagnostics as the workflow commands of GitHub Actions, which puts them on a pull request's lines.

use std::path::{Path, PathBuf};

use tdlab_core::{Diagnostic, Severity, Sources, Span};

use crate::paths::{checkout_of, normal, real, text};

/// A command is one line, so that no message can begin another.
fn escape_message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}

/// A line for each diagnostic. One in a header outside the repository stands at the place that led there.
pub fn annotations(diagnostics: &[Diagnostic], sources: &Sources) -> String {
    let here = real(&normal(Path::new("")));
    let top = checkout_of(&here).unwrap_or(&here);
    let in_repository = |span: Span| -> Option<PathBuf> {
        let path = real(&normal(Path::new(sources.path(span.source))));
        Some(path.strip_prefix(top).ok().filter(|_| path.is_file())?.into())
    };
    let line = |diagnostic: &Diagnostic| {
        let Diagnostic { severity, code, message, notes, trace, help, .. } = diagnostic;
        let mut spans = [diagnostic.span].into_iter().chain(trace.iter().chain(notes).map(|note| note.span));
        let mut properties = String::new();
        if let Some((span, path)) = spans.find_map(|span| Some((span, in_repository(span)?))) {
            let (start, end) = (sources.saved_position(span), sources.saved_position(span.after()));
            let file = escape_property(&text(&path).replace(std::path::MAIN_SEPARATOR, "/"));
            properties = format!("file={file},line={},endLine={},", start.line, end.line);
            // GitHub takes columns only within one line.
            if start.line == end.line {
                properties += &format!("col={},endColumn={},", start.column, end.column);
            }
        }
        let mut lines = vec![message.clone()];
        lines.extend(notes.iter().map(|note| {
            format!("{}:{}: {}", sources.path(note.span.source), sources.line_number(note.span), note.message)
        }));
        lines.extend(help.iter().map(|help| format!("help: {help}")));
        let command = match severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note | Severity::Hint => "notice",
        };
        format!("::{command} {properties}title={code}::{}\n", escape_message(&lines.join("\n")))
    };
    diagnostics.iter().map(line).collect()
}
