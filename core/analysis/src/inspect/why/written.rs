//! What only the syntax tree tells. Evaluation keeps values, in which `Def.Field` is long since folded.

use tdlab_backend::point;
use tdlab_base::source::{Sources, Span};
use tdlab_records::{Records, Variable};
use tdlab_syntax::Word;
use tdlab_syntax::tree::typed::Statement;
use tdlab_syntax::tree::{Node, NodeKind, TokenKind, Tree};

/// The characters of source text that are quoted.
const LONGEST_EXCERPT: usize = 240;

/// The nodes that cover a span, outermost first.
fn nodes_around(sources: &Sources, span: Span) -> impl Iterator<Item = Node<'_>> {
    Tree::of(sources, span.source).into_iter().flat_map(move |tree| tree.nodes_around(span.into()))
}

/// The text of a span on one line, without comments, and cut if it is long.
pub(super) fn excerpt(sources: &Sources, span: Span) -> String {
    point::excerpt(sources, span, LONGEST_EXCERPT)
}

/// The type before the name of a field that is being declared, and a space.
pub(super) fn type_before(sources: &Sources, name: Span) -> String {
    let declaration = nodes_around(sources, name).find(|node| node.kind() == NodeKind::Declaration);
    let before = declaration.map(|node| Span { start: node.extent().start, end: name.start, ..name });
    before.map(|before| excerpt(sources, before) + " ").unwrap_or_default()
}

/// Whether the `let` with this expression is of the form `let ... in`.
pub(super) fn is_before_in(sources: &Sources, expression: Span) -> bool {
    let is_let = |node: &Node<'_>| matches!(node.kind(), NodeKind::Let | NodeKind::LetIn);
    nodes_around(sources, expression).filter(is_let).last().is_some_and(|node| node.kind() == NodeKind::LetIn)
}

/// From a span to the end of its statement's head, without any `then` or `in`.
pub(super) fn head(sources: &Sources, from: Span) -> Span {
    let Some(statement) = nodes_around(sources, from).filter_map(Statement::of).last() else { return from };
    let mut tokens = statement.tree().tokens_in(statement.head());
    let last = tokens.rfind(|token| !matches!(token.kind(), TokenKind::Keyword(Word::Then | Word::In)));
    last.map_or(from, |last| from.to(last.extent().in_source(from.source)))
}

/// The whole of the `Class<...>` that has this name.
pub(super) fn call(sources: &Sources, name: Span) -> Span {
    let call = Tree::of(sources, name.source).and_then(|tree| tree.reference_at(name.into()));
    call.map_or(name, |call| call.extent().in_source(name.source))
}

/// The expression that a reference, `Class<...>`, gives for a template argument; none if it gives none.
pub(super) fn argument(sources: &Sources, reference: Span, position: usize, name: &str) -> Option<Span> {
    let written = Tree::of(sources, reference.source)?.reference_at(reference.into())?;
    Some(written.argument(position, name.as_bytes())?.extent().in_source(reference.source))
}

/// The names in each `a.b.c` of an expression.
pub(super) fn dotted_names(sources: &Sources, expression: Span) -> Vec<Vec<&[u8]>> {
    let value = Tree::of(sources, expression.source).and_then(|tree| tree.value_at(expression.into()));
    let suffixed = value.into_iter().flat_map(Node::descendants).filter(|it| it.kind() == NodeKind::Suffixed);
    let chains = suffixed.map(|node| {
        let names =
            node.children().take_while(|part| matches!(part.kind(), NodeKind::Name | NodeKind::Field));
        names.map(|part| part.last_token().text()).collect::<Vec<_>>()
    });
    chains.filter(|chain| chain.len() > 1).collect()
}

/// A variable's name without its class or multiclass.
pub(super) fn short_name(records: &Records, variable: Variable) -> String {
    records.names.text(variable.name()).rsplit(':').next().unwrap_or_default().into()
}
