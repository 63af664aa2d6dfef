//! A tree as text: every piece of it, an excerpt on one line, and the word at a cursor.

use super::{DirectiveKind, Extent, TokenKind, Tree, TriviaKind};

/// What a [`Piece`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// A token.
    Token(TokenKind),
    /// A comment, a part of a directive, or skipped text.
    Trivia(TriviaKind),
    /// Spaces, tabs and line ends.
    Space,
}

/// A stretch of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// What it is.
    pub kind: PieceKind,
    /// Where it is.
    pub extent: Extent,
}

impl Tree {
    /// The tokens, the trivia and the space between them, in order. End to end they are the file.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let tokens =
            self.tokens.iter().map(|it| Piece { kind: PieceKind::Token(it.kind), extent: it.extent });
        let trivia =
            self.trivia.iter().map(|it| Piece { kind: PieceKind::Trivia(it.kind), extent: it.extent });
        let (mut tokens, mut trivia) = (tokens.peekable(), trivia.peekable());
        let (mut offset, length) = (0, self.text.len() as u32);
        std::iter::from_fn(move || {
            let is_next = |piece: &Piece| piece.extent.start == offset;
            let piece = tokens.next_if(is_next).or_else(|| trivia.next_if(is_next)).or_else(|| {
                let next = tokens.peek().into_iter().chain(trivia.peek()).map(|piece| piece.extent.start);
                let extent = Extent { start: offset, end: next.min().unwrap_or(length) };
                (extent.start < extent.end).then_some(Piece { kind: PieceKind::Space, extent })
            })?;
            offset = piece.extent.end;
            Some(piece)
        })
    }

    /// The tokens of an extent on one line, without comments. After `longest` characters it is cut, and
    /// ends in `…`.
    pub fn excerpt(&self, extent: Extent, longest: usize) -> String {
        // No character takes more than four bytes, and a code block's spaces take as many again.
        let most_bytes = 8 * longest;
        let (mut text, mut end) = (String::new(), None);
        for token in self.tokens_in(extent).take(longest + 1) {
            if end.replace(token.extent().end).is_some_and(|end| end < token.extent().start) {
                text.push(' ');
            }
            let written = String::from_utf8_lossy(token.text().get(..most_bytes).unwrap_or(token.text()));
            if token.kind() == TokenKind::Code {
                text += &written.split_whitespace().collect::<Vec<_>>().join(" ");
            } else {
                text += &written;
            }
        }
        match text.char_indices().nth(longest) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text,
        }
    }

    /// The word that a cursor is in or at the end of, with its `!` or `$`. Where a word could begin, this is
    /// empty. In a comment, a directive or a literal there is none.
    pub fn word_at(&self, offset: u32) -> Option<Extent> {
        if let Some(token) = self.token_before(offset).filter(|token| token.extent().touches(offset)) {
            match (token.kind(), token.text()) {
                (TokenKind::Name | TokenKind::Keyword(_) | TokenKind::Operator | TokenKind::DagName, _)
                | (TokenKind::Invalid, b"!" | b"$") => return Some(token.extent()),
                (TokenKind::Mark(_) | TokenKind::Ellipsis, _) if token.extent().end == offset => {}
                _ => return None,
            }
        }
        let free = (offset as usize <= self.text.len()).then_some(Extent::at(offset));
        let Some(trivia) = self.trivia_before(offset).last() else { return free };
        let is_inside = offset <= trivia.extent.end;
        match trivia.kind {
            TriviaKind::Directive(DirectiveKind::Include) if is_inside => Some(trivia.extent),
            TriviaKind::BlockComment if !is_inside => free,
            TriviaKind::BlockComment => {
                free.filter(|_| offset == trivia.extent.end && self.slice(trivia.extent).ends_with(b"*/"))
            }
            // The others take up the rest of their line.
            _ => free.filter(|_| self.line_breaks(Extent { start: trivia.extent.end, end: offset }) > 0),
        }
    }

    /// Whether only space comes before an offset on its line.
    pub fn starts_line(&self, offset: u32) -> bool {
        let before = self.slice(Extent { start: 0, end: offset });
        matches!(before.iter().rfind(|byte| !matches!(byte, b' ' | b'\t')), None | Some(b'\n' | b'\r'))
    }

    /// The end of the last token or trivia that begins before an offset.
    pub fn end_before(&self, offset: u32) -> u32 {
        let last = self.trivia_before(offset).last().map(|trivia| trivia.extent);
        last.or_else(|| Some(self.token_before(offset)?.extent())).map_or(0, |extent| extent.end)
    }

    /// How many lines end in an extent.
    pub fn line_breaks(&self, extent: Extent) -> usize {
        let text = self.slice(extent);
        let ends_line =
            |&(at, &byte): &(usize, &u8)| byte == b'\n' || byte == b'\r' && text.get(at + 1) != Some(&b'\n');
        text.iter().enumerate().filter(ends_line).count()
    }
}
