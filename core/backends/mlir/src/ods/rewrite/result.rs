//! The checks of what a rewrite makes.

use tdlab_backend::diagnostic::Severity;

use super::invalid;
use super::node::{Form, Node};
use super::symbols::{Symbols, check_count};
use crate::ods::model::{Arity, Member, Op, Role};
use crate::ods::report::Checked;

/// Binds the names of the values that a result pattern makes, which any other may use.
pub fn bind(node: &Node<'_>, symbols: &mut Symbols<'_, '_>) -> Checked {
    match node.form {
        Form::Op(_) | Form::Native(_) => symbols.bind_values(node, false)?,
        Form::Variadic => {}
        _ => return symbols.forbid_binding(node),
    }
    node.operands.iter().try_for_each(|operand| bind(operand, symbols))
}

pub fn check(node: &Node<'_>, symbols: &Symbols<'_, '_>) -> Checked {
    let report = symbols.report;
    match &node.form {
        Form::Op(op) => check_op(op, node, symbols),
        Form::Native(_) => {
            let (arguments, directives) = split(node, symbols)?;
            if let Some(typed) = directives.iter().find(|it| matches!(it.form, Form::ReturnType)) {
                return invalid(
                    report,
                    &typed.head(),
                    "`returnType` is for an op, not for a `NativeCodeCall`".into(),
                );
            }
            arguments.iter().try_for_each(|argument| check_value(argument, symbols))
        }
        Form::ReplaceWithValue => match &node.operands[..] {
            [value] => symbols.require_label(value),
            others => invalid(
                report,
                &node.head(),
                format!("`replaceWithValue` takes one symbol, but is given {}", others.len()),
            ),
        },
        _ if node.is_directive() => invalid(
            report,
            &node.head(),
            format!("{} can only follow the arguments of an op that is made", node.name()),
        ),
        _ => invalid(
            report,
            &node.head(),
            format!("{} cannot be made; an op, a `NativeCodeCall` or `replaceWithValue` can", node.name()),
        ),
    }
}

/// A node's arguments, and the directives that follow them, which it checks.
fn split<'a, 'b>(node: &'b Node<'a>, symbols: &Symbols<'_, '_>) -> Checked<(&'b [Node<'a>], &'b [Node<'a>])> {
    let count = node.operands.iter().rposition(|it| !it.is_directive()).map_or(0, |last| last + 1);
    let (arguments, directives) = node.operands.split_at(count);
    for (at, directive) in directives.iter().enumerate() {
        if directives[..at].iter().any(|earlier| earlier.value == directive.value) {
            return invalid(
                symbols.report,
                &directive.head(),
                format!("{} is given twice", directive.name()),
            );
        }
        check_directive(directive, symbols)?;
    }
    Ok((arguments, directives))
}

fn check_directive(directive: &Node<'_>, symbols: &Symbols<'_, '_>) -> Checked {
    let is_location = matches!(directive.form, Form::Location);
    let is_text = |node: &&Node<'_>| node.is_leaf() && node.value.as_string().is_some();
    if is_location && (directive.operands.is_empty() || directive.operands.iter().filter(is_text).count() > 1)
    {
        return invalid(
            symbols.report,
            &directive.head(),
            "`location` takes symbols and at most one string, and at least one of them".into(),
        );
    }
    directive.operands.iter().filter(|it| !is_text(it)).try_for_each(|operand| match operand.form {
        Form::Native(_) if !is_location => check(operand, symbols),
        Form::Leaf => symbols.require_label(operand),
        _ => invalid(
            symbols.report,
            &operand.head(),
            format!("{} cannot be an argument of {}", operand.name(), directive.name()),
        ),
    })
}

fn check_op(op: &Op<'_>, node: &Node<'_>, symbols: &Symbols<'_, '_>) -> Checked {
    let (arguments, _) = split(node, symbols)?;
    check_count(op, node, arguments.len(), false, symbols.report)?;
    arguments
        .iter()
        .zip(op.arguments())
        .try_for_each(|(argument, member)| check_argument(argument, member, node, symbols))
}

fn check_argument(
    argument: &Node<'_>,
    member: &Member<'_>,
    parent: &Node<'_>,
    symbols: &Symbols<'_, '_>,
) -> Checked {
    let refuse = |reason: &str| {
        let message =
            format!("{} cannot be {} of {}: {reason}", argument.name(), member.describe(), parent.name());
        invalid(symbols.report, &argument.head(), message)
    };
    match (&argument.form, member.role) {
        (Form::Variadic, Role::Operand) if member.arity == Arity::Variadic => {
            argument.operands.iter().try_for_each(|it| check_value(it, symbols))
        }
        (Form::Variadic, Role::Operand) => {
            // `mlir-tblgen` leaves this one to the C++ compiler.
            refuse("that is not variadic").map_err(|mut finding| {
                finding.severity = Severity::Warning;
                finding
            })
        }
        (Form::Op(_), Role::Operand) if member.arity == Arity::Variadic => {
            refuse("that is variadic").map_err(|error| error.with_help("wrap it in `(variadic ...)`"))
        }
        (Form::Leaf, Role::Operand) if is_constant(argument) => {
            refuse("it is an attribute, so make an op that holds it")
        }
        (Form::Leaf | Form::Native(_), _) | (_, Role::Operand) => check_value(argument, symbols),
        _ => refuse("only a symbol, a constant or a `NativeCodeCall` can"),
    }
}

fn is_constant(node: &Node<'_>) -> bool {
    ["ConstantAttr", "EnumCase", "EnumAttrCaseInfo", "ConstantProp"].iter().any(|class| node.is_a(class))
}

fn check_value(node: &Node<'_>, symbols: &Symbols<'_, '_>) -> Checked {
    if !node.is_leaf() {
        check(node, symbols)
    } else if node.is_symbol() || node.is_a("TypeConstraint") || node.is_a("NativeCodeCall") {
        symbols.require_label(node)
    } else if is_constant(node) {
        Ok(())
    } else {
        let message = format!("{} is not a value that a rewrite can pass", node.name());
        let help = "pass a symbol, a `ConstantAttr<...>`, an enum's case, or a `NativeCodeCall`";
        invalid(symbols.report, &node.piece, message).map_err(|error| error.with_help(help))
    }
}
