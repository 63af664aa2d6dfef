//! Finds where to go on after an error.
//!
//! For the evaluator, which has no use for half a statement, the rest of the statement or of the body's item
//! is skipped. For a tree, only tokens that fit nowhere are, so that half-typed text keeps its shape.

use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::source::Span;

use super::{Builder, Parser, Tokens};
use crate::ast::Lost;
use crate::kind::NodeKind;
use crate::lexer::is_line_end;
use crate::token::{Token, Word};

impl<T: Tokens, B: Builder> Parser<'_, T, B> {
    /// Whether the next token follows another on its line, as a keyword used for a name would.
    pub(super) fn is_mid_line(&mut self) -> bool {
        let next = self.here();
        let Some((token, span)) = self.tokens.previous() else { return false };
        !matches!(token, Token::Mark(b';' | b'{' | b'}')) && self.tokens.on_one_line(span, next)
    }

    pub(super) fn has_error_on_line(&self, token: Span) -> bool {
        self.tokens.last_error().is_some_and(|error| self.tokens.on_one_line(error, token))
    }

    /// The number of blanks that begin the line of a token.
    fn indentation(&self, token: Span) -> usize {
        let before = self.tokens.slice(Span { start: 0, end: token.start, ..token });
        let line = before.rsplit(|&byte| is_line_end(byte)).next().unwrap_or_default();
        line.iter().take_while(|byte| b" \t".contains(byte)).count()
    }

    /// Whether the next token begins a line as an item would, in the body of the record that begins with `keyword`.
    #[cold]
    #[inline(never)]
    pub(super) fn is_at_item_of(&mut self, keyword: Span) -> bool {
        let (token, next) = self.tokens.peek();
        let is_item = match token {
            Token::Keyword(word) => word.starts_body_item() || word == Word::Field || token.starts_type(),
            _ => false,
        };
        is_item && !self.is_mid_line() && self.indentation(next) > self.indentation(keyword)
    }

    /// Reports that a body lacks its `{`, which is taken as read, and gives the place for it.
    #[cold]
    #[inline(never)]
    pub(super) fn missing_brace(&mut self) -> Span {
        let (end, next) = (self.behind().after(), self.here());
        let error = Diagnostic::error("syntax", end, "expected `{` here");
        self.report(error.with_note(next, "before the body that begins here").with_fix("Add `{`", end, " {"));
        self.braces += 1;
        end
    }

    /// After a statement of the top level that failed. It may be part of a body whose `{` is missing, or which a
    /// `}` ended too soon; the indented items that follow, and their `}`, are then the same mistake.
    #[cold]
    #[inline(never)]
    pub(super) fn skip_rest_of_body(&mut self, lost: &mut Vec<Lost>) {
        while let (Token::Keyword(word), next) = self.tokens.peek()
            && word.starts_body_item()
            && self.indentation(next) > 0
        {
            self.take();
            if let (Word::Defvar, Token::Name(name)) = (word, self.peek()) {
                lost.push(Lost::Exactly(name));
            }
            self.skip_statement(self.braces, true, lost);
        }
        self.eat(b'}');
    }

    /// After an error in a body's item, which began inside `braces`, skips to the next item.
    pub(super) fn skip_item(&mut self, braces: i32) {
        loop {
            match self.peek() {
                Token::Mark(b'}') if self.braces <= braces => break,
                Token::Keyword(word) if word.starts_statement() && !self.is_mid_line() => break,
                Token::End => break,
                Token::Mark(b';') => {
                    self.take();
                    break;
                }
                _ => drop(self.take()),
            }
        }
        self.braces = braces;
    }

    /// After an error in a statement, which began inside `braces`, skips to the next statement and
    /// notes the names that are passed. Only a statement with a block can hold others.
    pub(super) fn skip_statement(&mut self, braces: i32, has_block: bool, lost: &mut Vec<Lost>) {
        loop {
            let previous = self.tokens.previous().map(|(token, _)| token);
            let is_governed = matches!(previous, Some(Token::Keyword(Word::In | Word::Then | Word::Else)));
            match (previous, self.peek()) {
                (_, Token::End) => break,
                (_, Token::Mark(b'}')) if self.braces <= braces => break,
                (_, Token::Keyword(word))
                    if (self.braces <= braces && word.starts_statement()
                        || !has_block && word.is_never_in_body())
                        && !is_governed
                        && !self.is_mid_line() =>
                {
                    break;
                }
                (Some(Token::Keyword(Word::Def | Word::Defm)), Token::Name(name) | Token::String(name)) => {
                    lost.push(Lost::Containing(name));
                }
                (Some(Token::Keyword(Word::Class | Word::Multiclass | Word::Defvar)), Token::Name(name)) => {
                    lost.push(Lost::Exactly(name));
                }
                _ => {}
            }
            self.take();
        }
        self.braces = braces;
    }

    /// Passes over a token if nothing has been taken since `start`, so that every loop comes to an end.
    #[inline]
    pub(super) fn skip_if_stuck(&mut self, start: B::Mark) {
        if self.builder.is_stuck_at(start) {
            self.leaf(NodeKind::Error);
        }
    }

    /// After an item, which began at `start`, that neither a comma nor `close` follows. Tells whether
    /// the list goes on even so.
    #[cold]
    #[inline(never)]
    pub(super) fn resume_list(&mut self, close: u8, start: B::Mark) -> Result<bool, B::Failure> {
        self.expected(&format!("`,` or `{}`", char::from(close)))?;
        let is_over = match self.peek() {
            Token::Keyword(Word::True | Word::False) => false,
            Token::End | Token::Keyword(_) | Token::Mark(b';' | b')' | b']' | b'}' | b'>') => true,
            _ => self.tokens.is_at_body(),
        };
        if !is_over {
            self.skip_if_stuck(start);
        }
        Ok(!is_over)
    }
}
