//! What holds of the tree of any text. The fuzz target checks the same.

use tdlab_syntax::tree::{Extent, Node, NodeKind, PieceKind, TokenKind, Tree};

/// Panics unless an edit of `old` to `text` gives the tree that a fresh parse does.
pub fn check_edit(old: &Tree, text: &[u8]) -> Tree {
    let (edited, fresh) = (old.edited(text.into()), Tree::parse_every_branch(text.into()));
    let nodes = |tree: &Tree| -> Vec<_> {
        let all = tree.statements().flat_map(Node::descendants);
        all.map(|node| (node.kind(), node.extent(), node.children().len())).collect()
    };
    let shown =
        || format!("from {:?} to {:?}", String::from_utf8_lossy(old.text()), String::from_utf8_lossy(text));
    assert_eq!(edited.errors(), fresh.errors(), "{}", shown());
    assert!(edited.pieces().eq(fresh.pieces()) && nodes(&edited) == nodes(&fresh), "{}", shown());
    edited
}

/// Panics unless the tree accounts for every byte of its text, once and in order.
pub fn check(tree: &Tree) {
    let (mut text, mut tokens) = (Vec::new(), Vec::new());
    for piece in tree.pieces() {
        let bytes = tree.slice(piece.extent);
        text.extend_from_slice(bytes);
        match piece.kind {
            PieceKind::Token(_) => tokens.push(piece.extent),
            PieceKind::Trivia(_) => {}
            // The lexer takes some characters beyond ASCII for space.
            PieceKind::Space => {
                assert!(bytes.iter().all(|byte| b" \t\r\n".contains(byte) || !byte.is_ascii()))
            }
        }
    }
    assert!(text == **tree.text(), "the pieces are not the text");
    let listed = tree.pieces().filter(|piece| matches!(piece.kind, PieceKind::Trivia(_)));
    assert_eq!(listed.count(), tree.trivia().len());

    let in_nodes = tree.statements().flat_map(Node::tokens).map(|token| token.extent());
    assert!(in_nodes.eq(tokens), "the statements do not hold every token");
    for node in tree.statements().flat_map(Node::descendants) {
        let in_children: usize = node.children().map(|child| child.tokens().len()).sum();
        assert_eq!(node.own_tokens().count() + in_children, node.tokens().len());
        let is_invalid = node.first_token().kind() == TokenKind::Invalid;
        assert!(!tree.errors().is_empty() || node.kind() != NodeKind::Error && !is_invalid, "{node:?}");
    }
    let whole = Extent { start: 0, end: text.len() as u32 };
    assert!(tree.errors().iter().all(|it| whole.covers(it.extent) && it.extent.start <= it.extent.end));
}
