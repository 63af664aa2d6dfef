//! The interned values that have parts.

mod intern;
mod summary;

use super::{Op, Records, Type, Value, Variable};
use tdlab_base::arena::make_room;
use tdlab_base::intern::Index;
use tdlab_base::names::Symbol;

/// What a node is, and so what its parts and its [`Detail`] mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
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
pub struct Detail(u32);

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

/// Facts about a node. It inherits the first from its parts.
pub mod flag {
    /// Resolving it meets a variable that no operator inside it binds.
    pub const OPEN: u8 = 1;
    /// It is a `!foreach` or one of its kin, and its body reads no variable but the operator's own.
    pub const CLOSED_BODY: u8 = 2;
    /// It is `bits` that are bits 0, 1, 2 and so on of one value.
    pub const SPREAD: u8 = 4;
    /// It is `bits` of which one is `?`.
    pub const HAS_UNSET: u8 = 8;
    /// It is small, and made of fields and operators that mostly give a number or a part of an operand.
    pub const QUICK: u8 = 16;
    /// If it is resolved as fast as it would be remembered, the number of its pending nodes but the variables. Otherwise 0.
    pub const SMALL: u8 = 7 * ONE_NODE;
    pub(super) const ONE_NODE: u8 = 32;
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The union of [`Variable::mask`] over the variables within, with [`Variable::LATE`] and [`Variable::UNSTABLE`].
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

impl Nodes {
    pub fn make_room(&mut self) {
        make_room(&mut self.parts);
        for pool in &mut self.pools {
            make_room(&mut pool.nodes);
            pool.index.make_room();
        }
    }

    pub fn mark(&self) -> NodesMark {
        NodesMark {
            nodes: self.pools.each_ref().map(|pool| pool.nodes.len() as u32),
            parts: self.parts.len() as u32,
        }
    }

    pub fn truncate(&mut self, mark: NodesMark) {
        for (Pool { nodes, index }, length) in self.pools.iter_mut().zip(mark.nodes) {
            index.truncate(length);
            nodes.truncate(length as usize);
        }
        self.parts.truncate(mark.parts as usize);
    }

    #[inline(always)]
    pub fn parts_of(&self, node: &Node) -> &[Value] {
        &self.parts[node.range()]
    }

    pub fn memory(&self) -> usize {
        let count: usize = self.pools.iter().map(|pool| pool.nodes.len()).sum();
        count * (size_of::<Node>() + 24) + size_of_val(&self.parts[..])
    }
}

impl Node {
    #[inline(always)]
    pub fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

impl Records {
    /// The node of a value for which [`Value::is_node`] holds.
    #[inline(always)]
    pub fn node(&self, value: Value) -> &Node {
        &self.nodes.pools[usize::from(value.is_pending())].nodes[value.index()]
    }

    /// The same for a value that is known to be pending.
    #[inline(always)]
    pub fn pending_node(&self, value: Value) -> &Node {
        &self.nodes.pools[1].nodes[value.index()]
    }

    #[inline(always)]
    pub fn parts(&self, node: &Node) -> &[Value] {
        self.nodes.parts_of(node)
    }

    #[inline(always)]
    pub fn parts_at(&self, places: std::ops::Range<usize>) -> &[Value] {
        &self.nodes.parts[places]
    }

    /// A part by its place in [`Node::range`], for loops that build values as they go.
    #[inline(always)]
    pub fn part(&self, place: usize) -> Value {
        self.nodes.parts[place]
    }

    /// The pending node that was made next after this one.
    #[inline]
    pub fn pending_after(&self, value: Value) -> Option<Value> {
        let index = value.index() + 1;
        (value.is_pending() && index < self.pending_nodes()).then(|| Value::node(index as u32, true))
    }

    pub fn pending_nodes(&self) -> usize {
        self.nodes.pools[1].nodes.len()
    }
}
