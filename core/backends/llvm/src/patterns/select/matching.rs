//! Which patterns could select a piece of a DAG, and on what that depends.

use super::query::Query;
use super::tree::Tree;
use super::{Entry, Selection, Selector};
use crate::patterns::check::roots_of;
use crate::patterns::infer::Head;
use crate::patterns::infer::operator::{Kind, Operator};
use crate::patterns::types::{Table, Types};
use serde::Serialize;
use tdlab_backend::names::Symbol;
use tdlab_backend::records::{Def, Records};
use ts_rs::TS;

/// A pattern that fits a DAG.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PatternCandidate")]
pub struct Candidate {
    /// The pattern.
    pub selection: Selection,
    /// What must also hold, in words. Most of it is C++, which only the compiler can run.
    pub conditions: Vec<String>,
    /// Whether an earlier candidate needs nothing that this one does not, so that this one never wins.
    pub is_beaten: bool,
}

struct Matcher<'a> {
    table: &'a Table,
    records: &'a Records,
    mode: usize,
    /// The nodes of the DAG, parents first, with the names that they were given.
    nodes: &'a [(&'a Tree, &'a Option<String>)],
    bound: Vec<(Symbol, &'a Tree)>,
    conditions: Vec<String>,
}

impl Selector<'_> {
    /// The patterns that could select the root of a DAG, in the order in which they are tried: the first
    /// whose conditions hold wins. The error says what is wrong with the text.
    pub fn candidates(self, dag: &str) -> Result<Vec<Candidate>, String> {
        let (context, table) = (self.context, self.context.table());
        let Some(owner) = context.model.targets.iter().find_map(|target| target.instruction_set) else {
            return Err("there is no `Target` with an `InstructionSet`".into());
        };
        let (query, mut nodes) = (Query::read(context, owner, dag)?, Vec::new());
        query.tree.each(&mut |node| nodes.push(node));
        let has_types = |mode: &usize| {
            nodes
                .iter()
                .flat_map(|it| &it.types)
                .all(|&it| it == Types::UNKNOWN || table.one(it, *mode).is_some())
        };
        let possible: Vec<_> = (0..table.modes.len()).filter(has_types).collect();
        let nodes: Vec<_> = nodes.into_iter().zip(&query.names).collect();
        let roots = roots_of(&query.tree.label).into_iter().collect();
        let (entries, _) = self.entries(Some(&roots)).map_err(|error| error.message)?;
        let mut candidates = Vec::<Candidate>::new();
        for entry in entries
            .iter()
            .filter(|it| roots_of(&it.form.source.label).iter().any(|root| roots.contains(root)))
        {
            let Some(conditions) = self.conditions(entry, &nodes, &possible) else { continue };
            let is_beaten =
                candidates.iter().any(|earlier| earlier.conditions.iter().all(|it| conditions.contains(it)));
            candidates.push(Candidate { selection: self.selection(entry, None), conditions, is_beaten });
        }
        Ok(candidates)
    }

    /// What must hold for an entry to match; none if it cannot.
    fn conditions(
        self,
        entry: &Entry<'_>,
        nodes: &[(&Tree, &Option<String>)],
        possible: &[usize],
    ) -> Option<Vec<String>> {
        let (table, records, mut modes, mut conditions) =
            (self.context.table(), self.context.input.records, Vec::new(), Vec::new());
        for &mode in entry.modes.iter().filter(|mode| possible.contains(mode)) {
            let mut matcher =
                Matcher { table, records, mode, nodes, bound: Vec::new(), conditions: Vec::new() };
            if matcher.node(&entry.form.source, nodes[0].0) {
                modes.push(format!("`{}`", table.modes[mode]));
                conditions = matcher.conditions;
            }
        }
        if modes.len() < possible.len() {
            conditions.push(format!("the mode is {}", modes.join(" or ")));
        }
        let predicates = entry.form.def.defs("Predicates").unwrap_or_default().into_iter();
        let tested = predicates.filter(|it| it.string("CondString").is_ok_and(|code| !code.is_empty()));
        conditions.extend(tested.map(|predicate| format!("`{}` holds", predicate.name())));
        (!modes.is_empty()).then_some(conditions)
    }
}

impl<'a> Matcher<'a> {
    fn name(&self, node: &Tree) -> Option<&'a String> {
        self.nodes.iter().find(|(known, _)| std::ptr::eq(*known, node))?.1.as_ref()
    }

    /// What a condition calls a node of the DAG.
    fn subject(&self, node: &Tree) -> String {
        match (self.name(node), &node.label.head) {
            (Some(name), _) => format!("`{name}`"),
            (_, Head::Number(number)) => number.to_string(),
            _ => format!("the `{}`", node.label.operator().map_or("?", |it| &it.name)),
        }
    }

    fn require(&mut self, condition: String) -> bool {
        self.conditions.extend(Some(condition).filter(|it| !self.conditions.contains(it)));
        true
    }

    /// A DAG has one node for each distinct value.
    fn is_same(&self, first: &Tree, second: &Tree) -> bool {
        first.shape == second.shape
            && self.name(first) == self.name(second)
            && first.operands.iter().zip(&second.operands).all(|(first, second)| self.is_same(first, second))
    }

    fn node(&mut self, pattern: &Tree, node: &'a Tree) -> bool {
        if let Some(name) = pattern.label.name {
            match self.bound.iter().find(|(known, _)| *known == name) {
                Some((_, first)) => return self.is_same(first, node),
                None => self.bound.push((name, node)),
            }
        }
        if !self.types(pattern, node) || !self.head(pattern, node) {
            return false;
        }
        for (fragment, _) in &pattern.label.predicates {
            if node.label.predicates.iter().all(|(given, _)| given.def != fragment.def) {
                if node.label.predicates.iter().any(|(given, _)| self.excludes(given, fragment)) {
                    return false;
                }
                self.require(format!("`{}` accepts {}", fragment.name, self.subject(node)));
            }
        }
        true
    }

    /// Whether two fragments describe loads or stores of different kinds, by the fields that LLVM knows.
    fn excludes(&self, first: &Operator, second: &Operator) -> bool {
        const LOADS: [&str; 4] = ["IsNonExtLoad", "IsAnyExtLoad", "IsSignExtLoad", "IsZeroExtLoad"];
        let [first, second] = [first, second].map(|it| self.records.def_at(it.def));
        let kind = |def: Def<'a>| LOADS.iter().position(|it| def.bit(it).unwrap_or(false));
        let differ = |field: &&str| {
            first
                .get(field)
                .zip(second.get(field))
                .is_some_and(|(a, b)| a != b && !a.is_unset() && !b.is_unset())
        };
        ["IsTruncStore", "MemoryVT"].iter().any(differ)
            || kind(first).zip(kind(second)).is_some_and(|(first, second)| first != second)
    }

    fn types(&mut self, pattern: &Tree, node: &Tree) -> bool {
        for (&wanted, &given) in pattern.types.iter().zip(&node.types) {
            let Some(ty) = self.table.one(self.table.meet(given, wanted), self.mode) else { return false };
            let is_open = given == Types::UNKNOWN || self.table.in_mode(given, self.mode).len() > 1;
            // A constant has the type that the target's lowering gives it, and a pattern is written for that.
            if is_open && !matches!(node.label.head, Head::Number(_)) {
                self.require(format!("{} is `{ty}`", self.subject(node)));
            }
        }
        true
    }

    fn head(&mut self, pattern: &Tree, node: &'a Tree) -> bool {
        let is_constant = |tree: &Tree| matches!(tree.label.kind(), Some(Kind::Node(it)) if it.opcode.ends_with("Constant"));
        let operator = match (&pattern.label.head, &node.label.head) {
            (Head::Number(wanted), Head::Number(given)) => return wanted == given,
            (Head::Number(wanted), _) => {
                return is_constant(node) && self.require(format!("{} is {wanted}", self.subject(node)));
            }
            (Head::Unset, _) => return true,
            (Head::Leaf(operator) | Head::Apply(operator), _) => operator,
        };
        match &operator.kind {
            Kind::Complex(_) => self.require(format!("`{}` accepts {}", operator.name, self.subject(node))),
            Kind::Node(_) if matches!(node.label.head, Head::Number(_)) => is_constant(pattern),
            Kind::Node(_) | Kind::Intrinsic(_) => {
                !node.label.is_leaf()
                    && roots_of(&pattern.label) == roots_of(&node.label)
                    && pattern.operands.len() <= node.operands.len()
                    && pattern
                        .operands
                        .iter()
                        .zip(&node.operands)
                        .all(|(pattern, node)| self.node(pattern, node))
            }
            Kind::Type(_) if pattern.label.name.is_some() => true,
            Kind::Type(_) | Kind::Condition => node.label.is_def(&operator.name),
            Kind::Placeholder => operator.is_named("srcvalue") || node.label.is_def(&operator.name),
            _ => true,
        }
    }
}
