//! Finds the rest of a string that has been broken over lines, so that the mistake gives one error.

use super::lexer::{Lexer, is_line_end};
use super::token::{ReservedOnly, Token};
use tdlab_base::source::SourceId;

/// The bytes after the end of the first line in which the closing quote is sought.
pub(super) const REACH: usize = 1000;

/// The offset after the closing quote of a string whose first line ends at `line_end`. It is none if that
/// quote seems to have been forgotten instead.
pub(super) fn end(text: &[u8], line_end: usize) -> Option<usize> {
    let mut start = line_end;
    for line in text[line_end..text.len().min(line_end + REACH)].split_inclusive(|&byte| is_line_end(byte)) {
        if begins_statement(line) {
            return None;
        }
        let quotes = quotes_in(line);
        if let Some(&first) = quotes.first() {
            let follows_value =
                line[first + 1..].trim_ascii_start().first().is_none_or(|it| b">,;)]#:{".contains(it));
            return (quotes.len() % 2 == 1 && follows_value).then_some(start + first + 1);
        }
        start += line.len();
    }
    None
}

/// Prose may begin with `if` or `let`, so a mark of TableGen's must follow too.
fn begins_statement(line: &[u8]) -> bool {
    let first = Lexer::new(line.trim_ascii_start(), SourceId::default(), 0, &mut Vec::new())
        .plain_token(&mut ReservedOnly);
    let code = line.split(|&byte| byte == b'"').next().unwrap_or_default();
    match first {
        Some(Token::Keyword(_)) => code.iter().any(|byte| b"=:;<{".contains(byte)),
        Some(Token::Mark(b'}')) => true,
        _ => code.trim_ascii_start().starts_with(b"//"),
    }
}

/// The offsets of the quotes that are not escaped.
fn quotes_in(line: &[u8]) -> Vec<usize> {
    let (mut quotes, mut bytes) = (Vec::new(), line.iter().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => quotes.push(at),
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
    quotes
}
