//! Assembly strings: their variants, the pieces that are printed, and the tokens that are matched.
//!
//! LLVM's printer and its matcher read one string by different rules, so there are two readings here.

use std::borrow::Cow;
use std::ops::Range;

use tdlab_backend::records::{Def, ValueRef};

/// One variant of an `AsmString`: its text with each `{a|b}` replaced by one choice.
pub struct Syntax<'a> {
    pub text: Cow<'a, str>,
    /// Where each run of `text` starts, and where it starts in the whole string.
    runs: Vec<(usize, usize)>,
    /// The place in the whole string of a `{` that is never closed.
    pub unclosed: Option<usize>,
}

/// What the printer makes of some bytes of [`Syntax::text`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// Text, with escapes resolved.
    Text(&'a str),
    /// `$name`, `${name}` or `${name:modifier}`. The modifier may be empty.
    Operand { name: &'a str, modifier: &'a str, range: Range<usize> },
    /// `${:name}`, which C++ prints.
    Special(&'a str),
}

/// A word that the matcher expects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its bytes in [`Syntax::text`].
    pub range: Range<usize>,
    /// Whether it stands apart from its neighbours. Only then may it be a register's name.
    pub is_isolated: bool,
}

/// Why some bytes of [`Syntax::text`] cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub range: Range<usize>,
    pub problem: &'static str,
    pub help: &'static str,
}

/// A def of class `AsmParserVariant`: which variant is parsed, and how it is cut into tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub variant: usize,
    pub name: String,
    pub comment: String,
    pub register_prefix: String,
    /// Characters that are each a token.
    pub tokenizing: String,
    /// Characters that end a token and are dropped.
    pub separators: String,
    /// Characters that start a new token.
    pub breaks: String,
}

/// How a target prints and parses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialects {
    /// The variants that its writers print. The first is the usual one, and there is always one.
    pub printed: Vec<usize>,
    /// There is always one.
    pub parsed: Vec<Dialect>,
    pub has_mnemonic_first: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            variant: 0,
            name: String::new(),
            comment: String::new(),
            register_prefix: String::new(),
            tokenizing: "[]*!".into(),
            separators: " \t,".into(),
            breaks: String::new(),
        }
    }
}

impl Default for Dialects {
    fn default() -> Self {
        Self { printed: vec![0], parsed: vec![Dialect::default()], has_mnemonic_first: true }
    }
}

fn variant_of(def: Def<'_>) -> usize {
    def.get("Variant").and_then(ValueRef::as_int).and_then(|it| it.try_into().ok()).unwrap_or(0)
}

impl Dialect {
    fn read(def: Def<'_>) -> Self {
        let text = |field| def.get(field).and_then(ValueRef::as_string).unwrap_or_default().into_owned();
        Self {
            variant: variant_of(def),
            name: text("Name"),
            comment: text("CommentDelimiter"),
            register_prefix: text("RegisterPrefix"),
            tokenizing: text("TokenizingCharacters"),
            separators: text("SeparatorCharacters"),
            breaks: text("BreakCharacters"),
        }
    }

    /// Whether an instruction or an alias is for this dialect, going by its `AsmVariantName`.
    pub fn takes(&self, def: Def<'_>) -> bool {
        def.get("AsmVariantName")
            .and_then(ValueRef::as_string)
            .is_none_or(|it| it.is_empty() || it == self.name)
    }
}

impl Dialects {
    /// Those of a def of class `Target`, with LLVM's defaults for what it does not say.
    pub fn read(target: Def<'_>) -> Self {
        let listed = |field| target.defs(field).ok().filter(|defs| !defs.is_empty());
        let mut read = Self::default();
        if let Some(writers) = listed("AssemblyWriters") {
            read.printed = writers.into_iter().map(variant_of).collect();
        }
        if let Some(variants) = listed("AssemblyParserVariants") {
            read.parsed = variants.into_iter().map(Dialect::read).collect();
        }
        if let Some(parsers) = listed("AssemblyParsers") {
            read.has_mnemonic_first = parsers[0].bit("HasMnemonicFirst").unwrap_or(true);
        }
        read
    }
}

impl<'a> Token<'a> {
    /// The name of the operand that it stands for, with any `:modifier`; none if it is plain text.
    pub fn operand(&self) -> Option<&'a str> {
        let name = self.text.strip_prefix('$').filter(|it| !it.starts_with(|c: char| c.is_ascii_digit()))?;
        Some(name.strip_prefix('{').map_or(name, |inner| inner.strip_suffix('}').unwrap_or(inner)))
    }
}

/// The end of the name that starts at `start`.
fn end_of_name(text: &str, start: usize) -> usize {
    start + text[start..].bytes().take_while(|&it| it.is_ascii_alphanumeric() || it == b'_').count()
}

/// The place of the `}` that closes the choices which begin at `start`, or else the end.
fn end_of_choices(whole: &[u8], start: usize) -> usize {
    let mut depth = 1;
    for at in start..whole.len() {
        match whole[at] {
            b'{' => depth += 1,
            b'}' if whole[at - 1] != b'\\' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return at;
        }
    }
    whole.len()
}

impl<'a> Syntax<'a> {
    /// A variant of a string, counted from 0. Where there are fewer choices it has nothing.
    pub fn new(whole: &'a str, variant: usize) -> Self {
        let bytes = whole.as_bytes();
        let opening = |from: usize| {
            let mut braces = whole[from..].match_indices('{').map(|(at, _)| from + at);
            braces.find(|&at| at == from || !matches!(bytes[at - 1], b'$' | b'\\'))
        };
        if opening(0).is_none() {
            return Self { text: whole.into(), runs: Vec::new(), unclosed: None };
        }
        let (mut text, mut runs, mut unclosed) = (String::with_capacity(whole.len()), Vec::new(), None);
        let mut copy = |range: Range<usize>| {
            runs.push((text.len(), range.start));
            text += &whole[range];
        };
        let mut from = 0;
        while let Some(open) = opening(from) {
            copy(from..open);
            let close = end_of_choices(bytes, open + 1);
            let mut choices = whole[open + 1..close].split('|');
            let start = open + 1 + choices.by_ref().take(variant).map(|it| it.len() + 1).sum::<usize>();
            if let Some(choice) = choices.next() {
                copy(start..start + choice.len());
            }
            unclosed = (close == whole.len()).then_some(open);
            from = whole.len().min(close + 1);
        }
        copy(from..whole.len());
        Self { text: text.into(), runs, unclosed }
    }

    /// The bytes of the whole string from which some bytes of `text` came.
    pub fn written(&self, range: Range<usize>) -> Range<usize> {
        let origin = |at: usize| {
            let run = self.runs.iter().rev().find(|(start, _)| *start <= at);
            run.map_or(at, |(start, origin)| origin + at - start)
        };
        let start = origin(range.start);
        start..if range.is_empty() { start } else { origin(range.end - 1) + 1 }
    }

    /// What is printed, in order.
    pub fn pieces(&self) -> Result<Vec<Piece<'_>>, Flaw> {
        let (text, mut pieces, mut at) = (&*self.text, Vec::new(), 0);
        while at < text.len() {
            let rest = &text[at..];
            let (piece, length) = match rest.as_bytes() {
                [b'\\', b'n', ..] => (Piece::Text("\n"), 2),
                [b'\\', b't', ..] => (Piece::Text("\t"), 2),
                [b'\\', b'$' | b'{' | b'|' | b'}' | b'\\', ..] | [b'$', b'$', ..] => {
                    (Piece::Text(&rest[1..2]), 2)
                }
                [b'\\', ..] => {
                    return Err(Flaw {
                        range: at..at + 1 + rest[1..].chars().next().map_or(0, char::len_utf8),
                        problem: "an escape that the printer does not know",
                        help: "a backslash may stand before `n`, `t`, `$`, `{`, `|`, `}` or another backslash",
                    });
                }
                [b'$', ..] => reference(text, at)?,
                _ => {
                    let length = rest.find(['$', '\\']).unwrap_or(rest.len());
                    (Piece::Text(&rest[..length]), length)
                }
            };
            pieces.push(piece);
            at += length;
        }
        Ok(pieces)
    }

    /// What is matched, in order. If the target has its mnemonics first, the first is that.
    pub fn tokens(&self, dialect: &Dialect) -> Vec<Token<'_>> {
        let text = &*self.text;
        let mut cutter = Cutter { text, tokens: Vec::new(), start: 0, is_open: false, is_isolated: true };
        let special = [&dialect.breaks, &dialect.tokenizing, &dialect.separators];
        let cuts_words = special.iter().any(|it| it.bytes().any(|it| it.is_ascii_alphanumeric()));
        let mut characters = text.char_indices();
        while let Some((at, character)) = characters.next() {
            let next = at + character.len_utf8();
            if character.is_ascii_alphanumeric() && !cuts_words {
                cutter.is_open = true;
            } else if dialect.breaks.contains(character) {
                if cutter.is_open {
                    cutter.is_isolated = false;
                    cutter.close(at);
                    cutter.start = at;
                }
                cutter.is_open = true;
            } else if dialect.tokenizing.contains(character) {
                cutter.close(at);
                cutter.take(at..next);
                cutter.is_isolated = true;
            } else if dialect.separators.contains(character) {
                cutter.close(at);
                (cutter.start, cutter.is_isolated) = (next, true);
            } else if character == '\\' {
                cutter.is_isolated &= !cutter.is_open;
                cutter.close(at);
                cutter.take(next..next + characters.next().map_or(0, |(_, it)| it.len_utf8()));
            } else if character == '$' {
                cutter.close(at);
                cutter.start = at;
                if text[next..].starts_with('{') {
                    let close = characters.find(|&(_, it)| it == '}');
                    cutter.take(at..close.map_or(text.len(), |(close, _)| close + 1));
                }
            } else {
                cutter.is_open = true;
            }
        }
        cutter.close(text.len());
        cutter.tokens
    }
}

/// The reference to an operand that starts with the `$` at `start`, and its length.
fn reference(text: &str, start: usize) -> Result<(Piece<'_>, usize), Flaw> {
    let is_braced = text[start + 1..].starts_with('{');
    let first = start + 1 + usize::from(is_braced);
    let mut end = end_of_name(text, first);
    let (name, mut modifier) = (&text[first..end], "");
    let flaw = |end, problem, help| Err(Flaw { range: start..end, problem, help });
    if is_braced {
        let help = "write `${name}` or `${name:modifier}`";
        if text[end..].starts_with(':') {
            modifier = &text[end + 1..end_of_name(text, end + 1)];
            end += 1 + modifier.len();
            if modifier.is_empty() {
                return flaw(end, "a `:` with no modifier after it", help);
            }
        }
        if !text[end..].starts_with('}') {
            return flaw(end, "a `${` that is not closed after its name", help);
        }
        end += 1;
    }
    match (name, modifier) {
        ("", "") => flaw(end, "a `$` that names no operand", "write `$$` to print a dollar sign"),
        ("", _) => Ok((Piece::Special(modifier), end - start)),
        _ => Ok((Piece::Operand { name, modifier, range: start..end }, end - start)),
    }
}

/// The state of cutting a string into tokens.
struct Cutter<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    /// Where the present token starts, and whether it has anything but a `$` yet.
    start: usize,
    is_open: bool,
    is_isolated: bool,
}

impl Cutter<'_> {
    fn close(&mut self, end: usize) {
        if std::mem::take(&mut self.is_open) {
            self.take(self.start..end);
        }
    }

    fn take(&mut self, range: Range<usize>) {
        self.start = range.end;
        if !range.is_empty() {
            self.tokens.push(Token { text: &self.text[range.clone()], range, is_isolated: self.is_isolated });
        }
        self.is_isolated = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variant_knows_where_its_text_was_written() {
        let whole = "mov{l} {$src, $dst|$dst, ${src}}";
        assert_eq!(Syntax::new(whole, 0).text, "movl $src, $dst");
        let second = Syntax::new(whole, 1);
        assert_eq!(second.text, "mov $dst, ${src}");
        assert_eq!(&whole[second.written(10..16)], "${src}");
        assert_eq!(Syntax::new("a {b|c", 1).unclosed, Some(2));
    }

    #[test]
    fn the_printer_resolves_escapes() {
        let syntax = Syntax::new(r"p \{${a:lo}\}$$", 0);
        let operand = Piece::Operand { name: "a", modifier: "lo", range: 4..11 };
        let expected = [Piece::Text("p "), Piece::Text("{"), operand, Piece::Text("}"), Piece::Text("$")];
        assert_eq!(syntax.pieces().unwrap(), expected);
        assert_eq!(Syntax::new("a $, b", 0).pieces().unwrap_err().range, 2..3);
    }

    #[test]
    fn the_matcher_cuts_where_the_dialect_says() {
        let syntax = Syntax::new("ld.w $rd, [$a]!, ${off}($b)", 0);
        let texts = |dialect| syntax.tokens(&dialect).iter().map(|it| it.text).collect::<Vec<_>>().join(" ");
        assert_eq!(texts(Dialect::default()), "ld.w $rd [ $a ] ! ${off} ( $b)");
        let dialect = Dialect { tokenizing: "[]!()".into(), breaks: ".".into(), ..Dialect::default() };
        assert_eq!(texts(dialect), "ld .w $rd [ $a ] ! ${off} ( $b )");
    }
}
