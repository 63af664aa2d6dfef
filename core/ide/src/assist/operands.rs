//! The classes of record that may stand in a list of operands, such as `(ins ...)`.

use super::Analysis;
use tdlab_records::Class;
use tdlab_syntax::tree::typed::Dag;
use tdlab_syntax::tree::{Extent, NodeKind};

const OF_LLVM: &str = "DAGOperand Operand RegisterClass RegisterOperand PointerLikeRegClass TypedOperand";

/// By the field that the dag is given to, where that matters, and by its operator.
fn class_names(field: &[u8], operator: &[u8]) -> &'static [&'static str] {
    match (field, operator) {
        (b"parameters", b"ins") => &["AttrOrTypeParameter"],
        (b"builders", b"ins") => &["CArg"],
        (_, b"ins") => &[OF_LLVM, "TypeConstraint Attr Property OpVariable"],
        (_, b"outs") => &[OF_LLVM, "TypeConstraint OpVariable"],
        (b"MIOperandInfo", b"ops") => &[OF_LLVM],
        (_, b"region") => &["Region"],
        (_, b"successor") => &["Successor"],
        _ => &[],
    }
}

impl Analysis<'_> {
    /// Whether an operand of an instruction or of an op is to be written at an offset.
    pub fn is_at_operand(&self, offset: u32) -> bool {
        !self.operand_classes(offset).is_empty()
    }

    /// The classes for the value that begins at an offset; none unless that is in such a list.
    pub(super) fn operand_classes(&self, offset: u32) -> Vec<Class<'_>> {
        let names = self.operand_class_names(offset).unwrap_or_default();
        names.iter().flat_map(|it| it.split(' ')).filter_map(|name| self.records.class(name)).collect()
    }

    fn operand_class_names(&self, offset: u32) -> Option<&'static [&'static str]> {
        let tree = &self.own().tree;
        let before = tree.token_before(offset)?;
        let around = || tree.nodes_around(Extent { end: before.extent().start + 1, ..before.extent() });
        let list = around().filter(|node| node.kind() == NodeKind::Dag).last()?;
        let operator = Dag::of(list)?.entries().next()?.value()?;
        let is_own_comma = before.is(b',') && list.own_tokens().any(|it| it.extent() == before.extent());
        let field = around().filter(|node| node.kind() == NodeKind::Binding).last();
        (is_own_comma || before.extent() == operator.extent())
            .then(|| class_names(field.map_or(&[], |it| it.first_token().text()), operator.text()))
    }
}
