//! Works out the terms that go through lists. A list that is only joined to others is never stored.

use std::ops::Range;

use super::{Loop, Run, Term};
use crate::Evaluator;
use tdlab_base::arena::append;
use tdlab_records::{Kind, Op, Type, Value};

impl Evaluator {
    #[inline(never)]
    pub(super) fn loop_term(&mut self, parts: &Loop, run: &mut Run) -> Option<Value> {
        let (places, start) = (self.begin_loop(parts, run)?, self.scratch.stack.len());
        if let Some((ref first, sum)) = parts.sum {
            self.plans.locals[usize::from(sum)] = self.term(first, run)?;
        }
        for place in places {
            let element = self.begin_turn(parts, place)?;
            let result = self.term(&parts.body, run)?;
            match parts.sum {
                Some((_, sum)) => self.plans.locals[usize::from(sum)] = result,
                None if parts.op == Op::Foreach => self.scratch.stack.push(result),
                None if self.records.as_number(result)? != 0 => self.scratch.stack.push(element),
                None => {}
            }
        }
        match parts.sum {
            Some((_, sum)) => Some(self.plans.locals[usize::from(sum)]),
            None => self.list_from_stack(parts.ty.element()?, start).ok(),
        }
    }

    /// The places of a loop's elements.
    #[inline(always)]
    fn begin_loop(&mut self, parts: &Loop, run: &mut Run) -> Option<Range<usize>> {
        let list = self.term(&parts.list, run)?;
        let list = self.records.node_of_kind(list, Kind::List)?;
        (list.len > 0 || !parts.needs_turn).then(|| list.range())
    }

    /// Gives a loop's variable the element at `place`.
    #[inline(always)]
    fn begin_turn(&mut self, parts: &Loop, place: usize) -> Option<Value> {
        self.charge(parts.work).ok()?;
        let element = self.records.part(place);
        self.plans.locals[usize::from(parts.element)] = element;
        parts.class.is_none_or(|class| self.has_type(element, class)).then_some(element)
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
            Term::Loop(parts) if parts.op == Op::Foreach => {
                for place in self.begin_loop(parts, run)? {
                    self.begin_turn(parts, place)?;
                    if is_flattened {
                        self.push_elements(&parts.body, false, run)?;
                    } else {
                        let result = self.term(&parts.body, run)?;
                        self.scratch.stack.push(result);
                    }
                }
                Some(parts.ty)
            }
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
