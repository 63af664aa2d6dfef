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
use tdlab_backend::records::{Def, DefId, Records};
use tdlab_backend::source::Span;

/// What was read from each of some defs, in order of creation.
pub struct ByDef<T>(Vec<(usize, T)>);

/// A def of class `Target`.
pub struct Target {
    pub name: String,
    pub span: Span,
}

/// Everything that the records say about nodes. A record of the wrong shape is kept as its error.
#[derive(Default)]
pub struct Catalog {
    pub targets: ByDef<Target>,
    pub modes: ByDef<String>,
    pub types: ByDef<ValueType>,
    pub profiles: ByDef<Result<Arc<Profile>, Diagnostic>>,
    pub nodes: ByDef<Result<Arc<Node>, Diagnostic>>,
}

impl<T> Default for ByDef<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> ByDef<T> {
    /// How many entries are of the first `count` defs.
    fn before(&self, count: usize) -> usize {
        self.0.partition_point(|(index, _)| *index < count)
    }

    /// Keeps the earlier value if the def has one.
    pub fn insert(&mut self, id: DefId, value: T) {
        if self.get(id).is_none() {
            self.0.insert(self.before(id.index()), (id.index(), value));
        }
    }

    pub fn get(&self, id: DefId) -> Option<&T> {
        self.0.get(self.before(id.index())).filter(|(index, _)| *index == id.index()).map(|(_, value)| value)
    }

    /// Each value with the index of its def.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &T)> {
        self.0.iter().map(|(index, value)| (*index, value))
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.values_from(0)
    }

    /// What was read from the defs after the first `start`.
    pub fn values_from(&self, start: usize) -> impl DoubleEndedIterator<Item = &T> {
        self.0[self.before(start)..].iter().map(|(_, value)| value)
    }

    /// Forgets all but the first `unchanged` defs.
    pub fn truncate(&mut self, unchanged: usize) {
        self.0.truncate(self.before(unchanged));
    }
}

impl Catalog {
    /// Reads the defs after the first `unchanged`.
    pub fn update(&mut self, records: &Records, unchanged: usize) {
        self.targets.truncate(unchanged);
        self.modes.truncate(unchanged);
        self.types.truncate(unchanged);
        self.profiles.truncate(unchanged);
        self.nodes.truncate(unchanged);

        let names = ["Target", "HwMode", "ValueType", "HwModeSelect", "SDTypeProfile", "SDNode"];
        let [target, mode, ty, select, profile, node] = names.map(|name| records.class(name));
        for def in records.defs_from(unchanged) {
            let is = |class: Option<_>| class.is_some_and(|class| def.derives_from(class));
            if is(node) {
                let profile = def.def("TypeProfile").and_then(|profile| self.profile(profile));
                self.nodes
                    .insert(def.id(), profile.and_then(|profile| read::node(def, profile)).map(Arc::new));
            }
            if is(profile) {
                self.profile(def).ok();
            } else if is(ty) && !is(select) {
                self.types.insert(def.id(), read::value_type(def));
            } else if is(mode) {
                self.modes.insert(def.id(), def.name().into());
            } else if is(target) {
                self.targets.insert(def.id(), Target { name: def.name().into(), span: def.span() });
            }
        }
    }

    fn profile(&mut self, def: Def<'_>) -> Result<Arc<Profile>, Diagnostic> {
        let profile =
            self.profiles.get(def.id()).cloned().unwrap_or_else(|| read::profile(def).map(Arc::new));
        self.profiles.insert(def.id(), profile.clone());
        profile
    }

    /// The nodes that could be read.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = &Arc<Node>> {
        self.nodes.values().flatten()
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
        self.targets.values().next().map(|target| format!("{}ISD", target.name))
    }

    /// The modes' names, each at the place of its number. The default is among them, defined or not.
    pub fn numbered_modes(&self) -> Vec<&str> {
        let modes = self.modes.values().map(String::as_str).chain([DEFAULT_MODE]);
        let mut modes = sorted(modes, |left, right| mode_order(left, right));
        modes.dedup();
        modes
    }
}
