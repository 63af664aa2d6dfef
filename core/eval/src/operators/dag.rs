//! Operators that build dags and read and replace their parts.

use super::site::{is_int, is_number, is_string};
use super::{Application, Folded, MANY, Operator, Site, operator};
use crate::{Evaluator, Outcome};
use tdlab_base::diagnostic::count;
use tdlab_records::{Detail, Kind, Op, Type, Value};

pub(super) const OPERATORS: &[Operator] = &[
    operator(
        Op::Con,
        (2, MANY),
        "!con(dag, dag, ...)",
        "one dag with the arguments of all; their operators must be the same or `?`",
        |evaluator, site| site.uniform(evaluator, Type::DAG, Type::DAG),
        fold_con,
    ),
    operator(
        Op::Dag,
        (3, 3),
        "!dag(operator, arguments, names)",
        "a dag from a list of arguments and a list of names, either of which may be `?`",
        build_dag,
        fold_dag,
    ),
    operator(
        Op::GetDagOp,
        (1, 1),
        "!getdagop[<class>](dag)",
        "the operator of a dag",
        build_get_operator,
        fold_get_operator,
    ),
    operator(
        Op::GetDagOpName,
        (1, 1),
        "!getdagopname(dag)",
        "the name of a dag's operator",
        |evaluator, site| site.unchecked(evaluator, Type::STRING),
        fold_get_operator_name,
    ),
    operator(
        Op::GetDagArg,
        (2, 2),
        "!getdagarg<type>(dag, key)",
        "the argument with this index or name; `?` if it has another type",
        build_pair,
        fold_get,
    ),
    operator(
        Op::GetDagName,
        (2, 2),
        "!getdagname(dag, index)",
        "the name of an argument, or `?`",
        build_pair,
        fold_get,
    ),
    operator(
        Op::SetDagOp,
        (2, 2),
        "!setdagop(dag, operator)",
        "the dag with another operator",
        build_pair,
        fold_set_operator,
    ),
    operator(
        Op::SetDagOpName,
        (2, 2),
        "!setdagopname(dag, name)",
        "the dag with another name for its operator",
        build_pair,
        fold_set_operator,
    ),
    operator(
        Op::SetDagArg,
        (3, 3),
        "!setdagarg(dag, key, value)",
        "the dag with another argument at this index or name",
        build_set,
        fold_set,
    ),
    operator(
        Op::SetDagName,
        (3, 3),
        "!setdagname(dag, key, name)",
        "the dag with another name for the argument at this index or name",
        build_set,
        fold_set,
    ),
];

/// A copy of a dag's parts: the operator and its name, then each argument and its name.
fn parts(evaluator: &Evaluator, dag: Value) -> Option<Vec<Value>> {
    evaluator.records.parts_of_kind(dag, Kind::Dag).map(<[Value]>::to_vec)
}

fn dag(evaluator: &mut Evaluator, parts: &[Value]) -> Folded {
    evaluator.make(Kind::Dag, Type::DAG, Detail::NONE, parts).map(Some)
}

/// The operator and its name are the first that are not `?`.
fn fold_con(evaluator: &mut Evaluator, &Application { op, operands, .. }: &Application) -> Folded {
    if !operands.iter().all(|&operand| evaluator.is_joinable(op, operand)) {
        return Ok(None);
    }
    let mut joined = vec![Value::UNSET; 2];
    for &operand in operands {
        evaluator.charge(evaluator.records.node(operand).len as usize)?;
        let (records, parts) = (&evaluator.records, evaluator.records.parts(evaluator.records.node(operand)));
        if joined[0] != parts[0] && !joined[0].is_unset() && !parts[0].is_unset() {
            let (first, second) = (records.brief(joined[0]), records.brief(parts[0]));
            let message = format!("`!con` cannot join dags whose operators differ: `{first}` and `{second}`");
            return Err(evaluator.fail_here("type-mismatch", message));
        }
        for (kept, &part) in joined.iter_mut().zip(&parts[..2]).filter(|(kept, _)| kept.is_unset()) {
            *kept = part;
        }
        joined.extend(&parts[2..]);
    }
    dag(evaluator, &joined)
}

fn build_dag(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let operands = [
        site.operand(evaluator, 0, None)?,
        site.operand(evaluator, 1, None)?,
        site.operand(evaluator, 2, None)?,
    ];
    site.require(evaluator, 1, operands[1], "a list", Type::is_list)?;
    site.require(evaluator, 2, operands[2], "a `list<string>`", |ty| ty == Type::STRING.list())?;
    if operands[1].is_unset() && operands[2].is_unset() {
        return Err(site.refuse(evaluator, 1, "arguments if it has no names", operands[1]));
    }
    site.apply(evaluator, Type::DAG, &operands)
}

fn fold_dag(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let [arguments, names] = [1, 2].map(|index| evaluator.records.parts_of_kind(operands[index], Kind::List));
    let length = match (arguments, names) {
        (Some(arguments), Some(names)) if arguments.len() == names.len() => names.len(),
        (Some(only), None) if operands[2].is_unset() => only.len(),
        (None, Some(only)) if operands[1].is_unset() => only.len(),
        _ => return Ok(None),
    };
    if names.is_some_and(|names| names.iter().any(|name| name.as_text().is_none() && !name.is_unset())) {
        return Ok(None);
    }
    let entries = (0..length)
        .flat_map(|index| [arguments, names].map(|list| list.map_or(Value::UNSET, |list| list[index])));
    let parts: Vec<_> = [operands[0], Value::UNSET].into_iter().chain(entries).collect();
    dag(evaluator, &parts)
}

fn build_get_operator(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    if !site.ty().is_record() {
        return Err(evaluator.fail_at("type-mismatch", site.name, "the type of `!getdagop` must be a class"));
    }
    site.unchecked(evaluator, site.ty())
}

fn fold_get_operator(evaluator: &mut Evaluator, &Application { ty, operands, .. }: &Application) -> Folded {
    let records = &evaluator.records;
    let Some(&[operator, ..]) = records.parts_of_kind(operands[0], Kind::Dag) else { return Ok(None) };
    if records.type_of(operator).is_some_and(|own| records.is_subtype(own, ty)) {
        return Ok(Some(operator));
    }
    let wanted = if ty == Type::ANY_RECORD {
        "a record".into()
    } else {
        format!("of class `{}`", records.type_text(ty))
    };
    Err(evaluator.fail_here(
        "type-mismatch",
        format!("the dag's operator should be {wanted}, but is {}", evaluator.describe(operator)),
    ))
}

fn fold_get_operator_name(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let name = evaluator.records.parts_of_kind(operands[0], Kind::Dag).map(|parts| parts[1]);
    // The manual promises `?`, but LLVM gives nothing.
    evaluator.scratch.vanished = name.filter(|name| name.is_unset());
    Ok(name)
}

fn build_pair(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let (ty, second) = match site.op {
        Op::GetDagArg => (site.ty(), None),
        Op::GetDagName => (Type::STRING, Some(Type::INT)),
        Op::SetDagOp => (Type::DAG, Some(Type::ANY_RECORD)),
        _ => (Type::DAG, Some(Type::STRING)),
    };
    site.gives(evaluator, ty)?;
    let (dag, _) = site.like(evaluator, 0, Type::DAG)?;
    let (other, _) = match second {
        Some(second) => site.like(evaluator, 1, second)?,
        None => site.typed(evaluator, 1, "an index or a name", |ty| is_number(ty) || is_string(ty))?,
    };
    site.apply(evaluator, ty, &[dag, other])
}

/// The place among a dag's parts of the argument that the second operand names, if both are known.
fn place(
    evaluator: &mut Evaluator,
    &Application { op, operands, .. }: &Application,
) -> Outcome<Option<usize>> {
    let (records, key) = (&evaluator.records, operands[1]);
    let Some(parts) = records.parts_of_kind(operands[0], Kind::Dag) else { return Ok(None) };
    let arguments: &[[Value; 2]] = parts[2..].as_chunks().0;
    let index = match (records.as_int(key), key.as_text()) {
        (Some(index), _) => usize::try_from(index).ok().filter(|&index| index < arguments.len()),
        (_, Some(name)) if op != Op::GetDagName => {
            arguments.iter().position(|[_, own]| own.as_text() == Some(name))
        }
        _ => return Ok(None),
    };
    let Some(index) = index else {
        let message = format!(
            "`!{}` finds no argument {} in a dag of {}",
            op.name(),
            records.brief(key),
            count(arguments.len(), "argument")
        );
        return Err(evaluator.fail_here("out-of-range", message));
    };
    evaluator.charge(if key.as_text().is_some() { index / 4 } else { 0 })?;
    Ok(Some(2 + 2 * index + usize::from(matches!(op, Op::GetDagName | Op::SetDagName))))
}

fn fold_get(evaluator: &mut Evaluator, application: &Application) -> Folded {
    let Some(place) = place(evaluator, application)? else { return Ok(None) };
    let records = &evaluator.records;
    let part = records.parts(records.node(application.operands[0]))[place];
    Ok(Some(if records.type_of(part).is_some_and(|ty| records.is_convertible(ty, application.ty)) {
        part
    } else {
        Value::UNSET
    }))
}

fn fold_set_operator(evaluator: &mut Evaluator, &Application { op, operands, .. }: &Application) -> Folded {
    let Some(mut parts) = parts(evaluator, operands[0]) else { return Ok(None) };
    match op {
        Op::SetDagOp if operands[1].as_def().is_some() => (parts[0], parts[1]) = (operands[1], Value::UNSET),
        Op::SetDagOpName if operands[1].as_text().is_some() => parts[1] = operands[1],
        _ => return Ok(None),
    }
    dag(evaluator, &parts)
}

fn build_set(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let dag = site.operand(evaluator, 0, None)?;
    let (key, _) = site.typed(evaluator, 1, "an `int` or a string", |ty| is_int(ty) || is_string(ty))?;
    let value = site.operand(evaluator, 2, None)?;
    if site.op == Op::SetDagName {
        site.require(evaluator, 2, value, "a string or `?`", is_string)?;
    }
    site.apply(evaluator, Type::DAG, &[dag, key, value])
}

fn fold_set(evaluator: &mut Evaluator, application: &Application) -> Folded {
    let Application { op, operands, .. } = *application;
    let Some((place, mut parts)) = place(evaluator, application)?.zip(parts(evaluator, operands[0])) else {
        return Ok(None);
    };
    // LLVM does not wait for a name: one that is still unknown is taken as none.
    parts[place] =
        if op == Op::SetDagName && operands[2].as_text().is_none() { Value::UNSET } else { operands[2] };
    dag(evaluator, &parts)
}
