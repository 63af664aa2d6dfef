//! The checks of what a rewrite matches, which binds its symbols.

use super::invalid;
use super::node::{Form, Node};
use super::symbols::{Symbols, check_count};
use crate::ods::model::{Arity, Member, Op, Role};
use crate::ods::report::Checked;

pub fn check(node: &Node<'_>, symbols: &mut Symbols<'_, '_>) -> Checked {
    match &node.form {
        Form::Op(op) => check_op(op, node, symbols),
        Form::Native(_) => check_native(node, symbols),
        _ => invalid(
            symbols.report,
            &node.head(),
            format!("{} cannot be matched here; an op or a `NativeCodeCall` can", node.name()),
        ),
    }
}

fn check_op(op: &Op<'_>, node: &Node<'_>, symbols: &mut Symbols<'_, '_>) -> Checked {
    // Each argument, and whether it is one of the two of an `either`.
    let mut given = Vec::new();
    for operand in &node.operands {
        match operand.form {
            Form::Either if operand.operands.len() == 2 => {
                given.extend(operand.operands.iter().map(|it| (it, true)))
            }
            Form::Either => {
                return invalid(symbols.report, &operand.head(), "`either` takes two operands".into());
            }
            _ => given.push((operand, false)),
        }
    }
    check_count(op, node, given.len(), true, symbols.report)?;
    symbols.bind_values(node, false)?;
    for ((argument, is_either), member) in given.into_iter().zip(op.arguments()) {
        if is_either && member.role != Role::Operand {
            return invalid(
                symbols.report,
                &argument.head(),
                format!("`either` is for operands, and here it would match {}", member.describe()),
            );
        }
        check_argument(argument, member, node, symbols)?;
    }
    Ok(())
}

fn check_argument(
    argument: &Node<'_>,
    member: &Member<'_>,
    parent: &Node<'_>,
    symbols: &mut Symbols<'_, '_>,
) -> Checked {
    let (report, whose) = (symbols.report, || format!("{} of {}", member.describe(), parent.name()));
    let is_list = member.role == Role::Operand && member.arity != Arity::One;
    match argument.form {
        Form::Leaf => check_leaf(argument, member, &whose, symbols),
        Form::Variadic if member.role == Role::Operand && member.arity == Arity::Variadic => {
            symbols.bind_values(argument, true)?;
            argument.operands.iter().try_for_each(|it| match it.form {
                Form::Leaf => check_leaf(it, member, &whose, symbols),
                Form::Op(_) => check(it, symbols),
                _ => invalid(
                    report,
                    &it.head(),
                    format!("`variadic` takes symbols and ops, and {} is neither", it.name()),
                ),
            })
        }
        Form::Variadic => invalid(
            report,
            &argument.head(),
            format!("`variadic` cannot match {}, which is not variadic", whose()),
        ),
        _ if is_list => invalid(
            report,
            &argument.head(),
            format!("{} may be any number of values, so {} cannot match it", whose(), argument.name()),
        )
        .map_err(|error| {
            error.with_help(
                "match its values one by one with `(variadic ...)`, or bind it and add a constraint",
            )
        }),
        _ => check(argument, symbols),
    }
}

fn check_leaf(
    leaf: &Node<'_>,
    member: &Member<'_>,

    whose: &dyn Fn() -> String,
    symbols: &mut Symbols<'_, '_>,
) -> Checked {
    let (class, wanted) = match member.role {
        Role::Operand => ("TypeConstraint", "a type"),
        Role::Attribute => ("AttrConstraint", "an attribute"),
        _ => ("PropConstraint", "a property"),
    };
    if !leaf.is_symbol() && !leaf.is_a(class) {
        return invalid(
            symbols.report,
            &leaf.piece,
            format!("{} is matched with {}, which is no constraint on {wanted}", whose(), leaf.name()),
        );
    }
    if member.role == Role::Operand
        && member.arity != Arity::One
        && !leaf.is_symbol()
        && leaf.def() != Some(member.constraint)
    {
        return invalid(
            symbols.report,
            &leaf.piece,
            format!("{} may be any number of values, so {} cannot narrow it", whose(), leaf.name()),
        );
    }
    symbols.bind_label(leaf, member.role == Role::Operand)
}

fn check_native(node: &Node<'_>, symbols: &mut Symbols<'_, '_>) -> Checked {
    symbols.forbid_binding(node)?;
    if !node.def().and_then(|def| def.text("expression")).is_some_and(|code| code.contains("$_self")) {
        return invalid(
            symbols.report,
            &node.head(),
            format!("{} matches an op here, so its code must use `$_self`", node.name()),
        );
    }
    for operand in &node.operands {
        if !operand.is_leaf() {
            return invalid(
                symbols.report,
                &operand.head(),
                "a `NativeCodeCall` that matches takes only symbols, not dags".into(),
            );
        }
        symbols.bind_label(operand, false)?;
    }
    Ok(())
}
