//! The contract of backends, held for all that are registered and for one from outside.

mod contract;
mod early;
mod edits;
mod fixes;
mod one_message;
#[allow(dead_code, reason = "its `main` is the example's")]
#[path = "../../examples/opcodes.rs"]
mod opcodes;
mod point;
#[path = "../programs/mod.rs"]
mod programs;
mod slips;

use tdlab_core::{Options, Project};

const ROOT: &str = "case.td";

fn evaluate(text: &str) -> Project {
    Project::evaluate(Options::new(ROOT), &[(ROOT, text)])
}

fn edit(project: &mut Project, text: &str) {
    project.refresh(&[(ROOT, text)], ROOT);
    project.run(&[(ROOT, text)], u64::MAX);
}
