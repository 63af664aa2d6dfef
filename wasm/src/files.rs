//! The files that the page has handed over.

use std::collections::HashMap;

use tdlab_core::{Files, Lookup, Sources, Span};

/// The user's own files hide those that the page supplied from a library.
#[derive(Default)]
pub(crate) struct PageFiles {
    pub own: HashMap<String, Vec<u8>>,
    /// The page's answers to requests; none where it has no such file.
    pub supplied: HashMap<String, Option<String>>,
}

impl PageFiles {
    pub fn owns(&self, sources: &Sources, span: Span) -> bool {
        self.own.contains_key(sources.path(span.source))
    }
}

impl Files for PageFiles {
    fn read(&self, path: &str) -> Lookup {
        match (self.own.get(path), self.supplied.get(path)) {
            (Some(bytes), _) => Lookup::Found(bytes.clone()),
            (None, Some(Some(text))) => Lookup::Found(text.clone().into_bytes()),
            (None, Some(None)) => Lookup::Missing,
            (None, None) => Lookup::Pending,
        }
    }
}
