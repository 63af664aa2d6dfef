//! All that a backend may read.

use tdlab_base::names::Symbol;
use tdlab_base::options::Options;
use tdlab_base::source::{Sources, Span};
use tdlab_eval::Evaluator;
use tdlab_records::{Records, Value, Variable};

use crate::companion::Consultation;
use crate::shared::Models;
use crate::{Backend, Consulted, Settings};

/// The result of an evaluation, with the settings of the backends.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The classes and defs.
    pub records: &'a Records,
    /// The text that they came from.
    pub sources: &'a Sources,
    /// What the evaluation was told.
    pub options: &'a Options,
    /// What the backends were told.
    pub settings: &'a Settings,
    pub(crate) evaluator: &'a Evaluator,
    pub(crate) models: &'a Models,
    consultations: &'a [Consultation],
}

impl<'a> Input<'a> {
    /// All that has been evaluated so far.
    pub(crate) fn new(
        evaluator: &'a Evaluator,
        settings: &'a Settings,
        models: &'a Models,
        consultations: &'a [Consultation],
    ) -> Self {
        let Evaluator { records, sources, options, .. } = evaluator;
        Self { records, sources, options, settings, evaluator, models, consultations }
    }

    /// The header that [`Backend::companion`] named; none if it is not at hand.
    pub fn companion<B: Backend>(self) -> Option<Consulted<'a>> {
        self.consultations.iter().find(|it| it.backend == B::NAME)?.consulted()
    }

    /// Whether evaluation has reached the end of the root file.
    pub fn is_complete(self) -> bool {
        self.evaluator.is_done()
    }

    /// Whether evaluation has met an error, which may have cost some defs.
    pub fn has_errors(self) -> bool {
        self.evaluator.diagnostics.iter().any(|diagnostic| diagnostic.is_error())
    }

    /// Whether a place lies in a file that the user works on, and not in a library.
    pub fn is_own(self, span: Span) -> bool {
        self.settings.owns(self.sources.path(span.source))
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
