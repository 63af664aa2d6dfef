//! What only the source text tells. Evaluation keeps values, in which `Def.Field` is long since folded.

use std::ops::Range;

use tdlab_base::source::{Sources, Span};
use tdlab_records::{Records, Variable};
use tdlab_syntax::next_token_after;

/// The characters of source text that are quoted.
const LONGEST_EXCERPT: usize = 240;

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The words, strings, code blocks and single marks from the start of a span to the end of its file.
fn tokens(sources: &Sources, from: Span) -> impl Iterator<Item = (Span, &[u8])> {
    let (text, mut last) = (sources.text(from.source), Span { end: from.start, ..from });
    std::iter::from_fn(move || {
        let start = next_token_after(sources, last).start;
        let rest = text.get(start as usize..)?;
        let length = match rest {
            [] => return None,
            [b'[', b'{', ..] => {
                rest.windows(2).position(|pair| pair == b"}]").map_or(rest.len(), |end| end + 2)
            }
            [b'"', inner @ ..] => {
                let mut is_escaped = false;
                let is_end = |&byte: &u8| {
                    let is_end = !is_escaped && byte == b'"';
                    is_escaped = !is_escaped && byte == b'\\';
                    is_end
                };
                inner.iter().position(is_end).map_or(rest.len(), |end| end + 2)
            }
            _ => rest.iter().take_while(|&&byte| is_word_byte(byte)).count().max(1),
        };
        last = Span { start, end: start + length as u32, ..from };
        Some((last, &rest[..length]))
    })
}

fn tokens_in(sources: &Sources, span: Span) -> impl Iterator<Item = (Span, &[u8])> {
    tokens(sources, span).take_while(move |(token, _)| token.start < span.end)
}

/// The text of a span on one line, without comments, and cut if it is long.
pub(super) fn excerpt(sources: &Sources, span: Span) -> String {
    let (mut text, mut end) = (String::new(), span.start);
    for (token, bytes) in tokens_in(sources, span).take(LONGEST_EXCERPT + 1) {
        text.extend((std::mem::replace(&mut end, token.end) < token.start).then_some(' '));
        let piece = String::from_utf8_lossy(&bytes[..bytes.len().min(8 * LONGEST_EXCERPT)]);
        if bytes.starts_with(b"[{") {
            text += &piece.split_whitespace().collect::<Vec<_>>().join(" ");
        } else {
            text += &piece;
        }
    }
    match text.char_indices().nth(LONGEST_EXCERPT) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

/// The type before the name of a field that is being declared, and a space; if they share a line.
pub(super) fn type_before(sources: &Sources, name: Span) -> String {
    let line = Span { end: name.start, ..sources.line(name) };
    let marks = tokens_in(sources, line).filter(|(_, token)| matches!(*token, b";" | b"{"));
    let start = marks.last().map_or(line.start, |(mark, _)| mark.end);
    let text = excerpt(sources, Span { start, ..line });
    if text.is_empty() { text } else { format!("{} ", text.trim_start()) }
}

/// Whether the `let` with this expression is of the form `let ... in`.
pub(super) fn is_before_in(sources: &Sources, expression: Span) -> bool {
    tokens(sources, expression.after()).next().is_some_and(|(_, token)| token == b"in" || token == b",")
}

/// From the start of a span up to the first of `ends` that is outside brackets, or the first
/// bracket that closes nothing. `<` and `>` are never operators in TableGen.
pub(super) fn up_to(sources: &Sources, from: Span, ends: &[&str]) -> Span {
    let (mut depth, mut span) = (0_usize, None::<Span>);
    for (token, text) in tokens(sources, from) {
        match text {
            _ if depth == 0 && ends.iter().any(|end| end.as_bytes() == text) => break,
            b"(" | b"[" | b"{" | b"<" => depth += 1,
            b")" | b"]" | b"}" | b">" if depth == 0 => break,
            b")" | b"]" | b"}" | b">" => depth -= 1,
            _ => {}
        }
        span = Some(span.map_or(token, |span| span.to(token)));
    }
    span.unwrap_or(Span { end: from.start, ..from })
}

/// The expression that a reference, `Class<...>`, gives for a template argument; none if it gives none.
pub(super) fn argument(sources: &Sources, reference: Span, position: usize, name: &str) -> Option<Span> {
    let (mut before, _) = tokens(sources, reference).nth(1).filter(|(_, token)| token == b"<")?;
    for index in 0.. {
        let argument = up_to(sources, before.after(), &[","]);
        let mut inside = tokens_in(sources, argument);
        match (inside.next()?.1, inside.next(), inside.next()) {
            (given, Some((_, b"=")), Some((value, _))) if given == name.as_bytes() => {
                return Some(value.to(argument));
            }
            (_, Some((_, b"=")), _) => {}
            _ if index == position => return Some(argument),
            _ => {}
        }
        (before, _) = tokens(sources, argument.after()).next().filter(|(_, token)| token == b",")?;
    }
    None
}

/// The names in each `a.b.c` of a span, as ranges of its file.
pub(super) fn dotted_names(sources: &Sources, span: Span) -> Vec<Vec<Range<usize>>> {
    let (mut chains, mut previous) = (Vec::<Vec<Range<usize>>>::new(), &b""[..]);
    for (token, text) in tokens_in(sources, span) {
        let range = token.start as usize..token.end as usize;
        match (std::mem::replace(&mut previous, text), chains.last_mut()) {
            _ if !is_word_byte(text[0]) => {}
            (b".", Some(chain)) if chain.last().is_some_and(|it| it.end + 1 == range.start) => {
                chain.push(range)
            }
            (b".", _) => {}
            _ => chains.push(vec![range]),
        }
    }
    chains.retain(|chain| chain.len() > 1);
    chains
}

/// A variable's name without its class or multiclass.
pub(super) fn short_name(records: &Records, variable: Variable) -> String {
    records.names.text(variable.name()).rsplit(':').next().unwrap_or_default().into()
}
