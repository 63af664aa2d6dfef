//! The model of a target that LLVM's backends share: hardware modes, value types, nodes, registers,
//! instructions and intrinsics. It reads LLVM 18 to 22, and tdlab's own library.

#![allow(
    clippy::result_large_err,
    reason = "a record of the wrong shape is rare, and its error is kept whole"
)]

mod alias;
mod condition;
mod constraint;
mod instruction;
mod intrinsic;
mod mistake;
mod node;
pub mod read;
mod registers;
pub mod sets;
mod subtarget;
mod syntax;
mod ties;
mod value_type;

pub use alias::{Alias, Binding, Bound, aliased, is_parsed_whole, register_class};
pub use condition::{Condition, Holds};
pub use constraint::{CLASSES, Constraint, Relation, Rule};
pub use instruction::{Flag, Instruction, LISTS, Operand, Shape, is_stand_in};
pub use intrinsic::{Intrinsic, numbered_intrinsics};
pub use mistake::{Mistake, Spot};
pub use node::{Node, Profile, Property};
pub use registers::{AfterClasses, Register, RegisterClass, Tuples, in_default_mode};
pub use subtarget::{FeatureSet, Subtargets};
pub use syntax::{Dialect, Dialects, Piece, Syntax, Token};
pub use value_type::{DEFAULT_MODE, ModalType, Scalar, ValueType, mode_order};

use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, DefId, Records};
use tdlab_backend::source::Span;
use tdlab_backend::{PerDef, Shared, Sliced, Work};

/// A def of class `Target`.
#[derive(Clone)]
pub struct Target {
    pub name: String,
    pub span: Span,
    /// Its `InstrInfo`. A target that has none is a sketch, which LLVM's backends cannot build.
    pub instruction_set: Option<DefId>,
    pub dialects: Dialects,
}

/// What concerns the target as a whole. A node, an instruction or an intrinsic is read from its own def.
#[derive(Default)]
pub struct Model {
    pub targets: PerDef<Target>,
    pub modes: PerDef<String>,
    pub types: PerDef<ValueType>,
    pub classes: PerDef<RegisterClass>,
    /// By the version of the classes.
    pub tuples: PerDef<Tuples, u64>,
}

impl Shared for Model {
    fn update(&mut self, work: &mut Work<'_>) -> Sliced {
        self.targets.read_class(work, "Target", |def, _| {
            let instruction_set = def.get("InstructionSet").and_then(|it| it.as_def()).map(Def::id);
            [Target {
                name: def.name().into(),
                span: def.span(),
                instruction_set,
                dialects: Dialects::read(def),
            }]
        })?;
        self.modes.read_class(work, "HwMode", |def, _| [def.name().into()])?;
        self.types.read_class(work, "ValueType", |def, _| {
            (!def.is_a("HwModeSelect")).then(|| read::value_type(def))
        })?;
        let Self { classes, tuples, .. } = self;
        classes.read_class(work, "RegisterClass", |def, reading| [RegisterClass::read(def, reading)])?;
        tuples.depend_on(&classes.version());
        tuples.read_class(work, "RegisterTuples", |def, reading| {
            [Tuples::read(def, &mut AfterClasses { classes, def_named: &mut |name| reading.def_named(name) })]
        })
    }
}

impl Model {
    /// The modes' names, each at the place of its number. The default is among them, defined or not.
    pub fn numbered_modes(&self) -> Vec<&str> {
        let modes = self.modes.iter().map(String::as_str).chain([DEFAULT_MODE]);
        let mut modes = sorted(modes, |left, right| mode_order(left, right));
        modes.dedup();
        modes
    }

    /// Whether there is a target with an instruction set and a register class, as LLVM's backends need.
    pub fn is_whole(&self) -> bool {
        !self.classes.is_empty() && self.targets.iter().any(|it| it.instruction_set.is_some())
    }
}

/// Whether the records are made with the `Target.td` of a release before LLVM 22, whose rules differ a little.
pub fn is_before_22(records: &Records) -> bool {
    records.class("DAGOperand").is_some() && records.class("RegisterClassLike").is_none()
}
