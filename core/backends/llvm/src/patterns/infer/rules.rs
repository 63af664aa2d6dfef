//! Turns trees into rules on their types, and applies them.
//!
//! The order is LLVM's, since it shows: a constraint that comes before any stated type leaves only legal ones.

use super::graph::{Demand, Head, Inference, NodeId, Rule, Slot, SlotId, USUAL_NODES, Why};
use super::operator::{self, Call, Kind, Operator};
use super::signature::Signature;
use crate::patterns::mistake::{Mistake, Outcome, Spot};
use crate::patterns::types::{Family, Types};
use crate::target::{self, Relation};
use tdlab_backend::diagnostic::count;
use tdlab_backend::names::Symbol;

/// One side of a pattern: a tree for each alternative.
#[derive(Default)]
pub struct Trees {
    pub roots: Vec<NodeId>,
    /// The first node of each name.
    pub named: Vec<(Symbol, NodeId)>,
    /// Those that typed it, once it has been solved.
    pub rules: Option<Vec<Rule>>,
}

impl Trees {
    pub fn new(roots: Vec<NodeId>) -> Self {
        Self { roots, ..Self::default() }
    }

    fn first_named(&self, name: Symbol) -> Option<NodeId> {
        self.named.iter().find(|(known, _)| *known == name).map(|&(_, node)| node)
    }
}

struct Rules<'a, 'b> {
    inference: &'b mut Inference<'a>,
    rules: Vec<Rule>,
    is_done: Vec<bool>,
}

impl Inference<'_> {
    /// Infers what it can of some trees. Those of a result take their names' types from the `source`.
    pub fn solve(&mut self, trees: &mut Trees, source: Option<&Trees>) -> Outcome {
        loop {
            let rules = match trees.rules.take() {
                Some(rules) => rules,
                None => self.rules(trees, source)?,
            };
            self.settle(&rules)?;
            if !self.drop_idle_bitconverts(&mut trees.roots) {
                trees.rules = Some(rules);
                return Ok(());
            }
        }
    }

    fn rules(&mut self, trees: &mut Trees, source: Option<&Trees>) -> Outcome<Vec<Rule>> {
        let is_done = vec![false; self.graph.nodes.len()];
        let mut builder = Rules { inference: self, rules: Vec::with_capacity(USUAL_NODES), is_done };
        trees.roots.iter().try_for_each(|&root| builder.tree(root))?;
        let mut rules = builder.rules;
        trees.named.clear();
        for node in self.graph.under(&trees.roots) {
            let Some(name) = self.label(node).name else { continue };
            let mut tie = |other, demand: fn(SlotId, SlotId) -> Demand| {
                let slots = self.node(node).slots.clone().zip(self.node(other).slots.clone());
                rules.extend(slots.take(1).map(|(ours, theirs)| Rule {
                    demand: demand(ours, theirs),
                    why: Why::Name,
                    node,
                }));
            };
            if let Some(source) = source {
                let Some(bound) = source.first_named(name) else {
                    return self.unbound_in_result(node, source).stop();
                };
                // A result that is only a register may see it as another type, as after a `bitconvert`.
                let is_class = matches!(self.label(node).kind(), Some(Kind::Class(_) | Kind::ClassLike(_)));
                if !(is_class && trees.roots == [node]) {
                    tie(bound, Demand::From);
                }
            }
            match trees.first_named(name) {
                Some(first) => tie(first, Demand::Same),
                None => trees.named.push((name, node)),
            }
        }
        Ok(rules)
    }

    /// Infers the types of a leaf, as [`solve`](Self::solve) would of a tree of just that.
    pub fn solve_leaf(&mut self, node: NodeId, operator: &Operator) -> Outcome {
        let demand = Demand::Is(self.node(node).slots.start, self.leaf_types(node, operator)?);
        self.settle(&[Rule { demand, why: Why::Written, node }]).map(drop)
    }

    fn leaf_types(&self, node: NodeId, operator: &Operator) -> Outcome<Types> {
        let (shared, is_named) = (self.context.shared, self.label(node).name.is_some());
        Ok(match operator.kind {
            Kind::Class(_) if !is_named => shared.index,
            Kind::Type(_) if !is_named => shared.other,
            Kind::SubRegisterIndex => shared.index,
            Kind::Condition => shared.other,
            Kind::Class(types) | Kind::ClassLike(types) | Kind::Type(types) | Kind::Register(types) => types,
            Kind::Operand { types, .. } | Kind::Complex(operator::Complex { types, .. }) => types,
            Kind::Placeholder => Types::UNKNOWN,
            _ if !shared.is_whole => Types::UNKNOWN,
            _ => return self.no_leaf(node, operator).stop(),
        })
    }

    /// Takes out each `bitconvert` from a type to the same type, which no DAG has. Says whether there was one.
    fn drop_idle_bitconverts(&mut self, roots: &mut [NodeId]) -> bool {
        if !self.graph.nodes.iter().any(|node| node.label.is_def("bitconvert")) {
            return false;
        }
        let mut is_changed = false;
        let mut skip = |inference: &Self, node: &mut NodeId| {
            while let Some(operand) = inference.idle_operand(*node) {
                (*node, is_changed) = (operand, true);
            }
        };
        roots.iter_mut().for_each(|root| skip(self, root));
        for node in self.graph.under(roots) {
            let mut operands = self.node(node).operands.clone();
            operands.iter_mut().for_each(|operand| skip(self, operand));
            self.graph.nodes[node].operands = operands;
        }
        is_changed
    }

    fn idle_operand(&self, node: NodeId) -> Option<NodeId> {
        let (label, &operand) = (self.label(node), self.node(node).operands.first()?);
        let types =
            self.graph.types(node).next().filter(|_| label.is_def("bitconvert") && label.name.is_none())?;
        (self.context.table().is_settled(types) && self.graph.types(operand).next() == Some(types))
            .then_some(operand)
    }
}

impl Rules<'_, '_> {
    fn demand(&mut self, node: NodeId, why: Why, demand: Demand) {
        if !matches!(demand, Demand::Is(_, Types::UNKNOWN)) {
            self.rules.push(Rule { demand, why, node });
        }
    }

    fn operands(&self, node: NodeId) -> Vec<NodeId> {
        self.inference.node(node).operands.clone()
    }

    /// The first result of a node that is used as an operand.
    fn value(&self, node: NodeId) -> Outcome<SlotId> {
        self.inference
            .node(node)
            .slots
            .clone()
            .next()
            .map_or_else(|| self.inference.valueless(node).stop(), Ok)
    }

    fn tree(&mut self, node: NodeId) -> Outcome {
        if std::mem::replace(&mut self.is_done[node], true) {
            return Ok(());
        }
        let operator = match self.inference.label(node).head.clone() {
            Head::Unset => return Ok(()),
            Head::Leaf(operator) => return self.leaf(node, &operator),
            Head::Apply(operator) => operator,
            Head::Number(number) => {
                let slot = self.value(node)?;
                self.demand(node, Why::Written, Demand::Within(slot, Family::Integer));
                if !(-1..=1).contains(&number) {
                    self.demand(node, Why::Written, Demand::Fits(slot, number));
                }
                return Ok(());
            }
        };
        match &operator.kind {
            Kind::Node(described) => return self.node(node, described),
            Kind::Intrinsic(call) => return self.call(node, call),
            Kind::Instruction(signature) => self.instruction(node, &operator, signature)?,
            // Targets write `untyped` to leave the type to the pattern.
            Kind::Complex(complex) if complex.is_untyped => {}
            Kind::Complex(complex) => {
                self.demand(node, Why::Written, Demand::Is(self.value(node)?, complex.types))
            }
            Kind::Transform if self.operands(node).len() == 1 => {}
            Kind::Transform => return self.inference.miscounted(node, count(1, "operand")).stop(),
            _ => return self.inference.misplaced_set(node).stop(),
        }
        self.operands(node).into_iter().try_for_each(|operand| self.tree(operand))
    }

    fn leaf(&mut self, node: NodeId, operator: &Operator) -> Outcome {
        let types = self.inference.leaf_types(node, operator)?;
        self.demand(node, Why::Written, Demand::Is(self.value(node)?, types));
        Ok(())
    }

    /// A slot for a type that a constraint states, or that an operand names.
    fn constant(&mut self, node: NodeId, why: Why, types: Types) -> SlotId {
        let slots = &mut self.inference.graph.slots;
        slots.push(Slot { types: Types::UNKNOWN, node });
        let slot = slots.len() - 1;
        self.demand(node, why, Demand::Is(slot, types));
        slot
    }

    fn node(&mut self, node: NodeId, described: &operator::Node) -> Outcome {
        let operands = self.operands(node);
        if let Some(expected) = described.operands.filter(|&expected| expected != operands.len()) {
            return self.inference.miscounted(node, count(expected, "operand")).stop();
        }
        operands.iter().try_for_each(|&operand| self.tree(operand))?;
        for (place, &(ref constraint, stated)) in described.constraints.iter().enumerate() {
            let number = |value: i64| usize::try_from(value).unwrap_or(usize::MAX);
            let slot = |rules: &Self, value: i64| match number(value).checked_sub(described.results) {
                None => Ok(rules.inference.node(node).slots.start + number(value)),
                Some(at) if at < operands.len() => rules.value(operands[at]),
                Some(at) => {
                    rules.inference.miscounted(node, format!("at least {}", count(at + 1, "operand"))).stop()
                }
            };
            let (first, why) = (slot(self, constraint.value)?, Why::Profile(Some(place)));
            let demand = match constraint.rule {
                target::Rule::Is(_) | target::Rule::Pointer => Demand::Is(first, stated),
                target::Rule::Integer => Demand::Within(first, Family::Integer),
                target::Rule::Float => Demand::Within(first, Family::Float),
                target::Rule::Vector => Demand::Within(first, Family::Vector),
                target::Rule::LanesAre(_) => {
                    Demand::Related(Relation::LaneOf, self.constant(node, why, stated), first)
                }
                target::Rule::Related(Relation::Same, other) => Demand::Same(first, slot(self, other)?),
                target::Rule::Related(Relation::NamesSmaller, other) => {
                    let (naming, other) = (self.inference.graph.slots[first].node, slot(self, other)?);
                    match self.inference.label(naming).kind() {
                        Some(&Kind::Type(types)) => Demand::Related(
                            Relation::NamesSmaller,
                            self.constant(naming, Why::Written, types),
                            other,
                        ),
                        _ => return self.inference.names_no_type(node, naming).stop(),
                    }
                }
                target::Rule::Related(relation, other) => {
                    Demand::Related(relation, first, slot(self, other)?)
                }
            };
            self.demand(node, why, demand);
        }
        Ok(())
    }

    fn call(&mut self, node: NodeId, call: &Call) -> Outcome {
        let operands = self.operands(node);
        if operands.len() != call.parameters.len() {
            return self.inference.miscounted(node, count(call.parameters.len(), "operand")).stop();
        }
        for (slot, &types) in self.inference.node(node).slots.clone().zip(&call.results) {
            self.demand(node, Why::Profile(None), Demand::Is(slot, types));
        }
        for (operand, &types) in operands.into_iter().zip(&call.parameters) {
            self.tree(operand)?;
            self.demand(node, Why::Profile(None), Demand::Is(self.value(operand)?, types));
        }
        Ok(())
    }

    /// How many of an instruction's sub-operands a node fills.
    fn width(&self, node: NodeId) -> usize {
        match self.inference.label(node).kind() {
            Some(Kind::Complex(complex)) => complex.operands,
            Some(&Kind::Operand { parts, .. }) => parts.max(1),
            _ => 1,
        }
    }

    fn instruction(&mut self, node: NodeId, operator: &Operator, signature: &Signature) -> Outcome {
        let (operands, mut results) = (self.operands(node), self.inference.node(node).slots.clone());
        let outputs = signature.operands[..signature.outputs]
            .iter()
            .take_while(|port| port.written.0 == "OutOperandList");
        for ((at, port), slot) in outputs.enumerate().zip(&mut results) {
            self.demand(node, Why::Port(at, None), Demand::Is(slot, port.class.types));
        }
        if let Some((&(_, types), slot)) = signature.implicit.as_ref().zip(results.next()) {
            self.demand(node, Why::ImplicitDef, Demand::Is(slot, types));
        }
        if let (true, Some(&whole)) = (operator.is_named("INSERT_SUBREG"), operands.first()) {
            self.demand(node, Why::Insertion, Demand::Same(self.value(node)?, self.value(whole)?));
        }
        if operator.is_named("REG_SEQUENCE") {
            self.check_sequence(node, &operands)?;
        }
        let (mut rest, overridable_from) = (&operands[..], signature.overridable_from());
        for (at, port) in signature.operands.iter().enumerate().skip(signature.outputs) {
            if port.has_default && (at < overridable_from || rest.is_empty()) {
                continue;
            }
            let is_split = rest.first().is_some_and(|&first| self.width(first) < port.parts.len());
            let classes = if is_split { &port.parts[..] } else { std::slice::from_ref(&port.class) };
            let Some((given, later)) = rest.split_at_checked(classes.len()) else {
                return self.inference.misfed(node, signature, Some(at)).stop();
            };
            for (part, (&operand, class)) in given.iter().zip(classes).enumerate() {
                let why = Why::Port(at, is_split.then_some(part));
                self.demand(node, why, Demand::Is(self.value(operand)?, class.types));
            }
            rest = later;
        }
        if rest.is_empty() || signature.is_variadic {
            Ok(())
        } else {
            self.inference.misfed(node, signature, None).stop()
        }
    }

    fn check_sequence(&self, node: NodeId, operands: &[NodeId]) -> Outcome {
        let kind = |operand: NodeId| self.inference.label(operand).kind();
        let wrong = match operands {
            [class, pairs @ ..] if !pairs.is_empty() && pairs.len() % 2 == 0 => {
                let mut indexes = pairs.iter().copied().skip(1).step_by(2);
                let class = Some(*class).filter(|&it| !matches!(kind(it), Some(Kind::Class(_))));
                class.or_else(|| indexes.find(|&it| !matches!(kind(it), Some(Kind::SubRegisterIndex))))
            }
            _ => Some(node),
        };
        let message =
            "`REG_SEQUENCE` takes a register class, and then pairs of a value and a sub-register index";
        wrong.map_or(Ok(()), |it| {
            Mistake::new("pattern-shape", Spot::Piece(self.inference.node(it).site()), message).stop()
        })
    }
}
