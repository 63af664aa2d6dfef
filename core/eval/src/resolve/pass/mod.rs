//! One substitution: which variables it replaces, and the state that it keeps meanwhile.

mod variable;

use crate::holder::Within;
use crate::{Evaluator, Outcome, Stop};
use tdlab_records::{DefId, Resolution, Value, Variable, flag};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Fresh,
    /// Its value is being resolved, so meeting it again is a cycle.
    Busy,
    Resolved,
}

#[derive(Clone, Copy)]
struct Binding {
    variable: Variable,
    value: Value,
    state: State,
}

/// What a node last resolved to.
#[derive(Clone, Copy)]
pub(crate) struct Memo {
    pub stamp: u32,
    pub result: Value,
    pub miss: Miss,
}

/// How far out a variable went unreplaced: 0 if nothing knew it, or 1 more than the position of the
/// operator's variable that it was. A class call waits while one from outside itself is missed.
pub(crate) type Miss = u32;
pub(crate) const NO_MISS: Miss = Miss::MAX;

/// Stacks that nested substitutions share, so that none allocates.
#[derive(Default)]
pub(crate) struct Scratch {
    pub stack: Vec<Value>,
    /// The variables of the `!foreach`s and their kin whose bodies are being resolved.
    pub shadows: Vec<Variable>,
    /// One for each pending node.
    pub memos: Vec<Memo>,
    pub depth: u32,
    /// The levels that open statements and loops stand for, which an error does not unwind.
    floor: u32,
    /// The stand-in for the result of the last operator that LLVM would have folded to nothing.
    pub vanished: Option<Value>,
    /// What the open substitutions have noted, each with its stamp, which is greater for an inner one.
    pub resolutions: Vec<(u32, Resolution)>,
    /// Whether the value in hand is one that LLVM might never resolve.
    pub is_looking_ahead: bool,
    bindings: Vec<Binding>,
    fields: Vec<(State, Value)>,
    last_stamp: u32,
}

/// How full the stacks were at some time.
#[derive(Clone, Copy)]
pub(crate) struct Heights {
    stack: usize,
    shadows: usize,
    bindings: usize,
    fields: usize,
    depth: u32,
    stamp: u32,
}

impl Scratch {
    pub fn heights(&self) -> Heights {
        Heights {
            stack: self.stack.len(),
            shadows: self.shadows.len(),
            bindings: self.bindings.len(),
            fields: self.fields.len(),
            depth: self.depth,
            stamp: self.last_stamp,
        }
    }

    /// Drops what an error or an interruption left behind inside a substitution that goes on.
    pub fn return_to(&mut self, heights: Heights) {
        self.stack.truncate(heights.stack);
        self.shadows.truncate(heights.shadows);
        self.bindings.truncate(heights.bindings);
        self.fields.truncate(heights.fields);
        self.depth = heights.depth;
        self.resolutions.retain(|&(stamp, _)| stamp <= heights.stamp);
    }

    pub fn begin_statement(&mut self) {
        self.vanished = None;
        self.resolutions.clear();
        // A statement cannot use up the stamps that are left, so they never wrap around within one.
        if self.last_stamp > u32::MAX / 2 {
            (self.memos, self.last_stamp) = (Vec::new(), 0);
        }
    }

    /// Drops what an error left behind.
    pub fn unwind(&mut self) {
        self.stack.clear();
        self.shadows.clear();
        self.bindings.clear();
        self.fields.clear();
        self.resolutions.clear();
        self.depth = self.floor;
    }

    /// Enters a statement or a turn of a loop, which shares the stack with whatever is resolved inside it.
    pub fn enter(&mut self) {
        (self.floor, self.depth) = (self.floor + 2, self.floor + 2);
    }

    pub fn leave(&mut self) {
        (self.floor, self.depth) = (self.floor - 2, self.floor - 2);
    }

    /// A number that no memo has, with room for each [`Strength`] to be added.
    pub fn stamp(&mut self) -> u32 {
        self.last_stamp += 4;
        self.last_stamp
    }
}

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
    /// Where this substitution's shadows begin, their masks, and the stamp for nodes that read one.
    pub first_shadow: u32,
    pub shadow_mask: u64,
    pub shadow_stamp: u32,
}

impl Mode {
    /// The flags of the nodes that must be visited even if they hold no variable to replace.
    #[inline(always)]
    pub fn forced(&self) -> u8 {
        if self.strength == Strength::Plain { flag::UNSTABLE } else { flag::UNSTABLE | flag::LATE }
    }
}

#[derive(Clone, Copy)]
enum Source {
    /// `Scratch::bindings[start..end]`, of which `idle` are not busy.
    Bindings { start: u32, end: u32, idle: u32 },
    /// The fields of a def, with their states from `Scratch::fields[start]` on.
    Fields { def: DefId, start: u32 },
}

pub(crate) struct Pass {
    source: Source,
    /// The masks of the variables that it may replace.
    pub mask: u64,
    pub within: Within,
    /// An anonymous name that was found to be taken, and its replacement.
    pub renaming: Option<(Value, Value)>,
    strength: Strength,
    pub mode: Mode,
    pub stamp: u32,
    pub miss: Miss,
    /// How often a result has depended on the order of look-ups or on the defs so far, and so could not be remembered.
    pub unrepeatable: u32,
}

impl Evaluator {
    #[inline(always)]
    fn begin(&mut self, source: Source, mask: u64, within: Within, strength: Strength) -> Pass {
        let (stamp, mode) = (self.scratch.stamp(), self.outermost_mode(strength));
        Pass { source, mask, within, renaming: None, strength, mode, stamp, miss: NO_MISS, unrepeatable: 0 }
    }

    fn outermost_mode(&self, strength: Strength) -> Mode {
        Mode { strength, first_shadow: self.scratch.shadows.len() as u32, shadow_mask: 0, shadow_stamp: 0 }
    }

    /// Begins to replace these variables. Of two with one name, the later counts.
    #[inline(always)]
    pub(crate) fn bind(&mut self, bindings: &[(Variable, Value)], within: Within) -> Pass {
        if let &[(variable, value)] = bindings {
            let start = self.scratch.bindings.len() as u32;
            self.scratch.bindings.push(Binding { variable, value, state: State::Fresh });
            self.statement.work += 1;
            return self.begin(
                Source::Bindings { start, end: start + 1, idle: 1 },
                variable.mask(),
                within,
                Strength::Plain,
            );
        }
        self.bind_several(bindings, within)
    }

    #[inline(never)]
    fn bind_several(&mut self, bindings: &[(Variable, Value)], within: Within) -> Pass {
        let (start, mut mask) = (self.scratch.bindings.len(), 0);
        self.statement.work += bindings.len() as u64 * (1 + bindings.len() as u64 / 32);
        for &(variable, value) in bindings {
            let is_new = mask & variable.mask() == 0;
            let earlier = if is_new {
                None
            } else {
                self.scratch.bindings[start..].iter_mut().find(|it| it.variable == variable)
            };
            match earlier {
                Some(earlier) => earlier.value = value,
                None => self.scratch.bindings.push(Binding { variable, value, state: State::Fresh }),
            }
            mask |= variable.mask();
        }
        let (start, end) = (start as u32, self.scratch.bindings.len() as u32);
        self.begin(Source::Bindings { start, end, idle: end - start }, mask, within, Strength::Plain)
    }

    /// Begins to replace the names of a def's fields with their values.
    #[inline(never)]
    pub(crate) fn bind_fields(&mut self, def: DefId) -> Pass {
        let (start, count) = (self.scratch.fields.len(), self.records.values_of_def(def).len());
        self.scratch.fields.resize(start + count, (State::Fresh, Value::UNSET));
        self.begin(
            Source::Fields { def, start: start as u32 },
            Variable::FIELDS,
            Within::Def(def),
            Strength::KeepingBits,
        )
    }

    /// Makes the rest of a substitution final.
    pub(crate) fn finalise(&mut self, pass: &mut Pass) {
        (pass.strength, pass.mode.strength, pass.stamp) =
            (Strength::Final, Strength::Final, self.scratch.stamp());
    }

    pub(crate) fn end(&mut self, pass: &Pass) {
        while self.scratch.resolutions.pop_if(|(stamp, _)| *stamp >= pass.stamp).is_some() {}
        match pass.source {
            Source::Bindings { start, .. } => self.scratch.bindings.truncate(start as usize),
            Source::Fields { start, .. } => self.scratch.fields.truncate(start as usize),
        }
    }

    /// `value` with these variables replaced.
    pub(crate) fn substitute(
        &mut self,
        value: Value,
        bindings: &[(Variable, Value)],
        within: Within,
    ) -> Outcome<Value> {
        self.descend(4)?;
        let mut pass = self.bind(bindings, within);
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
