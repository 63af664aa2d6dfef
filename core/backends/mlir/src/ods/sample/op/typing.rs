//! Gives the operands and results of an op types that suit their constraints and its traits.

use tdlab_backend::records::ValueRef;

use super::parts::named;
use crate::ods::format::tree::{Directive, Element};
use crate::ods::model::{Op, Role, Trait, infers_by_hand, spelt};
use crate::ods::sample::values::{Test, Ty, candidates, transform};

/// What the op's surroundings ask, by member.
#[derive(Default)]
pub struct Wishes {
    /// The types of values that exist already.
    pub fixed: Vec<(usize, Ty)>,
    /// Types to try first.
    pub preferred: Vec<(usize, Ty)>,
}

/// Members that have one type.
struct Family {
    members: Vec<usize>,
    test: Test,
}

/// The type of one family is what some C++ makes of another's.
struct Link {
    from: usize,
    to: usize,
    cpp: String,
}

pub struct Typing<'a, 'b> {
    op: &'b Op<'a>,
    families: Vec<Family>,
    links: Vec<Link>,
    of_dialects: &'b [Ty],
    /// Whether the parser asks C++ for the types of the results.
    is_inferred: bool,
}

/// The lists of members that the traits give one type.
fn equalities(op: &Op<'_>) -> Vec<Vec<usize>> {
    let of_role = |role| op.with_role(role).map(|(at, _)| at);
    let equal = |it: &Trait<'_>| match it.def.name_bytes() {
        b"SameTypeOperands" => of_role(Role::Operand).collect(),
        b"SameOperandsAndResultType" => of_role(Role::Operand).chain(of_role(Role::Result)).collect(),
        _ if it.def.is_a("AllTypesMatch") => it.names("values").iter().filter_map(|it| op.find(it)).collect(),
        _ => Vec::new(),
    };
    op.traits.iter().map(equal).collect()
}

/// The members whose types follow from others', with the C++ for that.
fn derivations(op: &Op<'_>) -> Vec<Link> {
    let link = |it: &Trait<'_>| {
        let member = |field| op.find(&it.def.text(field)?);
        if it.def.is_a("ShapedTypeMatchesElementCountAndTypes") {
            // Its C++ gives one element's type, and leaves the count unsaid.
            return Some(Link { from: member("shaped")?, to: member("elements")?, cpp: String::new() });
        }
        Some(Link { from: member("lhs")?, to: member("rhs")?, cpp: it.def.text("transformer")?.into() })
    };
    op.traits.iter().filter_map(link).collect()
}

fn spells_result_type(op: &Op<'_>, format: &[Element<'_>]) -> bool {
    let is_all = |it: &Element<'_>| it.bare().arguments().iter().any(|it| it.is(Directive::Results));
    Element::leaves(format).into_iter().any(is_all)
        || named(op, format).iter().any(|&at| op.members[at].role == Role::Result)
}

impl<'a, 'b> Typing<'a, 'b> {
    pub fn new(op: &'b Op<'a>, format: Option<&[Element<'_>]>, of_dialects: &'b [Ty]) -> Self {
        let (equalities, mut links) = (equalities(op), derivations(op));
        // Each member's family is known by one of its members.
        let mut heads: Vec<_> = (0..op.members.len()).collect();
        for pair in equalities.iter().flat_map(|equal| equal.windows(2)) {
            let (kept, merged) = (heads[pair[0]], heads[pair[1]]);
            heads.iter_mut().filter(|head| **head == merged).for_each(|head| *head = kept);
        }
        let is_typed = |at: usize| {
            op.members[at].role.has_type()
                || equalities.iter().flatten().any(|&it| it == at)
                || links.iter().any(|link| link.from == at || link.to == at)
        };
        let mut by_head = vec![Vec::new(); heads.len()];
        (0..heads.len()).filter(|&at| is_typed(at)).for_each(|at| by_head[heads[at]].push(at));
        let family = |members: Vec<usize>| {
            let constraints =
                members.iter().map(|&at| &op.members[at]).filter_map(|it| match it.role.has_type() {
                    true => Some(it.constraint),
                    false => it.constraint.get("valueType").and_then(ValueRef::as_def),
                });
            Family { test: Test::All(constraints.map(Test::of).collect()), members }
        };
        let families = by_head.into_iter().map(family).collect();
        links.iter_mut().for_each(|link| (link.from, link.to) = (heads[link.from], heads[link.to]));
        let is_inferred = infers_by_hand(op) && format.is_some_and(|format| !spells_result_type(op, format));
        Self { op, families, links, of_dialects, is_inferred }
    }

    /// Whether a trait makes a member's type of another's.
    pub fn is_derived(&self, member: usize) -> bool {
        self.links.iter().any(|link| self.families[link.to].members.contains(&member))
    }

    /// A type for each member that has one.
    pub fn solve(&self, wishes: &Wishes) -> Vec<Option<Ty>> {
        let mut chosen: Vec<_> = self.families.iter().map(|it| wished(&wishes.fixed, it)).collect();
        let is_derived = |&at: &usize| self.links.iter().any(|link| link.to == at);
        let (derived, free): (Vec<_>, Vec<_>) = (0..self.families.len()).partition(is_derived);
        for at in free.into_iter().chain(derived).filter(|&at| !self.families[at].members.is_empty()) {
            if chosen[at].is_none() {
                chosen[at] = Some(self.choose(at, wished(&wishes.preferred, &self.families[at])));
            }
            self.derive(&mut chosen);
        }
        let mut types = vec![None; self.op.members.len()];
        for (family, ty) in self.families.iter().zip(chosen) {
            family.members.iter().for_each(|&at| types[at].clone_from(&ty));
        }
        for (at, _) in self.op.with_role(Role::Result).filter(|_| self.is_inferred) {
            let fixed = wishes.fixed.iter().find(|it| it.0 == at).map(|it| it.1.clone());
            let doubt = "the C++ of `inferReturnTypes` decides the types of its results";
            types[at] = fixed.or_else(|| Some(Ty::unknown("inferred", doubt.into())));
        }
        types
    }

    /// Follows the links from all that has been chosen.
    fn derive(&self, chosen: &mut [Option<Ty>]) {
        while let Some(link) =
            self.links.iter().find(|it| chosen[it.from].is_some() && chosen[it.to].is_none())
        {
            let made = chosen[link.from].as_ref().and_then(|from| transform(&link.cpp, from));
            let name = &self.op.members[link.to].name;
            let unknown = || {
                Ty::unknown(
                    &format!("type of ${name}"),
                    format!("the C++ of a trait decides the type of `${name}`"),
                )
            };
            chosen[link.to] = Some(made.unwrap_or_else(unknown));
        }
    }

    fn choose(&self, at: usize, preferred: Option<Ty>) -> Ty {
        let Family { members, test } = &self.families[at];
        let all = preferred.into_iter().chain(candidates(&test.numbers(), self.of_dialects));
        let mut admitted = all.filter(|ty| test.admits(ty) == Some(true)).peekable();
        let first = admitted.peek().cloned();
        let suits = |ty: &Ty, link: &Link| {
            transform(&link.cpp, ty)
                .is_some_and(|made| self.families[link.to].test.admits(&made) != Some(false))
        };
        let member = members.iter().map(|&at| &self.op.members[at]).max_by_key(|it| it.role.has_type());
        let found = if members.iter().any(|&at| self.op.members[at].has_fixed_type()) {
            // The parser builds that type, which is known to be this one only if no other is admitted.
            let has_parameters = |ty: &Ty| matches!(ty, Ty::Other(it) if !it.body.is_empty());
            first.filter(|first| !has_parameters(first) && admitted.all(|ty| ty == *first))
        } else {
            admitted
                .find(|ty| self.links.iter().filter(|link| link.from == at).all(|link| suits(ty, link)))
                .or(first)
        };
        found.unwrap_or_else(|| {
            let name = member.map(|it| spelt(it.constraint)).unwrap_or_default();
            Ty::unknown(&name, format!("C++ decides which types `{name}` admits"))
        })
    }
}

fn wished(wishes: &[(usize, Ty)], family: &Family) -> Option<Ty> {
    wishes.iter().find(|(at, _)| family.members.contains(at)).map(|(_, ty)| ty.clone())
}
