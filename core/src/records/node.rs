//! The interned values that have parts, and the facts about each that let evaluation skip it.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;

use super::{Atom, Op, Records, Type, Value, Variable};
use crate::intern::Index;
use crate::names::Symbol;

/// What a node is, and so what its parts and its [`Detail`] mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An integer too wide for an id. Parts: four 16-bit pieces, lowest first.
    WideInt,
    /// Parts: the bits, lowest first.
    Bits,
    List,
    /// Parts: the operator and its name, then each argument and its name. No name is `?`.
    Dag,
    /// Detail: the variable.
    Variable,
    /// `anonymous_N` before it is settled. Detail: N.
    AnonymousName,
    /// One bit of the only part. Detail: which.
    BitOf,
    /// A field of the only part. Detail: its name.
    FieldOf,
    /// `Class<...>`; the type names the class. Parts: each argument's position or name, and its value.
    Call,
    /// Parts: the operands. Detail: the type that `!isa` or `!exists` asks about.
    Operator(Op),
}

/// One word of a node whose meaning depends on its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Detail(u32);

impl Detail {
    pub const NONE: Self = Self(0);

    pub fn of_number(number: u32) -> Self {
        Self(number)
    }
    pub fn of_name(name: Symbol) -> Self {
        Self(name.0)
    }
    pub fn of_type(ty: Type) -> Self {
        Self(ty.0)
    }
    pub fn of_variable(variable: Variable) -> Self {
        Self(variable.0)
    }
    pub fn number(self) -> u32 {
        self.0
    }
    pub fn name(self) -> Symbol {
        Symbol(self.0)
    }
    pub fn ty(self) -> Type {
        Type(self.0)
    }
    pub fn variable(self) -> Variable {
        Variable(self.0)
    }
}

/// Flags that a node inherits from its parts.
pub(crate) mod flag {
    /// Resolving it meets a variable that no operator inside it binds.
    pub const OPEN: u8 = 1;
    /// It holds something that is settled only when a record is finished.
    pub const LATE: u8 = 2;
    /// Any resolution changes it, even one that replaces nothing.
    pub const UNSTABLE: u8 = 4;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// The union of [`Variable::mask`] over the variables within.
    pub mask: u64,
    pub start: u32,
    pub len: u32,
    pub ty: Type,
    pub detail: Detail,
    /// Its size as a tree.
    pub size: u32,
    /// Its height, where the last operand of an operator with two adds nothing.
    pub depth: u16,
    pub kind: Kind,
    pub flags: u8,
}

#[derive(Default)]
struct Pool {
    nodes: Vec<Node>,
    index: Index,
}

/// All nodes. The pending ones are numbered apart, so that evaluation can keep a table over them.
#[derive(Default)]
pub(super) struct Nodes {
    pools: [Pool; 2],
    parts: Vec<Value>,
}

#[derive(Clone, Copy)]
pub(super) struct NodesMark {
    nodes: [u32; 2],
    parts: u32,
}

fn hash(kind: Kind, ty: Type, detail: Detail, parts: &[Value]) -> u32 {
    let tag = match kind {
        Kind::Operator(op) => op as u64 + 4,
        Kind::FieldOf => 1,
        Kind::BitOf => 2,
        _ => 0,
    };
    let mut hasher = FixedState::default().build_hasher();
    hasher.write_u64((u64::from(ty.0) << 32 | u64::from(detail.0)) ^ tag << 57);
    let (pairs, odd) = parts.as_chunks();
    for &[first, second] in pairs {
        hasher.write_u64(u64::from(Value::raw(first)) << 32 | u64::from(Value::raw(second)));
    }
    for last in odd {
        hasher.write_u64(last.raw().into());
    }
    (hasher.finish() >> 32) as u32
}

impl Nodes {
    pub fn mark(&self) -> NodesMark {
        NodesMark {
            nodes: self.pools.each_ref().map(|pool| pool.nodes.len() as u32),
            parts: self.parts.len() as u32,
        }
    }

    pub fn truncate(&mut self, mark: NodesMark) {
        for (Pool { nodes, index }, length) in self.pools.iter_mut().zip(mark.nodes) {
            index.truncate(length, |id| {
                let node = &nodes[id as usize];
                hash(node.kind, node.ty, node.detail, &self.parts[node.range()])
            });
            nodes.truncate(length as usize);
        }
        self.parts.truncate(mark.parts as usize);
    }

    pub fn memory(&self) -> usize {
        let count: usize = self.pools.iter().map(|pool| pool.nodes.len()).sum();
        count * (size_of::<Node>() + 24) + size_of_val(&self.parts[..])
    }
}

impl Node {
    #[inline]
    pub fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

impl Records {
    /// The node of a value for which [`Value::is_node`] holds.
    #[inline]
    pub(crate) fn node(&self, value: Value) -> &Node {
        &self.nodes.pools[usize::from(value.is_pending())].nodes[value.index()]
    }

    #[inline]
    pub(crate) fn parts(&self, node: &Node) -> &[Value] {
        &self.nodes.parts[node.range()]
    }

    /// A part by its place in [`Node::range`], for loops that build values as they go.
    #[inline]
    pub(crate) fn part(&self, place: usize) -> Value {
        self.nodes.parts[place]
    }

    pub(crate) fn pending_nodes(&self) -> usize {
        self.nodes.pools[1].nodes.len()
    }

    pub(crate) fn intern(&mut self, kind: Kind, ty: Type, detail: Detail, parts: &[Value]) -> Value {
        let is_data = matches!(kind, Kind::WideInt | Kind::Bits | Kind::List | Kind::Dag);
        let pending = !is_data || parts.iter().fold(false, |any, part| any | part.is_pending());
        let hash = hash(kind, ty, detail, parts);
        let pool = &self.nodes.pools[usize::from(pending)];
        let found = pool.index.find(hash, |id| {
            let node = &pool.nodes[id as usize];
            (node.kind, node.ty, node.detail) == (kind, ty, detail) && self.parts(node) == parts
        });
        let index = found.unwrap_or_else(|| {
            let node = self.summarise(kind, ty, detail, parts);
            self.nodes.parts.extend_from_slice(parts);
            let pool = &mut self.nodes.pools[usize::from(pending)];
            let index = pool.nodes.len() as u32;
            pool.nodes.push(node);
            pool.index.insert(hash, index);
            index
        });
        Value::node(index, pending)
    }

    fn summarise(&self, kind: Kind, ty: Type, detail: Detail, parts: &[Value]) -> Node {
        let (start, len) = (self.nodes.parts.len() as u32, parts.len() as u32);
        let mut node = Node { mask: 0, start, len, ty, detail, size: 1, depth: 1, kind, flags: 0 };
        let is_link = matches!(kind, Kind::Operator(_)) && len == 2;
        for (position, &part) in parts.iter().enumerate() {
            if part.is_node() {
                let inner = self.node(part);
                node.mask |= inner.mask;
                node.flags |= inner.flags;
                let continues_chain = is_link && position == 1 && inner.kind == kind;
                node.depth = node.depth.max(inner.depth.saturating_add(u16::from(!continues_chain)));
            }
            node.size = node.size.saturating_add(self.size_of(part) as u32);
        }
        match kind {
            Kind::Variable => (node.mask, node.flags) = (detail.variable().mask(), flag::OPEN),
            Kind::AnonymousName => (node.mask, node.flags) = (Variable::ANONYMOUS, flag::OPEN | flag::LATE),
            Kind::Bits if parts.iter().any(|&bit| !self.is_own_first_bit(bit)) => {
                node.flags |= flag::UNSTABLE
            }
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
            _ => {}
        }
        node
    }

    /// The result of `!and` or `!or`, where the first operand decides it.
    #[inline]
    pub(crate) fn short_circuit(&self, op: Op, first: Value) -> Option<i64> {
        let decisive = match op {
            Op::And => 0,
            Op::Or => -1,
            _ => return None,
        };
        self.as_number(first).filter(|&number| number == decisive)
    }

    /// Whether taking bit 0 of a value gives the value itself. LLVM wraps some one-bit operators.
    pub(crate) fn is_own_first_bit(&self, value: Value) -> bool {
        if !value.is_node() {
            return matches!(value.atom(), Atom::Unset | Atom::Bit(_));
        }
        let node = self.node(value);
        node.ty == Type::BIT && !matches!(node.kind, Kind::Operator(Op::Cond | Op::Foldl))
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
