//! What a subject, such as SDNodes or MVE intrinsics, offers to a project.

use std::io;

use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::names::Symbol;
use tdlab_base::options::Options;
use tdlab_base::source::Sources;
use tdlab_base::source::Span;
use tdlab_eval::Evaluator;
use tdlab_records::{Records, Value, Variable};

/// What a subject reads.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The classes and defs.
    pub records: &'a Records,
    /// The text that they came from.
    pub sources: &'a Sources,
    /// The project's settings.
    pub options: &'a Options,
    evaluator: &'a Evaluator,
}

impl<'a> Input<'a> {
    /// All that has been evaluated so far.
    pub fn of(evaluator: &'a Evaluator) -> Self {
        Self {
            records: &evaluator.records,
            sources: &evaluator.sources,
            options: &evaluator.options,
            evaluator,
        }
    }

    /// Whether evaluation has reached the end of the root file.
    pub fn is_complete(self) -> bool {
        self.evaluator.is_done()
    }

    /// The global variables and defsets, in no order.
    pub fn globals(self) -> Vec<(Symbol, Value)> {
        self.evaluator.globals().collect()
    }

    /// Where each template argument of a multiclass that has a default is declared, by the two.
    pub fn multiclass_defaults(self) -> Vec<((Variable, Value), Span)> {
        let optional = self.evaluator.multiclass_parameters().filter(|it| it.is_optional);
        optional.map(|it| ((it.variable, it.default), it.span)).collect()
    }
}

/// Why an action gave no output.
#[derive(Debug)]
#[non_exhaustive]
pub enum GenerateError {
    /// There is no action of that name.
    UnknownAction,
    /// The input has errors, or is not what the action needs.
    Refused(Vec<Diagnostic>),
    /// The output could not be written.
    Io(io::Error),
}

impl From<io::Error> for GenerateError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Diagnostic> for GenerateError {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(vec![error])
    }
}

/// A model built from records, with its checks and its emitters.
pub trait Subject {
    /// Brings the model up to date. The defs whose index is below `unchanged` are as they were at the
    /// last call, though text after the statements that made them may have been edited.
    fn update(&mut self, input: Input<'_>, unchanged: usize);

    /// Adds what its checks find.
    fn findings(&mut self, _input: Input<'_>, _out: &mut Vec<Diagnostic>) {}

    /// The names of its actions, as `llvm-tblgen` spells them but without the dash.
    fn actions(&self) -> &'static [&'static str] {
        &[]
    }

    /// Carries out one of its actions and gives any warnings. If it refuses, it has written nothing.
    fn generate(
        &mut self,
        _action: &str,
        _input: Input<'_>,
        _out: &mut dyn io::Write,
    ) -> Result<Vec<Diagnostic>, GenerateError> {
        Err(GenerateError::UnknownAction)
    }
}
