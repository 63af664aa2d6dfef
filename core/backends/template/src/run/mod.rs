//! What one run of a template reads, counts and writes.

pub(crate) mod errors;
mod namespaces;
pub(crate) mod objects;
pub(crate) mod writer;

use std::cell::{Cell, RefCell};

use minijinja::{Error, State, Value};
use tdlab_backend::Input;
use tdlab_backend::diagnostic::{Diagnostic, count};
use tdlab_backend::intern::Map;
use tdlab_backend::records::DefId;
use tdlab_backend::source::Span;

use crate::{limits, model};
use errors::{Miss, past_limit};
use namespaces::Namespaces;
use writer::Subjects;

/// All that a running template reaches. minijinja's values cannot borrow, so they hold ids, and this is lent
/// to the thread.
pub(crate) struct Run<'a> {
    pub input: Input<'a>,
    pub steps: u64,
    /// The steps that reading records has taken and that minijinja has not been told of.
    debt: Cell<u64>,
    pub queries: RefCell<Map<String, Value>>,
    /// The last name that was asked for in vain, unless the template has since shown that it expects so.
    pub miss: Cell<Option<Miss>>,
    /// The field that was read last, if it is unset.
    pub unset: Cell<Option<(DefId, String)>>,
    pub subjects: Subjects,
    pub namespaces: Namespaces,
    /// The last call whose value is to be written.
    at: Cell<Option<Span>>,
    reports: RefCell<Reports>,
}

#[derive(Default)]
struct Reports {
    /// Each with whether it is at a def.
    all: Vec<(Diagnostic, bool)>,
    /// How many of them have been told where in the template they come from.
    placed: usize,
    errors: usize,
    warnings: usize,
}

scoped_tls_hkt::scoped_thread_local!(static RUN: for<'a> &'a Run<'a>);

pub(crate) fn with<T>(read: impl FnOnce(&Run<'_>) -> T) -> T {
    RUN.with(|run| read(run))
}

impl<'a> Run<'a> {
    pub fn new(input: Input<'a>, steps: u64) -> Self {
        Self {
            input,
            steps,
            debt: Cell::default(),
            queries: RefCell::default(),
            miss: Cell::default(),
            unset: Cell::default(),
            subjects: Subjects::default(),
            namespaces: Namespaces::default(),
            at: Cell::default(),
            reports: RefCell::default(),
        }
    }

    /// Calls `work`, in which [`with`] reaches this run.
    pub fn lend<T>(&self, work: impl FnOnce() -> T) -> T {
        RUN.set(self, work)
    }

    /// What the template has reported. Those reports that have no place are put at `start`.
    pub fn take_reports(&self, start: Span) -> Vec<Diagnostic> {
        let Reports { mut all, placed, warnings, .. } = self.reports.take();
        for (finding, _) in all[placed..].iter_mut().filter(|(_, is_at_def)| !is_at_def) {
            finding.span = start;
        }
        let mut diagnostics: Vec<_> = all.into_iter().map(|(finding, _)| finding).collect();
        if let Some(others) = warnings.checked_sub(limits::WARNINGS).filter(|&others| others > 0) {
            let message = format!("this template gives {}", count(others, "more warning"));
            diagnostics.push(Diagnostic::warning(model::REPORTED, start, message));
        }
        diagnostics
    }

    /// Counts steps where minijinja's own count is out of reach.
    pub fn spend(&self, steps: usize) -> Result<(), Error> {
        self.debt.set(self.debt.get() + steps as u64);
        if self.debt.get() > self.steps / 4 { Err(minijinja::ErrorKind::OutOfFuel.into()) } else { Ok(()) }
    }

    pub fn settle(&self, state: &State) -> Result<(), Error> {
        state.consume_fuel(self.debt.take())
    }

    /// Whether another warning would be kept. It is counted either way.
    pub fn takes_warning(&self) -> bool {
        let mut reports = self.reports.borrow_mut();
        reports.warnings += 1;
        reports.warnings <= limits::WARNINGS
    }

    pub fn report(&self, finding: Diagnostic, is_at_def: bool) -> Result<(), Error> {
        let mut reports = self.reports.borrow_mut();
        if reports.errors == limits::ERRORS {
            return Err(past_limit(format!("the template is stopped here, after {} errors", limits::ERRORS)));
        }
        reports.errors += usize::from(finding.is_error());
        reports.all.push((finding, is_at_def));
        Ok(())
    }

    /// Notes where the call stands that has just returned.
    pub fn passed(&self, span: Span) {
        self.at.set(Some(span));
        let Reports { all, placed, .. } = &mut *self.reports.borrow_mut();
        for (finding, is_at_def) in &mut all[*placed..] {
            if *is_at_def {
                let message = "the template reports it here".into();
                finding.notes.push(tdlab_backend::diagnostic::Note { span, message });
            } else {
                finding.span = span;
            }
        }
        *placed = all.len();
    }
}
