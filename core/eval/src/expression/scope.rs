//! Local variables: those of `defvar` and `foreach`, template arguments and `NAME`.

use crate::checkpoint::Change;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::intern::Map;
use tdlab_base::names::Symbol;
use tdlab_records::Value;
use tdlab_syntax::ast::{Defvar, Ident, Lost};

const SET_ONCE: &str = "a variable is set once, and cannot be changed";

#[derive(Clone, Copy)]
pub(crate) struct Local {
    pub name: Symbol,
    /// None if its expression had an error.
    pub value: Option<Value>,
    pub is_used: bool,
    /// The position of the local that it hides.
    hidden: Option<u32>,
}

/// The variables of all open scopes, outermost first.
#[derive(Default)]
pub(crate) struct Locals {
    stack: Vec<Local>,
    visible: Map<Symbol, u32>,
}

/// The position of the innermost scope's first local; none at the top level, where variables are global.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope(Option<u32>);

impl Locals {
    pub fn len(&self) -> u32 {
        self.stack.len() as u32
    }

    pub fn push(&mut self, name: Symbol, value: Option<Value>) {
        let hidden = self.visible.insert(name, self.len());
        self.stack.push(Local { name, value, is_used: false, hidden });
    }

    pub fn truncate(&mut self, length: u32) {
        while self.len() > length
            && let Some(local) = self.stack.pop()
        {
            match local.hidden {
                Some(hidden) => self.visible.insert(local.name, hidden),
                None => self.visible.remove(&local.name),
            };
        }
    }

    /// The innermost local of this name among those at `positions`.
    #[inline]
    pub fn read(&mut self, name: Symbol, positions: std::ops::Range<u32>) -> Option<Local> {
        if self.stack.is_empty() {
            return None;
        }
        let mut position = *self.visible.get(&name)?;
        while !positions.contains(&position) {
            position = self.stack[position as usize].hidden?;
        }
        self.stack[position as usize].is_used = true;
        Some(self.stack[position as usize])
    }

    pub fn from(&self, start: u32) -> &[Local] {
        &self.stack[start as usize..]
    }
}

impl Evaluator {
    /// Begins a scope, and gives the one to return to.
    pub(crate) fn open_scope(&mut self) -> Scope {
        std::mem::replace(&mut self.counters.scope, Scope(Some(self.locals.len())))
    }

    pub(crate) fn close_scope(&mut self, outer: Scope) {
        self.locals.truncate(self.counters.scope.0.unwrap_or_default());
        self.counters.scope = outer;
    }

    /// Ends a scope that began in an earlier statement, to which an edit may return.
    pub(crate) fn close_lasting_scope(&mut self, outer: Scope) {
        let start = self.counters.scope.0.unwrap_or_default();
        let dropped = self.locals.from(start).iter().map(|local| (local.name, local.value));
        self.history.changes.push(Change::LocalsDropped(start, dropped.collect()));
        self.close_scope(outer);
    }

    pub(crate) fn is_in_this_scope(&self, name: Symbol) -> bool {
        self.locals
            .visible
            .get(&name)
            .zip(self.counters.scope.0)
            .is_some_and(|(&position, start)| position >= start)
    }

    /// Fails if a def or a global variable has this name.
    pub(crate) fn claim_global(&mut self, name: Ident) -> Outcome<()> {
        let def = self.records.def_named(name.symbol);
        if def.is_none() && !self.globals.contains_key(&name.symbol) {
            return Ok(());
        }
        let what = if def.is_some() { "a def" } else { "a global variable" };
        let message = format!("`{}` is already {what}", self.records.names.text(name.symbol));
        let error = Diagnostic::error("duplicate", name.span, message);
        Err(match def {
            Some(def) => self.fail(error.with_note(self.records.def_data(def).span, "the def is here")),
            None => self.fail(error.with_help(SET_ONCE)),
        })
    }

    pub(crate) fn add_global(&mut self, name: Symbol, value: Value) {
        if self.globals.try_insert(name, value).is_ok() {
            self.history.changes.push(Change::Global(name));
        }
    }

    pub(crate) fn defvar(&mut self, Defvar { name, value }: &Defvar) -> Outcome<()> {
        let is_global = self.counters.scope.0.is_none();
        if is_global {
            self.claim_global(*name)?;
        } else if self.is_in_this_scope(name.symbol) {
            let message =
                format!("`{}` is already a variable in this scope", self.records.names.text(name.symbol));
            return Err(self.fail(Diagnostic::error("duplicate", name.span, message).with_help(SET_ONCE)));
        } else if self.open_field(name.symbol).is_some() {
            let message = format!("`{}` is already a field", self.records.names.text(name.symbol));
            return Err(self.fail_at("duplicate", name.span, message));
        }
        let value = self.value(value, None).ok();
        match value {
            _ if !is_global => self.locals.push(name.symbol, value),
            Some(value) => self.add_global(name.symbol, value),
            None => self.lost.add(Lost::Exactly(name.symbol)),
        }
        value.map(drop).ok_or(Stop)
    }
}
