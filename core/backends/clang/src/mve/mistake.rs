//! Something wrong with one intrinsic, before it has been given a place in the text.

use tdlab_backend::diagnostic::{Diagnostic, Note, Severity};

/// The result of reading something that an intrinsic needs.
pub(super) type Read<T> = Result<T, Box<Mistake>>;

/// Equal mistakes in the rows of one record are reported as one.
#[derive(Clone, PartialEq)]
pub(super) struct Mistake {
    pub severity: Severity,
    pub code: &'static str,
    pub problem: String,
    /// Words to underline in the record's text; the first that is found is taken.
    pub words: Vec<String>,
    /// Uses of the word that come first and are right.
    pub sound_uses: usize,
    /// What the word was meant to be.
    pub suggestion: Option<String>,
    pub note: Option<Note>,
    pub help: Option<String>,
}

impl Mistake {
    pub fn error(code: &'static str, problem: impl Into<String>) -> Box<Self> {
        let (severity, problem) = (Severity::Error, problem.into());
        Box::new(Self {
            severity,
            code,
            problem,
            words: Vec::new(),
            sound_uses: 0,
            suggestion: None,
            note: None,
            help: None,
        })
    }

    pub fn warning(code: &'static str, problem: String) -> Box<Self> {
        let mut mistake = Self::error(code, problem);
        mistake.severity = Severity::Warning;
        mistake
    }

    pub fn at(mut self: Box<Self>, word: String) -> Box<Self> {
        self.words.push(word);
        self
    }

    pub fn with_note(mut self: Box<Self>, note: Note) -> Box<Self> {
        self.note = Some(note);
        self
    }

    pub fn with_help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }
}

/// A field of the wrong shape, perhaps in a record that the intrinsic only refers to.
impl From<Diagnostic> for Box<Mistake> {
    fn from(error: Diagnostic) -> Self {
        let note = Note { span: error.span, message: "that record is defined here".into() };
        Mistake::error(error.code, error.message).with_note(note)
    }
}
