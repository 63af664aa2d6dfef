//! Reads a dag into nodes, and refuses what cannot stand on its side of a pattern.

use std::rc::Rc;

use super::graph::{Demand, Head, Inference, Label, Node, NodeId, Rule, Why};
use super::operator::{Kind, Operator};
use crate::patterns::limits;
use crate::patterns::mistake::{Mistake, Outcome, Place, Spot, Stop};
use tdlab_backend::diagnostic::count;
use tdlab_backend::names::Symbol;
use tdlab_backend::records::{self, Dag, DagArgument, Def, DefId, Value, ValueRef};

/// The nodes that need no selecting, and so may stand in a result.
pub const SELECTED: [&str; 13] = [
    "imm",
    "timm",
    "fpimm",
    "bb",
    "vt",
    "mcsym",
    "tglobaladdr",
    "tglobaltlsaddr",
    "tconstpool",
    "tjumptable",
    "tframeindex",
    "texternalsym",
    "tblockaddress",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// What to look for.
    Source,
    /// What to put there.
    Result,
}

/// Whether `null_frag` is in a pattern of `owner`, which switches it off.
pub fn mentions_null_frag(owner: Def<'_>, pattern: ValueRef<'_>) -> bool {
    let records = owner.records();
    let Some(null_frag) = records.def("null_frag").map(|def| Value::def(def.id())) else { return false };
    let mut pending = Vec::with_capacity(32);
    pending.push(pattern.raw());
    for _ in 0..limits::WRITTEN * 2 {
        let Some(value) = pending.pop() else { break };
        if value == null_frag {
            return true;
        }
        if let Some(parts) = records.parts_of_kind(value, records::Kind::Dag) {
            pending.extend(parts.iter().step_by(2).rev());
        } else if let Some(elements) = records.parts_of_kind(value, records::Kind::List) {
            pending.extend(elements);
        }
    }
    false
}

struct Reader<'a, 'b> {
    inference: &'b mut Inference<'a>,
    side: Side,
    next: Place,
    /// Each name that a complex pattern binds, with that pattern, the place among its operands, and the leaf.
    bound: Vec<(Symbol, (DefId, usize), NodeId)>,
}

impl Inference<'_> {
    /// Reads a field of the def that is a dag, or a list of them.
    pub fn read(&mut self, field: &'static str, side: Side) -> Outcome<Vec<NodeId>> {
        let Some(value) = self.context.input.records.def_at(self.owner).get(field) else {
            return Ok(Vec::new());
        };
        match value.as_list() {
            Some(list) => self.read_each(field, side, 1, list.map(|value| DagArgument { value, name: None })),
            None => self.read_each(field, side, 0, [DagArgument { value, name: None }].into_iter()),
        }
    }

    /// Reads pieces of a field that follow one another, of which the first has this number.
    pub fn read_each<'v>(
        &mut self,
        field: &'static str,
        side: Side,
        number: usize,
        pieces: impl Iterator<Item = DagArgument<'v>>,
    ) -> Outcome<Vec<NodeId>> {
        let mut reader = Reader {
            next: Place { def: self.owner, field, number },
            inference: self,
            side,
            bound: Vec::new(),
        };
        let roots = pieces.map(|piece| reader.piece(piece, 0)).collect::<Outcome<Vec<_>>>()?;
        self.latest[side as usize].clone_from(&roots);
        Ok(roots)
    }
}

fn malformed<T>(place: Place, message: impl Into<String>) -> Outcome<T> {
    Mistake::new("pattern-shape", Spot::Piece(place), message).stop()
}

impl Reader<'_, '_> {
    fn symbol(&self, name: Option<&str>) -> Option<Symbol> {
        self.inference.context.input.records.names.find(name.filter(|it| !it.is_empty())?.as_bytes())
    }

    fn add(&mut self, label: Label, operands: Vec<NodeId>, results: usize, origin: Place) -> Outcome<NodeId> {
        self.inference.add(Node { label, operands, slots: 0..0, origin, via: None }, results)
    }

    fn operator(&self, value: ValueRef<'_>, place: Place) -> Outcome<Option<Rc<Operator>>> {
        let Some(def) = value.as_def() else { return Ok(None) };
        if def.id() == self.inference.owner && self.inference.is_fragment {
            return malformed(place, format!("`{}` is defined in terms of itself", def.name()));
        }
        let operator = self.inference.context.operator(def);
        if let Kind::Faulty = operator.kind {
            return Err(Stop::Uses(def.def("TypeProfile").unwrap_or(def).id()));
        }
        Ok(Some(operator))
    }

    fn piece(&mut self, DagArgument { value, name }: DagArgument<'_>, depth: usize) -> Outcome<NodeId> {
        let (place, name) = (self.next, self.symbol(name.as_deref()));
        self.next.number += 1;
        self.inference.check_depth(depth)?;
        if place.number > limits::WRITTEN {
            return self.inference.past_limit(format!("{} operators and leaves", limits::WRITTEN));
        }
        if let Some(dag) = value.as_dag() {
            return self.dag(dag, name, place, depth);
        }
        let head = match (self.operator(value, place)?, value.as_int()) {
            (Some(operator), _) if matches!(operator.kind, Kind::Node(_) | Kind::Fragment(_)) => {
                let results = self.results(&operator, place)?;
                return self.add(Label::new(Head::Apply(operator), name), Vec::new(), results, place);
            }
            (Some(operator), _) if operator.is_named("node") && name.is_none() => {
                return malformed(place, "`node` stands for a parameter, and needs its `$name`");
            }
            (Some(operator), _) => Head::Leaf(operator),
            (_, Some(number)) if name.is_none() => Head::Number(number),
            (_, Some(number)) => {
                return malformed(place, format!("the constant {number} cannot have a name"));
            }
            _ if value.is_unset() && name.is_some() => Head::Unset,
            _ => return malformed(place, format!("`{}` cannot stand in a pattern", value.abridged(40))),
        };
        self.add(Label::new(head, name), Vec::new(), 1, place)
    }

    fn dag(&mut self, dag: Dag<'_>, name: Option<Symbol>, place: Place, depth: usize) -> Outcome<NodeId> {
        let head = dag.operator();
        let operator = self.operator(head.value, place)?;
        let Some(operator) = operator.filter(|it| !matches!(it.kind, Kind::Type(_))) else {
            return self.cast(dag, name, place, depth);
        };
        let results = self.results(&operator, place)?;
        let mut operands = Vec::with_capacity(dag.arguments().len());
        for argument in dag.arguments() {
            operands.push(self.piece(argument, depth + 1)?);
        }
        if let Kind::Complex(_) = operator.kind {
            self.bind_parts(&operator, &operands)?;
        }
        let name = self.symbol(head.name.as_deref()).or(name);
        self.add(Label::new(Head::Apply(operator), name), operands, results, place)
    }

    /// Each operand of a complex pattern has a name, which means the same wherever a complex pattern has it.
    fn bind_parts(&mut self, complex: &Operator, operands: &[NodeId]) -> Outcome {
        for (at, &operand) in operands.iter().enumerate() {
            let inference = &*self.inference;
            let Some(name) = inference.label(operand).name else {
                let message =
                    format!("each operand of the complex pattern `{}` needs a `$name`", complex.name);
                return malformed(inference.node(operand).origin, message);
            };
            match self.bound.iter().find(|it| it.0 == name) {
                None => self.bound.push((name, (complex.def, at), operand)),
                Some(&(_, role, _)) if role == (complex.def, at) => {}
                Some(&(_, _, first)) => {
                    let message = format!(
                        "`${}` already names another operand of a complex pattern",
                        inference.text(name)
                    );
                    return Mistake::new("pattern-names", inference.spot(operand), message)
                        .note(inference.spot(first), "it is first named here")
                        .help("a name may be repeated only in the same place of the same complex pattern")
                        .stop();
                }
            }
        }
        Ok(())
    }

    /// Reads `(i32 x)`, or `([i32, f32] x)` for a node of several results.
    fn cast(&mut self, dag: Dag<'_>, name: Option<Symbol>, place: Place, depth: usize) -> Outcome<NodeId> {
        let head = dag.operator();
        let (mut types, list) = (Vec::new(), head.value.as_list());
        let alone = list.is_none().then_some(head.value);
        for ty in list.into_iter().flatten().chain(alone) {
            match self.operator(ty, place)?.as_deref() {
                Some(Operator { kind: Kind::Type(stated), .. }) => types.push(*stated),
                _ => return malformed(place, format!("`{}` cannot be an operator", head.value.abridged(40))),
            }
        }
        let mut operands = dag.arguments();
        let (Some(operand), None) = (operands.next(), operands.next()) else {
            return self.miscast(dag, place).stop();
        };
        if name.is_some() {
            return malformed(
                place,
                format!("a cast to `{}` cannot have a name; name its operand", head.value),
            );
        }
        let node = self.piece(operand, depth + 1)?;
        let slots = self.inference.node(node).slots.clone();
        if slots.len() != types.len() {
            let (subject, results) = (self.inference.subject(node), count(slots.len(), "result"));
            let message = format!("{subject} has {results}, but is cast to {}", count(types.len(), "type"));
            return Mistake::new("pattern-types", Spot::Piece(place), message).stop();
        }
        for (slot, types) in slots.zip(types) {
            self.inference.apply(Rule { demand: Demand::Is(slot, types), why: Why::Cast(place), node })?;
        }
        Ok(node)
    }

    fn miscast(&self, dag: Dag<'_>, place: Place) -> Mistake {
        let (head, given) = (dag.operator(), dag.arguments().len());
        let ty = head.value;
        let message = format!("`({ty} ...)` is a cast, which takes 1 operand, but is given {given}");
        let mistake = Mistake::new("pattern-shape", Spot::Piece(place), message);
        match head.name {
            Some(name) if given == 0 => mistake.help(format!("write `{ty}:${name}`, without parentheses")),
            _ => mistake.help(format!("to give a node a type, write `({ty} (node ...))`")),
        }
    }

    /// How many results an operator has, if it may stand on this side.
    fn results(&self, operator: &Operator, place: Place) -> Outcome<usize> {
        let name = &operator.name;
        let misplaced = |what: &str, help: &str| {
            let side = if self.side == Side::Source { "source" } else { "result" };
            let message = format!("`{name}` is {what}, which cannot stand in the {side} of a pattern");
            Mistake::new("pattern-shape", Spot::Piece(place), message).help(help).stop()
        };
        const SOURCES: &str = "the source is what to look for, and is made of nodes";
        const RESULTS: &str = "the result is what to put there, and is made of instructions";
        match (&operator.kind, self.side) {
            (Kind::Instruction(_), Side::Source) => misplaced("an instruction", SOURCES),
            (Kind::Transform, Side::Source) => misplaced("a transform", SOURCES),
            (Kind::Intrinsic(_), Side::Result) => misplaced("an intrinsic", RESULTS),
            (Kind::Node(_), Side::Result) if !SELECTED.contains(&&**name) => misplaced("a node", RESULTS),
            (Kind::Node(node), _) => Ok(node.results),
            (Kind::Intrinsic(call), _) => Ok(call.results.len()),
            (Kind::Instruction(signature), _) => Ok(signature.results),
            (Kind::Fragment(fragment), _) => Ok(fragment.body(self.inference.context, operator)?.results),
            (Kind::Transform | Kind::Complex(_), _) => Ok(1),
            (Kind::Set | Kind::Implicit, _) => Ok(0),
            _ => Mistake::new("pattern-shape", Spot::Piece(place), format!("`{name}` cannot be an operator"))
                .help(
                    "an operator is a node, a fragment, an intrinsic, an instruction, a transform or a type",
                )
                .note(Spot::Def(operator.def), format!("`{name}` is defined here"))
                .stop(),
        }
    }
}
