//! Remembers what the body of a `!foreach` or a `!filter` gave for an element.
//!
//! Each of LLVM's 15,000 intrinsics puts the same few questions to the same few types.

use crate::checkpoint::Change;
use crate::resolve::pass::Within;
use crate::{Evaluator, Outcome};
use tdlab_records::{Value, Variable, flag};

/// The most results that are kept. Those that come later are worked out each time.
const MOST_KEPT: usize = 1 << 16;
/// A body of no more than this size is resolved as fast as it is looked up.
const TRIVIAL: u32 = 2;

/// All that decides a result, if no def is looked up by name and none that is read can still change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    body: Value,
    variable: Variable,
    element: Value,
    /// A class that was declared ahead gains its parents later, which changes what `!isa` says.
    reopened_classes: u32,
}

impl Evaluator {
    /// `body` with `variable` replaced by `element`.
    pub(super) fn for_element(
        &mut self,
        body: Value,
        variable: Variable,
        element: Value,
        within: Within,
    ) -> Outcome<Value> {
        if element.is_pending() || !self.is_repeatable(body) {
            return self.substitute(body, &[(variable, element)], within);
        }
        let turn = Turn { body, variable, element, reopened_classes: self.counters.reopened_classes };
        if let Some(&known) = self.turns.get(&turn) {
            return self.charge(8).map(|()| known);
        }
        let result = self.substitute(body, &[(variable, element)], within)?;
        if !result.is_pending() && self.turns.len() < MOST_KEPT && self.is_repeatable(body) {
            self.turns.insert(turn, result);
            self.history.changes.push(Change::Turn(turn));
        }
        Ok(result)
    }

    fn is_repeatable(&self, body: Value) -> bool {
        let (statement, scratch) = (&self.statement, &self.scratch);
        // An open class, a def that has found itself, and the def of a replay are all still changing.
        let is_settled =
            statement.class.is_none() && !statement.has_found_itself && statement.hidden_defs.is_empty();
        body.is_pending() && is_settled && !scratch.is_looking_ahead && scratch.vanished.is_none() && {
            let node = self.records.pending_node(body);
            node.size > TRIVIAL && node.flags & flag::LATE == 0
        }
    }
}
