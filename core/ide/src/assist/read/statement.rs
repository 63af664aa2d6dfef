//! Reads statements and their scopes.

use super::{DEPTH, Reader};
use crate::assist::Kind;
use crate::assist::index::{Item, Role};
use tdlab_syntax::Word;
use tdlab_syntax::scan::Lexeme;

pub(super) fn kind_of(word: Word) -> Option<Kind> {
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

    pub(super) fn statement(&mut self) {
        let kind = match self.peek() {
            Lexeme::Keyword(Word::Assert | Word::Dump) => return self.assertion(),
            Lexeme::Keyword(word) if self.depth < DEPTH => kind_of(word),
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
    pub(super) fn block(&mut self) {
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
}
