//! Makes the def that a class call stands for, however deep the calls inside it go.
//!
//! A browser's stack holds a few hundred calls, and LLVM's holds thousands. So a call that lies deep
//! inside another is *interrupted* as soon as it has its name, together with all those around it. The
//! outermost then fills them again from their beginnings, innermost first. Each finds the calls that
//! it had made already, so no def is made twice and all keep their numbers.

use crate::checkpoint::Change;
use crate::holder::Within;
use crate::resolve::body::Checks;
use crate::resolve::pass::Pass;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::limits;
use tdlab_base::source::Span;
use tdlab_records::{Body, ClassId, DefId, Field, Health, Origin, Value, Variable};

/// The levels of resolution that a call's own frames stand for.
const LEVELS: u32 = 2;
/// The levels below the outermost call at which another is interrupted. A fuzzer would seldom get so far.
const INTERRUPTION: u32 = if cfg!(fuzzing) { 0 } else { 200 };

/// Calls are told apart by how their arguments are spelt, and each makes at most one def.
#[derive(Clone, Copy)]
pub(crate) struct CallSite {
    /// Where it was first written.
    span: Span,
    pub made: Option<Made>,
}

#[derive(Clone, Copy)]
pub(crate) struct Made {
    def: DefId,
    /// The index after the defs of the calls inside it.
    end: u32,
}

/// A call whose def has its name, and is yet to be filled.
#[derive(Clone, Copy)]
struct Instance {
    call: Value,
    def: DefId,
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
    pub(crate) fn call_site(&mut self, call: Value, span: Span) -> CallSite {
        *self.calls.entry(call).or_insert_with(|| {
            self.history.changes.push(Change::CallSeen(call));
            CallSite { span, made: None }
        })
    }

    /// The site of a call that came from resolving another, which has that one's place if it has none.
    #[inline]
    pub(super) fn inherit_call_site(&mut self, call: Value, from: Value) -> CallSite {
        match self.calls.get(&call) {
            Some(&site) => site,
            None => self.call_site(call, self.calls.get(&from).map(|site| site.span).unwrap_or_default()),
        }
    }

    /// The def that a call stands for.
    #[inline]
    pub(crate) fn instantiate(&mut self, call: Value, site: CallSite) -> Outcome<Value> {
        let Some(Made { def, end }) = site.made else { return self.make_instance(call, site.span) };
        if self.statement.defs_ahead.contains(&def.index()) {
            self.statement.defs_ahead.start = end as usize;
        }
        Ok(Value::def(def))
    }

    #[inline(never)]
    fn make_instance(&mut self, call: Value, span: Span) -> Outcome<Value> {
        let instance = self.begin_instance(call, span)?;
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
    fn fill_again(&mut self, instance: Instance) -> Outcome<()> {
        let Instance { call, def, origin } = instance;
        self.records.reset_instance(def, self.class_of_call(call), origin);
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
    fn resolve_instance(&mut self, Instance { call, def, .. }: Instance) -> Outcome<()> {
        self.descend(LEVELS)?;
        let (mut checks, mut pass) = self.bind_arguments(call);
        self.resolve_def(def, &mut checks, &mut pass)?;
        self.end_in_def(&pass, def);
        pass = self.bind_fields(def);
        self.resolve_def(def, &mut checks, &mut pass)?;
        self.end_in_def(&pass, def);
        self.end_instance(call, def, &checks)
    }

    fn class_of_call(&self, call: Value) -> ClassId {
        self.records.called_class(self.records.node(call))
    }

    /// Each template argument's value in a call. `NAME` is left unbound, as it is in LLVM.
    fn arguments_of_call(&self, call: Value) -> Vec<(Variable, Value)> {
        let parameters = &self.records.class_data(self.class_of_call(call)).parameters;
        let mut bindings: Vec<_> =
            parameters.iter().map(|parameter| (parameter.variable, parameter.default)).collect();
        for &[key, value] in self.records.parts(self.records.node(call)).as_chunks().0 {
            let by_name =
                || parameters.iter().position(|parameter| Some(parameter.variable.name()) == key.as_text());
            if let Some(position) =
                self.records.as_int(key).map(|position| position as usize).or_else(by_name)
            {
                bindings[position].1 = value;
            }
        }
        bindings
    }

    #[inline(never)]
    fn bind_arguments(&mut self, call: Value) -> (Checks, Pass) {
        let Body { assertions, dumps, .. } = &self.records.class_data(self.class_of_call(call)).body;
        let checks = Checks { assertions: assertions.clone(), dumps: dumps.clone() };
        (checks, self.bind(&self.arguments_of_call(call), Within::Draft))
    }

    /// Names the call's def, as a copy of the class.
    #[inline(never)]
    fn begin_instance(&mut self, call: Value, span: Span) -> Outcome<Instance> {
        let class = self.class_of_call(call);
        if self.records.class_data(class).body.health != Health::Sound {
            return Err(Stop);
        }
        if self.open_calls.count >= limits::CALL_DEPTH {
            return Err(self.endless_calls(class, span));
        }
        self.charge(32)?;
        let number = self.next_anonymous();
        let name = self.anonymous_text(number)?;
        let origin = self.record_inheritance(Origin::default(), class, &self.arguments_of_call(call), span);
        let def = self.records.reserve_instance(name, span, class, origin);
        if self.statement.class == Some(class) {
            self.inherit_bound_variables(def)?;
        }
        self.open_calls.count += 1;
        Ok(Instance { call, def, origin })
    }

    #[cold]
    fn endless_calls(&mut self, class: ClassId, span: Span) -> Stop {
        let name = self.records.class_at(class).name();
        let message = format!("the calls of `{name}` do not end within a depth of {}", limits::CALL_DEPTH);
        let stop = self.fail_at("limit", span, message);
        let help = "end a recursion with `!if` on template arguments: `!cond` evaluates every arm, and a field is not known until later";
        self.with_help(stop, help)
    }

    /// LLVM holds the variable of a `!foreach` as a field of the open class, so a call from there copies it.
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
    fn end_instance(&mut self, call: Value, def: DefId, checks: &Checks) -> Outcome<()> {
        if let Some(name) = self.records.def_data(def).name.as_text() {
            self.records.list_def(def, name);
        }
        // What has been reported cannot be done again, so a call in a check is an outermost one.
        let base = self.open_calls.base.take();
        let checked = self.run_checks(def, checks);
        self.open_calls.base = base;
        checked?;
        let made = Made { def, end: self.records.next_def_index() as u32 };
        self.calls.entry(call).and_modify(|site| site.made = Some(made));
        self.history.changes.push(Change::CallMade(call));
        self.open_calls.count -= 1;
        self.scratch.depth -= LEVELS;
        self.scratch.vanished = None;
        Ok(())
    }
}
