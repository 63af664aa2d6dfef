//! Reads statements, and the bodies of records.

use super::Reader;
use crate::assist::Kind;
use crate::assist::index::{Item, NONE, Role, Shape, Slot};
use crate::limits;
use crate::syntax::Word;
use crate::syntax::scan::{Extent, Lexeme};

fn kind_of(word: Word) -> Option<Kind> {
    Some(match word {
        Word::Class => Kind::Class,
        Word::Multiclass => Kind::Multiclass,
        Word::Def => Kind::Def,
        Word::Defm => Kind::Defm,
        Word::Defset => Kind::Defset,
        Word::Deftype => Kind::Deftype,
        Word::Defvar => Kind::Defvar,
        Word::Foreach => Kind::Foreach,
        Word::If => Kind::If,
        Word::Let => Kind::Let,
        _ => return None,
    })
}

impl Reader<'_> {
    /// Up to a `}` or the end. A class ends a multiclass too, which then lacks its `}`.
    pub(super) fn statements(&mut self) {
        loop {
            match self.peek() {
                Lexeme::End | Lexeme::Mark(b'}') => return,
                Lexeme::Keyword(Word::Class | Word::Multiclass) if self.is_in_multiclass => return,
                _ => self.statement(),
            }
        }
    }

    fn statement(&mut self) {
        let kind = match self.peek() {
            Lexeme::Keyword(Word::Assert | Word::Dump) => return self.assertion(),
            Lexeme::Keyword(word) if self.depth < limits::NESTING => kind_of(word),
            Lexeme::Name(_) => {
                self.mention(Role::StatementStart);
                return;
            }
            _ => None,
        };
        let Some(kind) = kind else { return self.take() };
        let (item, scope) = (self.open(kind), self.locals.len());
        self.depth += 1;
        self.mention(Role::Keyword);
        match kind {
            Kind::Class | Kind::Multiclass => self.template(kind),
            Kind::Def | Kind::Defm => self.record(kind),
            Kind::Foreach => self.foreach(),
            Kind::If => self.conditional(),
            Kind::Let => self.outer_let(),
            Kind::Defset => {
                self.current().shape = self.type_name(Role::Type);
                self.declare(true);
                self.eat(b'=');
                self.block();
            }
            Kind::Deftype => {
                self.declare(true);
                self.eat(b'=');
                self.current().shape = self.type_name(Role::Type);
                self.eat(b';');
            }
            _ => self.defvar(),
        }
        self.depth -= 1;
        self.close();
        // A `defset` is no scope, and the other statements that are none hold no variables.
        if !matches!(kind, Kind::Defset | Kind::Let) {
            self.unbind(scope);
        }
        if kind == Kind::Defvar && !self.index.items[item as usize].is_global {
            self.bind(item);
        }
    }

    fn assertion(&mut self) {
        self.mention(Role::Keyword);
        self.value();
        if self.eat(b',') {
            self.value();
        }
        self.eat(b';');
    }

    fn defvar(&mut self) {
        // Only a `let` that has braces is a scope.
        let is_scope = |owner: &Item| match owner.kind {
            Kind::Let => self.index.slice(owner.head_end.saturating_sub(1), owner.head_end) == b"{",
            kind => kind != Kind::Defset,
        };
        let is_local = self.index.outwards(self.item).skip(1).any(|(_, owner)| is_scope(owner));
        self.declare(!is_local);
        self.eat(b'=');
        self.current().shape = self.value();
        self.eat(b';');
    }

    /// One statement, or any number in braces.
    fn block(&mut self) {
        let is_braced = self.eat(b'{');
        self.current().head_end = self.current().head_end.min(self.end);
        if is_braced {
            self.statements();
            self.eat(b'}');
        } else if !matches!(self.peek(), Lexeme::End | Lexeme::Mark(b'}')) {
            self.statement();
        }
    }

    /// Takes `in` or `then`, even while it is being typed.
    fn keyword(&mut self, word: Word) {
        if self.peek() == Lexeme::Keyword(word) || self.cursor == Some(self.at) {
            self.take();
        }
    }

    fn foreach(&mut self) {
        let variable = self.open(Kind::Variable);
        self.declare(false);
        self.eat(b'=');
        self.current().shape = self.value().in_lists(-1);
        // The rest of a range.
        while matches!(self.peek(), Lexeme::Other | Lexeme::Literal | Lexeme::Mark(b'-')) {
            let is_end = self.peek() == Lexeme::Literal;
            self.take();
            if !is_end {
                self.value();
            }
        }
        self.close();
        self.keyword(Word::In);
        self.bind(variable);
        self.block();
    }

    fn conditional(&mut self) {
        let scope = self.locals.len();
        loop {
            self.value();
            self.keyword(Word::Then);
            self.block();
            self.unbind(scope);
            if self.peek() != Lexeme::Keyword(Word::Else) {
                return;
            }
            self.take();
            if self.peek() != Lexeme::Keyword(Word::If) {
                return self.block();
            }
            self.mention(Role::Keyword);
        }
    }

    fn outer_let(&mut self) {
        self.binding();
        while self.eat(b',') {
            self.binding();
        }
        if self.eat(b';') {
            return;
        }
        self.keyword(Word::In);
        let scope = self.is_at(b'{').then_some(self.locals.len());
        self.block();
        self.unbind(scope.unwrap_or(self.locals.len()));
    }

    /// What follows `let`.
    fn binding(&mut self) {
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
    fn template(&mut self, kind: Kind) {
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
    fn record(&mut self, kind: Kind) {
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
