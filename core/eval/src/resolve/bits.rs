//! Carries a substitution through `bits`, most of which are runs taken from a few other values.

use crate::resolve::pass::{Pass, Strength};
use crate::{Evaluator, Outcome};
use tdlab_records::{Kind, Node, Value, flag};

impl Evaluator {
    /// The value that a pending bit is taken from, and its position there; none if it stands for itself.
    #[inline(always)]
    fn source_of_bit(&self, bit: Value) -> (Value, Option<u32>) {
        match self.records.pending_node(bit) {
            &Node { kind: Kind::BitOf, start, detail, .. } => {
                (self.records.part(start as usize), Some(detail.number()))
            }
            _ => (bit, None),
        }
    }

    #[inline(never)]
    pub(crate) fn resolve_bits(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let node = self.records.pending_node(value);
        let (places, is_spread) = (node.range(), node.flags & flag::SPREAD != 0);
        let (start, mut has_changed, mut last) =
            (self.scratch.stack.len(), false, (Value::UNSET, Value::UNSET));
        let mut place = places.start;
        self.statement.work += places.len() as u64;
        while place < places.end {
            let bit = self.records.part(place);
            if bit.is_pending() {
                let (base, _) = self.source_of_bit(bit);
                last = (base, self.resolve(base, pass)?);
                if is_spread && let Some(whole) = self.spread(value, last, pass) {
                    self.scratch.vanished = None;
                    return Ok(whole);
                }
            }
            place = self.push_bits(place..places.end, last, pass, &mut has_changed)?;
        }
        // Bits that came from a stand-in are real bits, even if they equal it.
        self.scratch.vanished = None;
        self.rebuild(value, start, has_changed, pass)
    }

    /// What `bits`, which spell out `base`, become now that that is `resolved`, if no bit need be looked at.
    #[inline(always)]
    fn spread(&self, bits: Value, (base, resolved): (Value, Value), pass: &Pass) -> Option<Value> {
        if resolved == base {
            return Some(bits);
        }
        let node = self.records.node_of_kind(resolved, Kind::Bits)?;
        let keeps_some = node.flags & flag::HAS_UNSET != 0 && pass.mode.strength == Strength::KeepingBits;
        (node.len == self.records.pending_node(bits).len && !keeps_some).then_some(resolved)
    }

    /// Pushes the new bits for `places`, up to the first that needs a value other than `base`, and gives its place.
    #[inline(never)]
    fn push_bits(
        &mut self,
        places: std::ops::Range<usize>,
        (base, resolved): (Value, Value),
        pass: &Pass,
        has_changed: &mut bool,
    ) -> Outcome<usize> {
        let (first, count) =
            self.records.node_of_kind(resolved, Kind::Bits).map_or((0, 0), |node| (node.start, node.len));
        for place in places.clone() {
            let mut bit = self.records.part(place);
            if bit.is_pending() {
                let new = match self.source_of_bit(bit) {
                    (other, _) if other != base => return Ok(place),
                    (_, Some(_)) if resolved == base => bit,
                    (_, Some(position)) if position < count => self.records.part((first + position) as usize),
                    (_, position) => self.bit(resolved, position.unwrap_or(0))?,
                };
                if new != bit && !(pass.mode.strength == Strength::KeepingBits && new.is_unset()) {
                    (bit, *has_changed) = (new, true);
                }
            }
            self.scratch.stack.push(bit);
        }
        Ok(places.end)
    }
}
