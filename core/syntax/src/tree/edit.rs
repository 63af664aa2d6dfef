//! Makes the tree of an edited text from that of the old one, by parsing only the statements around the edit.
//!
//! At the keyword of a top-level statement the parser has no state but the open conditions. So what comes
//! before one such keyword, and after another, is as it was, provided that no condition lies between them.

use tdlab_base::limits;

use super::build::Nodes;
use super::file::{Branches, FileTokens};
use super::{
    DirectiveKind, Extent, NodeData, SyntaxError, TokenData, Tree, Trivia, TriviaKind, sorted_errors,
};
use crate::grammar::Parser;
use tdlab_base::source::Contents;

/// Texts are compared so many bytes at a time, and then byte by byte.
const CHUNK: usize = 256;

/// The one stretch in which two texts differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    /// Where it begins in both.
    pub start: u32,
    /// Where it ends in the old text.
    pub old_end: u32,
    /// Where it ends in the new text.
    pub new_end: u32,
}

impl Edit {
    /// The shortest edit of one stretch that makes `new` from `old`.
    pub fn between(old: &[u8], new: &[u8]) -> Self {
        let chunks = old.chunks_exact(CHUNK).zip(new.chunks_exact(CHUNK));
        let mut start = CHUNK * chunks.take_while(|(old, new)| old == new).count();
        start += old[start..].iter().zip(&new[start..]).take_while(|(old, new)| old == new).count();

        let chunks = old[start..].rchunks_exact(CHUNK).zip(new[start..].rchunks_exact(CHUNK));
        let mut ending = CHUNK * chunks.take_while(|(old, new)| old == new).count();
        let bytes =
            old[start..old.len() - ending].iter().rev().zip(new[start..new.len() - ending].iter().rev());
        ending += bytes.take_while(|(old, new)| old == new).count();
        Self {
            start: start as u32,
            old_end: (old.len() - ending) as u32,
            new_end: (new.len() - ending) as u32,
        }
    }

    /// Where an offset of the old text is in the new, unless it has been edited away.
    pub fn carry(self, offset: u32) -> Option<u32> {
        if offset < self.start {
            Some(offset)
        } else {
            Some(offset.checked_sub(self.old_end)? + self.new_end)
        }
    }
}

/// How much of each of a tree's arrays comes before one of its statements.
#[derive(Clone, Copy, Default)]
struct Cut {
    offset: u32,
    statements: usize,
    tokens: u32,
    inner: u32,
    trivia: usize,
    errors: usize,
}

fn has_condition(trivia: &[Trivia]) -> bool {
    use DirectiveKind::{Else, Endif, Ifdef, Ifndef};
    trivia.iter().any(|it| matches!(it.kind, TriviaKind::Directive(Ifdef | Ifndef | Else | Endif)))
}

impl Tree {
    /// What [`parse_every_branch`](Self::parse_every_branch) gives for a text that is much like this tree's.
    pub fn edited(&self, text: Contents) -> Self {
        self.reparse(&text, Edit::between(&self.text, &text), None)
            .unwrap_or_else(|| Self::parse_every_branch(text))
    }

    /// The tree as it will be once a [word](Self::word_at) has become a name, whatever it is so far.
    pub fn with_name_at(&self, word: Extent) -> Self {
        let edit = Edit { start: word.start, old_end: word.end, new_end: word.end };
        let reparsed = self.reparse(&self.text, edit, Some(word));
        reparsed.unwrap_or_else(|| Self::read(self.text.clone(), Branches::All, Some(word)))
    }

    /// None if the whole text must be parsed.
    fn reparse(&self, text: &Contents, edit: Edit, typed: Option<Extent>) -> Option<Self> {
        if !self.is_reusable || self.errors.len() >= limits::ERRORS {
            return None;
        }
        let (first, mut diagnostics, mut resumed) = (self.cut_before(edit.start), Vec::new(), None);
        let tokens = FileTokens::new(text, first.offset, Branches::All, typed, &mut diagnostics);
        let arena = bumpalo::Bump::new();
        let mut parser = Parser::new(tokens, self.nodes_before(first), &arena);
        parser.statements_until(&mut |next| {
            resumed = next
                .start
                .checked_sub(edit.new_end)
                .filter(|&past| past > 0)
                .and_then(|past| self.cut_at(edit.old_end + past));
            resumed.is_some()
        });
        let (trivia, nodes) = (parser.tokens.trivia, parser.builder);
        let replaced = &self.trivia[first.trivia..resumed.map_or(self.trivia.len(), |cut| cut.trivia)];
        if has_condition(replaced) || has_condition(&trivia) {
            return None;
        }
        let mut tree = Self {
            text: text.clone(),
            tokens: nodes.tokens,
            trivia: [&self.trivia[..first.trivia], &trivia].concat(),
            inner: nodes.placed,
            statements: nodes.loose,
            errors: [&self.errors[..first.errors], &sorted_errors(diagnostics)].concat(),
            is_reusable: typed.is_none(),
        };
        if let Some(cut) = resumed {
            tree.append(self, cut, edit);
        }
        (tree.errors.len() < limits::ERRORS).then_some(tree)
    }

    fn keyword_of(&self, statement: &NodeData) -> Extent {
        self.tokens[statement.first_token as usize].extent
    }

    /// The last statement whose keyword ends before an offset, and starts a line: the lexer may have looked
    /// from any earlier place to the end of that place's line.
    fn cut_before(&self, offset: u32) -> Cut {
        let count = self.statements.partition_point(|statement| self.keyword_of(statement).end < offset);
        let starts = self.statements[..count].iter().rev().map(|statement| self.keyword_of(statement).start);
        starts
            .filter(|&start| start > 0 && self.starts_line(start))
            .find_map(|start| self.cut_at(start))
            .unwrap_or_default()
    }

    /// The statement that begins at an offset, if one does.
    fn cut_at(&self, offset: u32) -> Option<Cut> {
        let index = self.statements.binary_search_by_key(&offset, |it| self.keyword_of(it).start).ok()?;
        let statement = Some(self.statements[index]).filter(|statement| statement.kind.is_statement())?;
        Some(Cut {
            offset,
            statements: index,
            tokens: statement.first_token,
            inner: self.statements[..index].last().map_or(0, |before| before.end_child),
            trivia: self.trivia.partition_point(|trivia| trivia.extent.start < offset),
            // An error at the keyword is about the statement before it.
            errors: self.errors.partition_point(|error| error.extent.start <= offset),
        })
    }

    fn nodes_before(&self, cut: Cut) -> Nodes {
        /// Copies the first items, with room for all of them and some more.
        fn head<T: Copy>(all: &[T], count: usize) -> Vec<T> {
            let mut head = Vec::with_capacity(all.len() + all.len() / 16);
            head.extend_from_slice(&all[..count]);
            head
        }
        Nodes {
            tokens: head(&self.tokens, cut.tokens as usize),
            placed: head(&self.inner, cut.inner as usize),
            loose: head(&self.statements, cut.statements),
        }
    }

    /// Adds all of the old tree from a cut on, which lies after the edit.
    fn append(&mut self, old: &Self, cut: Cut, edit: Edit) {
        let moved = |Extent { start, end }| Extent {
            start: start - edit.old_end + edit.new_end,
            end: end - edit.old_end + edit.new_end,
        };
        let (tokens, inner) = (self.tokens.len() as u32, self.inner.len() as u32);
        let renumbered = |node: &NodeData| NodeData {
            kind: node.kind,
            first_token: node.first_token - cut.tokens + tokens,
            end_token: node.end_token - cut.tokens + tokens,
            first_child: node.first_child - cut.inner + inner,
            end_child: node.end_child - cut.inner + inner,
        };
        self.inner.extend(old.inner[cut.inner as usize..].iter().map(renumbered));
        self.statements.extend(old.statements[cut.statements..].iter().map(renumbered));
        self.tokens.extend(
            old.tokens[cut.tokens as usize..].iter().map(|it| TokenData { extent: moved(it.extent), ..*it }),
        );
        self.trivia
            .extend(old.trivia[cut.trivia..].iter().map(|it| Trivia { extent: moved(it.extent), ..*it }));
        self.errors.extend(
            old.errors[cut.errors..].iter().map(|it| SyntaxError { extent: moved(it.extent), ..it.clone() }),
        );
    }
}
