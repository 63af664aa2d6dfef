//! Something wrong with one intrinsic, before it has been given a place in the text.

use tdlab_backend::diagnostic::{Diagnostic, Note, Severity};
use tdlab_backend::point::Step;
use tdlab_backend::records::{Def, DefId};

/// The result of reading something that an intrinsic needs.
pub(super) type Read<T> = Result<T, Box<Mistake>>;

/// Mistakes that are [alike](Self::is_like) in the rows of one record are reported as one.
#[derive(Clone)]
pub(super) struct Mistake {
    pub severity: Severity,
    pub code: &'static str,
    pub problem: String,
    /// What the problem comes to for this row's parameter type.
    pub detail: Option<String>,
    /// What to underline in the record; the first that is found is taken.
    pub culprits: Vec<Culprit>,
    /// What the culprit was meant to be.
    pub suggestion: Option<String>,
    pub note: Option<Note>,
    pub help: Option<String>,
}

/// A piece of a record that is to blame.
#[derive(Clone, PartialEq)]
pub(super) enum Culprit {
    /// A use of this def.
    Def(DefId),
    /// The use of a `$name` in `codegen` that comes after so many that are right.
    Name { name: String, sound_uses: usize },
    /// The piece of `codegen` that this path leads to.
    Piece(Vec<Step<'static>>),
}

impl Mistake {
    pub fn error(code: &'static str, problem: impl Into<String>) -> Box<Self> {
        let (severity, problem) = (Severity::Error, problem.into());
        Box::new(Self {
            severity,
            code,
            problem,
            detail: None,
            culprits: Vec::new(),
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

    pub fn is_like(&self, other: &Self) -> bool {
        (self.code, &self.problem, &self.culprits) == (other.code, &other.problem, &other.culprits)
    }

    pub fn at(mut self: Box<Self>, def: Def<'_>) -> Box<Self> {
        self.culprits.push(Culprit::Def(def.id()));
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
