//! Turns a prototype into a def: fields read one another, and what is left must be concrete.

use crate::fault::Culprit;
use crate::resolve::body::Checks;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::source::Span;
use tdlab_records::{Body, DefData, DefId, DefKind, Health, Kind, Value};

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
    pub(crate) fn finish(&mut self, prototype: Prototype) {
        let Prototype { name, span, kind, body } = prototype;
        if body.health != Health::Sound {
            return self.lose_def(name);
        }
        let def = self.records.reserve_def(name, span, kind, &body);
        let mut checks = Checks { assertions: body.assertions, dumps: body.dumps };
        if self.finish_def(def, &mut checks, body.references).is_err() {
            self.blame_def(def);
            self.recover();
            self.lose_def(self.records.def_data(def).name);
        }
    }

    fn finish_def(&mut self, def: DefId, checks: &mut Checks, mut references: Vec<Value>) -> Outcome<()> {
        self.charge(32)?;
        let renaming = self.claim_name(def)?;
        let mut pass = self.bind_fields(def);
        pass.renaming = renaming;
        let name = self.resolve(self.records.def_data(def).name, &mut pass)?;
        self.records.def_data_mut(def).name = name;
        self.resolve_def(def, checks, &mut pass)?;
        self.follow_references(None, &mut references, &[], &mut pass)?;
        self.end_in_def(&pass, def);
        self.require_concrete(def)?;
        let Some(name) = name.as_text() else {
            return Err(self.fail_here(
                "unresolved",
                format!("the name `{}` cannot be resolved", self.records.brief(name)),
            ));
        };
        self.run_checks(def, checks)?;
        self.require_member_of_sets(def)?;
        self.records.list_def(def, name);
        if !self.records.def_data(def).is_listed {
            let (name, span) = (self.records.names.text(name), self.records.def_data(def).span);
            let message = format!(
                "as in llvm-tblgen, this def is dropped, because its generated name `{name}` is taken"
            );
            self.emit(Diagnostic::warning("dropped-def", span, message).with_record(name));
        }
        Ok(())
    }

    /// Fails if the def's name is taken. An anonymous def gets one more name instead.
    fn claim_name(&mut self, def: DefId) -> Outcome<Option<(Value, Value)>> {
        let DefData { name, kind, span, .. } = *self.records.def_data(def);
        let number = self.records.node_of_kind(name, Kind::AnonymousName).map(|node| node.detail.number());
        let text = number.map_or(Ok(name), |number| self.anonymous_text(number))?;
        let Some(earlier) = text.as_text().and_then(|text| self.records.def_named(text)) else {
            return Ok(None);
        };
        if kind == DefKind::Anonymous {
            let number = self.next_anonymous();
            return Ok(Some((name, self.anonymous_text(number)?)));
        }
        let earlier = self.records.def_at(earlier);
        let message = format!("there is already a def named `{}`", self.records.name_text(text));
        let mut error = self.duplicate(message, span, earlier.span());
        if let Some(&defm) = earlier.defm_spans().last() {
            error = error.with_note(defm, "the first was made by this `defm`");
        }
        Err(self.fail(error))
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
    #[inline(never)]
    pub(crate) fn run_checks(&mut self, def: DefId, checks: &Checks) -> Outcome<()> {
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
