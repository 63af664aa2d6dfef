//! The contract of whatever reads records.

pub mod scope;
mod subject;

pub use subject::{GenerateError, Input, Subject};
pub use tdlab_base::{diagnostic, intern, limits, names, options, order, source};
pub use tdlab_records as records;
