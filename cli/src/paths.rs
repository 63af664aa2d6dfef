//! Tells where paths lead, whichever way they are spelt.

use std::path::{self, Component, Path, PathBuf};

/// An absolute path without `.` and `..`. Links stay as they are, since a patch names them so.
pub fn normal(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into()).components() {
        if part != Component::ParentDir {
            result.push(part);
            continue;
        }
        // The parent of a link is that of its target.
        if result.is_symlink() {
            result = real(&result);
        }
        result.pop();
    }
    result
}

/// An absolute path with every link followed, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    let resolve = |start: &Path| {
        let rest = path.strip_prefix(start).ok()?;
        Some(start.canonicalize().ok()?.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.into())
}

/// A path as core and messages take it.
pub fn text(path: &Path) -> String {
    if path.as_os_str().is_empty() { ".".into() } else { path.to_string_lossy().into() }
}

/// An absolute path as one would type it in the folder `home`: relative, unless that is a long way round.
pub fn seen_from(home: &Path, path: &Path) -> String {
    const MOST_STEPS_UP: usize = 4;
    let near = home.ancestors().take(MOST_STEPS_UP + 1).take_while(|folder| folder.parent().is_some());
    let relative = near.enumerate().find_map(|(steps, folder)| {
        let up = std::iter::repeat_n(Component::ParentDir, steps);
        Some(up.chain(path.strip_prefix(folder).ok()?.components()).collect::<PathBuf>())
    });
    text(relative.as_deref().filter(|it| normal(&home.join(it)) == path).unwrap_or(path))
}

/// The top of the repository, or of the submodule, that holds an absolute path.
pub fn checkout_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}
