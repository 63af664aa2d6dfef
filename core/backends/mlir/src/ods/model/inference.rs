//! Whether MLIR can write the inference of an op's result types by itself.

use super::{Arity, Op, Role};

/// The def of the interface through which an op infers its result types.
pub const INFERENCE: &str = "InferTypeOpInterface";

fn declares_inference(op: &Op<'_>) -> bool {
    op.traits.iter().any(|it| {
        it.def.text("cppInterfaceName").is_some_and(|name| name == INFERENCE)
            && it.def.text("cppNamespace").is_some_and(|namespace| namespace == "::mlir")
    })
}

/// Whether MLIR writes the op's `inferReturnTypes`, which it does only in a file that has the interface.
fn is_generated(op: &Op<'_>) -> bool {
    op.def.records().def(INFERENCE).is_some() && has_known_results(op)
}

/// Whether the op has an `inferReturnTypes`, whoever writes it.
pub fn infers(op: &Op<'_>) -> bool {
    declares_inference(op) || is_generated(op)
}

/// Whether the op's author writes its `inferReturnTypes`.
pub fn infers_by_hand(op: &Op<'_>) -> bool {
    declares_inference(op) && !is_generated(op)
}

/// Whether each result's type follows from its constraint, or from an argument through the traits.
pub fn has_known_results(op: &Op<'_>) -> bool {
    let results = op.with_role(Role::Result);
    if results.clone().next().is_none() || results.clone().any(|(_, it)| it.arity != Arity::One) {
        return false;
    }
    if op.native_trait("SameOperandsAndResultType").is_some() {
        return op.with_role(Role::Operand).any(|(_, operand)| operand.arity == Arity::One);
    }
    if op.traits.iter().any(|it| it.def.name() == INFERENCE) {
        return false;
    }
    let mut unknown: Vec<_> =
        results.filter(|(_, it)| !it.has_fixed_type()).map(|(_, it)| &*it.name).collect();
    let links = links(op);
    while let Some(at) = unknown.iter().position(|&result| {
        let is_known = |source: &String| !unknown.contains(&source.as_str());
        links
            .iter()
            .any(|(sources, targets)| targets.iter().any(|it| it == result) && sources.iter().any(is_known))
    }) {
        unknown.swap_remove(at);
    }
    unknown.is_empty()
}

/// Lists of names, where the type of any of the first gives those of all the second.
fn links(op: &Op<'_>) -> Vec<(Vec<String>, Vec<String>)> {
    let link = |it: &super::Trait<'_>| {
        if it.def.is_a("AllTypesMatch") {
            Some((it.names("values"), it.names("values")))
        } else {
            it.def.is_a("TypesMatchWith").then(|| (it.names("lhs"), it.names("rhs")))
        }
    };
    op.traits.iter().filter_map(link).collect()
}
