//! What the stages may do to a value on the way, which decides whether a plan can pass them by.

use super::Term;
use tdlab_records::{ClassId, Kind, Node, Op, Records, Type, Value, Variable};

/// A def that casts its own name can show its fields to another before the stages have reached them.
pub(super) fn may_find_itself(records: &Records, class: ClassId, most_nodes: usize) -> bool {
    let mut open = records.class_data(class).body.values.clone();
    let mut nodes = 0;
    while let Some(value) = open.pop() {
        if !value.is_pending() || records.node(value).mask & Variable::LATE == 0 {
            continue;
        }
        let node = records.node(value);
        nodes += node.len as usize;
        let is_cast = node.kind == Kind::Operator(Op::Cast);
        if nodes > most_nodes || is_cast && records.is_subtype(records.class_type(class), node.ty) {
            return true;
        }
        open.extend(records.parts(node));
    }
    false
}

/// Whether no operands that might become known make an operator an error.
pub(super) fn cannot_fail(records: &Records, op: Op, parts: &[Value]) -> bool {
    let is_number = |at: usize, test: fn(i64) -> bool| records.as_int(parts[at]).is_some_and(test);
    match op {
        Op::Div => is_number(1, |divisor| divisor > 0),
        Op::Shl | Op::Sra | Op::Srl => is_number(1, |count| (0..64).contains(&count)),
        Op::Range => is_number(2, |step| step != 0),
        Op::Find => is_number(2, |start| start == 0),
        Op::Subst => records.as_bytes(parts[0]).is_some_and(|old| !old.is_empty()),
        Op::Cond => parts.iter().step_by(2).any(|&test| records.is_true(test)),
        Op::LogTwo | Op::Head | Op::Substr | Op::ListSplat => false,
        _ => true,
    }
}

/// Whether each unknown part that a node may fold to has the node's type, as `!cond` and `!cast` assume.
pub(super) fn keeps_type(records: &Records, node: &Node, parts: &[Value]) -> bool {
    let is_a = |value: Value, ty: Type| records.type_of(value).is_none_or(|own| records.is_subtype(own, ty));
    let may_be = |value: Value, ty: Type| !value.is_pending() || is_a(value, ty);
    let (ty, element) = (node.ty, node.ty.element().unwrap_or(node.ty));
    match node.kind {
        Kind::List => parts.iter().all(|&part| may_be(part, element)),
        Kind::Operator(Op::If) => may_be(parts[1], ty) && may_be(parts[2], ty),
        Kind::Operator(Op::Cond) => parts.iter().skip(1).step_by(2).all(|&arm| may_be(arm, ty)),
        Kind::Operator(Op::ListConcat) => parts.iter().all(|&part| is_a(part, ty)),
        Kind::Operator(Op::Foreach) => may_be(parts[2], element),
        Kind::Operator(Op::Filter) => is_a(parts[1], ty),
        Kind::Operator(Op::Foldl) => may_be(parts[0], ty) && may_be(parts[4], ty),
        Kind::Operator(Op::Element | Op::Head | Op::ListFlatten) => is_a(parts[0], ty.list()),
        _ => true,
    }
}

/// Whether the stages make nothing of a term until each of its variables has a finished value.
pub(super) fn is_strict(term: &Term) -> bool {
    match term {
        Term::Known(_) | Term::Local(_) | Term::LocalField(..) => true,
        Term::Field(operand, ..) | Term::Not(operand) | Term::Length(_, operand) | Term::Flatten(operand) => {
            is_strict(operand)
        }
        Term::Pair(Op::And | Op::Or, ..) => false,
        Term::Pair(_, _, operands) => operands.iter().all(is_strict),
        Term::Node(node) => !matches!(node.kind, Kind::List | Kind::Dag) && node.parts.iter().all(is_strict),
        Term::Call(_, arguments, _) => arguments.iter().all(is_strict),
        Term::IsA(..) | Term::If(_) | Term::Cond(..) | Term::Loop(_) => false,
    }
}
