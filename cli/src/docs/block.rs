//! A block of TableGen as it stands in a document, whatever the markup.

use tdlab_core::blocks::Markup;

#[derive(Default)]
pub struct Found {
    /// The line of its fence, directive or tag, from 1.
    pub line: usize,
    pub markup: Markup,
    /// The line at which its text starts.
    pub text_line: usize,
    /// How many columns the markup has taken from each line of its text.
    pub indent: usize,
    /// A file whose text the documentation tool puts in place of the block's.
    pub included: Option<String>,
}

/// Which blocks of a document are TableGen.
pub struct Languages<'a> {
    pub wanted: &'a [String],
    /// What Sphinx's last `highlight` directive gave to the blocks that name no language.
    pub default: String,
}

impl Languages<'_> {
    pub fn wants(&self, language: &str) -> bool {
        let language = if language.is_empty() { &self.default } else { language };
        self.wanted.iter().any(|it| it.eq_ignore_ascii_case(language))
    }
}

impl Found {
    /// One that was found in a part of a document, which starts after so many lines and columns.
    pub fn moved(mut self, lines: usize, columns: usize) -> Self {
        self.line += lines;
        self.text_line += lines;
        self.indent += columns;
        self
    }

    /// A block that shows a file. Only the documentation tool knows how to find a part of one.
    pub fn including(mut self, path: &str, is_part: bool) -> Self {
        if is_part {
            self.markup.attributes.push(("skip".into(), String::new()));
        } else {
            self.included = Some(path.into());
        }
        self
    }
}

/// The offsets of a text's line ends.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    /// How many lines end before an offset.
    pub fn before(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset)
    }
}

/// A file's text, with each line ended by `\n`.
pub fn text_of(bytes: Vec<u8>) -> String {
    let (bytes, _) = tdlab_core::decode(bytes);
    String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n")
}
