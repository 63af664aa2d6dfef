//! Takes the steps of a path, through a value and through its text together.

use std::cell::Cell;
use std::ops::Range;

use tdlab_base::source::{Sources, Span};
use tdlab_records::{Def, Records, ValueRef};
use tdlab_syntax::tree::NodeKind;
use tdlab_syntax::tree::typed::{Dag, DagEntry, Operation, Text};

use super::target::Target;
use super::written::{Context, Meaning, Written};
use super::{Place, Step};

/// The most expressions that are looked at for one place.
const MOST_WORK: u32 = 20_000;
/// The most that are being looked at at once, which spares a worker's stack.
const DEEPEST: u32 = 64;

pub(super) struct Walker<'a> {
    pub records: &'a Records,
    pub sources: &'a Sources,
    work: Cell<u32>,
    depth: Cell<u32>,
    /// Whether the path has gone into an expression that gives every element of a list.
    is_repeated: Cell<bool>,
}

/// How far a path has been walked.
struct Position<'a> {
    /// The expressions that give the target, end to end. There is at least one.
    parts: Vec<Written<'a>>,
    target: Target<'a>,
    /// The entry of a dag, if the last step led to one.
    entry: Option<DagEntry<'a>>,
}

/// The next position, or the place at which the walk ends.
type Outcome<'a> = Result<Position<'a>, Place>;

fn nearest(span: Span) -> Place {
    Place { span, is_exact: false, through: Vec::new() }
}

fn exactly(span: Span) -> Place {
    Place { span, is_exact: true, through: Vec::new() }
}

impl<'a> Position<'a> {
    fn at(written: Written<'a>, value: ValueRef<'a>) -> Self {
        Self { parts: vec![written], target: Target::whole(value), entry: None }
    }

    fn of(meaning: Meaning<'a>, value: ValueRef<'a>) -> Option<Self> {
        let target = Target::whole(value);
        (!meaning.parts.is_empty()).then_some(Self { parts: meaning.parts, target, entry: None })
    }

    fn last(&self) -> &Written<'a> {
        &self.parts[self.parts.len() - 1]
    }
}

impl<'a> Walker<'a> {
    pub fn new(records: &'a Records, sources: &'a Sources) -> Self {
        Self { records, sources, work: Cell::new(0), depth: Cell::new(0), is_repeated: Cell::new(false) }
    }

    /// Looks at one more expression, unless that would pass a limit. Fields may name each other in a ring.
    pub fn deeper<T>(&self, look: impl FnOnce() -> T) -> Option<T> {
        if self.work.get() >= MOST_WORK || self.depth.get() >= DEEPEST {
            return None;
        }
        self.work.set(self.work.get() + 1);
        self.depth.set(self.depth.get() + 1);
        let seen = look();
        self.depth.set(self.depth.get() - 1);
        Some(seen)
    }

    pub fn place(&self, def: Def<'a>, field: &str, value: ValueRef<'a>, path: &[Step<'_>]) -> Option<Place> {
        let start = Position::of(self.field(&Context::of(def), field.as_bytes()), value)?;
        let end = path.iter().try_fold(start, |position, step| self.step(position, step));
        let place = end.map_or_else(|place| place, |position| self.arrive(&position));
        Some(Place { is_exact: place.is_exact && !self.is_repeated.get(), ..place })
    }

    /// The place of all that has been reached.
    fn arrive(&self, position: &Position<'a>) -> Place {
        if position.parts.len() > 1 {
            return nearest(position.last().span());
        }
        let mut through = Vec::new();
        let mut written = self.follow(position.last().clone(), &mut through);
        while let Some(arm) = self.fitting_arm(&written, &position.target) {
            through.push(written.span());
            written = self.follow(arm, &mut through);
        }
        // What is left of a name that is no def, or of an operator, was computed.
        let is_spelt = match written.node.kind() {
            NodeKind::Name => written
                .value
                .and_then(ValueRef::as_def)
                .is_some_and(|def| def.name_bytes() == written.node.text()),
            NodeKind::Operation | NodeKind::Paste | NodeKind::Suffixed => false,
            _ => true,
        };
        let span = written.span();
        Place { span, is_exact: is_spelt && self.fits(written, &position.target), through }
    }

    fn step(&self, position: Position<'a>, step: &Step<'_>) -> Outcome<'a> {
        let (value, piece) = (position.target.value, step.take(position.target.value));
        let outcome = match *step {
            Step::Element(index) => piece.map(|element| self.element(&position, index, element)),
            Step::Operand(index) => piece.map(|operand| self.dag_entry(&position, Some(index), operand)),
            Step::Operator => piece.map(|operator| self.dag_entry(&position, None, operator)),
            Step::Name => {
                let name = position.entry.and_then(DagEntry::name);
                name.map(|name| Err(exactly(name.extent().in_source(position.last().source))))
            }
            Step::Bytes(ref bytes) => {
                let text = position.target.text().and_then(|text| text.get(bytes.clone()));
                text.map(|_| Err(self.bytes(&position, bytes.clone()).unwrap_or_else(|place| place)))
            }
            Step::Field(name) => piece.and_then(|field| {
                let record = Written { value: Some(value), ..self.followed(position.last().clone()) };
                Position::of(self.field_of(&record, name.as_bytes())?, field).map(Ok)
            }),
        };
        outcome.unwrap_or_else(|| Err(Place { is_exact: false, ..self.arrive(&position) }))
    }

    /// Goes into joins and the arms of conditions, to the one expression that gave the byte, element or operand
    /// at `index`; without one, to the first part. Gives that, and the stretch of the value that it gave.
    fn narrow(
        &self,
        position: &Position<'a>,
        index: Option<usize>,
    ) -> Result<(Written<'a>, Target<'a>), Place> {
        let (mut parts, mut target) = (position.parts.clone(), position.target.clone());
        loop {
            let whole = self.followed(parts[parts.len() - 1].clone()).span();
            parts = self.flatten(parts, &target);
            let mut holder = 0;
            if let Some(index) = index.filter(|_| parts.len() > 1) {
                let (found, stretch) =
                    Self::part_holding(&parts, &target, index).ok_or_else(|| nearest(whole))?;
                target.stretch = stretch.ok_or_else(|| nearest(parts[found].span()))?;
                holder = found;
            }
            let part = parts.swap_remove(holder);
            match self.fitting_arm(&part, &target).filter(|_| index.is_some() || parts.is_empty()) {
                Some(arm) => parts = vec![arm],
                None => return Ok((part, target)),
            }
        }
    }

    /// The one arm of an `!if` or a `!cond` that may have given the target.
    fn fitting_arm(&self, written: &Written<'a>, target: &Target<'a>) -> Option<Written<'a>> {
        let operation = Operation::of(written.node)?;
        let stride = match operation.name() {
            b"if" => 1,
            b"cond" => 2,
            _ => return None,
        };
        let arms = operation.operands().skip(1).step_by(stride).map(|arm| written.with(arm));
        self.deeper(|| self.only_fitting(arms, target)).flatten()
    }

    fn element(&self, position: &Position<'a>, index: usize, value: ValueRef<'a>) -> Outcome<'a> {
        let (list, Target { stretch, .. }) = self.narrow(position, Some(index))?;
        self.is_repeated.set(self.is_repeated.get() || list.node.kind() != NodeKind::List);
        let element = match Operation::of(list.node) {
            Some(operation) if operation.name() == b"foreach" => operation.operands().nth(2),
            Some(operation) if operation.name() == b"listsplat" => operation.operands().next(),
            None if list.node.kind() == NodeKind::List && list.node.values().count() == stretch.len() => {
                list.node.values().nth(index - stretch.start)
            }
            _ => None,
        };
        element.map(|element| Position::at(list.with(element), value)).ok_or_else(|| nearest(list.span()))
    }

    /// An operand, or without an `index` the operator.
    fn dag_entry(&self, position: &Position<'a>, index: Option<usize>, value: ValueRef<'a>) -> Outcome<'a> {
        let (written, Target { stretch, .. }) = self.narrow(position, index)?;
        let entry = Dag::of(written.node).and_then(|dag| match index {
            Some(index) => dag.entry_among(1 + index - stretch.start, 1 + stretch.len()),
            None => dag.entries().next(),
        });
        let entry = entry.ok_or_else(|| nearest(written.span()))?;
        // A bare `$name` stands for its `?`.
        Ok(Position {
            entry: Some(entry),
            ..Position::at(written.with(entry.value().unwrap_or(*entry)), value)
        })
    }

    /// Bytes that run on into another part are placed as far as their first part goes.
    fn bytes(&self, position: &Position<'a>, bytes: Range<usize>) -> Result<Place, Place> {
        let (written, target) = self.narrow(position, Some(bytes.start))?;
        let (span, Range { start, end }) = (written.span(), target.stretch.clone());
        let text = Text::of(written.node).filter(|_| self.fits(written.clone(), &target));
        let extent = text.and_then(|text| text.place(bytes.start - start..bytes.end.min(end) - start));
        let found = extent.ok_or_else(|| nearest(span))?.in_source(span.source);
        Ok(Place { is_exact: bytes.end <= end, ..exactly(found) })
    }
}
