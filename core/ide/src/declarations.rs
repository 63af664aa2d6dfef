//! The names that a file declares in so many words, read from its tree without evaluating it.

use tdlab_base::diagnostic::Namespace;
use tdlab_syntax::tree::typed::Statement;
use tdlab_syntax::tree::{Node, NodeKind, Token, Tree};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Declared {
    /// `class C;`, which may only announce a class that is defined elsewhere.
    Bare,
    Fully,
}

/// Visits the global names that a file declares in so many words.
pub(crate) fn each_declaration<'a>(tree: &'a Tree, visit: &mut dyn FnMut(Namespace, Token<'a>, Declared)) {
    tree.statements().for_each(|statement| declare(statement, true, visit));
}

fn declare<'a>(node: Node<'a>, is_outermost: bool, visit: &mut dyn FnMut(Namespace, Token<'a>, Declared)) {
    let Some(statement) = Statement::of(node) else {
        return node.children().for_each(|inner| declare(inner, false, visit));
    };
    let (namespace, name) = match node.kind() {
        NodeKind::Class | NodeKind::Deftype => (Namespace::Class, statement.name()),
        NodeKind::Multiclass => (Namespace::Multiclass, statement.name()),
        NodeKind::Defset => (Namespace::Value, statement.name()),
        NodeKind::Defvar => (Namespace::Value, statement.name().filter(|_| is_outermost)),
        NodeKind::Def => {
            let name = statement.value().filter(|name| name.kind() == NodeKind::Name);
            (Namespace::Value, name.map(Node::first_token))
        }
        _ => (Namespace::Value, None),
    };
    if let Some(name) = name {
        let is_bare = node.kind() == NodeKind::Class && node.children().len() == 0;
        visit(namespace, name, if is_bare { Declared::Bare } else { Declared::Fully });
    }
    if matches!(node.kind(), NodeKind::LetIn | NodeKind::Defset | NodeKind::If) {
        statement.bodies().for_each(|body| declare(body, false, visit));
    }
}
