//! Decides whether a record matches the words that were typed into a filter.

use crate::records::{Class, Records};

struct Word<'a> {
    text: &'a [u8],
    /// The classes that the word names. Several may differ only in case.
    classes: Vec<Class<'a>>,
}

/// Each word must be part of the record's name, or the name of one of its classes, in any case.
pub(super) struct Filter<'a>(Vec<Word<'a>>);

impl<'a> Filter<'a> {
    pub fn new(text: &'a str, records: &'a Records) -> Self {
        let word = |text: &'a str| Word {
            text: text.as_bytes(),
            classes: records.classes().filter(|class| class.name().eq_ignore_ascii_case(text)).collect(),
        };
        Self(text.split_whitespace().map(word).collect())
    }

    pub fn matches(&self, name: &[u8], derives_from: impl Fn(Class<'a>) -> bool) -> bool {
        self.0.iter().all(|word| {
            name.windows(word.text.len()).any(|part| part.eq_ignore_ascii_case(word.text))
                || word.classes.iter().any(|&class| derives_from(class))
        })
    }
}
