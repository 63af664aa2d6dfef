//! The dags of a rewrite as trees, with what each operator is.

use std::borrow::Cow;
use std::rc::Rc;

use tdlab_backend::intern::Map;
use tdlab_backend::records::{Def, DefId, ValueRef};

use super::invalid;
use crate::ods::model::{Op, Role, spelt_value};
use crate::ods::report::{Checked, Piece, Report, Step};

/// The nodes of one rewrite, and how deep they lie. Real ones have tens.
const MOST_NODES: usize = 10_000;
const DEEPEST: usize = 64;

pub enum Form<'a> {
    Op(Rc<Op<'a>>),
    /// A `NativeCodeCall`, with the number of values that it gives.
    Native(usize),
    ReplaceWithValue,
    Location,
    ReturnType,
    Either,
    Variadic,
    /// A dag with any other operator.
    Other,
    /// No dag.
    Leaf,
}

pub struct Node<'a> {
    pub form: Form<'a>,
    /// The operator, or the leaf itself.
    pub value: ValueRef<'a>,
    /// The name that it has as an argument, with where that stands.
    pub label: Option<(Cow<'a, str>, Piece)>,
    /// The name after a dag's operator.
    pub binding: Option<Cow<'a, str>>,
    pub operands: Vec<Node<'a>>,
    pub piece: Piece,
}

pub struct Reader<'a, 'b> {
    report: &'b Report<'b>,
    ops: Map<DefId, Option<Rc<Op<'a>>>>,
    nodes: usize,
    depth: usize,
    pub met_unsound_op: bool,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(report: &'b Report<'b>) -> Self {
        Self { report, ops: Map::default(), nodes: 0, depth: 0, met_unsound_op: false }
    }

    pub fn node(
        &mut self,
        value: ValueRef<'a>,
        label: Option<(Cow<'a, str>, Piece)>,
        piece: Piece,
    ) -> Checked<Node<'a>> {
        self.nodes += 1;
        if self.nodes > MOST_NODES || self.depth > DEEPEST {
            let message = format!(
                "this rewrite has over {MOST_NODES} nodes or {DEEPEST} levels, which is more than tdlab checks"
            );
            return invalid(self.report, &piece, message);
        }
        let Some(dag) = value.as_dag() else {
            return Ok(Node { form: Form::Leaf, value, label, binding: None, operands: Vec::new(), piece });
        };
        self.depth += 1;
        let mut operands = Vec::new();
        for (at, argument) in dag.arguments().enumerate() {
            let label = argument.name.map(|name| (name, piece.then(Step::Operand(at)).then(Step::Name)));
            operands.push(self.node(argument.value, label, piece.then(Step::Operand(at)))?);
        }
        self.depth -= 1;
        let operator = dag.operator();
        let form = operator.value.as_def().map_or(Form::Other, |def| self.form_of(def));
        Ok(Node { form, value: operator.value, label, binding: operator.name, operands, piece })
    }

    fn form_of(&mut self, def: Def<'a>) -> Form<'a> {
        if def.is_a("Op") {
            let op = self.ops.entry(def.id()).or_insert_with(|| Op::read(def, self.report).ok().map(Rc::new));
            self.met_unsound_op |= op.is_none();
            return op.clone().map_or(Form::Other, Form::Op);
        }
        if def.is_a("NativeCodeCall") {
            return Form::Native(def.int("numReturns").map_or(1, |count| count.max(0) as usize));
        }
        match def.name_bytes() {
            b"replaceWithValue" => Form::ReplaceWithValue,
            b"location" => Form::Location,
            b"returnType" => Form::ReturnType,
            b"either" => Form::Either,
            b"variadic" => Form::Variadic,
            _ => Form::Other,
        }
    }
}

/// A symbol without the `__N` that picks one of its values.
pub fn without_index(symbol: &str) -> &str {
    let split = symbol.rsplit_once("__").filter(|(_, index)| index.parse::<u32>().is_ok());
    split.map_or(symbol, |(name, _)| name)
}

impl<'a> Node<'a> {
    pub fn def(&self) -> Option<Def<'a>> {
        self.value.as_def()
    }

    pub fn is_a(&self, class: &str) -> bool {
        self.def().is_some_and(|def| def.is_a(class))
    }

    pub fn is_leaf(&self) -> bool {
        matches!(self.form, Form::Leaf)
    }

    /// Whether it is a bare `$name`.
    pub fn is_symbol(&self) -> bool {
        self.is_leaf() && self.value.is_unset()
    }

    /// Whether it says something of its parent, and is none of its arguments.
    pub fn is_directive(&self) -> bool {
        matches!(self.form, Form::Location | Form::ReturnType)
    }

    pub fn name(&self) -> String {
        match &self.label {
            Some((label, _)) if self.is_symbol() => format!("`${label}`"),
            _ => format!("`{}`", spelt_value(self.value)),
        }
    }

    /// Its operator, or the leaf itself.
    pub fn head(&self) -> Piece {
        if self.is_leaf() { self.piece.clone() } else { self.piece.then(Step::Operator) }
    }

    /// How many values it gives as a result pattern.
    pub fn value_count(&self) -> usize {
        match &self.form {
            Form::Op(_) if self.binding.as_deref().is_some_and(|name| without_index(name) != name) => 1,
            Form::Op(op) => op.with_role(Role::Result).count(),
            &Form::Native(count) => count,
            _ => 1,
        }
    }
}
