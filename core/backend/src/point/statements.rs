//! The statements that made a record.

use serde::Serialize;
use tdlab_base::source::{Sources, Span};
use tdlab_records::{Def, FrameKind};
use tdlab_syntax::tree::{Extent, Tree};
use ts_rs::TS;

/// The name in a record's `def`, and then each `defm` that led to it, from the nearest outwards. A `defm`
/// is given from its keyword to the end of the multiclass's arguments.
pub fn statements(def: Def<'_>) -> Vec<Span> {
    let records = def.records();
    let frames = records.origins.expansions(records.def_data(def.id()).origin).into_iter();
    let defms = frames.filter(|frame| matches!(frame.kind, FrameKind::Defm(_)));
    std::iter::once(def.span()).chain(defms.map(|frame| frame.keyword.to(frame.span))).collect()
}

/// The whole of the innermost statement that holds a span.
pub fn statement_around(sources: &Sources, span: Span) -> Option<Span> {
    let statement = Tree::of(sources, span.source)?.statement_around(span.into())?;
    Some(statement.extent().in_source(span.source))
}

/// Whether a span lies in one of the [`statements`] that made a def, and not in a class or a variable.
pub fn is_in_statements(sources: &Sources, def: Def<'_>, span: Span) -> bool {
    let in_file = statements(def).into_iter().filter(|head| head.source == span.source);
    in_file
        .filter_map(|head| statement_around(sources, head))
        .any(|whole| Extent::from(whole).covers(span.into()))
}

/// What the statement on a line makes, for a view that follows the cursor.
#[derive(Clone, Debug, Serialize, TS)]
pub struct MadeAt {
    /// The line that was asked about, so that a move within one statement gives a new answer.
    pub line: u32,
    /// The defs' names.
    pub records: Vec<String>,
}

/// The names of the defs that [`made_on`] gives.
pub fn made_at(sources: &Sources, defs: &mut dyn Iterator<Item = Def<'_>>, path: &str, line: u32) -> MadeAt {
    MadeAt { line, records: made_on(sources, defs, path, line).iter().map(|def| def.name().into()).collect() }
}

/// Those of `defs` that the innermost of their statements on a line makes. Lines are counted from 0.
pub fn made_on<'a>(
    sources: &Sources,
    defs: &mut dyn Iterator<Item = Def<'a>>,
    path: &str,
    line: u32,
) -> Vec<Def<'a>> {
    let line_of = |span: Span| sources.line_number(span).saturating_sub(1);
    let heads = defs.flat_map(|def| statements(def).into_iter().map(move |head| (def, head)));
    let above: Vec<_> =
        heads.filter(|&(_, head)| sources.path(head.source) == path && line_of(head) <= line).collect();
    let nearest = above.iter().map(|&(_, head)| head).max_by_key(|head| head.start);
    let reaches =
        |&head: &Span| statement_around(sources, head).is_some_and(|it| line_of(it.after()) >= line);
    let start = nearest.filter(reaches).map(|head| head.start);
    let made = above.iter().filter(|(_, head)| Some(head.start) == start);
    made.map(|&(def, _)| def).collect()
}
