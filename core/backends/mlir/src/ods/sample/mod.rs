//! Sample IR: an op, a type or an attribute as it is written, and what a rewrite does.
//!
//! Where C++ decides something, the text is only a sketch, and comes with a *doubt* that says why.

mod line;
mod op;
mod rewrite;
mod values;

pub use line::Piece;
pub use op::{Sample, Sampler};
pub use rewrite::{Change, change};
pub use values::parametric_line;

/// Stands in a sample for what cannot be known.
fn hole(what: &str) -> String {
    format!("⟨{what}⟩")
}

/// Whether MLIR's lexer takes it as one bare word.
fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}
