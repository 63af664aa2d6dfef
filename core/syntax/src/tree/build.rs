//! Gathers the tokens and nodes that the grammar takes and makes.

use std::convert::Infallible;

use tdlab_base::source::Span;

use super::{Extent, NodeData, NodeKind, TokenData, TokenKind};
use crate::grammar::{Builder, Built, Parsed};
use crate::token::Token;

#[derive(Default)]
pub(super) struct Nodes {
    pub tokens: Vec<TokenData>,
    /// The nodes that have a parent. Those of one parent lie together.
    pub placed: Vec<NodeData>,
    /// The nodes that have none yet. In the end these are the file's statements.
    pub loose: Vec<NodeData>,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    tokens: u32,
    loose: u32,
}

impl Builder for Nodes {
    type Holder<T> = ();
    type Failure = Infallible;
    type Mark = Mark;

    const FORGIVES: bool = true;

    fn hold<T>(_: impl FnOnce() -> T) {}

    fn map<T, U>((): (), _: impl FnOnce(T) -> U) {}

    fn zip<T, U>((): (), (): ()) {}

    fn push<T>((): &mut (), (): ()) {}

    fn fail<T>() -> Parsed<Self, T> {
        Ok(Built(()))
    }

    #[inline]
    fn mark(&self) -> Mark {
        Mark { tokens: self.tokens.len() as u32, loose: self.loose.len() as u32 }
    }

    #[inline]
    fn is_stuck_at(&self, mark: Mark) -> bool {
        self.tokens.len() == mark.tokens as usize
    }

    #[inline]
    fn token(&mut self, token: Token, span: Span) {
        let kind = match token {
            Token::Name(_) => TokenKind::Name,
            Token::Keyword(word) => TokenKind::Keyword(word),
            Token::Int(_) | Token::Binary(_) => TokenKind::Number,
            Token::String(_) => TokenKind::String,
            Token::Code(_) => TokenKind::Code,
            Token::DagName(_) => TokenKind::DagName,
            Token::Operator(_) => TokenKind::Operator,
            Token::Mark(mark) => TokenKind::Mark(mark),
            Token::Ellipsis => TokenKind::Ellipsis,
            Token::Invalid => TokenKind::Invalid,
            Token::End => return,
        };
        self.tokens.push(TokenData { kind, extent: Extent::from(span) });
    }

    /// A node that would have no tokens is left out.
    #[inline]
    fn node(&mut self, kind: NodeKind, start: Mark) {
        if self.is_stuck_at(start) {
            return;
        }
        let first_child = self.placed.len() as u32;
        for &child in &self.loose[start.loose as usize..] {
            self.placed.push(child);
        }
        self.loose.truncate(start.loose as usize);
        self.loose.push(NodeData {
            kind,
            first_token: start.tokens,
            end_token: self.tokens.len() as u32,
            first_child,
            end_child: self.placed.len() as u32,
        });
    }
}
