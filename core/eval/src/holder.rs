//! The record for which an expression is evaluated, which decides what its names and look-ups mean.

use crate::Evaluator;
use tdlab_records::DefId;

/// The record, if any, that LLVM's parser would have in hand for the expression being evaluated.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Holder {
    #[default]
    Nothing,
    /// The open class or def.
    Record,
    /// A multiclass, or the stand-in that holds the variable of a `!foreach`.
    Other,
}

/// The record on whose behalf an operator folds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Within {
    Nothing,
    /// A class, or a def whose fields are not final.
    Draft,
    /// A def that is being finished.
    Def(DefId),
}

impl Evaluator {
    pub(crate) fn within(&self) -> Within {
        if self.statement.holder == Holder::Nothing { Within::Nothing } else { Within::Draft }
    }
}
