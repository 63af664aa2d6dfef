//! The card of a rewrite.

use serde::Serialize;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::Def;
use ts_rs::TS;

use super::{Head, Written};
use crate::ods::model::{elements, spelt_value};
use crate::ods::report::{Checked, Piece, Report, Step};
use crate::ods::rewrite::node::{Node, Reader};
use crate::ods::sample::{Change, change};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MlirRewrite")]
pub struct RewriteCard {
    #[serde(flatten)]
    pub head: Head,
    #[serde(flatten)]
    pub change: Change,
    /// What else must hold for it to apply.
    pub conditions: Vec<Written>,
}

pub fn card(head: Head, def: Def<'_>, report: &Report<'_>) -> Checked<RewriteCard> {
    let mut reader = Reader::new(report);
    let source = reader.node(def.dag("sourcePattern")?.value(), None, Piece::field("sourcePattern"))?;
    let mut list = |field| {
        let piece = |at| Piece::field(field).then(Step::Element(at));
        elements(def, field)
            .enumerate()
            .map(|(at, it)| reader.node(it, None, piece(at)))
            .collect::<Checked<Vec<_>>>()
    };
    let (results, constraints) = (list("resultPatterns")?, list("constraints")?);
    if reader.met_unsound_op {
        return Err(Diagnostic::error("rewrite-invalid", def.span(), "an op that it uses has an error"));
    }
    let mut conditions = Vec::new();
    add_constrained(&source, report, &mut conditions);
    conditions.extend(constraints.iter().map(|node| {
        let symbols: Vec<_> = node
            .operands
            .iter()
            .filter_map(|it| it.label.as_ref())
            .map(|(label, _)| format!(" ${label}"))
            .collect();
        let own = node.binding.as_ref().map(|name| format!(":${name}")).unwrap_or_default();
        Written {
            text: format!("({}{own}{})", spelt_value(node.value), symbols.join(",")),
            place: report.span(&node.piece),
        }
    }));
    Ok(RewriteCard { head, change: change(def.records(), &source, &results), conditions })
}

/// Adds the symbols that the source pattern constrains, as in `F32:$x`.
fn add_constrained(node: &Node<'_>, report: &Report<'_>, conditions: &mut Vec<Written>) {
    if let Some((label, _)) = node.label.as_ref().filter(|_| node.is_leaf() && !node.is_symbol()) {
        conditions.push(Written {
            text: format!("{}:${label}", spelt_value(node.value)),
            place: report.span(&node.piece),
        });
    }
    node.operands.iter().for_each(|operand| add_constrained(operand, report, conditions));
}
