//! Parses types and values.

use tdlab_base::names::Symbol;
use tdlab_base::source::Span;

use super::{Builder, Built, List, Parsed, Parser, Tokens, USUAL_LENGTH};
use crate::ast::{
    Argument, DagEntry, Expr, ExprData, ExprKind, Ident, Operation, RangePiece, Ranges, Reference, Suffix,
    TypeExpr, TypeExprKind,
};
use crate::kind::NodeKind;
use crate::token::{Token, Word};

impl<'a, T: Tokens, B: Builder> Parser<'a, T, B> {
    pub(super) fn type_expr(&mut self, wanted: &str) -> Parsed<B, TypeExpr<'a>> {
        let (token, start) = self.tokens.peek();
        let kind = match token {
            Token::Name(name) => TypeExprKind::Named(name),
            Token::Keyword(Word::Bit) => TypeExprKind::Bit,
            Token::Keyword(Word::Int) => TypeExprKind::Int,
            Token::Keyword(Word::String) => TypeExprKind::String,
            Token::Keyword(Word::Code) => TypeExprKind::Code,
            Token::Keyword(Word::Dag) => TypeExprKind::Dag,
            Token::Keyword(word @ (Word::Bits | Word::List)) => {
                let parse = if word == Word::Bits { Self::bits_type } else { Self::list_type };
                let kind = self.node(NodeKind::Type, parse)?;
                return Ok(kind.map(|kind| TypeExpr { kind, span: self.since(start) }));
            }
            _ => return self.missing(wanted),
        };
        let span = self.leaf(NodeKind::Type);
        Ok(Built::new(|| TypeExpr { kind, span }))
    }

    fn bits_type(&mut self) -> Parsed<B, TypeExprKind<'a>> {
        self.take();
        if !self.eat(b'<') {
            return self.missing("a width, as in `bits<8>`");
        }
        let kind = if let Token::Int(width) = self.peek() {
            self.take();
            Built::new(|| TypeExprKind::Bits(width))
        } else {
            self.missing("a literal number of bits")?
        };
        self.expect(b'>', "`>`")?;
        Ok(kind)
    }

    fn list_type(&mut self) -> Parsed<B, TypeExprKind<'a>> {
        self.take();
        if self.is_too_deep() {
            return self.refuse_depth();
        }
        if !self.at(b'<') {
            return self.missing("an element type, as in `list<int>`");
        }
        self.nesting += 1;
        let element = self.type_argument()?;
        self.nesting -= 1;
        Ok(element.map(|element| TypeExprKind::List(self.arena.alloc(element))))
    }

    /// A type in the angle brackets that are next.
    fn type_argument(&mut self) -> Parsed<B, TypeExpr<'a>> {
        self.take();
        let ty = self.type_expr("a type")?;
        self.expect(b'>', "`>`")?;
        Ok(ty)
    }

    #[inline]
    fn optional_type_argument(&mut self) -> Parsed<B, Option<&'a TypeExpr<'a>>> {
        Ok(if self.at(b'<') {
            self.type_argument()?.map(|ty| Some(&*self.arena.alloc(ty)))
        } else {
            Built::new(|| None)
        })
    }

    #[inline(always)]
    fn expr(&self, data: ExprData<'a>) -> Expr<'a> {
        self.arena.alloc_with(|| data)
    }

    /// An expression from `start` to the last token taken.
    #[inline(always)]
    fn expr_since(&self, start: Span, kind: ExprKind<'a>) -> Expr<'a> {
        self.expr(ExprData { kind, span: self.since(start) })
    }

    pub(super) fn value(&mut self) -> Parsed<B, Expr<'a>> {
        self.chain(true)
    }

    /// The name after `def` or `defm`, if there is one. A `{` after it opens the body.
    pub(super) fn record_name(&mut self) -> Parsed<B, Option<Expr<'a>>> {
        Ok(if self.is_at_end_of_name() { Built::new(|| None) } else { self.chain(false)?.map(Some) })
    }

    fn is_at_end_of_name(&mut self) -> bool {
        matches!(self.peek(), Token::Mark(b':' | b';' | b'{'))
    }

    #[inline]
    fn chain(&mut self, takes_bits: bool) -> Parsed<B, Expr<'a>> {
        if self.is_too_deep() {
            return self.refuse_depth();
        }
        let start = self.builder.mark();
        let (Token::Name(symbol), span) = self.tokens.peek() else {
            return self.other_chain(None, start, takes_bits);
        };
        self.take();
        // Half of all values are a name alone.
        if matches!(self.peek(), Token::Mark(b'<' | b'.' | b'[' | b'{' | b'#')) {
            return self.other_chain(Some(Ident { symbol, span }), start, takes_bits);
        }
        self.builder.node(NodeKind::Name, start);
        Ok(Built::new(|| self.expr(ExprData { kind: ExprKind::Name(symbol), span })))
    }

    /// A value that begins at `start`, of which a `name` may have been taken.
    #[inline(never)]
    fn other_chain(&mut self, name: Option<Ident>, start: B::Mark, takes_bits: bool) -> Parsed<B, Expr<'a>> {
        self.nesting += 1;
        let mut value = match name {
            Some(name) => self.name_or_call(name, start),
            None => self.primary(),
        }?;
        if matches!(self.peek(), Token::Mark(b'.' | b'[' | b'{' | b'#')) {
            value = self.rest_of_chain(value, start, takes_bits)?;
        }
        self.nesting -= 1;
        Ok(value)
    }

    #[inline(never)]
    fn rest_of_chain(
        &mut self,
        first: Built<B, Expr<'a>>,
        start: B::Mark,
        takes_bits: bool,
    ) -> Parsed<B, Expr<'a>> {
        let first = self.suffixed(first, start, takes_bits)?;
        if !self.at(b'#') {
            return Ok(first);
        }
        let (mut pieces, mut is_trailing) = (self.new_list(), false);
        pieces.push(first);
        while !is_trailing && self.eat(b'#') {
            is_trailing = self.is_at_end_of_name();
            if !is_trailing {
                let piece_start = self.builder.mark();
                let piece = self.primary()?;
                pieces.push(self.suffixed(piece, piece_start, takes_bits)?);
            }
        }
        self.builder.node(NodeKind::Paste, start);
        Ok(pieces
            .done()
            .map(|pieces| self.expr_since(pieces[0].span, ExprKind::Paste { pieces, is_trailing })))
    }

    /// A value, which began at `start`, with the fields, bits and slices that are taken of it.
    fn suffixed(
        &mut self,
        base: Built<B, Expr<'a>>,
        start: B::Mark,
        takes_bits: bool,
    ) -> Parsed<B, Expr<'a>> {
        if self.builder.is_stuck_at(start) {
            return Ok(base);
        }
        let (mut suffixes, mut has_suffix) = (self.new_list(), false);
        loop {
            suffixes.push(match self.peek() {
                Token::Mark(b'.') => self.node(NodeKind::Field, Self::field)?,
                Token::Mark(b'[') => self.node(NodeKind::Slice, Self::slice)?,
                Token::Mark(b'{') if takes_bits && !self.tokens.is_at_body() => {
                    self.ranges(b'}')?.map(Suffix::Bits)
                }
                _ if has_suffix => break,
                _ => return Ok(base),
            });
            has_suffix = true;
        }
        self.builder.node(NodeKind::Suffixed, start);
        Ok(base
            .zip(suffixes.done())
            .map(|(base, suffixes)| self.expr_since(base.span, ExprKind::Suffixed(base, suffixes))))
    }

    fn field(&mut self) -> Parsed<B, Suffix<'a>> {
        self.take();
        Ok(self.ident("the name of a field")?.map(Suffix::Field))
    }

    fn slice(&mut self) -> Parsed<B, Suffix<'a>> {
        let (start, mut is_list) = (self.take(), false);
        let pieces = self.separated(b']', |parser| {
            let piece = parser.range_piece();
            is_list |= parser.at(b',');
            piece
        })?;
        Ok(pieces.map(|pieces| Suffix::Slice { ranges: Ranges { pieces, span: self.since(start) }, is_list }))
    }

    /// Ranges between the next token and `close`.
    pub(super) fn ranges(&mut self, close: u8) -> Parsed<B, Ranges<'a>> {
        self.node(NodeKind::Ranges, |parser| {
            let start = parser.take();
            let pieces = parser.separated(close, Self::range_piece)?;
            Ok(pieces.map(|pieces| Ranges { pieces, span: parser.since(start) }))
        })
    }

    pub(super) fn range_piece(&mut self) -> Parsed<B, RangePiece<'a>> {
        let start = self.builder.mark();
        let first = self.value()?;
        let last = match self.peek() {
            Token::Ellipsis | Token::Mark(b'-') => {
                self.take();
                self.value()?
            }
            // `3-7` is lexed as 3 and -7.
            Token::Int(negated @ ..=0) => {
                let span = self.leaf(NodeKind::Literal);
                Built::new(|| self.expr(ExprData { kind: ExprKind::Int(negated.wrapping_neg()), span }))
            }
            _ => return Ok(first.map(|first| RangePiece { first, last: None })),
        };
        self.builder.node(NodeKind::Range, start);
        Ok(first.zip(last).map(|(first, last)| RangePiece { first, last: Some(last) }))
    }

    #[inline(never)]
    fn primary(&mut self) -> Parsed<B, Expr<'a>> {
        let (token, span) = self.tokens.peek();
        let kind = match token {
            Token::Name(symbol) => {
                let start = self.builder.mark();
                self.take();
                return self.name_or_call(Ident { symbol, span }, start);
            }
            Token::String(text) => return Ok(self.node(NodeKind::String, |parser| parser.strings(text))),
            Token::Operator(symbol) => {
                return self.node(NodeKind::Operation, |parser| parser.operation(symbol));
            }
            Token::Mark(b'(') => return self.node(NodeKind::Dag, Self::dag),
            Token::Mark(b'[') => return self.node(NodeKind::List, Self::list),
            Token::Mark(b'{') if !self.tokens.is_at_body() => return self.node(NodeKind::Bits, Self::bits),
            Token::Code(text) => ExprKind::Code(text),
            Token::Int(number) => ExprKind::Int(number),
            Token::Keyword(Word::True) => ExprKind::Int(1),
            Token::Keyword(Word::False) => ExprKind::Int(0),
            Token::Binary(value) => ExprKind::Binary { value, width: span.end - span.start - 2 },
            Token::Mark(b'?') => ExprKind::Unset,
            _ => return self.missing("a value"),
        };
        self.leaf(if matches!(token, Token::Code(_)) { NodeKind::Code } else { NodeKind::Literal });
        Ok(Built::new(|| self.expr(ExprData { kind, span })))
    }

    /// Adjacent string literals are one string.
    #[inline]
    fn strings(&mut self, first: Symbol) -> Built<B, Expr<'a>> {
        let span = self.take();
        if !matches!(self.peek(), Token::String(_)) {
            return Built::new(|| self.expr(ExprData { kind: ExprKind::String(first), span }));
        }
        self.joined_strings(first, span)
    }

    #[inline(never)]
    fn joined_strings(&mut self, first: Symbol, start: Span) -> Built<B, Expr<'a>> {
        let mut strings = self.new_list();
        strings.push(Built::new(|| first));
        while let Token::String(next) = self.peek() {
            strings.push(Built::new(|| next));
            self.take();
        }
        strings
            .map(|strings| self.tokens.join(&strings))
            .map(|text| self.expr_since(start, ExprKind::String(text)))
    }

    /// A name that has been taken from `start` on, with its arguments if it has any.
    #[inline(never)]
    fn name_or_call(&mut self, name: Ident, start: B::Mark) -> Parsed<B, Expr<'a>> {
        if !self.at(b'<') {
            self.builder.node(NodeKind::Name, start);
            return Ok(Built::new(|| {
                self.expr(ExprData { kind: ExprKind::Name(name.symbol), span: name.span })
            }));
        }
        let reference = self.reference(Built::new(|| name))?;
        self.builder.node(NodeKind::Call, start);
        Ok(reference.map(|call| {
            self.expr(ExprData { span: call.span, kind: ExprKind::Call(self.arena.alloc(call)) })
        }))
    }

    /// The arguments, if any, after the name of a class or multiclass.
    pub(super) fn reference(&mut self, name: Built<B, Ident>) -> Parsed<B, Reference<'a>> {
        let arguments = self.node(NodeKind::Arguments, |parser| {
            let has_arguments = parser.eat(b'<') && !parser.eat(b'>');
            if has_arguments { parser.separated(b'>', Self::argument) } else { Ok(Built::new(|| &[][..])) }
        })?;
        Ok(name.zip(arguments).map(|(name, arguments)| Reference {
            name,
            arguments,
            span: self.since(name.span),
        }))
    }

    fn argument(&mut self) -> Parsed<B, Argument<'a>> {
        let start = self.builder.mark();
        let first = self.value()?;
        if !self.eat(b'=') {
            return Ok(first.map(|value| Argument { name: None, value }));
        }
        let value = self.value()?;
        self.builder.node(NodeKind::NamedArgument, start);
        Ok(first.zip(value).map(|(name, value)| Argument { name: Some(name), value }))
    }

    /// Any number of values after an opening bracket, and `close`.
    #[inline]
    fn values(&mut self, close: u8) -> Parsed<B, &'a [Expr<'a>]> {
        if self.eat(close) { Ok(Built::new(|| &[][..])) } else { self.separated(close, Self::value) }
    }

    #[inline(never)]
    fn bits(&mut self) -> Parsed<B, Expr<'a>> {
        let start = self.take();
        Ok(self.values(b'}')?.map(|bits| self.expr_since(start, ExprKind::Bits(bits))))
    }

    #[inline(never)]
    fn list(&mut self) -> Parsed<B, Expr<'a>> {
        let start = self.take();
        let parts = self.values(b']')?.zip(self.optional_type_argument()?);
        Ok(parts.map(|(elements, ty)| self.expr_since(start, ExprKind::List(elements, ty))))
    }

    #[inline(never)]
    fn dag(&mut self) -> Parsed<B, Expr<'a>> {
        let opening = self.take();
        match self.peek() {
            Token::Name(_) | Token::Mark(b'?' | b'[') => {}
            Token::Operator(name) if name == Word::Cast.symbol() || name == Word::GetDagOp.symbol() => {}
            _ => {
                let help = "parentheses always make a dag, such as `(add a, b)`; they do not group";
                self.missing_with_help::<()>("the operator of a dag", help)?;
            }
        }
        let mut entries = Built::new(|| List::with_capacity_in(USUAL_LENGTH, self.arena));
        entries.push(self.node(NodeKind::DagEntry, |parser| parser.dag_entry(true))?);
        // No comma follows the operator.
        let mut goes_on = !self.eat(b')');
        while goes_on {
            let start = self.builder.mark();
            entries.push(self.node(NodeKind::DagEntry, |parser| parser.dag_entry(false))?);
            goes_on = self.list_goes_on(b')', start)?;
        }
        Ok(entries.done().map(|entries| self.expr_since(opening, ExprKind::Dag(entries))))
    }

    fn dag_entry(&mut self, is_operator: bool) -> Parsed<B, DagEntry<'a>> {
        if let Token::DagName(name) = self.peek() {
            let span = self.take();
            if !B::FORGIVES && self.at(b':') {
                return self.name_before_value();
            }
            return Ok(Built::new(|| DagEntry {
                value: self.expr(ExprData { kind: ExprKind::Unset, span }),
                name: Some(name),
            }));
        }
        let start = self.here();
        let value = self.value()?;
        let operator = (is_operator && self.behind() == start).then_some(start);
        if !self.eat(b':') {
            return Ok(value.map(|value| DagEntry { value, name: None }));
        }
        let Token::DagName(name) = self.peek() else { return self.missing_dag_name(operator) };
        self.take();
        Ok(value.map(|value| DagEntry { value, name: Some(name) }))
    }

    #[inline(never)]
    fn operation(&mut self, symbol: Symbol) -> Parsed<B, Expr<'a>> {
        let name = Ident { symbol, span: self.take() };
        let ty = self.optional_type_argument()?;
        let start = self.builder.mark();
        if !self.eat(b'(') {
            return self.missing("the operator's operands in parentheses");
        }
        let operands = if symbol == Word::Cond.symbol() {
            self.cond_arms()?
        } else if symbol == Word::Switch.symbol() {
            self.switch_arms()?
        } else {
            self.values(b')')?
        };
        self.builder.node(NodeKind::Operands, start);
        let operation = ty.zip(operands).map(|(ty, operands)| Operation { name, ty, operands });
        Ok(operation
            .map(|operation| self.expr_since(name.span, ExprKind::Operation(self.arena.alloc(operation)))))
    }

    #[inline(never)]
    fn cond_arms(&mut self) -> Parsed<B, &'a [Expr<'a>]> {
        let mut operands = self.new_list();
        while !self.eat(b')') {
            let start = self.builder.mark();
            operands.push(self.value()?);
            operands.push(self.value_after(b':', "`:` and the value for this condition")?);
            if !self.list_goes_on(b')', start)? {
                break;
            }
        }
        Ok(operands.done())
    }

    /// The key, each case with its value, and the default.
    #[inline(never)]
    fn switch_arms(&mut self) -> Parsed<B, &'a [Expr<'a>]> {
        let mut operands = self.new_list();
        operands.push(self.value()?);
        loop {
            operands.push(self.value_after(b',', "`,` and a further case or the default")?);
            if !self.eat(b':') {
                self.expect(b')', "`:` after a case, or `)` after the default")?;
                return Ok(operands.done());
            }
            operands.push(self.value()?);
        }
    }
}
