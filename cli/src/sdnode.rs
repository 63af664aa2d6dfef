//! The flags that concern SelectionDAG nodes.

use clap::Args;
use tdlab_core::Project;

use crate::Outcome;

#[derive(Args)]
pub struct EmitterFlags {}

#[derive(Args)]
pub struct CheckFlags {}

impl EmitterFlags {
    pub fn apply(&self, _project: &mut Project) -> Outcome {
        Ok(())
    }
}

impl CheckFlags {
    pub fn apply(&self, _project: &mut Project) -> Outcome {
        Ok(())
    }
}
