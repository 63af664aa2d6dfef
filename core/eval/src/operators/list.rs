//! Operators that build lists and take them apart.

use super::compare::equality;
use super::site::is_int;
use super::{Application, Folded, MANY, Operator, Site, operator};
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::arena::append;
use tdlab_records::{Kind, Op, Records, Type, Value};

/// One that is written as punctuation, and so is built by `suffix`.
const fn indexing(op: Op, fold: fn(&mut Evaluator, &Application) -> Folded) -> Operator {
    operator(op, (2, 2), "", "", |_, _| Err(Stop), fold)
}

pub(super) const OPERATORS: &[Operator] = &[
    operator(
        Op::ListConcat,
        (2, MANY),
        "!listconcat(list, list, ...)",
        "the lists joined; `a # b` does the same",
        build_pair,
        fold_concat,
    ),
    operator(
        Op::ListRemove,
        (2, 2),
        "!listremove(list, others)",
        "list without the elements that equal one of others",
        build_pair,
        fold_remove,
    ),
    operator(
        Op::ListSplat,
        (2, 2),
        "!listsplat(value, count)",
        "a list of count copies of value",
        build_splat,
        fold_splat,
    ),
    operator(
        Op::ListFlatten,
        (1, 1),
        "!listflatten(list)",
        "the elements of a list's lists, as one list",
        build_part,
        fold_flatten,
    ),
    operator(Op::Head, (1, 1), "!head(list)", "the first element", build_part, fold_part),
    operator(Op::Tail, (1, 1), "!tail(list)", "all elements but the first", build_part, fold_part),
    operator(
        Op::Size,
        (1, 1),
        "!size(a)",
        "the number of a list's elements, a string's bytes or a dag's arguments",
        build_size,
        fold_size,
    ),
    operator(
        Op::Empty,
        (1, 1),
        "!empty(a)",
        "whether a list, string or dag has a size of 0",
        build_size,
        fold_size,
    ),
    operator(
        Op::Range,
        (1, 3),
        "!range([start,] end [, step])",
        "the numbers from start, or 0, up to but without end; for a list, its indices",
        build_range,
        fold_range,
    ),
    indexing(Op::Element, fold_element),
    indexing(Op::Slice, fold_slice),
    indexing(Op::Through, fold_through),
];

/// The element type and the elements of a list that is known.
pub(super) fn as_list(records: &Records, value: Value) -> Option<(Type, &[Value])> {
    let node = records.node_of_kind(value, Kind::List)?;
    Some((node.ty.element()?, records.parts(node)))
}

/// The operands' type starts as the expected one, or the first operand's, and widens as it must.
fn build_pair(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let (first, mut ty) = match site.expected {
        Some(expected) => site.like(evaluator, 0, expected)?,
        None => site.typed(evaluator, 0, "a list", Type::is_list)?,
    };
    let mut operands = vec![first];
    for index in 1..site.operands.len() {
        let (operand, common) = site.like(evaluator, index, ty)?;
        operands.push(operand);
        ty = common;
    }
    site.chain(evaluator, ty, operands)
}

/// The result has the type of the first list, whatever the others hold.
fn fold_concat(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let (records, mut length) = (&evaluator.records, 0);
    for &list in operands {
        let Some(node) = records.node_of_kind(list, Kind::List) else { return Ok(None) };
        length += u64::from(node.len);
    }
    let first = records.node(operands[0]);
    let element = first.ty.element().ok_or(Stop)?;
    if length == u64::from(first.len) {
        return Ok(Some(operands[0]));
    }
    evaluator.list_length(length.into())?;
    let (records, stack) = (&evaluator.records, &mut evaluator.scratch.stack);
    let start = stack.len();
    operands.iter().for_each(|&list| append(stack, records.parts(records.node(list))));
    evaluator.list_from_stack(element, start).map(Some)
}

/// Elements that are not known yet are kept, as in LLVM.
fn fold_remove(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let length = |value| as_list(&evaluator.records, value).map(|(_, elements)| elements.len());
    let Some(work) =
        length(operands[0]).zip(length(operands[1])).map(|(left, right)| left.saturating_mul(right))
    else {
        return Ok(None);
    };
    evaluator.charge((work / 4).min(1 << 29))?;
    let records = &evaluator.records;
    let Some(((element, list), (_, others))) =
        as_list(records, operands[0]).zip(as_list(records, operands[1]))
    else {
        return Ok(None);
    };
    let is_kept = |&value: &Value| !others.iter().any(|&other| equality(records, value, other) == Some(true));
    if list.iter().all(is_kept) {
        return Ok(Some(operands[0]));
    }
    let kept: Vec<_> = list.iter().copied().filter(is_kept).collect();
    evaluator.list(element, &kept).map(Some)
}

fn build_splat(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let (value, element) = site.typed(evaluator, 0, "a value with a type", |_| true)?;
    let ty = evaluator.list_type(element)?;
    site.gives(evaluator, ty)?;
    let (count, _) = site.typed(evaluator, 1, "an `int`", is_int)?;
    site.apply(evaluator, ty, &[value, count])
}

fn fold_splat(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let Some((element, count)) =
        evaluator.records.type_of(operands[0]).zip(evaluator.records.as_int(operands[1]))
    else {
        return Ok(None);
    };
    let count = u128::try_from(count).map_err(|_| {
        evaluator.fail_here("out-of-range", format!("`!listsplat` cannot make {count} copies"))
    })?;
    let length = evaluator.list_length(count)?;
    evaluator.list(element, &vec![operands[0]; length]).map(Some)
}

/// The type comes from the first element of a list that is known, not from the list's own type.
fn build_part(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let (list, ty) = site.typed(evaluator, 0, "a list", Type::is_list)?;
    let element = match as_list(&evaluator.records, list) {
        Some((_, elements)) => elements.first().and_then(|&first| evaluator.records.type_of(first)),
        None => ty.element(),
    };
    let element = element.ok_or_else(|| {
        site.refuse(evaluator, 0, "a list that is not empty and does not start with `?`", list)
    })?;
    let ty = match site.op {
        Op::Head => element,
        Op::ListFlatten if element.is_list() => element,
        _ => element.list(),
    };
    site.apply(evaluator, ty, &[list])
}

fn fold_part(evaluator: &mut Evaluator, &Application { op, operands, .. }: &Application) -> Folded {
    match as_list(&evaluator.records, operands[0]) {
        None => Ok(None),
        Some((_, [])) => {
            Err(evaluator.fail_here("out-of-range", format!("`!{}` is given an empty list", op.name())))
        }
        Some((_, &[first, ..])) if op == Op::Head => Ok(Some(first)),
        Some((element, [_, rest @ ..])) => {
            let rest = rest.to_vec();
            evaluator.list(element, &rest).map(Some)
        }
    }
}

fn fold_flatten(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let records = &evaluator.records;
    let Some((inner, lists)) = as_list(records, operands[0]) else { return Ok(None) };
    let Some(element) = inner.element() else { return Ok(Some(operands[0])) };
    let length = |&list: &Value| records.node_of_kind(list, Kind::List).map(|node| u128::from(node.len));
    let (Some(length), places) = (lists.iter().map(length).sum(), records.node(operands[0]).range()) else {
        return Ok(None);
    };
    evaluator.charge(places.len())?;
    evaluator.list_length(length)?;
    let (records, stack) = (&evaluator.records, &mut evaluator.scratch.stack);
    let start = stack.len();
    places.for_each(|place| append(stack, records.parts(records.node(records.part(place)))));
    evaluator.list_from_stack(element, start).map(Some)
}

fn build_size(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let (operand, _) = site.typed(evaluator, 0, "a list, a string or a dag", |ty| {
        ty.is_list() || ty == Type::STRING || ty == Type::DAG
    })?;
    site.apply(evaluator, Type::INT, &[operand])
}

fn fold_size(evaluator: &mut Evaluator, &Application { op, operands, .. }: &Application) -> Folded {
    let (records, value) = (&evaluator.records, operands[0]);
    let size = (records.parts_of_kind(value, Kind::List).map(<[Value]>::len))
        .or_else(|| records.as_bytes(value).map(<[u8]>::len))
        .or_else(|| records.parts_of_kind(value, Kind::Dag).map(|parts| parts.len() / 2 - 1));
    Ok(size.map(|size| evaluator.records.int(if op == Op::Size { size as i64 } else { (size == 0).into() })))
}

fn build_range(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let mut operands = [0, 0, 1].map(|number| evaluator.records.int(number));
    let (first, ty) = site.typed(evaluator, 0, "an `int` or a list", |ty| is_int(ty) || ty.is_list())?;
    if site.operands.len() == 1 {
        operands[1] = if ty.is_list() {
            evaluator.operate(Op::Size, Type::INT, &[first], evaluator.within())?
        } else {
            first
        };
    } else {
        operands[0] = first;
    }
    for (index, operand) in operands.iter_mut().enumerate().take(site.operands.len()).skip(1) {
        *operand = site.typed(evaluator, index, "an `int`", is_int)?.0;
        if ty.is_list() {
            return Err(site.refuse(evaluator, index, "nothing after a list", *operand));
        }
    }
    site.apply(evaluator, Type::INT.list(), &operands)
}

fn fold_range(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let [Some(start), Some(end), Some(step)] =
        [0, 1, 2].map(|index| evaluator.records.as_int(operands[index]))
    else {
        return Ok(None);
    };
    if step == 0 {
        return Err(evaluator.fail_here("out-of-range", "the step of `!range` cannot be 0"));
    }
    let count =
        if (start < end) == (step > 0) { start.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 };
    evaluator.progression(start, step, count.into()).map(Some)
}

fn fold_through(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let Some((first, last)) =
        evaluator.records.as_int(operands[0]).zip(evaluator.records.as_int(operands[1]))
    else {
        return Ok(None);
    };
    evaluator
        .progression(first, if first <= last { 1 } else { -1 }, u128::from(first.abs_diff(last)) + 1)
        .map(Some)
}

/// An index that is out of range leaves the expression unfolded: it may lie in an arm that is not chosen.
#[inline(always)]
pub(super) fn element(records: &Records, elements: &[Value], index: Value) -> Option<Value> {
    elements.get(usize::try_from(records.as_int(index)?).ok()?).copied()
}

fn fold_element(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    Ok(as_list(&evaluator.records, operands[0])
        .and_then(|(_, elements)| element(&evaluator.records, elements, operands[1])))
}

fn fold_slice(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let records = &evaluator.records;
    let Some(((ty, elements), (_, indices))) =
        as_list(records, operands[0]).zip(as_list(records, operands[1]))
    else {
        return Ok(None);
    };
    let chosen: Option<Vec<_>> = indices.iter().map(|&index| element(records, elements, index)).collect();
    chosen.map(|chosen| evaluator.list(ty, &chosen)).transpose()
}
