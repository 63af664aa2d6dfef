//! An op's traits, flattened in the order in which MLIR verifies them.

use tdlab_backend::intern::Set;
use tdlab_backend::records::{Def, DefId, ValueRef};

use super::{elements, spelt};
use crate::ods::report::{Checked, Piece, Report, Step};

pub struct Trait<'a> {
    pub def: Def<'a>,
    /// The element of the op's `traits` that brings it.
    pub piece: Piece,
}

impl Trait<'_> {
    pub fn is_native(&self, name: &str) -> bool {
        let Some(class) = self.def.text("trait") else { return false };
        match self.def.text("cppNamespace") {
            Some(namespace) => namespace == "::mlir::OpTrait" && class == name,
            None => class.strip_prefix("::mlir::OpTrait::") == Some(name),
        }
    }

    /// The names in a field that holds a list of strings, or one.
    pub fn names(&self, field: &str) -> Vec<String> {
        let values = elements(self.def, field).chain(self.def.get(field));
        values.filter_map(ValueRef::as_string).map(String::from).collect()
    }
}

enum Task<'a> {
    Open(Def<'a>),
    /// Its bases have been added.
    Add(Def<'a>),
}

pub fn read<'a>(op: Def<'a>, report: &Report<'_>) -> Checked<Vec<Trait<'a>>> {
    let (mut traits, mut seen) = (Vec::new(), Set::<DefId>::default());
    let defs_in = |def, field| elements(def, field).filter_map(ValueRef::as_def).collect::<Vec<_>>();
    for (at, listed) in op.defs("traits")?.into_iter().enumerate() {
        let piece = Piece::field("traits").then(Step::Element(at));
        let mut tasks = vec![Task::Open(listed)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Open(def) if !seen.insert(def.id()) => {}
                Task::Open(def) => {
                    let inner = if def.is_a("TraitList") { "traits" } else { "baseInterfaces" };
                    tasks.extend((inner != "traits").then_some(Task::Add(def)));
                    tasks.extend(defs_in(def, inner).into_iter().rev().map(Task::Open));
                }
                Task::Add(def) => {
                    if def.get("dependentTraits").is_none() {
                        let message = format!("`{}` is not a trait of operations", spelt(def));
                        let help = "it may be one of types or attributes; an op takes an `OpInterface` or a `NativeOpTrait`";
                        return Err(report.error("op-trait", &piece, message).with_help(help));
                    }
                    let needed = defs_in(def, "dependentTraits");
                    if let Some(&lacking) = needed.iter().find(|it| !seen.contains(&it.id())) {
                        let (name, lacking) = (spelt(def), spelt(lacking));
                        let message = format!("the trait `{name}` needs `{lacking}` before it in the list");
                        return Err(report.error("op-trait", &piece, message));
                    }
                    traits.push(Trait { def, piece: piece.clone() });
                }
            }
        }
    }
    Ok(traits)
}
