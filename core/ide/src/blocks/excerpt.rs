//! Some lines of a block, with their place in it.

use serde::Serialize;
use ts_rs::TS;

const CUT: &str = "// ---cut---";

/// Some lines of a block's text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "BlockExcerpt")]
pub struct Excerpt {
    /// The lines, without `indent`.
    pub text: String,
    /// How many lines of the block come before them. None if they come from an option.
    pub line: Option<usize>,
    /// How many bytes were taken from the start of each.
    pub indent: usize,
}

impl Excerpt {
    pub(super) fn whole(text: &str) -> Self {
        Self { text: text.into(), line: Some(0), indent: 0 }
    }

    /// Drops the blank lines at both ends, and the indentation that all the others share.
    pub(super) fn dedented(text: &str) -> Self {
        let text = text.replace("\r\n", "\n");
        let lines: Vec<_> = text.split(['\n', '\r']).collect();
        let is_filled = |line: &&str| !line.trim().is_empty();
        let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let start = lines.iter().position(is_filled).unwrap_or(0);
        let end = lines.iter().rposition(is_filled).map_or(0, |last| last + 1);
        let indent = lines.iter().copied().filter(is_filled).map(indentation).min().unwrap_or(0);
        let text = lines[start..end].iter().flat_map(|line| [line.get(indent..).unwrap_or(""), "\n"]);
        Self { text: text.collect(), line: Some(start), indent }
    }

    /// Takes off the first lines for as long as they start with `prefix`, and gives the rest of each.
    pub(super) fn take_lines_with(&mut self, prefix: &str) -> Vec<String> {
        let taken: Vec<String> =
            self.text.lines().map_while(|line| line.strip_prefix(prefix)).map(String::from).collect();
        *self = self.after(taken.len());
        taken
    }

    /// The lines above the cut, and those below it. Without a cut, all are below.
    pub(super) fn cut(self) -> (Self, Self) {
        let Some(cut) = self.text.lines().position(|line| line.trim() == CUT) else {
            return (Self::default(), self);
        };
        let above = self.text.split_inclusive('\n').take(cut).collect();
        (Self { text: above, ..self }, self.after(cut + 1))
    }

    fn after(&self, lines: usize) -> Self {
        let text = self.text.split_inclusive('\n').skip(lines).collect();
        Self { text, line: self.line.map(|line| line + lines), indent: self.indent }
    }
}
