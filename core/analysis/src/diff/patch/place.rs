//! Decides which of a project's files a patch means, since the two may start their paths at different folders.

pub(super) fn parts(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

pub(super) fn leaves_tree(path: &str) -> bool {
    parts(path).any(|part| part == "..")
}

/// How many parts two paths have in common at their ends.
pub(super) fn shared_parts(left: &str, right: &str) -> usize {
    parts(left).rev().zip(parts(right).rev()).take_while(|(left, right)| left == right).count()
}

/// A path up to its last `count` parts.
pub(super) fn without_last(path: &str, count: usize) -> &str {
    let cut = (0..count).try_fold(path.len(), |end, _| path[..end].rfind(['/', '\\']));
    cut.map_or("", |at| &path[..=at])
}

fn rank(name: &str, path: &str) -> (usize, usize) {
    (shared_parts(name, path), usize::MAX - parts(path).count())
}

/// The paths that end most like `name`, and of those the shortest. More than one is a tie.
pub(super) fn candidates<'a>(name: &str, paths: &'a [String], tree: Option<Tree<'_>>) -> Vec<&'a str> {
    let alike = paths.iter().map(String::as_str).filter(|path| shared_parts(name, path) > 0);
    let mut found: Vec<_> = alike.filter(|path| tree.is_none_or(|tree| tree.admits(name, path))).collect();
    let best = found.iter().map(|path| rank(name, path)).max();
    found.retain(|path| Some(rank(name, path)) == best);
    found
}

/// Whether a path is surely the one that a patch names, and not a file of the same name in another folder.
pub(super) fn is_sure(name: &str, path: &str) -> bool {
    let shared = shared_parts(name, path);
    shared > 1 || shared == parts(name).count() || shared == parts(path).count()
}

/// Where `name` would be, given that the patch's `known` is the project's `path`.
pub(super) fn beside(name: &str, known: &str, path: &str) -> Option<String> {
    let shared = shared_parts(known, path);
    let rest = name.strip_prefix(without_last(known, shared))?;
    Some([without_last(path, shared), rest].concat())
}

/// The tree from whose top a project's paths start.
#[derive(Clone, Copy, Debug)]
pub struct Tree<'a> {
    /// Its files, as far as they are known, with those that the project has not read.
    pub paths: &'a [String],
    /// Whether it is a whole repository, so that no path of a patch starts above it.
    pub is_repository: bool,
}

impl Tree<'_> {
    /// Whether a patch's `name` may mean `path`: they name no different folders, and no other file fits better.
    fn admits(&self, name: &str, path: &str) -> bool {
        let agrees = |path: &str| {
            let shared = shared_parts(name, path);
            shared == parts(name).count() || shared == parts(path).count() && !self.is_repository
        };
        let is_better = |other: &String| agrees(other) && rank(name, other) > rank(name, path);
        agrees(path) && !self.paths.iter().any(is_better)
    }
}
