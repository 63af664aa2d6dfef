//! The scheduling models that processors use, each with the defs that belong to it.

use tdlab_backend::intern::Map;
use tdlab_backend::records::{Def, DefId, Records};

use super::fields;
use crate::target::Subtargets;

/// A `SchedMachineModel`, or the itineraries of a processor that has none.
pub struct Machine {
    pub def: DefId,
    /// Their places in [`Subtargets::processors`].
    pub processors: Vec<usize>,
    /// Its `ProcessorItineraries`, if those list anything.
    pub itineraries: Option<DefId>,
    pub members: Vec<DefId>,
    /// The first `WriteRes` or `ReadAdvance` of each write or read.
    pub costs: Map<DefId, DefId>,
    /// The first `ItinRW` of each itinerary class.
    pub by_itinerary: Map<DefId, DefId>,
    /// Whether it gives any write a cost. If so, it must give one to all.
    pub has_costs: bool,
}

/// In the order of their first processors.
#[derive(Default)]
pub struct Machines {
    pub all: Vec<Machine>,
    places: Map<DefId, usize>,
}

/// The classes whose defs give a cost to a kind, with the field that names it.
pub const COSTS: [(&str, &str); 2] = [("WriteRes", "WriteType"), ("ReadAdvance", "ReadType")];

fn itineraries<'a>(owner: Def<'a>, field: &str) -> Option<Def<'a>> {
    fields::def(owner, field).filter(|&it| fields::defs(it, "IID").next().is_some())
}

impl Machines {
    pub fn of(records: &Records, subtargets: &Subtargets, members: &[DefId]) -> Self {
        let mut machines = Self::default();
        for (place, processor) in subtargets.processors.iter().enumerate() {
            let own = itineraries(records.def_at(processor.def), "ProcItin");
            let Some(def) = own.map(Def::id).or(processor.model) else { continue };
            let at = *machines.places.entry(def).or_insert(machines.all.len());
            if at == machines.all.len() {
                machines.all.push(Machine {
                    def,
                    processors: Vec::new(),
                    itineraries: own.or_else(|| itineraries(records.def_at(def), "Itineraries")).map(Def::id),
                    members: Vec::new(),
                    costs: Map::default(),
                    by_itinerary: Map::default(),
                    has_costs: false,
                });
            }
            machines.all[at].processors.push(place);
        }
        for member in members.iter().map(|&def| records.def_at(def)) {
            if let Some(&at) = fields::model(member).and_then(|model| machines.places.get(&model)) {
                machines.all[at].add(member);
            }
        }
        machines
    }

    pub fn has(&self, model: DefId) -> bool {
        self.places.contains_key(&model)
    }
}

impl Machine {
    fn add(&mut self, member: Def<'_>) {
        self.members.push(member.id());
        for (class, field) in COSTS {
            if let Some(kind) = fields::def(member, field).filter(|_| member.is_a(class)) {
                self.costs.entry(kind.id()).or_insert(member.id());
            }
        }
        for class in fields::defs(member, "MatchedItinClasses") {
            self.by_itinerary.entry(class.id()).or_insert(member.id());
        }
        self.has_costs =
            self.has_costs || ["WriteRes", "SchedWriteRes", "ItinRW"].iter().any(|it| member.is_a(it));
    }

    pub fn members_of<'a>(&self, records: &'a Records, class: &str) -> Vec<Def<'a>> {
        let Some(class) = records.class(class) else { return Vec::new() };
        self.members.iter().map(|&def| records.def_at(def)).filter(|def| def.derives_from(class)).collect()
    }
}
