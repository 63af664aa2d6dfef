//! Fragments: each is inferred once, on its own, and then expanded wherever it is used.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::graph::{Demand, Graph, Head, Inference, Node, NodeId, Rule, Scope, Why};
use super::operator::{Kind, Operator};
use super::predicate::Predicate;
use super::read::Side;
use super::rules::Trees;
use crate::digest::Digest;
use crate::patterns::mistake::{Mistake, Outcome, Place, Spot, Stop};
use crate::patterns::types::Types;
use crate::patterns::{Context, limits};
use tdlab_backend::diagnostic::count;
use tdlab_backend::names::Symbol;
use tdlab_backend::records::{Def, ValueRef, natural_order};

/// A def of class `PatFrags`.
pub struct Fragment {
    /// Whether it is an `OutPatFrag`.
    pub is_result: bool,
    pub predicate: Predicate,
    reads_operands: bool,
    transform: Option<Rc<Operator>>,
    /// The fragments that it names, and the length of the longest chain of those.
    uses: Vec<Rc<Operator>>,
    depth: usize,
    digest: u64,
    body: OnceCell<Outcome<Body>>,
}

/// What a fragment expands to.
pub struct Body {
    pub results: usize,
    parameters: Vec<Symbol>,
    written: (Graph, Vec<NodeId>),
    pub inferred: (Graph, Vec<NodeId>),
    pub scopes: usize,
    /// The first clash of types in it, and whether that would arise whatever types were legal.
    pub clash: Option<(Box<Mistake>, bool)>,
    /// What is wrong with its C++, and whether LLVM stops at that once a pattern uses the fragment.
    pub flaw: Option<(Mistake, bool)>,
}

impl Hash for Fragment {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let transform = self.transform.as_ref().map(|it| it.digest);
        (self.is_result, &self.predicate, self.reads_operands, transform, self.digest).hash(state);
    }
}

impl Fragment {
    pub fn read(context: &Context<'_>, def: Def<'_>) -> Option<Self> {
        let is_set = |field: &str| def.get(field).and_then(ValueRef::as_int).is_some_and(|it| it != 0);
        let has_code = |def: Def<'_>, field| {
            def.get(field).and_then(ValueRef::as_string).is_some_and(|it| !it.is_empty())
        };
        let (mut hasher, mut uses, mut depth) = (Digest::default(), Vec::new(), 0);
        for field in ["Operands", "Fragments"] {
            context.digest(def.id(), def.get(field)?, &mut hasher, &mut |operator, _| {
                if let Kind::Fragment(used) = &operator.kind {
                    depth = depth.max(used.depth + 1);
                    uses.push(operator.clone());
                }
                operator.digest
            });
        }
        if depth > limits::FRAGMENT_DEPTH {
            uses.clear();
        }
        let transform = def.get("OperandTransform").and_then(ValueRef::as_def);
        let transform = transform.filter(|&it| it != def && has_code(it, "XFormFunction"));
        Some(Self {
            is_result: def.is_a("OutPatFrag"),
            predicate: Predicate::read(def),
            reads_operands: is_set("PredicateCodeUsesOperands"),
            transform: transform.map(|it| context.operator(it)),
            uses,
            depth,
            digest: hasher.finish(),
            body: OnceCell::new(),
        })
    }

    /// Its body, or its own mistake.
    pub fn own_body(&self, context: Context<'_>, operator: &Operator) -> &Outcome<Body> {
        self.body.get_or_init(|| {
            // Doing these first keeps the stack from holding one half-read dag for each of them.
            for used in &self.uses {
                if let Kind::Fragment(fragment) = &used.kind {
                    fragment.own_body(context, used);
                }
            }
            let mut body = self.infer(Inference::new(context, operator.def))?;
            if let Some((clash, is_certain)) = &mut body.clash {
                let mut again = Inference::new(context, operator.def);
                again.legal = context.shared.every_type;
                if let Some((certain, _)) =
                    self.infer(again)?.clash.filter(|(it, _)| it.code == "pattern-types")
                {
                    (*clash, *is_certain) = (certain, true);
                }
            }
            Ok(body)
        })
    }

    /// Its body, for a def that uses it.
    pub fn body(&self, context: Context<'_>, operator: &Operator) -> Outcome<&Body> {
        self.own_body(context, operator).as_ref().map_err(|stop| match stop {
            Stop::Mistake(_) => Stop::Uses(operator.def),
            Stop::Uses(def) => Stop::Uses(*def),
        })
    }

    fn infer(&self, mut inference: Inference<'_>) -> Outcome<Body> {
        inference.is_fragment = true;
        if self.depth > limits::FRAGMENT_DEPTH {
            if self.depth > limits::FRAGMENT_DEPTH + 1 {
                return Err(Stop::Uses(inference.owner));
            }
            return inference.past_limit(format!("{} fragments inside one another", limits::FRAGMENT_DEPTH));
        }
        let roots = inference.read("Fragments", if self.is_result { Side::Result } else { Side::Source })?;
        let parameters = inference.parameters(&roots)?;
        for &root in &roots {
            inference.graph.nodes[root].label.transform = self.transform.clone();
        }
        let results = roots.iter().map(|&root| inference.node(root).slots.len()).max().unwrap_or(0);
        let written = (inference.graph.clone(), roots);
        let mut trees = Trees::new(inference.expand_all(&written.1)?);
        inference.solve(&mut trees, None)?;
        let flaw = self.flaw(&inference, &trees.roots);
        let Inference { graph, scopes, first_clash, .. } = inference;
        let clash = first_clash.map(|clash| (clash, false));
        Ok(Body { results, parameters, written, inferred: (graph, trees.roots), scopes, clash, flaw })
    }

    fn flaw(&self, inference: &Inference<'_>, roots: &[NodeId]) -> Option<(Mistake, bool)> {
        let owner = inference.owner;
        if let Some(flaw) = &self.predicate.flaw {
            let mut mistake =
                Mistake::warning("fragment-predicate", Spot::Field(owner, flaw.field), &flaw.problem);
            mistake.notes.extend(
                flaw.other.map(|other| (Spot::Field(owner, other), format!("`{other}` is set here"))),
            );
            return Some((mistake, flaw.is_fatal));
        }
        let class = |node: NodeId| match inference.label(node).kind() {
            Some(Kind::Node(described)) => &*described.class,
            _ => "SDNode",
        };
        let &first = roots.first().filter(|_| self.predicate.takes_node)?;
        let &other = roots.iter().find(|&&it| class(it) != class(first))?;
        let (subjects, classes) = ([other, first].map(|it| inference.subject(it)), [other, first].map(class));
        let message = format!(
            "the fragment's C++ is given one class of node, but {} is a `{}` and {} a `{}`",
            subjects[0], classes[0], subjects[1], classes[1]
        );
        let mistake = Mistake::warning("fragment-predicate", inference.spot(other), message);
        Some((mistake.note(inference.spot(first), "the other alternative is here"), true))
    }
}

fn is_parameter(node: &Node) -> bool {
    matches!(node.label.head, Head::Unset) || (node.label.is_leaf() && node.label.is_def("node"))
}

/// Every way to take one of each list, with the last varying fastest; none if there are more than `most`.
pub fn combinations<T: Clone>(choices: &[Vec<T>], most: usize) -> Option<Vec<Vec<T>>> {
    let total =
        choices.iter().try_fold(1usize, |total, it| total.checked_mul(it.len())).filter(|&it| it <= most)?;
    let combination = |mut number: usize| {
        let mut stride = total;
        let picks = choices.iter().map(|choice| {
            stride /= choice.len();
            let pick = choice[number / stride].clone();
            number %= stride;
            pick
        });
        picks.collect()
    };
    Some((0..total).map(combination).collect())
}

/// One use of a fragment.
struct Use<'a> {
    node: NodeId,
    operator: &'a Rc<Operator>,
    body: &'a Body,
    graph: &'a Graph,
    arguments: &'a [NodeId],
}

impl Inference<'_> {
    /// The names in a fragment's `(ops ...)`, which must be just those that its alternatives use.
    fn parameters(&self, roots: &[NodeId]) -> Outcome<Vec<Symbol>> {
        let (records, owner) = (self.context.input.records, self.owner);
        let whole = Spot::Field(owner, "Operands");
        let list = records.def_at(owner).get("Operands").and_then(ValueRef::as_dag);
        let is_named = |value: ValueRef<'_>, names: &[&str]| {
            value.as_def().is_some_and(|it| names.contains(&&*it.name()))
        };
        let Some(list) = list.filter(|it| is_named(it.operator().value, &["ops", "outs", "ins"])) else {
            return Mistake::new("pattern-shape", whole, "a fragment's parameters should start with `ops`")
                .stop();
        };
        let mut used = self.graph.under(roots);
        used.retain(|&node| is_parameter(self.node(node)));
        let mut parameters = Vec::new();
        for (at, parameter) in list.arguments().enumerate() {
            let spot = Spot::Operand(owner, ("Operands", at));
            let name = parameter.name.as_ref().and_then(|name| records.names.find(name.as_bytes()));
            let Some(name) = name.filter(|_| is_named(parameter.value, &["node"])) else {
                return Mistake::new("pattern-shape", spot, "a fragment's parameter is written `node:$name`")
                    .stop();
            };
            if parameters.contains(&name) {
                let message = format!("two parameters are named `${}`", self.text(name));
                return Mistake::new("pattern-names", spot, message).stop();
            }
            parameters.push(name);
        }
        if let Some(&stray) =
            used.iter().find(|&&it| self.label(it).name.is_some_and(|it| !parameters.contains(&it)))
        {
            let names: Vec<_> = parameters.iter().map(|&name| self.text(name).into_owned()).collect();
            return self
                .unbound(stray, "a parameter of the fragment", &names)
                .note(whole, "its parameters are here")
                .stop();
        }
        if let Some(at) =
            parameters.iter().position(|&name| used.iter().all(|&it| self.label(it).name != Some(name)))
        {
            let message = format!("the fragment never uses its parameter `${}`", self.text(parameters[at]));
            let mistake = Mistake::new("pattern-names", Spot::Operand(owner, ("Operands", at)), message);
            return mistake
                .note(Spot::Piece(Place { def: owner, field: "Fragments", number: 1 }), "its body is here")
                .stop();
        }
        Ok(parameters)
    }

    pub fn expand_all(&mut self, roots: &[NodeId]) -> Outcome<Vec<NodeId>> {
        let mut alternatives = Vec::new();
        roots.iter().try_for_each(|&root| self.expand(root, 0, &mut alternatives))?;
        Ok(alternatives)
    }

    /// Adds each tree without fragments that a node stands for. The trees share their leaves.
    fn expand(&mut self, node: NodeId, depth: usize, out: &mut Vec<NodeId>) -> Outcome {
        self.check_depth(depth)?;
        let too_many =
            |inference: &Self| inference.past_limit(format!("{} alternatives", limits::ALTERNATIVES));
        match self.label(node).head.clone() {
            Head::Apply(operator) if matches!(operator.kind, Kind::Fragment(_)) => {
                for tree in self.instances(node, &operator)? {
                    self.expand(tree, depth + 1, out)?;
                }
            }
            _ if self.node(node).operands.is_empty() => out.push(node),
            _ => {
                let count = self.node(node).operands.len();
                let (mut only, mut choices, mut choice) = (Vec::with_capacity(count), Vec::new(), Vec::new());
                for at in 0..count {
                    choice.clear();
                    self.expand(self.node(node).operands[at], depth + 1, &mut choice)?;
                    if choice.len() == 1 && choices.is_empty() {
                        only.push(choice[0]);
                    } else {
                        choices.extend(only.drain(..).map(|operand| vec![operand]));
                        choices.push(choice.clone());
                    }
                }
                // Nearly always, each operand has one alternative.
                if choices.is_empty() {
                    out.push(self.add_like(node, only)?);
                    return if out.len() > limits::ALTERNATIVES { too_many(self) } else { Ok(()) };
                }
                let Some(combined) = combinations(&choices, limits::ALTERNATIVES) else {
                    return too_many(self);
                };
                for operands in combined {
                    out.push(self.add_like(node, operands)?);
                }
            }
        }
        if out.len() > limits::ALTERNATIVES { too_many(self) } else { Ok(()) }
    }

    /// Each alternative of the fragment that `node` applies, with the arguments in place.
    fn instances(&mut self, node: NodeId, operator: &Rc<Operator>) -> Outcome<Vec<NodeId>> {
        let Kind::Fragment(fragment) = &operator.kind else { return Ok(Vec::new()) };
        let body = fragment.body(self.context, operator)?;
        // A fragment that has C++ is refused only if that reaches the selector; see `admit`.
        if matches!(body.flaw, Some((_, true))) && !fragment.predicate.exists {
            return Err(Stop::Uses(operator.def));
        }
        let mut arguments = self.node(node).operands.clone();
        if arguments.len() != body.parameters.len() {
            return self.miscounted(node, count(body.parameters.len(), "operand")).stop();
        }
        let scope = fragment.reads_operands.then_some(Scope(self.owner, self.scopes));
        if let Some(scope) = scope {
            self.scopes += 1;
            for (argument, &parameter) in arguments.iter_mut().zip(&body.parameters) {
                *argument = self.copy(*argument, 0)?;
                self.graph.nodes[*argument].label.aliases.push((scope, parameter));
            }
        }
        let (graph, roots) = if self.is_inferred_before(operator) { &body.written } else { &body.inferred };
        let using = Use { node, operator, body, graph, arguments: &arguments };
        let mut trees = Vec::new();
        for &root in roots {
            let tree = self.instance(&using, root)?;
            let (name, predicates) = (self.label(node).name, self.label(node).predicates.clone());
            let label = &mut self.graph.nodes[tree].label;
            label.name = name;
            label.predicates.extend(fragment.predicate.exists.then(|| (operator.clone(), scope)));
            label.predicates.extend(predicates);
            self.take_types(tree, node)?;
            trees.push(tree);
        }
        Ok(trees)
    }

    /// LLVM infers fragments in the order of their names, so one may meet another that is still as written.
    fn is_inferred_before(&self, used: &Operator) -> bool {
        if !self.is_fragment {
            return false;
        }
        let owner = self.context.input.records.def_at(self.owner);
        let is_result = matches!(&used.kind, Kind::Fragment(it) if it.is_result);
        let by_name = || natural_order(owner.name_bytes(), used.name.as_bytes());
        owner.is_a("OutPatFrag").cmp(&is_result).then_with(by_name).is_lt()
    }

    fn instance(&mut self, using: &Use<'_>, inner: NodeId) -> Outcome<NodeId> {
        let model = &using.graph.nodes[inner];
        let mut operands = model.operands.clone();
        for operand in &mut operands {
            let written = &using.graph.nodes[*operand];
            let parameter = using.body.parameters.iter().position(|&name| written.label.name == Some(name));
            *operand = match parameter.filter(|_| is_parameter(written)) {
                Some(at) => using.arguments[at],
                None => self.instance(using, *operand)?,
            };
        }
        let user = self.node(using.node);
        let via = user.via.clone().or_else(|| Some((using.operator.clone(), user.origin)));
        let copy = Node { label: model.label.clone(), operands, slots: 0..0, origin: model.origin, via };
        let node = self.add(copy, model.slots.len())?;
        for (slot, types) in self.node(node).slots.clone().zip(using.graph.types(inner)) {
            if types == Types::NONE {
                self.meet_clash(using)?;
            }
            self.apply(Rule { demand: Demand::Is(slot, types), why: Why::Fragment, node })?;
        }
        Ok(node)
    }

    /// The fragment in use has a node with no type.
    fn meet_clash(&mut self, using: &Use<'_>) -> Outcome {
        let Some((clash, false)) = &using.body.clash else { return Err(Stop::Uses(using.operator.def)) };
        let cause = clash.message.rsplit("on this target: ").next().unwrap_or_default();
        let message = format!("`{}` cannot be used on this target: {cause}", using.operator.name);
        let mut mistake = Mistake::new("pattern-legal-types", self.spot(using.node), message)
            .note(clash.spot, "it fails here");
        mistake.help = clash.help.clone();
        if !self.is_fragment {
            return mistake.stop();
        }
        self.first_clash.get_or_insert(Box::new(mistake));
        Ok(())
    }
}
