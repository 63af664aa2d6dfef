//! Finds where the parts of a record are spelt, so that a finding can point at one and a fix edit it.
//!
//! Records keep evaluated values, and equal class calls share one record, so only the text can tell
//! two entries of a list apart. A caller accepts what it finds here only if it matches the record.

use tdlab_backend::source::{Sources, Span};

/// How far one statement is followed.
const MOST_TOKENS: usize = 4096;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a [u8],
    pub span: Span,
}

/// The tokens from some place to the end of its statement, or of the brackets around it.
pub struct Statement<'a>(Vec<Token<'a>>);

/// Brackets and what commas divide between them. No item is empty.
pub struct List<'a> {
    pub span: Span,
    pub items: Vec<&'a [Token<'a>]>,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text.as_bytes()
    }

    fn nesting(&self) -> i32 {
        match self.text {
            b"(" | b"[" | b"{" | b"<" => 1,
            b")" | b"]" | b"}" | b">" => -1,
            _ => 0,
        }
    }
}

/// The length of the token that `text` starts with, and whether it means anything.
fn token_length(text: &[u8]) -> (usize, bool) {
    let through = |end: &[u8]| {
        let found = text.windows(end.len()).skip(2).position(|window| window == end);
        found.map_or(text.len(), |at| at + 2 + end.len())
    };
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'!' | b'-');
    match text {
        [b'/', b'/', ..] => (through(b"\n"), false),
        [b'/', b'*', ..] => (through(b"*/"), false),
        [b'[', b'{', ..] => (through(b"}]"), true),
        [b'"', rest @ ..] => {
            let mut is_escaped = false;
            let inside = rest.iter().take_while(|&&byte| {
                let goes_on = is_escaped || byte != b'"';
                is_escaped = !is_escaped && byte == b'\\';
                goes_on
            });
            ((inside.count() + 2).min(text.len()), true)
        }
        [first, ..] if is_word(first) => (text.iter().take_while(|byte| is_word(byte)).count(), true),
        _ => (1, text.first().is_some_and(|byte| !byte.is_ascii_whitespace())),
    }
}

impl<'a> Statement<'a> {
    pub fn at(sources: &'a Sources, start: Span) -> Self {
        let text = sources.text(start.source);
        let (mut tokens, mut at, mut depth) = (Vec::new(), start.start as usize, 0);
        while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty() && tokens.len() < MOST_TOKENS) {
            let (length, is_token) = token_length(rest);
            let span = Span { start: at as u32, end: (at + length) as u32, ..start };
            let token = Token { text: &rest[..length], span };
            at += length;
            depth += token.nesting();
            if depth < 0 || (depth == 0 && (token.is(";") || token.is("}"))) {
                break;
            }
            tokens.extend(is_token.then_some(token));
        }
        Self(tokens)
    }

    /// Each list in square brackets, outer ones first.
    pub fn lists(&'a self) -> impl Iterator<Item = List<'a>> {
        (0..self.0.len()).filter(|&at| self.0[at].is("[")).filter_map(|at| List::starting(&self.0[at..]))
    }

    /// The place of a name, if it is used just once.
    pub fn only_use(&self, name: &str) -> Option<Span> {
        let mut uses = self.0.iter().filter(|token| token.is(name));
        uses.next().filter(|_| uses.next().is_none()).map(|token| token.span)
    }
}

impl<'a> List<'a> {
    /// The list that the first of `tokens` opens.
    pub fn starting(tokens: &'a [Token<'a>]) -> Option<Self> {
        let opening = tokens.first().filter(|token| token.nesting() > 0)?;
        let (mut items, mut start, mut depth) = (Vec::new(), 1, 0);
        for (at, token) in tokens.iter().enumerate() {
            depth += token.nesting();
            if depth == 0 || (depth == 1 && token.is(",")) {
                items.extend((start < at).then(|| &tokens[start..at]));
                start = at + 1;
            }
            if depth == 0 {
                return Some(Self { span: opening.span.to(token.span), items });
            }
        }
        None
    }

    pub fn item_span(&self, at: usize) -> Option<Span> {
        let item = self.items.get(at)?;
        Some(item.first()?.span.to(item.last()?.span))
    }

    /// What to delete to take out an item and one comma, if no comment would go with it.
    pub fn removal(&self, at: usize, sources: &Sources) -> Option<Span> {
        let item = self.item_span(at)?;
        let before =
            at.checked_sub(1).and_then(|before| self.item_span(before)).map(|span| span.after().to(item));
        let after = self.item_span(at + 1).map(|next| Span { end: next.start, ..item });
        // A list may end in a comma.
        let last = (at + 1 == self.items.len()).then_some(Span { end: self.span.end - 1, ..item });
        [before, after, last].into_iter().flatten().find(|&span| !sources.slice(span).contains(&b'/'))
    }
}
