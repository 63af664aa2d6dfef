//! A mistake in a format, in offsets of its string until it is given a place in the source.

use std::ops::Range;

use tdlab_backend::diagnostic::{Diagnostic, Severity, closest};
use tdlab_backend::records::Def;

use super::FIELD;
use crate::ods::report::{Piece, Report, Step};

/// The outcome of a rule that stops at the first flaw.
pub type Ruled<T = ()> = Result<T, Box<Flaw>>;

pub struct Flaw {
    severity: Severity,
    code: &'static str,
    range: Range<usize>,
    message: String,
    help: Option<String>,
    notes: Vec<(Piece, String)>,
    /// Shown only if it is on another line than the flaw.
    far_note: Option<(Range<usize>, &'static str)>,
    edit: Option<(String, Range<usize>, String)>,
}

fn bytes(range: &Range<usize>) -> Piece {
    Piece::field(FIELD).then(Step::Bytes(range.clone()))
}

impl Flaw {
    pub fn error(code: &'static str, range: &Range<usize>, message: impl Into<String>) -> Box<Self> {
        let (range, message) = (range.clone(), message.into());
        Box::new(Self {
            severity: Severity::Error,
            code,
            range,
            message,
            help: None,
            notes: Vec::new(),
            far_note: None,
            edit: None,
        })
    }

    pub fn warning(code: &'static str, range: &Range<usize>, message: String) -> Box<Self> {
        let mut flaw = Self::error(code, range, message);
        flaw.severity = Severity::Warning;
        flaw
    }

    pub fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }

    /// Points at another part of the format too.
    pub fn also(self: Box<Self>, range: &Range<usize>, message: impl Into<String>) -> Box<Self> {
        self.note(&bytes(range), message)
    }

    pub fn also_if_far(mut self: Box<Self>, range: &Range<usize>, message: &'static str) -> Box<Self> {
        self.far_note = Some((range.clone(), message));
        self
    }

    pub fn note(mut self: Box<Self>, piece: &Piece, message: impl Into<String>) -> Box<Self> {
        self.notes.push((piece.clone(), message.into()));
        self
    }

    pub fn replace(mut self: Box<Self>, title: String, range: Range<usize>, text: String) -> Box<Self> {
        self.edit = Some((title, range, text));
        self
    }

    pub fn without_edit_if(mut self: Box<Self>, is_wrong: impl Fn(&Range<usize>, &str) -> bool) -> Box<Self> {
        self.edit.take_if(|(_, range, text)| is_wrong(range, text));
        self
    }

    pub fn insert(self: Box<Self>, what: &str, at: usize, text: String) -> Box<Self> {
        self.replace(format!("Add `{what}`"), at..at, text)
    }

    /// Proposes the nearest of some names, each after `prefix`, in the place of the flaw.
    pub fn suggest<'a>(
        mut self: Box<Self>,
        prefix: &str,
        wanted: &str,
        names: impl Iterator<Item = &'a str>,
    ) -> Box<Self> {
        let Some(meant) = closest(wanted.as_bytes(), names.map(str::as_bytes)) else { return self };
        let (meant, range) = (format!("{prefix}{meant}"), self.range.clone());
        self.message += &format!("; did you mean `{meant}`?");
        self.replace(format!("Change to `{meant}`"), range, meant)
    }

    pub fn place(self, def: Def<'_>, report: &Report<'_>) -> Diagnostic {
        let message = format!("in the format of `{}`: {}", def.name(), self.message);
        let mut finding =
            Diagnostic::new(self.severity, self.code, report.span(&bytes(&self.range)), message);
        finding.help = self.help;
        for (piece, message) in self.notes {
            finding = finding.with_note(report.span(&piece), message);
        }
        if let Some((range, message)) = self.far_note {
            let span = report.span(&bytes(&range));
            if !report.is_one_line(finding.span, span) {
                finding = finding.with_note(span, message);
            }
        }
        let Some((title, range, text)) = self.edit else { return finding };
        let mut finding = report.with_fix(finding, title, &bytes(&range), text);
        if self.code == "format-unknown-variable" {
            let format = def.text(FIELD).unwrap_or_default();
            finding.fix = finding.fix.and_then(|fix| {
                let also = later_uses(&format, &range).map(|range| report.exact_span(&bytes(&range)));
                fix.also_at(also.collect::<Option<_>>()?)
            });
        }
        finding
    }
}

/// The bytes of each later use of the variable at `first`.
fn later_uses<'a>(format: &'a str, first: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<'a> {
    let (variable, from) = (format.get(first.clone()).unwrap_or("$"), first.end);
    let uses = format.match_indices(variable).map(|(at, text)| at..at + text.len());
    let goes_on = |at| format[at..].starts_with(|next: char| next.is_ascii_alphanumeric() || next == '_');
    uses.filter(move |range| range.start >= from && !goes_on(range.end))
}
