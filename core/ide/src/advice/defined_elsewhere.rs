//! An unknown name that the project does define: after its use, or in text that a code block has swallowed.

use memchr::memmem;
use tdlab_backend::Input;
use tdlab_base::diagnostic::{Diagnostic, Namespace, Note, Unknown};
use tdlab_base::source::{SourceId, Sources, Span};
use tdlab_syntax::tree::{Extent, Node, TokenKind, Tree};

use crate::declarations::each_declaration;

pub(super) fn reword(input: Input<'_>, error: &mut Diagnostic) {
    let Some(unknown) = error.unknown.clone() else { return };
    let (sources, name) = (input.sources, &unknown.name);
    // A `!cast` looks when its record is finished, so that is the moment which counts.
    let usage = error.trace.iter().map(|note| note.span).chain([error.span]);
    let usage = usage.map(|span| moment(sources, span)).max().unwrap_or_default();
    let later = definitions(input, &unknown).into_iter().find(|&span| moment(sources, span) > usage);
    let (fact, span, note, help) = if let Some(span) = later {
        let help = if span.source == error.span.source {
            "TableGen reads from top to bottom, so move the definition above its first use"
        } else {
            "TableGen reads from top to bottom, so the definition must be included before its first use"
        };
        ("is used before it is defined", span, format!("`{name}` is defined here"), help)
    } else if let Some(span) = swallowing_block(sources, error.span, &unknown) {
        let note = "this code block runs on over its definition".into();
        ("is defined only inside a code block", span, note, "close that block with `}]`")
    } else {
        return;
    };
    error.take_suggestion();
    let said = [
        format!("there is no class `{name}`"),
        format!("there is no multiclass `{name}`"),
        format!("`{name}` is not defined"),
    ];
    if let Some(rest) = said.iter().find_map(|start| error.message.strip_prefix(start)) {
        error.message = format!("`{name}` {fact}{rest}");
    }
    error.notes.insert(0, Note { span, message: note });
    (error.help, error.unknown) = (Some(help.into()), None);
}

/// The offsets of the includes that lead to a span, and then its own. They order spans as they are read.
fn moment(sources: &Sources, span: Span) -> Vec<u32> {
    let outwards = std::iter::successors(Some(span), |span| sources.included_at(span.source));
    let mut offsets: Vec<_> = outwards.map(|span| span.start).collect();
    offsets.reverse();
    offsets
}

/// Where the files that were read define a name, even if that definition has an error.
fn definitions(Input { sources, records, .. }: Input<'_>, unknown: &Unknown) -> Vec<Span> {
    let has_name = |&source: &SourceId| memmem::find(sources.text(source), unknown.name.as_bytes()).is_some();
    let mut spans = Vec::new();
    for source in sources.ids().filter(has_name) {
        let found = Tree::of(sources, source).and_then(|tree| declaration(tree, unknown));
        spans.extend(found.map(|extent| extent.in_source(source)));
    }
    // A `defm` or a paste makes names that are written nowhere.
    let made = records.def(&unknown.name).filter(|_| unknown.namespace == Namespace::Value);
    spans.extend(made.map(|def| def.defm_spans().last().copied().unwrap_or(def.span())));
    spans
}

fn declaration(tree: &Tree, unknown: &Unknown) -> Option<Extent> {
    let mut found = None;
    each_declaration(tree, &mut |namespace, name, _| {
        if namespace == unknown.namespace && name.text() == unknown.name.as_bytes() {
            found = found.or(Some(name.extent()));
        }
    });
    found
}

/// The `[{` of a block before `usage` that lacks its end, so that it has taken that of a later block.
fn swallowing_block(sources: &Sources, usage: Span, unknown: &Unknown) -> Option<Span> {
    let tokens = Tree::of(sources, usage.source)?.statements().flat_map(Node::tokens);
    let mut blocks = tokens.filter(|it| it.kind() == TokenKind::Code && it.extent().end <= usage.start);
    let block = blocks.find(|block| {
        let inside = block.text().get(2..).unwrap_or_default();
        memmem::find(inside, b"[{").is_some() && declaration(&Tree::parse(inside.into()), unknown).is_some()
    })?;
    let start = block.extent().start;
    Some(Span { start, end: start + 2, ..usage })
}
