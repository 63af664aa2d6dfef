//! What MLIR asks of each single member of an op.

use crate::ods::model::{Arity, Member, Op, Role, spelt};
use crate::ods::report::{Checked, Report};

pub fn check(op: &Op<'_>, report: &Report<'_>) -> Checked {
    for (at, member) in op.members.iter().enumerate() {
        let is_last = op.members[at + 1..].iter().all(|later| later.role != member.role);
        if let Some(complaint) = complaint(member, at < op.argument_count, is_last) {
            return Err(report.error("op-member", &member.piece, complaint));
        }
    }
    Ok(())
}

fn complaint(member: &Member<'_>, is_argument: bool, is_last: bool) -> Option<String> {
    let (noun, constraint) = (member.role.noun(), || spelt(member.constraint));
    let is_variadic = member.arity == Arity::Variadic;
    Some(match member.role {
        Role::Attribute | Role::Property if member.name.is_empty() => {
            format!("the {noun} `{}` needs a name, as in `:$value`", constraint())
        }
        Role::Attribute if is_argument && member.constraint.is_a("DerivedAttr") => {
            format!(
                "`{}` is derived, so it is a field of the op and not one of its `arguments`",
                constraint()
            )
        }
        Role::Result if member.constraint.is_a("VariadicOfVariadic") => {
            "a result cannot be a `VariadicOfVariadic`".into()
        }
        Role::Region | Role::Successor if is_variadic && !is_last => {
            format!("only the last {noun} can be variadic")
        }
        Role::Region if is_variadic && member.name.is_empty() => "a variadic region needs a name".into(),
        _ => return None,
    })
}
