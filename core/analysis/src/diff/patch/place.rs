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

/// The paths that end most like `name`, and of those the shortest. More than one is a tie.
pub(super) fn candidates<'a>(name: &str, paths: &'a [String]) -> Vec<&'a str> {
    let rank = |path: &str| (shared_parts(name, path), usize::MAX - parts(path).count());
    let best = paths.iter().map(|path| rank(path)).max().filter(|(shared, _)| *shared > 0);
    paths.iter().map(String::as_str).filter(|path| Some(rank(path)) == best).collect()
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
