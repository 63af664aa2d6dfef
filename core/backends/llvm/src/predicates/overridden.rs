//! The general form of a lost predicate: a `let` that is overridden in every def that it reaches.

use tdlab_backend::diagnostic::{Diagnostic, Severity};
use tdlab_backend::intern::Map;
use tdlab_backend::order::sort_by_key;
use tdlab_backend::records::{
    Assignment, AssignmentId, AssignmentKind, ClassId, DefId, Kind, Origin, Records, Step,
};
use tdlab_backend::source::Span;
use tdlab_backend::{Backend, Cursor, Input, Setting, SettingKind, Sliced, Steers, Work};

/// The later steps of a body that are searched for an override. Past them, a `let` is taken to stand.
const REACH: usize = 200;

const HINTS: Setting = Setting {
    name: "hints",
    label: "Mark assignments that are always overridden",
    help: "Also report each `let` that is always overridden",
    kind: SettingKind::Switch { default: false },
    steers: Steers::Checks,
};

/// The first def in which a `let` was overridden, and by what.
#[derive(Clone, Copy)]
struct Defeat {
    def: DefId,
    assignment: AssignmentId,
    by: Step,
}

/// The `let`s that stand in each class and have not yet stood in a def.
type Hopefuls = Map<ClassId, (Origin, Vec<AssignmentId>)>;

/// The hints on `let`s that never stand.
#[derive(Default)]
pub struct Overridden {
    cursor: Cursor,
    tally: Tally,
}

/// Assignments are known by the place of their field's name.
#[derive(Default)]
struct Tally {
    /// The first def in which each `let` stood.
    wins: Map<Span, DefId>,
    defeats: Map<Span, Defeat>,
}

/// There are no hints after an error, which may have cost the defs in which a `let` stands.
fn is_wanted(input: Input<'_>) -> bool {
    input.settings.is_on(&HINTS) && !input.has_errors()
}

impl Backend for Overridden {
    const NAME: &str = "overridden";
    const SETTINGS: &[Setting] = &[HINTS];

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        if !is_wanted(work.input) {
            return Ok(());
        }
        let (Self { cursor, tally }, records) = (self, work.input.records);
        let changes = cursor.rewind(records);
        if !changes.removed.is_empty() {
            tally.wins.retain(|_, def| changes.keeps(*def));
            tally.defeats.retain(|_, defeat| changes.keeps(defeat.def));
        }
        let mut hopefuls = Hopefuls::default();
        cursor.advance(work, None, &mut |def| {
            for id in tally.standing(records, records.def_data(def.id()).origin, def.id(), &mut hopefuls) {
                tally.wins.insert(records.origins.assignment(id).span, def.id());
            }
        })
    }

    /// The hints in the user's own files, in the order of the text.
    fn findings(&self, input: Input<'_>, out: &mut Vec<Diagnostic>) {
        if !is_wanted(input) {
            return;
        }
        let Tally { wins, defeats } = &self.tally;
        let never_won = defeats.iter().filter(|(span, _)| !wins.contains_key(*span) && input.is_own(**span));
        let mut hints: Vec<_> = never_won.map(|(_, defeat)| hint(input.records, defeat)).collect();
        sort_by_key(&mut hints, |hint| hint.span);
        out.extend(hints);
    }
}

impl Tally {
    /// The `let`s that stand at the end of a history and have not won yet. It notes the others' defeats.
    fn standing(
        &mut self,
        records: &Records,
        origin: Origin,
        def: DefId,
        known: &mut Hopefuls,
    ) -> Vec<AssignmentId> {
        let origins = &records.origins;
        let mut standing = Vec::new();
        for (position, step) in origins.steps(origin).enumerate() {
            let is_open = |wins: &Map<Span, DefId>, id| !wins.contains_key(&origins.assignment(id).span);
            let start = standing.len();
            match step {
                Step::Assign(id) if origins.assignment(id).kind != AssignmentKind::Declaration => {
                    standing.extend(Some(id).filter(|&id| is_open(&self.wins, id)));
                }
                Step::Inherit(id) => {
                    let parent = origins.inheritance(id);
                    if known.get(&parent.class).is_none_or(|(origin, _)| *origin != parent.origin) {
                        let lets = self.standing(records, parent.origin, def, known);
                        known.insert(parent.class, (parent.origin, lets));
                    }
                    if let Some((_, lets)) = known.get_mut(&parent.class) {
                        lets.retain(|&id| is_open(&self.wins, id));
                        standing.extend_from_slice(lets);
                    }
                }
                _ => {}
            }
            self.drop_overridden(records, (origin, position), def, &mut standing, start);
        }
        standing
    }

    /// Takes from `lets[start..]` those that one of the last `count` steps of a history overrides.
    #[inline(never)]
    fn drop_overridden(
        &mut self,
        records: &Records,
        (origin, count): (Origin, usize),
        def: DefId,
        lets: &mut Vec<AssignmentId>,
        start: usize,
    ) {
        for at in (start..lets.len()).rev() {
            let assignment = records.origins.assignment(lets[at]);
            let mut later = records.origins.steps(origin).take(count.min(REACH));
            if let Some(by) = later.find(|&step| overrides(records, step, assignment)) {
                let defeat = Defeat { def, assignment: lets.swap_remove(at), by };
                self.defeats.entry(assignment.span).or_insert(defeat);
            }
        }
    }
}

fn overrides(records: &Records, step: Step, earlier: &Assignment) -> bool {
    match step {
        Step::Inherit(id) => {
            records.layouts.slot(records.origins.inheritance(id).layout, earlier.field).is_some()
        }
        Step::Assign(id) => {
            let later = records.origins.assignment(id);
            let positions = |it: &Assignment| records.parts_of_kind(it.bits?, Kind::List);
            later.field == earlier.field
                && matches!(later.kind, AssignmentKind::Declaration | AssignmentKind::Let)
                && (later.bits.is_none() || later.bits == earlier.bits || {
                    // Ranges as wide as a whole encoding are compared only for equality.
                    let both = positions(later).zip(positions(earlier)).filter(|(all, _)| all.len() <= 256);
                    both.is_some_and(|(all, some)| some.iter().all(|position| all.contains(position)))
                })
        }
        _ => false,
    }
}

fn hint(records: &Records, &Defeat { def, assignment, by }: &Defeat) -> Diagnostic {
    let (origins, name) = (&records.origins, records.def_at(def).name());
    let assignment = origins.assignment(assignment);
    let field = records.names.text(assignment.field);
    let message = format!("this assignment to `{field}` is always overridden");
    let span = assignment.span.to(assignment.value_span);
    let hint = Diagnostic::new(Severity::Hint, "always-overridden", span, message);
    match by {
        Step::Assign(id) => {
            hint.with_note(origins.assignment(id).span, format!("in `{name}`, it is set again here"))
        }
        Step::Inherit(id) => {
            let parent = origins.inheritance(id);
            let class = records.class_at(parent.class).name();
            hint.with_note(
                parent.span,
                format!("in `{name}`, the later parent `{class}` brings its own `{field}`"),
            )
        }
        _ => hint,
    }
}
