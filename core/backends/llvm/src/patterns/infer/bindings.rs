//! The names that a source binds, and the result that an instruction's own pattern implies.

use super::graph::{Demand, Head, Inference, Label, Node, NodeId, Rule, Why};
use super::operator::Kind;
use super::read::Side;
use super::rules::Trees;
use super::signature::{Port, Signature};
use crate::patterns::mistake::{Mistake, Outcome, Spot, Stop};
use tdlab_backend::names::Symbol;
use tdlab_backend::records::Def;

/// Names, each with the first node that has it.
type Bound = Vec<(Symbol, NodeId)>;

impl Inference<'_> {
    /// A node with its fragments expanded, and with what it alone shows of its types.
    fn alone(&mut self, node: NodeId) -> Outcome<NodeId> {
        if let Head::Leaf(operator) = self.label(node).head.clone() {
            return self.solve_leaf(node, &operator).map(|()| node);
        }
        let mut trees = Trees::new(self.expand_all(&[node])?);
        self.solve(&mut trees, None)?;
        Ok(trees.roots.first().copied().unwrap_or(node))
    }

    /// Adds the names under a node of a source.
    pub fn bind(&mut self, mut node: NodeId, bound: &mut Bound) -> Outcome {
        if let Some(Kind::Set | Kind::Implicit) = self.label(node).kind() {
            return self.misplaced_set(node).stop();
        }
        if self.label(node).name.is_some() {
            node = self.alone(node)?;
        }
        for operand in self.node(node).operands.clone() {
            if self.node(operand).slots.is_empty() {
                return self.valueless(operand).stop();
            }
            self.bind(operand, bound)?;
        }
        let label = self.label(node);
        let Some(name) = label.name.filter(|_| !label.is_def("srcvalue")) else {
            if let Some(transform) = &label.transform {
                let message = format!(
                    "{} has the transform `{}`, but no `$name` for a result to use",
                    self.subject(node),
                    transform.name
                );
                let mistake = Mistake::new("pattern-names", self.spot(node), message);
                return mistake.note(Spot::Piece(self.node(node).origin), "it is written here").stop();
            }
            if let Some(Kind::Class(_) | Kind::ClassLike(_)) = label.kind() {
                let message = format!("{} needs a `$name` in the source of a pattern", self.subject(node));
                return Mistake::new("pattern-names", self.spot(node), message).stop();
            }
            return Ok(());
        };
        let Some(operator) = label.operator() else {
            let name = self.text(name);
            let message = format!("`${name}` needs a register class or a type in the source of a pattern");
            let help = format!("write it as in `i32:${name}`; only a result may use the bare name");
            return Mistake::new("pattern-names", self.spot(node), message).help(help).stop();
        };
        let Some(&(_, first)) = bound.iter().find(|(known, _)| *known == name) else {
            bound.push((name, node));
            return Ok(());
        };
        if let Some(earlier) = self.label(first).operator().filter(|it| it.def != operator.def) {
            let message =
                format!("`${}` is `{}` here, but `{}` before", self.text(name), operator.name, earlier.name);
            return Mistake::new("pattern-names", self.spot(node), message)
                .note(self.spot(first), "it is first named here")
                .help("a name that is used twice stands for one value, so write both alike or rename one")
                .stop();
        }
        match self.node(first).slots.clone().zip(self.node(node).slots.clone()).next() {
            Some((first, second)) => {
                self.apply(Rule { demand: Demand::Same(first, second), why: Why::Name, node })
            }
            None => Ok(()),
        }
    }

    /// Adds a destination of a `set`, unless it is a single register.
    fn bind_destination(&mut self, written: NodeId, outputs: &mut Bound) -> Outcome {
        let node = self.alone(written)?;
        let (label, subject) = (self.label(node), || self.subject(node));
        let problem = match (label.kind(), label.name) {
            (Some(Kind::Register(_)), _) => return Ok(()),
            (Some(Kind::Class(_) | Kind::ClassLike(_) | Kind::Type(_)), Some(name)) => {
                if outputs.iter().all(|(known, _)| *known != name) {
                    outputs.push((name, node));
                    return Ok(());
                }
                format!("{} is set twice", subject())
            }
            (Some(Kind::Class(_) | Kind::ClassLike(_) | Kind::Type(_)), None) => {
                format!("{} needs the `$name` of the output that it sets", subject())
            }
            _ => {
                format!(
                    "`set` writes a register, a register class or a type, and {} is none of them",
                    subject()
                )
            }
        };
        Mistake::new("pattern-shape", self.spot(node), problem).stop()
    }

    /// The source of an instruction's own pattern, and the instruction applied to the names in it.
    pub fn own_pattern(&mut self, def: Def<'_>) -> Outcome<(Option<NodeId>, Option<NodeId>)> {
        let operator = self.context.operator(def);
        let Kind::Instruction(signature) = &operator.kind else { return Err(Stop::Uses(def.id())) };
        let (mut inputs, mut outputs, mut source) = (Bound::new(), Bound::new(), None);
        let roots = self.read("Pattern", Side::Source)?;
        for &root in &roots {
            let operands = self.node(root).operands.clone();
            let value = match (self.label(root).kind(), operands.split_last()) {
                (Some(Kind::Implicit), _) => continue,
                (Some(Kind::Set), Some((&value, destinations))) => {
                    destinations.iter().try_for_each(|&it| self.bind_destination(it, &mut outputs))?;
                    value
                }
                _ if self.node(root).slots.is_empty() => root,
                _ => {
                    let message = format!("{} gives a value, but nothing takes it", self.subject(root));
                    let help = "wrap it in `(set CLASS:$output, ...)`";
                    return Mistake::new("pattern-shape", self.spot(root), message).help(help).stop();
                }
            };
            self.bind(value, &mut inputs)?;
            source = source.or(Some(value).filter(|_| root == roots[0]));
        }
        let Some(source) = source else { return Ok((None, None)) };
        let (set, operands) = self.match_operands(signature, &outputs, &inputs)?;
        let label = Label::new(Head::Apply(operator.clone()), None);
        let result = Node { label, operands, slots: 0..0, origin: self.node(roots[0]).origin, via: None };
        let node = self.add(result, signature.results)?;
        for (slot, written) in self.node(node).slots.clone().zip(set) {
            self.apply(Rule {
                demand: Demand::From(slot, self.node(written).slots.start),
                why: Why::Set,
                node,
            })?;
        }
        Ok((Some(source), Some(node)))
    }

    /// The pattern's node for each of the instruction's outputs, and a copy of that for each input.
    fn match_operands(
        &mut self,
        signature: &Signature,
        outputs: &Bound,
        inputs: &Bound,
    ) -> Outcome<(Vec<NodeId>, Vec<NodeId>)> {
        let names = &self.context.input.records.names;
        let is_port = |name, port: &Port| names.bytes(name) == port.name.as_bytes();
        let (written, read) = signature.operands.split_at(outputs.len().min(signature.operands.len()));
        for (bound, ports, role) in [(outputs, written, "output"), (inputs, read, "input")] {
            if let Some(&(name, stray)) =
                bound.iter().find(|&&(name, _)| !ports.iter().any(|it| is_port(name, it)))
            {
                let is_free = |port: &&Port| !bound.iter().any(|&(name, _)| is_port(name, port));
                let free: Vec<_> = ports.iter().filter(is_free).map(|port| port.name.to_string()).collect();
                let field = if role == "output" { "OutOperandList" } else { "InOperandList" };
                let what = format!("an {role} of `{}`", self.context.input.records.def_at(self.owner).name());
                let mut mistake = self.unbound(stray, &what, &free);
                if !signature.operands.iter().any(|port| is_port(name, port)) {
                    mistake.missing_operand = Some(self.text(name).into());
                }
                for port in ports.iter().filter(is_free).filter(|port| !port.has_default).take(1) {
                    mistake = mistake.note(
                        Spot::Operand(self.owner, port.written),
                        format!("the pattern does not name `${}`", port.name),
                    );
                }
                return mistake.note(Spot::Field(self.owner, field), format!("its {role}s are here")).stop();
            }
        }
        let (mut set, mut operands) = (Vec::new(), Vec::new());
        for (at, port) in signature.operands.iter().enumerate() {
            let bound = if at < outputs.len() { outputs } else { inputs };
            let Some(&(_, node)) = bound.iter().find(|&&(name, _)| is_port(name, port)) else {
                if port.has_default {
                    continue;
                }
                return self.with_repeats(self.unmatched(port), inputs).stop();
            };
            self.check_class(port, node)?;
            if at < outputs.len() {
                set.push(node);
                continue;
            }
            let copy = self.copy(node, 0)?;
            self.graph.nodes[copy].label.predicates.clear();
            operands.push(self.transformed(copy)?);
        }
        Ok((set, operands))
    }

    fn unmatched(&self, port: &Port) -> Mistake {
        let instruction = self.context.input.records.def_at(self.owner).name();
        let verb = if port.written.0 == "OutOperandList" { "set" } else { "use" };
        let message = format!("the pattern of `{instruction}` does not {verb} its operand `${}`", port.name);
        Mistake::new("pattern-names", Spot::Operand(self.owner, port.written), message)
            .note(Spot::Field(self.owner, "Pattern"), "the pattern is here")
            .help(
                "every operand without a default takes its value from the pattern; or select it with a `Pat`",
            )
    }

    /// Adds a note at each use of a name that is written twice, since one may be meant for the missing operand.
    fn with_repeats(&self, mut mistake: Mistake, inputs: &Bound) -> Mistake {
        for &(name, _) in inputs {
            let named = self.graph.nodes.iter().filter(|it| it.label.name == Some(name) && it.via.is_none());
            let mut uses: Vec<_> = named.map(|it| it.origin).filter(|it| it.def == self.owner).collect();
            uses.dedup();
            if uses.iter().any(|&it| it != uses[0]) {
                for place in uses {
                    mistake = mistake
                        .note(Spot::Name(place), format!("`${}` is used more than once", self.text(name)));
                }
            }
        }
        mistake
    }

    fn check_class(&self, port: &Port, node: NodeId) -> Outcome {
        match &self.label(node).head {
            Head::Leaf(leaf)
                if leaf.name != port.class.name && !matches!(leaf.kind, Kind::Type(_) | Kind::Complex(_)) =>
            {
                let (name, class) = (&port.name, &port.class.name);
                let message =
                    format!("`${name}` is `{}` in the pattern, but `{class}` among the operands", leaf.name);
                Mistake::new("pattern-operand-class", self.spot(node), message)
                    .note(Spot::Operand(self.owner, port.written), "the operand is here")
                    .stop()
            }
            _ => Ok(()),
        }
    }
}
