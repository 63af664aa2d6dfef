//! The typed model of a project's node descriptions, which checks, emitter and view all read.

mod constraint;
mod node;
pub mod read;
mod value_type;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use constraint::{CLASSES, Constraint, Relation, Rule};
pub use node::{Node, Profile, Property};
pub use value_type::{DEFAULT_MODE, ModalType, Scalar, ValueType, mode_order};

use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::order::sorted;
use tdlab_backend::records::ValueRef;
use tdlab_backend::source::Span;
use tdlab_backend::{PerDef, Sliced, Work};

/// A def of class `Target`.
pub struct Target {
    pub name: String,
    pub span: Span,
}

/// Everything that the records say about nodes. A record of the wrong shape is kept as its error.
#[derive(Default)]
pub struct Catalog {
    pub targets: PerDef<Target>,
    pub modes: PerDef<String>,
    pub types: PerDef<ValueType>,
    pub profiles: PerDef<Result<Arc<Profile>, Diagnostic>>,
    pub nodes: PerDef<Result<Arc<Node>, Diagnostic>>,
}

impl Catalog {
    pub fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        let Self { targets, modes, types, profiles, nodes } = self;
        targets
            .read_class(work, "Target", |def, _| [Target { name: def.name().into(), span: def.span() }])?;
        modes.read_class(work, "HwMode", |def, _| [def.name().into()])?;
        types.read_class(work, "ValueType", |def, _| {
            (!def.is_a("HwModeSelect")).then(|| read::value_type(def))
        })?;
        profiles.read_class(work, "SDTypeProfile", |def, _| [read::profile(def).map(Arc::new)])?;
        nodes.read_class(work, "SDNode", |def, _| {
            let known = |value: ValueRef<'_>| profiles.of(value.as_def()?.id()).first().cloned();
            let profile = def.read("TypeProfile", "an `SDTypeProfile`", known).and_then(|profile| profile);
            [profile.and_then(|profile| read::node(def, profile)).map(Arc::new)]
        })
    }

    /// The nodes that could be read.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = &Arc<Node>> {
        self.nodes.iter().flatten()
    }

    /// The descriptions of each target-specific opcode.
    pub fn by_opcode(&self) -> BTreeMap<&str, Vec<&Arc<Node>>> {
        let mut opcodes = BTreeMap::<_, Vec<_>>::new();
        for node in self.nodes().filter(|node| node.is_target_specific()) {
            opcodes.entry(node.opcode.as_str()).or_default().push(node);
        }
        opcodes
    }

    /// The namespace whose nodes are generated unless another is asked for.
    pub fn default_namespace(&self) -> Option<String> {
        self.targets.first().map(|target| format!("{}ISD", target.name))
    }

    /// The modes' names, each at the place of its number. The default is among them, defined or not.
    pub fn numbered_modes(&self) -> Vec<&str> {
        let modes = self.modes.iter().map(String::as_str).chain([DEFAULT_MODE]);
        let mut modes = sorted(modes, |left, right| mode_order(left, right));
        modes.dedup();
        modes
    }
}
