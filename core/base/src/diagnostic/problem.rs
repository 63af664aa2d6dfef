//! How a diagnostic is serialised: placed, and cut to what an editor can show.

use serde::{Serialize, Serializer};
use ts_rs::TS;

use super::{Diagnostic, Fix, Note, Severity, cut, without_flags};
use crate::options::Language;
use crate::places::{self, Places};
use crate::source::Span;

/// A `dump` can print megabytes, which would stall an editor.
const LONGEST_MESSAGE: usize = 20_000;
const MOST_RECORDS: usize = 200;
const MOST_NOTES: usize = 50;

#[derive(Serialize, TS)]
pub(super) struct Problem {
    severity: Severity,
    /// A stable name for its kind, such as `unknown-field`.
    code: &'static str,
    /// Code stands between backticks, here and in the other texts.
    message: String,
    place: Span,
    /// The nearest place in the user's own files: `place`, or if that is in a library, what led there.
    cause: Option<Span>,
    /// The record concerned.
    record: Option<String>,
    /// The first of the records concerned, if there are several.
    records: Vec<String>,
    /// Other places that bear on it.
    notes: Vec<Note>,
    /// The parents, `defm`s, loops and includes that led here, innermost first.
    trace: Vec<Note>,
    /// What to try.
    help: Option<String>,
    /// An edit that mends it, if that changes one of the user's own files.
    fix: Option<Fix>,
    /// A language to switch to, in which the text is right as it is.
    language: Option<Language>,
}

impl Problem {
    fn new(diagnostic: &Diagnostic, places: &dyn Places) -> Self {
        let Diagnostic { severity, code, message, span, record, records, notes, trace, help, fix, .. } =
            diagnostic;
        let text = |text: &String| cut(text, LONGEST_MESSAGE);
        let first = |notes: &[Note]| {
            let notes = notes.iter().take(MOST_NOTES);
            notes.map(|note| Note { span: note.span, message: text(&note.message) }).collect()
        };
        let labelled = |fix: &Fix| Fix { title: fix.label(), ..fix.clone() };
        let mut spans = [*span].into_iter().chain(trace.iter().chain(notes).map(|note| note.span));
        Self {
            severity: *severity,
            code,
            message: text(message),
            place: *span,
            cause: spans.find(|&span| places.is_own(span)),
            record: record.as_ref().map(text),
            records: records.iter().take(MOST_RECORDS).map(text).collect(),
            notes: first(notes),
            trace: first(trace),
            help: help.as_ref().map(|help| text(&without_flags(help))),
            fix: fix.as_ref().filter(|fix| places.is_own(fix.span)).map(labelled),
            language: diagnostic.language,
        }
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        places::current(|places| Problem::new(self, places))?.serialize(serializer)
    }
}
