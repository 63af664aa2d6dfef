//! The messages for mistakes in a pattern's shape and names.

use std::borrow::Cow;

use super::graph::{Head, Inference, NodeId};
use super::operator::{Kind, Operator};
use super::rules::Trees;
use super::signature::Signature;
use crate::patterns::mistake::{Mend, Mistake, Spot};
use tdlab_backend::diagnostic::{closest, count};
use tdlab_backend::names::Symbol;

impl<'a> Inference<'a> {
    pub fn text(&self, name: Symbol) -> Cow<'a, str> {
        self.context.input.records.names.text(name)
    }

    /// What a message calls a node.
    pub fn subject(&self, node: NodeId) -> String {
        let node = self.node(node);
        match (&node.label.head, node.label.name) {
            (_, Some(name)) => format!("`${}`", self.text(name)),
            (Head::Number(number), _) => format!("the constant {number}"),
            (Head::Unset, _) => "`?`".into(),
            (Head::Leaf(operator) | Head::Apply(operator), _) => match &node.via {
                Some((fragment, _)) => format!("the `{}` in `{}`", operator.name, fragment.name),
                None => format!("`{}`", operator.name),
            },
        }
    }

    /// Adds the place of a node's operator's def.
    fn with_definition(&self, mut mistake: Mistake, node: NodeId) -> Mistake {
        let Some(operator) = self.label(node).operator() else { return mistake };
        mistake.about.push(operator.def);
        mistake = mistake.note(Spot::Def(operator.def), format!("`{}` is defined here", operator.name));
        match self.context.input.records.def_at(operator.def).def("TypeProfile") {
            Ok(profile) if !profile.is_anonymous() => {
                mistake.note(Spot::Def(profile.id()), "its profile is here")
            }
            _ => mistake,
        }
    }

    pub fn miscounted(&self, node: NodeId, expected: String) -> Mistake {
        let (operator, given) = (self.label(node).operator(), self.node(node).operands.len());
        let name = operator.map_or("", |operator| &operator.name);
        let message = format!("`{name}` takes {expected}, but is given {given}");
        let mistake =
            self.with_definition(Mistake::new("pattern-operand-count", self.spot(node), message), node);
        let Some(Operator { def, kind: Kind::Node(described), .. }) = operator.map(|it| &**it) else {
            return mistake;
        };
        let properties = self.context.input.records.def_at(*def).defs("Properties").unwrap_or_default();
        let has_hidden =
            properties.iter().any(|it| it.name().ends_with("Chain") || it.name().ends_with("InGlue"));
        if has_hidden && Some(given) > described.operands {
            mistake.help("a pattern does not mention chain or glue")
        } else {
            mistake
        }
    }

    /// An instruction gets too many operands, or none for the one that is `missing`.
    pub fn misfed(&self, node: NodeId, signature: &Signature, missing: Option<usize>) -> Mistake {
        let Some(operator) = self.label(node).operator() else { return self.valueless(node) };
        let (name, given) = (&operator.name, count(self.node(node).operands.len(), "operand"));
        let inputs = signature.operands[signature.outputs..].iter().filter(|port| !port.has_default);
        let inputs: Vec<_> = inputs.map(|port| format!("{}:${}", port.class.name, port.name)).collect();
        let takes = if inputs.is_empty() { "none".into() } else { format!("`{}`", inputs.join(", ")) };
        let mut message = format!("`{name}` is given {given}, but takes {takes}");
        let mut help = "a result lists only an instruction's inputs".to_string();
        if let Some(port) = missing.and_then(|at| signature.operands.get(at)) {
            message += &format!(", so `${}` is not filled", port.name);
            help = match port.parts.len() {
                0 | 1 => "give one operand for each input that has no default".into(),
                parts => format!(
                    "`{}` has {parts} parts; give each, or a complex pattern of {parts} operands",
                    port.class.name
                ),
            };
        }
        let mut mistake = Mistake::new("pattern-operand-count", self.spot(node), message)
            .note(Spot::Field(operator.def, "InOperandList"), format!("the inputs of `{name}` are here"))
            .help(help);
        for &operand in &self.node(node).operands {
            if let Some(Operator { def, name, kind: Kind::Complex(complex), .. }) =
                self.label(operand).operator().map(|it| &**it)
            {
                mistake = mistake
                    .note(Spot::Def(*def), format!("`{name}` gives {}", count(complex.operands, "operand")));
            }
        }
        for port in signature.operands.iter().filter(|port| port.parts.len() > 1) {
            if let Some(class) = self.context.input.records.def(&port.class.name) {
                let message = format!("`{}` has {} parts", port.class.name, port.parts.len());
                mistake = mistake.note(Spot::Field(class.id(), "MIOperandInfo"), message);
            }
        }
        mistake
    }

    pub fn valueless(&self, node: NodeId) -> Mistake {
        let message = format!("{} gives no value, so it cannot be an operand", self.subject(node));
        self.with_definition(Mistake::new("pattern-shape", self.spot(node), message), node)
    }

    pub fn misplaced_set(&self, node: NodeId) -> Mistake {
        let message = format!(
            "{} belongs only at the top of an instruction's own `Pattern`, with a value to set",
            self.subject(node)
        );
        Mistake::new("pattern-shape", self.spot(node), message)
            .help("a `Pat` matches the value alone; its result's outputs take the place of that value")
    }

    pub fn no_leaf(&self, node: NodeId, operator: &Operator) -> Mistake {
        let name = &operator.name;
        let mistake =
            Mistake::new("pattern-shape", self.spot(node), format!("`{name}` cannot be a leaf of a pattern"));
        self.with_definition(mistake, node).help(match operator.kind {
            Kind::Instruction(_) | Kind::Intrinsic(_) | Kind::Transform => {
                format!("apply it, as `({name} ...)`")
            }
            _ => "a leaf is a register, a register class, a type, an operand, a complex pattern or a number"
                .into(),
        })
    }

    pub fn names_no_type(&self, node: NodeId, operand: NodeId) -> Mistake {
        let message = format!(
            "{} takes the name of a type here, such as `i8`, and not {}",
            self.subject(node),
            self.subject(operand)
        );
        self.with_definition(Mistake::new("pattern-types", self.spot(operand), message), node)
    }

    /// The name of `node` is not `what` it should be. It may be a slip for one of the `candidates`.
    pub fn unbound(&self, node: NodeId, what: &str, candidates: &[String]) -> Mistake {
        let (name, place) =
            (self.label(node).name.map(|it| self.text(it)).unwrap_or_default(), self.node(node).site());
        let mut mistake =
            Mistake::new("pattern-names", Spot::Name(place), format!("`${name}` is not {what}"));
        let only = candidates.first().filter(|_| candidates.len() == 1).cloned();
        if let Some(meant) =
            only.or_else(|| closest(name.as_bytes(), candidates.iter().map(|it| it.as_bytes())))
        {
            mistake.message += &format!("; did you mean `${meant}`?");
            mistake.mend = Some(Mend::Rename(place, meant));
        }
        mistake
    }

    pub fn unbound_in_result(&self, node: NodeId, source: &Trees) -> Mistake {
        let is_in_result = |name| {
            self.graph.nodes.iter().any(|it| it.label.name == Some(name) && it.site().field == "ResultInstrs")
        };
        let unused: Vec<_> = source.named.iter().filter(|&&(name, _)| !is_in_result(name)).collect();
        let names: Vec<_> = unused.iter().map(|&&(name, _)| self.text(name).into_owned()).collect();
        let mistake = self.unbound(node, "named in the source", &names);
        match unused.first() {
            Some(&&(_, unused)) => {
                mistake.note(self.spot(unused), format!("the result does not use {}", self.subject(unused)))
            }
            None => mistake.note(self.spot(source.roots[0]), "the source is here"),
        }
    }
}
