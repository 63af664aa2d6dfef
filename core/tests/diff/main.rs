//! Comparing two versions, applying patches, and the checks on predicates and overridden assignments.

mod amdgpu;
mod compare;
mod patch;
mod predicates;

use tdlab_core::{Options, Project};

const EXAMPLE: &str = include_str!("../../../examples/diff/01-lost-predicate.td");

fn evaluate(text: &str) -> Project {
    let project = Project::evaluate(Options::new("a.td"), &[("a.td", text)]);
    assert!(!project.has_errors(), "{:?} in\n{text}", project.diagnostics());
    project
}

fn edit(project: &mut Project, text: &str) {
    project.refresh(&[("a.td", text)], "a.td");
    project.run(&[("a.td", text)], u64::MAX);
}

fn replaced(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "there is no `{from}`");
    text.replacen(from, to, 1)
}
