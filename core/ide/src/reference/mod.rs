//! The help for each statement and operator, which the editor and the reference page both show.

mod words;

use serde::Serialize;
use ts_rs::TS;

/// The part of the language to which an entry belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Such as `defm`.
    Statement,
    /// Such as `#ifdef`.
    Directive,
    /// Such as `bits`.
    Type,
    /// A value, or a way to write one, such as `NAME` or `#`.
    Value,
    /// Such as `!add`.
    Operator,
}

/// A statement, an operator, or another word or mark of the language.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
#[ts(rename = "ReferenceEntry")]
pub struct Entry {
    /// The word or mark by which it is known, such as `defm` or `!add`.
    pub name: String,
    /// The part of the language to which it belongs.
    #[serde(skip)]
    pub kind: Kind,
    /// How it is written.
    pub usage: &'static str,
    /// What it does or gives: a phrase with no capital and no full stop, and with code in backticks.
    pub help: &'static str,
}

/// Every statement, directive, type and operator, and the values that have a syntax of their own.
pub fn entries() -> impl Iterator<Item = Entry> {
    let words =
        words::WORDS.iter().map(|&(kind, name, usage, help)| Entry { name: name.into(), kind, usage, help });
    // The others are the evaluator's names for the parts of a slice, and cannot follow a `!`.
    let operators = tdlab_eval::operator_help()
        .filter(|(name, ..)| name.starts_with(|first: char| first.is_ascii_alphabetic()))
        .map(|(name, usage, help)| Entry { name: format!("!{name}"), kind: Kind::Operator, usage, help });
    words.chain(operators)
}
