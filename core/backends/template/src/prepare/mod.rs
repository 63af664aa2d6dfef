//! Turns a template as it was written into the text that minijinja runs, and leads places back.
//!
//! minijinja has no hook for its operators, so ours are written into the text, as filters on their operands.

mod guards;
mod tokens;

use std::ops::Range;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Error, machinery};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::order;
use tdlab_backend::source::{SourceId, Sources, Span};

pub(crate) use guards::{AT, Guard};

use crate::codes;
use crate::{limits, paths};

/// Puts `text` in the place of some bytes of the template.
struct Edit {
    range: Range<usize>,
    text: String,
}

/// Bytes of the template that are in the prepared text too.
struct Copied {
    prepared: usize,
    written: Range<usize>,
}

/// Why a template cannot be run.
struct Flaw {
    code: &'static str,
    range: Range<usize>,
    message: String,
}

pub(crate) struct Prepared {
    pub source: SourceId,
    pub text: String,
    copies: Vec<Copied>,
}

pub(crate) fn syntax() -> SyntaxConfig {
    SyntaxConfig::builder().keep_trailing_newline(true).build().unwrap_or_default()
}

/// The paths of the templates that this one includes, imports or extends, even while it has a mistake.
pub fn parts_of(sources: &Sources, template: SourceId) -> Vec<String> {
    let text = str::from_utf8(sources.text(template)).ok().filter(|text| text.len() <= limits::TEMPLATE_SIZE);
    let names = tokens::names_of_parts(text.unwrap_or_default());
    names
        .iter()
        .filter(|name| paths::is_part_name(name))
        .map(|name| paths::beside(sources.path(template), name))
        .collect()
}

impl Flaw {
    fn of_syntax(error: &Error, text: &str) -> Self {
        let message = error.detail().map_or_else(|| error.kind().to_string(), String::from);
        if message.contains("recursion") {
            let message = "the brackets or blocks here are nested too deeply".into();
            return Self { code: codes::LIMIT, range: range_of(error, text), message };
        }
        Self { code: codes::SYNTAX, range: range_of(error, text), message }
    }
}

/// Where an error is in the text that gave it. Some know only their line.
pub(crate) fn range_of(error: &Error, text: &str) -> Range<usize> {
    error.range().filter(|range| text.get(range.clone()).is_some()).unwrap_or_else(|| {
        let mut lines = text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(error.line().unwrap_or(1) - 1).map(str::len).sum();
        let line = lines.next().unwrap_or_default().trim_end();
        start + line.len() - line.trim_start().len()..start + line.len()
    })
}

/// Every offset stays as it was.
fn with_bare_returns_as_newlines(text: &str) -> String {
    text.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}

impl Prepared {
    pub fn new(sources: &Sources, source: SourceId) -> Result<Self, Box<Diagnostic>> {
        Self::of_bytes(source, sources.path(source), sources.text(source)).map_err(|flaw| {
            let span = Span { source, start: flaw.range.start as u32, end: flaw.range.end as u32 };
            Diagnostic::error(flaw.code, span, flaw.message).into()
        })
    }

    fn of_bytes(source: SourceId, path: &str, bytes: &[u8]) -> Result<Self, Flaw> {
        if bytes.len() > limits::TEMPLATE_SIZE {
            let message = format!("a template may have at most {} MiB", limits::TEMPLATE_SIZE >> 20);
            return Err(Flaw { code: codes::LIMIT, range: 0..0, message });
        }
        let written = str::from_utf8(bytes).map_err(|error| Flaw {
            code: codes::SYNTAX,
            range: error.valid_up_to()..error.valid_up_to() + 1,
            message: "this byte is not UTF-8; save the template as UTF-8".into(),
        })?;
        let written = &with_bare_returns_as_newlines(written);
        let mut edits = tokens::edits(written)?;
        let tree =
            machinery::parse(written, path, syntax()).map_err(|error| Flaw::of_syntax(&error, written))?;
        guards::add(&tree, written, source, &mut edits)?;

        order::sort_by_key(&mut edits, |edit| (edit.range.start, edit.range.end));
        edits.push(Edit { range: written.len()..written.len(), text: String::new() });
        let (mut text, mut copies, mut done) = (String::new(), Vec::new(), 0);
        for edit in edits {
            if edit.range.start > done {
                copies.push(Copied { prepared: text.len(), written: done..edit.range.start });
                text += written.get(done..edit.range.start).unwrap_or_default();
            }
            text += &edit.text;
            done = done.max(edit.range.end);
        }
        Ok(Self { source, text, copies })
    }

    /// Where a byte of the prepared text was written. One that was put in stands for the next that was not.
    pub fn written_at(&self, offset: usize) -> u32 {
        let index = self.copies.partition_point(|copy| copy.prepared <= offset);
        let Some(copy) = index.checked_sub(1).map(|index| &self.copies[index]) else { return 0 };
        copy.written.end.min(copy.written.start + offset - copy.prepared) as u32
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let start = self.written_at(range.start);
        let last = range.end.checked_sub(1).filter(|_| !range.is_empty());
        let end = last.map_or(start, |last| self.written_at(range.end).min(self.written_at(last) + 1));
        Span { source: self.source, start, end }
    }
}
