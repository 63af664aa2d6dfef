//! From text to statements: the lexer, the preprocessor and a parser that recovers from errors.
//!
//! There is no tree for a file, because an `include` or `#ifdef` may cut through a statement. The
//! parser takes one top-level statement at a time from the preprocessed stream of tokens.

pub mod alone;
pub mod ast;
mod directive;
mod expression;
mod include;
mod lexer;
mod parser;
mod record;
pub mod scan;
mod statement;
mod stream;
mod token;

pub use lexer::next_token_after;
pub use parser::Parser;
pub use stream::{Interruption, Reader, ReaderMark, Stream};
pub use token::{Word, reserved_names};
