//! A line of a log without its colours, which LLVM gives to ids on a terminal.

use std::borrow::Cow;
use std::ops::Range;

const ESCAPE: char = '\x1b';

pub struct Plain<'a> {
    pub text: Cow<'a, str>,
    coloured: &'a str,
    /// Where the line starts in the log.
    start: usize,
}

/// The stretches of a line that are not a sequence such as `ESC[0;31m`.
fn stretches(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    line.split(ESCAPE).map(move |piece| {
        let start = next;
        next += piece.len() + 1;
        let ends_sequence = |c: char| c.is_ascii_alphabetic();
        let sequence = if start == 0 { 0 } else { piece.find(ends_sequence).map_or(0, |last| last + 1) };
        start + sequence..start + piece.len()
    })
}

pub fn lines(log: &[u8]) -> Vec<Plain<'_>> {
    let mut next = 0;
    let lines = log.split_inclusive(|&byte| byte == b'\n').map(|bytes| {
        let start = next;
        next += bytes.len();
        let coloured = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let text = if coloured.contains(ESCAPE) {
            Cow::Owned(stretches(coloured).map(|stretch| &coloured[stretch]).collect())
        } else {
            Cow::Borrowed(coloured)
        };
        Plain { text, coloured, start }
    });
    lines.collect()
}

impl Plain<'_> {
    /// Where a range of `text`, which is not empty, lies in the log.
    pub fn in_log(&self, range: &Range<usize>) -> Range<usize> {
        let place = |at| self.start + stretches(self.coloured).flatten().nth(at).unwrap_or(0);
        place(range.start)..place(range.end - 1) + 1
    }
}
