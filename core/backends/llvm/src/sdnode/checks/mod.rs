//! Finds the mistakes in descriptions themselves, which LLVM does not look for.

pub mod faults;
mod node;
mod opcode;
mod profile;

use super::Finding;
use super::model::Catalog;
use super::severity::Users;
use faults::Fault;
use tdlab_backend::intern::Map;
use tdlab_backend::{Input, PerDef};

pub fn check(
    catalog: &Catalog,
    faults: &PerDef<Fault, u64>,
    uses: &Users,
    namespace: Option<&str>,
    input: Input<'_>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut users = Map::default();
    for node in catalog.nodes().filter(|node| !faults.of(node.profile.id).is_empty()) {
        users.entry(node.profile.id).or_insert(&**node);
    }
    for profile in catalog.profiles.iter().flatten() {
        let faults = faults.of(profile.id);
        if !faults.is_empty() {
            let reports = profile::report(profile, faults, users.get(&profile.id).copied(), input);
            findings
                .extend(reports.into_iter().map(|report| (vec![profile.id], uses.grade(profile.id, report))));
        }
    }
    for node in catalog.nodes() {
        findings.extend(node::check(node, input).into_iter().map(|finding| (vec![node.id], finding)));
    }
    for twins in catalog.by_opcode().values() {
        let ids = || twins.iter().map(|node| node.id).collect();
        findings.extend(opcode::check_twins(twins).map(|finding| (ids(), finding)));
    }
    findings.extend(opcode::check_namespace(catalog, namespace).map(|finding| (Vec::new(), finding)));
    findings
}

/// `a`, `a and b`, `a, b and c`.
pub fn conjunction(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
