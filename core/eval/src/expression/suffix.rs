//! What may follow a value: `.field`, `{bits}` and `[slice]`; and the ranges that these share with loops.

use crate::holder::{Holder, Within};
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::{Diagnostic, closest, count};
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::{DefData, Detail, Health, Kind, Layout, Op, Type, TypeKind, Value};
use tdlab_syntax::ast::{Expr, Ident, RangePiece, Ranges, Suffix};

impl Evaluator {
    #[inline(never)]
    pub(crate) fn suffixed(
        &mut self,
        base: Expr,
        suffixes: &[Suffix],
        expected: Option<Type>,
        is_literal: bool,
    ) -> Outcome<Value> {
        let mut value = self.evaluate(base, expected, is_literal)?;
        for suffix in suffixes {
            value = match suffix {
                Suffix::Field(name) if self.records.field_type(value, name.symbol).is_none() => {
                    Err(self.no_such_field(value, *name))
                }
                Suffix::Field(name) => self.field(value, name.symbol, self.within()),
                Suffix::Bits(ranges) if is_literal => Err(self.bits_of_text(ranges.span)),
                Suffix::Bits(ranges) => self.select_bits(value, ranges),
                Suffix::Slice { ranges, is_list } => self.slice(value, base.span, ranges, *is_list),
            }?;
        }
        Ok(value)
    }

    #[cold]
    #[inline(never)]
    fn bits_of_text(&mut self, span: Span) -> Stop {
        let stop =
            self.fail_at("type-mismatch", span, "after `#`, this selects bits of the whole pasted string");
        self.with_help(stop, "select them first, as in `!cast<string>(x{0})`")
    }

    /// `base.name`, which is known once `base` is a def whose field is concrete.
    #[inline(always)]
    pub(crate) fn field(&mut self, base: Value, name: Symbol, within: Within) -> Outcome<Value> {
        self.finished_field(base, name, within).map_or_else(|| self.unusual_field(base, name, within), Ok)
    }

    /// The same, if it is finished and set, and its slot is at hand.
    #[inline(always)]
    pub(crate) fn finished_field(&self, base: Value, name: Symbol, within: Within) -> Option<Value> {
        let data = self.records.def_data(base.as_def().filter(|&def| within != Within::Def(def))?);
        let value =
            self.records.slots[data.start as usize + self.records.layouts.recent_slot(data.layout, name)?];
        (!value.is_pending() && !value.is_unset()).then_some(value)
    }

    #[inline(never)]
    fn unusual_field(&mut self, base: Value, name: Symbol, within: Within) -> Outcome<Value> {
        if let Some(def) = base.as_def() {
            if within == Within::Def(def) {
                let (record, name) = (self.records.brief(base), self.records.names.text(name));
                return Err(self.fail_here(
                    "self-reference",
                    format!("`{record}` cannot read `{record}.{name}`; write just `{name}`"),
                ));
            }
            let DefData { layout, start, .. } = *self.records.def_data(def);
            match self
                .records
                .layouts
                .usual_slot(layout, name)
                .map(|slot| self.records.slots[start as usize + slot])
            {
                Some(value) if self.records.is_concrete(value) => {
                    return Ok(if value.is_unset() { Value::UNSET } else { value });
                }
                Some(_) => {}
                None => {
                    let message = format!(
                        "`{}` has no field `{}`",
                        self.records.brief(base),
                        self.records.names.text(name)
                    );
                    return Err(self.fail_here("unknown-field", message));
                }
            }
        }
        // `?.name` never resolves, so its type is of no account; LLVM leaves it null.
        let ty = self.records.field_type(base, name).unwrap_or(Type::ANY_RECORD);
        self.make(Kind::FieldOf, ty, Detail::of_name(name), &[base])
    }

    #[cold]
    #[inline(never)]
    fn no_such_field(&mut self, base: Value, Ident { symbol, span }: Ident) -> Stop {
        let (records, names) = (&self.records, &self.records.names);
        let Some(TypeKind::Record(classes)) = records.type_of(base).map(Type::kind) else {
            return self.fail_at(
                "type-mismatch",
                span,
                format!("{} is not a record, so it has no fields", self.describe(base)),
            );
        };
        let bodies = records.classes_in(classes).iter().map(|&class| &records.class_data(class).body);
        if bodies.clone().any(|body| body.health == Health::Incomplete) {
            return Stop;
        }
        let (owner, layouts): (_, Vec<Layout>) = match base.as_def() {
            Some(def) => (format!("`{}`", records.brief(base)), vec![records.def_data(def).layout]),
            None => (self.describe(base), bodies.map(|body| body.layout).collect()),
        };
        let fields = layouts.iter().flat_map(|&layout| records.layouts.fields(layout));
        let meant = closest(names.bytes(symbol), fields.map(|field| names.bytes(field.name)));
        let error = Diagnostic::error(
            "unknown-field",
            span,
            format!("{owner} has no field `{}`", names.text(symbol)),
        );
        self.fail(error.with_suggestion(span, meant))
    }

    /// The positions that ranges of bits name, for the value's lowest bit first.
    pub(crate) fn bit_positions(&mut self, ranges: &Ranges) -> Outcome<Vec<u32>> {
        let (holder, mut positions) =
            (std::mem::replace(&mut self.statement.holder, Holder::Nothing), Vec::new());
        for piece in ranges.pieces {
            let first = self.value(piece.first, None)?;
            self.extend_range(&mut positions, first, piece)?;
        }
        self.statement.holder = holder;
        positions.reverse();
        Ok(positions)
    }

    pub(crate) fn list_of_positions(&mut self, positions: &[u32]) -> Outcome<Value> {
        let elements: Vec<_> = positions.iter().map(|&position| self.records.int(position.into())).collect();
        self.list(Type::INT, &elements)
    }

    /// Adds the numbers of a range whose first value is known. They wrap at 32 bits, as in LLVM.
    pub(crate) fn extend_range(
        &mut self,
        numbers: &mut Vec<u32>,
        first: Value,
        piece: &RangePiece,
    ) -> Outcome<()> {
        let first = self.range_bound(first, piece.first.span)?;
        let last = match &piece.last {
            Some(expr) => self.value(expr, None).and_then(|last| self.range_bound(last, expr.span))?,
            None => first,
        };
        let length = first.abs_diff(last) + 1;
        self.list_length(u128::from(length) + numbers.len() as u128)
            .map_err(|_| self.place(piece.first.span))?;
        self.charge(length as usize)?;
        numbers
            .extend((0..length).map(|step| (if first < last { first + step } else { first - step }) as u32));
        Ok(())
    }

    fn range_bound(&mut self, value: Value, span: Span) -> Outcome<u64> {
        let stop = match self.records.as_int(value).map(u64::try_from) {
            Some(Ok(bound)) => return Ok(bound),
            Some(Err(_)) => self.fail_at("out-of-range", span, "the bound of a range cannot be negative"),
            None => self.fail_at(
                "type-mismatch",
                span,
                format!("a range needs an `int` that is known here, but has {}", self.describe(value)),
            ),
        };
        Err(self.seen_after(stop, span))
    }

    #[inline(never)]
    fn select_bits(&mut self, value: Value, ranges: &Ranges) -> Outcome<Value> {
        let (positions, is_int) = (self.bit_positions(ranges)?, self.records.as_int(value).is_some());
        let Some(width) = is_int.then_some(64).or_else(|| self.records.type_of(value)?.width()) else {
            let stop = self.fail_at(
                "type-mismatch",
                ranges.span,
                format!("bits cannot be selected from {}", self.describe(value)),
            );
            return Err(self.with_help(stop, "only `bits` and a known `int` have bits; declare it as `bits<n>`, or use `!cast<bits<n>>(x)`"));
        };
        let mut bits = Vec::with_capacity(positions.len());
        for position in positions {
            if position >= width {
                return Err(self.fail_at(
                    "out-of-range",
                    ranges.span,
                    format!("there is no bit {position} in a value of {}", count(width as usize, "bit")),
                ));
            }
            bits.push(self.bit(value, position)?);
        }
        self.bits(&bits)
    }

    /// `list[i]` gives an element; with a comma, a range or a list of indices it gives a list.
    #[inline(never)]
    fn slice(&mut self, list: Value, span: Span, ranges: &Ranges, is_list: bool) -> Outcome<Value> {
        let Some(element) = self.records.type_of(list).and_then(Type::element) else {
            let message = format!("only a list can be indexed, not {}", self.describe(list));
            let error = Diagnostic::error("type-mismatch", span, message);
            let help = "a dag's first argument cannot start with `[` or `{`; name it with `defvar` first";
            return Err(self.fail(if list.as_def().is_some() { error.with_help(help) } else { error }));
        };
        let (mut singles, mut groups) = (Vec::new(), Vec::new());
        for piece in ranges.pieces {
            let index = self.index(piece)?;
            if self.records.type_of(index) == Some(Type::INT) {
                singles.push(index);
                continue;
            }
            if !singles.is_empty() {
                groups.push(self.list(Type::INT, &std::mem::take(&mut singles))?);
            }
            groups.push(index);
        }
        match singles[..] {
            [index] if !is_list => return self.operate(Op::Element, element, &[list, index], self.within()),
            [] => {}
            _ => groups.push(self.list(Type::INT, &singles)?),
        }
        let mut indices = groups[0];
        for &group in &groups[1..] {
            indices = self.operate(Op::ListConcat, Type::INT.list(), &[indices, group], self.within())?;
        }
        self.operate(Op::Slice, element.list(), &[list, indices], self.within())
    }

    /// An `int` or a `list<int>`.
    fn index(&mut self, RangePiece { first, last }: &RangePiece) -> Outcome<Value> {
        let start = self.value(first, None)?;
        if last.is_none() && self.records.type_of(start) == Some(Type::INT.list()) {
            return Ok(start);
        }
        self.require_index(start, first.span)?;
        let Some(last) = last else { return Ok(start) };
        let end = self.value(last, None)?;
        self.require_index(end, last.span)?;
        self.operate(Op::Through, Type::INT.list(), &[start, end], self.within())
    }

    fn require_index(&mut self, value: Value, span: Span) -> Outcome<()> {
        if self.records.type_of(value) == Some(Type::INT) {
            return Ok(());
        }
        Err(self.fail_at(
            "type-mismatch",
            span,
            format!("an index must be an `int`, not {}", self.describe(value)),
        ))
    }
}
