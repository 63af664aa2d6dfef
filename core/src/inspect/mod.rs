//! Questions about a result.

use crate::subject::{Input, Subject};

/// Questions about a result.
#[derive(Default)]
pub struct Listing {}

impl Subject for Listing {
    fn update(&mut self, _input: Input<'_>, _unchanged: usize) {}
}
