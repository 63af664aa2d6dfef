//! Checks one node's opcode and properties.

use crate::sdnode::model::{Node, Property};
use crate::sdnode::spelling::Statement;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::source::Sources;

pub fn check(node: &Node, sources: &Sources) -> Vec<Diagnostic> {
    let name = &node.name;
    let place =
        |property: Property| Statement::at(sources, node.span).only_use(property.name()).unwrap_or(node.span);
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
    findings.into_iter().map(|finding| finding.with_record(name)).collect()
}
