//! Remembers what the body of a `!foreach` or a `!filter` gave for an element.
//!
//! Each of LLVM's 15,000 intrinsics puts the same few questions to the same few types.

use crate::holder::Within;
use crate::resolve::pass::Pass;
use crate::{Evaluator, Outcome};
use tdlab_base::arena::make_room;
use tdlab_base::intern::{Index, Mixer};
use tdlab_records::{Op, Value, Variable};

/// The most results that are kept. Those that come later are worked out each time.
const MOST_KEPT: u32 = 1 << 16;
/// A body of no more than this size is resolved as fast as it is looked up.
const TRIVIAL: u32 = 1;

/// All that decides a result, if no def is looked up by name and none that is read can still change.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Turn {
    body: Value,
    variable: Variable,
    element: Value,
    /// If the body is that of a loop inside the one that turns, the name of its own variable.
    inner: Option<Value>,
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

    pub fn make_room(&mut self) {
        make_room(&mut self.results);
        self.index.make_room();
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
        Body { value, variable, within, is_repeatable: self.is_repeatable(value) && !self.is_newest(value) }
    }

    /// `body` with its variable replaced by `element`.
    #[inline(always)]
    pub(super) fn for_element(&mut self, body: &Body, element: Value) -> Outcome<Value> {
        if element.is_pending() || !body.is_repeatable || self.scratch.vanished.is_some() {
            return self.turn_afresh(body.value, body.variable, element, body.within);
        }
        let reopened_classes = self.counters.reopened_classes;
        let turn = Turn { body: body.value, variable: body.variable, element, inner: None, reopened_classes };
        match self.turns.get(turn) {
            Some(known) => self.charge(8).map(|()| known),
            None => self.take_turn(turn, body.within),
        }
    }

    #[inline(never)]
    fn take_turn(&mut self, turn: Turn, within: Within) -> Outcome<Value> {
        let result = self.turn_afresh(turn.body, turn.variable, turn.element, within)?;
        if !result.is_pending() && self.turns.len() < MOST_KEPT && self.is_repeatable(turn.body) {
            self.turns.push(turn, result);
        }
        Ok(result)
    }

    #[inline(never)]
    fn turn_afresh(
        &mut self,
        body: Value,
        variable: Variable,
        element: Value,
        within: Within,
    ) -> Outcome<Value> {
        self.substitute(body, &[(variable, element)], within)
    }

    /// The body of an operator of one variable, whose parts begin at `first`, with that variable left in it.
    #[inline(never)]
    pub(crate) fn resolve_inner_body(
        &mut self,
        body: Value,
        op: Op,
        first: usize,
        pass: &mut Pass,
    ) -> Outcome<Value> {
        let may_repeat =
            |&(_, element): &(_, Value)| pass.miss != 0 && !element.is_pending() && self.is_repeatable(body);
        let Some((variable, element)) = pass.turn().filter(may_repeat) else {
            return self.resolve_hiding(body, op, first, pass);
        };
        let (inner, reopened_classes) = (Some(self.records.part(first)), self.counters.reopened_classes);
        let turn = Turn { body, variable, element, inner, reopened_classes };
        if let Some(known) = self.turns.get(turn) {
            return self.charge(8).map(|()| known);
        }
        let result = self.resolve_hiding(body, op, first, pass)?;
        // A class call around the loop must learn of an unknown variable each time.
        if pass.miss != 0 && self.turns.len() < MOST_KEPT && self.is_repeatable(body) {
            self.turns.push(turn, result);
        }
        Ok(result)
    }

    /// A body that has only just been made has no results yet, and most such are never met again.
    fn is_newest(&self, body: Value) -> bool {
        body.index() + 1 == self.records.pending_nodes()
    }

    #[inline]
    fn is_repeatable(&self, body: Value) -> bool {
        let (statement, scratch) = (&self.statement, &self.scratch);
        // An open class, a def that has found itself, and the def of a replay are all still changing.
        let is_settled = statement.class.is_none() && !statement.has_found_itself && !statement.hides_any();
        body.is_pending() && is_settled && !scratch.is_looking_ahead && scratch.vanished.is_none() && {
            let node = self.records.pending_node(body);
            node.size > TRIVIAL && node.mask & Variable::LATE == 0
        }
    }
}
