//! Which defs have gone and come since some earlier time, for whoever keeps something about them.

use std::ops::Range;

use crate::{DefId, Records};

/// The defs as they were at some time. The default is the time before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    cuts: u64,
    defs: usize,
}

/// What happened between two [`Revision`]s, in [`DefId::index`]es. An edit takes back the newest defs
/// and makes them again, so both ranges start at the same index, and the defs before it are as they were.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changes {
    /// The defs that are gone. Their ids may now stand for others.
    pub removed: Range<usize>,
    /// The defs that are new.
    pub added: Range<usize>,
}

impl Changes {
    /// Whether a def of the earlier revision is still the same def.
    pub fn keeps(&self, def: DefId) -> bool {
        def.index() < self.removed.start
    }
}

/// The times at which defs were taken back.
#[derive(Default)]
pub(crate) struct Cuts {
    count: u64,
    /// Each cut's number with the defs that it kept, unless a later one kept as few. Both rise.
    deepest: Vec<(u64, usize)>,
}

impl Records {
    /// The present revision.
    pub fn revision(&self) -> Revision {
        self.revision_before(self.next_def_index())
    }

    /// The revision of one who has seen only the present defs before this index.
    pub fn revision_before(&self, index: usize) -> Revision {
        Revision { cuts: self.cuts.count, defs: index }
    }

    /// The defs that have gone and come since a revision of these records.
    pub fn changes_since(&self, revision: Revision) -> Changes {
        let deepest = &self.cuts.deepest;
        let first_since = deepest.get(deepest.partition_point(|&(number, _)| number <= revision.cuts));
        let kept = first_since.map_or(revision.defs, |&(_, kept)| kept.min(revision.defs));
        Changes { removed: kept..revision.defs, added: kept..self.next_def_index() }
    }

    /// Notes that the defs from this index on are about to go, or have changed.
    pub fn outdate_from(&mut self, index: usize) {
        if index < self.next_def_index() {
            let Cuts { count, deepest } = &mut self.cuts;
            *count += 1;
            deepest.truncate(deepest.partition_point(|&(_, kept)| kept < index));
            deepest.push((*count, index));
        }
    }
}
