//! Sorts the instructions into classes that every model schedules alike.

use tdlab_backend::PerDef;
use tdlab_backend::intern::Map;
use tdlab_backend::records::{Def, DefId, Records, ValueRef};

use super::catalog::in_llvms_order;
use super::fields;
use super::opcodes::{Opcodes, Override};

/// Instructions with one `SchedRW`, one itinerary class, and the same `InstRW`s.
///
/// A class that `InstRW`s have emptied stays. So a model needs costs even for the writes that it overrides everywhere.
#[derive(Clone)]
pub struct Class {
    /// An instruction that has its `SchedRW`.
    pub example: DefId,
    pub itinerary: Option<DefId>,
    /// Each model that has an `InstRW` for it, with the first such.
    overrides: Vec<(DefId, DefId)>,
    size: usize,
}

/// Two `InstRW`s of one model, and the instructions that both name.
pub struct Overlap {
    pub earlier: DefId,
    pub later: DefId,
    pub instructions: Vec<DefId>,
}

#[derive(Default)]
pub struct Classes {
    pub all: Vec<Class>,
    places: Map<DefId, usize>,
    pub overlaps: Vec<Overlap>,
}

impl Class {
    pub fn is_overridden(&self) -> bool {
        !self.overrides.is_empty()
    }

    /// Its `InstRW` in a model.
    pub fn override_in(&self, model: DefId) -> Option<DefId> {
        self.overrides.iter().find(|it| it.0 == model).map(|it| it.1)
    }
}

impl Classes {
    pub fn of(records: &Records, opcodes: &Opcodes, overrides: &PerDef<Override, u64>) -> Self {
        let (mut classes, mut known) = (Self::default(), Map::default());
        for instruction in opcodes.defs.iter().map(|&def| records.def_at(def)) {
            let itinerary = fields::def(instruction, "Itinerary").map(Def::id);
            let key = (itinerary, instruction.get("SchedRW").map(ValueRef::raw));
            let at = *known.entry(key).or_insert(classes.all.len());
            if at == classes.all.len() {
                classes.all.push(Class {
                    example: instruction.id(),
                    itinerary,
                    overrides: Vec::new(),
                    size: 0,
                });
            }
            classes.all[at].size += 1;
            classes.places.insert(instruction.id(), at);
        }
        for def in in_llvms_order(overrides.iter().map(|it| records.def_at(it.def)).collect()) {
            if let (Some(model), [read]) = (fields::def(def, "SchedModel"), overrides.of(def.id())) {
                classes.apply(model, read);
            }
        }
        classes
    }

    pub fn class_of(&self, instruction: DefId) -> Option<&Class> {
        Some(&self.all[*self.places.get(&instruction)?])
    }

    fn apply(&mut self, model: Def<'_>, applied: &Override) {
        let (mut groups, mut known) = (Vec::<(usize, Vec<DefId>)>::new(), Map::default());
        for &instruction in &applied.instructions {
            let Some(&class) = self.places.get(&instruction) else { continue };
            let at = *known.entry(class).or_insert(groups.len());
            groups.extend((at == groups.len()).then(|| (class, Vec::new())));
            groups[at].1.push(instruction);
        }
        for (mut at, members) in groups {
            let earlier = self.all[at].override_in(model.id());
            let is_split = !self.all[at].is_overridden() || self.all[at].size != members.len();
            if is_split {
                self.all[at].size -= members.len();
                self.all.push(Class { size: members.len(), ..self.all[at].clone() });
                at = self.all.len() - 1;
                self.places.extend(members.iter().map(|&member| (member, at)));
            }
            match earlier {
                None => self.all[at].overrides.push((model.id(), applied.def)),
                // A model may ask that an overlap be let pass, but is heard only if it covers a whole class.
                Some(_) if !is_split && !fields::is_on(model, "FullInstRWOverlapCheck") => {}
                Some(earlier) => match self.overlaps.last_mut().filter(|it| it.later == applied.def) {
                    Some(overlap) if overlap.earlier == earlier => overlap.instructions.extend(members),
                    Some(_) => {}
                    None => {
                        self.overlaps.push(Overlap { earlier, later: applied.def, instructions: members })
                    }
                },
            }
        }
    }
}
