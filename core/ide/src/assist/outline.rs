//! The structure of a file, as an outline and as folds, and the search for a declaration by name.

use std::cmp::Reverse;

use super::comment::is_just_above;
use super::index::{Index, Item, NONE};
use super::program::Id;
use super::rank::Ranking;
use super::resolve::Target;
use super::{Analysis, Entry, Kind, Location};
use tdlab_base::order::sort_by_key;
use tdlab_syntax::tree::{DirectiveKind, Extent, TokenKind, Tree, TriviaKind};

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

    /// The whole statement or field whose name begins at an offset.
    pub fn declaration_at(&self, offset: u32) -> Option<Location> {
        let index = self.own();
        let last = index.items.partition_point(|item| item.extent.start <= offset).checked_sub(1)?;
        let (_, item) = index.outwards(last as u32).find(|(_, item)| item.label.start == offset)?;
        Some(self.location(self.file, item.extent))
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
        self.offer_made(&[], None, &mut ranking);
        self.entries(ranking)
    }

    /// The stretches that can be hidden, outer ones before those inside them: statements, long values,
    /// runs of comment lines and the branches of conditions. Each begins at the end of a line.
    pub fn folds(&self) -> Vec<Location> {
        let index = self.own();
        let statements = index.items.iter().filter(|item| !item.kind.is_part()).map(|item| item.extent);
        let bracketed = statements.chain(index.long_values.iter().copied());
        let whole = branches(index).into_iter().chain(comment_runs(&index.tree));
        let mut extents: Vec<_> = whole.filter_map(|extent| after_first_line(index, extent)).collect();
        extents.extend(bracketed.filter_map(|extent| {
            let hidden = after_first_line(index, extent)?;
            Some(Extent { end: hidden.end - closing_length(&index.tree, hidden.end), ..hidden })
        }));
        sort_by_key(&mut extents, |fold| (fold.start, Reverse(fold.end)));
        extents.into_iter().map(|extent| self.location(self.file, extent)).collect()
    }
}

/// What is left of an extent from the end of its first line, if it has several.
fn after_first_line(index: &Index, extent: Extent) -> Option<Extent> {
    let first_line = memchr::memchr2(b'\n', b'\r', index.tree.slice(extent))?;
    Some(Extent { start: extent.start + first_line as u32, ..extent })
}

/// The length of the closing mark that ends at an offset, which a fold leaves in sight.
fn closing_length(tree: &Tree, end: u32) -> u32 {
    match tree.token_before(end).map(|token| token.kind()) {
        Some(TokenKind::Code) => 2,
        Some(TokenKind::Mark(b'}' | b']' | b')' | b';')) => 1,
        _ => 0,
    }
}

/// Each branch of a condition, from the directive that opens it.
fn branches(index: &Index) -> Vec<Extent> {
    let (mut branches, mut open) = (Vec::new(), Vec::new());
    for (directive, _) in &index.directives {
        if matches!(directive.kind, DirectiveKind::Else | DirectiveKind::Endif) {
            let end = index.tree.end_before(directive.word.start);
            branches.extend(open.pop().map(|start| Extent { start, end }));
        }
        if matches!(directive.kind, DirectiveKind::Ifdef | DirectiveKind::Ifndef | DirectiveKind::Else) {
            open.push(directive.word.start);
        }
    }
    branches
}

/// Each run of lines that hold only a `//` comment.
fn comment_runs(tree: &Tree) -> impl Iterator<Item = Extent> {
    let runs = tree.trivia().chunk_by(|upper, lower| {
        upper.kind == TriviaKind::LineComment
            && lower.kind == TriviaKind::LineComment
            && is_just_above(tree, upper, lower.extent.start)
    });
    runs.filter_map(|run| match run {
        [first, .., last] => Some(first.extent.to(last.extent)),
        _ => None,
    })
}
