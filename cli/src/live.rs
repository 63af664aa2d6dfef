//! The disk for a command that keeps running: it tells which of the files that were read have changed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tdlab_core::{Files, Lookup, Search};

use crate::headers::Headers;
use crate::input::read_file;
use crate::paths::{normal, real};

/// How often files are looked at. Asking for each one's time also notices a file that is made in a folder
/// which did not exist, or saved by renaming, and works on network drives.
pub const INTERVAL: Duration = Duration::from_millis(200);

/// A file's time and size; none if it does not exist.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[derive(Default)]
pub struct LiveFiles {
    /// Each path that was asked for, with where it leads and the stamp that it had.
    asked: RefCell<HashMap<String, (PathBuf, Stamp)>>,
    headers: Headers,
}

impl LiveFiles {
    /// The real path to which a path leads. From now on it is watched.
    pub fn target(&self, path: &str) -> PathBuf {
        let first_sight = || (real(&normal(Path::new(path))), stamp(Path::new(path)));
        self.asked.borrow_mut().entry(path.into()).or_insert_with(first_sight).0.clone()
    }

    /// The paths by which the file at a real path has been asked for.
    pub fn paths_to(&self, file: &Path) -> Vec<String> {
        self.asked
            .borrow()
            .iter()
            .filter(|(_, (target, _))| target == file)
            .map(|(path, _)| path.clone())
            .collect()
    }

    /// The paths, as they were asked for, whose files were changed, made or removed since the last call.
    pub fn changed(&mut self) -> Vec<String> {
        let mut changed = Vec::new();
        for (path, (target, known)) in self.asked.get_mut() {
            let now = stamp(Path::new(path));
            if std::mem::replace(known, now) != now {
                *target = real(&normal(Path::new(path)));
                changed.push(path.clone());
            }
        }
        if !changed.is_empty() {
            self.headers = Headers::default();
        }
        changed
    }
}

impl Files for LiveFiles {
    fn read(&self, path: &str) -> Lookup {
        self.target(path);
        read_file(path).map_or(Lookup::Missing, Lookup::Found)
    }

    fn search(&self, folders: &[String], word: &str) -> Search {
        self.headers.search(Path::new(""), folders, word)
    }

    fn installed_headers(&self) -> Option<String> {
        crate::locate::installed_headers()
    }
}
