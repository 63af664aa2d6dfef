//! Carries a substitution through `bits`, most of which are runs taken from a few other values.

use crate::resolve::pass::{Pass, Strength};
use crate::{Evaluator, Outcome};
use tdlab_records::{Kind, Node, Value, Variable, flag};

/// A value that a run of bits is taken from.
#[derive(Clone, Copy)]
struct Source {
    old: Value,
    new: Value,
    /// The place of the first part of `new`, and their number, if it is `bits`.
    first: u32,
    count: u32,
}

impl Evaluator {
    #[inline(never)]
    pub(crate) fn resolve_bits(&mut self, value: Value, pass: &mut Pass) -> Outcome<Value> {
        let node = *self.records.pending_node(value);
        self.statement.work += u64::from(node.len);
        let mut source = Source { old: Value::UNSET, new: Value::UNSET, first: 0, count: 0 };
        if node.flags & flag::SPREAD != 0 {
            let first = self.records.pending_node(self.records.part(node.start as usize));
            source = self.resolve_source(self.records.part(first.start as usize), pass)?;
            if let Some(whole) = self.spread(value, source, pass) {
                self.scratch.vanished = None;
                return Ok(whole);
            }
        }
        let (start, mut has_changed, mut previous) = (self.scratch.stack.len(), false, Value::UNSET);
        self.scratch.stack.extend_from_slice(self.records.parts(&node));
        let (is_stable, mut next) = (node.mask & Variable::UNSTABLE == 0, start);
        while let Some(place) = self.next_affected_bit(next, is_stable, pass) {
            next = self.replace_flags(place, pass);
            if next > place {
                has_changed = true;
                continue;
            }
            let bit = self.scratch.stack[place];
            let (base, position) = match *self.records.pending_node(bit) {
                Node { kind: Kind::BitOf, start, detail, .. } => {
                    (self.records.part(start as usize), Some(detail.number()))
                }
                _ => (bit, None),
            };
            if base != source.old {
                source = self.resolve_source(base, pass)?;
            }
            if position.is_some_and(|position| source.new == base || position < source.count) {
                let (end, has_run_changed) = self.replace_run(place, source, pass);
                (next, has_changed) = (end, has_changed | has_run_changed);
                continue;
            }
            let new = match position {
                None if source.new == Value::TRUE || source.new == Value::FALSE => source.new,
                _ => self.next_bit(source.new, position.unwrap_or(0), previous)?,
            };
            if new != bit && !(new.is_unset() && pass.mode.strength == Strength::KeepingBits) {
                (self.scratch.stack[place], has_changed) = (new, true);
            }
            (next, previous) = (place + 1, new);
        }
        // Bits that came from a stand-in are real bits, even if they equal it.
        self.scratch.vanished = None;
        self.rebuild(value, start, has_changed, pass)
    }

    /// Replaces the bits on the stack, from `start` on, for as long as each is a variable whose value is 0 or 1,
    /// as most of `TSFlags` are. Gives the place after them.
    #[inline(always)]
    fn replace_flags(&mut self, mut place: usize, pass: &Pass) -> usize {
        while let Some(&bit) = self.scratch.stack.get(place).filter(|bit| bit.is_pending())
            && let node @ Node { kind: Kind::Variable, .. } = self.records.pending_node(bit)
            && node.mask & pass.mode.shadow_mask == 0
            && let Some(flag @ (Value::TRUE | Value::FALSE)) =
                self.finished_value(node.detail.variable(), pass)
        {
            self.scratch.stack[place] = flag;
            place += 1;
        }
        place
    }

    /// Replaces the bits on the stack, from `start` on, for as long as they are of a source that has not changed or
    /// has become `bits`. Gives the place after them, and whether any changed.
    #[inline(never)]
    fn replace_run(&mut self, start: usize, source: Source, pass: &Pass) -> (usize, bool) {
        let (records, keeps_unset) = (&self.records, pass.mode.strength == Strength::KeepingBits);
        let new_bits = records.parts_at(source.first as usize..(source.first + source.count) as usize);
        let (mut end, mut has_changed) = (start, false);
        for bit in self.scratch.stack[start..].iter_mut().take_while(|bit| bit.is_pending()) {
            let node = records.pending_node(*bit);
            if node.kind != Kind::BitOf || records.part(node.start as usize) != source.old {
                break;
            }
            if source.new != source.old {
                let Some(&new) = new_bits.get(node.detail.number() as usize) else { break };
                if !(keeps_unset && new.is_unset()) {
                    has_changed |= std::mem::replace(bit, new) != new;
                }
            }
            end += 1;
        }
        (end, has_changed)
    }

    /// The place on the stack, from `start` on, of the first bit that may change.
    #[inline(always)]
    fn next_affected_bit(&self, start: usize, is_stable: bool, pass: &mut Pass) -> Option<usize> {
        let offset = self.scratch.stack.get(start..)?.iter().position(|&bit| {
            bit.is_pending() && {
                let node = self.records.pending_node(bit);
                let may_change = pass.affects(node) || !is_stable && node.kind != Kind::BitOf;
                if !may_change && node.flags & flag::OPEN != 0 {
                    pass.miss = 0;
                }
                may_change
            }
        });
        Some(start + offset?)
    }

    #[inline(always)]
    fn resolve_source(&mut self, old: Value, pass: &mut Pass) -> Outcome<Source> {
        let new = self.resolve(old, pass)?;
        let (first, count) =
            self.records.node_of_kind(new, Kind::Bits).map_or((0, 0), |node| (node.start, node.len));
        Ok(Source { old, new, first, count })
    }

    /// One bit of a value. Those of a run were made one after another, so it is mostly the node after the `previous`.
    #[inline(never)]
    fn next_bit(&mut self, value: Value, position: u32, previous: Value) -> Outcome<Value> {
        let is_it = |&guess: &Value| {
            let node = self.records.pending_node(guess);
            node.kind == Kind::BitOf
                && node.detail.number() == position
                && self.records.parts(node) == [value]
        };
        match self.records.pending_after(previous).filter(is_it) {
            Some(bit) => self.charge(9).map(|()| bit),
            None => self.bit(value, position),
        }
    }

    /// What `bits`, which spell out their source, become, if no bit need be looked at.
    #[inline(always)]
    fn spread(&self, bits: Value, Source { old, new, .. }: Source, pass: &Pass) -> Option<Value> {
        if new == old {
            return Some(bits);
        }
        let node = self.records.node_of_kind(new, Kind::Bits)?;
        let keeps_some = node.flags & flag::HAS_UNSET != 0 && pass.mode.strength == Strength::KeepingBits;
        (node.len == self.records.pending_node(bits).len && !keeps_some).then_some(new)
    }
}
