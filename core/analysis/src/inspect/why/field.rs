//! Explains a field, by carrying each value that was assigned to it into the finished record.

use super::carry::{Stuck, substitute};
use super::fate::Fates;
use super::overridden::Unfinished;
use super::{Assigned, Explanation, Fate, LONGEST_ASIDE, LONGEST_VALUE, inputs, ranges, written};
use crate::inspect::record::{ClassLink, Record, RecordId};
use crate::inspect::show::{Shown, Style};
use tdlab_eval::replay::Replay;
use tdlab_records::history::{Entry, Substitutions};
use tdlab_records::{Assignment, AssignmentKind, Field, FrameKind, Kind, Records, Step, Type, Value};

/// No more assignments than this are explained.
const MOST_STEPS: usize = 300;

pub(super) fn show(replay: &Replay, value: Value, limit: usize) -> Shown {
    Style { first_scratch: replay.first_scratch, ..Style::new(replay.records(), limit) }.show(value)
}

/// The positions that an assignment sets, for its value's lowest bit first; none for the whole field.
pub(super) fn positions(records: &Records, assignment: &Assignment) -> Option<Vec<usize>> {
    let positions = records.parts_of_kind(assignment.bits?, Kind::List)?.iter();
    Some(positions.map(|&position| records.as_int(position).unwrap_or_default() as usize).collect())
}

pub(super) fn explain(replay: &mut Replay, id: RecordId, field: Field) -> Explanation {
    let (record, mut substitutions) = (Record::new(replay.records(), id), Substitutions::default());
    let actual = record.get(field.name).unwrap_or(Value::UNSET);
    let (entries, is_cut) = substitutions.assignments(record.records, record.origin, field, MOST_STEPS);
    let first_shown = entries.len().saturating_sub(MOST_STEPS);
    let mut fates = Fates::new(field.ty.width(), first_shown);
    for entry in &entries {
        fates.add(entry.is_whole(), positions(replay.records(), &entry.assignment).as_deref());
    }

    let mut unfinished = if let RecordId::Def(def) = id { Some(Unfinished::of(def)) } else { None };
    let (mut steps, mut as_written, mut current) = (Vec::new(), Vec::new(), Value::UNSET);
    for (index, entry) in entries.iter().enumerate() {
        let Entry { assignment, onward, .. } = *entry;
        let positions = positions(replay.records(), &assignment);
        let ty = positions.as_ref().map_or(entry.ty, |positions| Type::bits(positions.len() as u32));
        let stored = replay.store(assignment.value, ty).unwrap_or(assignment.value);
        let is_overridden = index >= first_shown && fates.of(index).0 == Fate::Overridden;
        let carried =
            substitute(replay, &substitutions, stored, onward, positions.is_none()).and_then(|value| {
                let value = match unfinished.as_mut().filter(|_| is_overridden && value.is_pending()) {
                    Some(unfinished) => unfinished.suppose(replay, field, assignment, value)?,
                    None => replay.finish(value).map_err(|message| (value, message))?,
                };
                replay
                    .store(value, if entry.is_whole() { field.ty } else { ty })
                    .map_err(|message| (value, message))
            });
        let (value, failure) =
            carried.map_or_else(|(value, message): Stuck| (value, Some(message)), |it| (it, None));
        current = if entry.is_whole() {
            value
        } else {
            (replay.store(current, entry.ty))
                .and_then(|current| replay.assign(Assignment { value, ..assignment }, entry.ty, current))
                .and_then(|whole| replay.store(whole, field.ty))
                .unwrap_or(current)
        };

        if index + 1 == entries.len() && replay.may_have_strayed() {
            current = actual;
        }

        as_written.push(stored);
        if index < first_shown {
            continue;
        }
        // What still holds is read from the record, since a replay may differ for a field that reads itself.
        let (fate, verdict) = fates.of(index);
        let bits = replay.records().parts_of_kind(actual, Kind::Bits).filter(|_| fate == Fate::Holds);
        let bits: Option<Vec<_>> =
            positions.and_then(|it| it.iter().map(|&at| bits?.get(at).copied()).collect());
        let (value, failure) = match bits {
            Some(bits) => (Style::new(replay.records(), LONGEST_VALUE).show_bits(&bits), None),
            None if index + 1 == entries.len() && entry.is_whole() => {
                (show(replay, actual, LONGEST_VALUE), None)
            }
            None => (show(replay, value, LONGEST_VALUE), failure),
        };
        let (inputs, reads) = inputs::trace(replay, &substitutions, id, entry);
        let (records, span) = (replay.records(), assignment.span.to(assignment.value_span));
        let classes = substitutions
            .parents(onward)
            .map(|parent| (records.class_at(parent.class).name().into_owned(), parent.span));
        steps.push(Assigned {
            title: title(replay, &substitutions, id, entry, index > 0 || is_cut),
            span,
            text: keywords(replay, &assignment) + &written::excerpt(replay.sources(), span),
            value,
            failure,
            result: show(replay, current, LONGEST_VALUE),
            fate,
            verdict,
            classes: classes.map(|(name, span)| ClassLink { name, span }).collect(),
            inputs,
            reads,
        });
    }

    let (records, mut type_name) = (replay.records(), Vec::new());
    records.write_field_type(&mut type_name, field.ty, actual);
    Explanation {
        name: records.names.text(field.name).into_owned(),
        type_name: String::from_utf8_lossy(&type_name).into_owned(),
        value: show(replay, actual, LONGEST_VALUE),
        steps,
        is_cut: is_cut || first_shown > 0,
        ranges: ranges::of(replay, actual, &entries, &as_written, &fates),
        tree: Style::new(records, LONGEST_ASIDE).tree(actual),
    }
}

/// What stands before the field's name, with a space after it.
fn keywords(replay: &Replay, assignment: &Assignment) -> String {
    match assignment.kind {
        AssignmentKind::Declaration => written::type_before(replay.sources(), assignment.span),
        AssignmentKind::Let => "let ".into(),
        AssignmentKind::Append => "let append ".into(),
        AssignmentKind::Prepend => "let prepend ".into(),
    }
}

/// What an assignment is and where it stands.
fn title(
    replay: &Replay,
    substitutions: &Substitutions,
    id: RecordId,
    entry: &Entry,
    is_later: bool,
) -> String {
    let (records, origins) = (replay.records(), &replay.records().origins);
    let verb = match entry.assignment.kind {
        AssignmentKind::Declaration if is_later => "declared again",
        AssignmentKind::Declaration => "declared",
        AssignmentKind::Let => "set",
        AssignmentKind::Append => "appended to",
        AssignmentKind::Prepend => "prepended to",
    };
    let is_outer = entry.assignment.kind != AssignmentKind::Declaration
        && written::is_before_in(replay.sources(), entry.assignment.value_span);
    let multiclass = |kind| match kind {
        FrameKind::Defm(name) | FrameKind::Parent(name) => Some(records.names.text(name)),
        FrameKind::Turn => None,
    };
    // A `let` that comes after an expansion stands around the `defm` that caused it.
    let defm = origins.steps(entry.before).find_map(|step| match step {
        Step::Expand { frame, .. } => origins.frames(Some(frame)).find_map(|frame| multiclass(frame.kind)),
        _ => None,
    });
    let place = match (entry.class.map_or(id, RecordId::Class), defm) {
        (class @ RecordId::Class(_), _) => format!("class `{}`", class.name(records)),
        (_, defm) => {
            let statement = defm.map_or("the def".into(), |name| format!("the `defm` of `{name}`"));
            let mut frames = substitutions.from(entry.onward).flat_map(|it| it.cause.frames(records));
            let inside = frames.find_map(|frame| multiclass(frame.kind));
            statement + &inside.map(|name| format!(", in multiclass `{name}`")).unwrap_or_default()
        }
    };
    format!("{verb} {} {place}", if is_outer { "by a `let` around" } else { "in" })
}
