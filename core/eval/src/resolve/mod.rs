//! Carries a substitution through a value, folding each operator whose operands change.
//!
//! The functions here recurse, and a browser's stack is small, so they keep their frames small too.

mod bits;
pub(crate) mod body;
pub(crate) mod calls;
pub(crate) mod finish;
pub(crate) mod instance;
mod operator;
pub(crate) mod pass;
pub(crate) mod plan;
mod quick;
mod resolutions;
pub(crate) mod unresolved;

use std::ops::Range;

use crate::operators::Application;
use crate::resolve::pass::{Memo, NO_MISS, Pass, Strength};
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::arena::append;
use tdlab_base::options::Language;
use tdlab_records::{Detail, Kind, Node, Op, Value, Variable, flag};

impl Pass {
    /// Whether resolving a node can change it or tell anything that its flags do not.
    #[inline(always)]
    pub(crate) fn affects(&self, node: &Node) -> bool {
        node.mask & self.mode.reach != 0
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
                _ if node.flags & flag::SMALL == 0 => self.resolve_node(value, pass),
                _ => self.resolve_small(value, pass),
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
        let result = self.resolve_by_kind(value, kind, count, pass)?;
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

    /// Resolves the parts at `places` onto the stack, and tells whether any changed. The first `skipped` are only copied.
    #[inline(always)]
    fn push_resolved(&mut self, places: Range<usize>, skipped: usize, pass: &mut Pass) -> Outcome<bool> {
        let (start, mut has_changed) = (self.scratch.stack.len(), false);
        self.statement.work += places.len() as u64;
        append(&mut self.scratch.stack, self.records.parts_at(places.clone()));
        let mut next = start + skipped;
        while let Some(place) = Value::next_pending(&self.scratch.stack, next) {
            let part = self.scratch.stack[place];
            let resolved = self.resolve(part, pass)?;
            (self.scratch.stack[place], next) = (resolved, place + 1);
            has_changed |= resolved != part;
        }
        Ok(has_changed)
    }

    #[inline(never)]
    fn resolve_field(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let Node { start, detail, .. } = *self.records.pending_node(value);
        let old = self.records.part(start as usize);
        let base = self.resolve(old, pass)?;
        if base == old {
            return Ok(value);
        }
        self.note_resolution(old, base, pass);
        self.field(base, detail.name(), pass.within)
    }

    /// A node that is resolved as fast as it would be remembered.
    #[inline(never)]
    fn resolve_small(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let node = self.records.pending_node(value);
        self.statement.work += 4;
        if node.flags & flag::QUICK != 0
            && node.mask & (!pass.finished | pass.mode.shadow_mask) == 0
            && self.scratch.vanished.is_none()
            && let Some(result) = self.quick_result(node, pass)
        {
            return Ok(result);
        }
        self.scratch.depth += 1;
        let result = self.resolve_by_kind(value, node.kind, node.len, pass)?;
        self.scratch.depth -= 1;
        Ok(result)
    }

    /// `count` is the number of its parts.
    #[inline(always)]
    fn resolve_by_kind(&mut self, value: Value, kind: Kind, count: u32, pass: &mut Pass) -> Outcome<Value> {
        match kind {
            Kind::Bits => self.resolve_bits(value, pass),
            Kind::FieldOf => self.resolve_field(value, pass),
            Kind::Call => self.resolve_call(value, pass),
            Kind::Operator(Op::If) => self.resolve_if(value, pass),
            Kind::Operator(op) if !op.binders().is_empty() => self.resolve_binder(value, op, pass),
            Kind::Operator(Op::Cond) if self.options.language == Language::Trunk => {
                self.resolve_lazy_cond(value, pass)
            }
            Kind::Operator(op) if op != Op::Cond && count == 2 => self.resolve_pair(value, op, pass),
            Kind::Operator(op) if count == 1 => self.resolve_unary(value, op, pass),
            Kind::Operator(op) if count == 3 => self.resolve_triple(value, op, pass),
            Kind::AnonymousName => self.resolve_anonymous_name(value, pass),
            _ => self.resolve_parts(value, pass),
        }
    }

    #[inline(never)]
    fn resolve_parts(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let (node, start) = (self.records.pending_node(value), self.scratch.stack.len());
        // A dag's arguments are resolved before its operator.
        let is_dag = node.kind == Kind::Dag;
        let mut has_changed = self.push_resolved(node.range(), usize::from(is_dag), pass)?;
        if is_dag {
            let operator = self.scratch.stack[start];
            self.scratch.stack[start] = self.resolve(operator, pass)?;
            has_changed |= self.scratch.stack[start] != operator;
        }
        self.rebuild(value, start, has_changed, pass)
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
                let within = pass.within;
                self.apply_to_stack(&Application { op, ty, detail, operands: &[], within, is_final }, start)
            }
            _ => self.make_from_stack(kind, ty, detail, start),
        }
    }

    /// A call makes its record once its arguments change and meet no unknown variable on the way.
    #[inline(never)]
    fn resolve_call(&mut self, call: Value, pass: &mut Pass) -> Outcome<Value> {
        if self.scratch.is_looking_ahead {
            return Err(Stop);
        }
        let (node, start) = (self.records.pending_node(call), self.scratch.stack.len());
        let (places, ty, outer) = (node.range(), node.ty, (pass.mode.strength, pass.mode.reach));
        (pass.mode.strength, pass.mode.reach) = (Strength::Plain, pass.mode.reach & !Variable::LATE);
        let has_changed = self.push_resolved(places, 0, pass)?;
        (pass.mode.strength, pass.mode.reach) = outer;
        if !has_changed {
            self.scratch.stack.truncate(start);
            return Ok(call);
        }
        let resolved = self.make_from_stack(Kind::Call, ty, Detail::NONE, start)?;
        let site = self.calls.inherit(resolved, call);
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
