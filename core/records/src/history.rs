//! Reads a record's origins forwards: from where a value was written, through all that was done to it since.
//!
//! Nothing here evaluates. A variable is looked up among the recorded arguments, and an operator among
//! the recorded [`Resolution`]s.

use std::ops::Range;

use super::{
    Assignment, AssignmentKind, ClassId, DefId, Field, Frame, FrameId, Inheritance, Kind, Origin, Records,
    Resolution, Step, Type, Value, Variable,
};
use tdlab_base::source::Span;

/// The variables, fields and resolutions through which one reference to a def is followed.
const MOST_HOPS: usize = 1_000;

/// Why variables were replaced.
#[derive(Clone)]
pub enum Cause {
    /// With whether the value came through this parent, and was not just there when it was added.
    Parent(Inheritance, bool),
    /// The innermost frame.
    Expansion(FrameId),
}

/// One replacing of variables throughout a record.
pub struct Substitution {
    pub cause: Cause,
    /// If a field is being followed, its type in the record in which this was made.
    pub ty: Option<Type>,
    /// The list that begins with it, and the one that follows it.
    pub at: Onward,
    pub next: Onward,
}

enum Link {
    Substitution(Substitution),
    Resolution(Resolution, Onward),
}

/// All that a value has yet to go through. The default is nothing, and a longer list is greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Onward {
    first: Option<usize>,
    /// The argument of the first substitution that the value is given for. It does not replace itself.
    busy: Option<(usize, usize)>,
}

/// Lists of substitutions, which share their tails. They are built backwards, as histories are read.
#[derive(Default)]
pub struct Substitutions(Vec<Link>);

/// What a variable was replaced with.
#[derive(Clone, Copy)]
pub struct Bound {
    /// As it was given, before any of `onward`.
    pub value: Value,
    /// It begins with the substitution that binds the variable, since a default may read the other arguments.
    pub onward: Onward,
    /// The position among the substitution's [`Cause::binders`], and among that one's arguments.
    pub binder: usize,
    pub position: usize,
    /// The place of the parent, the `defm`'s multiclass or the loop.
    pub span: Span,
}

/// An assignment to a field.
pub struct Entry {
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
    pub fn frames<'a>(&self, records: &'a Records) -> impl Iterator<Item = &'a Frame> + use<'a> {
        records.origins.frames(if let Self::Expansion(frame) = *self { Some(frame) } else { None })
    }

    /// The arguments and the place of the parent, or of each frame, innermost first.
    pub fn binders<'a>(&'a self, records: &'a Records) -> impl Iterator<Item = (&'a Range<u32>, Span)> {
        let parent = if let Self::Parent(parent, _) = self { Some(parent) } else { None };
        let frames = self.frames(records).map(|frame| (&frame.arguments, frame.span));
        parent.map(|parent| (&parent.arguments, parent.span)).into_iter().chain(frames)
    }
}

impl Substitutions {
    /// Forgets every list.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The list for what was in a record before `step`, given the list for what was there after it.
    pub fn before(&mut self, records: &Records, step: Step, ty: Option<Type>, next: Onward) -> Onward {
        match step {
            Step::Inherit(id) => {
                self.add(Cause::Parent(records.origins.inheritance(id).clone(), false), ty, next)
            }
            Step::Expand { frame, .. } => self.add(Cause::Expansion(frame), ty, next),
            Step::Resolve(id) => {
                self.0.push(Link::Resolution(records.origins.resolution(id), next));
                Onward { first: Some(self.0.len() - 1), busy: None }
            }
            Step::Assign(_) | Step::Name(_) => next,
        }
    }

    /// The list for what comes from a parent, given the list for the record once it has that parent.
    pub fn through(&mut self, parent: &Inheritance, ty: Option<Type>, next: Onward) -> Onward {
        self.add(Cause::Parent(parent.clone(), true), ty, next)
    }

    fn add(&mut self, cause: Cause, ty: Option<Type>, next: Onward) -> Onward {
        let at = Onward { first: Some(self.0.len()), busy: None };
        self.0.push(Link::Substitution(Substitution { cause, ty, at, next }));
        at
    }

    fn links(&self, onward: Onward) -> impl Iterator<Item = &Link> {
        let first = |onward: Onward| self.0.get(onward.first?);
        std::iter::successors(first(onward), move |link| match **link {
            Link::Substitution(Substitution { next, .. }) | Link::Resolution(_, next) => first(next),
        })
    }

    /// Each substitution of a list.
    pub fn from(&self, onward: Onward) -> impl Iterator<Item = &Substitution> {
        self.links(onward).filter_map(|link| match link {
            Link::Substitution(substitution) => Some(substitution),
            Link::Resolution(..) => None,
        })
    }

    /// The parents through which a value came, innermost first.
    pub fn parents(&self, onward: Onward) -> impl Iterator<Item = &Inheritance> {
        self.from(onward).filter_map(|substitution| match &substitution.cause {
            Cause::Parent(parent, true) => Some(parent),
            _ => None,
        })
    }

    /// The first binding of a variable in a list. One that has none is a field.
    pub fn binding(&self, records: &Records, variable: Variable, onward: Onward) -> Option<Bound> {
        self.from(onward).find_map(|Substitution { cause, at, .. }| {
            cause.binders(records).enumerate().find_map(|(binder, (arguments, span))| {
                let arguments = records.origins.arguments(arguments);
                let position = arguments.iter().position(|&(bound, _)| bound == variable)?;
                let inner = Onward { busy: Some((binder, position)), ..*at };
                (inner != onward).then(|| Bound {
                    value: arguments[position].1,
                    onward: inner,
                    binder,
                    position,
                    span,
                })
            })
        })
    }

    /// The def that a value of `record`'s history came to refer to. It must be a value of which
    /// the record reads a field, or a template argument of a named def.
    pub fn def(
        &self,
        records: &Records,
        record: DefId,
        mut value: Value,
        mut onward: Onward,
    ) -> Option<DefId> {
        // The fields that are yet to be read, the next one last.
        let mut path = Vec::new();
        for _ in 0..MOST_HOPS {
            if let Some(def) = value.as_def() {
                let Some(field) = path.pop() else { return Some(def) };
                (value, onward) = (records.field_of_def(def, field)?, Onward::default());
            } else if let Some(variable) = records.as_variable(value) {
                (value, onward) = match self.binding(records, variable, onward) {
                    Some(bound) => (bound.value, bound.onward),
                    None => (records.field_of_def(record, variable.name())?, Onward::default()),
                };
            } else if let Some(node) = records.node_of_kind(value, Kind::FieldOf) {
                path.push(node.detail.name());
                value = *records.parts(node).first()?;
            } else {
                (value, onward) = self.links(onward).find_map(|link| match *link {
                    Link::Resolution(Resolution { from, to }, next) if from == value => Some((to, next)),
                    _ => None,
                })?;
            }
        }
        None
    }

    /// The assignments to a field in order, and whether the earliest were left out: those before the
    /// `wanted` last ones, unless these build on them.
    pub fn assignments(
        &mut self,
        records: &Records,
        origin: Origin,
        field: Field,
        wanted: usize,
    ) -> (Vec<Entry>, bool) {
        self.assignments_skipping(records, origin, field, wanted, &mut |origin| origin)
    }

    /// The same, where `skip` may take from a history the assignments to other fields that it ends in.
    pub fn assignments_skipping(
        &mut self,
        records: &Records,
        origin: Origin,
        field: Field,
        wanted: usize,
        skip: &mut dyn FnMut(Origin) -> Origin,
    ) -> (Vec<Entry>, bool) {
        let (origins, layouts) = (&records.origins, &records.layouts);
        // Histories are read backwards, so what follows an assignment is known by the time it is met.
        let mut open = vec![(origin, None, field.ty, Onward::default())];
        let mut entries = Vec::<Entry>::new();
        while let Some((origin, class, ty, onward)) = open.pop() {
            let Some((before, step)) = origins.last_step(skip(origin)) else { continue };
            open.push((before, class, ty, self.before(records, step, Some(ty), onward)));
            match step {
                Step::Assign(id) if origins.assignment(id).field == field.name => {
                    if entries.len() >= wanted && entries.last().is_some_and(Entry::is_whole) {
                        entries.reverse();
                        return (entries, true);
                    }
                    entries.push(Entry { assignment: *origins.assignment(id), class, ty, before, onward });
                }
                Step::Inherit(id) => {
                    let parent = origins.inheritance(id);
                    if let Some(slot) = layouts.slot(parent.layout, field.name) {
                        let inner = self.through(parent, Some(ty), onward);
                        open.push((
                            parent.origin,
                            Some(parent.class),
                            layouts.fields(parent.layout)[slot].ty,
                            inner,
                        ));
                    }
                }
                _ => {}
            }
        }
        entries.reverse();
        (entries, false)
    }
}
