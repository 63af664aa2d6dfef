//! Writes an op in the form that all ops share.

use super::instance::Instance;
use crate::ods::model::{Role, op_name};
use crate::ods::sample::line::{Line, Piece};
use tdlab_backend::order::sort_by;

pub fn write(instance: &Instance<'_, '_>) -> Line {
    let mut line = instance.start(&format!("{:?}", op_name(instance.op.def)));
    let mut entries: Vec<_> =
        (0..instance.slots.len()).filter_map(|at| instance.entry(at, &mut line)).collect();
    entries.extend(instance.segment_entries());
    sort_by(&mut entries, String::cmp);

    let enclosed = |open: &str, list: String, close: &str| match list.is_empty() {
        true => list,
        false => format!("{open}{list}{close}"),
    };
    let text = format!(
        "({}){}{}{} : {}",
        instance.names(Role::Operand).join(", "),
        enclosed("[", instance.names(Role::Successor).join(", "), "]"),
        enclosed(" <{", entries.join(", "), "}>"),
        enclosed(" (", instance.names(Role::Region).join(", "), ")"),
        Instance::function_type(&instance.types(Role::Operand), &instance.types(Role::Result)),
    );
    line.pieces.push(Piece { text, offset: None });
    line
}
