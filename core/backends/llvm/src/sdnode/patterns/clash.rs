//! The ways in which a pattern's types can clash, and how each is explained.

use std::borrow::Cow;
use std::sync::Arc;

use crate::sdnode::checks::conjunction;
use crate::sdnode::model::{Constraint, Node};
use crate::sdnode::solve::{Network, TypeSet, Universe};
use tdlab_backend::diagnostic::count;
use tdlab_backend::records::Def;

/// Isolating the constraints at fault takes a solution for each, so of more, just the last is shown.
const MOST_ISOLATED: usize = 32;

/// Most clashes are never reported, since another mode escapes them, so they are worded late.
pub struct Clash<'a> {
    pub kind: Kind<'a>,
    /// The fragment, named in the pattern's own text, in whose expansion it arose.
    pub within: Option<Def<'a>>,
}

pub enum Kind<'a> {
    /// Two uses of a `$name` disagree.
    Name { name: Cow<'a, str>, types: [TypeSet; 2] },
    /// A cast or a `set` asks for other types than a subtree gives.
    Demand { operator: Option<Def<'a>>, name: Option<Cow<'a, str>>, wanted: TypeSet, given: TypeSet },
    /// A cast gives more or fewer types than the node has results.
    Results { def: Def<'a>, results: usize, types: usize },
    /// A node's operands do not meet its constraints, up to that at place `last`.
    Profile { def: Def<'a>, node: Arc<Node>, operands: Vec<Given>, last: usize, mode: String },
}

/// What is known of an operand.
#[derive(Clone, Copy)]
pub struct Given {
    pub types: TypeSet,
    /// The type that it names, if it is a bare value type.
    pub named: Option<TypeSet>,
}

impl<'a> Clash<'a> {
    /// The name in the pattern's own text to blame.
    pub fn culprit(&self) -> Option<Def<'a>> {
        self.within.or(match self.kind {
            Kind::Name { .. } => None,
            Kind::Demand { operator, .. } => operator,
            Kind::Results { def, .. } | Kind::Profile { def, .. } => Some(def),
        })
    }

    pub fn message(&self, universe: &Universe) -> String {
        let describe = |types: &TypeSet| universe.describe(*types);
        let message = match &self.kind {
            Kind::Name { name, types: [first, second] } => {
                format!("`${name}` is {} in one place and {} in another", describe(first), describe(second))
            }
            Kind::Demand { operator, name, wanted, given } => {
                let subject = match (name, operator) {
                    (Some(name), _) => format!("`${name}` is"),
                    (_, Some(operator)) => format!("`{}` gives", operator.name()),
                    _ => "a literal is".into(),
                };
                format!("{subject} {} here, but the pattern asks for {}", describe(given), describe(wanted))
            }
            Kind::Results { def, results, types } => {
                let (results, types) = (count(*results, "result"), count(*types, "type"));
                format!("`{}` has {results}, but is cast to {types}", def.name())
            }
            Kind::Profile { node, operands, .. } => {
                let given: Vec<_> =
                    operands.iter().map(|each| describe(&each.named.unwrap_or(each.types))).collect();
                format!("`{}` cannot take the operands ({})", node.name, given.join(", "))
            }
        };
        match self.within {
            Some(fragment) if fragment.is_anonymous() => format!("{message}, within a fragment"),
            Some(fragment) => format!("{message}, within `{}`", fragment.name()),
            None => message,
        }
    }

    /// The node whose profile is not met, and the part of the profile that is not, in words.
    pub fn cause(&self, universe: &Universe) -> Option<(&Node, String)> {
        let Kind::Profile { node, operands, last, mode, .. } = &self.kind else { return None };
        let profile = &node.profile;
        let clashes = |constraints: &[&Constraint]| {
            let mut network = Network::new(universe);
            let results = (0..profile.result_count()).map(|_| Given { types: universe.all(), named: None });
            for Given { types, named } in results.chain(operands.iter().copied()) {
                let value = network.add(types);
                named.into_iter().for_each(|named| network.name_type(value, named));
            }
            let count = network.len();
            let find = |number: i64| usize::try_from(number).ok().filter(|&value| value < count);
            constraints.iter().any(|constraint| network.impose(constraint, mode, find).is_err())
        };
        let mut blamed: Vec<_> = profile.constraints.iter().take(last + 1).collect();
        // The operands alone do not clash if ties elsewhere in the pattern played a part.
        if blamed.len() > MOST_ISOLATED || !clashes(&blamed) {
            blamed.drain(..*last);
        }
        for at in (0..blamed.len()).rev() {
            let spared = blamed.remove(at);
            if !clashes(&blamed) {
                blamed.insert(at, spared);
            }
        }
        let demands = blamed.iter().map(|each| each.in_words(|value| profile.value_name(value), None));
        Some((node, conjunction(&demands.collect::<Vec<_>>())))
    }
}
