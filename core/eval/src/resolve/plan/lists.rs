//! Works out the terms that go through lists. A list that is only joined, counted or counted through is never stored.

use std::ops::Range;

use super::{Built, Loop, Run, Term};
use crate::Evaluator;
use tdlab_base::arena::append;
use tdlab_base::limits;
use tdlab_records::{Kind, Op, Type, Value};

/// What a loop goes through.
enum Elements {
    /// The places of a list's elements.
    Stored(Range<usize>),
    Numbers(Range<usize>),
}

impl Evaluator {
    #[inline(never)]
    pub(super) fn loop_term(&mut self, parts: &Loop, run: &mut Run) -> Option<Value> {
        let Some((ref first, sum)) = parts.sum else {
            let start = self.scratch.stack.len();
            self.push_turns(parts, run)?;
            return self.list_from_stack(parts.ty.element()?, start).ok();
        };
        let elements = self.begin_loop(parts, run)?;
        self.plans.locals[usize::from(sum)] = self.term(first, run)?;
        self.each_turn(parts, elements, |this, _| {
            this.plans.locals[usize::from(sum)] = this.term(&parts.body, run)?;
            Some(())
        })?;
        Some(self.plans.locals[usize::from(sum)])
    }

    /// Pushes the elements that a `!foreach` or a `!filter` gives.
    #[inline(never)]
    fn push_turns(&mut self, parts: &Loop, run: &mut Run) -> Option<()> {
        let elements = self.begin_loop(parts, run)?;
        self.each_turn(parts, elements, |this, element| {
            let result = this.term(&parts.body, run)?;
            if parts.op == Op::Foreach {
                this.scratch.stack.push(result);
            } else if this.records.as_number(result)? != 0 {
                this.scratch.stack.push(element);
            }
            Some(())
        })
    }

    #[inline(never)]
    fn begin_loop(&mut self, parts: &Loop, run: &mut Run) -> Option<Elements> {
        let elements = match bounds(&parts.list) {
            Some([start, end]) => {
                let mut bound = |term| {
                    let number = self.term(term, run).and_then(|value| self.records.as_int(value))?;
                    usize::try_from(number).ok().filter(|&number| number <= limits::LIST_LENGTH)
                };
                Elements::Numbers(bound(start)?..bound(end)?)
            }
            None => {
                let list = self.operand_term(&parts.list, run)?;
                Elements::Stored(self.records.node_of_kind(list, Kind::List)?.range())
            }
        };
        let (Elements::Stored(turns) | Elements::Numbers(turns)) = &elements;
        let work = turns.len().saturating_mul(parts.work);
        if self.statement.work + work as u64 > run.most_work {
            return None;
        }
        self.charge(work).ok()?;
        (!turns.is_empty() || !parts.needs_turn).then_some(elements)
    }

    /// Gives a loop's variable each element, and then calls `turn`.
    #[inline(always)]
    fn each_turn(
        &mut self,
        parts: &Loop,
        elements: Elements,
        mut turn: impl FnMut(&mut Self, Value) -> Option<()>,
    ) -> Option<()> {
        let is_stored = matches!(elements, Elements::Stored(_));
        let (Elements::Stored(turns) | Elements::Numbers(turns)) = elements;
        for at in turns {
            let element = if is_stored { self.records.part(at) } else { Value::small_int(at as i64)? };
            if parts.class.is_some_and(|class| !self.has_type(element, class)) {
                return None;
            }
            self.plans.locals[usize::from(parts.element)] = element;
            turn(self, element)?;
        }
        Some(())
    }

    /// `!size` or `!empty` of a list.
    #[inline(never)]
    pub(super) fn length_term(&mut self, op: Op, list: &Term, run: &mut Run) -> Option<Value> {
        let start = self.scratch.stack.len();
        let length = match list {
            Term::Loop(parts) if parts.op == Op::Filter => {
                self.push_turns(parts, run)?;
                self.scratch.stack.drain(start..).len()
            }
            _ => {
                let list = self.term(list, run)?;
                self.records.node_of_kind(list, Kind::List)?.len as usize
            }
        };
        Value::small_int(if op == Op::Size { length as i64 } else { (length == 0).into() })
    }

    #[inline(never)]
    pub(super) fn flatten_term(&mut self, lists: &Term, run: &mut Run) -> Option<Value> {
        let start = self.scratch.stack.len();
        let ty = self.push_elements(lists, true, run)?;
        self.list_from_stack(ty.element()?.element()?, start).ok()
    }

    /// Pushes a list's elements, or theirs if it `is_flattened`, and gives the list's type.
    #[inline(never)]
    fn push_elements(&mut self, list: &Term, is_flattened: bool, run: &mut Run) -> Option<Type> {
        match list {
            Term::Pair(Op::ListConcat, _, operands) => {
                let ty = self.push_elements(&operands[0], is_flattened, run)?;
                self.push_elements(&operands[1], is_flattened, run).map(|_| ty)
            }
            Term::Loop(parts) if parts.op == Op::Foreach && is_flattened => {
                let elements = self.begin_loop(parts, run)?;
                self.each_turn(parts, elements, |this, _| {
                    this.push_elements(&parts.body, false, run).map(drop)
                })?;
                Some(parts.ty)
            }
            Term::Loop(parts) if parts.op == Op::Foreach => self.push_turns(parts, run).map(|()| parts.ty),
            _ => {
                let list = self.term(list, run)?;
                if !is_flattened {
                    return self.push_stored(list);
                }
                let node = *self.records.node_of_kind(list, Kind::List)?;
                for place in node.range() {
                    self.push_stored(self.records.part(place))?;
                }
                Some(node.ty)
            }
        }
    }

    /// Pushes the elements of a stored list, and gives its type.
    #[inline(never)]
    fn push_stored(&mut self, list: Value) -> Option<Type> {
        let node = *self.records.node_of_kind(list, Kind::List)?;
        self.charge(1 + node.len as usize).ok()?;
        append(&mut self.scratch.stack, self.records.parts(&node));
        self.list_length(self.scratch.stack.len() as u128).ok().map(|_| node.ty)
    }
}

/// The start and the end of a `!range` that counts up by 1.
fn bounds(term: &Term) -> Option<[&Term; 2]> {
    let Term::Node(node) = term else { return None };
    let Built { kind: Kind::Operator(Op::Range), parts, .. } = &**node else { return None };
    let [start, end, Term::Known(step)] = &parts[..] else { return None };
    (Some(*step) == Value::small_int(1)).then_some([start, end])
}
