//! The `builtin-sema` output: the checks that Clang makes of constant arguments.

use super::{Extension, push_builtin};
use crate::mve::model::{Intrinsic, Model, Rule};
use tdlab_backend::order::sort_by;

pub(super) fn write(out: &mut String, model: &Model, extension: Extension) {
    let statements = model.builtins().filter_map(|(name, intrinsic)| {
        let calls = calls(intrinsic);
        (!calls.is_empty()).then(|| (calls.join(" ||\n         ") + ";\n", name))
    });
    let mut statements: Vec<_> = statements.collect();
    sort_by(&mut statements, |left, right| left.0.cmp(&right.0));
    let [before, after] = match extension {
        Extension::Mve => ["  return ", ""],
        Extension::Cde => ["  Err = ", "  break;\n"],
    };
    for group in statements.chunk_by(|left, right| left.0 == right.0) {
        for (_, name) in group {
            *out += "case ";
            push_builtin(out, extension.name(), name);
            *out += ":\n";
        }
        out.extend([before, &group[0].0, after]);
    }
}

/// The C++ calls that check an intrinsic's arguments. Each gives true for a bad one.
fn calls(intrinsic: &Intrinsic) -> Vec<String> {
    let mut calls = Vec::new();
    for (index, argument) in intrinsic.arguments.iter().enumerate() {
        let Some(immediate) = &argument.immediate else { continue };
        let mut call = |check: &str, operands: &str| {
            let comma = if operands.is_empty() { "" } else { ", " };
            calls.push(format!("SemaRef.BuiltinConstantArg{check}(TheCall, {index}{comma}{operands})"));
        };
        if immediate.is_range_checked() {
            call("Range", &[immediate.low, immediate.high].map(hexadecimal).join(", "));
        }
        if let Some(Rule { name, argument }) = &immediate.rule {
            call(name, argument);
        }
    }
    calls
}

fn hexadecimal(bound: i128) -> String {
    let bound = bound as i64;
    format!("{}{:#X}", if bound < 0 { "-" } else { "" }, bound.unsigned_abs())
}
