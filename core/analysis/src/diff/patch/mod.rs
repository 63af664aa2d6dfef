//! Applies a unified diff to a project's files, with offsets and fuzz: all of it, or none.

mod fit;
mod parse;
mod place;
mod quoting;

use parse::Section;
pub use place::Tree;
use serde::Serialize;
use tdlab_base::diagnostic::count;
use tdlab_base::source::{Files, Lookup, decode};
use ts_rs::TS;

/// Something to tell about one line of a patch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PatchRemark")]
pub struct Remark {
    /// The line of the patch, from 1.
    pub line: usize,
    /// Whether it keeps the patch from being applied.
    pub is_error: bool,
    /// What happened.
    pub message: String,
}

impl Remark {
    fn note(line: usize, message: &str) -> Self {
        Self { line, is_error: false, message: message.into() }
    }

    fn error(line: usize, message: &str) -> Self {
        Self { is_error: true, ..Self::note(line, message) }
    }
}

/// What a patch comes to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Patched {
    /// The new text of each file by its path in the project; none if it is removed. Empty after any error.
    pub files: Vec<(String, Option<Vec<u8>>)>,
    /// The hunks that moved, needed fuzz or do not fit, and the files that were passed over.
    pub remarks: Vec<Remark>,
    /// The line of each section that renames or removes a file, that file, and its new path.
    moves: Vec<(usize, String, Option<String>)>,
}

impl Patched {
    /// Sees that there is still a file to evaluate at `root`. If the patch renames it, it keeps its
    /// name and takes the new text; if the patch removes it, that is an error.
    pub fn keeping_root(mut self, root: &str) -> Self {
        let is_gone = self.files.iter().any(|(path, text)| path == root && text.is_none());
        let Some(&(line, ..)) = self.moves.iter().find(|(_, path, _)| is_gone && path == root) else {
            return self;
        };
        // A series of commits may rename it more than once.
        let follow = |at: Option<_>, (_, from, to): &(_, String, Option<String>)| {
            if at.as_ref() == Some(from) { to.clone() } else { at }
        };
        let last = self.moves.iter().fold(Some(root.to_string()), follow);
        self.files.retain(|(path, _)| path != root);
        if let Some(file) = self.files.iter_mut().find(|(path, _)| Some(path) == last.as_ref()) {
            file.0 = root.into();
            self.remarks.push(Remark::note(line, "the root file keeps its name"));
        } else {
            self.files.clear();
            self.remarks.push(Remark::error(line, "the patch removes the root file"));
        }
        self
    }
}

/// Works out what `patch` makes of a project, whose files are at `paths`. Nothing is written.
///
/// The paths in the patch are matched with these by their ends. Files that the project does not have,
/// such as the C++ of a pull request, are passed over.
pub fn apply_patch(patch: &[u8], paths: &[String], files: &dyn Files) -> Patched {
    apply(patch, paths, None, files)
}

/// Like [`apply_patch`], for a project that has only some of the files of a tree. A change to one of the
/// others is passed over, and never made to its namesake.
pub fn apply_patch_in(tree: Tree<'_>, patch: &[u8], paths: &[String], files: &dyn Files) -> Patched {
    apply(patch, paths, Some(tree), files)
}

fn apply(patch: &[u8], paths: &[String], tree: Option<Tree<'_>>, files: &dyn Files) -> Patched {
    let text = quoting::removed(&decode(patch.to_vec()).0);
    let sections = match parse::parse(&text) {
        Ok(sections) => sections,
        Err(error) => return Patched { remarks: vec![error], ..Patched::default() },
    };
    let matches = sections.iter().filter_map(|section| {
        let name = section.old.as_deref()?;
        Some((name, *candidates(name, paths, tree, files).first()?))
    });
    let included = sections.iter().flat_map(Section::new_includes).collect();
    let mut work = Work {
        paths,
        tree,
        files,
        matches: matches.collect(),
        included,
        patched: Patched::default(),
        committed: Vec::new(),
        others: 0,
    };
    for commit in sections.chunk_by(|one, next| one.commit == next.commit) {
        if commit.iter().any(|section| section.is_copy) {
            work.committed.clone_from(&work.patched.files);
        }
        commit.iter().for_each(|section| work.apply(section));
    }

    let Work { mut patched, others, .. } = work;
    if others > 0 {
        let message = format!("passed over {} of other kinds than TableGen", count(others, "file"));
        patched.remarks.push(Remark::note(1, &message));
    }
    if patched.remarks.iter().any(|remark| remark.is_error) {
        patched.files.clear();
    } else if patched.files.is_empty() {
        patched.remarks.push(Remark::error(1, "the patch changes none of this project's files"));
    }
    patched
}

/// The project's paths that a name in the patch may mean. A file that is where the patch says is not
/// its namesake in another folder.
fn candidates<'a>(
    name: &str,
    paths: &'a [String],
    tree: Option<Tree<'_>>,
    files: &dyn Files,
) -> Vec<&'a str> {
    let mut found = place::candidates(name, paths, tree);
    if !place::leaves_tree(name) {
        found.retain(|path| place::is_sure(name, path) || !matches!(files.read(name), Lookup::Found(_)));
    }
    found
}

struct Work<'a> {
    paths: &'a [String],
    tree: Option<Tree<'a>>,
    files: &'a dyn Files,
    /// Names in the patch, with the project's paths for them.
    matches: Vec<(&'a str, &'a str)>,
    /// What the `include`s that the patch adds name. Those files are TableGen, whatever their endings.
    included: Vec<&'a str>,
    patched: Patched,
    /// What the earlier commits of a series have written, if the present one has a copy.
    committed: Vec<(String, Option<Vec<u8>>)>,
    /// How many files were passed over for not being TableGen.
    others: usize,
}

impl Work<'_> {
    /// A file as the sections so far have left it: a series of commits may change one twice.
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.read_after(&self.patched.files, path)
    }

    fn read_after(&self, written: &[(String, Option<Vec<u8>>)], path: &str) -> Option<Vec<u8>> {
        match written.iter().find(|(known, _)| known == path) {
            Some((_, text)) => text.clone(),
            None => match self.files.read(path) {
                Lookup::Found(bytes) => Some(decode(bytes).0),
                _ => None,
            },
        }
    }

    /// Whether a file is there, though the project may not have read it.
    fn exists(&self, path: &str) -> bool {
        let is_written = self.patched.files.iter().any(|(known, _)| known == path);
        let is_listed = self.tree.is_some_and(|tree| tree.paths.iter().any(|known| known == path));
        self.read(path).is_some() || is_listed && !is_written
    }

    fn write(&mut self, path: String, text: Option<Vec<u8>>) {
        self.patched.files.retain(|(known, _)| *known != path);
        self.patched.files.push((path, text));
    }

    /// Where a file that the project does not list would be, judging by the others. Failing that, it is in the tree.
    fn guess(&self, name: &str) -> String {
        let mut guesses = self.matches.iter().filter_map(|(known, path)| place::beside(name, known, path));
        guesses.next().unwrap_or_else(|| place::parts(name).collect::<Vec<_>>().join("/"))
    }

    fn apply(&mut self, section: &Section<'_>) {
        let Some(name) = section.old.as_deref().or(section.new.as_deref()) else { return };
        let candidates = if section.old.is_some() {
            candidates(name, self.paths, self.tree, self.files)
        } else {
            Vec::new()
        };
        let is_included = || self.included.iter().any(|path| place::shared_parts(name, path) > 0);
        if candidates.is_empty() && !name.ends_with(".td") && !is_included() {
            self.others += 1;
            return;
        }
        let mut remarks = Vec::new();
        let is_sure = match candidates[..] {
            // A file that is named alike is the same one if another in its folder is, too.
            [path] => {
                let agrees = |&(known, at): &(&str, &str)| {
                    known != name && place::beside(name, known, at).as_deref() == Some(path)
                };
                place::is_sure(name, path) || self.matches.iter().any(agrees)
            }
            _ => !candidates.is_empty() || section.old.is_none(),
        };
        let path = candidates.first().map_or_else(|| self.guess(name), |&path| path.into());
        if let [first, second, ..] = candidates[..] {
            remarks.push(Remark::error(section.line, &format!("`{name}` could be `{first}` or `{second}`")));
        } else if section.old.iter().chain(&section.new).any(|name| place::leaves_tree(name)) {
            remarks.push(Remark::error(section.line, &format!("the path of `{name}` leaves the tree")));
        } else {
            self.change(section, name, path, &mut remarks);
        }
        if let Some(error) = remarks.iter().find(|remark| remark.is_error).filter(|_| !is_sure) {
            let reason = if candidates.is_empty() { "" } else { &format!(": {}", error.message) };
            let message = format!("passed over `{name}`, which is not among this project's files{reason}");
            remarks = vec![Remark::note(section.line, &message)];
        }
        self.patched.remarks.append(&mut remarks);
    }

    fn change(&mut self, section: &Section<'_>, name: &str, path: String, remarks: &mut Vec<Remark>) {
        let mut refuse =
            |reason: &str| remarks.push(Remark::error(section.line, &format!("`{name}` {reason}")));
        // Git copies a file as it was before the commit, which may also change or rename it.
        let original = if section.is_copy { self.read_after(&self.committed, &path) } else { None };
        let text = match (original.or_else(|| self.read(&path)), &section.old) {
            (_, None) if self.exists(&path) => return refuse("is made by the patch, but exists already"),
            (_, None) => Vec::new(),
            (Some(text), Some(_)) => text,
            // `diff -N` makes a file by changing one that is empty.
            (None, Some(_))
                if !self.exists(&path) && matches!(&section.hunks[..], [hunk] if hunk.only_adds()) =>
            {
                Vec::new()
            }
            (None, Some(_)) => return refuse("cannot be read"),
        };
        let short = place::parts(name).next_back().unwrap_or(name);
        let Some(text) = fit::apply(short, &text, &section.hunks, remarks) else { return };
        let mut refuse =
            |reason: &str| remarks.push(Remark::error(section.line, &format!("`{name}` {reason}")));
        match section.new.as_deref() {
            None if !text.is_empty() => refuse("is removed by the patch, but has lines that the patch lacks"),
            None => {
                self.patched.moves.push((section.line, path.clone(), None));
                self.write(path, None);
            }
            Some(new) if new == name => self.write(path, Some(text)),
            Some(new) => {
                let target = place::beside(new, name, &path).unwrap_or_else(|| self.guess(new));
                if self.exists(&target) {
                    return refuse(&format!("becomes `{new}`, which exists already"));
                }
                if !section.is_copy {
                    self.patched.moves.push((section.line, path.clone(), Some(target.clone())));
                    self.write(path, None);
                }
                self.write(target, Some(text));
            }
        }
    }
}
