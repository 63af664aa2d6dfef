//! Supplies core's survey of includes with files from the disk.

use std::path::{Path, PathBuf};

use tdlab_core::root::{Survey, Tree, scan};
use tdlab_core::{Files, Lookup, decode, limits};

use crate::{headers, paths};

/// A root with its includes.
pub struct Found {
    pub root: PathBuf,
    pub folders: Vec<PathBuf>,
    /// The names of the includes that lead nowhere.
    pub missing: Vec<String>,
    /// Whether it has the file that is asked about.
    pub reaches_file: bool,
}

pub struct Surveyor<'a> {
    tree: Tree,
    file: String,
    files: &'a dyn Files,
}

/// A survey's paths start from the top of the file system.
fn key(path: &Path) -> String {
    paths::text(path).replace(std::path::MAIN_SEPARATOR, "/").trim_start_matches('/').into()
}

fn path_of(key: &str) -> PathBuf {
    Path::new("/").join(key)
}

impl<'a> Surveyor<'a> {
    pub fn new(file: &Path, files: &'a dyn Files) -> Self {
        let near = file.ancestors().skip(1).take(2).flat_map(|folder| list(folder, false));
        let mut tree = Tree::partly_listed();
        tree.list(near.chain([key(file)]));
        Self { tree, file: key(file), files }
    }

    /// Lets the survey find an include in any folder below `top`.
    pub fn list_all_below(&mut self, top: &Path) {
        self.tree.list(list(top, true));
    }

    pub fn find_root(&mut self, given: &[PathBuf]) -> Found {
        let (file, given) = (self.file.clone(), given.iter().map(|it| key(it)).collect::<Vec<_>>());
        self.settle(&|tree| tree.find_root_with(&file, &given))
    }

    pub fn follow(&mut self, root: &Path, folders: &[PathBuf]) -> Found {
        self.settle(&|tree| tree.follow(&key(root), folders.iter().map(|it| key(it)).collect()))
    }

    /// Whether the file is written to be evaluated alone.
    pub fn stands_alone(&self) -> bool {
        self.tree.stands_alone(&self.file)
    }

    fn settle(&mut self, ask: &dyn Fn(&Tree) -> Survey) -> Found {
        loop {
            let Survey { root, include_dirs, reached, needs, missing } = ask(&self.tree);
            if needs.is_empty() {
                let folders = include_dirs.iter().map(|it| path_of(it)).collect();
                return Found {
                    root: path_of(&root),
                    folders,
                    missing,
                    reaches_file: reached.contains(&self.file),
                };
            }
            for path in needs {
                let text = match self.files.read(&paths::text(&path_of(&path))) {
                    Lookup::Found(bytes) if bytes.len() <= limits::FILE_SIZE => Some(decode(bytes).0),
                    _ => None,
                };
                self.tree.learn(path, text.map(|text| scan(&String::from_utf8_lossy(&text))));
            }
        }
    }
}

fn list(folder: &Path, is_deep: bool) -> impl Iterator<Item = String> {
    headers::list(folder, "", is_deep).into_iter().map(move |path| key(&folder.join(path)))
}
