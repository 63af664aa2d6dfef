//! Finds the paths to the pieces of a value, for a check that knows what is wrong but not where it is.

use std::borrow::Cow;

use tdlab_records::{DagArgument, ValueKind, ValueRef};

use super::Step;

/// No more pieces of one value than this are looked at.
const MOST_PIECES: usize = 20_000;
/// Nor any that are deeper than this.
const DEEPEST: usize = 64;

/// The path to each piece of a value that `is_wanted`, in the order of its text. Pieces are the value itself,
/// elements, operators, operands, and the fields of a `Class<...>`; those of a dag come with their names.
pub fn paths<'a>(value: ValueRef<'a>, is_wanted: &dyn Fn(&DagArgument<'a>) -> bool) -> Vec<Vec<Step<'a>>> {
    let mut search = Search { is_wanted, path: Vec::new(), found: Vec::new(), seen: 0 };
    search.visit(unnamed(value));
    search.found
}

fn unnamed(value: ValueRef<'_>) -> DagArgument<'_> {
    DagArgument { value, name: None }
}

struct Search<'a, 'test> {
    is_wanted: &'test dyn Fn(&DagArgument<'a>) -> bool,
    path: Vec<Step<'a>>,
    found: Vec<Vec<Step<'a>>>,
    seen: usize,
}

impl<'a> Search<'a, '_> {
    fn visit(&mut self, piece: DagArgument<'a>) {
        self.seen += 1;
        if (self.is_wanted)(&piece) {
            self.found.push(self.path.clone());
        }
        match piece.value.kind() {
            ValueKind::List(elements) => {
                self.enter(
                    &mut elements.enumerate().map(|(at, element)| (Step::Element(at), unnamed(element))),
                );
            }
            ValueKind::Dag(dag) => {
                let operands = dag.arguments().enumerate().map(|(at, operand)| (Step::Operand(at), operand));
                self.enter(&mut [(Step::Operator, dag.operator())].into_iter().chain(operands));
            }
            ValueKind::Def(def) if def.is_class_call() => self.enter(&mut def.fields().filter_map(|field| {
                // A field's name is ASCII, and so is never copied.
                let Cow::Borrowed(name) = field.name() else { return None };
                Some((Step::Field(name), unnamed(field.value())))
            })),
            _ => {}
        }
    }

    fn enter(&mut self, pieces: &mut dyn Iterator<Item = (Step<'a>, DagArgument<'a>)>) {
        for (step, piece) in pieces {
            if self.seen >= MOST_PIECES || self.path.len() >= DEEPEST {
                return;
            }
            self.path.push(step);
            self.visit(piece);
            self.path.pop();
        }
    }
}
