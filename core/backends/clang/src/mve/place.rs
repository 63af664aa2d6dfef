//! Finds where a record's text mentions a word. The parts of a dag keep no places of their own.

use tdlab_backend::diagnostic::Note;
use tdlab_backend::records::Def;
use tdlab_backend::source::{Sources, Span};

/// Bytes that are searched from one place.
const REACH: usize = 16 << 10;
/// Bytes that are searched for a `defm` before its multiclass.
const DEFM_HEAD: u32 = 300;

/// The name in a record's `def`, and then each `defm` that led to it, from the nearest outwards.
pub(super) fn statements(def: Def<'_>, sources: &Sources) -> Vec<Span> {
    // The records know only where the multiclass is called, which may be a line after the keyword.
    let from_keyword = |call: Span| {
        let before = Span { start: call.start.saturating_sub(DEFM_HEAD), end: call.start, ..call };
        let keyword = sources.slice(before).windows(4).rposition(|word| word == b"defm");
        Span { start: keyword.map_or(call.start, |at| before.start + at as u32), ..call }
    };
    std::iter::once(def.span()).chain(def.defm_spans().into_iter().map(from_keyword)).collect()
}

/// The outermost `def` or `defm`, which is in the user's own file if any is.
pub(super) fn home(def: Def<'_>) -> Span {
    def.defm_spans().pop().unwrap_or(def.span())
}

/// The statements that made a record, but for one that starts on the line of `shown`.
pub(super) fn trace(def: Def<'_>, sources: &Sources, shown: Span) -> Vec<Note> {
    let note = |(level, span): (usize, Span)| {
        let how = if level == 0 { "is defined here" } else { "is made by this `defm`" };
        (!sources.on_one_line(span, shown)).then(|| Note { span, message: format!("`{}` {how}", def.name()) })
    };
    statements(def, sources).into_iter().enumerate().filter_map(note).collect()
}

/// The use of a word after `skip` others in a statement that made a record. Failing that, the word may have
/// come through a class or a `defvar`, and a use shortly before those statements is taken if it is the only one.
pub(super) fn find(def: Def<'_>, sources: &Sources, word: &str, skip: usize) -> Option<Span> {
    let statements = statements(def, sources);
    let is_use = |span: &Span| sources.slice(*span) == word.as_bytes();
    statements
        .iter()
        .find_map(|&start| Words::of_statement(sources, start).filter(is_use).take(skip + 1).last())
        .or_else(|| {
            statements.iter().find_map(|&end| {
                let mut uses = Words::before(sources, end).filter(is_use);
                uses.next().filter(|_| uses.next().is_none())
            })
        })
}

/// From a statement's name to its end.
pub(super) fn extent(sources: &Sources, name: Span) -> Span {
    let mut words = Words::of_statement(sources, name);
    words.by_ref().for_each(drop);
    Span { end: words.at as u32, ..name }
}

/// The identifiers and `$names` of a stretch of text, outside comments and strings.
/// A name that is being given to something, as in `Vector:$a`, is not among them.
struct Words<'a> {
    text: &'a [u8],
    span: Span,
    at: usize,
    /// The braces open, if the stretch ends with its statement.
    braces: Option<usize>,
    follows_colon: bool,
}

impl<'a> Words<'a> {
    fn new(sources: &'a Sources, span: Span, at: usize, end: usize, braces: Option<usize>) -> Self {
        let text = sources.text(span.source);
        Self { text: text.get(..end).unwrap_or(text), span, at, braces, follows_colon: false }
    }

    fn of_statement(sources: &'a Sources, name: Span) -> Self {
        Self::new(sources, name, name.start as usize, name.start as usize + REACH, Some(0))
    }

    fn before(sources: &'a Sources, end: Span) -> Self {
        let start = sources.line(Span { start: end.start.saturating_sub(REACH as u32), ..end }).start;
        Self::new(sources, end, start as usize, end.start as usize, None)
    }

    fn skip_past(&mut self, closer: &[u8]) {
        let found = self.text[self.at..].windows(closer.len()).position(|window| window == closer);
        self.at = found.map_or(self.text.len(), |offset| self.at + offset + closer.len());
    }

    fn skip_string(&mut self) {
        while let Some(&byte) = self.text.get(self.at) {
            self.at = (self.at + if byte == b'\\' { 2 } else { 1 }).min(self.text.len());
            if matches!(byte, b'"' | b'\n') {
                break;
            }
        }
    }
}

impl Iterator for Words<'_> {
    type Item = Span;

    fn next(&mut self) -> Option<Span> {
        let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        loop {
            let (start, byte) = (self.at, *self.text.get(self.at)?);
            self.at += 1;
            if byte.is_ascii_whitespace() {
                continue;
            }
            let is_given = std::mem::replace(&mut self.follows_colon, byte == b':') && byte == b'$';
            match (byte, self.text.get(self.at), self.braces) {
                (b'/', Some(b'/'), _) => self.skip_past(b"\n"),
                (b'/', Some(b'*'), _) => self.skip_past(b"*/"),
                (b'[', Some(b'{'), _) => self.skip_past(b"}]"),
                (b'"', ..) => self.skip_string(),
                (b';', _, Some(0)) | (b'}', _, Some(0 | 1)) => self.text = &self.text[..self.at],
                (b'{', _, Some(open)) => self.braces = Some(open + 1),
                (b'}', _, Some(open)) => self.braces = Some(open - 1),
                _ if byte == b'$' || is_letter(&byte) => {
                    self.at += self.text[self.at..].iter().take_while(|byte| is_letter(byte)).count();
                    if !is_given {
                        return Some(Span { start: start as u32, end: self.at as u32, ..self.span });
                    }
                }
                _ => {}
            }
        }
    }
}
