//! Picks the defs that the last edit is most likely about, while the rest are still being evaluated.

use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::source::{Contents, Sources, Span};
use tdlab_records::Def;

use crate::Input;
use crate::fixes::Search;

/// So many defs after the edit are taken whatever they are made from.
const FOLLOWING: usize = 100;
/// The most that are taken in all, since each is checked again with the whole.
const MOST_DEFS: usize = 400;

/// The state of the search for one edit.
pub(crate) struct Lookout {
    path: String,
    /// The file's text before the edit.
    before: Contents,
    /// The index of the first def that has not been looked at.
    next: usize,
    taken: usize,
    /// Of the defs that have been taken.
    pub findings: Vec<Diagnostic>,
}

impl Lookout {
    /// `kept` is the number of defs that the edit has left.
    pub fn new(path: &str, before: Contents, kept: usize) -> Self {
        Self { path: path.into(), before, next: kept, taken: 0, findings: Vec::new() }
    }

    /// The first byte that the edit changed, if evaluation has come to its file.
    fn edit(&self, sources: &Sources) -> Option<Span> {
        let source = sources.ids().find(|&source| sources.path(source) == self.path)?;
        let same = sources.text(source).iter().zip(&*self.before).take_while(|(new, old)| new == old).count();
        Some(Span { source, start: same as u32, end: same as u32 })
    }

    /// Of the defs that have come since the last call, the first after the edit and those made from its text.
    pub fn take<'a>(&mut self, input: Input<'a>) -> Vec<Def<'a>> {
        let start = std::mem::replace(&mut self.next, input.records.next_def_index());
        let Some(edit) = self.edit(input.sources) else { return Vec::new() };
        let (mut search, mut defs) = (Search::new(input, &[edit]), Vec::new());
        for def in input.records.defs_from(start) {
            if self.taken == MOST_DEFS {
                break;
            }
            if self.taken < FOLLOWING || !search.of_def(def).is_empty() {
                self.taken += 1;
                defs.push(def);
            }
        }
        defs
    }
}
