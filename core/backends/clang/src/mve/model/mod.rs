//! What the records say, as types: the one thing that checks, emitters and explanations read.

mod code;
mod formula;
mod immediate;
mod intrinsic;
mod script;
mod types;

pub(super) use code::{Callee, Code, CppFunction, Operation, Origin, StepId};
pub(super) use formula::{Formula, NoType, Shape};
pub use immediate::Immediate;
pub(super) use immediate::Rule;
pub(super) use intrinsic::{Argument, Intrinsic, Typed};
pub(super) use script::{Body, Call, Node, NodeId, PieceId, Script, TypeId};
pub use types::LaneKind;
pub(super) use types::{Primitive, Scalar, Type, Vector};

use std::rc::Rc;

use super::mistake::Mistake;
use tdlab_backend::PerDef;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::DefId;

/// One `Intrinsic` record with one entry of its `params`.
pub(super) struct Row {
    pub def: DefId,
    /// The name without its type suffix.
    pub family: Rc<str>,
    pub name: String,
    /// The entry of `params`; void if it could not be read.
    pub parameter: Type,
    pub outcome: Result<Intrinsic, Box<Mistake>>,
    /// The work of reading this row and all before it.
    pub work: usize,
}

impl Row {
    pub fn polymorphic_name(&self) -> Option<&str> {
        self.outcome.as_ref().ok()?.polymorphic_name.as_deref()
    }
}

/// A `#define` of `arm_cde.h`.
pub(super) struct Macro {
    pub name: String,
    pub parameters: Vec<String>,
    pub expansion: String,
}

/// Everything that a file describes.
#[derive(Default)]
pub(super) struct Model {
    /// Sorted by record name, the order in which a formula searches them.
    pub primitives: Vec<Primitive>,
    /// Each `PrimitiveType` record, or what is wrong with it.
    pub declared: PerDef<Result<Primitive, Diagnostic>>,
    /// A formula such as `DoubleSize<Scalar>` can find a type that is defined after the intrinsic,
    /// so these depend on all the primitives.
    pub rows: PerDef<Row, Vec<Primitive>>,
    /// Indexes of `rows`, by name. Of the rows that share a name, Clang keeps the last.
    pub by_name: Vec<usize>,
}

impl Model {
    /// The indexes of the rows that share each name, by name.
    pub fn namesakes(&self) -> impl Iterator<Item = &[usize]> {
        self.by_name.chunk_by(|&left, &right| self.rows[left].name == self.rows[right].name)
    }

    /// The index of the row that has each name, by name.
    pub fn kept(&self) -> impl Iterator<Item = usize> {
        self.namesakes().filter_map(|rows| rows.last().copied())
    }

    /// The intrinsics that reach the output, by name.
    pub fn intrinsics(&self) -> impl Iterator<Item = (&str, &Intrinsic)> {
        let rows = self.kept().map(|index| &self.rows[index]);
        rows.filter_map(|row| Some((row.name.as_str(), row.outcome.as_ref().ok()?)))
    }

    /// The intrinsics for which this file defines a builtin, by name.
    pub fn builtins(&self) -> impl Iterator<Item = (&str, &Intrinsic)> {
        self.intrinsics().filter(|(_, intrinsic)| !intrinsic.is_header_only)
    }
}
