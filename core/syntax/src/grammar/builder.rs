//! What the grammar makes: the evaluator's statements, or the nodes of a tree.
//!
//! The grammar describes both. Its values are [`Built`], which holds nothing when a tree is wanted, and its
//! calls for nodes do nothing when statements are wanted. So neither pays for the other.

use tdlab_base::source::Span;

use crate::kind::NodeKind;
use crate::token::Token;

pub(crate) trait Builder: Sized {
    /// A piece of a statement, or nothing.
    type Holder<T>;
    /// What a syntax error returns. A builder that [forgives](Self::FORGIVES) has no such value.
    type Failure;
    /// A position between two tokens.
    type Mark: Copy;

    /// Whether parsing goes on from an error as if what is missing were there.
    const FORGIVES: bool;

    fn hold<T>(make: impl FnOnce() -> T) -> Self::Holder<T>;

    fn map<T, U>(held: Self::Holder<T>, change: impl FnOnce(T) -> U) -> Self::Holder<U>;

    fn zip<T, U>(first: Self::Holder<T>, second: Self::Holder<U>) -> Self::Holder<(T, U)>;

    fn push<T>(list: &mut Self::Holder<List<T>>, item: Self::Holder<T>);

    /// The outcome of an error that has been reported.
    fn fail<T>() -> Parsed<Self, T>;

    fn mark(&self) -> Self::Mark;

    /// Whether no token has been taken since `mark`, as can happen only after a forgiven error.
    fn is_stuck_at(&self, mark: Self::Mark) -> bool;

    /// Notes a token that has been taken.
    fn token(&mut self, token: Token, span: Span);

    /// Makes a node of the tokens and nodes since `start`.
    fn node(&mut self, kind: NodeKind, start: Self::Mark);
}

/// Items that are still being gathered.
pub(crate) type List<'a, T> = bumpalo::collections::Vec<'a, T>;

/// A `T`, if the builder wants statements.
pub(crate) struct Built<B: Builder, T>(pub B::Holder<T>);

pub(crate) type Parsed<B, T> = Result<Built<B, T>, <B as Builder>::Failure>;

impl<B: Builder, T> Built<B, T> {
    #[inline(always)]
    pub fn new(make: impl FnOnce() -> T) -> Self {
        Self(B::hold(make))
    }

    #[inline(always)]
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Built<B, U> {
        Built(B::map::<T, U>(self.0, change))
    }

    #[inline(always)]
    pub fn zip<U>(self, other: Built<B, U>) -> Built<B, (T, U)> {
        Built(B::zip::<T, U>(self.0, other.0))
    }
}

impl<'a, B: Builder, T> Built<B, List<'a, T>> {
    #[inline(always)]
    pub fn push(&mut self, item: Built<B, T>) {
        B::push::<T>(&mut self.0, item.0);
    }

    #[inline(always)]
    pub fn done(self) -> Built<B, &'a [T]> {
        self.map(List::into_bump_slice)
    }
}

/// Builds the evaluator's statements. An error ends the statement, or the item of a body.
pub(crate) struct Statements;

/// A syntax error, which has been reported.
pub(crate) struct Failed;

impl Builder for Statements {
    type Holder<T> = T;
    type Failure = Failed;
    type Mark = ();

    const FORGIVES: bool = false;

    #[inline(always)]
    fn hold<T>(make: impl FnOnce() -> T) -> T {
        make()
    }

    #[inline(always)]
    fn map<T, U>(held: T, change: impl FnOnce(T) -> U) -> U {
        change(held)
    }

    #[inline(always)]
    fn zip<T, U>(first: T, second: U) -> (T, U) {
        (first, second)
    }

    #[inline(always)]
    fn push<T>(list: &mut List<T>, item: T) {
        list.push(item);
    }

    fn fail<T>() -> Parsed<Self, T> {
        Err(Failed)
    }

    fn mark(&self) {}

    fn is_stuck_at(&self, (): ()) -> bool {
        false
    }

    fn token(&mut self, _: Token, _: Span) {}

    fn node(&mut self, _: NodeKind, (): ()) {}
}
