//! Where the bits of a field were assigned, and the numbers that they came from.

use std::rc::Rc;

use tdlab_base::source::{Sources, Span};
use tdlab_records::{Def, Step, ValueKind, ValueRef};
use tdlab_syntax::tree::NodeKind;

use super::walk::Walker;
use super::written::{Context, Written};

/// An assignment of which something is left in a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assigned {
    /// The bits that no later assignment replaced; none if the field is not of type `bits`.
    pub bits: Vec<usize>,
    /// Its expression.
    pub span: Span,
    /// The numbers, and the defs, that the expression reads through fields and template arguments.
    pub constants: Vec<Span>,
}

/// The assignments that make up a def's field, such as `let Inst{6...0} = opcode`, the last one first.
pub fn assignments(sources: &Sources, def: Def<'_>, field: &str) -> Vec<Assigned> {
    let walker = Walker::new(def.records(), sources);
    let live = walker.live_assignments(&Context::of(def), field.as_bytes()).into_iter();
    live.map(|(written, bits)| {
        let mut constants = Vec::new();
        walker.constants(written.clone(), &mut constants);
        Assigned { bits, span: written.span(), constants }
    })
    .collect()
}

impl<'a> Walker<'a> {
    fn live_assignments(&self, record: &Context<'a>, name: &[u8]) -> Vec<(Written<'a>, Vec<usize>)> {
        let (records, origins, mut live) = (self.records, &self.records.origins, Vec::new());
        let Some(field) = records.names.find(name) else { return live };
        let value = record.def.and_then(|def| records.field_of_def(def.id(), field));
        let mut is_open = match value.map(|value| ValueRef::new(records, value).kind()) {
            Some(ValueKind::Bits(bits)) => vec![true; bits.len()],
            _ => Vec::new(),
        };
        let mut context = Context { parents: Vec::new(), ..record.clone() };
        let mut steps = origins.steps(record.origin);
        while let Some(step) = steps.next() {
            match step {
                Step::Assign(id) if origins.assignment(id).field == field => {
                    let assignment = origins.assignment(id);
                    let listed = assignment.bits.and_then(|list| ValueRef::new(records, list).as_list());
                    let mut bits: Vec<_> = match listed {
                        Some(list) => list.filter_map(|bit| bit.as_int()?.try_into().ok()).collect(),
                        None => (0..is_open.len()).collect(),
                    };
                    bits.retain(|&bit| is_open.get_mut(bit).is_some_and(std::mem::take));
                    if !bits.is_empty() || is_open.is_empty() {
                        let written = self.value_at(assignment.value_span, Rc::new(context.clone()));
                        live.extend(written.map(|written| (written, bits)));
                    }
                    if assignment.bits.is_none() {
                        break;
                    }
                }
                Step::Inherit(id)
                    if records.layouts.slot(origins.inheritance(id).layout, field).is_some() =>
                {
                    context.parents.push(origins.inheritance(id));
                    steps = origins.steps(origins.inheritance(id).origin);
                }
                _ => {}
            }
        }
        live
    }

    fn constants(&self, written: Written<'a>, found: &mut Vec<Span>) {
        let written = self.followed(written);
        let node = written.node;
        let inner: Vec<_> = match node.kind() {
            // What is left of a name is a def, or a field that is assigned in pieces.
            NodeKind::Name if written.value.and_then(ValueRef::as_def).is_none() => {
                self.live_assignments(&written.context, node.text()).into_iter().map(|it| it.0).collect()
            }
            NodeKind::Name | NodeKind::Literal => {
                let is_new = node.text() != b"?" && !found.contains(&written.span());
                return found.extend(is_new.then(|| written.span()));
            }
            NodeKind::Suffixed => node.children().take(1).map(|base| written.with(base)).collect(),
            _ => node.children().map(|child| written.with(child)).collect(),
        };
        for part in inner {
            self.deeper(|| self.constants(part, found));
        }
    }
}
