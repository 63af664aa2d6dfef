//! An expression in a file, with what gives meaning to the names in it.

use std::rc::Rc;

use tdlab_base::source::{SourceId, Span};
use tdlab_records::{Def, Inheritance, Origin, ValueRef};
use tdlab_syntax::tree::Node;

/// The record for which an expression was evaluated, and the way from that record to the expression.
#[derive(Clone)]
pub(super) struct Context<'a> {
    /// The history of the record, which names its `defm`s and loops.
    pub origin: Origin,
    /// The finished record, if it is known.
    pub def: Option<Def<'a>>,
    /// The `Class<...>` that made the record, if it was reached through one. The history is then the class's.
    pub call: Option<Written<'a>>,
    /// The parents through which the expression was inherited.
    pub parents: Vec<&'a Inheritance>,
}

impl<'a> Context<'a> {
    pub fn of(def: Def<'a>) -> Self {
        let origin = def.records().def_data(def.id()).origin;
        Self { origin, def: Some(def), call: None, parents: Vec::new() }
    }
}

#[derive(Clone)]
pub(super) struct Written<'a> {
    pub node: Node<'a>,
    pub source: SourceId,
    pub context: Rc<Context<'a>>,
    /// Its value, where the records tell that.
    pub value: Option<ValueRef<'a>>,
    /// Whether it follows a string and `#`, where a name that is not local stands for its own text.
    pub is_pasted: bool,
}

impl<'a> Written<'a> {
    pub fn new(node: Node<'a>, source: SourceId, context: Rc<Context<'a>>) -> Self {
        Self { node, source, context, value: None, is_pasted: false }
    }

    /// Another expression of the same file, for the same record.
    pub fn with(&self, node: Node<'a>) -> Self {
        Self::new(node, self.source, self.context.clone())
    }

    pub fn span(&self) -> Span {
        self.node.extent().in_source(self.source)
    }

    /// The number, if it is known or is a literal.
    pub fn number(&self) -> Option<i64> {
        self.value.and_then(ValueRef::as_int).or_else(|| self.node.number())
    }
}

/// What a name, or another expression that only passes a value on, stands for.
#[derive(Default)]
pub(super) struct Meaning<'a> {
    /// The expressions that give its value, end to end. Only `let append` and `let prepend` make several.
    pub parts: Vec<Written<'a>>,
    pub value: Option<ValueRef<'a>>,
}

impl<'a> Meaning<'a> {
    pub fn of(written: Option<Written<'a>>) -> Self {
        Self { parts: written.into_iter().collect(), value: None }
    }
}
