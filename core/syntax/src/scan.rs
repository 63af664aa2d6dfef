//! One file's tokens for the editor: no include is followed, and both branches of a condition are kept.

use super::lexer::{Lexer, is_line_end};
use super::token::{Token, Word};
use tdlab_base::names::{Names, Symbol};
use tdlab_base::source::SourceId;

/// As much of a token as the editor needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lexeme {
    Name(Symbol),
    Keyword(Word),
    String(Symbol),
    /// A number, a code block, `true` or `false`.
    Literal,
    DagName(Symbol),
    Operator(Symbol),
    Mark(u8),
    Other,
    End,
}

/// A range of bytes in a file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Extent {
    pub start: u32,
    pub end: u32,
}

impl Extent {
    /// Whether a cursor at `offset` is in it or at either end.
    pub fn touches(self, offset: u32) -> bool {
        self.start <= offset && offset <= self.end
    }
}

#[derive(Clone, Copy)]
pub enum Directive {
    Include(Symbol),
    Define(Symbol),
    /// `#ifdef` if true, else `#ifndef`.
    If(Symbol, bool),
    Else,
    Endif,
}

/// A file's tokens, and apart from them its directives. An include's extent is that of its path.
#[derive(Default)]
pub struct Scan {
    pub tokens: Vec<(Lexeme, Extent)>,
    pub directives: Vec<(Directive, Extent)>,
}

pub fn scan(text: &[u8], names: &mut Names) -> Scan {
    let (mut scan, ignored) = (Scan::default(), &mut Vec::new());
    let mut lexer = Lexer::new(text, SourceId::default(), 0, ignored);
    loop {
        let starts_line = (lexer.at == 0) | lexer.skip_trivia(true);
        let start = lexer.at as u32;
        if lexer.is_at_end() {
            return scan;
        }
        if starts_line && let Some(directive) = directive(&mut lexer, names) {
            scan.directives.push((directive, Extent { start, end: lexer.at as u32 }));
            continue;
        }
        let lexeme = match lexer.token(names) {
            Token::Name(name) => Lexeme::Name(name),
            Token::Keyword(Word::True | Word::False) | Token::Int(_) | Token::Binary(_) | Token::Code(_) => {
                Lexeme::Literal
            }
            Token::Keyword(word) => Lexeme::Keyword(word),
            Token::String(text) => Lexeme::String(text),
            Token::DagName(name) => Lexeme::DagName(name),
            Token::Operator(name) => Lexeme::Operator(name),
            Token::Mark(mark) => Lexeme::Mark(mark),
            Token::Ellipsis | Token::Invalid | Token::End => Lexeme::Other,
        };
        lexer.diagnostics.clear();
        let extent = Extent { start, end: lexer.at as u32 };
        if let (Some((Lexeme::Keyword(Word::Include), _)), Lexeme::String(path)) =
            (scan.tokens.last(), lexeme)
        {
            scan.tokens.pop();
            scan.directives.push((Directive::Include(path), extent));
        } else {
            scan.tokens.push((lexeme, extent));
        }
    }
}

fn directive(lexer: &mut Lexer<'_>, names: &mut Names) -> Option<Directive> {
    let after = lexer.rest().strip_prefix(b"#")?;
    let mut line = after.split(|&byte| is_line_end(byte)).next()?.split(|&byte| !is_word_byte(byte));
    let word = line.next()?;
    let name = names.intern(line.find(|word| !word.is_empty()).unwrap_or_default());
    let directive = match word {
        b"define" => Directive::Define(name),
        b"ifdef" | b"ifndef" => Directive::If(name, word == b"ifdef"),
        b"else" => Directive::Else,
        b"endif" => Directive::Endif,
        _ => return None,
    };
    lexer.take_while(|byte| !is_line_end(byte) && byte != b'/');
    Some(directive)
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
