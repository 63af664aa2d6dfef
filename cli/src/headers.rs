//! Reads the headers of the include folders, the first time that an unknown name is sought in them.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use tdlab_core::Search;
use walkdir::{DirEntry, WalkDir};

use crate::input::read_file;
use crate::paths;

/// How many entries of one include folder are looked at, nearest first, and how many bytes are read in all.
const MOST_ENTRIES: usize = 30_000;
const MOST_BYTES: usize = 64 << 20;
/// Folders that hold most of a checkout's files, and no headers.
const PASSED_OVER: [&str; 4] = ["test", "tests", "unittests", "node_modules"];

/// The path and the text of each header.
type Texts = Vec<(String, Vec<u8>)>;

/// The headers of each list of include folders that has been searched.
#[derive(Clone, Default)]
pub struct Headers(RefCell<HashMap<Vec<String>, Texts>>);

impl Headers {
    /// Searches all that is below `folders`, and the files of `home`, from which their paths start.
    pub fn search(&self, home: &Path, folders: &[String], word: &str) -> Search {
        let mut known = self.0.borrow_mut();
        let headers = known.entry(folders.to_vec()).or_insert_with(|| read_all(home, folders));
        Search::among(headers.iter().map(|(path, text)| (path.as_str(), text.as_slice())), word)
    }
}

fn read_all(home: &Path, folders: &[String]) -> Texts {
    let mut paths = list(home, "", false);
    paths.extend(folders.iter().flat_map(|folder| list(home, folder, true)));
    let read = paths.into_iter().filter_map(|path| {
        let text = read_file(home.join(&path).to_str()?).ok()?;
        Some((path, text))
    });
    let mut bytes = 0;
    let has_room = |(_, text): &(String, Vec<u8>)| {
        bytes += text.len();
        bytes <= MOST_BYTES
    };
    read.take_while(has_room).collect()
}

/// The `.td` files of a folder, spelt from that folder on as an `include` would find them.
pub fn list(home: &Path, folder: &str, is_deep: bool) -> Vec<String> {
    let first = if folder.is_empty() || folder.ends_with('/') { folder.into() } else { format!("{folder}/") };
    let (mut pending, mut paths, mut room) = (VecDeque::from([first]), Vec::new(), MOST_ENTRIES);
    while let Some(folder) = pending.pop_front().filter(|_| room > 0) {
        let on_disk: PathBuf = [Path::new("."), home, Path::new(&folder)].iter().collect();
        let mut entries: Vec<_> = fs::read_dir(on_disk).into_iter().flatten().flatten().take(room).collect();
        room -= entries.len();
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        for entry in entries {
            let Some(name) = entry.file_name().into_string().ok().filter(|it| !it.starts_with('.')) else {
                continue;
            };
            // Links are followed, since installations link their header folders. The limit ends a cycle.
            let is_folder = || entry.file_type().is_ok_and(|it| it.is_dir() || it.is_symlink());
            if name.ends_with(".td") && entry.path().is_file() {
                paths.push(format!("{folder}{name}"));
            } else if is_deep && is_folder() && !PASSED_OVER.contains(&&*name) {
                pending.push_back(format!("{folder}{name}/"));
            }
        }
    }
    paths
}

/// Every `.td` file below a folder, but for links and those in hidden folders. What cannot be listed is among
/// them, so that reading it gives its error.
pub fn all_below(folder: &Path) -> Vec<String> {
    let is_passed_over = |name: &str| name.starts_with('.') || name == "node_modules";
    let is_entered =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_str().is_some_and(is_passed_over);
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_entered);
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => {
            let is_source =
                entry.file_type().is_file() && entry.path().extension().is_some_and(|it| it == "td");
            is_source.then(|| paths::text(entry.path()))
        }
        Err(error) => error.path().map(paths::text),
    });
    files.collect()
}
