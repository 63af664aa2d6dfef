//! What one header declares, needs and includes, read from its tree without evaluating it.

use tdlab_base::diagnostic::Namespace;
use tdlab_base::intern::{Map, Set};
use tdlab_syntax::tree::{DirectiveKind, Node, NodeKind, TokenKind, Tree};

use crate::declarations::{Declared, each_declaration};

pub(super) struct Header {
    pub path: String,
    pub includes: Vec<String>,
    /// Whether including it again does nothing.
    pub is_guarded: bool,
    /// Whether it leaves out the classes that LLVM's own headers have given, as a built-in library may.
    pub gives_way: bool,
    /// The names that it declares in so many words. Those that a `defm` or a paste makes are not known.
    pub declared: Map<(Namespace, String), Declared>,
    /// The classes, multiclasses and types that it names.
    pub used: Set<String>,
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl Header {
    pub fn new(path: &str, tree: &Tree) -> Self {
        let arguments = |kind| {
            let directives = tree.directives().filter(move |directive| directive.kind == kind);
            directives.filter_map(|directive| Some(text(&tree.argument_of(directive)?)))
        };
        let mut header = Self {
            path: path.into(),
            includes: arguments(DirectiveKind::Include).collect(),
            is_guarded: is_guarded(tree),
            gives_way: arguments(DirectiveKind::Ifndef).any(|name| name.starts_with("TDLAB_HAS_")),
            declared: Map::default(),
            used: Set::default(),
        };
        each_declaration(tree, &mut |namespace, name, how| {
            let known = header.declared.entry((namespace, text(name.text()))).or_insert(how);
            *known = how.max(*known);
        });
        for statement in tree.statements() {
            let is_use =
                |node: &Node<'_>| matches!(node.kind(), NodeKind::Parent | NodeKind::Call | NodeKind::Type);
            let names = statement.descendants().filter(is_use).map(Node::first_token);
            header.used.extend(names.filter(|it| it.kind() == TokenKind::Name).map(|it| text(it.text())));
        }
        header
    }
}

/// Whether `#ifndef X` and `#define X` come before its first token. Includes may come before them.
fn is_guarded(tree: &Tree) -> bool {
    let mut directives = tree.directives().filter(|directive| directive.kind != DirectiveKind::Include);
    let Some((test, define)) = directives.next().zip(directives.next()) else { return false };
    (test.kind, define.kind) == (DirectiveKind::Ifndef, DirectiveKind::Define)
        && tree.argument_of(test) == tree.argument_of(define)
        && tree.token_before(define.word.start).is_none()
}
