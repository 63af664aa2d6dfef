//! Carries a substitution through a whole record, in LLVM's order: fields, assertions, dumps.

use crate::fault::Culprit;
use crate::resolve::pass::Pass;
use crate::{Evaluator, Outcome};
use tdlab_base::diagnostic::{Diagnostic, Severity};
use tdlab_records::{
    Assertion, Body, Checks, DefData, DefId, Dump, Field, Kind, Layout, Records, Type, Value,
};

impl Evaluator {
    #[inline(never)]
    pub(crate) fn resolve_body(
        &mut self,
        body: &mut Body,
        culprit: &Culprit,
        pass: &mut Pass,
    ) -> Outcome<()> {
        self.charge(body.values.len())?;
        let mut next = 0;
        while let Some(slot) = Value::next_pending(&body.values, next) {
            body.values[slot] =
                self.resolve_slot(body.values[slot], body.layout, slot, pass, |_| *culprit)?;
            next = slot + 1;
        }
        self.resolve_checks(&mut body.checks, pass)
    }

    /// Resolves a stored def in place, where the look-ups of its fields see each result.
    #[inline(never)]
    pub(crate) fn resolve_def(&mut self, def: DefId, checks: &mut Checks, pass: &mut Pass) -> Outcome<()> {
        let DefData { layout, start, .. } = *self.records.def_data(def);
        let (start, count) = (start as usize, self.records.layouts.count(layout));
        self.charge(count)?;
        let mut next = start;
        while let Some(place) = Value::next_pending(&self.records.slots[..start + count], next) {
            let (value, culprit) =
                (self.records.slots[place], |records: &Records| Culprit::def(records, def));
            self.records.slots[place] = self.resolve_slot(value, layout, place - start, pass, culprit)?;
            next = place + 1;
        }
        self.resolve_checks(checks, pass)
    }

    /// The new value of a field.
    #[inline(always)]
    fn resolve_slot(
        &mut self,
        value: Value,
        layout: Layout,
        slot: usize,
        pass: &mut Pass,
        culprit: impl Fn(&Records) -> Culprit,
    ) -> Outcome<Value> {
        self.scratch.vanished = None;
        match self.resolve(value, pass) {
            Ok(new)
                if new == value || self.fits_as_it_is(new, self.records.layouts.fields(layout)[slot].ty) =>
            {
                Ok(new)
            }
            resolved => self.settle(resolved, layout, slot, &culprit),
        }
    }

    /// Whether [`Self::settle`] would leave a field's new value alone, as it does most.
    #[inline(always)]
    pub(super) fn fits_as_it_is(&self, value: Value, ty: Type) -> bool {
        let records = &self.records;
        self.scratch.vanished.is_none()
            && records.type_of(value).is_some_and(|own| records.is_subtype(own, ty))
            && (ty.width().is_none() || records.node(value).kind == Kind::Bits)
    }

    /// Converts a field's new value to the field's type, or places the error that came instead.
    #[inline(never)]
    fn settle(
        &mut self,
        resolved: Outcome<Value>,
        layout: Layout,
        slot: usize,
        culprit: &dyn Fn(&Records) -> Culprit,
    ) -> Outcome<Value> {
        let culprit = &culprit(&self.records);
        let field = self.records.layouts.fields(layout)[slot];
        let stored = resolved.and_then(|value| {
            if self.scratch.vanished == Some(value) {
                return Ok(self.vanish(field, culprit));
            }
            self.store(value, field.ty)?.ok_or_else(|| {
                let message = format!(
                    "expected `{}`, found {}",
                    self.records.type_text(field.ty),
                    self.describe(value)
                );
                self.fail_here("type-mismatch", message)
            })
        });
        stored.map_err(|_| self.place_in_field(culprit, field.name))
    }

    #[cold]
    #[inline(never)]
    fn vanish(&mut self, field: Field, culprit: &Culprit) -> Value {
        let span = self
            .records
            .last_assignment(culprit.origin, field.name)
            .map_or(culprit.span, |(it, _)| it.value_span);
        let (name, record) = (self.records.names.text(field.name), culprit.describe(&self.records));
        let warning = Diagnostic::warning(
            "no-value",
            span,
            format!("as in llvm-tblgen, this leaves `{name}` of {record} with no value"),
        );
        self.emit(warning.with_record(self.records.name_pattern(culprit.name)));
        Value::VANISHED
    }

    #[inline(always)]
    fn resolve_checks(&mut self, checks: &mut Checks, pass: &mut Pass) -> Outcome<()> {
        if checks.is_empty() { Ok(()) } else { self.resolve_each_check(checks, pass) }
    }

    #[inline(never)]
    fn resolve_each_check(&mut self, checks: &mut Checks, pass: &mut Pass) -> Outcome<()> {
        for assertion in &mut checks.assertions {
            *assertion = self.resolve_assertion(*assertion, pass)?;
        }
        for dump in &mut checks.dumps {
            *dump = self.resolve_dump(*dump, pass)?;
        }
        Ok(())
    }

    pub(crate) fn resolve_assertion(&mut self, assertion: Assertion, pass: &mut Pass) -> Outcome<Assertion> {
        let Assertion { condition, message, span } = assertion;
        self.charge(8)?;
        let condition = self.resolve(condition, pass).map_err(|_| self.place(span))?;
        Ok(Assertion { condition, message: self.resolve(message, pass).map_err(|_| self.place(span))?, span })
    }

    pub(crate) fn resolve_dump(&mut self, Dump { message, span }: Dump, pass: &mut Pass) -> Outcome<Dump> {
        self.charge(8)?;
        Ok(Dump { message: self.resolve(message, pass).map_err(|_| self.place(span))?, span })
    }

    #[inline(never)]
    pub(crate) fn check_assertion(
        &mut self,
        Assertion { condition, message, span }: Assertion,
    ) -> Outcome<()> {
        match self.records.as_number(condition) {
            Some(0) => {
                let text = message
                    .as_text()
                    .map_or_else(|| self.records.brief(message).into(), |text| self.records.names.text(text));
                Err(self.fail_at("assertion-failed", span, format!("assertion failed: {text}")))
            }
            Some(_) => Ok(()),
            None => {
                let message = format!(
                    "an assertion's condition must be a known number, but is {}",
                    self.describe(condition)
                );
                Err(self.fail_at("type-mismatch", span, message))
            }
        }
    }

    #[inline(never)]
    pub(crate) fn print_dump(&mut self, Dump { message, span }: Dump) -> Outcome<()> {
        let Some(text) = message.as_text().map(|text| self.records.names.text(text).into_owned()) else {
            let stop = self.fail_at(
                "type-mismatch",
                span,
                format!("`dump` needs a string, but got {}", self.describe(message)),
            );
            return Err(self.with_help(stop, "`!repr(value)` gives any value as a string"));
        };
        self.charge(text.len() + 200).map_err(|_| self.place(span))?;
        self.counters.held_memory += text.len() + 256;
        self.diagnostics.push(Diagnostic::new(Severity::Note, "dump", span, text));
        Ok(())
    }
}
