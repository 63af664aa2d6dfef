//! SelectionDAG nodes.

use crate::subject::{Input, Subject};

/// SelectionDAG nodes.
#[derive(Default)]
pub struct SdNodes {}

impl Subject for SdNodes {
    fn update(&mut self, _input: Input<'_>, _unchanged: usize) {}
}
