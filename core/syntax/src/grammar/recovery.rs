//! Finds where to go on after an error.
//!
//! For the evaluator, which has no use for half a statement, the rest of the statement or of the body's item
//! is skipped. For a tree, only tokens that fit nowhere are, so that half-typed text keeps its shape.

use super::{Builder, Parser, Tokens};
use crate::ast::Lost;
use crate::kind::NodeKind;
use crate::token::{Token, Word};

impl<T: Tokens, B: Builder> Parser<T, B> {
    /// Whether the next token follows another on its line, as a keyword used for a name would.
    pub(super) fn is_mid_line(&mut self) -> bool {
        let next = self.here();
        let Some((token, span)) = self.tokens.previous() else { return false };
        !matches!(token, Token::Mark(b';' | b'{' | b'}')) && self.tokens.on_one_line(span, next)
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
