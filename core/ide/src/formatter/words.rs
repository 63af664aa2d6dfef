//! A file as the formatter sees it: tokens, comments and directives, each with its column.

use tdlab_syntax::tree::{Extent, NodeKind, PieceKind, TokenKind, Tree, TriviaKind};

const TAB_STOP: u32 = 8;

/// Anything but space.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub kind: PieceKind,
    pub extent: Extent,
    /// The innermost node that has this token.
    pub holder: Option<NodeKind>,
    pub starts_line: bool,
    pub has_line_end: bool,
    pub column: u32,
    pub end_column: u32,
    /// The columns between it and what precedes it on its line.
    pub gap: u32,
    /// Whether the space before it is to stay as it is.
    pub is_exempt: bool,
}

impl Word {
    pub fn mark(&self) -> Option<u8> {
        let PieceKind::Token(TokenKind::Mark(mark)) = self.kind else { return None };
        Some(mark)
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.kind, PieceKind::Trivia(TriviaKind::LineComment | TriviaKind::BlockComment))
    }
}

pub(super) fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The column after some text that begins at `column`.
pub(super) fn advance(column: u32, text: &[u8]) -> u32 {
    String::from_utf8_lossy(text).chars().fold(column, |column, character| match character {
        '\n' | '\r' => 0,
        '\t' => (column / TAB_STOP + 1) * TAB_STOP,
        _ => column + 1,
    })
}

/// Whether a comment turns formatting on or off, if it does either.
fn switch(comment: &[u8]) -> Option<bool> {
    let inside = comment[2..].strip_suffix(b"*/").unwrap_or(&comment[2..]).trim_ascii();
    let rest = inside.strip_prefix(b"tdlab fmt ").or_else(|| inside.strip_prefix(b"clang-format "))?;
    match rest.split(|&byte| byte == b':').next()? {
        b"on" => Some(true),
        b"off" => Some(false),
        _ => None,
    }
}

/// The position of the word that begins at an offset.
pub(super) fn position(words: &[Word], offset: u32) -> usize {
    words.partition_point(|word| word.extent.start < offset)
}

/// Whether a comment has turned formatting off for the rest of the file.
pub(super) fn ends_exempt(tree: &Tree) -> bool {
    let comments = tree.trivia().iter().rev().filter(|trivia| trivia.is_comment());
    comments.filter_map(|comment| switch(tree.slice(comment.extent))).next() == Some(false)
}

pub(super) fn words(tree: &Tree) -> Vec<Word> {
    const SKIPPED: PieceKind = PieceKind::Trivia(TriviaKind::Skipped);
    let mut words: Vec<Word> = Vec::new();
    let mut is_on = true;
    for piece in tree.pieces().filter(|piece| piece.kind != PieceKind::Space) {
        let (mut extent, mut text) = (piece.extent, tree.slice(piece.extent));
        if piece.kind == PieceKind::Trivia(TriviaKind::LineComment) {
            text = text.trim_ascii_end();
            extent.end = extent.start + text.len() as u32;
        }
        let last = words.last();
        let space = tree.slice(Extent { start: last.map_or(0, |last| last.extent.end), end: extent.start });
        let starts_line = last.is_none() || space.iter().any(is_line_end);
        let last_column = last.filter(|_| !starts_line).map_or(0, |last| last.end_column);
        let column = advance(last_column, space);
        let word = Word {
            kind: piece.kind,
            extent,
            holder: None,
            starts_line,
            has_line_end: text.iter().any(is_line_end),
            column,
            end_column: advance(column, text),
            gap: column - last_column,
            is_exempt: !is_on || piece.kind == SKIPPED || last.is_some_and(|last| last.kind == SKIPPED),
        };
        if word.is_comment() {
            is_on = switch(text).unwrap_or(is_on);
        }
        words.push(word);
    }
    for node in tree.statements().flat_map(|statement| statement.descendants()) {
        for token in node.own_tokens() {
            let at = position(&words, token.extent().start);
            words[at].holder = Some(node.kind());
        }
    }
    words
}
