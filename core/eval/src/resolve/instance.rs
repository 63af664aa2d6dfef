//! Makes the def that a class call stands for, however deep the calls inside it go.
//!
//! A browser's stack holds a few hundred calls, and LLVM's holds thousands. So a call that lies deep
//! inside another is *interrupted* as soon as it has its name, together with all those around it. The
//! outermost then fills them again from their beginnings, innermost first. Each finds the calls that
//! it had made already, so no def is made twice and all keep their numbers.

use crate::resolve::calls::{Made, SiteId};
use crate::resolve::pass::Pass;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::limits;
use tdlab_base::source::Span;
use tdlab_records::{Checks, ClassId, DefId, Field, Health, Origin, Value};

/// The levels of resolution that a call's own frames stand for.
const LEVELS: u32 = 2;
/// The levels below the outermost call at which another is interrupted. A fuzzer would seldom get so far.
const INTERRUPTION: u32 = if cfg!(fuzzing) { 0 } else { 200 };

/// A call whose def has its name, and is yet to be filled.
#[derive(Clone, Copy)]
pub(super) struct Instance {
    pub site: SiteId,
    pub class: ClassId,
    pub def: DefId,
    /// Where its arguments begin and end among those of all records.
    pub arguments: (u32, u32),
    /// The def's history before any substitution.
    origin: Origin,
}

/// The calls that are being filled.
#[derive(Default)]
pub(crate) struct OpenCalls {
    count: u32,
    /// The level of resolution at the outermost.
    base: Option<u32>,
    /// Those that an interruption has left so far, innermost first.
    interrupted: Vec<Instance>,
}

impl Evaluator {
    /// The def that a call stands for.
    #[inline]
    pub(crate) fn instantiate(&mut self, call: Value, site: SiteId) -> Outcome<Value> {
        let Some(Made { def, end }) = self.calls.made(site) else { return self.make_instance(call, site) };
        if self.statement.defs_ahead.contains(&def.index()) {
            self.statement.defs_ahead.start = end as usize;
        }
        Ok(Value::def(def))
    }

    #[inline(never)]
    fn make_instance(&mut self, call: Value, site: SiteId) -> Outcome<Value> {
        let instance = self.begin_instance(call, site)?;
        match self.open_calls.base {
            None => self.fill_outermost(instance)?,
            Some(base) if self.scratch.depth <= base + INTERRUPTION => self.fill(instance)?,
            Some(_) => {
                self.open_calls.interrupted.push(instance);
                return Err(Stop);
            }
        }
        Ok(Value::def(instance.def))
    }

    #[inline(never)]
    fn fill_outermost(&mut self, instance: Instance) -> Outcome<()> {
        let (heights, around) = (self.scratch.heights(), self.open_calls.count - 1);
        self.open_calls.base = Some(self.scratch.depth);
        let (mut outcome, mut waiting) = (self.fill(instance), Vec::new());
        while outcome.is_ok() || !self.open_calls.interrupted.is_empty() {
            waiting.extend(self.open_calls.interrupted.drain(..).rev());
            let Some(innermost) = waiting.pop() else { break };
            self.scratch.return_to(heights);
            outcome = self.fill_again(innermost);
        }
        // These are left only after an error.
        for instance in waiting.into_iter().rev() {
            self.blame_def(instance.def);
        }
        (self.open_calls.count, self.open_calls.base) = (around, None);
        outcome
    }

    #[cold]
    #[inline(never)]
    fn fill_again(&mut self, instance: Instance) -> Outcome<()> {
        let Instance { class, def, origin, .. } = instance;
        self.records.reset_instance(def, class, origin);
        self.statement.defs_ahead = def.index() + 1..self.records.next_def_index();
        let outcome = self.fill(instance);
        self.statement.defs_ahead = 0..0;
        outcome
    }

    #[inline(never)]
    fn fill(&mut self, instance: Instance) -> Outcome<()> {
        let outcome = self.resolve_instance(instance);
        if !self.open_calls.interrupted.is_empty() {
            self.open_calls.interrupted.push(instance);
        } else if outcome.is_err() {
            self.blame_def(instance.def);
        }
        outcome
    }

    #[inline(always)]
    fn resolve_instance(&mut self, instance: Instance) -> Outcome<()> {
        let Instance { site, class, def, arguments, .. } = instance;
        self.descend(LEVELS)?;
        let (mut checks, mut pass) = self.bind_arguments(class, arguments);
        self.follow_plan(&instance, &pass)?;
        self.resolve_def(def, &mut checks, &mut pass)?;
        self.end_in_def(&pass, def);
        if !checks.is_empty() || Value::any_pending(self.records.values_of_def(def)) {
            pass = self.bind_fields(def);
            self.resolve_def(def, &mut checks, &mut pass)?;
            self.end_in_def(&pass, def);
        }
        self.end_instance(site, def, &checks)
    }

    #[inline(never)]
    fn bind_arguments(&mut self, class: ClassId, (start, end): (u32, u32)) -> (Checks, Pass) {
        let (mut checks, of_class) = (Checks::default(), &self.records.class_data(class).body.checks);
        if !of_class.is_empty() {
            checks.extend(of_class);
        }
        (checks, self.bind_recorded(&(start..end)))
    }

    /// Names the call's def, as a copy of the class.
    #[inline(never)]
    fn begin_instance(&mut self, call: Value, site: SiteId) -> Outcome<Instance> {
        let (class, span) = (self.records.called_class(self.records.node(call)), self.calls.span(site));
        if self.records.class_data(class).body.health != Health::Sound {
            return Err(Stop);
        }
        if self.open_calls.count >= limits::CALL_DEPTH {
            return Err(self.endless_calls(class, span));
        }
        self.charge(32)?;
        let number = self.next_anonymous();
        let name = self.anonymous_text(number)?;
        let arguments = self.records.add_arguments_of_call(call);
        let origin = self.record_inheritance(Origin::default(), class, arguments.clone(), span);
        let def = self.records.reserve_instance(name, span, class, origin);
        if self.statement.class == Some(class) {
            self.inherit_bound_variables(def)?;
        }
        self.open_calls.count += 1;
        Ok(Instance { site, class, def, arguments: (arguments.start, arguments.end), origin })
    }

    #[cold]
    #[inline(never)]
    fn endless_calls(&mut self, class: ClassId, span: Span) -> Stop {
        let name = self.records.class_at(class).name();
        let message = format!("the calls of `{name}` do not end within a depth of {}", limits::CALL_DEPTH);
        let stop = self.fail_at("limit", span, message);
        let help = "end a recursion with `!if` on template arguments: `!cond` evaluates every arm, and a field is not known until later";
        self.with_help(stop, help)
    }

    /// LLVM holds the variable of a `!foreach` as a field of the open class, so a call from there copies it.
    #[inline(never)]
    fn inherit_bound_variables(&mut self, def: DefId) -> Outcome<()> {
        for (name, ty) in self.statement.bound.clone() {
            let (unset, layout) =
                (self.store(Value::UNSET, ty)?.ok_or(Stop)?, self.records.def_data(def).layout);
            if self.records.layouts.slot(layout, name).is_none() {
                self.records.def_data_mut(def).layout =
                    self.records.layouts.extend(layout, Field { name, ty, is_marked: false });
                // Its values are the last in the arena.
                self.records.slots.push(unset);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn end_instance(&mut self, site: SiteId, def: DefId, checks: &Checks) -> Outcome<()> {
        if let Some(name) = self.records.def_data(def).name.as_text() {
            self.records.list_def(def, name);
        }
        // What has been reported cannot be done again, so a call in a check is an outermost one.
        let base = self.open_calls.base.take();
        let checked = self.run_checks(def, checks);
        self.open_calls.base = base;
        checked?;
        self.calls.note_made(site, Made { def, end: self.records.next_def_index() as u32 });
        self.open_calls.count -= 1;
        self.scratch.depth -= LEVELS;
        self.scratch.vanished = None;
        Ok(())
    }
}
