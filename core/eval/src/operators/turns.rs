//! Remembers what the body of a `!foreach` or a `!filter` gave for an element.
//!
//! Each of LLVM's 15,000 intrinsics puts the same few questions to the same few types.

use crate::holder::Within;
use crate::{Evaluator, Outcome};
use tdlab_base::intern::{Index, Mixer};
use tdlab_records::{Value, Variable, flag};

/// The most results that are kept. Those that come later are worked out each time.
const MOST_KEPT: u32 = 1 << 16;
/// A body of no more than this size is resolved as fast as it is looked up.
const TRIVIAL: u32 = 2;

/// All that decides a result, if no def is looked up by name and none that is read can still change.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Turn {
    body: Value,
    variable: Variable,
    element: Value,
    /// A class that was declared ahead gains its parents later, which changes what `!isa` says.
    reopened_classes: u32,
}

impl Turn {
    fn hash(self) -> u32 {
        Mixer(self.body.index() as u64).with(u64::from(self.element.raw()) << 32).finish()
    }
}

/// The results that are kept, oldest first.
#[derive(Default)]
pub(crate) struct Turns {
    results: Vec<(Turn, Value)>,
    index: Index,
}

impl Turns {
    pub fn len(&self) -> u32 {
        self.results.len() as u32
    }

    pub fn truncate(&mut self, length: u32) {
        self.results.truncate(length as usize);
        self.index.truncate(length);
    }

    #[inline(always)]
    fn get(&self, turn: Turn) -> Option<Value> {
        let found = self.index.find(turn.hash(), |id| self.results[id as usize].0 == turn)?;
        Some(self.results[found as usize].1)
    }

    fn push(&mut self, turn: Turn, result: Value) {
        self.results.push((turn, result));
        self.index.push(turn.hash());
    }
}

/// The body of a loop, for one element after another.
#[derive(Clone, Copy)]
pub(super) struct Body {
    value: Value,
    variable: Variable,
    within: Within,
    is_repeatable: bool,
}

impl Evaluator {
    pub(super) fn loop_body_of(&self, value: Value, variable: Variable, within: Within) -> Body {
        Body { value, variable, within, is_repeatable: self.is_repeatable(value) }
    }

    /// `body` with its variable replaced by `element`.
    #[inline(always)]
    pub(super) fn for_element(&mut self, body: &Body, element: Value) -> Outcome<Value> {
        if element.is_pending() || !body.is_repeatable || self.scratch.vanished.is_some() {
            return self.substitute(body.value, &[(body.variable, element)], body.within);
        }
        let reopened_classes = self.counters.reopened_classes;
        let turn = Turn { body: body.value, variable: body.variable, element, reopened_classes };
        match self.turns.get(turn) {
            Some(known) => self.charge(8).map(|()| known),
            None => self.take_turn(turn, body.within),
        }
    }

    #[inline(never)]
    fn take_turn(&mut self, turn: Turn, within: Within) -> Outcome<Value> {
        let result = self.substitute(turn.body, &[(turn.variable, turn.element)], within)?;
        if !result.is_pending() && self.turns.len() < MOST_KEPT && self.is_repeatable(turn.body) {
            self.turns.push(turn, result);
        }
        Ok(result)
    }

    fn is_repeatable(&self, body: Value) -> bool {
        let (statement, scratch) = (&self.statement, &self.scratch);
        // An open class, a def that has found itself, and the def of a replay are all still changing.
        let is_settled = statement.class.is_none() && !statement.has_found_itself && !statement.hides_any();
        body.is_pending() && is_settled && !scratch.is_looking_ahead && scratch.vanished.is_none() && {
            let node = self.records.pending_node(body);
            node.size > TRIVIAL && node.flags & flag::LATE == 0
        }
    }
}
