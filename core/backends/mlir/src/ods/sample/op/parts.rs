//! Which members of an op can be left out, and what goes with each.

use super::instance::Instance;
use crate::ods::format::tree::{Element, Kind};
use crate::ods::model::{Arity, Op, Role};

/// Each costs a sample to try.
const MOST_PARTS: usize = 64;

/// The members that some elements name, at any depth.
pub fn named<'a>(op: &Op<'_>, elements: impl IntoIterator<Item = &'a Element<'a>>) -> Vec<usize> {
    let of_one = |element: &'a Element<'a>| match &element.kind {
        Kind::Variable(name) => Vec::from_iter(op.find(name)),
        Kind::Directive(_, arguments) => named(op, arguments),
        Kind::Group { then, otherwise } => named(op, then.iter().chain(otherwise)),
        Kind::Clauses(clauses) => named(op, clauses.iter().flatten()),
        _ => Vec::new(),
    };
    elements.into_iter().flat_map(of_one).collect()
}

/// Whether a group takes its first branch.
pub fn takes_first(instance: &Instance<'_, '_>, then: &[Element<'_>], otherwise: &[Element<'_>]) -> bool {
    let anchors = named(instance.op, then.iter().chain(otherwise).filter(|it| it.is_anchor));
    anchors.iter().any(|&at| instance.slots[at].is_present) == then.iter().any(|it| it.is_anchor)
}

/// The members that can be left out. Any other that is optional and has no known value is left out for good.
pub fn find(instance: &mut Instance<'_, '_>, format: Option<&[Element<'_>]>) -> Vec<usize> {
    let (op, format) = (instance.op, format.unwrap_or_default());
    let (mut leaders, mut followers) = (Vec::new(), Vec::new());
    sort_out(op, format, &mut leaders, &mut followers);
    let (spelt, mut parts) = (named(op, format), Vec::new());
    for (at, member) in op.members.iter().enumerate() {
        let slot = &mut instance.slots[at];
        let is_free =
            member.arity != Arity::One && member.role != Role::Successor && !followers.contains(&at);
        let is_vague = slot
            .constant
            .as_ref()
            .is_some_and(|it| it.doubt.is_some() || !it.is_admitted || it.generic.is_none());
        if is_free && is_vague && !spelt.contains(&at) {
            slot.is_present = false;
        } else if slot.is_present && (is_free || leaders.contains(&at)) && parts.len() < MOST_PARTS {
            parts.push(at);
        }
    }
    parts
}

/// Finds the members that decide whether a group or a clause is there, and those that are only in one.
fn sort_out(op: &Op<'_>, elements: &[Element<'_>], leaders: &mut Vec<usize>, followers: &mut Vec<usize>) {
    for element in elements {
        match &element.kind {
            Kind::Group { then, otherwise } => {
                leaders.extend(named(op, then.iter().chain(otherwise).filter(|it| it.is_anchor)));
                followers.extend(named(op, [element]));
                [then, otherwise].iter().for_each(|branch| sort_out(op, branch, leaders, followers));
            }
            Kind::Clauses(clauses) => {
                leaders.extend(clauses.iter().filter_map(|clause| named(op, clause).first().copied()));
                followers.extend(named(op, [element]));
            }
            _ => {}
        }
    }
}

/// Leaves out the members of each branch and clause that is not taken.
pub fn settle(instance: &mut Instance<'_, '_>, elements: &[Element<'_>]) {
    let op = instance.op;
    for element in elements {
        let mut absent = Vec::new();
        match &element.kind {
            Kind::Group { then, otherwise } => {
                let (taken, other) = if takes_first(instance, then, otherwise) {
                    (then, otherwise)
                } else {
                    (otherwise, then)
                };
                let kept = named(op, taken);
                absent.extend(named(op, other).into_iter().filter(|at| !kept.contains(at)));
                settle(instance, taken);
            }
            Kind::Clauses(clauses) => {
                let members = clauses.iter().map(|clause| named(op, clause));
                absent.extend(
                    members
                        .filter(|it| it.first().is_some_and(|&at| !instance.slots[at].is_present))
                        .flatten(),
                );
            }
            _ => {}
        }
        absent.into_iter().for_each(|at| instance.slots[at].is_present = false);
    }
}
