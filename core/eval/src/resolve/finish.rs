//! Turns a prototype into a def: fields read one another, and what is left must be concrete.

use crate::fault::Culprit;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::{Body, Checks, DefData, DefId, DefKind, Health, Kind, Value};

/// The bytes that a prototype, or another entry of a loop, is reckoned to take, apart from its fields.
pub(crate) const ENTRY_MEMORY: usize = 160;

/// A def whose fields have not read one another yet.
#[derive(Clone)]
pub(crate) struct Prototype {
    pub name: Value,
    pub span: Span,
    pub kind: DefKind,
    pub body: Body,
}

impl Prototype {
    pub fn culprit(&self) -> Culprit {
        Culprit { name: self.name, span: self.span, kind: Some(self.kind), origin: self.body.origin }
    }

    pub fn memory(&self) -> usize {
        ENTRY_MEMORY + self.body.memory()
    }
}

impl Evaluator {
    /// A prototype with no fields, for a def that may be finished at once.
    #[inline]
    pub(crate) fn blank_prototype(&mut self, name: Value, span: Span, kind: DefKind) -> Box<Prototype> {
        let Some(mut spare) = self.spare.take() else {
            return Box::new(Prototype { name, span, kind, body: Body::default() });
        };
        (spare.name, spare.span, spare.kind) = (name, span, kind);
        spare.body.clear();
        spare
    }

    /// What is left of the prototype is of no further use.
    #[inline(never)]
    pub(crate) fn finish(&mut self, prototype: &mut Prototype) {
        let Prototype { name, span, kind, ref mut body } = *prototype;
        if body.health != Health::Sound {
            return self.lose_def(name);
        }
        let def = self.records.reserve_def(name, span, kind, body);
        if self.finish_def(def, &mut body.checks, &mut body.references).is_err() {
            self.blame_def(def);
            self.recover();
            self.lose_def(self.records.def_data(def).name);
        }
    }

    fn finish_def(&mut self, def: DefId, checks: &mut Checks, references: &mut Vec<Value>) -> Outcome<()> {
        self.charge(32)?;
        let (claimed, taken) = self.claim_name(def)?;
        let is_plain = !claimed.is_pending() && checks.is_empty() && references.is_empty();
        if is_plain && !Value::any_pending(self.records.values_of_def(def)) {
            self.records.def_data_mut(def).name = claimed;
        } else {
            self.resolve_all_of(def, claimed, taken, checks, references)?;
        }
        let name = self.records.def_data(def).name;
        let Some(name) = name.as_text() else {
            return Err(self.unresolved_name(name));
        };
        self.run_checks(def, checks)?;
        self.require_member_of_sets(def)?;
        self.records.list_def(def, name);
        if !self.records.def_data(def).is_listed {
            self.warn_of_dropped(def, name);
        }
        Ok(())
    }

    /// Lets a def's fields read one another.
    #[inline(never)]
    fn resolve_all_of(
        &mut self,
        def: DefId,
        name: Value,
        taken: Option<Value>,
        checks: &mut Checks,
        references: &mut Vec<Value>,
    ) -> Outcome<()> {
        let mut pass = self.bind_fields(def);
        pass.renaming = taken.map(|taken| (taken, name));
        self.records.def_data_mut(def).name = self.resolve(name, &mut pass)?;
        self.resolve_def(def, checks, &mut pass)?;
        self.follow_references(None, references, &mut pass)?;
        self.end_in_def(&pass, def);
        self.require_concrete(def)
    }

    #[cold]
    #[inline(never)]
    fn unresolved_name(&mut self, name: Value) -> Stop {
        self.fail_here("unresolved", format!("the name `{}` cannot be resolved", self.records.brief(name)))
    }

    #[cold]
    #[inline(never)]
    fn warn_of_dropped(&mut self, def: DefId, name: Symbol) {
        let (name, span) = (self.records.names.text(name), self.records.def_data(def).span);
        let message =
            format!("as in llvm-tblgen, this def is dropped, because its generated name `{name}` is taken");
        self.emit(Diagnostic::warning("dropped-def", span, message).with_record(name));
    }

    /// Fails if the def's name is taken. An anonymous def gets one more name instead, and then the one that was
    /// taken is given too.
    fn claim_name(&mut self, def: DefId) -> Outcome<(Value, Option<Value>)> {
        let DefData { name, kind, span, .. } = *self.records.def_data(def);
        let number = self.records.node_of_kind(name, Kind::AnonymousName).map(|node| node.detail.number());
        let text = number.map_or(Ok(name), |number| self.anonymous_text(number))?;
        let Some(earlier) = text.as_text().and_then(|text| self.records.def_named(text)) else {
            return Ok((text, None));
        };
        if kind == DefKind::Anonymous {
            let number = self.next_anonymous();
            return Ok((self.anonymous_text(number)?, Some(name)));
        }
        Err(self.duplicate_def(text, span, earlier))
    }

    #[cold]
    #[inline(never)]
    fn duplicate_def(&mut self, text: Value, span: Span, earlier: DefId) -> Stop {
        let earlier = self.records.def_at(earlier);
        let message = format!("there is already a def named `{}`", self.records.name_text(text));
        let mut error = self.duplicate(message, span, earlier.span());
        if let Some(&defm) = earlier.defm_spans().last() {
            error = error.with_note(defm, "the first was made by this `defm`");
        }
        self.fail(error)
    }

    /// The error for a second definition at `span`.
    pub(crate) fn duplicate(&self, message: String, span: Span, first: Span) -> Diagnostic {
        let (error, sources) = (Diagnostic::error("duplicate", span, message), &self.sources);
        let is_same_text =
            first.start == span.start && sources.path(first.source) == sources.path(span.source);
        match sources.included_at(first.source) {
            _ if first == span => error,
            Some(directive) if is_same_text => error
                .with_note(directive, "its file was included here already")
                .with_help("an include is textual; guard the file with `#ifndef`, `#define` and `#endif`"),
            _ => error.with_note(first, "the first is defined here"),
        }
    }

    /// Checks a def's assertions and prints its dumps. A failed one is reported, and the def stands.
    #[inline(always)]
    pub(crate) fn run_checks(&mut self, def: DefId, checks: &Checks) -> Outcome<()> {
        if checks.is_empty() { Ok(()) } else { self.run_each_check(def, checks) }
    }

    #[inline(never)]
    fn run_each_check(&mut self, def: DefId, checks: &Checks) -> Outcome<()> {
        if !checks.assertions.is_empty() {
            let mut pass = self.bind_fields(def);
            for &assertion in &checks.assertions {
                let assertion = self.resolve_assertion(assertion, &mut pass)?;
                self.check_assertion(assertion).unwrap_or_else(|_| self.report_in(def));
            }
            self.end(&pass);
        }
        if !checks.dumps.is_empty() {
            let mut pass = self.bind_fields(def);
            for &dump in &checks.dumps {
                let dump = self.resolve_dump(dump, &mut pass)?;
                self.print_dump(dump).unwrap_or_else(|_| self.report_in(def));
            }
            self.end(&pass);
        }
        Ok(())
    }

    fn report_in(&mut self, def: DefId) {
        self.blame_def(def);
        self.report();
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn blame_def(&mut self, def: DefId) -> Stop {
        let culprit = Culprit::def(&self.records, def);
        self.suspect_parent_multiclass(&culprit);
        self.blame(&culprit)
    }
}
