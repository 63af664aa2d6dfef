//! A card as text: a heading, and sections of indented lines.

use tdlab_core::{Position, Sources, Span};

use crate::report::printable;

pub struct Page(pub String);

impl Page {
    /// `what` follows the record's name, and `more` has a line of its own unless it is empty.
    pub fn new(record: &str, what: &str, place: Span, more: &str, sources: &Sources) -> Self {
        let Position { line, column } = sources.position(place);
        let heading = format!("{record}: {what}, at {}:{line}:{column}", sources.path(place.source));
        Self(
            [&heading, more]
                .iter()
                .filter(|line| !line.is_empty())
                .map(|line| printable(line) + "\n")
                .collect(),
        )
    }

    /// A title and its lines, if there are any.
    pub fn section(&mut self, title: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        let indented =
            |text: &str| text.lines().map(|line| format!("  {}\n", printable(line))).collect::<String>();
        let body: String = lines.into_iter().map(|text| indented(text.as_ref())).collect();
        if !body.is_empty() {
            self.0 += &format!("\n{}\n{body}", printable(title));
        }
    }
}
