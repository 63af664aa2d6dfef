//! Operators that choose one of several values.

use super::compare::equatable;
use super::{Application, Folded, MANY, Operator, Site};
use crate::{Evaluator, Outcome};
use tdlab_records::{Op, Type, Value};

pub(super) const OPERATORS: &[Operator] = &[
    Operator {
        op: Op::If,
        usage: "!if(test, then, else)",
        help: "`then` if test is not 0, and otherwise `else`; once test becomes known, only that arm is resolved",
        arity: (3, 3),
        build: build_if,
        fold: |evaluator, &Application { operands, .. }| {
            Ok(evaluator.records.as_number(operands[0]).map(|test| operands[1 + usize::from(test == 0)]))
        },
    },
    Operator {
        op: Op::Cond,
        usage: "!cond(test : value, ...)",
        help: "the value of the first test that is not 0; up to LLVM 23 every arm is resolved, chosen or not",
        arity: (2, MANY),
        build: build_cond,
        fold: fold_cond,
    },
    Operator {
        op: Op::Switch,
        usage: "!switch(key, case : value, ..., default)",
        help: "the value of the first case that equals key, and otherwise the default",
        arity: (2, MANY),
        build: build_switch,
        // It is built as a `!cond`.
        fold: |_, _| Ok(None),
    },
];

/// The type that the arms share, each given with the index of its operand. `?` fits any.
fn common_type(
    evaluator: &mut Evaluator,
    site: &Site,
    arms: &mut dyn Iterator<Item = (usize, Value)>,
) -> Outcome<Type> {
    let mut shared = None;
    for (index, value) in arms {
        let Some(ty) = evaluator.records.type_of(value) else { continue };
        let earlier = shared.unwrap_or(ty);
        shared = Some(evaluator.records.common_type(earlier, ty).ok_or_else(|| {
            let wanted = format!("`{}` like its earlier arms", evaluator.records.type_text(earlier));
            let stop = site.refuse(evaluator, index, &wanted, value);
            evaluator.seen_after(stop, site.span)
        })?);
    }
    shared.ok_or_else(|| {
        let stop = evaluator.fail_at(
            "type-mismatch",
            site.name,
            format!("this `!{}` has no type, since every arm is `?`", site.op.name()),
        );
        evaluator.seen_after(stop, site.span)
    })
}

fn build_if(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let test = site.operand(evaluator, 0, None)?;
    let (then, otherwise) =
        (site.operand(evaluator, 1, site.expected)?, site.operand(evaluator, 2, site.expected)?);
    let ty = common_type(evaluator, site, &mut [(1, then), (2, otherwise)].into_iter())?;
    site.apply(evaluator, ty, &[test, then, otherwise])
}

fn build_cond(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let mut operands = Vec::with_capacity(site.operands.len());
    for index in 0..site.operands.len() {
        operands.push(site.operand(evaluator, index, site.expected.filter(|_| index % 2 == 1))?);
    }
    let ty = common_type(evaluator, site, &mut operands.iter().copied().enumerate().skip(1).step_by(2))?;
    evaluator.scratch.vanished = None;
    site.apply(evaluator, ty, &operands)
}

fn build_switch(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let ((key, mut key_type), last) = (equatable(evaluator, site)?, site.operands.len() - 1);
    let mut operands = Vec::with_capacity(last + 1);
    for index in (1..last).step_by(2) {
        let case = site.operand(evaluator, index, None)?;
        let common =
            evaluator.records.type_of(case).and_then(|ty| evaluator.records.common_type(key_type, ty));
        key_type = common.ok_or_else(|| site.refuse(evaluator, index, "a case of the key's type", case))?;
        let test = evaluator.operate(Op::Eq, Type::BIT, &[key, case], evaluator.within())?;
        operands.extend([test, site.operand(evaluator, index + 1, site.expected)?]);
    }
    operands.extend([evaluator.records.int(1), site.operand(evaluator, last, site.expected)?]);
    let mut arms =
        operands.iter().enumerate().skip(1).step_by(2).map(|(index, &value)| (last.min(index + 1), value));
    let ty = common_type(evaluator, site, &mut arms)?;
    evaluator.operate(Op::Cond, ty, &operands, evaluator.within())
}

fn fold_cond(evaluator: &mut Evaluator, &Application { ty, operands, .. }: &Application) -> Folded {
    for &[test, value] in operands.as_chunks().0 {
        match evaluator.records.as_number(test) {
            None => return Ok(None),
            Some(0) => {}
            Some(_) => {
                if let Some(converted) = evaluator.convert(value, ty)? {
                    return Ok(Some(converted));
                }
                // LLVM gives nothing, and crashes if that is used. There the arm stands as it is, as in `!if`.
                evaluator.scratch.vanished = Some(value);
                return Ok(Some(value));
            }
        }
    }
    let stop = evaluator.fail_here("no-true-condition", "no condition of `!cond` is true");
    Err(evaluator.with_help(stop, "end it with an arm that always applies: `true : value`"))
}
