//! Carries a substitution through a value, folding each operator whose operands change.
//!
//! The functions here recurse, and a browser's stack is small, so they keep their frames small too.

mod bits;
pub(crate) mod body;
pub(crate) mod finish;
pub(crate) mod instance;
pub(crate) mod pass;
mod resolutions;
pub(crate) mod unresolved;

use crate::holder::Within;
use crate::operators::Application;
use crate::resolve::pass::{Memo, NO_MISS, Pass, Strength};
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::options::Language;
use tdlab_records::{Kind, Node, Op, Value, Variable, flag};

impl Pass {
    /// Whether resolving a node can change it or tell anything that its flags do not.
    #[inline(always)]
    fn affects(&self, node: &Node) -> bool {
        node.mask & (self.mask | self.mode.shadow_mask) != 0 || node.flags & self.mode.forced() != 0
    }
}

impl Evaluator {
    #[inline(always)]
    pub(crate) fn resolve(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        if !value.is_pending() {
            return Ok(value);
        }
        let node = self.records.pending_node(value);
        if pass.affects(node) {
            return match node.kind {
                Kind::Variable => self.look_up(value, node.detail.variable(), pass),
                _ if node.flags & flag::QUICK == 0 => self.resolve_node(value, pass),
                Kind::Operator(op) => self.resolve_quick(value, op, pass),
                _ => self.resolve_field(value, pass),
            };
        }
        if node.flags & flag::OPEN != 0 {
            pass.miss = 0;
        }
        Ok(value)
    }

    /// Values form a DAG, so each node is resolved once in a substitution and then remembered.
    #[inline(never)]
    fn resolve_node(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let node = self.records.pending_node(value);
        let (kind, count, is_shadowed) = (node.kind, node.len, node.mask & pass.mode.shadow_mask != 0);
        let stamp = pass.mode.strength as u32 + if is_shadowed { pass.mode.shadow_stamp } else { pass.stamp };
        if let Some(memo) = self.scratch.memos.get(value.index()).filter(|memo| memo.stamp == stamp) {
            pass.miss = pass.miss.min(memo.miss);
            return Ok(memo.result);
        }
        self.descend(1)?;
        let (outer_miss, unrepeatable) = (std::mem::replace(&mut pass.miss, NO_MISS), pass.unrepeatable);
        let result = match kind {
            Kind::Bits => self.resolve_bits(value, pass),
            Kind::FieldOf => self.resolve_field(value, pass),
            Kind::Call => self.resolve_call(value, pass),
            Kind::Operator(Op::If) => self.resolve_if(value, pass),
            Kind::Operator(op) if !op.binders().is_empty() => self.resolve_binder(value, op, pass),
            Kind::Operator(Op::Cond) if self.options.language == Language::Trunk => {
                self.resolve_lazy_cond(value, pass)
            }
            Kind::Operator(op) if op != Op::Cond && count == 2 => self.resolve_chain(value, op, pass),
            Kind::Operator(op) if count == 1 => self.resolve_unary(value, op, pass),
            Kind::AnonymousName => self.resolve_anonymous_name(value, pass),
            _ => self.resolve_parts(value, pass),
        }?;
        self.scratch.depth -= 1;
        if pass.miss as usize > self.scratch.shadows.len() {
            pass.miss = NO_MISS;
        }
        if pass.unrepeatable == unrepeatable && self.scratch.vanished != Some(result) {
            self.remember(value, Memo { stamp, result, miss: pass.miss });
        }
        pass.miss = pass.miss.min(outer_miss);
        Ok(result)
    }

    #[inline(always)]
    fn remember(&mut self, value: Value, memo: Memo) {
        if value.index() >= self.scratch.memos.len() {
            self.grow_memos();
        }
        self.scratch.memos[value.index()] = memo;
    }

    #[cold]
    #[inline(never)]
    fn grow_memos(&mut self) {
        self.scratch.memos.resize(
            self.records.pending_nodes() + 4096,
            Memo { stamp: 0, result: Value::UNSET, miss: NO_MISS },
        );
    }

    /// Resolves the parts at `places` onto the stack, and tells whether any changed.
    #[inline(always)]
    fn push_resolved(&mut self, places: std::ops::Range<usize>, pass: &mut Pass) -> Outcome<bool> {
        let mut has_changed = false;
        self.statement.work += places.len() as u64;
        for place in places {
            let part = self.records.part(place);
            let resolved = self.resolve(part, pass)?;
            has_changed |= resolved != part;
            self.scratch.stack.push(resolved);
        }
        Ok(has_changed)
    }

    #[inline(never)]
    fn resolve_field(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let Node { start, detail, .. } = *self.records.pending_node(value);
        let old = self.records.part(start as usize);
        self.scratch.depth += 1;
        let base = self.resolve(old, pass)?;
        self.scratch.depth -= 1;
        if base == old {
            return Ok(value);
        }
        self.note_resolution(old, base, pass);
        self.field(base, detail.name(), pass.within)
    }

    /// An operator of one or two operands that has [`flag::QUICK`].
    #[inline(never)]
    fn resolve_quick(&mut self, value: Value, op: Op, pass: &mut Pass) -> Outcome<Value> {
        let Node { start, len, ty, detail, .. } = *self.records.pending_node(value);
        let old = self.records.part(start as usize);
        self.statement.work += 4;
        self.scratch.depth += 1;
        let mut operands = [self.resolve(old, pass)?; 2];
        let mut has_changed = operands[0] != old;
        if let Some(number) = self.records.short_circuit(op, operands[0]) {
            self.scratch.depth -= 1;
            return Ok(self.records.int(number));
        }
        if len == 2 {
            let old = self.records.part(start as usize + 1);
            operands[1] = self.resolve(old, pass)?;
            has_changed |= operands[1] != old;
        }
        self.scratch.depth -= 1;
        if !has_changed {
            return Ok(value);
        }
        let operands = &operands[..len as usize];
        self.apply(&Application { op, ty, detail, operands, within: pass.within, is_final: false })
    }

    #[inline(never)]
    fn resolve_unary(&mut self, value: Value, op: Op, pass: &mut Pass) -> Outcome<Value> {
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

    #[inline(never)]
    fn resolve_parts(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let (places, start) = (self.records.pending_node(value).range(), self.scratch.stack.len());
        if self.records.pending_node(value).kind != Kind::Dag {
            let has_changed = self.push_resolved(places, pass)?;
            return self.rebuild(value, start, has_changed, pass);
        }
        // A dag's arguments are resolved before its operator.
        let operator = self.records.part(places.start);
        self.scratch.stack.push(operator);
        let has_changed = self.push_resolved(places.start + 1..places.end, pass)?;
        self.scratch.stack[start] = self.resolve(operator, pass)?;
        self.rebuild(value, start, has_changed || self.scratch.stack[start] != operator, pass)
    }

    /// `value` with its parts replaced by those on the stack from `start` on, which are popped.
    #[inline(never)]
    pub(crate) fn rebuild(
        &mut self,
        value: Value,
        start: usize,
        has_changed: bool,
        pass: &Pass,
    ) -> Outcome<Value> {
        let Node { kind, ty, detail, .. } = *self.records.pending_node(value);
        let is_final = pass.mode.strength != Strength::Plain;
        if !(has_changed || is_final && matches!(kind, Kind::Operator(op) if op.reads_defs())) {
            self.scratch.stack.truncate(start);
            return Ok(value);
        }
        match kind {
            Kind::BitOf => {
                let base = self.scratch.stack[start];
                self.scratch.stack.truncate(start);
                self.bit(base, detail.number())
            }
            Kind::Operator(op) => {
                // Folding uses the stack too, so the operands move off it.
                let (three, many);
                let operands: &[Value] = if let [first, second, third] = self.scratch.stack[start..] {
                    three = [first, second, third];
                    &three
                } else {
                    many = self.scratch.stack[start..].to_vec();
                    &many
                };
                self.scratch.stack.truncate(start);
                self.apply(&Application { op, ty, detail, operands, within: pass.within, is_final })
            }
            _ => self.make_from_stack(kind, ty, detail, start),
        }
    }

    /// Only the arm that is chosen is resolved, once the condition is known.
    #[inline(never)]
    fn resolve_if(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let first = self.records.pending_node(value).range().start;
        let condition = self.resolve(self.records.part(first), pass)?;
        if let Some(number) = self.records.as_number(condition) {
            return self.resolve(self.records.part(first + 1 + usize::from(number == 0)), pass);
        }
        let start = self.scratch.stack.len();
        self.scratch.stack.push(condition);
        let has_changed = self.push_resolved(first + 1..first + 3, pass)?;
        self.rebuild(value, start, has_changed || condition != self.records.part(first), pass)
    }

    /// After LLVM 22, the arms that follow a true condition are dropped unresolved.
    #[inline(never)]
    fn resolve_lazy_cond(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let (start, mut has_changed) = (self.scratch.stack.len(), false);
        for place in self.records.pending_node(value).range().step_by(2) {
            has_changed |= self.push_resolved(place..place + 2, pass)?;
            if self.records.is_true(self.scratch.stack[self.scratch.stack.len() - 2]) {
                return self.rebuild(value, start, true, pass);
            }
        }
        self.rebuild(value, start, has_changed, pass)
    }

    /// An operator of two operands. Many operands, and pastes, nest to the right; that side is a loop.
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
            if !goes_on && self.scratch.stack.len() == start {
                let right = self.resolve(next, pass)?;
                return self.rebuild_link(link, op, [left, right], pass);
            }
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
        let lefts = || self.scratch.stack[start..].iter().copied().skip(1).step_by(2);
        if self.is_joinable(op, right)
            && let known @ 2.. = lefts().rev().take_while(|&left| self.is_joinable(op, left)).count()
        {
            let mut operands: Vec<_> = lefts().skip(lefts().len() - known).chain([right]).collect();
            self.scratch.stack.truncate(self.scratch.stack.len() - 2 * known);
            return self.join_tail(op, &mut operands).map(|()| operands[0]);
        }
        let top = self.scratch.stack.len() - 2;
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

    /// An operator whose own variables hide the substitution's in its last operand.
    #[inline(never)]
    fn resolve_binder(&mut self, value: Value, op: Op, pass: &mut Pass) -> Outcome<Value> {
        let (places, start) = (self.records.pending_node(value).range(), self.scratch.stack.len());
        let mut has_changed = self.push_resolved(places.start..places.end - 1, pass)?;
        let (mode, shadows) = (pass.mode, self.scratch.shadows.len());
        for name in op.binders().filter_map(|position| self.records.part(places.start + position).as_text()) {
            self.scratch.shadows.push(Variable::plain(name));
            pass.mode.shadow_mask |= Variable::plain(name).mask();
        }
        (pass.mode.strength, pass.mode.shadow_stamp) =
            (mode.strength.min(Strength::Final), self.scratch.stamp());
        has_changed |= self.push_resolved(places.end - 1..places.end, pass)?;
        pass.mode = mode;
        self.scratch.shadows.truncate(shadows);
        // Outside a record, each turn's `!instances` is answered at once, in a substitution of its own.
        if pass.within == Within::Nothing && self.records.pending_node(value).flags & flag::LATE != 0 {
            pass.unrepeatable += 1;
        }
        self.rebuild(value, start, has_changed, pass)
    }

    /// A call makes its record once its arguments change and meet no unknown variable on the way.
    #[inline(never)]
    fn resolve_call(&mut self, call: Value, pass: &mut Pass) -> Outcome<Value> {
        if self.scratch.is_looking_ahead {
            return Err(Stop);
        }
        let (start, strength) =
            (self.scratch.stack.len(), std::mem::replace(&mut pass.mode.strength, Strength::Plain));
        let has_changed = self.push_resolved(self.records.node(call).range(), pass)?;
        pass.mode.strength = strength;
        let resolved = self.rebuild(call, start, has_changed, pass)?;
        if !has_changed {
            return Ok(call);
        }
        let site = self.inherit_call_site(resolved, call);
        if pass.miss as usize > self.scratch.shadows.len() {
            self.instantiate(resolved, site)
        } else {
            Ok(resolved)
        }
    }

    #[inline(never)]
    fn resolve_anonymous_name(&mut self, name: Value, pass: &mut Pass) -> Outcome<Value> {
        if let Some((_, replacement)) = pass.renaming.filter(|&(taken, _)| taken == name) {
            return Ok(replacement);
        }
        pass.miss = 0;
        if pass.mode.strength == Strength::Plain {
            Ok(name)
        } else {
            self.anonymous_text(self.records.node(name).detail.number())
        }
    }
}
