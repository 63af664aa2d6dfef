//! Operators on strings, which are bytes. A result is a code block if LLVM's would be.

use super::list::as_list;
use super::site::{is_int, is_number, is_string};
use super::{Application, Folded, MANY, Operator, Site, operator};
use crate::{Evaluator, Outcome};
use tdlab_base::limits;
use tdlab_base::names::Symbol;
use tdlab_records::{Op, Type, Value};

pub(super) const OPERATORS: &[Operator] = &[
    operator(
        Op::StrConcat,
        (2, MANY),
        "!strconcat(a, b, ...)",
        "the strings joined; `a # b` does the same, and converts numbers and records too",
        |evaluator, site| site.uniform(evaluator, Type::STRING, Type::STRING),
        fold_concat,
    ),
    operator(
        Op::Interleave,
        (2, 2),
        "!interleave(list, separator)",
        "the strings or numbers of a list joined, with separator between them",
        build_interleave,
        fold_interleave,
    ),
    operator(
        Op::Substr,
        (2, 3),
        "!substr(string, start [, length])",
        "the bytes from start on, at most length of them",
        build_search,
        fold_substr,
    ),
    operator(
        Op::Find,
        (2, 3),
        "!find(string, part [, start])",
        "the position of part in string, from start on, or -1",
        build_search,
        fold_find,
    ),
    operator(
        Op::Subst,
        (3, 3),
        "!subst(old, new, value)",
        "a string with every old replaced by new; for records, new if value is old",
        build_subst,
        fold_subst,
    ),
    operator(
        Op::ToLower,
        (1, 1),
        "!tolower(string)",
        "the string with its ASCII letters in lower case",
        build_case,
        fold_case,
    ),
    operator(
        Op::ToUpper,
        (1, 1),
        "!toupper(string)",
        "the string with its ASCII letters in upper case",
        build_case,
        fold_case,
    ),
    operator(
        Op::Match,
        (2, 2),
        "!match(string, regex)",
        "whether a POSIX extended regular expression matches some part of string",
        |evaluator, site| site.uniform(evaluator, Type::BIT, Type::STRING),
        fold_match,
    ),
];

fn fold_concat(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let (mut length, mut is_code) = (0, false);
    for piece in operands {
        let Some(text) = piece.as_text() else { return Ok(None) };
        (length, is_code) =
            (length + u64::from(evaluator.records.names.length(text)), is_code | piece.is_code());
    }
    let length = length.min(u32::MAX.into()) as usize;
    evaluator.text_length(length)?;
    evaluator.charge(length / 4 + 8)?;
    let text = evaluator.records.names.join(operands.iter().map(|piece| Symbol(piece.index() as u32)));
    Ok(Some(if is_code { Value::code(text) } else { Value::string(text) }))
}

fn build_interleave(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    site.gives(evaluator, Type::STRING)?;
    let is_joinable = |ty: Type| ty.element().is_some_and(|element| is_string(element) || is_number(element));
    let (list, _) = site.typed(evaluator, 0, "a list of strings or of numbers", is_joinable)?;
    let (separator, _) = site.typed(evaluator, 1, "a string", is_string)?;
    site.apply(evaluator, Type::STRING, &[list, separator])
}

fn fold_interleave(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let records = &evaluator.records;
    let Some(((ty, elements), separator)) = as_list(records, operands[0]).zip(records.as_bytes(operands[1]))
    else {
        return Ok(None);
    };
    let (mut text, mut digits) = (Vec::new(), itoa::Buffer::new());
    for (position, &element) in elements.iter().enumerate() {
        let piece = if is_string(ty) {
            records.as_bytes(element)
        } else {
            records.as_number(element).map(|number| digits.format(number).as_bytes())
        };
        let Some(piece) = piece else { return Ok(None) };
        text.extend_from_slice(if position == 0 { &[] } else { separator });
        text.extend_from_slice(piece);
        if text.len() > limits::VALUE_SIZE as usize {
            break;
        }
    }
    // LLVM overlooks whether the first element is a code block.
    let (work, is_code) = (elements.len(), elements.iter().skip(1).any(|element| element.is_code()));
    evaluator.charge(work)?;
    evaluator.text(&text, is_code).map(Some)
}

fn build_search(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let (ty, omitted) = if site.op == Op::Find { (Type::INT, 0) } else { (Type::STRING, i64::MAX) };
    let mut operands = [evaluator.records.int(omitted); 3];
    for (index, operand) in operands.iter_mut().enumerate().take(site.operands.len()) {
        *operand = site.operand(evaluator, index, None)?;
    }
    site.gives(evaluator, ty)?;
    for (index, &operand) in operands.iter().enumerate() {
        if index == 0 || index == 1 && site.op == Op::Find {
            site.require(evaluator, index, operand, "a string", is_string)?;
        } else {
            site.require(evaluator, index, operand, "an `int`", is_int)?;
        }
    }
    site.apply(evaluator, ty, &operands)
}

/// Checks that `start` lies in a string of `length` bytes or at its end.
fn position(evaluator: &mut Evaluator, op: Op, start: i64, length: usize) -> Outcome<usize> {
    usize::try_from(start).ok().filter(|&start| start <= length).ok_or_else(|| {
        evaluator.fail_here(
            "out-of-range",
            format!("`!{}` must start from 0 to {length} in this string, not at {start}", op.name()),
        )
    })
}

fn fold_substr(evaluator: &mut Evaluator, &Application { op, operands, .. }: &Application) -> Folded {
    let records = &evaluator.records;
    let (Some(text), Some(start), Some(length)) =
        (operands[0].as_text(), records.as_int(operands[1]), records.as_int(operands[2]))
    else {
        return Ok(None);
    };
    let start = position(evaluator, op, start, evaluator.records.names.bytes(text).len())?;
    let length = u64::try_from(length)
        .map_err(|_| evaluator.fail_here("out-of-range", format!("`!substr` cannot take {length} bytes")))?;
    let rest = &evaluator.records.names.bytes(text)[start..];
    let part = rest[..length.min(rest.len() as u64) as usize].to_vec();
    evaluator.text(&part, operands[0].is_code()).map(Some)
}

/// The first position of `part` in `text`. Most texts are names, which are searched before a search could be prepared.
#[inline(never)]
fn find(text: &[u8], part: &[u8]) -> Option<usize> {
    const SHORT: usize = 64;
    match part.split_last() {
        Some((&last, leading)) if text.len() <= SHORT => {
            memchr::memchr_iter(last, text.get(leading.len()..)?)
                .find(|&at| text[at..].iter().zip(leading).all(|(own, wanted)| own == wanted))
        }
        _ => find_in_long(text, part),
    }
}

#[inline(never)]
fn find_in_long(text: &[u8], part: &[u8]) -> Option<usize> {
    memchr::memmem::find(text, part)
}

fn fold_find(evaluator: &mut Evaluator, &Application { op, operands, .. }: &Application) -> Folded {
    let (Some(text), Some(part), Some(start)) =
        (operands[0].as_text(), operands[1].as_text(), evaluator.records.as_int(operands[2]))
    else {
        return Ok(None);
    };
    let length = evaluator.records.names.bytes(text).len();
    let (start, names) = (position(evaluator, op, start, length)?, &evaluator.records.names);
    let found = find(&names.bytes(text)[start..], names.bytes(part));
    evaluator.charge(found.unwrap_or(length - start) / 8)?;
    Ok(Some(evaluator.records.int(found.map_or(-1, |offset| (start + offset) as i64))))
}

fn build_subst(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let old = site.operand(evaluator, 0, None)?;
    let (new, value) =
        (site.operand(evaluator, 1, site.expected)?, site.operand(evaluator, 2, site.expected)?);
    let ty = evaluator
        .records
        .type_of(value)
        .ok_or_else(|| site.refuse(evaluator, 2, "a value with a type", value))?;
    site.apply(evaluator, ty, &[old, new, value])
}

fn fold_subst(evaluator: &mut Evaluator, &Application { ty, operands, .. }: &Application) -> Folded {
    let (records, &[old, new, value]) = (&evaluator.records, operands) else { return Ok(None) };
    let (Some(old), Some(new), Some(value)) = (old.as_text(), new.as_text(), value.as_text()) else {
        return Ok(subst_of_others(evaluator, ty, [old, new, value]));
    };
    let (old, new, value) = (records.names.bytes(old), records.names.bytes(new), records.names.bytes(value));
    if old.is_empty() {
        return Err(evaluator.fail_here("out-of-range", "`!subst` cannot replace the empty string"));
    }
    let (mut text, mut copied, work) = (Vec::new(), 0, value.len() / 8);
    while let Some(found) = find(&value[copied..], old).map(|offset| copied + offset) {
        text.extend_from_slice(&value[copied..found]);
        text.extend_from_slice(new);
        copied = found + old.len();
        if text.len() > limits::VALUE_SIZE as usize {
            break;
        }
    }
    if copied == 0 {
        return evaluator.charge(work + 8).map(|()| operands[2].as_text().map(Value::string));
    }
    text.extend_from_slice(&value[copied..]);
    evaluator.charge(work)?;
    evaluator.text(&text, false).map(Some)
}

#[inline(never)]
fn subst_of_others(evaluator: &mut Evaluator, ty: Type, operands: [Value; 3]) -> Option<Value> {
    let [old, new, value] = operands;
    if operands.iter().all(|operand| operand.as_def().is_some()) {
        return Some(if value == old { new } else { value });
    }
    // Three variables are compared by name, before any has a value.
    let variable = |operand| evaluator.records.as_variable(operand);
    let (old, new, value) = (variable(old)?, variable(new)?, variable(value)?);
    Some(evaluator.records.variable(if value == old { new } else { value }, ty))
}

fn build_case(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    site.unchecked(evaluator, Type::STRING)
}

fn fold_case(evaluator: &mut Evaluator, &Application { op, operands, .. }: &Application) -> Folded {
    let Some(text) = evaluator.records.as_bytes(operands[0]) else { return Ok(None) };
    evaluator
        .text(&if op == Op::ToLower { text.to_ascii_lowercase() } else { text.to_ascii_uppercase() }, false)
        .map(Some)
}

fn fold_match(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    let Some((text, pattern)) = operands[0].as_text().zip(operands[1].as_text()) else { return Ok(None) };
    let regex = evaluator.regex(pattern)?;
    evaluator.is_match(&regex, text).map(|is_match| Some(Value::bit(is_match)))
}
