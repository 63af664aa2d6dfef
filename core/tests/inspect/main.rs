//! Queries, tables and explanations.

#[path = "../programs/mod.rs"]
mod programs;
mod properties;
mod query;
mod table;
mod why;
mod written;

use tdlab_core::{Options, Project};

/// A project of one file, `a.td`, that has no errors.
fn project(text: &str) -> Project {
    let project = Project::evaluate(Options::new("a.td"), &[("a.td", text)]);
    assert!(!project.has_errors(), "{:?}", project.diagnostics());
    project
}
