//! An operator as it is written, and the checks that operators of different families share.

use crate::{Evaluator, Outcome, Stop};
use tdlab_base::source::Span;
use tdlab_records::{Op, Type, Value};
use tdlab_syntax::ast::Expr;

pub(super) struct Site<'a> {
    pub op: Op,
    pub name: Span,
    pub span: Span,
    /// As many as the operator's arity allows.
    pub operands: &'a [Expr<'a>],
    pub type_argument: Option<Type>,
    pub expected: Option<Type>,
}

impl Site<'_> {
    /// The type argument of an operator that must have one.
    pub fn ty(&self) -> Type {
        self.type_argument.unwrap_or(Type::ANY_RECORD)
    }

    pub fn operand(&self, evaluator: &mut Evaluator, index: usize, expected: Option<Type>) -> Outcome<Value> {
        evaluator.value(self.operands[index], expected)
    }

    /// An operand whose type `accepts` allows, with that type. `wanted` describes those types.
    pub fn typed(
        &self,
        evaluator: &mut Evaluator,
        index: usize,
        wanted: &str,
        accepts: fn(Type) -> bool,
    ) -> Outcome<(Value, Type)> {
        let value = self.operand(evaluator, index, None)?;
        match evaluator.records.type_of(value) {
            Some(ty) if accepts(ty) => Ok((value, ty)),
            _ => Err(self.refuse(evaluator, index, wanted, value)),
        }
    }

    /// An operand that must have a type in common with `ty`, and that common type.
    pub fn like(&self, evaluator: &mut Evaluator, index: usize, ty: Type) -> Outcome<(Value, Type)> {
        let value = self.operand(evaluator, index, Some(ty))?;
        match evaluator.records.type_of(value).and_then(|own| evaluator.records.common_type(ty, own)) {
            Some(common) => Ok((value, common)),
            None => Err(self.refuse_type(evaluator, index, ty, value)),
        }
    }

    /// Requires that a value is `?` or of a type that `accepts` allows, once all operands are read.
    pub fn require(
        &self,
        evaluator: &mut Evaluator,
        index: usize,
        value: Value,
        wanted: &str,
        accepts: fn(Type) -> bool,
    ) -> Outcome<()> {
        if evaluator.records.type_of(value).is_none_or(accepts) {
            return Ok(());
        }
        let stop = self.refuse(evaluator, index, wanted, value);
        Err(evaluator.seen_after(stop, self.span))
    }

    #[cold]
    #[inline(never)]
    fn refuse_type(&self, evaluator: &mut Evaluator, index: usize, ty: Type, value: Value) -> Stop {
        let wanted =
            if ty.is_record() { "a record".into() } else { format!("`{}`", evaluator.records.type_text(ty)) };
        self.refuse(evaluator, index, &wanted, value)
    }

    #[cold]
    #[inline(never)]
    pub fn refuse(&self, evaluator: &mut Evaluator, index: usize, wanted: &str, value: Value) -> Stop {
        let span = self.operands.get(index).map_or(self.span, |operand| operand.span);
        let message =
            format!("`!{}` needs {wanted}, but is given {}", self.op.name(), evaluator.describe(value));
        let stop = evaluator.fail_at("type-mismatch", span, message);
        if value.is_unset() && self.operands.len() > 1 {
            evaluator.seen_at(stop, self.name)
        } else {
            evaluator.seen_after(stop, span)
        }
    }

    /// Requires that a result of type `ty` can be what is expected here.
    pub fn gives(&self, evaluator: &mut Evaluator, ty: Type) -> Outcome<()> {
        match self.expected {
            Some(expected) if !evaluator.records.is_convertible(ty, expected) => {
                Err(self.unexpected(evaluator, expected, ty))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    #[inline(never)]
    pub fn unexpected(&self, evaluator: &mut Evaluator, expected: Type, ty: Type) -> Stop {
        let (expected, ty) = (evaluator.records.type_text(expected), evaluator.records.type_text(ty));
        let stop = evaluator.fail_at(
            "type-mismatch",
            self.name,
            format!("expected `{expected}`, but this `!{}` gives `{ty}`", self.op.name()),
        );
        let last = self.operands.last().filter(|_| matches!(self.op, Op::Substr | Op::Find));
        evaluator.seen_at(stop, last.map_or(self.name, |last| last.span))
    }

    pub fn apply(&self, evaluator: &mut Evaluator, ty: Type, operands: &[Value]) -> Outcome<Value> {
        evaluator.operate(self.op, ty, operands, evaluator.within())
    }

    /// Applies an operator of two operands to any number, from the right.
    pub fn chain(&self, evaluator: &mut Evaluator, ty: Type, mut operands: Vec<Value>) -> Outcome<Value> {
        evaluator.join_tail(self.op, &mut operands)?;
        let (&last, leading) = operands.split_last().ok_or(Stop)?;
        leading.iter().rev().try_fold(last, |right, &left| self.apply(evaluator, ty, &[left, right]))
    }

    /// An operator that gives `result` from operands that are all like `operand`.
    pub fn uniform(&self, evaluator: &mut Evaluator, result: Type, operand: Type) -> Outcome<Value> {
        self.gives(evaluator, result)?;
        let mut operands = Vec::with_capacity(self.operands.len());
        for index in 0..self.operands.len() {
            operands.push(self.like(evaluator, index, operand)?.0);
        }
        self.chain(evaluator, result, operands)
    }

    /// An operator that gives `result` from one operand, of which LLVM checks nothing.
    pub fn unchecked(&self, evaluator: &mut Evaluator, result: Type) -> Outcome<Value> {
        let operand = self.operand(evaluator, 0, None)?;
        self.apply(evaluator, result, &[operand])
    }
}

pub(super) fn is_number(ty: Type) -> bool {
    ty == Type::INT || ty == Type::BIT || ty.width().is_some()
}

pub(super) fn is_int(ty: Type) -> bool {
    ty == Type::INT
}

pub(super) fn is_string(ty: Type) -> bool {
    ty == Type::STRING
}
