//! What the selector does for a pattern, apart from how the pattern is spelt.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::tree::Tree;
use crate::patterns::infer::{Head, is_constant};
use crate::patterns::meaning::Kind;
use tdlab_backend::names::Symbol;

/// Its `tests` and `emission` are equal for patterns which differ only in their `$names` and their values' classes.
#[derive(Clone, Copy, Debug)]
pub struct Essence {
    /// Of the tests that a DAG must pass.
    pub tests: u64,
    /// Of what is emitted then.
    pub emission: u64,
    /// Of the register classes in the source, which SelectionDAG ignores and GlobalISel does not.
    pub classes: u64,
    /// Whether LLVM also tries it with some operands swapped.
    pub commutes: bool,
    /// Whether a fragment's C++ turns every node down.
    pub is_off: bool,
}

impl Essence {
    pub fn of(source: &Tree, result: &Tree) -> Self {
        let (mut classes, mut commutes, mut is_off) = (DefaultHasher::new(), false, false);
        let (mut names, mut tests, mut emission) = (Vec::new(), DefaultHasher::new(), DefaultHasher::new());
        source.each(&mut |node| {
            let label = &node.label;
            is_off |= label.fragments().any(|fragment| fragment.predicate.is_false);
            commutes |= label.operator().is_some_and(|it| it.is_commutative())
                && !node.operands.last().is_some_and(|last| is_constant(&last.label));
            let is_class = matches!(label.kind(), Some(Kind::Class(_) | Kind::ClassLike(_)));
            label.operator().filter(|_| is_class).map(|class| &class.name).hash(&mut classes);
            label.name.map(|name| number(&mut names, name)).hash(&mut tests);
            match (&label.head, label.kind()) {
                (Head::Number(number), _) => number.hash(&mut tests),
                (_, Some(Kind::Node(described))) => described.opcode.hash(&mut tests),
                (_, Some(Kind::Class(_) | Kind::ClassLike(_) | Kind::Type(_))) if label.name.is_some() => {}
                _ => label.operator().map(|it| &it.name).hash(&mut tests),
            }
            (&node.types, node.operands.len(), label.predicates.len()).hash(&mut tests);
            label
                .predicates
                .iter()
                .for_each(|(fragment, scope)| (&fragment.name, scope.is_some()).hash(&mut tests));
        });
        emit(result, &mut names, &mut emission);
        Self {
            tests: tests.finish(),
            emission: emission.finish(),
            classes: classes.finish(),
            commutes,
            is_off,
        }
    }
}

fn number(names: &mut Vec<Symbol>, name: Symbol) -> usize {
    names.iter().position(|&known| known == name).unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    })
}

fn emit(node: &Tree, names: &mut Vec<Symbol>, hasher: &mut DefaultHasher) {
    let label = &node.label;
    if let Some(name) = label.name {
        // A constant that is named as one is made a target's constant.
        return (number(names, name), label.is_def("imm") || label.is_def("fpimm")).hash(hasher);
    }
    let value = if let Head::Number(number) = label.head { Some(number) } else { None };
    let types = Some(&node.types).filter(|_| !matches!(label.kind(), Some(Kind::Transform)));
    (value, label.operator().map(|it| &it.name), types, node.operands.len()).hash(hasher);
    node.operands.iter().for_each(|operand| emit(operand, names, hasher));
}
