//! Where reading has got to, and the marks to which it can return.

use super::lexer::Lexer;
use super::token::{Token, Word};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::intern::Set;
use tdlab_base::names::Symbol;
use tdlab_base::source::{FileId, SourceId, Sources, Span};

/// How far past a token's end the lexer may have looked: `#ifndef/*` is the longest case.
const LOOKAHEAD: u32 = 16;

/// A position in one reading of a file.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub source: SourceId,
    pub offset: u32,
    /// How far the end of an unclosed string, or the start of the next statement, has been sought.
    pub sought_to: u32,
    /// The innermost open `#ifdef` of this file.
    pub condition: Option<u32>,
    pub include_depth: u32,
    pub is_built_in: bool,
    pub has_odd_space: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub place: Place,
    /// A token that has been lexed but not taken.
    pub peeked: Option<(Token, Span)>,
    /// The last token that was taken.
    pub previous: Option<(Token, Span)>,
    /// The size of all the files that have been read to their end.
    pub finished_bytes: usize,
    /// Whether text is missing from the stream, so that any name might have been defined in it.
    pub has_gap: bool,
}

/// An open `#ifdef` or `#ifndef`, or its `#else`.
#[derive(Clone, Copy)]
pub(super) struct Condition {
    pub span: Span,
    pub outer: Option<u32>,
    pub is_else: bool,
}

/// All that the stream remembers between statements.
#[derive(Default)]
pub struct Reader {
    pub(super) cursor: Cursor,
    /// For each reading, where its includer goes on.
    pub(super) resumptions: Vec<Option<Place>>,
    pub(super) conditions: Vec<Condition>,
    pub(super) macros: Set<Symbol>,
    pub(super) macro_order: Vec<Symbol>,
    /// The paths that were tried and did not exist, in order.
    pub(super) misses: Vec<FileId>,
}

/// A reader's state at some time.
#[derive(Clone, Copy)]
pub struct ReaderMark {
    cursor: Cursor,
    readings: u32,
    conditions: u32,
    macros: u32,
    misses: u32,
}

impl ReaderMark {
    /// The reading of the last token that had been taken.
    pub fn source(&self) -> SourceId {
        self.cursor.previous.map(|(_, span)| span.source).unwrap_or_default()
    }
}

impl Reader {
    pub fn define(&mut self, name: Symbol) -> bool {
        let is_new = self.macros.insert(name);
        if is_new {
            self.macro_order.push(name);
        }
        is_new
    }

    /// At the end of a file, the error for a condition that is still open.
    pub(super) fn unclosed_condition(&self) -> Option<Diagnostic> {
        let span = self.conditions[self.cursor.place.condition? as usize].span;
        Some(Diagnostic::error("bad-directive", span, "this condition has no `#endif` in its file"))
    }

    pub fn has_gap(&self) -> bool {
        self.cursor.has_gap
    }

    /// Whether it is in an included file whose text goes on like a `def`, a `let` or the end of a block.
    pub fn is_at_included_def(&mut self, sources: &Sources) -> bool {
        let Cursor { place, peeked, .. } = &mut self.cursor;
        if place.include_depth == 0 {
            return false;
        }
        if let Some((token, _)) = peeked {
            return matches!(
                token,
                Token::Keyword(Word::Def | Word::Defm | Word::Defvar | Word::Let) | Token::Mark(b'}')
            );
        }
        let (text, complaints) = (sources.text(place.source), &mut Vec::new());
        let mut lexer = Lexer::new(text, place.source, place.offset as usize, complaints);
        lexer.skip_trivia(true);
        place.sought_to = place.sought_to.max(lexer.at as u32 + LOOKAHEAD);
        matches!(lexer.rest(), [b'd', b'e', b'f', ..] | [b'l', b'e', b't', ..] | [b'}', ..])
    }

    /// The last token that was taken.
    pub fn position(&self) -> Span {
        self.cursor.previous.map(|(_, span)| span).unwrap_or_default()
    }

    pub fn mark(&self) -> ReaderMark {
        ReaderMark {
            cursor: self.cursor,
            readings: self.resumptions.len() as u32,
            conditions: self.conditions.len() as u32,
            macros: self.macro_order.len() as u32,
            misses: self.misses.len() as u32,
        }
    }

    pub fn restore(&mut self, mark: &ReaderMark, sources: &mut Sources) {
        self.cursor = mark.cursor;
        self.resumptions.truncate(mark.readings as usize);
        sources.truncate_readings(mark.readings as usize);
        self.conditions.truncate(mark.conditions as usize);
        for name in self.macro_order.drain(mark.macros as usize..) {
            self.macros.remove(&name);
        }
        self.misses.truncate(mark.misses as usize);
    }

    /// A test for the marks that were made before anything of `file` from `offset` on was looked at.
    pub fn untouched_by(&self, sources: &Sources, file: FileId, offset: u32) -> impl Fn(&ReaderMark) -> bool {
        let readings: Vec<_> = sources.ids().filter(|&source| sources.file_of(source) == file).collect();
        let first_miss = self.misses.iter().position(|&missed| missed == file).unwrap_or(usize::MAX);
        move |mark| {
            mark.misses as usize <= first_miss
                && (readings.iter().take_while(|source| source.0 < mark.readings))
                    .all(|&source| self.examined(mark, source).is_some_and(|examined| examined <= offset))
        }
    }

    /// How many bytes of a reading had been looked at; none if it had been read to its end.
    fn examined(&self, mark: &ReaderMark, source: SourceId) -> Option<u32> {
        let Cursor { place, peeked, previous, .. } = mark.cursor;
        if place.source == source {
            let is_exact = peeked.is_none() && matches!(previous, Some((Token::Mark(b';' | b'{' | b'}'), _)));
            return Some(place.sought_to.max(place.offset + if is_exact { 0 } else { LOOKAHEAD }));
        }
        let includer = |place: &Place| self.resumptions[place.source.0 as usize];
        std::iter::successors(includer(&place), includer)
            .find(|place| place.source == source)
            .map(|place| place.sought_to.max(place.offset))
    }
}
