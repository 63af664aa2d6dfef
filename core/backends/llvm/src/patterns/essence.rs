//! What the selector does for a pattern, apart from how the pattern is spelt.

use std::hash::{Hash, Hasher};

use crate::digest::Digest;
use crate::patterns::infer::operator::Kind;
use crate::patterns::infer::{Graph, Head, Label, NodeId, is_constant};
use crate::patterns::types::Types;
use tdlab_backend::names::Symbol;
use tdlab_backend::records::{Def, ValueRef};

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

/// A node of a typed tree, wherever that is kept.
pub trait Typed<'a>: Copy {
    fn label(self) -> &'a Label;
    fn types(self) -> impl Iterator<Item = Types>;
    fn operands(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator;

    fn hash_types(self, hasher: &mut Digest) {
        self.types().for_each(|types| types.hash(hasher));
        u64::MAX.hash(hasher);
    }
}

impl<'a> Typed<'a> for (&'a Graph, NodeId) {
    fn label(self) -> &'a Label {
        &self.0.nodes[self.1].label
    }

    fn types(self) -> impl Iterator<Item = Types> {
        self.0.types(self.1)
    }

    fn operands(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator {
        self.0.nodes[self.1].operands.iter().map(move |&operand| (self.0, operand))
    }
}

/// An essence in the making.
#[derive(Default)]
struct Reader {
    names: Vec<Symbol>,
    tests: Digest,
    emission: Digest,
    classes: Digest,
    commutes: bool,
    is_off: bool,
}

impl Essence {
    pub fn of<'a, T: Typed<'a>>(source: T, result: T) -> Self {
        let mut reader = Reader { names: Vec::with_capacity(16), ..Reader::default() };
        reader.test(source);
        reader.emit(result);
        let Reader { tests, emission, classes, commutes, is_off, .. } = reader;
        Self {
            tests: tests.finish(),
            emission: emission.finish(),
            classes: classes.finish(),
            commutes,
            is_off,
        }
    }
}

impl Reader {
    fn test<'a>(&mut self, node: impl Typed<'a>) {
        let (label, tests) = (node.label(), &mut self.tests);
        self.is_off |= label.fragments().any(|fragment| fragment.predicate.is_false);
        self.commutes |= label.operator().is_some_and(|it| it.is_commutative())
            && !node.operands().next_back().is_some_and(|last| is_constant(last.label()));
        let is_class = matches!(label.kind(), Some(Kind::Class(_) | Kind::ClassLike(_)));
        label.operator().filter(|_| is_class).map(|class| class.digest).hash(&mut self.classes);
        label.name.map(|name| number(&mut self.names, name)).hash(tests);
        match (&label.head, label.kind()) {
            (Head::Number(number), _) => ('n', number).hash(tests),
            (_, Some(Kind::Node(described))) => described.opcode.hash(tests),
            (_, Some(Kind::Class(_) | Kind::ClassLike(_) | Kind::Type(_))) if label.name.is_some() => {}
            _ => label.operator().map(|it| it.digest).hash(tests),
        }
        node.hash_types(tests);
        (node.operands().len(), label.predicates.len()).hash(tests);
        label.predicates.iter().for_each(|(fragment, scope)| (fragment.digest, scope.is_some()).hash(tests));
        node.operands().for_each(|operand| self.test(operand));
    }

    fn emit<'a>(&mut self, node: impl Typed<'a>) {
        let (label, emission) = (node.label(), &mut self.emission);
        if let Some(name) = label.name {
            // A constant that is named as one is made a target's constant.
            let is_constant = label.is_def("imm") || label.is_def("fpimm");
            return ('$', number(&mut self.names, name), is_constant).hash(emission);
        }
        let value = if let Head::Number(number) = label.head { Some(number) } else { None };
        (value, label.operator().map(|it| it.digest), node.operands().len()).hash(emission);
        if !matches!(label.kind(), Some(Kind::Transform)) {
            node.hash_types(emission);
        }
        node.operands().for_each(|operand| self.emit(operand));
    }
}

fn number(names: &mut Vec<Symbol>, name: Symbol) -> usize {
    names.iter().position(|&known| known == name).unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    })
}

/// The number of some instructions, where one that C++ expands counts for more; and their size.
pub fn cost<'a>(instructions: impl Iterator<Item = Def<'a>>) -> (i64, i64) {
    const CUSTOM_INSERTER: i64 = 10;
    instructions.fold((0, 0), |(count, size), def| {
        let number = |field| def.get(field).and_then(ValueRef::as_int).unwrap_or(0);
        let extra = if number("usesCustomInserter") == 0 { 0 } else { CUSTOM_INSERTER };
        (count + 1 + extra, size.saturating_add(number("CodeSize")))
    })
}
