//! All that the records say of scheduling, kept up to date for the checks and the cards.

use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, DefId, Records, natural_order};
use tdlab_backend::{PerDef, Shared, Sliced, Work};

use super::classes::Classes;
use super::kinds::{Kind, Kinds};
use super::machines::Machines;
use super::opcodes::{Opcodes, Override};
use crate::target::Subtargets;

#[derive(Default)]
pub struct Catalog {
    pub opcodes: Opcodes,
    pub kinds: Kinds,
    /// The `InstRW`s, by the version of the instructions.
    pub overrides: PerDef<Override, u64>,
    /// The defs that have a field `SchedModel`.
    pub members: PerDef<DefId>,
    pub machines: Machines,
    pub classes: Classes,
    /// The version from which the machines, the classes and the aliases were made.
    version: u64,
}

impl Shared for Catalog {
    fn update(&mut self, work: &mut Work<'_>) -> Sliced {
        let (records, subtargets) = (work.input.records, work.shared::<Subtargets>()?);
        let Self { opcodes, kinds, overrides, members, .. } = self;
        opcodes.read(work)?;
        kinds.all.read_class(work, "SchedReadWrite", |def, _| [Kind::read(def)])?;
        overrides.depend_on(&opcodes.defs.version());
        overrides.read_class(work, "InstRW", |def, _| [opcodes.chosen_by(def)])?;
        let field = records.names.find(b"SchedModel");
        members.read_all(work, |def, _| records.field_of_def(def.id(), field?).map(|_| def.id()))?;

        // Each of these only grows, so their sum changes whenever one does.
        let (features, processors) = subtargets.version();
        let tables = [opcodes.defs.version(), kinds.all.version(), overrides.version(), members.version()];
        let version = tables.iter().sum::<u64>() + features + processors;
        if std::mem::replace(&mut self.version, version) != version {
            self.kinds.link(&in_llvms_order(self.members_of(records, "SchedAlias")));
            self.machines = Machines::of(records, subtargets, &self.members);
            self.classes = Classes::of(records, &self.opcodes, &self.overrides);
        }
        Ok(())
    }
}

impl Catalog {
    /// A number that changes whenever any of it does, or a feature or a processor.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The defs of a class that has a field `SchedModel`.
    pub fn members_of<'a>(&self, records: &'a Records, class: &str) -> Vec<Def<'a>> {
        let Some(class) = records.class(class) else { return Vec::new() };
        self.members.iter().map(|&def| records.def_at(def)).filter(|def| def.derives_from(class)).collect()
    }
}

pub fn in_llvms_order(defs: Vec<Def<'_>>) -> Vec<Def<'_>> {
    sorted(defs, |left, right| natural_order(left.name_bytes(), right.name_bytes()))
}
