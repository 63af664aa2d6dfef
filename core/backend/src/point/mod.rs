//! Where a piece of a record's value was written, for a finding to underline and a fix to edit.
//!
//! Values keep no places. [`field`] starts from the assignment that the record's history names, and walks
//! the syntax tree from there: into lists, dags and strings, and out through template arguments, `defm`s,
//! loops, variables and other fields. It evaluates nothing, and holds what it finds against the value.

mod bits;
mod joined;
mod names;
mod search;
mod statements;
mod target;
mod walk;
mod written;

use std::ops::Range;

use tdlab_base::source::{Sources, Span};
use tdlab_records::{Def, ValueRef};
pub use tdlab_syntax::tree;
use tdlab_syntax::tree::{Extent, NodeKind, Tree, Trivia};

pub use bits::{Assigned, assignments};
pub use search::paths;
pub use statements::{MadeAt, is_in_statements, made_at, made_on, statement_around, statements};

/// One step of a path into a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// An element of a list, counted from 0.
    Element(usize),
    /// The operator of a dag.
    Operator,
    /// An operand of a dag, counted from 0.
    Operand(usize),
    /// The `$name` of the operator or operand that the step before has reached. It ends a path.
    Name,
    /// Some bytes of a string. It ends a path.
    Bytes(Range<usize>),
    /// A field of a def. Of a `Class<...>` it leads to the arguments of this use, though others share the def.
    Field(&'a str),
}

impl Step<'_> {
    /// The piece of a value that it leads to. A name and some bytes are no values.
    pub fn take<'a>(&self, value: ValueRef<'a>) -> Option<ValueRef<'a>> {
        match *self {
            Self::Element(index) => value.as_list()?.nth(index),
            Self::Operator => Some(value.as_dag()?.operator().value),
            Self::Operand(index) => Some(value.as_dag()?.arguments().nth(index)?.value),
            Self::Field(name) => value.as_def()?.get(name),
            Self::Name | Self::Bytes(_) => None,
        }
    }
}

/// Where a piece of a value was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The piece itself; or, if it was computed, the nearest text that it came from.
    pub span: Span,
    /// Whether the span spells just this piece, so that a fix may replace it.
    pub is_exact: bool,
    /// The names through which the piece came, such as template arguments: first the one that stands in
    /// its list, dag or assignment, and last the one nearest to `span`.
    pub through: Vec<Span>,
}

/// The place of the piece of a def's field that `path` leads to; none if the def has no such field.
/// If the value has no such piece, this is the place of as much of the path as it has.
pub fn field(sources: &Sources, def: Def<'_>, field: &str, path: &[Step<'_>]) -> Option<Place> {
    let value = def.get(field)?;
    let walked = walk::Walker::new(def.records(), sources).place(def, field, value, path);
    // An `include` may cut through the expression, which is then in no one tree.
    walked.or_else(|| Some(Place { span: def.field_span(field)?, is_exact: false, through: Vec::new() }))
}

impl Place {
    /// What stands for the piece in its list, dag or assignment.
    pub fn entry(&self) -> Span {
        self.through.first().copied().unwrap_or(self.span)
    }

    /// What to underline in a finding about `def`: the piece, or a name for it, in the [`statements`] that
    /// made the def, or else in their files. None if it is all in other files, such as a library.
    pub fn near(&self, sources: &Sources, def: Def<'_>) -> Option<Span> {
        let mut candidates = [&self.span].into_iter().chain(self.through.iter().rev()).copied();
        let own = candidates.clone().find(|&span| is_in_statements(sources, def, span));
        let statements = statements(def);
        own.or_else(|| candidates.find(|span| statements.iter().any(|it| it.source == span.source)))
    }

    /// What to delete to take an element and one comma out of its list, if no comment would go with it.
    pub fn removal(&self, sources: &Sources) -> Option<Span> {
        let entry = Some(self.entry()).filter(|_| self.is_exact)?;
        let element = Tree::of(sources, entry.source)?.value_at(entry.into())?;
        element.ancestors().last().filter(|parent| parent.kind() == NodeKind::List)?;
        let (before, after) = (element.first_token().previous()?, element.last_token().next()?);
        let with_comma_before = Some(before)
            .filter(|it| it.is(b','))
            .and_then(|comma| Some(Extent { start: comma.previous()?.extent().end, end: entry.end }));
        let with_comma_after = Some(after)
            .filter(|it| it.is(b','))
            .and_then(|comma| Some(Extent { start: entry.start, end: comma.next()?.extent().start }));
        // The last element may go alone, since a list may end in a comma.
        let alone = after.is(b']').then_some(entry.into());
        let choices = [with_comma_before, with_comma_after, alone].into_iter().flatten();
        choices.map(|extent| extent.in_source(entry.source)).find(|&span| trivia_in(sources, span).is_empty())
    }
}

/// The comments and directives in a span, which a fix that replaces it would lose.
pub fn trivia_in(sources: &Sources, span: Span) -> &[Trivia] {
    Tree::of(sources, span.source).map_or(&[], |tree| tree.trivia_in(span.into()))
}

/// The text of a span on one line, without comments. After `longest` characters it is cut, and ends in `…`.
pub fn excerpt(sources: &Sources, span: Span, longest: usize) -> String {
    Tree::of(sources, span.source).map(|tree| tree.excerpt(span.into(), longest)).unwrap_or_default()
}
