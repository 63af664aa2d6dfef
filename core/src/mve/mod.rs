//! Arm MVE and CDE intrinsics.

use crate::subject::{Input, Subject};

/// Arm MVE and CDE intrinsics.
#[derive(Default)]
pub struct Mve {}

impl Subject for Mve {
    fn update(&mut self, _input: Input<'_>, _unchanged: usize) {}
}
