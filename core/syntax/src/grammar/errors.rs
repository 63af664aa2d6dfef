//! Says what was expected, and what was found.

use tdlab_base::diagnostic::{Diagnostic, Note, abridge};
use tdlab_base::limits;
use tdlab_base::source::Span;

use super::{Builder, Parsed, Parser, Tokens};
use crate::kind::NodeKind;
use crate::token::Token;

const STILL_OPEN: &str = "this `{` is still open";
const LEFT_OPEN: &str = "expected `}`, found the end of the file";

/// The error for a block of statements that begins at `brace` and is still open at the `end` of the input.
pub fn block_left_open(brace: Span, end: Span) -> Diagnostic {
    Diagnostic::error("syntax", end, LEFT_OPEN).with_note(brace, STILL_OPEN)
}

/// The `{` of such an error.
pub fn unclosed_block(error: &Diagnostic) -> Option<Span> {
    error.notes.first().filter(|_| error.code == "syntax" && error.message == LEFT_OPEN).map(|note| note.span)
}

fn name_record(error: &mut Diagnostic, record: Option<(Span, String)>) {
    if let Some((span, text)) = record.filter(|(span, _)| *span != error.span && error.record.is_none()) {
        error.trace.push(Note { span, message: format!("while reading `{text}`") });
        error.record = Some(text);
    }
}

/// Whether a word is spelt as LLVM's value types are: `i32`, `v4f32`, `nxv2i64`, `iPTR` or `XLenVT`.
fn looks_like_type(word: &[u8]) -> bool {
    let sized = matches!(word, [b'i' | b'f' | b'v', width, ..] | [b'n', b'x', b'v', width, ..] | [b'b', b'f', width, ..] if width.is_ascii_digit());
    sized || word == b"iPTR" || word.ends_with(b"VT")
}

impl<T: Tokens, B: Builder> Parser<'_, T, B> {
    /// Reports that a mark or a keyword is missing.
    #[cold]
    #[inline(never)]
    pub(super) fn expected(&mut self, wanted: &str) -> Result<(), B::Failure> {
        self.missing::<()>(wanted).map(drop)
    }

    /// Reports that a part of a statement is missing.
    #[cold]
    #[inline(never)]
    pub(super) fn missing<Part>(&mut self, wanted: &str) -> Parsed<B, Part> {
        self.complain(wanted, &|error| error);
        B::fail()
    }

    #[cold]
    #[inline(never)]
    pub(super) fn missing_with_help<Part>(&mut self, wanted: &str, help: &str) -> Parsed<B, Part> {
        self.complain(wanted, &|error| error.with_help(help));
        B::fail()
    }

    /// Reports what follows a `:` in a dag. After an `operator` of one word it may be the `(mul:i32 a, b)` that
    /// listings of patterns print, or that in reverse.
    #[cold]
    #[inline(never)]
    pub(super) fn missing_dag_name<Part>(&mut self, operator: Option<Span>) -> Parsed<B, Part> {
        let (token, next) = self.tokens.peek();
        let is_type = |span| looks_like_type(self.tokens.slice(span));
        let Some(operator) = operator.filter(|&operator| {
            matches!(token, Token::Name(_))
                && operator.source == next.source
                && is_type(operator) != is_type(next)
        }) else {
            let name = format!("${}", String::from_utf8_lossy(self.tokens.slice(next)));
            self.complain("a name such as `$dst`", &|error| match token {
                Token::Name(_) if !name[1..].starts_with(|first: char| first.is_ascii_digit()) => {
                    error.with_fix(format!("Change to `{name}`"), next, &name)
                }
                _ => error,
            });
            return B::fail();
        };
        let (ty, node) = if is_type(operator) { (operator, next) } else { (next, operator) };
        let (mut last, mut depth) = (next, 0);
        loop {
            match self.peek() {
                Token::Mark(b')') if depth == 0 => break,
                Token::End | Token::Invalid | Token::Mark(b';') => break,
                token => {
                    depth += i32::from(token == Token::Mark(b'(')) - i32::from(token == Token::Mark(b')'))
                }
            }
            last = self.leaf(NodeKind::Error);
        }
        let is_closed = self.at(b')') && last.source == next.source && last.end >= next.end;
        let text = |span| String::from_utf8_lossy(self.tokens.slice(span));
        let (ty, node) = (text(ty), text(node));
        let message =
            format!("`:` cannot give `{node}` the type `{ty}`; write a cast, `({ty} ({node} ...))`");
        let mut error = Diagnostic::error("syntax", operator.to(next), message);
        if is_closed {
            let operands = text(Span { start: next.end, ..last });
            error = error.with_fix("Write a cast", operator.to(last), format!("{ty} ({node}{operands})"));
        }
        if !self.tokens.is_deaf() {
            self.report(error);
        }
        B::fail()
    }

    /// Reports a `:` after the `$name` of a dag's operand, as in `$a:i32`.
    #[cold]
    #[inline(never)]
    pub(super) fn name_before_value<Part>(&mut self) -> Parsed<B, Part> {
        self.missing_with_help("`,` or `)`", "the name of an operand comes last, as in `GPR:$dst`")
    }

    #[cold]
    #[inline(never)]
    pub(super) fn unclosed(&mut self, opening: Span, wanted: &str) {
        self.complain(wanted, &|error| error.with_note(opening, STILL_OPEN));
    }

    #[cold]
    #[inline(never)]
    pub(super) fn complain(&mut self, wanted: &str, finish: &dyn Fn(Diagnostic) -> Diagnostic) {
        if self.is_excused() || self.tokens.is_deaf() {
            let record = self.record_being_read();
            if let Some(error) = self.tokens.error_of_next() {
                name_record(error, record);
            }
            return;
        }
        let message = format!("expected {wanted}, found {}", self.describe_next());
        let mut error = Diagnostic::error("syntax", self.here(), message);
        if matches!(self.peek(), Token::Mark(b'+' | b'-')) {
            error = error
                .with_help("arithmetic is written with operators, such as `!add(a, b)` and `!sub(a, b)`");
        }
        self.report(finish(error));
    }

    #[cold]
    #[inline(never)]
    pub(super) fn report(&mut self, mut error: Diagnostic) {
        name_record(&mut error, self.record_being_read());
        self.tokens.report(error);
    }

    fn record_being_read(&self) -> Option<(Span, String)> {
        let text = |name| abridge(String::from_utf8_lossy(self.tokens.slice(name)).trim_matches('"'));
        self.record.map(|name| (name, text(name)))
    }

    /// Whether one more bracket or statement would pass the limit.
    #[inline]
    pub(super) fn is_too_deep(&self) -> bool {
        self.nesting >= limits::NESTING
    }

    #[cold]
    #[inline(never)]
    pub(super) fn refuse_depth<Part>(&mut self) -> Parsed<B, Part> {
        let message = format!("brackets and statements may nest at most {} deep", limits::NESTING);
        let error = Diagnostic::error("limit", self.here(), message);
        self.tokens.refuse(error);
        B::fail()
    }

    /// Takes the `;` that ends a statement.
    #[inline]
    pub(super) fn semicolon(&mut self) -> Result<(), B::Failure> {
        if self.eat(b';') { Ok(()) } else { self.missing_semicolon() }
    }

    /// One that is missing at the end of a line is taken as read.
    #[cold]
    #[inline(never)]
    fn missing_semicolon(&mut self) -> Result<(), B::Failure> {
        let (end, next) = (self.behind().after(), self.here());
        let is_same_line = self.tokens.on_one_line(end, next);
        if is_same_line && !matches!(self.peek(), Token::Mark(b'}') | Token::End) || self.is_excused() {
            return self.expected("`;`");
        }
        let mut error = Diagnostic::error("syntax", end, "expected `;` here").with_fix("Add `;`", end, ";");
        if !is_same_line {
            error = error.with_note(next, format!("before {}", self.describe_next()));
        }
        self.report(error);
        Ok(())
    }

    /// Whether the lexer has already said what is wrong here.
    fn is_excused(&mut self) -> bool {
        self.peek() == Token::Invalid || self.peek() == Token::End && self.tokens.has_gap()
    }

    fn describe_next(&mut self) -> String {
        let (token, span) = self.tokens.peek();
        match token {
            Token::End => "the end of the file".into(),
            Token::String(_) => "a string".into(),
            Token::Code(_) => "a code block".into(),
            Token::Keyword(word) => format!("the keyword `{}`", word.text()),
            _ => format!("`{}`", abridge(&String::from_utf8_lossy(self.tokens.slice(span)))),
        }
    }
}
