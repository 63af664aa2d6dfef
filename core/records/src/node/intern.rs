//! Finds the node that has some parts, or adds it.

use super::{Detail, Kind};
use crate::{Records, Type, Value};
use tdlab_base::arena::append;
use tdlab_base::intern::Mixer;

/// The hash of a node, and whether a part is pending. Few nodes differ in nothing but their kind.
#[inline(always)]
fn survey(ty: Type, detail: Detail, parts: &[Value]) -> (u32, bool) {
    let word = |first: Value, second: Value| u64::from(first.raw()) | u64::from(second.raw()) << 32;
    let mut mixer =
        Mixer(u64::from(ty.0) << 32 | u64::from(detail.0 & !Mixer::NEAR)).with(parts.len() as u64);
    let (mut union, mut rest) = (0, parts);
    // Long nodes are mostly `bits`, whose parts differ in few places, so eight share one step.
    while let Some((eight, others)) = rest.split_first_chunk::<8>().filter(|(_, others)| !others.is_empty()) {
        let words = [0, 2, 4, 6].map(|at| word(eight[at], eight[at + 1]));
        let sum = (words[0].wrapping_add(words[1].rotate_left(7)))
            ^ words[2].rotate_left(15).wrapping_add(words[3].rotate_left(23));
        (mixer, union, rest) = (mixer.with(sum), union | words[0] | words[1] | words[2] | words[3], others);
    }
    while let [first, second, _, ..] = *rest {
        (mixer, union, rest) = (mixer.with(word(first, second)), union | word(first, second), &rest[2..]);
    }
    let last = if let [first, .., second] | [first @ second] = *rest { word(first, second) } else { 0 };
    (mixer.with(last).finish_near(detail.0), (union | last) & (1 << 63 | 1 << 31) != 0)
}

#[inline(always)]
fn are_equal(left: &[Value], right: &[Value]) -> bool {
    /// Without an early end, the comparison takes many parts at a step.
    #[inline(never)]
    fn at_length(left: &[Value], right: &[Value]) -> bool {
        left.iter().zip(right).fold(0, |any, (left, right)| any | left.raw() ^ right.raw()) == 0
    }
    if left.len() < 16 { left == right } else { left.len() == right.len() && at_length(left, right) }
}

impl Records {
    #[inline(never)]
    pub fn intern(&mut self, kind: Kind, ty: Type, detail: Detail, parts: &[Value]) -> Value {
        let is_data = matches!(kind, Kind::WideInt | Kind::Bits | Kind::List | Kind::Dag);
        let (hash, has_pending) = survey(ty, detail, parts);
        let pending = has_pending || !is_data;
        let pool = &self.nodes.pools[usize::from(pending)];
        let found = pool.index.find(hash, |id| {
            let node = &pool.nodes[id as usize];
            (node.ty, node.detail, node.kind) == (ty, detail, kind) && are_equal(self.parts(node), parts)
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
        append(&mut self.nodes.parts, parts);
        let pool = &mut self.nodes.pools[usize::from(pending)];
        pool.nodes.push(node);
        pool.index.push(hash)
    }
}
