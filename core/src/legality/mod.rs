//! GlobalISel's legality.

use crate::subject::{Input, Subject};

/// GlobalISel's legality.
#[derive(Default)]
pub struct Legality {}

impl Subject for Legality {
    fn update(&mut self, _input: Input<'_>, _unchanged: usize) {}
}
