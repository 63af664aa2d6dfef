//! Reads the parts of classes, multiclasses and defs: arguments, parents, fields and their types.

use super::Reader;
use super::statement::kind_of;
use crate::assist::Kind;
use crate::assist::index::{NONE, Role, Shape, Slot};
use tdlab_syntax::Word;
use tdlab_syntax::scan::{Extent, Lexeme};

impl Reader<'_> {
    /// What follows `let`.
    pub(super) fn binding(&mut self) {
        let is_mode =
            [Word::Append, Word::Prepend].iter().any(|word| self.peek() == Lexeme::Name(word.symbol()));
        if is_mode && matches!(self.ahead(1), Lexeme::Name(_)) {
            self.take();
        }
        let callee = self.name(Role::Let);
        if self.eat(b'<') {
            self.entries(b'>');
        } else if self.is_at_bits() {
            self.take();
            self.entries(b'}');
        }
        if self.eat(b'=') {
            self.assigned(callee);
        }
    }

    fn assigned(&mut self, callee: u32) {
        let (after, start) = (self.end, self.here().start);
        self.value();
        let [room, value] = [after, start].map(|start| Extent { start, end: self.end });
        if callee != NONE {
            self.index.slots.push(Slot { callee, position: 0, name: None, room, value });
        }
    }

    /// A field or a template argument.
    fn declaration(&mut self, kind: Kind, role: Role) -> u32 {
        let item = self.open(kind);
        if self.peek() == Lexeme::Keyword(Word::Field) {
            self.mention(Role::Keyword);
        }
        self.current().shape = self.type_name(role);
        let named = self.name(Role::Declaration);
        self.name_item(named, false);
        if self.eat(b'=') {
            self.assigned(named);
        }
        self.close();
        item
    }

    fn is_at_type(&self) -> bool {
        use Word::{Bit, Bits, Code, Dag, Field, Int, List, String};
        matches!(
            self.peek(),
            Lexeme::Name(_) | Lexeme::Keyword(Bit | Bits | Code | Dag | Field | Int | List | String)
        )
    }

    /// A class or a multiclass.
    pub(super) fn template(&mut self, kind: Kind) {
        self.declare(true);
        let (label, own_name) = (self.current().label, self.open(Kind::Variable));
        self.close();
        let item = &mut self.index.items[own_name as usize];
        (item.name, item.label, item.extent) = (Word::Name.symbol(), label, label);
        self.bind(own_name);
        if self.eat(b'<') {
            while self.is_at_type() {
                let argument = self.declaration(Kind::Argument, Role::Type);
                self.bind(argument);
                self.eat(b',');
            }
            self.eat(b'>');
        }
        if kind == Kind::Class {
            self.parents(Role::Class, Role::Class);
            return self.body();
        }
        self.parents(Role::Multiclass, Role::Multiclass);
        if self.is_at(b'{') {
            let outer = std::mem::replace(&mut self.is_in_multiclass, true);
            self.block();
            self.is_in_multiclass = outer;
        } else {
            self.eat(b';');
        }
    }

    /// A def or a `defm`.
    pub(super) fn record(&mut self, kind: Kind) {
        let is_whole = !matches!(self.ahead(1), Lexeme::Mark(b'#' | b'.' | b'[' | b'<') | Lexeme::String(_));
        let is_plain = match self.peek() {
            Lexeme::Name(name) => self.local(name) == NONE || self.cursor == Some(self.at),
            other => matches!(other, Lexeme::String(_)),
        };
        if is_plain && is_whole {
            let mention = self.mention(Role::Declaration);
            self.name_item(mention, !self.is_in_multiclass);
        } else {
            let (at, start) = (self.at, self.here().start);
            self.chain(Role::RecordName, Role::RecordName);
            if self.at > at {
                self.current().label = Extent { start, end: self.end };
            }
        }
        if kind == Kind::Def {
            self.parents(Role::Class, Role::Class);
            self.body();
        } else {
            self.parents(Role::Multiclass, Role::Either);
            self.eat(b';');
        }
    }

    fn parents(&mut self, first: Role, later: Role) {
        let (mut mark, mut role) = (b':', first);
        while self.eat(mark) && matches!(self.peek(), Lexeme::Name(_)) {
            let parent = (self.call(role), self.end);
            self.current().parents.push(parent);
            (mark, role) = (b',', later);
        }
    }

    fn body(&mut self) {
        self.end_head();
        if !self.eat(b'{') {
            self.eat(b';');
            return;
        }
        while !self.eat(b'}') {
            match self.peek() {
                Lexeme::Keyword(Word::Let) => {
                    self.mention(Role::Keyword);
                    self.binding();
                }
                Lexeme::Keyword(Word::Defvar | Word::Assert | Word::Dump) => self.statement(),
                Lexeme::Keyword(word) if kind_of(word).is_some() => return,
                Lexeme::End => return,
                _ if self.is_at_type() => _ = self.declaration(Kind::Field, Role::BodyStart),
                _ => self.take(),
            }
        }
    }

    pub(super) fn type_name(&mut self, mut role: Role) -> Shape {
        let (mut shape, mut open) = (Shape::UNKNOWN, 0);
        while self.is_at_type() {
            let Lexeme::Keyword(word) = self.peek() else {
                shape.mention = self.mention(role);
                break;
            };
            self.take();
            if !matches!(word, Word::List | Word::Bits) || !self.eat(b'<') {
                break;
            }
            open += 1;
            if word == Word::Bits {
                self.value();
                break;
            }
            (shape, role) = (shape.in_lists(1), Role::Type);
        }
        while open > 0 && self.eat(b'>') {
            open -= 1;
        }
        shape
    }
}
