//! Operators that evaluate an expression for each element, with a variable of their own.

use std::ops::Range;

use super::compare::order;
use super::{Application, Folded, Operator, Site, operator};
use crate::holder::{Holder, Within};
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::names::Symbol;
use tdlab_base::order::sort_by;
use tdlab_records::{Detail, Kind, Node, Op, Type, Value, Variable};
use tdlab_syntax::ast::ExprKind;

pub(super) const OPERATORS: &[Operator] = &[
    operator(
        Op::Foreach,
        (3, 3),
        "!foreach(x, list, value)",
        "the list of value for each element x; for a dag, the dag with its operator and each argument so replaced",
        build_each,
        fold_foreach,
    ),
    operator(
        Op::Filter,
        (3, 3),
        "!filter(x, list, test)",
        "the elements x for which test is not 0",
        build_each,
        fold_filter,
    ),
    operator(
        Op::Sort,
        (3, 3),
        "!sort(x, list, key)",
        "the elements x in the order of key, a number or a string; equal ones keep their order",
        build_each,
        fold_sort,
    ),
    operator(
        Op::Foldl,
        (5, 5),
        "!foldl(start, list, sum, x, value)",
        "start, replaced by value for each element x in turn, with sum as the result so far",
        build_foldl,
        fold_foldl,
    ),
];

/// The name of the operator's variable, which may hide anything but a field or another such variable.
fn variable(evaluator: &mut Evaluator, site: &Site, index: usize) -> Outcome<Symbol> {
    let expr = &site.operands[index];
    let ExprKind::Name(name) = expr.kind else {
        return Err(evaluator.fail_at(
            "wrong-operands",
            expr.span,
            format!("`!{}` needs the name of a new variable here", site.op.name()),
        ));
    };
    let is_field = evaluator.statement.holder == Holder::Record && evaluator.open_field(name).is_some();
    let is_bound = evaluator.statement.holder != Holder::Nothing
        && evaluator.statement.bound.iter().any(|&(bound, _)| bound == name);
    if is_field || is_bound {
        let what = if is_field { "a field" } else { "the variable of an operator around this one" };
        return Err(evaluator.fail_at(
            "duplicate",
            expr.span,
            format!("`{}` is already {what}", evaluator.records.names.text(name)),
        ));
    }
    Ok(name)
}

/// The last operand, with the operator's variables in scope.
fn body(
    evaluator: &mut Evaluator,
    site: &Site,
    variables: &[(Symbol, Type)],
    expected: Option<Type>,
) -> Outcome<Value> {
    let (holder, outer) = (evaluator.statement.holder, evaluator.statement.bound.len());
    if holder == Holder::Nothing {
        evaluator.statement.holder = Holder::Other;
    }
    evaluator.statement.bound.extend(variables);
    let value = site.operand(evaluator, site.operands.len() - 1, expected);
    evaluator.statement.bound.truncate(outer);
    evaluator.statement.holder = holder;
    value
}

fn build_each(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let name = variable(evaluator, site, 0)?;
    let (sequence, ty) = match site.op {
        Op::Foreach => site.typed(evaluator, 1, "a list or a dag", |ty| ty.is_list() || ty == Type::DAG)?,
        _ => site.typed(evaluator, 1, "a list", Type::is_list)?,
    };
    if let Some(expected) =
        site.expected.filter(|&expected| if ty.is_list() { !expected.is_list() } else { expected != ty })
    {
        return Err(site.unexpected(evaluator, expected, ty));
    }
    let expected = match site.op {
        Op::Foreach => site.expected.and_then(Type::element),
        Op::Filter => site.expected.and(Some(Type::INT)),
        _ => None,
    };
    let value = body(evaluator, site, &[(name, ty.element().unwrap_or(ty))], expected)?;
    let ty = match evaluator.records.type_of(value) {
        _ if site.op != Op::Foreach || ty == Type::DAG => ty,
        Some(element) => evaluator.list_type(element)?,
        None => return Err(site.refuse(evaluator, 2, "a value with a type", value)),
    };
    site.apply(evaluator, ty, &[Value::string(name), sequence, value])
}

fn build_foldl(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let (start, ty) = site.typed(evaluator, 0, "a value with a type", |_| true)?;
    let (list, list_type) = site.typed(evaluator, 1, "a list", Type::is_list)?;
    let (sum, element) = (variable(evaluator, site, 2)?, variable(evaluator, site, 3)?);
    let value = body(evaluator, site, &[(sum, ty), (element, list_type.element().ok_or(Stop)?)], None)?;
    if evaluator.records.type_of(value) != Some(ty) {
        let wanted = format!("exactly the type of its start, `{}`", evaluator.records.type_text(ty));
        return Err(site.refuse(evaluator, 4, &wanted, value));
    }
    site.apply(evaluator, ty, &[start, list, Value::string(sum), Value::string(element), value])
}

fn variable_of(name: Value) -> Outcome<Variable> {
    name.as_text().map(Variable::plain).ok_or(Stop)
}

/// The body of an operator of one variable.
struct Body {
    value: Value,
    variable: Variable,
    within: Within,
}

impl Body {
    fn of(&Application { operands, within, .. }: &Application) -> Outcome<Self> {
        Ok(Self { value: operands[2], variable: variable_of(operands[0])?, within })
    }

    /// What it gives with its variable replaced by `element`.
    #[inline(never)]
    fn turn(&self, evaluator: &mut Evaluator, element: Value) -> Outcome<Value> {
        evaluator.substitute(self.value, &[(self.variable, element)], self.within)
    }
}

/// The places of a list's elements, once it is known.
fn places(evaluator: &Evaluator, list: Value) -> Option<Range<usize>> {
    evaluator.records.node_of_kind(list, Kind::List).map(Node::range)
}

fn fold_foreach(evaluator: &mut Evaluator, application: &Application) -> Folded {
    let (sequence, body) = (application.operands[1], Body::of(application)?);
    if evaluator.records.node_of_kind(sequence, Kind::Dag).is_some() {
        return map_dag(evaluator, &body, sequence).map(Some);
    }
    let Some((element, places)) = application.ty.element().zip(places(evaluator, sequence)) else {
        return Ok(None);
    };
    if let planned @ Some(_) = evaluator.plan_loop(application, places.len())? {
        return Ok(planned);
    }
    let start = evaluator.scratch.stack.len();
    for place in places {
        let value = body.turn(evaluator, evaluator.records.part(place))?;
        evaluator.scratch.stack.push(value);
    }
    evaluator.list_from_stack(element, start).map(Some)
}

/// An argument that is a dag is entered, not replaced.
fn map_dag(evaluator: &mut Evaluator, body: &Body, dag: Value) -> Outcome<Value> {
    evaluator.descend(1)?;
    let mut parts = evaluator.records.parts(evaluator.records.node(dag)).to_vec();
    for (position, part) in parts.iter_mut().enumerate().step_by(2) {
        let is_entered = position > 0 && evaluator.records.node_of_kind(*part, Kind::Dag).is_some();
        *part = if is_entered { map_dag(evaluator, body, *part) } else { body.turn(evaluator, *part) }?;
    }
    evaluator.scratch.depth -= 1;
    evaluator.make(Kind::Dag, Type::DAG, Detail::NONE, &parts)
}

fn fold_filter(evaluator: &mut Evaluator, application: &Application) -> Folded {
    let Some((element, places)) = application.ty.element().zip(places(evaluator, application.operands[1]))
    else {
        return Ok(None);
    };
    if let planned @ Some(_) = evaluator.plan_loop(application, places.len())? {
        return Ok(planned);
    }
    let (body, start) = (Body::of(application)?, evaluator.scratch.stack.len());
    for place in places {
        let value = evaluator.records.part(place);
        let test = body.turn(evaluator, value)?;
        let Some(number) = evaluator.records.as_number(test) else {
            evaluator.scratch.stack.truncate(start);
            return Ok(None);
        };
        if number != 0 {
            evaluator.scratch.stack.push(value);
        }
    }
    evaluator.list_from_stack(element, start).map(Some)
}

fn fold_sort(evaluator: &mut Evaluator, application: &Application) -> Folded {
    let Some((element, places)) = application.ty.element().zip(places(evaluator, application.operands[1]))
    else {
        return Ok(None);
    };
    let (body, mut keyed) = (Body::of(application)?, Vec::with_capacity(places.len()));
    for place in places {
        let value = evaluator.records.part(place);
        keyed.push((body.turn(evaluator, value)?, value));
    }
    let records = &evaluator.records;
    if !keyed.iter().all(|&(key, _)| order(records, keyed[0].0, key).is_some()) {
        return Ok(None);
    }
    sort_by(&mut keyed, |left, right| order(records, left.0, right.0).unwrap_or(std::cmp::Ordering::Equal));
    evaluator.list(element, &keyed.into_iter().map(|(_, value)| value).collect::<Vec<_>>()).map(Some)
}

fn fold_foldl(evaluator: &mut Evaluator, application: &Application) -> Folded {
    let Application { operands, within, .. } = *application;
    let Some(places) = places(evaluator, operands[1]) else { return Ok(None) };
    if let planned @ Some(_) = evaluator.plan_loop(application, places.len())? {
        return Ok(planned);
    }
    let (sum, element, mut result) = (variable_of(operands[2])?, variable_of(operands[3])?, operands[0]);
    for place in places {
        let value = evaluator.records.part(place);
        result = evaluator.substitute(operands[4], &[(sum, result), (element, value)], within)?;
    }
    Ok(Some(result))
}
