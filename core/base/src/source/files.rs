//! The one way that files reach core.

use std::collections::{BTreeMap, HashMap};

/// The answer to a request for a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// The file's bytes, as stored.
    Found(Vec<u8>),
    /// There is no such file; the next include folder is tried.
    Missing,
    /// The answer is not known yet. Evaluation pauses, and asks again when it is resumed.
    Pending,
}

/// A supply of files.
pub trait Files {
    /// Reads `path`: the root, the text of an `include`, or that text after an include folder and `/`.
    fn read(&self, path: &str) -> Lookup;
}

fn lookup(text: Option<impl AsRef<[u8]>>) -> Lookup {
    text.map_or(Lookup::Missing, |text| Lookup::Found(text.as_ref().to_vec()))
}

impl<T: AsRef<[u8]>> Files for HashMap<String, T> {
    fn read(&self, path: &str) -> Lookup {
        lookup(self.get(path))
    }
}

impl<T: AsRef<[u8]>> Files for BTreeMap<String, T> {
    fn read(&self, path: &str) -> Lookup {
        lookup(self.get(path))
    }
}

impl<T: AsRef<[u8]>, const N: usize> Files for [(&str, T); N] {
    fn read(&self, path: &str) -> Lookup {
        lookup(self.iter().find(|(name, _)| *name == path).map(|(_, text)| text))
    }
}
