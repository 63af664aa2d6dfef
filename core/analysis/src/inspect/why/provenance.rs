//! How a record came to be: its statements, its parents, and the pasting of its name.

use super::carry::carry;
use super::inputs::Binder;
use super::{Binding, LONGEST_ASIDE, Provenance, Stage, ranges, written};
use crate::inspect::record::{Record, RecordId};
use crate::inspect::show::Shown;
use tdlab_base::source::Span;
use tdlab_eval::replay::Replay;
use tdlab_records::history::{Onward, Substitution, Substitutions};
use tdlab_records::{Frame, FrameKind, Kind, Records, Value};

/// No list in a provenance is longer.
const MOST: usize = 150;

pub(super) fn trace(replay: &mut Replay, id: RecordId) -> Provenance {
    let (records, mut substitutions, mut first) =
        (replay.records(), Substitutions::default(), Onward::default());
    let Record { origin, span, .. } = Record::new(records, id);
    for step in records.origins.steps(origin) {
        first = substitutions.before(records, step, None, first);
    }
    let (name, ancestry) = (records.origins.name(origin), ancestry(records, id));

    let (mut statements, mut loops, mut parents) =
        (vec![own_statement(replay, id, span)], Vec::new(), Vec::new());
    for &Substitution { ref cause, at: onward, .. } in substitutions.from(first).take(MOST) {
        let frames: Vec<_> = cause.frames(replay.records()).cloned().collect();
        for (index, binder) in Binder::all(replay.records(), cause).into_iter().enumerate() {
            let variables =
                binder.bindings(replay.records()).into_iter().map(|it| it.0).enumerate().take(MOST);
            let bindings = variables.map(|variable| {
                let (binding, given) = binder.describe(replay, &substitutions, onward, variable);
                // The stage's own text shows the rest.
                let source = if given.is_none() && binder.owner.is_some() { "default" } else { "" };
                Binding { source: source.into(), ..binding }
            });
            let bindings = bindings.filter(|binding| binding.name != "NAME").collect();
            let owner = binder.owner.unwrap_or_default();
            let (list, (title, span)) = match frames.get(index) {
                Some(frame) if frame.kind == FrameKind::Turn => (&mut loops, heading(replay, frame, owner)),
                Some(frame) => (&mut statements, heading(replay, frame, owner)),
                None => (&mut parents, (format!("its parent, {owner}"), binder.span)),
            };
            list.push(Stage { title, span, text: written::excerpt(replay.sources(), span), bindings });
        }
    }
    statements.reverse();
    loops.into_iter().rev().for_each(|stage| place_loop(&mut statements, stage));
    let name = name.map(|name| pieces(replay, &substitutions, first, name, span)).filter(|it| it.len() > 1);
    Provenance { name: name.unwrap_or_default(), statements, parents, ancestry }
}

/// A loop turns only once its list is known, which may be many `defm`s further out than it is written.
/// It is put just outside what it encloses: the first of the statements that follows it in its file.
fn place_loop(statements: &mut Vec<Stage>, stage: Stage) {
    let distance = |other: &Stage| {
        other.span.start.checked_sub(stage.span.start).filter(|_| other.span.source == stage.span.source)
    };
    let enclosed =
        statements.iter().enumerate().filter_map(|(index, other)| Some((distance(other)?, index))).min();
    statements.insert(enclosed.map_or(0, |(_, index)| index), stage);
}

fn heading(replay: &Replay, frame: &Frame, owner: String) -> (String, Span) {
    let head = || written::head(replay.sources(), frame.span);
    match frame.kind {
        FrameKind::Defm(_) => (format!("a `defm` of {owner}"), frame.keyword.to(frame.span)),
        FrameKind::Parent(_) => (format!("its parent, {owner}"), frame.span),
        FrameKind::Turn if frame.is_else => ("the `else` branch of an `if`".into(), head()),
        FrameKind::Turn if frame.arguments.is_empty() => ("an `if` whose condition holds".into(), head()),
        FrameKind::Turn => ("a turn of a `foreach`".into(), head()),
    }
}

fn own_statement(replay: &Replay, id: RecordId, span: Span) -> Stage {
    let (sources, head) = (replay.sources(), written::head(replay.sources(), span));
    let (title, keyword, shown) = match id {
        RecordId::Class(_) => ("the class", "class ", head),
        RecordId::Def(def) if replay.records().def_at(def).is_class_call() => {
            ("a class used as a value, first here", "", written::call(sources, span))
        }
        RecordId::Def(_) if sources.slice(span) == b"def" => ("the def", "", head),
        RecordId::Def(_) => ("the def", "def ", head),
    };
    let text = written::excerpt(sources, shown);
    Stage { title: title.into(), span, text: format!("{keyword}{text}"), bindings: Vec::new() }
}

/// The pieces of a name, with each `NAME` replaced by the pieces of its `defm`'s name.
fn pieces(
    replay: &mut Replay,
    substitutions: &Substitutions,
    first: Onward,
    name: Value,
    span: Span,
) -> Vec<Binding> {
    let (mut pending, mut found) = (vec![(name, first, span, "def")], Vec::new());
    while let Some((value, onward, span, statement)) = pending.pop().filter(|_| found.len() < MOST) {
        let records = replay.records();
        let parts = records.name_pieces(value);
        let &[piece] = &parts[..] else {
            pending.extend(parts.into_iter().rev().map(|piece| (piece, onward, span, statement)));
            continue;
        };
        let spelling = ranges::spelling(records, piece).unwrap_or_default();
        let defm = substitutions.from(onward).filter(|_| spelling == "NAME").find_map(
            |&Substitution { ref cause, next, .. }| {
                cause.frames(records).find_map(|frame| {
                    let &(variable, name) = records.origins.arguments(&frame.arguments).last()?;
                    (records.as_variable(piece) == Some(variable))
                        .then(|| (name, next, frame.keyword.to(frame.span), "defm"))
                })
            },
        );
        if let Some(defm) = defm {
            pending.push(defm);
            continue;
        }
        let source = match piece {
            _ if records.node_of_kind(piece, Kind::AnonymousName).is_some() => {
                format!("made up for this `{statement}`, which has no name")
            }
            _ if piece.is_pending() => format!("computed in the name of this `{statement}`"),
            _ => format!("written in this `{statement}`"),
        };
        let value = carry(replay, substitutions, piece, onward).unwrap_or_else(|(value, _)| value);
        let records = replay.records();
        let text = match (value.as_text(), records.as_number(value)) {
            (Some(text), _) => records.names.text(text).chars().take(LONGEST_ASIDE).collect(),
            (_, Some(number)) => number.to_string(),
            _ => records.abridged(value, LONGEST_ASIDE),
        };
        if !text.is_empty() {
            found.push(Binding { name: spelling, value: Shown::plain(text), source, span });
        }
    }
    found
}

fn ancestry(records: &Records, id: RecordId) -> Vec<(String, Vec<usize>)> {
    let (mut nodes, mut next) = (vec![(id, Vec::new())], 0);
    while let Some(&(id, _)) = nodes.get(next) {
        for &parent in records.classes_in(Record::new(records, id).parents) {
            let position =
                nodes.iter().position(|node| node.0 == RecordId::Class(parent)).unwrap_or(nodes.len());
            if position < MOST {
                nodes.extend((position == nodes.len()).then(|| (RecordId::Class(parent), Vec::new())));
                nodes[next].1.push(position);
            }
        }
        next += 1;
    }
    nodes.into_iter().map(|(id, parents)| (id.name(records), parents)).collect()
}
