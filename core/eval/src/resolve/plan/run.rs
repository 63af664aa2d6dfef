//! Works out a term. The result is a finished value, or none if the stages must decide.

use super::{Run, Term};
use crate::Evaluator;
use crate::holder::Within;
use crate::operators::Application;
use tdlab_records::{Detail, Kind, Resolution, Type, Value};

fn finished(value: Value) -> Option<Value> {
    (!value.is_pending()).then_some(value)
}

impl Evaluator {
    #[inline(always)]
    pub(super) fn term(&mut self, term: &Term, run: &mut Run) -> Option<Value> {
        match *term {
            Term::Known(value) => Some(value),
            Term::Local(local) => Some(self.plans.locals[usize::from(local)]),
            _ => self.compound_term(term, run),
        }
    }

    #[inline(never)]
    fn compound_term(&mut self, term: &Term, run: &mut Run) -> Option<Value> {
        match *term {
            Term::Field(ref base, name, written) => {
                let to = self.term(base, run)?;
                if let Some(from) = written {
                    self.keep_resolution((run.pass.stamp, Resolution { from, to }));
                }
                finished(self.field(to, name, Within::Draft).ok()?)
            }
            Term::IsA(ref operand, class) => {
                let def = self.term(operand, run)?.as_def()?;
                let is_so = self.records.includes_class(self.records.def_data(def).parents, class);
                self.note_answer_of_isa(is_so);
                Value::small_int(is_so.into())
            }
            Term::If(ref parts) => {
                let test = self.term(&parts[0], run)?;
                self.term(&parts[1 + usize::from(self.records.as_number(test)? == 0)], run)
            }
            Term::Pair(op, ty, ref operands) => {
                let left = self.term(&operands[0], run)?;
                if let Some(number) = self.records.short_circuit(op, left) {
                    return Value::small_int(number);
                }
                let right = self.term(&operands[1], run)?;
                let slowly = |this: &mut Self| this.operate(op, ty, &[left, right], Within::Draft).ok();
                finished(self.fold_quickly(op, left, right).or_else(|| slowly(self))?)
            }
            Term::Cond(ty, ref arms) => self.cond_term(ty, arms, run),
            Term::Loop(ref parts) => self.loop_term(parts, run),
            Term::Flatten(ref lists) => self.flatten_term(lists, run),
            Term::Call(written, ref parts, levels) => self.call_term(written, parts, levels, run),
            Term::Node(kind, ty, detail, ref parts) => self.node_term(kind, ty, detail, parts, run),
            Term::Known(_) | Term::Local(_) => None,
        }
    }

    #[inline(never)]
    fn cond_term(&mut self, ty: Type, arms: &[Term], run: &mut Run) -> Option<Value> {
        for [test, arm] in arms.as_chunks().0 {
            let test = self.term(test, run)?;
            if self.records.as_number(test)? != 0 {
                // An arm that is chosen before it is known is not converted, so only a constant may need that.
                return match *arm {
                    Term::Known(value) => self.convert(value, ty).ok()?,
                    _ => self.term(arm, run).filter(|&value| self.has_type(value, ty)),
                };
            }
        }
        None
    }

    #[inline(never)]
    fn node_term(
        &mut self,
        kind: Kind,
        ty: Type,
        detail: Detail,
        parts: &[Term],
        run: &mut Run,
    ) -> Option<Value> {
        let start = self.scratch.stack.len();
        if let Kind::Operator(op) = kind
            && let Some(operands) = [Value::UNSET; 3].get_mut(..parts.len())
        {
            for (operand, part) in operands.iter_mut().zip(parts) {
                *operand = self.term(part, run)?;
            }
            let application =
                Application { op, ty, detail, operands, within: Within::Draft, is_final: false };
            return finished(self.apply(&application).ok()?);
        }
        for part in parts {
            let value = self.term(part, run)?;
            self.scratch.stack.push(value);
        }
        if let Kind::Operator(op) = kind {
            let application =
                Application { op, ty, detail, operands: &[], within: Within::Draft, is_final: false };
            return finished(self.apply_to_stack(&application, start).ok()?);
        }
        self.make_from_stack(kind, ty, detail, start).ok()
    }

    #[inline(never)]
    fn call_term(&mut self, written: Value, parts: &[Term], levels: u32, run: &mut Run) -> Option<Value> {
        let call =
            self.node_term(Kind::Call, self.records.pending_node(written).ty, Detail::NONE, parts, run)?;
        if let Some(made) = self.calls.site(call).and_then(|site| self.calls.made(site)) {
            return Some(Value::def(made.def));
        }
        let (start, locals) = (self.scratch.stack.len(), run.making?);
        self.scratch.stack.extend_from_slice(&self.plans.locals[..locals]);
        let site = self.calls.inherit(call, written);
        let def = self.descend(levels).and_then(|()| self.instantiate(call, site)).ok();
        run.has_failed = def.is_none();
        if def.is_some() {
            self.scratch.depth -= levels;
            self.plans.locals[..locals].copy_from_slice(&self.scratch.stack[start..]);
            self.scratch.stack.truncate(start);
        }
        def
    }
}
