//! The errors that our values and functions give to minijinja.

use minijinja::{Error, ErrorKind};
use tdlab_backend::records::DefId;

/// A name that a value of ours does not have.
pub(crate) struct Miss {
    pub owner: Owner,
    pub name: String,
}

pub(crate) enum Owner {
    Def(DefId),
    /// What it is called, and the names that it has.
    Other(&'static str, &'static [&'static str]),
}

pub(crate) fn wrong_value(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOperation, message.into())
}

/// For a def or a class that the records lack.
pub(crate) fn wrong_name(message: String) -> Error {
    Error::new(ErrorKind::NonKey, message)
}

pub(crate) fn past_limit(message: String) -> Error {
    Error::new(ErrorKind::OutOfFuel, message)
}
