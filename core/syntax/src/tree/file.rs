//! The tokens of one whole file. No include is followed, and what lies between the tokens is kept.

use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::limits;
use tdlab_base::names::{Names, Symbol};
use tdlab_base::options::Language;
use tdlab_base::source::{SourceId, Span};

use super::{DirectiveKind, Extent, Trivia, TriviaKind};
use crate::directive::Preprocessor;
use crate::grammar::{Tokens, is_repeat};
use crate::lexer::{Lexer, is_line_end};
use crate::reader::Reader;
use crate::token::{ReservedOnly, Token, Word};

/// Which branches of `#ifdef` and `#ifndef` are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Branches {
    All,
    /// Those that are taken if the file's own are the only macros.
    Taken,
}

pub(super) struct FileTokens<'a> {
    lexer: Lexer<'a>,
    next: (Token, Span),
    previous: Option<(Token, Span)>,
    pub trivia: Vec<Trivia>,
    branches: Branches,
    /// The open conditions and the macros.
    reader: Reader,
    macro_names: Names,
    /// A word that is being typed and has not been reached.
    typed: Option<Extent>,
}

impl<'a> FileTokens<'a> {
    pub fn new(
        text: &'a [u8],
        start: u32,
        branches: Branches,
        typed: Option<Extent>,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let mut tokens = Self {
            lexer: Lexer::new(text, SourceId::default(), start as usize, diagnostics),
            next: (Token::End, Span::default()),
            previous: None,
            trivia: Vec::new(),
            branches,
            reader: Reader::default(),
            macro_names: Names::default(),
            typed,
        };
        tokens.next = tokens.lex_fully();
        tokens
    }

    /// Most tokens are a word or a lone mark, with only blanks before it. Those are taken by a short way.
    #[inline]
    fn lex(&mut self) -> (Token, Span) {
        let before = self.lexer.at;
        self.lexer.take_while(|byte| matches!(byte, b' ' | b'\n'));
        let start = self.lexer.at;
        match self.lexer.plain_token(&mut ReservedOnly) {
            Some(token) if token != Token::Keyword(Word::Include) && !self.is_typed_by(start) => {
                (token, self.lexer.span_from(start))
            }
            _ => {
                self.lexer.at = before;
                self.lex_fully()
            }
        }
    }

    #[inline]
    fn is_typed_by(&self, offset: usize) -> bool {
        self.typed.is_some_and(|typed| typed.start as usize <= offset)
    }

    #[inline(never)]
    fn lex_fully(&mut self) -> (Token, Span) {
        loop {
            self.lexer.diagnostics.truncate(limits::ERRORS);
            let is_first = self.lexer.at == 0;
            let starts_line = self.pass_comments() || is_first;
            if starts_line && self.lexer.byte(0) == b'#' && self.directive() {
                continue;
            }
            let start = self.lexer.at;
            if let Some(typed) = self.typed.take_if(|typed| typed.start as usize <= start) {
                return self.typed_word(typed);
            }
            if self.lexer.is_at_end() {
                return (Token::End, self.end_of_file());
            }
            match (self.lexer.token(&mut ReservedOnly), self.lexer.span_from(start)) {
                (Token::Keyword(Word::Include), keyword) => self.include(keyword),
                next => return next,
            }
        }
    }

    /// Passes spaces and comments, and tells whether a line ended among them.
    fn pass_comments(&mut self) -> bool {
        let trivia = &mut self.trivia;
        self.lexer.skip_trivia_noting(true, |kind, span| trivia.push(Trivia { kind, extent: span.into() }))
    }

    fn keep(&mut self, kind: TriviaKind, span: Span) {
        if span.start < span.end {
            self.trivia.push(Trivia { kind, extent: span.into() });
        }
    }

    fn typed_word(&mut self, typed: Extent) -> (Token, Span) {
        let (span, unknown) = (typed.in_source(SourceId::default()), Word::Empty.symbol());
        self.lexer.at = self.lexer.at.max(typed.end as usize);
        match self.slice(span) {
            [b'!', ..] => (Token::Operator(unknown), span),
            [b'$', ..] => (Token::DagName(unknown), span),
            _ => (Token::Name(unknown), span),
        }
    }

    fn preprocessor(&mut self) -> Preprocessor<'_, 'a> {
        let Self { lexer, reader, macro_names, .. } = self;
        Preprocessor { lexer, reader, names: macro_names, is_class: &|_| false }
    }

    /// Keeps the directive at a `#` that starts a line, if it is one and not a paste.
    fn directive(&mut self) -> bool {
        let known = self.lexer.diagnostics.len();
        let Some(line) = self.preprocessor().line() else { return false };
        self.keep(TriviaKind::Directive(line.kind), line.word);
        self.lexer.diagnostics.retain(Diagnostic::is_error);
        let is_faulty = self.lexer.diagnostics.len() > known;
        let rest = line.name.unwrap_or(line.word).end as usize;
        if let Some(name) = line.name {
            self.keep(TriviaKind::Argument, name);
        }
        // The preprocessor has passed the comments on the line without keeping them.
        let line_end = std::mem::replace(&mut self.lexer.at, rest);
        if is_faulty {
            self.lexer.at = line_end;
            self.keep(TriviaKind::Skipped, self.lexer.span_from(rest));
        }
        if line.skips && self.branches == Branches::Taken {
            self.skip_branch(line_end);
        }
        true
    }

    /// Keeps a branch whole, and the directive that ends it. The line that opens it ends at `line_end`.
    fn skip_branch(&mut self, line_end: usize) {
        let Self { lexer, trivia, .. } = self;
        lexer.skip_trivia_noting(false, |kind, span| trivia.push(Trivia { kind, extent: span.into() }));
        self.lexer.at = line_end;
        let closing = self.preprocessor().skip_branch();
        let end = closing.map_or(self.lexer.at as u32, |(_, word)| word.start);
        self.keep(TriviaKind::Skipped, Span { end, ..self.lexer.span_from(line_end) });
        if let Some((kind, word)) = closing {
            self.keep(TriviaKind::Directive(kind), word);
            self.lexer.at = word.end as usize;
        }
    }

    fn include(&mut self, keyword: Span) {
        self.keep(TriviaKind::Directive(DirectiveKind::Include), keyword);
        let (after, known) = (self.lexer.at, self.trivia.len());
        self.pass_comments();
        let start = self.lexer.at;
        if self.lexer.byte(0) == b'"' {
            self.lexer.token(&mut ReservedOnly);
            return self.keep(TriviaKind::Argument, self.lexer.span_from(start));
        }
        self.report(Diagnostic::error("syntax", keyword, "expected a file's name in quotes after `include`"));
        self.trivia.truncate(known);
        self.lexer.at = after;
    }

    #[cold]
    fn end_of_file(&mut self) -> Span {
        if let Some(error) = self.reader.unclosed_condition() {
            self.report(error);
        }
        self.lexer.span_from(self.lexer.at)
    }
}

impl Tokens for FileTokens<'_> {
    #[inline(always)]
    fn peek(&mut self) -> (Token, Span) {
        self.next
    }

    #[inline(always)]
    fn take(&mut self) -> (Token, Span) {
        let taken = self.next;
        if taken.0 != Token::End {
            self.previous = Some(taken);
            self.next = self.lex();
        }
        taken
    }

    #[inline]
    fn previous(&self) -> Option<(Token, Span)> {
        self.previous
    }

    fn slice(&self, span: Span) -> &[u8] {
        self.lexer.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    fn on_one_line(&self, first: Span, second: Span) -> bool {
        !self.slice(Span { end: second.start, ..first }).iter().any(|&byte| is_line_end(byte))
    }

    fn language(&self) -> Option<Language> {
        None
    }

    fn join(&mut self, _: &[Symbol]) -> Symbol {
        Word::Empty.symbol()
    }

    /// Bits begin with a value, and so neither with a keyword nor with a type and a name.
    fn is_at_body(&mut self) -> bool {
        if self.next.0 != Token::Mark(b'{') {
            return false;
        }
        let ignored = &mut Vec::new();
        let mut ahead = Lexer::new(self.lexer.text, SourceId::default(), self.lexer.at, ignored);
        let mut next = || {
            ahead.skip_trivia(true);
            ahead.plain_token(&mut ReservedOnly)
        };
        match next() {
            Some(Token::Keyword(word)) => !matches!(word, Word::True | Word::False | Word::Include),
            Some(Token::Name(_)) => matches!(next(), Some(Token::Name(_))),
            _ => false,
        }
    }

    fn has_gap(&self) -> bool {
        false
    }

    fn note_gap(&mut self) {}

    fn is_deaf(&self) -> bool {
        self.lexer.diagnostics.len() >= limits::ERRORS
    }

    fn report(&mut self, error: Diagnostic) {
        if !self.is_deaf() && !is_repeat(&error, self.lexer.diagnostics) {
            self.lexer.diagnostics.push(error);
        }
    }

    fn refuse(&mut self, error: Diagnostic) {
        self.report(error);
    }
}
