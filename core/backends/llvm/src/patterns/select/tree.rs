//! A typed tree that outlives its inference, its complexity, and how it prints.

use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::digest::Digest;
use crate::patterns::Context;
use crate::patterns::essence::Typed;
use crate::patterns::infer::operator::Kind;
use crate::patterns::infer::{Graph, Head, Label, NodeId, Scope};
use crate::patterns::types::{Table, Types};
use crate::target::ValueType;
use tdlab_backend::intern::Map;
use tdlab_backend::records::DefId;

pub struct Tree {
    pub label: Label,
    pub types: Vec<Types>,
    pub operands: Vec<Rc<Tree>>,
    /// A digest of all but its names.
    pub shape: u64,
}

impl Tree {
    pub fn new(label: Label, types: Vec<Types>, operands: Vec<Rc<Tree>>) -> Rc<Self> {
        let mut hasher = Digest::default();
        let number = if let Head::Number(number) = label.head { Some(number) } else { None };
        let defs = [label.operator(), label.transform.as_ref()].map(|it| it.map(|it| it.def));
        (number, defs, label.is_leaf(), &types).hash(&mut hasher);
        label.predicates.iter().for_each(|(fragment, scope)| (fragment.def, scope).hash(&mut hasher));
        operands.iter().for_each(|operand| operand.shape.hash(&mut hasher));
        Rc::new(Self { label, types, operands, shape: hasher.finish() })
    }

    pub fn of(graph: &Graph, node: NodeId) -> Rc<Self> {
        let operands = graph.nodes[node].operands.iter().map(|&operand| Self::of(graph, operand)).collect();
        Self::new(graph.nodes[node].label.clone(), graph.types(node).collect(), operands)
    }

    /// Shows `visit` every node, parents first.
    pub fn each<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        self.operands.iter().for_each(|operand| operand.each(visit));
    }

    /// How much of a DAG it covers, by the measure on which LLVM sorts patterns.
    pub fn complexity(&self, table: &Table, mode: usize) -> i64 {
        const NODE: i64 = 3;
        const VALUE: i64 = 2;
        let own = match (&self.label.head, self.label.kind()) {
            (_, Some(Kind::Complex(complex))) => return complex.complexity.saturating_add(NODE),
            (Head::Number(_), _) => VALUE,
            // The intrinsic's number is a constant operand.
            (_, Some(Kind::Intrinsic(_))) => NODE + VALUE,
            _ => 0,
        };
        let of_operand = |operand: &Rc<Self>| {
            let label = &operand.label;
            let is_value =
                operand.types.first().is_some_and(|&it| table.one(it, mode) != Some(&ValueType::Other));
            match (&label.head, label.kind()) {
                (Head::Apply(_), _) if !is_value => 0,
                (Head::Apply(_), _) | (_, Some(Kind::Complex(_))) => operand.complexity(table, mode),
                (Head::Number(_), _) => NODE + VALUE,
                _ if label.is_def("immAllOnesV") || label.is_def("immAllZerosV") => NODE + 1,
                _ => i64::from(!label.predicates.is_empty()),
            }
        };
        let own = NODE + own + i64::from(!self.label.predicates.is_empty());
        self.operands.iter().map(of_operand).fold(own, i64::saturating_add)
    }

    /// As `(add:i32 GPR:i32:$a, imm:i32<simm12>:$b)`.
    pub fn write(&self, context: &Context<'_>, mode: usize, out: &mut String) {
        let mut words: Vec<_> = self.types.iter().map(|&it| spelt(context.table(), it, mode, "|")).collect();
        match &self.label.head {
            Head::Number(number) => words.insert(0, number.to_string()),
            Head::Leaf(ty) if matches!(ty.kind, Kind::Type(_)) && self.label.name.is_none() => {
                words = vec![ty.name.to_string()]
            }
            Head::Leaf(it) | Head::Apply(it) if !matches!(it.kind, Kind::Type(_)) => {
                words.insert(0, it.name.to_string())
            }
            _ => {}
        }
        let is_dag = !self.operands.is_empty() || matches!(self.label.kind(), Some(Kind::Instruction(_)));
        *out += if is_dag { "(" } else { "" };
        *out += &words.join(":");
        let predicates: Vec<_> = self.label.predicates.iter().map(|(fragment, _)| &*fragment.name).collect();
        if !predicates.is_empty() {
            *out += &format!("<{}>", predicates.join(", "));
        }
        for (at, operand) in self.operands.iter().enumerate() {
            *out += if at == 0 { " " } else { ", " };
            operand.write(context, mode, out);
        }
        *out += if is_dag { ")" } else { "" };
        if let Some(name) = self.label.name {
            *out += &format!(":${}", context.input.records.names.text(name));
        }
    }
}

/// One type, but for a transform that LLVM adds to a result after it has settled the types.
fn spelt(table: &Table, types: Types, mode: usize, separator: &str) -> String {
    table.in_mode(types, mode).iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

/// Prints trees as the comments in `-gen-dag-isel`'s output do.
pub struct Comments<'a> {
    pub context: Context<'a>,
    pub intrinsics: Map<DefId, usize>,
    pub scopes: Map<Scope, usize>,
}

impl Comments<'_> {
    pub fn write(&self, tree: &Tree, mode: usize, out: &mut String) -> std::fmt::Result {
        let (label, names) = (&tree.label, &self.context.input.records.names);
        let mut separator = " ";
        match (&label.head, label.kind()) {
            (_, Some(Kind::Intrinsic(call))) => write!(out, "({}", call.node)?,
            (Head::Apply(operator), _) => write!(out, "({}", operator.name)?,
            (Head::Leaf(operator), _) => out.push_str(&operator.name),
            (Head::Number(number), _) => write!(out, "{number}")?,
            (Head::Unset, _) => out.push('?'),
        }
        for &types in &tree.types {
            write!(out, ":{{ *:[{}] }}", spelt(self.context.table(), types, mode, " "))?;
        }
        if let Some(number) = label.operator().and_then(|operator| self.intrinsics.get(&operator.def)) {
            write!(out, " {number}:{{ *:[iPTR] }}")?;
            separator = ", ";
        }
        for operand in &tree.operands {
            out.push_str(std::mem::replace(&mut separator, ", "));
            self.write(operand, mode, out)?;
        }
        out.push_str(if label.is_leaf() { "" } else { ")" });
        let number = |scope: &Scope| self.scopes.get(scope).copied().unwrap_or(0);
        for (fragment, scope) in &label.predicates {
            let scope = scope.map(|scope| format!("{}:", number(&scope))).unwrap_or_default();
            write!(out, "<<P:{scope}Predicate_{}>>", fragment.name)?;
        }
        label.transform.iter().try_for_each(|transform| write!(out, "<<X:{}>>", transform.name))?;
        label.name.iter().try_for_each(|&name| write!(out, ":${}", names.text(name)))?;
        label
            .aliases
            .iter()
            .try_for_each(|(scope, name)| write!(out, ":$pred:{}:{}", number(scope), names.text(*name)))
    }
}

impl<'a> Typed<'a> for &'a Tree {
    fn label(self) -> &'a Label {
        &self.label
    }

    fn types(self) -> impl Iterator<Item = Types> {
        self.types.iter().copied()
    }

    fn operands(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator {
        self.operands.iter().map(|operand| &**operand)
    }
}
