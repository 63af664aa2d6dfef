//! The parser's means of taking tokens, of reporting what it expected, and of recovering.

use super::ast::{Ident, Lost};
use super::stream::{Interruption, Stream};
use super::token::{Token, Word};
use tdlab_base::diagnostic::{Diagnostic, Note, abridge, has_too_many_errors, too_many_errors};
use tdlab_base::limits;
use tdlab_base::options::Language;
use tdlab_base::source::Span;

/// A syntax error, which has been reported.
pub(super) struct Failed;

pub(super) type Parsed<T> = Result<T, Failed>;

/// Parses one piece of the top level.
pub struct Parser<'a> {
    pub(super) stream: Stream<'a>,
    pub(super) nesting: u32,
    /// How many `{` have been taken, less the `}`.
    pub(super) braces: i32,
    /// The name of the innermost class, def, `defm` or multiclass that is being parsed.
    pub(super) record: Option<Span>,
}

impl<'a> Parser<'a> {
    pub fn new(stream: Stream<'a>) -> Self {
        Self { stream, nesting: 0, braces: 0, record: None }
    }

    /// How many tokens were read, unless the stream ended early and what was parsed is void.
    pub fn finish(self) -> Result<u32, Interruption> {
        self.stream.interruption.map_or(Ok(self.stream.tokens), Err)
    }

    #[inline]
    pub(super) fn peek(&mut self) -> Token {
        self.stream.peek().0
    }

    /// The next token's span.
    pub(super) fn here(&mut self) -> Span {
        self.stream.peek().1
    }

    /// From `start` to the end of the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.stream.reader.position())
    }

    #[inline]
    pub(super) fn take(&mut self) -> Span {
        let (token, span) = self.stream.take();
        self.braces += i32::from(token == Token::Mark(b'{')) - i32::from(token == Token::Mark(b'}'));
        span
    }

    #[inline]
    pub(super) fn at(&mut self, mark: u8) -> bool {
        matches!(self.peek(), Token::Mark(next) if next == mark)
    }

    #[inline]
    pub(super) fn eat(&mut self, mark: u8) -> bool {
        self.at(mark).then(|| self.take()).is_some()
    }

    pub(super) fn eat_keyword(&mut self, word: Word) -> bool {
        (self.peek() == Token::Keyword(word)).then(|| self.take()).is_some()
    }

    pub(super) fn expect(&mut self, mark: u8, wanted: &str) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    pub(super) fn expect_keyword(&mut self, word: Word) -> Parsed<()> {
        if self.eat_keyword(word) { Ok(()) } else { Err(self.expected(&format!("`{}`", word.text()))) }
    }

    pub(super) fn ident(&mut self, wanted: &str) -> Parsed<Ident> {
        match self.peek() {
            Token::Name(symbol) => Ok(Ident { symbol, span: self.take() }),
            _ => Err(self.expected(wanted)),
        }
    }

    /// Takes the `;` that ends a statement. One that is missing at the end of a line is taken as read.
    pub(super) fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(b';') {
            return Ok(());
        }
        let (end, next) = (self.stream.reader.position().after(), self.here());
        let is_same_line = self.stream.sources.on_one_line(end, next);
        if is_same_line && !matches!(self.peek(), Token::Mark(b'}') | Token::End) || self.is_excused() {
            return Err(self.expected("`;`"));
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
        self.peek() == Token::Invalid || self.peek() == Token::End && self.stream.reader.has_gap()
    }

    fn describe_next(&mut self) -> String {
        let (token, span) = self.stream.peek();
        match token {
            Token::End => "the end of the file".into(),
            Token::String(_) => "a string".into(),
            Token::Code(_) => "a code block".into(),
            Token::Keyword(word) => format!("the keyword `{}`", word.text()),
            _ => format!("`{}`", abridge(&String::from_utf8_lossy(self.stream.sources.slice(span)))),
        }
    }

    #[cold]
    pub(super) fn expected(&mut self, wanted: &str) -> Failed {
        self.expected_with(wanted, |error| error)
    }

    #[cold]
    pub(super) fn expected_with(
        &mut self,
        wanted: &str,
        finish: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Failed {
        if !self.is_excused() {
            let message = format!("expected {wanted}, found {}", self.describe_next());
            let mut error = Diagnostic::error("syntax", self.here(), message);
            if matches!(self.peek(), Token::Mark(b'+' | b'-')) {
                error = error
                    .with_help("arithmetic is written with operators, such as `!add(a, b)` and `!sub(a, b)`");
            }
            self.report(finish(error));
        }
        Failed
    }

    #[cold]
    pub(super) fn report(&mut self, mut error: Diagnostic) -> Failed {
        let span = error.span;
        if let Some(name) = self.record.filter(|&name| name != span) {
            let text = abridge(String::from_utf8_lossy(self.stream.sources.slice(name)).trim_matches('"'));
            error.trace.push(Note { span: name, message: format!("while reading `{text}`") });
            error.record = Some(text);
        }
        // Several open blocks that end at one place are one mistake.
        let is_repeat =
            self.stream.diagnostics.last().is_some_and(|last| last.span == span && last.is_error());
        if self.stream.interruption.is_none() && !is_repeat {
            self.stream.diagnostics.push(error);
            if has_too_many_errors(self.stream.diagnostics) {
                self.stream.stop(too_many_errors(span));
            }
        }
        Failed
    }

    pub(super) fn is_trunk(&self) -> bool {
        self.stream.options.language == Language::Trunk
    }

    /// Enters a bracket or a statement. Whoever recovers from an error resets the count.
    pub(super) fn descend(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting <= limits::NESTING {
            return Ok(());
        }
        let message = format!("brackets and statements may nest at most {} deep", limits::NESTING);
        let error = Diagnostic::error("limit", self.here(), message);
        self.stream.stop(error);
        Err(Failed)
    }

    /// Parses items up to `close`, with commas between them.
    pub(super) fn separated<T>(
        &mut self,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let first = item(self)?;
        let mut items = Vec::with_capacity(if self.at(b',') { 4 } else { 1 });
        items.push(first);
        // Only square brackets allow a comma after the last item.
        while self.eat(b',') && !(close == b']' && self.at(b']')) {
            items.push(item(self)?);
        }
        self.close(close)?;
        Ok(items)
    }

    pub(super) fn close(&mut self, close: u8) -> Parsed<()> {
        if self.eat(close) { Ok(()) } else { Err(self.expected(&format!("`,` or `{}`", char::from(close)))) }
    }

    /// After an error in a body's item, which began inside `braces`, skips to the next item.
    pub(super) fn skip_item(&mut self, braces: i32) {
        loop {
            match self.peek() {
                Token::Mark(b'}') if self.braces <= braces => break,
                Token::Keyword(word) if word.starts_statement() && !self.is_mid_line() => break,
                Token::End => break,
                Token::Mark(b';') => {
                    self.take();
                    break;
                }
                _ => drop(self.take()),
            }
        }
        self.braces = braces;
    }

    /// Whether the next token follows another on its line, as a keyword used for a name would.
    pub(super) fn is_mid_line(&mut self) -> bool {
        let next = self.here();
        let Some((token, span)) = self.stream.reader.cursor.previous else { return false };
        !matches!(token, Token::Mark(b';' | b'{' | b'}')) && self.stream.sources.on_one_line(span, next)
    }

    /// After an error in a statement, which began inside `braces`, skips to the next statement and
    /// notes the names that are passed. Only a statement with a block can hold others.
    pub(super) fn skip_statement(&mut self, braces: i32, has_block: bool, lost: &mut Vec<Lost>) {
        loop {
            let previous = self.stream.reader.cursor.previous.map(|(token, _)| token);
            let is_governed = matches!(previous, Some(Token::Keyword(Word::In | Word::Then | Word::Else)));
            match (previous, self.peek()) {
                (_, Token::End) => break,
                (_, Token::Mark(b'}')) if self.braces <= braces => break,
                (_, Token::Keyword(word))
                    if (self.braces <= braces && word.starts_statement()
                        || !has_block && word.is_never_in_body())
                        && !is_governed
                        && !self.is_mid_line() =>
                {
                    break;
                }
                (Some(Token::Keyword(Word::Def | Word::Defm)), Token::Name(name) | Token::String(name)) => {
                    lost.push(Lost::Containing(name));
                }
                (Some(Token::Keyword(Word::Class | Word::Multiclass | Word::Defvar)), Token::Name(name)) => {
                    lost.push(Lost::Exactly(name));
                }
                _ => {}
            }
            self.take();
        }
        self.braces = braces;
    }
}
