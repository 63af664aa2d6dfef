//! Infers once the patterns that differ only in operators of one shape, as those of a multiclass mostly do.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Role, Summary};
use crate::digest::Digest;
use crate::patterns::Context;
use crate::patterns::infer::operator::Operator;
use crate::patterns::infer::signature::own_pattern;
use crate::patterns::infer::{Graph, Head, Inference, Inferred, Node, NodeId, mentions_null_frag};
use tdlab_backend::intern::Map;
use tdlab_backend::records::Def;

/// Past so many nodes, all shapes are forgotten. Patterns of one shape tend to be near one another.
const MOST_NODES: usize = 100_000;

/// What can be told of a def's check without making it.
pub struct Outline {
    /// Of all that the check reads.
    pub digest: u64,
    /// Of the same, but for which operators stand in the holes. None unless it is a plain pattern.
    shape: Option<u64>,
    /// The distinct operators that have a shape and no `$name`, in the order of the text.
    holes: Vec<Rc<Operator>>,
}

/// A pattern with all its types, and no more than a summary reads.
pub struct Solved {
    pub graph: Graph,
    pub sources: Vec<NodeId>,
    pub result: Option<NodeId>,
    /// Whether some type that the inference met differs between modes.
    pub is_modal: bool,
}

struct Template {
    solved: Solved,
    /// Each node whose operator stands in a hole, with that hole's place.
    holes: Vec<(NodeId, usize)>,
}

/// The sound patterns, by their shapes. They hold ids, and so are for one revision of the records.
#[derive(Default)]
pub struct Shapes {
    templates: Map<u64, Template>,
    nodes: usize,
}

impl Outline {
    /// None if the def has nothing to check.
    pub fn of(context: Context<'_>, def: Def<'_>, role: Role) -> Option<Self> {
        let dags = match role {
            Role::Fragment => [None, None],
            Role::Instruction => [Some(own_pattern(def)?), None],
            Role::Pattern => [
                Some(def.get("PatternToMatch").filter(|&it| !mentions_null_frag(def, it))?),
                def.get("ResultInstrs"),
            ],
            Role::Defaults => [def.get("DefaultOps"), None],
        };
        let (mut hasher, mut holes) = (Digest::default(), Vec::<Rc<Operator>>::new());
        // Two nodes of one name are compared by their operators, so a named one is no hole.
        let mut word_for = |operator: Rc<Operator>, is_named: bool| {
            let Some(shape) = operator.shape.filter(|_| !is_named) else { return operator.digest };
            let place = holes.iter().position(|it| it.def == operator.def).unwrap_or(holes.len());
            holes.extend((place == holes.len()).then_some(operator));
            Digest::of((shape, place))
        };
        let own = matches!(role, Role::Fragment | Role::Instruction).then(|| context.operator(def));
        (role, own.map(|it| word_for(it, false))).hash(&mut hasher);
        let mut is_plain = matches!(role, Role::Instruction | Role::Pattern) && context.shared.is_whole;
        for dag in dags.into_iter().flatten() {
            is_plain &= context.digest(def.id(), dag, &mut hasher, &mut word_for);
        }
        let shape = is_plain.then(|| hasher.finish());
        holes.iter().for_each(|operator| operator.digest.hash(&mut hasher));
        Some(Self { digest: hasher.finish(), shape, holes })
    }
}

impl Solved {
    /// Keeps of an inference the nodes that the sources and the result reach.
    pub fn of(inference: Inference<'_>, inferred: &Inferred) -> Self {
        let (table, mut graph) = (inference.context.table(), inference.graph);
        let is_modal = graph.slots.iter().any(|slot| table.is_modal(slot.types));
        let reached = graph.under(&[&inferred.sources, inferred.result.as_slice()].concat());
        let mut places = vec![0; graph.nodes.len()];
        reached.iter().enumerate().for_each(|(place, &node)| places[node] = place);
        let moved = reached.iter().map(|&node| {
            let node = &mut graph.nodes[node];
            let mut operands = std::mem::take(&mut node.operands);
            operands.iter_mut().for_each(|operand| *operand = places[*operand]);
            Node { operands, ..node.clone() }
        });
        Self {
            graph: Graph { nodes: moved.collect(), slots: graph.slots, steps: Vec::new() },
            sources: inferred.sources.iter().map(|&source| places[source]).collect(),
            result: inferred.result.map(|result| places[result]),
            is_modal,
        }
    }
}

impl Shapes {
    /// The summary of a pattern, if one of its shape was sound.
    pub fn summary(&mut self, context: Context<'_>, outline: &Outline) -> Option<Summary> {
        let Template { solved, holes } = self.templates.get_mut(&outline.shape?)?;
        for &(node, hole) in &*holes {
            solved.graph.nodes[node].label.head = Head::Apply(outline.holes.get(hole)?.clone());
        }
        Some(Summary::of(context.table(), solved))
    }

    /// Keeps the pattern of `def`, which has no finding.
    pub fn add(&mut self, def: Def<'_>, outline: &Outline, solved: Solved) {
        let Some(shape) = outline.shape else { return };
        let hole_of = |node: &Node| match &node.label.head {
            // What a fragment brings is the same in every pattern of the shape.
            Head::Apply(operator) if node.origin.def == def.id() && node.label.name.is_none() => {
                outline.holes.iter().position(|it| it.def == operator.def)
            }
            _ => None,
        };
        let nodes = solved.graph.nodes.iter().enumerate();
        let holes = nodes.filter_map(|(at, node)| Some((at, hole_of(node)?))).collect();
        if self.nodes > MOST_NODES {
            *self = Self::default();
        }
        self.nodes += solved.graph.nodes.len();
        self.templates.insert(shape, Template { solved, holes });
    }
}
