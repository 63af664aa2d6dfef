//! Follows includes through a folder or a repository, of which only a part has been read.

use super::conventions::{self, folder_of, join};
use serde::{Deserialize, Serialize};
use tdlab_base::intern::{Map, Set};
use tdlab_base::library;
use tdlab_syntax::tree::{self, DirectiveKind};
use ts_rs::TS;

/// Beyond this many files, a folder is not searched for one that includes a fragment.
const MOST_NEIGHBOURS: usize = 150;

/// What a survey needs to know of a file's text.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Scan {
    /// The names that it includes, whatever `#ifdef` they are under.
    pub includes: Vec<String>,
    /// Whether it opens with an include guard. Such a file, as in MLIR, includes all that it needs.
    pub guarded: bool,
}

/// Reads a text for a survey.
pub fn scan(text: &str) -> Scan {
    let tree = tree::Tree::parse_every_branch(text.as_bytes().into());
    let includes = tree.directives().filter(|directive| directive.kind == DirectiveKind::Include);
    let paths = includes.filter_map(|include| String::from_utf8(tree.argument_of(include)?).ok());
    Scan { includes: paths.collect(), guarded: is_guarded(&tree) }
}

/// Whether `#ifndef X` and `#define X` come before all else.
fn is_guarded(tree: &tree::Tree) -> bool {
    let mut directives = tree.directives();
    let Some((test, define)) = directives.next().zip(directives.next()) else { return false };
    (test.kind, define.kind) == (DirectiveKind::Ifndef, DirectiveKind::Define)
        && tree.argument_of(test) == tree.argument_of(define)
        && tree.token_before(define.word.start).is_none()
}

/// A root with its includes. It is final once `needs` is empty.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    /// The file to evaluate.
    pub root: String,
    /// The include folders, after the root's own.
    pub include_dirs: Vec<String>,
    /// The root, and all that it includes.
    pub reached: Vec<String>,
    /// The files to read before asking again. They can be read all at once.
    pub needs: Vec<String>,
    /// The names of the includes that lead nowhere.
    #[serde(skip)]
    pub missing: Vec<String>,
}

/// What is known so far of a folder or a repository.
pub struct Tree {
    listing: Vec<String>,
    /// Whether a `.td` file that is not in the listing does not exist.
    is_listing_whole: bool,
    /// None for a file that is known not to exist.
    files: Map<String, Option<Scan>>,
}

impl Tree {
    /// A tree with these `.td` files. The listing is empty if there is no way to get one.
    pub fn new(listing: Vec<String>) -> Self {
        Self { is_listing_whole: !listing.is_empty(), listing, files: Map::default() }
    }

    /// A tree in which any file may exist, such as a whole disk. Some of its files can be [listed](Self::list).
    pub fn partly_listed() -> Self {
        Self::new(Vec::new())
    }

    /// Adds `.td` files to the listing.
    pub fn list(&mut self, paths: impl Iterator<Item = String>) {
        let mut known: Set<String> = self.listing.iter().cloned().collect();
        self.listing.extend(paths.filter(|path| known.insert(path.clone())));
    }

    /// Whether a file that has been read is its own root, whatever includes it.
    pub fn stands_alone(&self, file: &str) -> bool {
        self.scan_of(file).is_none_or(|scan| scan.guarded) && !file.contains("lib/Target/")
    }

    /// Records a file that has been read, or with no scan, that there is none.
    pub fn learn(&mut self, path: String, scan: Option<Scan>) {
        self.files.insert(path, scan);
    }

    /// Follows the includes of `root`, through its own folder and `include_dirs`.
    pub fn follow(&self, root: &str, include_dirs: Vec<String>) -> Survey {
        self.walk(root, include_dirs, false)
    }

    /// Finds the file that includes `file`, directly or not, and the folders that its includes need.
    /// A file that nothing includes is its own root.
    pub fn find_root(&self, file: &str) -> Survey {
        self.find_root_with(file, &[])
    }

    /// The same, with include folders that are known already.
    pub fn find_root_with(&self, file: &str, include_dirs: &[String]) -> Survey {
        let from = |root: &str| self.walk(root, include_dirs.to_vec(), true);
        if self.stands_alone(file) {
            return from(file);
        }
        let is_answer =
            |survey: &Survey| !survey.needs.is_empty() || survey.reached.iter().any(|it| it == file);
        let named = conventions::roots(file);
        if let Some(survey) = named.iter().map(|root| from(root)).find(is_answer) {
            return survey;
        }
        let near = |path: &&String| [folder_of(file), folder_of(folder_of(file))].contains(&folder_of(path));
        let neighbours: Vec<_> = self.listing.iter().filter(near).collect();
        if neighbours.len() > MOST_NEIGHBOURS {
            return from(file);
        }
        let needs: Vec<_> =
            neighbours.iter().filter(|it| self.is_unknown(it)).map(|&it| it.clone()).collect();
        if !needs.is_empty() {
            return Survey { needs, ..Survey::default() };
        }
        // Climbs by names alone, so that the includes of all the neighbours need not be read.
        let mut chain = vec![file];
        while let Some(includer) = neighbours.iter().find(|path| {
            let includes = self.scan_of(path).map_or(&[][..], |scan| &scan.includes);
            let is_last = |name: &String| chain.last().is_some_and(|last| folder_with(last, name).is_some());
            !chain.contains(&path.as_str()) && includes.iter().any(is_last)
        }) {
            chain.push(includer);
        }
        chain.iter().rev().map(|root| from(root)).find(is_answer).unwrap_or_else(|| from(file))
    }

    fn scan_of(&self, path: &str) -> Option<&Scan> {
        self.files.get(path)?.as_ref()
    }

    fn is_unknown(&self, path: &str) -> bool {
        let may_exist =
            !self.is_listing_whole || !path.ends_with(".td") || self.listing.iter().any(|it| it == path);
        !self.files.contains_key(path) && may_exist
    }

    /// The folders in which to seek `name`, likeliest first.
    fn folders(&self, survey: &Survey, includer: &str, name: &str, may_guess: bool) -> Vec<String> {
        let given =
            || [folder_of(&survey.root)].into_iter().chain(survey.include_dirs.iter().map(String::as_str));
        let mut folders = conventions::include_folders(&survey.root, includer, name);
        if !may_guess {
            folders.retain(|folder| folder.is_empty() || given().any(|it| it == folder));
        }
        // A header of LLVM's is not worth a request in each folder: if the tree lacks it, the page has it.
        if conventions::project_of(name).is_none() || !self.listing.is_empty() {
            folders.extend(given().chain([""]).map(String::from));
        } else if !may_guess {
            folders.extend(survey.include_dirs.iter().cloned());
        }
        if may_guess && name.contains('/') {
            let shared =
                |folder: &&str| folder.bytes().zip(survey.root.bytes()).take_while(|(a, b)| a == b).count();
            let listed = self.listing.iter().filter_map(|path| folder_with(path, name));
            folders.extend(listed.rev().max_by_key(shared).map(String::from));
        }
        folders
    }

    fn walk(&self, root: &str, include_dirs: Vec<String>, may_guess: bool) -> Survey {
        let mut survey = Survey { root: root.into(), include_dirs, ..Survey::default() };
        let mut met = Set::from_iter([root.to_owned()]);
        let mut pending = vec![root.to_owned()];
        while let Some(file) = pending.pop() {
            let Some(scan) = self.scan_of(&file) else {
                survey.needs.extend(self.is_unknown(&file).then_some(file));
                continue;
            };
            for name in scan.includes.iter().filter(|name| library::find(name).is_none()) {
                let folders = self.folders(&survey, &file, name, may_guess);
                let places = || folders.iter().filter_map(|folder| Some((folder, resolve(folder, name)?)));
                let read = places().find(|(_, path)| self.scan_of(path).is_some());
                let Some((folder, path)) = read.or_else(|| places().find(|(_, path)| self.is_unknown(path)))
                else {
                    survey.missing.push(name.clone());
                    continue;
                };
                let is_searched =
                    ["", folder_of(root)].contains(&folder.as_str()) || survey.include_dirs.contains(folder);
                if !is_searched && self.scan_of(&path).is_some() {
                    survey.include_dirs.push(folder.clone());
                }
                if met.insert(path.clone()) {
                    pending.push(path);
                }
            }
            survey.reached.push(file);
        }
        survey
    }
}

/// The folder in which `name` would find `path`.
fn folder_with<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    let before = path.strip_suffix(name)?;
    if before.is_empty() { Some("") } else { before.strip_suffix('/') }
}

/// The path of `name` in `folder`, without `.` and `..`; none if it leads out of the tree.
fn resolve(folder: &str, name: &str) -> Option<String> {
    let joined = join(folder, name);
    let mut parts = Vec::new();
    for part in joined.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    (!name.starts_with('/') && !parts.is_empty()).then(|| parts.join("/"))
}
