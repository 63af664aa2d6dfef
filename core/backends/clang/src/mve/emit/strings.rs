//! A pool of zero-terminated names, which Clang's tables refer to by offset.

use tdlab_backend::Settings;
use tdlab_backend::intern::Map;
use tdlab_backend::string_table::{self, push_escaped};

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

    /// The pool as the `llvm::StringTable` of this name.
    pub fn table(&self, name: &str, settings: &Settings) -> String {
        string_table::definition(name, &self.text, settings)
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
