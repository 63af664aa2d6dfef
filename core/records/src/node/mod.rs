//! The interned values that have parts.

mod summary;

use super::{Op, Records, Type, Value, Variable};
use tdlab_base::intern::{Index, Mixer};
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

/// Facts about a node. It inherits the first three from its parts.
pub mod flag {
    /// Resolving it meets a variable that no operator inside it binds.
    pub const OPEN: u8 = 1;
    /// It holds something that is settled only when a record is finished.
    pub const LATE: u8 = 2;
    /// Any resolution changes it, even one that replaces nothing.
    pub const UNSTABLE: u8 = 4;
    pub(super) const INHERITED: u8 = OPEN | LATE | UNSTABLE;
    /// It is `bits` that are bits 0, 1, 2 and so on of one value.
    pub const SPREAD: u8 = 8;
    /// It is `bits` of which one is `?`.
    pub const HAS_UNSET: u8 = 16;
    /// It is a few fields and quick operators over variables, and is resolved as fast as it would be remembered.
    pub const QUICK: u8 = 32;
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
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

/// The hash of a node, and whether a part is pending.
#[inline(always)]
fn survey(kind: Kind, ty: Type, detail: Detail, parts: &[Value]) -> (u32, bool) {
    let tag = match kind {
        Kind::Operator(op) => op as u64 + 4,
        Kind::FieldOf => 1,
        Kind::BitOf => 2,
        _ => 0,
    };
    let mut mixer = Mixer(tag << 57).with(u64::from(ty.0) << 32 | u64::from(detail.0));
    let (pairs, odd) = parts.as_chunks();
    let mut union = odd.first().map_or(0, |last| u64::from(last.raw()));
    mixer = mixer.with(union);
    for &[first, second] in pairs {
        let word = u64::from(Value::raw(first)) | u64::from(Value::raw(second)) << 32;
        (mixer, union) = (mixer.with(word), union | word);
    }
    (mixer.finish(), union & (1 << 63 | 1 << 31) != 0)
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
            index.truncate(length);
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
        &self.nodes.parts[node.range()]
    }

    /// A part by its place in [`Node::range`], for loops that build values as they go.
    #[inline(always)]
    pub fn part(&self, place: usize) -> Value {
        self.nodes.parts[place]
    }

    pub fn pending_nodes(&self) -> usize {
        self.nodes.pools[1].nodes.len()
    }

    pub fn intern(&mut self, kind: Kind, ty: Type, detail: Detail, parts: &[Value]) -> Value {
        let is_data = matches!(kind, Kind::WideInt | Kind::Bits | Kind::List | Kind::Dag);
        let (hash, has_pending) = survey(kind, ty, detail, parts);
        let pending = has_pending || !is_data;
        let pool = &self.nodes.pools[usize::from(pending)];
        let found = pool.index.find(hash, |id| {
            let node = &pool.nodes[id as usize];
            (node.kind, node.ty, node.detail, node.len) == (kind, ty, detail, parts.len() as u32)
                && self.parts(node).iter().zip(parts).fold(0, |any, (old, new)| any | old.raw() ^ new.raw())
                    == 0
        });
        Value::node(found.unwrap_or_else(|| self.add_node(kind, ty, detail, parts, hash, pending)), pending)
    }

    #[inline(never)]
    fn add_node(
        &mut self,
        kind: Kind,
        ty: Type,
        detail: Detail,
        parts: &[Value],
        hash: u32,
        pending: bool,
    ) -> u32 {
        let node = self.summarise(kind, ty, detail, parts);
        self.nodes.parts.extend_from_slice(parts);
        let pool = &mut self.nodes.pools[usize::from(pending)];
        pool.nodes.push(node);
        pool.index.push(hash)
    }
}
