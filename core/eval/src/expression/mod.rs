//! Evaluates expressions as far as they can be where they stand.
//!
//! An expected type is passed down. It gives an empty list its type and lets some mistakes be caught
//! early, but converts nothing.

pub(crate) mod argument;
pub(crate) mod call;
pub(crate) mod convert;
pub(crate) mod lookup;
pub(crate) mod make;
pub(crate) mod scope;
pub(crate) mod suffix;

use crate::holder::Within;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::limits;
use tdlab_base::source::Span;
use tdlab_records::{Detail, Kind, Op, Type, Value};
use tdlab_syntax::ast::{DagEntry, Expr, ExprKind, Ident, TypeExpr};

impl Evaluator {
    #[inline(always)]
    pub(crate) fn value(&mut self, expr: Expr, expected: Option<Type>) -> Outcome<Value> {
        self.evaluate(expr, expected, false)
    }

    /// Where `is_literal`, a name that is not local stands for its own text.
    pub(crate) fn evaluate(
        &mut self,
        expr: Expr,
        expected: Option<Type>,
        is_literal: bool,
    ) -> Outcome<Value> {
        // What is resolved from here shares the stack with the expressions around it.
        self.scratch.depth += 2;
        let value = match &expr.kind {
            ExprKind::Unset => Ok(Value::UNSET),
            ExprKind::Int(number) => Ok(self.records.int(*number)),
            ExprKind::Binary { value, width: width @ ..=limits::BITS_WIDTH } => {
                self.bits_of_number(*value, *width)
            }
            ExprKind::Binary { width, .. } => self.bits(&vec![Value::FALSE; *width as usize]),
            ExprKind::String(text) => Ok(Value::string(self.written(*text))),
            ExprKind::Code(text) => Ok(Value::code(self.written(*text))),
            ExprKind::Name(symbol) => self.name(Ident { symbol: *symbol, span: expr.span }, is_literal),
            ExprKind::Call(reference) => self.call(reference),
            ExprKind::Bits(elements) => self.bits_literal(elements, expr.span),
            ExprKind::List(elements, ty) => self.list_literal(elements, ty.as_deref(), expected, expr.span),
            ExprKind::Dag(entries) => self.dag_literal(entries),
            ExprKind::Operation(operation) => self.operation(operation, expr.span, expected),
            ExprKind::Suffixed(base, suffixes) => self.suffixed(base, suffixes, expected, is_literal),
            ExprKind::Paste { pieces, is_trailing } => self.paste(pieces, *is_trailing, expected, is_literal),
        };
        self.scratch.depth = self.scratch.depth.saturating_sub(2);
        value.map_err(|_| self.place(expr.span))
    }

    /// `{a, b}`, highest bit first. A literal or a variable of type `bits` gives all its bits.
    #[inline(never)]
    fn bits_literal(&mut self, elements: &[Expr], span: Span) -> Outcome<Value> {
        let mut bits = Vec::new();
        for expr in elements {
            let value = self.value(expr, None)?;
            let is_spread =
                value.is_node() && matches!(self.records.node(value).kind, Kind::Bits | Kind::Variable);
            match self.records.type_of(value).and_then(Type::width).filter(|_| is_spread) {
                Some(_) if bits.len() > limits::BITS_WIDTH as usize => break,
                Some(width) => {
                    for position in (0..width).rev() {
                        bits.push(self.bit(value, position)?);
                    }
                }
                None => bits.push(
                    self.cast(value, Type::BIT)?.ok_or_else(|| self.not_a_bit(value, expr.span, span))?,
                ),
            }
        }
        bits.reverse();
        self.bits(&bits)
    }

    #[cold]
    #[inline(never)]
    fn not_a_bit(&mut self, value: Value, span: Span, literal: Span) -> Stop {
        let mut error = Diagnostic::error(
            "type-mismatch",
            span,
            format!("expected a bit, found {}", self.describe(value)),
        );
        if let Some(width @ 1..) = self.records.type_of(value).and_then(Type::width) {
            error = error.with_help(format!("select its bits with `{{{}...0}}`", width - 1));
        }
        let stop = self.fail(error);
        self.seen_at(stop, literal)
    }

    #[inline(never)]
    fn list_literal(
        &mut self,
        elements: &[Expr],
        written: Option<&TypeExpr>,
        expected: Option<Type>,
        span: Span,
    ) -> Outcome<Value> {
        let wanted = expected.and_then(Type::element);
        if let Some(expected) = expected.filter(|_| wanted.is_none()) {
            return Err(self.unexpected_list(expected, span));
        }
        let (start, mut shared, mut is_uniform) = (self.scratch.stack.len(), None, true);
        for expr in elements {
            let value = self.value(expr, wanted)?;
            let ty = self.records.type_of(value);
            is_uniform &= *shared.get_or_insert(ty) == ty;
            self.scratch.stack.push(value);
        }
        if let Some(element) = shared.flatten().or(wanted).filter(|_| is_uniform && written.is_none())
            && wanted.is_none_or(|wanted| self.records.is_convertible(element, wanted))
        {
            return self.list_from_stack(element, start);
        }
        let values = self.scratch.stack.split_off(start);
        let written =
            written.map(|ty| self.type_of_expr(ty).map(|written| (written, ty.span))).transpose()?;
        let element = self
            .element_type(elements, &values, written, wanted, span)
            .map_err(|stop| self.seen_after(stop, span))?;
        self.list(element, &values)
    }

    #[cold]
    #[inline(never)]
    fn unexpected_list(&mut self, expected: Type, span: Span) -> Stop {
        let stop = self.fail_at(
            "type-mismatch",
            span,
            format!("expected `{}`, found a list", self.records.type_text(expected)),
        );
        self.seen_after(stop, Span { end: span.start + 1, ..span })
    }

    /// The type that a list's elements share, or else the one written after it or expected of it.
    #[inline(never)]
    fn element_type(
        &mut self,
        elements: &[Expr],
        values: &[Value],
        written: Option<(Type, Span)>,
        wanted: Option<Type>,
        span: Span,
    ) -> Outcome<Type> {
        let mut shared = None;
        for (expr, &value) in elements.iter().zip(values) {
            let Some(ty) = self.records.type_of(value) else { continue };
            let earlier = shared.unwrap_or(ty);
            shared = Some(self.records.common_type(earlier, ty).ok_or_else(|| {
                let message = format!(
                    "this list holds `{}`, and cannot hold {}",
                    self.records.type_text(earlier),
                    self.describe(value)
                );
                self.fail_at("type-mismatch", expr.span, message)
            })?);
        }
        if let Some((from, (to, _))) =
            shared.zip(written).filter(|&(from, (to, _))| !self.records.is_convertible(from, to))
        {
            return Err(self.wrong_elements(elements, values, from, to, span));
        }
        let Some(element) = written.map(|(ty, _)| ty).or(shared).or(wanted) else {
            let stop =
                self.fail_at("type-mismatch", span, "the type of this list's elements cannot be worked out");
            return Err(self.with_help(stop, "write it after the list, as in `[]<int>`"));
        };
        match (wanted.filter(|&wanted| !self.records.is_convertible(element, wanted)), written) {
            (None, _) => Ok(element),
            (Some(wanted), Some((_, place))) if element == wanted.list() => {
                let ty = self.records.type_text(wanted);
                let message = format!(
                    "the type after a list is that of its elements: write `[{}]<{ty}>`",
                    if values.is_empty() { "" } else { "..." }
                );
                Err(self.fail(Diagnostic::error("type-mismatch", place, message).with_fix(
                    format!("Change to `{ty}`"),
                    place,
                    ty,
                )))
            }
            (Some(wanted), _) => Err(self.wrong_elements(elements, values, element, wanted, span)),
        }
    }

    #[cold]
    #[inline(never)]
    fn wrong_elements(
        &mut self,
        elements: &[Expr],
        values: &[Value],
        found: Type,
        wanted: Type,
        span: Span,
    ) -> Stop {
        let records = &self.records;
        let odd = elements.iter().zip(values).find(|&(_, &value)| {
            records.type_of(value).is_some_and(|ty| !records.is_convertible(ty, wanted))
        });
        let (span, found) = odd.map_or_else(
            || (span, format!("a list of `{}`", records.type_text(found))),
            |(expr, &value)| (expr.span, self.describe(value)),
        );
        self.fail_at(
            "type-mismatch",
            span,
            format!("expected elements of type `{}`, found {found}", records.type_text(wanted)),
        )
    }

    #[inline(never)]
    fn dag_literal(&mut self, entries: &[DagEntry]) -> Outcome<Value> {
        let start = self.scratch.stack.len();
        for DagEntry { value, name } in entries {
            let value = self.value(value, None)?;
            self.scratch.stack.extend([value, name.map_or(Value::UNSET, Value::string)]);
        }
        self.make_from_stack(Kind::Dag, Type::DAG, Detail::NONE, start)
    }

    /// Each `#` joins lists if a list is on its left, and otherwise text. Pieces are evaluated from
    /// the left and joined from the right.
    #[inline(never)]
    fn paste(
        &mut self,
        pieces: &[Expr],
        is_trailing: bool,
        mut expected: Option<Type>,
        mut is_literal: bool,
    ) -> Outcome<Value> {
        let (mut lefts, mut right) = (Vec::with_capacity(pieces.len()), None);
        for (index, piece) in pieces.iter().enumerate() {
            let value = self.evaluate(piece, expected, is_literal)?;
            let is_list = self.records.type_of(value).is_some_and(Type::is_list);
            if index + 1 == pieces.len() && (!is_trailing || is_list) {
                right = Some(value);
            } else if is_list {
                lefts.push(value);
                is_literal = false;
            } else {
                lefts.push(self.pasted_text(value, piece.span, piece.span)?);
                (expected, is_literal) = (None, true);
            }
        }
        lefts.push(right.map_or_else(|| self.text(b"", false), Ok)?);
        self.join_tail(Op::StrConcat, &mut lefts)?;
        self.join_tail(Op::ListConcat, &mut lefts)?;
        let mut right = lefts.pop().ok_or(Stop)?;
        for (index, &left) in lefts.iter().enumerate().rev() {
            right = match self.records.type_of(left).filter(|ty| ty.is_list()) {
                Some(ty) => self.operate(Op::ListConcat, ty, &[left, right], Within::Nothing)?,
                None => {
                    let before = pieces[index].span;
                    let text = self.pasted_text(
                        right,
                        pieces.get(index + 1).map_or(before, |piece| piece.span),
                        before,
                    )?;
                    self.join_strings(left, text)?
                }
            };
        }
        Ok(right)
    }

    /// A value as a string, for the `#` that follows `before`.
    fn pasted_text(&mut self, value: Value, span: Span, before: Span) -> Outcome<Value> {
        match self.records.type_of(value) {
            Some(Type::STRING) => Ok(value),
            Some(_) => self.operate(Op::Cast, Type::STRING, &[value], self.within()),
            None => {
                let stop = self.fail_at("type-mismatch", span, "`?` cannot be pasted");
                Err(self.seen_after(stop, before))
            }
        }
    }

    pub(crate) fn join_strings(&mut self, left: Value, right: Value) -> Outcome<Value> {
        self.operate(Op::StrConcat, Type::STRING, &[left, right], Within::Nothing)
    }
}
