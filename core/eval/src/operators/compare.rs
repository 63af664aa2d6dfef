//! Comparisons, which give a `bit`.

use std::cmp::Ordering;

use super::site::{is_number, is_string};
use super::{Application, Folded, Operator, Site};
use crate::{Evaluator, Outcome};
use tdlab_records::{Op, Records, Type, Value};

const fn comparison(op: Op, usage: &'static str, help: &'static str) -> Operator {
    Operator { op, usage, help, arity: (2, 2), build, fold }
}

pub(super) const OPERATORS: &[Operator] = &[
    comparison(Op::Eq, "!eq(a, b)", "whether two numbers, strings or records are equal"),
    comparison(Op::Ne, "!ne(a, b)", "whether two numbers, strings or records differ"),
    comparison(Op::Lt, "!lt(a, b)", "whether a is less than b, as numbers or as strings"),
    comparison(Op::Le, "!le(a, b)", "whether a is at most b, as numbers or as strings"),
    comparison(Op::Gt, "!gt(a, b)", "whether a is greater than b, as numbers or as strings"),
    comparison(Op::Ge, "!ge(a, b)", "whether a is at least b, as numbers or as strings"),
];

fn build(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    site.gives(evaluator, Type::BIT)?;
    let (left, ty) = if matches!(site.op, Op::Eq | Op::Ne) {
        equatable(evaluator, site)?
    } else {
        site.typed(evaluator, 0, "a number or a string", |ty| is_number(ty) || is_string(ty))?
    };
    let (right, _) = site.like(evaluator, 1, ty)?;
    site.apply(evaluator, Type::BIT, &[left, right])
}

/// The first operand, which must be of a type that `!eq` takes.
pub(super) fn equatable(evaluator: &mut Evaluator, site: &Site) -> Outcome<(Value, Type)> {
    site.typed(evaluator, 0, "a number, a string or a record", |ty| {
        is_number(ty) || is_string(ty) || ty.is_record()
    })
}

/// The order of two known numbers or of two known strings.
pub(super) fn order(records: &Records, left: Value, right: Value) -> Option<Ordering> {
    match records.as_number(left) {
        Some(left) => Some(left.cmp(&records.as_number(right)?)),
        None => Some(records.as_bytes(left)?.cmp(records.as_bytes(right)?)),
    }
}

/// Whether two values are equal, if both are known and of one sort.
pub(super) fn equality(records: &Records, left: Value, right: Value) -> Option<bool> {
    plain_equality(left, right).or_else(|| Some(records.as_number(left)? == records.as_number(right)?))
}

/// The same, where their ids alone tell.
#[inline(always)]
pub(super) fn plain_equality(left: Value, right: Value) -> Option<bool> {
    let texts = || left.as_text().zip(right.as_text()).map(|(left, right)| left == right);
    let defs = || left.as_def().zip(right.as_def()).map(|(left, right)| left == right);
    defs().or_else(texts).or_else(|| Some(left.as_small_number()? == right.as_small_number()?))
}

fn fold(evaluator: &mut Evaluator, &Application { op, operands, .. }: &Application) -> Folded {
    let (records, left, right) = (&evaluator.records, operands[0], operands[1]);
    let holds = match op {
        Op::Eq | Op::Ne => equality(records, left, right).map(|is_equal| is_equal == (op == Op::Eq)),
        Op::Lt => order(records, left, right).map(Ordering::is_lt),
        Op::Le => order(records, left, right).map(Ordering::is_le),
        Op::Gt => order(records, left, right).map(Ordering::is_gt),
        _ => order(records, left, right).map(Ordering::is_ge),
    };
    Ok(holds.map(Value::bit))
}
