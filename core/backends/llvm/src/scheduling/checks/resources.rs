//! A model's resources and their groups, and the cycles for which writes hold them.

use tdlab_backend::diagnostic::count;
use tdlab_backend::intern::Set;
use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, DefId};

use super::Checker;
use crate::scheduling::fields::{self, named, this};
use crate::scheduling::machines::Machine;
use crate::scheduling::resolve::without_model;
use crate::target::{Mistake, Spot};

/// The most groups of one model that are held against each other. Real ones have a few dozen.
const MOST_GROUPS: usize = 200;

/// The costs that a model's instructions come to.
#[derive(Default)]
pub struct Spent {
    /// Each with a place that leads to it.
    costs: Vec<(DefId, Spot)>,
    seen: Set<DefId>,
    /// Those whose resources become the model's, whichever model they are from.
    adopted: Set<DefId>,
}

impl Spent {
    pub fn add(&mut self, cost: DefId, is_adopted: bool, spot: impl FnOnce() -> Spot) {
        if self.seen.insert(cost) {
            self.costs.push((cost, spot()));
        }
        self.adopted.extend(is_adopted.then_some(cost));
    }
}

fn error(def: Def<'_>, spot: Spot, message: String) -> Mistake {
    Mistake::error("sched-resources", def, spot, message)
}

impl<'a> Checker<'a> {
    pub(super) fn resources(&mut self, machine: &Machine, spent: &Spent) {
        let model = self.def(machine.def);
        let mut declared = machine.members_of(self.records, "ProcResourceUnits");
        declared.extend(machine.members_of(self.records, "ProcResGroup"));
        if !machine.has_costs {
            if let Some(&first) = declared.first().filter(|_| !self.has_strays) {
                let message = format!("{} has resources, but no `WriteRes` or `SchedWriteRes`", named(model));
                self.found
                    .push(error(model, Spot::def(model), message).with_note(Spot::def(first), "one is here"));
            }
            return;
        }
        let mut owned: Set<_> = declared.iter().map(|it| it.id()).collect();
        let adopted = spent.costs.iter().filter(|it| spent.adopted.contains(&it.0)).map(|it| self.def(it.0));
        let writes: Vec<_> =
            machine.members_of(self.records, "ProcWriteResources").into_iter().chain(adopted).collect();
        for write in writes {
            let is_own = fields::model(write) == Some(machine.def);
            for (place, resource) in fields::defs(write, "ProcResources").enumerate() {
                let flaw = self.own(model, resource, &mut owned).filter(|_| is_own);
                let spot = Spot::element(write, "ProcResources", place);
                self.found.extend(flaw.map(|flaw| flaw(write, spot)));
            }
        }
        let owned_defs = sorted(owned.iter().map(|&def| self.def(def)), |left, right| {
            left.id().index().cmp(&right.id().index())
        });
        for &resource in &owned_defs {
            self.parts(model, resource, &owned);
        }
        self.groups(owned_defs.into_iter().filter(|it| it.is_a("ProcResGroup")).take(MOST_GROUPS).collect());
        for (cost, spot) in &spent.costs {
            let cost = self.def(*cost);
            if !cost.is_a("ProcWriteResources") {
                continue;
            }
            self.found.extend(cycles(cost).err());
            let foreign = fields::defs(cost, "ProcResources").find(|it| !owned.contains(&it.id()));
            if let Some(foreign) = foreign.filter(|_| fields::model(cost).is_some_and(|it| it != machine.def))
            {
                let message = format!(
                    "{} is from another model, and needs {}, which {} lacks",
                    named(cost),
                    named(foreign),
                    named(model)
                );
                let owner = if let Spot::Piece(owner, ..) = spot { self.def(*owner) } else { cost };
                self.found.push(
                    error(owner, spot.clone(), message).with_note(Spot::def(cost), "it is defined here"),
                );
            }
        }
    }

    /// Makes a resource that a write uses the model's, with the pools that it is drawn from; or says why it cannot be.
    fn own(
        &self,
        model: Def<'a>,
        resource: Def<'a>,
        owned: &mut Set<DefId>,
    ) -> Option<impl FnOnce(Def<'a>, Spot) -> Mistake + use<'a>> {
        let mut next = Some(resource).filter(|it| it.is_a("ProcResourceUnits"));
        while let Some(units) = next {
            let is_new = owned.insert(units.id());
            next = fields::def(units, "Super")
                .filter(|it| it.is_a("ProcResourceUnits") && (is_new || !owned.contains(&it.id())));
        }
        (!owned.contains(&resource.id())).then_some(move |write: Def<'a>, spot| {
            let message = match fields::def(resource, "SchedModel") {
                _ if !resource.is_a("ProcResGroup") => {
                    format!("{} is neither a `ProcResource` nor a `ProcResGroup`", named(resource))
                }
                Some(home) => {
                    format!("{} is a group of {}, not of {}", named(resource), named(home), named(model))
                }
                None => return without_model(resource),
            };
            error(write, spot, message).with_note(Spot::def(resource), "it is defined here")
        })
    }

    /// The members of a group, and the pool of some units, must be the model's too.
    fn parts(&mut self, model: Def<'_>, resource: Def<'_>, owned: &Set<DefId>) {
        let members = fields::defs(resource, "Resources").enumerate();
        let members = members.map(|(place, member)| (member, Spot::element(resource, "Resources", place)));
        for (part, spot) in
            members.chain(fields::def(resource, "Super").map(|it| (it, Spot::field(resource, "Super"))))
        {
            let message = if part == resource {
                format!("{} cannot be a part of itself", named(part))
            } else if !part.is_a("ProcResourceUnits") {
                format!(
                    "the `Super` of {} must be a `ProcResource`, which {} is not",
                    this(resource),
                    named(part)
                )
            } else if !owned.contains(&part.id()) {
                format!("{} names {}, which is no resource of {}", this(resource), named(part), named(model))
            } else {
                continue;
            };
            self.found.push(error(resource, spot, message).with_note(Spot::def(part), "it is defined here"));
        }
    }

    /// Two groups that share a resource need a group that holds all of both.
    fn groups(&mut self, groups: Vec<Def<'_>>) {
        let members: Vec<Set<_>> =
            groups.iter().map(|&it| fields::defs(it, "Resources").map(Def::id).collect()).collect();
        for (later, second) in members.iter().enumerate() {
            let is_loose = |first: &Set<DefId>| {
                !first.is_disjoint(second)
                    && !members.iter().any(|all| first.is_subset(all) && second.is_subset(all))
            };
            let Some(earlier) = members[..later].iter().position(is_loose) else { continue };
            let (group, other) = (groups[later], groups[earlier]);
            let message = format!(
                "{} and {} share a resource, but no group holds all of both",
                this(group),
                named(other)
            );
            let mut mistake = error(group, Spot::field(group, "Resources"), message)
                .with_note(Spot::field(other, "Resources"), "the other group is here")
                .with_help("add a `ProcResGroup` of all their resources");
            let both = || second.union(&members[earlier]);
            let shortfall = |at: &usize| both().filter(|it| !members[*at].contains(*it)).count();
            if let Some(nearest) =
                (0..groups.len()).rev().filter(|at| ![earlier, later].contains(at)).min_by_key(shortfall)
            {
                let message = format!(
                    "{} comes nearest, and lacks {}",
                    named(groups[nearest]),
                    count(shortfall(&nearest), "resource")
                );
                mistake = mistake.with_note(Spot::field(groups[nearest], "Resources"), message);
            }
            return self.found.push(mistake);
        }
    }
}

/// Holds the cycles of a write against its resources.
fn cycles(write: Def<'_>) -> Result<(), Mistake> {
    let shape = |error| Mistake::wrong_shape(write, error);
    write.int("Latency").and(write.int("NumMicroOps")).map_err(shape)?;
    let resources = write.defs("ProcResources").map_err(shape)?;
    let error = |spot, message| Mistake::error("sched-cycles", write, spot, message);
    let [taken, freed] =
        ["AcquireAtCycles", "ReleaseAtCycles"].map(|field| (field, fields::ints(write, field)));
    for (field, list) in [&freed, &taken] {
        if !list.is_empty() && list.len() != resources.len() {
            let (numbers, uses) = (count(list.len(), "number"), count(resources.len(), "resource"));
            return Err(error(
                Spot::field(write, field),
                format!("`{field}` has {numbers}, but {} uses {uses}", this(write)),
            )
            .with_note(Spot::field(write, "ProcResources"), "the resources are listed here")
            .with_help("give one number for each resource, or none"));
        }
    }
    for (place, &resource) in resources.iter().enumerate() {
        let (from, until) =
            (taken.1.get(place).copied().unwrap_or(0), freed.1.get(place).copied().unwrap_or(1));
        let [at_taken, at_freed] =
            [&taken, &freed].map(|it| (!it.1.is_empty()).then(|| Spot::element(write, it.0, place)));
        let problem = match from {
            ..0 => format!("in cycle {from}, before it starts"),
            _ if from > until => format!("in cycle {from}, but gives it back in cycle {until}"),
            _ => continue,
        };
        let spot = at_taken.or(at_freed.clone()).unwrap_or(Spot::def(write));
        let mistake = error(spot, format!("{} takes {} {problem}", this(write), named(resource)));
        return Err(at_freed
            .into_iter()
            .fold(mistake, |mistake, spot| mistake.with_note(spot, "it is given back here")));
    }
    Ok(())
}
