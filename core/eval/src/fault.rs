//! Errors on their way out: they gain a place, a record and a trace, and are then reported once.

use crate::{Evaluator, Stop};
use tdlab_base::diagnostic::{Diagnostic, Note, has_too_many_errors, too_many_errors};
use tdlab_base::names::Symbol;
use tdlab_base::order::sort_by_key;
use tdlab_base::source::Span;
use tdlab_records::{DefId, DefKind, Frame, FrameKind, Origin, Records, Step, Value};
use tdlab_syntax::next_token_after;

/// The longest trace that is kept; recursion would otherwise give hundreds of steps.
const LONGEST_TRACE: usize = 24;
/// What an error costs, so that a loop which fails on every turn ends soon.
const WORK: u64 = 500;
pub(crate) const SEEN_BY_LLVM: &str = "llvm-tblgen would report it here";

pub(crate) struct Fault {
    pub error: Diagnostic,
    /// Values have no places, so an error in folding one waits for the field or expression around it.
    is_placed: bool,
    /// Where llvm-tblgen would point, if that is not the error's own place.
    llvm_place: Option<Span>,
    /// The text that is at fault, if that is not at the error's own place.
    cause: Option<Span>,
    /// Whether evaluation must end.
    pub is_fatal: bool,
}

/// The record that an error arose in.
#[derive(Clone, Copy)]
pub(crate) struct Culprit {
    pub name: Value,
    pub span: Span,
    /// None for a class.
    pub kind: Option<DefKind>,
    pub origin: Origin,
}

impl Evaluator {
    #[cold]
    #[inline(never)]
    pub(crate) fn fail(&mut self, error: Diagnostic) -> Stop {
        self.fault =
            Some(Box::new(Fault { error, is_placed: true, llvm_place: None, cause: None, is_fatal: false }));
        Stop
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn fail_at(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> Stop {
        self.fail(Diagnostic::error(code, span, message))
    }

    /// Fails at whatever expression or field is being worked on.
    #[cold]
    #[inline(never)]
    pub(crate) fn fail_here(&mut self, code: &'static str, message: impl Into<String>) -> Stop {
        self.fail_at(code, self.position(), message);
        self.amend(|fault| fault.is_placed = false)
    }

    /// Fails, and ends evaluation: the next statement would only meet the same limit, slowly.
    #[cold]
    #[inline(never)]
    pub(crate) fn exhaust(&mut self, message: String) -> Stop {
        self.fail_here("limit", message);
        self.amend(|fault| fault.is_fatal = true)
    }

    fn amend(&mut self, change: impl FnOnce(&mut Fault)) -> Stop {
        self.fault.as_deref_mut().map(change);
        Stop
    }

    pub(crate) fn with_help(&mut self, _: Stop, help: impl Into<String>) -> Stop {
        self.amend(|fault| _ = fault.error.help.get_or_insert(help.into()))
    }

    /// Says that llvm-tblgen would point at `span`.
    pub(crate) fn seen_at(&mut self, _: Stop, span: Span) -> Stop {
        self.amend(|fault| fault.llvm_place = Some(span))
    }

    /// Says that all such errors which come of the text at `span` are one mistake.
    pub(crate) fn caused_by(&mut self, _: Stop, span: Span) -> Stop {
        self.amend(|fault| fault.cause = Some(span))
    }

    /// Says that llvm-tblgen would point at the token after `span`.
    pub(crate) fn seen_after(&mut self, stop: Stop, span: Span) -> Stop {
        self.seen_at(stop, next_token_after(&self.sources, span))
    }

    /// Gives the fault a place, if it has none.
    #[cold]
    #[inline(never)]
    pub(crate) fn place(&mut self, span: Span) -> Stop {
        self.amend(|fault| {
            if !std::mem::replace(&mut fault.is_placed, true) {
                fault.error.span = span;
            }
        })
    }

    /// Places the fault at the last assignment to a field, and traces the parents that led to that.
    #[cold]
    #[inline(never)]
    pub(crate) fn place_in_field(&mut self, culprit: &Culprit, field: Symbol) -> Stop {
        let records = &self.records;
        if let Some(fault) = self.fault.as_deref_mut().filter(|fault| !fault.is_placed)
            && let Some((assignment, _)) = records.last_assignment(culprit.origin, field)
        {
            (fault.error.span, fault.is_placed) = (assignment.value_span, true);
            fault.error.message +=
                &format!(", in `{}` of {}", records.names.text(field), culprit.describe(records));
            fault.trace_parents(records, culprit, field);
        }
        Stop
    }

    /// Adds a record, and the `defm`s and loops that made it, to the fault's trace.
    #[cold]
    #[inline(never)]
    pub(crate) fn blame(&mut self, culprit: &Culprit) -> Stop {
        self.place(culprit.span);
        let records = &self.records;
        let Some(fault) = self.fault.as_deref_mut() else { return Stop };
        fault.error.record.get_or_insert_with(|| records.name_pattern(culprit.name));
        if fault.error.span != culprit.span {
            fault.trace(culprit.span, format!("while building {}", culprit.describe(records)));
        }
        for frame in records.origins.expansions(culprit.origin) {
            fault.trace_frame(records, frame);
        }
        Stop
    }

    /// Reports the fault, if there is one, and makes ready to go on with something independent.
    #[cold]
    #[inline(never)]
    pub(crate) fn recover(&mut self) {
        self.scratch.unwind();
        self.statement.bound.clear();
        self.statement.failures += 1;
        self.report();
    }

    /// Reports the fault, if there is one, without leaving what is being resolved.
    #[cold]
    #[inline(never)]
    pub(crate) fn report(&mut self) {
        self.statement.work += WORK;
        let Some(fault) = self.fault.take().filter(|_| !self.is_done) else { return };
        let Fault { mut error, llvm_place, cause, is_fatal, .. } = *fault;
        if let Some(span) = llvm_place {
            let mut places = error.notes.iter().chain(&error.trace).map(|note| note.span).chain([error.span]);
            if !places.any(|place| self.sources.on_one_line(place, span)) {
                error.notes.push(Note { span, message: SEEN_BY_LLVM.into() });
            }
        }
        self.is_done |= is_fatal;
        let cause = cause.unwrap_or(error.span);
        self.emit_once(error, cause);
    }

    /// Adds an error or warning, unless this statement has given its like: a mistake in a loop or a
    /// multiclass is one mistake.
    #[inline(never)]
    pub(crate) fn emit(&mut self, diagnostic: Diagnostic) {
        let span = diagnostic.span;
        if !self.statement.reported.insert((diagnostic.code, span)) && !self.is_done {
            return;
        }
        self.diagnostics.push(diagnostic);
        if !self.is_done && has_too_many_errors(&self.diagnostics) {
            self.diagnostics.push(too_many_errors(span));
            self.is_done = true;
        }
    }

    /// Ends the traces of the diagnostics from `start` on with the includes that led to them.
    #[inline(never)]
    pub(crate) fn complete_diagnostics(&mut self, start: usize) {
        // The parser saw the whole statement before the evaluator saw any of it.
        let fresh = &mut self.diagnostics[start..];
        if fresh.iter().any(|diagnostic| diagnostic.code == "syntax")
            && fresh.iter().all(|diagnostic| {
                diagnostic.span.source == fresh[0].span.source && diagnostic.code != "limit"
            })
        {
            sort_by_key(fresh, |diagnostic| diagnostic.span.start);
        }
        for diagnostic in fresh.iter_mut().filter(|diagnostic| diagnostic.code != "dump") {
            let outermost = diagnostic.trace.last().map_or(diagnostic.span, |note| note.span);
            diagnostic.trace_includes(outermost, &self.sources);
        }
    }
}

impl Fault {
    fn trace(&mut self, span: Span, message: String) {
        let trace = &mut self.error.trace;
        if trace.iter().any(|note| note.span == span) {
            return;
        }
        // Both ends matter most: where it went wrong, and which statement began it.
        if trace.len() == LONGEST_TRACE {
            trace.remove(LONGEST_TRACE / 2);
        }
        trace.push(Note { span, message });
    }

    /// Traces the parents through which a field got its last value.
    pub fn trace_parents(&mut self, records: &Records, culprit: &Culprit, field: Symbol) {
        let path = records.last_assignment(culprit.origin, field).map(|(_, path)| path).unwrap_or_default();
        for parent in path.iter().rev().filter(|parent| parent.span != culprit.span) {
            let class = records.class_at(parent.class).name();
            self.trace(
                parent.span,
                format!("`{}` is inherited from `{class}` here", records.names.text(field)),
            );
        }
    }

    pub fn trace_frame(&mut self, records: &Records, frame: &Frame) {
        let message = match (frame.kind, records.origins.arguments(&frame.arguments)) {
            (FrameKind::Defm(name), _) => format!("in this `defm` of `{}`", records.names.text(name)),
            (FrameKind::Parent(name), _) => {
                format!("through the parent multiclass `{}`", records.names.text(name))
            }
            (FrameKind::Turn, &[(variable, value)]) => {
                format!(
                    "in this `foreach`, with `{}` = {}",
                    records.names.text(variable.name()),
                    records.brief(value)
                )
            }
            (FrameKind::Turn, _) => "in a branch of this `if`".into(),
        };
        self.trace(frame.span, message);
    }
}

impl Culprit {
    pub fn def(records: &Records, def: DefId) -> Self {
        let data = records.def_data(def);
        Self { name: data.name, span: data.span, kind: Some(data.kind), origin: data.origin }
    }

    pub fn describe(&self, records: &Records) -> String {
        match (self.kind, records.origins.steps(self.origin).last()) {
            (None, _) => format!("class `{}`", records.name_text(self.name)),
            (Some(DefKind::Call), Some(Step::Inherit(id))) => {
                format!("`{}<...>`", records.class_at(records.origins.inheritance(id).class).name())
            }
            (Some(DefKind::Anonymous), _) => "an anonymous def".into(),
            _ => format!("`{}`", records.name_pattern(self.name)),
        }
    }
}
