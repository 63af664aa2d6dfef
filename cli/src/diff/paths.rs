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
