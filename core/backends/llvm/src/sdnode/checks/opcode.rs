//! Checks that the descriptions of one opcode agree, and that a target's opcodes are in its namespace.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::sdnode::model::{Catalog, Constraint, Node};
use tdlab_backend::diagnostic::{Diagnostic, count};
use tdlab_backend::intern::Set;

/// One finding for all the descriptions of an opcode, placed on the first that departs from the first.
pub fn check_twins(descriptions: &[&Arc<Node>]) -> Option<Diagnostic> {
    let (first, rest) = descriptions.split_first()?;
    let opcode = &first.opcode;
    let reshaped = rest.iter().find_map(|node| Some((node, node.shape_difference(first)?)));
    let (node, warning) = if let Some((node, difference)) = reshaped {
        let message = format!("`{opcode}` is described with two shapes: {difference}");
        let help = "LLVM generates no enumerator and no description for it; give each shape its own opcode";
        (node, Diagnostic::warning("conflicting-shapes", node.span, message).with_help(help))
    } else {
        let node = rest.iter().find(|node| node.profile.constraints != first.profile.constraints)?;
        let difference =
            constraint_difference(node, first).or_else(|| constraint_difference(first, node)).unwrap_or_else(
                || format!("`{}` and `{}` spell the same ones differently", node.name, first.name),
            );
        let message = format!("`{opcode}` is described with different constraints: {difference}");
        let help = "LLVM silently drops them all from the generated description, so it verifies no type";
        (node, Diagnostic::warning("conflicting-constraints", node.span, message).with_help(help))
    };
    Some(
        warning.with_record(&node.name).with_note(first.span, format!("`{}` describes it first", first.name)),
    )
}

fn constraint_difference(with: &Node, without: &Node) -> Option<String> {
    let theirs: Set<_> = without.profile.constraints.iter().map(Constraint::normalised).collect();
    let extra: &Constraint =
        with.profile.constraints.iter().find(|each| !theirs.contains(&each.normalised()))?;
    Some(format!("`{}` has `{extra}` and `{}` does not", with.name, without.name))
}

pub fn check_namespace(catalog: &Catalog, chosen: Option<&str>) -> Option<Diagnostic> {
    let target = catalog.targets.first()?;
    let namespace = chosen.map(String::from).or_else(|| catalog.default_namespace())?;
    let mut sizes = BTreeMap::<_, usize>::new();
    for (used, _) in catalog.nodes().filter_map(|node| node.opcode_parts()) {
        *sizes.entry(used).or_default() += 1;
    }
    if sizes.contains_key(namespace.as_str()) {
        return None;
    }
    let (likely, size) =
        sizes.into_iter().filter(|(used, _)| *used != "ISD").max_by_key(|&(_, size)| size)?;
    let message = format!(
        "no node of `{}` is in the namespace `{namespace}`, while `{likely}` has {}",
        target.name,
        count(size, "node")
    );
    let help = format!(
        "`-gen-sd-node-info` would describe nothing; set the namespace to `{likely}` (`-sdnode-namespace={likely}`)"
    );
    Some(
        Diagnostic::warning("empty-namespace", target.span, message)
            .with_record(&target.name)
            .with_help(help),
    )
}
