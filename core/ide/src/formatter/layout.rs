//! Writes a file's words again, with the space that belongs before each.

use tdlab_base::intern::Map;
use tdlab_syntax::tree::{DirectiveKind, Extent, PieceKind, Tree, TriviaKind};

use super::indentation::{Margin, Stance, stances};
use super::words::{Word, advance, ends_exempt, is_line_end};
use super::{spacing, tables};

const MOST_BLANK_LINES: usize = 2;

struct Layout<'a> {
    words: &'a [Word],
    stances: Vec<Option<Stance>>,
    aligned: Vec<bool>,
    /// For each word, the first token from there on.
    next_tokens: Vec<Option<usize>>,
    /// The new column of the statement's latest word in each old column. A line that began below a word
    /// stays below it.
    anchors: Map<u32, u32>,
    /// Where the present line begins.
    line: Margin,
    /// Where the last word began, and the column after it.
    last_column: u32,
    column: u32,
}

/// Each line end in some space, as it is written.
fn line_ends(space: &[u8]) -> impl Iterator<Item = &'static [u8]> {
    (0..space.len()).filter_map(|at| match (&space[..at], &space[at..]) {
        (_, [b'\r', b'\n', ..]) => Some(&b"\r\n"[..]),
        (_, [b'\r', ..]) => Some(b"\r"),
        ([.., b'\r'], _) => None,
        (_, [b'\n', ..]) => Some(b"\n"),
        _ => None,
    })
}

pub(super) fn lay_out(tree: &Tree, words: &[Word]) -> Vec<u8> {
    let mut layout = Layout::new(tree, words);
    let (mut text, mut end) = (Vec::with_capacity(tree.text().len()), 0);
    for (at, word) in words.iter().enumerate() {
        let space = tree.slice(Extent { start: end, end: word.extent.start });
        let written = text.len();
        if word.is_exempt {
            text.extend(space);
        } else if word.starts_line {
            line_ends(space)
                .take(if at == 0 { 0 } else { MOST_BLANK_LINES + 1 })
                .for_each(|it| text.extend(it));
            text.resize(text.len() + layout.indent(at) as usize, b' ');
        } else {
            text.resize(written + layout.gap(at) as usize, b' ');
        }
        layout.place(at, advance(layout.column, &text[written..]), tree.slice(word.extent));
        text.extend(tree.slice(word.extent));
        end = word.extent.end;
    }
    let rest = &tree.text()[end as usize..];
    if ends_exempt(tree) {
        text.extend(rest);
    } else if !words.is_empty() && !text.last().is_some_and(is_line_end) {
        text.extend(line_ends(rest).chain(line_ends(tree.text())).next().unwrap_or(b"\n"));
    }
    text
}

/// A column that moves as far as a margin did.
fn moved(column: u32, by: Margin) -> u32 {
    (column + by.new).saturating_sub(by.old)
}

impl<'a> Layout<'a> {
    fn new(tree: &Tree, words: &'a [Word]) -> Self {
        let stances = stances(tree, words);
        let (mut next_tokens, mut next) = (vec![None; words.len()], None);
        for at in (0..words.len()).rev() {
            next = stances[at].map(|_| at).or(next);
            next_tokens[at] = next;
        }
        let aligned = tables::aligned(words);
        let (anchors, line) = (Map::default(), Margin::default());
        Self { words, stances, aligned, next_tokens, anchors, line, last_column: 0, column: 0 }
    }

    fn place(&mut self, at: usize, column: u32, text: &[u8]) {
        let word = &self.words[at];
        if word.starts_line {
            self.line = Margin { old: word.column, new: column };
            if matches!(self.stances[at], Some(Stance::Starts(_) | Stance::Closes { .. })) {
                self.anchors = Map::default();
            }
        }
        self.anchors.insert(word.column, column);
        (self.last_column, self.column) = (column, advance(column, text));
    }

    fn gap(&self, at: usize) -> u32 {
        let word = &self.words[at];
        let ends_line = self.words.get(at + 1).is_none_or(|next| next.starts_line);
        match (word.is_comment() && ends_line, self.aligned[at]) {
            (true, true) => moved(word.column, self.line).saturating_sub(self.column).max(1),
            (true, false) => word.gap.max(1),
            (false, true) => word.gap,
            (false, false) => spacing::wanted(&self.words[at - 1], word),
        }
    }

    fn indent(&self, at: usize) -> u32 {
        match self.stances[at] {
            Some(Stance::Starts(column) | Stance::Closes { outer: column, .. }) => column,
            Some(Stance::Continues { margin, hang }) => {
                self.continuation(self.words[at].column, margin, hang)
            }
            None => self.trivia_indent(at),
        }
    }

    /// How far a statement's further lines are indented is the author's choice. They move with it.
    fn continuation(&self, column: u32, margin: Margin, hang: u32) -> u32 {
        if column <= margin.old {
            return margin.new + hang;
        }
        let by = if column > self.line.old { self.line } else { margin };
        self.anchors.get(&column).copied().unwrap_or(moved(column, by)).max(margin.new + 1)
    }

    /// A comment or an `include` stands like the token that follows it.
    fn trivia_indent(&self, at: usize) -> u32 {
        let word = &self.words[at];
        let is_include = word.kind == PieceKind::Trivia(TriviaKind::Directive(DirectiveKind::Include));
        // The further lines of a comment stay, and so must its first.
        if word.has_line_end || !word.is_comment() && !is_include {
            return word.column;
        }
        let next = self.next_tokens[at];
        let is_above_next = next.is_some_and(|next| self.words[next].column == word.column);
        let last = at.checked_sub(1).map(|last| &self.words[last]);
        if last.is_some_and(|last| last.is_comment() && last.column == word.column) && word.is_comment() {
            return self.last_column;
        }
        match next.and_then(|next| self.stances[next]) {
            Some(Stance::Starts(column) | Stance::Closes { outer: column, .. }) if is_above_next => column,
            Some(Stance::Continues { margin, hang }) if is_above_next => {
                self.continuation(word.column, margin, hang)
            }
            // A banner, or code that is commented out.
            _ if word.column == 0 => 0,
            Some(Stance::Starts(column) | Stance::Closes { inner: column, .. }) => column,
            Some(Stance::Continues { margin, .. }) => self.continuation(word.column, margin, 0),
            None => 0,
        }
    }
}
