//! Cuts one file's bytes into tokens. Directives and includes are left to its callers.

use super::kind::TriviaKind;
use super::runs;
use super::token::{ReservedOnly, Symbols, Token, Word};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::names::Names;
use tdlab_base::source::{SourceId, Sources, Span};

/// A position in one file.
pub(super) struct Lexer<'a> {
    pub text: &'a [u8],
    pub source: SourceId,
    pub at: usize,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    /// The first space that LLVM would not take for one.
    pub odd_space: Option<Span>,
}

pub(super) fn is_word_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The byte that `\` and a letter stand for.
pub(super) fn unescape(letter: u8) -> Option<u8> {
    match letter {
        b't' => Some(b'\t'),
        b'n' => Some(b'\n'),
        b'\\' | b'\'' | b'"' => Some(letter),
        _ => None,
    }
}

/// The value of a number, `true` or `false`.
pub(super) fn number_value(written: &[u8]) -> Option<i64> {
    match Lexer::new(written, SourceId::default(), 0, &mut Vec::new()).token(&mut ReservedOnly) {
        Token::Int(number) | Token::Binary(number) => Some(number),
        Token::Keyword(word @ (Word::True | Word::False)) => Some((word == Word::True).into()),
        _ => None,
    }
}

/// The value of a string that is written with its quotes.
pub(super) fn string_value(written: &[u8]) -> Option<Vec<u8>> {
    let (names, ignored) = (&mut Names::default(), &mut Vec::new());
    match Lexer::new(written, SourceId::default(), 0, ignored).token(names) {
        Token::String(text) => Some(names.bytes(text).to_vec()),
        _ => None,
    }
}

/// The start of the token that follows `span` in its file.
pub fn next_token_after(sources: &Sources, span: Span) -> Span {
    let diagnostics = &mut Vec::new();
    let mut lexer = Lexer::new(sources.text(span.source), span.source, span.end as usize, diagnostics);
    lexer.skip_trivia(true);
    lexer.span_from(lexer.at)
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], source: SourceId, at: usize, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self { text, source, at, diagnostics, odd_space: None }
    }

    /// The byte `ahead` of the position; 0 past the end.
    #[inline(always)]
    pub fn byte(&self, ahead: usize) -> u8 {
        self.text.get(self.at + ahead).copied().unwrap_or(0)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    pub fn is_at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    pub fn span_from(&self, start: usize) -> Span {
        Span { source: self.source, start: start as u32, end: self.at as u32 }
    }

    #[inline(always)]
    pub fn take_while(&mut self, accept: impl Fn(u8) -> bool) -> &'a [u8] {
        let (rest, mut length) = (self.rest(), 0);
        while length < rest.len() && accept(rest[length]) {
            length += 1;
        }
        self.at += length;
        &rest[..length]
    }

    #[inline(always)]
    fn take_word(&mut self) -> &'a [u8] {
        let word = runs::word(self.rest());
        self.at += word.len();
        word
    }

    /// Skips spaces and `\n`. Only after a line end are there many.
    #[inline(always)]
    pub fn skip_blanks(&mut self) {
        // Whether one space follows a token is too hard to predict for a branch.
        self.at += usize::from(self.byte(0) == b' ');
        while matches!(self.byte(0), b' ' | b'\n') {
            self.at += 1 + runs::spaces(&self.text[self.at + 1..]);
        }
    }

    /// A macro's name, or nothing.
    pub fn take_identifier(&mut self) -> &'a [u8] {
        if is_word_start(self.byte(0)) { self.take_word() } else { &[] }
    }

    #[cold]
    #[inline(never)]
    fn invalid(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> Token {
        self.diagnostics.push(Diagnostic::error(code, span, message));
        Token::Invalid
    }

    /// The character at the position and its length. A stray byte is taken as Windows-1252.
    fn character(&self) -> (char, usize) {
        let head = &self.rest()[..self.rest().len().min(4)];
        match head.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
            Some(character) => (character, character.len_utf8()),
            None => match self.byte(0) {
                0x91..=0x94 => (['‘', '’', '“', '”'][usize::from(self.byte(0) - 0x91)], 1),
                0xA0 => ('\u{A0}', 1),
                _ => (char::REPLACEMENT_CHARACTER, 1),
            },
        }
    }

    /// Skips spaces and comments, and line ends too if `across_lines`. Tells whether it passed one.
    #[inline]
    pub fn skip_trivia(&mut self, across_lines: bool) -> bool {
        self.skip_trivia_noting(across_lines, |_, _| {})
    }

    /// The same, showing each comment to `note`.
    #[inline(always)]
    pub fn skip_trivia_noting(&mut self, across_lines: bool, mut note: impl FnMut(TriviaKind, Span)) -> bool {
        let mut passed_line_end = false;
        loop {
            self.at += runs::spaces(self.rest());
            let start = self.at;
            match self.byte(0) {
                b'\t' => self.at += 1,
                b'\n' | b'\r' if across_lines => (self.at, passed_line_end) = (self.at + 1, true),
                b'/' if self.byte(1) == b'/' => {
                    self.at += runs::line(self.rest());
                    note(TriviaKind::LineComment, self.span_from(start));
                }
                b'/' if self.byte(1) == b'*' => {
                    self.skip_block_comment();
                    note(TriviaKind::BlockComment, self.span_from(start));
                }
                0x80.. if self.skip_odd_space() => {}
                _ => return passed_line_end,
            }
        }
    }

    #[cold]
    #[inline(never)]
    pub fn skip_odd_space(&mut self) -> bool {
        let (character, length) = self.character();
        let is_space = !character.is_ascii() && character.is_whitespace()
            || matches!(character, '\u{200B}' | '\u{2060}' | '\u{FEFF}');
        if is_space {
            self.at += length;
            self.odd_space = self.odd_space.or(Some(self.span_from(self.at - length)));
        }
        is_space
    }

    #[inline(never)]
    pub fn skip_block_comment(&mut self) {
        let (start, mut depth) = (self.at, 0);
        while !self.is_at_end() {
            match (self.byte(0), self.byte(1)) {
                (b'/', b'*') => (self.at, depth) = (self.at + 2, depth + 1),
                (b'*', b'/') if depth == 1 => {
                    self.at += 2;
                    return self.refuse_nul(start);
                }
                (b'*', b'/') => (self.at, depth) = (self.at + 2, depth - 1),
                _ => self.at += 1,
            }
        }
        let opening = Span { end: start as u32 + 2, ..self.span_from(start) };
        let error = Diagnostic::error("unterminated", opening, "this comment is never closed");
        self.diagnostics.push(error.with_help("comments nest: every `/*` inside one needs its own `*/`"));
    }

    /// Reports a zero byte since `start`. LLVM lets one pass only in a string or a `//` comment.
    fn refuse_nul(&mut self, start: usize) {
        if let Some(at) = memchr::memchr(0, &self.text[start..self.at]).map(|offset| (start + offset) as u32)
        {
            let span = Span { source: self.source, start: at, end: at + 1 };
            self.invalid("bad-character", span, "the character U+0000 cannot stand outside a string");
        }
    }

    /// The token at the position, if it is a word or one of the commonest marks.
    #[inline(always)]
    pub fn plain_token(&mut self, names: &mut impl Symbols) -> Option<Token> {
        self.plain_mark().or_else(|| is_word_start(self.byte(0)).then(|| self.word(names)))
    }

    #[inline(always)]
    pub fn plain_mark(&mut self) -> Option<Token> {
        // A `match` would jump through a table.
        static IS_PLAIN: [bool; 256] = {
            let (mut table, mut marks) = ([false; 256], b":;,<>]{}()=?".as_slice());
            while let [mark, rest @ ..] = marks {
                (table[*mark as usize], marks) = (true, rest);
            }
            table
        };
        let mark = self.byte(0);
        (IS_PLAIN[usize::from(mark)] || mark == b'[' && self.byte(1) != b'{').then(|| {
            self.at += 1;
            Token::Mark(mark)
        })
    }

    /// The token at the position, which is not at trivia or the end.
    #[inline(never)]
    pub fn token(&mut self, names: &mut impl Symbols) -> Token {
        if let Some(token) = self.plain_token(names) {
            return token;
        }
        let first = self.byte(0);
        match first {
            b'0'..=b'9' if self.digits_start_word() => self.word(names),
            b'0'..=b'9' => self.number(),
            b'-' | b'+' if self.byte(1).is_ascii_digit() => self.number(),
            b'"' => self.string(names),
            b'[' => self.code(names),
            b'$' if is_word_start(self.byte(1)) => {
                self.at += 1;
                Token::DagName(names.symbol(self.take_word()))
            }
            b'!' if self.byte(1).is_ascii_alphabetic() => {
                self.at += 1;
                Token::Operator(names.symbol(self.take_while(|byte| byte.is_ascii_alphabetic())))
            }
            b'.' if self.rest().starts_with(b"...") => {
                self.at += 3;
                Token::Ellipsis
            }
            b'.' if self.byte(1) == b'.' => self.two_dots(),
            b'#' | b'.' | b'-' | b'+' => {
                self.at += 1;
                Token::Mark(first)
            }
            _ => self.stray(names),
        }
    }

    #[inline(always)]
    pub fn word(&mut self, names: &mut impl Symbols) -> Token {
        let symbol = names.symbol(self.take_word());
        Word::keyword(symbol).map_or(Token::Name(symbol), Token::Keyword)
    }

    #[cold]
    #[inline(never)]
    fn two_dots(&mut self) -> Token {
        self.at += 2;
        let span = self.span_from(self.at - 2);
        let error = Diagnostic::error("bad-character", span, "a range is written with three dots");
        self.diagnostics.push(error.with_fix("Change to `...`", span, "..."));
        Token::Ellipsis
    }

    /// A name may begin with digits, as in `3DNow`, unless what follows them looks like `x1` or `b1`.
    fn digits_start_word(&self) -> bool {
        let digits = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        match (self.byte(digits), self.byte(digits + 1)) {
            (b'b', b'0' | b'1') => false,
            (b'x', next) if next.is_ascii_hexdigit() => false,
            (next, _) => is_word_start(next),
        }
    }

    #[inline(never)]
    fn number(&mut self) -> Token {
        let (start, is_negative) = (self.at, self.byte(0) == b'-');
        let (radix, prefix) = match (self.byte(0), self.byte(1)) {
            (b'0', b'x') => (16, 2),
            (b'0', b'b') => (2, 2),
            (first, _) => (10, usize::from(!first.is_ascii_digit())),
        };
        self.at += prefix;
        let digits = self.take_while(|byte| char::from(byte).is_digit(radix));
        let magnitude = digits.iter().try_fold(0_u64, |number, &digit| {
            number.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
        });
        // Numbers from 2^63 up are accepted and wrap, so that masks can be written in full.
        match magnitude {
            Some(magnitude) if is_negative && magnitude <= 1 << 63 => {
                Token::Int((magnitude as i64).wrapping_neg())
            }
            Some(magnitude) if radix == 2 => Token::Binary(magnitude as i64),
            Some(magnitude) if !is_negative => Token::Int(magnitude as i64),
            _ => self.invalid("bad-number", self.span_from(start), "this number does not fit in 64 bits"),
        }
    }

    #[inline(never)]
    fn string(&mut self, names: &mut impl Symbols) -> Token {
        let text = runs::plain_text(&self.text[self.at + 1..]);
        if self.byte(1 + text.len()) != b'"' {
            return self.unusual_string(names);
        }
        self.at += text.len() + 2;
        Token::String(names.symbol(text))
    }

    /// One that has an escape, or no end.
    #[inline(never)]
    fn unusual_string(&mut self, names: &mut impl Symbols) -> Token {
        let (start, mut unescaped) = (self.at, Vec::new());
        self.at += 1;
        loop {
            let run = runs::plain_text(self.rest());
            self.at += run.len();
            if self.byte(0) == b'"' {
                self.at += 1;
                unescaped.extend_from_slice(run);
                return Token::String(names.symbol(&unescaped));
            }
            if self.byte(0) != b'\\' || is_line_end(self.byte(1)) || self.at + 1 == self.text.len() {
                self.take_while(|byte| !is_line_end(byte));
                let error = Diagnostic::error(
                    "unterminated",
                    self.span_from(start),
                    "this string is not closed on its line",
                );
                self.diagnostics
                    .push(error.with_help("text of several lines goes in a code block: `[{ ... }]`"));
                return Token::Invalid;
            }
            unescaped.extend_from_slice(run);
            unescaped.push(self.escape());
        }
    }

    #[inline(never)]
    fn escape(&mut self) -> u8 {
        let start = self.at;
        if let Some(byte) = unescape(self.byte(1)) {
            self.at += 2;
            return byte;
        }
        self.at += 1;
        let message = format!("`\\{}` is not an escape", self.character().0);
        let error = Diagnostic::error("bad-escape", self.span_from(start), message);
        self.diagnostics.push(error.with_help(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#));
        b'\\'
    }

    #[inline(never)]
    fn code(&mut self, names: &mut impl Symbols) -> Token {
        let start = self.at;
        self.at += 2;
        let opening = self.span_from(start);
        while !self.is_at_end() {
            self.at += memchr::memchr(b'}', self.rest()).unwrap_or(self.rest().len());
            // The byte after a `}` is passed over even if it is a `}`, so `}}]` does not close the block.
            let is_closed = self.byte(1) == b']';
            self.at = self.text.len().min(self.at + 2);
            if is_closed {
                self.refuse_nul(start);
                return Token::Code(names.symbol(&self.text[start + 2..self.at - 2]));
            }
        }
        let error = Diagnostic::error("unterminated", opening, "this code block is never closed");
        self.diagnostics.push(error.with_help("it ends at `}]`, but not at `}}]`: write `} }]`"));
        Token::Invalid
    }

    #[cold]
    #[inline(never)]
    fn stray(&mut self, names: &mut impl Symbols) -> Token {
        let (start, (character, length)) = (self.at, self.character());
        self.at += length;
        let message = match character {
            '“' | '”' | '„' | '‘' | '’' | '\'' => return self.misquoted(start, character, names),
            '$' => "`$` must be followed by a name that starts with a letter or `_`".into(),
            '!' => "`!` must be followed by the name of an operator, as in `!not(x)`".into(),
            '*' | '/' | '&' | '|' | '^' | '~' | '%' => {
                format!("TableGen has no `{character}`; its operators are written like `!mul(a, b)`")
            }
            '!'..='~' => format!("`{character}` cannot stand outside a string"),
            '\0' => {
                "a zero byte cannot stand outside a string; if this file is UTF-16, save it as UTF-8".into()
            }
            char::REPLACEMENT_CHARACTER => "these bytes are not text".into(),
            _ => format!("the character U+{:04X} cannot stand outside a string", u32::from(character)),
        };
        self.take_while(|byte| !byte.is_ascii() || byte == character as u8);
        self.invalid("bad-character", self.span_from(start), message)
    }

    /// A string in quotes of the wrong sort is reported once and then taken as meant.
    fn misquoted(&mut self, start: usize, opening: char, names: &mut impl Symbols) -> Token {
        let (code, sort) =
            if opening == '\'' { ("bad-character", "single") } else { ("smart-quotes", "smart") };
        let message = format!("a string needs straight double quotes (\"), not {sort} quotes ({opening})");
        let (content, quote) = (self.at, self.span_from(start));
        while !self.is_at_end() && !is_line_end(self.byte(0)) {
            let (end, (character, length)) = (self.at, self.character());
            self.at += length;
            if matches!(
                (opening, character),
                ('“' | '”' | '„', '“' | '”' | '"') | ('‘' | '’' | '\'', '‘' | '’' | '\'')
            ) {
                let (text, span) = (&self.text[content..end], self.span_from(start));
                let straight = format!("\"{}\"", String::from_utf8_lossy(text));
                self.diagnostics.push(Diagnostic::error(code, span, message).with_fix(
                    "Use straight quotes",
                    span,
                    straight,
                ));
                return Token::String(names.symbol(text));
            }
        }
        self.invalid(code, quote, message)
    }
}
