//! Where a def's patterns use an operator.

use tdlab_backend::point::{self, Step};
use tdlab_backend::records::{DagArgument, Def, ValueRef};
use tdlab_backend::source::{Sources, Span};

use super::HOLDERS;

/// One use of an operator.
pub struct Use<'a> {
    def: Def<'a>,
    field: &'static str,
    path: Vec<Step<'a>>,
}

/// The uses of an operator in the patterns of `def`, in order: all, or those with so many operands.
pub fn uses<'a>(def: Def<'a>, operator: Def<'a>, operands: Option<usize>) -> Vec<Use<'a>> {
    let mut uses = Vec::new();
    for (_, field) in HOLDERS.into_iter().filter(|(class, _)| def.is_a(class)) {
        let Some(value) = def.get(field) else { continue };
        let is_wanted = |piece: &DagArgument<'a>| piece.value.as_def() == Some(operator);
        for path in point::paths(value, &is_wanted) {
            // A def that is no dag's operator stands for itself applied to no operands.
            let count = match path.split_last() {
                Some((Step::Operator, to_dag)) => operand_count(value, to_dag),
                _ => Some(0),
            };
            // What is inside a `Class<...>` is another def's.
            let is_own = !path.iter().any(|step| matches!(step, Step::Field(_)));
            if is_own && (operands.is_none() || operands == count) {
                uses.push(Use { def, field, path });
            }
        }
    }
    uses
}

fn operand_count(value: ValueRef<'_>, to_dag: &[Step<'_>]) -> Option<usize> {
    let dag = to_dag.iter().try_fold(value, |value, step| step.take(value))?;
    Some(dag.as_dag()?.arguments().len())
}

impl Use<'_> {
    /// What to underline for it.
    pub fn span(&self, sources: &Sources) -> Option<Span> {
        point::field(sources, self.def, self.field, &self.path)?.near(sources, self.def)
    }
}
