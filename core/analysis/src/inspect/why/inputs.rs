//! What an expression depends on: template arguments, followed outwards to where they were given, and fields.

use std::cmp::Reverse;
use std::ops::Range;

use super::carry::carry;
use super::field::show;
use super::{Binding, LONGEST_ASIDE, Read, written};
use crate::inspect::record::{Record, RecordId};
use tdlab_base::intern::Set;
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_eval::replay::Replay;
use tdlab_records::history::{Bound, Cause, Entry, Onward, Substitutions};
use tdlab_records::{FrameKind, Kind, Op, Records, Value, Variable};

/// No more inputs than this are given for one assignment, nor more fields.
const MOST: usize = 40;
/// The variables that are followed for one assignment, and the conditions that are decided in one value.
const MOST_FOLLOWED: usize = 200;

/// A parent, a `defm` or a loop, as what binds some variables.
pub(super) struct Binder {
    /// Such as "class `Lamp`"; none for a loop.
    pub owner: Option<String>,
    pub span: Span,
    arguments: Range<u32>,
    /// What `NAME` is to it, and the place of that.
    naming: (&'static str, Span),
}

impl Binder {
    /// Those of a substitution, innermost first.
    pub fn all(records: &Records, cause: &Cause) -> Vec<Self> {
        if let Cause::Parent(parent, _) = cause {
            let (owner, span) =
                (Some(format!("class `{}`", records.class_at(parent.class).name())), parent.span);
            return vec![Self {
                owner,
                span,
                arguments: parent.arguments.clone(),
                naming: ("the record's name", span),
            }];
        }
        let binders = cause.frames(records).map(|frame| Self {
            owner: match frame.kind {
                FrameKind::Defm(name) | FrameKind::Parent(name) => {
                    Some(format!("multiclass `{}`", records.names.text(name)))
                }
                FrameKind::Turn => None,
            },
            span: frame.span,
            arguments: frame.arguments.clone(),
            naming: ("the name of this `defm`", frame.keyword.to(frame.span)),
        });
        binders.collect()
    }

    pub fn bindings(&self, records: &Records) -> Vec<(Variable, Value)> {
        records.origins.arguments(&self.arguments).to_vec()
    }

    /// One of its variables with its value in the end, and the expression that was written for it.
    /// `onward` begins with this binder's substitution.
    pub fn describe(
        &self,
        replay: &mut Replay,
        substitutions: &Substitutions,
        onward: Onward,
        (position, variable): (usize, Variable),
    ) -> (Binding, Option<Span>) {
        let reference = replay.variable(variable);
        let value = carry(replay, substitutions, reference, onward).unwrap_or_else(|(value, _)| value);
        let (name, sources) = (written::short_name(replay.records(), variable), replay.sources());
        let value = show(replay, value, LONGEST_ASIDE);
        let given = written::argument(sources, self.span, position, &name).filter(|_| name != "NAME");
        let (source, span) = match (&self.owner, given) {
            (None, _) => ("from this `foreach`".into(), self.span),
            _ if name == "NAME" => (self.naming.0.into(), self.naming.1),
            (Some(owner), None) => (format!("the default of {owner}"), self.span),
            (Some(owner), Some(span)) => match written::excerpt(sources, span) {
                text if text == value.to_string() => (format!("given to {owner}"), span),
                text => (format!("given to {owner} as `{text}`"), span),
            },
        };
        (Binding { name, value, source, span }, given)
    }
}

struct Tracer<'a, 'b> {
    replay: &'a mut Replay<'b>,
    substitutions: &'a Substitutions,
    record: RecordId,
    /// The template arguments and loop variables that have been read, and are yet to be described.
    wanted: Vec<(Variable, Bound)>,
    /// Each variable that has been read, with what binds it. The record's own fields have nothing.
    met: Vec<(Variable, Option<Onward>)>,
    reads: Vec<Read>,
}

pub(super) fn trace(
    replay: &mut Replay,
    substitutions: &Substitutions,
    record: RecordId,
    entry: &Entry,
) -> (Vec<Binding>, Vec<Read>) {
    let mut tracer =
        Tracer { replay, substitutions, record, wanted: Vec::new(), met: Vec::new(), reads: Vec::new() };
    let mut inputs = Vec::<Binding>::new();
    tracer.scan(entry.assignment.value, Some(entry.assignment.value_span), entry.onward);
    while let Some((variable, bound)) = tracer.take_nearest().filter(|_| inputs.len() < MOST)
        && let Some(substitution) = substitutions.from(bound.onward).next()
    {
        let binder = Binder::all(tracer.replay.records(), &substitution.cause).swap_remove(bound.binder);
        let (input, given) =
            binder.describe(tracer.replay, substitutions, substitution.at, (bound.position, variable));
        // `NAME` is handed on unchanged through most parents. Only its source is of interest.
        inputs.retain(|it| input.name != "NAME" || it.name != "NAME" || it.value != input.value);
        inputs.push(input);
        tracer.scan(bound.value, given, bound.onward);
    }
    for (field, _) in std::mem::take(&mut tracer.met).into_iter().filter(|(_, bound)| bound.is_none()) {
        tracer.read(record, field.name());
    }
    (inputs, tracer.reads)
}

impl Tracer<'_, '_> {
    fn want(&mut self, variable: Variable, onward: Onward) {
        let bound = self.substitutions.binding(self.replay.records(), variable, onward);
        let identity = (variable, bound.map(|bound| bound.onward));
        if self.met.len() < MOST_FOLLOWED && !self.met.contains(&identity) {
            self.met.push(identity);
            self.wanted.extend(bound.map(|bound| (variable, bound)));
        }
    }

    /// The wanted variable that is bound first: the one with the most substitutions still to come.
    fn take_nearest(&mut self) -> Option<(Variable, Bound)> {
        let distance = |bound: &Bound| {
            let substitution = self.substitutions.from(bound.onward).next().map(|it| it.at);
            (Reverse(substitution), bound.binder, bound.position)
        };
        let nearest = (0..self.wanted.len()).min_by_key(|&at| distance(&self.wanted[at].1))?;
        Some(self.wanted.swap_remove(nearest))
    }

    /// Notes a field if the record has it, and gives its value.
    fn read(&mut self, record: RecordId, field: Symbol) -> Option<Value> {
        let records = self.replay.records();
        let value = Record::new(records, record).get(field)?;
        let field = records.names.text(field).into_owned();
        let is_scratch = matches!(record, RecordId::Def(def) if def.index() >= self.replay.first_scratch);
        let is_known = self.reads.iter().any(|read| read.record == record && read.field == field);
        if !is_scratch && !is_known && self.reads.len() < MOST {
            let (kind, record_name) = (record.kind(), record.name(records));
            let value = show(self.replay, value, LONGEST_ASIDE);
            self.reads.push(Read { record, kind, record_name, field, value });
        }
        Some(value)
    }

    /// Notes the variables and fields in a value, and in the text that it was written as.
    fn scan(&mut self, value: Value, text: Option<Span>, onward: Onward) {
        let mut decided = 0;
        let (mut pending, mut seen, mut bound, mut fields) =
            (vec![value], Set::default(), Vec::new(), Vec::new());
        while let Some(value) = pending.pop() {
            if !value.is_pending() || !seen.insert(value) {
                continue;
            }
            let records = self.replay.records();
            let (node, mut parts) = (*records.node(value), records.parts(records.node(value)).to_vec());
            match node.kind {
                Kind::Variable if !bound.contains(&node.detail.variable()) => {
                    self.want(node.detail.variable(), onward)
                }
                Kind::FieldOf if fields.len() < MOST => fields.push((parts[0], node.detail.name())),
                Kind::Operator(Op::If | Op::Cond) if decided < MOST_FOLLOWED => {
                    decided += 1;
                    parts = self.taken(&parts, onward);
                }
                Kind::Operator(op) => bound
                    .extend(parts[op.binders()].iter().filter_map(|it| it.as_text().map(Variable::plain))),
                _ => {}
            }
            pending.extend(parts.iter().rev());
        }
        for (base, field) in fields {
            if let Some(def) =
                carry(self.replay, self.substitutions, base, onward).ok().and_then(Value::as_def)
            {
                self.read(RecordId::Def(def), field);
            }
        }
        text.into_iter().for_each(|text| self.scan_text(text));
    }

    /// The operands of an `!if` or a `!cond` that count for this record.
    fn taken(&mut self, mut operands: &[Value], onward: Onward) -> Vec<Value> {
        let mut taken = Vec::new();
        while let [test, arm, rest @ ..] = operands {
            taken.push(*test);
            let test = carry(self.replay, self.substitutions, *test, onward).ok();
            match test.and_then(|test| self.replay.records().as_number(test)) {
                Some(0) => {}
                Some(_) => return [&taken[..], &[*arm]].concat(),
                None => taken.push(*arm),
            }
            operands = rest;
        }
        // What is left is the `else` of an `!if`.
        [&taken, operands].concat()
    }

    fn scan_text(&mut self, span: Span) {
        let symbols =
            |chain: Vec<&[u8]>| chain.iter().map(|name| self.replay.records().names.find(name)).collect();
        let chains: Vec<Option<Vec<_>>> =
            written::dotted_names(self.replay.sources(), span).into_iter().map(symbols).collect();
        for names in chains {
            let records = self.replay.records();
            let Some((&first, fields)) = names.as_deref().and_then(<[_]>::split_first) else { continue };
            let is_hidden = Record::new(records, self.record).get(first).is_some()
                || self
                    .met
                    .iter()
                    .any(|&(it, _)| written::short_name(records, it) == records.names.text(first));
            if let Some(def) = records.def_named(first).filter(|_| !is_hidden) {
                fields.iter().try_fold(def, |def, &field| self.read(RecordId::Def(def), field)?.as_def());
            }
        }
    }
}
