//! Parses the parts of a class or def: template arguments, parents and the body.

use tdlab_base::diagnostic::{Diagnostic, needs_llvm_23, with_llvm_23};
use tdlab_base::options::Language;
use tdlab_base::source::Span;

use super::{Builder, Built, Parsed, Parser, Tokens};
use crate::ast::{Assert, Declaration, Defvar, Dump, Expr, Ident, Item, Let, LetMode, Ranges, Reference};
use crate::kind::NodeKind;
use crate::token::{Token, Word};

const BODY_ITEM: &str = "a field, `let`, or the `}` that ends the body";

impl<'a, T: Tokens, B: Builder> Parser<'a, T, B> {
    pub(super) fn parameters(&mut self) -> Parsed<B, &'a [Declaration<'a>]> {
        let (start, mut parameters) = (self.builder.mark(), self.new_list());
        if !self.eat(b'<') {
            return Ok(parameters.done());
        }
        loop {
            let parameter = |parser: &mut Self| parser.declaration("the type of a template argument");
            parameters.push(self.node(NodeKind::Declaration, parameter)?);
            if self.eat(b'>') {
                break;
            }
            if !self.eat(b',') {
                self.expected("`,` or `>`")?;
                if !self.peek().starts_type() {
                    break;
                }
            }
        }
        self.builder.node(NodeKind::Parameters, start);
        Ok(parameters.done())
    }

    pub(super) fn parents(&mut self) -> Parsed<B, &'a [Reference<'a>]> {
        let (mut parents, mut separator) = (self.new_list(), b':');
        while self.eat(separator) {
            parents.push(self.node(NodeKind::Parent, |parser| {
                let name = parser.ident("the name of a parent")?;
                parser.reference(name)
            })?);
            separator = b',';
        }
        Ok(parents.done())
    }

    fn declaration(&mut self, wanted: &str) -> Parsed<B, Declaration<'a>> {
        let is_marked = self.eat_keyword(Word::Field);
        let ty = self.type_expr(wanted)?;
        let name = if self.at(b'=') {
            let help = "a declaration has a type and a name, as in `int Size = 4`; to change a field, write `let Size = 4`";
            self.missing_with_help("a name", help)?
        } else {
            self.ident("a name")?
        };
        let value = if self.eat(b'=') { self.value()?.map(Some) } else { Built::new(|| None) };
        Ok(ty.zip(name).zip(value).map(|((ty, name), value)| Declaration { is_marked, ty, name, value }))
    }

    /// `;`, or items in braces, for the record that begins with `keyword`.
    pub(super) fn body(&mut self, keyword: Span) -> Parsed<B, &'a [Item<'a>]> {
        if self.at(b'{') {
            return Ok(self.node(NodeKind::Body, |parser| {
                let opening = parser.take();
                parser.items(opening)
            }));
        }
        if !B::FORGIVES && !self.at(b';') && self.is_at_item_of(keyword) {
            let opening = self.missing_brace();
            return Ok(self.items(opening));
        }
        if !matches!(self.peek(), Token::Mark(b';' | b'}') | Token::End) && self.is_mid_line() {
            return self.missing("`:` and parents, a body in `{ }`, or `;`");
        }
        self.semicolon()?;
        Ok(Built::new(|| &[][..]))
    }

    fn items(&mut self, opening: Span) -> Built<B, &'a [Item<'a>]> {
        let mut items = self.new_list();
        let (braces, nesting) = (self.braces, self.nesting);
        while !self.eat(b'}') {
            let (first, start) = (self.peek(), self.builder.mark());
            if first == Token::End || matches!(first, Token::Keyword(word) if word.is_never_in_body()) {
                self.unclosed(opening, BODY_ITEM);
                self.braces = braces - 1;
                items.push(Built::new(|| Item::Damaged { may_declare: false }));
                break;
            }
            items.push(self.item().unwrap_or_else(|_| {
                self.nesting = nesting;
                self.skip_item(braces);
                let may_declare = !matches!(first, Token::Keyword(Word::Let | Word::Assert | Word::Dump));
                Built::new(|| Item::Damaged { may_declare })
            }));
            self.skip_if_stuck(start);
        }
        items.done()
    }

    fn item(&mut self) -> Parsed<B, Item<'a>> {
        let start = self.builder.mark();
        let (kind, item) = match self.peek() {
            Token::Keyword(Word::Let) => {
                self.take();
                (NodeKind::Let, self.binding(false)?.map(Item::Let))
            }
            Token::Keyword(Word::Defvar) => {
                self.take();
                (NodeKind::Defvar, self.defvar()?.map(Item::Defvar))
            }
            Token::Keyword(Word::Assert) => (NodeKind::Assert, self.assert()?.map(Item::Assert)),
            Token::Keyword(Word::Dump) => (NodeKind::Dump, self.dump()?.map(Item::Dump)),
            first if first.starts_type() || first == Token::Keyword(Word::Field) => {
                (NodeKind::Declaration, self.declaration(BODY_ITEM)?.map(Item::Declaration))
            }
            _ => return self.missing(BODY_ITEM),
        };
        self.semicolon()?;
        self.builder.node(kind, start);
        Ok(item)
    }

    pub(super) fn assert(&mut self) -> Parsed<B, Assert<'a>> {
        self.take();
        let condition = self.value()?;
        let message = self.value_after(b',', "`,` and the assertion's message")?;
        Ok(condition.zip(message).map(|(condition, message)| Assert { condition, message }))
    }

    pub(super) fn defvar(&mut self) -> Parsed<B, Defvar<'a>> {
        let name = self.ident("the name of the variable")?;
        let value = self.value_after(b'=', "`=`")?;
        Ok(name.zip(value).map(|(name, value)| Defvar { name, value }))
    }

    pub(super) fn dump(&mut self) -> Parsed<B, Dump<'a>> {
        let keyword = self.take();
        Ok(self.value()?.map(|message| Dump { keyword, message }))
    }

    /// A mark and a value. Without the mark, what follows is more likely the next statement than the value.
    #[inline]
    pub(super) fn value_after(&mut self, mark: u8, wanted: &str) -> Parsed<B, Expr<'a>> {
        if self.eat(mark) { self.value() } else { self.missing(wanted) }
    }

    /// `Name = value`, as it follows a `let` in a body or, if `is_outer`, around statements.
    pub(super) fn binding(&mut self, is_outer: bool) -> Parsed<B, Let<'a>> {
        let start = self.builder.mark();
        let (mode, name) = match self.peek() {
            Token::Name(symbol) => {
                let first = Ident { symbol, span: self.take() };
                self.mode_and_field(first)
            }
            Token::Keyword(_) => {
                let help =
                    "`let` changes a field that exists, and takes no type; to declare one, leave out `let`";
                return self.missing_with_help("the name of a field", help);
            }
            _ => return self.missing("the name of a field"),
        };
        let bits = match self.peek() {
            Token::Mark(b'{') => self.bit_ranges(name.span, b'}', is_outer)?.map(Some),
            Token::Mark(b'<') => self.bit_ranges(name.span, b'>', is_outer)?.map(Some),
            _ => Built::new(|| None),
        };
        let value = self.value_after(b'=', "`=`")?;
        self.builder.node(NodeKind::Binding, start);
        Ok(bits.zip(value).map(|(bits, value)| Let { mode, name, bits, value }))
    }

    /// The word after `let` is the field, unless it is `append` or `prepend` and another follows.
    #[inline]
    fn mode_and_field(&mut self, first: Ident) -> (LetMode, Ident) {
        let (word, mode) = match first.symbol {
            symbol if symbol == Word::Append.symbol() => (Word::Append, LetMode::Append),
            symbol if symbol == Word::Prepend.symbol() => (Word::Prepend, LetMode::Prepend),
            _ => return (LetMode::Replace, first),
        };
        let Token::Name(symbol) = self.peek() else { return (LetMode::Replace, first) };
        if self.tokens.language() == Some(Language::Llvm22) {
            self.report(needs_llvm_23(first.span, &format!("let {}", word.text())));
        }
        (mode, Ident { symbol, span: self.take() })
    }

    /// A range of bits is in braces, except that LLVM 22 wants angle brackets in an outer `let`.
    fn bit_ranges(&mut self, field: Span, close: u8, is_outer: bool) -> Parsed<B, Ranges<'a>> {
        if self.tokens.is_at_body() {
            return self.missing("`=`");
        }
        let opening = self.here();
        let ranges = self.ranges(close)?;
        let has_angles = close == b'>';
        let wants_angles =
            is_outer && self.tokens.language().map_or(has_angles, |language| language == Language::Llvm22);
        if wants_angles != has_angles {
            self.wrong_brackets(field, self.since(opening), wants_angles);
        }
        Ok(ranges)
    }

    #[cold]
    #[inline(never)]
    fn wrong_brackets(&mut self, field: Span, span: Span, wants_angles: bool) {
        let inside = Span { start: span.start + 1, end: span.end - 1, ..span };
        let inside = String::from_utf8_lossy(self.tokens.slice(inside));
        let mended = if wants_angles { format!("<{inside}>") } else { format!("{{{inside}}}") };
        let written = format!("`{}{mended}`", String::from_utf8_lossy(self.tokens.slice(field)));
        let error = if wants_angles {
            let message =
                format!("around statements, LLVM 22 writes this range as {written}; braces came with 23");
            with_llvm_23(Diagnostic::error("needs-trunk", span, message))
        } else {
            Diagnostic::error("syntax", span, format!("this range of bits goes in braces: {written}"))
        };
        self.report(error.with_fix(format!("Change to {written}"), span, mended));
    }
}
