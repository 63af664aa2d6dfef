//! The checks of each kind of record, but for formats and rewrites.

mod builders;
mod members;
mod names;
mod parametric;
mod traits;

pub use names::accessor;
pub use parametric::check as parametric;

pub use traits::names_member;

use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::{Def, ValueRef};

use super::format;
use super::model::{Op, Role, infers_by_hand, spelt};
use super::report::{Checked, Piece, Report, Step};

pub fn op(op: &Op<'_>, report: &mut Report<'_>) {
    report.add_outcome(members::check(op, report).and_then(|()| names::check_op(op, report)));
    // A format would only repeat what is wrong with the members that it names.
    if !report.has_errors() {
        format::check_op(op, infers_by_hand(op), report);
    }
    for (_, result) in op.with_role(Role::Result).filter(|(_, it)| it.constraint.is_a("Attr")) {
        let message = format!(
            "a result needs a type such as `I32`, and `{}` is an attribute",
            spelt(result.constraint)
        );
        let warning = Diagnostic::warning("op-member", report.span(&result.piece), message);
        report.add(
            warning.with_help("`mlir-tblgen` passes it, but writes C++ that takes the attribute for a type"),
        );
    }
    traits::check(op, report);
    report.add_outcome(builders::check_op(op.def, report));
}

/// Dialects and enums.
pub fn other(def: Def<'_>, report: &Report<'_>) -> Checked {
    if def.is_a("Dialect") {
        let listed = def.get("discardableAttrs").and_then(ValueRef::as_dag);
        if let Some(at) = listed.and_then(|dag| dag.arguments().position(|it| it.name.is_none())) {
            let piece = Piece::field("discardableAttrs").then(Step::Operand(at));
            return Err(report.error("op-member", &piece, "a discardable attribute needs a name".into()));
        }
    } else if def.is_a("BitEnumBase") || def.is_a("BitEnumAttr") {
        let separator = def.text("separator").unwrap_or_default();
        if !matches!(separator.trim(), "|" | ",") {
            let message = format!(
                "the separator of a bit enum must be `|` or `,`, with or without spaces, not `{separator}`"
            );
            return Err(report.error("enum-separator", &Piece::field("separator"), message));
        }
    }
    Ok(())
}
