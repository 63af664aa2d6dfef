//! Works out a term. The result is a finished value, or none if the stages must decide.

use super::{Loop, Term};
use crate::Evaluator;
use crate::holder::Within;
use crate::operators::Application;
use crate::resolve::pass::Pass;
use tdlab_records::{Detail, Kind, Op, Resolution, Type, Value};

fn finished(value: Value) -> Option<Value> {
    (!value.is_pending()).then_some(value)
}

impl Evaluator {
    #[inline(always)]
    pub(super) fn term(&mut self, term: &Term, pass: &Pass) -> Option<Value> {
        match *term {
            Term::Known(value) => Some(value),
            Term::Local(local) => Some(self.plans.locals[usize::from(local)]),
            _ => self.compound_term(term, pass),
        }
    }

    #[inline(never)]
    fn compound_term(&mut self, term: &Term, pass: &Pass) -> Option<Value> {
        match *term {
            Term::Field(ref base, name, written) => {
                let to = self.term(base, pass)?;
                if let Some(from) = written {
                    self.keep_resolution((pass.stamp, Resolution { from, to }));
                }
                finished(self.field(to, name, Within::Draft).ok()?)
            }
            Term::IsA(ref operand, class) => {
                let def = self.term(operand, pass)?.as_def()?;
                let is_so = self.records.includes_class(self.records.def_data(def).parents, class);
                self.note_answer_of_isa(is_so);
                Value::small_int(is_so.into())
            }
            Term::If(ref parts) => {
                let test = self.term(&parts[0], pass)?;
                self.term(&parts[1 + usize::from(self.records.as_number(test)? == 0)], pass)
            }
            Term::Pair(op, ty, ref operands) => {
                let left = self.term(&operands[0], pass)?;
                if let Some(number) = self.records.short_circuit(op, left) {
                    return Value::small_int(number);
                }
                let right = self.term(&operands[1], pass)?;
                let slowly = |this: &mut Self| this.operate(op, ty, &[left, right], Within::Draft).ok();
                finished(self.fold_quickly(op, left, right).or_else(|| slowly(self))?)
            }
            Term::Cond(ty, ref arms) => self.cond_term(ty, arms, pass),
            Term::Loop(ref parts) => self.loop_term(parts, pass),
            Term::Node(kind, ty, detail, ref parts) => self.node_term(kind, ty, detail, parts, pass),
            Term::Known(_) | Term::Local(_) => None,
        }
    }

    #[inline(never)]
    fn cond_term(&mut self, ty: Type, arms: &[Term], pass: &Pass) -> Option<Value> {
        for [test, arm] in arms.as_chunks().0 {
            let test = self.term(test, pass)?;
            if self.records.as_number(test)? != 0 {
                // An arm that is chosen before it is known is not converted, so only a constant may need that.
                return match *arm {
                    Term::Known(value) => self.convert(value, ty).ok()?,
                    _ => self.term(arm, pass).filter(|&value| self.has_type(value, ty)),
                };
            }
        }
        None
    }

    #[inline(never)]
    fn loop_term(&mut self, parts: &Loop, pass: &Pass) -> Option<Value> {
        let Loop { op, ty, ref list, element, class, ref sum, ref body, needs_turn, work } = *parts;
        let (list, start) = (self.term(list, pass)?, self.scratch.stack.len());
        let places =
            self.records.node_of_kind(list, Kind::List).filter(|list| list.len > 0 || !needs_turn)?.range();
        if let Some((first, sum)) = sum {
            self.plans.locals[usize::from(*sum)] = self.term(first, pass)?;
        }
        for place in places {
            self.charge(work).ok()?;
            let value = self.records.part(place);
            if class.is_some_and(|class| !self.has_type(value, class)) {
                return None;
            }
            self.plans.locals[usize::from(element)] = value;
            let result = self.term(body, pass)?;
            match *sum {
                Some((_, sum)) => self.plans.locals[usize::from(sum)] = result,
                None if op == Op::Foreach => self.scratch.stack.push(result),
                None if self.records.as_number(result)? != 0 => self.scratch.stack.push(value),
                None => {}
            }
        }
        match *sum {
            Some((_, sum)) => Some(self.plans.locals[usize::from(sum)]),
            None => self.list_from_stack(ty.element()?, start).ok(),
        }
    }

    #[inline(never)]
    fn node_term(
        &mut self,
        kind: Kind,
        ty: Type,
        detail: Detail,
        parts: &[Term],
        pass: &Pass,
    ) -> Option<Value> {
        let start = self.scratch.stack.len();
        if let Kind::Operator(op) = kind
            && let Some(operands) = [Value::UNSET; 3].get_mut(..parts.len())
        {
            for (operand, part) in operands.iter_mut().zip(parts) {
                *operand = self.term(part, pass)?;
            }
            let application =
                Application { op, ty, detail, operands, within: Within::Draft, is_final: false };
            return finished(self.apply(&application).ok()?);
        }
        for part in parts {
            let value = self.term(part, pass)?;
            self.scratch.stack.push(value);
        }
        if let Kind::Operator(op) = kind {
            let application =
                Application { op, ty, detail, operands: &[], within: Within::Draft, is_final: false };
            return finished(self.apply_to_stack(&application, start).ok()?);
        }
        let value = self.make_from_stack(kind, ty, detail, start).ok()?;
        if kind != Kind::Call {
            return Some(value);
        }
        // A new def must take its number in the order of the stages.
        Some(Value::def(self.calls.made(self.calls.site(value)?)?.def))
    }
}
