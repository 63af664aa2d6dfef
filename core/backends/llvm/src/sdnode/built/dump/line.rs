//! Parses one line of a DAG dump: `t9: ch,glue = BPFISD::MEMCPY t0, t2:1, Constant:i64<8>`.

use std::ops::Range;

use crate::sdnode::built::{Operand, Producer};
use crate::sdnode::model::ValueType;

pub struct Line<'a> {
    pub id: &'a str,
    pub results: Vec<ValueType>,
    pub opcode: &'a str,
    /// What this node is to another that uses it.
    pub producer: Producer,
    /// The operands, or the first piece that is not one.
    pub operands: Result<Vec<Use<'a>>, &'a str>,
    /// From the id to the end of the line.
    pub extent: Range<usize>,
}

pub enum Use<'a> {
    /// A result of a node that has its own line.
    Result(&'a str, usize),
    /// A node without operands, which is printed in place.
    Inline(Operand),
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic()) && leading_name(word) == word
}

fn leading_name(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())]
}

/// `t12`; or an address, which is what a build without assertions prints.
fn is_id(word: &str) -> bool {
    let digits = |prefix, radix| {
        word.strip_prefix(prefix)
            .is_some_and(|rest: &str| !rest.is_empty() && rest.chars().all(|c| c.is_digit(radix)))
    };
    digits("t", 10) || digits("0x", 16)
}

/// Splits at separators that lie outside brackets and quotes. Details such as a memory operand or
/// a symbol's name may hold anything.
fn split_outside(text: &str, separator: char) -> Vec<&str> {
    let (mut pieces, mut closers, mut start) = (Vec::new(), Vec::new(), 0);
    for (at, c) in text.char_indices() {
        match c {
            _ if closers.last() == Some(&c) => drop(closers.pop()),
            _ if matches!(closers.last(), Some('"' | '\'')) => {}
            '"' | '\'' => closers.push(c),
            '<' => closers.push('>'),
            '(' => closers.push(')'),
            '[' => closers.push(']'),
            _ if c == separator && closers.is_empty() => {
                pieces.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// An opcode, which may have a namespace, and what follows it.
fn split_opcode(text: &str) -> (&str, &str) {
    let mut end = leading_name(text).len();
    while let Some(rest) = text[end..].strip_prefix("::") {
        end += 2 + leading_name(rest).len();
    }
    text.split_at(end)
}

fn producer(opcode: &str, details: &str) -> Producer {
    match (opcode, details.strip_prefix(':')) {
        ("Register", _) => Producer::Register,
        ("RegisterMask", _) => Producer::RegisterMask,
        ("ValueType", Some(named)) => Producer::Type(ValueType::parse(leading_name(named))),
        _ => Producer::Other,
    }
}

/// The operand that starts with `word`. LLVM never prints a bare type, but someone typing a line may.
fn parse_use(word: &str) -> Option<Use<'_>> {
    let (id, result) = word.split_once(':').unwrap_or((word, "0"));
    if is_id(id) {
        return Some(Use::Result(id, result.parse().ok()?));
    }
    if word == "<null>" {
        return Some(Use::Inline(Operand::default()));
    }
    let (opcode, rest) = split_opcode(word);
    let (ty, producer) = if rest.is_empty() {
        (Some(ValueType::parse(word)).filter(|ty| !matches!(ty, ValueType::Named(_)))?, Producer::Unknown)
    } else {
        let rest = rest.strip_prefix(':').filter(|_| !opcode.is_empty())?;
        let ty = Some(leading_name(rest)).filter(|ty| is_name(ty))?;
        (ValueType::parse(ty), producer(opcode, &rest[ty.len()..]))
    };
    Some(Use::Inline(Operand { ty: Some(ty), producer }))
}

/// Whether a word between the opcode and the operands is a flag, a detail or a divergence mark.
fn is_detail(word: &str) -> bool {
    word.is_empty()
        || word.starts_with(['<', '[', '#'])
        || word.starts_with("D:")
        || is_name(leading_name(word))
}

/// `file.c:3:5`, which ends the line in a build with debug information.
fn is_location(piece: &str) -> bool {
    piece.split(':').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit()))
}

fn parse_operands(text: &str) -> Result<Vec<Use<'_>>, &str> {
    let mut uses = Vec::new();
    for (nth, piece) in split_outside(text, ',').into_iter().enumerate() {
        let words = split_outside(piece.trim(), ' ');
        let details =
            words.iter().take_while(|word| nth == 0 && parse_use(word).is_none() && is_detail(word));
        let Some(word) = words.get(details.count()) else { continue };
        match parse_use(word) {
            Some(operand) => uses.push(operand),
            None if nth > 0 && is_location(piece) => break,
            None => return Err(piece.trim()),
        }
    }
    Ok(uses)
}

impl<'a> Line<'a> {
    /// Whatever precedes the node, such as `Legalizing:`, is skipped.
    pub fn parse(line: &'a str) -> Option<Self> {
        let (head, tail) = line.split_once(" = ")?;
        let (before, results) = head.rsplit_once(':')?;
        let id = before.rsplit([' ', '\t', ':']).next().filter(|id| is_id(id))?;
        let results = results.split(',').map(str::trim).filter(|name| !name.is_empty());
        let (opcode, rest) = split_opcode(tail.trim());
        Some(Self {
            id,
            results: results
                .map(|name| is_name(name).then(|| ValueType::parse(name)))
                .collect::<Option<_>>()?,
            opcode,
            producer: producer(opcode, rest),
            operands: parse_operands(rest),
            extent: before.len() - id.len()..line.trim_end().len(),
        })
    }
}
