//! One mistake gives one error, however many records it reaches and whatever follows from it.
//!
//! A repeat is only logged, so that a checkpoint can take it back. It joins its first error once evaluation is done.

use crate::Evaluator;
use tdlab_base::diagnostic::{Diagnostic, Note, Unknown, has_too_many_errors};
use tdlab_base::order::sorted;
use tdlab_base::source::{Sources, Span};
use tdlab_syntax::unclosed_block;

/// How many further places of one mistake are shown.
const MOST_NOTES: usize = 3;
/// The bytes that a repeat is reckoned to take, apart from its texts.
const REPEAT_MEMORY: usize = 80;
/// The most further places that one fix changes.
const MOST_PLACES: usize = 1_000;

/// An error that has been reported.
struct First {
    code: &'static str,
    span: Span,
    /// The text that is at fault, which need not be where the error shows.
    cause: Span,
    unknown: Option<Box<Unknown>>,
}

struct Repeat {
    /// Its position among the firsts.
    first: usize,
    span: Span,
    record: Option<String>,
    message: String,
    /// The place in the statement that met it.
    statement: Span,
}

#[derive(Default)]
pub(crate) struct Repeats {
    firsts: Vec<First>,
    log: Vec<Repeat>,
}

/// The lengths of the firsts and of the log.
pub(crate) type RepeatsMark = (u32, u32);

impl Repeats {
    pub fn mark(&self) -> RepeatsMark {
        (self.firsts.len() as u32, self.log.len() as u32)
    }

    pub fn truncate(&mut self, (firsts, log): RepeatsMark) {
        self.firsts.truncate(firsts as usize);
        self.log.truncate(log as usize);
    }

    /// Whether an error has said that this name is unknown.
    pub fn has_missed(&self, name: &str) -> bool {
        self.firsts.iter().any(|first| first.unknown.as_ref().is_some_and(|it| it.name == name))
    }
}

impl Evaluator {
    /// Reports an error, unless the same text or the same unknown name has given its like.
    pub(crate) fn emit_once(&mut self, error: Diagnostic, cause: Span) {
        let Diagnostic { code, span, .. } = error;
        let is_same = |first: &First| {
            first.code == code
                && (first.cause == cause || first.unknown.is_some() && first.unknown == error.unknown)
        };
        // Errors of limits are slow to meet, so each must count towards the end of evaluation.
        let Some(first) = self.repeats.firsts.iter().position(is_same).filter(|_| code != "limit") else {
            if code != "limit" {
                self.repeats.firsts.push(First { code, span, cause, unknown: error.unknown.clone() });
            }
            return self.emit(error);
        };
        let statement = error.trace.last().map_or(span, |note| note.span);
        let Diagnostic { record, message, .. } = error;
        self.counters.held_memory += REPEAT_MEMORY + message.len() + record.as_ref().map_or(0, String::len);
        self.repeats.log.push(Repeat { first, span, record, message, statement });
    }

    /// The diagnostics of a finished evaluation as they are to be shown; none if they have no error.
    pub fn settled_diagnostics(&self) -> Option<Vec<Diagnostic>> {
        if !self.is_done || !self.diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        let mut shown = self.diagnostics.clone();
        for (position, first) in self.repeats.firsts.iter().enumerate() {
            if let Some(error) = shown.iter_mut().find(|it| (it.code, it.span) == (first.code, first.span)) {
                let repeats: Vec<_> = self.repeats.log.iter().filter(|it| it.first == position).collect();
                note_places(error, &repeats);
                extend_fix(error, &repeats, &self.sources);
                count_records(error, &repeats);
            }
        }
        fold_into_unclosed(&mut shown);
        Some(shown)
    }
}

/// Notes the repeats that say something new: at another place, in other words, or of a def's own arguments.
fn note_places(error: &mut Diagnostic, repeats: &[&Repeat]) {
    let wording = |message: &str, record: &Option<String>| match record {
        Some(record) => message.replace(&format!("`{record}`"), ""),
        None => message.into(),
    };
    let (known, own) = (error.notes.len(), wording(&error.message, &error.record));
    for repeat in repeats {
        let span = if repeat.span == error.span { repeat.statement } else { repeat.span };
        if error.notes.len() == known + MOST_NOTES {
            return;
        }
        if span == error.span || error.notes.iter().chain(&error.trace).any(|note| note.span == span) {
            continue;
        }
        if repeat.span != error.span && error.unknown.is_some() {
            error.notes.push(Note { span, message: "it is used here too".into() });
        } else if error.code == "assertion-failed" || wording(&repeat.message, &repeat.record) != own {
            error.notes.push(Note { span, message: format!("likewise here: {}", repeat.message) });
        }
    }
}

/// A name that is misspelt alike in several places is mended in all of them, or in none.
fn extend_fix(error: &mut Diagnostic, repeats: &[&Repeat], sources: &Sources) {
    let Some(fix) = error.fix.take() else { return };
    let uses = repeats.iter().map(|it| it.span).filter(|&it| it != error.span);
    let mut uses = sorted(uses, |left, right| left.start.cmp(&right.start));
    uses.dedup();
    if uses.len() <= MOST_PLACES && uses.iter().all(|&span| sources.slice(span) == sources.slice(fix.span)) {
        error.fix = fix.also_at(uses);
    }
}

fn count_records(error: &mut Diagnostic, repeats: &[&Repeat]) {
    let others = repeats.iter().filter_map(|repeat| repeat.record.as_ref());
    let mut records: Vec<_> = error.record.iter().chain(others).cloned().collect();
    records.dedup();
    if records.len() > 1 && error.record.is_some() {
        error.message += &format!(" (this reaches {} records)", records.len());
        error.records = records;
    }
}

/// A block that lacks its `}` takes in the rest of the file, whose errors then prove nothing.
fn fold_into_unclosed(diagnostics: &mut Vec<Diagnostic>) {
    let Some(brace) = diagnostics.iter().find_map(unclosed_block) else { return };
    let is_inside = |span: Span| span.source == brace.source && span.start > brace.start;
    let may_follow = |error: &Diagnostic| {
        let is_of_text = matches!(error.code, "syntax" | "unterminated" | "smart-quotes" | "missing-file")
            || error.code.starts_with("bad-");
        let places = || error.trace.iter().map(|note| note.span).chain([error.span]);
        error.is_error() && !is_of_text && places().any(is_inside)
    };
    if has_too_many_errors(diagnostics) {
        diagnostics.pop_if(|last| last.code == "limit");
    }
    let mut notes = Vec::new();
    for error in diagnostics.iter().filter(|it| may_follow(it)).take(MOST_NOTES) {
        notes.push(Note { span: error.span, message: format!("this may follow from it: {}", error.message) });
        notes.extend(error.notes.iter().filter(|note| note.message == crate::fault::SEEN_BY_LLVM).cloned());
    }
    diagnostics.retain(|it| !may_follow(it));
    if let Some(error) = diagnostics.iter_mut().find(|it| unclosed_block(it).is_some()) {
        error.notes.extend(notes);
    }
}
