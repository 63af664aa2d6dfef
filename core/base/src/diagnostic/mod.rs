//! The one type for everything that core has to say about an input.

mod flags;
mod merge;
mod problem;
mod render;
mod suggest;

pub use flags::without_flags;
pub use merge::merge_equal;
pub use render::Palette;
pub use suggest::{Dictionary, closest};

use serde::Serialize;
use ts_rs::TS;

use crate::limits;
use crate::options::Language;
use crate::source::{Place, Sources, Span, revision_of};

/// The explanations of the evaluator's codes, each under a heading of its name.
pub const CODES: &str = include_str!("codes.md");

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Perhaps a mistake, but often meant.
    #[serde(rename = "note")]
    #[ts(skip)]
    Hint,
    /// Information, such as the output of `dump`.
    Note,
    /// Probably a mistake, but one that LLVM builds.
    Warning,
    /// A mistake that LLVM's own tools refuse or abort on.
    Error,
}

impl Severity {
    /// `error`, `warning`, `note` or `hint`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// A further place that bears on a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "Remark")]
pub struct Note {
    /// The place.
    #[serde(rename = "place")]
    pub span: Span,
    /// What it has to do with the diagnostic.
    pub message: String,
}

/// An edit that mends a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Fix {
    /// What the edit does. Show [`label`](Self::label), which adds whom else it concerns.
    pub title: String,
    /// The text to replace; empty to insert.
    #[serde(rename = "place")]
    #[ts(as = "Place")]
    pub span: Span,
    /// The text to put there.
    #[serde(rename = "text")]
    pub replacement: String,
    /// Later places in the same file, in order, that get the same text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Place>>", optional)]
    pub also: Vec<Span>,
    /// The [`Sources::revision`] of the text that it was made for. The project fills it in.
    pub revision: u32,
    /// How many other records are made from the same text, as in a class, a multiclass or a loop. If
    /// any are, the fix is never the default choice. The project fills it in.
    pub shared: usize,
}

impl Fix {
    /// An edit that puts `replacement` in the place of `span`.
    pub fn new(title: impl Into<String>, span: Span, replacement: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            span,
            replacement: replacement.into(),
            also: Vec::new(),
            revision: 0,
            shared: 0,
        }
    }

    /// The same edit at further places too; none unless those follow it in its file, in order.
    pub fn also_at(mut self, also: Vec<Span>) -> Option<Self> {
        if !also.is_empty() {
            self.title += &format!(" in {} places", also.len() + 1);
        }
        self.also = also;
        let follows = |(first, next): (Span, &Span)| first.source == next.source && first.end <= next.start;
        let is_in_order = self.spans().zip(&self.also).all(follows);
        is_in_order.then_some(self)
    }

    /// What it does and to how many other records, as the label of a button.
    pub fn label(&self) -> String {
        match self.shared {
            0 => self.title.clone(),
            others => format!("{} (also changes {})", self.title, count(others, "other record")),
        }
    }

    /// The mended text of its file; none if `text` is not the one that it was made for.
    pub fn apply(&self, text: &[u8]) -> Option<Vec<u8>> {
        let (mut mended, mut done) = (Vec::new(), 0);
        for span in self.spans() {
            mended.extend(text.get(done..span.start as usize)?.iter().chain(self.replacement.as_bytes()));
            done = span.end as usize;
        }
        mended.extend(text.get(done..)?);
        (revision_of(text) == self.revision).then_some(mended)
    }

    /// All the places that it changes, in order.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        [self.span].into_iter().chain(self.also.iter().copied())
    }
}

/// The sorts of name that do not hide one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    /// Of classes and `deftype`s.
    Class,
    Multiclass,
    /// Of defs, global variables and defsets.
    Value,
    /// Of the operands of the instruction that a finding is about.
    Operand,
}

/// A name that means nothing where it is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown {
    pub namespace: Namespace,
    pub name: String,
}

/// An error, warning or note, with its place.
#[derive(Clone, Debug, PartialEq, Eq, TS)]
#[non_exhaustive]
#[ts(as = "problem::Problem", rename = "Problem")]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A stable name for its kind, which `tdlab explain` describes.
    pub code: &'static str,
    /// What is wrong, on one line.
    pub message: String,
    /// Where.
    pub span: Span,
    /// The record concerned.
    pub record: Option<String>,
    /// All the records concerned, where one finding stands for many. `record` is then the first.
    pub records: Vec<String>,
    /// Other places that bear on it.
    pub notes: Vec<Note>,
    /// The classes, `defm`s, loops and includes that led here, innermost first.
    pub trace: Vec<Note>,
    /// What to try.
    pub help: Option<String>,
    /// An edit that mends it.
    pub fix: Option<Fix>,
    /// The oldest language that accepts the text, if it is the choice of language that is wrong.
    pub language: Option<Language>,
    #[doc(hidden)]
    pub unknown: Option<Box<Unknown>>,
}

impl Diagnostic {
    /// A diagnostic with nothing attached.
    pub fn new(severity: Severity, code: &'static str, span: Span, message: impl Into<String>) -> Self {
        let (message, (records, notes, trace)) = (message.into(), Default::default());
        Self {
            severity,
            code,
            message,
            span,
            record: None,
            records,
            notes,
            trace,
            help: None,
            fix: None,
            language: None,
            unknown: None,
        }
    }

    /// An error with nothing attached.
    pub fn error(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, span, message)
    }

    /// A warning with nothing attached.
    pub fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, span, message)
    }

    /// Names the record concerned.
    pub fn with_record(mut self, name: impl Into<String>) -> Self {
        self.record = Some(name.into());
        self
    }

    /// Adds a further place.
    pub fn with_note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.notes.push(Note { span, message: message.into() });
        self
    }

    /// Says what to try.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers an edit.
    pub fn with_fix(mut self, title: impl Into<String>, span: Span, replacement: impl Into<String>) -> Self {
        self.fix = Some(Fix::new(title, span, replacement));
        self
    }

    /// Says which name it misses.
    #[doc(hidden)]
    pub fn for_want_of(mut self, namespace: Namespace, name: impl Into<String>) -> Self {
        self.unknown = Some(Box::new(Unknown { namespace, name: name.into() }));
        self
    }

    /// Whether it stops output from being produced.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Proposes `name` in place of the text at `span`.
    pub fn with_suggestion(mut self, span: Span, name: Option<String>) -> Self {
        let Some(name) = name else { return self };
        self.message += &format!("; did you mean `{name}`?");
        self.with_fix(format!("Change to `{name}`"), span, name)
    }

    /// Whether [`with_suggestion`](Self::with_suggestion) has proposed a name.
    #[doc(hidden)]
    pub fn has_suggestion(&self) -> bool {
        self.message.contains("; did you mean `")
    }

    /// Takes back what [`with_suggestion`](Self::with_suggestion) proposed.
    #[doc(hidden)]
    pub fn take_suggestion(&mut self) -> Option<String> {
        self.fix = None;
        let (before, rest) = self.message.split_once("; did you mean `")?;
        let (name, after) = rest.split_once("`?")?;
        let name = name.to_owned();
        self.message = format!("{before}{after}");
        Some(name)
    }

    /// Ends the trace with the `include` directives that led to `span`.
    pub fn trace_includes(&mut self, mut span: Span, sources: &Sources) {
        while let Some(directive) = sources.included_at(span.source) {
            let message = format!("`{}` is included here", sources.path(span.source));
            self.trace.push(Note { span: directive, message });
            span = directive;
        }
    }
}

/// Whether there are so many errors that more would not be read.
pub fn has_too_many_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.last().is_some_and(Diagnostic::is_error)
        && diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count() >= limits::ERRORS
}

pub fn too_many_errors(span: Span) -> Diagnostic {
    Diagnostic::error("limit", span, format!("evaluation stops here, after {} errors", limits::ERRORS))
}

/// The error for `syntax` that came with LLVM 23.
pub fn needs_llvm_23(span: Span, syntax: &str) -> Diagnostic {
    with_llvm_23(Diagnostic::error("needs-trunk", span, format!("`{syntax}` came with LLVM 23")))
}

/// Says that the text is right as it is in the language of LLVM 23.
pub fn with_llvm_23(error: Diagnostic) -> Diagnostic {
    let error = error.with_help("to keep it, set the language to LLVM 23 (`--language 23`)");
    Diagnostic { language: Some(Language::Llvm23), ..error }
}

/// Cuts text that is too long for a message.
pub fn abridge(text: &str) -> String {
    const LONGEST: usize = 160;
    cut(text, LONGEST)
}

/// The start of `text`, with an ellipsis if it has more than `longest` characters.
pub fn cut(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// `1 bit`, `2 bits`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
