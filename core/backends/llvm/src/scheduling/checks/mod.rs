//! All that `-gen-subtarget` refuses, and the assembler's conditions, which several backends read.

mod conditions;
mod coverage;
mod members;
mod predicates;
mod processors;
mod resources;

use std::cell::Cell;

use tdlab_backend::intern::Set;
use tdlab_backend::records::{Def, DefId, Records};
use tdlab_backend::{Input, PerDef, Sliced, Work};

use super::catalog::Catalog;
use super::fields;
use crate::target::{Mistake, Subtargets};

/// The classes whose defs only the checks read.
const WATCHED: [&str; 6] =
    ["Predicate", "InstAlias", "Target", "TIIPredicate", "STIPredicateDecl", "InstructionEquivalenceClass"];

/// The defs of each of [`WATCHED`].
#[derive(Default)]
pub struct Watched([PerDef<DefId>; WATCHED.len()]);

impl Watched {
    pub fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        self.0
            .iter_mut()
            .zip(WATCHED)
            .try_for_each(|(defs, class)| defs.read_class(work, class, |def, _| [def.id()]))
    }

    pub fn version(&self) -> u64 {
        self.0.iter().map(PerDef::version).sum()
    }
}

struct Checker<'a> {
    records: &'a Records,
    catalog: &'a Catalog,
    subtargets: &'a Subtargets,
    watched: &'a Watched,
    /// The writes and reads that an instruction, an `InstRW`, an `ItinRW` or an alias leads to.
    used: Set<DefId>,
    /// The models with a mistake that may be why they seem to lack something.
    faulty: Set<DefId>,
    /// Whether some def has no model, and so may be what any model lacks.
    has_strays: bool,
    steps: &'a Cell<usize>,
    found: Vec<Mistake>,
}

pub fn all(input: Input<'_>, catalog: &Catalog, watched: &Watched) -> Vec<Mistake> {
    let mut checker = Checker {
        records: input.records,
        catalog,
        subtargets: input.shared(),
        watched,
        used: Set::default(),
        faulty: Set::default(),
        has_strays: false,
        steps: &Cell::new(0),
        found: Vec::new(),
    };
    checker.find_used();
    checker.processors();
    checker.conditions();
    checker.members();
    checker.coverage();
    checker.predicates();
    checker.found
}

impl<'a> Checker<'a> {
    fn def(&self, def: DefId) -> Def<'a> {
        self.records.def_at(def)
    }

    fn watched(&self, class: &str) -> Vec<Def<'a>> {
        let tables = WATCHED.iter().zip(&self.watched.0).filter(|(name, _)| **name == class);
        tables.flat_map(|(_, defs)| defs.iter()).map(|&def| self.def(def)).collect()
    }

    fn find_used(&mut self) {
        let mut pending = Vec::new();
        for class in &self.catalog.classes.all {
            pending.extend(fields::defs(self.def(class.example), "SchedRW").map(Def::id));
        }
        for member in self.catalog.members.iter().map(|&def| self.def(def)) {
            pending.extend(
                fields::defs(member, "OperandReadWrites").chain(fields::def(member, "AliasRW")).map(Def::id),
            );
        }
        while let Some(kind) = pending.pop() {
            if self.used.insert(kind) {
                pending.extend(self.catalog.kinds.get(kind).parts());
            }
        }
    }

    /// Adds what only LLVM 21 and later refuse.
    fn add_recent(&mut self, mistake: Mistake) {
        self.found.push(if fields::is_before_21(self.records) { mistake.demoted() } else { mistake });
    }
}

/// Each def whose key an earlier one has, with that one.
fn repeats<'a>(keyed: &mut dyn Iterator<Item = (String, Def<'a>)>) -> Vec<(String, Def<'a>, Def<'a>)> {
    let mut first = tdlab_backend::intern::Map::default();
    let paired = keyed.map(|(key, def)| (key.clone(), def, *first.entry(key).or_insert(def)));
    paired.filter(|(_, def, first)| def != first).collect()
}
