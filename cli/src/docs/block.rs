//! A block of TableGen as it stands in a document, whatever the markup.

use super::words::Word;

/// Lines that are counted from 1 in the document, and stand so many columns in.
#[derive(Clone, Default)]
pub struct Excerpt {
    pub text: String,
    pub line: usize,
    pub indent: usize,
}

#[derive(Default)]
pub struct Block {
    /// The line of its fence, directive or tag.
    pub line: usize,
    /// The options that the markup gives. Those of other tools may be among them.
    pub words: Vec<Word>,
    pub source: Excerpt,
    /// A file whose text the documentation tool puts in place of `source`.
    pub included: Option<String>,
}

impl Excerpt {
    /// Drops the blank lines at both ends, and the indentation that all the others share.
    pub fn dedented<'a>(lines: impl IntoIterator<Item = &'a str>, line: usize) -> Self {
        let lines: Vec<_> = lines.into_iter().collect();
        let is_filled = |line: &&str| !line.trim().is_empty();
        let start = lines.iter().position(is_filled).unwrap_or(0);
        let end = lines.iter().rposition(is_filled).map_or(0, |last| last + 1);
        let indent = lines.iter().copied().filter(is_filled).map(indentation).min().unwrap_or(0);
        let text = lines[start..end].iter().flat_map(|line| [line.get(indent..).unwrap_or(""), "\n"]);
        Self { text: text.collect(), line: line + start, indent }
    }
}

pub fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The line, from 1, in which an offset lies.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// A file's text, with each line ended by `\n`.
pub fn text_of(bytes: Vec<u8>) -> String {
    let (bytes, _) = tdlab_core::decode(bytes);
    String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n")
}
