//! The typed model of a project's node descriptions, which checks, emitter and view all read.

use std::collections::BTreeMap;
use std::sync::Arc;

pub use crate::target::{
    CLASSES, Constraint, DEFAULT_MODE, Node, Profile, Property, Relation, Rule, Scalar, ValueType, read,
};

use crate::target::{Model, Target};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::ValueRef;
use tdlab_backend::{PerDef, Sliced, Work};

/// Everything that the records say about nodes. A record of the wrong shape is kept as its error.
#[derive(Default)]
pub struct Catalog {
    pub targets: Vec<Target>,
    modes: Vec<String>,
    pub types: Vec<ValueType>,
    /// The versions of the tables from which those three were copied.
    pub copied: Option<[u64; 3]>,
    pub profiles: PerDef<Result<Arc<Profile>, Diagnostic>>,
    pub nodes: PerDef<Result<Arc<Node>, Diagnostic>>,
}

impl Catalog {
    pub fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        let model = work.shared::<Model>()?;
        let versions = [model.targets.version(), model.modes.version(), model.types.version()];
        if self.copied.replace(versions) != Some(versions) {
            self.targets = model.targets.to_vec();
            self.modes = model.numbered_modes().into_iter().map(String::from).collect();
            self.types = model.types.to_vec();
        }
        let Self { profiles, nodes, .. } = self;
        profiles.read_class(work, "SDTypeProfile", |def, _| [read::profile(def).map(Arc::new)])?;
        nodes.read_class(work, "SDNode", |def, _| {
            let known = |value: ValueRef<'_>| profiles.of(value.as_def()?.id()).first().cloned();
            let profile = def.read("TypeProfile", "an `SDTypeProfile`", known).and_then(|profile| profile);
            [profile.and_then(|profile| read::node(def, profile)).map(Arc::new)]
        })
    }

    /// The hardware modes, each at the place of its number.
    pub fn numbered_modes(&self) -> Vec<&str> {
        self.modes.iter().map(String::as_str).collect()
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
}
