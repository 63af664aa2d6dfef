//! Parses statements.

use super::ast::{Class, Def, Defm, Foreach, Heading, If, Lost, Multiclass, Ranges, Statement, TopLevel};
use super::parser::{Failed, Parsed, Parser};
use super::token::{Token, Word};
use tdlab_base::diagnostic::{Diagnostic, closest};
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;

impl Parser<'_> {
    /// The next piece of the top level. A `}` closes a block only if one `is_open`.
    pub fn top_level(&mut self, is_open: bool) -> TopLevel {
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
                        return Ok(TopLevel::Open { heading, brace: parser.take() });
                    }
                    parser.block(heading).map(TopLevel::Statement)
                });
                parsed.unwrap_or_else(|lost| TopLevel::Statement(Statement::Damaged(lost)))
            }
            _ => TopLevel::Statement(self.statement()),
        }
    }

    /// Runs `parse` on a statement; if that fails, skips the statement and gives the names it lost.
    fn recovering<T>(
        &mut self,
        parse: impl FnOnce(&mut Self, &mut Vec<Lost>) -> Parsed<T>,
    ) -> Result<T, Vec<Lost>> {
        let (braces, nesting, record, mut lost) = (self.braces, self.nesting, self.record, Vec::new());
        let has_block =
            !matches!(self.peek(), Token::Keyword(Word::Class | Word::Def | Word::Defm | Word::Defvar));
        let parsed = self.descend().and_then(|()| parse(self, &mut lost));
        (self.nesting, self.record) = (nesting, record);
        parsed.map_err(|Failed| {
            self.skip_statement(braces, has_block, &mut lost);
            lost
        })
    }

    fn statement(&mut self) -> Statement {
        self.recovering(Self::sound_statement).unwrap_or_else(Statement::Damaged)
    }

    fn sound_statement(&mut self, lost: &mut Vec<Lost>) -> Parsed<Statement> {
        match self.peek() {
            Token::Keyword(Word::Foreach) => self.foreach(),
            Token::Keyword(Word::If) => self.conditional(),
            Token::Keyword(Word::Multiclass) => self.multiclass(lost),
            Token::Keyword(Word::Let | Word::Defset) => {
                let heading = self.heading(lost)?;
                self.block(heading)
            }
            _ => self.simple_statement(lost),
        }
    }

    /// A statement that holds no others.
    #[inline(never)]
    fn simple_statement(&mut self, lost: &mut Vec<Lost>) -> Parsed<Statement> {
        let statement = match self.peek() {
            Token::Keyword(Word::Def) => {
                let keyword = self.take_keyword(lost, Lost::Containing);
                let (name, parents) = (self.record_name()?, self.parents()?);
                return Ok(Statement::Def(Def { keyword, name, parents, body: self.body()? }));
            }
            Token::Keyword(Word::Class) => {
                self.take_keyword(lost, Lost::Exactly);
                let (name, parameters, parents) =
                    (self.ident("the name of the class")?, self.parameters()?, self.parents()?);
                return Ok(Statement::Class(Class { name, parameters, parents, body: self.body()? }));
            }
            Token::Keyword(Word::Defm) => {
                let keyword = self.take_keyword(lost, Lost::Containing);
                let (name, parents) = (self.record_name()?, self.parents()?);
                if parents.is_empty() {
                    return Err(self.expected("`:` and a multiclass"));
                }
                if self.at(b'{') {
                    let help =
                        "a `defm` has no body; to set a field in all its records, put `let ... in` before it";
                    return Err(self.expected_with("`;`", |error| error.with_help(help)));
                }
                Statement::Defm(Defm { keyword, name, parents })
            }
            Token::Keyword(Word::Deftype) => {
                self.take_keyword(lost, Lost::Exactly);
                let name = self.ident("the name of the type")?;
                self.expect(b'=', "`=`")?;
                Statement::Deftype { name, ty: self.type_expr("a type")? }
            }
            Token::Keyword(Word::Defvar) => {
                self.take_keyword(lost, Lost::Exactly);
                Statement::Defvar(self.defvar()?)
            }
            Token::Keyword(Word::Assert) => Statement::Assert(self.assert()?),
            Token::Keyword(Word::Dump) => Statement::Dump(self.dump()?),
            _ => return Err(self.stray(lost)),
        };
        self.semicolon()?;
        Ok(statement)
    }

    /// Takes a keyword, and notes the name after it in case the statement fails.
    fn take_keyword(&mut self, lost: &mut Vec<Lost>, how: fn(Symbol) -> Lost) -> Span {
        let keyword = self.take();
        if let Token::Name(name) | Token::String(name) = self.peek() {
            lost.push(how(name));
            let previous = self.stream.reader.cursor.previous;
            if matches!(
                previous,
                Some((Token::Keyword(Word::Class | Word::Def | Word::Defm | Word::Multiclass), _))
            ) {
                self.record = Some(self.here());
            }
        }
        keyword
    }

    #[cold]
    fn stray(&mut self, lost: &mut Vec<Lost>) -> Failed {
        let (token, span) = self.stream.peek();
        let wanted = "a statement such as `class`, `def` or `let`";
        match token {
            Token::Mark(b';') => {
                let follows_brace =
                    matches!(self.stream.reader.cursor.previous, Some((Token::Mark(b'}'), _)));
                let message =
                    if follows_brace { "no `;` follows a `}`" } else { "this `;` ends no statement" };
                self.report(Diagnostic::error("syntax", span, message).with_fix("Remove `;`", span, ""))
            }
            Token::Mark(b'}') => {
                self.take();
                self.braces += 1;
                return self.report(Diagnostic::error("syntax", span, "this `}` closes nothing"));
            }
            Token::Mark(b'#') => {
                let help = "the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`, each at the \
                    start of a line; `include` has no `#`, and a comment starts with `//`";
                self.expected_with(wanted, |error| error.with_help(help))
            }
            Token::Name(name) => {
                let keywords = Word::statements().chain([Word::Include]).map(|word| word.text().as_bytes());
                let meant = closest(self.stream.names.bytes(name), keywords);
                self.stream.reader.cursor.has_gap |= meant.as_deref() == Some(Word::Include.text());
                self.expected_with(wanted, |error| error.with_suggestion(span, meant))
            }
            _ => self.expected(wanted),
        };
        self.take_keyword(lost, Lost::Containing);
        Failed
    }

    #[inline(never)]
    fn heading(&mut self, lost: &mut Vec<Lost>) -> Parsed<Heading> {
        if self.peek() == Token::Keyword(Word::Defset) {
            let (keyword, ty, name) =
                (self.take(), self.type_expr("a list type")?, self.ident("the name of the set")?);
            lost.push(Lost::Exactly(name.symbol));
            self.expect(b'=', "`=`")?;
            return if self.at(b'{') {
                Ok(Heading::Defset { keyword, ty, name })
            } else {
                Err(self.expected("`{`"))
            };
        }
        let mut bindings = Vec::new();
        while self.eat_keyword(Word::Let) {
            bindings.push(self.binding(true)?);
            while self.eat(b',') {
                bindings.push(self.binding(true)?);
            }
            if self.at(b';') {
                let help = "outside a record, `let` applies to the statements after `in`; a variable is made with `defvar`";
                return Err(self.expected_with("`in`", |error| error.with_help(help)));
            }
            self.expect_keyword(Word::In)?;
        }
        Ok(Heading::Let(bindings))
    }

    #[inline(never)]
    fn block(&mut self, heading: Heading) -> Parsed<Statement> {
        Ok(Statement::Block { heading, is_braced: self.at(b'{'), body: self.statements()? })
    }

    /// One statement, or any number in braces.
    fn statements(&mut self) -> Parsed<Vec<Statement>> {
        match self.peek() {
            Token::Mark(b'{') => {}
            Token::Mark(b'}') | Token::End => return Err(self.expected("a statement")),
            _ => return Ok(vec![self.statement()]),
        }
        let (opening, mut statements) = (self.take(), Vec::new());
        while !self.eat(b'}') {
            if self.peek() == Token::End {
                self.unclosed(opening, "`}`");
                break;
            }
            statements.push(self.statement());
        }
        Ok(statements)
    }

    #[inline(never)]
    fn foreach(&mut self) -> Parsed<Statement> {
        let (keyword, variable) = (self.take(), self.ident("the name of the loop's variable")?);
        self.expect(b'=', "`=`")?;
        let (start, is_braced) = (self.here(), self.at(b'{'));
        let over = if is_braced {
            self.ranges(b'}')?
        } else {
            Ranges { pieces: vec![self.range_piece()?], span: self.since(start) }
        };
        self.expect_keyword(Word::In)?;
        Ok(Statement::Foreach(Foreach { keyword, variable, over, is_braced, body: self.statements()? }))
    }

    #[inline(never)]
    fn conditional(&mut self) -> Parsed<Statement> {
        let (keyword, condition) = (self.take(), self.value()?);
        self.expect_keyword(Word::Then)?;
        let then = self.statements()?;
        let otherwise = if self.eat_keyword(Word::Else) { Some(self.statements()?) } else { None };
        Ok(Statement::If(If { keyword, condition, then, otherwise }))
    }

    #[inline(never)]
    fn multiclass(&mut self, lost: &mut Vec<Lost>) -> Parsed<Statement> {
        self.take_keyword(lost, Lost::Exactly);
        let (name, parameters, parents) =
            (self.ident("the name of the multiclass")?, self.parameters()?, self.parents()?);
        let mut body = Vec::new();
        if self.at(b'{') {
            body = self.statements()?;
            if body.is_empty() {
                let end = self.stream.reader.position();
                self.report(Diagnostic::error("syntax", end, "the body of a multiclass cannot be empty"));
            }
        } else if parents.is_empty() {
            return Err(self.expected("`:` and parents, or a body in `{ }`"));
        } else {
            self.semicolon()?;
        }
        Ok(Statement::Multiclass(Multiclass { name, parameters, parents, body }))
    }
}
