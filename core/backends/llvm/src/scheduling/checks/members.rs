//! The defs that make up a model: each must have a model that a processor uses, and say what no other does.

use tdlab_backend::diagnostic::count;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId};

use super::Checker;
use crate::scheduling::fields::{self, listed, named, this};
use crate::scheduling::machines::{COSTS, Machine};
use crate::scheduling::resolve::without_model;
use crate::target::{Mistake, Spot};

/// The classes whose defs must have a model.
const BOUND: [&str; 9] = [
    "WriteRes",
    "SchedWriteRes",
    "ReadAdvance",
    "InstRW",
    "ItinRW",
    "RegisterFile",
    "RetireControlUnit",
    "MemoryQueue",
    "STIPredicate",
];
/// Those whose defs need none, but are looked up in any that they have.
const LOOKED_UP: [&str; 3] = ["ProcResourceUnits", "ProcResGroup", "SchedReadAdvance"];

impl<'a> Checker<'a> {
    pub(super) fn members(&mut self) {
        self.strays();
        self.found.extend(self.catalog.kinds.mistakes.iter().cloned());
        self.overrides();
        self.bypasses();
        for machine in &self.catalog.machines.all {
            self.second_costs(machine);
            self.second_mappings(machine);
            self.hardware(machine);
        }
    }

    /// One `let` that is missing or wrong leaves a whole block of defs astray, so those make one error.
    fn strays(&mut self) {
        let mut groups: Vec<(Option<DefId>, Vec<Def<'a>>)> = Vec::new();
        for def in self.catalog.members.iter().map(|&def| self.def(def)) {
            let (model, is_any) =
                (fields::model(def), |classes: &[&str]| classes.iter().any(|it| def.is_a(it)));
            let is_stray = match model {
                None => is_any(&BOUND),
                Some(model) if self.catalog.machines.has(model) => false,
                Some(model) => {
                    !fields::is_on(self.def(model), "NoModel") && (is_any(&BOUND) || is_any(&LOOKED_UP))
                }
            };
            if is_stray {
                match groups.iter_mut().find(|group| group.0 == model) {
                    Some(group) => group.1.push(def),
                    None => groups.push((model, vec![def])),
                }
            }
        }
        for (model, defs) in groups {
            self.has_strays = true;
            self.found.push(match (model.map(|model| self.def(model)), &defs[1..]) {
                (None, []) => without_model(defs[0]),
                (None, others) => without_model(defs[0]).with_note(
                    Spot::def(others[0]),
                    format!("nor does this, of {} in all", count(defs.len(), "def")),
                ),
                (Some(model), _) => {
                    let message = format!("no processor uses {}, though defs belong to it", named(model));
                    Mistake::error("sched-no-processor", model, Spot::def(model), message)
                        .with_note(Spot::field(defs[0], "SchedModel"), "they join it here")
                        .with_help(format!(
                            "add one, as in `def : ProcessorModel<\"name\", {}, []>;`",
                            model.name()
                        ))
                }
            });
        }
    }

    fn overrides(&mut self) {
        let catalog = self.catalog;
        for read in catalog.overrides.iter() {
            self.found.extend(read.mistakes.iter().cloned());
            self.faulty.extend(fields::model(self.def(read.def)).filter(|_| !read.is_known));
        }
        for overlap in &catalog.classes.overlaps {
            let (earlier, later) = (self.def(overlap.earlier), self.def(overlap.later));
            let Some(model) = fields::def(later, "SchedModel") else { continue };
            let spot = |def| catalog.opcodes.operand_with(def, self.def(overlap.instructions[0]));
            let message = format!(
                "{} already has an `InstRW` for {}",
                named(model),
                listed(self.records, &overlap.instructions)
            );
            let error = Mistake::error("sched-overlap", later, spot(later), message)
                .with_note(spot(earlier), "the other is here")
                .with_help("an instruction may have one in each model; an `instregex` that does not end in `$` also matches longer names");
            self.found.push(error);
            self.faulty.insert(model.id());
        }
    }

    fn bypasses(&mut self) {
        let mut reported = Set::default();
        for class in ["ReadAdvance", "SchedReadAdvance"] {
            let advances = self.catalog.members_of(self.records, class).into_iter();
            for advance in advances.filter(|&it| fields::model(it).is_some()) {
                for (place, write) in fields::defs(advance, "ValidWrites").enumerate() {
                    if self.used.contains(&write.id()) || !reported.insert(write.id()) {
                        continue;
                    }
                    let message = format!(
                        "{} has a bypass from {}, which no instruction uses",
                        this(advance),
                        named(write)
                    );
                    let error = Mistake::error(
                        "sched-unused-write",
                        advance,
                        Spot::element(advance, "ValidWrites", place),
                        message,
                    )
                    .with_note(Spot::def(write), format!("{} is defined here", named(write)))
                    .with_help(
                        "take it out of this list, or give it to an instruction with `Sched` or `InstRW`",
                    );
                    self.add_recent(error);
                }
            }
        }
    }

    fn second_costs(&mut self, machine: &Machine) {
        for (class, field) in COSTS {
            for def in machine.members_of(self.records, class) {
                let kind = match def.def(field) {
                    Ok(kind) => kind,
                    Err(error) => {
                        self.found.push(Mistake::wrong_shape(def, error));
                        continue;
                    }
                };
                let Some(&first) = machine.costs.get(&kind.id()).filter(|&&first| first != def.id()) else {
                    continue;
                };
                let message =
                    format!("{} already has a `{class}` for {}", named(self.def(machine.def)), named(kind));
                let error = Mistake::error("sched-defined-twice", def, Spot::field(def, field), message)
                    .with_note(Spot::field(self.def(first), field), "the first is here");
                if self.used.contains(&kind.id()) {
                    self.found.push(error);
                } else {
                    self.add_recent(error);
                }
                self.faulty.insert(machine.def);
            }
        }
    }

    fn second_mappings(&mut self, machine: &Machine) {
        let in_use: Set<_> = match machine.by_itinerary.is_empty() {
            true => return,
            false => self.catalog.classes.all.iter().filter_map(|class| class.itinerary).collect(),
        };
        let mut first = Map::default();
        for def in machine.members_of(self.records, "ItinRW") {
            for (place, class) in fields::defs(def, "MatchedItinClasses").enumerate() {
                let spot = Spot::element(def, "MatchedItinClasses", place);
                let (owner, earlier) = first.entry(class.id()).or_insert((def, spot.clone()));
                if *owner != def && in_use.contains(&class.id()) {
                    let message = format!(
                        "{} already has an `ItinRW` for {}",
                        named(self.def(machine.def)),
                        named(class)
                    );
                    let error = Mistake::error("sched-defined-twice", def, spot, message);
                    self.found.push(error.with_note(earlier.clone(), "the first is here"));
                }
            }
        }
    }

    /// What describes a pipeline to `llvm-mca`.
    fn hardware(&mut self, machine: &Machine) {
        for class in ["RetireControlUnit", "LoadQueue", "StoreQueue"] {
            if let [first, second, ..] = machine.members_of(self.records, class)[..] {
                let message = format!("{} already has a `{class}`", named(self.def(machine.def)));
                let error = Mistake::error("sched-defined-twice", second, Spot::def(second), message);
                self.found.push(error.with_note(Spot::def(first), "the first is here"));
            }
        }
        for file in machine.members_of(self.records, "RegisterFile") {
            if fields::int(file, "NumPhysRegs") == Some(0) {
                let message = format!("{} has no registers; -1 stands for any number", this(file));
                self.found.push(Mistake::error(
                    "sched-resources",
                    file,
                    Spot::field(file, "NumPhysRegs"),
                    message,
                ));
            }
        }
    }
}
