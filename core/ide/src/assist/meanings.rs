//! What each name of a file stands for, by which an editor colours it.

use super::index::Role;
use super::resolve::Target;
use super::{Analysis, Kind};

/// One of [`Analysis::meanings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meaning {
    /// The offset of the word's first byte.
    pub start: u32,
    /// The offset after its last byte.
    pub end: u32,
    /// What it names.
    pub kind: Kind,
    /// Whether it is declared here.
    pub is_declaration: bool,
}

impl Analysis<'_> {
    /// The file's keywords, operators and names, in order, less the names that mean nothing.
    pub fn meanings(&self) -> Vec<Meaning> {
        let meanings = self.own().mentions.iter().filter_map(|mention| {
            let kind = match mention.role {
                Role::Keyword => Kind::Keyword,
                Role::Operator => Kind::Operator,
                Role::DagName => Kind::Variable,
                _ => match self.resolve(self.file, mention)? {
                    Target::Item(id) => self.item(id).kind,
                    Target::Made(_) => Kind::Def,
                },
            };
            let is_declaration = matches!(mention.role, Role::Declaration);
            Some(Meaning { start: mention.extent.start, end: mention.extent.end, kind, is_declaration })
        });
        meanings.collect()
    }
}
