//! The language in which records are filtered. `docs/guides/queries.md` describes it.

mod doubt;
mod matcher;
mod parse;
pub(super) mod path;
mod pattern;

use std::cmp::Ordering;
use std::fmt;

pub(super) use doubt::unknown_field;
pub(super) use matcher::Matcher;
use path::Path;
use pattern::Pattern;

use super::record::Record;
use tdlab_backend::Input;
use tdlab_records::{Class, Def};

/// A filter for records, such as `class:Instruction Size>2 !Predicates=HasV`.
#[derive(Clone, Debug)]
pub struct Query {
    /// Some term of each group must hold.
    groups: Vec<Vec<Term>>,
}

/// Why a text is not a query.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueryError {
    /// What is wrong, with code between backticks.
    pub message: String,
    /// The byte offset of the term at fault.
    pub start: usize,
}

#[derive(Clone, Debug)]
struct Term {
    is_negated: bool,
    test: Test,
}

#[derive(Clone, Debug)]
enum Test {
    Word(Pattern),
    Name(Pattern),
    Class(Pattern),
    Defm(Pattern),
    Uses(Pattern),
    /// A file, and perhaps a line of it, counted from 1.
    Place(Pattern, Option<u32>),
    Anonymous,
    Field(Path, Comparison),
}

#[derive(Clone, Debug)]
enum Comparison {
    Exists,
    Equals { literal: Literal, is_wanted: bool },
    Beyond { bound: i128, side: Ordering, or_equal: bool },
    Contains(Pattern),
}

#[derive(Clone, Debug)]
enum Literal {
    Unset,
    /// A string or a def's name, and the number if it spells one.
    Atom(Pattern, Option<i128>),
    /// A list, a dag or `bits` as printed, without spaces.
    Printed(Pattern),
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for QueryError {}

impl Query {
    /// Reads a query. The empty one matches every record.
    pub fn parse(text: &str) -> Result<Self, QueryError> {
        parse::parse(text)
    }

    /// The defs that match, in order of creation.
    pub fn defs<'a>(&self, project: impl Into<Input<'a>>) -> Vec<Def<'a>> {
        let input = project.into();
        let (records, mut matcher) = (input.records, Matcher::new(self, input));
        records.defs().filter(|&def| matcher.matches(Record::new(records, def.into()))).collect()
    }

    /// The classes that match, in order of declaration.
    pub fn classes<'a>(&self, project: impl Into<Input<'a>>) -> Vec<Class<'a>> {
        let input = project.into();
        let (records, mut matcher) = (input.records, Matcher::new(self, input));
        records.classes().filter(|&class| matcher.matches(Record::new(records, class.into()))).collect()
    }
}
