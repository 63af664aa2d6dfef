//! Work on the defs that an edit brought, in slices between which an editor can take the next key.

use tdlab_records::{Changes, Class, Def, Records, Revision};

use crate::Input;

/// In the evaluator's operations: passing over a def of another class, and reading one.
const PASSING: u64 = 2;
const READING: u64 = 100;
/// The lists of parents of which a pass remembers whether their defs are wanted.
const RECENT_LISTS: usize = 128;

/// The slice's budget is spent. Pass it on with `?`, and the same call will be made again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paused(());

/// The outcome of work that may pause.
pub type Sliced = Result<(), Paused>;

/// One slice of work.
pub struct Work<'a> {
    /// What there is to read.
    pub input: Input<'a>,
    budget: u64,
}

impl<'a> Work<'a> {
    /// A slice of about `budget` operations, and of at least one def.
    pub fn new(input: Input<'a>, budget: u64) -> Self {
        Self { input, budget: budget.max(1) }
    }

    /// Gives the rest of the slice to a piece of work that cannot pause, or pauses before it if none is left.
    pub fn take_rest(&mut self) -> Sliced {
        if std::mem::take(&mut self.budget) == 0 { Err(Paused(())) } else { Ok(()) }
    }
}

/// How far a backend has read the defs. [`PerDef`](crate::PerDef) is built on it, and serves most needs.
#[derive(Debug, Default)]
pub struct Cursor {
    seen: Revision,
}

impl Cursor {
    /// The defs that were seen and are gone, and those not yet seen. It steps back over the former.
    pub fn rewind(&mut self, records: &Records) -> Changes {
        let changes = records.changes_since(self.seen);
        self.seen = records.revision_before(changes.added.start);
        changes
    }

    /// The index of the first def that has not been seen, or that has changed since.
    pub fn unseen_from(&self, records: &Records) -> usize {
        records.changes_since(self.seen).added.start
    }

    pub(crate) fn step_back_to(&mut self, records: &Records, index: usize) {
        self.seen = records.revision_before(index);
    }

    /// Takes every def as seen, and gives what changed. It is for work that is not sliced.
    pub fn catch_up(&mut self, records: &Records) -> Changes {
        records.changes_since(std::mem::replace(&mut self.seen, records.revision()))
    }

    /// Shows `visit` each def that has not been seen, in order of creation; with classes, only the defs of any.
    pub fn advance<'a>(
        &mut self,
        work: &mut Work<'a>,
        classes: Option<&[Class<'_>]>,
        visit: &mut dyn FnMut(Def<'a>),
    ) -> Sliced {
        let records = work.input.records;
        let mut recent = [None; RECENT_LISTS];
        for def in records.defs_from(self.rewind(records).added.start) {
            if work.budget == 0 {
                self.step_back_to(records, def.id().index());
                return Err(Paused(()));
            }
            let parents = records.def_data(def.id()).parents;
            let is_wanted = match &mut recent[parents.index() % RECENT_LISTS] {
                Some((known, is_wanted)) if *known == parents => *is_wanted,
                other => {
                    let is_wanted = classes.is_none_or(|all| all.iter().any(|&it| def.derives_from(it)));
                    *other = Some((parents, is_wanted));
                    is_wanted
                }
            };
            work.budget = work.budget.saturating_sub(if is_wanted { READING } else { PASSING });
            if is_wanted {
                visit(def);
            }
        }
        self.seen = records.revision();
        Ok(())
    }
}
