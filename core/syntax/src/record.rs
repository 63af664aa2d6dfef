//! Parses the parts of a class or def: template arguments, parents and the body.

use super::ast::{Assert, Declaration, Defvar, Dump, Ident, Item, Let, LetMode, Ranges, Reference};
use super::parser::{Parsed, Parser};
use super::token::{Token, Word};
use tdlab_base::diagnostic::{Diagnostic, needs_trunk};
use tdlab_base::source::Span;

impl Parser<'_> {
    pub(super) fn parameters(&mut self) -> Parsed<Vec<Declaration>> {
        if !self.eat(b'<') {
            return Ok(Vec::new());
        }
        self.separated(b'>', |parser| parser.declaration("the type of a template argument"))
    }

    pub(super) fn parents(&mut self) -> Parsed<Vec<Reference>> {
        let mut parents = Vec::new();
        while self.eat(if parents.is_empty() { b':' } else { b',' }) {
            let name = self.ident("the name of a parent")?;
            parents.push(self.reference(name)?);
        }
        Ok(parents)
    }

    fn declaration(&mut self, wanted: &str) -> Parsed<Declaration> {
        let is_marked = self.eat_keyword(Word::Field);
        let ty = self.type_expr(wanted)?;
        if self.at(b'=') {
            let help = "a declaration has a type and a name, as in `int Size = 4`; to change a field, write `let Size = 4`";
            return Err(self.expected_with("a name", |error| error.with_help(help)));
        }
        let name = self.ident("a name")?;
        let value = if self.eat(b'=') { Some(self.value()?) } else { None };
        Ok(Declaration { is_marked, ty, name, value })
    }

    /// `;`, or items in braces.
    pub(super) fn body(&mut self) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        if !self.at(b'{') {
            if !matches!(self.peek(), Token::Mark(b';' | b'}') | Token::End) && self.is_mid_line() {
                return Err(self.expected("`:` and parents, a body in `{ }`, or `;`"));
            }
            return self.semicolon().map(|()| items);
        }
        let opening = self.take();
        let (braces, nesting) = (self.braces, self.nesting);
        while !self.eat(b'}') {
            let first = self.peek();
            if first == Token::End || matches!(first, Token::Keyword(word) if word.is_never_in_body()) {
                self.unclosed(opening, "a field, `let`, or the `}` that ends the body");
                self.braces = braces - 1;
                items.push(Item::Damaged { may_declare: false });
                break;
            }
            items.push(self.item().unwrap_or_else(|_| {
                self.nesting = nesting;
                self.skip_item(braces);
                Item::Damaged {
                    may_declare: !matches!(first, Token::Keyword(Word::Let | Word::Assert | Word::Dump)),
                }
            }));
        }
        Ok(items)
    }

    pub(super) fn unclosed(&mut self, opening: Span, wanted: &str) {
        self.expected_with(wanted, |error| error.with_note(opening, "this `{` is still open"));
    }

    fn item(&mut self) -> Parsed<Item> {
        let item = match self.peek() {
            Token::Keyword(Word::Assert) => Item::Assert(self.assert()?),
            Token::Keyword(Word::Defvar) => {
                self.take();
                Item::Defvar(self.defvar()?)
            }
            Token::Keyword(Word::Dump) => Item::Dump(self.dump()?),
            Token::Keyword(Word::Let) => {
                self.take();
                Item::Let(self.binding(false)?)
            }
            _ => Item::Declaration(self.declaration("a field, `let`, or the `}` that ends the body")?),
        };
        self.semicolon()?;
        Ok(item)
    }

    pub(super) fn assert(&mut self) -> Parsed<Assert> {
        self.take();
        let condition = self.value()?;
        self.expect(b',', "`,` and the assertion's message")?;
        Ok(Assert { condition, message: self.value()? })
    }

    pub(super) fn defvar(&mut self) -> Parsed<Defvar> {
        let name = self.ident("the name of the variable")?;
        self.expect(b'=', "`=`")?;
        Ok(Defvar { name, value: self.value()? })
    }

    pub(super) fn dump(&mut self) -> Parsed<Dump> {
        Ok(Dump { keyword: self.take(), message: self.value()? })
    }

    /// `Name = value`, as it follows a `let` in a body or, if `is_outer`, around statements.
    pub(super) fn binding(&mut self, is_outer: bool) -> Parsed<Let> {
        if matches!(self.peek(), Token::Keyword(_)) {
            let help =
                "`let` changes a field that exists, and takes no type; to declare one, leave out `let`";
            return Err(self.expected_with("the name of a field", |error| error.with_help(help)));
        }
        let (mut mode, mut name) = (LetMode::Replace, self.ident("the name of a field")?);
        let modes = [(Word::Append, LetMode::Append), (Word::Prepend, LetMode::Prepend)];
        if let Some((word, written)) = modes.into_iter().find(|(word, _)| word.symbol() == name.symbol)
            && let Token::Name(symbol) = self.peek()
        {
            if !self.is_trunk() {
                self.report(needs_trunk(name.span, &format!("let {}", word.text())));
            }
            (mode, name) = (written, Ident { symbol, span: self.take() });
        }
        let bits = match self.peek() {
            Token::Mark(b'{') => Some(self.bit_ranges(name, b'}', is_outer)?),
            Token::Mark(b'<') => Some(self.bit_ranges(name, b'>', is_outer)?),
            _ => None,
        };
        self.expect(b'=', "`=`")?;
        Ok(Let { mode, name, bits, value: self.value()? })
    }

    /// A range of bits is in braces, except that LLVM 22 wants angle brackets in an outer `let`.
    fn bit_ranges(&mut self, field: Ident, close: u8, is_outer: bool) -> Parsed<Ranges> {
        let ranges = self.ranges(close)?;
        let wants_angles = is_outer && !self.is_trunk();
        if wants_angles != (close == b'>') {
            let span = ranges.span;
            let inside = Span { start: span.start + 1, end: span.end - 1, ..span };
            let inside = String::from_utf8_lossy(self.stream.sources.slice(inside));
            let mended = if wants_angles { format!("<{inside}>") } else { format!("{{{inside}}}") };
            let written = format!("`{}{mended}`", self.stream.names.text(field.symbol));
            let error = if wants_angles {
                let message = format!(
                    "around statements, LLVM 22 writes this range as {written}; braces need `--language trunk`"
                );
                Diagnostic::error("needs-trunk", span, message)
            } else {
                Diagnostic::error("syntax", span, format!("this range of bits goes in braces: {written}"))
            };
            self.report(error.with_fix(format!("Change to {written}"), span, mended));
        }
        Ok(ranges)
    }
}
