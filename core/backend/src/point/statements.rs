//! The statements that made a record.

use tdlab_base::source::{Sources, Span};
use tdlab_records::{Def, FrameKind};
use tdlab_syntax::tree::{Extent, Tree};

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
