//! Carries a substitution through an operator, which is folded again if an operand changes.

use crate::holder::Within;
use crate::operators::Application;
use crate::resolve::pass::{Pass, Strength};
use crate::{Evaluator, Outcome};
use tdlab_base::arena::append;
use tdlab_records::{Detail, Kind, Node, Op, Type, Value, Variable, flag};

impl Evaluator {
    #[inline(never)]
    pub(super) fn resolve_unary(&mut self, value: Value, op: Op, pass: &mut Pass) -> Outcome<Value> {
        let old = self.records.part(self.records.pending_node(value).start as usize);
        let operand = self.resolve(old, pass)?;
        let is_final = pass.mode.strength != Strength::Plain;
        if operand == old && !(is_final && op.reads_defs()) {
            return Ok(value);
        }
        // A class call may make a def before this is asked again.
        pass.unrepeatable += u32::from(matches!(op, Op::Instances | Op::Exists));
        let (Node { ty, detail, .. }, within) = (*self.records.pending_node(value), pass.within);
        self.apply(&Application { op, ty, detail, operands: &[operand], within, is_final })
    }

    /// An operator of two operands.
    #[inline(never)]
    pub(super) fn resolve_pair(&mut self, value: Value, op: Op, pass: &mut Pass) -> Outcome<Value> {
        let Node { start, ty, .. } = *self.records.pending_node(value);
        let old = [self.records.part(start as usize), self.records.part(start as usize + 1)];
        if old[1].is_pending() && self.records.pending_node(old[1]).kind == Kind::Operator(op) {
            return self.resolve_chain(value, op, pass);
        }
        let left = self.resolve(old[0], pass)?;
        if let Some(number) = self.records.short_circuit(op, left) {
            return Ok(self.records.int(number));
        }
        let new = [left, self.resolve(old[1], pass)?];
        if new == old { Ok(value) } else { self.operate(op, ty, &new, pass.within) }
    }

    #[inline(never)]
    pub(super) fn resolve_triple(&mut self, value: Value, op: Op, pass: &mut Pass) -> Outcome<Value> {
        let Node { start, ty, .. } = *self.records.pending_node(value);
        let old = [0, 1, 2].map(|position| self.records.part(start as usize + position));
        let new = [self.resolve(old[0], pass)?, self.resolve(old[1], pass)?, self.resolve(old[2], pass)?];
        if new == old { Ok(value) } else { self.operate(op, ty, &new, pass.within) }
    }

    /// Many operands, and pastes, nest to the right; that side is a loop.
    #[inline(never)]
    fn resolve_chain(&mut self, mut link: Value, op: Op, pass: &mut Pass) -> Outcome<Value> {
        let start = self.scratch.stack.len();
        let mut right = loop {
            let first = self.records.pending_node(link).start as usize;
            let left = self.resolve(self.records.part(first), pass)?;
            if let Some(number) = self.records.short_circuit(op, left) {
                break self.records.int(number);
            }
            let next = self.records.part(first + 1);
            let goes_on = next.is_pending() && {
                let node = self.records.pending_node(next);
                node.kind == Kind::Operator(op) && pass.affects(node)
            };
            self.scratch.stack.extend([link, left]);
            if !goes_on {
                break self.resolve(next, pass)?;
            }
            link = next;
            self.charge(4)?;
        };
        while self.scratch.stack.len() > start {
            right = self.rebuild_links(op, start, right, pass)?;
        }
        Ok(right)
    }

    /// Pops a link of a chain with its resolved left operand, or several that are known, and joins them to `right`.
    #[inline(never)]
    fn rebuild_links(&mut self, op: Op, start: usize, right: Value, pass: &Pass) -> Outcome<Value> {
        let (top, mut first) = (self.scratch.stack.len() - 2, self.scratch.stack.len());
        if top > start && self.is_joinable(op, right) {
            while first > start && self.is_joinable(op, self.scratch.stack[first - 1]) {
                first -= 2;
            }
        }
        if first < top {
            let (stack, known) = (&mut self.scratch.stack, (top + 2 - first) / 2);
            (0..known).for_each(|link| stack[first + link] = stack[first + 2 * link + 1]);
            stack.truncate(first + known);
            stack.push(right);
            let (ty, detail, within) = (Type::STRING, Detail::NONE, Within::Nothing);
            return self.apply_to_stack(
                &Application { op, ty, detail, operands: &[], within, is_final: false },
                first,
            );
        }
        let (link, left) = (self.scratch.stack[top], self.scratch.stack[top + 1]);
        self.scratch.stack.truncate(top);
        self.rebuild_link(link, op, [left, right], pass)
    }

    #[inline(always)]
    fn rebuild_link(&mut self, link: Value, op: Op, operands: [Value; 2], pass: &Pass) -> Outcome<Value> {
        let Node { start, ty, .. } = *self.records.pending_node(link);
        if [self.records.part(start as usize), self.records.part(start as usize + 1)] == operands {
            Ok(link)
        } else {
            self.operate(op, ty, &operands, pass.within)
        }
    }

    /// Only the arm that is chosen is resolved, once the condition is known.
    #[inline(never)]
    pub(super) fn resolve_if(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let Node { start, ty, .. } = *self.records.pending_node(value);
        let old = [0, 1, 2].map(|position| self.records.part(start as usize + position));
        let condition = self.resolve(old[0], pass)?;
        if let Some(number) = self.records.as_number(condition) {
            return self.resolve(old[1 + usize::from(number == 0)], pass);
        }
        let new = [condition, self.resolve(old[1], pass)?, self.resolve(old[2], pass)?];
        if new == old { Ok(value) } else { self.operate(Op::If, ty, &new, pass.within) }
    }

    /// After LLVM 22, the arms that follow a true condition are dropped unresolved.
    #[inline(never)]
    pub(super) fn resolve_lazy_cond(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let (start, mut has_changed) = (self.scratch.stack.len(), false);
        for place in self.records.pending_node(value).range().step_by(2) {
            has_changed |= self.push_resolved(place..place + 2, 0, pass)?;
            if self.records.is_true(self.scratch.stack[self.scratch.stack.len() - 2]) {
                return self.rebuild(value, start, true, pass);
            }
        }
        self.rebuild(value, start, has_changed, pass)
    }

    /// An operator whose own variables hide the substitution's in its last operand.
    #[inline(never)]
    pub(super) fn resolve_binder(&mut self, value: Value, op: Op, pass: &mut Pass) -> Outcome<Value> {
        let Node { start, len, ty, mask, flags, .. } = *self.records.pending_node(value);
        let (first, count) = (start as usize, len as usize);
        let (mut operands, mut has_changed) = ([Value::UNSET; 5], false);
        for (operand, place) in operands.iter_mut().zip(first..first + count - 1) {
            let old = self.records.part(place);
            *operand = self.resolve(old, pass)?;
            has_changed |= *operand != old;
        }
        let body = self.records.part(first + count - 1);
        let is_forced = mask & pass.mode.reach & (Variable::LATE | Variable::UNSTABLE) != 0;
        let is_reached = flags & flag::CLOSED_BODY == 0 || is_forced;
        operands[count - 1] = if is_reached { self.resolve_hiding(body, op, first, pass)? } else { body };
        // Outside a record, each turn's `!instances` is answered at once, in a substitution of its own.
        pass.unrepeatable += u32::from(pass.within == Within::Nothing && mask & Variable::LATE != 0);
        if has_changed || operands[count - 1] != body {
            self.operate(op, ty, &operands[..count], pass.within)
        } else {
            Ok(value)
        }
    }

    /// The last operand of an operator with variables of its own, whose parts begin at `first`.
    #[inline(never)]
    fn resolve_hiding(&mut self, body: Value, op: Op, first: usize, pass: &mut Pass) -> Outcome<Value> {
        let (mode, shadows) = (pass.mode, self.scratch.shadows.len());
        for name in op.binders().filter_map(|position| self.records.part(first + position).as_text()) {
            self.scratch.shadows.push(Variable::plain(name));
            pass.mode.shadow_mask |= Variable::plain(name).mask();
        }
        pass.set_strength(mode.strength.min(Strength::Final));
        pass.mode.shadow_stamp = self.scratch.stamp();
        let resolved = self.resolve(body, pass)?;
        pass.mode = mode;
        self.scratch.shadows.truncate(shadows);
        Ok(resolved)
    }

    /// Applies an operator to the values on the stack from `start` on, which are popped.
    #[inline(never)]
    pub(super) fn apply_to_stack(&mut self, application: &Application, start: usize) -> Outcome<Value> {
        // Folding uses the stack too, so the operands move off it.
        let mut operands = std::mem::take(&mut self.scratch.operands);
        operands.clear();
        append(&mut operands, &self.scratch.stack[start..]);
        self.scratch.stack.truncate(start);
        let result = self.apply(&Application { operands: &operands, ..*application });
        self.scratch.operands = operands;
        result
    }
}
