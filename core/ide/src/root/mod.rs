//! Guesses which file is meant to be evaluated, and where its includes are to be found.

mod conventions;
mod release;
mod survey;

pub use release::{language_in, language_of_ref, version_files};
pub use survey::{Scan, Survey, Tree, scan};

use tdlab_base::intern::{Map, Set};

/// A file that might be the root.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    /// Its path.
    pub path: &'a str,
    /// Its text.
    pub text: &'a str,
    /// Whether the user has just added it.
    pub is_new: bool,
}

/// The file whose includes reach the most new files, itself among them; of several, the one that reaches
/// the most files, and then the first. If there is a `present` root, only a file that reaches it takes its place.
pub fn choose_root<'a>(files: &[Candidate<'a>], present: Option<&str>) -> Option<&'a str> {
    let by_name: Map<&str, usize> =
        files.iter().zip(0..).map(|(file, at)| (file_name(file.path), at)).collect();
    let included = |file: &Candidate| {
        scan(file.text).includes.iter().filter_map(|path| by_name.get(file_name(path)).copied()).collect()
    };
    let edges: Vec<Vec<usize>> = files.iter().map(included).collect();
    let present = files.iter().position(|file| Some(file.path) == present);
    let reach = |&root: &usize| {
        let (mut reached, mut pending) = (Set::from_iter([root]), vec![root]);
        while let Some(file) = pending.pop() {
            pending.extend(edges[file].iter().filter(|&&next| reached.insert(next)));
        }
        let is_related = present.is_none_or(|present| reached.contains(&present));
        (
            is_related,
            reached.iter().filter(|&&file| files[file].is_new).count(),
            reached.len(),
            Some(root) == present,
        )
    };
    let may_be_root = |&root: &usize| present.is_none_or(|present| present == root) || files[root].is_new;
    (0..files.len()).filter(may_be_root).rev().max_by_key(reach).map(|root| files[root].path)
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn root_of(files: &[(&'static str, &'static str, bool)]) -> Option<&'static str> {
        let files: Vec<_> =
            files.iter().map(|&(path, text, is_new)| Candidate { path, text, is_new }).collect();
        choose_root(&files, files.iter().find(|file| !file.is_new).map(|file| file.path))
    }

    #[test]
    fn the_file_that_includes_the_others_wins() {
        let files = [
            (
                "leaf.td",
                "// include \"top.td\"\n/*\ninclude \"top.td\" */ defvar c = [{\ninclude \"top.td\" }];",
                true,
            ),
            ("middle.td", "include \"sub/leaf.td\"", true),
            ("top.td", "def a;\r  include \"middle.td\"", true),
        ];
        assert_eq!(root_of(&files), Some("top.td"));
    }

    #[test]
    fn a_new_file_is_the_root_only_if_it_includes_the_present_one() {
        let old = ("old.td", "include \"part.td\"", false);
        assert_eq!(root_of(&[old, ("part.td", "", true)]), Some("old.td"));
        assert_eq!(root_of(&[old, ("part.td", "", false), ("other.td", "", true)]), Some("old.td"));
        assert_eq!(root_of(&[old, ("top.td", "include \"old.td\"", true)]), Some("top.td"));
    }

    #[test]
    fn a_cycle_gives_its_first_file_and_nothing_gives_none() {
        assert_eq!(
            root_of(&[("a.td", "include \"b.td\"", true), ("b.td", "include \"a.td\"", true)]),
            Some("a.td")
        );
        assert_eq!(root_of(&[]), None);
    }
}
