//! A pool of zero-terminated names, which Clang's tables refer to by offset.

use std::fmt::Write;

use tdlab_backend::intern::Map;

/// A literal's line is broken once it is longer than this.
const LINE: usize = 70;

pub(super) struct Pool<'a> {
    offsets: Map<&'a str, usize>,
    text: String,
}

impl<'a> Pool<'a> {
    /// A pool that starts with the empty string, and then these.
    pub fn new(first: &[&'a str]) -> Self {
        let mut pool = Self { offsets: Map::default(), text: String::new() };
        for name in [""].iter().chain(first) {
            pool.offset(name);
        }
        pool
    }

    /// Where the name is, after adding it if it is new.
    pub fn offset(&mut self, name: &'a str) -> usize {
        *self.offsets.entry(name).or_insert_with(|| {
            let offset = self.text.len();
            self.text.extend([name, "\0"]);
            offset
        })
    }

    /// Writes a C literal for each name, a line each.
    pub fn write_lines(&self, out: &mut String) {
        for name in self.text.split_terminator('\0') {
            *out += "  \"";
            name.bytes().for_each(|byte| push_escaped(out, byte));
            *out += "\\0\"\n";
        }
    }

    /// Writes the whole pool as C literals that fill their lines.
    pub fn write_filled(&self, out: &mut String) {
        *out += "    \"";
        let mut line_start = out.len();
        for byte in self.text.bytes() {
            if out.len() - line_start > LINE {
                *out += "\"\n    \"";
                line_start = out.len();
            }
            push_escaped(out, byte);
        }
        *out += "\"";
    }
}

fn push_escaped(out: &mut String, byte: u8) {
    match byte {
        b'\t' | b'\n' | b'"' | b'\\' => out.extend(byte.escape_ascii().map(char::from)),
        b' '..=b'~' => out.push(byte.into()),
        _ => _ = write!(out, "\\{byte:03o}"),
    }
}
