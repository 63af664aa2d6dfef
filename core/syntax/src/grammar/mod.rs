//! The grammar, as functions that take tokens from any [`Tokens`] and make what a [`Builder`] wants.

mod builder;
mod errors;
mod expression;
mod record;
mod recovery;
mod statement;

use bumpalo::Bump;
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::names::Symbol;
use tdlab_base::options::Language;
use tdlab_base::source::Span;

pub(crate) use builder::{Builder, Built, List, Parsed, Statements};
pub use errors::{block_left_open, unclosed_block};

use crate::ast::Ident;
use crate::kind::NodeKind;
use crate::token::{Token, Word};

/// Few lists have more items.
const USUAL_LENGTH: usize = 6;

/// Where tokens come from, and where complaints about them go.
pub(crate) trait Tokens {
    /// The next token, which stays the next.
    fn peek(&mut self) -> (Token, Span);

    /// The next token. The end is never passed.
    fn take(&mut self) -> (Token, Span);

    /// The last token that was taken.
    fn previous(&self) -> Option<(Token, Span)>;

    fn slice(&self, span: Span) -> &[u8];

    fn on_one_line(&self, first: Span, second: Span) -> bool;

    /// The language to hold the text to; none if any will do.
    fn language(&self) -> Option<Language>;

    /// The symbol for some strings end to end.
    fn join(&mut self, strings: &[Symbol]) -> Symbol;

    /// Whether the next token is a `{` that can only open a body, and not bits. A source that may not
    /// look further ahead says no.
    fn is_at_body(&mut self) -> bool;

    /// Whether text is missing, so that any name might have been defined in it.
    fn has_gap(&self) -> bool;

    fn note_gap(&mut self);
    /// The lexer's error about the next token, where the errors are to name their records.
    fn error_of_next(&mut self) -> Option<&mut Diagnostic> {
        None
    }

    /// Whether a further error would be dropped, and so need not be worded.
    fn is_deaf(&self) -> bool;

    fn report(&mut self, error: Diagnostic);

    /// The place of the last error of syntax, if no other diagnostic has come since. A source whose statements
    /// are parsed again one by one does not say.
    fn last_error(&self) -> Option<Span> {
        None
    }

    /// Reports that a limit has been passed.
    fn refuse(&mut self, error: Diagnostic);
}

pub(crate) struct Parser<'a, T, B> {
    pub tokens: T,
    pub builder: B,
    /// Holds the parts of statements. A tree puts nothing in it.
    arena: &'a Bump,
    /// How many brackets and statements are open.
    nesting: u32,
    /// How many `{` have been taken, less the `}`.
    braces: i32,
    /// The name of the innermost class, def, `defm` or multiclass that is being parsed.
    record: Option<Span>,
    is_in_multiclass: bool,
}

impl<'a, T: Tokens, B: Builder> Parser<'a, T, B> {
    pub fn new(tokens: T, builder: B, arena: &'a Bump) -> Self {
        Self { tokens, builder, arena, nesting: 0, braces: 0, record: None, is_in_multiclass: false }
    }

    #[inline]
    fn peek(&mut self) -> Token {
        self.tokens.peek().0
    }

    /// The next token's span.
    fn here(&mut self) -> Span {
        self.tokens.peek().1
    }

    /// The span of the last token taken.
    #[inline]
    fn behind(&self) -> Span {
        self.tokens.previous().map(|(_, span)| span).unwrap_or_default()
    }

    /// From `start` to the end of the last token taken.
    #[inline]
    fn since(&self, start: Span) -> Span {
        start.to(self.behind())
    }

    #[inline]
    fn take(&mut self) -> Span {
        let (token, span) = self.tokens.take();
        self.braces += i32::from(token == Token::Mark(b'{')) - i32::from(token == Token::Mark(b'}'));
        self.builder.token(token, span);
        span
    }

    #[inline]
    fn at(&mut self, mark: u8) -> bool {
        matches!(self.peek(), Token::Mark(next) if next == mark)
    }

    #[inline]
    fn eat(&mut self, mark: u8) -> bool {
        self.at(mark).then(|| self.take()).is_some()
    }

    fn eat_keyword(&mut self, word: Word) -> bool {
        (self.peek() == Token::Keyword(word)).then(|| self.take()).is_some()
    }

    #[inline]
    fn expect(&mut self, mark: u8, wanted: &str) -> Result<(), B::Failure> {
        if self.eat(mark) { Ok(()) } else { self.expected(wanted) }
    }

    fn expect_keyword(&mut self, word: Word) -> Result<(), B::Failure> {
        if !self.eat_keyword(word) {
            self.expected(&format!("`{}`", word.text()))?;
            // A word in its place is the keyword, misspelt or half typed.
            if matches!(self.peek(), Token::Name(_)) {
                self.take();
            }
        }
        Ok(())
    }

    fn ident(&mut self, wanted: &str) -> Parsed<B, Ident> {
        let Token::Name(symbol) = self.peek() else { return self.missing(wanted) };
        let span = self.take();
        Ok(Built::new(|| Ident { symbol, span }))
    }

    /// Makes a node of all that `parse` takes.
    #[inline(always)]
    fn node<R>(&mut self, kind: NodeKind, parse: impl FnOnce(&mut Self) -> R) -> R {
        let start = self.builder.mark();
        let parsed = parse(self);
        self.builder.node(kind, start);
        parsed
    }

    /// Takes a token that is a node by itself.
    #[inline(always)]
    fn leaf(&mut self, kind: NodeKind) -> Span {
        self.node(kind, Self::take)
    }

    #[inline(always)]
    fn new_list<Item>(&self) -> Built<B, List<'a, Item>> {
        Built::new(|| List::new_in(self.arena))
    }

    #[inline(always)]
    fn list_of_one<Item: Copy>(&self, item: Item) -> &'a [Item] {
        std::slice::from_ref(self.arena.alloc(item))
    }

    /// Parses one or more items and `close`, with commas between the items.
    fn separated<Item: Copy>(
        &mut self,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Parsed<B, Item>,
    ) -> Parsed<B, &'a [Item]> {
        let mut start = self.builder.mark();
        let first = item(self)?;
        if self.eat(close) {
            return Ok(first.map(|first| self.list_of_one(first)));
        }
        let mut items = Built::new(|| List::with_capacity_in(USUAL_LENGTH, self.arena));
        items.push(first);
        // Only square brackets allow a comma after the last item.
        while self.list_goes_on(close, start)? && !(close == b']' && self.eat(b']')) {
            start = self.builder.mark();
            items.push(item(self)?);
        }
        Ok(items.done())
    }

    /// Takes the comma or the `close` after an item, which began at `start`, and tells if another follows.
    #[inline]
    fn list_goes_on(&mut self, close: u8, start: B::Mark) -> Result<bool, B::Failure> {
        if self.eat(b',') {
            Ok(true)
        } else if self.eat(close) {
            Ok(false)
        } else {
            self.resume_list(close, start)
        }
    }
}

/// Whether an error is at the place of the last. Several open blocks that end at one place are one mistake.
pub(crate) fn is_repeat(error: &Diagnostic, earlier: &[Diagnostic]) -> bool {
    earlier.last().is_some_and(|last| last.span == error.span && last.is_error())
}
