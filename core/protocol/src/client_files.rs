//! The files that a client has handed over, and what is guessed of those that it has not.

use std::cell::RefCell;
use std::collections::HashMap;

use tdlab_core::{Contents, Files, Lookup, Options, Search};

/// What a client is asked for, as if it were a file, to learn of the headers that it can supply. Each line is
/// one's path, and then each name that it may declare and each file's name that it includes, with tabs between.
const HEADER_INDEX: &str = "<index>";

/// The user's own files hide those that were supplied from a library.
#[derive(Default)]
pub(crate) struct ClientFiles {
    pub own: HashMap<String, Contents>,
    /// The client's answers to [`Step::Needs`](crate::version::Step::Needs); none where it has no such file.
    pub supplied: HashMap<String, Option<Contents>>,
}

impl ClientFiles {
    /// The file at a path, or that there is none, if the client has told.
    pub fn get(&self, path: &str) -> Option<Option<&Contents>> {
        self.own.get(path).map(Some).or_else(|| self.supplied.get(path).map(Option::as_ref))
    }
}

impl Files for ClientFiles {
    fn read(&self, path: &str) -> Lookup {
        match self.get(path) {
            Some(Some(bytes)) => Lookup::Found(bytes.to_vec()),
            Some(None) => Lookup::Missing,
            None => Lookup::Pending,
        }
    }

    fn share(&self, path: &str) -> Option<Contents> {
        self.get(path)?.cloned()
    }

    fn search(&self, folders: &[String], word: &str) -> Search {
        let Some(index) = self.supplied.get(HEADER_INDEX) else {
            return Search::Pending(HEADER_INDEX.into());
        };
        let (mut found, sought) = (self.own.search(folders, word), format!("\t{word}"));
        if let (Search::Found(paths), Some(index)) = (&mut found, index) {
            let index = String::from_utf8_lossy(index);
            let lines =
                index.lines().filter(|line| line.contains(&sought) && line.split('\t').any(|it| it == word));
            paths.extend(lines.filter_map(|line| line.split('\t').next()).map(String::from));
        }
        found
    }
}

/// Takes an unknown path for missing if an `include` would then find one of the user's own files, as it nearly
/// always does. So evaluation goes on while the client is asked.
pub(crate) struct Guessing<'a> {
    pub files: &'a ClientFiles,
    pub options: &'a Options,
    pub guesses: &'a RefCell<Vec<String>>,
}

impl Guessing<'_> {
    fn would_hide_own_file(&self, path: &str) -> bool {
        let beginnings = self.options.paths_of("");
        beginnings.enumerate().any(|(tried, beginning)| {
            let later = path.strip_prefix(&beginning).map(|name| self.options.paths_of(name).skip(tried + 1));
            later.is_some_and(|mut later| later.any(|path| self.files.own.contains_key(&path)))
        })
    }
}

impl Files for Guessing<'_> {
    fn read(&self, path: &str) -> Lookup {
        match self.files.read(path) {
            Lookup::Pending if self.would_hide_own_file(path) => {
                self.guesses.borrow_mut().push(path.into());
                Lookup::Missing
            }
            known => known,
        }
    }

    fn share(&self, path: &str) -> Option<Contents> {
        self.files.share(path)
    }

    fn search(&self, folders: &[String], word: &str) -> Search {
        self.files.search(folders, word)
    }
}
