//! Why a value has its types, told from the record of narrowings; and so why it has none, or too many.

use super::graph::{Demand, Head, Inference, NodeId, Rule, SlotId, Step, Why};
use super::operator::Kind;
use crate::patterns::Context;
use crate::patterns::mistake::{Mend, Mistake, Spot};
use crate::patterns::types::{Family, Types};
use crate::target::Relation;
use tdlab_backend::records::Def;
use tdlab_backend::source::Span;

/// A rule in words.
pub struct Fact {
    pub text: String,
    /// Where it bears on the pattern.
    pub spot: Spot,
    /// Where what it rests on is defined.
    pub grounds: Vec<(Spot, String)>,
}

pub const LEGAL: &str = "a type is legal if some register class lists it";

impl Demand {
    /// The slot from which this one gets its types.
    fn other_than(self, slot: SlotId) -> Option<SlotId> {
        match self {
            Self::Same(first, second) | Self::From(first, second) | Self::Related(_, first, second) => {
                Some(if first == slot { second } else { first })
            }
            _ => None,
        }
    }
}

impl Inference<'_> {
    /// The steps that gave a slot its types, from the slot back to a rule that needs no other.
    /// With `unwanted`, they are those that first ruled such types out.
    pub fn chain(&self, mut slot: SlotId, mut unwanted: Types, mut before: usize) -> Vec<Step> {
        let (table, mut chain) = (self.context.table(), Vec::new());
        loop {
            let mut steps =
                self.graph.steps[..before].iter().enumerate().filter(|(_, step)| step.slot == slot);
            let decisive = steps.clone().find(|(_, step)| table.meet(step.after, unwanted) == Types::NONE);
            let Some((at, step)) = decisive.or(steps.next_back()) else { return chain };
            chain.push(*step);
            let Some(other) = step.rule.demand.other_than(slot) else { return chain };
            if let Demand::Related(..) = step.rule.demand {
                unwanted = Types::UNKNOWN;
            }
            (slot, before) = (other, at);
        }
    }

    /// What the operator of `node` calls the value in a slot.
    fn role(&self, node: NodeId, slot: SlotId) -> String {
        let holder = self.node(node);
        match holder.operands.iter().position(|&operand| self.node(operand).slots.contains(&slot)) {
            Some(at) => format!("operand {}", at + 1),
            None if !holder.slots.contains(&slot) => "the stated lane type".into(),
            None if holder.slots.len() == 1 => "the result".into(),
            None => format!("result {}", slot - holder.slots.start + 1),
        }
    }

    fn operator_name(&self, node: NodeId) -> String {
        let (node, name) = (self.node(node), self.label(node).operator().map_or("", |it| &it.name));
        match &node.via {
            Some((fragment, _)) => format!("the `{name}` in `{}`", fragment.name),
            None => format!("`{name}`"),
        }
    }

    /// The defs that say what a node's operator asks.
    fn grounds(&self, node: NodeId, why: Why) -> Vec<(Spot, String)> {
        let (mut grounds, node) = (Vec::new(), self.node(node));
        if let Some((fragment, _)) = &node.via {
            grounds.push((Spot::Piece(node.origin), format!("`{}` expands to this", fragment.name)));
            // The piece comes from another fragment, to which this one may have added a type.
            if node.origin.def != fragment.def {
                grounds.push((
                    Spot::Element(fragment.def, ("Fragments", 0)),
                    format!("`{}` is defined here", fragment.name),
                ));
            }
        }
        let Some(operator) = node.label.operator() else { return grounds };
        let (name, def) = (&operator.name, self.context.input.records.def_at(operator.def));
        match operator.kind {
            Kind::Type(_) | Kind::Placeholder => {}
            // What `add` asks is known, and is said in full.
            Kind::Node(ref described)
                if described.opcode.starts_with("ISD::") && self.has_stock_profile(def) => {}
            Kind::Register(_) => grounds.extend(self.register_grounds(name)),
            Kind::Node(_) => grounds.extend(def.def("TypeProfile").map(|profile| match why {
                Why::Profile(Some(at)) => {
                    (Spot::Element(profile.id(), ("Constraints", at)), format!("`{name}` asks that here"))
                }
                _ => (
                    Spot::Field(profile.id(), "Constraints"),
                    format!("the constraints of `{name}` are here"),
                ),
            })),
            _ => grounds.extend(self.class_grounds(name)),
        }
        grounds
    }

    /// A target gives some of `ISD`'s nodes, such as `CALLSEQ_START`, a profile of its own.
    fn has_stock_profile(&self, node: Def<'_>) -> bool {
        let sources = self.context.input.sources;
        let folder = |span: Span| sources.path(span.source).rsplit_once('/').map(|it| it.0);
        let stock = node.records().class("SDNode").and_then(|class| folder(class.span()));
        stock.is_some() && node.def("TypeProfile").is_ok_and(|profile| folder(profile.span()) == stock)
    }

    /// A register has the types of the classes that hold it.
    fn register_grounds(&self, name: &str) -> Vec<(Spot, String)> {
        const MOST_CLASSES: usize = 3;
        let (model, records) = (self.context.model, self.context.input.records);
        let Some(register) = records.def(name) else { return Vec::new() };
        let note = |def| {
            let class = records.def_at(def).name();
            (Spot::Field(def, "RegTypes"), format!("`{name}` is in `{class}`, whose types are here"))
        };
        model.classes_of(register.id()).take(MOST_CLASSES).map(|(def, _)| note(def)).collect()
    }

    fn class_grounds(&self, name: &str) -> Option<(Spot, String)> {
        let def = self.context.input.records.def(name)?;
        Some(match ["RegTypes", "Type", "Ty"].into_iter().find(|field| def.get(field).is_some()) {
            Some(field) => (Spot::Field(def.id(), field), format!("`{name}` gets its type here")),
            None => (Spot::Def(def.id()), format!("`{name}` is defined here")),
        })
    }

    pub fn fact(&self, Rule { demand, why, node }: Rule) -> Fact {
        let (Demand::Is(slot, _)
        | Demand::Within(slot, _)
        | Demand::Fits(slot, _)
        | Demand::Same(slot, _)
        | Demand::From(slot, _)
        | Demand::Related(_, slot, _)) = demand;
        let (subject, operator) = (self.subject(node), self.operator_name(node));
        let types = match demand {
            Demand::Is(_, types) => self.context.table().in_words(types),
            Demand::Within(_, Family::Float) => "a floating-point type".into(),
            Demand::Within(_, Family::Vector) => "a vector".into(),
            _ => "an integer type".into(),
        };
        let mut fact =
            Fact { text: String::new(), spot: self.spot(self.graph.slots[slot].node), grounds: Vec::new() };
        if let Why::Written | Why::Fragment | Why::Profile(_) = why {
            fact.grounds = self.grounds(node, why);
        }
        fact.text = match why {
            Why::Written => self.leaf_in_words(node, slot, &types),
            Why::Cast(place) => {
                fact.spot = Spot::Piece(place);
                format!("{subject} is cast to {types}")
            }
            Why::Fragment => match (&self.node(node).via, self.label(node).name) {
                (Some((fragment, _)), Some(_)) => {
                    format!("{subject} is `{}`, which is {types}", fragment.name)
                }
                _ => format!("{subject} is {types}"),
            },
            Why::Profile(_) => self.constraint_in_words(demand, node, slot, &types),
            Why::Port(at, part) => self.port_in_words(node, (at, part), slot, &types, &mut fact.grounds),
            Why::ImplicitDef => {
                fact.grounds.extend(
                    self.label(node)
                        .operator()
                        .map(|it| (Spot::Field(it.def, "Defs"), "its `Defs` are here".into())),
                );
                if let Some(Kind::Instruction(signature)) = self.label(node).kind() {
                    fact.grounds
                        .extend(signature.implicit.iter().flat_map(|it| self.register_grounds(&it.0)));
                }
                format!(
                    "{} of {operator} is the first register of its `Defs`, which is {types}",
                    self.role(node, slot)
                )
            }
            Why::Insertion => format!("{operator} gives the type of its operand 1"),
            Why::Name => format!("{subject} has one type wherever it is named"),
            Why::Root => "the result must have the type of the source".into(),
            Why::Set => "`set` gives its destination the type of its value".into(),
            Why::Arbitrary => format!("any type would do for {operator}, and LLVM takes the first, {types}"),
            Why::Copy => String::new(),
        };
        fact
    }

    fn leaf_in_words(&self, node: NodeId, slot: SlotId, types: &str) -> String {
        let (label, subject) = (self.label(node), self.subject(node));
        match (&label.head, label.kind()) {
            (Head::Number(_), _) => format!("{subject} has {types}"),
            (_, Some(Kind::Type(_))) if !self.node(node).slots.contains(&slot) => {
                format!("the type named is {types}")
            }
            (_, Some(Kind::Type(_))) if label.name.is_none() => {
                format!("{subject} has no `$name` and so stands for a type, not a value")
            }
            (_, Some(Kind::Class(_))) if label.name.is_none() => {
                format!("{subject} has no `$name` and so stands for the class's number, an `i32`")
            }
            (Head::Leaf(leaf), _) if label.name.is_some() && types != format!("`{}`", leaf.name) => {
                format!("{subject} is `{}`, which is {types}", leaf.name)
            }
            _ => format!("{subject} is {types}"),
        }
    }

    fn constraint_in_words(&self, demand: Demand, node: NodeId, slot: SlotId, types: &str) -> String {
        let (role, operator) = (self.role(node, slot), self.operator_name(node));
        let other = demand.other_than(slot).map(|other| self.role(node, other)).unwrap_or_default();
        match demand {
            Demand::Same(..) => format!("{role} of {operator} must {} {other}", Relation::Same.demand()),
            Demand::Related(Relation::NamesSmaller, ..) => {
                format!("{operator} must name a type narrower than {other}")
            }
            Demand::Related(relation, ..) => {
                format!("{role} of {operator} must {} {other}", relation.demand())
            }
            _ if !self.node(node).slots.contains(&slot) && self.graph.slots[slot].node == node => {
                format!("{operator} needs lanes of {types}")
            }
            _ => format!("{role} of {operator} must be {types}"),
        }
    }

    fn port_in_words(
        &self,
        node: NodeId,
        (at, part): (usize, Option<usize>),
        slot: SlotId,
        types: &str,
        grounds: &mut Vec<(Spot, String)>,
    ) -> String {
        let Some(operator) = self.label(node).operator() else { return String::new() };
        let Kind::Instruction(signature) = &operator.kind else { return String::new() };
        let (name, port) = (&operator.name, &signature.operands[at]);
        let class = &part.map_or(&port.class, |part| &port.parts[part]).name;
        grounds.push((
            Spot::Operand(operator.def, port.written),
            format!("`{name}` declares `${}` here", port.name),
        ));
        if let Some(whole) = part.and(self.context.input.records.def(&port.class.name)) {
            grounds.push((
                Spot::Field(whole.id(), "MIOperandInfo"),
                format!("the parts of `{}` are here", port.class.name),
            ));
        }
        grounds.extend(self.class_grounds(class));
        format!("{} of `{name}` is `{class}`, which is {types}", self.role(node, slot))
    }

    /// The mistake in that `rule` leaves `slot` no type.
    pub fn clash(&self, slot: SlotId, rule: Rule) -> Mistake {
        let (table, now) = (self.context.table(), self.graph.steps.len());
        let types = |slot: SlotId| self.graph.slots[slot].types;
        let other = rule.demand.other_than(slot);
        let (unwanted, unwanted_there) = match (rule.demand, other) {
            (Demand::Is(_, stated), _) => (stated, Types::UNKNOWN),
            (Demand::Within(_, family), _) => {
                (table.within(self.context.shared.every_type, family), Types::UNKNOWN)
            }
            (Demand::Same(..) | Demand::From(..), Some(other)) => (types(other), types(slot)),
            _ => (Types::UNKNOWN, Types::UNKNOWN),
        };
        // The steps run from one root fact, through the rule that fails, to the other.
        let mut steps = self.chain(slot, unwanted, now);
        steps.reverse();
        steps.push(Step { slot, rule, before: types(slot), after: Types::NONE });
        steps.extend(other.map(|other| self.chain(other, unwanted_there, now)).unwrap_or_default());
        steps.retain(|step| !matches!(step.rule.why, Why::Copy));
        let mut facts: Vec<_> = steps.iter().map(|step| self.step_in_words(step)).collect();
        let Some(last) = facts.pop() else {
            return Mistake::new("pattern-types", self.spot(rule.node), "the types clash");
        };
        let mut mistake = if facts.is_empty() {
            let message = format!("{}, but no legal type can be that", last.text);
            Mistake::new("pattern-types", last.spot, message).help(LEGAL)
        } else {
            let first = facts.remove(0);
            // Two types that may differ clash only through the relation between them.
            let relation = matches!(rule.demand, Demand::Related(..)).then(|| self.fact(rule).text);
            let message = match relation.filter(|text| *text != first.text && *text != last.text) {
                Some(relation) => {
                    facts.retain(|fact| fact.text != relation);
                    format!("{} and {}, but {relation}", first.text, last.text)
                }
                None => format!("{}, but {}", first.text, last.text),
            };
            let mut mistake = Mistake::new("pattern-types", first.spot, message);
            let mut links: Vec<_> = facts.iter().map(|fact| fact.text.as_str()).collect();
            links.dedup();
            mistake.help = (!links.is_empty()).then(|| links.join("; "));
            mistake.notes.push((last.spot, last.text));
            mistake.notes.extend(first.grounds);
            mistake
        };
        mistake.notes.extend(last.grounds.into_iter().chain(facts.into_iter().flat_map(|fact| fact.grounds)));
        let ends = steps.first().into_iter().chain(steps.last());
        mistake.culprits = ends.map(|step| self.node(self.graph.slots[step.slot].node).site()).collect();
        let profiled = steps.iter().filter(|step| matches!(step.rule.why, Why::Profile(_) | Why::Fragment));
        mistake.about =
            profiled.filter_map(|step| Some(self.label(step.rule.node).operator()?.def)).collect();
        mistake
    }

    /// A step's rule, with the part that the legal types had in it.
    pub fn step_in_words(&self, step: &Step) -> Fact {
        let mut fact = self.fact(step.rule);
        let starts_from_legal =
            step.before == Types::UNKNOWN && matches!(step.rule.demand, Demand::Within(..));
        if starts_from_legal && step.after != Types::NONE && self.legal != self.context.shared.every_type {
            fact.text += &format!(" that is legal ({})", self.context.table().in_words(step.after));
        }
        fact
    }

    pub fn overflow(&self, node: NodeId, number: i64, mode: usize) -> Mistake {
        let (table, slot) = (self.context.table(), self.node(node).slots.start);
        let types = self.graph.slots[slot].types;
        let mut message = format!(
            "{number} does not fit in `{}`",
            table.one(types, mode).map(ToString::to_string).unwrap_or_default()
        );
        if table.is_modal(types) {
            message += &format!(", its type in `{}`", table.modes[mode]);
        }
        let mut mistake = Mistake::new("pattern-constant", self.spot(node), message);
        if let Some(step) = self.chain(slot, Types::UNKNOWN, self.graph.steps.len()).last() {
            let fact = self.step_in_words(step);
            mistake = mistake.note(fact.spot, fact.text);
            mistake.notes.extend(fact.grounds);
        }
        mistake
    }

    /// The mistake in that a node is left with several types.
    pub fn ambiguous(&self, node: NodeId) -> Mistake {
        let table = self.context.table();
        let open = self.node(node).slots.clone().find(|&slot| table.is_open(self.graph.slots[slot].types));
        let types = open.map_or(Types::UNKNOWN, |slot| self.graph.slots[slot].types);
        let message =
            format!("{} could be {}, and nothing says which", self.subject(node), table.in_words(types));
        let mut mistake = Mistake::new("pattern-ambiguous", self.spot(node), message);
        if let Some(step) =
            open.and_then(|slot| self.chain(slot, Types::UNKNOWN, self.graph.steps.len()).pop())
        {
            mistake.notes = self.step_in_words(&step).grounds;
        }
        let Some(cast) = self.context.cast_for(types) else { return mistake };
        let is_in_reach = self.node(node).slots.len() == 1 && self.node(node).via.is_none();
        mistake.mend = is_in_reach.then(|| Mend::Cast(self.node(node).origin, cast.clone()));
        mistake.help(format!("cast it, as in `({cast} ...)`"))
    }
}

impl Context<'_> {
    /// The def that a cast should name to leave one of these types: one that follows the modes if they do.
    fn cast_for(&self, types: Types) -> Option<String> {
        let table = self.table();
        let fits = |def: &Def<'_>| {
            let stated = self.stated(*def).filter(|&it| table.is_settled(it) && table.is_modal(it));
            stated.is_some_and(|stated| table.meet(stated, types) == stated)
        };
        let modal = self.input.records.defs_of("ValueTypeByHwMode").find(fits).map(|def| def.name().into());
        modal.or_else(|| {
            let open =
                (0..table.modes.len()).map(|mode| table.in_mode(types, mode)).find(|it| it.len() > 1)?;
            let widest_integer = open.iter().rfind(|ty| ty.is_integer() && !ty.is_vector());
            let first = *widest_integer.or(open.first())?;
            let (def, _) = self.model.types.with_defs().find(|(_, ty)| *ty == first)?;
            Some(self.input.records.def_at(def).name().into())
        })
    }
}
