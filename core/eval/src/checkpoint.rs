//! Going back to the state before an earlier statement, after an edit.
//!
//! A checkpoint is the lengths of the arenas and a position in a log of everything else that changed.

use crate::repeats::RepeatsMark;
use crate::resolve::calls::CallsMark;
use crate::{Counters, Evaluator};
use tdlab_base::names::Symbol;
use tdlab_base::source::{File, Files, SourceId, Span};
use tdlab_records::{Body, ClassId, Mark, Value};
use tdlab_syntax::ReaderMark;

/// The operations between two checkpoints that are kept inside an included file: some tens of microseconds.
const INTERVAL: u64 = 4_000;

/// A change that cutting an arena does not take back.
pub(crate) enum Change {
    Global(Symbol),
    Alias(Symbol),
    Multiclass(Symbol),
    /// A class was defined. If it had been declared before, this is its place and body then.
    Class(ClassId, Option<Box<(Span, Body)>>),
    /// A top-level block ended, with these variables, which began at this position.
    LocalsDropped(u32, Box<[(Symbol, Option<Value>)]>),
}

struct Checkpoint {
    records: Mark,
    reader: ReaderMark,
    counters: Counters,
    changes: u32,
    diagnostics: u32,
    locals: u32,
    lost: u32,
    skips: u32,
    calls: CallsMark,
    repeats: RepeatsMark,
}

#[derive(Default)]
pub(crate) struct History {
    checkpoints: Vec<Checkpoint>,
    pub changes: Vec<Change>,
}

impl History {
    /// The bytes that it is reckoned to take.
    pub fn memory(&self) -> usize {
        // Fixed, and not the types' sizes, so that every platform meets the limit at the same statement.
        const CHECKPOINT_BYTES: usize = 240;
        const CHANGE_BYTES: usize = 40;
        self.checkpoints.len() * CHECKPOINT_BYTES + self.changes.len() * CHANGE_BYTES
    }
}

impl Evaluator {
    /// Saves the checkpoint of the next statement. That of the last is dropped if it lies inside an included
    /// file and soon after another, so the many small statements of a header share theirs.
    #[inline]
    pub(crate) fn advance_checkpoint(&mut self) {
        let source = self.reader.position().source;
        if let [.., before, last] = &self.history.checkpoints[..]
            && source != SourceId::default()
            && [before, last].iter().all(|point| point.reader.source() == source)
            && last.counters.work - before.counters.work < INTERVAL
        {
            self.history.checkpoints.truncate(self.history.checkpoints.len() - 1);
        }
        self.save_checkpoint();
    }

    #[inline(never)]
    pub(crate) fn save_checkpoint(&mut self) {
        self.history.checkpoints.push(Checkpoint {
            records: self.records.mark(),
            reader: self.reader.mark(),
            counters: self.counters.clone(),
            changes: self.history.changes.len() as u32,
            diagnostics: self.diagnostics.len() as u32,
            locals: self.locals.len(),
            lost: self.lost.len(),
            skips: self.skips.len(),
            calls: self.calls.mark(),
            repeats: self.repeats.mark(),
        });
    }

    /// Takes back the statements that are being read.
    #[inline(never)]
    pub(crate) fn retry_statement(&mut self) {
        self.roll_back(self.history.checkpoints.len().saturating_sub(1));
    }

    /// Reads a file again, and takes back every statement that looked at what has changed in it.
    pub fn refresh(&mut self, files: &dyn Files, path: &str) {
        let Some(id) = self.sources.known(path).filter(|_| tdlab_base::library::find(path).is_none()) else {
            return;
        };
        let newer = File::read(files, path);
        let change = newer.as_ref().map_or(Some(0), |newer| self.sources.file(id).first_change(newer));
        let Some(offset) = change else { return };
        let kept = {
            let is_untouched = self.reader.untouched_by(&self.sources, id, offset);
            let is_now_untouched = is_untouched(&self.reader.mark());
            (!is_now_untouched)
                .then(|| self.history.checkpoints.partition_point(|point| is_untouched(&point.reader)))
        };
        if let Some(kept) = kept {
            self.roll_back(kept.saturating_sub(1));
        }
        match newer {
            Some(newer) => _ = self.sources.store(newer),
            None => self.sources.forget(path),
        }
    }

    /// Returns to the checkpoint at `index`, which the next step saves anew.
    fn roll_back(&mut self, index: usize) {
        let Some(point) = self.history.checkpoints.drain(index..).next() else { return };
        while self.history.changes.len() > point.changes as usize
            && let Some(change) = self.history.changes.pop()
        {
            self.undo(change);
        }
        self.records.truncate(point.records);
        self.reader.restore(&point.reader, &mut self.sources);
        self.counters = point.counters;
        self.diagnostics.truncate(point.diagnostics as usize);
        self.locals.truncate(point.locals);
        self.lost.truncate(point.lost);
        self.skips.truncate(point.skips);
        self.calls.truncate(point.calls);
        self.repeats.truncate(point.repeats);
        (self.running, self.is_done) = (None, false);
    }

    fn undo(&mut self, change: Change) {
        match change {
            Change::Global(name) => _ = self.globals.remove(&name),
            Change::Alias(name) => _ = self.aliases.remove(&name),
            Change::Multiclass(name) => _ = self.multiclasses.remove(&name),
            Change::Class(class, declaration) => {
                self.plans.forget();
                if declaration.is_some() {
                    self.note_ancestry_change(class);
                }
                self.records.undefine_class(class, declaration.map(|declaration| *declaration));
            }
            Change::LocalsDropped(start, locals) => {
                self.locals.truncate(start);
                locals.iter().for_each(|&(name, value)| self.locals.push(name, value));
            }
        }
    }

    /// The defs that derive from a forward-declared class gain or lose ancestors with it. Tells whether there are any.
    pub(crate) fn note_ancestry_change(&mut self, class: ClassId) -> bool {
        self.records.first_def_of(class).map(|first| self.records.outdate_from(first)).is_some()
    }

    /// How many leading defs were made before the text at `span` was read.
    pub fn defs_before(&self, span: Span) -> usize {
        let Some(file) = self.sources.known(self.sources.path(span.source)) else { return 0 };
        let is_untouched = self.reader.untouched_by(&self.sources, file, span.start);
        let checkpoints = &self.history.checkpoints;
        let earlier = &checkpoints[..checkpoints.partition_point(|point| is_untouched(&point.reader))];
        earlier.last().map_or(0, |point| point.records.defs())
    }
}
