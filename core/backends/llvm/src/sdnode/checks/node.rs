//! Checks one node's opcode and properties.

use crate::sdnode::model::{Node, Property};
use tdlab_backend::Input;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::point::{self, Step};

pub fn check(node: &Node, Input { records, sources, .. }: Input<'_>) -> Vec<Diagnostic> {
    let name = &node.name;
    let place = |property: Property| {
        let (def, at) = (records.def_at(node.id), node.properties.iter().position(|&each| each == property));
        let place = at.and_then(|at| point::field(sources, def, "Properties", &[Step::Element(at)]));
        place.and_then(|place| place.near(sources, def)).unwrap_or(node.span)
    };
    let mut findings = Vec::new();
    if node.opcode_parts().is_none() {
        let message =
            format!("the opcode of `{name}`, {:?}, is not of the form `Namespace::NAME`", node.opcode);
        findings.push(
            Diagnostic::warning("invalid-opcode", node.span, message)
                .with_help("LLVM generates no enumerator and no description for it"),
        );
    }
    if node.has(Property::InGlue) && node.has(Property::OptInGlue) {
        let message = format!("`{name}` has both `SDNPInGlue` and `SDNPOptInGlue`");
        findings.push(
            Diagnostic::warning("conflicting-glue", place(Property::OptInGlue), message)
                .with_help("a node takes one glue at most; keep `SDNPInGlue` if it is always there"),
        );
    }
    if node.has(Property::MemOperand) && !node.has(Property::MayLoad) && !node.has(Property::MayStore) {
        let message = format!("`{name}` has a memory operand, but neither loads nor stores");
        findings.push(
            Diagnostic::warning("idle-memory-operand", place(Property::MemOperand), message).with_help(
                "add `SDNPMayLoad` or `SDNPMayStore`, from which an instruction's flags are inferred",
            ),
        );
    }
    findings.iter_mut().for_each(|finding| finding.record = Some(name.clone()));
    findings
}
