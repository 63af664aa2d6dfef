//! One substitution: which variables it replaces, and the state that it keeps meanwhile.

mod scratch;
mod variable;

use scratch::{Binding, FieldState, State};
pub(crate) use scratch::{Heights, Memo, Miss, NO_MISS, Scratch};

use std::ops::Range;

use crate::holder::Within;
use crate::{Evaluator, Outcome, Stop};
use tdlab_records::{DefId, Layout, Value, Variable};

/// How much a substitution does besides replacing variables. Inside an operator's body it is at most
/// `Final`, and inside a class call's arguments it is `Plain`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    Plain,
    /// Look-ups of defs are tried for the last time, and anonymous names are settled.
    Final,
    /// And a bit that would become `?` keeps its reference, which is how an encoding names operands.
    KeepingBits,
}

/// The part of a substitution that changes as it descends.
#[derive(Clone, Copy)]
pub(crate) struct Mode {
    pub strength: Strength,
    /// The nodes whose masks meet this one must be visited.
    pub reach: u64,
    /// Where this substitution's shadows begin, their masks, and the stamp for nodes that read one.
    pub first_shadow: u32,
    pub shadow_mask: u64,
    pub shadow_stamp: u32,
}

#[derive(Clone, Copy)]
enum Source {
    One(Variable, Value),
    /// `Scratch::bindings[start..end]`, of which `idle` are not busy.
    Bindings {
        start: u32,
        end: u32,
        idle: u32,
    },
    /// The fields of a def, whose values begin at `first`, with their states from `Scratch::fields[start]` on.
    Fields {
        def: DefId,
        layout: Layout,
        first: u32,
        start: u32,
    },
}

pub(crate) struct Pass {
    source: Source,
    /// The masks of the variables that it may replace.
    pub mask: u64,
    /// The masks of those whose values may be finished.
    pub finished: u64,
    pub within: Within,
    /// Whether it is one turn of an operator such as `!foreach`, of which no record's history tells.
    pub is_turn: bool,
    /// An anonymous name that was found to be taken, and its replacement.
    pub renaming: Option<(Value, Value)>,
    strength: Strength,
    pub mode: Mode,
    pub stamp: u32,
    pub miss: Miss,
    /// How often a result has depended on the order of look-ups or on the defs so far, and so could not be remembered.
    pub unrepeatable: u32,
}

/// The masks of a substitution's variables, and of those with finished values, once it has a further one.
#[inline(always)]
fn masks([all, finished]: [u64; 2], variable: Variable, value: Value) -> [u64; 2] {
    [all | variable.mask(), finished | if value.is_pending() { 0 } else { variable.mask() }]
}

/// [`Mode::reach`], for the variables of `mask`.
#[inline(always)]
fn reach(mask: u64, strength: Strength) -> u64 {
    mask | Variable::UNSTABLE | if strength == Strength::Plain { 0 } else { Variable::LATE }
}

impl Pass {
    /// Changes how much it does for the part that is being resolved.
    #[inline(always)]
    pub fn set_strength(&mut self, strength: Strength) {
        (self.mode.strength, self.mode.reach) =
            (strength, reach(self.mask | self.mode.shadow_mask, strength));
    }
}

impl Evaluator {
    #[inline(always)]
    fn begin(
        &mut self,
        source: Source,
        [mask, finished]: [u64; 2],
        within: Within,
        strength: Strength,
    ) -> Pass {
        let (stamp, mode) = (self.scratch.stamp(), self.outermost_mode(mask, strength));
        Pass {
            source,
            is_turn: false,
            mask,
            finished,
            within,
            renaming: None,
            strength,
            mode,
            stamp,
            miss: NO_MISS,
            unrepeatable: 0,
        }
    }

    #[inline(always)]
    fn outermost_mode(&self, mask: u64, strength: Strength) -> Mode {
        Mode {
            strength,
            reach: reach(mask, strength),
            first_shadow: self.scratch.shadows.len() as u32,
            shadow_mask: 0,
            shadow_stamp: 0,
        }
    }

    /// Begins to replace these variables. Of two with one name, the later counts.
    #[inline(always)]
    pub(crate) fn bind(&mut self, bindings: &[(Variable, Value)], within: Within) -> Pass {
        if let &[(variable, value)] = bindings {
            return self.begin(
                Source::One(variable, value),
                masks([0; 2], variable, value),
                within,
                Strength::Plain,
            );
        }
        self.bind_several(bindings, within)
    }

    /// Begins to replace the template arguments that have been stored for a parent or a call.
    #[inline]
    pub(crate) fn bind_recorded(&mut self, arguments: &Range<u32>) -> Pass {
        let (arguments, start) =
            (self.records.origins.arguments(arguments), self.scratch.bindings.len() as u32);
        let (count, mut mask) = (arguments.len() as u32, [0; 2]);
        self.statement.work += u64::from(count) * (1 + u64::from(count) / 32);
        for &(variable, value) in arguments {
            mask = masks(mask, variable, value);
            self.scratch.bindings.push(Binding { variable, value, state: State::Fresh });
        }
        self.begin(
            Source::Bindings { start, end: start + count, idle: count },
            mask,
            Within::Draft,
            Strength::Plain,
        )
    }

    #[inline(never)]
    fn bind_several(&mut self, bindings: &[(Variable, Value)], within: Within) -> Pass {
        let (start, mut mask) = (self.scratch.bindings.len(), [0; 2]);
        self.statement.work += bindings.len() as u64 * (1 + bindings.len() as u64 / 32);
        for &(variable, value) in bindings {
            let is_new = mask[0] & variable.mask() == 0;
            let earlier = if is_new {
                None
            } else {
                self.scratch.bindings[start..].iter_mut().find(|it| it.variable == variable)
            };
            match earlier {
                Some(earlier) => earlier.value = value,
                None => self.scratch.bindings.push(Binding { variable, value, state: State::Fresh }),
            }
            mask = masks(mask, variable, value);
        }
        let (start, end) = (start as u32, self.scratch.bindings.len() as u32);
        self.begin(Source::Bindings { start, end, idle: end - start }, mask, within, Strength::Plain)
    }

    /// Begins to replace the names of a def's fields with their values.
    #[inline]
    pub(crate) fn bind_fields(&mut self, def: DefId) -> Pass {
        let (data, start) = (self.records.def_data(def), self.scratch.fields_used);
        let source = Source::Fields { def, layout: data.layout, first: data.start, start: start as u32 };
        self.scratch.fields_used += self.records.layouts.count(data.layout);
        if self.scratch.fields.len() < self.scratch.fields_used {
            self.scratch.grow_fields();
        }
        self.begin(source, [Variable::FIELDS; 2], Within::Def(def), Strength::KeepingBits)
    }

    /// Makes the rest of a substitution final.
    pub(crate) fn finalise(&mut self, pass: &mut Pass) {
        (pass.strength, pass.stamp) = (Strength::Final, self.scratch.stamp());
        pass.set_strength(Strength::Final);
    }

    #[inline(always)]
    pub(crate) fn end(&mut self, pass: &Pass) {
        while self.scratch.resolutions.pop_if(|(stamp, _)| *stamp >= pass.stamp).is_some() {}
        match pass.source {
            Source::Bindings { start, .. } => self.scratch.bindings.truncate(start as usize),
            Source::Fields { start, .. } => self.scratch.fields_used = start as usize,
            Source::One(..) => {}
        }
    }

    /// The body of an operator such as `!foreach`, with its variables replaced for one turn.
    #[inline(always)]
    pub(crate) fn substitute(
        &mut self,
        value: Value,
        bindings: &[(Variable, Value)],
        within: Within,
    ) -> Outcome<Value> {
        self.descend(4)?;
        let mut pass = self.bind(bindings, within);
        pass.is_turn = true;
        let result = self.resolve(value, &mut pass)?;
        self.end(&pass);
        self.scratch.depth -= 4;
        Ok(result)
    }

    /// Goes deeper by some levels, each of which stands for about the same amount of stack.
    #[inline(always)]
    pub(crate) fn descend(&mut self, levels: u32) -> Outcome<()> {
        self.scratch.depth += levels;
        if self.scratch.depth > self.options.resolution_depth { Err(self.too_deep()) } else { self.charge(4) }
    }

    #[cold]
    #[inline(never)]
    fn too_deep(&mut self) -> Stop {
        self.fail_here(
            "limit",
            format!("resolution may go at most {} levels deep", self.options.resolution_depth),
        )
    }
}
