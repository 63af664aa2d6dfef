//! Parses statements.

use tdlab_base::diagnostic::{Diagnostic, closest};
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;

use super::{Builder, Built, Parsed, Parser, Statements, Tokens};
use crate::ast::{Class, Def, Defm, Foreach, Heading, If, Lost, Multiclass, Ranges, Statement, TopLevel};
use crate::kind::NodeKind;
use crate::token::{Token, Word};

impl<'a, T: Tokens> Parser<'a, T, Statements> {
    /// The next piece of the top level. A `}` closes a block only if one `is_open`.
    pub fn top_level(&mut self, is_open: bool) -> TopLevel<'a> {
        let mut piece = self.piece(is_open);
        if let TopLevel::Statement(Statement::Damaged(lost)) = &mut piece
            && !is_open
        {
            let mut names = lost.to_vec();
            self.skip_rest_of_body(&mut names);
            *lost = self.arena.alloc_slice_copy(&names);
        }
        piece
    }

    #[inline]
    fn piece(&mut self, is_open: bool) -> TopLevel<'a> {
        match self.peek() {
            Token::End => TopLevel::End(self.here()),
            Token::Mark(b'}') if is_open => {
                self.take();
                TopLevel::Close
            }
            Token::Keyword(Word::Let | Word::Defset) => {
                let parsed = self.recovering(|parser, lost| {
                    let heading = parser.heading(lost)?;
                    if parser.at(b'{') {
                        let brace = parser.take();
                        return Ok(heading.map(|heading| TopLevel::Open { heading, brace }));
                    }
                    Ok(parser.governed(heading)?.map(TopLevel::Statement))
                });
                parsed.map_or_else(|lost| TopLevel::Statement(Statement::Damaged(lost)), |built| built.0)
            }
            _ => TopLevel::Statement(self.statement().0),
        }
    }
}

impl<'a, T: Tokens, B: Builder> Parser<'a, T, B> {
    /// For a builder that keeps them itself: the statements up to the end, or to a token that `is_enough`.
    pub fn statements_until(&mut self, is_enough: &mut dyn FnMut(Span) -> bool) {
        while self.peek() != Token::End && !is_enough(self.here()) {
            self.statement();
        }
    }

    /// Runs `parse` on a statement; if that fails, skips the statement and gives the names it lost.
    /// `parse` notes the name that the statement defines as soon as it is known.
    #[inline]
    fn recovering<Piece>(
        &mut self,
        parse: impl FnOnce(&mut Self, &mut Option<Lost>) -> Parsed<B, Piece>,
    ) -> Result<Built<B, Piece>, &'a [Lost]> {
        let (braces, nesting, record) = (self.braces, self.nesting, self.record);
        let has_block =
            !matches!(self.peek(), Token::Keyword(Word::Class | Word::Def | Word::Defm | Word::Defvar));
        let mut name = None;
        let parsed = if self.is_too_deep() {
            self.refuse_depth()
        } else {
            self.nesting += 1;
            parse(self, &mut name)
        };
        (self.nesting, self.record) = (nesting, record);
        parsed.map_err(|_| {
            let mut lost = Vec::from_iter(name);
            self.skip_statement(braces, has_block, &mut lost);
            &*self.arena.alloc_slice_copy(&lost)
        })
    }

    fn statement(&mut self) -> Built<B, Statement<'a>> {
        let start = self.builder.mark();
        let parsed = self.recovering(Self::sound_statement);
        self.skip_if_stuck(start);
        parsed.unwrap_or_else(|lost| Built::new(|| Statement::Damaged(lost)))
    }

    fn sound_statement(&mut self, lost: &mut Option<Lost>) -> Parsed<B, Statement<'a>> {
        let Token::Keyword(keyword) = self.peek() else { return self.stray(lost) };
        let Some(kind) = NodeKind::of_statement(keyword) else { return self.stray(lost) };
        self.node(kind, |parser| match keyword {
            Word::Def => parser.def(lost),
            Word::Class => parser.class(lost),
            Word::Defm => parser.defm(lost),
            Word::Multiclass => parser.multiclass(lost),
            Word::Foreach => parser.foreach(),
            Word::If => parser.conditional(),
            Word::Let | Word::Defset => {
                let heading = parser.heading(lost)?;
                parser.governed(heading)
            }
            _ => parser.simple_statement(keyword, lost),
        })
    }

    #[inline(never)]
    fn def(&mut self, lost: &mut Option<Lost>) -> Parsed<B, Statement<'a>> {
        let keyword = self.take_keyword(lost, Lost::Containing);
        let (name, parents, body) = (self.record_name()?, self.parents()?, self.body(keyword)?);
        let parts = name.zip(parents).zip(body);
        Ok(parts.map(|((name, parents), body)| Statement::Def(Def { keyword, name, parents, body })))
    }

    #[inline(never)]
    fn class(&mut self, lost: &mut Option<Lost>) -> Parsed<B, Statement<'a>> {
        let keyword = self.take_keyword(lost, Lost::Exactly);
        let head = self.ident("the name of the class")?.zip(self.parameters()?).zip(self.parents()?);
        Ok(head.zip(self.body(keyword)?).map(|(((name, parameters), parents), body)| {
            Statement::Class(Class { name, parameters, parents, body })
        }))
    }

    #[inline(never)]
    fn defm(&mut self, lost: &mut Option<Lost>) -> Parsed<B, Statement<'a>> {
        let keyword = self.take_keyword(lost, Lost::Containing);
        let name = self.record_name()?;
        if !self.at(b':') {
            return self.missing("`:` and a multiclass");
        }
        let parents = self.parents()?;
        if self.at(b'{') {
            let help = "a `defm` has no body; to set a field in all its records, put `let ... in` before it";
            return self.missing_with_help("`;`", help);
        }
        self.semicolon()?;
        Ok(name.zip(parents).map(|(name, parents)| Statement::Defm(Defm { keyword, name, parents })))
    }

    #[inline(never)]
    fn multiclass(&mut self, lost: &mut Option<Lost>) -> Parsed<B, Statement<'a>> {
        self.take_keyword(lost, Lost::Exactly);
        let head = self.ident("the name of the multiclass")?.zip(self.parameters()?);
        let has_parents = self.at(b':');
        let head = head.zip(self.parents()?);
        let body = if self.at(b'{') {
            self.multiclass_body()
        } else if has_parents {
            self.semicolon()?;
            Built::new(|| &[][..])
        } else {
            return self.missing("`:` and parents, or a body in `{ }`");
        };
        Ok(head.zip(body).map(|(((name, parameters), parents), body)| {
            Statement::Multiclass(Multiclass { name, parameters, parents, body })
        }))
    }

    fn multiclass_body(&mut self) -> Built<B, &'a [Statement<'a>]> {
        let was_in_multiclass = std::mem::replace(&mut self.is_in_multiclass, true);
        let (body, is_empty) = self.block();
        self.is_in_multiclass = was_in_multiclass;
        if is_empty {
            self.report(Diagnostic::error(
                "syntax",
                self.behind(),
                "the body of a multiclass cannot be empty",
            ));
        }
        body
    }

    /// A `deftype`, `defvar`, `assert` or `dump`.
    #[inline(never)]
    fn simple_statement(&mut self, keyword: Word, lost: &mut Option<Lost>) -> Parsed<B, Statement<'a>> {
        let statement = match keyword {
            Word::Deftype => {
                self.take_keyword(lost, Lost::Exactly);
                let name = self.ident("the name of the type")?;
                self.expect(b'=', "`=`")?;
                name.zip(self.type_expr("a type")?).map(|(name, ty)| Statement::Deftype { name, ty })
            }
            Word::Defvar => {
                self.take_keyword(lost, Lost::Exactly);
                self.defvar()?.map(Statement::Defvar)
            }
            Word::Assert => self.assert()?.map(Statement::Assert),
            _ => self.dump()?.map(Statement::Dump),
        };
        self.semicolon()?;
        Ok(statement)
    }

    /// Takes a keyword, and notes the name after it in case the statement fails.
    fn take_keyword(&mut self, lost: &mut Option<Lost>, how: fn(Symbol) -> Lost) -> Span {
        let is_record =
            matches!(self.peek(), Token::Keyword(Word::Class | Word::Def | Word::Defm | Word::Multiclass));
        let keyword = self.take();
        if let Token::Name(name) | Token::String(name) = self.peek() {
            *lost = Some(how(name));
            if is_record {
                self.record = Some(self.here());
            }
        }
        keyword
    }

    /// Reports and takes a token with which no statement begins.
    #[cold]
    #[inline(never)]
    fn stray(&mut self, lost: &mut Option<Lost>) -> Parsed<B, Statement<'a>> {
        let (token, span) = self.tokens.peek();
        let wanted = "a statement such as `class`, `def` or `let`";
        let follows_brace = matches!(self.tokens.previous(), Some((Token::Mark(b'}'), _)));
        match token {
            Token::Mark(b'}') => {
                self.leaf(NodeKind::Error);
                self.braces += 1;
                self.report(Diagnostic::error("syntax", span, "this `}` closes nothing"));
                return B::fail();
            }
            _ if self.tokens.is_deaf() => {}
            // A `}` that came too soon has had its error.
            Token::Mark(b';') if follows_brace && self.has_error_on_line(span) => {}
            Token::Mark(b';') => {
                let message =
                    if follows_brace { "no `;` follows a `}`" } else { "this `;` ends no statement" };
                self.report(Diagnostic::error("syntax", span, message).with_fix("Remove `;`", span, ""));
            }
            Token::Mark(b'#') => {
                let help = "the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`, each at the \
                    start of a line; `include` has no `#`, and a comment starts with `//`";
                self.complain(wanted, &|error| error.with_help(help));
            }
            Token::Name(_) => {
                let keywords = Word::statements().chain([Word::Include]).map(|word| word.text().as_bytes());
                let meant = closest(self.tokens.slice(span), keywords);
                if meant.as_deref() == Some(Word::Include.text()) {
                    self.tokens.note_gap();
                }
                self.complain(wanted, &|error| error.with_suggestion(span, meant.clone()));
            }
            _ => self.complain(wanted, &|error| error),
        }
        self.node(NodeKind::Error, |parser| parser.take_keyword(lost, Lost::Containing));
        B::fail()
    }

    /// A `defset` up to its `{`, or any number of `let ... in`.
    #[inline(never)]
    fn heading(&mut self, lost: &mut Option<Lost>) -> Parsed<B, Heading<'a>> {
        if self.peek() == Token::Keyword(Word::Defset) {
            return self.defset_heading(lost);
        }
        let mut bindings = self.new_list();
        while self.eat_keyword(Word::Let) {
            bindings.push(self.binding(true)?);
            while self.eat(b',') {
                bindings.push(self.binding(true)?);
            }
            if self.at(b';') {
                let help = "outside a record, `let` applies to the statements after `in`; a variable is made with `defvar`";
                return self.missing_with_help("`in`", help);
            }
            self.expect_keyword(Word::In)?;
        }
        Ok(bindings.done().map(Heading::Let))
    }

    fn defset_heading(&mut self, lost: &mut Option<Lost>) -> Parsed<B, Heading<'a>> {
        let (keyword, ty) = (self.take(), self.type_expr("a list type")?);
        if let Token::Name(name) = self.peek() {
            *lost = Some(Lost::Exactly(name));
        }
        let name = self.ident("the name of the set")?;
        self.expect(b'=', "`=`")?;
        if !self.at(b'{') {
            return self.missing("`{`");
        }
        Ok(ty.zip(name).map(|(ty, name)| Heading::Defset { keyword, ty, name }))
    }

    /// The statements that a heading is for.
    #[inline(never)]
    fn governed(&mut self, heading: Built<B, Heading<'a>>) -> Parsed<B, Statement<'a>> {
        let is_braced = self.at(b'{');
        let body = self.statements()?;
        Ok(heading.zip(body).map(|(heading, body)| Statement::Block { heading, is_braced, body }))
    }

    /// One statement, or any number in braces.
    fn statements(&mut self) -> Parsed<B, &'a [Statement<'a>]> {
        match self.peek() {
            Token::Mark(b'{') => Ok(self.block().0),
            Token::Mark(b'}') | Token::End => self.missing("a statement"),
            _ => Ok(self.statement().map(|statement| self.list_of_one(statement))),
        }
    }

    /// Statements in braces, and whether there are none.
    fn block(&mut self) -> (Built<B, &'a [Statement<'a>]>, bool) {
        let start = self.builder.mark();
        let (opening, mut statements) = (self.take(), self.new_list());
        let is_empty = matches!(self.peek(), Token::Mark(b'}') | Token::End);
        while !self.eat(b'}') {
            // A multiclass holds no class. The evaluator says so itself; while typing, a `}` is missing.
            let is_class = matches!(self.peek(), Token::Keyword(Word::Class | Word::Multiclass));
            if self.peek() == Token::End || B::FORGIVES && is_class && self.is_in_multiclass {
                self.unclosed(opening, "`}`");
                break;
            }
            statements.push(self.statement());
        }
        self.builder.node(NodeKind::Block, start);
        (statements.done(), is_empty)
    }

    #[inline(never)]
    fn foreach(&mut self) -> Parsed<B, Statement<'a>> {
        let (keyword, variable) = (self.take(), self.ident("the name of the loop's variable")?);
        self.expect(b'=', "`=`")?;
        let (start, is_braced) = (self.here(), self.at(b'{'));
        let over = if is_braced && !self.tokens.is_at_body() {
            self.ranges(b'}')?
        } else {
            let piece = self.range_piece()?;
            piece.map(|piece| Ranges { pieces: self.list_of_one(piece), span: self.since(start) })
        };
        self.expect_keyword(Word::In)?;
        Ok(variable.zip(over).zip(self.statements()?).map(|((variable, over), body)| {
            Statement::Foreach(Foreach { keyword, variable, over, is_braced, body })
        }))
    }

    #[inline(never)]
    fn conditional(&mut self) -> Parsed<B, Statement<'a>> {
        let (keyword, condition) = (self.take(), self.value()?);
        self.expect_keyword(Word::Then)?;
        let then = self.statements()?;
        let otherwise =
            if self.eat_keyword(Word::Else) { self.statements()?.map(Some) } else { Built::new(|| None) };
        let parts = condition.zip(then).zip(otherwise);
        Ok(parts
            .map(|((condition, then), otherwise)| Statement::If(If { keyword, condition, then, otherwise })))
    }
}
