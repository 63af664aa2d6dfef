//! Follows an instruction's writes and reads, through one model's variants, aliases and sequences, to their costs.

use std::cell::Cell;
use std::rc::Rc;

use tdlab_backend::intern::Map;
use tdlab_backend::records::{Def, DefId, Records, Value};

use super::classes::Class;
use super::fields::{self, named};
use super::kinds::{Alias, Choice, Kinds, Shape};
use super::machines::Machine;
use crate::target::{Mistake, Spot};

/// The most aliases, sequences and variants that one kind may lead through.
const DEEPEST: usize = 64;
/// The most kinds that are followed, over all models.
pub const MOST_STEPS: usize = 10_000_000;

/// The list of writes and reads in a field of an instruction, an `InstRW` or an `ItinRW`.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub owner: Def<'a>,
    pub field: &'static str,
}

/// One way through the variants of a listing.
#[derive(Clone, Default)]
pub struct Case {
    /// Each variant on the way, with the predicate that was taken.
    pub taken: Vec<(DefId, DefId)>,
    /// For each operand its kinds, which take effect one after another.
    pub operands: Vec<Vec<Reached>>,
}

#[derive(Clone, Copy)]
pub struct Reached {
    pub kind: DefId,
    /// The element of the listing that led to it.
    pub element: usize,
    depth: usize,
}

pub type Cases = Rc<Result<Vec<Case>, Mistake>>;

/// What may take a kind's place.
enum Replacement<'a> {
    Choice { variant: DefId, choice: &'a Choice, is_variadic: bool },
    Sequence(DefId),
}

pub struct Resolver<'a> {
    records: &'a Records,
    kinds: &'a Kinds,
    machine: &'a Machine,
    steps: &'a Cell<usize>,
    /// By the list, which many listings share.
    known: Map<Option<Value>, Cases>,
}

impl<'a> Listing<'a> {
    pub fn kinds(self) -> impl Iterator<Item = Def<'a>> {
        fields::defs(self.owner, self.field)
    }

    /// It is the same for listings that say the same.
    pub fn key(self) -> Option<Value> {
        self.owner.get(self.field).map(|list| list.raw())
    }
}

fn varies(cases: &Cases) -> bool {
    cases.as_deref().map_or(true, |cases| cases.iter().any(|case| !case.taken.is_empty()))
}

impl<'a> Resolver<'a> {
    pub fn new(records: &'a Records, kinds: &'a Kinds, machine: &'a Machine, steps: &'a Cell<usize>) -> Self {
        Self { records, kinds, machine, steps, known: Map::default() }
    }

    /// The listings that count for a class, in the order in which LLVM tries them. An `InstRW` beats the
    /// instruction's own writes, and those an `ItinRW`; but any listing with variants beats one without.
    pub fn listings(&mut self, class: &Class) -> Vec<(Listing<'a>, Cases)> {
        let records = self.records;
        let of_model = |def| Listing { owner: records.def_at(def), field: "OperandReadWrites" };
        let own = Listing { owner: records.def_at(class.example), field: "SchedRW" };
        let direct = class.override_in(self.machine.def).map_or(own, of_model);
        let direct = (direct, self.cases(direct));
        let mapped = class.itinerary.and_then(|it| self.machine.by_itinerary.get(&it));
        let Some(mapped) = mapped.map(|&def| (of_model(def), self.cases(of_model(def)))) else {
            return vec![direct];
        };
        match (varies(&mapped.1), varies(&direct.1)) {
            (true, true) => vec![mapped, direct],
            (false, is_varying) if is_varying || self.has_writes(direct.0) => vec![direct],
            _ => vec![mapped],
        }
    }

    pub fn has_writes(&self, listing: Listing<'_>) -> bool {
        listing.kinds().any(|kind| self.kinds.get(kind.id()).is_write)
    }

    fn cases(&mut self, listing: Listing<'a>) -> Cases {
        if let Some(cases) = self.known.get(&listing.key()) {
            return cases.clone();
        }
        let cases = Rc::new(self.branch(listing));
        self.known.insert(listing.key(), cases.clone());
        cases
    }

    fn branch(&self, listing: Listing<'a>) -> Result<Vec<Case>, Mistake> {
        let written = || {
            listing.kinds().enumerate().map(|(element, kind)| Reached { kind: kind.id(), element, depth: 0 })
        };
        let mut first = Case::default();
        for reached in written() {
            let mut operand = Vec::new();
            self.unroll(reached, false, &mut operand)?;
            first.operands.push(operand);
        }
        // Each with the operand and the place in it before which nothing is left to replace.
        let (mut pending, mut done) = (vec![(first, 0, 0)], Vec::new());
        while let Some((case, operand, place)) = pending.pop() {
            let Some(kinds) = case.operands.get(operand) else {
                done.push(case);
                continue;
            };
            let Some(&reached) = kinds.get(place) else {
                pending.push((case, operand + 1, 0));
                continue;
            };
            let replacements = self.replacements(reached.kind, &case.taken)?;
            for replacement in replacements.iter().rev() {
                self.spend(reached, case.operands.iter().map(Vec::len).sum())?;
                pending.push((self.replaced(case.clone(), operand, place, replacement)?, operand, place));
            }
            if replacements.is_empty() {
                pending.push((case, operand, place + 1));
            }
        }
        // Only where there are no variants does LLVM heed the alias of a sequence.
        if done.iter().all(|case| case.taken.is_empty()) {
            done =
                vec![Case { taken: Vec::new(), operands: written().map(|reached| vec![reached]).collect() }];
        }
        Ok(done)
    }

    fn replaced(
        &self,
        mut case: Case,
        operand: usize,
        place: usize,
        by: &Replacement<'_>,
    ) -> Result<Case, Mistake> {
        let (selected, is_variadic) = match by {
            Replacement::Sequence(sequence) => (std::slice::from_ref(sequence), false),
            Replacement::Choice { variant, choice, is_variadic } => {
                case.taken.push((*variant, choice.predicate));
                (&choice.selected[..], *is_variadic)
            }
        };
        let old = case.operands.remove(operand);
        let mut new = vec![old[..place].to_vec()];
        for (at, &kind) in selected.iter().enumerate() {
            new.extend((is_variadic && at > 0).then(|| old[..place].to_vec()));
            let last = new.len() - 1;
            self.unroll(old[place].leading_to(kind), false, &mut new[last])?;
        }
        let last = new.len() - 1;
        new[last].extend(&old[place + 1..]);
        case.operands.splice(operand..operand, new);
        Ok(case)
    }

    /// The choices of a kind, or of its alias, that those already taken do not rule out.
    fn replacements(&self, kind: DefId, taken: &[(DefId, DefId)]) -> Result<Vec<Replacement<'a>>, Mistake> {
        let is_here = |model: Option<DefId>| model.is_none_or(|model| model == self.machine.def);
        let own = self.kinds.get(kind);
        let is_variant = matches!(own.shape, Shape::Variant { .. });
        let mut stand_in = (is_variant && is_here(own.model)).then_some(kind);
        let mut first: Option<&Alias> = None;
        for alias in self.kinds.aliases(kind).iter().filter(|alias| is_here(alias.model)) {
            if stand_in.is_some() {
                return Err(self.aliased_twice(kind, first, alias));
            }
            match self.kinds.get(alias.to).shape {
                Shape::Variant { .. } | Shape::Sequence { .. } => {
                    (stand_in, first) = (Some(alias.to), Some(alias))
                }
                _ if alias.model.is_none() => return Err(without_model(self.records.def_at(alias.def))),
                _ => {}
            }
        }
        let Some(variant) = stand_in else { return Ok(Vec::new()) };
        let Shape::Variant { choices, is_variadic } = &self.kinds.get(variant).shape else {
            return Ok(vec![Replacement::Sequence(variant)]);
        };
        if choices.is_empty() && first.map_or(own.model, |alias| alias.model).is_none() {
            let def = self.records.def_at(variant);
            let message = format!("{} has no `SchedVar` to choose from", named(def));
            return Err(Mistake::error("sched-variant", def, Spot::field(def, "Variants"), message));
        }
        let open = choices.iter().filter(|choice| !self.is_ruled_out(choice.predicate, choices, taken));
        Ok(open.map(|choice| Replacement::Choice { variant, choice, is_variadic: *is_variadic }).collect())
    }

    /// Whether an earlier variant also had this predicate, and took another that is among these choices too.
    fn is_ruled_out(&self, predicate: DefId, choices: &[Choice], taken: &[(DefId, DefId)]) -> bool {
        let has = |choices: &[Choice], predicate| choices.iter().any(|choice| choice.predicate == predicate);
        let deciding = taken.iter().find(|&&(variant, other)| {
            let Shape::Variant { choices: earlier, .. } = &self.kinds.get(variant).shape else {
                return false;
            };
            other == predicate || has(earlier, predicate) && has(choices, other)
        });
        deciding.is_some_and(|&(_, other)| other != predicate)
    }

    /// Adds the steps of a sequence, or else the kind itself.
    fn unroll(&self, reached: Reached, follows_aliases: bool, out: &mut Vec<Reached>) -> Result<(), Mistake> {
        self.spend(reached, 1)?;
        let is_here = |alias: &&Alias| follows_aliases && alias.model.is_none_or(|it| it == self.machine.def);
        let mut aliases = self.kinds.aliases(reached.kind).iter().filter(is_here);
        match (aliases.next(), aliases.next(), &self.kinds.get(reached.kind).shape) {
            (first, Some(second), _) => return Err(self.aliased_twice(reached.kind, first, second)),
            (Some(alias), ..) => self.unroll(reached.leading_to(alias.to), true, out)?,
            (None, _, Shape::Sequence { steps, times }) => {
                for &step in (0..if steps.is_empty() { 0 } else { *times }).flat_map(|_| steps) {
                    self.unroll(reached.leading_to(step), follows_aliases, out)?;
                }
            }
            _ => out.push(reached),
        }
        Ok(())
    }

    /// The kinds of an operand that have costs of their own, or should.
    pub fn leaves(&self, operand: &[Reached]) -> Result<Vec<Reached>, Mistake> {
        let mut leaves = Vec::new();
        for &reached in operand {
            self.unroll(reached, self.kinds.get(reached.kind).is_write, &mut leaves)?;
        }
        Ok(leaves)
    }

    /// The def that holds the cost of a leaf, if the model has one.
    pub fn cost(&self, kind: DefId) -> Result<Option<Def<'a>>, Mistake> {
        let def = |id| self.records.def_at(id);
        if matches!(self.kinds.get(kind).shape, Shape::Costed) {
            return Ok(Some(def(kind)));
        }
        // Here LLVM goes by the model of what an alias leads to, and not by that of the alias.
        let mut found = None;
        for alias in self.kinds.aliases(kind) {
            let to = self.kinds.get(alias.to);
            if def(alias.to).get("SchedModel").is_none() {
                let (alias, to) = (def(alias.def), def(alias.to));
                let message = format!(
                    "{} cannot stand for {}, since it has no field `SchedModel`",
                    named(to),
                    named(def(kind))
                );
                let error = Mistake::error("sched-alias", alias, Spot::field(alias, "AliasRW"), message);
                return Err(
                    error.with_help("alias a `SchedWriteRes`, a `SchedReadAdvance`, a sequence or a variant")
                );
            }
            if to.model.is_none_or(|model| model == self.machine.def)
                && let Some(first) = found.replace(alias)
            {
                return Err(self.aliased_twice(kind, Some(first), alias));
            }
        }
        let direct = self.machine.costs.get(&kind).copied();
        let Some(alias) = found else { return Ok(direct.map(def)) };
        if matches!(self.kinds.get(alias.to).shape, Shape::Costed) {
            return Ok(Some(def(alias.to)));
        }
        match (direct, self.machine.costs.get(&alias.to).copied()) {
            (Some(direct), Some(other)) => {
                let message =
                    format!("{} gives a cost both to {} and to its alias", self.model(), named(def(kind)));
                Err(Mistake::error("sched-defined-twice", def(other), Spot::Def(other), message)
                    .with_note(Spot::Def(direct), "the other cost is here")
                    .with_note(Spot::Def(alias.def), "the alias is here"))
            }
            (direct, other) => Ok(direct.or(other).map(def)),
        }
    }

    fn model(&self) -> String {
        named(self.records.def_at(self.machine.def))
    }

    fn aliased_twice(&self, kind: DefId, first: Option<&Alias>, second: &Alias) -> Mistake {
        let def = |id| self.records.def_at(id);
        let (what, spot) = match first {
            Some(first) => ("an alias", Spot::field(def(first.def), "MatchRW")),
            None => ("variants", Spot::Def(kind)),
        };
        let message = format!("{} already has {what} in {}", named(def(kind)), self.model());
        Mistake::error(
            "sched-defined-twice",
            def(second.def),
            Spot::field(def(second.def), "MatchRW"),
            message,
        )
        .with_note(spot, format!("it gets {what} here"))
    }

    fn spend(&self, reached: Reached, steps: usize) -> Result<(), Mistake> {
        self.steps.set(self.steps.get() + steps);
        let def = self.records.def_at(reached.kind);
        let (code, message) = if reached.depth > DEEPEST {
            (
                "sched-alias",
                format!(
                    "in {}, {} leads back to itself, or through over {DEEPEST} others",
                    self.model(),
                    named(def)
                ),
            )
        } else if self.steps.get() > MOST_STEPS {
            (
                "limit",
                format!(
                    "all sequences and variants together may unfold into at most {MOST_STEPS} writes and reads"
                ),
            )
        } else {
            return Ok(());
        };
        Err(Mistake::error(code, def, Spot::def(def), message))
    }
}

impl Reached {
    fn leading_to(self, kind: DefId) -> Self {
        Self { kind, depth: self.depth + 1, ..self }
    }
}

/// The error for a def that must be part of a model, and is not.
pub fn without_model(def: Def<'_>) -> Mistake {
    let message = format!("{} belongs to no scheduling model", fields::this(def));
    Mistake::error("sched-no-model", def, Spot::def(def), message)
        .with_help("put it inside `let SchedModel = YourModel in { ... }`")
}
