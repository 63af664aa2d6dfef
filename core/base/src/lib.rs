//! What every other part stands on: files, spans, diagnostics and limits.

pub mod arena;
pub mod diagnostic;
pub mod intern;
pub mod library;
pub mod limits;
pub mod names;
pub mod options;
pub mod order;
pub mod places;
pub mod source;
