//! The model of a target that LLVM's backends share: hardware modes, value types, nodes, registers,
//! instructions and intrinsics. It reads LLVM 18 to 22, and tdlab's own library.

#![allow(
    clippy::result_large_err,
    reason = "a record of the wrong shape is rare, and its error is kept whole"
)]

mod condition;
mod constraint;
mod instruction;
mod intrinsic;
mod node;
pub mod read;
mod registers;
mod subtarget;
mod value_type;

pub use condition::{Condition, Holds};
pub use constraint::{CLASSES, Constraint, Relation, Rule};
pub use instruction::{Flag, Instruction};
pub use intrinsic::{Intrinsic, numbered_intrinsics};
pub use node::{Node, Profile, Property};
pub use registers::{Register, RegisterClass};
pub use subtarget::{FeatureSet, Subtargets};
pub use value_type::{DEFAULT_MODE, ModalType, Scalar, ValueType, mode_order};

use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, DefId};
use tdlab_backend::source::Span;
use tdlab_backend::{PerDef, Shared, Sliced, Work};

/// A def of class `Target`.
#[derive(Clone)]
pub struct Target {
    pub name: String,
    pub span: Span,
    /// Its `InstrInfo`. A target that has none is a sketch, which LLVM's backends cannot build.
    pub instruction_set: Option<DefId>,
}

/// What concerns the target as a whole. A node, an instruction or an intrinsic is read from its own def.
#[derive(Default)]
pub struct Model {
    pub targets: PerDef<Target>,
    pub modes: PerDef<String>,
    pub types: PerDef<ValueType>,
    pub classes: PerDef<RegisterClass>,
}

impl Shared for Model {
    fn update(&mut self, work: &mut Work<'_>) -> Sliced {
        self.targets.read_class(work, "Target", |def, _| {
            let instruction_set = def.get("InstructionSet").and_then(|it| it.as_def()).map(Def::id);
            [Target { name: def.name().into(), span: def.span(), instruction_set }]
        })?;
        self.modes.read_class(work, "HwMode", |def, _| [def.name().into()])?;
        self.types.read_class(work, "ValueType", |def, _| {
            (!def.is_a("HwModeSelect")).then(|| read::value_type(def))
        })?;
        let sources = work.input.sources;
        self.classes
            .read_class(work, "RegisterClass", |def, reading| [RegisterClass::read(def, reading, sources)])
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

    /// The classes that hold a register.
    pub fn classes_of(&self, register: DefId) -> impl Iterator<Item = &RegisterClass> {
        self.classes.iter().filter(move |class| class.members.contains(&Register::Def(register)))
    }
}
