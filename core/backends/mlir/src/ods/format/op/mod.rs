//! The rules of an op's format.

mod ambiguity;
mod complete;
mod optional;
mod uses;

use super::flaw::Flaw;
use super::tree::{Element, Kind};
use crate::ods::model::{Member, Op};
use uses::Uses;

/// `infers_results` is whether the op's own C++ infers the types of its results.
pub fn check(op: &Op<'_>, infers_results: bool, elements: &[Element<'_>]) -> Vec<Flaw> {
    let sound = Uses::of(op, elements).and_then(|uses| optional::check(op, elements).map(|()| uses));
    let uses = match sound {
        Ok(uses) => uses,
        Err(flaw) => return vec![*flaw],
    };
    let flaws = complete::check(op, &uses, infers_results, elements);
    if flaws.is_empty() {
        ambiguity::check(op, elements).err().into_iter().map(|flaw| *flaw).collect()
    } else {
        flaws
    }
}

/// The member that an element names, if it is a variable.
fn member_of<'a, 'b>(op: &'b Op<'a>, element: &Element<'_>) -> Option<&'b Member<'a>> {
    let Kind::Variable(name) = element.bare().kind else { return None };
    Some(&op.members[op.find(name)?])
}
