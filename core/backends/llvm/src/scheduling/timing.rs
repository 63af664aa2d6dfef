//! What an instruction costs in each scheduling model, for its card.

use std::cell::Cell;

use serde::Serialize;
use tdlab_backend::Input;
use tdlab_backend::records::Def;
use tdlab_backend::source::Span;
use ts_rs::TS;

use super::catalog::Catalog;
use super::classes::Class;
use super::fields::{self, Mention};
use super::machines::Machine;
use super::resolve::{Case, Resolver};
use crate::target::{Spot, Subtargets};

/// The most ways through an instruction's variants that are given.
const MOST_COSTS: usize = 64;

/// An instruction in one scheduling model.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Timing {
    pub model: Mention,
    /// Those that use the model, as `--cpu` names them.
    pub processors: Vec<String>,
    /// What ties the instruction to its costs: `SchedRW`, `InstRW`, `ItinRW` or `Itinerary`.
    pub source: Option<Mention>,
    /// One for each way through its variants, of which the first that holds counts. Empty if the model says nothing.
    pub costs: Vec<Cost>,
    /// How many more ways there are.
    pub more_costs: usize,
    /// Whether the model says that its processors never run the instruction.
    pub is_unsupported: bool,
}

/// What an instruction takes, if some predicates hold.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "SchedCost")]
pub struct Cost {
    /// The predicates, which C++ decides. Empty for the only cost, and for the one that is left when no other holds.
    pub when: Vec<Mention>,
    /// Cycles until its slowest result is ready.
    pub latency: i64,
    /// Negative if C++ works it out.
    pub micro_ops: i64,
    pub resources: Vec<Occupancy>,
    /// Each write, at the def that gives its figures.
    pub writes: Vec<Mention>,
    pub advances: Vec<Advance>,
}

/// A resource that an instruction holds.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Occupancy {
    /// For a stage of an itinerary, its choice of units, with `|` between them.
    pub name: String,
    pub place: Span,
    pub cycles: i64,
}

/// An input that is read early, or late.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ReadAdvance")]
pub struct Advance {
    /// The read, at the def that gives its figure.
    pub read: Mention,
    pub cycles: i64,
}

/// An instruction in each model that has costs or itineraries, in the order of their first processors.
pub fn timings(input: Input<'_>, instruction: Def<'_>) -> Vec<Timing> {
    let catalog = input.shared::<Catalog>();
    let Some(class) = catalog.classes.class_of(instruction.id()) else { return Vec::new() };
    let mut class = class.clone();
    class.example = instruction.id();
    let steps = Cell::new(0);
    let machines = catalog.machines.all.iter().filter(|it| it.has_costs || it.itineraries.is_some());
    let timing = |machine| {
        let resolver = Resolver::new(input.records, &catalog.kinds, machine, &steps);
        Reader { input, catalog, machine, resolver }.timing(&class)
    };
    machines.map(timing).collect()
}

/// Whether a model lists one of an instruction's predicates as unsupported.
pub(super) fn is_excused(model: Def<'_>, instruction: Def<'_>) -> bool {
    fields::defs(instruction, "Predicates")
        .any(|it| fields::defs(model, "UnsupportedFeatures").any(|other| other == it))
}

struct Reader<'a> {
    input: Input<'a>,
    catalog: &'a Catalog,
    machine: &'a Machine,
    resolver: Resolver<'a>,
}

impl Reader<'_> {
    fn timing(&mut self, class: &Class) -> Timing {
        let (input, records) = (self.input, self.input.records);
        let (model, instruction) = (records.def_at(self.machine.def), records.def_at(class.example));
        let processors = &input.shared::<Subtargets>().processors;
        let mut timing = Timing {
            model: Mention::of(input, model),
            processors: self.machine.processors.iter().map(|&at| processors[at].name.clone()).collect(),
            source: None,
            costs: Vec::new(),
            more_costs: 0,
            is_unsupported: is_excused(model, instruction),
        };
        let (listing, cases) = self.resolver.listings(class).remove(0);
        if self.machine.has_costs && self.resolver.has_writes(listing) {
            let name =
                ["InstRW", "ItinRW"].into_iter().find(|it| listing.owner.is_a(it)).unwrap_or("SchedRW");
            let place = Spot::field(listing.owner, listing.field).span(input);
            timing.source = Some(Mention { name: name.into(), place });
            let cases = cases.as_deref().unwrap_or_default();
            let costs = cases.iter().filter_map(|case| self.cost(case, &mut timing.is_unsupported));
            // The cost that needs no predicate is tried last, wherever it stands.
            let (mut costs, otherwise): (Vec<_>, Vec<_>) = costs.partition(|cost| !cost.when.is_empty());
            timing.more_costs = costs.len().saturating_sub(MOST_COSTS);
            costs.truncate(MOST_COSTS);
            timing.costs = costs.into_iter().chain(otherwise.into_iter().next_back()).collect();
        } else if let Some(cost) = self.itinerary(class) {
            let place = Spot::field(instruction, "Itinerary").span(input);
            timing.source = Some(Mention { name: "Itinerary".into(), place });
            timing.costs.push(cost);
        }
        timing
    }

    /// None if a part of it is unsupported, or has a mistake.
    fn cost(&self, case: &Case, is_unsupported: &mut bool) -> Option<Cost> {
        let (input, mut cost) = (self.input, Cost::default());
        for predicate in case.taken.iter().map(|it| input.records.def_at(it.1)) {
            let is_true = predicate.name_bytes() == b"NoSchedPred"
                || fields::def(predicate, "Pred").is_some_and(|it| it.is_a("MCTrue"));
            if !is_true
                && cost.when.iter().all(|it| it.place != predicate.span() || it.name != predicate.name())
            {
                cost.when.push(Mention::of(input, predicate));
            }
        }
        for operand in &case.operands {
            let mut latency = 0_i64;
            for leaf in self.resolver.leaves(operand).ok()? {
                let is_write = self.catalog.kinds.get(leaf.kind).is_write;
                let figures = match self.resolver.cost(leaf.kind).ok()? {
                    None if is_write => return None,
                    None => continue,
                    Some(figures) => figures,
                };
                if fields::is_on(figures, "Unsupported") {
                    *is_unsupported |= case.taken.is_empty();
                    return None;
                }
                let place = figures.defm_spans().last().copied().unwrap_or(figures.span());
                let mention = Mention { place, ..Mention::of(input, input.records.def_at(leaf.kind)) };
                if is_write {
                    latency = latency.saturating_add(fields::int(figures, "Latency")?);
                    cost.add_write(input, figures, mention);
                } else if let Some(cycles) = fields::int(figures, "Cycles").filter(|&cycles| cycles != 0) {
                    cost.advances.push(Advance { read: mention, cycles });
                }
            }
            cost.latency = cost.latency.max(latency);
        }
        Some(cost)
    }

    fn itinerary(&self, class: &Class) -> Option<Cost> {
        let entries = fields::defs(self.input.records.def_at(self.machine.itineraries?), "IID");
        let entry =
            entries.filter(|&it| fields::def(it, "TheClass").map(Def::id) == class.itinerary).last()?;
        let mut cost = Cost { micro_ops: fields::int(entry, "NumMicroOps")?, ..Cost::default() };
        let mut start = 0_i64;
        for stage in fields::defs(entry, "Stages") {
            let cycles = fields::int(stage, "Cycles")?;
            let units: Vec<_> = fields::defs(stage, "Units").map(Def::name).collect();
            cost.resources.push(Occupancy { name: units.join("|"), place: entry.span(), cycles });
            cost.latency = cost.latency.max(start.saturating_add(cycles));
            start =
                start.saturating_add(fields::int(stage, "TimeInc").filter(|&it| it >= 0).unwrap_or(cycles));
        }
        // Where the cycles in which the results are written are given, they count instead of the stages.
        let outputs = self.input.records.def_at(class.example).dag("OutOperandList").ok()?.arguments().len();
        cost.latency =
            fields::ints(entry, "OperandCycles").into_iter().take(outputs).max().unwrap_or(cost.latency);
        cost.writes
            .push(Mention { name: fields::def(entry, "TheClass")?.name().into(), place: entry.span() });
        Some(cost)
    }
}

impl Cost {
    fn add_write(&mut self, input: Input<'_>, figures: Def<'_>, write: Mention) {
        self.micro_ops = self.micro_ops.saturating_add(fields::int(figures, "NumMicroOps").unwrap_or(0));
        self.writes.push(write);
        let (taken, freed) =
            (fields::ints(figures, "AcquireAtCycles"), fields::ints(figures, "ReleaseAtCycles"));
        for (at, resource) in fields::defs(figures, "ProcResources").enumerate() {
            let cycles = freed.get(at).unwrap_or(&1).saturating_sub(*taken.get(at).unwrap_or(&0));
            let Mention { name, place } = Mention::of(input, resource);
            match self.resources.iter_mut().find(|it| it.name == name) {
                Some(known) => known.cycles = known.cycles.saturating_add(cycles),
                None => self.resources.push(Occupancy { name, place, cycles }),
            }
        }
    }
}
