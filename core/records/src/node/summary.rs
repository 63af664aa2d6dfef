//! Works out the facts about a new node that let evaluation skip it.

use super::{Detail, Kind, Node, flag};
use crate::{Atom, Op, Records, Type, Value, Variable};
use tdlab_base::options::Language;

impl Records {
    #[inline(always)]
    pub(super) fn summarise(&self, kind: Kind, ty: Type, detail: Detail, parts: &[Value]) -> Node {
        let (start, len) = (self.nodes.parts.len() as u32, parts.len() as u32);
        let is_link = matches!(kind, Kind::Operator(_)) && len == 2;
        let (mut mask, mut flags, mut depth, mut size) = (0, 0, 1, 1 + u64::from(len));
        for (position, &part) in parts.iter().enumerate() {
            if part.is_node() {
                let inner = self.node(part);
                (mask, flags, size) =
                    (mask | inner.mask, flags | inner.flags, size + u64::from(inner.size) - 1);
                let continues_chain = is_link && position == 1 && inner.kind == kind;
                depth = depth.max(u32::from(inner.depth) + u32::from(!continues_chain));
            } else if let Some(text) = part.as_text() {
                size += self.names.bytes(text).len() as u64;
            }
        }
        let (size, depth) = (size.try_into().unwrap_or(u32::MAX), depth.try_into().unwrap_or(u16::MAX));
        let mut node =
            Node { mask, start, len, ty, detail, size, depth, kind, flags: flags & flag::INHERITED };
        match kind {
            Kind::Variable => (node.mask, node.flags) = (detail.variable().mask(), flag::OPEN),
            Kind::AnonymousName => (node.mask, node.flags) = (Variable::ANONYMOUS, flag::OPEN | flag::LATE),
            Kind::Bits => node.flags |= self.flags_of_bits(parts),
            Kind::Operator(op) if op.reads_defs() => node.flags |= flag::LATE,
            // A short-circuiting `!cond` drops the arms after one that is true.
            Kind::Operator(Op::Cond)
                if parts.iter().step_by(2).rev().skip(1).any(|&test| self.is_true(test)) =>
            {
                node.flags |= flag::UNSTABLE;
            }
            Kind::Operator(op) if self.short_circuit(op, parts[0]).is_some() => node.flags = flag::UNSTABLE,
            Kind::Operator(op)
                if !op.binders().is_empty() && !self.is_open_outside(kind, parts, &mut Vec::new()) =>
            {
                node.flags &= !flag::OPEN;
            }
            Kind::Operator(op) if op.is_quick() => node.flags |= self.quickness(kind, parts),
            Kind::FieldOf => node.flags |= self.quickness(kind, parts),
            _ => {}
        }
        node
    }

    /// The flag for a field or a quick operator with these parts, unless they are more than a few quick ones.
    fn quickness(&self, kind: Kind, parts: &[Value]) -> u8 {
        /// The greatest depth of a part.
        const DEPTH: u16 = 3;
        let is_quick = |node: &Node| {
            node.kind == Kind::Variable
                || node.flags & flag::QUICK != 0 && node.depth <= DEPTH && node.kind != kind
        };
        let mut pending = parts.iter().filter(|part| part.is_pending());
        if parts.len() <= 2 && pending.all(|&part| is_quick(self.pending_node(part))) {
            flag::QUICK
        } else {
            0
        }
    }

    fn flags_of_bits(&self, bits: &[Value]) -> u8 {
        let mut flags = 0;
        for &bit in bits {
            if bit.is_unset() {
                flags |= flag::HAS_UNSET;
            } else if bit != Value::FALSE && bit != Value::TRUE && !self.is_own_first_bit(bit) {
                flags |= flag::UNSTABLE;
            }
        }
        let source = |bit| {
            self.node_of_kind(bit, Kind::BitOf).map(|node| (self.part(node.start as usize), node.detail.0))
        };
        let base = bits.first().and_then(|&first| source(first));
        let is_spread = base.is_some_and(|(base, _)| {
            bits.iter().zip(0..).all(|(&bit, position)| source(bit) == Some((base, position)))
        });
        if is_spread { flags | flag::SPREAD } else { flags }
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
    pub fn is_own_first_bit(&self, value: Value) -> bool {
        if !value.is_node() {
            return matches!(value.atom(), Atom::Unset | Atom::Bit(_));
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
