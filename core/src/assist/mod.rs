//! What an editor asks about the text.

use crate::subject::{Input, Subject};

/// The indexes that answer an editor's questions.
#[derive(Default)]
pub struct Assist {}

impl Subject for Assist {
    fn update(&mut self, _input: Input<'_>, _unchanged: usize) {}
}
