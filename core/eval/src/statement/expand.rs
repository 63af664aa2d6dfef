//! Statements that wait inside a loop or a multiclass, and their expansion.
//!
//! A body is evaluated once, with its variables unknown, into entries. Each turn of a loop and each
//! `defm` then copies those entries with the variables replaced.

use crate::holder::Within;
use crate::resolve::finish::{ENTRY_MEMORY, Prototype};
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::source::Span;
use tdlab_records::{
    Assertion, Body, DefKind, Dump, Frame, FrameId, FrameKind, Health, Kind, Op, Step, Value, Variable,
};

/// A `foreach`, or one branch of an `if` as a loop of no turn or one.
#[derive(Clone)]
pub(crate) struct Loop {
    pub span: Span,
    pub variable: Option<Variable>,
    pub is_else: bool,
    pub list: Value,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub(crate) enum Entry {
    Def(Prototype),
    Loop(Loop),
    Assert(Assertion),
    Dump(Dump),
}

/// A top-level loop, between two turns.
pub(crate) struct RunningLoop {
    body: Loop,
    /// The places of the elements that are left.
    remaining: std::ops::Range<usize>,
}

/// The variables in force while entries are copied.
#[derive(Default)]
pub(crate) struct Expansion {
    pub bindings: Vec<(Variable, Value)>,
    pub frame: Option<FrameId>,
    /// Whether nothing further out can bind a variable, so that every loop must run now.
    pub is_final: bool,
    /// The stamp of the last prototype's substitution, if all that it remembered holds for the next.
    pub stamp: Option<u32>,
}

impl Entry {
    pub fn each_prototype(&mut self, visit: &mut dyn FnMut(&mut Prototype)) {
        match self {
            Self::Def(prototype) => visit(prototype),
            Self::Loop(inner) => inner.entries.iter_mut().for_each(|entry| entry.each_prototype(visit)),
            Self::Assert(_) | Self::Dump(_) => {}
        }
    }
}

impl Evaluator {
    /// Whether a loop or a multiclass is open, which keeps its entries for later.
    pub(crate) fn is_keeping_entries(&self) -> bool {
        self.statement.multiclass.is_some() || !self.statement.loops.is_empty()
    }

    /// Hands an entry to the innermost loop or the multiclass, or else carries it out.
    #[inline(never)]
    pub(crate) fn add_entry(&mut self, entry: Entry) {
        if let Some(entries) = self.statement.loops.last_mut() {
            return entries.push(entry);
        }
        let mut kept = self.statement.multiclass.map(|_| Vec::new());
        match entry {
            Entry::Loop(body) => {
                let mut expansion = Expansion { is_final: kept.is_none(), ..Expansion::default() };
                self.expand_loop(&body, &mut expansion, kept.as_mut());
            }
            other => self.deliver(other, &Expansion::default(), kept.as_mut()),
        }
        if let Some(entries) = kept {
            self.add_to_multiclass(entries);
        }
    }

    /// Keeps an entry in `out`, or without that carries it out.
    #[inline(never)]
    fn deliver(&mut self, entry: Entry, expansion: &Expansion, out: Option<&mut Vec<Entry>>) {
        let outcome = match (out, entry) {
            (Some(out), entry) => return out.push(entry),
            (None, Entry::Def(mut prototype)) => return self.finish(&mut prototype),
            (None, Entry::Assert(assertion)) => self.check_assertion(assertion),
            (None, Entry::Dump(dump)) => self.print_dump(dump),
            (None, Entry::Loop(_)) => Ok(()),
        };
        if outcome.is_err() {
            self.recover_in_expansion(expansion);
        }
    }

    #[cold]
    #[inline(never)]
    fn recover_in_expansion(&mut self, expansion: &Expansion) {
        if let Some(fault) = &mut self.fault {
            self.records
                .origins
                .frames(expansion.frame)
                .for_each(|frame| fault.trace_frame(&self.records, frame));
        }
        self.recover();
    }

    /// Copies entries with the variables replaced. `is_listed` is as in [`Step::Expand`].
    pub(crate) fn expand(
        &mut self,
        entries: &[Entry],
        expansion: &mut Expansion,
        is_listed: bool,
        mut out: Option<&mut Vec<Entry>>,
    ) {
        for entry in entries {
            match entry {
                _ if self.is_done => return,
                Entry::Loop(inner) => self.expand_loop(inner, expansion, out.as_deref_mut()),
                Entry::Def(prototype) => self.expand_def(prototype, expansion, is_listed, out.as_deref_mut()),
                _ => self.expand_check(entry, expansion, out.as_deref_mut()),
            }
        }
    }

    #[inline(never)]
    fn expand_def(
        &mut self,
        original: &Prototype,
        expansion: &mut Expansion,
        is_listed: bool,
        out: Option<&mut Vec<Entry>>,
    ) {
        let Prototype { name, span, kind, .. } = *original;
        let Some(out) = out else {
            let mut copy = self.blank_prototype(name, span, kind);
            self.copy_prototype(&mut copy, original, expansion, is_listed);
            self.finish(&mut copy);
            // A `!cast` may now find that def.
            expansion.stamp = None;
            self.spare = Some(copy);
            return;
        };
        self.statement.held_memory += original.memory();
        out.push(Entry::Def(Prototype { name, span, kind, body: Body::default() }));
        if let Some(Entry::Def(copy)) = out.last_mut() {
            self.copy_prototype(copy, original, expansion, is_listed);
        }
    }

    /// An assertion or a dump.
    #[inline(never)]
    fn expand_check(&mut self, entry: &Entry, expansion: &Expansion, out: Option<&mut Vec<Entry>>) {
        self.statement.held_memory += if out.is_some() { ENTRY_MEMORY } else { 0 };
        let mut pass = self.bind(&expansion.bindings, Within::Nothing);
        let copy = match *entry {
            Entry::Assert(assertion) => self.resolve_assertion(assertion, &mut pass).map(Entry::Assert),
            Entry::Dump(dump) => self.resolve_dump(dump, &mut pass).map(Entry::Dump),
            _ => Err(Stop),
        };
        self.end(&pass);
        match copy {
            Ok(copy) => self.deliver(copy, expansion, out),
            Err(Stop) => self.recover_in_expansion(expansion),
        }
    }

    /// Fills a blank `copy`.
    #[inline(never)]
    fn copy_prototype(
        &mut self,
        copy: &mut Prototype,
        original: &Prototype,
        expansion: &mut Expansion,
        is_listed: bool,
    ) {
        copy.body.copy_from(&original.body);
        if let Some(frame) = expansion.frame {
            copy.body.origin =
                self.records.origins.extend(copy.body.origin, Step::Expand { frame, is_listed });
        }
        if self.bind_prototype(copy, expansion).is_err() {
            self.recover_in_prototype(copy, Health::Broken);
        }
    }

    fn bind_prototype(&mut self, prototype: &mut Prototype, expansion: &mut Expansion) -> Outcome<()> {
        self.charge(32)?;
        let mut pass = self.bind(&expansion.bindings, Within::Draft);
        pass.stamp = expansion.stamp.take().unwrap_or(pass.stamp);
        prototype.name = self.resolve(prototype.name, &mut pass)?;
        self.require_string_name(prototype.name)?;
        if prototype.body.health == Health::Sound {
            let culprit = prototype.culprit();
            self.resolve_body(&mut prototype.body, &culprit, &mut pass)?;
            if prototype.kind != DefKind::Anonymous {
                expansion
                    .bindings
                    .iter()
                    .for_each(|&(_, value)| self.add_reference(&mut prototype.body.references, value));
            }
            self.follow_references(culprit.kind, &mut prototype.body.references, &mut pass)?;
        }
        // What is remembered makes no notes again, and each record needs its own.
        expansion.stamp =
            (pass.unrepeatable == 0 && self.scratch.resolutions.is_empty()).then_some(pass.stamp);
        prototype.body.origin = self.end_in_record(&pass, prototype.body.origin);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn recover_in_prototype(&mut self, prototype: &mut Prototype, health: Health) {
        prototype.body.health = prototype.body.health.max(health);
        self.suspect_parent_multiclass(&prototype.culprit());
        self.blame(&prototype.culprit());
        self.recover();
    }

    /// Runs a loop if its list is known, and otherwise keeps a copy of it in `out`.
    fn expand_loop(&mut self, body: &Loop, expansion: &mut Expansion, mut out: Option<&mut Vec<Entry>>) {
        let Ok(list) = self.list_of_loop(body, expansion) else { return };
        if let Some(node) = self.records.node_of_kind(list, Kind::List) {
            for place in node.range() {
                if !self.is_done {
                    self.turn(body, self.records.part(place), expansion, out.as_deref_mut());
                }
            }
        } else if let Some(out) = out {
            let mut entries = Vec::new();
            self.expand(&body.entries, expansion, false, Some(&mut entries));
            self.statement.held_memory += ENTRY_MEMORY;
            out.push(Entry::Loop(Loop { list, entries, ..*body }));
        }
    }

    fn turn(&mut self, body: &Loop, element: Value, expansion: &mut Expansion, out: Option<&mut Vec<Entry>>) {
        if self.charge(16).is_err() {
            self.place(body.span);
            return self.recover();
        }
        let (outer, bound) = (expansion.frame, expansion.bindings.len());
        expansion.bindings.extend(body.variable.map(|variable| (variable, element)));
        let arguments = self.records.origins.add_arguments(expansion.bindings[bound..].iter().copied());
        expansion.frame = Some(self.records.origins.add_frame(Frame {
            kind: FrameKind::Turn,
            outer,
            arguments,
            span: body.span,
            keyword: body.span,
            is_else: body.is_else,
        }));
        expansion.stamp = None;
        self.scratch.enter();
        self.expand(&body.entries, expansion, false, out);
        self.scratch.leave();
        expansion.bindings.truncate(bound);
        (expansion.frame, expansion.stamp) = (outer, None);
    }

    /// A loop's list, which is a list for certain if the expansion is final. An error is reported.
    #[inline(never)]
    fn list_of_loop(&mut self, body: &Loop, expansion: &Expansion) -> Outcome<Value> {
        self.resolve_list_of_loop(body, expansion).inspect_err(|_| {
            self.place(body.span);
            self.recover_in_expansion(expansion);
            Entry::Loop(body.clone()).each_prototype(&mut |prototype| self.lose_def(prototype.name));
        })
    }

    fn resolve_list_of_loop(&mut self, body: &Loop, expansion: &Expansion) -> Outcome<Value> {
        self.charge(8 + body.entries.len())?;
        let mut pass = self.bind(&expansion.bindings, Within::Nothing);
        let mut list = self.resolve(body.list, &mut pass)?;
        let mut stuck = list;
        // A condition such as `!exists` is decided now at the latest.
        if let Some(&[condition, then, otherwise]) =
            self.records.parts_of_kind(list, Kind::Operator(Op::If)).filter(|_| expansion.is_final)
        {
            self.finalise(&mut pass);
            let condition = self.resolve(condition, &mut pass)?;
            list = self.operate(
                Op::If,
                self.records.node(list).ty,
                &[condition, then, otherwise],
                Within::Nothing,
            )?;
            stuck = if body.variable.is_none() { condition } else { list };
        }
        self.end(&pass);
        if expansion.is_final && self.records.node_of_kind(list, Kind::List).is_none() {
            let wanted = if body.variable.is_none() {
                "`if` needs a known number"
            } else {
                "`foreach` needs a known list"
            };
            return Err(self.fail_here("unresolved", format!("{wanted}, but has {}", self.describe(stuck))));
        }
        Ok(list)
    }

    /// Begins a top-level loop, whose turns are steps of their own so that it can be interrupted.
    #[inline(never)]
    pub(crate) fn start_loop(&mut self, body: Loop) {
        if let Ok(list) = self.list_of_loop(&body, &Expansion { is_final: true, ..Expansion::default() }) {
            self.running = Some(RunningLoop { remaining: self.records.node(list).range(), body });
        }
    }

    #[inline(never)]
    pub(crate) fn continue_loop(&mut self) {
        let Some(mut running) = self.running.take() else { return };
        let Some(place) = running.remaining.next() else { return };
        let known = self.diagnostics.len();
        self.turn(
            &running.body,
            self.records.part(place),
            &mut Expansion { is_final: true, ..Expansion::default() },
            None,
        );
        self.complete_diagnostics(known);
        self.running = Some(running);
    }
}
