//! Which defs each statement made, and which statements made a def.

use super::program::Id;
use super::{Analysis, Kind};
use tdlab_backend::Cursor;
use tdlab_base::source::Span;
use tdlab_records::{Def, DefId, Records};
use tdlab_syntax::tree::Extent;

/// One of [`Analysis::record_counts`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordCount {
    /// Where the statement begins.
    pub offset: u32,
    /// How many defs it made.
    pub count: u32,
    /// The offsets at which those defs' origins lie: a loop's keyword, or each multiclass of a `defm`.
    pub origins: Vec<u32>,
}

/// For each reading of a file, the defs that its statements had a part in, with those statements' offsets.
#[derive(Default)]
pub(super) struct Made {
    by_source: Vec<Vec<(DefId, u32)>>,
    cursor: Cursor,
}

/// The places of the statements that made a def, from its `def` outwards.
fn places(def: Def<'_>) -> impl Iterator<Item = Span> {
    let records = def.records();
    let frames = records.origins.expansions(records.def_data(def.id()).origin);
    [def.span()].into_iter().chain(frames.into_iter().map(|frame| frame.span))
}

impl Made {
    pub fn catch_up(&mut self, records: &Records) {
        let changes = self.cursor.catch_up(records);
        for made in &mut self.by_source {
            made.truncate(made.partition_point(|&(def, _)| changes.keeps(def)));
        }
        for def in records.defs_from(changes.added.start).filter(|def| !def.is_class_call()) {
            for Span { source, start, .. } in places(def) {
                let source = source.0 as usize;
                self.by_source.resize_with(self.by_source.len().max(source + 1), Vec::new);
                self.by_source[source].push((def.id(), start));
            }
        }
    }
}

impl Analysis<'_> {
    /// Shows `visit` each def that a statement in a file had a part in, with that statement's offset.
    fn each_made(&self, file: u32, visit: &mut dyn FnMut(DefId, u32)) {
        let path = &*self.files[file as usize].path;
        for (source, made) in self.sources.ids().zip(&self.made.by_source) {
            for &(def, offset) in made.iter().filter(|_| self.sources.path(source) == path) {
                self.carry(file, offset).into_iter().for_each(|offset| visit(def, offset));
            }
        }
    }

    /// The defs that a statement, or those inside it, made.
    pub(super) fn made_by(&self, id: Id) -> Vec<DefId> {
        let (Extent { start, end }, mut defs) = (self.item(id).extent, Vec::new());
        self.each_made(id.0, &mut |def, offset| {
            if (start..end).contains(&offset) && defs.last() != Some(&def) {
                defs.push(def);
            }
        });
        defs
    }

    /// The `defm`s that made a def, outermost first, and last its `def`.
    pub(super) fn makers(&self, def: DefId) -> Vec<Id> {
        let statements = places(self.records.def_at(def)).filter_map(|span| self.statement_of(span));
        let mut makers: Vec<_> =
            statements.filter(|&id| matches!(self.item(id).kind, Kind::Def | Kind::Defm)).collect();
        makers.reverse();
        makers
    }

    /// How many defs each `defm` and `foreach` of the file made, if it made any. One in a multiclass
    /// counts those of all its uses, and those that begin on one line share a count. None unless the
    /// file's newest text has been evaluated to the end.
    pub fn record_counts(&self) -> Option<Vec<RecordCount>> {
        if !self.is_evaluated || self.files[self.file as usize].edit.is_some() {
            return None;
        }
        let (index, mut line_end) = (self.own(), 0);
        let (mut counts, mut count_of) = (Vec::new(), vec![usize::MAX; index.items.len()]);
        for (item, count) in index.items.iter().zip(&mut count_of) {
            if matches!(item.kind, Kind::Defm | Kind::Foreach) {
                if item.extent.start >= line_end {
                    line_end = index.line_end(item.extent.start);
                    counts.push(RecordCount { offset: item.extent.start, count: 0, origins: Vec::new() });
                }
                *count = counts.len() - 1;
            }
        }
        let mut last_defs = vec![None; counts.len()];
        self.each_made(self.file, &mut |def, offset| {
            let at = index.statement_at(offset).map_or(usize::MAX, |item| count_of[item as usize]);
            let Some(RecordCount { count, origins, .. }) = counts.get_mut(at) else { return };
            *count += u32::from(last_defs[at].replace(def) != Some(def));
            if !origins.contains(&offset) {
                origins.push(offset);
            }
        });
        counts.retain(|it| it.count > 0);
        Some(counts)
    }
}
