//! Definitions and references.

use super::index::{Mention, Role};
use super::program::Id;
use super::resolve::Target;
use super::{Analysis, Entry, Kind};
use tdlab_syntax::tree::Extent;

/// The bytes of a reference's line that are shown on either side of it. A file may be one vast line.
const LINE_REACH: usize = 100;

impl Analysis<'_> {
    pub(super) fn mention_at(&self, offset: u32) -> Option<&Mention> {
        self.mention(self.file, self.own().mention_at(offset)?)
    }

    /// The path of the `include` at an offset, and the file that it finds.
    pub(super) fn include_at(&self, offset: u32) -> Option<(Extent, Entry)> {
        let &(extent, file) =
            self.files[self.file as usize].includes.iter().find(|it| it.0.touches(offset))?;
        let location = self.location(file, Extent::default());
        let entry = Entry::new(Kind::File, &location.path, String::new());
        Some((extent, Entry { location: Some(location), ..entry }))
    }

    /// Where the name or the included file at an offset is defined. For a def that `defm` made, these
    /// are the `defm`s from the outermost in, and then the `def`. A field is defined where it is
    /// first declared, and a dag name where its statement first has it.
    pub fn definition(&self, offset: u32) -> Vec<Entry> {
        if let Some(named) = self.member_at(offset) {
            return self.member_definition(named);
        }
        match self.mention_at(offset).and_then(|mention| self.resolve(self.file, mention)) {
            Some(Target::Item(id)) => vec![self.entry(id)],
            Some(Target::Made(def)) => self.makers(def).into_iter().map(|id| self.entry(id)).collect(),
            None if self.mention_at(offset).is_some() => {
                self.references(offset).into_iter().take(1).collect()
            }
            None => self.include_at(offset).into_iter().map(|(_, entry)| entry).collect(),
        }
    }

    /// Every mention of what is named at an offset, each with its line: those of this file, then the
    /// others by file. Those of a `defm`, or of a `def` in a multiclass or a loop, include those of its defs.
    /// A declaration has the kind of what it declares, a `let` has [`Kind::Let`], and the rest [`Kind::Use`].
    pub fn references(&self, offset: u32) -> Vec<Entry> {
        if let Some(named) = self.member_at(offset) {
            return self.member_references(named);
        }
        let mut found = Vec::new();
        let Some(origin) = self.mention_at(offset) else { return found };
        if let Role::DagName = origin.role {
            let same = self.dag_names(origin).filter(|other| other.name == origin.name);
            let same = same.filter(|other| !self.declares_member(other.extent.start));
            return same.map(|other| self.reference(self.file, other)).collect();
        }
        let Some(target) = self.resolve(self.file, origin) else { return found };
        let mut is_made = vec![false; self.names.len() as usize];
        if let Target::Item(id) = target
            && matches!(self.item(id).kind, Kind::Def | Kind::Defm)
        {
            let names = self.made_by(id).into_iter().map(|def| self.records.def_at(def).name_bytes());
            names.filter_map(|name| self.names.find(name)).for_each(|name| is_made[name.0 as usize] = true);
        }
        let others = (0..self.files.len() as u32).filter(|&file| file != self.file);
        for file in [self.file].into_iter().chain(others) {
            let index = self.index(file);
            for mention in &index.mentions {
                let is_made = is_made[mention.name.0 as usize];
                let is_same = |other| other == target || is_made && matches!(other, Target::Made(_));
                if (mention.name == origin.name || is_made)
                    && self.resolve(file, mention).is_some_and(is_same)
                {
                    found.push(self.reference(file, mention));
                }
            }
        }
        found
    }

    /// The dag names of the statement that holds a mention.
    pub(super) fn dag_names(&self, near: &Mention) -> impl Iterator<Item = &Mention> {
        let index = self.own();
        let statement = index.statement_at(near.extent.start).map(|at| index.items[at as usize].extent);
        let is_inside = move |it: &Mention| statement.is_some_and(|extent| extent.touches(it.extent.start));
        index.mentions.iter().filter(move |it| matches!(it.role, Role::DagName) && is_inside(it))
    }

    fn reference(&self, file: u32, mention: &Mention) -> Entry {
        let kind = match mention.role {
            Role::Declaration => self.item(Id(file, mention.item)).kind,
            Role::Let => Kind::Let,
            _ => Kind::Use,
        };
        self.with_line(kind, &self.names.text(mention.name), file, mention.extent)
    }

    pub(super) fn with_line(&self, kind: Kind, name: &str, file: u32, extent: Extent) -> Entry {
        let (index, at) = (self.index(file), extent.start);
        let is_inside = |byte: &&u8| !b"\r\n".contains(byte);
        let before = index.slice(0, at).iter().rev().take(LINE_REACH).take_while(is_inside).count();
        let after = index.tree.text()[at as usize..].iter().take(LINE_REACH).take_while(is_inside).count();
        let line = String::from_utf8_lossy(index.slice(at - before as u32, at + after as u32).trim_ascii());
        let entry = Entry::new(kind, name, line.into());
        Entry { location: Some(self.location(file, extent)), ..entry }
    }
}
