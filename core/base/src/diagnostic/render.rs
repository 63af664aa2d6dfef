//! Lays a diagnostic out for a terminal, in the form that LLVM's tools use and editors parse.

use std::fmt::Write;

use super::{Diagnostic, Severity};
use crate::source::{Position, Sources, Span};

/// Bytes of a long line that are quoted on each side of the place.
const CONTEXT: u32 = 120;
/// The records of one finding that are listed.
const MOST_RECORDS: usize = 60;

/// Whether rendered text holds ANSI colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    /// No colours.
    Plain,
    /// ANSI escape sequences.
    Ansi,
}

impl Palette {
    fn paint(self, style: &str, text: &str) -> String {
        match self {
            Self::Plain => text.into(),
            Self::Ansi => format!("\x1b[{style}m{text}\x1b[0m"),
        }
    }
}

impl Diagnostic {
    /// `FILE:LINE:COL: error: message [code]` with the source line, then the notes and the trace.
    pub fn render(&self, sources: &Sources, palette: Palette) -> String {
        let mut page = Page { text: String::new(), sources, palette };
        // `dump` prints as it does in LLVM, where scripts read it.
        let code = if self.severity == Severity::Note { String::new() } else { format!(" [{}]", self.code) };
        page.heading(self.severity, self.span, &format!("{}{code}", self.message));
        page.quote(self.span);
        if self.records.len() > 1 {
            let mut list = self.records[..self.records.len().min(MOST_RECORDS)].join(", ");
            if self.records.len() > MOST_RECORDS {
                let _ = write!(list, " and {} more", self.records.len() - MOST_RECORDS);
            }
            let _ = writeln!(page.text, "{} {}", palette.paint("1", "records:"), printable(&list));
        }
        if let Some(help) = &self.help {
            let _ = writeln!(page.text, "{} {}", palette.paint("1;32", "help:"), printable(help));
        }
        for note in &self.notes {
            page.heading(Severity::Note, note.span, &note.message);
            page.quote(note.span);
        }
        for step in &self.trace {
            page.heading(Severity::Note, step.span, &step.message);
        }
        page.text
    }
}

struct Page<'a> {
    text: String,
    sources: &'a Sources,
    palette: Palette,
}

impl Page<'_> {
    fn heading(&mut self, severity: Severity, span: Span, message: &str) {
        let Position { line, column } = self.sources.position(span);
        let place = format!("{}:{line}:{column}:", printable(self.sources.path(span.source)));
        let colour = match severity {
            Severity::Error => "1;31",
            Severity::Warning => "1;35",
            Severity::Note | Severity::Hint => "1;36",
        };
        let label = self.palette.paint(colour, &format!("{}:", severity.name()));
        let _ = writeln!(self.text, "{} {label} {}", self.palette.paint("1", &place), printable(message));
    }

    fn quote(&mut self, span: Span) {
        let line = self.sources.line(span);
        let start = line.start.max(span.start.saturating_sub(CONTEXT));
        let end = line.end.min(span.start + CONTEXT);
        let part = |start: u32, end: u32| {
            printable(&String::from_utf8_lossy(self.sources.slice(Span { start, end, ..span })))
        };
        let indent: String =
            part(start, span.start).chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
        let width = part(span.start, span.end.min(end)).chars().count();
        let marks = self.palette.paint("1;32", &format!("^{}", "~".repeat(width.saturating_sub(1))));
        let _ = writeln!(self.text, "{}\n{indent}{marks}", part(start, end));
    }
}

/// Replaces control characters, so that an input cannot send commands to the terminal.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && !matches!(c, '\t' | '\n') { '\u{FFFD}' } else { c }).collect()
}
