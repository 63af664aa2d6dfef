//! Works out a term. The result is a finished value, or none if the stages must decide.

use super::{Built, Run, Term};
use crate::Evaluator;
use crate::operators::Application;
use tdlab_base::names::Symbol;
use tdlab_records::{ClassId, Detail, Kind, Node, Op, Resolution, Type, Value};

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

    /// The same, where the term is often a field of a variable.
    #[inline(always)]
    pub(super) fn operand_term(&mut self, term: &Term, run: &mut Run) -> Option<Value> {
        match *term {
            Term::LocalField(local, name) => {
                let base = self.plans.locals[usize::from(local)];
                self.finished_field(base, name, run.within).or_else(|| self.compound_term(term, run))
            }
            _ => self.term(term, run),
        }
    }

    /// It only picks a function, so that no term pays for the registers that another needs.
    #[inline(never)]
    fn compound_term(&mut self, term: &Term, run: &mut Run) -> Option<Value> {
        match *term {
            Term::LocalField(local, name) => {
                self.field_term(self.plans.locals[usize::from(local)], name, run)
            }
            Term::Field(ref base, name, written) => self.inner_field_term(base, name, written, run),
            Term::IsA(ref operand, class) => self.isa_term(operand, class, run),
            Term::Not(ref operand) => self.not_term(operand, run),
            Term::If(ref parts) => self.if_term(parts, run),
            Term::Pair(op, ty, ref operands) => self.pair_term(op, ty, operands, run),
            Term::Cond(ty, ref arms) => self.cond_term(ty, arms, run),
            Term::Loop(ref parts) => self.loop_term(parts, run),
            Term::Length(op, ref list) => self.length_term(op, list, run),
            Term::Flatten(ref lists) => self.flatten_term(lists, run),
            Term::Call(written, ref parts, levels) => self.call_term(written, parts, levels, run),
            Term::Node(ref node) => self.node_term(node, run),
            Term::Known(_) | Term::Local(_) => None,
        }
    }

    #[inline(never)]
    fn field_term(&mut self, base: Value, name: Symbol, run: &Run) -> Option<Value> {
        finished(self.field(base, name, run.within).ok()?)
    }

    #[inline(never)]
    fn inner_field_term(
        &mut self,
        base: &Term,
        name: Symbol,
        written: Option<Value>,
        run: &mut Run,
    ) -> Option<Value> {
        let to = self.term(base, run)?;
        if let Some(from) = written {
            self.keep_resolution((run.stamp, Resolution { from, to }));
        }
        self.field_term(to, name, run)
    }

    #[inline(never)]
    fn isa_term(&mut self, operand: &Term, class: ClassId, run: &mut Run) -> Option<Value> {
        let def = self.term(operand, run)?.as_def()?;
        let is_so = self.records.includes_class(self.records.def_data(def).parents, class);
        self.note_answer_of_isa(is_so);
        Value::small_int(is_so.into())
    }

    #[inline(never)]
    fn not_term(&mut self, operand: &Term, run: &mut Run) -> Option<Value> {
        let operand = self.term(operand, run)?;
        Value::small_int((self.records.as_number(operand)? == 0).into())
    }

    #[inline(never)]
    fn if_term(&mut self, [test, then, otherwise]: &[Term; 3], run: &mut Run) -> Option<Value> {
        let test = self.term(test, run)?;
        self.term(if self.records.as_number(test)? == 0 { otherwise } else { then }, run)
    }

    #[inline(never)]
    fn pair_term(&mut self, op: Op, ty: Type, [left, right]: &[Term; 2], run: &mut Run) -> Option<Value> {
        let left = self.operand_term(left, run)?;
        if let Some(number) = self.records.short_circuit(op, left) {
            return Value::small_int(number);
        }
        let right = self.term(right, run)?;
        finished(self.fold_quickly(op, left, right).or_else(|| self.fold_pair(op, ty, [left, right], run))?)
    }

    #[inline(never)]
    fn fold_pair(&mut self, op: Op, ty: Type, operands: [Value; 2], run: &Run) -> Option<Value> {
        self.operate(op, ty, &operands, run.within).ok()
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
    fn node_term(&mut self, &Built { kind, ty, detail, ref parts }: &Built, run: &mut Run) -> Option<Value> {
        let (start, within) = (self.scratch.stack.len(), run.within);
        if let Kind::Operator(op) = kind
            && let Some(operands) = [Value::UNSET; 3].get_mut(..parts.len())
        {
            for (operand, part) in operands.iter_mut().zip(parts) {
                *operand = self.term(part, run)?;
            }
            let application = Application { op, ty, detail, operands, within, is_final: false };
            return finished(self.apply(&application).ok()?);
        }
        for part in parts {
            let value = self.term(part, run)?;
            self.scratch.stack.push(value);
        }
        if let Kind::Operator(op) = kind {
            let application = Application { op, ty, detail, operands: &[], within, is_final: false };
            return finished(self.apply_to_stack(&application, start).ok()?);
        }
        self.make_from_stack(kind, ty, detail, start).ok()
    }

    /// `arguments` are the values alone, without their positions or names.
    #[inline(never)]
    fn call_term(&mut self, written: Value, arguments: &[Term], levels: u32, run: &mut Run) -> Option<Value> {
        let (&Node { ty, start: first, .. }, start) =
            (self.records.pending_node(written), self.scratch.stack.len());
        for (argument, place) in arguments.iter().zip((first as usize..).step_by(2)) {
            let value = self.term(argument, run)?;
            self.scratch.stack.extend([self.records.part(place), value]);
        }
        let call = self.make_from_stack(Kind::Call, ty, Detail::NONE, start).ok()?;
        match self.calls.site(call).and_then(|site| self.calls.made(site)) {
            Some(made) => Some(Value::def(made.def)),
            None => self.make_called(call, written, levels, run),
        }
    }

    #[inline(never)]
    fn make_called(&mut self, call: Value, written: Value, levels: u32, run: &mut Run) -> Option<Value> {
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
