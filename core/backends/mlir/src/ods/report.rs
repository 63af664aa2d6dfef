//! Gathers the findings about one record, each on the piece of it that is wrong.

use tdlab_backend::Input;
use tdlab_backend::diagnostic::{Diagnostic, Note};
pub use tdlab_backend::point::Step;
use tdlab_backend::point::{self, Place};
use tdlab_backend::records::Def;
use tdlab_backend::source::Span;

/// A check that stops at its first error.
pub type Checked<T = ()> = Result<T, Diagnostic>;

/// A part of a field's value.
#[derive(Clone, Debug)]
pub struct Piece {
    field: &'static str,
    path: Vec<Step<'static>>,
}

impl Piece {
    pub fn field(field: &'static str) -> Self {
        Self { field, path: Vec::new() }
    }

    pub fn then(&self, step: Step<'static>) -> Self {
        Self { field: self.field, path: self.path.iter().cloned().chain([step]).collect() }
    }
}

pub struct Report<'a> {
    input: Input<'a>,
    def: Def<'a>,
    findings: Vec<Diagnostic>,
}

impl<'a> Report<'a> {
    pub fn new(input: Input<'a>, def: Def<'a>) -> Self {
        Self { input, def, findings: Vec::new() }
    }

    fn place(&self, piece: &Piece) -> Option<Place> {
        point::field(self.input.sources, self.def, piece.field, &piece.path)
    }

    /// What to underline for a piece. One that is written in MLIR's own files is blamed on the def.
    pub fn span(&self, piece: &Piece) -> Span {
        let Some(place) = self.place(piece) else { return self.def.span() };
        // Even in another file, a format is best shown where it is written.
        let is_text = place.is_exact && matches!(piece.path.last(), Some(Step::Bytes(_)));
        let near = if is_text { Some(place.span) } else { place.near(self.input.sources, self.def) };
        near.unwrap_or(self.def.span())
    }

    /// Where a piece is written, if an edit there changes just that piece.
    pub fn exact_span(&self, piece: &Piece) -> Option<Span> {
        self.place(piece).filter(|place| place.is_exact).map(|place| place.span)
    }

    /// Whether two spans start on the same line.
    pub fn is_one_line(&self, one: Span, other: Span) -> bool {
        let line = |span: Span| (span.source, self.input.sources.line_number(span));
        line(one) == line(other)
    }

    pub fn error(&self, code: &'static str, piece: &Piece, message: String) -> Diagnostic {
        Diagnostic::error(code, self.span(piece), message)
    }

    /// Offers to put `text` in the place of a piece, where that is written out.
    pub fn with_fix(&self, finding: Diagnostic, title: String, piece: &Piece, text: String) -> Diagnostic {
        match self.exact_span(piece) {
            Some(span) => finding.with_fix(title, span, text),
            None => finding,
        }
    }

    pub fn add(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }

    pub fn add_outcome(&mut self, outcome: Checked) {
        self.findings.extend(outcome.err());
    }

    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(Diagnostic::is_error)
    }

    /// The findings, each with its record and the way from there.
    pub fn finish(mut self, outcome: Checked) -> Vec<Diagnostic> {
        self.add_outcome(outcome);
        let def = self.def;
        for finding in &mut self.findings {
            finding.record.get_or_insert_with(|| def.name().into());
            if !point::is_in_statements(self.input.sources, def, finding.span) {
                let message = match def.is_anonymous() {
                    true => "it is a part of this def".into(),
                    false => format!("`{}` is defined here", def.name()),
                };
                finding.notes.push(Note { span: def.span(), message });
            }
            let made = def.defm_spans().into_iter();
            finding.trace.extend(made.map(|span| Note { span, message: "this `defm` makes it".into() }));
        }
        self.findings
    }
}
