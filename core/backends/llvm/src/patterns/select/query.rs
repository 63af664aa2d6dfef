//! Reads the DAG of a question, such as `(add i32:$a, (shl i32:$b, 2))`, and infers its types.

use std::rc::Rc;

use super::tree::Tree;
use crate::patterns::Context;
use crate::patterns::infer::operator::Kind;
use crate::patterns::infer::{Demand, Head, Inference, Label, Node, NodeId, Rule, Trees, Why};
use crate::patterns::mistake::{Mistake, Outcome, Place, Spot, Stop};
use tdlab_backend::diagnostic::closest;
use tdlab_backend::point::tree::typed::{Dag, DagEntry, Statement};
use tdlab_backend::point::tree::{self, NodeKind};
use tdlab_backend::records::{Def, DefId};

/// A piece of a DAG, whose types may be left open.
pub struct Query {
    pub tree: Rc<Tree>,
    /// For each node, parents first, the name that it was given. These are not among the records' names.
    pub names: Vec<Option<String>>,
}

struct Reader<'a> {
    inference: Inference<'a>,
    names: Vec<(NodeId, String)>,
}

impl Query {
    /// `owner` is any def; no message names it.
    pub fn read(context: Context<'_>, owner: DefId, text: &str) -> Result<Self, String> {
        let syntax = tree::Tree::parse(format!("defvar dag_ = {text}\n;").into_bytes().into());
        let mut statements = syntax.statements().filter_map(Statement::of);
        let value = statements.next().and_then(Statement::value);
        let value = value.filter(|_| syntax.errors().is_empty() && statements.next().is_none());
        let value = value.ok_or("this is not a dag; write one such as `(add i32:$a, (shl i32:$b, 2))`")?;
        let mut reader = Reader { inference: Inference::new(context, owner), names: Vec::new() };
        reader.query(value).map_err(|stop| match stop {
            Stop::Mistake(mistake) => mistake.message,
            Stop::Uses(def) => {
                format!("`{}` has an error of its own", context.input.records.def_at(def).name())
            }
        })
    }
}

impl<'a> Reader<'a> {
    fn refuse<T>(&self, message: String) -> Outcome<T> {
        Mistake::new("pattern-shape", Spot::Def(self.inference.owner), message).stop()
    }

    fn query(&mut self, value: tree::Node<'_>) -> Outcome<Query> {
        let root = self.value(value, 0)?;
        let mut trees = Trees::new(self.inference.expand_all(&[root])?);
        if trees.roots.len() != 1 {
            return self
                .refuse("a DAG cannot hold a fragment with several alternatives; write one of them".into());
        }
        self.inference.solve(&mut trees, None)?;
        let (graph, mut names, mut pending) = (&self.inference.graph, Vec::new(), trees.roots.clone());
        while let Some(node) = pending.pop() {
            names.push(self.names.iter().find(|(named, _)| *named == node).map(|(_, name)| name.clone()));
            pending.extend(graph.nodes[node].operands.iter().rev());
        }
        Ok(Query { tree: Tree::of(graph, trees.roots[0]), names })
    }

    fn add(&mut self, head: Head, operands: Vec<NodeId>, results: usize) -> Outcome<NodeId> {
        let origin = Place { def: self.inference.owner, field: "", number: 0 };
        self.inference
            .add(Node { label: Label::new(head, None), operands, slots: 0..0, origin, via: None }, results)
    }

    fn def(&self, name: tree::Node<'_>) -> Outcome<Def<'a>> {
        let (records, text) = (self.inference.context.input.records, String::from_utf8_lossy(name.text()));
        records.def(&text).filter(|_| name.kind() == NodeKind::Name).map_or_else(
            || {
                let near = closest(name.text(), records.defs().map(Def::name_bytes));
                let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                self.refuse(format!("`{text}` is not the name of a def{hint}"))
            },
            Ok,
        )
    }

    fn entry(&mut self, entry: DagEntry<'_>, depth: usize) -> Outcome<NodeId> {
        let Some(name) = entry.name() else {
            return self.value(entry.value().unwrap_or(*entry), depth);
        };
        let operator = match entry.value().filter(|value| value.kind() == NodeKind::Name) {
            Some(value) => Some(self.inference.context.operator(self.def(value)?)),
            None => None,
        };
        let node = match (operator.as_ref().map(|it| &it.kind), entry.value()) {
            (Some(&(Kind::Type(types) | Kind::Class(types) | Kind::ClassLike(types))), _) => {
                let node = self.add(Head::Unset, Vec::new(), 1)?;
                let demand = Demand::Is(self.inference.node(node).slots.start, types);
                self.inference.apply(Rule { demand, why: Why::Written, node })?;
                node
            }
            (_, Some(value)) => self.value(value, depth)?,
            (_, None) => self.add(Head::Unset, Vec::new(), 1)?,
        };
        self.names.push((node, String::from_utf8_lossy(name.text()).into()));
        Ok(node)
    }

    fn value(&mut self, value: tree::Node<'_>, depth: usize) -> Outcome<NodeId> {
        self.inference.check_depth(depth)?;
        if let Some(number) = value.number() {
            return self.add(Head::Number(number), Vec::new(), 1);
        }
        let mut entries = Dag::of(value).into_iter().flat_map(Dag::entries);
        let operator = self.def(entries.next().and_then(DagEntry::value).unwrap_or(value))?;
        let operator = self.inference.context.operator(operator);
        let operands = entries.map(|entry| self.entry(entry, depth + 1)).collect::<Outcome<Vec<_>>>()?;
        let results = match (&operator.kind, &operands[..]) {
            (Kind::Node(node), _) => node.results,
            (Kind::Intrinsic(call), _) => call.results.len(),
            (Kind::Fragment(fragment), _) if !fragment.is_result => {
                fragment.body(self.inference.context, &operator)?.results
            }
            (&Kind::Type(types), &[node]) if self.inference.node(node).slots.len() == 1 => {
                let Node { slots, origin, .. } = self.inference.node(node);
                self.inference.apply(Rule {
                    demand: Demand::Is(slots.start, types),
                    why: Why::Cast(*origin),
                    node,
                })?;
                return Ok(node);
            }
            (Kind::Type(_) | Kind::Condition | Kind::Register(_) | Kind::Placeholder, []) => {
                return self.add(Head::Leaf(operator), operands, 1);
            }
            _ => {
                let name = &operator.name;
                return self.refuse(format!(
                    "`{name}` cannot stand there; a DAG is made of nodes, numbers and values such as `i32:$a`"
                ));
            }
        };
        self.add(Head::Apply(operator), operands, results)
    }
}
