//! Leaves out what LLVM's table holds once: patterns that test and emit the same, and end in an instruction.
//!
//! LLVM gets there by sharing the first tests of neighbours, so two repeats stay apart if a pattern
//! between them parts from them at a test that does not rule them out.

use super::tree::Tree;
use super::{Entry, Form};
use crate::patterns::check::roots_of;
use crate::patterns::essence::Essence;
use crate::patterns::infer::Head;
use crate::patterns::infer::operator::Kind;
use crate::patterns::types::Table;
use tdlab_backend::intern::Map;
use tdlab_backend::order::sorted;

/// How the tests of two sources compare, up to the first that differs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tests {
    Same,
    /// No DAG passes both.
    Exclusive,
    Other,
}

fn is_test(tree: &Tree) -> bool {
    match tree.label.kind() {
        Some(Kind::Node(_) | Kind::Intrinsic(_) | Kind::Condition) => true,
        Some(Kind::Type(_)) => tree.label.name.is_none(),
        _ => matches!(tree.label.head, Head::Number(_)),
    }
}

/// The mask of an `and` or an `or`. Known bits let one DAG pass for several masks of more than one bit.
fn mask(tree: &Tree) -> Option<i64> {
    let is_masking =
        (tree.label.is_def("and") || tree.label.is_def("or")) && tree.label.predicates.is_empty();
    match tree.operands.get(1)?.label.head {
        Head::Number(mask) if is_masking && !(mask as u32).is_power_of_two() => Some(mask),
        _ => None,
    }
}

fn compare(table: &Table, ours: (&Tree, usize), theirs: (&Tree, usize)) -> Tests {
    let ((first, our_mode), (second, their_mode)) = (ours, theirs);
    let number = |tree: &Tree| if let Head::Number(number) = tree.label.head { Some(number) } else { None };
    let is_alike = (is_test(first), number(first).is_some()) == (is_test(second), number(second).is_some());
    if !is_alike {
        return Tests::Other;
    }
    if is_test(first) && (number(first), roots_of(&first.label)) != (number(second), roots_of(&second.label))
    {
        return Tests::Exclusive;
    }
    if first.label.name.is_some() != second.label.name.is_some() || mask(first) != mask(second) {
        return Tests::Other;
    }
    for (first, second) in first.operands.iter().zip(&second.operands).filter(|_| is_test(first)) {
        match compare(table, (first, our_mode), (second, their_mode)) {
            Tests::Same => {}
            differing => return differing,
        }
    }
    let predicates = |tree: &Tree| tree.label.predicates.iter().map(|(it, _)| it.def).collect::<Vec<_>>();
    if predicates(first) != predicates(second) {
        return Tests::Other;
    }
    let mut types = first.types.iter().zip(&second.types);
    let differ = types.any(|(&ours, &theirs)| {
        table
            .one(ours, our_mode)
            .zip(table.one(theirs, their_mode))
            .is_some_and(|(ours, theirs)| ours != theirs && !ours.is_wildcard() && !theirs.is_wildcard())
    });
    if differ { Tests::Exclusive } else { Tests::Same }
}

pub(super) fn without_repeats<'a>(table: &Table, entries: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
    let (mut kept, mut latest) = (Vec::<Entry<'a>>::new(), Map::default());
    for entry in entries {
        let Entry { form: Form { def, source, result, .. }, modes, .. } = &entry;
        let predicates = def.defs("Predicates").unwrap_or_default().into_iter();
        let conditions = predicates.filter_map(|it| it.string("CondString").ok()).filter(|it| !it.is_empty());
        let mut conditions = sorted(conditions, Ord::cmp);
        conditions.dedup();
        let Essence { tests, emission, .. } = Essence::of(&**source, &**result);
        let earlier = latest.entry((tests, emission, conditions, modes.clone())).or_insert(kept.len());
        let is_ruled_out = |other: &Entry<'_>| {
            compare(table, (source, modes[0]), (&other.form.source, other.modes[0])) == Tests::Exclusive
        };
        let is_repeat = matches!(result.label.kind(), Some(Kind::Instruction(_)))
            && kept.get(*earlier + 1..).is_some_and(|between| between.iter().all(is_ruled_out));
        if !is_repeat {
            *earlier = kept.len();
            kept.push(entry);
        }
    }
    kept
}
