//! How each record came to be: its parents and their arguments, every assignment to its fields,
//! and the `defm`s and loops that expanded it. Records with a common history share it.

use std::ops::Range;

use super::{ClassId, Layout, Parameter, Records, Value, Variable};
use tdlab_base::arena::make_room;
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;

/// A record's history, named by its last step. The default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssignmentId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InheritanceId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResolutionId(u32);

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// A def's name as it stood in its statement, if it was not yet known there. It is the first step.
    Name(Value),
    Inherit(InheritanceId),
    Assign(AssignmentId),
    /// The prototype was copied with the bindings of a frame and of those around it.
    /// LLVM lists the `defm` among the def's locations only if no loop lay in between.
    Expand {
        frame: FrameId,
        is_listed: bool,
    },
    /// Something that the substitution before it did, or that finishing the def did.
    Resolve(ResolutionId),
}

/// What a substitution made of an operator that gives a def, as an argument or for a field to be read from it:
/// `!cast<Pseudo>(NAME)`. With these, that def can be found again without evaluating anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolution {
    pub from: Value,
    pub to: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssignmentKind {
    Declaration,
    Let,
    Append,
    Prepend,
}

#[derive(Clone, Copy, Debug)]
pub struct Assignment {
    pub kind: AssignmentKind,
    pub field: Symbol,
    /// The list of the positions that are set, for the value's lowest bit first; none for the whole field.
    pub bits: Option<Value>,
    /// The value as it was evaluated in its place, before any argument was bound.
    pub value: Value,
    /// The field's name.
    pub span: Span,
    /// The expression; the name again, if a declaration has none.
    pub value_span: Span,
}

#[derive(Clone, Debug)]
pub struct Inheritance {
    pub class: ClassId,
    /// The class's history and fields at that time: a class can be used before it is complete.
    pub origin: Origin,
    pub layout: Layout,
    pub arguments: Range<u32>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameKind {
    /// A `defm` of the named multiclass.
    Defm(Symbol),
    /// The named multiclass as the parent of another.
    Parent(Symbol),
    /// One turn of a `foreach`, or the branch taken by an `if`.
    Turn,
}

/// One level of expansion, with the variables that it binds.
#[derive(Clone, Debug)]
pub struct Frame {
    pub kind: FrameKind,
    pub outer: Option<FrameId>,
    pub arguments: Range<u32>,
    /// The multiclass with its arguments, or the loop's keyword.
    pub span: Span,
    /// The keyword of a `defm`; for the others, `span` again.
    pub keyword: Span,
    /// Whether it is the `else` branch of an `if`.
    pub is_else: bool,
}

#[derive(Default)]
pub struct Origins {
    steps: Vec<(Origin, Step)>,
    assignments: Vec<Assignment>,
    inheritances: Vec<Inheritance>,
    frames: Vec<Frame>,
    resolutions: Vec<Resolution>,
    arguments: Vec<(Variable, Value)>,
    /// The strings and names in the source that spell what could pass for a generated `anonymous_N`.
    pub lookalikes: Vec<Symbol>,
}

#[derive(Clone, Copy)]
pub(super) struct OriginsMark([u32; 7]);

fn push<T>(arena: &mut Vec<T>, item: T) -> u32 {
    arena.push(item);
    arena.len() as u32 - 1
}

impl Origins {
    /// The history of a def that has only its name so far.
    pub fn begin(&mut self, name: Value) -> Origin {
        if name.is_pending() { self.extend(Origin::default(), Step::Name(name)) } else { Origin::default() }
    }

    pub fn extend(&mut self, origin: Origin, step: Step) -> Origin {
        Origin(push(&mut self.steps, (origin, step)) + 1)
    }

    pub fn add_assignment(&mut self, assignment: Assignment) -> AssignmentId {
        AssignmentId(push(&mut self.assignments, assignment))
    }

    pub fn add_inheritance(&mut self, inheritance: Inheritance) -> InheritanceId {
        InheritanceId(push(&mut self.inheritances, inheritance))
    }

    pub fn add_frame(&mut self, frame: Frame) -> FrameId {
        FrameId(push(&mut self.frames, frame))
    }

    pub fn add_resolution(&mut self, resolution: Resolution) -> ResolutionId {
        ResolutionId(push(&mut self.resolutions, resolution))
    }

    #[inline]
    pub fn add_arguments(&mut self, arguments: impl IntoIterator<Item = (Variable, Value)>) -> Range<u32> {
        let start = self.arguments.len() as u32;
        self.arguments.extend(arguments);
        start..self.arguments.len() as u32
    }

    /// Stores a value for each template argument: the one in `given`, which is as the parts of a
    /// [call](super::Kind::Call), or else its default. `name` is the binding of `NAME`.
    #[inline]
    pub fn add_all_arguments(
        &mut self,
        parameters: &[Parameter],
        given: &[Value],
        name: Option<(Variable, Value)>,
    ) -> Range<u32> {
        let mut range = self.add_arguments(parameters.iter().map(|it| (it.variable, it.default)));
        let stored = self.arguments_mut(&range);
        for &[key, value] in given.as_chunks().0 {
            let by_name = || parameters.iter().position(|it| Some(it.variable.name()) == key.as_text());
            if let Some(position) = key.as_small_number().map(|position| position as usize).or_else(by_name) {
                stored[position].1 = value;
            }
        }
        range.end = self.add_arguments(name).end;
        range
    }

    pub fn copy_arguments(&mut self, range: &Range<u32>) -> Range<u32> {
        let start = self.arguments.len() as u32;
        self.arguments.extend_from_within(range.start as usize..range.end as usize);
        start..self.arguments.len() as u32
    }

    pub fn arguments_mut(&mut self, range: &Range<u32>) -> &mut [(Variable, Value)] {
        &mut self.arguments[range.start as usize..range.end as usize]
    }

    pub fn assignment(&self, id: AssignmentId) -> &Assignment {
        &self.assignments[id.0 as usize]
    }

    pub fn inheritance(&self, id: InheritanceId) -> &Inheritance {
        &self.inheritances[id.0 as usize]
    }

    pub fn resolution(&self, id: ResolutionId) -> Resolution {
        self.resolutions[id.0 as usize]
    }

    pub fn frame(&self, id: FrameId) -> &Frame {
        &self.frames[id.0 as usize]
    }

    /// The name of each multiclass that was expanded, once for each time.
    pub fn multiclasses(&self) -> impl Iterator<Item = Symbol> {
        self.frames.iter().filter_map(|frame| match frame.kind {
            FrameKind::Defm(name) | FrameKind::Parent(name) => Some(name),
            FrameKind::Turn => None,
        })
    }

    pub fn arguments(&self, range: &Range<u32>) -> &[(Variable, Value)] {
        &self.arguments[range.start as usize..range.end as usize]
    }

    /// The last step of a history, and the history before it.
    pub fn last_step(&self, origin: Origin) -> Option<(Origin, Step)> {
        Some(self.steps[origin.0.checked_sub(1)? as usize])
    }

    /// The value of its [`Step::Name`].
    pub fn name(&self, origin: Origin) -> Option<Value> {
        if let Step::Name(name) = self.steps(origin).last()? { Some(name) } else { None }
    }

    /// The steps of a history, the last one first.
    pub fn steps(&self, mut origin: Origin) -> impl Iterator<Item = Step> {
        std::iter::from_fn(move || {
            let (earlier, step) = self.last_step(origin)?;
            origin = earlier;
            Some(step)
        })
    }

    /// A frame and those around it, innermost first.
    pub fn frames(&self, innermost: Option<FrameId>) -> impl Iterator<Item = &Frame> {
        std::iter::successors(innermost.map(|id| self.frame(id)), |frame| {
            frame.outer.map(|id| self.frame(id))
        })
    }

    /// Every frame that expanded a record, from the one nearest its `def` outwards.
    pub fn expansions(&self, origin: Origin) -> Vec<&Frame> {
        let mut innermost: Vec<_> = self
            .steps(origin)
            .filter_map(|step| if let Step::Expand { frame, .. } = step { Some(frame) } else { None })
            .collect();
        innermost.reverse();
        innermost.into_iter().flat_map(|frame| self.frames(Some(frame))).collect()
    }

    /// The places of the `defm`s that LLVM lists for a def, outermost first.
    pub fn listed_defms(&self, origin: Origin) -> impl Iterator<Item = Span> {
        self.steps(origin).filter_map(|step| match step {
            Step::Expand { frame, is_listed: true } => Some(self.frame(frame).span),
            _ => None,
        })
    }

    pub(super) fn make_room(&mut self) {
        make_room(&mut self.steps);
        make_room(&mut self.assignments);
        make_room(&mut self.inheritances);
        make_room(&mut self.frames);
        make_room(&mut self.arguments);
    }

    pub(super) fn mark(&self) -> OriginsMark {
        let Self { steps, assignments, inheritances, frames, resolutions, arguments, lookalikes } = self;
        OriginsMark(
            [
                steps.len(),
                assignments.len(),
                inheritances.len(),
                frames.len(),
                resolutions.len(),
                arguments.len(),
                lookalikes.len(),
            ]
            .map(|n| n as u32),
        )
    }

    pub(super) fn truncate(&mut self, mark: OriginsMark) {
        let [steps, assignments, inheritances, frames, resolutions, arguments, lookalikes] =
            mark.0.map(|length| length as usize);
        self.steps.truncate(steps);
        self.assignments.truncate(assignments);
        self.inheritances.truncate(inheritances);
        self.frames.truncate(frames);
        self.resolutions.truncate(resolutions);
        self.arguments.truncate(arguments);
        self.lookalikes.truncate(lookalikes);
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.steps[..])
            + size_of_val(&self.assignments[..])
            + size_of_val(&self.inheritances[..])
            + size_of_val(&self.frames[..])
            + size_of_val(&self.resolutions[..])
            + size_of_val(&self.arguments[..])
    }
}

impl Records {
    /// The last assignment to a field, and the parents through which it came, outermost first.
    pub fn last_assignment(&self, origin: Origin, field: Symbol) -> Option<(&Assignment, Vec<&Inheritance>)> {
        let (mut steps, mut path) = (self.origins.steps(origin), Vec::new());
        loop {
            match steps.next()? {
                Step::Assign(id) if self.origins.assignment(id).field == field => {
                    return Some((self.origins.assignment(id), path));
                }
                Step::Inherit(id)
                    if self.layouts.slot(self.origins.inheritance(id).layout, field).is_some() =>
                {
                    path.push(self.origins.inheritance(id));
                    steps = self.origins.steps(self.origins.inheritance(id).origin);
                }
                _ => {}
            }
        }
    }

    /// The first declaration of a field, and its class if it was inherited. With `stop_at_let`, the
    /// last `let` is given instead where LLVM would name that as the field's place.
    pub fn declaration(
        &self,
        mut origin: Origin,
        field: Symbol,
        stop_at_let: bool,
    ) -> Option<(Span, Option<ClassId>)> {
        let mut class = None;
        loop {
            let mut earliest = None;
            for step in self.origins.steps(origin) {
                match step {
                    Step::Assign(id) if self.origins.assignment(id).field == field => {
                        earliest = Some(step);
                        if stop_at_let && self.origins.assignment(id).kind != AssignmentKind::Declaration {
                            break;
                        }
                    }
                    Step::Inherit(id)
                        if self.layouts.slot(self.origins.inheritance(id).layout, field).is_some() =>
                    {
                        earliest = Some(step);
                    }
                    _ => {}
                }
            }
            match earliest? {
                Step::Inherit(id) => {
                    let parent = self.origins.inheritance(id);
                    (origin, class) = (parent.origin, Some(parent.class));
                }
                Step::Assign(id) => return Some((self.origins.assignment(id).span, class)),
                Step::Expand { .. } | Step::Name(_) | Step::Resolve(_) => return None,
            }
        }
    }
}
