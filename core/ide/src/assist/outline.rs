//! The structure of a file, as an outline and as folds, and the search for a declaration by name.

use super::index::{Item, NONE};
use super::program::Id;
use super::rank::Ranking;
use super::resolve::Target;
use super::{Analysis, Entry, Kind, Location};
use tdlab_syntax::scan::{Directive, Extent};

impl Analysis<'_> {
    /// The file's named statements and their fields, in order. A record's fields, and a multiclass's
    /// statements, are one level deeper than it.
    pub fn outline(&self) -> Vec<Entry> {
        let index = self.own();
        let is_listed = |item: &Item| match item.kind {
            Kind::Foreach | Kind::If | Kind::Let | Kind::Argument | Kind::Variable => false,
            Kind::Defvar => item.is_global,
            _ => item.label.start != item.extent.start,
        };
        let listed = index.items.iter().zip(0..).filter(|(item, _)| is_listed(item));
        let depth = |item: &Item| index.outwards(item.owner).filter(|(_, it)| is_listed(it)).count() as u32;
        listed.map(|(item, at)| Entry { depth: depth(item), ..self.entry(Id(self.file, at)) }).collect()
    }

    /// The statements around an offset, outermost first.
    pub fn around(&self, offset: u32) -> Vec<Entry> {
        let around = self.own().outwards(self.own().statement_at(offset).unwrap_or(NONE));
        let mut entries: Vec<_> = around.map(|(at, _)| self.entry(Id(self.file, at))).collect();
        entries.reverse();
        entries
    }

    /// The declarations and the defs of all files that best match `query`, at most a hundred.
    /// This file's come first among those that match alike.
    pub fn search(&self, query: &str) -> Vec<Entry> {
        let mut ranking = Ranking::new(query.as_bytes());
        for global in &self.globals {
            let name = self.names.bytes(self.item(global.id).name);
            ranking.offer(name, u32::from(global.id.0 != self.file), Target::Item(global.id));
        }
        self.offer_made(None, None, &mut ranking);
        self.entries(ranking)
    }

    /// The stretches that can be hidden, outer ones before those inside them: statements, long values,
    /// runs of comment lines and the branches of conditions. Each begins at the end of a line.
    pub fn folds(&self) -> Vec<Location> {
        let index = self.own();
        let mut extents: Vec<Extent> = Vec::new();
        let mut open = Vec::new();
        for &(directive, extent) in &index.directives {
            if matches!(directive, Directive::Else | Directive::Endif) {
                let end = index.slice(0, extent.start).trim_ascii_end().len() as u32;
                extents.extend(open.pop().map(|start| Extent { start, end }));
            }
            if matches!(directive, Directive::If(..) | Directive::Else) {
                open.push(extent.start);
            }
        }
        let (mut start, mut comment) = (0, None::<Extent>);
        for line in index.text.split(|&byte| byte == b'\n').chain([&[][..]]) {
            if line.trim_ascii_start().starts_with(b"//") {
                let end = start + line.trim_ascii_end().len() as u32;
                comment = Some(Extent { start: comment.map_or(start, |it| it.start), end });
            } else {
                extents.extend(comment.take());
            }
            start += line.len() as u32 + 1;
        }
        let statements = index.items.iter().filter(|item| !item.kind.is_part()).map(|item| item.extent);
        for Extent { start, end } in statements.chain(index.long_values.iter().copied()) {
            let kept = match index.slice(start, end) {
                [b'[', b'{', .., b'}', b']'] => 2,
                [.., b'}' | b']' | b')' | b';'] => 1,
                _ => 0,
            };
            extents.push(Extent { start, end: end - kept });
        }
        let mut folds: Vec<_> = extents
            .into_iter()
            .filter_map(|Extent { start, end }| {
                let first_line = memchr::memchr2(b'\n', b'\r', index.slice(start, end))?;
                Some(self.location(self.file, Extent { start: start + first_line as u32, end }))
            })
            .collect();
        tdlab_base::order::sort_by_key(&mut folds, |fold| (fold.start, !fold.end));
        folds
    }
}
