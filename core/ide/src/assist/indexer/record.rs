//! Indexes the parts of classes, multiclasses and defs: arguments, parents, fields and their types.

use tdlab_syntax::Word;
use tdlab_syntax::tree::typed::{Binding, Declaration, Statement};
use tdlab_syntax::tree::{Node, NodeKind, TokenKind};

use super::{Indexer, room};
use crate::assist::Kind;
use crate::assist::index::{NONE, Role, Shape, Slot};

impl Indexer<'_> {
    /// A class or a multiclass.
    pub(super) fn template(&mut self, statement: Statement<'_>) {
        self.declare(statement.name(), true);
        let label = self.current().label;
        let own_name = self.open(Kind::Variable, label, label);
        self.current().name = Word::Name.symbol();
        self.close();
        self.bind(own_name);
        for parameter in statement.parameters() {
            let argument = self.declaration(parameter, Kind::Argument, Role::Type);
            self.bind(argument);
        }
        if statement.kind() == NodeKind::Class {
            self.parents(statement, Role::Class, Role::Class);
            return self.body(statement);
        }
        self.parents(statement, Role::Multiclass, Role::Multiclass);
        let was_in_multiclass = std::mem::replace(&mut self.is_in_multiclass, true);
        statement.bodies().for_each(|body| self.statement(body));
        self.is_in_multiclass = was_in_multiclass;
    }

    /// A def or a `defm`.
    pub(super) fn record(&mut self, statement: Statement<'_>) {
        match statement.value() {
            Some(name) if self.is_plain_name(name) => {
                self.declare(Some(name.first_token()), !self.is_in_multiclass);
            }
            Some(name) => {
                self.value(name, Role::RecordName);
                self.current().label = name.extent();
            }
            None => {}
        }
        if statement.kind() == NodeKind::Def {
            self.parents(statement, Role::Class, Role::Class);
            self.body(statement);
        } else {
            self.parents(statement, Role::Multiclass, Role::Either);
        }
    }

    /// Whether a record's name is just what is written, and not computed.
    fn is_plain_name(&mut self, name: Node<'_>) -> bool {
        match name.kind() {
            NodeKind::Name if self.scope == NONE || name.text().is_empty() => true,
            NodeKind::Name => self.visible.get(self.names.intern(name.text())).is_none(),
            NodeKind::String => name.tokens().len() == 1,
            _ => false,
        }
    }

    fn parents(&mut self, statement: Statement<'_>, first: Role, later: Role) {
        for (position, parent) in statement.parents().enumerate() {
            let mention = self.reference(parent, if position == 0 { first } else { later });
            self.current().parents.push((mention, parent.extent().end));
        }
    }

    fn body(&mut self, statement: Statement<'_>) {
        let Some(body) = statement.child(NodeKind::Body) else { return };
        for item in body.children() {
            if item.kind() == NodeKind::Let {
                self.mention(item.first_token(), Role::Keyword);
                item.children().filter_map(Binding::of).for_each(|binding| self.binding(binding));
            } else if let Some(field) = Declaration::of(item) {
                self.declaration(field, Kind::Field, Role::BodyStart);
            } else {
                self.statement(item);
            }
        }
    }

    /// What follows `let`.
    pub(super) fn binding(&mut self, binding: Binding<'_>) {
        let field = self.mention(binding.name(), Role::Let);
        if let Some(ranges) = binding.ranges() {
            self.parts(ranges);
        }
        self.assigned(Some(field), binding.value());
    }

    /// The value after an `=`, and the mention of what gets it.
    fn assigned(&mut self, receiver: Option<u32>, value: Option<Node<'_>>) {
        let Some(value) = value else { return };
        self.value(value, Role::Value);
        if let Some((callee, equals)) = receiver.zip(value.first_token().previous()) {
            let room = room(value.tree(), equals, value.last_token());
            self.slots.push(Slot { callee, position: 0, name: None, room, value: value.extent() });
        }
    }

    /// A field or a template argument. Gives its item.
    fn declaration(&mut self, declaration: Declaration<'_>, kind: Kind, role: Role) -> u32 {
        let first = declaration.first_token();
        let last = declaration.tokens().rfind(|token| !token.is(b';')).unwrap_or(first);
        let item = self.open(kind, first.extent(), first.extent().to(last.extent()));
        if first.kind() == TokenKind::Keyword(Word::Field) {
            self.mention(first, Role::Keyword);
        }
        self.current().shape = self.type_of(*declaration, role);
        let named = self.declare(declaration.name(), false);
        self.assigned(named, declaration.value());
        self.close();
        item
    }

    /// The type that is written in a node, if one is.
    pub(super) fn type_of(&mut self, holder: Node<'_>, role: Role) -> Shape {
        let Some(ty) = holder.child(NodeKind::Type) else { return Shape::UNKNOWN };
        match ty.first_token().kind() {
            TokenKind::Name => Shape::of(self.mention(ty.first_token(), role)),
            TokenKind::Keyword(Word::List) => self.type_of(ty, Role::Type).in_lists(1),
            _ => Shape::UNKNOWN,
        }
    }
}
