//! Indexes statements and their scopes.

use tdlab_syntax::Word;
use tdlab_syntax::tree::typed::{Binding, Statement};
use tdlab_syntax::tree::{Node, NodeKind, Token, TokenKind};

use super::Indexer;
use crate::assist::Kind;
use crate::assist::index::Role;

fn kind_of(statement: Statement<'_>) -> Option<Kind> {
    Some(match statement.kind() {
        NodeKind::Class => Kind::Class,
        NodeKind::Multiclass => Kind::Multiclass,
        NodeKind::Def => Kind::Def,
        NodeKind::Defm => Kind::Defm,
        NodeKind::Defset => Kind::Defset,
        NodeKind::Deftype => Kind::Deftype,
        NodeKind::Defvar => Kind::Defvar,
        NodeKind::Foreach => Kind::Foreach,
        NodeKind::If => Kind::If,
        NodeKind::LetIn => Kind::Let,
        _ => return None,
    })
}

impl Indexer<'_> {
    /// A statement, a block of them, or a token that stands where one should.
    pub(super) fn statement(&mut self, node: Node<'_>) {
        if let Some(statement) = Statement::of(node) {
            self.sound_statement(statement);
        } else if node.kind() == NodeKind::Block {
            node.children().for_each(|inner| self.statement(inner));
        } else if node.first_token().kind() == TokenKind::Name {
            self.mention(node.first_token(), Role::StatementStart);
        }
    }

    fn sound_statement(&mut self, statement: Statement<'_>) {
        let Some(kind) = kind_of(statement) else {
            // An `assert` or a `dump` declares nothing.
            self.mention(statement.keyword(), Role::Keyword);
            return self.parts(*statement);
        };
        let item = self.open(kind, statement.keyword().extent(), statement.extent());
        self.current().head_end = statement.head().end;
        self.mention(statement.keyword(), Role::Keyword);
        match kind {
            Kind::Class | Kind::Multiclass => self.scoped(|indexer| indexer.template(statement)),
            Kind::Def | Kind::Defm => self.scoped(|indexer| indexer.record(statement)),
            Kind::Foreach => self.scoped(|indexer| indexer.foreach(statement)),
            Kind::If => self.conditional(statement),
            Kind::Let => self.outer_let(statement),
            Kind::Defset => {
                self.current().shape = self.type_of(*statement, Role::Type);
                self.declare(statement.name(), true);
                // It is no scope.
                statement.bodies().for_each(|body| self.statement(body));
            }
            Kind::Deftype => {
                self.declare(statement.name(), true);
                self.current().shape = self.type_of(*statement, Role::Type);
            }
            _ => {
                self.declare(statement.name(), !self.is_in_scope);
                if let Some(value) = statement.value() {
                    self.current().shape = self.value(value, Role::Value);
                }
            }
        }
        self.close();
        if kind == Kind::Defvar && self.is_in_scope {
            self.bind(item);
        }
    }

    fn foreach(&mut self, statement: Statement<'_>) {
        let is_list = |child: &Node<'_>| {
            child.kind().is_value() || matches!(child.kind(), NodeKind::Range | NodeKind::Ranges)
        };
        let (name, list) = (statement.name(), statement.children().find(is_list));
        let label = name.unwrap_or(statement.keyword()).extent();
        let variable = self.open(Kind::Variable, label, list.map_or(label, |list| label.to(list.extent())));
        self.declare(name, false);
        if let Some(list) = list {
            self.current().shape = self.value(list, Role::Value).in_lists(-1);
        }
        self.close();
        self.bind(variable);
        statement.bodies().for_each(|body| self.statement(body));
    }

    fn conditional(&mut self, statement: Statement<'_>) {
        if let Some(test) = statement.value() {
            self.value(test, Role::Value);
        }
        for branch in statement.bodies() {
            self.scoped(|indexer| indexer.statement(branch));
        }
    }

    fn outer_let(&mut self, statement: Statement<'_>) {
        for binding in statement.children().filter_map(Binding::of) {
            // Several in a row are one statement, whose first keyword has been noted.
            let is_keyword = |before: &Token<'_>| {
                before.kind() == TokenKind::Keyword(Word::Let)
                    && before.extent() != statement.keyword().extent()
            };
            if let Some(keyword) = binding.first_token().previous().filter(is_keyword) {
                self.mention(keyword, Role::Keyword);
            }
            self.binding(binding);
        }
        for body in statement.bodies() {
            // Only a `let` that has braces is a scope.
            if body.kind() == NodeKind::Block {
                self.scoped(|indexer| indexer.statement(body));
            } else {
                self.statement(body);
            }
        }
    }
}
