//! Works out a class call's fields from its arguments in one go, where a class is used as a function.
//!
//! LLVM substitutes the arguments, then the fields, then each loop's variable, and each stage builds values
//! that only the next reads. A plan skips those for the fields whose stages can leave no trace. It does nothing that
//! the stages would not do first, so it may give up on any field and leave that to them.

mod alone;
mod compile;
mod lists;
mod rules;
mod run;
mod skips;

pub(crate) use skips::Skips;

use std::sync::Arc;

use crate::holder::Within;
use crate::{Evaluator, Outcome};
use tdlab_base::limits;
use tdlab_base::names::Symbol;
use tdlab_records::{ClassId, Detail, Kind, Op, Type, Value};

use super::instance::Instance;
use super::pass::Pass;
use skips::Skip;

/// The number of an argument, a field or a loop's variable in a plan. The arguments come first.
type Local = u8;

/// An expression whose variables have been numbered.
enum Term {
    Known(Value),
    Local(Local),
    LocalField(Local, Symbol),
    /// With the base as it is written, if the record's history is to tell what that became.
    Field(Box<Term>, Symbol, Option<Value>),
    /// `!isa` of one class.
    IsA(Box<Term>, ClassId),
    Not(Box<Term>),
    If(Box<[Term; 3]>),
    Cond(Type, Box<[Term]>),
    /// An operator of two operands.
    Pair(Op, Type, Box<[Term; 2]>),
    Loop(Box<Loop>),
    /// `!size` or `!empty` of a list.
    Length(Op, Box<Term>),
    /// `!listflatten` of a list of lists, none of which need be stored.
    Flatten(Box<Term>),
    /// A class call, as it is written and with its arguments, and the levels of resolution above it.
    Call(Value, Box<[Term]>, u32),
    Node(Box<Built>),
}

/// Any other node, which is built or folded from its parts.
struct Built {
    kind: Kind,
    ty: Type,
    detail: Detail,
    parts: Box<[Term]>,
}

/// A `!foreach`, a `!filter` or a `!foldl`.
struct Loop {
    op: Op,
    ty: Type,
    list: Term,
    element: Local,
    /// The type that each element must be seen to have.
    class: Option<Type>,
    /// The start of a `!foldl`, and its variable for the result so far.
    sum: Option<(Term, Local)>,
    body: Term,
    /// Whether the stages might fail or make a def in the body, even if the list is empty.
    needs_turn: bool,
    /// The operations that one turn counts as.
    work: usize,
}

/// How one field is worked out.
struct Step {
    slot: usize,
    ty: Type,
    local: Local,
    term: Term,
    work: usize,
    /// The classes of which the stages would build unfinished calls.
    skipped: Vec<ClassId>,
    /// The union of the [`bit_of`] each field that it names, in whatever arm.
    needs: u64,
}

/// One bit of a summary of a set of locals.
fn bit_of(local: Local) -> u64 {
    1 << (local % 64)
}

struct Plan {
    /// Each comes after those of the fields that it names.
    steps: Vec<Step>,
    locals: usize,
    /// Whether it meets its calls in the order in which the stages would make their defs.
    is_in_order: bool,
}

/// A plan that is being followed.
struct Run {
    /// That of the substitution in whose notes it takes part.
    stamp: u32,
    within: Within,
    /// It gives up on a loop that would take the statement's work past this.
    most_work: u64,
    /// How many locals it has, for as long as it may make defs.
    making: Option<usize>,
    /// Whether making one has failed, which is then no reason to give up but an error.
    has_failed: bool,
}

/// The plans of the classes that have been called.
pub(crate) struct Plans {
    by_class: Vec<Option<Arc<Plan>>>,
    /// Those of the innermost plan that is being followed.
    locals: [Value; Local::MAX as usize + 1],
}

impl Default for Plans {
    fn default() -> Self {
        Self { by_class: Vec::new(), locals: [Value::UNSET; Local::MAX as usize + 1] }
    }
}

impl Plans {
    /// Called when a class is taken back, or gains a body.
    pub fn forget(&mut self) {
        self.by_class.clear();
    }
}

impl Evaluator {
    /// Fills what fields it can of a call's def, before `pass` substitutes its arguments.
    #[inline(never)]
    pub(super) fn follow_plan(&mut self, instance: &Instance, pass: &Pass) -> Outcome<()> {
        let Instance { site, class, def, arguments: (start, end), .. } = *instance;
        let arguments = self.records.origins.arguments(&(start..end));
        if self.statement.class == Some(class)
            || self.statement.hides_any()
            || self.counters.has_hollow_records
            || arguments.iter().any(|(_, value)| value.is_pending())
        {
            return Ok(());
        }
        self.plans.locals.iter_mut().zip(arguments).for_each(|(local, &(_, value))| *local = value);
        let known = self.plans.by_class.get(class.index()).cloned().flatten();
        let plan = known.unwrap_or_else(|| self.make_plan(class, (start, end)));
        let (heights, data) = (self.scratch.heights(), *self.records.def_data(def));
        let making = plan.is_in_order.then_some(plan.locals);
        let mut run = Run {
            stamp: pass.stamp,
            within: Within::Draft,
            most_work: limits::STATEMENT_WORK,
            making,
            has_failed: false,
        };
        let mut staged = 0;
        self.scratch.vanished = None;
        for &Step { slot, ty, local, ref term, work, ref skipped, needs } in &plan.steps {
            self.charge(work)?;
            let may_try = needs & staged == 0 && skipped.iter().all(|&called| self.skips.allows(called));
            let value = if may_try { self.term(term, &mut run) } else { None };
            // A field that is `?` is not replaced in the others.
            let Some(value) = value.filter(|&it| !it.is_unset() && self.fits_as_it_is(it, ty)) else {
                if run.has_failed {
                    return Err(self.place_in_def(def, self.records.layouts.fields(data.layout)[slot].name));
                }
                self.give_up(heights)?;
                (staged, run.making) = (staged | bit_of(local), None);
                continue;
            };
            self.records.slots[data.start as usize + slot] = value;
            self.plans.locals[usize::from(local)] = value;
            for &called in skipped {
                self.skips.add(called, Skip { site, slot: slot as u32, arguments: (start, end) });
            }
        }
        Ok(())
    }

    /// No work is counted for this, so an edited project counts what a fresh one does.
    #[cold]
    #[inline(never)]
    fn make_plan(&mut self, class: ClassId, (start, end): (u32, u32)) -> Arc<Plan> {
        let arguments = self.records.origins.arguments(&(start..end));
        let plan = Arc::new(compile::plan(&self.records, class, arguments));
        let plans = &mut self.plans.by_class;
        plans.resize(plans.len().max(class.index() + 1), None);
        plans[class.index()] = Some(plan.clone());
        plan
    }
}
