//! Traces a changed field to the assignment, argument or parent that differs between the versions.
//!
//! If the same assignment decides the field in both, something that it reads has changed, and that is
//! followed in turn: so `Predicates` is put down to the `let` that changed `SubtargetPredicate`.

use super::history::{Entry, History};
use super::narrow::Site;
use super::side::Side;
use super::{Comparison, Version};
use tdlab_base::intern::Set;
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::{AssignmentKind, ClassId, DefId, Inheritance, Kind, Step, Variable};

/// Fields followed from one change, and variables looked up for one field.
const HOPS: usize = 32;
const LOOKUPS: usize = 300;

/// What kind of thing a cause is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CauseKind {
    /// An assignment that did not reach these defs before.
    NewAssignment,
    /// An assignment whose text has changed.
    EditedAssignment,
    /// An assignment of the old version that no longer reaches these defs.
    RemovedAssignment,
    /// An assignment that was overridden before.
    Order,
    /// The arguments of a class, a multiclass or a loop, or an argument's default.
    Argument,
    /// A parent class that only one version has.
    Parent,
    /// The same parent classes in another order.
    ParentOrder,
    /// An assignment that reads the same, but comes to another value.
    Value,
    /// Named defs that are new.
    Added,
    /// Named defs that are gone.
    Removed,
    /// Anonymous defs that are new.
    AnonymousAdded,
    /// Anonymous defs that are gone.
    AnonymousRemoved,
    /// Classes whose template arguments, superclasses or fields differ.
    ClassChanged,
    /// Classes that are new.
    ClassAdded,
    /// Classes that are gone.
    ClassRemoved,
}

/// Why some defs differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cause {
    /// What it is.
    pub kind: CauseKind,
    /// Its text; none for classes, and for defs that were added or removed.
    pub place: Option<(Version, Span)>,
}

impl Cause {
    fn at(kind: CauseKind, version: Version, span: Span) -> Self {
        Self { kind, place: Some((version, span)) }
    }

    /// A few words for its kind, such as `new assignment`.
    pub fn label(&self) -> &'static str {
        match self.kind {
            CauseKind::NewAssignment => "new assignment",
            CauseKind::EditedAssignment => "edited assignment",
            CauseKind::RemovedAssignment => "removed assignment",
            CauseKind::Order => "reordered assignment",
            CauseKind::Argument => "changed argument",
            CauseKind::Parent if matches!(self.place, Some((Version::Old, _))) => "removed parent",
            CauseKind::Parent => "new parent",
            CauseKind::ParentOrder => "reordered parents",
            CauseKind::Value => "changed value",
            CauseKind::Added => "added records",
            CauseKind::Removed => "removed records",
            CauseKind::AnonymousAdded => "added anonymous records",
            CauseKind::AnonymousRemoved => "removed anonymous records",
            CauseKind::ClassChanged => "changed classes",
            CauseKind::ClassAdded => "added classes",
            CauseKind::ClassRemoved => "removed classes",
        }
    }

    /// Whether its changes are to classes, and not to defs.
    pub fn is_of_classes(&self) -> bool {
        self.kind >= CauseKind::ClassChanged
    }
}

/// The best cause so far, and a field whose own cause would be better.
type Lead = (Cause, Option<Site>);

impl Comparison<'_> {
    pub(super) fn cause_of_classes(&self, [old, new]: [DefId; 2]) -> Cause {
        let of = |version, span| Cause::at(CauseKind::Parent, version, span);
        let gained = first_foreign_parent(&self.new, new, &self.old, old).map(|span| of(Version::New, span));
        let lost = || first_foreign_parent(&self.old, old, &self.new, new).map(|span| of(Version::Old, span));
        gained.or_else(lost).unwrap_or(Cause::at(
            CauseKind::ParentOrder,
            Version::New,
            self.new.records.def_at(new).span(),
        ))
    }

    pub(super) fn cause_of_field(&mut self, defs: [DefId; 2], names: [Option<Symbol>; 2]) -> Cause {
        let mut lead = self.trace((defs, names));
        for _ in 0..HOPS {
            let Some(site) = lead.1 else { break };
            lead = self.trace(site);
        }
        lead.0
    }

    fn trace(&mut self, (defs, names): Site) -> Lead {
        let values = self.values(defs, names);
        let bit = values.and_then(|values| self.changed_bits(values)).map(|bits| *bits.start());
        let before = History::of(&mut self.old, defs[0], names[0], bit);
        let after = History::of(&mut self.new, defs[1], names[1], bit);
        let (olds, news) = (&before.entries, &after.entries);
        let type_of = |side: &mut Side<'_>, at: usize| {
            let layout = side.layout(defs[at]);
            let slot = side.records.layouts.slot(layout, names[at]?)?;
            Some(side.hasher.field(layout, slot))
        };
        let is_retyped =
            type_of(&mut self.old, 0).zip(type_of(&mut self.new, 1)).is_some_and(|(old, new)| old != new);
        let owner = |entries: &[Entry]| entries.last().map(|declaration| declaration.owner);
        let is_same_value = values.is_some_and(|values| !self.differs(values));
        if let Some(declaration) =
            news.last().filter(|_| is_same_value || is_retyped && owner(olds) == owner(news))
        {
            return (Cause::at(CauseKind::EditedAssignment, Version::New, declaration.span()), None);
        }
        let last = news.first().map_or(self.new.records.def_at(defs[1]).span(), Entry::span);
        let mut fallback = Cause::at(CauseKind::Value, Version::New, last);
        for at in 0..olds.len().max(news.len()) {
            let (Some(old), Some(new)) = (olds.get(at), news.get(at)) else {
                return (self.difference(defs, [&before, &after], at).unwrap_or(fallback), None);
            };
            if old.identity != new.identity {
                return (self.difference(defs, [&before, &after], at).unwrap_or(fallback), None);
            }
            if self.differs([old.assignment.value, new.assignment.value]) {
                fallback = Cause::at(CauseKind::Value, Version::New, new.span());
                break;
            }
            if let Some(lead) = self.changed_input(defs, [&before, &after], [old, new], fallback) {
                return lead;
            }
            if !matches!(new.assignment.kind, AssignmentKind::Append | AssignmentKind::Prepend) {
                break;
            }
        }
        (fallback, values.and_then(|values| self.inner_field(values)))
    }

    /// The cause, where two histories part at their entry `at`.
    fn difference(&self, defs: [DefId; 2], [before, after]: [&History; 2], at: usize) -> Option<Cause> {
        let (olds, news) = (&before.entries, &after.entries);
        let lacks =
            |all: &[Entry], entry: &Entry| all.iter().skip(at).all(|it| it.identity != entry.identity);
        let gone = olds.get(at).filter(|entry| lacks(news, entry));
        let fresh = news.get(at).filter(|entry| lacks(olds, entry));
        let (kind, version, entry) = match (gone, fresh) {
            (Some(old), Some(new)) if old.owner == new.owner => {
                (CauseKind::EditedAssignment, Version::New, new)
            }
            (_, Some(new)) => (CauseKind::NewAssignment, Version::New, new),
            (Some(old), None) => (CauseKind::RemovedAssignment, Version::Old, old),
            (None, None) => (CauseKind::Order, Version::New, news.get(at)?),
        };
        let (history, other, def) = match version {
            Version::New => (after, &self.old, defs[0]),
            Version::Old => (before, &self.new, defs[1]),
        };
        let parents = history.substitutions.parents(entry.onward);
        Some(match parents.filter(|parent| is_foreign(self.side(version), parent.class, other, def)).last() {
            Some(outermost) => Cause::at(CauseKind::Parent, version, outermost.span),
            None => Cause::at(kind, version, entry.span()),
        })
    }

    /// An argument or a field that an unchanged assignment reads, and that has changed.
    fn changed_input(
        &mut self,
        defs: [DefId; 2],
        [before, after]: [&History; 2],
        [old, new]: [&Entry; 2],
        fallback: Cause,
    ) -> Option<Lead> {
        let records = self.new.records;
        let mut pending = vec![(new.assignment.value, old.onward, new.onward)];
        let (mut fields, mut seen) = (Vec::new(), Set::default());
        while let Some((expression, old_onward, onward)) = pending.pop().filter(|_| seen.len() < LOOKUPS) {
            let mut parts = Vec::new();
            records.each_part(expression, &mut |part| parts.extend(Some(part).filter(|it| it.is_pending())));
            for part in parts {
                if let Some(node) = records.node_of_kind(part, Kind::FieldOf) {
                    let def = after.substitutions.def(records, defs[1], records.parts(node)[0], onward);
                    let pair = def.and_then(|def| Some([self.old.namesake(&self.new, def)?, def]));
                    fields.extend(pair.map(|pair| (pair, node.detail.name())));
                }
                let Some(variable) = records.as_variable(part).filter(|_| seen.insert(part)) else {
                    continue;
                };
                let Some(bound) = after.substitutions.binding(records, variable, onward) else {
                    fields.push((defs, variable.name()));
                    continue;
                };
                let is_plain = variable == Variable::plain(variable.name());
                let make = if is_plain { Variable::plain } else { Variable::qualified };
                let earlier = self.old.translate(&self.new, variable.name()).map(make);
                let was =
                    earlier.and_then(|it| before.substitutions.binding(self.old.records, it, old_onward));
                if let Some(was) = was.filter(|was| !self.differs([was.value, bound.value])) {
                    pending.push((bound.value, was.onward, bound.onward));
                    continue;
                }
                // If the place that passes it reads the same, the change lies behind that.
                let unedited =
                    was.filter(|was| self.old.sources.slice(was.span) == self.new.sources.slice(bound.span));
                let default = unedited.and_then(|_| {
                    let of_class = after.default_of(records, new, variable, bound.value);
                    of_class.or_else(|| self.new.multiclass_default(variable, bound.value))
                });
                let inner = unedited.and_then(|was| self.inner_field([was.value, bound.value]));
                return Some((
                    Cause::at(CauseKind::Argument, Version::New, default.unwrap_or(bound.span)),
                    inner,
                ));
            }
        }
        fields.into_iter().find_map(|(defs, name)| {
            let names = [self.old.translate(&self.new, name), Some(name)];
            let values = self.values(defs, names)?;
            self.differs(values).then_some((fallback, Some((defs, names))))
        })
    }
}

/// Whether a class of `side` is none of those of a def of the other side.
fn is_foreign(side: &Side<'_>, class: ClassId, other: &Side<'_>, def: DefId) -> bool {
    !other.records.def_at(def).is_a(&side.records.class_at(class).name())
}

/// The place nearest to `def` that names a parent which its counterpart lacks.
fn first_foreign_parent(side: &Side<'_>, def: DefId, other: &Side<'_>, counterpart: DefId) -> Option<Span> {
    let origins = &side.records.origins;
    let (mut pending, mut seen, mut next) = (vec![side.records.def_data(def).origin], Set::default(), 0);
    while let Some(&origin) = pending.get(next) {
        for step in origins.steps(origin) {
            let Step::Inherit(id) = step else { continue };
            let &Inheritance { class, origin, span, .. } = origins.inheritance(id);
            if is_foreign(side, class, other, counterpart) {
                return Some(span);
            }
            pending.extend(Some(origin).filter(|_| seen.insert(class)));
        }
        next += 1;
    }
    None
}
