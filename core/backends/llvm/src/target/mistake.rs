//! A finding that names pieces of records. It is placed in the text only when it is reported, since one slip in
//! a class can give thousands, and placing costs far more than finding.

use std::ops::Range;

use tdlab_backend::Input;
use tdlab_backend::diagnostic::{Diagnostic, Namespace, Note, Severity};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::limits;
use tdlab_backend::point::{self, Step};
use tdlab_backend::records::{Def, DefId};
use tdlab_backend::source::Span;

/// The most mistakes of one backend that are placed in the text.
const MOST_PLACED: usize = 2_000;

/// What a finding or a card points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spot {
    Def(DefId),
    Piece(DefId, &'static str, Vec<Step<'static>>),
    /// A whole field, whose name the records give.
    Named(DefId, String),
    Text(Span),
}

/// Whether a place is in a file that nobody would mend for the sake of one target.
fn is_in_library(input: Input<'_>, span: Span) -> bool {
    let path = input.sources.path(span.source);
    !input.is_own(span) || path.starts_with("tdlab/") || path.contains("llvm/Target/")
}

/// Whether `outer` holds `inner`, and starts on its line.
fn widens(outer: Span, inner: Span, input: Input<'_>) -> bool {
    let holds = outer.source == inner.source && outer.start <= inner.start && inner.end <= outer.end;
    holds
        && !input.sources.slice(Span { end: inner.start, ..outer }).iter().any(|byte| b"\r\n".contains(byte))
}

impl Spot {
    pub fn def(def: Def<'_>) -> Self {
        Self::Def(def.id())
    }

    pub fn field(def: Def<'_>, field: &'static str) -> Self {
        Self::Piece(def.id(), field, Vec::new())
    }

    pub fn element(def: Def<'_>, field: &'static str, place: usize) -> Self {
        Self::field(def, field).then(Step::Element(place))
    }

    pub fn operand(def: Def<'_>, field: &'static str, place: usize) -> Self {
        Self::field(def, field).then(Step::Operand(place))
    }

    pub fn bytes(def: Def<'_>, field: &'static str, range: Range<usize>) -> Self {
        Self::field(def, field).then(Step::Bytes(range))
    }

    /// A piece of this piece.
    pub fn then(mut self, step: Step<'static>) -> Self {
        if let Self::Piece(_, _, path) = &mut self {
            path.push(step);
        }
        self
    }

    /// Where it was written; for a default from a library, the def that took it.
    pub fn span(&self, input: Input<'_>) -> Span {
        self.place(input).span
    }

    fn place(&self, input: Input<'_>) -> point::Place {
        let inexact = |span| point::Place { span, is_exact: false, through: Vec::new() };
        let (def, field, path) = match self {
            Self::Text(span) => return inexact(*span),
            Self::Def(def) => return inexact(input.records.def_at(*def).span()),
            Self::Piece(def, field, path) => (input.records.def_at(*def), *field, &path[..]),
            Self::Named(def, field) => (input.records.def_at(*def), &**field, &[][..]),
        };
        match point::field(input.sources, def, field, path) {
            Some(place) if !is_in_library(input, place.span) || is_in_library(input, def.span()) => place,
            place => inexact(place.and_then(|it| it.near(input.sources, def)).unwrap_or(def.span())),
        }
    }
}

/// A finding about one def.
#[derive(Clone, Debug)]
pub struct Mistake(Box<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    severity: Severity,
    code: &'static str,
    def: DefId,
    spot: Spot,
    message: String,
    notes: Vec<(Spot, String)>,
    help: Option<String>,
    fix: Option<(Spot, String)>,
    missing_operand: Option<String>,
}

impl Mistake {
    pub fn error(code: &'static str, def: Def<'_>, spot: Spot, message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            severity: Severity::Error,
            code,
            def: def.id(),
            spot,
            message: message.into(),
            notes: Vec::new(),
            help: None,
            fix: None,
            missing_operand: None,
        }))
    }

    pub fn warning(code: &'static str, def: Def<'_>, spot: Spot, message: impl Into<String>) -> Self {
        Self::error(code, def, spot, message).demoted()
    }

    /// The error for a field that has no value, or one of the wrong kind.
    pub fn wrong_shape(def: Def<'_>, error: Diagnostic) -> Self {
        let mistake = Self::error(error.code, def, Spot::Text(error.span), error.message);
        error.notes.into_iter().fold(mistake, |all, note| all.with_note(Spot::Text(note.span), note.message))
    }

    /// The error for the first of some fields that a def has but leaves unset, or that lists a `?`.
    pub fn unset(def: Def<'_>, fields: &[&'static str]) -> Option<Self> {
        fields.iter().find_map(|&field| {
            let value = def.get(field)?;
            let spot = match value.as_list() {
                Some(mut elements) => Spot::element(def, field, elements.position(|it| it.is_unset())?),
                None => value.is_unset().then(|| Spot::field(def, field))?,
            };
            let message = format!("`{}` has a `?` in `{field}`, where LLVM needs a value", def.name());
            Some(Self::error("wrong-shape", def, spot, message))
        })
    }

    /// The same as a warning.
    pub fn demoted(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    pub fn with_note(mut self, spot: Spot, message: impl Into<String>) -> Self {
        self.0.notes.push((spot, message.into()));
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Says that it comes of the def's having no operand of this name.
    pub fn for_want_of(mut self, operand: &str) -> Self {
        self.0.missing_operand = Some(operand.into());
        self
    }

    /// Offers to replace a piece, should it turn out to be spelt out in the text.
    pub fn with_fix(mut self, spot: Spot, replacement: impl Into<String>) -> Self {
        self.0.fix = Some((spot, replacement.into()));
        self
    }

    /// Proposes other text for the piece that is wrong.
    pub fn with_suggestion(mut self, text: Option<String>) -> Self {
        let Some(text) = text else { return self };
        self.0.message += &format!("; did you mean `{text}`?");
        let spot = self.0.spot.clone();
        self.with_fix(spot, text)
    }

    pub fn report(&self, input: Input<'_>) -> Diagnostic {
        let Parts { severity, code, def, spot, message, notes, help, fix, missing_operand } = &*self.0;
        let (def, place) = (input.records.def_at(*def), spot.place(input));
        let mut found = Diagnostic::new(*severity, code, place.span, message).with_record(def.name());
        found.help.clone_from(help);
        if let Some(name) = missing_operand {
            found = found.for_want_of(Namespace::Operand, name);
        }
        // A note adds nothing if it is in a library, or just widens what is underlined on its line already.
        let mut add = |span: Span, message: String| {
            let mut shown = [found.span].into_iter().chain(found.notes.iter().map(|note| note.span));
            if !shown.any(|it| widens(span, it, input))
                && (!is_in_library(input, span) || is_in_library(input, found.span))
            {
                found.notes.push(Note { span, message });
            }
        };
        for (spot, message) in notes {
            add(spot.span(input), message.clone());
        }
        if !point::is_in_statements(input.sources, def, place.span) {
            add(place.entry(), "it is used here".into());
        }
        if !point::is_in_statements(input.sources, def, place.span) || !def.defm_spans().is_empty() {
            let name = if def.is_anonymous() { "the record".into() } else { format!("`{}`", def.name()) };
            add(def.span(), format!("{name} is defined here"));
            def.defm_spans().into_iter().for_each(|span| add(span, "by this `defm`".into()));
        }
        match fix.as_ref().map(|(spot, text)| (spot.place(input), text)) {
            Some((place, text)) if place.is_exact => {
                found.with_fix(format!("Change to `{text}`"), place.span, text)
            }
            _ => found,
        }
    }

    /// Reports them, errors first. Those that one piece of text gives are one finding.
    pub fn report_all(mistakes: &mut dyn Iterator<Item = &Self>, input: Input<'_>) -> Vec<Diagnostic> {
        let (errors, warnings): (Vec<_>, Vec<_>) = mistakes.partition(|it| it.is_error());
        let mut found: Vec<(Diagnostic, usize)> = Vec::new();
        let (mut places, mut seen) = (Map::default(), Set::default());
        for mistake in errors.into_iter().chain(warnings).take(MOST_PLACED) {
            let at = *places.entry((mistake.0.spot.span(input), mistake.0.code)).or_insert(found.len());
            match found.get_mut(at) {
                _ if !seen.insert((at, mistake.0.def)) => {}
                Some((_, times)) => *times += 1,
                None if at < limits::ERRORS => found.push((mistake.report(input), 1)),
                None => break,
            }
        }
        let counted = found.into_iter().map(|(finding, times)| match (finding.span, times) {
            (_, 1) => finding,
            (span, _) => finding.with_note(span, format!("this text gives that finding {times} times")),
        });
        counted.collect()
    }
}
