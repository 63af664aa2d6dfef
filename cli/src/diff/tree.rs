//! One version of a project on disk: its root and includes are read as if tdlab ran in its folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use tdlab_core::diff::apply_patch;
use tdlab_core::{Files, Lookup, Options, Project, Search, limits};

use super::git::Commit;
use crate::headers::Headers;
use crate::input::{read_file, read_input};
use crate::paths::{normal, real, text};
use crate::report::printable;
use crate::{Failure, Outcome, report, source};

#[derive(Clone, Default)]
pub struct Tree {
    folder: PathBuf,
    /// The other version's folder. An `-I` that points into it means the same place in this one.
    twin: PathBuf,
    root: String,
    /// The root is read once for all copies of a tree, since it may be a pipe.
    root_text: Arc<OnceLock<Vec<u8>>>,
    /// The commit whose files stand in for those on disk.
    commit: Commit,
    /// What a patch, or another version of one file, has made of files, by their real paths.
    patched: HashMap<PathBuf, Option<Vec<u8>>>,
    headers: Headers,
}

impl Tree {
    /// The same `root` in each of two folders.
    pub fn in_folders([old, new]: [&Path; 2], root: &str) -> [Self; 2] {
        [(old, new), (new, old)].map(|(folder, twin)| {
            let (folder, twin) = (normal(folder), normal(twin));
            let mut tree = Self { folder, twin, ..Self::default() };
            tree.root = tree.own_version_of(root);
            tree
        })
    }

    /// A file, as seen from `folder`.
    pub fn alone(folder: &str, root: &str) -> Self {
        let [tree, _] = Self::in_folders([Path::new(folder); 2], root);
        tree
    }

    /// A file and its includes as a commit has them. A file that the commit lacks counts as empty.
    pub fn at_commit(revision: &str, file: &str) -> Outcome<Self> {
        if file == "-" {
            return Err(Failure::Message("`--git` needs a file, not the standard input".into()));
        }
        let tree = Self { commit: Commit::open(revision, file)?, ..Self::alone(".", file) };
        if let Some(text) = tree.commit.read(&real(&normal(Path::new(file)))) {
            tree.know_root(text.unwrap_or_default());
        }
        Ok(tree)
    }

    /// Two roots. Where their paths end alike, what comes before is each one's folder.
    pub fn of_files(old: &str, new: &str) -> [Self; 2] {
        let [mut before, mut after] = [old, new].map(|path| normal(Path::new(path)));
        let whole = after.clone();
        while before != after && before.file_name().is_some() && before.file_name() == after.file_name() {
            before.pop();
            after.pop();
        }
        match whole.strip_prefix(&after) {
            Ok(root) if after != whole => Self::in_folders([&before, &after], &text(root)),
            _ => [old, new].map(|root| Self::alone(".", root)),
        }
    }

    /// The version of `file` that `baseline` names: itself, or in it, the longest end of the path that it has.
    pub fn baseline(baseline: &str, file: &str) -> Outcome<Self> {
        if !Path::new(baseline).is_dir() {
            let [old, _] = Self::of_files(baseline, file);
            return Ok(old);
        }
        let whole = normal(Path::new(file));
        let splits = whole.ancestors().filter_map(|folder| Some((folder, whole.strip_prefix(folder).ok()?)));
        let (folder, root) = (splits.filter(|(_, root)| Path::new(baseline).join(root).is_file()).last())
            .ok_or_else(|| {
                Failure::Message(format!("the baseline `{baseline}` has no file like `{file}`"))
            })?;
        let [old, _] = Self::in_folders([Path::new(baseline), folder], &text(root));
        Ok(old)
    }

    /// A path from the command line: one within this tree if it has one, and else as it was meant.
    fn own_version_of(&self, path: &str) -> String {
        let given = normal(Path::new(path));
        let target = real(&given);
        let (as_spelt, as_linked) = (self.place_in_either(&given), self.place_in_either(&target));
        let inside = as_spelt.or(as_linked);
        let relative = Some(Path::new(path)).filter(|path| path.is_relative());
        let found = [as_spelt, relative, as_linked]
            .into_iter()
            .flatten()
            .filter(|path| self.folder.join(path).exists())
            .min_by_key(|path| self.leads_into_twin(path));
        match found {
            Some(path) => text(path),
            // A root that one tree lacks must not be taken from the other.
            None if given.is_dir() || inside.is_none() && given.exists() => text(&given),
            None => text(inside.unwrap_or(Path::new(path))),
        }
    }

    /// What follows the last folder of an absolute path that is one of the two trees.
    fn place_in_either<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let trees = [real(&self.folder), real(&self.twin)];
        path.strip_prefix(path.ancestors().find(|folder| trees.contains(&real(folder)))?).ok()
    }

    /// Whether a path, taken from this tree, ends in the other. Either tree may lie within the other.
    fn leads_into_twin(&self, path: &Path) -> bool {
        let (own, twin) = (real(&self.folder), real(&self.twin));
        let target = real(&self.folder.join(path));
        target.ancestors().find(|&folder| folder == own || folder == twin).is_some_and(|tree| tree != own)
    }

    /// The project lasts as long as the process, since freeing a large target only delays the exit.
    pub fn evaluate(&self, flags: &source::Flags) -> Outcome<&'static mut Project> {
        self.read_root()?;
        let mut options = flags.options(self.root_name());
        options.include_dirs.iter_mut().for_each(|folder| *folder = self.own_version_of(folder));
        // A folder that only the other tree has may supply what this one lacks, but hides none of its files.
        options.include_dirs.sort_by_cached_key(|folder| {
            Path::new(folder).is_absolute() && self.leads_into_twin(Path::new(folder))
        });
        Ok(Box::leak(Box::new(flags.evaluate_in(options, &self.folder, self))))
    }

    /// Evaluates this version through the root and the folders that were found for `other`, which gave the
    /// project `model`. A version in another folder finds its own.
    pub fn evaluate_like(
        &self,
        flags: &source::Flags,
        other: &Self,
        model: &Project,
    ) -> Outcome<&'static mut Project> {
        if self.folder != other.folder {
            return self.evaluate(flags);
        }
        let (mut options, mut tree, own_text) = (model.options().clone(), self.clone(), self.read_root()?);
        let part = real(&other.locate(other.root_name()));
        if part == real(&other.locate(&options.root)) {
            options.root = self.root_name().into();
        } else if self.commit.read(&real(&self.locate(&options.root))) == Some(None) {
            // The root is new, so the commit had none of its records.
            tree.patched.insert(real(&self.locate(&options.root)), Some(Vec::new()));
        } else {
            tree.patched.entry(part).or_insert_with(|| Some(own_text.to_vec()));
        }
        Ok(Box::leak(Box::new(flags.evaluate_in(options, &self.folder, &tree))))
    }

    fn read_root(&self) -> Outcome<&[u8]> {
        if let Some(known) = self.root_text.get() {
            return Ok(known);
        }
        let path = if self.root == "-" { "-".into() } else { text(&normal(&self.folder.join(&self.root))) };
        let bytes = read_input(&path)?.1;
        Ok(self.root_text.get_or_init(|| bytes))
    }

    /// Gives the root's bytes, if they have been read already.
    pub fn know_root(&self, bytes: Vec<u8>) {
        self.root_text.get_or_init(|| bytes);
    }

    fn root_name(&self) -> &str {
        if self.root == "-" { Options::STANDARD_INPUT } else { &self.root }
    }

    /// This tree as the patch at `path` would leave it. `project` tells which files it has.
    pub fn with_patch(&self, path: &str, project: &Project) -> Outcome<Self> {
        let (name, patch) = read_input(path)?;
        if patch.len() > limits::FILE_SIZE {
            return Err(Failure::Message(format!("cannot read `{name}`: it is too large")));
        }
        let sources = project.sources();
        let mut paths: Vec<_> = sources.ids().map(|id| text(&self.locate(sources.path(id)))).collect();
        paths.sort();
        paths.dedup();
        let applied =
            apply_patch(&patch, &paths, self).keeping_root(&text(&self.locate(&project.options().root)));
        for remark in &applied.remarks {
            let kind = if remark.is_error { "error" } else { "note" };
            report::to_stderr(&format!("{name}:{}:1: {kind}: {}\n", remark.line, printable(&remark.message)));
        }
        if applied.files.is_empty() {
            return Err(Failure::Message("the patch was not applied".into()));
        }
        let patched =
            applied.files.into_iter().map(|(path, text)| (real(&self.locate(&path)), text)).collect();
        Ok(Self { patched, ..self.clone() })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A path is sought in the tree, and then in the working folder, unless that would be the other tree.
    fn locate(&self, path: &str) -> PathBuf {
        let (inside, outside) = (normal(&self.folder.join(path)), normal(Path::new(path)));
        let is_shared =
            !inside.exists() && outside.is_file() && !real(&outside).starts_with(real(&self.twin));
        if is_shared { outside } else { inside }
    }
}

impl Files for Tree {
    fn read(&self, path: &str) -> Lookup {
        let known = self.root_text.get().filter(|_| path == self.root_name());
        let path = self.locate(path);
        let stored = || self.commit.read(&real(&path)).unwrap_or_else(|| read_file(&text(&path)).ok());
        let unpatched = || known.cloned().or_else(stored);
        let found = self.patched.get(&real(&path)).cloned().unwrap_or_else(unpatched);
        found.map_or(Lookup::Missing, Lookup::Found)
    }

    fn search(&self, folders: &[String], word: &str) -> Search {
        self.headers.search(&self.folder, folders, word)
    }

    fn installed_headers(&self) -> Option<String> {
        crate::locate::installed_headers()
    }
}
