//! From text to syntax: one lexer, one preprocessor and one grammar, with two uses.
//!
//! The evaluator takes one top-level [statement](ast) at a time from a preprocessed [`Stream`], because an
//! `include` or an `#ifdef` may cut through a def. Tools take the lossless [tree] of one whole file.

pub mod alone;
pub mod ast;
mod broken_string;
mod directive;
mod grammar;
mod include;
mod kind;
mod lexer;
mod reader;
mod runs;
mod stream;
mod token;
pub mod tree;

pub use grammar::{block_left_open, unclosed_block};
pub use lexer::next_token_after;
pub use reader::{Reader, ReaderMark};
pub use stream::{Interruption, Stream};
pub use token::{Word, reserved_names};
