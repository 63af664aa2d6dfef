//! The preprocessed stream of tokens, whose position can be saved and returned to.

use bumpalo::Bump;

use super::ast::TopLevel;
use super::broken_string;
use super::directive::Preprocessor;
use super::grammar::{Parser, Statements, Tokens, is_repeat};
use super::lexer::{Lexer, is_word_start};
use super::reader::{Place, Reader};
use super::token::{Token, Word};
use tdlab_base::diagnostic::{Diagnostic, has_too_many_errors, too_many_errors};
use tdlab_base::limits;
use tdlab_base::names::{Names, Symbol};
use tdlab_base::options::{Language, Options};
use tdlab_base::source::{Contents, Files, SourceId, Sources, Span};

/// Why the stream ended before the text did.
#[derive(Debug)]
pub enum Interruption {
    /// The path must be supplied, and the statement read again.
    Needs {
        path: String,
        /// The names in the `include`s that directly follow.
        ahead: Vec<String>,
    },
    /// Evaluation cannot go on.
    Fatal(Box<Diagnostic>),
}

/// A reader, with all that it needs in order to advance.
pub struct Stream<'a> {
    pub(super) reader: &'a mut Reader,
    pub(super) sources: &'a mut Sources,
    pub(super) names: &'a mut Names,
    pub(super) diagnostics: &'a mut Vec<Diagnostic>,
    pub(super) files: &'a dyn Files,
    pub(super) options: &'a Options,
    pub(super) is_class: &'a dyn Fn(Symbol) -> bool,
    pub(super) interruption: Option<Interruption>,
    /// The current file; empty if it has just been entered or returned to, and after an interruption.
    pub(super) text: Contents,
    pub(super) tokens: u32,
}

impl<'a> Stream<'a> {
    pub fn new(
        reader: &'a mut Reader,
        sources: &'a mut Sources,
        names: &'a mut Names,
        diagnostics: &'a mut Vec<Diagnostic>,
        files: &'a dyn Files,
        options: &'a Options,
        is_class: &'a dyn Fn(Symbol) -> bool,
    ) -> Self {
        let has_begun = !reader.resumptions.is_empty();
        let text = has_begun.then(|| sources.file(sources.file_of(reader.cursor.place.source)).text.clone());
        Self {
            reader,
            sources,
            names,
            diagnostics,
            files,
            options,
            is_class,
            interruption: None,
            text: text.unwrap_or_default(),
            tokens: 0,
        }
    }

    /// Parses the next piece of the top level, and counts its tokens. A `}` closes a block only if one
    /// `is_open`. If the stream ended early, what was parsed is void.
    #[inline(never)]
    pub fn top_level(self, arena: &Bump, is_open: bool) -> Result<(TopLevel<'_>, u32), Interruption> {
        let mut parser = Parser::new(self, Statements, arena);
        let piece = parser.top_level(is_open);
        parser.tokens.interruption.map_or(Ok((piece, parser.tokens.tokens)), Err)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn stop(&mut self, error: Diagnostic) {
        self.interruption.get_or_insert(Interruption::Fatal(Box::new(error)));
        (self.reader.cursor.peeked, self.text) = (None, Contents::default());
    }

    /// Most tokens are a word or a lone mark, with only blanks before it. Those are taken by a short way.
    #[inline(never)]
    fn fill(&mut self) {
        let Place { source, offset, .. } = self.reader.cursor.place;
        let mut lexer = Lexer::new(&self.text, source, offset as usize, self.diagnostics);
        lexer.skip_blanks();
        let start = lexer.at;
        match lexer.plain_mark() {
            Some(mark) => self.found(mark, start, start + 1),
            None if is_word_start(lexer.byte(0)) => self.fill_with_word(start),
            None if matches!(lexer.byte(0), b'$' | b'"' | b'0'..=b'9' | b'.' | b'!' | b'-') => {
                self.fill_with_other(start)
            }
            // With no line end before it, it is no directive.
            None if lexer.byte(0) == b'#'
                && offset > 0
                && start <= offset as usize + 1
                && self.text[start - 1] != b'\n' =>
            {
                self.found(Token::Mark(b'#'), start, start + 1);
            }
            None => self.fill_fully(),
        }
    }

    /// A token about which the lexer may complain. If it does, the token is read again by the full way.
    #[inline(never)]
    fn fill_with_other(&mut self, start: usize) {
        let complaints = &mut Vec::new();
        let mut lexer = Lexer::new(&self.text, SourceId::default(), start, complaints);
        let (token, end) = (lexer.token(self.names), lexer.at);
        if complaints.is_empty() { self.found(token, start, end) } else { self.fill_fully() }
    }

    #[inline(never)]
    fn fill_with_word(&mut self, start: usize) {
        let mut lexer = Lexer::new(&self.text, SourceId::default(), start, self.diagnostics);
        match (lexer.word(self.names), lexer.at) {
            (Token::Keyword(Word::Include), _) => self.fill_fully(),
            (word, end) => self.found(word, start, end),
        }
    }

    #[inline(always)]
    fn found(&mut self, token: Token, start: usize, end: usize) {
        if self.tokens >= limits::STATEMENT_TOKENS {
            return self.fill_fully();
        }
        let cursor = &mut self.reader.cursor;
        let span = Span { source: cursor.place.source, start: start as u32, end: end as u32 };
        (cursor.peeked, cursor.place.offset) = (Some((token, span)), span.end);
        self.tokens += 1;
    }

    #[inline(never)]
    fn fill_fully(&mut self) {
        if self.reader.resumptions.is_empty() && self.interruption.is_none() {
            self.open_root();
        }
        let next = loop {
            if self.interruption.is_some() {
                self.text = Contents::default();
                break (Token::End, self.reader.position());
            }
            match self.lex() {
                (Token::Keyword(Word::Include), keyword) => self.include(keyword),
                (Token::End, _) if self.leave_file() => {}
                next => break next,
            }
        };
        self.tokens += 1;
        if self.tokens > limits::STATEMENT_TOKENS {
            self.stop_at_length(next.1);
        }
        self.reader.cursor.peeked = Some(next);
    }

    #[cold]
    #[inline(never)]
    fn stop_at_length(&mut self, span: Span) {
        let message = format!("one statement may have at most {} tokens", limits::STATEMENT_TOKENS);
        self.stop(Diagnostic::error("limit", span, message));
    }

    /// The next token of the current file, after any directives.
    #[inline(never)]
    pub(super) fn lex(&mut self) -> (Token, Span) {
        let Place { source, offset, .. } = self.reader.cursor.place;
        if self.text.is_empty() {
            self.text = self.sources.file(self.sources.file_of(source)).text.clone();
        }
        let known = self.diagnostics.len();
        let mut lexer = Lexer::new(&self.text, source, offset as usize, self.diagnostics);
        let mut starts_line = lexer.skip_trivia(true) || offset == 0;
        while starts_line && lexer.byte(0) == b'#' {
            let mut preprocessor = Preprocessor {
                lexer: &mut lexer,
                reader: self.reader,
                names: self.names,
                is_class: self.is_class,
            };
            starts_line = preprocessor.directive() && lexer.skip_trivia(true);
        }
        let start = lexer.at;
        let token = if lexer.is_at_end() { Token::End } else { lexer.token(self.names) };
        let (span, odd_space) = (lexer.span_from(start), lexer.odd_space);
        self.reader.cursor.place.offset = span.end;
        if odd_space.is_some() || self.diagnostics.len() > known {
            self.after_complaints(odd_space, known, token, span);
        }
        (token, span)
    }

    #[cold]
    #[inline(never)]
    fn after_complaints(&mut self, odd_space: Option<Span>, known: usize, token: Token, place: Span) {
        let cursor = &mut self.reader.cursor;
        // An unclosed comment or code block has swallowed the rest of the file.
        cursor.has_gap |= matches!(token, Token::End | Token::Invalid)
            && place.end as usize == self.sources.text(place.source).len()
            && self.diagnostics[known..].iter().any(Diagnostic::is_error);
        if token == Token::Invalid && self.sources.slice(place).starts_with(b"\"") {
            let end = broken_string::end(self.sources.text(place.source), place.end as usize);
            cursor.place.offset = end.map_or(place.end, |end| end as u32);
            cursor.place.sought_to = cursor.place.sought_to.max(place.end + broken_string::REACH as u32);
        }
        if let Some(span) = odd_space
            && !std::mem::replace(&mut cursor.place.has_odd_space, true)
        {
            let message = "this file has non-breaking or invisible spaces, which llvm-tblgen would refuse";
            let warning =
                Diagnostic::warning("odd-space", span, message).with_help("this is the first of them");
            self.diagnostics.push(warning.with_fix("Replace with a plain space", span, " "));
        }
        if self.diagnostics.len() > known && has_too_many_errors(self.diagnostics) {
            self.stop(too_many_errors(place));
        }
    }
}

impl Tokens for Stream<'_> {
    #[inline(always)]
    fn peek(&mut self) -> (Token, Span) {
        if self.reader.cursor.peeked.is_none() {
            self.fill();
        }
        self.reader.cursor.peeked.unwrap_or((Token::End, Span::default()))
    }

    #[inline]
    fn take(&mut self) -> (Token, Span) {
        let next = self.peek();
        if next.0 != Token::End {
            (self.reader.cursor.previous, self.reader.cursor.peeked) = (Some(next), None);
        }
        next
    }

    #[inline]
    fn previous(&self) -> Option<(Token, Span)> {
        self.reader.cursor.previous
    }

    fn slice(&self, span: Span) -> &[u8] {
        self.sources.slice(span)
    }

    fn on_one_line(&self, first: Span, second: Span) -> bool {
        self.sources.on_one_line(first, second)
    }

    fn language(&self) -> Option<Language> {
        Some(self.options.language)
    }

    fn join(&mut self, strings: &[Symbol]) -> Symbol {
        self.names.join(strings.iter().copied())
    }

    /// A checkpoint allows for one token of lookahead.
    fn is_at_body(&mut self) -> bool {
        false
    }

    fn has_gap(&self) -> bool {
        self.reader.has_gap()
    }

    fn note_gap(&mut self) {
        self.reader.cursor.has_gap = true;
    }

    fn error_of_next(&mut self) -> Option<&mut Diagnostic> {
        let (_, next) = self.reader.cursor.peeked?;
        self.diagnostics
            .last_mut()
            .filter(|last| (last.span.source, last.span.start) == (next.source, next.start))
    }

    fn is_deaf(&self) -> bool {
        self.interruption.is_some()
    }

    fn report(&mut self, error: Diagnostic) {
        if self.is_deaf() || is_repeat(&error, self.diagnostics) {
            return;
        }
        let span = error.span;
        self.diagnostics.push(error);
        if has_too_many_errors(self.diagnostics) {
            self.stop(too_many_errors(span));
        }
    }

    fn last_error(&self) -> Option<Span> {
        self.diagnostics.last().filter(|last| last.code == "syntax").map(|last| last.span)
    }

    fn refuse(&mut self, error: Diagnostic) {
        self.stop(error);
    }
}
