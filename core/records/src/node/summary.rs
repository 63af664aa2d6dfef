//! Works out the facts about a new node that let evaluation skip it.

use super::{Detail, Kind, Node, flag};
use crate::{Op, Records, Type, Value, Variable};
use tdlab_base::options::Language;

impl Records {
    #[inline(always)]
    pub(super) fn summarise(&self, kind: Kind, ty: Type, detail: Detail, parts: &[Value]) -> Node {
        let (start, len) = (self.nodes.parts.len() as u32, parts.len() as u32);
        let (mut mask, mut flags, mut depth, mut size) = (0, 0, 0, 1 + u64::from(len));
        for &part in parts.iter().filter(|part| part.is_other_than_a_bit()) {
            if part.is_node() {
                let inner = self.node(part);
                (mask, flags) = (mask | inner.mask, flags | inner.flags);
                (depth, size) = (depth.max(inner.depth), size + u64::from(inner.size) - 1);
            } else if let Some(text) = part.as_text() {
                size += u64::from(self.names.length(text));
            }
        }
        let (size, depth) = (size.try_into().unwrap_or(u32::MAX), depth.saturating_add(1));
        let mut node = Node { mask, start, len, ty, detail, size, depth, kind, flags: flags & flag::OPEN };
        match kind {
            Kind::Variable => (node.mask, node.flags) = (detail.variable().mask(), flag::OPEN),
            Kind::AnonymousName => {
                (node.mask, node.flags) = (Variable::ANONYMOUS | Variable::LATE, flag::OPEN)
            }
            Kind::Bits => self.summarise_bits(&mut node, parts),
            Kind::Operator(op) => self.summarise_operator(&mut node, op, parts),
            Kind::FieldOf => node.flags |= self.smallness(parts, flag::QUICK),
            _ => {}
        }
        node
    }

    #[inline(never)]
    fn summarise_operator(&self, node: &mut Node, op: Op, parts: &[Value]) {
        if let [left, right] = *parts
            && let Some(rest) = self.node_of_kind(right, Kind::Operator(op))
        {
            node.depth = rest.depth.max((self.depth_of(left) as u16).saturating_add(1));
        }
        match op {
            _ if op.reads_defs() => node.mask |= Variable::LATE,
            // A short-circuiting `!cond` drops the arms after one that is true.
            Op::Cond if parts.iter().step_by(2).rev().skip(1).any(|&test| self.is_true(test)) => {
                node.mask |= Variable::UNSTABLE;
            }
            _ if self.short_circuit(op, parts[0]).is_some() => {
                (node.mask, node.flags) = (node.mask & !Variable::LATE | Variable::UNSTABLE, 0);
            }
            _ if !op.binders().is_empty() => self.summarise_binder(node, op, parts),
            _ if op.is_quick() => node.flags |= self.smallness(parts, flag::QUICK),
            _ if op.is_cheap() => node.flags |= self.smallness(parts, 0),
            _ => {}
        }
    }

    /// The flags of a field or a cheap operator with these parts. It is `quick` if they are too.
    #[inline]
    fn smallness(&self, parts: &[Value], mut quick: u8) -> u8 {
        let (mut count, mut is_open) = (flag::ONE_NODE, false);
        for node in parts.iter().filter(|part| part.is_pending()).map(|&part| self.pending_node(part)) {
            is_open = true;
            if node.kind != Kind::Variable {
                let own = node.flags & flag::SMALL;
                let Some(sum) = count.checked_add(own).filter(|_| own != 0) else { return 0 };
                (count, quick) = (sum, quick & node.flags);
            }
        }
        if is_open { count | quick } else { 0 }
    }

    /// An operator's own variables are nothing to a substitution outside it.
    #[inline(never)]
    fn summarise_binder(&self, node: &mut Node, op: Op, parts: &[Value]) {
        let Some((&body, leading)) = parts.split_last() else { return };
        let mut own =
            parts[op.binders()].iter().filter_map(|name| name.as_text().map(Variable::plain)).collect();
        if self.reads_other_than(body, &mut own) {
            return;
        }
        (node.mask, node.flags) = (node.mask & (Variable::LATE | Variable::UNSTABLE), flag::CLOSED_BODY);
        for &part in leading.iter().filter(|part| part.is_pending()) {
            node.mask |= self.pending_node(part).mask;
            node.flags |= self.pending_node(part).flags & flag::OPEN;
        }
        // Whether an unstable body is open does not tell which variables it holds.
        if body.is_pending() && self.pending_node(body).mask & Variable::UNSTABLE != 0 {
            node.mask |= self.pending_node(body).mask;
        }
    }

    #[inline(never)]
    fn summarise_bits(&self, node: &mut Node, bits: &[Value]) {
        if bits.iter().fold(false, |any, bit| any | bit.is_unset()) {
            node.flags |= flag::HAS_UNSET;
        }
        if !bits.iter().fold(false, |any, bit| any | bit.is_other_than_a_bit()) {
            return;
        }
        let is_plain = |&bit: &Value| !bit.is_other_than_a_bit() || self.is_own_first_bit(bit);
        if !bits.iter().all(is_plain) {
            node.mask |= Variable::UNSTABLE;
        }
        let source = |bit| {
            self.node_of_kind(bit, Kind::BitOf).map(|node| (self.part(node.start as usize), node.detail.0))
        };
        let is_spread = source(bits[0]).is_some_and(|(base, _)| {
            bits.iter().zip(0..).all(|(&bit, position)| source(bit) == Some((base, position)))
        });
        node.flags |= if is_spread { flag::SPREAD } else { 0 };
    }

    /// The result of `!and` or `!or`, where the first operand decides it.
    #[inline(always)]
    pub fn short_circuit(&self, op: Op, first: Value) -> Option<i64> {
        let decisive = match op {
            Op::And => 0,
            Op::Or => -1,
            _ => return None,
        };
        self.as_number(first).filter(|&number| number == decisive)
    }

    /// Whether taking bit 0 of a value gives the value itself. LLVM 22 wraps some one-bit operators.
    #[inline]
    pub fn is_own_first_bit(&self, value: Value) -> bool {
        if !value.is_node() {
            return !value.is_other_than_a_bit();
        }
        let node = self.node(value);
        let is_wrapped =
            || matches!(node.kind, Kind::Operator(Op::Cond | Op::Foldl)) && self.language == Language::Llvm22;
        node.ty == Type::BIT && !is_wrapped()
    }

    /// Whether a node with these parts reads a variable other than those `bound`.
    fn is_open_outside(&self, kind: Kind, parts: &[Value], bound: &mut Vec<Variable>) -> bool {
        let outer = bound.len();
        let (mut kind, mut parts) = (kind, parts);
        // The last part is followed in a loop, since chains are long in that direction.
        let open = loop {
            let Some((&last, leading)) = parts.split_last() else { break false };
            if leading.iter().any(|&part| self.reads_other_than(part, bound)) {
                break true;
            }
            if let Kind::Operator(op) = kind {
                bound.extend(
                    parts[op.binders()].iter().filter_map(|name| name.as_text().map(Variable::plain)),
                );
            }
            match self.glance(last, bound) {
                Ok(open) => break open,
                Err(node) => (kind, parts) = (node.kind, self.parts(node)),
            }
        };
        bound.truncate(outer);
        open
    }

    fn reads_other_than(&self, value: Value, bound: &mut Vec<Variable>) -> bool {
        self.glance(value, bound)
            .unwrap_or_else(|node| self.is_open_outside(node.kind, self.parts(node), bound))
    }

    /// Whether a value reads a variable other than those `bound`; its node, if its parts must tell.
    fn glance(&self, value: Value, bound: &[Variable]) -> Result<bool, &Node> {
        if !value.is_pending() || self.node(value).flags & flag::OPEN == 0 {
            return Ok(false);
        }
        match self.node(value) {
            node if node.kind == Kind::Variable => Ok(!bound.contains(&node.detail.variable())),
            node if bound.iter().all(|variable| variable.mask() & node.mask == 0) => Ok(true),
            node => Err(node),
        }
    }
}
