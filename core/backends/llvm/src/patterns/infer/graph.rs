//! A pattern as nodes, the rules on their types, and the record of what each rule narrowed.

use std::ops::Range;
use std::rc::Rc;

use super::fragment::Fragment;
use super::operator::{Kind, Operator};
use crate::patterns::mistake::{Mistake, Outcome, Place, Spot};
use crate::patterns::types::{Family, Types};
use crate::patterns::{Context, limits};
use crate::target::Relation;
use tdlab_backend::names::Symbol;
use tdlab_backend::records::DefId;

/// Few patterns have more on one side, so a list with room for these seldom has to grow.
pub const USUAL_NODES: usize = 24;

/// A place in [`Graph::nodes`].
pub type NodeId = usize;
/// A place in [`Graph::slots`].
pub type SlotId = usize;

#[derive(Clone)]
pub enum Head {
    Number(i64),
    /// A bare `$name`.
    Unset,
    Leaf(Rc<Operator>),
    Apply(Rc<Operator>),
}

/// One expansion of a fragment whose C++ reads its operands: the def that expands it, and a count in that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope(pub DefId, pub usize);

/// All of a node but its operands and types.
#[derive(Clone)]
pub struct Label {
    pub head: Head,
    pub name: Option<Symbol>,
    /// The fragments whose C++ must accept it.
    pub predicates: Vec<(Rc<Operator>, Option<Scope>)>,
    pub transform: Option<Rc<Operator>>,
    /// The names under which such C++ reads it.
    pub aliases: Vec<(Scope, Symbol)>,
}

#[derive(Clone)]
pub struct Node {
    pub label: Label,
    pub operands: Vec<NodeId>,
    /// One for each result.
    pub slots: Range<SlotId>,
    /// Where it is written, which may be in a fragment.
    pub origin: Place,
    /// The fragment that this pattern names and that brought it, with the place of that use.
    pub via: Option<(Rc<Operator>, Place)>,
}

/// One result of a node.
#[derive(Clone, Copy)]
pub struct Slot {
    pub types: Types,
    pub node: NodeId,
}

#[derive(Clone, Copy)]
pub enum Demand {
    Is(SlotId, Types),
    Within(SlotId, Family),
    Same(SlotId, SlotId),
    /// The first takes the types of the second, which learns nothing in return.
    From(SlotId, SlotId),
    Related(Relation, SlotId, SlotId),
    Fits(SlotId, i64),
}

/// What makes a demand.
#[derive(Clone, Copy)]
pub enum Why {
    /// The leaf itself.
    Written,
    Cast(Place),
    /// What was inferred of the fragment alone.
    Fragment,
    /// The constraint at this place in the profile of the rule's node; with none, the types of its intrinsic.
    Profile(Option<usize>),
    /// The operand of the rule's instruction at this place, or a sub-operand of that.
    Port(usize, Option<usize>),
    ImplicitDef,
    /// `INSERT_SUBREG` gives the type that it takes.
    Insertion,
    Name,
    /// The result replaces the source.
    Root,
    Set,
    /// It is the same node, in an expansion.
    Copy,
    /// Any of the types would do.
    Arbitrary,
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub demand: Demand,
    pub why: Why,
    pub node: NodeId,
}

/// One narrowing.
#[derive(Clone, Copy)]
pub struct Step {
    pub slot: SlotId,
    pub rule: Rule,
    pub before: Types,
    pub after: Types,
}

#[derive(Clone, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub slots: Vec<Slot>,
    pub steps: Vec<Step>,
}

/// The work on one def.
pub struct Inference<'a> {
    pub context: Context<'a>,
    pub owner: DefId,
    pub graph: Graph,
    /// What a constraint starts from, on a value of which nothing is known.
    pub legal: Types,
    /// In a fragment, a clash matters only once a pattern uses it. So it is noted here, and the work goes on.
    pub is_fragment: bool,
    pub first_clash: Option<Box<Mistake>>,
    pub scopes: usize,
    /// The roots of the source and of the result, as far as the work has got.
    pub latest: [Vec<NodeId>; 2],
    work: usize,
}

impl Label {
    pub fn new(head: Head, name: Option<Symbol>) -> Self {
        Self { head, name, predicates: Vec::new(), transform: None, aliases: Vec::new() }
    }

    pub fn operator(&self) -> Option<&Rc<Operator>> {
        match &self.head {
            Head::Leaf(operator) | Head::Apply(operator) => Some(operator),
            _ => None,
        }
    }

    pub fn kind(&self) -> Option<&Kind> {
        self.operator().map(|operator| &operator.kind)
    }

    /// The fragments whose C++ must accept it.
    pub fn fragments(&self) -> impl Iterator<Item = &Fragment> {
        self.predicates.iter().filter_map(|(operator, _)| match &operator.kind {
            Kind::Fragment(fragment) => Some(&**fragment),
            _ => None,
        })
    }

    pub fn is_leaf(&self) -> bool {
        !matches!(self.head, Head::Apply(_))
    }

    pub fn is_def(&self, name: &str) -> bool {
        self.operator().is_some_and(|operator| operator.is_named(name))
    }
}

impl Node {
    /// What stands for it in the pattern's own text.
    pub fn site(&self) -> Place {
        self.via.as_ref().map_or(self.origin, |(_, place)| *place)
    }
}

impl Graph {
    /// The nodes under some roots, each once, parents first.
    pub fn under(&self, roots: &[NodeId]) -> Vec<NodeId> {
        let (mut found, mut pending) = (Vec::with_capacity(USUAL_NODES), Vec::with_capacity(USUAL_NODES));
        let mut is_seen = vec![false; self.nodes.len()];
        pending.extend(roots.iter().rev().copied());
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_seen[node], true) {
                found.push(node);
                pending.extend(self.nodes[node].operands.iter().rev());
            }
        }
        found
    }

    pub fn types(&self, node: NodeId) -> impl Iterator<Item = Types> {
        self.slots[self.nodes[node].slots.clone()].iter().map(|slot| slot.types)
    }
}

impl<'a> Inference<'a> {
    pub fn new(context: Context<'a>, owner: DefId) -> Self {
        let (graph, legal) = (Graph::default(), context.shared.legal);
        Self {
            context,
            owner,
            graph,
            legal,
            is_fragment: false,
            first_clash: None,
            scopes: 0,
            latest: Default::default(),
            work: 0,
        }
    }

    /// Makes room for the work on a usual pattern.
    pub fn reserve(&mut self) {
        self.graph.nodes.reserve(2 * USUAL_NODES);
        self.graph.slots.reserve(2 * USUAL_NODES);
        self.graph.steps.reserve(3 * USUAL_NODES);
    }

    pub fn node(&self, node: NodeId) -> &Node {
        &self.graph.nodes[node]
    }

    pub fn label(&self, node: NodeId) -> &Label {
        &self.graph.nodes[node].label
    }

    pub fn spot(&self, node: NodeId) -> Spot {
        Spot::Piece(self.node(node).site())
    }

    pub fn past_limit<T>(&self, what: String) -> Outcome<T> {
        Mistake::new("limit", Spot::Def(self.owner), format!("this pattern has more than {what}")).stop()
    }

    pub fn check_depth(&self, depth: usize) -> Outcome {
        if depth > limits::DEPTH { self.past_limit(format!("{} levels", limits::DEPTH)) } else { Ok(()) }
    }

    /// Adds a node of whose results nothing is known.
    pub fn add(&mut self, mut node: Node, results: usize) -> Outcome<NodeId> {
        let (id, first) = (self.graph.nodes.len(), self.graph.slots.len());
        if id.max(first + results) > limits::NODES {
            return self.past_limit(format!("{} nodes, with its fragments expanded", limits::NODES));
        }
        node.slots = first..first + results;
        self.graph.slots.resize(first + results, Slot { types: Types::UNKNOWN, node: id });
        self.graph.nodes.push(node);
        Ok(id)
    }

    /// Adds a node like another, with these operands.
    pub fn add_like(&mut self, model: NodeId, operands: Vec<NodeId>) -> Outcome<NodeId> {
        let Node { label, slots, origin, via, .. } = self.node(model);
        let node = Node { label: label.clone(), operands, slots: 0..0, origin: *origin, via: via.clone() };
        let copy = self.add(node, slots.len())?;
        self.take_types(copy, model)?;
        Ok(copy)
    }

    /// Copies a node and all under it.
    pub fn copy(&mut self, model: NodeId, depth: usize) -> Outcome<NodeId> {
        self.check_depth(depth)?;
        let mut operands = self.node(model).operands.clone();
        for operand in &mut operands {
            *operand = self.copy(*operand, depth + 1)?;
        }
        self.add_like(model, operands)
    }

    pub fn take_types(&mut self, node: NodeId, model: NodeId) -> Outcome {
        for (ours, theirs) in self.node(node).slots.clone().zip(self.node(model).slots.clone()) {
            self.apply(Rule { demand: Demand::From(ours, theirs), why: Why::Copy, node })?;
        }
        Ok(())
    }

    /// Applies rules, in order, until none narrows anything. Says whether any did.
    pub fn settle(&mut self, rules: &[Rule]) -> Outcome<bool> {
        let start = self.graph.steps.len();
        loop {
            let before = self.graph.steps.len();
            self.work += rules.len();
            if self.work > limits::WORK {
                return self.past_limit(format!("{} steps of inference", limits::WORK));
            }
            rules.iter().try_for_each(|&rule| self.apply(rule))?;
            if self.graph.steps.len() == before {
                return Ok(before > start);
            }
        }
    }

    pub fn apply(&mut self, rule: Rule) -> Outcome {
        let table = self.context.table();
        let types = |slot: SlotId| self.graph.slots[slot].types;
        let or_legal = |slot| if types(slot) == Types::UNKNOWN { self.legal } else { types(slot) };
        match rule.demand {
            Demand::Is(slot, stated) => self.narrow(slot, table.meet(types(slot), stated), rule),
            Demand::Within(slot, family) => self.narrow(slot, table.within(or_legal(slot), family), rule),
            Demand::From(slot, other) => self.narrow(slot, table.meet(types(slot), types(other)), rule),
            Demand::Same(slot, other) => {
                let met = table.meet(types(slot), types(other));
                self.narrow(slot, met, rule)?;
                self.narrow(other, met, rule)
            }
            Demand::Related(relation, slot, other) => {
                let (first, second) = table.relate(relation, or_legal(slot), or_legal(other));
                // A clash is told from the types as they were, so the side that has none left goes first.
                let mut sides = [(slot, first), (other, second)];
                if second == Types::NONE {
                    sides.reverse();
                }
                sides.into_iter().try_for_each(|(slot, types)| self.narrow(slot, types, rule))
            }
            Demand::Fits(slot, number) => self.check_fit(slot, number),
        }
    }

    fn narrow(&mut self, slot: SlotId, after: Types, rule: Rule) -> Outcome {
        let before = self.graph.slots[slot].types;
        if before == after {
            return Ok(());
        }
        if after == Types::NONE && self.first_clash.is_none() {
            let clash = self.clash(slot, rule);
            if !self.is_fragment {
                return clash.stop();
            }
            self.first_clash = Some(Box::new(clash));
        }
        self.graph.slots[slot].types = after;
        self.graph.steps.push(Step { slot, rule, before, after });
        Ok(())
    }

    fn check_fit(&self, slot: SlotId, number: i64) -> Outcome {
        let (table, Slot { types, node }) = (self.context.table(), self.graph.slots[slot]);
        let is_too_narrow = |mode: &usize| match table.one(types, *mode).and_then(|ty| ty.size()) {
            Some((bits @ 1.., _)) if bits < self.context.shared.unchecked_width => {
                number >> (bits - 1) != -1 && number >> bits != 0
            }
            _ => false,
        };
        match (0..table.modes.len()).find(is_too_narrow).filter(|_| table.is_settled(types)) {
            Some(mode) => self.overflow(node, number, mode).stop(),
            None => Ok(()),
        }
    }
}
