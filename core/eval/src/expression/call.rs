//! Class calls: `Class<...>` as a value, which makes an anonymous def once its arguments are known.

use crate::checkpoint::Change;
use crate::resolve::body::Checks;
use crate::resolve::pass::{Pass, Within};
use crate::statement::argument::Conversion;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::source::Span;
use tdlab_records::{Body, DefId, Detail, Field, Health, Kind, Origin, Value, flag};
use tdlab_syntax::ast::Reference;

/// The levels of resolution depth that a call's own frames stand for.
const LEVELS: u32 = 1;
/// Levels kept in hand, so that runaway recursion is caught at a call and not somewhere within one.
const MARGIN: u32 = 50;

/// Calls are told apart by how their arguments are spelt, and each makes at most one def.
#[derive(Clone, Copy)]
pub(crate) struct CallSite {
    /// Where it was first written.
    span: Span,
    pub def: Option<DefId>,
}

impl Evaluator {
    #[inline(never)]
    pub(crate) fn call(&mut self, reference: &Reference) -> Outcome<Value> {
        let class = self.class_named(reference.name)?;
        if self.records.class_data(class).body.health == Health::Incomplete {
            return Err(Stop);
        }
        let parameters = self.records.class_data(class).parameters.clone();
        let given = self.arguments(reference, &parameters, Conversion::Converted)?;
        self.complete_arguments(reference, &parameters, &given)?;
        let mut parts = Vec::with_capacity(2 * given.len());
        for argument in given {
            let name = Value::string(parameters[argument.position].variable.name());
            parts.extend([
                if argument.is_named { name } else { self.records.int(argument.position as i64) },
                argument.value,
            ]);
        }
        let call = self.make(Kind::Call, self.records.class_type(class), Detail::NONE, &parts)?;
        let site = self.call_site(call, reference.name.span);
        if site.def.is_none() && self.records.node(call).flags & flag::OPEN != 0 {
            Ok(call)
        } else {
            self.instantiate(call)
        }
    }

    fn call_site(&mut self, call: Value, span: Span) -> CallSite {
        *self.calls.entry(call).or_insert_with(|| {
            self.history.changes.push(Change::CallSeen(call));
            CallSite { span, def: None }
        })
    }

    /// Gives a call that came from resolving another that one's place, if it has none.
    #[inline(never)]
    pub(crate) fn inherit_call_site(&mut self, call: Value, from: Value) {
        if !self.calls.contains_key(&call) {
            self.call_site(call, self.calls.get(&from).map(|site| site.span).unwrap_or_default());
        }
    }

    /// The def that a call stands for.
    #[inline(never)]
    pub(crate) fn instantiate(&mut self, call: Value) -> Outcome<Value> {
        if let Some(def) = self.calls.get(&call).and_then(|site| site.def) {
            return Ok(Value::def(def));
        }
        let (def, mut checks, mut pass) = self.begin_instance(call)?;
        self.resolve_def(def, &mut checks, &mut pass).map_err(|_| self.blame_def(def))?;
        self.end_in_def(&pass, def);
        pass = self.bind_fields(def);
        self.resolve_def(def, &mut checks, &mut pass).map_err(|_| self.blame_def(def))?;
        self.end_in_def(&pass, def);
        self.end_instance(call, def, &checks)
    }

    /// Copies the class and binds its arguments. `NAME` is left unbound, as it is in LLVM.
    #[inline(never)]
    fn begin_instance(&mut self, call: Value) -> Outcome<(DefId, Checks, Pass)> {
        let span = self.calls.get(&call).map(|site| site.span).unwrap_or_default();
        let class = self.records.called_class(self.records.node(call));
        if self.records.class_data(class).body.health != Health::Sound {
            return Err(Stop);
        }
        if self.scratch.depth + MARGIN > self.options.resolution_depth {
            let (name, limit) = (self.records.class_at(class).name(), self.options.resolution_depth);
            let stop = self.fail_at(
                "limit",
                span,
                format!("the calls of `{name}` do not end within {limit} levels of resolution"),
            );
            let help = "end a recursion with `!if` on template arguments: `!cond` evaluates every arm, and a field is not known until later";
            return Err(self.with_help(stop, help));
        }
        self.descend(LEVELS)?;
        self.charge(32)?;
        let parameters = &self.records.class_data(class).parameters;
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
        let number = self.next_anonymous();
        let name = self.anonymous_text(number)?;
        let origin = self.record_inheritance(Origin::default(), class, &bindings, span);
        let Body { assertions, dumps, .. } = &self.records.class_data(class).body;
        let checks = Checks { assertions: assertions.clone(), dumps: dumps.clone() };
        let def = self.records.reserve_instance(name, span, class, origin);
        if self.statement.class == Some(class) {
            self.inherit_bound_variables(def)?;
        }
        Ok((def, checks, self.bind(&bindings, Within::Draft)))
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
    fn end_instance(&mut self, call: Value, def: DefId, checks: &Checks) -> Outcome<Value> {
        if let Some(name) = self.records.def_data(def).name.as_text() {
            self.records.list_def(def, name);
        }
        self.run_checks(def, checks).map_err(|_| self.blame_def(def))?;
        self.calls.entry(call).and_modify(|site| site.def = Some(def));
        self.history.changes.push(Change::CallMade(call));
        self.scratch.depth -= LEVELS;
        self.scratch.vanished = None;
        Ok(Value::def(def))
    }
}
