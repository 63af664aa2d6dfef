//! The assignments to one field, each with the substitutions that were made in the record after it.

use crate::inspect::record::Record;
use tdlab_eval::replay::Replay;
use tdlab_records::{
    Assignment, AssignmentKind, ClassId, Field, Frame, FrameId, Inheritance, Origin, Records, Step, Type,
    Value, Variable,
};

/// No more assignments than this are explained.
pub(super) const MOST_STEPS: usize = 300;

#[derive(Clone)]
pub(super) enum Cause {
    /// With whether the assignment came through this parent, and was not just there when it was added.
    Parent(Inheritance, bool),
    /// The innermost frame.
    Expansion(FrameId),
}

pub(super) struct Substitution {
    pub cause: Cause,
    /// The field's type in the record in which it was made.
    ty: Option<Type>,
    next: Onward,
}

/// The first of the substitutions that a value has yet to go through.
#[derive(Clone, Copy, Default)]
pub(super) struct Onward(Option<usize>);

/// Lists of substitutions, which share their tails.
#[derive(Default)]
pub(super) struct Substitutions(Vec<Substitution>);

/// A value that could not be carried to the end: how far it got, and why no further.
pub(super) type Stuck = (Value, String);

pub(super) struct Entry {
    pub assignment: Assignment,
    /// The class that holds it, or that it stands around, unless that is the record itself.
    pub class: Option<ClassId>,
    /// The field's type there.
    pub ty: Type,
    /// The history before it.
    pub before: Origin,
    pub onward: Onward,
}

impl Entry {
    /// Whether it leaves nothing of the field's earlier value.
    pub fn is_whole(&self) -> bool {
        self.assignment.bits.is_none()
            && matches!(self.assignment.kind, AssignmentKind::Declaration | AssignmentKind::Let)
    }
}

impl Cause {
    /// Its frames, innermost first.
    pub fn frames(&self, records: &Records) -> Vec<Frame> {
        let innermost = if let Self::Expansion(frame) = *self { Some(frame) } else { None };
        records.origins.frames(innermost).cloned().collect()
    }

    fn bindings(&self, records: &Records) -> Vec<(Variable, Value)> {
        if let Self::Parent(parent, _) = self {
            return records.origins.arguments(&parent.arguments).to_vec();
        }
        self.frames(records)
            .iter()
            .rev()
            .flat_map(|it| records.origins.arguments(&it.arguments))
            .copied()
            .collect()
    }
}

impl Substitutions {
    pub fn add(&mut self, cause: Cause, ty: Option<Type>, next: Onward) -> Onward {
        self.0.push(Substitution { cause, ty, next });
        Onward(Some(self.0.len() - 1))
    }

    /// Each substitution from `onward` on, with the list that begins at it and the list that follows it.
    pub fn from(&self, mut onward: Onward) -> impl Iterator<Item = (&Cause, Onward, Onward)> {
        std::iter::from_fn(move || {
            let Substitution { cause, next, .. } = self.0.get(onward.0?)?;
            Some((cause, std::mem::replace(&mut onward, *next), *next))
        })
    }

    /// What `value` is in the finished record. With `is_field`, it is the whole of the field.
    pub fn carry(
        &self,
        replay: &mut Replay,
        value: Value,
        onward: Onward,
        is_field: bool,
    ) -> Result<Value, Stuck> {
        let value = self.substitute(replay, value, onward, is_field)?;
        replay.finish(value).map_err(|message| (value, message))
    }

    /// The same just before the record is finished, when it has yet to read any field.
    pub fn substitute(
        &self,
        replay: &mut Replay,
        mut value: Value,
        mut onward: Onward,
        is_field: bool,
    ) -> Result<Value, Stuck> {
        while let Some(Substitution { cause, ty, next }) = onward.0.and_then(|index| self.0.get(index))
            && value.is_pending()
        {
            let bindings = cause.bindings(replay.records());
            // A field is converted when it is inherited, and again whenever it changes.
            let ty = ty.filter(|_| is_field);
            let store = |replay: &mut Replay, value| ty.map_or(Ok(value), |ty| replay.store(value, ty));
            value = store(replay, value)
                .and_then(|value| replay.substitute(value, &bindings))
                .and_then(|value| store(replay, value))
                .map_err(|message| (value, message))?;
            onward = *next;
        }
        Ok(value)
    }
}

/// The assignments to a field in order, and whether the earliest were left out: those before the
/// `wanted` last ones, unless these build on them.
pub(super) fn assignments(
    record: Record,
    field: Field,
    wanted: usize,
    substitutions: &mut Substitutions,
) -> (Vec<Entry>, bool) {
    let (origins, layouts) = (&record.records.origins, &record.records.layouts);
    // Histories are read backwards, so what follows an assignment is known by the time it is met.
    let mut open = vec![(record.origin, None, field.ty, Onward::default())];
    let mut entries = Vec::<Entry>::new();
    while let Some((origin, class, ty, mut onward)) = open.pop() {
        let Some((before, step)) = origins.last_step(origin) else { continue };
        let mut inner = None;
        match step {
            Step::Assign(id) if origins.assignment(id).field == field.name => {
                if entries.len() >= wanted && entries.last().is_some_and(Entry::is_whole) {
                    entries.reverse();
                    return (entries, true);
                }
                entries.push(Entry { assignment: *origins.assignment(id), class, ty, before, onward });
            }
            Step::Expand { frame, .. } => {
                onward = substitutions.add(Cause::Expansion(frame), Some(ty), onward)
            }
            Step::Inherit(id) => {
                let parent = origins.inheritance(id);
                let mut add = |is_through| {
                    substitutions.add(Cause::Parent(parent.clone(), is_through), Some(ty), onward)
                };
                inner = layouts.slot(parent.layout, field.name).map(|slot| {
                    (parent.origin, Some(parent.class), layouts.fields(parent.layout)[slot].ty, add(true))
                });
                onward = add(false);
            }
            Step::Assign(_) | Step::Name(_) => {}
        }
        open.push((before, class, ty, onward));
        open.extend(inner);
    }
    entries.reverse();
    (entries, false)
}
