//! Chooses what to underline for a mistake, and names the statements that made its record.

use tdlab_backend::diagnostic::Note;
use tdlab_backend::point::{self, Place, Step};
use tdlab_backend::records::{DagArgument, Def};
use tdlab_backend::source::{Sources, Span};

use crate::mve::mistake::Culprit;

/// Of the places at which one def is used in a record, no more than these are tried.
const MOST_TRIED: usize = 16;

/// The outermost `def` or `defm`, which is in the user's own file if any is.
pub(crate) fn home(def: Def<'_>) -> Span {
    def.defm_spans().pop().unwrap_or(def.span())
}

/// The statements that made a record, but for one that starts on the line of `shown`.
pub(super) fn trace(def: Def<'_>, sources: &Sources, shown: Span) -> Vec<Note> {
    let note = |(level, span): (usize, Span)| {
        let how = if level == 0 { "is defined here" } else { "is made by this `defm`" };
        (!sources.on_one_line(span, shown)).then(|| Note { span, message: format!("`{}` {how}", def.name()) })
    };
    point::statements(def).into_iter().enumerate().filter_map(note).collect()
}

/// Where a record has the first of some culprits that it has: in its own statements, or else in their files.
/// Tells too whether that is just the first culprit's text.
pub(super) fn place(def: Def<'_>, sources: &Sources, culprits: &[Culprit]) -> Option<(Span, bool)> {
    let mut near = Vec::new();
    for (index, culprit) in culprits.iter().enumerate() {
        for place in places(def, sources, culprit) {
            let is_exact = |span| index == 0 && place.is_exact && span == place.span;
            near.extend(place.near(sources, def).map(|span| (span, is_exact(span))));
        }
    }
    near.iter().find(|(span, _)| point::is_in_statements(sources, def, *span)).or(near.first()).copied()
}

/// Where a piece of a record's `codegen` was written. An operand that is only a `$name` is that name.
pub(crate) fn piece(def: Def<'_>, sources: &Sources, path: &[Step<'_>]) -> Option<Place> {
    let value = path.iter().try_fold(def.get("codegen")?, |value, step| step.take(value));
    let name = value.filter(|value| value.is_unset()).map(|_| Step::Name);
    point::field(sources, def, "codegen", &[path, name.as_slice()].concat())
}

fn places(def: Def<'_>, sources: &Sources, culprit: &Culprit) -> Vec<Place> {
    match culprit {
        Culprit::Def(id) => {
            let is_culprit = |piece: &DagArgument<'_>| piece.value.as_def().is_some_and(|it| it.id() == *id);
            let uses = def.fields().flat_map(|field| {
                point::paths(field.value(), &is_culprit).into_iter().map(move |path| (field.name(), path))
            });
            uses.take(MOST_TRIED)
                .filter_map(|(field, path)| point::field(sources, def, &field, &path))
                .collect()
        }
        Culprit::Piece(path) => piece(def, sources, path).into_iter().collect(),
        Culprit::Name { name, sound_uses } => {
            let is_use =
                |piece: &DagArgument<'_>| piece.value.is_unset() && piece.name.as_deref() == Some(name);
            let mut uses = def.get("codegen").map(|code| point::paths(code, &is_use)).unwrap_or_default();
            uses.truncate(sound_uses + 1);
            let path = uses.pop().map(|path| [path, vec![Step::Name]].concat());
            path.and_then(|path| point::field(sources, def, "codegen", &path)).into_iter().collect()
        }
    }
}
