//! A format as an editor sees it: its variables and directives, however faulty the rest is.

use std::ops::Range;

use super::scan::{self, Token};

/// A `$name`, or a word that may be a directive. Either may be only begun.
pub struct Word {
    /// Its bytes, with any `$`.
    pub range: Range<usize>,
    pub is_variable: bool,
    /// Whether it stands among the arguments of `type` or `functional-type`.
    pub is_in_type: bool,
}

/// The records in whose formats a directive may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Op,
    /// A type or an attribute.
    Parametric,
    Either,
}

/// How a directive is written, and what it does.
pub struct DirectiveHelp {
    pub usage: &'static str,
    pub owner: Owner,
    pub help: &'static str,
}

impl DirectiveHelp {
    pub fn name(&self) -> &'static str {
        self.usage.split(['(', '<']).next().unwrap_or_default()
    }
}

pub fn directives() -> impl Iterator<Item = DirectiveHelp> {
    use Owner::{Either, Op, Parametric};
    let all = [
        (
            "attr-dict",
            Op,
            "The attributes that the format does not name, in braces. Every op's format needs it.",
        ),
        (
            "attr-dict-with-keyword",
            Op,
            "As `attr-dict`, but after the word `attributes`, so that it is not taken for a region.",
        ),
        ("prop-dict", Op, "The properties that the format does not name, as `<{...}>`."),
        ("operands", Op, "All the operands, with commas between them."),
        ("results", Op, "All the results. It stands only inside `type` or `functional-type`."),
        ("regions", Op, "All the regions, with commas between them."),
        ("successors", Op, "All the successors, with commas between them."),
        ("params", Parametric, "All the parameters, in order and with commas between them."),
        ("type($x)", Op, "The type of an operand or a result, or the types of `operands` or `results`."),
        (
            "functional-type($inputs, $results)",
            Op,
            "Types in the shape of a function's: `(i32, i32) -> f32`.",
        ),
        (
            "qualified($x)",
            Either,
            "Prints a type or an attribute with its dialect and mnemonic, which are otherwise left out.",
        ),
        ("ref($x)", Either, "Hands a `custom` directive something that the format has already parsed."),
        (
            "custom<Name>($x, ...)",
            Either,
            "Leaves its arguments to the C++ functions `parseName` and `printName`.",
        ),
        ("struct($x, ...)", Parametric, "Parameters as `name = value`, which may be written in any order."),
        (
            "oilist(`a` $x | `b` $y)",
            Op,
            "Optional clauses that may be written in any order, each begun by its keyword.",
        ),
    ];
    all.into_iter().map(|(usage, owner, help)| DirectiveHelp { usage, owner, help })
}

/// The word that a cursor touches, which is empty where one could begin. There is none in a literal, in
/// C++, or in the name of a `custom` directive.
pub fn word_at(text: &str, cursor: usize) -> Option<Word> {
    // The word before each parenthesis that is open.
    let (mut open, mut previous, mut from) = (Vec::new(), "", 0);
    loop {
        let (token, range) = tolerant_token_at(text, from);
        let is_in_type = matches!(open.last(), Some(&("type" | "functional-type")));
        let is_custom_name = previous == "<";
        let is_word = matches!(token, Token::Variable | Token::Word);
        if is_word && (range.start..=range.end).contains(&cursor) {
            return (!is_custom_name).then_some(Word {
                range,
                is_variable: token == Token::Variable,
                is_in_type,
            });
        }
        if token == Token::End || cursor <= range.start {
            return (!is_custom_name).then_some(Word {
                range: cursor..cursor,
                is_variable: false,
                is_in_type,
            });
        }
        let is_unclosed =
            token == Token::Literal && (range.len() == 1 || !text[range.clone()].ends_with('`'));
        if cursor < range.end || is_unclosed && cursor == range.end {
            return None;
        }
        match token {
            Token::Mark('(') => open.push(previous),
            Token::Mark(')') => drop(open.pop()),
            _ => {}
        }
        (from, previous) = (range.end, &text[range]);
    }
}

/// A literal that is not closed ends at a space, a lone `$` is a variable, and any other fault is a mark.
fn tolerant_token_at(text: &str, from: usize) -> (Token, Range<usize>) {
    let start = text.len() - text[from..].trim_start().len();
    let rest = &text[start..];
    match (scan::token_at(text, start), rest.chars().next()) {
        (Ok((Token::Literal, range)), _)
            if rest.starts_with("` `") || !text[range.clone()].contains(char::is_whitespace) =>
        {
            (Token::Literal, range)
        }
        (_, Some('`')) => {
            (Token::Literal, start..start + rest.find(char::is_whitespace).unwrap_or(rest.len()))
        }
        (Ok(token), _) => token,
        (Err(_), Some('$')) => (Token::Variable, start..start + 1),
        (Err(_), first) => (Token::Mark(' '), start..start + first.map_or(1, char::len_utf8)),
    }
}

/// Each `$name` in a format, a predicate or other text in which MLIR substitutes, with its `$`.
pub fn variables(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let dollars = (0..text.len()).filter(move |&at| text[at] == b'$');
    let length = move |at: usize| text[at + 1..].iter().take_while(|&&byte| scan::is_name_byte(byte)).count();
    // A `$` inside a word is a part of a keyword.
    let begins_word = move |&at: &usize| at == 0 || !scan::is_name_byte(text[at - 1]);
    dollars.filter(begins_word).map(move |at| at..at + 1 + length(at)).filter(|range| range.len() > 1)
}

#[test]
fn every_directive_has_its_help() {
    let names: Vec<_> = directives().map(|help| help.name()).collect();
    assert_eq!(names, super::tree::DIRECTIVES.iter().map(|(name, ..)| *name).collect::<Vec<_>>());
}
