//! Parses types and values.

use super::ast::{
    Argument, DagEntry, Expr, ExprKind, Ident, Operation, RangePiece, Ranges, Reference, Suffix, TypeExpr,
    TypeExprKind,
};
use super::parser::{Parsed, Parser};
use super::token::{Token, Word};
use tdlab_base::names::Symbol;

impl Parser<'_> {
    pub(super) fn type_expr(&mut self, wanted: &str) -> Parsed<TypeExpr> {
        let (token, start) = self.stream.peek();
        let kind = match token {
            Token::Name(name) => TypeExprKind::Named(name),
            Token::Keyword(Word::Bit) => TypeExprKind::Bit,
            Token::Keyword(Word::Int) => TypeExprKind::Int,
            Token::Keyword(Word::String) => TypeExprKind::String,
            Token::Keyword(Word::Code) => TypeExprKind::Code,
            Token::Keyword(Word::Dag) => TypeExprKind::Dag,
            Token::Keyword(Word::Bits) => {
                self.take();
                self.expect(b'<', "a width, as in `bits<8>`")?;
                let Token::Int(width) = self.peek() else {
                    return Err(self.expected("a literal number of bits"));
                };
                self.take();
                self.expect(b'>', "`>`")?;
                return Ok(TypeExpr { kind: TypeExprKind::Bits(width), span: self.since(start) });
            }
            Token::Keyword(Word::List) => {
                self.take();
                self.descend()?;
                let Some(element) = self.type_argument()? else {
                    return Err(self.expected("an element type, as in `list<int>`"));
                };
                self.nesting -= 1;
                return Ok(TypeExpr { kind: TypeExprKind::List(Box::new(element)), span: self.since(start) });
            }
            _ => return Err(self.expected(wanted)),
        };
        Ok(TypeExpr { kind, span: self.take() })
    }

    fn type_argument(&mut self) -> Parsed<Option<TypeExpr>> {
        if !self.eat(b'<') {
            return Ok(None);
        }
        let ty = self.type_expr("a type")?;
        self.expect(b'>', "`>`")?;
        Ok(Some(ty))
    }

    pub(super) fn value(&mut self) -> Parsed<Expr> {
        self.chain(true)
    }

    /// The name after `def` or `defm`, if there is one. A `{` after it opens the body.
    pub(super) fn record_name(&mut self) -> Parsed<Option<Expr>> {
        if self.is_at_end_of_name() { Ok(None) } else { self.chain(false).map(Some) }
    }

    fn is_at_end_of_name(&mut self) -> bool {
        matches!(self.peek(), Token::Mark(b':' | b';' | b'{'))
    }

    fn chain(&mut self, takes_bits: bool) -> Parsed<Expr> {
        self.descend()?;
        let mut value = self.primary()?;
        if matches!(self.peek(), Token::Mark(b'.' | b'[' | b'{' | b'#')) {
            value = self.rest_of_chain(value, takes_bits)?;
        }
        self.nesting -= 1;
        Ok(value)
    }

    #[inline(never)]
    fn rest_of_chain(&mut self, first: Expr, takes_bits: bool) -> Parsed<Expr> {
        let first = self.suffixed(first, takes_bits)?;
        if !self.at(b'#') {
            return Ok(first);
        }
        let (start, mut pieces, mut is_trailing) = (first.span, vec![first], false);
        while !is_trailing && self.eat(b'#') {
            is_trailing = self.is_at_end_of_name();
            if !is_trailing {
                let piece = self.primary()?;
                pieces.push(self.suffixed(piece, takes_bits)?);
            }
        }
        Ok(Expr { kind: ExprKind::Paste { pieces, is_trailing }, span: self.since(start) })
    }

    fn suffixed(&mut self, base: Expr, takes_bits: bool) -> Parsed<Expr> {
        let mut suffixes = Vec::new();
        loop {
            suffixes.push(match self.peek() {
                Token::Mark(b'.') => {
                    self.take();
                    Suffix::Field(self.ident("the name of a field")?)
                }
                Token::Mark(b'{') if takes_bits => Suffix::Bits(self.ranges(b'}')?),
                Token::Mark(b'[') => {
                    let (start, mut is_list) = (self.take(), false);
                    let pieces = self.separated(b']', |parser| {
                        let piece = parser.range_piece();
                        is_list |= parser.at(b',');
                        piece
                    })?;
                    Suffix::Slice { ranges: Ranges { pieces, span: self.since(start) }, is_list }
                }
                _ if suffixes.is_empty() => return Ok(base),
                _ => {
                    return Ok(Expr {
                        span: self.since(base.span),
                        kind: ExprKind::Suffixed(Box::new(base), suffixes),
                    });
                }
            });
        }
    }

    /// Ranges between the next token and `close`.
    pub(super) fn ranges(&mut self, close: u8) -> Parsed<Ranges> {
        let start = self.take();
        Ok(Ranges { pieces: self.separated(close, Self::range_piece)?, span: self.since(start) })
    }

    pub(super) fn range_piece(&mut self) -> Parsed<RangePiece> {
        let first = self.value()?;
        let last = match self.peek() {
            Token::Ellipsis | Token::Mark(b'-') => {
                self.take();
                Some(self.value()?)
            }
            // `3-7` is lexed as 3 and -7.
            Token::Int(negated @ ..=0) => {
                Some(Expr { kind: ExprKind::Int(negated.wrapping_neg()), span: self.take() })
            }
            _ => None,
        };
        Ok(RangePiece { first, last })
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let (token, start) = self.stream.peek();
        let kind = match token {
            Token::Name(symbol) => self.name_or_call(symbol)?,
            Token::String(text) => self.strings(text),
            Token::Operator(symbol) => self.operation(symbol)?,
            Token::Mark(b'(') => self.dag()?,
            Token::Mark(b'[') => self.list()?,
            Token::Mark(b'{') => {
                self.take();
                ExprKind::Bits(if self.eat(b'}') { Vec::new() } else { self.separated(b'}', Self::value)? })
            }
            _ => {
                let kind = match token {
                    Token::Int(number) => ExprKind::Int(number),
                    Token::Keyword(Word::True) => ExprKind::Int(1),
                    Token::Keyword(Word::False) => ExprKind::Int(0),
                    Token::Binary(value) => ExprKind::Binary { value, width: start.end - start.start - 2 },
                    Token::Code(text) => ExprKind::Code(text),
                    Token::Mark(b'?') => ExprKind::Unset,
                    _ => return Err(self.expected("a value")),
                };
                self.take();
                kind
            }
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    /// Adjacent string literals are one string.
    #[inline(never)]
    fn strings(&mut self, first: Symbol) -> ExprKind {
        self.take();
        if !matches!(self.peek(), Token::String(_)) {
            return ExprKind::String(first);
        }
        let mut text = self.stream.names.bytes(first).to_vec();
        while let Token::String(next) = self.peek() {
            text.extend_from_slice(self.stream.names.bytes(next));
            self.take();
        }
        ExprKind::String(self.stream.names.intern(&text))
    }

    #[inline(never)]
    fn name_or_call(&mut self, symbol: Symbol) -> Parsed<ExprKind> {
        let name = Ident { symbol, span: self.take() };
        Ok(if self.at(b'<') {
            ExprKind::Call(Box::new(self.reference(name)?))
        } else {
            ExprKind::Name(symbol)
        })
    }

    /// The arguments, if any, after the name of a class or multiclass.
    pub(super) fn reference(&mut self, name: Ident) -> Parsed<Reference> {
        let has_arguments = self.eat(b'<') && !self.eat(b'>');
        let arguments = if has_arguments { self.separated(b'>', Self::argument)? } else { Vec::new() };
        Ok(Reference { name, arguments, span: self.since(name.span) })
    }

    fn argument(&mut self) -> Parsed<Argument> {
        let first = self.value()?;
        if !self.eat(b'=') {
            return Ok(Argument { name: None, value: first });
        }
        Ok(Argument { name: Some(Box::new(first)), value: self.value()? })
    }

    #[inline(never)]
    fn list(&mut self) -> Parsed<ExprKind> {
        self.take();
        let elements = if self.eat(b']') { Vec::new() } else { self.separated(b']', Self::value)? };
        Ok(ExprKind::List(elements, self.type_argument()?.map(Box::new)))
    }

    #[inline(never)]
    fn dag(&mut self) -> Parsed<ExprKind> {
        self.take();
        match self.peek() {
            Token::Name(_) | Token::Mark(b'?' | b'[') => {}
            Token::Operator(name) if name == Word::Cast.symbol() || name == Word::GetDagOp.symbol() => {}
            _ => {
                let help = "parentheses always make a dag, such as `(add a, b)`; they do not group";
                return Err(self.expected_with("the operator of a dag", |error| error.with_help(help)));
            }
        }
        let mut entries = Vec::with_capacity(4);
        entries.push(self.dag_entry()?);
        if !self.eat(b')') {
            entries.push(self.dag_entry()?);
            while self.eat(b',') {
                entries.push(self.dag_entry()?);
            }
            self.close(b')')?;
        }
        Ok(ExprKind::Dag(entries))
    }

    fn dag_entry(&mut self) -> Parsed<DagEntry> {
        if let Token::DagName(name) = self.peek() {
            return Ok(DagEntry {
                value: Expr { kind: ExprKind::Unset, span: self.take() },
                name: Some(name),
            });
        }
        let value = self.value()?;
        if !self.eat(b':') {
            return Ok(DagEntry { value, name: None });
        }
        let Token::DagName(name) = self.peek() else { return Err(self.expected("a name such as `$dst`")) };
        self.take();
        Ok(DagEntry { value, name: Some(name) })
    }

    #[inline(never)]
    fn operation(&mut self, symbol: Symbol) -> Parsed<ExprKind> {
        let name = Ident { symbol, span: self.take() };
        let ty = self.type_argument()?;
        self.expect(b'(', "the operator's operands in parentheses")?;
        let operands = if symbol == Word::Cond.symbol() {
            self.cond_arms()?
        } else if symbol == Word::Switch.symbol() {
            self.switch_arms()?
        } else if self.eat(b')') {
            Vec::new()
        } else {
            self.separated(b')', Self::value)?
        };
        Ok(ExprKind::Operation(Box::new(Operation { name, ty, operands })))
    }

    #[inline(never)]
    fn cond_arms(&mut self) -> Parsed<Vec<Expr>> {
        let mut operands = Vec::new();
        while !self.at(b')') {
            operands.push(self.value()?);
            self.expect(b':', "`:` and the value for this condition")?;
            operands.push(self.value()?);
            if !self.eat(b',') {
                break;
            }
        }
        self.close(b')')?;
        Ok(operands)
    }

    /// The key, each case with its value, and the default.
    #[inline(never)]
    fn switch_arms(&mut self) -> Parsed<Vec<Expr>> {
        let mut operands = vec![self.value()?];
        loop {
            self.expect(b',', "`,` and a further case or the default")?;
            operands.push(self.value()?);
            if !self.eat(b':') {
                self.expect(b')', "`:` after a case, or `)` after the default")?;
                return Ok(operands);
            }
            operands.push(self.value()?);
        }
    }
}
