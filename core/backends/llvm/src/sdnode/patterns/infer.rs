//! Follows the stated types through one pattern, from its leaves up, until they clash.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::clash::{Clash, Given, Kind};
use super::meaning::{Meaning, Stated};
use super::{Context, DEEPEST, LARGEST, operator_of};
use crate::sdnode::model::{Node, Relation, Rule, ValueType};
use crate::sdnode::solve::{Network, TypeSet, Value};
use tdlab_backend::records::{Dag, DagArgument, Def, ValueKind, ValueRef};

/// Why a walk ended early.
pub enum Stop<'a> {
    /// The pattern is dropped, as one with `null_frag` is, or is too large to follow.
    Inconclusive,
    Clash(Box<Clash<'a>>),
}

impl<'a> From<Kind<'a>> for Stop<'a> {
    fn from(kind: Kind<'a>) -> Self {
        Self::Clash(Box::new(Clash { kind, within: None }))
    }
}

/// The values of a subtree's results. Empty if it has none, or nothing is known of them.
type Results = Range<Value>;

/// The names in force. A pattern ties all uses of a name; a fragment binds only its parameters.
struct Scope<'a> {
    names: Vec<(Cow<'a, str>, Value)>,
    is_fragment: bool,
    depth: usize,
}

pub struct Inference<'c, 'u> {
    context: &'c mut Context<'u>,
    network: Network<'u>,
    mode: &'c str,
    /// Which alternative each `PatFrags` takes; one that has fewer takes its last.
    alternative: usize,
    steps: usize,
    /// What other walks of this pattern might choose differently.
    pub modes_met: Vec<Arc<str>>,
    pub most_alternatives: usize,
}

impl<'c, 'u> Inference<'c, 'u> {
    pub fn new(context: &'c mut Context<'u>, mode: &'c str, alternative: usize) -> Self {
        let network = Network::new(context.universe);
        Self { context, network, mode, alternative, steps: 0, modes_met: Vec::new(), most_alternatives: 1 }
    }

    pub fn run<'a>(&mut self, pattern: ValueRef<'a>) -> Result<(), Stop<'a>> {
        self.walk(pattern, None, &mut Scope { names: Vec::new(), is_fragment: false, depth: 0 }).map(drop)
    }

    fn add(&mut self, types: TypeSet) -> Results {
        let value = self.network.add(types);
        value..value + 1
    }

    fn unknown(&mut self) -> Results {
        self.add(self.context.universe.all())
    }

    fn note_modes<'m>(&mut self, modes: impl Iterator<Item = &'m Arc<str>>) {
        for mode in modes {
            if **mode != *self.mode && !self.modes_met.contains(mode) {
                self.modes_met.push(mode.clone());
            }
        }
    }

    fn types(&mut self, stated: &Stated) -> TypeSet {
        self.note_modes(stated.modes());
        stated.in_mode(self.mode).filter(|types| !types.is_empty()).unwrap_or(self.context.universe.all())
    }

    fn walk<'a>(
        &mut self,
        value: ValueRef<'a>,
        name: Option<Cow<'a, str>>,
        scope: &mut Scope<'a>,
    ) -> Result<Results, Stop<'a>> {
        self.steps += 1;
        if self.steps > LARGEST || scope.depth > DEEPEST {
            return Err(Stop::Inconclusive);
        }
        let known = name.as_ref().and_then(|name| scope.names.iter().find(|(known, _)| known == name));
        let known = known.map(|&(_, value)| value..value + 1);
        let results = match value.kind() {
            ValueKind::Dag(dag) => {
                scope.depth += 1;
                let results = self.operation(dag, scope)?;
                scope.depth -= 1;
                results
            }
            ValueKind::Def(def) => match self.context.meaning(def) {
                Meaning::Node(node) => self.node(def, &node, &[])?,
                Meaning::Fragment => self.fragment(def, &[], scope.depth)?,
                Meaning::Parameter if scope.is_fragment => known.clone().unwrap_or_else(|| self.unknown()),
                meaning => self.leaf(&meaning, name.is_some()),
            },
            ValueKind::Unset if scope.is_fragment => known.clone().unwrap_or_else(|| self.unknown()),
            _ if value.as_int().is_some() => {
                self.add(self.context.universe.meeting(&Rule::Integer, self.mode))
            }
            _ => self.unknown(),
        };
        match (name.filter(|_| !scope.is_fragment && !results.is_empty()), known) {
            (Some(name), Some(earlier)) => {
                self.tie([earlier.start, results.start]).map_err(|types| Kind::Name { name, types })?;
            }
            (Some(name), None) => scope.names.push((name, results.start)),
            (None, _) => {}
        }
        Ok(results)
    }

    fn leaf(&mut self, meaning: &Meaning, is_named: bool) -> Results {
        let types = match meaning {
            Meaning::Type(stated) if !is_named => {
                let (named, results) =
                    (self.types(stated), self.add(self.context.universe.matching(&ValueType::Other)));
                self.network.name_type(results.start, named);
                return results;
            }
            Meaning::Type(stated) | Meaning::Typed(stated) => self.types(stated),
            Meaning::RegisterClass(stated) if is_named => self.types(stated),
            _ => self.context.universe.all(),
        };
        self.add(types)
    }

    /// Gives two values one type, or fails with the types that each had.
    fn tie(&mut self, values: [Value; 2]) -> Result<(), [TypeSet; 2]> {
        let before = values.map(|value| self.network.types(value));
        self.network.relate(Relation::Same, values[0], values[1]).map_err(|_| before)
    }

    fn operation<'a>(&mut self, dag: Dag<'a>, scope: &mut Scope<'a>) -> Result<Results, Stop<'a>> {
        let mut arguments = Vec::with_capacity(dag.arguments().len());
        for argument in dag.arguments() {
            arguments.push(self.walk(argument.value, argument.name, scope)?);
        }
        let operator = dag.operator().value;
        let last = dag.arguments().next_back();
        let Some(def) = operator.as_def() else {
            let casts = operator.as_list().into_iter().flatten().filter_map(ValueRef::as_def);
            let types: Vec<_> = casts.map(|ty| self.context.meaning(ty)).collect();
            return self.cast(&types, &arguments, last, scope);
        };
        match self.context.meaning(def) {
            Meaning::Node(node) => self.node(def, &node, &arguments),
            Meaning::Fragment => self.fragment(def, &arguments, scope.depth),
            cast @ Meaning::Type(_) => self.cast(&[cast], &arguments, last, scope),
            Meaning::Set => {
                if let Some((source, destinations)) = arguments.split_last() {
                    let wanted = destinations.iter().map(|results| results.clone().next());
                    self.demand(wanted.collect(), source.clone(), last)?;
                }
                Ok(0..0)
            }
            meaning => Ok(self.leaf(&meaning, false)),
        }
    }

    fn cast<'a>(
        &mut self,
        types: &[Meaning],
        arguments: &[Results],
        subject: Option<DagArgument<'a>>,
        scope: &Scope<'a>,
    ) -> Result<Results, Stop<'a>> {
        let [results] = arguments else { return Ok(self.unknown()) };
        if let Some(def) = subject.as_ref().and_then(|subject| operator_of(subject.value))
            && let Meaning::Node(node) = self.context.meaning(def)
            && node.profile.result_count() != types.len()
            && self.context.is_sound(&node.profile)
        {
            return Err(
                Kind::Results { def, results: node.profile.result_count(), types: types.len() }.into()
            );
        }
        // LLVM puts the argument in the place of a fragment's parameter, and so loses a cast on that.
        if !scope.is_fragment || scope.names.iter().all(|(_, value)| !results.contains(value)) {
            let wanted = types.iter().map(|ty| self.leaf(ty, true).next()).collect();
            self.demand(wanted, results.clone(), subject)?;
        }
        Ok(results.clone())
    }

    /// Gives each result of `subject` the type of a value in `wanted`.
    fn demand<'a>(
        &mut self,
        wanted: Vec<Option<Value>>,
        results: Results,
        subject: Option<DagArgument<'a>>,
    ) -> Result<(), Stop<'a>> {
        let Some(DagArgument { value, name }) = subject else { return Ok(()) };
        let operator = operator_of(value);
        for pair in wanted.into_iter().zip(results).filter_map(|(wanted, result)| Some([wanted?, result])) {
            self.tie(pair).map_err(|[wanted, given]| Kind::Demand {
                operator,
                name: name.clone(),
                wanted,
                given,
            })?;
        }
        Ok(())
    }

    fn node<'a>(
        &mut self,
        def: Def<'a>,
        node: &Arc<Node>,
        operands: &[Results],
    ) -> Result<Results, Stop<'a>> {
        let profile = &node.profile;
        // A profile that is itself at fault has its own finding.
        if !self.context.is_sound(profile)
            || profile.operand_count().is_some_and(|count| count != operands.len())
        {
            return Ok(0..0);
        }
        self.steps += profile.result_count() + profile.constraints.len();
        if self.steps > LARGEST {
            return Err(Stop::Inconclusive);
        }
        let start = self.network.len();
        for _ in 0..profile.result_count() {
            self.unknown();
        }
        let results = start..self.network.len();
        let find = |number: i64| {
            let number = usize::try_from(number).ok()?;
            results.clone().nth(number).or_else(|| operands.get(number - results.len())?.clone().next())
        };
        let given = |operand: &Results| match operand.clone().next() {
            Some(value) => Given { types: self.network.types(value), named: self.network.named_type(value) },
            None => Given { types: self.context.universe.all(), named: None },
        };
        let given: Vec<_> = operands.iter().map(given).collect();
        for (last, constraint) in profile.constraints.iter().enumerate() {
            if let Some(ty) = constraint.rule.stated_type() {
                self.note_modes(ty.entries().iter().map(|(mode, _)| mode));
            }
            if self.network.impose(constraint, self.mode, find).is_err() {
                let (node, mode) = (node.clone(), self.mode.into());
                return Err(Kind::Profile { def, node, operands: given, last, mode }.into());
            }
        }
        Ok(results)
    }

    fn fragment<'a>(
        &mut self,
        def: Def<'a>,
        arguments: &[Results],
        depth: usize,
    ) -> Result<Results, Stop<'a>> {
        let (Ok(parameters), Ok(alternatives)) = (def.dag("Operands"), def.list("Fragments")) else {
            return Ok(0..0);
        };
        self.most_alternatives = self.most_alternatives.max(alternatives.len());
        let body = alternatives.take(self.alternative + 1).next_back().ok_or(Stop::Inconclusive)?;
        if self.context.is_faulty(def) || parameters.arguments().len() != arguments.len() {
            return Ok(0..0);
        }
        let bound = parameters.arguments().zip(arguments);
        let names = bound.filter_map(|(parameter, results)| Some((parameter.name?, results.clone().next()?)));
        let mut scope = Scope { names: names.collect(), is_fragment: true, depth: depth + 1 };
        self.walk(body, None, &mut scope).map_err(|mut stop| {
            if let Stop::Clash(clash) = &mut stop {
                clash.within = Some(def);
            }
            stop
        })
    }
}
