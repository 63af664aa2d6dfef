//! The lossless tree of one file, for whatever needs to know where and how something is written.
//!
//! It is three arrays over the file's own bytes: tokens, trivia (comments, directives and skipped text) and
//! nodes. What none of them covers is space. Any text has a tree, with its errors beside it.

mod build;
mod edit;
mod file;
mod node;
mod text;
mod trivia;
pub mod typed;

use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::order::sort_by_key;
use tdlab_base::source::{Contents, SourceId, Sources, Span};

pub use crate::kind::{DirectiveKind, NodeKind, TokenKind, TriviaKind};
pub use edit::Edit;
pub use node::{Node, Nodes, Token};
pub use text::{Piece, PieceKind};
pub use trivia::{Directive, Trivia};

use crate::grammar::Parser;
use file::{Branches, FileTokens};

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Extent {
    /// The empty extent at an offset.
    pub fn at(offset: u32) -> Self {
        Self { start: offset, end: offset }
    }

    /// Whether a cursor at `offset` is in it or at either end.
    pub fn touches(self, offset: u32) -> bool {
        self.start <= offset && offset <= self.end
    }

    /// Whether all of `other` is in it.
    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// From its start to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// The same bytes in one reading of the file.
    pub fn in_source(self, source: SourceId) -> Span {
        Span { source, start: self.start, end: self.end }
    }
}

impl From<Span> for Extent {
    fn from(span: Span) -> Self {
        Self { start: span.start, end: span.end }
    }
}

/// Something that is wrong with a file's syntax.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// Where it is.
    pub extent: Extent,
    /// The code of the diagnostic.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
}

#[derive(Clone, Copy)]
struct TokenData {
    kind: TokenKind,
    extent: Extent,
}

/// A node has at least one token. The ends are those of half-open ranges.
#[derive(Clone, Copy)]
struct NodeData {
    kind: NodeKind,
    first_token: u32,
    end_token: u32,
    first_child: u32,
    end_child: u32,
}

/// The syntax of one file.
pub struct Tree {
    text: Contents,
    tokens: Vec<TokenData>,
    trivia: Vec<Trivia>,
    /// The nodes that have a parent.
    inner: Vec<NodeData>,
    statements: Vec<NodeData>,
    errors: Vec<SyntaxError>,
    /// Whether it has every branch and no supposed name, so that the tree of an edited text may share its parts.
    is_reusable: bool,
}

/// The lexer is a token ahead of the grammar, so their errors come out of order.
fn sorted_errors(diagnostics: Vec<Diagnostic>) -> Vec<SyntaxError> {
    let errors = diagnostics.into_iter().filter(Diagnostic::is_error);
    let mut errors: Vec<_> = errors
        .map(|error| SyntaxError { extent: error.span.into(), code: error.code, message: error.message })
        .collect();
    sort_by_key(&mut errors, |error| error.extent.start);
    errors
}

impl Tree {
    /// Parses a file, in either language. Every branch of every condition is read, unless the file is sound
    /// only without those that its own macros rule out; these are then [skipped](TriviaKind::Skipped).
    pub fn parse(text: Contents) -> Self {
        let whole = Self::parse_every_branch(text);
        let is_condition =
            |directive: Directive| matches!(directive.kind, DirectiveKind::Ifdef | DirectiveKind::Ifndef);
        if whole.errors.is_empty() || !whole.directives().any(is_condition) {
            return whole;
        }
        let taken = Self::read(whole.text.clone(), Branches::Taken, None);
        if taken.errors.is_empty() { taken } else { whole }
    }

    /// Parses a file and skips no branch, as an editor needs: the one with an error is being typed in.
    pub fn parse_every_branch(text: Contents) -> Self {
        Self::read(text, Branches::All, None)
    }

    /// The tree of a file that has been evaluated. It is parsed when first asked for, and kept with the text.
    pub fn of(sources: &Sources, source: SourceId) -> Option<&Self> {
        sources.derived(source, Self::parse)
    }

    fn read(text: Contents, branches: Branches, typed: Option<Extent>) -> Self {
        let mut diagnostics = Vec::new();
        let tokens = FileTokens::new(&text, 0, branches, typed, &mut diagnostics);
        let arena = bumpalo::Bump::new();
        let mut parser = Parser::new(tokens, build::Nodes::default(), &arena);
        parser.statements_until(&mut |_| false);
        let (trivia, build::Nodes { tokens, placed, loose }) = (parser.tokens.trivia, parser.builder);
        let is_reusable = branches == Branches::All && typed.is_none();
        Self {
            text,
            tokens,
            trivia,
            inner: placed,
            statements: loose,
            errors: sorted_errors(diagnostics),
            is_reusable,
        }
    }

    /// The file.
    pub fn text(&self) -> &Contents {
        &self.text
    }

    /// The bytes of an extent; none if it is not in the file.
    #[inline]
    pub fn slice(&self, extent: Extent) -> &[u8] {
        self.text.get(extent.start as usize..extent.end as usize).unwrap_or_default()
    }

    /// The first errors, in order. There are none if and only if the file is sound.
    pub fn errors(&self) -> &[SyntaxError] {
        &self.errors
    }
}
