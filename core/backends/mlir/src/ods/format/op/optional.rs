//! What may stand in an op's optional groups and `oilist` clauses: only what the op can do without.

use super::member_of;
use crate::ods::format::flaw::{Flaw, Ruled};
use crate::ods::format::starts::{anchor_of, check_start};
use crate::ods::format::tree::{Directive, Element, Kind};
use crate::ods::model::{Arity, Member, Op, Role, spelt};

pub fn check(op: &Op<'_>, elements: &[Element<'_>]) -> Ruled {
    for element in elements {
        match &element.kind {
            Kind::Group { then, otherwise } => {
                check(op, then)?;
                check(op, otherwise)?;
                anchor_of(element, [then, otherwise], &|it| in_group(op, it, true).is_ok())?;
                then.iter().try_for_each(|it| in_group(op, it, it.is_anchor))?;
                // MLIR asks nothing of an anchor in the other branch.
                otherwise.iter().try_for_each(|it| in_group(op, it, false))?;
                check_start(element, then)?;
            }
            Kind::Clauses(clauses) => {
                for clause in clauses {
                    check(op, clause)?;
                    clause.iter().try_for_each(|it| in_clause(op, it))?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether a parser can try it and go on if it is not there.
pub fn may_be_absent(member: &Member<'_>) -> bool {
    member.arity != Arity::One
        && (member.role != Role::Property || member.constraint.text("optionalParser").is_some())
}

fn required(member: &Member<'_>, element: &Element<'_>, place: &str) -> Box<Flaw> {
    let constraint = spelt(member.constraint);
    let help = match member.role {
        Role::Attribute => format!("declare it as `OptionalAttr<{constraint}>`, or give it a default"),
        Role::Property => format!(
            "declare it as `OptionalProp<{constraint}>`, or give it a default and an `optionalParser`"
        ),
        _ => format!("declare it as `Optional<{constraint}>` or `Variadic<{constraint}>`, or move it out"),
    };
    Flaw::error(
        "format-group",
        &element.range,
        format!("{} is always there, so it cannot {place}", member.describe()),
    )
    .note(&member.piece, "it is declared here")
    .help(help)
}

fn in_group(op: &Op<'_>, element: &Element<'_>, is_anchor: bool) -> Ruled {
    let element = element.bare();
    let refuse = |complaint: &str| {
        Err(Flaw::error("format-group", &element.range, format!("{} {complaint}", element.name())))
    };
    if let Some(member) = member_of(op, element) {
        return match member.role {
            Role::Successor => refuse("is a successor, which cannot be in an optional group"),
            Role::Operand | Role::Result if !may_be_absent(member) => {
                Err(required(member, element, "be in an optional group"))
            }
            Role::Attribute | Role::Property if is_anchor && !may_be_absent(member) => {
                Err(required(member, element, "be an anchor"))
            }
            _ => Ok(()),
        };
    }
    let mut arguments = element.arguments().iter();
    match element.kind {
        Kind::Directive(Directive::Type | Directive::FunctionalType, _) => {
            arguments.try_for_each(|it| in_group(op, it, false))
        }
        Kind::Directive(Directive::Custom, _) if is_anchor => {
            arguments.filter(|it| !it.is(Directive::Ref)).try_for_each(|it| in_group(op, it, true))
        }
        Kind::Literal(_) | Kind::Space | Kind::Group { .. } if is_anchor => {
            refuse("cannot be an anchor; a variable or a type can")
        }
        Kind::Directive(Directive::Custom, _) | Kind::Literal(_) | Kind::Space | Kind::Group { .. } => Ok(()),
        _ if is_anchor => refuse("cannot be in the anchor of an optional group"),
        _ => refuse("cannot be in an optional group"),
    }
}

fn in_clause(op: &Op<'_>, element: &Element<'_>) -> Ruled {
    if let Some(member) = member_of(op, element) {
        return match member.role {
            Role::Successor => {
                Err(Flaw::error("format-group", &element.range, "a successor cannot be in an `oilist`"))
            }
            Role::Region => Ok(()),
            _ if member.arity == Arity::One => Err(required(member, element, "be in an `oilist`")),
            _ => Ok(()),
        };
    }
    match &element.bare().kind {
        Kind::Directive(Directive::Custom | Directive::FunctionalType, arguments) => {
            arguments.iter().try_for_each(|it| in_clause(op, it))
        }
        Kind::Group { then, otherwise } => then.iter().chain(otherwise).try_for_each(|it| in_clause(op, it)),
        Kind::Clauses(clauses) => clauses.iter().flatten().try_for_each(|it| in_clause(op, it)),
        _ => Ok(()),
    }
}
