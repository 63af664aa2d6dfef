//! The help for each statement and operator.

/// A statement or an operator.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The word that begins it, such as `defm` or `!add`.
    pub name: String,
    /// How it is written.
    pub usage: &'static str,
    /// What it does, in a sentence or two with code in backticks.
    pub help: &'static str,
}

/// Every statement and operator.
pub fn entries() -> impl Iterator<Item = Entry> {
    crate::eval::operator_help().map(|(name, usage, help)| Entry { name: format!("!{name}"), usage, help })
}
