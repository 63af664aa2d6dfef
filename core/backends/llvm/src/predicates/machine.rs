//! The sets of features that the assembler may be given, and which predicates each satisfies.

use tdlab_backend::intern::Set;
use tdlab_backend::records::{Def, DefId, ValueRef};
use tdlab_backend::{PerDef, Sliced, Work};

use super::GENERATION_CLASS;

/// The elements and bytes of the largest condition that is read. Real ones have under a hundred.
const LARGEST_CONDITION: usize = 400;

/// Features that satisfy an instruction's predicates, but not one that it lost.
#[derive(Clone, Copy)]
pub(super) enum Witness {
    Processor(DefId),
    Generation(DefId),
    /// Just the features that its predicates name. It is tried where no machine is described.
    Least,
}

struct Machine {
    def: DefId,
    is_processor: bool,
    features: Set<DefId>,
}

#[derive(Default)]
pub(super) struct Machines {
    all: PerDef<Machine, Option<String>>,
}

impl Machines {
    /// Reads the new processors and generations.
    pub fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        let (records, generation_class) = (work.input.records, work.input.settings.name(&GENERATION_CLASS));
        let processors = records.class("Processor");
        let generations = generation_class.and_then(|name| records.class(name));
        self.all.depend_on(&generation_class.map(String::from));
        self.all.read_all(work, |def, _| {
            let is_processor = processors.is_some_and(|class| def.derives_from(class));
            let is_machine = is_processor || generations.is_some_and(|class| def.derives_from(class));
            is_machine.then(|| {
                let named = if is_processor { defs_in(def.get("Features")) } else { vec![def] };
                Machine { def: def.id(), is_processor, features: implied(named) }
            })
        })
    }

    /// A number that changes whenever the machines do.
    pub fn version(&self) -> u64 {
        self.all.version()
    }

    /// What satisfies the list of predicates `kept`, but not `lost`. A processor is preferred.
    pub fn witness(&self, kept: ValueRef<'_>, lost: Def<'_>) -> Option<Witness> {
        let lost = condition(lost)?;
        let kept: Vec<_> = defs_in(Some(kept)).into_iter().filter_map(condition).collect();
        let tells_apart = |features: &Set<DefId>| {
            holds(lost, features) == Some(false) && kept.iter().all(|&it| holds(it, features) != Some(false))
        };
        if self.all.is_empty() {
            let mut named = Vec::new();
            kept.iter().for_each(|&it| asked_for(it, &mut named));
            return tells_apart(&implied(named)).then_some(Witness::Least);
        }
        let first = |is_processor| {
            let mut machines = self.all.iter().filter(|machine| machine.is_processor == is_processor);
            machines.find(|machine| tells_apart(&machine.features)).map(|machine| machine.def)
        };
        first(true).map(Witness::Processor).or_else(|| first(false).map(Witness::Generation))
    }
}

fn defs_in(list: Option<ValueRef<'_>>) -> Vec<Def<'_>> {
    list.and_then(ValueRef::as_list).into_iter().flatten().filter_map(ValueRef::as_def).collect()
}

/// Features, and all that they imply.
fn implied(mut pending: Vec<Def<'_>>) -> Set<DefId> {
    let mut features = Set::default();
    while let Some(feature) = pending.pop() {
        if features.insert(feature.id()) {
            pending.extend(defs_in(feature.get("Implies")));
        }
    }
    features
}

/// What the assembler tests for a predicate, if anything.
fn condition(predicate: Def<'_>) -> Option<ValueRef<'_>> {
    let is_off = predicate.get("AssemblerMatcherPredicate").and_then(ValueRef::as_int) == Some(0);
    let tests_some = |dag: &ValueRef<'_>| dag.as_dag().is_some_and(|dag| dag.arguments().len() > 0);
    let dag = predicate.get("AssemblerCondDag").filter(|dag| !is_off && tests_some(dag));
    dag.filter(|dag| predicate.records().size_of(dag.raw()) <= LARGEST_CONDITION)
}

/// Whether a predicate is a placeholder, which tests nothing in the compiler or in the assembler.
pub(super) fn always_holds(predicate: Def<'_>) -> bool {
    let code = predicate.get("CondString").and_then(ValueRef::as_string);
    code.is_none_or(|code| matches!(code.trim(), "" | "true")) && condition(predicate).is_none()
}

/// None if the condition is not made of `all_of`, `any_of`, `not` and features.
fn holds(condition: ValueRef<'_>, features: &Set<DefId>) -> Option<bool> {
    let Some(dag) = condition.as_dag() else { return Some(features.contains(&condition.as_def()?.id())) };
    let mut met = 0;
    for argument in dag.arguments() {
        met += usize::from(holds(argument.value, features)?);
    }
    match dag.operator().value.as_def()?.name_bytes() {
        b"all_of" => Some(met == dag.arguments().len()),
        b"any_of" => Some(met > 0),
        b"not" => Some(met == 0),
        _ => None,
    }
}

/// The features that a condition names outside any `not`.
fn asked_for<'a>(condition: ValueRef<'a>, out: &mut Vec<Def<'a>>) {
    match condition.as_dag() {
        None => out.extend(condition.as_def()),
        Some(dag) if dag.operator().value.as_def().is_some_and(|it| it.name_bytes() == b"not") => {}
        Some(dag) => dag.arguments().for_each(|argument| asked_for(argument.value, out)),
    }
}
