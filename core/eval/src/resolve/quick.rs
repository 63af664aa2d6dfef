//! A short way through small expressions whose variables all have finished values, such as `!eq(ty.Size, 32)`.
//!
//! It changes nothing, so it can give up at any point and leave the node to the full resolution.

use crate::Evaluator;
use crate::resolve::pass::Pass;
use tdlab_records::{Kind, Node, Op, Value};

impl Evaluator {
    /// The finished value that a node with [`QUICK`](tdlab_records::flag::QUICK) resolves to.
    pub(crate) fn quick_result(&self, node: &Node, pass: &Pass) -> Option<Value> {
        let part = |position| self.records.part(node.start as usize + position);
        let first = self.quick_operand(part(0), pass)?;
        let result = match node.kind {
            Kind::Operator(Op::If) => {
                self.quick_operand(part(1 + usize::from(first.as_small_number()? == 0)), pass)
            }
            Kind::Operator(Op::Not) => self.fold_quickly(Op::Not, first, first),
            Kind::Operator(op) => match self.records.short_circuit(op, first) {
                Some(number) => Value::small_int(number),
                None => self.fold_quickly(op, first, self.quick_operand(part(1), pass)?),
            },
            // What an operator makes of a def is noted in the record's history.
            _ if !pass.is_turn && self.records.is_reference(part(0)) => None,
            _ => self.finished_field(first, node.detail.name(), pass.within),
        };
        result.filter(|result| !result.is_pending())
    }

    #[inline(always)]
    fn quick_operand(&self, value: Value, pass: &Pass) -> Option<Value> {
        if !value.is_pending() {
            return Some(value);
        }
        match self.records.pending_node(value) {
            node if node.kind == Kind::Variable => self.finished_value(node.detail.variable(), pass),
            node => self.quick_result(node, pass),
        }
    }
}
