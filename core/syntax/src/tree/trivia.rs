//! What stands between the tokens: comments and directives.

use super::{DirectiveKind, Extent, Tree, TriviaKind};

/// A comment, a part of a directive, or skipped text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trivia {
    /// What it is.
    pub kind: TriviaKind,
    /// Where it is.
    pub extent: Extent,
}

/// An `include`, or a line for the preprocessor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directive {
    /// What it is.
    pub kind: DirectiveKind,
    /// Its first word.
    pub word: Extent,
    /// The macro's name, or the path with its quotes, of which the second may be missing.
    pub argument: Option<Extent>,
}

impl Trivia {
    /// Whether it is a comment of either sort.
    pub fn is_comment(&self) -> bool {
        matches!(self.kind, TriviaKind::LineComment | TriviaKind::BlockComment)
    }
}

impl Tree {
    /// All the trivia, in order.
    pub fn trivia(&self) -> &[Trivia] {
        &self.trivia
    }

    /// The trivia that begin in an extent.
    pub fn trivia_in(&self, extent: Extent) -> &[Trivia] {
        let count_before = |offset| self.trivia.partition_point(|trivia| trivia.extent.start < offset);
        self.trivia.get(count_before(extent.start)..count_before(extent.end)).unwrap_or_default()
    }

    /// The trivia between an offset and the token before it.
    pub fn trivia_before(&self, offset: u32) -> &[Trivia] {
        let start = self.token_before(offset).map_or(0, |token| token.extent().end);
        self.trivia_in(Extent { start, end: offset })
    }

    /// The directives that are not in skipped text, in order.
    pub fn directives(&self) -> impl Iterator<Item = Directive> {
        self.trivia.iter().enumerate().filter_map(|(index, trivia)| {
            let TriviaKind::Directive(kind) = trivia.kind else { return None };
            let next = self.trivia[index + 1..].iter().find(|next| !next.is_comment());
            let argument = next.filter(|next| next.kind == TriviaKind::Argument).map(|next| next.extent);
            Some(Directive { kind, word: trivia.extent, argument })
        })
    }

    /// The macro that a directive names, or the path that it includes. A path that is not closed is none.
    pub fn argument_of(&self, directive: Directive) -> Option<Vec<u8>> {
        let written = self.slice(directive.argument?);
        match directive.kind {
            DirectiveKind::Include => crate::lexer::string_value(written),
            _ => Some(written.to_vec()),
        }
    }
}
