//! What a model lacks: costs for the writes and reads that instructions name, or anything at all for an instruction.

use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId};

use super::Checker;
use super::resources::Spent;
use crate::scheduling::fields::{self, listed, named};
use crate::scheduling::kinds::Shape;
use crate::scheduling::machines::Machine;
use crate::scheduling::opcodes::is_generic;
use crate::scheduling::resolve::{Case, Listing, MOST_STEPS, Resolver};
use crate::target::{Mistake, Spot};

/// The most models, and the most of what they lack, that notes point at.
const MOST_NOTES: usize = 8;

/// What some models all lack. One new instruction leaves every model short, and is one mistake.
struct Lack {
    models: Vec<DefId>,
    defs: Vec<DefId>,
    /// Where each of the first few is asked for.
    spots: Vec<Spot>,
}

/// The outcome of following every listing in one model.
#[derive(Default)]
struct Survey {
    seen: Set<DefId>,
    lacking: Vec<(DefId, Spot)>,
    spent: Spent,
}

fn add(lacks: &mut Vec<Lack>, model: DefId, lacking: Vec<(DefId, Spot)>) {
    let (defs, mut spots): (Vec<_>, Vec<_>) = lacking.into_iter().unzip();
    spots.truncate(MOST_NOTES);
    match lacks.iter_mut().find(|lack| lack.defs == defs) {
        Some(lack) => lack.models.push(model),
        None => lacks.extend((!defs.is_empty()).then(|| Lack { models: vec![model], defs, spots })),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn coverage(&mut self) {
        let (mut costs, mut instructions, bare) = (Vec::new(), Vec::new(), self.bare_instructions());
        for machine in &self.catalog.machines.all {
            if self.steps.get() > MOST_STEPS {
                break;
            }
            let before = self.found.len();
            let survey = if machine.has_costs { self.survey(machine) } else { Survey::default() };
            let is_sound =
                before == self.found.len() && !self.has_strays && !self.faulty.contains(&machine.def);
            self.resources(machine, &survey.spent);
            if is_sound {
                add(&mut costs, machine.def, survey.lacking);
                add(&mut instructions, machine.def, self.unscheduled(machine, &bare));
            }
        }
        for lack in costs {
            let first = self.def(lack.defs[0]);
            let help = match self.catalog.kinds.get(first.id()).is_write {
                true => format!(
                    "add `def : WriteRes<{}, [...]>;`, with `let Unsupported = true` if it never runs there",
                    first.name()
                ),
                false => format!("add `def : ReadAdvance<{}, 0>;`", first.name()),
            };
            self.found
                .push(self.lack("sched-missing-cost", &lack, "no cost for", "is used here").with_help(help));
        }
        for lack in instructions {
            let own = lack.defs.iter().map(|&def| self.def(def)).find(|&def| !is_generic(def));
            let help = match own {
                Some(own) => format!(
                    "give `{}` a `Sched<[...]>` or an `InstRW`, or set its `hasNoSchedulingInfo`",
                    own.name()
                ),
                None => format!("add `def : InstRW<[...], (instrs {})>;`", self.def(lack.defs[0]).name()),
            };
            let help = format!("{help}; or, while the model is unfinished, `let CompleteModel = false`");
            let error =
                self.lack("sched-incomplete", &lack, "no scheduling information for", "is defined here");
            self.found.push(error.with_help(help));
        }
    }

    fn lack(&self, code: &'static str, lack: &Lack, what: &str, there: &str) -> Mistake {
        let (model, verb) = (self.def(lack.models[0]), if lack.models.len() == 1 { "has" } else { "have" });
        let message = format!(
            "{} {verb} {what} {}",
            listed(self.records, &lack.models),
            listed(self.records, &lack.defs)
        );
        let mut error = Mistake::error(code, model, Spot::def(model), message);
        for (&def, spot) in lack.defs.iter().zip(&lack.spots) {
            error = error.with_note(spot.clone(), format!("{} {there}", named(self.def(def))));
        }
        for &other in lack.models.iter().skip(1).take(MOST_NOTES) {
            error = error.with_note(Spot::Def(other), format!("{} is here", named(self.def(other))));
        }
        error
    }

    fn survey(&mut self, machine: &'a Machine) -> Survey {
        let mut resolver = Resolver::new(self.records, &self.catalog.kinds, machine, self.steps);
        let (mut survey, mut classes, mut lists) = (Survey::default(), Set::default(), Set::default());
        for class in &self.catalog.classes.all {
            if !classes.insert((class.override_in(machine.def).unwrap_or(class.example), class.itinerary)) {
                continue;
            }
            for (listing, cases) in resolver.listings(class) {
                if !lists.insert(listing.key()) {
                    continue;
                }
                let outcome = cases.as_deref().map_err(Mistake::clone).and_then(|cases| {
                    cases.iter().try_for_each(|case| self.follow(&resolver, listing, case, &mut survey))
                });
                self.found.extend(outcome.err());
                if self.steps.get() > MOST_STEPS {
                    return survey;
                }
            }
        }
        survey
    }

    fn follow(
        &self,
        resolver: &Resolver<'a>,
        listing: Listing<'a>,
        case: &Case,
        survey: &mut Survey,
    ) -> Result<(), Mistake> {
        let is_read = |kind| !self.catalog.kinds.get(kind).is_write;
        let mut has_unsupported_read = false;
        for (place, operand) in case.operands.iter().enumerate() {
            // LLVM looks no further than the first read that is unsupported.
            if has_unsupported_read && operand.iter().all(|it| is_read(it.kind)) {
                continue;
            }
            let leaves = resolver.leaves(operand)?;
            if leaves.is_empty() && case.taken.is_empty() {
                let spot = Spot::element(listing.owner, listing.field, place);
                return Err(Mistake::error(
                    "sched-variant",
                    listing.owner,
                    spot,
                    "this sequence has no writes at all",
                ));
            }
            for leaf in leaves {
                let is_new = survey.seen.insert(leaf.kind);
                let kind = self.def(leaf.kind);
                match resolver.cost(leaf.kind) {
                    Ok(Some(cost)) if fields::is_on(cost, "Unsupported") => {
                        has_unsupported_read |= is_read(leaf.kind);
                        break;
                    }
                    Ok(Some(cost)) => {
                        // A write from another model brings its resources along only by these two ways.
                        let is_adopted = !case.taken.is_empty() || listing.owner.is_a("ItinRW");
                        survey.spent.add(cost.id(), is_adopted, || {
                            Spot::element(listing.owner, listing.field, leaf.element)
                        });
                    }
                    _ if !is_new => {}
                    Err(mistake) => return Err(mistake),
                    Ok(None)
                        if kind.name_bytes() == b"ReadDefault"
                            || self.catalog.kinds.misaliased.contains(&leaf.kind) => {}
                    Ok(None) => {
                        let spot = Spot::element(listing.owner, listing.field, leaf.element);
                        self.foreign_variant(kind, &spot, listing)?;
                        survey.lacking.push((leaf.kind, spot));
                    }
                }
            }
        }
        Ok(())
    }

    /// The variants of one model mean nothing in another.
    fn foreign_variant(&self, kind: Def<'_>, spot: &Spot, listing: Listing<'_>) -> Result<(), Mistake> {
        let read = self.catalog.kinds.get(kind.id());
        match (&read.shape, read.model, fields::model(listing.owner)) {
            (Shape::Variant { .. }, Some(home), Some(here)) if home != here => {
                let (home, here) = (named(self.def(home)), named(self.def(here)));
                let message = format!("{} is a variant of {home}, and cannot be used in {here}", named(kind));
                Err(Mistake::error("sched-variant", listing.owner, spot.clone(), message)
                    .with_note(Spot::def(kind), "it is defined here"))
            }
            _ => Ok(()),
        }
    }

    /// The instructions that need scheduling and name no write.
    fn bare_instructions(&self) -> Vec<Def<'a>> {
        let mut known = Map::default();
        let mut has_writes = |def: Def<'a>| {
            let listing = Listing { owner: def, field: "SchedRW" };
            *known
                .entry(listing.key())
                .or_insert_with(|| listing.kinds().any(|it| self.catalog.kinds.get(it.id()).is_write))
        };
        let instructions = self.catalog.opcodes.defs.iter().map(|&def| self.def(def));
        instructions.filter(|&def| !has_writes(def) && !fields::is_on(def, "hasNoSchedulingInfo")).collect()
    }

    fn unscheduled(&self, machine: &Machine, bare: &[Def<'a>]) -> Vec<(DefId, Spot)> {
        let model = self.def(machine.def);
        if !fields::is_on(model, "CompleteModel") {
            return Vec::new();
        }
        let excuses: Set<_> = fields::defs(model, "UnsupportedFeatures").map(Def::id).collect();
        let is_lacking = |&&instruction: &&Def<'a>| {
            let Some(class) = self.catalog.classes.class_of(instruction.id()) else { return false };
            if class.override_in(machine.def).is_some() {
                return false;
            }
            let has_itinerary = class.itinerary.is_some_and(|it| self.def(it).name_bytes() != b"NoItinerary");
            // `Sched<[]>` excuses an instruction only while nothing else at all is said of it, in any model.
            let is_blank = instruction.list("SchedRW").is_ok_and(|list| list.len() == 0);
            let is_excused = if has_itinerary {
                machine.itineraries.is_some()
            } else {
                is_blank && !class.is_overridden()
            };
            !is_excused && !fields::defs(instruction, "Predicates").any(|it| excuses.contains(&it.id()))
        };
        // The target's own come first, since a message names only a few.
        let (generic, own): (Vec<Def<'a>>, Vec<_>) =
            bare.iter().filter(is_lacking).partition(|&&def| is_generic(def));
        let place = |def: Def<'_>| def.defm_spans().last().map_or(Spot::def(def), |&span| Spot::Text(span));
        own.into_iter().chain(generic).map(|def| (def.id(), place(def))).collect()
    }
}
