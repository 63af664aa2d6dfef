//! The last checks of a typed pattern, which decide whether each alternative reaches the selector.

use super::graph::{Head, Inference, Label, NodeId, USUAL_NODES};
use super::operator::Kind;
use super::pattern::Inferred;
use crate::patterns::mistake::{Mistake, Outcome, Spot, Stop};
use tdlab_backend::names::Symbol;

/// Whether a DAG always has it as the last operand of a commutative node.
pub fn is_constant(label: &Label) -> bool {
    matches!(label.head, Head::Number(_))
        || ["imm", "immAllOnesV", "immAllZerosV"].iter().any(|it| label.is_def(it))
}

/// The place of a constant that stands where no DAG has one.
pub fn stranded_constant<'a>(
    label: &Label,
    operands: impl DoubleEndedIterator<Item = &'a Label>,
) -> Option<usize> {
    label.operator().filter(|operator| operator.is_commutative())?;
    let are_constant: Vec<_> = operands.map(is_constant).collect();
    are_constant.iter().position(|&it| it).filter(|_| are_constant.last() == Some(&false))
}

impl Inference<'_> {
    pub fn admit(&self, sources: &[NodeId], result: NodeId, inferred: &mut Inferred) -> Outcome {
        let (mut dropped, emitted) = (None, self.graph.under(&[result]));
        for &source in sources {
            let nodes = self.graph.under(&[source]);
            if let Some(reason) = self.reason_to_drop(source, &nodes, result) {
                dropped.get_or_insert(reason);
                continue;
            }
            self.check_predicates(&nodes)?;
            self.check_names(source, &emitted)?;
            self.check_matched(source, true, &mut Vec::new())?;
            self.check_emitted(result)?;
            if inferred.warnings.is_empty() {
                inferred.warnings.extend(nodes.iter().find_map(|&node| self.loose_immediate(node)));
            }
            inferred.sources.push(source);
        }
        inferred.warnings.extend(dropped.filter(|_| inferred.sources.is_empty()));
        Ok(())
    }

    fn reason_to_drop(&self, source: NodeId, nodes: &[NodeId], result: NodeId) -> Option<Mistake> {
        if let Some(node) = self.first_untyped(source).or_else(|| self.first_untyped(result)) {
            let message = format!("nothing gives {} a type, so LLVM drops this pattern", self.subject(node));
            return Some(
                Mistake::warning("pattern-dropped", self.spot(node), message)
                    .help("cast it, as in `(i32 ...)`"),
            );
        }
        nodes.iter().find_map(|&node| {
            let operands = &self.node(node).operands;
            let constant =
                operands[stranded_constant(self.label(node), operands.iter().map(|&it| self.label(it)))?];
            let message = format!(
                "a DAG has the constant of {} on the right, so this pattern never matches",
                self.subject(node)
            );
            Some(Mistake::warning("pattern-dropped", self.spot(constant), message).help("swap the operands"))
        })
    }

    /// The selector needs the C++ of each fragment on these nodes.
    fn check_predicates(&self, nodes: &[NodeId]) -> Outcome {
        for (operator, _) in nodes.iter().flat_map(|&node| &self.label(node).predicates) {
            if let Kind::Fragment(fragment) = &operator.kind
                && let Some((_, true)) = fragment.body(self.context, operator)?.flaw
            {
                return Err(Stop::Uses(operator.def));
            }
        }
        Ok(())
    }

    /// A name in the source must be used by the result, or tie two values together.
    fn check_names(&self, source: NodeId, emitted: &[NodeId]) -> Outcome {
        let (mut named, mut pending) = (Vec::with_capacity(USUAL_NODES), Vec::with_capacity(USUAL_NODES));
        pending.push(source);
        while let Some(node) = pending.pop() {
            named.extend(self.label(node).name.map(|name| (name, node)));
            pending.extend(self.node(node).operands.iter().rev());
        }
        for &node in emitted {
            if self.label(node).name.is_some_and(|name| named.iter().all(|it| it.0 != name)) {
                return self.unbound(node, "named in every alternative of the source", &[]).stop();
            }
        }
        for &(name, node) in &named {
            let is_used = emitted.iter().any(|&it| self.label(it).name == Some(name));
            if !is_used && named.iter().filter(|it| it.0 == name).count() == 1 {
                let message = format!("the result never uses `${}`", self.text(name));
                return Mistake::new("pattern-names", Spot::Name(self.node(node).site()), message)
                    .note(self.spot(emitted[0]), "the result is here")
                    .help("use it there; or, to match any value and drop it, write `srcvalue` or leave out the name")
                    .stop();
            }
        }
        Ok(())
    }

    /// Refuses what the selector has no way to match. A name that has been `seen` is only compared.
    fn check_matched(&self, node: NodeId, is_root: bool, seen: &mut Vec<Symbol>) -> Outcome {
        let label = self.label(node);
        if label.name.is_some_and(|name| seen.contains(&name)) {
            return Ok(());
        }
        seen.extend(label.name);
        let Some(operator) = label.operator() else { return Ok(()) };
        let name = &operator.name;
        let problem = match &operator.kind {
            Kind::Complex(complex) if is_root && complex.roots.is_empty() => {
                format!(
                    "`{name}` is the root of the source, so its def must list the nodes that it may match"
                )
            }
            Kind::Complex(_) if label.is_leaf() && label.name.is_none() => {
                format!("the complex pattern `{name}` needs a `$name`")
            }
            Kind::Operand { .. } => {
                format!("`{name}` is only an `Operand`, and matches nothing; write a node such as `imm`")
            }
            Kind::Placeholder if !["srcvalue", "immAllOnesV", "immAllZerosV"].contains(&&**name) => {
                format!("`{name}` matches nothing; write a register class or a type")
            }
            Kind::Complex(_) => return Ok(()),
            _ => {
                return self
                    .node(node)
                    .operands
                    .iter()
                    .try_for_each(|&it| self.check_matched(it, false, seen));
            }
        };
        Mistake::new("pattern-shape", self.spot(node), problem)
            .note(Spot::Def(operator.def), format!("`{name}` is defined here"))
            .stop()
    }

    /// Refuses what the selector has no way to emit.
    fn check_emitted(&self, node: NodeId) -> Outcome {
        let label = self.label(node);
        match label.kind().filter(|_| label.name.is_none()) {
            None | Some(Kind::Register(_) | Kind::Class(_) | Kind::ClassLike(_) | Kind::SubRegisterIndex) => {
                Ok(())
            }
            Some(Kind::Instruction(_) | Kind::Transform) => {
                self.node(node).operands.iter().try_for_each(|&operand| self.check_emitted(operand))
            }
            _ if label.is_def("zero_reg") || label.is_def("undef_tied_input") => Ok(()),
            _ => {
                let message = format!("{} needs the `$name` of a value in the source", self.subject(node));
                Mistake::new("pattern-names", self.spot(node), message).stop()
            }
        }
    }

    /// An `ImmArg` reaches selection as a `TargetConstant`, which `imm` does not match.
    fn loose_immediate(&self, node: NodeId) -> Option<Mistake> {
        let operator = self.label(node).operator()?;
        let Kind::Intrinsic(call) = &operator.kind else { return None };
        let mut immediates =
            call.immediates.iter().filter_map(|&at| Some((at, *self.node(node).operands.get(at)?)));
        let (at, operand) = immediates.find(|&(_, operand)| self.label(operand).is_def("imm"))?;
        let name = &operator.name;
        let message =
            format!("operand {} of `{name}` is an `ImmArg`, which `timm` matches and `imm` does not", at + 1);
        let mistake = Mistake::warning("pattern-immarg", self.spot(operand), message);
        Some(
            mistake
                .note(Spot::Def(operator.def), format!("`{name}` is defined here"))
                .help("write `timm`, or a `TImmLeaf`"),
        )
    }
}
