//! Definitions and references.

use super::index::{Mention, Role};
use super::program::Id;
use super::resolve::Target;
use super::{Analysis, Entry, Kind};
use crate::syntax::scan::Extent;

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
    /// are the `defm`s from the outermost in, and then the `def`. A field is defined where it is first declared.
    pub fn definition(&self, offset: u32) -> Vec<Entry> {
        match self.mention_at(offset).and_then(|mention| self.resolve(self.file, mention)) {
            Some(Target::Item(id)) => vec![self.entry(id)],
            Some(Target::Made(def)) => self.makers(def).into_iter().map(|id| self.entry(id)).collect(),
            None => self.include_at(offset).into_iter().map(|(_, entry)| entry).collect(),
        }
    }

    /// Every mention of what is named at an offset, each with its line: those of this file, then the
    /// others by file. Those of a `defm`, or of a `def` in a multiclass or a loop, include those of its defs.
    /// A declaration has the kind of what it declares, a `let` has [`Kind::Let`], and the rest [`Kind::Use`].
    pub fn references(&self, offset: u32) -> Vec<Entry> {
        let mut found = Vec::new();
        let Some(origin) = self.mention_at(offset) else { return found };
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
                    let kind = match mention.role {
                        Role::Declaration => self.item(Id(file, mention.item)).kind,
                        Role::Let => Kind::Let,
                        _ => Kind::Use,
                    };
                    // Bounded, since a file may be one vast line.
                    let from = mention.extent.start.saturating_sub(100);
                    let before =
                        index.slice(from, mention.extent.start).rsplit(|byte| b"\r\n".contains(byte));
                    let start = mention.extent.start - before.take(1).map(<[u8]>::len).sum::<usize>() as u32;
                    let line = index.slice(start, index.text.len() as u32).iter().take(200);
                    let line: Vec<u8> = line.copied().take_while(|byte| !b"\r\n".contains(byte)).collect();
                    let line = String::from_utf8_lossy(line.trim_ascii()).into();
                    let entry = Entry::new(kind, &self.names.text(mention.name), line);
                    found.push(Entry { location: Some(self.location(file, mention.extent)), ..entry });
                }
            }
        }
        found
    }
}
