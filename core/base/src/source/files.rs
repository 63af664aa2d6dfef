//! The one way that files reach core.

use std::collections::{BTreeMap, HashMap};

use super::{Contents, Search};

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

    /// What [`read`](Self::read) would find, if it is held in a form that a project can keep without a copy.
    fn share(&self, path: &str) -> Option<Contents> {
        let _ = path;
        None
    }

    /// The `.td` files, in the working folder or below the include `folders`, that may declare `word` or
    /// include a file of that name. It is asked only after an unknown name, to offer the `include` that is
    /// missing. Too many do no harm; [`Search::among`] picks them from texts.
    fn search(&self, folders: &[String], word: &str) -> Search {
        let _ = (folders, word);
        Search::Found(Vec::new())
    }

    /// The folder of the installed LLVM's headers. No `include` is sought there, but a check that needs one
    /// of them asks for it when the include folders lack it.
    fn installed_headers(&self) -> Option<String> {
        None
    }
}

fn lookup(text: Option<impl AsRef<[u8]>>) -> Lookup {
    text.map_or(Lookup::Missing, |text| Lookup::Found(text.as_ref().to_vec()))
}

impl<T: AsRef<[u8]>> Files for HashMap<String, T> {
    fn read(&self, path: &str) -> Lookup {
        lookup(self.get(path))
    }

    fn search(&self, _: &[String], word: &str) -> Search {
        Search::among(self.iter().map(|(path, text)| (&**path, text.as_ref())), word)
    }
}

impl<T: AsRef<[u8]>> Files for BTreeMap<String, T> {
    fn read(&self, path: &str) -> Lookup {
        lookup(self.get(path))
    }

    fn search(&self, _: &[String], word: &str) -> Search {
        Search::among(self.iter().map(|(path, text)| (&**path, text.as_ref())), word)
    }
}

impl<T: AsRef<[u8]>, const N: usize> Files for [(&str, T); N] {
    fn read(&self, path: &str) -> Lookup {
        lookup(self.iter().find(|(name, _)| *name == path).map(|(_, text)| text))
    }

    fn search(&self, _: &[String], word: &str) -> Search {
        Search::among(self.iter().map(|(path, text)| (&**path, text.as_ref())), word)
    }
}
