//! Statements that wait inside a loop or a multiclass, and their expansion.
//!
//! A body is evaluated once, with its variables unknown, into entries. Each turn of a loop and each
//! `defm` then copies those entries with the variables replaced.

use crate::holder::Within;
use crate::resolve::finish::{ENTRY_MEMORY, Prototype};
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::source::Span;
use tdlab_records::{Assertion, Dump, Frame, FrameId, FrameKind, Health, Kind, Op, Step, Value, Variable};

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
    /// Hands an entry to the innermost loop or the multiclass, or else carries it out.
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
    fn deliver(&mut self, entry: Entry, expansion: &Expansion, out: Option<&mut Vec<Entry>>) {
        let outcome = match (out, entry) {
            (Some(out), entry) => return out.push(entry),
            (None, Entry::Def(prototype)) => return self.finish(prototype),
            (None, Entry::Assert(assertion)) => self.check_assertion(assertion),
            (None, Entry::Dump(dump)) => self.print_dump(dump),
            (None, Entry::Loop(_)) => Ok(()),
        };
        if outcome.is_err() {
            self.recover_in_expansion(expansion);
        }
    }

    #[cold]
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
                _ => self.expand_one(entry, expansion, is_listed, out.as_deref_mut()),
            }
        }
    }

    #[inline(never)]
    fn expand_one(
        &mut self,
        entry: &Entry,
        expansion: &Expansion,
        is_listed: bool,
        out: Option<&mut Vec<Entry>>,
    ) {
        if out.is_some() {
            self.statement.held_memory +=
                if let Entry::Def(prototype) = entry { prototype.memory() } else { ENTRY_MEMORY };
        }
        let copy = if let Entry::Def(prototype) = entry {
            Ok(Entry::Def(self.copy_prototype(prototype, expansion, is_listed)))
        } else {
            let mut pass = self.bind(&expansion.bindings, Within::Nothing);
            let copy = match *entry {
                Entry::Assert(assertion) => self.resolve_assertion(assertion, &mut pass).map(Entry::Assert),
                Entry::Dump(dump) => self.resolve_dump(dump, &mut pass).map(Entry::Dump),
                _ => Err(Stop),
            };
            self.end(&pass);
            copy
        };
        match copy {
            Ok(copy) => self.deliver(copy, expansion, out),
            Err(Stop) => self.recover_in_expansion(expansion),
        }
    }

    fn copy_prototype(&mut self, original: &Prototype, expansion: &Expansion, is_listed: bool) -> Prototype {
        let mut copy = original.clone();
        // LLVM's copy of a record leaves the dumps behind.
        copy.body.dumps = Vec::new();
        if let Some(frame) = expansion.frame {
            copy.body.origin =
                self.records.origins.extend(copy.body.origin, Step::Expand { frame, is_listed });
        }
        if self.bind_prototype(&mut copy, expansion).is_err() {
            self.recover_in_prototype(&mut copy, Health::Broken);
        }
        copy
    }

    fn bind_prototype(&mut self, prototype: &mut Prototype, expansion: &Expansion) -> Outcome<()> {
        self.charge(32)?;
        let mut pass = self.bind(&expansion.bindings, Within::Draft);
        prototype.name = self.resolve(prototype.name, &mut pass)?;
        self.require_string_name(prototype.name)?;
        if prototype.body.health == Health::Sound {
            let culprit = prototype.culprit();
            self.resolve_body(&mut prototype.body, &culprit, &mut pass)?;
            self.follow_references(
                culprit.kind,
                &mut prototype.body.references,
                &expansion.bindings,
                &mut pass,
            )?;
        }
        prototype.body.origin = self.end_in_record(&pass, prototype.body.origin);
        Ok(())
    }

    #[cold]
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
        let arguments = self.records.origins.add_arguments(&expansion.bindings[bound..]);
        expansion.frame = Some(self.records.origins.add_frame(Frame {
            kind: FrameKind::Turn,
            outer,
            arguments,
            span: body.span,
            keyword: body.span,
            is_else: body.is_else,
        }));
        self.scratch.enter();
        self.expand(&body.entries, expansion, false, out);
        self.scratch.leave();
        expansion.bindings.truncate(bound);
        expansion.frame = outer;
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
    pub(crate) fn start_loop(&mut self, body: Loop) {
        if let Ok(list) = self.list_of_loop(&body, &Expansion { is_final: true, ..Expansion::default() }) {
            self.running = Some(RunningLoop { remaining: self.records.node(list).range(), body });
        }
    }

    pub(crate) fn continue_loop(&mut self, mut running: RunningLoop) {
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
