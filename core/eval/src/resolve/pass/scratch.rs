//! The stacks and tables that substitutions share.

use tdlab_records::{Resolution, Value, Variable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Fresh,
    /// Its value is being resolved, so meeting it again is a cycle.
    Busy,
    Resolved,
}

#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub(super) variable: Variable,
    pub(super) value: Value,
    pub(super) state: State,
}

/// It counts only in the substitution that has its stamp, so none need be cleared.
#[derive(Clone, Copy, Default)]
pub(super) struct FieldState {
    pub(super) stamp: u32,
    /// None while it is being resolved.
    pub(super) value: Option<Value>,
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
    /// Room for the operands of an operator while it folds.
    pub operands: Vec<Value>,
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
    pub(super) bindings: Vec<Binding>,
    /// For each field of the defs that are being finished, up to `fields_used`, what it resolved to.
    pub(super) fields: Vec<FieldState>,
    pub(super) fields_used: usize,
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
            fields: self.fields_used,
            depth: self.depth,
            stamp: self.last_stamp,
        }
    }

    /// Drops what an error or an interruption left behind inside a substitution that goes on.
    pub fn return_to(&mut self, heights: Heights) {
        self.stack.truncate(heights.stack);
        self.shadows.truncate(heights.shadows);
        self.bindings.truncate(heights.bindings);
        self.fields_used = heights.fields;
        self.depth = heights.depth;
        self.resolutions.retain(|&(stamp, _)| stamp <= heights.stamp);
    }

    #[cold]
    #[inline(never)]
    pub(super) fn grow_fields(&mut self) {
        self.fields.resize(self.fields_used, FieldState::default());
    }

    pub fn begin_statement(&mut self) {
        self.vanished = None;
        self.resolutions.clear();
        // A statement cannot use up the stamps that are left, so they never wrap around within one.
        if self.last_stamp > u32::MAX / 2 {
            (self.memos, self.fields, self.last_stamp) = (Vec::new(), Vec::new(), 0);
        }
    }

    /// Drops what an error left behind.
    pub fn unwind(&mut self) {
        self.stack.clear();
        self.shadows.clear();
        self.bindings.clear();
        self.fields_used = 0;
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
