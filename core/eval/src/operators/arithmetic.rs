//! Operators on 64-bit integers, which wrap on overflow.

use super::{Application, Folded, MANY, Operator};
use crate::Evaluator;
use tdlab_records::{Op, Type};

const fn binary(op: Op, most: usize, usage: &'static str, help: &'static str) -> Operator {
    Operator {
        op,
        usage,
        help,
        arity: (2, most),
        build: |evaluator, site| site.uniform(evaluator, Type::INT, Type::INT),
        fold: fold_binary,
    }
}

const fn unary(op: Op, usage: &'static str, help: &'static str) -> Operator {
    Operator {
        op,
        usage,
        help,
        arity: (1, 1),
        build: |evaluator, site| site.unchecked(evaluator, Type::INT),
        fold: fold_unary,
    }
}

pub(super) const OPERATORS: &[Operator] = &[
    binary(Op::Add, MANY, "!add(a, b, ...)", "the sum"),
    binary(Op::Sub, 2, "!sub(a, b)", "a minus b"),
    binary(Op::Mul, MANY, "!mul(a, b, ...)", "the product"),
    binary(Op::Div, 2, "!div(a, b)", "a divided by b, rounded towards zero"),
    binary(
        Op::And,
        MANY,
        "!and(a, b, ...)",
        "the bitwise and; once a turns out to be 0, the rest is skipped",
    ),
    binary(
        Op::Or,
        MANY,
        "!or(a, b, ...)",
        "the bitwise or; the rest is skipped only once a turns out to be -1",
    ),
    binary(Op::Xor, MANY, "!xor(a, b, ...)", "the bitwise exclusive or"),
    binary(Op::Shl, 2, "!shl(a, count)", "a shifted left by 0 to 63 places"),
    binary(Op::Sra, 2, "!sra(a, count)", "a shifted right by 0 to 63 places, keeping its sign"),
    binary(Op::Srl, 2, "!srl(a, count)", "a shifted right by 0 to 63 places, filling with zeros"),
    unary(Op::Not, "!not(a)", "1 if a is 0, and otherwise 0"),
    unary(Op::LogTwo, "!logtwo(a)", "the base-2 logarithm of a positive number, rounded down"),
];

/// The result of an operator that has one for any numbers. `!not` takes no `b`.
#[inline(always)]
pub(super) fn total(op: Op, a: i64, b: i64) -> Option<i64> {
    Some(match op {
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul => a.wrapping_mul(b),
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Not => (a == 0).into(),
        _ => return None,
    })
}

fn fold_binary(evaluator: &mut Evaluator, &Application { op, operands, .. }: &Application) -> Folded {
    let records = &evaluator.records;
    let Some((a, b)) = records.as_number(operands[0]).zip(records.as_number(operands[1])) else {
        return Ok(None);
    };
    if let Some(result) = total(op, a, b) {
        return Ok(Some(evaluator.records.int(result)));
    }
    let result = match op {
        Op::Div => a.checked_div(b).ok_or_else(|| {
            evaluator.fail_here(
                "arithmetic",
                if b == 0 { "division by zero" } else { "the quotient does not fit in 64 bits" },
            )
        })?,
        _ if !(0..64).contains(&b) => {
            return Err(
                evaluator.fail_here("arithmetic", format!("a shift must be by 0 to 63 places, not {b}"))
            );
        }
        Op::Shl => a << b,
        Op::Sra => a >> b,
        _ => (a as u64 >> b) as i64,
    };
    Ok(Some(evaluator.records.int(result)))
}

fn fold_unary(evaluator: &mut Evaluator, &Application { op, operands, .. }: &Application) -> Folded {
    let Some(a) = evaluator.records.as_number(operands[0]) else { return Ok(None) };
    let result = match total(op, a, a) {
        Some(result) => result,
        None if a > 0 => a.ilog2().into(),
        _ => {
            return Err(
                evaluator.fail_here("arithmetic", format!("`!logtwo` needs a positive number, not {a}"))
            );
        }
    };
    Ok(Some(evaluator.records.int(result)))
}
