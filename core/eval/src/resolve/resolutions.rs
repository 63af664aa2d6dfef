//! Notes in a record's history what became of the operators that give it defs: its template
//! arguments, and the values whose fields it reads.
//!
//! LLVM never resolves an argument that no field reads, so looking ahead at one must leave no trace:
//! it makes no def, and its errors are dropped.

use crate::resolve::pass::{Heights, Pass};
use crate::{Evaluator, Outcome, Stop};
use tdlab_records::{DefId, DefKind, Kind, Origin, Resolution, Step, Value};

/// The notes of a substitution that are searched for a repeat. A class reads few such defs, many times each.
const RECENT: usize = 8;
/// The arguments that are followed in one record at once.
const MOST_REFERENCES: usize = 64;

impl Evaluator {
    /// Begins to follow a value if it is an operator that gives a def, or a field of one.
    #[inline(always)]
    pub(crate) fn add_reference(&self, references: &mut Vec<Value>, value: Value) {
        if value.is_pending() && self.records.pending_node(value).kind != Kind::Variable {
            self.add_pending_reference(references, value);
        }
    }

    #[inline(never)]
    fn add_pending_reference(&self, references: &mut Vec<Value>, mut value: Value) {
        while value.is_pending()
            && let Some(&[base]) = self.records.parts_of_kind(value, Kind::FieldOf)
        {
            value = base;
        }
        if self.records.is_reference(value)
            && references.len() < MOST_REFERENCES
            && !references.contains(&value)
        {
            references.push(value);
        }
    }

    /// Takes a record's references through a substitution that is otherwise done.
    /// An anonymous def follows none: targets have patterns by the hundred thousand, and each names its instruction so.
    #[inline(always)]
    pub(crate) fn follow_references(
        &mut self,
        kind: Option<DefKind>,
        references: &mut Vec<Value>,
        pass: &mut Pass,
    ) -> Outcome<()> {
        if kind == Some(DefKind::Anonymous) {
            references.clear();
        }
        if references.is_empty() { Ok(()) } else { self.follow_each(references, pass) }
    }

    #[inline(never)]
    fn follow_each(&mut self, references: &mut Vec<Value>, pass: &mut Pass) -> Outcome<()> {
        let count = references.len();
        for _ in 0..count {
            let from = references.remove(0);
            let Some(to) = self.look_ahead(from, pass)? else { continue };
            if to != from {
                self.keep_resolution((pass.stamp, Resolution { from, to }));
            }
            self.add_reference(references, to);
        }
        Ok(())
    }

    /// What a value resolves to, unless that is an error or needs a new class call.
    #[inline(never)]
    fn look_ahead(&mut self, value: Value, pass: &mut Pass) -> Outcome<Option<Value>> {
        let (heights, mode) = (self.scratch.heights(), pass.mode);
        self.scratch.is_looking_ahead = true;
        let outcome = self.resolve(value, pass);
        self.scratch.is_looking_ahead = false;
        if outcome.is_err() {
            self.give_up(heights)?;
            pass.mode = mode;
        }
        Ok(outcome.ok())
    }

    /// Drops what an attempt left behind, with any error, unless that ends all evaluation.
    #[inline(never)]
    pub(super) fn give_up(&mut self, heights: Heights) -> Outcome<()> {
        if self.is_done || self.fault.as_ref().is_some_and(|fault| fault.is_fatal) {
            return Err(Stop);
        }
        self.scratch.return_to(heights);
        self.fault = None;
        Ok(())
    }

    /// Notes that `pass` has changed a value, if that is an operator that gives a def.
    #[inline(always)]
    pub(super) fn note_resolution(&mut self, from: Value, to: Value, pass: &Pass) {
        if !pass.is_turn && self.records.is_reference(from) {
            self.keep_resolution((pass.stamp, Resolution { from, to }));
        }
    }

    #[inline(never)]
    pub(super) fn keep_resolution(&mut self, note: (u32, Resolution)) {
        if !self.scratch.resolutions.iter().rev().take(RECENT).any(|&known| known == note) {
            self.scratch.resolutions.push(note);
        }
    }

    /// Ends a substitution that was made in a whole record, and gives the record's history with its notes.
    #[inline]
    pub(crate) fn end_in_record(&mut self, pass: &Pass, mut origin: Origin) -> Origin {
        while let Some((_, resolution)) = self.scratch.resolutions.pop_if(|(stamp, _)| *stamp == pass.stamp) {
            let id = self.records.origins.add_resolution(resolution);
            origin = self.records.origins.extend(origin, Step::Resolve(id));
        }
        self.end(pass);
        origin
    }

    /// The same for a def that is stored already.
    pub(crate) fn end_in_def(&mut self, pass: &Pass, def: DefId) {
        self.records.def_data_mut(def).origin = self.end_in_record(pass, self.records.def_data(def).origin);
    }
}
