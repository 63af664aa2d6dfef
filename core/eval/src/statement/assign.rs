//! Declaring fields and setting them with `let`.

use crate::fault::Culprit;
use crate::holder::Within;
use crate::resolve::unresolved::SELF_REFERENCE_HELP;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::{Diagnostic, Severity, closest, count};
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::{
    Assignment, AssignmentId, AssignmentKind, Body, Field, Health, Kind, Op, Step, Type, Value, Variable,
};
use tdlab_syntax::Word;
use tdlab_syntax::ast::{Declaration, Expr, Ident, Let, LetMode};

impl Evaluator {
    pub(crate) fn require_declarable(&mut self, name: Ident) -> Outcome<()> {
        if name.symbol == Word::Name.symbol() {
            return Err(self.fail_at(
                "duplicate",
                name.span,
                "`NAME` is reserved for the name of the record being built",
            ));
        }
        if self.is_in_this_scope(name.symbol) {
            let message = format!("`{}` is already declared here", self.records.names.text(name.symbol));
            return Err(self.fail_at("duplicate", name.span, message));
        }
        Ok(())
    }

    /// Adds a field to the open record. Declaring one again unsets it.
    #[inline(never)]
    pub(crate) fn declare(&mut self, declaration: &Declaration) -> Outcome<()> {
        let Declaration { is_marked, name, .. } = *declaration;
        let ty = self.type_of_expr(&declaration.ty).inspect_err(|_| self.harm(Health::Incomplete))?;
        self.require_declarable(name)?;
        let unset = self.store(Value::UNSET, ty)?.ok_or(Stop)?;
        self.change_open_body(|evaluator, body, _| {
            evaluator.add_field(body, Field { name: name.symbol, ty, is_marked }, unset, name.span)
        })?;
        self.statement.field = Some(name.symbol);
        let value = declaration.value.as_ref().map_or(Ok(None), |expr| self.initial_value(expr, ty));
        self.statement.field = None;
        let assignment = self.records.origins.add_assignment(Assignment {
            kind: AssignmentKind::Declaration,
            field: name.symbol,
            bits: None,
            value: if let Ok(Some(value)) = value { value } else { unset },
            span: name.span,
            value_span: declaration.value.as_ref().map_or(name.span, |expr| expr.span),
        });
        self.change_open_body(|evaluator, body, culprit| match value {
            Ok(Some(_)) => evaluator.assign(body, assignment, culprit),
            other => {
                body.origin = evaluator.records.origins.extend(body.origin, Step::Assign(assignment));
                other.map(drop)
            }
        })
    }

    /// The value after the `=` of a declaration; none where LLVM passes over an operator that gives nothing.
    pub(crate) fn initial_value(&mut self, expr: Expr, ty: Type) -> Outcome<Option<Value>> {
        let value = self.value(expr, Some(ty));
        let Some(fault) = self
            .fault
            .take_if(|fault| fault.error.code == "no-value" && fault.error.span.after() == expr.span.after())
        else {
            return value.map(Some);
        };
        let mut warning = fault.error;
        warning.severity = Severity::Warning;
        warning.message += ", so the field stays unset";
        self.scratch.unwind();
        self.emit(warning);
        Ok(None)
    }

    /// Evaluates a `let`. In a body the field is known, and the value is expected to have its type.
    pub(crate) fn binding(&mut self, binding: &Let, is_in_body: bool) -> Outcome<AssignmentId> {
        let Let { mode, name, bits, value: expr } = binding;
        let positions = bits.as_ref().map(|ranges| self.bit_positions(ranges)).transpose()?;
        let mut expected = None;
        if is_in_body {
            let Some(field) = self.open_field(name.symbol) else {
                return self.change_open_body(|evaluator, body, culprit| {
                    Err(evaluator.unknown_field(body, *name, culprit))
                });
            };
            let range = positions.as_ref().filter(|_| field.ty.width().is_some());
            expected = Some(range.map_or(field.ty, |positions| Type::bits(positions.len() as u32)));
        }
        self.statement.field = Some(name.symbol);
        let value = self.value(expr, expected);
        self.statement.field = None;
        let value = value?;
        let bits = positions.map(|positions| self.list_of_positions(&positions)).transpose()?;
        let kind = match mode {
            LetMode::Replace => AssignmentKind::Let,
            LetMode::Append => AssignmentKind::Append,
            LetMode::Prepend => AssignmentKind::Prepend,
        };
        Ok(self.records.origins.add_assignment(Assignment {
            kind,
            field: name.symbol,
            bits,
            value,
            span: name.span,
            value_span: expr.span,
        }))
    }

    pub(crate) fn assign(&mut self, body: &mut Body, id: AssignmentId, culprit: &Culprit) -> Outcome<()> {
        let assignment = *self.records.origins.assignment(id);
        let Assignment { kind, field, bits, value, span, value_span } = assignment;
        let Some(slot) = self.records.layouts.usual_slot(body.layout, field) else {
            return Err(self.unknown_field(body, Ident { symbol: field, span }, culprit));
        };
        body.origin = self.records.origins.extend(body.origin, Step::Assign(id));
        let (ty, current) = (self.records.layouts.fields(body.layout)[slot].ty, body.values[slot]);
        let whole = match (kind, bits) {
            (AssignmentKind::Append | AssignmentKind::Prepend, _) => {
                self.concatenate(&assignment, ty, current)
            }
            (_, Some(positions)) => self.splice(&assignment, positions, current),
            _ if self.records.as_variable(value) == Some(Variable::plain(field)) => {
                Err(self.set_to_itself(field, value_span))
            }
            _ => self.charge(4).map(|()| value),
        };
        let stored = whole.and_then(|whole| {
            self.store(whole, ty)?.ok_or_else(|| self.wrong_type_for(field, ty, whole, value_span))
        });
        body.values[slot] = stored.map_err(|_| {
            let stop = self.place(value_span);
            if kind == AssignmentKind::Declaration { stop } else { self.seen_at(stop, span) }
        })?;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn set_to_itself(&mut self, field: Symbol, span: Span) -> Stop {
        let message = format!("`{}` is set to itself", self.records.names.text(field));
        self.fail(Diagnostic::error("self-reference", span, message).with_help(SELF_REFERENCE_HELP))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn wrong_type_for(&mut self, name: Symbol, ty: Type, value: Value, span: Span) -> Stop {
        let (name, ty) = (self.records.names.text(name), self.records.type_text(ty));
        let message = format!("`{name}` has type `{ty}`, and cannot hold {}", self.describe(value));
        self.fail_at("type-mismatch", span, message)
    }

    /// `current` with the bits at `positions` replaced.
    #[inline(never)]
    fn splice(&mut self, assignment: &Assignment, positions: Value, current: Value) -> Outcome<Value> {
        let name = |evaluator: &Self| evaluator.records.names.text(assignment.field).into_owned();
        let Some(mut bits) = self.records.parts_of_kind(current, Kind::Bits).map(<[Value]>::to_vec) else {
            return Err(self.fail_at(
                "type-mismatch",
                assignment.span,
                format!("`{}` is not `bits`, so it has no bits to set", name(self)),
            ));
        };
        let places = self.records.node(positions).range();
        let Some(source) = self.cast(assignment.value, Type::bits(places.len() as u32))? else {
            let message = format!(
                "this range has {}, and cannot hold {}",
                count(places.len(), "bit"),
                self.describe(assignment.value)
            );
            return Err(self.fail_here("type-mismatch", message));
        };
        let mut is_set = vec![false; bits.len()];
        for (place, from) in places.zip(0..) {
            let position = self.records.as_int(self.records.part(place)).unwrap_or_default() as u32 as usize;
            let problem = match is_set.get_mut(position).map(|is_set| std::mem::replace(is_set, true)) {
                Some(false) => {
                    bits[position] = self.bit(source, from)?;
                    continue;
                }
                Some(true) => format!("bit {position} of `{}` is set twice", name(self)),
                None => format!(
                    "`{}` has {}, so there is no bit {position}",
                    name(self),
                    count(bits.len(), "bit")
                ),
            };
            return Err(self.fail_at("out-of-range", assignment.span, problem));
        }
        self.bits(&bits)
    }

    /// `let append` and `let prepend`.
    #[inline(never)]
    fn concatenate(&mut self, assignment: &Assignment, ty: Type, current: Value) -> Outcome<Value> {
        let op = match ty {
            _ if assignment.bits.is_some() => None,
            _ if current.is_unset() => return Ok(assignment.value),
            Type::STRING => Some(Op::StrConcat),
            Type::DAG => Some(Op::Con),
            _ => ty.is_list().then_some(Op::ListConcat),
        };
        let Some(op) = op else {
            return Err(self.fail_at(
                "type-mismatch",
                assignment.span,
                "only a whole list, string or dag can be extended",
            ));
        };
        let Assignment { field, value, value_span, .. } = *assignment;
        let added = self.cast(value, ty)?.ok_or_else(|| self.wrong_type_for(field, ty, value, value_span))?;
        let operands =
            if assignment.kind == AssignmentKind::Append { [current, added] } else { [added, current] };
        self.operate(op, ty, &operands, Within::Draft)
    }

    #[cold]
    #[inline(never)]
    fn unknown_field(&mut self, body: &Body, Ident { symbol, span }: Ident, culprit: &Culprit) -> Stop {
        if body.health == Health::Incomplete {
            return Stop;
        }
        let (records, names) = (&self.records, &self.records.names);
        let error = Diagnostic::error(
            "unknown-field",
            span,
            format!("{} has no field `{}`", culprit.describe(records), names.text(symbol)),
        );
        let meant = closest(
            names.bytes(symbol),
            records.layouts.fields(body.layout).iter().map(|field| names.bytes(field.name)),
        );
        let declaration = meant.as_ref().and_then(|meant| {
            Some((meant, records.declaration(body.origin, names.find(meant.as_bytes())?, false)?))
        });
        let error = match declaration {
            Some((meant, (place, class))) => {
                let owner = class
                    .map(|class| format!(", in class `{}`", records.class_at(class).name()))
                    .unwrap_or_default();
                error.with_note(place, format!("`{meant}` is declared here{owner}"))
            }
            None => error.with_help(format!(
                "`let` changes a field that exists; declare a new one with its type, as in `int {} = 0;`",
                names.text(symbol)
            )),
        };
        self.statement.work += 8 * body.values.len() as u64;
        self.fail(error.with_suggestion(span, meant))
    }
}
