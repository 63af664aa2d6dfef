//! Draws a node as data: its ports in order, the types each may take, and which are tied.

use super::built::{Layout, Producer, Side, Verdict, dump_name};
use super::checks::faults::Fault;
use super::model::{Node, Profile, Property, Relation, Rule};
use super::solve::{Network, Universe};
use serde::Serialize;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::order::sorted;
use tdlab_backend::source::Span;
use ts_rs::TS;

/// How many values of one side are drawn.
const MOST_PORTS: usize = 64;

/// A node's operands and results.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "NodePorts")]
pub struct Ports {
    /// Chain, fixed values, variadic values, glue.
    pub operands: Vec<Port>,
    /// Values, chain, glue.
    pub results: Vec<Port>,
}

/// An operand or a result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "NodePort")]
pub struct Port {
    /// What it is for.
    pub role: Role,
    /// The number by which constraints know it; or in a built node, its place as findings count.
    pub number: Option<usize>,
    /// The types that it may have, in a few words; or in a built node, the type that it has.
    pub types: String,
    /// Ports with one tie must have one type. Ties are counted from 0.
    pub tie: Option<usize>,
    /// What is wrong with it.
    pub flaw: Option<Flaw>,
}

/// What a port is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PortRole")]
pub enum Role {
    /// Orders side effects.
    Chain,
    /// Carries data.
    Value,
    /// Stands for any number of values.
    Variadic,
    /// Keeps two nodes together.
    Glue,
    /// Glue that may be absent.
    OptionalGlue,
}

/// What can be wrong with a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "PortFlaw")]
pub enum Flaw {
    /// It is there, and should not be, or not with these types.
    Wrong,
    /// It is described, and not built.
    Missing,
}

/// One entry of a profile's list of constraints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "NodeConstraint")]
pub struct ConstraintLine {
    /// As TableGen would spell it, with its arguments evaluated.
    pub spelling: String,
    /// What it asks, as a sentence.
    pub meaning: String,
    /// Whether a finding blames it.
    pub is_faulty: bool,
}

/// A node as it is built, to be drawn beside its description.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "NodeBuild")]
pub struct Build {
    /// Its id in a dump, or the name of its def.
    pub label: Option<String>,
    /// Its def, or its line in the dump.
    #[serde(rename = "place")]
    pub span: Span,
    /// What it has, and what it lacks.
    pub ports: Ports,
    /// In how many ways it departs from the description. Each has a finding.
    pub violations: usize,
}

impl Port {
    fn new(role: Role, types: impl Into<String>) -> Self {
        Self { role, number: None, types: types.into(), tie: None, flaw: None }
    }

    fn missing(role: Role, types: impl Into<String>) -> Self {
        Self { flaw: Some(Flaw::Missing), ..Self::new(role, types) }
    }
}

pub(super) fn constraints(profile: &Profile, faults: &[Fault]) -> Vec<ConstraintLine> {
    let name =
        |value| if profile.has_value(value) { profile.value_name(value) } else { format!("value {value}") };
    let blamed: Set<_> = faults.iter().flat_map(Fault::constraints).copied().collect();
    let lines = profile.constraints.iter().enumerate().map(|(at, constraint)| ConstraintLine {
        spelling: constraint.to_string(),
        meaning: constraint.in_words(name, None),
        is_faulty: blamed.contains(&at),
    });
    lines.collect()
}

/// `mode` narrows the types shown to those of one hardware mode.
pub(super) fn described(node: &Node, faults: &[Fault], universe: &Universe, mode: Option<&str>) -> Ports {
    let profile = &*node.profile;
    let values = Values::of(profile, faults, universe, mode);
    let side = |first: usize, count: usize| {
        let rest =
            (count > MOST_PORTS).then(|| Port::new(Role::Variadic, format!("{} more", count - MOST_PORTS)));
        (0..count.min(MOST_PORTS))
            .map(|nth| values.port(first.saturating_add(nth)))
            .chain(rest)
            .collect::<Vec<_>>()
    };
    let with = |property, role, types| node.has(property).then(|| Port::new(role, types));

    // An open profile has at least the operands that it constrains.
    let mentioned = profile.constraints.iter().flat_map(|each| each.values()).max().unwrap_or(-1);
    let constrained =
        usize::try_from(mentioned.saturating_add(1).saturating_sub(profile.results)).unwrap_or(0);
    let mut operands: Vec<_> = with(Property::HasChain, Role::Chain, "ch").into_iter().collect();
    operands.extend(side(profile.result_count(), profile.operand_count().unwrap_or(constrained)));
    operands.extend(match profile.operand_count() {
        None => Some(Port::new(Role::Variadic, "any")),
        Some(_) => with(Property::Variadic, Role::Variadic, "registers"),
    });
    operands.extend(with(Property::InGlue, Role::Glue, "glue").or(with(
        Property::OptInGlue,
        Role::OptionalGlue,
        "glue",
    )));

    let mut results = side(0, profile.result_count());
    results.extend(with(Property::HasChain, Role::Chain, "ch"));
    results.extend(with(Property::OutGlue, Role::Glue, "glue"));
    Ports { operands, results }
}

/// What a profile's constraints come to for each value that they mention.
struct Values {
    types: Map<i64, String>,
    ties: Map<i64, usize>,
    in_conflict: Set<i64>,
}

impl Values {
    fn of(profile: &Profile, faults: &[Fault], universe: &Universe, mode: Option<&str>) -> Self {
        let conflicts = faults.iter().filter(|fault| matches!(fault, Fault::Conflict(_)));
        let conflicts: Set<usize> = conflicts.flat_map(Fault::constraints).copied().collect();
        let in_range = || profile.constraints_in_range();
        let sound = || in_range().filter(|(at, _)| !conflicts.contains(at)).map(|(_, each)| each);
        let ties = ties(profile);

        let is_pointer = |value: i64| {
            let is_tied = |other: i64| {
                other == value || ties.get(&other).is_some_and(|tie| ties.get(&value) == Some(tie))
            };
            let asks = |rule: &Rule| match rule {
                Rule::Is(ty) => ty.as_fixed().is_some_and(|ty| ty.is_named("iPTR")),
                rule => *rule == Rule::Pointer,
            };
            sound().any(|each| asks(&each.rule) && is_tied(each.value))
        };
        let mut by_mode = Map::<i64, Vec<String>>::default();
        for mode in mode.map_or_else(|| profile.modes(), |mode| vec![mode]) {
            let Ok((network, values)) = Network::of_constraints(universe, sound(), mode) else { continue };
            for (number, value) in sorted(values, Ord::cmp).into_iter().take(4 * MOST_PORTS) {
                let set = network.types(value);
                let words = if set.len() > 1 && is_pointer(number) {
                    "pointer".into()
                } else {
                    universe.describe(set)
                };
                let known = by_mode.entry(number).or_default();
                if !known.contains(&words) {
                    known.push(words);
                }
            }
        }
        let word = |all: Vec<String>| if all.len() > 1 { all.join(" / ") + " by mode" } else { all.concat() };
        let blamed = in_range().filter(|(at, _)| conflicts.contains(at));
        Self {
            types: by_mode.into_iter().map(|(number, all)| (number, word(all))).collect(),
            in_conflict: blamed.flat_map(|(_, each)| each.values()).collect(),
            ties,
        }
    }

    fn port(&self, number: usize) -> Port {
        let value = i64::try_from(number).unwrap_or(i64::MAX);
        let is_wrong = self.in_conflict.contains(&value);
        let types = if is_wrong { "no type" } else { self.types.get(&value).map_or("any", String::as_str) };
        let (tie, flaw) = (self.ties.get(&value).copied(), is_wrong.then_some(Flaw::Wrong));
        Port { number: Some(number), tie, flaw, ..Port::new(Role::Value, types) }
    }
}

/// Numbers the groups that `SDTCisSameAs` makes, in order of their first value.
fn ties(profile: &Profile) -> Map<i64, usize> {
    let mut partners = Map::<i64, Vec<i64>>::default();
    for (_, constraint) in profile.constraints_in_range() {
        if let Rule::Related(Relation::Same, other) = constraint.rule
            && other != constraint.value
        {
            partners.entry(other).or_default().push(constraint.value);
            partners.entry(constraint.value).or_default().push(other);
        }
    }
    let (mut ties, mut next) = (Map::default(), 0);
    for first in sorted(partners.keys().copied(), Ord::cmp) {
        if ties.contains_key(&first) {
            continue;
        }
        let mut pending = vec![first];
        while let Some(value) = pending.pop() {
            ties.insert(value, next);
            pending.extend(partners.remove(&value).unwrap_or_default());
        }
        next += 1;
    }
    ties
}

pub(super) fn build(verdict: &Verdict) -> Build {
    let ports = Ports {
        operands: built_side(verdict, &verdict.operands),
        results: built_side(verdict, &verdict.results),
    };
    let violations = verdict.violations.len();
    Build { label: verdict.built.label.clone(), span: verdict.built.span, ports, violations }
}

fn built_side(verdict: &Verdict, layout: &Layout) -> Vec<Port> {
    let side = layout.shape.side;
    let port = |role, position: usize| {
        let place = side.at(position);
        let ty = verdict.built.ty(place);
        let ty = ty.map_or("?".into(), |ty| if role == Role::Value { ty.to_string() } else { dump_name(ty) });
        let operand = verdict.built.operands.get(position).filter(|_| side == Side::Operand);
        let types = match operand.map(|operand| &operand.producer) {
            Some(Producer::Register) => format!("{ty} register"),
            Some(Producer::RegisterMask) => "register mask".into(),
            Some(Producer::Type(named)) => format!("type {named}"),
            _ => ty,
        };
        let is_wrong = verdict.violations.iter().any(|violation| violation.places.contains(&place));
        Port { number: Some(position), flaw: is_wrong.then_some(Flaw::Wrong), ..Port::new(role, types) }
    };
    let special = |role, position: Option<usize>, is_lacking: bool, name| {
        position.map(|position| port(role, position)).or(is_lacking.then(|| Port::missing(role, name)))
    };
    let chain = special(Role::Chain, layout.chain, layout.lacks_chain(), "ch");
    let glue = special(Role::Glue, layout.glue, layout.lacks_glue(), "glue");

    let present = layout.values.clone().map(|position| port(Role::Value, position));
    let lacking = (0..layout.values_lacking().min(MOST_PORTS)).map(|_| Port::missing(Role::Value, "value"));
    let values = present.chain(lacking);
    match side {
        Side::Operand => chain.into_iter().chain(values).chain(glue).collect(),
        Side::Result => values.chain(chain).chain(glue).collect(),
    }
}
