//! Cuts a format into tokens.

use std::ops::Range;

use super::flaw::{Flaw, Ruled};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Literal,
    Code,
    Variable,
    Word,
    Mark(char),
    End,
}

const MARKS: &str = "^:,=<>?()*|";

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The token at or after `start`, and its bytes. The end is placed after the last token.
pub fn token_at(text: &str, from: usize) -> Ruled<(Token, Range<usize>)> {
    let rest = text[from..].trim_start_matches([' ', '\t', '\n', '\r', '\0']);
    let start = text.len() - rest.len();
    let Some(first) = rest.chars().next() else { return Ok((Token::End, from..from)) };
    let alone = start..start + first.len_utf8();
    let run = |allows: &dyn Fn(u8) -> bool| 1 + rest.bytes().skip(1).take_while(|&byte| allows(byte)).count();
    let (token, length) = match first {
        '`' => {
            let unclosed = || Flaw::error("format-syntax", &alone, "this literal has no closing backtick");
            (Token::Literal, rest[1..].find('`').ok_or_else(unclosed)? + 2)
        }
        '"' => {
            let unclosed = || Flaw::error("format-syntax", &alone, "this string has no closing quote");
            (Token::Code, quoted_length(rest).ok_or_else(unclosed)?)
        }
        '$' if rest[1..].starts_with(|next: char| next.is_ascii_alphabetic() || next == '_') => {
            (Token::Variable, run(&is_name_byte))
        }
        '$' => return Err(Flaw::error("format-syntax", &alone, "a name must follow `$`")),
        '_' | 'a'..='z' | 'A'..='Z' => (Token::Word, run(&|byte| is_name_byte(byte) || byte == b'-')),
        _ if MARKS.contains(first) => (Token::Mark(first), 1),
        _ => return Err(unquoted(if rest.starts_with("->") { "->" } else { &text[alone] }, start)),
    };
    Ok((token, start..start + length))
}

fn quoted_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => return Some(at + 1),
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
    None
}

/// Whether text between backticks is something that MLIR's parser can match.
pub fn is_literal(text: &str) -> bool {
    let is_keyword = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.bytes().all(|byte| is_name_byte(byte) || b"$.".contains(&byte));
    is_keyword || ["->", "..."].contains(&text) || text.len() == 1 && ":,=<>()[]{}?+-*".contains(text)
}

/// The flaw of text that stands bare where an element should.
pub fn unquoted(text: &str, start: usize) -> Box<Flaw> {
    let range = start..start + text.len();
    let flaw =
        Flaw::error("format-syntax", &range, format!("`{text}` is not a literal, a variable or a directive"));
    if !is_literal(text) {
        return flaw;
    }
    flaw.help("what is printed as it stands goes between backticks").replace(
        "Put it between backticks".into(),
        range,
        format!("`{text}`"),
    )
}
