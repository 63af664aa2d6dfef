//! The names of templates, of their parts and of what they write.

const EXTENSION: &str = ".jinja";
const SEPARATORS: [char; 2] = ['/', '\\'];

/// Whether a file of this name is a template.
pub fn is_template(path: &str) -> bool {
    path.ends_with(EXTENSION)
}

/// Whether one template may name another so. Thus it can reach no file of another kind.
pub(crate) fn is_part_name(name: &str) -> bool {
    is_template(name) && !name.starts_with('/')
}

/// `ops.h` for `gen/ops.h.jinja`.
pub fn output_name(path: &str) -> &str {
    let name = path.rsplit(SEPARATORS).next().unwrap_or(path);
    name.strip_suffix(EXTENSION).unwrap_or(name)
}

/// The path of the template that the one at `from` calls `name`.
pub(crate) fn beside(from: &str, name: &str) -> String {
    let mut parts: Vec<_> = from.split(SEPARATORS).collect();
    parts.pop();
    for part in name.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| !["", ".", ".."].contains(last)) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
