//! The one place where byte offsets become an editor's lines and UTF-16 columns, and back.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Counted from 0, as in the Language Server Protocol. A line ends at LF, CRLF or CR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "Position")]
pub struct Point {
    /// The line.
    pub line: u32,
    /// In UTF-16 code units.
    pub column: u32,
}

/// A range in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Place {
    /// The path under which the file was found.
    pub path: String,
    /// Its first character.
    pub start: Point,
    /// What follows its last.
    pub end: Point,
}

/// The offsets at which a text's lines start.
pub struct Lines(Vec<u32>);

impl Lines {
    pub fn new(text: &[u8]) -> Self {
        let ends_line =
            |&at: &usize| text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n');
        Self([0].into_iter().chain((0..text.len()).filter(ends_line).map(|at| at as u32 + 1)).collect())
    }

    pub fn point(&self, text: &[u8], offset: u32) -> Point {
        let offset = offset.min(text.len() as u32);
        let line = self.0.partition_point(|&start| start <= offset) - 1;
        let before = text.get(self.0[line] as usize..offset as usize).unwrap_or_default();
        Point { line: line as u32, column: utf16_length(before.strip_suffix(b"\r").unwrap_or(before)) }
    }

    pub fn place(&self, path: &str, text: &[u8], start: u32, end: u32) -> Place {
        Place { path: path.into(), start: self.point(text, start), end: self.point(text, end.max(start)) }
    }

    /// The inverse of `point`. One past the end of its line or of the text is taken to be at that end.
    pub fn offset(&self, text: &[u8], Point { line, column }: Point) -> u32 {
        let Some(&start) = self.0.get(line as usize) else { return text.len() as u32 };
        let rest = &text[start as usize..];
        let line = &rest[..rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len())];
        let (mut offset, mut units) = (start as usize, 0);
        for chunk in line.utf8_chunks() {
            let characters = chunk.valid().chars().map(|it| (it.len_utf8(), it.len_utf16()));
            for (bytes, width) in characters.chain([(chunk.invalid().len(), 1)]) {
                if units < column as usize {
                    (offset, units) = (offset + bytes, units + width);
                }
            }
        }
        offset as u32
    }
}

/// The length of the text that the editor shows for `bytes`, where each broken sequence is one U+FFFD.
fn utf16_length(bytes: &[u8]) -> u32 {
    if bytes.is_ascii() {
        return bytes.len() as u32;
    }
    let lengths = bytes
        .utf8_chunks()
        .map(|it| it.valid().encode_utf16().count() + usize::from(!it.invalid().is_empty()));
    lengths.sum::<usize>() as u32
}

#[cfg(test)]
mod tests {
    use super::Lines;

    /// The line and column of the `@`.
    fn find(text: &[u8]) -> (u32, u32) {
        let offset = text.iter().position(|&byte| byte == b'@').unwrap();
        let point = Lines::new(text).point(text, offset as u32);
        assert_eq!(Lines::new(text).offset(text, point), offset as u32);
        (point.line, point.column)
    }

    #[test]
    fn each_kind_of_line_end_counts_once() {
        assert_eq!(find(b"a\nb\r\nc\r\r  @"), (4, 2));
        assert_eq!(find(b"@"), (0, 0));
    }

    #[test]
    fn columns_are_utf16_units() {
        assert_eq!(find("é\né中😀@".as_bytes()), (1, 4));
    }

    #[test]
    fn broken_sequences_count_as_the_editor_shows_them() {
        let text = b"\xff\xe4\xb8 \xf0@";
        assert_eq!(find(text), (0, String::from_utf8_lossy(text).encode_utf16().count() as u32 - 1));
    }

    #[test]
    fn an_offset_inside_crlf_or_past_the_end_stays_on_its_line() {
        let text = b"ab\r\nc";
        let at = |offset| Lines::new(text).point(text, offset);
        assert_eq!((at(3).line, at(3).column), (0, 2));
        assert_eq!((at(99).line, at(99).column), (1, 1));
    }
}
