//! Core's diagnostics, as the editor shows them.

use serde::{Deserialize, Serialize};
use tdlab_core::{Diagnostic, Note};
use tsify::Tsify;

use crate::Engine;
use crate::place::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A further place that bears on a problem.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Remark {
    pub message: String,
    pub place: Option<Place>,
}

/// An edit that mends a problem: `text` replaces `place`.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Fix {
    pub title: String,
    pub place: Place,
    pub text: String,
    /// How many other records it changes. If any, it is never the default choice.
    pub shared: usize,
}

/// An error, a warning or a note. In its texts, code stands between backticks.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Problem {
    pub severity: Severity,
    pub code: String,
    pub message: String,
    pub place: Option<Place>,
    /// The nearest place in the user's own files: `place`, or if that is in a library, what led there.
    pub cause: Option<Place>,
    pub record: Option<String>,
    /// The first of the records concerned, if there are several.
    pub records: Vec<String>,
    pub notes: Vec<Remark>,
    pub trace: Vec<Remark>,
    pub help: Option<String>,
    /// Only if it changes one of the user's own files.
    pub fix: Option<Fix>,
}

/// A `dump` can print megabytes, which would stall the page.
const LONGEST_MESSAGE: usize = 20_000;
const MOST_RECORDS: usize = 200;
const MOST_REMARKS: usize = 50;

impl Engine {
    pub(crate) fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let Diagnostic { span, notes, trace, .. } = diagnostic;
        let cut = |text: &str| crate::records::cut(text, LONGEST_MESSAGE);
        let remark = |note: &Note| Remark { message: cut(&note.message), place: self.place(note.span) };
        let mut spans = [*span].into_iter().chain(trace.iter().chain(notes).map(|note| note.span));
        let fix = diagnostic.fix.as_ref().filter(|fix| self.is_own(fix.span)).and_then(|fix| {
            Some(Fix {
                title: fix.label(),
                shared: fix.shared,
                place: self.place(fix.span)?,
                text: fix.replacement.clone(),
            })
        });
        Problem {
            severity: match diagnostic.severity {
                tdlab_core::Severity::Error => Severity::Error,
                tdlab_core::Severity::Warning => Severity::Warning,
                tdlab_core::Severity::Note | tdlab_core::Severity::Hint => Severity::Note,
            },
            code: diagnostic.code.into(),
            message: cut(&diagnostic.message),
            place: self.place(*span),
            cause: spans.find(|&span| self.is_own(span)).and_then(|span| self.place(span)),
            record: diagnostic.record.as_deref().map(cut),
            records: diagnostic.records.iter().take(MOST_RECORDS).map(|name| cut(name)).collect(),
            notes: notes.iter().take(MOST_REMARKS).map(remark).collect(),
            trace: trace.iter().take(MOST_REMARKS).map(remark).collect(),
            help: diagnostic.help.as_deref().map(cut),
            fix,
        }
    }
}
