//! Finds the patterns that a processor may take, though it lacks an instruction that they emit.
//!
//! Most such patterns do no harm, since the target's C++ keeps their DAGs from that processor: a type is not legal
//! there, or an operation is expanded. So one is reported only if other patterns show that its operations arrive.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Role, Summary};
use crate::digest::Digest;
use crate::patterns::Patterns;
use crate::patterns::infer::operator::Kind;
use crate::patterns::infer::{Graph, Label, NodeId};
use crate::patterns::mistake::{Mistake, Spot};
use crate::patterns::types::Table;
use crate::target::{FeatureSet, Holds, Subtargets};
use tdlab_backend::Input;
use tdlab_backend::diagnostic::count;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId, Value, ValueRef};

/// What a compiler for any processor is given, for any integer type that it has.
const BASIC: [&str; 9] = [
    "ISD::ADD", "ISD::SUB", "ISD::MUL", "ISD::AND", "ISD::OR", "ISD::XOR", "ISD::SHL", "ISD::SRL", "ISD::SRA",
];

/// A node that computes something, with its types. All basic ones of one type are the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operation {
    digest: u64,
    is_basic: bool,
}

/// What a pattern's source does.
#[derive(Default)]
pub struct Operations {
    all: Vec<Operation>,
    /// Whether it has only LLVM's own nodes, types in every mode, and no C++ that may ask about the processor.
    is_generic: bool,
}

impl Operations {
    pub fn of(table: &Table, graph: &Graph, sources: &[NodeId]) -> Self {
        let mut found = Self { all: Vec::new(), is_generic: true };
        for node in graph.under(sources) {
            let (label, operands) = (&graph.nodes[node].label, &graph.nodes[node].operands);
            let in_modes = || {
                graph
                    .types(node)
                    .flat_map(|types| (0..table.modes.len()).map(move |mode| table.one(types, mode)))
            };
            found.is_generic = found.is_generic && is_generic(label) && in_modes().all(|ty| ty.is_some());
            let Some(Kind::Node(described)) =
                label.kind().filter(|_| !operands.is_empty() || sources.contains(&node))
            else {
                continue;
            };
            let is_basic = BASIC.contains(&&*described.opcode)
                && in_modes().flatten().all(|ty| ty.is_integer() && !ty.is_vector());
            let mut hasher = Digest::default();
            graph.types(node).for_each(|types| types.hash(&mut hasher));
            if !is_basic {
                described.opcode.hash(&mut hasher);
                operands.iter().flat_map(|&it| graph.types(it)).for_each(|types| types.hash(&mut hasher));
                label.predicates.iter().for_each(|(fragment, _)| fragment.name.hash(&mut hasher));
            }
            found.all.push(Operation { digest: hasher.finish(), is_basic });
        }
        found
    }
}

fn is_generic(label: &Label) -> bool {
    !label.fragments().any(|fragment| fragment.predicate.reads_subtarget || fragment.predicate.is_false)
        && match label.kind() {
            Some(Kind::Node(node)) => node.opcode.starts_with("ISD::"),
            Some(Kind::Intrinsic(_) | Kind::Complex(_)) => false,
            _ => true,
        }
}

/// Whether something holds, for each processor.
type Verdicts = Rc<[Holds]>;

struct Judge<'a> {
    subtargets: &'a Subtargets,
    /// By the predicate, or the list of them.
    known: Map<Value, Verdicts>,
}

impl Judge<'_> {
    fn of_predicate(&mut self, predicate: Def<'_>) -> Verdicts {
        let subtargets = self.subtargets;
        let judge = || {
            let (compiler, assembler) =
                (subtargets.compiler_condition(predicate), subtargets.assembler_condition(predicate));
            let verdicts =
                subtargets.processors.iter().map(|it| match (compiler.holds(&it.features), &assembler) {
                    (Holds::Unknown, Some(assembler)) => assembler.holds(&it.features),
                    (holds, _) => holds,
                });
            verdicts.collect()
        };
        self.known.entry(Value::def(predicate.id())).or_insert_with(judge).clone()
    }

    /// Of all the `Predicates` of a def together.
    fn of_def(&mut self, def: Def<'_>) -> Verdicts {
        let key = def.get("Predicates").map(ValueRef::raw);
        if let Some(known) = key.and_then(|key| self.known.get(&key)) {
            return known.clone();
        }
        let mut all = vec![Holds::Yes; self.subtargets.processors.len()];
        for predicate in def.defs("Predicates").unwrap_or_default() {
            all.iter_mut().zip(&*self.of_predicate(predicate)).for_each(|(all, one)| *all = (*all).min(*one));
        }
        let all = Verdicts::from(all);
        self.known.extend(key.map(|key| (key, all.clone())));
        all
    }
}

/// A sound pattern, with the processors that enable it.
struct Judged<'a> {
    def: Def<'a>,
    summary: &'a Summary,
    enabled: Verdicts,
}

/// The patterns that are enabled only where their instructions are.
#[derive(Default)]
struct Guarded<'a> {
    /// For each operation, where a pattern for just that is enabled.
    selected: Map<Operation, Vec<Verdicts>>,
    /// By the tests that they make, if a suspect makes those too.
    twins: Map<u64, Vec<Judged<'a>>>,
}

impl<'a> Guarded<'a> {
    fn add(&mut self, pattern: Judged<'a>, suspected: &Set<u64>) {
        if let [operation] = pattern.summary.operations.all[..] {
            let known = self.selected.entry(operation).or_default();
            known.extend(
                Some(pattern.enabled.clone()).filter(|new| !known.iter().any(|it| Rc::ptr_eq(it, new))),
            );
        }
        if let Some(essence) = pattern.summary.essence.filter(|it| suspected.contains(&it.tests)) {
            self.twins.entry(essence.tests).or_default().push(pattern);
        }
    }

    /// Whether a pattern's DAGs reach a processor's selector, and no twin may take them first.
    fn leaves_open(&self, pattern: &Judged<'_>, processor: usize) -> bool {
        let arrives = |operation: &Operation| match self.selected.get(operation) {
            Some(known) => known.iter().any(|enabled| enabled[processor] == Holds::Yes),
            None => operation.is_basic,
        };
        let added = |def: Def<'_>| def.int("AddedComplexity").unwrap_or(0);
        let twins = pattern.summary.essence.and_then(|essence| self.twins.get(&essence.tests));
        let may_win =
            |twin: &Judged<'_>| twin.enabled[processor] != Holds::No && added(twin.def) >= added(pattern.def);
        // Other patterns for the very same operation show nothing: they may be as loosely guarded as this one.
        !matches!(pattern.summary.operations.all[..], [Operation { is_basic: false, .. }])
            && pattern.summary.operations.all.iter().all(arrives)
            && !twins.is_some_and(|twins| twins.iter().any(may_win))
    }
}

/// The warnings, each with the def that it is about.
pub fn check(patterns: &Patterns, input: Input<'_>) -> Vec<(DefId, Mistake)> {
    let (records, subtargets) = (input.records, input.shared::<Subtargets>());
    let mut judge = Judge { subtargets, known: Map::default() };
    let (mut suspects, mut others) = (Vec::new(), Vec::new());
    for (def, entry) in patterns.checked.with_defs().take_while(|_| !subtargets.processors.is_empty()) {
        let (Ok(summary), Role::Pattern | Role::Instruction) = (&entry.outcome, entry.role) else { continue };
        let def = records.def_at(def);
        let pattern = Judged { def, summary, enabled: judge.of_def(def) };
        let lacked = summary.instructions.iter().filter_map(|name| records.def(name)).find(|&instruction| {
            let had = judge.of_def(instruction);
            !Rc::ptr_eq(&pattern.enabled, &had)
                && pattern.enabled.iter().zip(&*had).any(|it| it == (&Holds::Yes, &Holds::No))
        });
        match lacked {
            Some(instruction) => {
                suspects.extend(summary.operations.is_generic.then_some((pattern, instruction)))
            }
            None => others.push(pattern),
        }
    }
    let suspected = suspects.iter().filter_map(|(pattern, _)| Some(pattern.summary.essence?.tests)).collect();
    let mut guarded = Guarded::default();
    if !suspects.is_empty() {
        others.into_iter().for_each(|pattern| guarded.add(pattern, &suspected));
    }
    let warnings = suspects.iter().filter_map(|(pattern, instruction)| {
        let has_predicates = pattern.def.list("Predicates").is_ok_and(|list| list.len() > 0);
        let warning = instruction.defs("Predicates").ok()?.into_iter().find_map(|predicate| {
            let met = judge.of_predicate(predicate);
            // One that rules a feature out only prefers another instruction there.
            if subtargets.condition(predicate).holds(&FeatureSet::default()) == Holds::Yes {
                return None;
            }
            // What no processor has may be a mode, which the pattern's other predicates imply.
            if has_predicates && met.iter().all(|&it| it == Holds::No) {
                return None;
            }
            let is_affected = |&at: &usize| {
                (pattern.enabled[at], met[at]) == (Holds::Yes, Holds::No) && guarded.leaves_open(pattern, at)
            };
            let affected: Vec<_> = (0..met.len())
                .filter(is_affected)
                .map(|at| subtargets.processors[at].name.as_str())
                .collect();
            warning(pattern.def, *instruction, predicate, &affected)
        });
        Some((pattern.def.id(), warning?))
    });
    warnings.collect()
}

fn warning(
    pattern: Def<'_>,
    instruction: Def<'_>,
    predicate: Def<'_>,
    processors: &[&str],
) -> Option<Mistake> {
    let (name, needed) = (instruction.name(), predicate.name());
    let who = match processors {
        [] => return None,
        [one] => format!("`{one}`, which lacks it"),
        [first, others @ ..] => {
            format!("`{first}` and {}, which lack it", count(others.len(), "other processor"))
        }
    };
    let message =
        format!("`{name}` needs `{needed}` and this pattern does not, so it emits `{name}` for {who}");
    let mistake = Mistake::warning("pattern-unguarded", Role::Pattern.source(pattern.id()), message);
    Some(
        mistake
            .note(Spot::Field(instruction.id(), "Predicates"), format!("`{name}` gets its predicates here"))
            .help(format!(
                "a pattern does not take its instructions' predicates; give it `Requires<[{needed}]>`"
            )),
    )
}
