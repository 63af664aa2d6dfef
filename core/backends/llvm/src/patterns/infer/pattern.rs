//! Infers one `Pat`, or one instruction's own pattern, from its dags to typed trees.

use super::graph::{Demand, Head, Inference, Label, Node, NodeId, Rule, Why};
use super::operator::Kind;
use super::read::Side;
use super::rules::Trees;
use crate::patterns::mistake::{Mistake, Outcome};
use crate::patterns::types::Types;
use tdlab_backend::records::Def;

/// A pattern with all its types.
#[derive(Default)]
pub struct Inferred {
    /// The alternatives that can match.
    pub sources: Vec<NodeId>,
    pub result: Option<NodeId>,
    pub warnings: Vec<Mistake>,
    /// How many scopes were made before the source was expanded.
    pub early_scopes: usize,
}

impl Inference<'_> {
    /// Infers the pattern of a def of class `Pattern` or `Instruction`.
    pub fn pattern(&mut self, def: Def<'_>) -> Outcome<Inferred> {
        self.reserve();
        let (source, result) =
            if def.is_a("Instruction") { self.own_pattern(def)? } else { self.both_sides()? };
        let Some((source, result)) = source.zip(result) else { return Ok(Inferred::default()) };
        let early_scopes = self.scopes;
        let mut source = Trees::new(self.expand_all(&[source])?);
        let mut result = match self.expand_all(&[result])? {
            roots if roots.len() == 1 => Trees::new(roots),
            _ => {
                let message = "a result cannot use a fragment that has several alternatives, or none";
                return Mistake::new("pattern-shape", self.spot(result), message).stop();
            }
        };
        if source.roots.is_empty() {
            return Ok(Inferred::default());
        }
        self.latest = [source.roots.clone(), result.roots.clone()];
        self.solve_together(&mut source, &mut result)?;
        let result = self.with_transforms(result.roots[0])?;
        let mut inferred = Inferred { result: Some(result), early_scopes, ..Inferred::default() };
        self.admit(&source.roots, result, &mut inferred)?;
        for &root in &inferred.sources {
            self.retype(root, source.rules.as_deref().unwrap_or_default())?;
        }
        Ok(inferred)
    }

    /// Infers only the source, as in a target that is not yet whole.
    pub fn sketch(&mut self, def: Def<'_>) -> Outcome<Inferred> {
        let field = if def.is_a("Instruction") { "Pattern" } else { "PatternToMatch" };
        let mut sources = Vec::new();
        for root in self.read(field, Side::Source)? {
            let (destinations, value) = match (self.label(root).kind(), self.node(root).operands.split_last())
            {
                (Some(Kind::Set), Some((&value, destinations))) => (destinations.to_vec(), value),
                (Some(Kind::Implicit), _) => continue,
                _ => (Vec::new(), root),
            };
            let mut trees = Trees::new(self.expand_all(&[value])?);
            self.latest[Side::Source as usize].clone_from(&trees.roots);
            self.solve(&mut trees, None)?;
            for (at, destination) in destinations.into_iter().enumerate() {
                let mut destination = Trees::new(self.expand_all(&[destination])?);
                self.solve(&mut destination, None)?;
                for (&written, &node) in
                    destination.roots.iter().flat_map(|it| trees.roots.iter().map(move |node| (it, node)))
                {
                    if let Some((ours, theirs)) =
                        self.node(node).slots.clone().nth(at).zip(self.node(written).slots.clone().next())
                    {
                        self.apply(Rule { demand: Demand::Same(ours, theirs), why: Why::Set, node })?;
                    }
                }
            }
            self.solve(&mut trees, None)?;
            sources.extend(trees.roots);
        }
        Ok(Inferred { sources, ..Inferred::default() })
    }

    /// Checks the values that an operand takes when a pattern leaves it out.
    pub fn defaults(&mut self, def: Def<'_>) -> Outcome {
        let Ok(defaults) = def.dag("DefaultOps") else { return Ok(()) };
        let roots = self.read_each("DefaultOps", Side::Result, 1, defaults.arguments())?;
        let mut trees = Trees::new(self.expand_all(&roots)?);
        self.solve(&mut trees, None)?;
        self.first_open(&trees).map_or(Ok(()), |node| self.ambiguous(node).stop())
    }

    fn both_sides(&mut self) -> Outcome<(Option<NodeId>, Option<NodeId>)> {
        let source = self.read("PatternToMatch", Side::Source)?.first().copied();
        let results = self.read("ResultInstrs", Side::Result)?;
        if let [_, second, ..] = results[..] {
            let message = "a pattern has one result; nest one instruction in the other";
            return Mistake::new("pattern-shape", self.spot(second), message).stop();
        }
        if let Some(source) = source.filter(|_| !results.is_empty()) {
            self.bind(source, &mut Vec::new())?;
        }
        Ok((source, results.first().copied()))
    }

    fn solve_together(&mut self, source: &mut Trees, result: &mut Trees) -> Outcome {
        loop {
            self.solve(source, None)?;
            self.solve(result, Some(source))?;
            let mut ties = Vec::new();
            for &node in &source.roots {
                let slots = self.node(node).slots.clone().zip(self.node(result.roots[0]).slots.clone());
                ties.extend(slots.map(|(ours, theirs)| Rule {
                    demand: Demand::Same(ours, theirs),
                    why: Why::Root,
                    node,
                }));
            }
            if self.settle(&ties)? {
                continue;
            }
            if let Some(node) = self.first_open(source) {
                return self.ambiguous(node).stop();
            }
            let Some(node) = self.first_open(result) else { return Ok(()) };
            if !self.choose_a_type(result.roots[0])? {
                return self.ambiguous(node).stop();
            }
        }
    }

    fn first_open(&self, trees: &Trees) -> Option<NodeId> {
        let is_open =
            |&node: &NodeId| self.graph.types(node).any(|types| self.context.table().is_open(types));
        self.graph.under(&trees.roots).into_iter().find(is_open)
    }

    /// One instruction may feed another through a class of several types, and then any of them will do.
    /// Takes the first, for the innermost such instruction.
    fn choose_a_type(&mut self, node: NodeId) -> Outcome<bool> {
        for operand in self.node(node).operands.clone() {
            if self.choose_a_type(operand)? {
                return Ok(true);
            }
        }
        let table = self.context.table();
        let open = self.node(node).slots.clone().find(|&slot| table.is_open(self.graph.slots[slot].types));
        let (Some(slot), Some(Kind::Instruction(_))) = (open, self.label(node).kind()) else {
            return Ok(false);
        };
        let demand = Demand::Is(slot, table.first(self.graph.slots[slot].types));
        self.settle(&[Rule { demand, why: Why::Arbitrary, node }])
    }

    /// The result, with a node for each transform that its fragments carry.
    fn with_transforms(&mut self, root: NodeId) -> Outcome<NodeId> {
        let nodes = self.graph.under(&[root]);
        if nodes.iter().all(|&node| self.label(node).transform.is_none()) {
            return Ok(root);
        }
        for node in nodes {
            for at in 0..self.node(node).operands.len() {
                self.graph.nodes[node].operands[at] = self.transformed(self.node(node).operands[at])?;
            }
        }
        let mut trees = Trees::new(vec![self.transformed(root)?]);
        self.solve(&mut trees, None)?;
        Ok(trees.roots[0])
    }

    /// The node, under its transform if it has one.
    pub fn transformed(&mut self, node: NodeId) -> Outcome<NodeId> {
        let Some(transform) = self.graph.nodes[node].label.transform.take() else { return Ok(node) };
        let inner = self.node(node);
        let outer =
            Node { label: Label::new(Head::Apply(transform), None), operands: vec![node], ..inner.clone() };
        self.add(outer, inner.slots.len())
    }

    /// The first node of which nothing is known. LLVM drops such a pattern without a word.
    pub fn first_untyped(&self, root: NodeId) -> Option<NodeId> {
        self.graph
            .under(&[root])
            .into_iter()
            .find(|&node| self.graph.types(node).any(|it| it == Types::UNKNOWN))
    }
}
