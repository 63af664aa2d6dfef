//! Asking a supply of files which headers may have a name.

/// The answer to [`Files::search`](super::Files::search).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Search {
    /// The headers' paths, in any order.
    Found(Vec<String>),
    /// The answer needs this file. Evaluation pauses, and asks again when it is resumed.
    Pending(String),
}

impl Search {
    /// Those of some files, given by path and text, that may declare `word` or include a file of that name.
    pub fn among<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>, word: &str) -> Self {
        let finder = memchr::memmem::Finder::new(word);
        let has_word = |text: &[u8]| {
            finder.find_iter(text).any(|at| is_declared_or_included(&text[..at], &text[at + word.len()..]))
        };
        let found = files.into_iter().filter(|(path, text)| path.ends_with(".td") && has_word(text));
        Self::Found(found.map(|(path, _)| path.into()).collect())
    }
}

/// Judges a word by the text on either side of it, so that few headers need be parsed.
fn is_declared_or_included(before: &[u8], after: &[u8]) -> bool {
    const KEYWORDS: [&str; 4] = ["class", "def", "defvar", "deftype"];
    let is_word_byte = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    if before.last().is_some_and(is_word_byte) || after.first().is_some_and(is_word_byte) {
        return false;
    }
    let before = before.trim_ascii_end();
    let is_defset = before.ends_with(b">") && after.trim_ascii_start().starts_with(b"=");
    let is_path = after.starts_with(b"\"");
    is_defset || is_path || KEYWORDS.iter().any(|keyword| before.ends_with(keyword.as_bytes()))
}
